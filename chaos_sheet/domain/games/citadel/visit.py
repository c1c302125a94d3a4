"""A hero, and where he stands. Every choice is a pause, so a game can be saved at any of them."""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, Self

from attrs import evolve, field, frozen
from attrs.validators import ge, le

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.citadel import terms
from chaos_sheet.domain.games.citadel.entries import FIGURE, Location, Monster, ReadyHero, Ware
from chaos_sheet.domain.games.citadel.terms import Alignment, Combat, Creed, Stat, has_word
from chaos_sheet.domain.history.snapshots import SnapshotStep, SnapshotSubject, SnapshotWriter
from chaos_sheet.domain.words import count
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry, Row, RuleError


@frozen
class Holding:
    name: str
    rule: Ware | None = None
    """None for something from another page, which does nothing here."""


@frozen(kw_only=True)
class Hero:
    calling: str = terms.CLASSES[0]
    alignment: Alignment = Alignment.NEUTRAL
    arms: int = field(validator=FIGURE)
    magic: int = field(validator=FIGURE)
    craft: int = field(validator=FIGURE)
    vitae: int = field(validator=[ge(1), le(terms.MOST)])
    wounds: int = field(default=0, validator=ge(0))
    gold: int = field(default=0, validator=ge(0))
    items: tuple[Holding, ...] = ()
    spells: tuple[Holding, ...] = ()

    @classmethod
    def ready_made(cls, ready: ReadyHero, library: Library) -> "Hero":
        figures: dict[str, Any] = {key: getattr(ready, key) for key in (*Stat, "gold")}
        hero = cls(calling=ready.calling, alignment=ready.alignment, **figures)
        for ref in ready.wares:
            hero = hero.given(library.entry(ref, Ware))
        return hero

    def is_of(self, creed: Creed | None) -> bool:
        return creed is not None and creed.covers(self.alignment, self.calling)

    def given(self, ware: Ware) -> "Hero":
        if ware.home == terms.SPELLS:
            return evolve(self, spells=(*self.spells, Holding(ware.name, ware)))
        return evolve(self, items=(*self.items, Holding(ware.name, ware)))

    def without(self, held: Holding) -> "Hero":
        """One copy of it."""
        items = list(self.items)
        spells = list(self.spells)
        (items if held in items else spells).remove(held)
        return evolve(self, items=tuple(items), spells=tuple(spells))

    @property
    def barred(self) -> dict[str, str]:
        """The names of Items that he may own but not use, each with the one that bars it."""
        found: dict[str, str] = {}
        for item in self.items:
            for word in item.rule.clashes if item.rule and item.name not in found else ():
                clashing = (
                    e.name for e in self.items if e.name != item.name and has_word(e.name, word)
                )
                found |= dict.fromkeys(clashing, item.name)
        return found

    @property
    def usable(self) -> list[Holding]:
        """A second copy adds nothing."""
        barred = self.barred
        return [
            each for name, each in {e.name: e for e in self.items}.items() if name not in barred
        ]


def holdings(names: Iterable[str], known: Iterable[Ware]) -> tuple[Holding, ...]:
    """From what is typed."""
    rules = {each.name.casefold(): each for each in known}
    tidy = (" ".join(name.split()) for name in names if name.strip())
    return tuple(Holding(r.name, r) if (r := rules.get(n.casefold())) else Holding(n) for n in tidy)


@frozen(kw_only=True)
class Bout:
    monster: Monster
    combat: Combat
    wounds: int = 0
    """The monster's."""
    mutations: tuple[Stat, ...] = ()
    gains: tuple[Stat, ...] = ()
    """The hero's, for this combat."""
    blast_due: bool = False
    cast: tuple[Ware, ...] = ()
    rounds: int = 0

    def rating(self, stat: Stat) -> int:
        return int(getattr(self.monster, stat)) + self.mutations.count(stat)


class Phase(StrEnum):
    READY = auto()
    TRIAL = auto()
    FIGHT = auto()
    SHOP = auto()
    AWAY = auto()
    FALLEN = auto()


