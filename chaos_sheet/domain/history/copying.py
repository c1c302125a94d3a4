"""Copying subjects with their followers, within a campaign or into another."""

from collections.abc import Mapping, Sequence

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.history.renumbering import Renumbering
from chaos_sheet.domain.words import count


@frozen
class Copied:
    """The result of copying: the campaign with the copies in it."""

    campaign: Campaign
    ids: Sequence[str]
    """The new ids of the subjects that were asked for."""
    left_behind: Sequence[str]
    """Each tie and chronicle entry that could not come, in words."""


def copy_within_campaign(campaign: Campaign, version: Campaign, id: str) -> Copied:
    """Adds a copy of a subject as it stands in another version of this campaign."""
    family = list(version.family(id))
    renumbering = Renumbering(version, campaign, family, (), same_campaign=True)
    copies = [game_of(subject).history.copy(subject, renumbering) for subject in family]
    with_copies = evolve(campaign.with_subjects(*copies), sequence=renumbering.sequence)
    return Copied(with_copies, [renumbering.ids[id]], ())


def copy_between_campaigns(target: Campaign, source: Campaign, heads: Sequence[str]) -> Copied:
    """Adds copies of these subjects and their followers to `target`.

    A tie or a chronicle entry is copied only if every subject that it involves is.
    """
    family = [subject for head in heads for subject in source.family(head)]
    copied_ids = {subject.id for subject in family}
    records = []
    left_behind = []
    for record in source.records:
        mentioned = set(record.mentioned) & source.subjects.keys()
        if mentioned and mentioned <= copied_ids:
            records.append(record)
        elif mentioned & copied_ids:
            left_behind.append(_describe(source, record, mentioned - copied_ids))
    for place in source.world.places:
        if place.holder in copied_ids:
            left_behind.append(f"{place.name}, which {source.subjects[place.holder].name} holds.")
    general_notes = [record for record in source.records if not record.mentioned]
    if general_notes:
        notes = count(len(general_notes), "note")
        left_behind.append(f"{notes} in the chronicle about nobody in particular.")
    seqs = [record.seq for record in records]
    renumbering = Renumbering(source, target, family, seqs, same_campaign=False)
    copies = [game_of(subject).history.copy(subject, renumbering) for subject in family]
    with_copies = evolve(
        target.with_subjects(*copies),
        sequence=renumbering.sequence,
        records=(*target.records, *(_copy_record(record, renumbering) for record in records)),
    )
    new_ids = [renumbering.ids[head] for head in heads]
    return Copied(with_copies, new_ids, [*renumbering.cut_ties, *left_behind])


def _copy_record(record: ChronicleEntry, renumbering: Renumbering) -> ChronicleEntry:
    sides = tuple(
        evolve(side, subjects=_renamed(side.subjects, renumbering.ids)) for side in record.sides
    )
    return evolve(
        record,
        seq=renumbering.seqs[record.seq],
        day=renumbering.day(record.day),
        about=_renamed(record.about, renumbering.ids),
        sides=sides,
    )


def _renamed(ids: Sequence[str], new_ids: Mapping[str, str]) -> tuple[str, ...]:
    return tuple(new_ids[id] for id in ids if id in new_ids)


def _describe(source: Campaign, record: ChronicleEntry, absent: set[str]) -> str:
    names = ", ".join(sorted(source.subjects[id].name for id in absent))
    day = source.format_day(record.day)
    what = record.title if record.sides else "An entry in the chronicle"
    return f"{what} ({day}), which is also about {names}."
