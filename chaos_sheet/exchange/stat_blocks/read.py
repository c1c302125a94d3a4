"""Reading whole stat blocks: a name, a profile, and the lists that go with it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from attrs import define, field

from chaos_sheet.domain.wfrp.profile import STATS, Stat
from chaos_sheet.exchange.stat_blocks.armour_points import EVERYWHERE, Points, read_points
from chaos_sheet.exchange.stat_blocks.markup import plain
from chaos_sheet.exchange.stat_blocks.paragraphs import (
    Paragraph,
    has_label,
    items_of,
    may_be_a_name,
    paragraphs_of,
    split_at_labels,
)
from chaos_sheet.exchange.stat_blocks.profiles import FoundProfile, find_profiles, is_name
from chaos_sheet.exchange.user_input import (
    PASTED_TEXT,
    ReadError,
    decoded,
    errors_naming,
    first_bytes,
    without_surrogates,
)

MOST_BYTES = 200_000
MOST_BLOCKS = 200
_NOT_TEXT = "it is not plain text. Copy the stat blocks into a text file."


@define
class StatBlock:
    """One stat block, as it was read."""

    profile: dict[Stat, int]
    title: str = ""
    """The name, with any number, race or career that stands beside it."""
    career: str = ""
    race: str = ""
    sex: str = ""
    skills: list[str] = field(factory=list)
    trappings: list[str] = field(factory=list)
    spells: list[str] = field(factory=list)
    magic_points: int = 0
    armour: Points = field(factory=dict)
    """The points stated for the whole of him, rather than for one trapping."""
    rules: list[str] = field(factory=list)
    """The paragraphs of special rules and psychology."""
    unused: list[str] = field(factory=list)
    """Whatever was in the text and is not in the fields above."""


def read_file(path: Path, encoding: str | None = None) -> tuple[list[StatBlock], list[str]]:
    """Returns the blocks in a file, and a note if its encoding had to be guessed."""
    with errors_naming(path):
        data = first_bytes(path, MOST_BYTES + 1)
        _check_size(len(data))
        text, notes = decoded(data, encoding, _NOT_TEXT)
        return _read(text), notes


def read_text(text: str) -> list[StatBlock]:
    with errors_naming(PASTED_TEXT):
        _check_size(len(text))
        return _read(without_surrogates(text))


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ReadError(f"it is longer than {MOST_BYTES:,} letters. Take a few blocks at a time.")


def _read(text: str) -> list[StatBlock]:
    lines = []
    line_numbers = []
    for number, line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        # A form feed or a paragraph mark ends a line, though an editor does not count it.
        for piece in line.splitlines() or [""]:
            parts = split_at_labels(plain(piece))
            lines += parts
            line_numbers += [number] * len(parts)
    profiles = find_profiles(lines)
    if not profiles:
        raise ReadError(
            f"there is no profile in it. One has the headings {' '.join(STATS)}, "
            "and a figure for each."
        )
    if len(profiles) > MOST_BLOCKS:
        raise ReadError(f"it has {len(profiles)} profiles, and {MOST_BLOCKS} is the most.")
    for profile in profiles:
        if fault := profile.fault():
            raise ReadError(f"line {line_numbers[profile.first_line]}: {fault}")
    starts = [0]
    for earlier, profile in pairwise(profiles):
        starts.append(_start_of_block(lines, earlier.last_line + 1, profile))
    stops = [*starts[1:], len(lines)]
    return [
        _block(profile, lines[start : profile.first_line], lines[profile.last_line + 1 : stop])
        for profile, start, stop in zip(profiles, starts, stops, strict=True)
    ]


def _start_of_block(lines: Sequence[str], after_earlier: int, profile: FoundProfile) -> int:
    """Returns the line of a profile's name, among those between it and the one before."""
    between = range(after_earlier, profile.first_line)
    if is_name(profile.label):
        return profile.first_line
    names = [number for number in between if may_be_a_name(lines[number])]
    starting_a_paragraph = [number for number in names if not lines[number - 1]]
    if starting_a_paragraph:
        return starting_a_paragraph[-1]
    not_wrapped = [number for number in names if not lines[number - 1].endswith(",")]
    return not_wrapped[-1] if not_wrapped else profile.first_line


def _block(profile: FoundProfile, above: Sequence[str], below: Sequence[str]) -> StatBlock:
    block = StatBlock({stat: profile.figures[stat] for stat in STATS}, unused=list(profile.remarks))
    above = list(above)
    if is_name(profile.label):
        block.title = " ".join(profile.label.split())
    elif names := [index for index, line in enumerate(above) if may_be_a_name(line)]:
        # A chapter's title may stand above the name, and a description below it.
        starting = [index for index in names if index == 0 or not above[index - 1]]
        index = (starting or names)[-1]
        if not has_label(above[index]):
            block.title = " ".join(above.pop(index).split())
    for paragraph in paragraphs_of([*above, "", *below]):
        _fill(block, paragraph)
    return block


def _fill(block: StatBlock, paragraph: Paragraph) -> None:
    name = paragraph.field_name
    text = " ".join(paragraph.text.split())
    number = re.match(r"\d{1,3}\b", text)
    if paragraph.is_armour and (points := read_points(text, EVERYWHERE)):
        block.armour |= points
    elif name in ("skills", "trappings", "spells"):
        getattr(block, name).extend(items_of(paragraph))
    elif name == "magic_points" and number and not block.magic_points:
        block.magic_points = int(number[0])
    elif name in ("title", "race", "career", "sex") and text:
        if earlier := getattr(block, name):
            block.unused.append(f"{paragraph.label}: {earlier}")
        setattr(block, name, text.rstrip(".,;"))
    elif name == "rules" and text:
        block.rules.append(text)
    else:
        block.unused.append(f"{paragraph.label}: {text}" if paragraph.label else text)
