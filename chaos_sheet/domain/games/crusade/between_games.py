"""Founding, buying, awards, milestones and forbidden knowledge."""

from collections.abc import Iterator, Sequence
from random import Random

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.crusade import market, terms
from chaos_sheet.domain.games.crusade.band import Band, Lore, Price, Standing
from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.ledger import Crusade, CrusadeWriter
from chaos_sheet.domain.games.crusade.limits import broken_rules
from chaos_sheet.domain.games.crusade.terms import Scenario
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.domain.words import tally
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Seed
from chaos_sheet.engine.tables import Entry


@frozen
class SaveCrusadeRoster:
    """Write down a round of shopping. Without an `id` it founds a warband."""

    wanted: Band | None = None
    """None leaves it to the dice."""
    name: str = ""
    id: str = ""

    def __call__(self, draft: Draft) -> Procedure[str]:
        seed = yield from ask(Seed(""))
        library = draft.library
        random = Random(seed)
        if self.id:
            subject = draft.base.get(self.id, Crusade)
            subject = evolve(subject, name=self.name or subject.name)
        else:
            name = self.name or market.roll_name(library, random)
            subject = Crusade(id=subject_id(name, draft.base.sequence + 1), name=name, seed=seed)
        books = CrusadeWriter(draft, evolve(subject, aid=_aid(draft, subject)))
        books.begin("Purchases" if self.id else "Founded")
        if not self.id:
            books.enter("To start with", market.NEW_BAND.purse)
        faults = broken_rules(library, books.band)
        wanted = self.wanted or market.roll_purchases(library, books.band, random)
        _trade(books, market.name_champions(library, wanted, random))
        for fault in broken_rules(library, books.band):
            if fault not in faults:
                books.note_fault(fault)
        return subject.id


def _aid(draft: Draft, subject: Crusade) -> tuple[Entry, ...]:
    homes = terms.DICE, terms.GRENADES, terms.CODES
    listed = (entry for home in homes for entry in draft.library.catalogue(home).entries)
    return tuple({entry.ref: entry for entry in (*listed, *subject.aid)}.values())


def _trade(books: CrusadeWriter, wanted: Band) -> None:
    before = books.band
    kept = {each.id for each in wanted.purchases}
    gone = [each for each in before.purchases if each.id not in kept]
    for each in gone:
        books.enter(
            f"Gave up {books.describe(each)}",
            market.refund_on(before, each, before.standing.bought),
        )
    for each in gone:
        books.band = books.band.without(each)
    if gone:
        books.note(f"Gave up {tally([each.title for each in gone])}.")
    old = {each.id for each in before.purchases}
    for each in wanted.purchases:
        if each.id in old:
            books.band = books.band.with_purchase(each)
        else:
            books.buy(each)
    if new := [each.label for each in wanted.purchases if each.id not in old]:
        books.note(f"Bought {tally(new)}.")


@frozen
class Award:
    """The rules give no way to earn Tribute, so the GM does. It may be a fine, too."""

    id: str
    amount: Price
    reason: str = ""

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        books = CrusadeWriter.opening(draft, self.id, "An award")
        books.enter(self.reason or "Awarded", self.amount)
        books.note(f"{self.reason or 'Awarded'}: {self.amount}.")
        return self.id


@frozen(kw_only=True)
class Milestones:
    renegades: bool = False
    cult: bool = False
    named: tuple[str, ...] = ()
    represented: tuple[str, ...] = ()

    @classmethod
    def of(cls, standing: Standing) -> "Milestones":
        return cls(
            renegades=standing.renegades,
            cult=standing.cult,
            named=standing.named,
            represented=standing.represented,
        )

    @classmethod
    def after_game(cls, band: Band) -> "Milestones":
        """Returns those that a warband will have if its game ends as it now stands."""
        reached = cls.of(band.standing)
        scenario = band.fight.scenario if band.fight else None
        power = band.standing.power
        if scenario is Scenario.RENEGADES and band.standing_models:
            return evolve(reached, renegades=True)
        if scenario is Scenario.RISE_OF_CULT and power and power.id not in reached.represented:
            return evolve(reached, represented=(*reached.represented, power.id))
        return reached

    def reach(self, books: CrusadeWriter) -> None:
        before, now = (list(m._told(books)) for m in (Milestones.of(books.band.standing), self))
        for told in (each for each in now if each not in before):
            books.note(f"{told}.")
        for told in (each for each in before if each not in now):
            books.note(f"Taken back: {told}.")
        books.set(
            renegades=self.renegades, cult=self.cult, named=self.named, represented=self.represented
        )

    def _told(self, books: CrusadeWriter) -> Iterator[str]:
        yield from ["It has survived a Renegades scenario"] * self.renegades
        yield from ["Rise of Cult scenarios have begun"] * self.cult
        for ids, words in ((self.named, "been named"), (self.represented, "had a cult in play")):
            yield from (
                f"{books.library.name_of(f'{terms.POWERS}/{id}')} has {words}" for id in ids
            )


@frozen
class TickMilestones:
    id: str
    milestones: Milestones

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        self.milestones.reach(CrusadeWriter.opening(draft, self.id, "Milestones"))
        return self.id


Ambush = Sequence[tuple[Daemon, int]]


def against_ambush(band: Band, beaten: Ambush) -> Iterator[str]:
    cost = sum(daemon.cost * count for daemon, count in beaten)
    if cost > terms.AMBUSH_COST and sum(count for _, count in beaten) > 1:
        yield f"An ambush is one daemon, or {terms.AMBUSH_COST} points of them; this is {cost}."
    for daemon, _ in beaten:
        if band.points_on(daemon) >= terms.KNOWN_AT:
            yield f"{daemon.name} is Known, and ambushes no more."


@frozen
class BeatAmbush:
    id: str
    beaten: Ambush

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        books = CrusadeWriter.opening(draft, self.id, "Forbidden knowledge")
        faults = list(against_ambush(books.band, self.beaten))
        for daemon, count in self.beaten:
            before = books.band.points_on(daemon)
            lore = Lore(daemon, before + daemon.cost * count)
            every = {each.daemon.id: each for each in (*books.band.lore, lore)}
            books.band = evolve(books.band, lore=tuple(every.values()))
            progress = "Known" if lore.is_known else f"{lore.points} of {terms.KNOWN_AT}"
            books.note(f"Beat {tally([daemon.name] * count)}: {progress}.")
        for fault in faults:
            books.note_fault(fault)
        return self.id
