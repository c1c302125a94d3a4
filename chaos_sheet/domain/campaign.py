"""A campaign: everyone in it, of every game, and its calendar."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import ClassVar, Self, TypeVar

from attrs import evolve, field, frozen
from attrs.validators import ge, le, optional

from chaos_sheet.domain.dates import LAST_IMPERIAL_YEAR, USUAL_IMPERIAL_YEAR, USUAL_YEAR, Calendar
from chaos_sheet.domain.history.step import StepHeader
from chaos_sheet.domain.next_game import NextGame
from chaos_sheet.domain.sheets.sigil import Portrait
from chaos_sheet.domain.subject_index import SubjectIndex, as_subject_index
from chaos_sheet.domain.tree_order import TreeOrder
from chaos_sheet.domain.world import World
from chaos_sheet.engine.tables import Entry

LAST_DAY = 9_999_999
SPONSOR = "sponsor"
"""The one kind of tie that can never lead back to where it began."""


@frozen
class Tie:
    """Another subject that one names, and what that other is to it."""

    role: str
    id: str


@frozen(kw_only=True)
class Subject:
    """Anything with a sheet of its own. Each game has its own kind."""

    game: ClassVar[str]
    """The id of the game that it belongs to."""
    prints_ranges: ClassVar[bool] = False
    """Its sheet prints whole tables, so a change to a row's range matters to it."""

    id: str
    name: str
    portrait: Portrait | None = None
    public_notes: str = ""
    notes: str = ""
    """The GM's secret notes."""
    declined: tuple[str, ...] = ()
    """Changes to its rows that the GM has seen and declined."""
    steps: tuple[StepHeader, ...] = ()
    """Earliest first."""

    def rules_held(self) -> Iterable[Entry]:
        """Returns its copies of the rows that it now holds."""
        return ()

    def has_from_owner(self, entry: Entry) -> bool:
        """Returns whether it holds a row only because its owner does."""
        return False

    @property
    def owner(self) -> str | None:
        """The subject that it is listed under, or last was."""
        return None

    @property
    def leaders(self) -> frozenset[str]:
        """The ids of all the subjects that it has ever been listed under."""
        return frozenset()

    @property
    def ties(self) -> tuple[Tie, ...]:
        """The other subjects that it names."""
        return ()

    @property
    def present(self) -> bool:
        """False once it has left. It stays in the campaign, because histories refer to it."""
        return True

    @property
    def precedence(self) -> int:
        """Its sort key under its owner, lowest first. It never changes."""
        return 0

    @cached_property
    def last_seq(self) -> int:
        return max((step.seq for step in self.steps), default=0)

    def without_secrets(self) -> Self:
        """Returns it as it may be passed on to a player."""
        return evolve(self, notes="")

    def after_deletion_of(self, names: Mapping[str, str]) -> Self:
        """Returns it as it is to stand once these subjects, given by id, have been deleted."""
        return self

    def until(self, seq: int) -> Self | None:
        """Returns it as it stood after step `seq`, or None if it did not yet exist."""
        if self.last_seq <= seq:
            return self
        steps = tuple(step for step in self.steps if step.seq <= seq)
        return evolve(self, steps=steps) if steps else None


@frozen
class Side:
    """One side in a battle."""

    name: str
    subjects: tuple[str, ...] = ()
    won: bool = False


@frozen(kw_only=True)
class ChronicleEntry:
    """An entry in the chronicle that is nobody's step: a battle, or the GM's own words."""

    seq: int
    day: int
    text: str = ""
    about: tuple[str, ...] = ()
    place: str = ""
    sides: tuple[Side, ...] = ()
    """Only a battle has them."""
    off_screen: bool = False
    """Whether it happened between games. `text` then tells it whole, and it is secret."""

    @property
    def mentioned(self) -> tuple[str, ...]:
        """The ids of the subjects that it is about, or that fought in it."""
        return (*self.about, *(id for side in self.sides for id in side.subjects))

    @property
    def has_consequences(self) -> bool:
        """Whether it is a battle or an off-screen event, which steps may name as their cause."""
        return bool(self.sides) or self.off_screen

    @property
    def title(self) -> str:
        return f"Battle at {self.place}" if self.place else "A battle"


@frozen
class CampaignPacks:
    """Which of the GM's packs a campaign uses, by name."""

    used: tuple[str, ...] = ()
    """A later pack's tables hide an earlier one's."""
    edits_go_to: str = ""
    """One of those used. Empty until the GM chooses one, or his first edit makes one."""

    def with_pack(self, name: str, position: int | None = None) -> "CampaignPacks":
        """Returns these with the pack added at a position, or moved there. None is the last."""
        used = [other for other in self.used if other != name]
        used.insert(len(used) if position is None else position, name)
        return evolve(self, used=tuple(used))

    def without(self, name: str) -> "CampaignPacks":
        used = tuple(other for other in self.used if other != name)
        return CampaignPacks(used, "" if self.edits_go_to == name else self.edits_go_to)


S = TypeVar("S", bound=Subject)
H = TypeVar("H")


