"""The commands for a turn: arriving, meeting an encounter, and staying or leaving."""

from collections import deque
from collections.abc import Iterator

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.citadel import chances, table_ids
from chaos_sheet.domain.games.citadel import effects as fx
from chaos_sheet.domain.games.citadel.combat import TWO_DICE, engage, roll
from chaos_sheet.domain.games.citadel.entries import Location, Offer, Ware
from chaos_sheet.domain.games.citadel.enums import Stat
from chaos_sheet.domain.games.citadel.names import has_word
from chaos_sheet.domain.games.citadel.visit import (
    Adventure,
    AdventureWriter,
    Hero,
    Holding,
    Phase,
    Visit,
)
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.domain.phrases import with_article
from chaos_sheet.domain.words import count
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure, ask, roll_table
from chaos_sheet.engine.requests import RollTable, Seed
from chaos_sheet.engine.tables import Entry, Row, RuleError


def aid_for(library: Library, location: Location) -> tuple[Entry, ...]:
    """Returns a location's encounters and offers, and every entry that they lead to."""
    stock = [
        offer for offer in library.entries(table_ids.SHOP, Offer) if offer.location == location.id
    ]
    waiting: deque[Entry] = deque([*library.table(location.encounters).entries, *stock])
    found: dict[str, Entry] = {}
    while waiting:
        entry = waiting.popleft()
        if entry.ref in found:
            continue
        found[entry.ref] = entry
        for reference in entry.references():
            if reference.kind is None:
                # A reference without a kind names a whole table.
                waiting.extend(library.table(reference.target).entries)
            elif reference.kind is not Location:
                waiting.append(library.entry(reference.target, reference.kind))
    return tuple(found.values())


@frozen
class NewHero:
    """A command that adds a hero to the campaign, at a location."""

    name: str
    hero: Hero
    location: Location

    def __call__(self, draft: Draft) -> Procedure[str]:
        seed = yield from ask(Seed("His sigil"))
        id = subject_id(self.name, draft.base.sequence + 1)
        aid = aid_for(draft.library, self.location)
        adventure = Adventure(id=id, name=self.name, seed=seed, aid=aid)
        writer = AdventureWriter(draft, adventure, Visit(hero=self.hero, location=self.location))
        writer.begin(self.location.name)
        writer.note(self.location.text or "You arrive.")
        _check_wounds(writer)
        return id


@frozen
class Revise:
    """A command that edits a hero by hand, such as for events elsewhere in the gamebook."""

    id: str
    name: str
    hero: Hero

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        writer = AdventureWriter.of(draft, self.id)
        writer.subject = evolve(writer.subject, name=self.name)
        if self.hero != writer.hero:
            writer.go_on("Changed by hand")
            writer.set(hero=self.hero)
            if writer.visit.phase is Phase.FALLEN and self.hero.wounds < self.hero.vitae:
                writer.set(phase=Phase.READY)
            _check_wounds(writer)
        return self.id


def cures(visit: Visit) -> list[tuple[Holding, fx.Heal]]:
    """Returns the Items that he could give up now to heal, each with its healing effect."""
    if visit.phase is not Phase.READY or not visit.hero.wounds:
        return []
    found = []
    for item in visit.hero.usable:
        heals = fx.effects_of(item.rule, fx.Heal) if item.rule else []
        if not heals:
            continue
        heal = heals[0]
        if not heal.word or has_word(visit.location.name, heal.word):
            found.append((item, heal))
    return found


