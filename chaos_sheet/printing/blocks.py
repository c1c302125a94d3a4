"""Each kind of block, set in a column."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen
from PySide6.QtCore import QRectF

from chaos_sheet.domain.sheets import blocks as blocks
from chaos_sheet.printing.blank_fields import boxes, writing_lines
from chaos_sheet.printing.palette import FAINT, LINE, Palette
from chaos_sheet.printing.primitives import Box, Headline, Map, Strip, rule, side_by_side, stack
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
_LOOKS = Style(7.6, FAINT, italic=True)
_GAP = 12
_PAD = 22
_INDENT = 34
_BOX = 36
_MAP = 480
_SMALL_BOX = 28
_MOST_LINES_KEPT_WHOLE = 12
_LONGEST_NAME = 120
_SHORT = 240
_SHORT_TABLE = 800
"""A section no taller is never broken."""


@frozen
class Piece:
    """What must stay together in one column."""

    strip: Strip
    lead: Strip | None = None
    """Put above it when it opens a column in the middle of a section."""


@frozen
class Column:
    width: float
    palette: Palette

    def section(self, section: blocks.Section) -> list[Piece]:
        pieces = [piece for block in section.blocks for piece in self._block(block)]
        if not pieces:
            return []
        tabular = any(isinstance(block, blocks.Grid) for block in section.blocks)
        if sum(piece.strip.height for piece in pieces) <= (_SHORT_TABLE if tabular else _SHORT):
            pieces = [Piece(stack([piece.strip for piece in pieces]))]
        heading = again = Strip(0)
        if title := short(section.title, _LONGEST_NAME):
            heading = self._heading(title)
            again = self._heading(f"{title}, continued")
            heading = heading.over(Headline(QRectF(0, 0, self.width, heading.height), title))
        again = stack([Strip(26), again])
        rest = (Piece(p.strip, stack([again, p.lead]) if p.lead else again) for p in pieces[1:])
        return [Piece(stack([Strip(26), heading, pieces[0].strip])), *rest]

    def stat_line(self, line: blocks.StatLine, labels: float = 8, figures: float = 13) -> Strip:
        """The sizes are in points."""
        palette = self.palette
        step = self.width / len(line.labels)
        names = spread(
            line.labels, [Style(labels, palette.on_band, True)] * len(line.labels), 0, step
        )
        styles = Style(figures), Style(figures, palette.accent, bold=True)
        values = spread(
            [f.value for f in line.figures], [styles[f.changed] for f in line.figures], 0, step
        )
        pad = figures / 2.6
        rows = [Strip(pad), names, Strip(2.4 * pad), values]
        if line.captions:
            rows.append(spread(line.captions, [SMALL] * len(line.captions), 0, step))
        table = stack([*rows, Strip(1.6 * pad)])
        # Every other cell, and the frame, make all the lines.
        cells = [QRectF(n * step, 0, step, table.height) for n in range(1, len(line.labels), 2)]
        cells.append(QRectF(0, 0, self.width, table.height))
        band = Box(QRectF(0, 0, self.width, names.height + 2 * pad), palette.band, palette.accent)
        return table.over(*(Box(box, outline=LINE) for box in cells), band)

    def _heading(self, title: str) -> Strip:
        words = cell(title, Style(14, self.palette.accent, blackletter=True), 0, self.width)
        return stack([words, Strip(4), rule(self.width, self.palette.accent), Strip(14)])

    def _block(self, block: blocks.Block) -> Iterator[Piece]:
        match block:
            case blocks.StatLine():
                yield Piece(stack([self.stat_line(block), Strip(_GAP)]))
            case blocks.RuleList():
                yield from self._rules(block.rules)
            case blocks.NameList():
                names = ", ".join(each.name for each in block.rules)
                yield from _kept_together(wrap([(f"{names}.", BODY)], self.width))
            case blocks.Paragraph():
                yield from _kept_together(wrap([(block.text, ITALIC)], self.width))
            case blocks.Grid():
                yield from self._grid(block)
            case blocks.TickBoxes():
                yield from self._tracks(block.tracks)
            case blocks.Roster():
                yield from self._roster(block)
            case blocks.Diagram():
                side = min(self.width, _MAP)
                square = QRectF((self.width - side) / 2, 8, side, side)
                caption = cell(block.caption, SMALL, 0, self.width, CENTRE)
                yield Piece(
                    stack(
                        [Strip(side + 16, [Map(square, block, self.palette)]), caption, Strip(_GAP)]
                    )
                )
            case blocks.Blanks():
                yield from _kept_together(
                    writing_lines(block, block.lines or 1, self.width),
                    0 if block.lines is None else _GAP,
                )

    def _rules(self, rules: Sequence[blocks.Rule]) -> Iterator[Piece]:
        ranges = Style(BODY.points, self.palette.accent, bold=True)
        left = max(
            (natural_width(each.roll, ranges) + _PAD for each in rules if each.roll), default=0
        )
        for each in rules:
            lines = wrap(_phrases(each, STRONG), self.width - left, left)
            if each.roll:
                lines[0] = side_by_side(cell(each.roll, ranges, 0, left), lines[0])
            for detail in each.details:
                lines += wrap(_phrases(detail, ITALIC), self.width - left - _INDENT, left + _INDENT)
            yield from _kept_together(lines)

    def _grid(self, grid: blocks.Grid) -> Iterator[Piece]:
        titles = [blocks.Figure(short(title, 40)) for title in grid.columns]
        widths = self._widths(titles, grid.rows)
        lefts = [sum(widths[:n]) for n in range(len(widths))]

        def across(figures: Sequence[blocks.Figure], styles: Sequence[Style]) -> list[Strip]:
            cells = [
                boxes([figure.boxes], x, width, _SMALL_BOX + 4, figure.ticked)
                or cell_lines(figure.value, style, x, width - _PAD)
                for figure, style, x, width in zip(figures, styles, lefts, widths, strict=True)
            ]
            depth = range(max(map(len, cells)))
            return [side_by_side(*(lines[n] for lines in cells if n < len(lines))) for n in depth]

        head = stack([*across(titles, [SMALL] * len(widths)), Strip(2)])
        styles = [STRONG if len(widths) > 2 else BODY, *[BODY] * (len(widths) - 1)]
        above = stack([rule(self.width, LINE, 1), Strip(5)])
        for n, row in enumerate(grid.rows):
            lines = across(row, styles)
            lines[0] = stack([*([] if n else [head]), above, lines[0]])
            for m, piece in enumerate(
                _kept_together(lines, _GAP if n == len(grid.rows) - 1 else 5)
            ):
                yield Piece(piece.strip, head if n or m else None)

    def _widths(
        self, titles: Sequence[blocks.Figure], rows: Sequence[Sequence[blocks.Figure]]
    ) -> list[float]:
        """Narrow columns get what they need, and the wordy ones share the rest."""

        def need(figure: blocks.Figure, style: Style) -> float:
            words = natural_width(figure.value[:200], style)
            return max(words, figure.boxes * 1.3 * (_SMALL_BOX + 4)) + _PAD + 1

        needs = [
            max([need(title, SMALL), *(need(row[n], BODY if n else STRONG) for row in rows)])
            for n, title in enumerate(titles)
        ]
        widths = [0.0] * len(needs)
        left = self.width
        for done, n in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
            widths[n] = min(needs[n], left / (len(needs) - done))
            left -= widths[n]
        return [width + left / len(widths) for width in widths]

    def _tracks(self, tracks: Sequence[blocks.Track]) -> Iterator[Piece]:
        left = max(natural_width(track.label, STRONG) for track in tracks) + _PAD
        for track in tracks:
            runs = [track.boxes] * track.runs
            first, *rest = boxes(runs, left, self.width - left, _BOX, track.ticked) or [Strip(0)]
            first = side_by_side(cell(track.label, STRONG, 0, left), first)
            yield from _kept_together([first, *rest], 4)

    def _roster(self, roster: blocks.Roster) -> Iterator[Piece]:
        left = self.width * 0.3
        room = self.width - 24
        palette = self.palette
        step = (self.width - left) / len(roster.labels)
        head = spread(roster.labels, [SMALL] * len(roster.labels), left, step)
        for n, member in enumerate(roster.members):
            styles = [STRONG if figure.changed else BODY for figure in member.figures]
            figures = spread([figure.value for figure in member.figures], styles, left, step)
            name = short(member.name, _LONGEST_NAME)
            row = side_by_side(
                cell(name, Style(8.8, palette.accent, True), 12, left - _PAD), figures
            )
            row = stack([Strip(4), row, Strip(4)])
            band = Box(
                QRectF(0, 0, self.width, row.height),
                palette.stripe,
                LINE if palette.saving else None,
            )
            lines = _joined_where_they_fit(map(_fact_phrases, member.lines), room, 12)
            lines += wrap([(f"Also {member.looks}.", _LOOKS)], room, 12) if member.looks else []
            lines += boxes(member.wounds, 12, room, _SMALL_BOX)
            lines[:1] = [stack([*([] if n else [head]), row.over(band), Strip(4), *lines[:1]])]
            again = cell(f"{name}, continued", _LABEL, 12, room)
            for m, piece in enumerate(_kept_together(lines)):
                yield evolve(piece, lead=again if m else head if n else None)


def _phrases(each: blocks.Rule, name_style: Style) -> list[Phrase]:
    if not each.text:
        return [(f"{each.name}.", name_style)]
    return [(f"{each.name}: ", name_style), (each.text, BODY)]


def _fact_phrases(facts: Sequence[blocks.Rule]) -> list[Phrase]:
    return [phrase for fact in facts for phrase in (*_phrases(fact, _LABEL), ("  ", BODY))]


def _joined_where_they_fit(runs: Iterable[list[Phrase]], width: float, left: float) -> list[Strip]:
    lines: list[Strip] = []
    taken = width
    for run in runs:
        own = wrap(run, width, left)
        used = own[-1].marks[0].box.width() + _PAD
        if len(own) == 1 and taken + used <= width:
            lines[-1] = side_by_side(lines[-1], own[0].at(taken))
            taken += used
        else:
            lines += own
            taken = used if len(own) == 1 else width
    return lines


def _kept_together(lines: Sequence[Strip], gap: float = _GAP) -> Iterator[Piece]:
    """A long text may run on into the next column, but never by a single line."""
    if len(lines) <= _MOST_LINES_KEPT_WHOLE:
        yield Piece(stack([*lines, Strip(gap)]))
    else:
        yield from map(Piece, (stack(lines[:2]), *lines[2:-2], stack([*lines[-2:], Strip(gap)])))
