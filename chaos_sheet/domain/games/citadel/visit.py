"""A hero, the state of his visit to a location, and its history.

The state is complete at every choice, so a game can be saved at any of them.
"""

from collections.abc import Iterable
from enum import StrEnum, auto
from functools import cached_property
from typing import Any, Self

from attrs import evolve, field, frozen
from attrs.validators import ge, le

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.citadel import table_ids
from chaos_sheet.domain.games.citadel.entries import (
    FIGURE,
    MOST,
    Location,
    Monster,
    ReadyHero,
    Ware,
)
from chaos_sheet.domain.games.citadel.enums import CLASSES, Alignment, Combat, Creed, Stat
from chaos_sheet.domain.games.citadel.names import has_word
from chaos_sheet.domain.history.snapshots import (
    Assembled,
    SnapshotStep,
    SnapshotSubject,
    SnapshotWriter,
)
from chaos_sheet.domain.words import count
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry, Row, RuleError


@frozen
class Holding(Assembled):
    """An Item or a Spell that a hero has."""

    name: str
    rule: Ware | None = None
    """None for something from elsewhere in the gamebook, which does nothing here."""

    def reassembled(self, changed: Entry, library: Library) -> "Holding":
        return evolve(self, name=changed.name)


@frozen(kw_only=True)
class Hero:
    """A hero's own profile and possessions, without temporary bonuses. `calling` is his class."""

    calling: str = CLASSES[0]
    alignment: Alignment = Alignment.NEUTRAL
    arms: int = field(validator=FIGURE)
    magic: int = field(validator=FIGURE)
    craft: int = field(validator=FIGURE)
    vitae: int = field(validator=[ge(1), le(MOST)])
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
        """Returns the hero with an Item or a Spell added."""
        if ware.home == table_ids.SPELLS:
            return evolve(self, spells=(*self.spells, Holding(ware.name, ware)))
        return evolve(self, items=(*self.items, Holding(ware.name, ware)))

    def without(self, held: Holding) -> "Hero":
        """Returns the hero with one copy of an Item or a Spell removed."""
        items = list(self.items)
        spells = list(self.spells)
        if held in items:
            items.remove(held)
        else:
            spells.remove(held)
        return evolve(self, items=tuple(items), spells=tuple(spells))

    @property
    def barred(self) -> dict[str, str]:
        """The names of the Items that he may own but not use, each with the one that bars it."""
        barred_by: dict[str, str] = {}
        for item in self.items:
            if not item.rule or item.name in barred_by:
                continue
            for word in item.rule.clashes:
                for other in self.items:
                    if other.name != item.name and has_word(other.name, word):
                        barred_by[other.name] = item.name
        return barred_by

    @property
    def usable(self) -> list[Holding]:
        """The Items that he may use, one of each name: a second copy adds nothing."""
        barred = self.barred
        by_name = {item.name: item for item in self.items}
        return [item for item in by_name.values() if item.name not in barred]


def holdings(names: Iterable[str], known: Iterable[Ware]) -> tuple[Holding, ...]:
    """Returns a holding for each typed name that is not blank, with its rule if one is known."""
    wares_by_name = {ware.name.casefold(): ware for ware in known}
    held = []
    for typed in names:
        name = " ".join(typed.split())
        if not name:
            continue
        if ware := wares_by_name.get(name.casefold()):
            held.append(Holding(ware.name, ware))
        else:
            held.append(Holding(name))
    return tuple(held)


@frozen(kw_only=True)
class Bout:
    """A combat in progress."""

    monster: Monster
    combat: Combat
    wounds: int = 0
    """The Wounds that the monster has taken."""
    mutations: tuple[Stat, ...] = ()
    """The monster's bonuses: a stat for each +1."""
    gains: tuple[Stat, ...] = ()
    """The hero's bonuses for this combat: a stat for each +1."""
    blast_due: bool = False
    cast: tuple[Ware, ...] = ()
    rounds: int = 0

    def rating(self, stat: Stat) -> int:
        """Returns one of the monster's stats, with its mutations counted in."""
        return int(getattr(self.monster, stat)) + self.mutations.count(stat)


class Phase(StrEnum):
    """The point that a visit has reached, which decides what the player may do next."""

    READY = auto()
    TRIAL = auto()
    FIGHT = auto()
    SHOP = auto()
    AWAY = auto()
    FALLEN = auto()


