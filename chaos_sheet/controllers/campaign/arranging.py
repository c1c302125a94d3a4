"""The GM's changes to the tree's groups and order, and to who is retired."""

from attrs import evolve, frozen

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.tree_order import Group, TreeOrder
from chaos_sheet.domain.tree_parts import RETIRED, tree_parts, with_retirement, with_subject_moved


@frozen
class Arrangement:
    """A new order for the tree, with the name of its undo step and the subject it is about."""

    title: str
    order: TreeOrder
    subject: str = ""

    def commit(self, document: CampaignDocument) -> None:
        campaign = evolve(document.campaign, tree_order=self.order)
        document.commit(self.title, Outcome(campaign, self.subject))


def new_group(campaign: Campaign, name: str, member: str = "") -> Arrangement:
    order = campaign.tree_order.with_new_group(name)
    if member:
        order = with_subject_moved(evolve(campaign, tree_order=order), member, order.groups[-1].id)
    return Arrangement(f"Add the group {name}", order, member)


def rename_group(campaign: Campaign, group: Group, name: str) -> Arrangement:
    return Arrangement(f"Rename {group.name}", campaign.tree_order.with_group_named(group.id, name))


def delete_group(campaign: Campaign, group: Group) -> Arrangement:
    order = campaign.tree_order.without_group(group.id)
    return Arrangement(f"Delete the group {group.name}", order)


def move_group(campaign: Campaign, group: Group, before: str | None) -> Arrangement:
    return Arrangement(f"Move {group.name}", campaign.tree_order.with_group_moved(group.id, before))


def move_subject(campaign: Campaign, id: str, part: str, before: str | None = None) -> Arrangement:
    """Returns the move into a part of the tree, before another there or with None to its end."""
    verb = "Move"
    if (part == RETIRED) != (id in tree_parts(campaign)[RETIRED]):
        verb = "Retire" if part == RETIRED else "Bring back"
    order = with_subject_moved(campaign, id, part, before)
    return Arrangement(f"{verb} {campaign.subjects[id].name}", order, id)


def retire(campaign: Campaign, id: str, is_wanted: bool) -> Arrangement:
    """Returns his retirement, or else his return to the place that he had."""
    title = f"{'Retire' if is_wanted else 'Bring back'} {campaign.subjects[id].name}"
    return Arrangement(title, with_retirement(campaign, id, is_wanted), id)
