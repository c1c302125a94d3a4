"""The commands that begin a game and end it, and what the steps between them share."""

from fractions import Fraction

from attrs import evolve, field, frozen

from chaos_sheet.domain.asking import choose
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.crusade.band import Apparition, Fight, Price
from chaos_sheet.domain.games.crusade.between_games import Milestones
from chaos_sheet.domain.games.crusade.combatants import combatants
from chaos_sheet.domain.games.crusade.conditions import Condition
from chaos_sheet.domain.games.crusade.entries import Grenade, faces_in
from chaos_sheet.domain.games.crusade.enums import Scenario, Tag
from chaos_sheet.domain.games.crusade.ledger import Crusade, CrusadeWriter
from chaos_sheet.domain.games.crusade.pools import Pool
from chaos_sheet.domain.games.crusade.results import GameRecord
from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.words import count
from chaos_sheet.engine.dice import MAX_DICE, Roll
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import RollDice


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
    opponent: str = ""

    def __call__(self, draft: Draft) -> Procedure[str]:
        yield from ()
        writer = CrusadeWriter.of(draft, self.id)
        band = writer.band
        against = f" against {self.opponent}" if self.opponent else ""
        writer.begin(f"Game {band.standing.games + 1} begins{against}")
        companions = tuple(
            Apparition(purchase.daemon, purchase.id)
            for purchase in band.purchases
            if purchase.daemon
        )
        fight = Fight(scenario=self.scenario, opponent=self.opponent, daemons=companions)
        writer.band = evolve(band, fight=fight)
        cult = band.standing.cult or self.scenario is Scenario.RISE_OF_CULT
        writer.update_standing(games=band.standing.games + 1, cult=cult, forsaken=False)
        if self.scenario is not Scenario.ORDINARY:
            writer.note(f"{self.scenario.label}.")
        return self.id


def grenades_for(crusade: Crusade) -> list[Grenade]:
    """Returns the grenades open to a warband: the common ones and those of its power."""
    power = crusade.band.standing.power
    power_id = power.id if power else None
    grenades = [entry for entry in crusade.aid if isinstance(entry, Grenade)]
    return [grenade for grenade in grenades if grenade.god in (None, power_id)]


def _note_losses(writer: CrusadeWriter) -> None:
    """Notes who fell or was left knocked out, which is all that the history keeps of the hits."""
    everyone = combatants(writer.band)
    if fallen := [combatant.title for combatant in everyone if combatant.has_fallen]:
        writer.note(f"{listed(fallen)} fell.")
    knocked_out = [
        combatant.title for combatant in everyone if Condition.KNOCKED_OUT in combatant.status
    ]
    if knocked_out:
        writer.note(f"It ended with {listed(knocked_out)} knocked out.")


@frozen(kw_only=True)
class EndGame:
    """A command that ends a game and rolls its pips for Favor. The game need not be tracked."""

    id: str
    pips: int
    casualties: int
    tribute: int | Fraction = 0
    milestones: Milestones | None = None
    record: GameRecord = field(factory=GameRecord)

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = CrusadeWriter.of(draft, self.id)
        if writer.band.fight is None:
            writer.update_standing(games=writer.band.standing.games + 1)
        game = f"Game {writer.band.standing.games}"
        writer.begin(self.record.heading(game))
        if self.record != GameRecord():
            writer.record = self.record
        _note_losses(writer)
        rolled = yield from self._roll_pips(writer)
        favor = max(0, rolled - self.casualties)
        casualties = "1 casualty" if self.casualties == 1 else f"{self.casualties} casualties"
        writer.note(f"With {count(self.pips, 'pip')} and {casualties}, it earned {favor} Favor.")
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
