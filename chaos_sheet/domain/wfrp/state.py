"""A character's current state: his starting profile with his steps applied to it."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, wraps
from math import floor
from typing import Any, NamedTuple, TypeVar

from attrs import define

from chaos_sheet.domain.wfrp.effects import ROLLED_POINTS, Add, Armour, Attack, Bonus, MagicPoints
from chaos_sheet.domain.wfrp.entries import TOP_MAGIC_LEVEL
from chaos_sheet.domain.wfrp.enums import Kind, Tag
from chaos_sheet.domain.wfrp.operations import (
    Cap,
    Change,
    ChangeCount,
    ChangeMode,
    CharacterStep,
    Forge,
    Gain,
    Lock,
    Lose,
    Operation,
    Reword,
    SetAttack,
)
from chaos_sheet.domain.wfrp.profile import (
    BODILY,
    CAPS,
    STATS,
    Number,
    Profile,
    Stat,
    format_signed,
)
from chaos_sheet.domain.wfrp.rolled_text import with_result
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.tables import Effect, Entry

_POINTS = r"(?: \w+){0,2} (?:points|MP)\b"
"""The words after the dice for points, as in "2D6 extra magic points"."""
E = TypeVar("E", bound=Effect)
T = TypeVar("T")


@define
class Holding:
    """A gift, attribute, skill or anything else that he has."""

    id: int
    kind: Kind
    rule: Entry | None
    name: str
    text: str
    within: int | None
    """The id of the holding that this is a part of."""
    lasting: tuple[Effect, ...]
    is_spare_note: bool

    def tagged(self, tag: Tag) -> bool:
        return self.rule is not None and tag in self.rule.tags

    def is_a(self, ref: str) -> bool:
        """Returns whether it was gained from the entry with this ref."""
        return self.rule is not None and self.rule.ref == ref

    @property
    def is_weapon(self) -> bool:
        return any(isinstance(effect, Attack) and effect.weapon for effect in self.lasting)

    @property
    def is_suit(self) -> bool:
        return any(isinstance(effect, Armour) and effect.suit for effect in self.lasting)

    @property
    def has_own_text(self) -> bool:
        """Returns whether its text is not its rule's: it was reworded, or has a rolled number."""
        return self.rule is None or self.text != self.rule.text


class Term(NamedTuple):
    """One line in the sum of a characteristic."""

    seq: int
    change: Change
    before: Number
    after: Number
    locked_by: str | None


