"""The parts of the campaign tree: the GM's groups, those in no group, and the dead and retired."""

from collections.abc import Callable
from functools import partial

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign, Subject
from chaos_sheet.domain.games import ended
from chaos_sheet.domain.tree_order import TreeOrder, moved

UNGROUPED = "part:ungrouped"
RETIRED = "part:retired"
RETIRED_TITLE = "Dead and retired"


def tree_parts(
    campaign: Campaign, has_ended: Callable[[str], bool] | None = None
) -> dict[str, list[str]]:
    """Returns the ids in each part, from the top down: each group's id, UNGROUPED and RETIRED.

    `has_ended` is for a caller who remembers whose careers are over.
    """
    has_ended = has_ended or partial(ended.has_ended, campaign)
    order = campaign.tree_order
    group_ids = {id: group.id for group in order.groups for id in group.members}
    retired = set(order.retired)
    parts: dict[str, list[str]] = {group.id: [] for group in order.groups}
    parts[UNGROUPED] = []
    parts[RETIRED] = []
    for id in order.sorted(subject.id for subject in campaign.under(None)):
        if id in retired or (has_ended(id) and id not in order.brought_back):
            parts[RETIRED].append(id)
        else:
            parts[group_ids.get(id, UNGROUPED)].append(id)
    return parts


def in_tree_order(campaign: Campaign) -> list[Subject]:
    """Returns those who follow nobody, as the tree lists them."""
    return [campaign.subjects[id] for part in tree_parts(campaign).values() for id in part]


def with_retirement(campaign: Campaign, id: str, is_wanted: bool) -> TreeOrder:
    """Returns the order with a subject retired, or brought back to where he was."""
    return campaign.tree_order.with_retirement(id, is_wanted, ended.has_ended(campaign, id))


def with_subject_moved(
    campaign: Campaign, id: str, part: str, before: str | None = None
) -> TreeOrder:
    """Returns the order with a subject in a part, before another there or with None at its end."""
    order = campaign.tree_order
    parts = tree_parts(campaign)
    if id in parts[part] and list(moved(parts[part], id, before)) == parts[part]:
        return order
    if (part == RETIRED) != (id in parts[RETIRED]):
        order = with_retirement(campaign, id, part == RETIRED)
    if part != RETIRED:
        order = order.with_member(id, None if part == UNGROUPED else part)
    everyone = order.sorted(subject.id for subject in campaign.under(None))
    return evolve(order, order=moved(everyone, id, before))
