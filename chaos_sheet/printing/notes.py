"""Lays out a note, with its headings, lists and emphasis."""

from collections.abc import Iterator

from attrs import evolve

from chaos_sheet.domain.sheets.notes import LineKind, NoteLine, note_lines
from chaos_sheet.printing.primitives import Strip, side_by_side, stack
from chaos_sheet.printing.text_layout import BODY, Phrase, Style, cell, natural_width, wrap

_INDENT = 44
_HEADING_POINTS = (10.4, 9.6, 9.0)
_BLANK_LINE = 14


def note_paragraphs(text: str, width: float, accent: str) -> Iterator[list[Strip]]:
    """Yields the strips of each line of the note. A heading is one strip with the line below."""
    above: list[Strip] = []
    for line in note_lines(text):
        if not line.words:
            above = above or [Strip(_BLANK_LINE)]
        elif line.kind is LineKind.HEADING:
            points = _HEADING_POINTS[min(line.depth, len(_HEADING_POINTS) - 1)]
            above += wrap(_phrases(line, Style(points, bold=True), accent), width)
        else:
            first, *rest = _strips(line, width, accent)
            yield [stack([*above, first]), *rest]
            above = []
    if above:
        yield above


def _strips(line: NoteLine, width: float, accent: str) -> list[Strip]:
    phrases = _phrases(line, BODY, accent)
    if not line.marker:
        return wrap(phrases, width)
    marker_left = line.depth * _INDENT
    marker_width = max(_INDENT, natural_width(line.marker, BODY) + 12)
    left = marker_left + marker_width
    first, *rest = wrap(phrases, width - left, left)
    return [side_by_side(cell(line.marker, BODY, marker_left, marker_width), first), *rest]


def _phrases(line: NoteLine, base: Style, accent: str) -> list[Phrase]:
    phrases = []
    for span in line.spans:
        colour = accent if span.is_link else base.colour
        style = evolve(base, colour=colour, bold=base.bold or span.bold, italic=span.italic)
        phrases.append((span.words, style))
    return phrases