@frozen(kw_only=True)
class Campaign:
    """One immutable version of a campaign. Every change returns a new one."""

    name: str = ""
    sequence: int = 0
    """The last sequence number given to a step or a record."""
    day: int = field(default=1, validator=[ge(1), le(LAST_DAY)])
    year: int = field(default=USUAL_YEAR, validator=[ge(1), le(LAST_DAY)])
    """The length of a year, in days."""
    imperial_year: int | None = field(
        default=None, validator=optional([ge(1), le(LAST_IMPERIAL_YEAR)])
    )
    """The Imperial year in which day 1 falls, or None if days are plain numbers."""
    subjects: SubjectIndex = field(factory=SubjectIndex, converter=as_subject_index)
    packs: CampaignPacks = field(factory=CampaignPacks)
    records: tuple[ChronicleEntry, ...] = ()
    world: World = field(factory=World)
    next_game: NextGame = field(factory=NextGame)
    tree_order: TreeOrder = field(factory=TreeOrder)
    house_rules: Mapping[str, object] = field(factory=dict)
    """By game id, for the games whose house rules differ from the defaults."""
    in_play: Mapping[str, object] = field(factory=dict)
    """By game id, what is under way between several subjects, such as a fight."""

    def get(self, id: str, kind: type[S]) -> S:
        subject = self.subjects[id]
        assert isinstance(subject, kind)
        return subject

    def every(self, kind: type[S]) -> list[S]:
        return [subject for subject in self.subjects.values() if isinstance(subject, kind)]

    def rules_of(self, game: str, kind: type[H]) -> H:
        """Returns a game's house rules, or the defaults."""
        rules = self.house_rules.get(game)
        return rules if isinstance(rules, kind) else kind()

    def with_house_rules(self, game: str, rules: object) -> "Campaign":
        """Returns the campaign with a game's house rules set. Defaults are not stored."""
        house_rules = dict(self.house_rules)
        house_rules.pop(game, None)
        defaults = type(rules)()
        if rules != defaults:
            house_rules[game] = rules
        return evolve(self, house_rules=house_rules)

    def with_in_play(self, game: str, state: object | None) -> "Campaign":
        """Returns the campaign with what is under way in a game replaced, or with None ended."""
        in_play = {other: value for other, value in self.in_play.items() if other != game}
        if state is not None:
            in_play[game] = state
        return evolve(self, in_play=in_play)

    def under(self, owner: str | None) -> Sequence[Subject]:
        """Returns the present subjects directly under `owner`; with None, the top of the tree."""
        return list(self.each_under(owner))

    def each_under(self, owner: str | None) -> Iterator[Subject]:
        """Yields what `under` returns, for a caller who may want only the first."""
        listed = (self.subjects[id] for id in self.subjects.by_owner.get(owner, ()))
        return (subject for subject in listed if subject.present)

    def ever_under(self, leader: str) -> list[Subject]:
        """Returns every subject that is, or once was, listed directly under `leader`."""
        return [subject for subject in self.tied_to(leader) if leader in subject.leaders]

    def tied_to(self, id: str) -> list[Subject]:
        """Returns every subject that has a tie of any kind to this one."""
        listed = (self.subjects[other] for other in self.subjects.by_tie.get(id, ()))
        return [subject for subject in listed if any(tie.id == id for tie in subject.ties)]

    def all_under(self, owner: str | None) -> Iterator[Subject]:
        """Yields the present subjects under `owner` at any depth, each before its followers."""
        for id in self.subjects.by_owner.get(owner, ()):
            if (subject := self.subjects[id]).present:
                yield subject
                yield from self.all_under(id)

    def family(self, id: str) -> Iterator[Subject]:
        """Yields a subject and its followers at any depth, including those who have left."""
        yield self.subjects[id]
        for follower in self.subjects.by_owner.get(id, ()):
            yield from self.family(follower)

    def with_owners(self, id: str | None) -> Iterator[Subject]:
        """Yields a subject, its owner, and so on up."""
        while id in self.subjects:
            subject = self.subjects[str(id)]
            yield subject
            id = subject.owner

    def nearest_listed(self, id: str) -> str | None:
        """Returns this id if the subject is in the tree, or else its closest owner's that is."""
        listed = None
        for subject in reversed(list(self.with_owners(id))):
            if not subject.present:
                break
            listed = subject.id
        return listed

    def deleted(self) -> set[str]:
        """Returns the ids that ties or chronicle entries still name, but that have no subject."""
        named = {tie.id for subject in self.subjects.values() for tie in subject.ties}
        for record in self.records:
            named.update(record.mentioned)
        return named - self.subjects.keys()

    def as_of(self, seq: int) -> "Campaign":
        """Returns the campaign with every subject as it stood after step `seq`."""
        past = (subject.until(seq) for subject in self.subjects.values())
        return evolve(self, subjects={subject.id: subject for subject in past if subject})

    def with_subjects(self, *changed: Subject) -> "Campaign":
        """Returns the campaign with these subjects added or replaced."""
        return evolve(self, subjects=self.subjects.changed(changed))

    def without(self, ids: Iterable[str]) -> "Campaign":
        """Returns the campaign with these subjects deleted."""
        names = {id: self.subjects[id].name for id in ids}
        kept = {
            id: subject.after_deletion_of(names)
            for id, subject in self.subjects.items()
            if id not in names
        }
        return evolve(
            self,
            subjects=kept,
            world=self.world.after_deletion_of(names),
            tree_order=self.tree_order.after_deletion_of(names),
        )

    @property
    def calendar(self) -> Calendar:
        return Calendar(self.imperial_year, self.year)

    def with_calendar(self, calendar: Calendar) -> "Campaign":
        return evolve(self, imperial_year=calendar.imperial_year, year=calendar.year_length)

    def format_day(self, day: int) -> str:
        """Returns a day as a heading. `calendar` has the forms for a sentence and for a cell."""
        return self.calendar.long(day)


def new_campaign(packs: CampaignPacks) -> Campaign:
    """Returns an empty campaign, with Imperial dates."""
    return Campaign(packs=packs, imperial_year=USUAL_IMPERIAL_YEAR)
