"""Checking that all whom a campaign file names are in it, and that none is his own elder."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from itertools import islice
from pathlib import Path

from chaos_sheet.domain.campaign import SPONSOR, Campaign, Subject
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.storage.files import FileError

MAX_OWNERS = 50
_REMEDY = 'Mend the id, or add it to "deleted" at the top.'


def check_references(path: Path, campaign: Campaign, deleted: Iterable[str]) -> None:
    for faults in (_of_owners(campaign), _dangling(campaign, set(deleted)), _circular(campaign)):
        for fault in faults:
            raise FileError(path, fault)


def _of_owners(campaign: Campaign) -> Iterator[str]:
    for subject in campaign.subjects.values():
        if subject.owner is not None and subject.owner not in campaign.subjects:
            yield f'{_place(subject)}: its leader "{subject.owner}" is not in the file.'
        if next(islice(campaign.line_of(subject.owner), MAX_OWNERS, None), None):
            yield (
                f"{_place(subject)}: its leaders follow one another in a circle, "
                f"or more than {MAX_OWNERS} deep."
            )


def _dangling(campaign: Campaign, deleted: set[str]) -> Iterator[str]:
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


def _circular(campaign: Campaign) -> Iterator[str]:
    sponsors = {
        id: [tie.id for tie in subject.ties if tie.role == SPONSOR]
        for id, subject in campaign.subjects.items()
    }
    try:
        TopologicalSorter({id: each for id, each in sponsors.items() if each}).prepare()
    except CycleError as error:
        first = campaign.subjects[error.args[1][0]]
        yield f"{_place(first)}: its sponsors follow one another in a circle."


def _place(subject: Subject) -> str:
    return f"{game_of(subject).id}.{subject.id}"
