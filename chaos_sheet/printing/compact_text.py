"""A section's text as the entries of a card, each of which starts a new line."""

from collections.abc import Iterator, Sequence
from enum import IntEnum, auto
from itertools import groupby

from attrs import frozen

from chaos_sheet.domain.sheets import blocks
from chaos_sheet.domain.sheets.notes import LineKind, NoteLine, note_lines

_NO_BREAK = "\N{NO-BREAK SPACE}"
_LONGEST_FIGURE = 6
"""In letters. A rule with no more text than this, such as "Save: 3+.", is only a figure."""


class TextRole(IntEnum):
    """What a phrase is, which decides its style."""

    TITLE = auto()
    NAME = auto()
    ASIDE = auto()
    BODY = auto()


Words = tuple[str, TextRole]


@frozen
class Entry:
    """One rule, remark or list of names."""

    words: tuple[Words, ...]
    depth: int = 0
    """How many steps it is indented."""
    is_prose: bool = False
    """It has no name to stand out, so its later lines are not indented."""
    is_numbered: bool = False
    """It is a row of a table to roll on, or an item of a list."""


Part = Entry | blocks.Grid | blocks.StatLine | blocks.TickBoxes
"""An entry, or a block that is drawn as a table or as boxes."""


def title_words(section: blocks.Section) -> tuple[Words, ...]:
    """Returns the section's title, to stand at the start of its first line."""
    title, _, subtitle = section.title.partition(": ")
    words: list[Words] = []
    if title:
        words.append((f"{title.upper()}  ", TextRole.TITLE))
    if subtitle:
        words.append((f"{subtitle}. ", TextRole.BODY))
    return tuple(words)


def section_parts(section: blocks.Section) -> Iterator[Part]:
    """Yields what a card shows of a section. Bare names share an entry, ahead of the rules."""
    names = list(_bare_names(section))
    for block in section.blocks:
        if names and isinstance(block, blocks.RuleList | blocks.NameList):
            yield Entry(((f"{', '.join(names)}.", TextRole.BODY),))
            names = []
        yield from _block_parts(block, section)


def _block_parts(block: blocks.Block, section: blocks.Section) -> Iterator[Part]:
    match block:
        case blocks.StatLine() if not section.wide:
            yield Entry(tuple(_figure_words(block)))
        case blocks.StatLine() | blocks.TickBoxes():
            yield block
        case blocks.Grid() if block.rows:
            yield block
        case blocks.RuleList():
            yield from _list_entries([rule for rule in block.rules if not _is_bare(rule)])
        case blocks.Diagram():
            yield Entry(((block.caption, TextRole.ASIDE),), is_prose=True)
        case blocks.Paragraph():
            yield Entry(((block.text, TextRole.ASIDE),), is_prose=True)
        case blocks.Note():
            yield from (_note_entry(line) for line in note_lines(block.text) if line.words)


def _note_entry(line: NoteLine) -> Entry:
    if line.kind is LineKind.HEADING:
        return Entry(((line.words, TextRole.NAME),), is_prose=True)
    words: list[Words] = []
    if line.marker:
        words.append((f"{line.marker} ", TextRole.BODY))
    for span in line.spans:
        role = TextRole.ASIDE if span.italic else TextRole.BODY
        words.append((span.words, TextRole.NAME if span.bold else role))
    is_item = bool(line.marker)
    return Entry(tuple(words), line.depth, is_prose=not is_item, is_numbered=is_item)


def _list_entries(rules: Sequence[blocks.Rule]) -> Iterator[Entry]:
    """Yields the entries of the rules. Neighbours that are only figures share one."""
    for are_figures, group in groupby(rules, _is_figure):
        entries = [entry for rule in group for entry in _rule_entries(rule, 0)]
        if are_figures:
            yield Entry(tuple(words for entry in entries for words in _unbroken(entry)))
        else:
            yield from entries


def _unbroken(entry: Entry) -> Iterator[Words]:
    """Yields an entry's words so that no line ends within them, and then a gap."""
    for text, role in entry.words:
        yield text.replace(" ", _NO_BREAK), role
    yield "  ", TextRole.BODY


def _is_figure(rule: blocks.Rule) -> bool:
    return len(rule.text) <= _LONGEST_FIGURE and not rule.roll and not rule.details


def _figure_words(line: blocks.StatLine) -> Iterator[Words]:
    for label, figure in zip(line.labels, line.figures, strict=True):
        yield f"{label}{_NO_BREAK}", TextRole.BODY
        yield f"{figure.value}    ", TextRole.NAME


def _bare_names(section: blocks.Section) -> Iterator[str]:
    for block in section.blocks:
        if isinstance(block, blocks.NameList):
            yield from (rule.name for rule in block.rules)
        elif isinstance(block, blocks.RuleList):
            yield from (_full_name(rule) for rule in block.rules if _is_bare(rule))


def _is_bare(rule: blocks.Rule) -> bool:
    """Returns whether a card gives nothing but names for the rule and its details."""
    return not rule.roll and not _has_text(rule) and all(map(_is_bare, rule.details))


def _has_text(rule: blocks.Rule) -> bool:
    return bool(rule.text) and not rule.plain


def _full_name(rule: blocks.Rule) -> str:
    """Returns the rule's name, with those of its bare details in brackets."""
    details = [_full_name(detail) for detail in rule.details if _is_bare(detail)]
    return f"{rule.name} ({', '.join(details)})" if details else rule.name


def _rule_entries(rule: blocks.Rule, depth: int) -> Sequence[Entry]:
    """Returns an entry for the rule and one for each detail, except that a sole one runs on."""
    name_role = TextRole.ASIDE if depth else TextRole.NAME
    words: list[Words] = []
    if rule.roll:
        words.append((f"{rule.roll} ", TextRole.TITLE))
    if _has_text(rule):
        words += [(f"{_full_name(rule)}: ", name_role), (f"{rule.text} ", TextRole.BODY)]
    else:
        words.append((f"{_full_name(rule)}. ", name_role))
    details: list[Entry] = []
    for detail in rule.details:
        if not _is_bare(detail):
            details += _rule_entries(detail, depth + 1)
    if len(details) == 1:
        words += details.pop().words
    return [Entry(tuple(words), depth, is_numbered=bool(rule.roll)), *details]
