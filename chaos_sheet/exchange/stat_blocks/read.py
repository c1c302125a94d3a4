"""Reading whole stat blocks: a name, a profile, and the lists that go with it."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from attrs import define, field

from chaos_sheet.domain.wfrp.profile import STATS, Stat
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.decoding import decoded
from chaos_sheet.exchange.stat_blocks.profiles import (
    FoundProfile,
    find_profiles,
    is_name,
    is_ruled,
    without_markup,
)
from chaos_sheet.exchange.table_import.types import ReadError

MOST_BYTES = 200_000
MOST_BLOCKS = 200
_LONGEST_NAME = 70
_LABELLED = re.compile(r"[-•*\s]*([A-Za-z][A-Za-z /&]{1,24}?)\s*:\s*(.*)")
_FIELD_BY_LABEL = {
    **dict.fromkeys(("skill", "skills"), "skills"),
    **dict.fromkeys(("trapping", "trappings", "possessions", "equipment", "gear"), "trappings"),
    **dict.fromkeys(("weapon", "weapons", "armour", "armor"), "trappings"),
    **dict.fromkeys(("spell", "spells"), "spells"),
    **dict.fromkeys(("magic points", "mp"), "magic_points"),
    **dict.fromkeys(("career", "careers"), "career"),
    "name": "name",
    "race": "race",
}
_NOT_A_NAME = re.compile(
    r"(basic |main |starting |current )?(profile|characteristics|stats)", re.IGNORECASE
)
_AFTER_THE_NAME = re.compile(r"(.+?)(?:\s*[,(]\s*| [-–—] )(.+?)\)?")
_ITEM = re.compile(r"(?:\([^)]*\)|[^,;•])+")


@define
class StatBlock:
    """One stat block, as it was read."""

    profile: dict[Stat, int]
    name: str = ""
    career: str = ""
    race: str = ""
    skills: list[str] = field(factory=list)
    trappings: list[str] = field(factory=list)
    spells: list[str] = field(factory=list)
    magic_points: int = 0
    unused: list[str] = field(factory=list)
    """Whatever was in the text and is not in the fields above."""


def read_file(path: Path) -> list[StatBlock]:
    try:
        with path.open("rb") as file:
            data = file.read(MOST_BYTES + 1)
        _check_size(len(data))
        text, _ = decoded(
            data, None, "it is not plain text. Copy the stat blocks into a text file."
        )
        return _read(text)
    except OSError as error:
        raise UserError(f"{path}: cannot be read: {error.strerror}.") from error
    except ReadError as error:
        raise UserError(f"{path}: {error}") from error


def read_text(text: str) -> list[StatBlock]:
    try:
        _check_size(len(text))
        return _read(text.encode(errors="replace").decode())
    except ReadError as error:
        raise UserError(f"The pasted text: {error}") from error


def _check_size(size: int) -> None:
    if size > MOST_BYTES:
        raise ReadError(f"it is longer than {MOST_BYTES:,} letters. Take a few blocks at a time.")


def _read(text: str) -> list[StatBlock]:
    lines = text.replace("\N{NO-BREAK SPACE}", " ").replace("\ufeff", "").splitlines()
    profiles = find_profiles(lines)
    if not profiles:
        raise ReadError(
            f"there is no profile in it. One has the headings {' '.join(STATS)}, "
            "and a figure for each."
        )
    if len(profiles) > MOST_BLOCKS:
        raise ReadError(f"it has {len(profiles)} profiles, and {MOST_BLOCKS} is the most.")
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
    names = [number for number in between if _may_be_a_name(lines[number])]
    starting_a_paragraph = [number for number in names if is_ruled(lines[number - 1])]
    if starting_a_paragraph:
        return starting_a_paragraph[-1]
    not_wrapped = [number for number in names if not lines[number - 1].rstrip().endswith(",")]
    return not_wrapped[-1] if not_wrapped else profile.first_line


def _may_be_a_name(line: str) -> bool:
    text = without_markup(line)
    if labelled := _LABELLED.fullmatch(text):
        return labelled[1].casefold() == "name"
    is_prose = (
        len(text) > _LONGEST_NAME or text.endswith((".", ",", "!", "?")) or text[:1] in "*-•†"
    )
    is_a_label = text.casefold() in _FIELD_BY_LABEL or _NOT_A_NAME.fullmatch(text)
    return not (is_ruled(line) or is_prose or is_a_label or text.isdigit())


def _block(profile: FoundProfile, above: Sequence[str], below: Sequence[str]) -> StatBlock:
    missing = [stat for stat in STATS if stat not in profile.figures]
    if missing:
        raise ReadError(
            f"line {profile.first_line + 1}: the profile has no figure for {', '.join(missing)}."
        )
    block = StatBlock({stat: profile.figures[stat] for stat in STATS}, unused=list(profile.remarks))
    above = list(above)
    if is_name(profile.label):
        _set_name(block, profile.label)
    elif names := [line for line in above if _may_be_a_name(line)]:
        # A title may stand above the name, and a description below it.
        starting = [
            line
            for index, line in enumerate(above)
            if line in names and (index == 0 or is_ruled(above[index - 1]))
        ]
        name_line = (starting or names)[-1]
        if not _LABELLED.fullmatch(without_markup(name_line)):
            above.remove(name_line)
            _set_name(block, without_markup(name_line))
    for label, text in _paragraphs([*above, "", *below]):
        _fill(block, label, text)
    return block


def _set_name(block: StatBlock, text: str) -> None:
    """Sets the name, and the career if one follows it after a comma, a dash or a bracket."""
    parts = _AFTER_THE_NAME.fullmatch(text)
    block.name = " ".join((parts[1] if parts else text).split())
    if parts:
        block.career = parts[2].strip()


def _paragraphs(lines: Sequence[str]) -> list[tuple[str, str]]:
    """Returns the label, or "", and the text of each paragraph, with its wrapped lines joined."""
    paragraphs: list[tuple[str, str]] = []
    is_open = False
    for line in lines:
        text = without_markup(line)
        labelled = _LABELLED.fullmatch(text)
        if is_ruled(line) or _NOT_A_NAME.fullmatch(text):
            # A list may stand a line below its heading.
            is_open = is_open and not paragraphs[-1][1]
            continue
        if labelled:
            paragraphs.append((labelled[1], labelled[2]))
        elif text.casefold() in _FIELD_BY_LABEL:
            paragraphs.append((text, ""))
        elif is_open and _goes_on(*paragraphs[-1], text):
            label, earlier = paragraphs.pop()
            paragraphs.append((label, _joined(earlier, text)))
        else:
            paragraphs.append(("", text))
        is_open = True
    return paragraphs


def _goes_on(label: str, earlier: str, line: str) -> bool:
    """Returns whether a line is more of the paragraph before it."""
    is_list = _FIELD_BY_LABEL.get(label.casefold()) in ("skills", "trappings", "spells")
    if label.casefold() in _FIELD_BY_LABEL and not is_list:
        return not earlier
    is_footnote = line[:1] in "*†" and not line[1:2].isspace()
    return not (is_footnote or (is_list and earlier.endswith(".")))


def _joined(earlier: str, line: str) -> str:
    if re.match(r"[-•*] ", line):
        return f"{earlier}, {line[2:]}"
    if earlier.endswith("-") and line[:1].islower():
        return earlier[:-1] + line
    return f"{earlier} {line}".strip()


def _fill(block: StatBlock, label: str, text: str) -> None:
    field_name = _FIELD_BY_LABEL.get(label.casefold())
    items = [
        " ".join(item.split()).strip(".*†").removeprefix("and ") for item in _ITEM.findall(text)
    ]
    items = [item for item in items if item and item.casefold() != "none"]
    number = re.match(r"\d{1,3}\b", text)
    if field_name in ("skills", "trappings", "spells"):
        getattr(block, field_name).extend(items)
    elif field_name == "magic_points" and number:
        block.magic_points = int(number[0])
    elif field_name in ("name", "race", "career"):
        setattr(block, field_name, " ".join(text.split()))
    elif label or text:
        block.unused.append(f"{label}: {text}" if label else text)
