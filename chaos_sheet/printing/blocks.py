"""Each kind of block, set in a column."""

from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve, frozen
from PySide6.QtCore import QRectF

from chaos_sheet.domain import sheet as blocks
from chaos_sheet.printing.marks import (
    CENTRE,
    FAINT,
    INK,
    LINE,
    RIGHT,
    STRIPE,
    Box,
    Mark,
    Phrase,
    Strip,
    Style,
    cell,
    natural_width,
    rule,
    side_by_side,
    stack,
    wrap,
)

BODY = Style(8.6)
STRONG = Style(8.6, bold=True)
ITALIC = Style(8.6, italic=True)
LABEL = Style(7.6, FAINT, bold=True)
LOOKS = Style(7.6, FAINT, italic=True)
SMALL = Style(7, FAINT)
_GAP = 12
_PAD = 22
_INDENT = 34
_BOX = 36
_MOST_BOXES = 200
_MOST_LINES_KEPT_WHOLE = 12


@frozen
class Piece:
    """What must stay together in one column."""

    strip: Strip
    lead: Strip | None = None
    """Put above it when it opens a column in the middle of a section."""


@frozen
class Column:
    width: float
    accent: str

    def section(self, section: blocks.Section) -> list[Piece]:
        pieces = [piece for block in section.blocks for piece in self._block(block)]
        if not pieces:
            return []
        heading = self._heading(section.title) if section.title else Strip(0)
        again = self._heading(f"{section.title}, continued") if section.title else Strip(0)
        first = Piece(stack([Strip(26), heading, pieces[0].strip]))
        rest = (evolve(p, lead=stack([Strip(26), again, p.lead or Strip(0)])) for p in pieces[1:])
        return [first, *rest]

    def _heading(self, title: str) -> Strip:
        words = cell(title, Style(14, self.accent, blackletter=True), 0, self.width)
        return stack([words, Strip(4), rule(self.width, self.accent), Strip(14)])

    def _block(self, block: blocks.Block) -> Iterator[Piece]:
        match block:
            case blocks.StatLine():
                yield Piece(self._stat_line(block))
            case blocks.RuleList():
                for each in block.rules:
                    yield from _kept_together(self._rule(each))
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

    def _rule(self, each: blocks.Rule) -> list[Strip]:
        lines = wrap(_phrases(each, STRONG), self.width)
        for detail in each.details:
            lines += wrap(_phrases(detail, ITALIC), self.width - _INDENT, _INDENT)
        return lines

    def _stat_line(self, line: blocks.StatLine) -> Strip:
        step = self.width / len(line.labels)
        label = Style(8, "#ffffff", bold=True)
        labels = _spread(line.labels, [label] * len(line.labels), 0, step)
        styles = [Style(13, self.accent, True) if f.changed else Style(13) for f in line.figures]
        values = _spread([figure.value for figure in line.figures], styles, 0, step)
        rows = [Strip(5), labels, Strip(12), values]
        if line.captions:
            rows.append(_spread(line.captions, [SMALL] * len(line.captions), 0, step))
        table = stack([*rows, Strip(8)])
        band = Box(QRectF(0, 0, self.width, labels.height + 10), fill=self.accent)
        cells = (QRectF(n * step, 0, step, table.height) for n in range(len(line.labels)))
        frame: list[Mark] = [Box(box, outline=LINE) for box in cells]
        return Strip(table.height + _GAP, [*frame, band, *table.marks])

    def _grid(self, grid: blocks.Grid) -> Iterator[Piece]:
        rows = [[figure.value for figure in row] for row in grid.rows]
        widths = self._widths(grid.columns, rows)
        lefts = [sum(widths[:n]) for n in range(len(widths))]

        def across(texts: Sequence[str], styles: Sequence[Style]) -> list[Strip]:
            parts = zip(texts, styles, lefts, widths, strict=True)
            cells = [wrap([(text, style)], width - _PAD, x) for text, style, x, width in parts]
            depth = range(max(map(len, cells)))
            return [side_by_side(*(lines[n] for lines in cells if n < len(lines))) for n in depth]

        head = stack([*across(grid.columns, [SMALL] * len(widths)), Strip(2)])
        styles = [STRONG if len(widths) > 2 else BODY, *[BODY] * (len(widths) - 1)]
        for n, row in enumerate(rows):
            lines = across(row, styles)
            lines[0] = stack(
                [*([] if n else [head]), rule(self.width, LINE, 1), Strip(5), lines[0]]
            )
            gap = _GAP if n == len(rows) - 1 else 5
            for m, piece in enumerate(_kept_together(lines, gap)):
                yield evolve(piece, lead=head if n or m else None)

    def _widths(self, columns: Sequence[str], rows: Sequence[Sequence[str]]) -> list[float]:
        """Narrow columns get what they need, and the wordy ones share the rest."""
        needs = [
            max([natural_width(title, SMALL), *(natural_width(r[n], STRONG) for r in rows)])
            + _PAD
            + 1
            for n, title in enumerate(columns)
        ]
        widths, left = [0.0] * len(needs), self.width
        for done, n in enumerate(sorted(range(len(needs)), key=needs.__getitem__)):
            widths[n] = min(needs[n], left / (len(needs) - done))
            left -= widths[n]
        return [width + left / len(widths) for width in widths]

    def _tracks(self, tracks: Sequence[blocks.Track]) -> Iterator[Piece]:
        left = max(natural_width(track.label, STRONG) for track in tracks) + _PAD
        for track in tracks:
            boxes = _boxes([track.boxes], left, self.width - left, _BOX, track.ticked)
            row = side_by_side(cell(track.label, STRONG, 0, left), stack(boxes))
            yield Piece(stack([row, Strip(4)]))

    def _roster(self, roster: blocks.Roster) -> Iterator[Piece]:
        left = self.width * 0.3
        step = (self.width - left) / len(roster.labels)
        head = _spread(roster.labels, [SMALL] * len(roster.labels), left, step)
        for n, member in enumerate(roster.members):
            styles = [STRONG if figure.changed else BODY for figure in member.figures]
            figures = _spread([figure.value for figure in member.figures], styles, left, step)
            name = cell(member.name, Style(8.8, self.accent, bold=True), 12, left - _PAD)
            row = stack([Strip(4), side_by_side(name, figures), Strip(4)])
            row = Strip(
                row.height + 4, [Box(QRectF(0, 0, self.width, row.height), STRIPE), *row.marks]
            )
            lines, room = [], self.width - 24
            for run in _joined_where_they_fit(map(_fact_phrases, member.lines), room):
                lines += wrap(run, room, 12)
            lines += wrap([(f"Also {member.looks}.", LOOKS)], room, 12) if member.looks else []
            lines += _boxes(member.wounds, 12, room, 26)
            lines[0] = stack([*([] if n else [head]), row, lines[0]])
            for m, piece in enumerate(_kept_together(lines)):
                yield evolve(piece, lead=head if n and not m else None)


