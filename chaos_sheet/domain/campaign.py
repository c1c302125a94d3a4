"""A campaign: everyone in it, of every game."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import TypeVar

from attrs import evolve, field, frozen


@frozen(kw_only=True)
class Subject:
    """Anything with a sheet of its own. Each game has its own kind."""

    id: str
    name: str

    @property
    def owner(self) -> str | None:
        """The subject that it is listed under, or last was."""
        return None

    @property
    def present(self) -> bool:
        """False once it has left. It is kept, because history speaks of it."""
        return True

    @property
    def last_seq(self) -> int:
        """The sequence number of its latest step."""
        return 0


S = TypeVar("S", bound=Subject)


@frozen(kw_only=True)
class Campaign:
    name: str = ""
    sequence: int = 0
    """The last sequence number given to a step."""
    subjects: Mapping[str, Subject] = field(factory=dict)

    def get(self, id: str, kind: type[S]) -> S:
        subject = self.subjects[id]
        assert isinstance(subject, kind)
        return subject

    def under(self, owner: str | None) -> Sequence[Subject]:
        """Those present who are listed directly under `owner`; with None, the top of the tree."""
        return [subject for subject in self._by_owner.get(owner, ()) if subject.present]

    def all_under(self, owner: str) -> Iterator[Subject]:
        """Those present at any depth, each straight after his own leader."""
        for subject in self.under(owner):
            yield subject
            yield from self.all_under(subject.id)

    def family(self, id: str) -> Iterator[Subject]:
        """A subject and all who are or were under it."""
        yield self.subjects[id]
        for subject in self._by_owner.get(id, ()):
            yield from self.family(subject.id)

    def with_subjects(self, *changed: Subject) -> "Campaign":
        return evolve(self, subjects={**self.subjects, **{each.id: each for each in changed}})

    def without(self, id: str) -> "Campaign":
        gone = {subject.id for subject in self.family(id)}
        kept = {id: subject for id, subject in self.subjects.items() if id not in gone}
        return evolve(self, subjects=kept)

    @cached_property
    def _by_owner(self) -> Mapping[str | None, Sequence[Subject]]:
        owners: dict[str | None, list[Subject]] = {}
        for subject in self.subjects.values():
            owners.setdefault(subject.owner, []).append(subject)
        return owners
