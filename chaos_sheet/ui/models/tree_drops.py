"""What a drop in the campaign tree would do."""

from chaos_sheet.controllers.campaign import arranging
from chaos_sheet.controllers.campaign.arranging import Arrangement
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Dragged, DropCommand
from chaos_sheet.domain.tree_parts import RETIRED, UNGROUPED


def can_be_arranged(campaign: Campaign, dragged: Dragged) -> bool:
    """Returns whether it is a group, or someone who follows nobody."""
    subject = campaign.subjects.get(dragged.subject)
    if subject is None:
        return campaign.tree_order.group(dragged.subject) is not None
    return subject.owner is None and not dragged.keys


def drop_in_tree(
    document: CampaignDocument, dragged: Dragged, onto: str | None, before: str | None
) -> Arrangement | DropCommand | str:
    """Returns what a drop would do, or why it cannot be done.

    `onto` is the id of a subject or a part of the tree, or None for the tree itself. `before` is
    that of the row below, for a drop between two.
    """
    campaign = document.campaign
    order = campaign.tree_order
    if group := order.group(dragged.subject):
        if onto is not None and order.group(onto) is None:
            return "Drop it between the groups."
        below = order.group(onto or before or "")
        return arranging.move_group(campaign, group, below.id if below else None)
    if onto in campaign.subjects:
        return document.drop(dragged, onto)
    if not can_be_arranged(campaign, dragged):
        if onto is None:
            return document.drop(dragged, None)
        return "Only those who follow nobody can be put there."
    if onto is None and before not in (None, RETIRED, *campaign.subjects):
        return "Drop it on a group, or below the groups."
    next_subject = before if before in campaign.subjects else None
    return arranging.move_subject(campaign, dragged.subject, onto or UNGROUPED, next_subject)
