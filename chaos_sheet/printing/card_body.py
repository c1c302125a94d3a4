"""Lays out a sheet's sections for a card."""

from collections.abc import Iterator

from chaos_sheet.domain.sheets import blocks
from chaos_sheet.printing.blank_fields import boxes, tracks_in_a_row
from chaos_sheet.printing.blocks import Column
from chaos_sheet.printing.card_grid import grid_rows
from chaos_sheet.printing.card_styles import (
    BOX,
    INDENT,
    LABEL,
    SMALL_PRINT,
    CardStyles,
    card_styles,
)
from chaos_sheet.printing.compact_text import Entry, Words, section_parts, title_words
from chaos_sheet.printing.primitives import Strip, kept_together, side_by_side
from chaos_sheet.printing.stat_line import stat_line
from chaos_sheet.printing.text_layout import cell, natural_width, wrap

_FIGURE_POINTS = 8.6
_SECTION_GAP = 6
_MOST_LINES_KEPT_WHOLE = 5
_Title = tuple[Words, ...]
_Prepared = Entry | blocks.Grid | list[Strip]
"""An entry, a grid, or lines that are the same in every size of print."""


class CardBody:
    """What stands below a card's head, ready to be laid out in several sizes of print."""

    def __init__(self, sheet: blocks.Sheet, column: Column) -> None:
        self._width = column.width
        self._palette = column.palette
        self._sections = [
            (title_words(section), list(self._prepared(section))) for section in sheet.sections
        ]

    def strips(self, points: float) -> list[Strip]:
        """Returns the sections as strips, between any two of which a face may end."""
        styles = card_styles(points, self._palette.accent)
        strips: list[Strip] = []
        for title, parts in self._sections:
            pieces = []
            for index, part in enumerate(parts):
                for lines in self._part(part, title if index == 0 else (), styles):
                    pieces += kept_together(lines, _MOST_LINES_KEPT_WHOLE)
            if pieces:
                strips += [pieces[0].at(0, _SECTION_GAP), *pieces[1:]]
        return strips

    def _prepared(self, section: blocks.Section) -> Iterator[_Prepared]:
        width = self._width
        palette = self._palette
        for part in section_parts(section):
            if isinstance(part, Entry | blocks.Grid):
                yield part
            elif isinstance(part, blocks.StatLine):
                yield [stat_line(part, width, palette, LABEL.points, _FIGURE_POINTS, SMALL_PRINT)]
            elif part.in_a_row:
                yield tracks_in_a_row(part.tracks, 0, width, BOX, LABEL)
            else:
                yield from map(self._track, part.tracks)

    def _part(self, part: _Prepared, title: _Title, styles: CardStyles) -> Iterator[list[Strip]]:
        """Yields the lines of each entry, table row or track. The first has the title."""
        if isinstance(part, Entry) and title and part.is_numbered:
            # Run in, the number would read as part of the title.
            yield self._entry(Entry(title), styles) + self._entry(part, styles)
        elif isinstance(part, Entry):
            yield self._entry(part, styles, title)
        elif isinstance(part, blocks.Grid):
            yield from grid_rows(part, title, styles, self._width)
        else:
            if title:
                yield self._entry(Entry(title), styles)
            yield part

    def _entry(self, entry: Entry, styles: CardStyles, title: _Title = ()) -> list[Strip]:
        hang = 0 if entry.is_prose else INDENT
        left = entry.depth * INDENT + hang
        first, *rest = wrap(styles.phrases(title + entry.words), self._width - left, left)
        return [first.at(-hang), *rest]

    def _track(self, track: blocks.Track) -> list[Strip]:
        left = natural_width(track.label, LABEL) + 16
        runs = [track.boxes] * track.runs
        rows = boxes(runs, left, self._width - left, BOX, track.ticked, SMALL_PRINT)
        return [side_by_side(cell(track.label, LABEL, 0, left), *rows[:1]), *rows[1:]]
