"""Sheets as cards, six to a page."""

from collections.abc import Iterator, Sequence
from functools import cache, partial
from itertools import groupby

from attrs import frozen
from PySide6.QtCore import QRectF, QSizeF

from chaos_sheet.domain import sheet as blocks
from chaos_sheet.printing.blocks import Column
from chaos_sheet.printing.inks import FAINT, LINE, Inks
from chaos_sheet.printing.lettering import (
    Phrase,
    Style,
    blackletter,
    cell,
    natural_width,
    short,
    wrap,
)
from chaos_sheet.printing.marks import Box, Guide, Mark, Page, Strip, emblem, side_by_side, stack
from chaos_sheet.printing.pencil import boxes

ACROSS, DOWN = 2, 3
_MARGIN = 100
_PAD = 34
_CUT_MARK = 36
_SIGIL, _PLAYERS_SIGIL = 112, 330
_BOX = 27
_POINTS = (7.7, 7.2, 6.7, 6.2, 6.0)
"""The largest that keeps a card single is used."""
_PLAYERS_POINTS = (10.5, 9.5, 8.5, 7.7)
_LEADING = 1.2


@frozen
class Card:
    faces: Sequence[Strip]
    """One, or two that lie side by side and are folded back to back."""


def cards(sheet: blocks.Sheet, paper: QSizeF, saving_ink: bool, players: bool) -> list[Card]:
    """One card, a double if it is long, and more doubles if it is longer still."""
    size, sizes = _card_size(paper), _PLAYERS_POINTS if players else _POINTS
    column = Column(size.width() - 2 * _PAD, Inks.of(sheet.colour, saving_ink))
    room = size.height() - 2 * _PAD
    head = _head(sheet, column, _PLAYERS_SIGIL if players else _SIGIL)
    name = f"{short(sheet.title, 50)}, continued"

    @cache
    def set_in(points: float) -> list[Strip]:
        faces, left = [[head]], room - head.height
        for line in _lines(sheet, column, points):
            if line.height > left:
                again = cell(name, Style(10, column.inks.accent, blackletter=True), 0, column.width)
                faces.append([again, Strip(10)])
                left = room - again.height - 10
            faces[-1].append(line)
            left -= line.height
        return [stack(face) for face in faces]

    # Text takes room as the square of its size at best, which rules most sizes out at once.
    text = sum(face.height for face in set_in(sizes[0])) - head.height
    hopeful = (
        set_in(points)
        for count in (1, ACROSS)
        for points in sizes
        if text * (points / sizes[0]) ** 2 <= 1.03 * count * room - head.height
        and len(set_in(points)) <= count
    )
    faces = next(hopeful, None) or set_in(sizes[2])
    return [Card(faces[n : n + ACROSS]) for n in range(0, len(faces), ACROSS)]


def card_pages(dealt: Sequence[Card], paper: QSizeF) -> list[Page]:
    """A single card fills the gap that a double left beside an earlier one."""
    rows: list[list[Card]] = []
    gap: list[Card] | None = None
    for card in dealt:
        if gap is not None and len(card.faces) == 1:
            gap.append(card)
            gap = None
        else:
            rows.append([card])
            gap = rows[-1] if len(card.faces) == 1 else gap
    return [_page(rows[n : n + DOWN], paper) for n in range(0, len(rows), DOWN)]


def _card_size(paper: QSizeF) -> QSizeF:
    return QSizeF((paper.width() - 2 * _MARGIN) / ACROSS, (paper.height() - 2 * _MARGIN) / DOWN)


def _page(rows: Sequence[Sequence[Card]], paper: QSizeF) -> Page:
    width, height = _card_size(paper).width(), _card_size(paper).height()
    marks: list[Mark] = []
    faces = []
    for down, row in enumerate(rows):
        y = _MARGIN + down * height
        for across, card in enumerate(row):
            x = _MARGIN + across * width
            marks.append(Box(QRectF(x, y, width * len(card.faces), height), outline=LINE, weight=1))
            faces += [face.at(x + n * width + _PAD, y + _PAD) for n, face in enumerate(card.faces)]
            if len(card.faces) > 1:
                marks.append(Guide(QRectF(x + width, y, 0, height), dashed=True))
    near, right, bottom = (
        _MARGIN - _CUT_MARK - 6,
        paper.width() - _MARGIN,
        _MARGIN + len(rows) * height,
    )
    for y in (_MARGIN + down * height for down in range(len(rows) + 1)):
        marks += (Guide(QRectF(x, y, _CUT_MARK, 0)) for x in (near, right + 6))
    for across in range(ACROSS + 1):
        for y, row in ((near, rows[0]), (bottom + 6, rows[-1])):
            if across % len(row[0].faces) == 0:
                marks.append(Guide(QRectF(_MARGIN + across * width, y, 0, _CUT_MARK)))
    return Page(paper, side_by_side(*faces).over(*marks), used=len(rows) / DOWN)


