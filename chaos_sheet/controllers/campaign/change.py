"""A summary of a change to the campaign, so that a view can skip changes that do not affect it."""

from enum import Flag, auto

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.world import World


class Aspect(Flag):
    """The parts of a campaign that a change can touch."""

    NOTES = auto()
    """The public or secret notes of some subjects, and nothing else of them."""
    SHEETS = auto()
    """Anything else about some subjects, such as their steps, or that they came or went."""
    CAMPAIGN = auto()
    """What belongs to no subject: the campaign's name, date, chronicle entries or house rules."""
    PLANS = auto()
    """The GM's plans."""
    WORLD = auto()
    """The places and the rumours."""
    IN_PLAY = auto()
    """What is under way between subjects, such as a fight."""


@frozen
class CampaignChange:
    """The value that `CampaignDocument.changed` carries: which parts and subjects changed."""

    aspects: Aspect
    subjects: tuple[str, ...]
    """The ids of the subjects that were changed, added or removed."""
    focus: str
    """The subject that the change was about, if any."""


def change_between(before: Campaign, after: Campaign, focus: str) -> CampaignChange:
    """Returns what differs between two versions of a campaign."""
    old = before.subjects
    new = after.subjects
    changed_ids = new.ids_differing_from(old)
    aspects = Aspect(0)
    for id in changed_ids:
        if id in old and id in new and _differ_only_in_notes(old[id], new[id]):
            aspects |= Aspect.NOTES
        else:
            aspects |= Aspect.SHEETS
    if _own_parts(before) != _own_parts(after):
        aspects |= Aspect.CAMPAIGN
    if before.next_game.plans != after.next_game.plans:
        aspects |= Aspect.PLANS
    if before.world != after.world:
        aspects |= Aspect.WORLD
    if before.in_play != after.in_play:
        aspects |= Aspect.IN_PLAY
    return CampaignChange(aspects, changed_ids, focus)


def _own_parts(campaign: Campaign) -> Campaign:
    next_game = evolve(campaign.next_game, plans="")
    return evolve(campaign, subjects={}, sequence=0, in_play={}, world=World(), next_game=next_game)


def _differ_only_in_notes(old: Subject, new: Subject) -> bool:
    if old.steps is not new.steps:
        return False
    return evolve(old, notes=new.notes, public_notes=new.public_notes) == new
