"""Finding the sheets that hold a row which has since changed in the tables."""

from collections.abc import Iterable, Iterator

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