def _head(sheet: blocks.Sheet, column: Column, sigil: float) -> Strip:
    left, name = sigil + 22, short(sheet.title, 80)
    room = column.width - left
    words = stack(
        [
            cell(
                name,
                blackletter(
                    name,
                    column.inks.accent,
                    room,
                    16 if sigil == _SIGIL else 22,
                    12 if sigil == _SIGIL else 17,
                ),
                left,
                room,
            ),
            cell(short(sheet.subtitle, 120), Style(7, italic=True), left, room),
        ]
    )
    middle = max(0, (sigil - words.height) / 2)
    return stack(
        [side_by_side(emblem(sheet.sigil, column.inks, sigil), words.at(0, middle)), Strip(10)]
    )


def _lines(sheet: blocks.Sheet, column: Column, points: float) -> Iterator[Strip]:
    """Each section is one paragraph, with its title run in."""
    voices = _Voices(
        title=Style(points, column.inks.accent, bold=True, leading=_LEADING),
        name=Style(points, bold=True, leading=_LEADING),
        aside=Style(points, italic=True, leading=_LEADING),
        body=Style(points, leading=_LEADING),
    )
    for section in sheet.sections:
        title, _, more = section.title.partition(": ")
        opening = [(f"{title.upper()}  ", voices.title)] * bool(title)
        opening += [(f"{more}. ", voices.body)] * bool(more)
        for drawn, run in groupby(section.blocks, partial(_is_drawn, section)):
            if drawn:
                yield from (line for block in run for line in _drawn(block, column))
            elif phrases := [phrase for block in run for phrase in _phrases(block, voices)]:
                first, *rest = wrap([*opening, *phrases], column.width)
                yield from (first.at(0, points / 1.2), *rest)
                opening = []


@frozen
class _Voices:
    title: Style
    name: Style
    aside: Style
    body: Style


def _is_drawn(section: blocks.Section, block: blocks.Block) -> bool:
    return isinstance(block, blocks.TickBoxes) or (
        isinstance(block, blocks.StatLine) and section.wide
    )


def _drawn(block: blocks.Block, column: Column) -> Iterator[Strip]:
    if isinstance(block, blocks.StatLine):
        yield stack([column.stat_line(block, 6, 8.6), Strip(8)])
    label = Style(6.5, FAINT, bold=True)
    for track in block.tracks if isinstance(block, blocks.TickBoxes) else ():
        left = natural_width(track.label, label) + 16
        rows = boxes([track.boxes] * track.runs, left, column.width - left, _BOX, track.ticked)
        yield side_by_side(cell(track.label, label, 0, left), *rows[:1])
        yield from rows[1:]


def _phrases(block: blocks.Block, voices: _Voices) -> Iterator[Phrase]:
    match block:
        case blocks.StatLine():
            pairs = zip(block.labels, block.figures, strict=True)
            yield (
                ", ".join(f"{label} {figure.value}" for label, figure in pairs) + ". ",
                voices.body,
            )
        case blocks.Grid():
            for name, *figures in block.rows:
                yield f"{name.value} ", voices.name
                yield (
                    f"{', '.join(f.value for f in figures if f.value).removesuffix('.')}. ",
                    voices.body,
                )
        case blocks.RuleList():
            for rule in block.rules:
                yield from _rule(rule, voices.name, voices)
        case blocks.NameList():
            yield f"{', '.join(rule.name for rule in block.rules)}. ", voices.body
        case blocks.Paragraph():
            yield f"{block.text} ", voices.aside


def _rule(rule: blocks.Rule, name: Style, voices: _Voices) -> Iterator[Phrase]:
    if rule.plain or not rule.text:
        yield f"{rule.name}. ", name
    else:
        yield from ((f"{rule.name}: ", name), (f"{rule.text} ", voices.body))
    for detail in rule.details:
        yield from _rule(detail, voices.aside, voices)
