"""A campaign: everyone in it, of every game, and its calendar."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import compress, filterfalse
from operator import is_not
from typing import ClassVar, Self, TypeVar

from attrs import evolve, field, frozen
from attrs.validators import ge, le

from chaos_sheet.domain.history.step import StepHeader
from chaos_sheet.domain.sheets.sigil import Portrait
from chaos_sheet.engine.tables import Entry

USUAL_YEAR = 400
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
    """Secret."""
    declined: tuple[str, ...] = ()
    """Changes to its rows that the GM has seen and declined."""
    steps: tuple[StepHeader, ...] = ()
    """Earliest first."""

    def rules_held(self) -> Iterable[Entry]:
        """Returns its copies of the rows that it now holds."""
        return ()

    @property
    def owner(self) -> str | None:
        """The subject that it is listed under, or last was."""
        return None

    @property
    def leaders(self) -> frozenset[str]:
        """All whom it has ever been listed under."""
        return frozenset()

    @property
    def ties(self) -> tuple[Tie, ...]:
        return ()

    @property
    def present(self) -> bool:
        """False once it has left. It is kept, because history speaks of it."""
        return True

    @property
    def precedence(self) -> int:
        """Lower ones are listed first under their owner. It never changes."""
        return 0

    @cached_property
    def last_seq(self) -> int:
        return max((step.seq for step in self.steps), default=0)

    def after_deletion_of(self, names: Mapping[str, str]) -> Self:
        """Returns it as it is to stand once these subjects, given by id, have been deleted."""
        return self

    def until(self, seq: int) -> Self | None:
        """As it stood after that step; None if it did not yet exist."""
        if self.last_seq <= seq:
            return self
        steps = tuple(step for step in self.steps if step.seq <= seq)
        return evolve(self, steps=steps) if steps else None


class _Subjects(dict[str, Subject]):
    """Subjects by id, with indexes that a changed copy inherits, so a change costs only itself."""

    @cached_property
    def by_owner(self) -> dict[str | None, list[str]]:
        owners: dict[str | None, list[str]] = {}
        for id, subject in self.items():
            owners.setdefault(subject.owner, []).append(id)
        return {owner: self._ranked(owner, ids) for owner, ids in owners.items()}

    @cached_property
    def by_leader(self) -> dict[str, tuple[str, ...]]:
        leaders: dict[str, tuple[str, ...]] = {}
        for subject in self.values():
            _enrol(leaders, subject)
        return leaders

    def changed(self, subjects: Sequence[Subject]) -> "_Subjects":
        cast = _Subjects(self)
        known = vars(self)
        cast.update({each.id: each for each in subjects})
        if "by_leader" in known:
            cast.by_leader = dict(self.by_leader)
            for each in subjects:
                _enrol(cast.by_leader, each)
        if "by_owner" in known and all(self.get(e.id, e).owner == e.owner for e in subjects):
            owners = cast.by_owner = dict(self.by_owner)
            for id in dict.fromkeys(each.id for each in subjects if each.id not in self):
                owner = cast[id].owner
                owners[owner] = cast._ranked(owner, [*owners.get(owner, ()), id])
        return cast

    def ids_differing_from(self, other: "_Subjects") -> tuple[str, ...]:
        """Returns the ids that are in only one of the two, or that have another value in each."""
        # Compared in C, as a large campaign has some 20,000 subjects and this follows every key.
        changed = compress(self, map(is_not, self.values(), map(other.get, self)))
        differing = tuple(changed)
        added = sum(id not in other for id in differing)
        if len(other) == len(self) - added:
            return differing
        return (*differing, *filterfalse(self.__contains__, other))

    def _ranked(self, owner: str | None, ids: list[str]) -> list[str]:
        return ids if owner is None else sorted(ids, key=lambda id: self[id].precedence)


def _enrol(leaders: dict[str, tuple[str, ...]], subject: Subject) -> None:
    for leader in subject.leaders:
        if subject.id not in (followers := leaders.get(leader, ())):
            leaders[leader] = (*followers, subject.id)


def _as_subjects(subjects: Mapping[str, Subject]) -> _Subjects:
    return subjects if isinstance(subjects, _Subjects) else _Subjects(subjects)


@frozen
class Side:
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

    @property
    def mentioned(self) -> tuple[str, ...]:
        return (*self.about, *(id for side in self.sides for id in side.subjects))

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
    name: str = ""
    sequence: int = 0
    """The last sequence number given to a step or a record."""
    day: int = field(default=1, validator=[ge(1), le(LAST_DAY)])
    year: int = field(default=USUAL_YEAR, validator=[ge(1), le(LAST_DAY)])
    """Its length in days."""
    subjects: _Subjects = field(factory=_Subjects, converter=_as_subjects)
    packs: CampaignPacks = field(factory=CampaignPacks)
    records: tuple[ChronicleEntry, ...] = ()
    house_rules: Mapping[str, object] = field(factory=dict)
    """By game, for those that have any switched."""

    def get(self, id: str, kind: type[S]) -> S:
        subject = self.subjects[id]
        assert isinstance(subject, kind)
        return subject

    def every(self, kind: type[S]) -> list[S]:
        return [subject for subject in self.subjects.values() if isinstance(subject, kind)]

    def rules_of(self, game: str, kind: type[H]) -> H:
        rules = self.house_rules.get(game)
        return rules if isinstance(rules, kind) else kind()

    def with_house_rules(self, game: str, rules: object) -> "Campaign":
        """Only those that differ from the usual are kept."""
        others = {id: each for id, each in self.house_rules.items() if id != game}
        return evolve(self, house_rules=others | ({} if rules == type(rules)() else {game: rules}))

    def under(self, owner: str | None) -> Sequence[Subject]:
        """Those present who are listed directly under `owner`; with None, the top of the tree."""
        listed = map(self.subjects.__getitem__, self.subjects.by_owner.get(owner, ()))
        return [subject for subject in listed if subject.present]

    def ever_under(self, leader: str) -> list[Subject]:
        listed = (self.subjects[id] for id in self.subjects.by_leader.get(leader, ()))
        return [subject for subject in listed if leader in subject.leaders]

    def all_under(self, owner: str | None) -> Iterator[Subject]:
        """Those present at any depth, each straight after his own leader."""
        for id in self.subjects.by_owner.get(owner, ()):
            if (subject := self.subjects[id]).present:
                yield subject
                yield from self.all_under(id)

    def family(self, id: str) -> Iterator[Subject]:
        """A subject, all who are under it, and all who left from there."""
        yield self.subjects[id]
        for follower in self.subjects.by_owner.get(id, ()):
            yield from self.family(follower)

    def line_of(self, id: str | None) -> Iterator[Subject]:
        """A subject, its owner, and so on up."""
        while id in self.subjects:
            subject = self.subjects[str(id)]
            yield subject
            id = subject.owner

    def nearest_listed(self, id: str) -> str | None:
        """The subject if it is in the tree, or else the closest owner who is."""
        listed = None
        for subject in reversed(list(self.line_of(id))):
            if not subject.present:
                break
            listed = subject.id
        return listed

    def deleted(self) -> set[str]:
        """Those who are still spoken of, but have no sheet."""
        named = {tie.id for subject in self.subjects.values() for tie in subject.ties}
        return named.union(*(each.mentioned for each in self.records)) - self.subjects.keys()

    def as_of(self, seq: int) -> "Campaign":
        past = (subject.until(seq) for subject in self.subjects.values())
        return evolve(self, subjects={subject.id: subject for subject in past if subject})

    def with_subjects(self, *changed: Subject) -> "Campaign":
        return evolve(self, subjects=self.subjects.changed(changed))

    def without(self, ids: Iterable[str]) -> "Campaign":
        names = {id: self.subjects[id].name for id in ids}
        kept = {
            id: subject.after_deletion_of(names)
            for id, subject in self.subjects.items()
            if id not in names
        }
        return evolve(self, subjects=kept)

    def write_day(self, day: int) -> str:
        year, rest = divmod(day - 1, self.year)
        return f"Day {day} (year {year + 1}, day {rest + 1})" if year > 0 else f"Day {day}"
