"""How a god's champions fare, from many careers played out with the real procedures."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.rules.creation import Origin, create
from chaos_sheet.domain.games.champions.rules.rewards import gain_reward
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, play

UNENDED = "unended"
LONGEST = 200
"""A career still going after this many rewards is counted as unended."""
CHARTED_REWARDS = range(0, 21, 4)
_SURE = 1.96
"""Standard errors in a margin that holds 19 times in 20."""


@frozen
class Estimate:
    value: float
    margin: float


@frozen
class Growth:
    rewards: int
    living: int
    profile: Mapping[str, Estimate]


@frozen
class Careers:
    count: int
    fates: Mapping[str, Estimate]
    lengths: Mapping[int, int]
    """How many careers took each number of rewards, after the opening pair."""
    growth: Sequence[Growth]
    """Of those still champions."""

    @property
    def mean_length(self) -> Estimate:
        return _mean(self.lengths)

    def length_at(self, share: float) -> int:
        """The length that this share of careers do not pass."""
        seen = 0
        for length in sorted(self.lengths):
            seen += self.lengths[length]
            if seen >= share * self.count:
                return length
        return 0


class Tally:
    """Careers so far. Those from several processes add up."""

    def __init__(self) -> None:
        self.fates: Counter[str] = Counter({Fate.DAEMON_PRINCE.value: 0, Fate.SPAWN.value: 0})
        self.lengths: Counter[int] = Counter()
        self.profiles: dict[int, list[tuple[int, ...]]] = {n: [] for n in CHARTED_REWARDS}

    def career(self, draft: Draft, god: str) -> Procedure[None]:
        writer = yield from create(draft, RULEBOOK, Origin(god=god, loner=True))
        rewards = 0
        while writer.state.fate is None and rewards < LONGEST:
            if rewards in self.profiles:
                self.profiles[rewards].append(writer.state.values())
            yield from gain_reward(writer)
            rewards += 1
        self.fates[str(writer.state.fate or UNENDED)] += 1
        self.lengths[rewards] += 1

    def add(self, other: "Tally") -> None:
        self.fates.update(other.fates)
        self.lengths.update(other.lengths)
        for rewards, seen in other.profiles.items():
            self.profiles[rewards] += seen

    def result(self) -> Careers:
        count = self.fates.total()
        fates = {fate: share_of(n, count) for fate, n in self.fates.items()}
        growth = [
            Growth(
                rewards,
                len(seen),
                {
                    s.value: _mean(Counter(v))
                    for s, v in zip(Stat, zip(*seen, strict=True), strict=True)
                },
            )
            for rewards, seen in self.profiles.items()
            if seen
        ]
        return Careers(count, fates, dict(sorted(self.lengths.items())), growth)


def simulate(library: Library, campaign: Campaign, god: str, count: int, seed: int) -> Tally:
    """Under the campaign's house rules."""
    tally = Tally()
    dice = Seeded(Random(seed))
    for _ in range(count):
        play(tally.career(Draft(campaign, library, with_companions=False), god), dice)
    return tally


def share_of(hits: int, count: int) -> Estimate:
    # Agresti and Coull's margin, which is not zero for what never came up.
    padded = (hits + 2) / (count + 4)
    return Estimate(hits / count, _SURE * sqrt(padded * (1 - padded) / (count + 4)))


def _mean(values: Mapping[int, int]) -> Estimate:
    count = sum(values.values())
    mean = sum(value * n for value, n in values.items()) / count
    spread = sum((value - mean) ** 2 * n for value, n in values.items()) / max(1, count - 1)
    return Estimate(mean, _SURE * sqrt(spread / count))
