"""The shipped rows that are invented here, and which of them the GM has replaced."""

from collections.abc import Iterable

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.table_purposes import is_only_words
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Entry, Source


@frozen
class StandIn:
    """A house row of the shipped tables."""

    file: Catalogue
    entry: Entry
    now: Entry | None
    """What the tables in use have in its place. None if the GM has taken it out."""
    holders: tuple[str, ...]
    """The names of those in the campaign who hold it."""

    @property
    def is_replaced(self) -> bool:
        return self.now is None or self.now.source.is_the_gms


def stand_ins(shipped: Iterable[Catalogue], library: Library, campaign: Campaign) -> list[StandIn]:
    """Returns the stand-ins of some shipped files, with those held most widely first."""
    holders: dict[str, dict[str, str]] = {}
    for subject in campaign.all_under(None):
        for entry in subject.rules_held():
            holders.setdefault(entry.ref, {})[subject.id] = subject.name
    found = []
    for file in shipped:
        if is_only_words(file.id):
            continue
        in_use = library.find(file.id) or file
        for entry in file.entries:
            if entry.source is Source.HOUSE:
                names = tuple(holders.get(entry.ref, {}).values())
                found.append(StandIn(file, entry, in_use.by_id.get(entry.id), names))
    return sorted(found, key=lambda stand_in: -len(stand_in.holders))
