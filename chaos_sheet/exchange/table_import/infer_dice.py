"""Finds a table's dice: those that are named, or else those that its ranges imply."""

import re
from collections.abc import Sequence
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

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


class DiceChoice(NamedTuple):
    """The dice for a table, whether the file states them, and a note on anything guessed."""

    dice: Dice
    stated: bool
    note: str = ""


def read_dice(text: str) -> Dice | None:
    """Returns the dice in a cell or a formula that is nothing but dice, or else None."""
    if len(text) > 200 or not re.search("[dwk]", text, re.I):
        return None
    with suppress(DiceError):
        dice = parse_dice(text)
        return parse_dice(_SPELT_OUT.get(str(dice), str(dice)))
    match = _MENTION.fullmatch(text.strip("%()[]{} "))
    return _dice_of(match) if match else None


def mentioned(text: str) -> list[Dice]:
    """Returns the dice that the text names, in order."""
    if whole := read_dice(text):
        return [whole]
    matches = islice(_MENTION.finditer(text), _MOST_MENTIONS)
    found = [dice for dice in map(_dice_of, matches) if dice]
    if not found and "percentile" in text.lower():
        return [parse_dice("D100")]
    return found


def with_dice_mentions(earlier: tuple[DiceMention, ...], text: str) -> tuple[DiceMention, ...]:
    """Returns the dice that `text` names, followed by the `earlier` ones, without repeats."""
    is_label = len(text) < 40 and not text.endswith(".")
    found = [DiceMention(dice, is_label or bool(_ROLL.search(text))) for dice in mentioned(text)]
    if not found:
        return earlier
    distinct = tuple(dict.fromkeys((*found, *earlier)))
    return distinct[:_MOST_MENTIONS]


def nearby(grid: CellGrid, most: int = _MOST_MENTIONS) -> list[Dice]:
    """Returns the dice in the grid's title, then up to `most` of those named above it."""
    return [*mentioned(grid.title), *(mention.dice for mention in grid.mentions[:most])]


def without_dice(title: str) -> str:
    """Returns the title without its dice: "Omens" for "d100 Omens" or "Omens (d100)"."""
    bare = _MENTION.sub("", title, count=1)
    bare = re.sub(r"\(\s?\)|\[\s?\]", "", bare)
    if bare == title:
        return title
    return " ".join(bare.split()).strip(" :–—-,%")


def one_die(sides: int, plus: int = 0) -> Dice:
    # D66 means two dice read as digits, so a die with 66 sides is told apart by a nought.
    notation = f"D0{sides}" if sides in (66, 666) else f"D{sides}"
    if plus:
        notation += f"{plus:+d}"
    return parse_dice(notation)


def dice_for_ranges(grid: CellGrid, named: Dice | None, spans: Sequence[Span]) -> DiceChoice:
    """Returns the dice for rows that have ranges. `named` are those in the table's header."""
    if named:
        meant = _as_meant(named, spans)
        note = "" if meant == named else f"It says {named}, but the ranges are a {meant}'s."
        return DiceChoice(meant, stated=True, note=note)
    rolled = mentioned(grid.title)
    rolled += [mention.dice for mention in grid.mentions[:3] if mention.rolled]
    candidates = [_as_meant(dice, spans) for dice in nearby(grid)]
    fitting = [dice for dice in candidates if _fits(dice, spans)]
    if not fitting:
        fitting = [dice for dice in rolled if _nearly_fits(dice, spans)]
    if fitting:
        note = f"The dice, {fitting[0]}, were taken from the words above the table."
        return DiceChoice(fitting[0], stated=True, note=note)
    implied = _implied(spans)
    note = f"No dice are named. {implied} was inferred from the ranges."
    return DiceChoice(implied, stated=False, note=note)


def dice_for_count(grid: CellGrid, named: Dice | None, count: int) -> DiceChoice:
    """Returns dice with `count` totals, for rows that have no ranges."""
    for dice in (named, *nearby(grid, 2)):
        if dice and len(dice.totals) == count:
            return DiceChoice(dice, stated=True)
    reason = f"It says {named}, which does not fit." if named else "No dice are named."
    die = one_die(count)
    return DiceChoice(die, stated=False, note=f"{reason} {die} was inferred from the rows.")


def _dice_of(match: re.Match[str]) -> Dice | None:
    count, sides, plus = match.groups("")
    if sides == "00":
        sides = "100"
    with suppress(DiceError):
        return parse_dice(f"{count}D{sides}{plus}")
    return None


def _extent(spans: Sequence[Span]) -> tuple[int, int]:
    return min(ends(span)[0] for span in spans), max(ends(span)[1] for span in spans)


def _digit_dice(spans: Sequence[Span]) -> Dice | None:
    """Returns D66 or D666 if the ranges are written in the digits of those dice."""
    written = {str(end) for span in spans for end in ends(span)}
    low, high = _extent(spans)
    for notation, pattern, lowest in (("D66", "[1-6]{2}", 11), ("D666", "[1-6]{3}", 111)):
        only_digits = all(re.fullmatch(pattern, end) for end in written)
        if only_digits and low == lowest and high > 3 * low:
            return parse_dice(notation)
    return None


def _as_meant(dice: Dice, spans: Sequence[Span]) -> Dice:
    """Returns the dice that the author meant, as D100 for "2D10" over ranges of 1 to 100."""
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
    """Returns whether the dice's ends are the table's. An open row may lie just out of reach."""
    low, high = _extent(spans)
    open_below = any(span.low is None for span in spans)
    open_above = any(span.high is None for span in spans)
    low_fits = dice.low <= low + 1 if open_below else dice.low == low
    high_fits = high - 1 <= dice.high <= 2 * high if open_above else dice.high == high
    return low_fits and high_fits


def _nearly_fits(dice: Dice, spans: Sequence[Span]) -> bool:
    """Returns whether they mostly overlap. Rows may be missing, or there for modifiers."""
    low, high = _extent(spans)
    shared = min(high, dice.high) - max(low, dice.low) + 1
    return shared >= 0.85 * (dice.high - dice.low + 1) and shared > 0.6 * (high - low + 1)


def _implied(spans: Sequence[Span]) -> Dice:
    """Returns the likeliest dice for these ranges."""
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
