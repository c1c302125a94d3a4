"""A parser that finds changes such as "+10 WS", "T+1" and "2 fear points" in a row's text."""

import re
from collections.abc import Iterator
from fractions import Fraction

from chaos_sheet.domain.adjustments.vocabulary import (
    AdjustingEffect,
    Adjustment,
    AdjustmentVocabulary,
    Mention,
)
from chaos_sheet.domain.wfrp import effects as wfrp_fx
from chaos_sheet.domain.wfrp.profile import FULL_NAMES, Number, Stat
from chaos_sheet.engine.dice import Dice, DiceError, parse_dice

_FEAR = "fear points"
_ARMOUR = "armour points"
_DAMAGE = "damage"
_TO_HIT = "to hit"
_STATS = {name.casefold(): stat for stat, name in FULL_NAMES.items()} | {"willpower": Stat.WP}
# Short names keep their case, or "a" and "I" in ordinary words would be taken for them.
_STAT = "|".join([f"(?i:{'|'.join(_STATS)})", *sorted(Stat, key=len, reverse=True)])
_AMOUNT = r"\d{0,3}[dD]\d{1,3}(?:[x×]\d{1,3})?|\d{1,3}½?|½"
# "+10 WS", "+1 to S and T", or "T+1".
_CHANGE = re.compile(
    rf"(?<![\w+-])(?:(?P<sign>[+-]) ?(?P<amount>{_AMOUNT}) (?:to )?"
    rf"(?P<stats>(?:{_STAT})(?:(?:, | and |, and )(?:{_STAT})(?![\w']| ?[+-]))*)(?![\w'])"
    rf"|(?P<stat>{_STAT}) ?(?P<sign_after>[+-]) ?(?P<amount_after>{_AMOUNT})(?!\w))"
)
_VERB = r"(?i:(?P<up>increase|raise)|reduce|decrease|lower)(?:s|e?d)?"
_BY_AMOUNT = rf" by (?P<amount>{_AMOUNT})(?!\w)"
# "Increase his Strength by 1", or "Strength is increased by 1".
_IN_WORDS = (
    re.compile(rf"\b{_VERB} (?:(?:his|her|its|your) )?(?P<stat>{_STAT}){_BY_AMOUNT}"),
    re.compile(rf"\b(?P<stat>{_STAT}) (?:(?:is|are) )?{_VERB}{_BY_AMOUNT}"),
)
_POINTS = re.compile(r"(?<![\w+-])(\+?\d{1,2}) (fear|armour|armor) points?", re.IGNORECASE)
_OF_AN_ATTACK = re.compile(
    r"(?<![\w+-])([+-][1-9]\d?) (?:(?:[a-z]+ )?(damage)|to hit)\b", re.IGNORECASE
)


def _mentions(text: str) -> Iterator[Mention]:
    yield from _signed_changes(text)
    yield from _changes_in_words(text)
    yield from _fear_and_armour_points(text)
    for match in _OF_AN_ATTACK.finditer(text):
        figure = _DAMAGE if match[2] else _TO_HIT
        yield Mention(Adjustment(figure, int(match[1])), match.span(), match.span(1))


def _signed_changes(text: str) -> Iterator[Mention]:
    for match in _CHANGE.finditer(text):
        if match["sign"]:
            sign_group = "sign"
            amount_group = "amount"
        else:
            sign_group = "sign_after"
            amount_group = "amount_after"
        amount = _amount(match[sign_group], match[amount_group])
        if amount == 0:
            continue
        amount_span = (match.start(sign_group), match.end(amount_group))
        for name in re.findall(_STAT, match["stats"] or match["stat"]):
            yield Mention(Adjustment(_stat_named(name).value, amount), match.span(), amount_span)


def _changes_in_words(text: str) -> Iterator[Mention]:
    for pattern in _IN_WORDS:
        for match in pattern.finditer(text):
            stat = _stat_named(match["stat"])
            sign = "+" if match["up"] else "-"
            if amount := _amount(sign, match["amount"]):
                yield Mention(Adjustment(stat.value, amount), match.span(), match.span("amount"))


def _fear_and_armour_points(text: str) -> Iterator[Mention]:
    for match in _POINTS.finditer(text):
        figure = _FEAR if match[2].lower() == "fear" else _ARMOUR
        yield Mention(Adjustment(figure, int(match[1])), match.span(), match.span(1))


def _stat_named(name: str) -> Stat:
    """Returns the characteristic with this full or short name."""
    return _STATS.get(name.casefold()) or Stat(name)


def _amount(sign: str, written: str) -> Number | Dice:
    """Returns a written amount as a signed number or dice, or 0 if the dice are invalid."""
    if "d" in written.lower():
        try:
            return parse_dice(sign + written)
        except DiceError:
            return 0
    whole = int(written.removesuffix("½") or 0)
    size = whole + Fraction(1, 2) if "½" in written else whole
    return size if sign == "+" else -size


ADJUSTMENTS = AdjustmentVocabulary(
    _mentions,
    [
        *(AdjustingEffect(stat.value, wfrp_fx.Add, "amount", {"stat": stat}) for stat in Stat),
        *(AdjustingEffect(stat.value, wfrp_fx.Bonus, "amount", {"stat": stat}) for stat in Stat),
        AdjustingEffect(_FEAR, wfrp_fx.Fear, "points"),
        AdjustingEffect(_ARMOUR, wfrp_fx.Armour, "points"),
        *(
            AdjustingEffect(figure, effect, key, has_other_effects=True)
            for effect in (wfrp_fx.Edge, wfrp_fx.Attack)
            for figure, key in ((_DAMAGE, "damage"), (_TO_HIT, "hit"))
        ),
    ],
)
