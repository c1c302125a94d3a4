"""The rolls before a game."""

from collections.abc import Sequence

from attrs import frozen

from chaos_sheet.domain.asking import choose
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.warbands.band import Band, Fixture, WarbandWriter
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.rules.scoring import Tally
from chaos_sheet.domain.games.warbands.terms import Contest, Deployment
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.procedure import Procedure, roll_dice

_AT_ONCE = 3


@frozen
class SetUp:
    scenario: Scenario
    sides: Sequence[Tally]

    def __call__(self, draft: Draft) -> Procedure[str]:
        first, *others = (WarbandWriter.of(draft, side.id) for side in self.sides if side.id)
        seq = first.begin("Set-up")
        table = _Table(first, list(self.sides))
        bands = {writer.subject.id: writer.band for writer in (first, *others)}
        match self.scenario.contest:
            case Contest.MONOLITH:
                yield from table.monolith()
            case Contest.CHALLENGE:
                yield from table.challenge(bands)
            case Contest.PLAIN:
                yield from table.plain()
            case contest:
                yield from table.usual(contest)
        sides = tuple(side.id or side.name for side in table.sides)
        fixture = Fixture(
            scenario=self.scenario,
            sides=sides,
            deployment=table.deployment,
            orders=tuple(table.orders),
        )
        first.set(fixture=fixture)
        for writer in others:
            writer.begin("Set-up", seq)
            writer.set(fixture=fixture)
            writer.note(f"{self.scenario.name}, against {first.subject.name}.")
        draft.focus = first.subject.id
        return first.subject.id


class _Table:
    def __init__(self, writer: WarbandWriter, sides: list[Tally]) -> None:
        self._scribe = writer
        self.sides = sides
        self.orders: list[str] = []
        self.deployment: Deployment | None = None

    def usual(self, contest: Contest) -> Procedure[None]:
        high, low = yield from self._roll_off("for the deployment", self.sides)
        styles = [(each, each.title()) for each in Deployment]
        self.deployment = yield from choose(
            f"The deployment, chosen by {high.name}", "deployment", styles
        )
        zones = f"{self.deployment.title()}: choice of zone to {low.name}"
        if contest is Contest.HUNT:
            self._order(f"{zones}. The monster's markers go down first, and then the hunters.")
            self._order(f"First to hunt: {high.name}.")
            return
        self._order(f"{zones}, and first to deploy {high.name}.")
        if contest is Contest.STONE:
            placer, _ = yield from self._roll_off("for the shards", self.sides)
            self._order(f"First to place a shard: {placer.name}.")
        yield from self._manner()
        chooser, _ = yield from self._roll_off("for the first turn", [high, low], bonus=high)
        self._order(f"Choice of first turn: {chooser.name}.")

    def monolith(self) -> Procedure[None]:
        high, low = yield from self._roll_off("for the choice of roles", self.sides)
        roles = [([high, low], "Attack"), ([low, high], "Defend")]
        self.sides = yield from choose(f"The role chosen by {high.name}", "role", roles)
        self._order(
            f"Defending: {self.sides[1].name}. Attacking, and going first: {self.sides[0].name}."
        )

    def challenge(self, bands: dict[str, Band]) -> Procedure[None]:
        def stature(side: Tally) -> tuple[int, int]:
            band = bands.get(side.id, Band())
            return band.value, sum(len(model.advances) for model in band.characters)

        ranked = sorted(self.sides, key=stature)
        is_known = len(bands) == len(ranked) and stature(ranked[0]) != stature(ranked[1])
        offers = [(side, side.name) for side in ranked[: 1 if is_known else None]]
        lesser = yield from choose("Which is the lesser warband?", "lesser", offers)
        self._order(f"The lesser band, which sets both orders and goes first: {lesser.name}.")

    def plain(self) -> Procedure[None]:
        self.deployment = Deployment.QUARTERS
        order = yield from self._roll_off("for the quarters", self.sides)
        self._order(
            f"Quarters, deployment and turns in this order: {', '.join(s.name for s in order)}."
        )
        yield from self._manner()

    def _manner(self) -> Procedure[None]:
        prompt = f"Deploying: 1-{_AT_ONCE} all at once, or else in turn"
        at_once = (yield from roll_dice(D6, prompt, "manner", self._scribe.throws)) <= _AT_ONCE
        self._order("Each deploys all at once." if at_once else "They deploy a model each in turn.")

    def _roll_off(
        self, why: str, sides: Sequence[Tally], bonus: Tally | None = None
    ) -> Procedure[list[Tally]]:
        """Highest first. Those who tie roll again."""
        scores = []
        for side in sides if len(sides) > 1 else ():
            prompt = f"{side.name}: a roll {why}{', adding 1' * (side is bonus)}"
            scores.append(
                (yield from roll_dice(D6, prompt, "roll-off", self._scribe.throws))
                + (side is bonus)
            )
        order = [] if scores else list(sides)
        for score in sorted(set(scores), reverse=True):
            tied = [side for side, own in zip(sides, scores, strict=True) if own == score]
            order += yield from self._roll_off(why, tied, bonus)
        return order

    def _order(self, text: str) -> None:
        self.orders.append(text)
        self._scribe.note(text)
