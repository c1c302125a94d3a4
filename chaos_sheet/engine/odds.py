"""Exact odds of dice.

A distribution is a polynomial whose nth coefficient counts the ways to reach the nth total.
Packing the coefficients into one big integer turns adding dice into multiplying integers.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, lcm, prod

from chaos_sheet.engine.dice import Dice, Pool


@lru_cache(maxsize=64)
def chances(dice: Dice) -> Mapping[int, Fraction]:
    """Returns the chance of every total that can come up."""
    outcomes = prod(len(pool.faces) ** pool.count for pool in dice.pools)
    bytes_per_total = outcomes.bit_length() // 8 + 1
    packed = prod(_packed(pool, dice.stride, 8 * bytes_per_total) for pool in dice.pools)
    coefficient_count = (dice.high - dice.low) // dice.stride + 1
    data = packed.to_bytes(bytes_per_total * coefficient_count, "little")

    def ways(total: int) -> int:
        start = bytes_per_total * ((total - dice.low) // dice.stride)
        return int.from_bytes(data[start : start + bytes_per_total], "little")

    return {total: Fraction(ways(total), outcomes) for total in dice.totals}


@lru_cache(maxsize=64)
def weights_below(dice: Dice) -> Sequence[int]:
    """Returns the weight of all the totals below each, and lastly that of them all.

    Weights are chances as the smallest whole numbers, which are far quicker than fractions.
    """
    odds = chances(dice).values()
    whole = lcm(*(chance.denominator for chance in odds))
    weights = (chance.numerator * whole // chance.denominator for chance in odds)
    return list(accumulate(weights, initial=0))


def _packed(pool: Pool, stride: int, bits: int) -> int:
    """Returns a pool's distribution as one integer, with `bits` bits for each coefficient."""
    least = min(pool.values)
    faces_by_shift = Counter(bits * ((value - least) // stride) for value in pool.values)
    if pool.kept == pool.count:
        one_die = sum(faces << shift for shift, faces in faces_by_shift.items())
        return int(one_die**pool.count)
    # In a pool that is subtracted, the highest faces have the lowest values.
    keeps_highest_values = pool.highest == (pool.times > 0)
    best_first = sorted(faces_by_shift.items(), reverse=keeps_highest_values)
    return _packed_best(pool, best_first)


def _packed_best(pool: Pool, best_first: list[tuple[int, int]]) -> int:
    """Returns the packed distribution of a pool that keeps only its best dice.

    It goes through the values from best to worst, counting the ways for some of the dice to show
    each, until all the kept dice have a value.
    """
    # partial[n] is the distribution of the cases in which just n dice have a value so far.
    partial = [1] + [0] * (pool.kept - 1)
    finished = 0
    worse_faces = len(pool.faces)
    for shift, faces in best_first:
        worse_faces -= faces
        for placed in reversed(range(pool.kept)):
            left = pool.count - placed
            needed = pool.kept - placed
            ways_to_finish = sum(
                comb(left, showing) * faces**showing * worse_faces ** (left - showing)
                for showing in range(needed, left + 1)
            )
            finished += (partial[placed] * ways_to_finish) << (shift * needed)
            for showing in range(1, needed):
                ways = comb(left, showing) * faces**showing
                partial[placed + showing] += (partial[placed] * ways) << (shift * showing)
    return finished
