"""Deployment maps. Lengths are inches, on a table 48 across."""

from math import cos, pi, sin, sqrt, tau

from chaos_sheet.domain.games.warbands.enums import Deployment, ScenarioKind
from chaos_sheet.domain.sheets.blocks import Diagram, Zone
from chaos_sheet.domain.sheets.sigil import Point

_SIDE = 48
_MIDDLE = 24
_CORNERS = ((48, 48), (0, 48), (0, 0), (48, 0))
_ARC_SEGMENTS = 40


def diagram(contest: ScenarioKind, deployment: Deployment | None) -> Diagram:
    """Returns the map for a scenario. Some scenarios have their own, and ignore `deployment`."""
    if contest is ScenarioKind.MONOLITH:
        zones = [
            Zone(_CORNERS, "Attacker", (9, 3), hole=_circle(18)),
            Zone(_circle(12), "Defender", (24, 18)),
            _centre_spot("Monolith"),
        ]
        caption = 'The defender within 12" of the monolith, the attacker beyond 18".'
    elif contest is ScenarioKind.CHALLENGE:
        zones = [
            Zone(_circle(9), "The ring", (24, 12)),
            Zone(_circle(1, (16, 24))),
            Zone(_circle(1, (32, 24))),
        ]
        caption = 'A ring 18" across, entered from opposite sides.'
    elif contest is ScenarioKind.PLAIN:
        zones = [_quarter(number, label) for number, label in enumerate("ABCD")]
        zones.append(Zone(_circle(9), "Settlement", (24, 24)))
        caption = 'A quarter each, beyond 12" from the centre.'
    else:
        zones, caption = _deployment_zones(deployment)
        if contest is ScenarioKind.STONE:
            zones.append(_centre_spot("First shard"))
    return Diagram(_SIDE, tuple(zones), caption)


def _deployment_zones(deployment: Deployment | None) -> tuple[list[Zone], str]:
    """Returns the two sides' zones, and a caption. The default is halves."""
    if deployment is Deployment.QUARTERS:
        return [_quarter(2, "A"), _quarter(0, "B")], 'Quarters: beyond 12" from the centre.'
    if deployment is Deployment.DIAGONAL:
        reach = _SIDE - 12 * sqrt(2)
        zones = [
            Zone(((0, 0), (reach, 0), (0, reach)), "A", (10, 10)),
            Zone(((48, 48), (48 - reach, 48), (48, 48 - reach)), "B", (38, 38)),
        ]
        return zones, 'Diagonal: beyond 12" from the line between two corners.'
    zones = [
        Zone(((0, 0), (48, 0), (48, 6), (0, 6)), "A", (24, 3)),
        Zone(((0, 42), (48, 42), (48, 48), (0, 48)), "B", (24, 45)),
    ]
    return zones, 'Halves: beyond 18" from the centre line.'


def _quarter(number: int, label: str) -> Zone:
    """Returns the quarter at one of `_CORNERS`, less what is within 12" of the centre."""
    x, y = _CORNERS[number]
    inner_edge = _arc(12, number * pi / 2, pi / 2)
    outer_edge = [(x, _MIDDLE), (x, y), (_MIDDLE, y)]
    if number % 2 == 0:
        # The outline must carry on from where the arc ends.
        outer_edge.reverse()
    label_position = ((x + 12) * 2 / 3, (y + 12) * 2 / 3)
    return Zone((*inner_edge, *outer_edge), label, label_position)


def _centre_spot(label: str) -> Zone:
    return Zone(_circle(1.2), label, (24, 27.5))


def _circle(radius: float, centre: Point = (_MIDDLE, _MIDDLE)) -> tuple[Point, ...]:
    return _arc(radius, 0, tau, centre)


def _arc(
    radius: float, start: float, sweep: float, centre: Point = (_MIDDLE, _MIDDLE)
) -> tuple[Point, ...]:
    """Returns points along an arc. `start` and `sweep` are in radians."""
    x, y = centre
    angles = (start + sweep * step / _ARC_SEGMENTS for step in range(_ARC_SEGMENTS + 1))
    return tuple((x + radius * cos(angle), y + radius * sin(angle)) for angle in angles)
