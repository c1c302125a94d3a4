"""The charts of hit locations and critical hits.

The figures are from a fan transcription, tuvielgaming/wfrp1ed_FoundryVTT.
"""

from functools import cached_property

from attrs import frozen

from chaos_sheet.domain.wfrp.enums import Location
from chaos_sheet.engine.span import Span


@frozen
class Place:
    """Where a hit lands. Armour is the same on both arms, and on both legs."""

    name: str
    location: Location
    span: Span

    @cached_property
    def share(self) -> float:
        """The fraction of hits that land here."""
        return sum(total in self.span for total in range(1, 101)) / 100


PLACES = (
    Place("head", Location.HEAD, Span(1, 15)),
    Place("right arm", Location.ARMS, Span(16, 35)),
    Place("left arm", Location.ARMS, Span(36, 55)),
    Place("body", Location.BODY, Span(56, 80)),
    Place("right leg", Location.LEGS, Span(81, 90)),
    Place("left leg", Location.LEGS, Span(91, 100)),
)
_PLACE_BY_TOTAL = {
    total: place for place in PLACES for total in range(1, 101) if total in place.span
}
BODY = _PLACE_BY_TOTAL[56]

HIGHEST_CRITICAL = 6
DETAILED_CHART = (
    (1, 3, 5, 7, 11, 14),
    (2, 4, 6, 9, 13, 15),
    (3, 5, 8, 14, 16, 16),
    (4, 7, 10, 13, 15, 15),
    (5, 9, 14, 16, 16, 16),
    (7, 12, 15, 15, 15, 15),
    (9, 16, 16, 16, 16, 16),
    (11, 15, 15, 15, 15, 15),
    (16, 16, 16, 16, 16, 16),
    (15, 15, 15, 15, 15, 15),
)
"""The number of the effect. Each row is ten on the D100, and each column a critical value."""
EFFECTS_THAT_ROUT = range(8, 15)
"""After one of these on the detailed chart, the victim must flee if he can."""
LOWEST_ROLL_THAT_KILLS = (51, 41, 31, 21, 10, 1)
"""The sudden-death chart, by critical value."""


def place_at(total: int) -> Place:
    return _PLACE_BY_TOTAL[total]


def place_hit_by(roll: int) -> Place:
    """Returns where a roll to hit lands: its two digits are swapped."""
    tens, units = divmod(roll % 100, 10)
    return _PLACE_BY_TOTAL[units * 10 + tens or 100]


def detailed_effect(value: int, roll: int) -> int:
    return DETAILED_CHART[(roll - 1) // 10][min(value, HIGHEST_CRITICAL) - 1]


def kills_suddenly(value: int, roll: int) -> bool:
    return roll >= LOWEST_ROLL_THAT_KILLS[min(value, HIGHEST_CRITICAL) - 1]
