"""The commands used between games: founding, buying, awards, milestones and ambushes."""

from collections.abc import Iterator, Sequence
from random import Random

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.crusade import constants, market, table_ids
from chaos_sheet.domain.games.crusade.band import Band, Lore, Price, Standing
from chaos_sheet.domain.games.crusade.daemons import Daemon
from chaos_sheet.domain.games.crusade.enums import Scenario
from chaos_sheet.domain.games.crusade.ledger import Crusade, CrusadeWriter
from chaos_sheet.domain.games.crusade.limits import broken_rules
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.domain.words import tally
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Seed
from chaos_sheet.engine.tables import Entry


@frozen
class SaveCrusadeRoster:
    """A command that saves a round of purchases. Without an `id` it founds a warband."""

    wanted: Band | None = None
    """The warband as it should be afterwards. If None, the purchases are made at random."""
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
        writer = CrusadeWriter(draft, evolve(subject, aid=_aid(draft, subject)))
        writer.begin("Purchases" if self.id else "Founded")
        if not self.id:
            writer.add_ledger_line("To start with", market.NEW_BAND.purse)
        old_faults = broken_rules(library, writer.band)
        wanted = self.wanted or market.roll_purchases(library, writer.band, random)
        _record_purchases(writer, market.name_champions(library, wanted, random))
        for fault in broken_rules(library, writer.band):
            if fault not in old_faults:
                writer.note_fault(fault)
        return subject.id


def _aid(draft: Draft, subject: Crusade) -> tuple[Entry, ...]:
    """Returns the dice, grenades and codes for a warband. Copies that it already has are kept."""
    by_ref: dict[str, Entry] = {}
    for catalogue in (table_ids.DICE, table_ids.GRENADES, table_ids.CODES):
        for entry in draft.library.catalogue(catalogue).entries:
            by_ref[entry.ref] = entry
    for entry in subject.aid:
        by_ref[entry.ref] = entry
    return tuple(by_ref.values())


def _record_purchases(writer: CrusadeWriter, wanted: Band) -> None:
    """Gives up and buys whatever turns the writer's band into `wanted`."""
    before = writer.band
    kept_ids = {purchase.id for purchase in wanted.purchases}
    given_up = [purchase for purchase in before.purchases if purchase.id not in kept_ids]
    for purchase in given_up:
        writer.add_ledger_line(
            f"Gave up {writer.describe(purchase)}",
            market.refund_on(before, purchase, before.standing.bought),
        )
    for purchase in given_up:
        writer.band = writer.band.without(purchase)
    if given_up:
        writer.note(f"Gave up {tally([purchase.title for purchase in given_up])}.")
    old_ids = {purchase.id for purchase in before.purchases}
    for purchase in wanted.purchases:
        if purchase.id in old_ids:
            writer.band = writer.band.with_purchase(purchase)
        else:
            writer.buy(purchase)
    if new_labels := [
        purchase.label for purchase in wanted.purchases if purchase.id not in old_ids
    ]:
        writer.note(f"Bought {tally(new_labels)}.")


@frozen
class Award:
    """A command by which the GM awards or fines. The rules give no other way to earn Tribute."""

    id: str
    amount: Price
    reason: str = ""

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        writer = CrusadeWriter.opening(draft, self.id, "An award")
        writer.add_ledger_line(self.reason or "Awarded", self.amount)
        writer.note(f"{self.reason or 'Awarded'}: {self.amount}.")
        return self.id


@frozen(kw_only=True)
class Milestones:
    """The events that unlock purchases and allegiances. The fields are those of `Standing`."""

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
        """Returns the milestones that a warband will have if its game ends as it now stands."""
        reached = cls.of(band.standing)
        scenario = band.fight.scenario if band.fight else None
        power = band.standing.power
        if scenario is Scenario.RENEGADES and band.standing_models:
            return evolve(reached, renegades=True)
        if scenario is Scenario.RISE_OF_CULT and power and power.id not in reached.represented:
            return evolve(reached, represented=(*reached.represented, power.id))
        return reached

    def reach(self, writer: CrusadeWriter) -> None:
        """Makes these the warband's milestones, and notes each that is gained or taken back."""
        before = Milestones.of(writer.band.standing)._descriptions(writer)
        after = self._descriptions(writer)
        for description in after:
            if description not in before:
                writer.note(f"{description}.")
        for description in before:
            if description not in after:
                writer.note(f"Taken back: {description}.")
        writer.update_standing(
            renegades=self.renegades, cult=self.cult, named=self.named, represented=self.represented
        )

    def _descriptions(self, writer: CrusadeWriter) -> list[str]:
        descriptions = []
        if self.renegades:
            descriptions.append("It has survived a Renegades scenario")
        if self.cult:
            descriptions.append("Rise of Cult scenarios have begun")
        for power_id in self.named:
            power = writer.library.name_of(f"{table_ids.POWERS}/{power_id}")
            descriptions.append(f"{power} has been named")
        for power_id in self.represented:
            power = writer.library.name_of(f"{table_ids.POWERS}/{power_id}")
            descriptions.append(f"{power} has had a cult in play")
        return descriptions


@frozen
class TickMilestones:
    """A command that sets a warband's milestones by hand."""

    id: str
    milestones: Milestones

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        self.milestones.reach(CrusadeWriter.opening(draft, self.id, "Milestones"))
        return self.id


Ambush = Sequence[tuple[Daemon, int]]
"""Each kind of daemon in an ambush, with how many there were."""


def why_not_ambush(band: Band, beaten: Ambush) -> Iterator[str]:
    """Yields the rules that an ambush breaks."""
    cost = sum(daemon.cost * count for daemon, count in beaten)
    if cost > constants.AMBUSH_COST and sum(count for _, count in beaten) > 1:
        yield f"An ambush is one daemon, or {constants.AMBUSH_COST} points of them; this is {cost}."
    for daemon, _ in beaten:
        if band.points_on(daemon) >= constants.POINTS_TO_KNOW_DAEMON:
            yield f"{daemon.name} is Known, and ambushes no more."


@frozen
class BeatAmbush:
    """A command that adds the daemons beaten in an ambush to the forbidden knowledge."""

    id: str
    beaten: Ambush

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        writer = CrusadeWriter.opening(draft, self.id, "Forbidden knowledge")
        faults = list(why_not_ambush(writer.band, self.beaten))
        for daemon, count in self.beaten:
            points_before = writer.band.points_on(daemon)
            lore = Lore(daemon, points_before + daemon.cost * count)
            lore_by_daemon = {held.daemon.id: held for held in writer.band.lore}
            lore_by_daemon[daemon.id] = lore
            writer.band = evolve(writer.band, lore=tuple(lore_by_daemon.values()))
            progress = (
                "Known" if lore.is_known else f"{lore.points} of {constants.POINTS_TO_KNOW_DAEMON}"
            )
            writer.note(f"Beat {tally([daemon.name] * count)}: {progress}.")
        for fault in faults:
            writer.note_fault(fault)
        return self.id