@frozen(kw_only=True)
class Visit:
    """The whole state of a hero's game at one moment."""

    hero: Hero
    location: Location
    phase: Phase = Phase.READY
    turn: int = field(default=0, validator=ge(0))
    """How many turns he has begun."""
    encounter: Row | None = None
    done: int = field(default=0, validator=ge(0))
    """How many of the encounter's effects he has met."""
    bout: Bout | None = None
    slain: int = 0
    had_free: tuple[str, ...] = ()
    """The ids of the offers that he has had for nothing this turn."""

    def __attrs_post_init__(self) -> None:
        if self.phase is Phase.FIGHT and self.bout is None:
            raise ValueError('a fight needs a "bout"')

    def bonuses(self, stat: Stat) -> list[str]:
        """Returns the reason for each +1 that the hero has to a stat just now.

        Bonuses are never stored in the hero, so none can pile up or outlast its time.
        """
        reasons = []
        in_turn = self.phase in (Phase.TRIAL, Phase.FIGHT, Phase.SHOP)
        if in_turn and self.hero.is_of(self.location.favours):
            reason = f"{self.location.favours}, for this turn"
            reasons += [reason] * self.location.boosts.count(stat)
        if self.bout:
            reasons += ["For this combat"] * self.bout.gains.count(stat)
        return reasons

    def rating(self, stat: Stat) -> int:
        """Returns one of the hero's stats, with his bonuses counted in."""
        return int(getattr(self.hero, stat)) + len(self.bonuses(stat))

    def with_hero(self, **changes: Any) -> "Visit":
        return evolve(self, hero=evolve(self.hero, **changes))

    def with_bout(self, **changes: Any) -> "Visit":
        assert self.bout is not None
        return evolve(self, bout=evolve(self.bout, **changes))


@frozen(kw_only=True)
class VisitStep(SnapshotStep):
    """One step in a hero's history, with the state that it left."""

    visit: Visit | None = None


@frozen(kw_only=True)
class Adventure(SnapshotSubject):
    """A hero and his history, as they are saved in a campaign."""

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
        """The steps of the current turn: the last one in play that has no cause, and all since."""
        starts = [
            index for index, step in enumerate(self.steps) if step.visit and step.cause is None
        ]
        return list(self.steps[max(starts, default=0) :])

    def entry(self, ref: str | None) -> Entry | None:
        """Returns the adventure's own copy of an entry, or None if it has none."""
        return next((entry for entry in self.aid if entry.ref == ref), None)


class AdventureWriter(SnapshotWriter[Adventure]):
    """A writer of a hero's steps. A command changes `visit`, and the step records it."""

    def __init__(self, draft: Draft, subject: Adventure, visit: Visit | None = None) -> None:
        super().__init__(draft, subject)
        self.visit = visit or subject.visit

    @classmethod
    def of(cls, draft: Draft, id: str, *phases: Phase) -> Self:
        """Returns a writer. If phases are given, raises RuleError unless he is in one of them."""
        writer = super().of(draft, id)
        if phases and writer.visit.phase not in phases:
            raise RuleError("That cannot be done just now.")
        return writer

    @property
    def hero(self) -> Hero:
        return self.visit.hero

    @property
    def bout(self) -> Bout:
        assert self.visit.bout is not None
        return self.visit.bout

    def go_on(self, occasion: str) -> None:
        """Begins a step that belongs to the current turn."""
        self.begin(occasion, self.snapshot().this_turn[0].seq)

    def set(self, **changes: Any) -> None:
        """Changes fields of the visit."""
        self.visit = evolve(self.visit, **changes)

    def give(self, ware: Ware) -> None:
        self.set(hero=self.hero.given(ware))

    def heal(self, wounds: int) -> None:
        healed = min(wounds, self.hero.wounds)
        self.visit = self.visit.with_hero(wounds=self.hero.wounds - healed)
        self.note(f"You heal {count(healed, 'Wound')}.")

    def end_turn(self, phase: Phase) -> None:
        """Ends the turn and its bonuses. He heals if losing one to Vitae would fell him."""
        self.set(phase=phase)
        if self.hero.wounds >= self.hero.vitae:
            self.heal(self.hero.wounds - self.hero.vitae + 1)

    def changes(self) -> dict[str, Any]:
        return {"visit": self.visit}
