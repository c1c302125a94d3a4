"""The commands used during a game: pips, hits, grenades, and the Favor earned at its end."""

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
    """Returns a writer with a new step begun, whose cause is the step that began this game."""
    writer = CrusadeWriter.of(draft, id)
    steps = writer.subject.steps
    last_game_end = max((step.seq for step in steps if step.ends_fight), default=0)
    game_start = next((step.seq for step in steps if step.fight and step.seq > last_game_end), None)
    writer.begin(occasion, game_start)
    return writer


def roll_pool(
    writer: CrusadeWriter, pool: Pool, prompt: str, purpose: str, apart: bool = False
) -> Procedure[Roll]:
    """Rolls a pool and notes the result. `apart` asks for each die's face, not only the total."""
    if not (pool.red or pool.white):
        return Roll(0)
    dice = faces_in(writer.subject.aid).dice(pool)
    roll = yield from ask(RollDice(prompt, dice, purpose, apart))
    if len(roll.faces) > 1:
        faces = ", ".join(map(str, roll.faces))
        writer.note(f"{pool} rolled {faces}, for {roll.total}.")
    else:
        writer.note(f"{pool} rolled {roll.total}.")
    return roll


@frozen
class BeginGame:
    """A command that begins a game, with the warband's mounts and mascots on the table."""

    id: str
    scenario: Scenario = Scenario.ORDINARY

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        writer = CrusadeWriter.of(draft, self.id)
        band = writer.band
        writer.begin(f"Game {band.standing.games + 1} begins")
        companions = tuple(
            Apparition(purchase.daemon, purchase.id)
            for purchase in band.purchases
            if purchase.daemon
        )
        writer.band = evolve(band, fight=Fight(scenario=self.scenario, daemons=companions))
        cult = band.standing.cult or self.scenario is Scenario.RISE_OF_CULT
        writer.update_standing(games=band.standing.games + 1, cult=cult, forsaken=False)
        if self.scenario is not Scenario.ORDINARY:
            writer.note(f"{self.scenario.label}.")
        return self.id


def modifiers(band: Band, model: Purchase | None) -> dict[str, int]:
    """Returns the modifiers that may apply to an attack by a model or, given None, a daemon.

    Each label maps to the pips that it adds. Those that multiply map to 0: see `pips_for`.
    """
    pips_by_label: dict[str, int] = {}
    if model:
        if model.ware.home == terms.TROOPS and _has_standard(band):
            pips_by_label[NEAR_THE_STANDARD] = 0
        for entry, extra in effects_of(band.rules_of(model), ExtraPips):
            pips_by_label[f"{extra.when}: +{extra.pips} ({entry.name})"] = extra.pips
    pips_by_label[GLARING] = 0
    if band.fight and band.fight.sacrifice:
        pips_by_label[SACRIFICE] = 0
    return pips_by_label


def _has_standard(band: Band) -> bool:
    """Returns whether a model that has not fallen can rally the troops."""
    return any(effects_of(band.rules_of(model), Rally) for model in band.standing_models)


def earns_pips(band: Band, model: Purchase) -> bool:
    """Returns whether a model's hits earn pips. A vehicle's do only if a rule says so."""
    has_earning_rule = any(Tag.EARNS_PIPS in rule.tags for rule in band.rules_of(model))
    return has_earning_rule or not isinstance(model.ware, Vehicle)


def pips_for(band: Band, model: Purchase | None, hits: int, ticked: Collection[str]) -> int:
    """Returns the pips that an attack earns. `ticked` holds the labels of the modifiers used."""
    if model and not earns_pips(band, model):
        return 0
    applied = {label: pips for label, pips in modifiers(band, model).items() if label in ticked}
    pips_per_hit = 1
    if NEAR_THE_STANDARD in applied:
        pips_per_hit += 1
    if GLARING in applied:
        pips_per_hit += 1
    pips = hits * pips_per_hit + sum(applied.values())
    if SACRIFICE in applied:
        pips *= 2
    return pips


@frozen
class EarnPips:
    """A command that adds the pips for an attack by a model or, if `model` is None, a daemon."""

    id: str
    model: int | None
    hits: int
    ticked: Collection[str] = ()

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        band = draft.base.get(self.id, Crusade).band
        model = band[self.model] if self.model else None
        attacker = band.titles[model.id] if model else "A daemon"
        writer = in_the_fight(draft, self.id, f"{attacker} attacks")
        pips = pips_for(writer.band, model, self.hits, self.ticked)
        writer.update_fight(pips=writer.fight.pips + pips)
        writer.note(f"Pips: +{pips}, making {writer.fight.pips}.")
        return self.id


def set_hits(writer: CrusadeWriter, model: Purchase, hits: int) -> None:
    """Sets the number of hits that a model has taken in this game."""
    hits_on_others = [id for id in writer.fight.hits if id != model.id]
    hits_on_model = [model.id] * hits
    writer.update_fight(hits=(*hits_on_others, *hits_on_model))


def _hit_heading(name: str, before: int, now: int, boxes: int) -> str:
    """Returns the heading of a step in which the hits taken go from `before` to `now`."""
    if now >= boxes:
        return f"{name} falls"
    if now > before:
        return f"{name} is hit: {now} of {boxes}"
    return f"{name} heals: {now} of {boxes}"


