"""Lays out a sheet's sections for a card, in one size of print."""

from collections.abc import Iterator, Sequence

from attrs import evolve, frozen

from chaos_sheet.domain.sheets import blocks as blocks
from chaos_sheet.printing.blank_fields import boxes, tracks_in_a_row
from chaos_sheet.printing.blocks import Column
from chaos_sheet.printing.card_grid import grid_rows
from chaos_sheet.printing.card_styles import BOX, INDENT, LABEL, SMALL_PRINT, CardStyles
from chaos_sheet.printing.compact_text import Entry, Part, Words, section_parts, title_words
from chaos_sheet.printing.primitives import Strip, side_by_side, stack
from chaos_sheet.printing.text_layout import cell, natural_width, wrap

_FIGURE_POINTS = 8.6
_SECTION_GAP = 6
_MOST_LINES_KEPT_WHOLE = 5


@frozen
class CardBody:
    """The layout of what stands below a card's head."""

    column: Column
    styles: CardStyles

    def strips(self, sheet: blocks.Sheet) -> list[Strip]:
        """Returns the sheet's sections as strips, between any two of which a face may end."""
        strips: list[Strip] = []
        for section in sheet.sections:
            pieces = [piece for lines in self._section(section) for piece in _kept_together(lines)]
            if pieces:
                strips += [pieces[0].at(0, _SECTION_GAP), *pieces[1:]]
        return strips

    def _section(self, section: blocks.Section) -> Iterator[list[Strip]]:
        """Yields the lines of each entry, table row or track. The first has the title."""
        title = title_words(section)
        for part in section_parts(section):
            yield from self._part(part, title)
            title = ()

    def _part(self, part: Part, title: tuple[Words, ...]) -> Iterator[list[Strip]]:
        if isinstance(part, Entry) and title and part.is_numbered:
            # Run in, the number would read as part of the title.
            yield self._entry(Entry(title)) + self._entry(part)
        elif isinstance(part, Entry):
            yield self._entry(evolve(part, words=title + part.words))
        elif isinstance(part, blocks.Grid):
            yield from grid_rows(part, title, self.styles, self.column.width)
        else:
            if title:
                yield self._entry(Entry(title))
            if isinstance(part, blocks.StatLine):
                yield [self.column.stat_line(part, LABEL.points, _FIGURE_POINTS, SMALL_PRINT)]
            elif part.in_a_row:
                yield tracks_in_a_row(part.tracks, 0, self.column.width, BOX, LABEL)
            else:
                yield from map(self._track, part.tracks)

    def _entry(self, entry: Entry) -> list[Strip]:
        hang = 0 if entry.is_prose else INDENT
        left = entry.depth * INDENT + hang
        first, *rest = wrap(self.styles.phrases(entry.words), self.column.width - left, left)
        return [first.at(-hang), *rest]

    def _track(self, track: blocks.Track) -> list[Strip]:
        left = natural_width(track.label, LABEL) + 16
        runs = [track.boxes] * track.runs
        rows = boxes(runs, left, self.column.width - left, BOX, track.ticked, SMALL_PRINT)
        return [side_by_side(cell(track.label, LABEL, 0, left), *rows[:1]), *rows[1:]]


def _kept_together(lines: Sequence[Strip]) -> list[Strip]:
    """Returns the lines as one strip or, if many, as strips that strand no single line."""
    if len(lines) == 1:
        return [lines[0]]
    if len(lines) <= _MOST_LINES_KEPT_WHOLE:
        return [stack(lines)]
    return [stack(lines[:2]), *lines[2:-2], stack(lines[-2:])]
