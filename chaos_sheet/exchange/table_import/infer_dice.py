"""Which dice a table is rolled with: those that are named, or else those that its ranges imply."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice

from chaos_sheet.engine.dice import Dice, DiceError, parse_dice
from chaos_sheet.engine.span import Span
from chaos_sheet.exchange.table_import.ranges import ends
from chaos_sheet.exchange.table_import.types import CellGrid, DiceMention

USUAL_SIZES = (4, 6, 8, 10, 12, 20, 30, 36, 50, 100, 1000)
# W is German, and K Polish and Czech.
_MENTION = re.compile(
    r"(?<![^\W_])(\d{0,3})[dwk](\d{1,5}|%)(?![^\W_])( ?[-+−] ?\d{1,3}(?![\w-]))?", re.I
)
_ROLL = re.compile(r"\b(?:roll|throw|table|dice|würf|wurf|tir[ao]|lanc|rzu)", re.I)
_COMMON = ("2D6", "D4", "D6", "D8", "D10", "D12", "D20", "D100", "2D4", "3D6", "2D8", "2D10")
_SPELT_OUT = {"D6×10+D6": "D66", "D6×100+D6×10+D6": "D666"}
_MOST_MENTIONS = 12


def read_dice(text: str) -> Dice | None:
    """A cell or a formula that is nothing but dice."""
    if len(text) > 200 or not re.search("[dwk]", text, re.I):
        return None
    with suppress(DiceError):
        dice = parse_dice(text)
        return parse_dice(_SPELT_OUT.get(str(dice), str(dice)))
    match = _MENTION.fullmatch(text.strip("%()[]{} "))
    return _dice_of(match) if match else None


def mentioned(text: str) -> list[Dice]:
    if whole := read_dice(text):
        return [whole]
    found = map(_dice_of, islice(_MENTION.finditer(text), _MOST_MENTIONS))
    return [dice for dice in found if dice] or [parse_dice("D100")] * ("percentile" in text.lower())


def remember(earlier: tuple[DiceMention, ...], text: str) -> tuple[DiceMention, ...]:
    """The dice last named, nearest first, once this text has been read too."""
    label = len(text) < 40 and not text.endswith(".")
    found = [DiceMention(dice, label or bool(_ROLL.search(text))) for dice in mentioned(text)]
    return tuple(dict.fromkeys((*found, *earlier)))[:_MOST_MENTIONS] if found else earlier


def nearby(grid: CellGrid, most: int = _MOST_MENTIONS) -> list[Dice]:
    return [*mentioned(grid.title), *(each.dice for each in grid.mentions[:most])]


def without_dice(title: str) -> str:
    """ "d100 Omens" and "Omens (d100)" are both "Omens"."""
    bare = re.sub(r"\(\s?\)|\[\s?\]", "", _MENTION.sub("", title, count=1))
    return " ".join(bare.split()).strip(" :–—-,%") if bare != title else title


def one_die(sides: int, plus: int = 0) -> Dice:
    # D66 means two dice read as digits, so a die with 66 sides is told apart by a nought.
    return parse_dice(f"D{'0' * (sides in (66, 666))}{sides}" + (f"{plus:+d}" if plus else ""))


def dice_for_ranges(
    grid: CellGrid, named: Dice | None, spans: Sequence[Span]
) -> tuple[Dice, bool, str]:
    """The dice, whether the file states them, and a note on anything guessed."""
    if named:
        meant = _as_meant(named, spans)
        return meant, True, f"It says {named}, but the ranges are a {meant}'s." * (meant != named)
    rolled = [*mentioned(grid.title), *(each.dice for each in grid.mentions[:3] if each.rolled)]
    fitting = [d for d in (_as_meant(each, spans) for each in nearby(grid)) if _fits(d, spans)]
    for dice in fitting or [each for each in rolled if _nearly_fits(each, spans)]:
        return dice, True, f"The dice, {dice}, were taken from the words above the table."
    dice = _implied(spans)
    return dice, False, f"No dice are named. {dice} was inferred from the ranges."


def dice_for_count(grid: CellGrid, named: Dice | None, count: int) -> tuple[Dice, bool, str]:
    """For rows with no ranges, which take the totals in order."""
    for dice in filter(None, (named, *nearby(grid, 2))):
        if len(dice.totals) == count:
            return dice, True, ""
    said = f"It says {named}, which does not fit." if named else "No dice are named."
    return one_die(count), False, f"{said} {one_die(count)} was inferred from the rows."


def _dice_of(match: re.Match[str]) -> Dice | None:
    count, sides, plus = match.groups("")
    with suppress(DiceError):
        return parse_dice(f"{count}D{'100' if sides == '00' else sides}{plus}")
    return None


def _extent(spans: Sequence[Span]) -> tuple[int, int]:
    return min(ends(span)[0] for span in spans), max(ends(span)[1] for span in spans)


def _digit_dice(spans: Sequence[Span]) -> Dice | None:
    written = {str(end) for span in spans for end in ends(span)}
    low, high = _extent(spans)
    for ones in ("11", "111"):
        digits = all(re.fullmatch(f"[1-6]{{{len(ones)}}}", end) for end in written)
        if digits and low == int(ones) and high > 3 * low:
            return parse_dice(f"D{'6' * len(ones)}")
    return None


def _as_meant(dice: Dice, spans: Sequence[Span]) -> Dice:
    notation = str(dice)
    extent = _extent(spans)
    if notation in ("D6", "2D6", "3D6"):
        return _digit_dice(spans) or dice
    if notation in ("D66", "D666") and extent == (1, dice.high):
        return one_die(dice.high)
    if notation == "2D10" and extent == (1, 100):
        return one_die(100)
    if notation in ("D10", "D100", "D1000") and extent == (0, dice.high - 1):
        return one_die(dice.high, -1)
    return dice


def _fits(dice: Dice, spans: Sequence[Span]) -> bool:
    """Its ends are the table's, though an open row may lie just out of reach."""
    low, high = _extent(spans)
    open_below = any(span.low is None for span in spans)
    open_above = any(span.high is None for span in spans)
    starts = dice.low <= low + 1 if open_below else dice.low == low
    return starts and (high - 1 <= dice.high <= 2 * high if open_above else dice.high == high)


def _nearly_fits(dice: Dice, spans: Sequence[Span]) -> bool:
    """Rows may be missing, or there for modifiers to reach."""
    low, high = _extent(spans)
    shared = min(high, dice.high) - max(low, dice.low) + 1
    return shared >= 0.85 * (dice.high - dice.low + 1) and shared > 0.6 * (high - low + 1)


def _implied(spans: Sequence[Span]) -> Dice:
    low, high = _extent(spans)
    if digits := _digit_dice(spans):
        return digits
    for dice in map(parse_dice, _COMMON):
        if _fits(dice, spans) and (low > 1 or dice.low == 1):
            return dice
    if low > 1 and high % low == 0 and high // low in (4, 6, 8, 10, 12, 20) and low <= 5:
        return parse_dice(f"{low}D{high // low}")
    # A table that lacks its first rows should show the gap, not hide it behind odd dice.
    if low > 1 and high in USUAL_SIZES:
        return one_die(high)
    return one_die(high - low + 1, low - 1)
