"""Deployment maps. Lengths are inches, on a table 48 across."""

from math import cos, pi, sin, sqrt, tau

from chaos_sheet.domain.games.warbands.terms import Contest, Deployment
from chaos_sheet.domain.sheets.blocks import Diagram, Zone
from chaos_sheet.domain.sheets.sigil import Point

_SIDE = 48
_MIDDLE = 24
_CORNERS = ((48, 48), (0, 48), (0, 0), (48, 0))


def diagram(contest: Contest, deployment: Deployment | None) -> Diagram:
    if contest is Contest.MONOLITH:
        zones = [
            Zone(_CORNERS, "Attacker", (9, 3), hole=_arc(18, 0, tau)),
            Zone(_arc(12, 0, tau), "Defender", (24, 18)),
            _spot("Monolith"),
        ]
        return Diagram(
            _SIDE, tuple(zones), 'The defender within 12" of the monolith, the attacker beyond 18".'
        )
    if contest is Contest.CHALLENGE:
        ends = Zone(_arc(1, 0, tau, (16, 24))), Zone(_arc(1, 0, tau, (32, 24)))
        return Diagram(
            _SIDE,
            (Zone(_arc(9, 0, tau), "The ring", (24, 12)), *ends),
            'A ring 18" across, entered from opposite sides.',
        )
    if contest is Contest.PLAIN:
        zones = [*map(_quarter, range(4), "ABCD"), Zone(_arc(9, 0, tau), "Settlement", (24, 24))]
        return Diagram(_SIDE, tuple(zones), 'A quarter each, beyond 12" from the centre.')
    reach = _SIDE - 12 * sqrt(2)
    zones, caption = {
        Deployment.HALVES: (
            [
                Zone(((0, 0), (48, 0), (48, 6), (0, 6)), "A", (24, 3)),
                Zone(((0, 42), (48, 42), (48, 48), (0, 48)), "B", (24, 45)),
            ],
            'Halves: beyond 18" from the centre line.',
        ),
        Deployment.QUARTERS: (
            [_quarter(2, "A"), _quarter(0, "B")],
            'Quarters: beyond 12" from the centre.',
        ),
        Deployment.DIAGONAL: (
            [
                Zone(((0, 0), (reach, 0), (0, reach)), "A", (10, 10)),
                Zone(((48, 48), (48 - reach, 48), (48, 48 - reach)), "B", (38, 38)),
            ],
            'Diagonal: beyond 12" from the line between two corners.',
        ),
    }[deployment or Deployment.HALVES]
    return Diagram(_SIDE, (*zones, *[_spot("First shard")] * (contest is Contest.STONE)), caption)


def _quarter(number: int, label: str) -> Zone:
    x, y = _CORNERS[number]
    edges = [(x, _MIDDLE), (x, y), (_MIDDLE, y)][:: 1 if number % 2 else -1]
    return Zone(
        (*_arc(12, number * pi / 2, pi / 2), *edges), label, ((x + 12) * 2 / 3, (y + 12) * 2 / 3)
    )


def _spot(label: str) -> Zone:
    return Zone(_arc(1.2, 0, tau), label, (24, 27.5))


def _arc(
    radius: float, start: float, sweep: float, centre: Point = (_MIDDLE, _MIDDLE)
) -> tuple[Point, ...]:
    angles = (start + sweep * n / 40 for n in range(41))
    return tuple((centre[0] + radius * cos(a), centre[1] + radius * sin(a)) for a in angles)
