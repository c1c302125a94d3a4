"""Statistics on how a god's champions fare, from careers simulated with the real rules."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from random import Random

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.rules.creation import create
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.rules.rewards import gain_reward
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, run_to_end

UNENDED = "unended"
LONGEST = 200
"""A career still going after this many rewards is counted as unended."""
CHARTED_REWARDS = range(0, 21, 4)
_Z_95 = 1.96
"""Standard errors in a margin that holds 19 times in 20."""


@frozen
class Estimate:
    """A value measured from a sample, with its 95% margin of error."""

    value: float
    margin: float


@frozen
class Growth:
    """The mean profile of the `living`: those still champions after so many rewards."""

    rewards: int
    living: int
    profile: Mapping[str, Estimate]


@frozen
class Careers:
    """The statistics of a number of simulated careers."""

    count: int
    fates: Mapping[str, Estimate]
    lengths: Mapping[int, int]
    """How many careers took each number of rewards, after the opening pair."""
    growth: Sequence[Growth]
    """The mean profile at each of the CHARTED_REWARDS that any champion reached."""

    @property
    def mean_length(self) -> Estimate:
        return _mean(self.lengths)

    def length_at(self, share: float) -> int:
        """Returns the length that this share of careers do not pass. 0.5 gives the median."""
        seen = 0
        for length in sorted(self.lengths):
            seen += self.lengths[length]
            if seen >= share * self.count:
                return length
        return 0


class Tally:
    """The running totals of simulated careers. `add` merges those from several processes."""

    def __init__(self) -> None:
        self.fates: Counter[str] = Counter({Fate.DAEMON_PRINCE.value: 0, Fate.SPAWN.value: 0})
        self.lengths: Counter[int] = Counter()
        self.profiles: dict[int, list[tuple[int, ...]]] = {
            rewards: [] for rewards in CHARTED_REWARDS
        }

    def career(self, draft: Draft, god: str) -> Procedure[None]:
        """Simulates one champion until he meets his fate, and counts the outcome."""
        # With a name given, no time goes on making one up.
        writer = yield from create(draft, RULEBOOK, Origin(god=god, name="Sample", loner=True))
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
        for rewards, profiles in other.profiles.items():
            self.profiles[rewards] += profiles

    def result(self) -> Careers:
        count = self.fates.total()
        fates = {fate: share_of(hits, count) for fate, hits in self.fates.items()}
        growth = [
            Growth(rewards, len(profiles), _mean_profile(profiles))
            for rewards, profiles in self.profiles.items()
            if profiles
        ]
        return Careers(count, fates, dict(sorted(self.lengths.items())), growth)


def simulate(library: Library, campaign: Campaign, god: str, count: int, seed: int) -> Tally:
    """Returns the tally of `count` careers, simulated under the campaign's house rules."""
    tally = Tally()
    dice = Seeded(Random(seed))
    for _ in range(count):
        draft = Draft(campaign, library, with_companions=False)
        run_to_end(tally.career(draft, god), dice)
        # A draft and its writers refer to each other. Parted, they need no garbage collector.
        draft.writers.clear()
    return tally


def share_of(hits: int, count: int) -> Estimate:
    """Returns the share that `hits` is of `count`, with its margin of error."""
    # Agresti and Coull's margin, which is not zero for what never came up.
    padded = (hits + 2) / (count + 4)
    return Estimate(hits / count, _Z_95 * sqrt(padded * (1 - padded) / (count + 4)))


def _mean_profile(profiles: Sequence[tuple[int, ...]]) -> dict[str, Estimate]:
    columns = zip(*profiles, strict=True)
    return {stat.value: _mean(Counter(column)) for stat, column in zip(Stat, columns, strict=True)}


def _mean(frequencies: Mapping[int, int]) -> Estimate:
    """Returns the mean of a sample, given how many times each value came up."""
    count = sum(frequencies.values())
    mean = sum(value * times for value, times in frequencies.items()) / count
    squares = sum((value - mean) ** 2 * times for value, times in frequencies.items())
    variance = squares / max(1, count - 1)
    return Estimate(mean, _Z_95 * sqrt(variance / count))