class CharacterState:
    """A profile with its steps applied.

    Only the code that is building a state may call `apply`. To all other code it is read-only.
    """

    def __init__(self, start: Profile, steps: Iterable[CharacterStep] = ()) -> None:
        self.start = start
        self.innate: dict[Stat, Number] = dict(start)
        """The profile before the bonuses of things held."""
        self.terms: list[Term] = []
        self.locks: dict[Stat, Lock] = {}
        self.holdings: dict[int, Holding] = {}
        self.ever_held: dict[int, Holding] = {}
        """All holdings by id, including those since lost."""
        self.held: Counter[str] = Counter()
        """How many of each rule he holds, by ref."""
        self.count = 1
        """How many creatures share this sheet."""
        self.capped = False
        self.operations_applied = 0
        """A count by which a cache can tell that the state has changed."""
        self._ids_of_wholes: set[int] = set()
        """The ids of the holdings that have, or once had, parts. Most have none to look for."""
        self._lasting_by_type: dict[type, list[tuple[Holding, Any]]] = {}
        """What `lasting` has found since the last operation. A sheet asks the same many times."""
        for step in steps:
            for op in step.ops:
                self.apply(op, step.seq)

    def exact(self, stat: Stat) -> Number:
        """Returns a characteristic with its bonuses and any cap, keeping its fraction."""
        total = self.uncapped(stat)
        if self.capped and stat in CAPS:
            return min(total, CAPS[stat])
        return total

    def uncapped(self, stat: Stat) -> Number:
        """Returns a characteristic with its bonuses, which cannot take it below its minimum."""
        innate = self.innate[stat]
        total = innate + sum(bonus.amount for _, bonus in self.bonuses(stat))
        minimum = 1 if stat in BODILY else 0
        return max(total, min(innate, minimum))

    def value(self, stat: Stat) -> int:
        """Returns a characteristic as it is used in play: rounded down."""
        return floor(self.exact(stat))

    def values(self) -> tuple[int, ...]:
        """Returns the whole profile, in order."""
        # For speed, only those that a bonus or a cap may alter are worked out in full.
        altered = STATS if self.capped else {bonus.stat for _, bonus in self.lasting(Bonus)}
        values = {stat: floor(self.innate[stat]) for stat in STATS}
        for stat in altered:
            values[stat] = self.value(stat)
        return tuple(values.values())

    def bonuses(self, stat: Stat) -> list[tuple[Holding, Bonus]]:
        if stat in self.locks:
            return []
        return [(holding, bonus) for holding, bonus in self.lasting(Bonus) if bonus.stat is stat]

    def of_kind(self, *kinds: Kind) -> list[Holding]:
        return [holding for holding in self.holdings.values() if holding.kind in kinds]

    def holdings_of(self, ref: str) -> list[Holding]:
        """Returns every holding that was gained from the entry with this ref."""
        if not self.held.get(ref):
            return []
        return [holding for holding in self.holdings.values() if holding.is_a(ref)]

    def tagged(self, tag: Tag) -> list[Holding]:
        return [holding for holding in self.holdings.values() if holding.tagged(tag)]

    def parts(self, whole: Holding) -> Iterator[Holding]:
        """Yields everything within a holding, at any depth."""
        if whole.id not in self._ids_of_wholes:
            return
        for holding in self.holdings.values():
            if holding.within == whole.id:
                yield holding
                yield from self.parts(holding)

    def includes_weapon(self, whole: Holding) -> bool:
        """Returns whether a holding is a weapon, or has one among its parts."""
        return whole.is_weapon or any(part.is_weapon for part in self.parts(whole))

    def is_spare(self, holding: Holding) -> bool:
        """Returns whether a holding is a second copy, which does nothing until given away."""
        return holding.tagged(Tag.SPARE) and any(part.is_spare_note for part in self.parts(holding))

    def root(self, holding: Holding) -> Holding:
        """Returns the outermost holding that this is a part of, or else the holding itself."""
        while holding.within is not None:
            holding = self.ever_held[holding.within]
        return holding

    def lasting(self, kind: type[E]) -> Iterator[tuple[Holding, E]]:
        """Yields each lasting effect of one type, with the holding that has it."""
        if kind not in self._lasting_by_type:
            self._lasting_by_type[kind] = [
                (holding, effect)
                for holding in self.holdings.values()
                for effect in holding.lasting
                if isinstance(effect, kind)
            ]
        return iter(self._lasting_by_type[kind])

    def has_attack(self, name: str) -> bool:
        return any(attack.name == name for _, attack in self.lasting(Attack))

    @property
    def attributes(self) -> int:
        return len(self.of_kind(Kind.ATTRIBUTE))

    @property
    def magic_level(self) -> int:
        return min(len(self.of_kind(Kind.MAGIC_LEVEL)), TOP_MAGIC_LEVEL)

    @property
    def magic_points(self) -> int:
        return max(0, sum(points.amount.constant for _, points in self.lasting(MagicPoints)))

    def apply(self, op: Operation, seq: int) -> None:
        """Applies one operation, from the step numbered `seq`."""
        self.operations_applied += 1
        self._lasting_by_type.clear()
        # A `match` on classes takes several times as long, and opening a sheet applies hundreds.
        if type(op) is Gain:
            self._gain(op)
        elif type(op) is Lose:
            self._lose(op.id)
        elif type(op) is Change:
            self._change(op, seq)
        else:
            self.apply_other(op)

    def apply_other(self, op: Operation) -> None:
        """Applies one of the less common operations. A subclass extends it with its own."""
        match op:
            case Lock():
                self.locks.setdefault(op.stat, op)
            case Forge():
                self._forge(op)
            case Reword() if op.id in self.holdings:
                self.holdings[op.id].name = op.name
                self.holdings[op.id].text = op.text
            case SetAttack() if op.id in self.holdings:
                self._set_attack(op)
            case Cap():
                self.capped = op.on
            case ChangeCount():
                previous = 0 if op.afresh else self.count
                self.count = max(0, previous + op.change)

    def after_detail(self, detail: Gain) -> None:
        """Called when a holding has gained a part with no rule. A subclass may act on that."""

    def _change(self, change: Change, seq: int) -> None:
        before = self.innate[change.stat]
        lock = self.locks.get(change.stat)
        after = before if lock else change.applied_to(before)
        locked_by = lock.because if lock else None
        self.innate[change.stat] = after
        self.terms.append(Term(seq, change, before, after, locked_by))
        holding = self.holdings.get(change.holding or 0)
        if holding and change.how is ChangeMode.ADD:
            _write_in_addition(holding, change)

    def _set_attack(self, op: SetAttack) -> None:
        holding = self.holdings[op.id]
        kept = [
            effect
            for effect in holding.lasting
            if not (isinstance(effect, Attack) and effect.name == op.replaces)
        ]
        holding.lasting = (*kept, op.attack) if op.attack else tuple(kept)

    def _gain(self, gain: Gain) -> None:
        if gain.id in self.ever_held:
            return
        rule = gain.rule
        name = gain.name
        text = gain.text
        if rule is not None:
            name = name or rule.name
            text = text or rule.text
        within = gain.within if gain.within in self.holdings else None
        holding = Holding(gain.id, gain.kind, rule, name, text, within, gain.lasting, gain.spare)
        self.holdings[gain.id] = holding
        self.ever_held[gain.id] = holding
        if within is not None:
            self._ids_of_wholes.add(within)
        if rule is not None:
            self.held[rule.ref] = self.held.get(rule.ref, 0) + 1
            for effect in gain.lasting:
                if isinstance(effect, ROLLED_POINTS):
                    _write_in_points(holding, rule)
                    break
        elif within is not None:
            self.after_detail(gain)

    def _lose(self, id: int) -> None:
        if id not in self.holdings:
            return
        for holding in [self.holdings[id], *self.parts(self.holdings[id])]:
            del self.holdings[holding.id]
            if holding.rule is not None:
                self.held[holding.rule.ref] -= 1
            if self.locks:
                self.locks = {
                    stat: lock for stat, lock in self.locks.items() if lock.holding != holding.id
                }

    def _forge(self, forge: Forge) -> None:
        if not (forge.id in self.holdings and forge.into in self.holdings):
            return
        for part in list(self.parts(self.holdings[forge.id])):
            # The part that gives the weapon's own attack is lost with it. The rest are its powers.
            if part.within == forge.id and not part.is_weapon:
                part.within = self.root(self.holdings[forge.into]).id
                self._ids_of_wholes.add(part.within)
        self._lose(forge.id)


