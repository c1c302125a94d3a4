"""A game on the table: pips, hits and grenades, and the Favor that it ends in."""

from collections.abc import Collection
from fractions import Fraction

from attrs import evolve, frozen

from chaos_sheet.domain.asking import choose
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.crusade import terms
from chaos_sheet.domain.games.crusade.band import Apparition, Band, Fight, Price, Purchase
from chaos_sheet.domain.games.crusade.between_games import Milestones
from chaos_sheet.domain.games.crusade.effects import ExtraPips, Rally, effects_of
from chaos_sheet.domain.games.crusade.entries import Grenade, Vehicle, faces_in
from chaos_sheet.domain.games.crusade.ledger import Crusade, CrusadeWriter
from chaos_sheet.domain.games.crusade.pools import Pool
from chaos_sheet.domain.games.crusade.terms import Scenario, Tag
from chaos_sheet.engine.dice import MAX_DICE, Roll
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import RollDice
from chaos_sheet.engine.tables import RuleError

NEAR_THE_STANDARD = "Near the Standard: double"
GLARING = "The target is Glaring: +1 a hit"
SACRIFICE = "Sacrifice, on another warband: double"


def in_the_fight(draft: Draft, id: str, occasion: str) -> CrusadeWriter:
    books = CrusadeWriter.of(draft, id)
    steps = books.subject.steps
    ended = max((step.seq for step in steps if step.ends_fight), default=0)
    books.begin(occasion, next((s.seq for s in steps if s.fight and s.seq > ended), None))
    return books


def roll_pool(
    books: CrusadeWriter, pool: Pool, prompt: str, purpose: str, apart: bool = False
) -> Procedure[Roll]:
    if not (pool.red or pool.white):
        return Roll(0)
    roll = yield from ask(RollDice(prompt, faces_in(books.subject.aid).dice(pool), purpose, apart))
    shown = f"{', '.join(map(str, roll.faces))}, for " if len(roll.faces) > 1 else ""
    books.note(f"{pool} rolled {shown}{roll.total}.")
    return roll


@frozen
class BeginGame:
    id: str
    scenario: Scenario = Scenario.ORDINARY

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        books = CrusadeWriter.of(draft, self.id)
        band = books.band
        books.begin(f"Game {band.standing.games + 1} begins")
        companions = tuple(
            Apparition(each.daemon, each.id) for each in band.purchases if each.daemon
        )
        books.band = evolve(band, fight=Fight(scenario=self.scenario, daemons=companions))
        cult = band.standing.cult or self.scenario is Scenario.RISE_OF_CULT
        books.set(games=band.standing.games + 1, cult=cult, forsaken=False)
        if self.scenario is not Scenario.ORDINARY:
            books.note(f"{self.scenario.label}.")
        return self.id


def modifiers(band: Band, model: Purchase | None) -> dict[str, int]:
    """What may change the pips of a model, or with None a daemon, and what each adds."""
    found: dict[str, int] = {}
    flying = (rule for bearer in band.standing_models for rule in band.rules_of(bearer))
    if model and model.ware.home == terms.TROOPS and effects_of(flying, Rally):
        found[NEAR_THE_STANDARD] = 0
    for entry, extra in effects_of(band.rules_of(model) if model else (), ExtraPips):
        found[f"{extra.when}: +{extra.pips} ({entry.name})"] = extra.pips
    found[GLARING] = 0
    return found | ({SACRIFICE: 0} if band.fight and band.fight.sacrifice else {})


def earns_pips(band: Band, model: Purchase) -> bool:
    drinks = any(Tag.EARNS_PIPS in rule.tags for rule in band.rules_of(model))
    return drinks or not isinstance(model.ware, Vehicle)


def pips_for(band: Band, model: Purchase | None, hits: int, ticked: Collection[str]) -> int:
    if model and not earns_pips(band, model):
        return 0
    apply = {name: pips for name, pips in modifiers(band, model).items() if name in ticked}
    pips = hits * (1 + (NEAR_THE_STANDARD in apply) + (GLARING in apply)) + sum(apply.values())
    return pips * (1 + (SACRIFICE in apply))


@frozen
class EarnPips:
    id: str
    model: int | None
    hits: int
    ticked: Collection[str] = ()

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        band = draft.base.get(self.id, Crusade).band
        model = band[self.model] if self.model else None
        books = in_the_fight(
            draft, self.id, f"{band.titles[model.id] if model else 'A daemon'} attacks"
        )
        pips = pips_for(books.band, model, self.hits, self.ticked)
        books.track(pips=books.fight.pips + pips)
        books.note(f"Pips: +{pips}, making {books.fight.pips}.")
        return self.id


