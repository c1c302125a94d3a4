"""A series of games between two rival heroes: its state, its steps and their writer."""

from enum import StrEnum
from functools import cached_property
from typing import Any

from attrs import evolve, field, frozen
from attrs.validators import ge, le, max_len, min_len

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.warbands.entries import Beast, Item, Mark, Unit
from chaos_sheet.domain.games.warbands.enums import Stat
from chaos_sheet.domain.games.warbands.model import Advance, Model, Treasure
from chaos_sheet.domain.history.snapshots import SnapshotStep, SnapshotSubject, SnapshotWriter
from chaos_sheet.engine.tables import Entry, Row

TURNS = 8
FEWEST_WOODS = 8
MOST_WOODS = 24
MOST_ITEM_POINTS = 50
ITEM_POINTS = 100
WOUND_POINTS = 10


class HeroFate(StrEnum):
    SPAWN = "spawn"
    PRINCE = "daemon-prince"


class Ending(StrEnum):
    """How a challenge ends."""

    GUARDIAN_SLAIN = "guardian-slain"
    GUARDIAN_FLEES = "guardian-flees"
    HERO_FLEES = "hero-flees"
    HERO_SLAIN = "hero-slain"


_FATE_NAMES = {None: "", HeroFate.SPAWN: "Spawn", HeroFate.PRINCE: "Daemon Prince"}


@frozen
class Reward:
    """A reward from the Eye of the Gods, and the number of the game in which it was won."""

    rule: Entry
    advances: tuple[Advance, ...]
    game: int


@frozen
class Find:
    """A magic item, and the number of the game in which it was found."""

    item: Item
    game: int


@frozen(kw_only=True)
class Hero:
    """One of the two rivals, with all that he has gained in the series."""

    name: str
    body: Unit
    mark: Mark | None = None
    finds: tuple[Find, ...] = ()
    rewards: tuple[Reward, ...] = ()
    wounds_lost: int = field(default=0, validator=ge(0))
    frenzy_lost: bool = False
    """Whether he has lost a round of a challenge in this game, and any frenzy with it."""
    wounds_caused: int = field(default=0, validator=ge(0))
    points: int = field(default=0, validator=ge(0))
    """His side's usual victory points."""
    rerolls: int = 0
    slain: bool = False
    fate: HeroFate | None = None
    """What he has become, if he is a hero no longer."""

    @property
    def fate_name(self) -> str:
        return _FATE_NAMES[self.fate]

    @property
    def model(self) -> Model:
        """Returns him as a Chaos Warbands model, which works out his profile and saves."""
        advances = tuple(advance for reward in self.rewards for advance in reward.advances)
        treasures = tuple(Treasure(find.item) for find in self.finds)
        return Model(
            id=0,
            name=self.name,
            unit=self.body,
            mark=self.mark,
            treasures=treasures,
            advances=advances,
        )

    @property
    def wounds(self) -> int:
        return max(1, self.model.rating(Stat.W, true_wounds=True).value)

    @property
    def wounds_left(self) -> int:
        return 0 if self.slain else max(1, self.wounds - self.wounds_lost)

    def claimed(self, game: int) -> list[Item]:
        """Returns the items that he found in the game with this number."""
        return [find.item for find in self.finds if find.game == game]

    def item_points(self, game: int) -> int:
        return sum(item.points for item in self.claimed(game))

    def bonus(self, game: int) -> int:
        """Returns his extra victory points, for items claimed and wounds caused."""
        return ITEM_POINTS * len(self.claimed(game)) + WOUND_POINTS * self.wounds_caused


@frozen(kw_only=True)
class Challenge:
    """A fight with a guardian that has not ended, and what a win leads on to."""

    side: int = field(validator=[ge(0), le(1)])
    guardian: Unit
    row: Entry
    """The row that brought it."""
    effects_done: int = field(default=0, validator=ge(0))
    """How many of the row's effects have been applied, this one included."""
    champion: bool = False
    guards_loot: bool = False
    rounds: int = field(default=0, validator=ge(0))
    wounds_lost: int = field(default=0, validator=ge(0))
    frenzied: bool | None = None
    """None until a round has been fought."""


@frozen(kw_only=True)
class GameState:
    """The state of one game of the series."""

    heroes: tuple[Hero, ...] = field(validator=[min_len(2), max_len(2)])
    number: int = 1
    turn: int = field(default=1, validator=[ge(1), le(TURNS)])
    woods: int = field(default=FEWEST_WOODS, validator=[ge(1), le(MOST_WOODS)])
    searched: tuple[int, ...] = ()
    challenge: Challenge | None = None
    outcome: str = ""
    """The result in words. Empty until the game is scored."""

    @property
    def must_end(self) -> bool:
        return any(hero.slain or hero.fate is HeroFate.SPAWN for hero in self.heroes)


@frozen(kw_only=True)
class Aid:
    """Copies of the table rows that the printed play aid shows."""

    guardians: tuple[Row, ...] = ()
    creatures: tuple[Beast, ...] = ()
    loot: tuple[Row, ...] = ()
    items: tuple[Item, ...] = ()
    eye: tuple[Row, ...] = ()


@frozen(kw_only=True)
class ClashStep(SnapshotStep):
    """One step in a series' history, with the state of the game after it."""

    clash: GameState | None = None
    rounds: tuple[str, ...] = ()
    """A line for each round of a challenge that was rolled in it."""
    ending: Ending | None = None
    """How the challenge ended, if it did in this step."""


@frozen(kw_only=True)
class Series(SnapshotSubject):
    """A series of games between two heroes, stored as its history of steps."""

    game = "favoured"
    step_kind = ClashStep
    prints_ranges = True
    aid: Aid
    steps: tuple[ClashStep, ...] = ()

    @cached_property
    def clash(self) -> GameState:
        """Returns the current state of the latest game."""
        return next(step.clash for step in reversed(self.steps) if step.clash)

    @cached_property
    def clash_before(self) -> dict[int, GameState | None]:
        """Returns the state that each step started from, by its `seq`. The first has None."""
        states: dict[int, GameState | None] = {}
        clash = None
        for step in self.steps:
            states[step.seq] = clash
            clash = step.clash or clash
        return states

    @property
    def held(self) -> tuple[GameState, Aid]:
        return self.clash, self.aid

    def __attrs_post_init__(self) -> None:
        if self.steps and not self.steps[0].clash:
            raise ValueError('its first step has no "clash"')


class SeriesWriter(SnapshotWriter[Series]):
    """A writer of one series' steps. Changes to `clash` are recorded in the open step."""

    def __init__(self, draft: Draft, subject: Series, clash: GameState | None = None) -> None:
        super().__init__(draft, subject)
        self.clash = clash or subject.clash
        self.rounds: list[str] = []
        self.ending: Ending | None = None

    def begin(self, occasion: str, cause: int | None = None) -> int:
        seq = super().begin(occasion, cause)
        self.rounds = []
        self.ending = None
        return seq

    def revise(self, side: int, **changes: Any) -> None:
        """Changes fields of one hero. `side` is 0 or 1."""
        heroes = list(self.clash.heroes)
        heroes[side] = evolve(heroes[side], **changes)
        self.clash = evolve(self.clash, heroes=tuple(heroes))

    def changes(self) -> dict[str, Any]:
        return {"clash": self.clash, "rounds": tuple(self.rounds), "ending": self.ending}
