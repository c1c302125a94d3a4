"""What a change to the campaign touched, so that a view can skip those that are not its concern."""

from enum import Flag, auto

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign, Subject


class Aspect(Flag):
    NOTES = auto()
    """The public or secret notes of some subjects, and nothing else of them."""
    SHEETS = auto()
    """Anything else about some subjects, such as their steps, or that they came or went."""
    CAMPAIGN = auto()
    """What is no subject's: the campaign's name, date, chronicle entries or house rules."""


@frozen
class CampaignChange:
    aspects: Aspect
    subjects: tuple[str, ...]
    """The ids of all that were changed, added or removed."""
    focus: str
    """The subject that the change was about, if any."""


def change_between(before: Campaign, after: Campaign, focus: str) -> CampaignChange:
    old = before.subjects
    new = after.subjects
    ids = new.ids_differing_from(old)
    aspects = Aspect(0)
    for id in ids:
        is_notes = id in old and id in new and _differ_only_in_notes(old[id], new[id])
        aspects |= Aspect.NOTES if is_notes else Aspect.SHEETS
    if evolve(before, subjects=new, sequence=after.sequence) != after:
        aspects |= Aspect.CAMPAIGN
    return CampaignChange(aspects, ids, focus)


def _differ_only_in_notes(old: Subject, new: Subject) -> bool:
    if old.steps is not new.steps:
        return False
    return evolve(old, notes=new.notes, public_notes=new.public_notes) == new
