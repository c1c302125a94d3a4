"""A warband: its models and its fortunes, step by step."""

from collections.abc import Mapping
from functools import cached_property
from math import ceil
from typing import Any, Self

from attrs import evolve, field, frozen
from attrs.validators import ge

from chaos_sheet.domain.campaign import Tie
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.house_rules import HouseRules, house_rules
from chaos_sheet.domain.games.warbands.model import Gift, Model
from chaos_sheet.domain.games.warbands.terms import WARRIORS, Deployment, Rank
from chaos_sheet.domain.history.snapshots import SnapshotStep, SnapshotSubject, SnapshotWriter


@frozen(kw_only=True)
class Fixture:
    """A battle that is set up and not yet fought."""

    scenario: Scenario
    sides: tuple[str, ...]
    """Ids or, for bands that are not in the campaign, names. An attacker comes first."""
    deployment: Deployment | None = None
    orders: tuple[str, ...] = ()


@frozen
class LostStandard:
    captor: str
    captors_name: str
    bearer: int
    gift: Gift


@frozen(kw_only=True)
class Fortunes:
    book: str = WARRIORS
    book_name: str = ""
    bank: int = field(default=0, validator=ge(0))
    unspent: int = 0
    """Of its first 100 points. They are lost, but count towards its value."""
    games: int = 0
    hired: int = 0
    """How many models it has ever had, which gives the next its id."""
    had_shaman: bool = False
    lost_standard: LostStandard | None = None
    famed: bool = False
    """It has split after a daemonhood, and will roll twice the dice for growth."""
    dispersed: bool = False
    fixture: Fixture | None = None


@frozen
class Band:
    fortunes: Fortunes = field(factory=Fortunes)
    models: tuple[Model, ...] = ()

    def __getitem__(self, id: int) -> Model:
        return next(model for model in self.models if model.id == id)

    def ranked(self, rank: Rank) -> list[Model]:
        return [model for model in self.models if model.rank is rank]

    @property
    def champion(self) -> Model | None:
        return next(iter(self.ranked(Rank.CHAMPION)), None)

    @property
    def characters(self) -> list[Model]:
        return self.ranked(Rank.CHAMPION) + self.ranked(Rank.ASPIRANT)

    @property
    def followers(self) -> list[Model]:
        return [model for model in self.ranked(Rank.FOLLOWER) if not model.summoned]

    @property
    def value(self) -> int:
        return self.fortunes.unspent + sum(m.worth for m in self.models if not m.summoned)

    @property
    def broken_at(self) -> int:
        return ceil(33 * len(self.models) / 100)

    @property
    def ranged_cap(self) -> int:
        return len(self.models) // 4

    def with_model(self, model: Model) -> "Band":
        models = {each.id: each for each in (*self.models, model)}
        return Band(
            evolve(self.fortunes, hired=max(self.fortunes.hired, model.id)), tuple(models.values())
        )

    def without(self, *ids: int) -> "Band":
        return evolve(self, models=tuple(each for each in self.models if each.id not in ids))

    def with_fortunes(self, **changes: Any) -> "Band":
        return evolve(self, fortunes=evolve(self.fortunes, **changes))


@frozen(kw_only=True)
class BandStep(SnapshotStep):
    fortunes: Fortunes | None = None
    models: tuple[Model, ...] = ()
    """Those that joined or changed."""
    gone: tuple[int, ...] = ()


@frozen(kw_only=True)
class Warband(SnapshotSubject):
    game = "warbands"
    step_kind = BandStep
    steps: tuple[BandStep, ...] = ()

    @cached_property
    def band(self) -> Band:
        fortunes = Fortunes()
        models = dict[int, Model]()
        for step in self.steps:
            fortunes = step.fortunes or fortunes
            models |= {model.id: model for model in step.models}
            for id in step.gone:
                models.pop(id, None)
        return Band(fortunes, tuple(models.values()))

    @property
    def held(self) -> Band:
        return self.band

    @property
    def ties(self) -> tuple[Tie, ...]:
        lost = self.band.fortunes.lost_standard
        return (Tie("Standard's captor", lost.captor),) if lost and lost.captor else ()

    def after_deletion_of(self, names: Mapping[str, str]) -> Self:
        """A deleted opponent is from then on known by name."""
        steps = []
        for step in self.steps:
            if step.fortunes and (fixture := step.fortunes.fixture):
                sides = tuple(names.get(side, side) for side in fixture.sides)
                fortunes = evolve(step.fortunes, fixture=evolve(fixture, sides=sides))
                step = evolve(step, fortunes=fortunes)
            steps.append(step)
        return self if tuple(steps) == self.steps else evolve(self, steps=tuple(steps))


class WarbandWriter(SnapshotWriter[Warband]):
    def __init__(self, draft: Draft, subject: Warband) -> None:
        super().__init__(draft, subject)
        self.band = subject.band
        self.cause: int | None = None
        """What the steps that it writes from now on follow from."""
        self.may_split = False

    @property
    def rules(self) -> HouseRules:
        return house_rules(self.draft.base)

    def go_on(self, occasion: str) -> None:
        self.begin(occasion, self.cause)

    def put(self, model: Model) -> None:
        self.band = self.band.with_model(model)

    def revise(self, id: int, **changes: Any) -> None:
        self.put(evolve(self.band[id], **changes))

    def set(self, **changes: Any) -> None:
        self.band = self.band.with_fortunes(**changes)

    def lose(self, model: Model, why: str) -> None:
        self.band = self.band.without(model.id)
        self.note(why)

    def changes(self) -> dict[str, Any]:
        before = self.subject.band
        now = self.band
        was = {model.id: model for model in before.models}
        return {
            "fortunes": now.fortunes if now.fortunes != before.fortunes else None,
            "models": tuple(model for model in now.models if was.get(model.id) != model),
            "gone": tuple(sorted(was.keys() - {model.id for model in now.models})),
        }
