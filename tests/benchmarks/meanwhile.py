"""Time a turn of Meanwhile for six warbands, and count who is left after twenty.

python tests/benchmarks/meanwhile.py
"""

import sys
from pathlib import Path
from random import Random
from statistics import mean, median
from time import perf_counter

CAMPAIGNS = 30
TURNS = 20
TARGET = 1.0


def main():
    from tests.domain.champions.world_helpers import living_ids, play_turns, six_rivals

    times = []
    survivors = []
    warbands = []
    for seed in range(CAMPAIGNS):
        campaign = six_rivals(seed)
        first_ids = set(living_ids(campaign))
        random = Random(seed)
        for _ in range(TURNS):
            is_full = len(living_ids(campaign)) == len(first_ids)
            start = perf_counter()
            campaign = play_turns(campaign, random).campaign
            if is_full:
                times.append(perf_counter() - start)
        survivors.append(len(first_ids.intersection(living_ids(campaign))))
        warbands.append(len(living_ids(campaign)))
    print(
        f"A turn for six warbands: median {median(times):.3f} s, "
        f"slowest of {len(times)} {max(times):.2f} s (target {TARGET:.0f} s)"
    )
    print(
        f"After {TURNS} turns, {mean(survivors):.1f} of the six live, "
        f"and {mean(warbands):.1f} warbands have a living champion"
    )
    return int(max(times) > TARGET)


if __name__ == "__main__":
    sys.path.insert(0, str(Path(__file__).parents[2]))
    sys.exit(main())
