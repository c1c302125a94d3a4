"""How a game writes an adjustment in words, and which of its effects make one."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from attrs import field, frozen

from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.tables import Effect

Amount = int | Fraction | Dice


@frozen
class Adjustment:
    """A change to one figure, such as "+10 WS"."""

    figure: str
    """As it is written after the amount, such as "WS" or "fear points"."""
    amount: Amount

    @property
    def signed_amount(self) -> str:
        written = str(self.amount)
        if isinstance(self.amount, Fraction) and self.amount.denominator == 2:
            sign = "-" if self.amount < 0 else ""
            whole = int(abs(self.amount))
            written = f"{sign}{whole}½" if whole else f"{sign}½"
        return written if written.startswith("-") else f"+{written}"

    def __str__(self) -> str:
        return f"{self.signed_amount} {self.figure}"


@frozen
class Mention:
    """Where a text names an adjustment. The two in "+10 WS and BS" have the same offsets."""

    adjustment: Adjustment
    place: tuple[int, int]
    amount_place: tuple[int, int]


@frozen
class AdjustingEffect:
    """A kind of effect that adjusts one figure."""

    figure: str
    effect: type[Effect]
    amount_key: str
    fixed: Mapping[str, object] = field(factory=dict)
    """The values of its other keys that make it about this figure."""
    has_other_effects: bool = False
    """With an amount of 0, it may still do something else."""

    def matches(self, effect: Effect) -> bool:
        return (
            isinstance(effect, self.effect)
            and all(getattr(effect, key) == value for key, value in self.fixed.items())
            and getattr(effect, self.amount_key) != 0
        )

    def make(self, amount: Amount) -> Effect:
        keys: dict[str, Any] = {**self.fixed, self.amount_key: amount}
        return self.effect(**keys)


@frozen(eq=False)
class AdjustmentVocabulary:
    """One game's way of finding adjustments in text, and its effects that make them."""

    find_mentions: Callable[[str], Iterable[Mention]]
    """The text that it is given has only plain hyphens for minus signs."""
    effects: Sequence[AdjustingEffect]
    """Of those for one figure, the first is the one to suggest."""

    def mentions(self, text: str) -> list[Mention]:
        return list(self.find_mentions(text.replace("−", "-").replace("–", "-")))

    def adjustments_of(self, effect: Effect) -> Iterator[tuple[AdjustingEffect, Adjustment]]:
        """Yields each adjustment that an effect makes, with the kind of effect that matched."""
        for kind in self.effects:
            if kind.matches(effect):
                yield kind, Adjustment(kind.figure, getattr(effect, kind.amount_key))

    def effect_for(self, adjustment: Adjustment) -> Effect:
        kind = next(kind for kind in self.effects if kind.figure == adjustment.figure)
        return kind.make(adjustment.amount)