def set_hits(books: CrusadeWriter, model: Purchase, hits: int) -> None:
    others = (id for id in books.fight.hits if id != model.id)
    books.track(hits=(*others, *[model.id] * hits))


def _hurt(name: str, before: int, now: int, most: int) -> str:
    if now >= most:
        return f"{name} falls"
    return f"{name} {'is hit' if now > before else 'heals'}: {now} of {most}"


@frozen
class TakeHits:
    """Fewer than none heal."""

    id: str
    model: int
    hits: int

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        band = draft.base.get(self.id, Crusade).band
        model = band[self.model]
        before = band.hits_on(model)
        most = band.stats(model).boxes
        now = max(0, min(most, before + self.hits))
        books = in_the_fight(draft, self.id, _hurt(band.titles[model.id], before, now, most))
        set_hits(books, model, now)
        # An outright kill may have been a single hit.
        pips = self.hits if self.hits <= most - before else min(1, most - before)
        for rule in band.rules_of(model):
            if Tag.PIPS_FROM_PAIN in rule.tags and pips > 0:
                books.track(pips=books.fight.pips + pips)
                books.note(f"Pips for {rule.name}: +{pips}, making {books.fight.pips}.")
        return self.id


def grenades_for(crusade: Crusade) -> list[Grenade]:
    power = crusade.band.standing.power
    allowed = None, power.id if power else None
    return [each for each in crusade.aid if isinstance(each, Grenade) and each.god in allowed]


@frozen
class ThrowGrenade:
    id: str
    grenade: Grenade

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        books = in_the_fight(draft, self.id, "A grenade")
        used = books.fight.rations_used + self.grenade.ration
        rations = books.band.rations
        if used > rations:
            raise RuleError(f"There are not enough rations left for {self.grenade.name}.")
        books.track(rations_used=used)
        books.note(f"{self.grenade.name}, leaving {rations - used} of {rations} rations.")
        return self.id


@frozen
class HitDaemon:
    id: str
    number: int
    """Among those on the table."""
    hits: int

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        before = draft.base.get(self.id, Crusade).band
        present = list(before.fight.daemons if before.fight else ())
        one = present[self.number]
        hits = max(0, one.hits + self.hits)
        most = one.daemon.stats.boxes
        books = in_the_fight(draft, self.id, _hurt(one.daemon.name, one.hits, hits, most))
        present[self.number : self.number + 1] = [evolve(one, hits=hits)] * (hits < most)
        books.track(daemons=tuple(present))
        for rider in before.standing_models:
            # The hits that a mount lent him go with it, and never fell him.
            if lost := before.stats(rider).boxes - books.band.stats(rider).boxes:
                set_hits(books, rider, max(0, before.hits_on(rider) - lost))
        return self.id


@frozen(kw_only=True)
class EndGame:
    id: str
    pips: int
    casualties: int
    tribute: int | Fraction = 0
    milestones: Milestones | None = None

    def __call__(self, draft: Draft) -> Procedure[str]:
        books = CrusadeWriter.of(draft, self.id)
        if books.band.fight is None:
            books.set(games=books.band.standing.games + 1)
        game = f"Game {books.band.standing.games}"
        books.begin(f"{game} ends")
        favor = max(0, (yield from self._roll(books)) - self.casualties)
        books.note(f"Pips: {self.pips}. Casualties: {self.casualties}. Favor earned: {favor}.")
        books.enter(game, Price(favor, self.tribute))
        if self.tribute:
            books.note(f"Awarded {Price(0, self.tribute)}.")
        books.band = evolve(books.band, fight=None)
        books.set(forsaken=2 * self.casualties > len(books.band.models))
        if self.milestones:
            self.milestones.reach(books)
        return self.id

    def _roll(self, books: CrusadeWriter) -> Procedure[int]:
        rerolls = [e.ware for e in books.band.purchases if Tag.REROLLS_PIPS in e.ware.tags]
        rolled = 0
        faces = list[int]()
        for done in range(0, self.pips, MAX_DICE):
            pool = Pool(white=min(MAX_DICE, self.pips - done))
            roll = yield from roll_pool(
                books, pool, "A white die for each pip", "pips", bool(rerolls)
            )
            rolled = rolled + roll.total
            faces = [*faces, *roll.faces]
        white = faces_in(books.subject.aid).white
        for rule, face in zip(rerolls, sorted(faces), strict=False):
            offers = [(True, f"Roll the {face} again"), (False, "Keep it")]
            offers = offers if face * len(white) < sum(white) else offers[::-1]
            if face < max(white) and (yield from choose(rule.name, "apostle", offers)):
                again = yield from roll_pool(books, Pool(white=1), rule.name, "pips-again")
                rolled += again.total - face
        return rolled
