"""Lays out each kind of sheet block in a column."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen
from PySide6.QtCore import QRectF

from chaos_sheet.domain.sheets import blocks
from chaos_sheet.printing.blank_fields import boxes, tracks_in_a_row, writing_lines
from chaos_sheet.printing.notes import note_paragraphs
from chaos_sheet.printing.palette import FAINT, LINE, Palette
from chaos_sheet.printing.primitives import (
    Box,
    Map,
    SectionAnchor,
    Strip,
    kept_together,
    level,
    rule,
    shared_widths,
    side_by_side,
    stack,
)
from chaos_sheet.printing.stat_line import stat_line
from chaos_sheet.printing.text_layout import (
    BODY,
    CENTRE,
    ITALIC,
    SMALL,
    STRONG,
    Phrase,
    Style,
    cell,
    cell_lines,
    natural_width,
    short,
    spread,
    wrap,
)

_LABEL = Style(7.6, FAINT, bold=True)
_MEMBER_NAME = Style(8.8, bold=True)
_LOOKS = Style(7.6, FAINT, italic=True)
_PROSE = evolve(BODY, leading=1.18)
_PROSE_NAME = evolve(_PROSE, bold=True)
_GAP = 12
_NOTE_GAP = 6
_PAD = 22
_INDENT = 34
_BOX = 36
_MAP = 480
_SMALL_BOX = 28
_MOST_LINES_KEPT_WHOLE = 12
_LONGEST_NAME = 120
_SHORT_SECTION = 240
"""A section no taller than this is never split between columns."""
_SHORT_TABLE = 800
"""The same, for a section that holds a table."""


@frozen
class Piece:
    """A part of a section that must stay together in one column."""

    strip: Strip
    lead: Strip | None = None
    """A heading to put above it if it opens a column in the middle of a section."""


@frozen
class Column:
    """A column's width and colours, and the layout of sections within it."""

    width: float
    palette: Palette

    def section(self, section: blocks.Section) -> list[Piece]:
        """Returns the section's pieces, the first of which includes its heading."""
        pieces = [piece for block in section.blocks for piece in self._block(block)]
        if not pieces:
            return []
        has_table = any(isinstance(block, blocks.Grid) for block in section.blocks)
        tallest_kept_whole = _SHORT_TABLE if has_table else _SHORT_SECTION
        if sum(piece.strip.height for piece in pieces) <= tallest_kept_whole:
            pieces = [Piece(stack([piece.strip for piece in pieces]))]
        heading = Strip(0)
        continued = Strip(0)
        if title := short(section.title, _LONGEST_NAME):
            heading = self._heading(title)
            continued = self._heading(f"{title}, continued")
            heading = heading.over(SectionAnchor(QRectF(0, 0, self.width, heading.height), title))
        continued = stack([Strip(26), continued])
        headed = [Piece(stack([Strip(26), heading, pieces[0].strip]))]
        for piece in pieces[1:]:
            lead = stack([continued, piece.lead]) if piece.lead else continued
            headed.append(Piece(piece.strip, lead))
        return headed

    def _heading(self, title: str) -> Strip:
        words = cell(title, Style(14, self.palette.accent, blackletter=True), 0, self.width)
        return stack([words, Strip(4), rule(self.width, self.palette.accent), Strip(14)])

    def _block(self, block: blocks.Block) -> Iterator[Piece]:
        match block:
            case blocks.StatLine():
                yield Piece(stat_line(block, self.width, self.palette).padded(_GAP))
            case blocks.RuleList() if block.is_prose:
                for entry in block.rules:
                    phrases = _phrases(entry, _PROSE_NAME, _PROSE)
                    yield from _pieces(wrap(phrases, self.width), _NOTE_GAP)
            case blocks.RuleList():
                yield from self._rules(block.rules)
            case blocks.NameList():
                names = ", ".join(named.name for named in block.rules)
                yield from _pieces(wrap([(f"{names}.", BODY)], self.width))
            case blocks.Paragraph():
                yield from _pieces(wrap([(block.text, ITALIC)], self.width))
            case blocks.Note():
                for lines in note_paragraphs(block.text, self.width, self.palette.accent):
                    yield from _pieces(lines, _NOTE_GAP)
            case blocks.Grid():
                yield from self._grid(block)
            case blocks.TickBoxes() if block.in_a_row:
                yield from _pieces(tracks_in_a_row(block.tracks, 0, self.width, _BOX, STRONG))
            case blocks.TickBoxes():
                yield from self._tracks(block.tracks)
            case blocks.Roster():
                yield from self._roster(block)
            case blocks.Diagram():
                yield Piece(self._diagram(block))
            case blocks.Blanks():
                lines = writing_lines(block, block.lines or 1, self.width)
                # With no number of lines, `Flow` adds more below until the page is full.
                gap = 0 if block.lines is None else _GAP
                yield from _pieces(lines, gap)

    def _diagram(self, diagram: blocks.Diagram) -> Strip:
        side = min(self.width, _MAP)
        square = QRectF((self.width - side) / 2, 8, side, side)
        picture = Strip(side + 16, [Map(square, diagram, self.palette)])
        caption = cell(diagram.caption, SMALL, 0, self.width, CENTRE)
        return stack([picture, caption, Strip(_GAP)])

    def _rules(self, rules: Sequence[blocks.Rule]) -> Iterator[Piece]:
        roll_style = Style(BODY.points, self.palette.accent, bold=True)
        roll_widths = [
            natural_width(entry.roll, roll_style) + _PAD for entry in rules if entry.roll
        ]
        left = max(roll_widths, default=0)
        for entry in rules:
            lines = wrap(_phrases(entry, STRONG), self.width - left, left)
            if entry.roll:
                lines[0] = side_by_side(cell(entry.roll, roll_style, 0, left), lines[0])
            for detail in entry.details:
                lines += wrap(_phrases(detail, ITALIC), self.width - left - _INDENT, left + _INDENT)
            yield from _pieces(lines)

    def _grid(self, grid: blocks.Grid) -> Iterator[Piece]:
        titles = [blocks.Figure(short(title, 40)) for title in grid.columns]
        widths = self._widths(titles, grid.rows)
        header = stack([*_grid_row(titles, [SMALL] * len(widths), widths), Strip(2)])
        first_style = STRONG if len(widths) > 2 else BODY
        styles = [first_style] + [BODY] * (len(widths) - 1)
        divider = stack([rule(self.width, LINE, 1), Strip(5)])
        for row_index, row in enumerate(grid.rows):
            lines = _grid_row(row, styles, widths)
            above = [header, divider] if row_index == 0 else [divider]
            lines[0] = stack([*above, lines[0]])
            gap = _GAP if row_index == len(grid.rows) - 1 else 5
            for piece_index, piece in enumerate(_pieces(lines, gap)):
                has_header = row_index == 0 and piece_index == 0
                yield Piece(piece.strip, lead=None if has_header else header)

    def _widths(
        self, titles: Sequence[blocks.Figure], rows: Sequence[Sequence[blocks.Figure]]
    ) -> list[float]:
        """Returns a grid's column widths, which fill this column."""
        needs = []
        for index, title in enumerate(titles):
            style = STRONG if index == 0 else BODY
            cell_needs = [_needed_width(row[index], style) for row in rows]
            needs.append(max([_needed_width(title, SMALL), *cell_needs]))
        widths = shared_widths(needs, self.width)
        spare = self.width - sum(widths)
        return [width + spare / len(widths) for width in widths]

    def _tracks(self, tracks: Sequence[blocks.Track]) -> Iterator[Piece]:
        left = max(natural_width(track.label, STRONG) for track in tracks) + _PAD
        for track in tracks:
            runs = [track.boxes] * track.runs
            first, *rest = boxes(runs, left, self.width - left, _BOX, track.ticked) or [Strip(0)]
            first = side_by_side(cell(track.label, STRONG, 0, left), first)
            yield from _pieces([first, *rest], 4)

    def _roster(self, roster: blocks.Roster) -> Iterator[Piece]:
        left = self.width * 0.3
        room = self.width - 24
        step = (self.width - left) / len(roster.labels)
        header = spread(roster.labels, [SMALL] * len(roster.labels), left, step)
        # A few boxes would waste a line, but all go in the same place, to be easy to find.
        boxes_in_bands = all(_boxes_fit_beside_name(member, left) for member in roster.members)
        for index, member in enumerate(roster.members):
            name = short(member.name, _LONGEST_NAME)
            lines = _joined_where_they_fit(map(_fact_phrases, member.lines), room, 12)
            if member.looks:
                lines += wrap([(member.looks, _LOOKS)], room, 12)
            band = self._member_band(name, member.figures, left, step)
            wound_boxes = boxes(member.wounds, 12, room, _SMALL_BOX)
            if boxes_in_bands and wound_boxes:
                [row] = wound_boxes
                band = side_by_side(band, row.at(left - _PAD - row.right, 8))
            else:
                lines += wound_boxes
            lines += tracks_in_a_row(member.tracks, 12, room, _SMALL_BOX, _LABEL)

            # The band stays with the first line below it.
            top = [band, Strip(4)]
            if index == 0:
                top.insert(0, header)
            if lines:
                top.append(lines.pop(0))
            first, *rest = _pieces([stack(top), *lines])
            yield evolve(first, lead=None if index == 0 else header)
            continued = cell(f"{name}, continued", _LABEL, 12, room)
            for piece in rest:
                yield evolve(piece, lead=continued)

    def _member_band(
        self, name: str, figures: Sequence[blocks.Figure], left: float, step: float
    ) -> Strip:
        """Returns a shaded row with a member's name and, from `left` on, its figures."""
        palette = self.palette
        styles = [STRONG if figure.changed else BODY for figure in figures]
        values = spread([figure.value for figure in figures], styles, left, step)
        label = cell(name, evolve(_MEMBER_NAME, colour=palette.accent), 12, left - _PAD)
        row = stack([Strip(4), side_by_side(label, values), Strip(4)])
        outline = LINE if palette.saving else None
        return row.over(Box(QRectF(0, 0, self.width, row.height), palette.stripe, outline))


