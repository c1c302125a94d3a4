"""The rolls before a game."""

from collections.abc import Sequence

from attrs import frozen

from chaos_sheet.domain.asking import choose
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.warbands import hiring
from chaos_sheet.domain.games.warbands.band import Band, Fixture, WarbandWriter
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.enums import Deployment, ScenarioKind
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.rules import arming
from chaos_sheet.domain.games.warbands.rules.monsters import monsters_for
from chaos_sheet.domain.games.warbands.rules.scoring import SideReport
from chaos_sheet.domain.phrases import in_sentence, listed, with_article
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.procedure import Procedure, roll_dice
from chaos_sheet.engine.tables import RuleError

_AT_ONCE = 3


@frozen
class SetUp:
    """A command that makes the rolls before a game, and stores it as each side's next battle."""

    scenario: Scenario
    sides: Sequence[SideReport]

    def __call__(self, draft: Draft) -> Procedure[str]:
        first, *others = (WarbandWriter.of(draft, side.id) for side in self.sides if side.id)
        seq = first.begin("Set-up")
        first.cause = seq
        rolls = _SetUpRolls(first, list(self.sides))
        bands = {
            writer.subject.id: writer.band.valued_by(writer.rules) for writer in (first, *others)
        }
        match self.scenario.contest:
            case ScenarioKind.MONOLITH:
                yield from rolls.monolith()
            case ScenarioKind.CHALLENGE:
                yield from rolls.challenge(bands)
            case ScenarioKind.PLAIN:
                yield from rolls.plain()
            case ScenarioKind.HUNT:
                yield from rolls.choose_monsters(bands)
                yield from rolls.usual(ScenarioKind.HUNT)
            case contest:
                yield from rolls.usual(contest)
        sides = tuple(side.id or side.name for side in rolls.sides)
        fixture = Fixture(
            scenario=self.scenario,
            sides=sides,
            deployment=rolls.deployment,
            orders=tuple(rolls.orders),
            monsters=tuple(rolls.monsters),
        )
        first.set(fixture=fixture)
        yield from arming.roll_next_spells(first)
        for writer in others:
            writer.cause = writer.begin("Set-up", seq)
            writer.set(fixture=fixture)
            foes = listed([_name(side) for side in self.sides if side.id != writer.subject.id])
            writer.note(f"{self.scenario.name}, against {foes}.")
            yield from arming.roll_next_spells(writer)
        draft.focus = first.subject.id
        return first.subject.id


def _name(side: SideReport) -> str:
    """Returns the side's name as it stands within a sentence."""
    return in_sentence(side.name)


class _SetUpRolls:
    """The rolls and choices for each kind of scenario, and the results of them so far."""

    def __init__(self, writer: WarbandWriter, sides: list[SideReport]) -> None:
        self._writer = writer
        self.sides = sides
        self.orders: list[str] = []
        self.deployment: Deployment | None = None
        self.monsters: list[Model] = []

    def choose_monsters(self, bands: dict[str, Band]) -> Procedure[None]:
        library = self._writer.library
        for side in self.sides:
            units = monsters_for(library, bands.get(side.id, Band()).value)
            if not units:
                raise RuleError("No army book has a monster to hunt.")
            offers = [(unit, unit.name, f"{unit.points} points.") for unit in units]
            name = _name(side)
            unit = yield from choose(f"The monster for {name} to hunt", "monster", offers)
            self.monsters.append(hiring.recruit(library, unit, 0))
            self._order(f"The quarry of {name} is {with_article(unit.name)}.")

    def usual(self, contest: ScenarioKind) -> Procedure[None]:
        high, low = yield from self._roll_off("for the deployment", self.sides)
        styles = [(style, style.title()) for style in Deployment]
        self.deployment = yield from choose(
            f"The deployment, chosen by {_name(high)}", "deployment", styles
        )
        self._order(f"{self.deployment.title()}, with the choice of zone to {_name(low)}.")
        if contest is ScenarioKind.HUNT:
            self._order("The monster's markers go down first, and then the hunters.")
            self._order(f"The first hunt falls to {_name(high)}.")
            return
        self._order(f"Deployment begins with {_name(high)}.")
        if contest is ScenarioKind.STONE:
            placer, _ = yield from self._roll_off("for the shards", self.sides)
            self._order(f"The first shard is placed by {_name(placer)}.")
        yield from self._roll_how_to_deploy()
        chooser, _ = yield from self._roll_off("for the first turn", [high, low], bonus=high)
        self._order(f"The choice of first turn goes to {_name(chooser)}.")

    def monolith(self) -> Procedure[None]:
        high, low = yield from self._roll_off("for the choice of roles", self.sides)
        roles = [([high, low], "Attack"), ([low, high], "Defend")]
        self.sides = yield from choose(f"The role chosen by {_name(high)}", "role", roles)
        attacker, defender = map(_name, self.sides)
        self._order(f"The monolith is held by {defender}, and attacked by {attacker}.")
        self._order("The attacker goes first.")

    def challenge(self, bands: dict[str, Band]) -> Procedure[None]:
        def stature(side: SideReport) -> tuple[int, int]:
            band = bands.get(side.id, Band())
            advance_count = sum(len(model.advances) for model in band.characters)
            return band.value, advance_count

        candidates = sorted(self.sides, key=stature)
        all_in_campaign = len(bands) == len(candidates)
        if all_in_campaign and stature(candidates[0]) != stature(candidates[1]):
            # The lesser band is known, and a single offer is taken without asking.
            candidates = [candidates[0]]
        offers = [(side, side.name) for side in candidates]
        lesser = yield from choose("Which is the lesser warband?", "lesser", offers)
        self._order(f"The lesser band, which sets both orders and goes first, is {_name(lesser)}.")

    def plain(self) -> Procedure[None]:
        self.deployment = Deployment.QUARTERS
        order = yield from self._roll_off("for the quarters", self.sides)
        names = ", ".join(map(_name, order))
        self._order(f"Quarters, deployment and turns go in this order: {names}.")
        yield from self._roll_how_to_deploy()

    def _roll_how_to_deploy(self) -> Procedure[None]:
        prompt = f"Deploying: 1-{_AT_ONCE} all at once, or else in turn"
        die = yield from roll_dice(D6, prompt, "manner", self._writer.throws)
        if die <= _AT_ONCE:
            self._order("Each deploys all at once.")
        else:
            self._order("They deploy a model each in turn.")

    def _roll_off(
        self, why: str, sides: Sequence[SideReport], bonus: SideReport | None = None
    ) -> Procedure[list[SideReport]]:
        """Returns the sides, highest roll first. Those who tie roll again. `bonus` adds 1."""
        if len(sides) <= 1:
            return list(sides)
        sides_by_score: dict[int, list[SideReport]] = {}
        for side in sides:
            prompt = f"{side.name}: a roll {why}"
            modifier = 0
            if side is bonus:
                prompt += ", adding 1"
                modifier = 1
            die = yield from roll_dice(D6, prompt, "roll-off", self._writer.throws)
            sides_by_score.setdefault(die + modifier, []).append(side)
        order = []
        for score in sorted(sides_by_score, reverse=True):
            order += yield from self._roll_off(why, sides_by_score[score], bonus)
        return order

    def _order(self, text: str) -> None:
        """Adds an instruction to the fixture, and notes it in the history."""
        self.orders.append(text)
        self._writer.note(text)
