"""Who can move between games."""

from collections.abc import Iterator

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.fights.encounter import fight_of


def free_champions(campaign: Campaign) -> Iterator[ChaosCharacter]:
    """Yields the living champions who follow nobody and have not been retired."""
    for subject in campaign.each_under(None):
        is_living = isinstance(subject, ChaosCharacter) and subject.can_be_rewarded
        if is_living and not campaign.tree_order.is_retired(subject.id):
            yield campaign.get(subject.id, ChaosCharacter)


def leaders_in_the_fight(campaign: Campaign) -> set[str]:
    """Returns the ids of all who are in a fight that has begun, or have a follower in it."""
    fight = fight_of(campaign)
    if fight.round == 0:
        return set()
    fighting = {combatant.subject for combatant in fight.combatants}
    return {leader.id for id in fighting for leader in campaign.with_owners(id)}
