"""The report of a game, and the victory points and winner that follow from it."""

from collections.abc import Iterator, Mapping, Sequence

from attrs import evolve, field, frozen

from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.enums import ScenarioKind, Tag

SHARDS = 7


@frozen(kw_only=True)
class ModelReport:
    """A record of what one model did and suffered in a game."""

    out: bool = False
    out_to: int | None = None
    """The index of the side that scores it, when there are more than two."""
    wounds_caused: int = 0
    mount_out: bool = False
    in_their_zone: bool = False
    fled_the_ring: bool = False

    @property
    def is_down(self) -> bool:
        return self.out or self.fled_the_ring


@frozen(kw_only=True)
class SideReport:
    """A record of what one side did and suffered in a game."""

    id: str = ""
    """Empty for a band that is not in the campaign."""
    name: str = ""
    models: Mapping[int, ModelReport] = field(factory=dict)
    typed_points: int = 0
    """Points entered by hand, as the models of a band outside the campaign are unknown."""
    routed: bool = False
    passed_rout: bool = False
    yielded: bool = False
    beaten: bool = False
    """Whether all its characters fell. Only for a band that is not in the campaign."""
    at_monolith: int = 0
    """How many of the attacker's models were at the monolith at the end."""
    slain_at_monolith: int = 0
    """How many foes the defender slew at the monolith."""
    lost_standard: bool = False
    monster: str = ""
    """The name of the monster that it hunted."""
    slew_monster: bool = False
    shards: int = 0

    def of(self, id: int) -> ModelReport:
        """Returns the conduct of the model with this id."""
        return self.models.get(id, ModelReport())

    def with_bearer_down(self, band: Band) -> "SideReport":
        """Returns this with the bearer of a lost Standard out of action, as it must have been."""
        models = dict(self.models)
        for model in band.models:
            if self.lost_standard and model.has(Tag.STANDARD):
                models[model.id] = evolve(self.of(model.id), out=True)
        return evolve(self, models=models)


@frozen
class Report:
    """A game as the players report it."""

    scenario: Scenario
    sides: Sequence[SideReport]
    """An attacker comes first."""
    place: str = ""

    @property
    def why_impossible(self) -> str:
        """Returns the reason why the game cannot have gone as reported, or else ""."""
        if sum(side.shards for side in self.sides) > SHARDS:
            return f"There are only {SHARDS} shards."
        return ""


@frozen
class Result:
    """The outcome of a game. `winner` is the index of a side, or None if nobody won."""

    points: Sequence[Sequence[tuple[str, int]]]
    """For each side, pairs of cause and victory points. In a hunt, the points it conceded."""
    winner: int | None
    why: str

    @property
    def totals(self) -> list[int]:
        return [sum(points for _, points in side) for side in self.points]

    def totals_for(self, index: int) -> tuple[int, ...]:
        """Returns the totals with this side's first."""
        others = self.totals
        own = others.pop(index)
        return (own, *others)


def judge(report: Report, bands: Sequence[Band]) -> Result:
    """Returns the result. `bands` has one for each side, empty if it is not in the campaign."""
    sides = [side.with_bearer_down(band) for side, band in zip(report.sides, bands, strict=True)]
    report = evolve(report, sides=sides)
    contenders = list(range(len(report.sides)))
    points = []
    totals = []
    for index in contenders:
        scored = [(cause, amount) for cause, amount in _points(report, bands, index) if amount]
        points.append(scored)
        totals.append(sum(amount for _, amount in scored))
    for why, scores in _victory_conditions(report, bands, totals):
        best = max(scores[index] for index in contenders)
        contenders = [index for index in contenders if scores[index] == best]
        if len(contenders) == 1:
            return Result(points, contenders[0], why)
    return Result(points, None, "")


def _victory_conditions(
    report: Report, bands: Sequence[Band], totals: Sequence[int]
) -> Iterator[tuple[str, Sequence[int]]]:
    """Yields each way to win, in words, with every side's score by it.

    The highest score wins. Each condition breaks the ties of the one before.
    """
    contest = report.scenario.contest
    sides = report.sides
    if contest is ScenarioKind.HUNT:
        slew_monster = [side.slew_monster and not side.routed for side in sides]
        yield "as the only one to slay its monster", slew_monster
        yield "by conceding fewer victory points", [-total for total in totals]
        return
    if contest is ScenarioKind.CHALLENGE:
        yield "as its foe yielded", [not side.yielded for side in sides]
        standing = [_is_standing(side, bands[index]) for index, side in enumerate(sides)]
        yield "as the last one standing", standing
    else:
        yield "as the last that has not routed", [not side.routed for side in sides]
    if contest is ScenarioKind.STANDARD:
        yield "by taking the Standard", [not side.lost_standard for side in sides]
    if contest is ScenarioKind.STONE:
        yield "with the most shards", [side.shards for side in sides]
    yield "on victory points", totals


def _is_standing(side: SideReport, band: Band) -> bool:
    """Returns whether any of the side's characters is still in action."""
    if not band.characters:
        return not side.beaten
    return not all(side.of(character.id).is_down for character in band.characters)


def _points(report: Report, bands: Sequence[Band], index: int) -> Iterator[tuple[str, int]]:
    """Yields each cause of victory points for one side, with the points, which may be 0."""
    scenario = report.scenario
    sides = report.sides
    side = sides[index]
    models = bands[index].models
    yield "unlisted models", side.typed_points
    if scenario.contest is ScenarioKind.HUNT:
        losses = [model for model in models if side.of(model.id).is_down]
        yield "its own losses", sum(model.victory_points for model in losses)
        return

    foes = [foe for foe in range(len(sides)) if foe != index]
    slain_points = 0
    for foe in foes:
        for model in bands[foe].models:
            conduct = sides[foe].of(model.id)
            is_credited = len(foes) == 1 or conduct.out_to == index
            if conduct.is_down and is_credited:
                slain_points += model.victory_points
    yield "foes out of action", slain_points
    if any(sides[foe].passed_rout for foe in foes):
        yield "no quarter", scenario.no_quarter
    if scenario.seize_ground:
        ground_points = 0
        for model in models:
            conduct = side.of(model.id)
            if conduct.in_their_zone and not conduct.is_down:
                ground_points += model.hire
        yield "ground seized", ground_points
    is_attacker = index == 0
    if is_attacker:
        yield "desecration", scenario.desecration * side.at_monolith
    else:
        yield "ferocious defence", scenario.defence * side.slain_at_monolith
