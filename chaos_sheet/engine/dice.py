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
_TENS = ("D100", "D1000")
_TYPED_NUMBER = re.compile(r"-?\d{1,12}")


class DiceError(UserError, ValueError):
    """Dice that cannot be rolled, or a value that they cannot show."""


@frozen
class Pool:
    """Like dice thrown together, of which the highest or lowest `kept` count."""

    count: int
    faces: Sequence[int]
    kept: int
    highest: bool = True
    times: int = 1

    def score(self, shown: Sequence[int]) -> int:
        return self.times * sum(sorted(shown, reverse=self.highest)[: self.kept])

    @property
    def values(self) -> list[int]:
        """What each face adds to the total."""
        return [face * self.times for face in self.faces]

    def read_face(self, typed: str) -> int | None:
        face = _read_number(typed, self.faces[0], self.faces[-1])
        return face if face in self.faces else None


@frozen
class Roll:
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
        """Any two totals differ by a multiple of this."""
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
        return tuple(self.low + n * self.stride for n, bit in enumerate(bits) if bit == "1")

    def roll(self, random: Random) -> Roll:
        if self._lone_die is not None:
            return self._lone_die[int(random.random() * len(self._lone_die))]
        total = self.constant
        faces = []
        for pool in self.pools:
            shown = random.choices(pool.faces, k=pool.count)
            total += pool.score(shown)
            faces += shown
        return Roll(total, tuple(faces))

    def read_total(self, typed: str) -> Roll:
        """Read a finished total, as a table's ranges are written."""
        total = _read_number(typed.strip(), self.low, self.high)
        if total is None or total not in self.totals:
            raise self._impossible(typed)
        return Roll(total)

    def read_thrown(self, typed: str) -> Roll:
        """Read real dice, each one or their sum. The notation's constant is added here."""
        words = [word for word in re.split(r"[\s,+]+", typed) if word]
        if self.notation in _TENS and len(words) == len(self.notation) - 2:
            # Ten-sided dice, a digit each.
            words = ["".join(words)] if all(len(word) == 1 for word in words) else words
        dice = [pool for pool in self.pools for _ in range(pool.count)]
        if len(words) == len(dice):
            faces = [pool.read_face(word) for pool, word in zip(dice, words, strict=True)]
            if None not in faces:
                return self._score([face for face in faces if face is not None])
        elif len(words) == 1:
            thrown = _read_number(words[0], self.low - self.constant, self.high - self.constant)
            if thrown is not None and thrown + self.constant in self.totals:
                return Roll(thrown + self.constant)
        raise self._impossible(typed)

    def write(self, total: int) -> str:
        """A total as the dice show it: 7 on a D100 is 07, and 100 is 00."""
        if self.notation in _TENS:
            return f"{total % self.high:0{len(self.notation) - 2}d}"
        return str(total)

    @cached_property
    def _lone_die(self) -> Sequence[Roll] | None:
        """Every roll, if this is one plain die. Most are, and they can skip the summing."""
        lone = len(self.pools) == 1 and (self.pools[0].count, self.pools[0].times) == (1, 1)
        return [self._score([face]) for face in self.pools[0].faces] if lone else None

    def _score(self, faces: Sequence[int]) -> Roll:
        rest = iter(faces)
        scores = (pool.score([next(rest) for _ in range(pool.count)]) for pool in self.pools)
        return Roll(self.constant + sum(scores), tuple(faces))

    def _impossible(self, typed: str) -> DiceError:
        return DiceError(f'{self} cannot show "{typed.strip()}".')


def _read_number(typed: str, lowest: int, highest: int) -> int | None:
    if not _TYPED_NUMBER.fullmatch(typed):
        return None
    # Ten-sided dice show 0 for 10, so two show 00 for 100 and three 000 for 1000.
    if int(typed) == 0 < lowest and highest == 10 ** len(typed):
        return highest
    return int(typed)


@cache
def parse_dice(text: str) -> Dice:
    compact = "".join(text.split()).upper().replace("−", "-").replace("–", "-")
    signed = compact if compact.startswith(("+", "-")) else f"+{compact}"
    pools: list[Pool] = []
    constant = position = 0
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
        return [Pool(1, range(1, 7), 1, times=times * n) for n in _DIGIT_DICE[term["faces"]]]
    sort = term["sort"] or ""
    number = int(term["sorted"] or 1)
    kept = {"K": number, "D": count - number, "": count}[sort[:1]]
    faces = _faces(term["faces"])
    if not (faces and times and 0 < kept <= count):
        raise DiceError(f'"{text}" leaves no dice to count.')
    if len(faces) > MAX_TOTALS:
        raise _too_many_totals(text)
    return [Pool(count, faces, kept, highest=sort not in ("KL", "DH"), times=times)]


def _faces(written: str) -> Sequence[int]:
    if written.startswith("{"):
        return tuple(sorted(int(face) for face in written[1:-1].split(",")))
    return range(1, 1 + (100 if written == "%" else int(written)))


def _check_count(pools: Sequence[Pool], text: str) -> None:
    count = sum(pool.count for pool in pools)
    if count > MAX_DICE:
        raise DiceError(f'"{text}" is more than {MAX_DICE} dice.')
    if count > MAX_SORTED_DICE and any(pool.kept < pool.count for pool in pools):
        raise DiceError(f'"{text}" keeps or drops among more than {MAX_SORTED_DICE} dice.')


def _too_many_totals(text: str) -> DiceError:
    return DiceError(f'"{text}" spans more than {MAX_TOTALS:,} totals.')


def _tidy(compact: str) -> str:
    notation = re.sub(r"(?<!\d)1D(?![HL])", "D", compact.removeprefix("+")).replace("%", "100")
    return re.sub(r"[KD][HL]", lambda sort: sort[0].lower(), re.sub(r"[X*]", "×", notation))


D6 = parse_dice("D6")
D100 = parse_dice("D100")
