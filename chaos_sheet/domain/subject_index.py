"""A campaign's subjects by id, with the indexes by which its tree and its ties are looked up."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import compress, filterfalse
from operator import is_not
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from chaos_sheet.domain.campaign import Subject


class SubjectIndex(dict[str, "Subject"]):
    """Subjects by id, with indexes that a changed copy inherits, so a change costs only itself."""

    _copied_from: object = None
    """The `_identity` of the subjects that these are a changed copy of, if they are one."""
    _changed_ids: tuple[str, ...] = ()

    @cached_property
    def _identity(self) -> object:
        """Stands for these subjects in a copy, without keeping them in memory."""
        return object()

    @cached_property
    def by_owner(self) -> dict[str | None, list[str]]:
        owners: dict[str | None, list[str]] = {}
        for id, subject in self.items():
            owners.setdefault(subject.owner, []).append(id)
        return {owner: self._ranked(owner, ids) for owner, ids in owners.items()}

    @cached_property
    def by_tie(self) -> dict[str, tuple[str, ...]]:
        """By id, the subjects that have a tie to it. It may also list some that no longer do."""
        index: dict[str, tuple[str, ...]] = {}
        for subject in self.values():
            _add_to_tie_index(index, subject)
        return index

    @cached_property
    def games(self) -> frozenset[str]:
        """The ids of the games that have a subject at the top of the tree."""
        listed = (self[id] for id in self.by_owner.get(None, ()))
        return frozenset(subject.game for subject in listed if subject.present)

    def changed(self, subjects: Sequence[Subject]) -> SubjectIndex:
        """Returns a copy with these added or replaced, carrying over the indexes built so far."""
        updated = SubjectIndex(self)
        updated.update({subject.id: subject for subject in subjects})
        updated._copied_from = self._identity
        updated._changed_ids = tuple(dict.fromkeys(subject.id for subject in subjects))
        # A cached property is in `vars` only once it has been computed.
        computed = vars(self)
        if "by_tie" in computed:
            updated.by_tie = dict(self.by_tie)
            for subject in subjects:
                _add_to_tie_index(updated.by_tie, subject)
        if "games" in computed and not any(map(self._joins_or_leaves_top, subjects)):
            updated.games = self.games
        if "by_owner" in computed and not any(map(self._has_new_owner, subjects)):
            updated.by_owner = dict(self.by_owner)
            added_ids = dict.fromkeys(subject.id for subject in subjects if subject.id not in self)
            for id in added_ids:
                owner = updated[id].owner
                siblings = updated.by_owner.get(owner, ())
                updated.by_owner[owner] = updated._ranked(owner, [*siblings, id])
        return updated

    def ids_differing_from(self, other: SubjectIndex) -> tuple[str, ...]:
        """Returns the ids that are in only one of the two, or that have another value in each."""
        for copy, original in ((self, other), (other, self)):
            if copy._copied_from is original._identity:
                return tuple(id for id in copy._changed_ids if copy[id] is not original.get(id))
        if self is other:
            return ()
        # No Python loop, as there may be as many as 20,000 subjects.
        counterparts = map(other.get, self)
        is_different = map(is_not, self.values(), counterparts)
        differing = tuple(compress(self, is_different))
        added_count = sum(id not in other for id in differing)
        if len(other) == len(self) - added_count:
            return differing
        removed = filterfalse(self.__contains__, other)
        return (*differing, *removed)

    def _joins_or_leaves_top(self, subject: Subject) -> bool:
        was_at_top = subject.id in self and _is_at_top(self[subject.id])
        return was_at_top != _is_at_top(subject)

    def _has_new_owner(self, subject: Subject) -> bool:
        return subject.id in self and self[subject.id].owner != subject.owner

    def _ranked(self, owner: str | None, ids: list[str]) -> list[str]:
        return ids if owner is None else sorted(ids, key=lambda id: self[id].precedence)


def _is_at_top(subject: Subject) -> bool:
    return subject.owner is None and subject.present


def _add_to_tie_index(index: dict[str, tuple[str, ...]], subject: Subject) -> None:
    for tie in subject.ties:
        if subject.id not in (listed := index.get(tie.id, ())):
            index[tie.id] = (*listed, subject.id)


def as_subject_index(subjects: Mapping[str, Subject]) -> SubjectIndex:
    return subjects if isinstance(subjects, SubjectIndex) else SubjectIndex(subjects)
