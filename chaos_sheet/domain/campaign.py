"""A campaign: everyone in it, of every game, and its calendar."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Self, TypeVar

from attrs import evolve, field, frozen
from attrs.validators import ge, le

from chaos_sheet.domain.sigil import Portrait

USUAL_YEAR = 400
LAST_DAY = 9_999_999


@frozen(kw_only=True)
class Subject:
    """Anything with a sheet of its own. Each game has its own kind."""

    id: str
    name: str
    portrait: Portrait | None = None

    @property
    def owner(self) -> str | None:
        """The subject that it is listed under, or last was."""
        return None

    @property
    def present(self) -> bool:
        """False once it has left. It is kept, because history speaks of it."""
        return True

    @property
    def precedence(self) -> int:
        """Lower ones are listed first under their owner. It never changes."""
        return 0

    @property
    def last_seq(self) -> int:
        """The sequence number of its latest step."""
        return 0

    def until(self, seq: int) -> Self | None:
        """As it stood after that step; None if it did not yet exist."""
        return self


@frozen
class Side:
    name: str
    subjects: tuple[str, ...] = ()
    won: bool = False


@frozen(kw_only=True)
class Record:
    """An entry in the chronicle that is nobody's step: a battle, or the GM's own words."""

    seq: int
    day: int
    text: str = ""
    about: tuple[str, ...] = ()
    place: str = ""
    sides: tuple[Side, ...] = ()
    """Only a battle has them."""

    @property
    def title(self) -> str:
        return f"Battle at {self.place}" if self.place else "A battle"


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
    subjects: Mapping[str, Subject] = field(factory=dict)
    packs_off: tuple[str, ...] = ()
    """The GM's packs that it does without, by name."""
    records: tuple[Record, ...] = ()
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

    def under(self, owner: str | None) -> Sequence[Subject]:
        """Those present who are listed directly under `owner`; with None, the top of the tree."""
        return [subject for subject in self._by_owner.get(owner, ()) if subject.present]

    def all_under(self, owner: str | None) -> Iterator[Subject]:
        """Those present at any depth, each straight after his own leader."""
        for subject in self.under(owner):
            yield subject
            yield from self.all_under(subject.id)

    def family(self, id: str) -> Iterator[Subject]:
        """A subject, all who are under it, and all who left from there."""
        yield self.subjects[id]
        for subject in self._by_owner.get(id, ()):
            yield from self.family(subject.id)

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

    def as_of(self, seq: int) -> "Campaign":
        past = (subject.until(seq) for subject in self.subjects.values())
        return evolve(self, subjects={subject.id: subject for subject in past if subject})

    def with_subjects(self, *changed: Subject) -> "Campaign":
        return evolve(self, subjects={**self.subjects, **{each.id: each for each in changed}})

    def without(self, ids: Iterable[str]) -> "Campaign":
        gone = set(ids)
        kept = {id: subject for id, subject in self.subjects.items() if id not in gone}
        return evolve(self, subjects=kept)

    def write_day(self, day: int) -> str:
        year, rest = divmod(day - 1, self.year)
        return f"Day {day} (year {year + 1}, day {rest + 1})" if year > 0 else f"Day {day}"

    @cached_property
    def _by_owner(self) -> Mapping[str | None, Sequence[Subject]]:
        owners: dict[str | None, list[Subject]] = {}
        for subject in self.subjects.values():
            owners.setdefault(subject.owner, []).append(subject)
        for owner, listed in owners.items():
            if owner is not None:
                listed.sort(key=lambda subject: subject.precedence)
        return owners
