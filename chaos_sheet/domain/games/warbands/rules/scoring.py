"""What happened on the table, and who won by it."""

from collections.abc import Callable, Iterator, Mapping, Sequence

from attrs import field, frozen

from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.terms import Contest

SHARDS = 7


@frozen(kw_only=True)
class Conduct:
    """One model's game."""

    out: bool = False
    out_to: int | None = None
    """Which side scores it, when there are more than two."""
    wounds_caused: int = 0
    mount_out: bool = False
    in_their_zone: bool = False
    fled_the_ring: bool = False

    @property
    def is_down(self) -> bool:
        return self.out or self.fled_the_ring


@frozen(kw_only=True)
class Tally:
    """One side's game."""

    id: str = ""
    """Empty for a band that is not in the campaign."""
    name: str = ""
    models: Mapping[int, Conduct] = field(factory=dict)
    typed_points: int = 0
    """Scored by or from a band that is not in the campaign, whose models are unknown."""
    routed: bool = False
    passed_rout: bool = False
    yielded: bool = False
    beaten: bool = False
    """All the characters fell, of a band that is not in the campaign."""
    at_monolith: int = 0
    """The attacker's models there at the end."""
    slain_at_monolith: int = 0
    """By the defender."""
    lost_standard: bool = False
    slew_monster: bool = False
    shards: int = 0

    def of(self, id: int) -> Conduct:
        return self.models.get(id, Conduct())


@frozen
class Report:
    scenario: Scenario
    sides: Sequence[Tally]
    """An attacker comes first."""
    place: str = ""

    @property
    def why_impossible(self) -> str:
        """Empty if it could have happened."""
        if sum(side.shards for side in self.sides) > SHARDS:
            return f"There are only {SHARDS} shards."
        return ""


@frozen
class Result:
    points: Sequence[Sequence[tuple[str, int]]]
    """Each side's, by their cause. In a hunt, those that it conceded."""
    winner: int | None
    why: str

    @property
    def totals(self) -> list[int]:
        return [sum(points for _, points in side) for side in self.points]


def judge(report: Report, bands: Sequence[Band]) -> Result:
    contest = report.scenario.contest
    sides = report.sides
    points = [[each for each in _points(report, bands, n) if each[1]] for n in range(len(sides))]
    totals = [sum(each for _, each in side) for side in points]

    def is_standing(n: int) -> bool:
        characters = bands[n].characters
        if not characters:
            return not sides[n].beaten
        return not all(sides[n].of(each.id).is_down for each in characters)

    no_rout = ("as the last that has not routed", lambda n: not sides[n].routed)
    by_points = ("on victory points", totals.__getitem__)
    tests: dict[Contest, list[tuple[str, Callable[[int], int]]]] = {
        Contest.STANDARD: [
            no_rout,
            ("by taking the Standard", lambda n: not sides[n].lost_standard),
        ],
        Contest.STONE: [no_rout, ("with the most shards", lambda n: sides[n].shards)],
        Contest.CHALLENGE: [
            ("as its foe yielded", lambda n: not sides[n].yielded),
            ("as the last one standing", is_standing),
        ],
        Contest.HUNT: [
            (
                "as the only one to slay its monster",
                lambda n: sides[n].slew_monster and not sides[n].routed,
            ),
            ("by conceding fewer victory points", lambda n: -totals[n]),
        ],
    }
    left = list(range(len(sides)))
    for why, merit in tests.get(contest, [no_rout]) + [by_points] * (contest is not Contest.HUNT):
        best = max(map(merit, left))
        left = [n for n in left if merit(n) == best]
        if len(left) == 1:
            return Result(points, left[0], why)
    return Result(points, None, "")


def _points(report: Report, bands: Sequence[Band], n: int) -> Iterator[tuple[str, int]]:
    scenario = report.scenario
    sides = report.sides
    own = report.sides[n]
    yield "unlisted models", own.typed_points
    if scenario.contest is Contest.HUNT:
        yield (
            "its own losses",
            sum(m.victory_points for m in bands[n].models if own.of(m.id).is_down),
        )
        return
    foes = [other for other in range(len(sides)) if other != n]
    fallen = ((m, sides[other].of(m.id)) for other in foes for m in bands[other].models)
    slain = (
        m for m, conduct in fallen if conduct.is_down and (len(foes) == 1 or conduct.out_to == n)
    )
    yield "foes out of action", sum(model.victory_points for model in slain)
    yield "no quarter", scenario.no_quarter * any(sides[other].passed_rout for other in foes)
    if scenario.seize_ground:
        there = (
            m for m in bands[n].models if own.of(m.id).in_their_zone and not own.of(m.id).is_down
        )
        yield "ground seized", sum(model.hire for model in there)
    if n == 0:
        yield "desecration", scenario.desecration * own.at_monolith
    else:
        yield "ferocious defence", scenario.defence * own.slain_at_monolith