def _phrases(each: blocks.Rule, name_style: Style) -> list[Phrase]:
    if not each.text:
        return [(f"{each.name}.", name_style)]
    return [(f"{each.name}: ", name_style), (each.text, BODY)]


def _fact_phrases(facts: Sequence[blocks.Rule]) -> list[Phrase]:
    return [phrase for fact in facts for phrase in (*_phrases(fact, LABEL), ("  ", BODY))]


def _joined_where_they_fit(runs: Iterable[list[Phrase]], width: float) -> list[list[Phrase]]:
    joined: list[list[Phrase]] = []
    for run in runs:
        if joined and len(wrap(joined[-1] + run, width)) == 1:
            joined[-1] += run
        else:
            joined.append(run)
    return joined


def _spread(texts: Sequence[str], styles: Sequence[Style], left: float, step: float) -> Strip:
    pairs = enumerate(zip(texts, styles, strict=True))
    return side_by_side(*(cell(t, style, left + n * step, step, CENTRE) for n, (t, style) in pairs))


def _boxes(
    runs: Sequence[int], left: float, width: float, size: float, ticked: int = 0
) -> list[Strip]:
    """Rows of boxes in fives, with a wider gap between one run and the next."""
    rows: list[list[Mark]] = [[]]
    x = 0.0
    for run in runs:
        if x and x + run * size * 1.3 > width:
            rows.append([])
            x = 0
        for n in range(min(run, _MOST_BOXES)):
            if n % 5 == 0 and x + min(5, run - n) * size * 1.2 > width:
                rows.append([])
                x = 0
            fill = INK if n < ticked else None
            rows[-1].append(Box(QRectF(left + x, 5, size, size), fill, outline=FAINT))
            x += size * (1.6 if n % 5 == 4 else 1.2)
        if run > _MOST_BOXES:
            rows.append(
                list(cell(f"and {run - _MOST_BOXES} more", SMALL, left, width, RIGHT).marks)
            )
            x = width
        x += size * 1.4
    return [Strip(size + 14, row) for row in rows if row]


def _kept_together(lines: Sequence[Strip], gap: float = _GAP) -> Iterator[Piece]:
    """A long text may run on into the next column, but never by a single line."""
    lines = [*lines[:-1], stack([lines[-1], Strip(gap)])]
    if len(lines) <= _MOST_LINES_KEPT_WHOLE:
        yield Piece(stack(lines))
    else:
        yield from map(Piece, (stack(lines[:2]), *lines[2:-2], stack(lines[-2:])))
