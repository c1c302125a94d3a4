"""A map of the table, with its woods and the paths between them. Lengths are inches."""

from itertools import pairwise
from math import ceil, cos, sin, sqrt, tau

from chaos_sheet.domain.games.favoured.series import GameState
from chaos_sheet.domain.sheets.blocks import Diagram, Zone
from chaos_sheet.domain.sheets.sigil import Point

TABLE_SIDE = 48
PATH_WIDTH = 6
_BORDER = 1
_OUTLINE_POINTS = 54
_LOBES = 9
_CAPTION = f"4' square, with {PATH_WIDTH}\" paths. Woods searched are unshaded."


def wood_width(woods: int) -> float:
    return _spacing(woods) - PATH_WIDTH


def wood_centres(woods: int) -> list[Point]:
    """Returns the middle of each wood, in the order of their numbers."""
    return [centre for row in _rows(woods) for centre in row]


def forest_map(clash: GameState) -> Diagram:
    zones = _paths(clash.woods)
    for number, centre in enumerate(wood_centres(clash.woods), start=1):
        outline = _outline(centre, wood_width(clash.woods) / 2, number)
        hole = outline if number in clash.searched else ()
        zones.append(Zone(outline, str(number), centre, hole))
    return Diagram(TABLE_SIDE, tuple(zones), _CAPTION)


def _spacing(woods: int) -> float:
    """Returns the distance between the middles of neighbouring woods."""
    return (TABLE_SIDE - 2 * _BORDER + PATH_WIDTH) / ceil(sqrt(woods))


def _rows(woods: int) -> list[list[Point]]:
    """Returns the woods' middles in rows, with the longer rows nearest the table's edges."""
    row_count = ceil(woods / ceil(sqrt(woods)))
    shortest, spare = divmod(woods, row_count)
    outermost_first = sorted(range(row_count), key=lambda row: min(row, row_count - 1 - row))
    spacing = _spacing(woods)
    rows = []
    for row, y in enumerate(_centred(row_count, spacing)):
        length = shortest + 1 if row in outermost_first[:spare] else shortest
        rows.append([(x, y) for x in _centred(length, spacing)])
    return rows


def _centred(count: int, spacing: float) -> list[float]:
    return [TABLE_SIDE / 2 + (index - (count - 1) / 2) * spacing for index in range(count)]


def _paths(woods: int) -> list[Zone]:
    """Returns a line along the middle of each gap."""
    rows = _rows(woods)
    between_rows = [(upper[0][1] + lower[0][1]) / 2 for upper, lower in pairwise(rows)]
    paths = [Zone(((0, y), (TABLE_SIDE, y))) for y in between_rows]
    for row, (top, bottom) in zip(rows, pairwise([0, *between_rows, TABLE_SIDE]), strict=True):
        for left, right in pairwise(row):
            x = (left[0] + right[0]) / 2
            paths.append(Zone(((x, top), (x, bottom))))
    return paths


def _outline(centre: Point, radius: float, number: int) -> tuple[Point, ...]:
    """Returns a scalloped ring, turned by the wood's number so that no two look the same."""
    points = []
    for index in range(_OUTLINE_POINTS):
        angle = tau * index / _OUTLINE_POINTS
        reach = radius * (0.87 + 0.13 * abs(sin(angle * _LOBES / 2)))
        turned = angle + number
        points.append((centre[0] + reach * cos(turned), centre[1] + reach * sin(turned)))
    return tuple(points)
