"""Exact odds of dice.

A distribution is a polynomial whose nth coefficient counts the ways to reach the nth total.
Packing the coefficients into one big integer turns adding dice into multiplying integers.
"""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import comb, prod

from chaos_sheet.engine.dice import Dice, Pool


@lru_cache(maxsize=64)
def chances(dice: Dice) -> Mapping[int, Fraction]:
    """The chance of every total that can come up."""
    outcomes = prod(len(pool.faces) ** pool.count for pool in dice.pools)
    size = outcomes.bit_length() // 8 + 1
    packed = prod(_packed(pool, dice.stride, 8 * size) for pool in dice.pools)
    data = packed.to_bytes(size * ((dice.high - dice.low) // dice.stride + 1), "little")

    def ways(total: int) -> int:
        start = size * ((total - dice.low) // dice.stride)
        return int.from_bytes(data[start : start + size], "little")

    return {total: Fraction(ways(total), outcomes) for total in dice.totals}


def _packed(pool: Pool, stride: int, bits: int) -> int:
    least = min(pool.values)
    shifts = Counter(bits * ((value - least) // stride) for value in pool.values)
    if pool.kept == pool.count:
        return int(sum(faces << shift for shift, faces in shifts.items()) ** pool.count)
    best_first = sorted(shifts.items(), reverse=pool.highest == (pool.times > 0))
    return _packed_best(pool, best_first)


def _packed_best(pool: Pool, best_first: list[tuple[int, int]]) -> int:
    """Deal the dice out to the faces from best to worst, until those that count are placed."""
    placed = [1] + [0] * (pool.kept - 1)
    finished = 0
    worse = len(pool.faces)
    for shift, faces in best_first:
        worse -= faces
        for done in reversed(range(pool.kept)):
            left = pool.count - done
            needed = pool.kept - done
            enough = sum(
                comb(left, n) * faces**n * worse ** (left - n) for n in range(needed, left + 1)
            )
            finished += placed[done] * enough << shift * needed
            for n in range(1, needed):
                placed[done + n] += placed[done] * (comb(left, n) * faces**n) << shift * n
    return finished