@frozen(kw_only=True)
class Visit:
    hero: Hero
    location: Location
    phase: Phase = Phase.READY
    turn: int = field(default=0, validator=ge(0))
    """How many he has begun."""
    encounter: Row | None = None
    done: int = field(default=0, validator=ge(0))
    """How many of the encounter's effects he has met."""
    bout: Bout | None = None
    slain: int = 0
    had_free: tuple[str, ...] = ()
    """The offers that he has had for nothing this turn."""

    def __attrs_post_init__(self) -> None:
        if self.phase is Phase.FIGHT and self.bout is None:
            raise ValueError('a fight needs a "bout"')

    def bonuses(self, stat: Stat) -> list[str]:
        """Each is +1. None is stored in the hero, so none can pile up or outlast its time."""
        in_turn = self.phase in (Phase.TRIAL, Phase.FIGHT, Phase.SHOP)
        boosted = in_turn and self.hero.is_of(self.location.favours)
        turn = (
            [f"{self.location.favours}, for this turn"] * boosted * self.location.boosts.count(stat)
        )
        return turn + ["For this combat"] * (self.bout.gains.count(stat) if self.bout else 0)

    def rating(self, stat: Stat) -> int:
        return int(getattr(self.hero, stat)) + len(self.bonuses(stat))

    def with_hero(self, **changes: Any) -> "Visit":
        return evolve(self, hero=evolve(self.hero, **changes))

    def with_bout(self, **changes: Any) -> "Visit":
        assert self.bout is not None
        return evolve(self, bout=evolve(self.bout, **changes))


@frozen(kw_only=True)
class VisitStep(SnapshotStep):
    visit: Visit | None = None


@frozen(kw_only=True)
class Adventure(SnapshotSubject):
    game = "citadel"
    step_kind = VisitStep
    prints_ranges = True
    aid: tuple[Entry, ...] = ()
    """The location's encounters and offers, and all they lead to, as of his last turn."""
    steps: tuple[VisitStep, ...] = ()

    def __attrs_post_init__(self) -> None:
        if self.steps and not self.steps[0].visit:
            raise ValueError('its first step has no "visit"')

    @cached_property
    def visit(self) -> Visit:
        return next(step.visit for step in reversed(self.steps) if step.visit)

    @property
    def held(self) -> tuple[Visit, tuple[Entry, ...]]:
        return self.visit, self.aid

    @property
    def this_turn(self) -> list[VisitStep]:
        """The last step that follows from no other, and all since."""
        starts = [n for n, step in enumerate(self.steps) if step.cause is None]
        return list(self.steps[max(starts, default=0) :])

    def entry(self, ref: str | None) -> Entry | None:
        return next((each for each in self.aid if each.ref == ref), None)


class AdventureWriter(SnapshotWriter[Adventure]):
    def __init__(self, draft: Draft, subject: Adventure, visit: Visit | None = None) -> None:
        super().__init__(draft, subject)
        self.visit = visit or subject.visit

    @classmethod
    def of(cls, draft: Draft, id: str, *phases: Phase) -> Self:
        narrator = super().of(draft, id)
        if phases and narrator.visit.phase not in phases:
            raise RuleError("That cannot be done just now.")
        return narrator

    @property
    def hero(self) -> Hero:
        return self.visit.hero

    @property
    def bout(self) -> Bout:
        assert self.visit.bout is not None
        return self.visit.bout

    def go_on(self, occasion: str) -> None:
        self.begin(occasion, self.snapshot().this_turn[0].seq)

    def set(self, **changes: Any) -> None:
        self.visit = evolve(self.visit, **changes)

    def give(self, ware: Ware) -> None:
        self.set(hero=self.hero.given(ware))

    def heal(self, wounds: int) -> None:
        healed = min(wounds, self.hero.wounds)
        self.visit = self.visit.with_hero(wounds=self.hero.wounds - healed)
        self.note(f"You heal {count(healed, 'Wound')}.")

    def changes(self) -> dict[str, Any]:
        return {"visit": self.visit}
