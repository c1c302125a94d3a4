"""A sheet as a card: half-height if it is short, and a double or several if it is long."""

from collections.abc import Sequence

from attrs import frozen
from PySide6.QtCore import QSizeF

from chaos_sheet.domain.sheets.blocks import Sheet
from chaos_sheet.printing.blocks import Column
from chaos_sheet.printing.card_body import CardBody
from chaos_sheet.printing.card_pages import ACROSS, PAD_ACROSS, PAD_DOWN, Card, slot_size
from chaos_sheet.printing.card_styles import LEAST_POINTS, SUBTITLE
from chaos_sheet.printing.palette import Palette
from chaos_sheet.printing.primitives import Strip, emblem, side_by_side, stack
from chaos_sheet.printing.text_layout import Style, blackletter, cell, natural_width, short

_BESIDE_SIGIL = 20
_BELOW_CONTINUED = 6


@frozen
class _HeadSize:
    """The size of a card's sigil, in dots, and the range of its title's, in points."""

    sigil: float
    most_points: float
    least_points: float
    gap: float = 0
    one_line: bool = False
    """The subtitle goes beside the title, if there is room."""


@frozen
class _Design:
    """The sizes of print to choose from, smallest first, and the heads of the cards."""

    points: tuple[float, ...]
    head: _HeadSize
    small_head: _HeadSize
    """For a half card, and for a single one that would otherwise be a double."""


_GM = _Design(
    (LEAST_POINTS, 7.9, 8.6), _HeadSize(104, 15, 12), _HeadSize(54, 11.5, 11, one_line=True)
)
_PLAYERS = _Design(
    (7.9, 8.6, 9.6, 10.5), _HeadSize(330, 22, 17, gap=12), _HeadSize(270, 20, 15, gap=8)
)


def cards(sheet: Sheet, paper: QSizeF, saving_ink: bool, players: bool) -> list[Card]:
    """Returns the least card that holds the sheet, in the largest print that fits that card."""
    design = _PLAYERS if players else _GM
    slot = slot_size(paper)
    column = Column(slot.width() - 2 * PAD_ACROSS, Palette.of(sheet.colour, saving_ink))
    least_points, *larger_points = design.points
    body = CardBody(sheet, column)
    smallest = body.strips(least_points)
    least_height = sum(strip.height for strip in smallest)
    room = slot.height() / 2 - 2 * PAD_DOWN
    head = _small_head_within(room - least_height, sheet, column, design)
    is_half = head is not None
    if head is None:
        room = slot.height() - 2 * PAD_DOWN
        head = _head(sheet, column, design.head)
        if head.height + least_height > room:
            head = _small_head_within(room - least_height, sheet, column, design) or head

    faces = _faces([head, *smallest], sheet, column, room)
    for points in reversed(larger_points):
        # Height grows at least in step with the print, which saves laying out hopeless sizes.
        if head.height + least_height * points / least_points <= len(faces) * room:
            larger = _faces([head, *body.strips(points)], sheet, column, room)
            if len(larger) <= len(faces):
                faces = larger
                break
    starts = range(0, len(faces), ACROSS)
    return [Card(faces[start : start + ACROSS], is_half, continues=start > 0) for start in starts]


def _small_head_within(room: float, sheet: Sheet, column: Column, design: _Design) -> Strip | None:
    if design.small_head.sigil > room:
        return None
    head = _head(sheet, column, design.small_head)
    return head if head.height <= room else None


def _head(sheet: Sheet, column: Column, size: _HeadSize) -> Strip:
    """Returns the top of a card: the sigil, with the title and subtitle beside it."""
    left = size.sigil + _BESIDE_SIGIL
    room = column.width - left
    title = short(sheet.title, 80)
    subtitle = short(sheet.subtitle, 120)
    style = blackletter(title, column.palette.accent, room, size.most_points, size.least_points)
    words = cell(title, style, left, room)
    taken = natural_width(title, style) + _BESIDE_SIGIL
    if size.one_line and taken + natural_width(subtitle, SUBTITLE) <= room:
        beside = cell(subtitle, SUBTITLE, left + taken, room - taken)
        words = side_by_side(words, beside.at(0, words.height - beside.height - 3))
    elif subtitle:
        words = stack([words, cell(subtitle, SUBTITLE, left, room)])
    height = max(size.sigil, words.height)
    sigil = emblem(sheet.sigil, column.palette, size.sigil)
    centred = [part.at(0, (height - part.height) / 2) for part in (sigil, words)]
    return stack([side_by_side(*centred), Strip(size.gap)])


def _faces(strips: Sequence[Strip], sheet: Sheet, column: Column, room: float) -> list[Strip]:
    """Returns the strips shared out among faces that are `room` high."""
    faces: list[list[Strip]] = [[]]
    remaining = room
    for strip in strips:
        if strip.height > remaining:
            style = Style(10, column.palette.accent, blackletter=True)
            heading = cell(f"{short(sheet.title, 50)}, continued", style, 0, column.width)
            faces.append([heading, Strip(_BELOW_CONTINUED)])
            remaining = room - heading.height - _BELOW_CONTINUED
        faces[-1].append(strip)
        remaining -= strip.height
    return [stack(face) for face in faces]
