"""Checks that the ids in a campaign file exist, and that leaders and sponsors form no cycle."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import chain, islice
from pathlib import Path

from chaos_sheet.domain.campaign import SPONSOR, Campaign, Subject
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.storage.files import FileError

MAX_OWNERS = 50
_REMEDY = 'Mend the id, or add it to "deleted" at the top.'


def check_references(path: Path, campaign: Campaign, deleted: Iterable[str]) -> None:
    """Raises FileError for the first broken reference. Ids in `deleted` may be absent."""
    faults = chain(
        _owner_faults(campaign),
        _dangling_ids(campaign, set(deleted)),
        _sponsor_cycles(campaign),
        _place_faults(campaign),
    )
    fault = next(faults, None)
    if fault is not None:
        raise FileError(path, fault)


def _owner_faults(campaign: Campaign) -> Iterator[str]:
    for subject in campaign.subjects.values():
        if subject.owner is not None and subject.owner not in campaign.subjects:
            yield f'{_place(subject)}: its leader "{subject.owner}" is not in the file.'
        # In a cycle, the line of owners never ends.
        owners_past_limit = islice(campaign.with_owners(subject.owner), MAX_OWNERS, None)
        if next(owners_past_limit, None):
            yield (
                f"{_place(subject)}: its leaders follow one another in a circle, "
                f"or more than {MAX_OWNERS} deep."
            )


def _dangling_ids(campaign: Campaign, deleted: set[str]) -> Iterator[str]:
    for subject in campaign.subjects.values():
        for tie in subject.ties:
            other = campaign.subjects.get(tie.id)
            if other is None and tie.id not in deleted:
                yield f'{_place(subject)}: its {tie.role} "{tie.id}" is not in the file. {_REMEDY}'
            if other is not None and type(other) is not type(subject):
                yield f'{_place(subject)}: its {tie.role} "{tie.id}" belongs to another game.'
    for number, record in enumerate(campaign.records, start=1):
        for id in record.mentioned:
            if id not in campaign.subjects and id not in deleted:
                yield f'chronicle[{number}]: "{id}" is not in the file. {_REMEDY}'


def _place_faults(campaign: Campaign) -> Iterator[str]:
    seen_ids = set(campaign.subjects)
    for number, place in enumerate(campaign.world.places, start=1):
        where = f"world.places[{number}]"
        if place.id in seen_ids:
            yield f'{where}: the id "{place.id}" is used twice.'
        seen_ids.add(place.id)
        if place.holder is not None and place.holder not in campaign.subjects:
            yield (
                f'{where}: the holder of {place.name}, "{place.holder}", is not in the file. '
                'Mend the id, or take "holder" out.'
            )


def _sponsor_cycles(campaign: Campaign) -> Iterator[str]:
    sponsors_by_id = {}
    for id, subject in campaign.subjects.items():
        sponsors = [tie.id for tie in subject.ties if tie.role == SPONSOR]
        if sponsors:
            sponsors_by_id[id] = sponsors
    try:
        TopologicalSorter(sponsors_by_id).prepare()
    except CycleError as error:
        cycle = error.args[1]
        first = campaign.subjects[cycle[0]]
        yield f"{_place(first)}: its sponsors follow one another in a circle."


def _place(subject: Subject) -> str:
    """Returns the name of the subject's section in the file."""
    return f"{game_of(subject).id}.{subject.id}"
