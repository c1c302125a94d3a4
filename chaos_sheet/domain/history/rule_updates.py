"""Finding the sheets that hold a row which has since changed in the tables."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.history.fingerprint import fingerprint
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry

_MISSING = "missing"


@frozen
class Outdated:
    """A row that a subject holds, and what the tables now have in its place."""

    subject: str
    old: Entry
    new: Entry | None
    """None if the tables no longer have it."""
    declined: bool = False
    """The GM has seen this very change, and kept the sheet as it was."""
    followers: tuple[str, ...] = ()
    """Those under the subject who have the row from it, and are updated or kept with it."""


def outdated(subject: Subject, library: Library) -> Iterator[Outdated]:
    """Yields each row of the subject's that differs from the tables, declined changes included."""
    reported: list[Entry] = []
    held_by_identity = {id(entry): entry for entry in subject.rules_held()}
    for old in held_by_identity.values():
        new = library.find_entry(old.ref, type(old))
        if new == old or old in reported:
            continue
        key = change_key(subject, old.ref, new)
        if key != change_key(subject, old.ref, old):
            reported.append(old)
            yield Outdated(subject.id, old, new, declined=key in subject.declined)


def with_followers_grouped(campaign: Campaign, changes: Sequence[Outdated]) -> list[Outdated]:
    """Returns the changes, but one that a follower has from his leader goes under the leader's."""
    keys = {(change.subject, change.old.ref, change.declined) for change in changes}
    followers: dict[tuple[str, str], list[str]] = defaultdict(list)
    listed = []
    for change in changes:
        leader = change.subject
        for subject, owner in pairwise(campaign.with_owners(change.subject)):
            is_shared = subject.has_from_owner(change.old) and change.old in owner.rules_held()
            if not is_shared or (owner.id, change.old.ref, change.declined) not in keys:
                break
            leader = owner.id
        if leader == change.subject:
            listed.append(change)
        else:
            followers[leader, change.old.ref].append(change.subject)
    return [
        evolve(change, followers=tuple(followers[change.subject, change.old.ref]))
        for change in listed
    ]


def ungrouped(changes: Iterable[Outdated]) -> list[Outdated]:
    """Returns a change for each subject, followers included."""
    return [
        evolve(change, subject=subject, followers=())
        for change in changes
        for subject in (change.subject, *change.followers)
    ]


def change_key(subject: Subject, ref: str, new: Entry | None) -> str:
    """Returns what `Subject.declined` stores. Any further change to the row gives another key."""
    if new is None:
        return f"{ref}@{_MISSING}"
    return f"{ref}@{fingerprint(new, with_range=subject.prints_ranges)}"


def with_decisions(
    campaign: Campaign, accepted: Iterable[Outdated], declined: Iterable[Outdated]
) -> Campaign:
    """Returns the campaign with the GM's answers remembered. No sheet is updated here."""
    revised: dict[str, Subject] = {}
    for changes, is_declined in ((accepted, False), (declined, True)):
        for change in changes:
            subject = revised.get(change.subject, campaign.subjects[change.subject])
            key = change_key(subject, change.old.ref, change.new)
            if is_declined and key not in subject.declined:
                revised[subject.id] = evolve(subject, declined=(*subject.declined, key))
            elif not is_declined and key in subject.declined:
                others = tuple(other for other in subject.declined if other != key)
                revised[subject.id] = evolve(subject, declined=others)
    return campaign.with_subjects(*revised.values())
