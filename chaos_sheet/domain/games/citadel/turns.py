"""Arriving, a turn's encounter, and staying or leaving."""

from collections.abc import Iterator

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.citadel import chances, terms
from chaos_sheet.domain.games.citadel import effects as fx
from chaos_sheet.domain.games.citadel.combat import TWO_DICE, engage, roll
from chaos_sheet.domain.games.citadel.entries import Location, Offer, Ware
from chaos_sheet.domain.games.citadel.terms import Stat, has_word
from chaos_sheet.domain.games.citadel.visit import (
    Adventure,
    AdventureWriter,
    Hero,
    Holding,
    Phase,
    Visit,
)
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.domain.words import count
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, ask, roll_table
from chaos_sheet.engine.requests import RollTable, Seed
from chaos_sheet.engine.tables import Entry, Row, RuleError


def aid_for(library: Library, location: Location) -> tuple[Entry, ...]:
    """Its encounters and offers, and all that they lead to."""
    stock = (each for each in library.entries(terms.SHOP, Offer) if each.location == location.id)
    waiting: list[Entry] = [*library.table(location.encounters).entries, *stock]
    found: dict[str, Entry] = {}
    for entry in waiting:
        if entry.ref not in found:
            found[entry.ref] = entry
            for to in (each for each in entry.references() if each.kind is not Location):
                waiting += (
                    [library.entry(to.target, to.kind)]
                    if to.kind
                    else library.table(to.target).entries
                )
    return tuple(found.values())


@frozen
class NewHero:
    name: str
    hero: Hero
    location: Location

    def __call__(self, draft: Draft) -> Procedure[str]:
        seed = yield from ask(Seed("His sigil"))
        id = subject_id(self.name, draft.base.sequence + 1)
        aid = aid_for(draft.library, self.location)
        adventure = Adventure(id=id, name=self.name, seed=seed, aid=aid)
        story = AdventureWriter(draft, adventure, Visit(hero=self.hero, location=self.location))
        story.begin(self.location.name)
        story.note(self.location.text or "You arrive.")
        _check_wounds(story)
        return id


@frozen
class Revise:
    """By hand, such as for what happened on the gamebook's other pages."""

    id: str
    name: str
    hero: Hero

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        story = AdventureWriter.of(draft, self.id)
        story.subject = evolve(story.subject, name=self.name)
        if self.hero != story.hero:
            story.go_on("Changed by hand")
            story.set(hero=self.hero)
            if story.visit.phase is Phase.FALLEN and self.hero.wounds < self.hero.vitae:
                story.set(phase=Phase.READY)
            _check_wounds(story)
        return self.id


def cures(visit: Visit) -> list[tuple[Holding, fx.Heal]]:
    """The Items that he could give up now."""
    can = visit.phase is Phase.READY and visit.hero.wounds
    return [
        (item, heal)
        for item in (visit.hero.usable if can else ())
        for heal in (fx.effects_of(item.rule, fx.Heal)[:1] if item.rule else ())
        if not heal.word or has_word(visit.location.name, heal.word)
    ]


