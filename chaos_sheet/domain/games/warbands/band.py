"""A warband: its current state, its history of steps, and the writer that adds to it."""

from collections.abc import Mapping
from functools import cached_property
from math import ceil
from typing import Any, Self

from attrs import evolve, field, frozen
from attrs.validators import ge

from chaos_sheet.domain.campaign import Campaign, Tie
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.enums import Deployment, Rank, Verdict
from chaos_sheet.domain.games.warbands.house_rules import HouseRules, house_rules
from chaos_sheet.domain.games.warbands.model import Gift, Model
from chaos_sheet.domain.games.warbands.table_ids import WARRIORS
from chaos_sheet.domain.history.snapshots import SnapshotStep, SnapshotSubject, SnapshotWriter


@frozen(kw_only=True)
class Fixture:
    """A battle that is set up and not yet fought."""

    scenario: Scenario
    sides: tuple[str, ...]
    """Each side's id, or its name if it is not in the campaign. An attacker comes first."""
    deployment: Deployment | None = None
    orders: tuple[str, ...] = ()
    monsters: tuple[Model, ...] = ()
    """In a monster hunt, the quarry of each of the `sides`."""


@frozen(kw_only=True)
class GameRecord:
    """How one game went for a warband."""

    scenario: str
    foes: str
    verdict: Verdict
    points: tuple[int, ...] = ()
    """Its own victory points, and then each foe's."""
    conceded: bool = False
    """Whether the points are those that each side gave away, as in a monster hunt."""

    @property
    def score(self) -> str:
        """Returns such words as "80 to 0"."""
        score = " to ".join(map(str, self.points))
        return f"{score} conceded" if self.conceded and score else score

    @property
    def is_against_the_points(self) -> bool:
        """Returns whether the points alone would have given the opposite verdict."""
        if len(self.points) < 2:
            return False
        own, *others = self.points
        lead = min(others) - own if self.conceded else own - max(others)
        if self.verdict is Verdict.WON:
            return lead < 0
        return self.verdict is Verdict.LOST and lead > 0


@frozen
class LostStandard:
    """A warband's captured Standard: who holds it, and which model carried it."""

    captor: str
    """The captor's id. Empty if the captor is not in the campaign."""
    captors_name: str
    bearer: int
    gift: Gift


@frozen(kw_only=True)
class BandStatus:
    """All of a warband's state other than its models."""

    book: str = WARRIORS
    book_name: str = ""
    bank: int = field(default=0, validator=ge(0))
    unspent: int = 0
    """What was left of its first 100 points. They are lost, but count towards its value."""
    games: int = 0
    hired: int = 0
    """How many models it has ever had, which gives the next its id."""
    had_shaman: bool = False
    lost_standard: LostStandard | None = None
    famed: bool = False
    """Whether it has split after a daemonhood, which doubles the dice of its next growth."""
    dispersed: bool = False
    fixture: Fixture | None = None


@frozen
class Band:
    """The state of a warband at one moment. Index it by model id."""

    fortunes: BandStatus = field(factory=BandStatus)
    models: tuple[Model, ...] = ()
    losses: int = 0
    """The points of all that it has lost in play, which the rules still count in its value."""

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
        """Returns its followers, leaving out summoned daemons."""
        return [model for model in self.ranked(Rank.FOLLOWER) if not model.summoned]

    @property
    def groups(self) -> list[list[Model]]:
        """Returns each character alone, and then the followers in groups that are alike."""
        groups: list[list[Model]] = []
        for model in self.ranked(Rank.FOLLOWER):
            for group in groups:
                if evolve(model, id=group[0].id) == group[0]:
                    group.append(model)
                    break
            else:
                groups.append([model])
        return [[character] for character in self.characters] + groups

    @property
    def value(self) -> int:
        """Returns its first 100 points, plus what it has bought or been given since."""
        return self.worth + self.losses

    @property
    def worth(self) -> int:
        """Returns its value without its losses."""
        return self.fortunes.unspent + sum(
            model.worth for model in self.models if not model.summoned
        )

    def valued_by(self, rules: HouseRules) -> "Band":
        """Returns the band with the `value` that these house rules give it."""
        return evolve(self, losses=0) if rules.value_falls else self

    @property
    def broken_at(self) -> int:
        """Returns the number of models left at which it must take Rout tests."""
        return ceil(33 * len(self.models) / 100)

    @property
    def ranged_cap(self) -> int:
        """Returns how many of its models may have ranged weapons."""
        return len(self.models) // 4

    def with_model(self, model: Model) -> "Band":
        """Returns the band with the model added, or put in place of the one with its id."""
        models = {member.id: member for member in self.models}
        models[model.id] = model
        fortunes = evolve(self.fortunes, hired=max(self.fortunes.hired, model.id))
        return evolve(self, fortunes=fortunes, models=tuple(models.values()))

    def without(self, *ids: int) -> "Band":
        return evolve(self, models=tuple(model for model in self.models if model.id not in ids))

    def with_fortunes(self, **changes: Any) -> "Band":
        return evolve(self, fortunes=evolve(self.fortunes, **changes))


