"""How a character stands: his starting profile with his steps applied to it."""

from collections import Counter
from collections.abc import Iterable, Iterator
from math import floor
from typing import TypeVar

from attrs import define, frozen

from chaos_sheet.domain.wfrp.effects import Attack, Bonus, MagicPoints
from chaos_sheet.domain.wfrp.entries import TOP_MAGIC_LEVEL
from chaos_sheet.domain.wfrp.enums import Kind, Tag
from chaos_sheet.domain.wfrp.operations import (
    Cap,
    Change,
    ChangeCount,
    CharacterStep,
    Forge,
    Gain,
    Lock,
    Lose,
    Operation,
    Reword,
)
from chaos_sheet.domain.wfrp.profile import BODILY, CAPS, STATS, Number, Profile, Stat
from chaos_sheet.engine.tables import Effect, Entry

E = TypeVar("E", bound=Effect)


@define
class Holding:
    """A gift, attribute, skill or anything else that he has."""

    id: int
    kind: Kind
    rule: Entry | None
    name: str
    text: str
    within: int | None
    lasting: tuple[Effect, ...]
    is_spare_note: bool

    def tagged(self, tag: Tag) -> bool:
        return self.rule is not None and tag in self.rule.tags

    def is_a(self, ref: str) -> bool:
        return self.rule is not None and self.rule.ref == ref


@frozen
class Term:
    """One line in the sum of a characteristic."""

    seq: int
    change: Change
    before: Number
    after: Number
    locked_by: str | None


class CharacterState:
    """A profile with its steps applied. Only a writer applies more; to all else it is read-only."""

    def __init__(self, start: Profile, steps: Iterable[CharacterStep] = ()) -> None:
        self.start = start
        self.innate: dict[Stat, Number] = dict(start)
        """The profile before the bonuses of things held."""
        self.terms: list[Term] = []
        self.locks: dict[Stat, Lock] = {}
        self.holdings: dict[int, Holding] = {}
        self.ever_held: dict[int, Holding] = {}
        self.held: Counter[str] = Counter()
        """How many of each rule he holds, by ref."""
        self.count = 1
        """How many creatures share this sheet."""
        self.capped = False
        for step in steps:
            for op in step.ops:
                self.fold(op, step.seq)

    def exact(self, stat: Stat) -> Number:
        total = self.uncapped(stat)
        return min(total, CAPS.get(stat, total)) if self.capped else total

    def uncapped(self, stat: Stat) -> Number:
        innate = self.innate[stat]
        total = innate + sum(bonus.amount for _, bonus in self.bonuses(stat))
        return max(total, min(innate, 1 if stat in BODILY else 0))

    def value(self, stat: Stat) -> int:
        return floor(self.exact(stat))

    def values(self) -> tuple[int, ...]:
        """The whole profile, in order."""
        summed = STATS if self.capped else {bonus.stat for _, bonus in self.lasting(Bonus)}
        return tuple(self.value(s) if s in summed else floor(self.innate[s]) for s in STATS)

    def bonuses(self, stat: Stat) -> list[tuple[Holding, Bonus]]:
        if stat in self.locks:
            return []
        return [(holding, bonus) for holding, bonus in self.lasting(Bonus) if bonus.stat is stat]

    def of_kind(self, *kinds: Kind) -> list[Holding]:
        return [holding for holding in self.holdings.values() if holding.kind in kinds]

    def traits(self) -> list[Holding]:
        """Each once. One with no text is only there for conditions to test."""
        return list(
            {trait.name: trait for trait in self.of_kind(Kind.TRAIT) if trait.text}.values()
        )

    def holding_each(self, ref: str) -> list[Holding]:
        return [holding for holding in self.holdings.values() if holding.is_a(ref)]

    def tagged(self, tag: Tag) -> list[Holding]:
        return [holding for holding in self.holdings.values() if holding.tagged(tag)]

    def parts(self, whole: Holding) -> Iterator[Holding]:
        """Everything within a holding, at any depth."""
        for holding in self.holdings.values():
            if holding.within == whole.id:
                yield holding
                yield from self.parts(holding)

    def is_spare(self, holding: Holding) -> bool:
        return holding.tagged(Tag.SPARE) and any(part.is_spare_note for part in self.parts(holding))

    def root(self, holding: Holding) -> Holding:
        while holding.within is not None:
            holding = self.ever_held[holding.within]
        return holding

    def lasting(self, kind: type[E]) -> Iterator[tuple[Holding, E]]:
        for holding in self.holdings.values():
            for effect in holding.lasting:
                if isinstance(effect, kind):
                    yield holding, effect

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

    def fold(self, op: Operation, seq: int) -> None:
        match op:
            case Gain():
                self._gain(op)
            case Change():
                self._change(op, seq)
            case Lose():
                self._lose(op.id)
            case Lock():
                self.locks.setdefault(op.stat, op)
            case Forge():
                self._forge(op)
            case Reword() if op.id in self.holdings:
                self.holdings[op.id].name = op.name
                self.holdings[op.id].text = op.text
            case Cap():
                self.capped = op.on
            case ChangeCount():
                self.count = max(0, op.change + (0 if op.afresh else self.count))
            case _:
                self.fold_other(op)

    def fold_other(self, op: Operation) -> None:
        """For a subclass that has operations of its own."""

    def _change(self, change: Change, seq: int) -> None:
        before = self.innate[change.stat]
        lock = self.locks.get(change.stat)
        after = self.innate[change.stat] = before if lock else change.applied_to(before)
        self.terms.append(Term(seq, change, before, after, lock.because if lock else None))

    def _gain(self, gain: Gain) -> None:
        if gain.id in self.ever_held:
            return
        rule = gain.rule
        name = gain.name or (rule.name if rule else "")
        text = gain.text or (rule.text if rule else "")
        within = gain.within if gain.within in self.holdings else None
        holding = Holding(gain.id, gain.kind, rule, name, text, within, gain.lasting, gain.spare)
        self.holdings[gain.id] = self.ever_held[gain.id] = holding
        if rule is not None:
            self.held[rule.ref] = self.held.get(rule.ref, 0) + 1

    def _lose(self, id: int) -> None:
        if id not in self.holdings:
            return
        for holding in [self.holdings[id], *self.parts(self.holdings[id])]:
            del self.holdings[holding.id]
            if holding.rule is not None:
                self.held[holding.rule.ref] -= 1
            if self.locks:
                self.locks = {
                    s: lock for s, lock in self.locks.items() if lock.holding != holding.id
                }

    def _forge(self, forge: Forge) -> None:
        if not (forge.id in self.holdings and forge.into in self.holdings):
            return
        for part in list(self.parts(self.holdings[forge.id])):
            is_its_shape = any(isinstance(e, Attack) and e.weapon for e in part.lasting)
            if part.within == forge.id and not is_its_shape:
                part.within = self.root(self.holdings[forge.into]).id
        self._lose(forge.id)