def _boxes_fit_beside_name(member: blocks.Member, width: float) -> bool:
    left = 12 + natural_width(short(member.name, _LONGEST_NAME), _MEMBER_NAME) + _PAD
    rows = boxes(member.wounds, left, width, _SMALL_BOX)
    return len(rows) <= 1 and all(row.right <= width - _PAD for row in rows)


def _grid_row(
    figures: Sequence[blocks.Figure], styles: Sequence[Style], widths: Sequence[float]
) -> list[Strip]:
    """Returns one row of a grid, as a strip for each line of its tallest cell."""
    lefts = [sum(widths[:index]) for index in range(len(widths))]
    cells = []
    for figure, style, x, width in zip(figures, styles, lefts, widths, strict=True):
        tick_boxes = boxes([figure.boxes], x, width, _SMALL_BOX + 4, figure.ticked)
        cells.append(tick_boxes or cell_lines(figure.value, style, x, width - _PAD))
    return level(cells)


def _needed_width(figure: blocks.Figure, style: Style) -> float:
    text_width = natural_width(figure.value[:200], style)
    boxes_width = figure.boxes * 1.3 * (_SMALL_BOX + 4)
    return max(text_width, boxes_width) + _PAD + 1


def _phrases(entry: blocks.Rule, name_style: Style, text_style: Style = BODY) -> list[Phrase]:
    if not entry.text:
        return [(f"{entry.name}.", name_style)]
    return [(f"{entry.name}: ", name_style), (entry.text, text_style)]


def _fact_phrases(facts: Sequence[blocks.Rule]) -> list[Phrase]:
    phrases: list[Phrase] = []
    for fact in facts:
        phrases += _phrases(fact, _LABEL)
        phrases.append(("  ", BODY))
    return phrases


def _joined_where_they_fit(runs: Iterable[list[Phrase]], width: float, left: float) -> list[Strip]:
    """Returns the runs of text as lines. Short runs share a line."""
    lines: list[Strip] = []
    taken = width
    for run in runs:
        wrapped = wrap(run, width, left)
        used = wrapped[-1].marks[0].box.width() + _PAD
        if len(wrapped) == 1 and taken + used <= width:
            lines[-1] = side_by_side(lines[-1], wrapped[0].at(taken))
            taken += used
        else:
            lines += wrapped
            taken = used if len(wrapped) == 1 else width
    return lines


def _pieces(lines: Sequence[Strip], gap: float = _GAP) -> list[Piece]:
    """Returns the lines as one piece or, if many, as several. The last ends in a gap."""
    *strips, last = kept_together(lines, _MOST_LINES_KEPT_WHOLE)
    return [*map(Piece, strips), Piece(last.padded(gap))]
