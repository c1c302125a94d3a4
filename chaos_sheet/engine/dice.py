"""Dice notation: parsing, rolling, and reading what a GM types."""

import re
from collections.abc import Sequence
from functools import cache, cached_property
from math import gcd
from random import Random

from attrs import field, frozen

from chaos_sheet.errors import UserError

MAX_DICE = 100
MAX_SORTED_DICE = 20
MAX_TOTALS = 10_000

_TERM = re.compile(
    r"""(?P<sign>[+-]) (?:
        (?P<count>\d{1,9})? D (?P<faces>\d{1,9}|%|\{-?\d{1,9}(?:,-?\d{1,9})*\})
        (?: (?P<sort>KH|KL|DH|DL) (?P<sorted>\d{1,9})? )?
        (?: [X*×] (?P<times>\d{1,9}) )?
      | (?P<constant>\d{1,9})
    )(?=[+-]|$)""",
    re.VERBOSE,
)
_DIGIT_DICE = {"66": (10, 1), "666": (100, 10, 1)}
_PERCENTILE_DICE = ("D100", "D1000")
_TYPED_NUMBER = re.compile(r"-?\d{1,12}")


class DiceError(UserError, ValueError):
    """Dice that cannot be rolled, or a value that they cannot show."""


@frozen
class Pool:
    """Identical dice thrown together, of which the highest or lowest `kept` count."""

    count: int
    faces: Sequence[int]
    kept: int
    highest: bool = True
    times: int = 1

    def score(self, shown: Sequence[int]) -> int:
        """Returns what the pool adds to the total when its dice show these faces."""
        if self.kept == len(shown):
            return self.times * sum(shown)
        return self.times * sum(sorted(shown, reverse=self.highest)[: self.kept])

    @property
    def values(self) -> list[int]:
        """What each face adds to the total."""
        return [face * self.times for face in self.faces]

    def read_face(self, typed: str) -> int | None:
        """Returns the face that was typed, or None if these dice have no such face."""
        face = _read_number(typed, self.faces[0], self.faces[-1])
        return face if face in self.faces else None


@frozen
class Roll:
    """The result of rolling dice."""

    total: int
    faces: tuple[int, ...] = ()
    """Empty when only the total is known."""