@frozen(kw_only=True)
class BandStep(SnapshotStep):
    """One step in a warband's history. It holds only what changed."""

    fortunes: BandStatus | None = None
    models: tuple[Model, ...] = ()
    """The models that joined or changed."""
    gone: tuple[int, ...] = ()
    """The ids of the models that left."""
    lowers_value: bool = False
    """Whether what left was no loss in play, but a correction or a parting."""
    game: GameRecord | None = None

    def applied_to(self, band: Band) -> Band:
        """Returns the band as this step leaves it."""
        models = {model.id: model for model in (*band.models, *self.models)}
        for id in self.gone:
            models.pop(id, None)
        after = Band(self.fortunes or band.fortunes, tuple(models.values()), band.losses)
        lost = 0 if self.lowers_value else band.worth - after.worth
        return evolve(after, losses=band.losses + lost) if lost > 0 else after


@frozen(kw_only=True)
class Warband(SnapshotSubject):
    """A warband in the campaign, stored as its history of steps."""

    game = "warbands"
    step_kind = BandStep
    steps: tuple[BandStep, ...] = ()

    @cached_property
    def band(self) -> Band:
        """Returns its current state."""
        band = Band()
        for step in self.steps:
            band = step.applied_to(band)
        return band

    @cached_property
    def transitions(self) -> dict[int, tuple[Band, Band]]:
        """Returns the band before and after each step, by the step's `seq`."""
        transitions = {}
        before = Band()
        for step in self.steps:
            after = step.applied_to(before)
            transitions[step.seq] = (before, after)
            before = after
        return transitions

    @property
    def held(self) -> Band:
        return self.band

    @property
    def ties(self) -> tuple[Tie, ...]:
        lost = self.band.fortunes.lost_standard
        return (Tie("Standard's captor", lost.captor),) if lost and lost.captor else ()

    def after_deletion_of(self, names: Mapping[str, str]) -> Self:
        """Returns the warband with each deleted opponent's id replaced by its name."""
        steps = []
        for step in self.steps:
            if step.fortunes and (fixture := step.fortunes.fixture):
                sides = tuple(names.get(side, side) for side in fixture.sides)
                fortunes = evolve(step.fortunes, fixture=evolve(fixture, sides=sides))
                step = evolve(step, fortunes=fortunes)
            steps.append(step)
        return self if tuple(steps) == self.steps else evolve(self, steps=tuple(steps))


def active_warbands(campaign: Campaign) -> list[Warband]:
    """Returns the campaign's warbands that have not dispersed."""
    return [warband for warband in campaign.every(Warband) if not warband.band.fortunes.dispersed]


def next_to_fight(campaign: Campaign) -> Warband | None:
    """Returns a warband that has a battle set up, or else the first that can fight, if any."""
    warbands = active_warbands(campaign)
    ready = [warband for warband in warbands if warband.band.fortunes.fixture]
    return next(iter(ready or warbands), None)


class WarbandWriter(SnapshotWriter[Warband]):
    """A writer of one warband's steps. Changes to `band` are recorded in the open step."""

    def __init__(self, draft: Draft, subject: Warband) -> None:
        super().__init__(draft, subject)
        self.band = subject.band
        self.cause: int | None = None
        """The sequence number that `go_on` gives to new steps as their cause."""
        self.lowers_value = False
        """The open step's `lowers_value`."""
        self.game: GameRecord | None = None
        """The game that the open step records, if any."""
        self.may_split = False
        """Whether Aspiring Champions may leave after this game, as a Daemon Prince has left."""

    @property
    def rules(self) -> HouseRules:
        return house_rules(self.draft.base)

    def begin(self, occasion: str, cause: int | None = None) -> int:
        seq = super().begin(occasion, cause)
        self.lowers_value = False
        self.game = None
        self.draft.part = None
        return seq

    def go_on(self, occasion: str) -> None:
        """Begins a new step that follows from `cause`."""
        self.begin(occasion, self.cause)

    def ask_about(self, id: int) -> None:
        """Says which model the questions are about, until another is named or the step ends."""
        self.draft.part = id

    def put(self, model: Model) -> None:
        """Adds the model, or replaces the one with its id."""
        self.band = self.band.with_model(model)

    def revise(self, id: int, **changes: Any) -> None:
        """Changes fields of one model."""
        self.put(evolve(self.band[id], **changes))

    def set(self, **changes: Any) -> None:
        """Changes fields of the band's fortunes."""
        self.band = self.band.with_fortunes(**changes)

    def lose(self, model: Model, why: str) -> None:
        """Removes the model, and notes why."""
        self.band = self.band.without(model.id)
        self.note(why)

    def changes(self) -> dict[str, Any]:
        before = self.subject.band
        now = self.band
        old_models = {model.id: model for model in before.models}
        changed = [model for model in now.models if old_models.get(model.id) != model]
        gone = old_models.keys() - {model.id for model in now.models}
        return {
            "fortunes": now.fortunes if now.fortunes != before.fortunes else None,
            "models": tuple(changed),
            "gone": tuple(sorted(gone)),
            "lowers_value": self.lowers_value and now.worth < before.worth,
            "game": self.game,
        }
