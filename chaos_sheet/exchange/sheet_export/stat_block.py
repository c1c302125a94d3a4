"""A sheet as plain text."""

from collections.abc import Iterator, Sequence
from textwrap import wrap

from chaos_sheet.domain.sheets import blocks
from chaos_sheet.domain.sheets.notes import LineKind, NoteLine, note_lines

WIDTH = 96


def stat_block(sheet: blocks.Sheet) -> str:
    """Returns the sheet as plain text, for a terminal or the clipboard."""
    lines = [sheet.title, sheet.subtitle, *sheet.standing]
    for section in sheet.sections:
        body = [line for block in section.blocks for line in _lines(block)]
        if body:
            lines.append("")
            if section.title:
                lines.append(section.title)
            lines += body
    return "\n".join(map(printable, lines))


def printable(text: str) -> str:
    """Returns the text without control characters, which could take over a terminal."""
    return "".join(character if character.isprintable() else " " for character in text).rstrip()


def columns(rows: Sequence[Sequence[str]], right: bool = False) -> Iterator[str]:
    """Yields each row as a line, padded so that the columns align left or `right`."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        cells = zip(row, widths, strict=True)
        yield "  ".join(text.rjust(width) if right else text.ljust(width) for text, width in cells)


def _lines(block: blocks.Block) -> Iterator[str]:
    match block:
        case blocks.StatLine():
            yield from _stat_line(block.labels, block.figures)
        case blocks.RuleList():
            for rule in block.rules:
                yield from _wrapped(rule.line)
        case blocks.NameList():
            yield from _wrapped(", ".join(rule.name for rule in block.rules))
        case blocks.Paragraph():
            yield from _wrapped(block.text)
        case blocks.Note():
            for line in note_lines(block.text):
                yield from _note_line(line)
        case blocks.Diagram():
            yield from _wrapped(block.caption)
        case blocks.Grid():
            rows = [block.columns, *([figure.value for figure in row] for row in block.rows)]
            yield from (f"  {line}" for line in columns(rows))
        case blocks.Roster():
            for member in block.members:
                yield f"  {member.name}"
                yield from (f"  {line}" for line in _stat_line(block.labels, member.figures))
                for text in member.digest:
                    yield from _wrapped(text, first="    ", rest="      ")
        case blocks.TickBoxes():
            pass  # They are of use only on paper.


def _note_line(line: NoteLine) -> list[str]:
    if not line.marker:
        return _wrapped(line.words) or [""]
    marker = "-" if line.kind is LineKind.BULLET else line.marker
    first = f"  {'  ' * line.depth}{marker} "
    return _wrapped(line.words, first, rest=" " * len(first))


def _stat_line(labels: Sequence[str], figures: Sequence[blocks.Figure]) -> Iterator[str]:
    rows = [labels, [figure.value for figure in figures]]
    return (f"  {line}" for line in columns(rows, right=True))


def _wrapped(text: str, first: str = "  ", rest: str = "    ") -> list[str]:
    return wrap(text, WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False)