@frozen(cache_hash=True)
class Dice:
    """A sum of pools and a constant. Make one with `parse_dice`."""

    notation: str
    pools: tuple[Pool, ...] = field(eq=False, repr=False)
    constant: int = field(eq=False, repr=False)
    label: str = field(default="", eq=False, repr=False)
    """For dice that a game has its own way of writing."""

    def __str__(self) -> str:
        return self.label or self.notation

    @cached_property
    def low(self) -> int:
        return self.constant + sum(min(pool.values) * pool.kept for pool in self.pools)

    @cached_property
    def high(self) -> int:
        return self.constant + sum(max(pool.values) * pool.kept for pool in self.pools)

    @cached_property
    def stride(self) -> int:
        """The largest number that divides the difference between any two totals."""
        gaps = (pool.times * (face - pool.faces[0]) for pool in self.pools for face in pool.faces)
        return gcd(*gaps) or 1

    @cached_property
    def totals(self) -> tuple[int, ...]:
        """Every total that can come up, in order."""
        reachable = 1  # Bit n stands for `low + n * stride`.
        for pool in self.pools:
            least = min(pool.values)
            shifts = {(value - least) // self.stride for value in pool.values}
            for _ in range(pool.kept):
                before = reachable
                reachable = 0
                for shift in shifts:
                    reachable |= before << shift
        bits = reversed(f"{reachable:b}")
        return tuple(self.low + index * self.stride for index, bit in enumerate(bits) if bit == "1")

    def roll(self, random: Random) -> Roll:
        if rolls := self._lone_die:
            return rolls[int(random.random() * len(rolls))]
        total = self.constant
        faces = []
        for pool in self.pools:
            shown = random.choices(pool.faces, k=pool.count)
            total += pool.score(shown)
            faces += shown
        return Roll(total, tuple(faces))

    def read_total(self, typed: str) -> Roll:
        """Reads a finished total, written as a table's ranges are."""
        total = _read_number(typed.strip(), self.low, self.high)
        if total is None or total not in self.totals:
            raise self._impossible(typed)
        return Roll(total)

    def read_thrown(self, typed: str) -> Roll:
        """Reads real dice, typed one by one or as their sum, and adds the notation's constant."""
        words = [word for word in re.split(r"[\s,+]+", typed) if word]
        if self._is_one_digit_per_die(words):
            words = ["".join(words)]
        pool_of_each_die = [pool for pool in self.pools for _ in range(pool.count)]
        if len(words) == len(pool_of_each_die):
            faces = [
                pool.read_face(word) for pool, word in zip(pool_of_each_die, words, strict=True)
            ]
            if None not in faces:
                return self._score([face for face in faces if face is not None])
        elif len(words) == 1:
            thrown = _read_number(words[0], self.low - self.constant, self.high - self.constant)
            if thrown is not None and thrown + self.constant in self.totals:
                return Roll(thrown + self.constant)
        raise self._impossible(typed)

    def write(self, total: int) -> str:
        """Returns a total as the dice show it: 7 on a D100 is 07, and 100 is 00."""
        if self.notation in _PERCENTILE_DICE:
            digits = self.notation.count("0")
            return f"{total % self.high:0{digits}d}"
        return str(total)

    def _is_one_digit_per_die(self, words: Sequence[str]) -> bool:
        """Returns whether a D100 or D1000 was typed as separate ten-sided dice, such as "4 7"."""
        if self.notation not in _PERCENTILE_DICE:
            return False
        digits = self.notation.count("0")
        return len(words) == digits and all(len(word) == 1 for word in words)

    @cached_property
    def _lone_die(self) -> Sequence[Roll] | None:
        """Every possible roll, if this is one plain die. Most are, and this makes them fast."""
        if len(self.pools) != 1:
            return None
        pool = self.pools[0]
        if pool.count != 1 or pool.times != 1:
            return None
        return [Roll(self.constant + face, (face,)) for face in pool.faces]

    def _score(self, faces: Sequence[int]) -> Roll:
        remaining = iter(faces)
        total = self.constant
        for pool in self.pools:
            shown = [next(remaining) for _ in range(pool.count)]
            total += pool.score(shown)
        return Roll(total, tuple(faces))

    def _impossible(self, typed: str) -> DiceError:
        return DiceError(f'{self} cannot show "{typed.strip()}".')


def _read_number(typed: str, lowest: int, highest: int) -> int | None:
    if not _TYPED_NUMBER.fullmatch(typed):
        return None
    # Ten-sided dice show 0 for 10, so two show 00 for 100 and three 000 for 1000.
    if int(typed) == 0 and lowest > 0 and highest == 10 ** len(typed):
        return highest
    return int(typed)


@cache
def parse_dice(text: str) -> Dice:
    """Returns the dice for a notation such as "2D6+3". Raises DiceError if it is not valid."""
    compact = "".join(text.split()).upper().replace("−", "-").replace("–", "-")
    signed = compact if compact.startswith(("+", "-")) else f"+{compact}"
    pools: list[Pool] = []
    constant = 0
    position = 0
    while position < len(signed):
        term = _TERM.match(signed, position)
        if term is None:
            raise DiceError(f'"{text}" is not dice. Write them like 2D6+3, D100 or 4D6kh3.')
        position = term.end()
        if term["constant"]:
            constant += int(term["sign"] + term["constant"])
        else:
            pools += _pools(term, text)
        _check_count(pools, text)
    dice = Dice(_tidy(compact), tuple(pools), constant)
    if (dice.high - dice.low) // dice.stride >= MAX_TOTALS:
        raise _too_many_totals(text)
    return dice


def _pools(term: re.Match[str], text: str) -> list[Pool]:
    count = int(term["count"] or 1)
    times = int(term["sign"] + (term["times"] or "1"))
    if term["faces"] in _DIGIT_DICE:
        if count != 1 or term["sort"]:
            raise DiceError(f'"{text}": a D{term["faces"]} is rolled by itself.')
        place_values = _DIGIT_DICE[term["faces"]]
        return [Pool(1, range(1, 7), 1, times=times * value) for value in place_values]
    sort = term["sort"] or ""
    kept_or_dropped = int(term["sorted"] or 1)
    if sort.startswith("K"):
        kept = kept_or_dropped
    elif sort.startswith("D"):
        kept = count - kept_or_dropped
    else:
        kept = count
    faces = _faces(term["faces"])
    if not (faces and times and 0 < kept <= count):
        raise DiceError(f'"{text}" leaves no dice to count.')
    if len(faces) > MAX_TOTALS:
        raise _too_many_totals(text)
    return [Pool(count, faces, kept, highest=sort not in ("KL", "DH"), times=times)]


def _faces(written: str) -> Sequence[int]:
    if written.startswith("{"):
        return tuple(sorted(int(face) for face in written[1:-1].split(",")))
    sides = 100 if written == "%" else int(written)
    return range(1, sides + 1)


def _check_count(pools: Sequence[Pool], text: str) -> None:
    count = sum(pool.count for pool in pools)
    if count > MAX_DICE:
        raise DiceError(f'"{text}" is more than {MAX_DICE} dice.')
    if count > MAX_SORTED_DICE and any(pool.kept < pool.count for pool in pools):
        raise DiceError(f'"{text}" keeps or drops among more than {MAX_SORTED_DICE} dice.')


def _too_many_totals(text: str) -> DiceError:
    return DiceError(f'"{text}" spans more than {MAX_TOTALS:,} totals.')


def _tidy(compact: str) -> str:
    """Returns the standard spelling: "D6" for "1D6", "D100" for "D%", and "×" and "kh"."""
    notation = compact.removeprefix("+")
    notation = re.sub(r"(?<!\d)1D(?![HL])", "D", notation)
    notation = notation.replace("%", "100")
    notation = re.sub(r"[X*]", "×", notation)
    return re.sub(r"[KD][HL]", lambda sort: sort[0].lower(), notation)


D6 = parse_dice("D6")
D100 = parse_dice("D100")