@frozen
class TakeHits:
    """A command that marks hits on a model. A negative number heals it."""

    id: str
    model: int
    hits: int

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        band = draft.base.get(self.id, Crusade).band
        model = band[self.model]
        before = band.hits_on(model)
        boxes = band.stats(model).boxes
        now = max(0, min(boxes, before + self.hits))
        writer = in_the_fight(
            draft, self.id, _hit_heading(band.titles[model.id], before, now, boxes)
        )
        set_hits(writer, model, now)
        boxes_left = boxes - before
        pips = self.hits
        if self.hits > boxes_left:
            # An outright kill may have been a single hit.
            pips = min(1, boxes_left)
        for rule in band.rules_of(model):
            if Tag.PIPS_FROM_PAIN in rule.tags and pips > 0:
                writer.update_fight(pips=writer.fight.pips + pips)
                writer.note(f"Pips for {rule.name}: +{pips}, making {writer.fight.pips}.")
        return self.id


def grenades_for(crusade: Crusade) -> list[Grenade]:
    """Returns the grenades open to a warband: the common ones and those of its power."""
    power = crusade.band.standing.power
    power_id = power.id if power else None
    grenades = [entry for entry in crusade.aid if isinstance(entry, Grenade)]
    return [grenade for grenade in grenades if grenade.god in (None, power_id)]


@frozen
class ThrowGrenade:
    """A command that spends the rations for one grenade."""

    id: str
    grenade: Grenade

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        writer = in_the_fight(draft, self.id, "A grenade")
        used = writer.fight.rations_used + self.grenade.ration
        rations = writer.band.rations
        if used > rations:
            raise RuleError(f"There are not enough rations left for {self.grenade.name}.")
        writer.update_fight(rations_used=used)
        writer.note(f"{self.grenade.name}, leaving {rations - used} of {rations} rations.")
        return self.id


@frozen
class HitDaemon:
    """A command that marks hits on a daemon, and takes it off the table if it falls."""

    id: str
    number: int
    """The daemon's index among those on the table."""
    hits: int

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        before = draft.base.get(self.id, Crusade).band
        present = list(before.fight.daemons if before.fight else ())
        target = present[self.number]
        hits = max(0, target.hits + self.hits)
        boxes = target.daemon.stats.boxes
        writer = in_the_fight(
            draft, self.id, _hit_heading(target.daemon.name, target.hits, hits, boxes)
        )
        if hits < boxes:
            present[self.number] = evolve(target, hits=hits)
        else:
            del present[self.number]
        writer.update_fight(daemons=tuple(present))
        for rider in before.standing_models:
            # A dead mount takes away the hit boxes that it gave, but that never fells its rider.
            if lost := before.stats(rider).boxes - writer.band.stats(rider).boxes:
                set_hits(writer, rider, max(0, before.hits_on(rider) - lost))
        return self.id


@frozen(kw_only=True)
class EndGame:
    """A command that ends a game and rolls its pips for Favor. The game need not be tracked."""

    id: str
    pips: int
    casualties: int
    tribute: int | Fraction = 0
    milestones: Milestones | None = None

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = CrusadeWriter.of(draft, self.id)
        if writer.band.fight is None:
            writer.update_standing(games=writer.band.standing.games + 1)
        game = f"Game {writer.band.standing.games}"
        writer.begin(f"{game} ends")
        rolled = yield from self._roll_pips(writer)
        favor = max(0, rolled - self.casualties)
        writer.note(f"Pips: {self.pips}. Casualties: {self.casualties}. Favor earned: {favor}.")
        writer.add_ledger_line(game, Price(favor, self.tribute))
        if self.tribute:
            writer.note(f"Awarded {Price(0, self.tribute)}.")
        writer.band = evolve(writer.band, fight=None)
        writer.update_standing(forsaken=2 * self.casualties > len(writer.band.models))
        if self.milestones:
            self.milestones.reach(writer)
        return self.id

    def _roll_pips(self, writer: CrusadeWriter) -> Procedure[int]:
        """Rolls a white die for each pip, offers rerolls of the lowest, and returns the total."""
        wares = [purchase.ware for purchase in writer.band.purchases]
        reroll_rules = [ware for ware in wares if Tag.REROLLS_PIPS in ware.tags]
        total = 0
        faces: list[int] = []
        for dice_rolled in range(0, self.pips, MAX_DICE):
            pool = Pool(white=min(MAX_DICE, self.pips - dice_rolled))
            roll = yield from roll_pool(
                writer, pool, "A white die for each pip", "pips", apart=bool(reroll_rules)
            )
            total += roll.total
            faces.extend(roll.faces)

        white_faces = faces_in(writer.subject.aid).white
        for rule, face in zip(reroll_rules, sorted(faces), strict=False):
            if face >= max(white_faces):
                continue
            reroll = (True, f"Roll the {face} again")
            keep = (False, "Keep it")
            # The better choice is offered first.
            is_below_average = face * len(white_faces) < sum(white_faces)
            offers = [reroll, keep] if is_below_average else [keep, reroll]
            wants_reroll = yield from choose(rule.name, "apostle", offers)
            if wants_reroll:
                new_roll = yield from roll_pool(writer, Pool(white=1), rule.name, "pips-again")
                total += new_roll.total - face
        return total