def cached_until_changed(
    function: Callable[[CharacterState], T],
) -> Callable[[CharacterState], T]:
    """Makes a function of a state remember its last few results. Callers must not change those."""

    @lru_cache(maxsize=32)
    def cached(state: CharacterState, _operations_applied: int) -> T:
        return function(state)

    @wraps(function)
    def call(state: CharacterState) -> T:
        return cached(state, state.operations_applied)

    return call


def _write_in_points(holding: Holding, rule: Entry) -> None:
    """Puts the points that were rolled for a holding into its text."""
    written = [effect for effect in rule.effects if isinstance(effect, ROLLED_POINTS)]
    rolled = [effect for effect in holding.lasting if isinstance(effect, ROLLED_POINTS)]
    for dice, result in zip(written, rolled, strict=False):
        holding.text = with_result(holding.text, str(dice.amount), str(result.amount), _POINTS)


def _write_in_addition(holding: Holding, change: Change) -> None:
    """Puts an amount that was rolled for a characteristic into the holding's text."""
    if holding.rule is None:
        return
    for effect in holding.rule.effects:
        if isinstance(effect, Add) and effect.stat is change.stat:
            if isinstance(effect.amount, Dice):
                # The sign tells it from other dice, as in "a foe loses D6 W".
                written = f"+{effect.amount}".replace("+-", "-")
                result = format_signed(change.value)
                holding.text = with_result(holding.text, written, result, rf" {change.stat}\b")
            return
