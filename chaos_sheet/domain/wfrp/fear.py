"""The one test that a character's foes take, from his fear points and his traits."""

from attrs import frozen

from chaos_sheet.domain.wfrp import table_ids
from chaos_sheet.domain.wfrp.effects import Fear
from chaos_sheet.domain.wfrp.state import CharacterState
from chaos_sheet.domain.wfrp.sums import Sum

# The published rules do not say what fear points do, so these three are a house rule.
_POINTS_FOR_FEAR = 3
_POINTS_FOR_GREAT_FEAR = 6
_POINTS_FOR_TERROR = 10
_GREAT_FEAR = -10

FEAR_TEXT = (
    "Living foes test Cl on first sight, and cannot attack until they pass. They test again each "
    "round, and may parry meanwhile."
)
TERROR_TEXT = (
    "Living foes test Cl on first sight. Those who fail gain D6 insanity points, drop everything "
    "and lie helpless until the cause is gone."
)
"""These two are for one who has the fear points and not the trait, which has its own text."""


@frozen
class FearTest:
    """The Cl test that he forces on living foes."""

    is_terror: bool
    modifier: int
    text: str

    @property
    def hardness(self) -> tuple[bool, int]:
        """Returns a sort key that is highest for the hardest test."""
        return self.is_terror, -self.modifier

    @property
    def name(self) -> str:
        if self.is_terror:
            return "Causes terror"
        return f"Causes fear, tested at {self.modifier:+d}" if self.modifier else "Causes fear"


def fear_points(state: CharacterState) -> Sum:
    points = ((holding, effect.points) for holding, effect in state.lasting(Fear) if effect.points)
    return Sum.by_source(state, points)


def fear_test(state: CharacterState) -> FearTest | None:
    """Returns the hardest of the tests that his fear points and his traits call for, if any."""
    points = fear_points(state).total
    terror_traits = state.holdings_of(table_ids.CAUSES_TERROR)
    if terror_traits or points >= _POINTS_FOR_TERROR:
        return FearTest(True, 0, terror_traits[-1].text if terror_traits else TERROR_TEXT)
    fear_traits = state.holdings_of(table_ids.CAUSES_FEAR)
    if not fear_traits and points < _POINTS_FOR_FEAR:
        return None
    modifiers = [effect.test for _, effect in state.lasting(Fear) if effect.test]
    if points >= _POINTS_FOR_GREAT_FEAR:
        modifiers.append(_GREAT_FEAR)
    text = fear_traits[-1].text if fear_traits else FEAR_TEXT
    return FearTest(False, min(modifiers, default=0), text)