@frozen
class UseCure:
    """A command that gives up an Item to heal Wounds."""

    id: str
    item: Holding

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = AdventureWriter.of(draft, self.id, Phase.READY)
        heal = next((heal for item, heal in cures(writer.visit) if item == self.item), None)
        if heal is None:
            raise RuleError(f"{self.item.name} cannot be used now.")
        writer.go_on(f"You give up {with_article(self.item.name)}")
        writer.set(hero=writer.hero.without(self.item))
        die = yield from roll("The healing", "healing")
        writer.heal((die + 1) // 2 if heal.halved else die)
        return self.id


@frozen
class TakeTurn:
    """A command that begins a turn and rolls its encounter."""

    id: str

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = AdventureWriter.of(draft, self.id, Phase.READY)
        library = draft.library
        location = library.entry(writer.visit.location.ref, Location)
        turn = writer.visit.turn + 1
        writer.begin(f"Turn {turn}")
        writer.subject = evolve(writer.subject, aid=aid_for(library, location))
        writer.set(location=location, phase=Phase.SHOP, turn=turn, encounter=None, had_free=())
        table = library.table(location.encounters)
        encounter = yield from roll_table(RollTable(table.name, table), writer.throws)
        yield from meet(writer, encounter)
        return self.id


def meet(writer: AdventureWriter, row: Row) -> Procedure[None]:
    """Begins an encounter and applies its effects, until one needs the player."""
    writer.set(encounter=row, done=0)
    writer.note(f"{row.name}. {row.text}".strip())
    yield from carry_on(writer)


def carry_on(writer: AdventureWriter) -> Procedure[None]:
    """Applies the encounter's remaining effects, until one moves him out of the shop phase."""
    effects = writer.visit.encounter.effects if writer.visit.encounter else ()
    while writer.visit.phase is Phase.SHOP and writer.visit.done < len(effects):
        effect = effects[writer.visit.done]
        writer.set(done=writer.visit.done + 1)
        match effect:
            case fx.Fight():
                yield from engage(writer, effect)
            case fx.Trial():
                writer.set(phase=Phase.TRIAL)
            case fx.Gate():
                yield from _meet_gate(writer, effect)
            case fx.Fortune():
                _apply_fortune(writer, effect)


def trial_of(visit: Visit) -> fx.Trial | None:
    """Returns the optional test that is waiting for an answer, if there is one."""
    if visit.phase is not Phase.TRIAL or not visit.encounter:
        return None
    for effect in reversed(visit.encounter.effects[: visit.done]):
        if isinstance(effect, fx.Trial):
            return effect
    return None


@frozen
class Answer:
    """A command that tries or declines an optional test."""

    id: str
    tries: bool

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = AdventureWriter.of(draft, self.id, Phase.TRIAL)
        trial = trial_of(writer.visit)
        writer.go_on("You try" if self.tries else "You decline")
        if self.tries and trial:
            highest_pass = chances.needed(writer.visit, trial)
            die = yield from roll(f"The test: {highest_pass} or less", "trial")
            prize = writer.library.entry(trial.prize, Ware)
            if die <= highest_pass:
                writer.note(f"A {die}: {prize.name} is yours.")
                writer.give(prize)
            else:
                writer.note(f"A {die}: {prize.name} slips away.")
        writer.set(phase=Phase.SHOP)
        yield from carry_on(writer)
        return self.id


@frozen
class EndTurn:
    """A command that ends the turn after its encounter, with the hero staying or leaving."""

    id: str
    stays: bool

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        writer = AdventureWriter.of(draft, self.id, Phase.SHOP)
        writer.go_on("You stay" if self.stays else f"You leave for {writer.visit.location.outside}")
        writer.end_turn(Phase.READY if self.stays else Phase.AWAY)
        return self.id


@frozen
class Arrive:
    """A command that brings a hero who is away to a location."""

    id: str
    location: Location

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        writer = AdventureWriter.of(draft, self.id, Phase.AWAY)
        writer.begin(self.location.name)
        writer.note(self.location.text or "You arrive.")
        writer.subject = evolve(writer.subject, aid=aid_for(draft.library, self.location))
        writer.set(location=self.location, phase=Phase.READY, encounter=None)
        return self.id


def passes(hero: Hero, gate: fx.Gate) -> Iterator[Holding]:
    """Returns the hero's Items that let him through a gate without a roll."""
    return (item for item in hero.items if has_word(item.name, gate.word))


def _meet_gate(writer: AdventureWriter, gate: fx.Gate) -> Procedure[None]:
    if token := next(passes(writer.hero, gate), None):
        writer.note(f"You show your {token.name}, and are let through.")
        return
    might = writer.visit.rating(Stat.ARMS) + writer.visit.rating(Stat.MAGIC)
    rolled = yield from roll(f"The gate: {might} or less lets you stay", "gate", TWO_DICE)
    if rolled <= might:
        writer.note(f"{rolled} against your {might}: you force your way past.")
    else:
        writer.note(
            f"{rolled} against your {might}: you are cast out to {writer.visit.location.outside}."
        )
        writer.end_turn(Phase.AWAY)


def _apply_fortune(writer: AdventureWriter, fortune: fx.Fortune) -> None:
    # He cannot lose more Gold than he has.
    gold = max(fortune.gold, -writer.hero.gold)
    if gold:
        writer.visit = writer.visit.with_hero(gold=writer.hero.gold + gold)
        writer.note(f"You {'gain' if gold > 0 else 'lose'} {abs(gold)} Gold.")
    if fortune.prize:
        prize = writer.library.entry(fortune.prize, Ware)
        writer.give(prize)
        writer.note(f"You gain {prize.name}.")
    if fortune.wounds < 0:
        writer.heal(-fortune.wounds)
    elif fortune.wounds:
        writer.visit = writer.visit.with_hero(wounds=writer.hero.wounds + fortune.wounds)
        writer.note(f"You take {count(fortune.wounds, 'Wound')}.")
        _check_wounds(writer)


def _check_wounds(writer: AdventureWriter) -> None:
    """Makes the hero fall if his Wounds have reached his Vitae."""
    if writer.hero.wounds >= writer.visit.rating(Stat.VITAE):
        writer.note("You have fallen.")
        writer.set(phase=Phase.FALLEN, bout=None)