@frozen
class UseCure:
    id: str
    item: Holding

    def __call__(self, draft: Draft) -> Procedure[str]:
        story = AdventureWriter.of(draft, self.id, Phase.READY)
        heal = next((heal for item, heal in cures(story.visit) if item == self.item), None)
        if heal is None:
            raise RuleError(f"{self.item.name} cannot be used now.")
        story.go_on(f"You give up a {self.item.name}")
        story.set(hero=story.hero.without(self.item))
        die = yield from roll("The healing", "healing")
        story.heal((die + 1) // 2 if heal.halved else die)
        return self.id


@frozen
class TakeTurn:
    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        story = AdventureWriter.of(draft, self.id, Phase.READY)
        library = draft.library
        location = library.entry(story.visit.location.ref, Location)
        turn = story.visit.turn + 1
        story.begin(f"Turn {turn}")
        story.subject = evolve(story.subject, aid=aid_for(library, location))
        story.set(location=location, phase=Phase.SHOP, turn=turn, encounter=None, had_free=())
        table = library.table(location.encounters)
        yield from meet(story, (yield from roll_table(RollTable(table.name, table), story.throws)))
        return self.id


def meet(story: AdventureWriter, row: Row) -> Procedure[None]:
    story.set(encounter=row, done=0)
    story.note(f"{row.name}. {row.text}".strip())
    yield from carry_on(story)


def carry_on(story: AdventureWriter) -> Procedure[None]:
    """Through the encounter's effects, until one stops him."""
    effects = story.visit.encounter.effects if story.visit.encounter else ()
    while story.visit.phase is Phase.SHOP and story.visit.done < len(effects):
        effect = effects[story.visit.done]
        story.set(done=story.visit.done + 1)
        match effect:
            case fx.Fight():
                yield from engage(story, effect)
            case fx.Trial():
                story.set(phase=Phase.TRIAL)
            case fx.Gate():
                yield from _gate(story, effect)
            case fx.Fortune():
                _fortune(story, effect)


def trial_of(visit: Visit) -> fx.Trial | None:
    offered = visit.encounter if visit.phase is Phase.TRIAL else None
    met = reversed(offered.effects[: visit.done] if offered else ())
    return next((each for each in met if isinstance(each, fx.Trial)), None)


@frozen
class Answer:
    """To an optional test."""

    id: str
    tries: bool

    def __call__(self, draft: Draft) -> Procedure[str]:
        story = AdventureWriter.of(draft, self.id, Phase.TRIAL)
        trial = trial_of(story.visit)
        story.go_on("You try" if self.tries else "You decline")
        if self.tries and trial:
            most = chances.needed(story.visit, trial)
            die = yield from roll(f"The test: {most} or less", "trial")
            prize = story.library.entry(trial.prize, Ware)
            story.note(f"A {die}: {prize.name} {'is yours' if die <= most else 'slips away'}.")
            if die <= most:
                story.give(prize)
        story.set(phase=Phase.SHOP)
        yield from carry_on(story)
        return self.id


@frozen
class EndTurn:
    id: str
    stays: bool

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        story = AdventureWriter.of(draft, self.id, Phase.SHOP, Phase.READY)
        story.go_on("You stay" if self.stays else f"You leave for {story.visit.location.outside}")
        story.set(phase=Phase.READY if self.stays else Phase.AWAY)
        return self.id


@frozen
class Arrive:
    id: str
    location: Location

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        story = AdventureWriter.of(draft, self.id, Phase.AWAY)
        story.begin(self.location.name)
        story.note(self.location.text or "You arrive.")
        story.subject = evolve(story.subject, aid=aid_for(draft.library, self.location))
        story.set(location=self.location, phase=Phase.READY, encounter=None)
        return self.id


def passes(hero: Hero, gate: fx.Gate) -> Iterator[Holding]:
    return (item for item in hero.items if has_word(item.name, gate.word))


def _gate(story: AdventureWriter, gate: fx.Gate) -> Procedure[None]:
    if token := next(passes(story.hero, gate), None):
        story.note(f"You show your {token.name}, and are let through.")
        return
    might = story.visit.rating(Stat.ARMS) + story.visit.rating(Stat.MAGIC)
    rolled = yield from roll(f"The gate: {might} or less lets you stay", "gate", TWO_DICE)
    if rolled <= might:
        story.note(f"{rolled} against your {might}: you force your way past.")
    else:
        story.note(
            f"{rolled} against your {might}: you are cast out to {story.visit.location.outside}."
        )
        story.set(phase=Phase.AWAY)


def _fortune(story: AdventureWriter, fortune: fx.Fortune) -> None:
    if gold := max(fortune.gold, -story.hero.gold):
        story.visit = story.visit.with_hero(gold=story.hero.gold + gold)
        story.note(f"You {'gain' if gold > 0 else 'lose'} {abs(gold)} Gold.")
    if fortune.prize:
        story.give(prize := story.library.entry(fortune.prize, Ware))
        story.note(f"You gain {prize.name}.")
    if fortune.wounds < 0:
        story.heal(-fortune.wounds)
    elif fortune.wounds:
        story.visit = story.visit.with_hero(wounds=story.hero.wounds + fortune.wounds)
        story.note(f"You take {count(fortune.wounds, 'Wound')}.")
        _check_wounds(story)


def _check_wounds(story: AdventureWriter) -> None:
    if story.hero.wounds >= story.visit.rating(Stat.VITAE):
        story.note("You have fallen.")
        story.set(phase=Phase.FALLEN, bout=None)
