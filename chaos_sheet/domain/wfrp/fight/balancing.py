"""Finding how many followers make a fight as hard as the GM wants."""

from collections.abc import Sequence
from enum import StrEnum

from attrs import frozen

from chaos_sheet.domain.wfrp.fight.estimate import estimate
from chaos_sheet.domain.wfrp.fight.fighter import Fighter

_RUNS = 120
_NEAR_ENOUGH = 0.08
_RUNS_FOR_A_FIRST_LOOK = 40
_WORTH_A_SECOND_LOOK = 0.18
_RUNS_FOR_A_SECOND_LOOK = 300


class Difficulty(StrEnum):
    EASY = "easy"
    HARD = "hard"
    DEADLY = "deadly"

    @property
    def chance(self) -> float:
        """The party's chance of winning that is aimed at."""
        return {Difficulty.EASY: 0.9, Difficulty.HARD: 0.65, Difficulty.DEADLY: 0.35}[self]


@frozen
class Fit:
    """How many of a leader's followers to bring, and the party's chance against them."""

    followers: int
    chance: float

    def miss(self, difficulty: Difficulty) -> float:
        return abs(self.chance - difficulty.chance)

    def is_near(self, difficulty: Difficulty) -> bool:
        return self.miss(difficulty) <= _NEAR_ENOUGH


def fit_of_all(
    party: Sequence[Fighter], leader: Fighter, followers: Sequence[Fighter], difficulty: Difficulty
) -> Fit:
    """Returns the party's chance against a whole warband: only roughly, if far from the aim."""
    foes = [leader, *followers]
    found = estimate(party, foes, _RUNS_FOR_A_FIRST_LOOK, seed=0)
    if abs(found.chance - difficulty.chance) <= _WORTH_A_SECOND_LOOK:
        found += estimate(party, foes, _RUNS_FOR_A_SECOND_LOOK, seed=1)
    return Fit(len(followers), found.chance)


def fit(
    party: Sequence[Fighter],
    leaders: Sequence[Fighter],
    followers: Sequence[Fighter],
    difficulty: Difficulty,
) -> Fit:
    """Returns how many of the first `followers` bring the party's chance nearest to the aim."""
    tried = []
    fewest = 0
    most = len(followers)
    # Small fights are quick to play, and usually enough, so the search starts among them.
    count = 0
    while fewest <= most:
        chance = estimate(party, [*leaders, *followers[:count]], _RUNS, seed=count).chance
        tried.append(Fit(count, chance))
        if chance > difficulty.chance:
            fewest = count + 1
        else:
            most = count - 1
        count = min((fewest + most) // 2, 2 * fewest)
    return min(tried, key=lambda found: (found.miss(difficulty), -found.followers))
