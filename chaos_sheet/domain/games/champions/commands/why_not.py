"""Checks that return why a command does not suit a character, or "" if it does.

The window enables its commands by these, and shows the reason on one that is greyed out.
"""

from collections.abc import Iterator

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Dragged, DropCommand
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands import retinue_changes
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.sheets import lists
from chaos_sheet.domain.games.champions.world.grudges import open_grudges
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind
from chaos_sheet.domain.wfrp.fight_effects import Injury
from chaos_sheet.domain.wfrp.pronouns import IT


def reward(_campaign: Campaign, character: ChaosCharacter) -> str:
    return "" if character.can_be_rewarded else f"{character.name} is no living champion."


def change(_campaign: Campaign, character: ChaosCharacter) -> str:
    return f"{character.name} is dead." if character.state.fate is Fate.DEAD else ""


def copy(_campaign: Campaign, character: ChaosCharacter) -> str:
    stands_alone = character.is_champion or character.is_person
    return "" if stands_alone else f"{character.name} is only a follower."


def change_sex(_campaign: Campaign, character: ChaosCharacter) -> str:
    return "A beast, a unit or a Spawn is neither." if character.pronouns == IT else ""


def limit_retinue(campaign: Campaign, character: ChaosCharacter) -> str:
    if character.owner is not None:
        return "The limit is set by the champion at the head of the warband."
    return recruit(campaign, character)


def slay(campaign: Campaign, character: ChaosCharacter) -> str:
    return copy(campaign, character) or change(campaign, character)


def gods_gift(campaign: Campaign, character: ChaosCharacter) -> str:
    return f"{character.name} has no god." if character.is_person else change(campaign, character)


def fall(_campaign: Campaign, character: ChaosCharacter) -> str:
    if character.is_person and retinue_changes.can_lead(character):
        return ""
    return "Only a single living player character or NPC can fall to Chaos."


def heal(_campaign: Campaign, character: ChaosCharacter) -> str:
    is_wounded = any(injury.wounds for _, injury in character.state.lasting(Injury))
    return "" if is_wounded else f"{character.name} has lost no W."


def take_casualties(campaign: Campaign, character: ChaosCharacter) -> str:
    is_unit_of_npcs = character.is_person and character.state.count > 1
    return "" if is_unit_of_npcs else dismiss(campaign, character)


def sponsor(_campaign: Campaign, character: ChaosCharacter) -> str:
    return (
        ""
        if character.state.fate is Fate.DAEMON_PRINCE
        else f"{character.name} is no Daemon Prince."
    )


def declare_rival(campaign: Campaign, character: ChaosCharacter) -> str:
    if reason := copy(campaign, character):
        return reason
    return "" if any(possible_rivals(campaign, character)) else "There is nobody else."


def drop_grudge(campaign: Campaign, character: ChaosCharacter) -> str:
    return "" if open_grudges(campaign, character) else f"{character.name} bears no grudge."


def recruit(_campaign: Campaign, character: ChaosCharacter) -> str:
    if character.is_champion and character.state.fate in (None, Fate.SKELETON):
        return ""
    return "Only a living champion, or a Skeleton Champion, leads a warband."


def roll_for_followers(campaign: Campaign, character: ChaosCharacter) -> str:
    limit = character.max_followers
    if limit is not None:
        followers = campaign.all_under(character.id)
        models = sum(campaign.get(member.id, ChaosCharacter).state.count for member in followers)
        if models >= limit:
            return f"The retinue is at its limit of {limit}."
    return recruit(campaign, character)


def reward_a_follower(campaign: Campaign, character: ChaosCharacter) -> str:
    if reason := recruit(campaign, character):
        return reason
    return "" if campaign.under(character.id) else f"{character.name} has no followers."


def dismiss(_campaign: Campaign, character: ChaosCharacter) -> str:
    return f"{character.name} follows nobody." if character.owner is None else ""


def split(campaign: Campaign, character: ChaosCharacter) -> str:
    if reason := dismiss(campaign, character):
        return reason
    return "" if character.state.count > 1 else "There is only one of them."


def merge(campaign: Campaign, character: ChaosCharacter) -> str:
    return "" if any(units_to_merge(campaign, character)) else "No like unit has the same leader."


def move(_campaign: Campaign, character: ChaosCharacter) -> str:
    return retinue_changes.why_not_move(character)


def hand_down(campaign: Campaign, character: ChaosCharacter) -> str:
    # This is asked at every change, so his holdings are not put into words for it.
    for holding in character.state.of_kind(Kind.TRAPPING, *GIFTS):
        if _can_be_given(campaign, character, (holding.id,)):
            return ""
    return f"{character.name} has nothing to give."


def lead(campaign: Campaign, character: ChaosCharacter) -> str:
    if reason := dismiss(campaign, character):
        return reason
    return "" if retinue_changes.can_lead(character) else "Only a single living warrior can lead."


def possible_rivals(campaign: Campaign, character: ChaosCharacter) -> Iterator[ChaosCharacter]:
    """Yields every champion, player character and NPC in the campaign but this one."""
    for other in campaign.all_under(None):
        if not isinstance(other, ChaosCharacter) or other.id == character.id:
            continue
        if not copy(campaign, other):
            yield other


def units_to_merge(campaign: Campaign, unit: ChaosCharacter) -> Iterator[ChaosCharacter]:
    """Yields the units under the same leader that could be merged into this one."""
    if not unit.owner:
        return
    for other in campaign.under(unit.owner):
        if isinstance(other, ChaosCharacter) and retinue_changes.may_merge(other, unit):
            yield other


def possible_receivers(campaign: Campaign, dragged: Dragged) -> Iterator[str]:
    """Yields the id of everyone who could be given this follower or this gift."""
    for target in campaign.all_under(None):
        drop = retinue_changes.drop(campaign, dragged, target.id)
        if isinstance(drop, DropCommand) and not isinstance(drop.command, retinue_changes.Merge):
            yield target.id


def things_to_hand_down(campaign: Campaign, giver: ChaosCharacter) -> Iterator[tuple[str, Dragged]]:
    """Yields the name of each thing that he could give to someone, and the thing."""
    for rule in (*lists.gifts(giver.state), *lists.trappings(giver.state)):
        if _can_be_given(campaign, giver, rule.keys):
            yield rule.name, Dragged(giver.id, rule.keys)


def _can_be_given(campaign: Campaign, giver: ChaosCharacter, keys: tuple[int, ...]) -> bool:
    if not retinue_changes.may_hand_on(giver, keys):
        return False
    return any(possible_receivers(campaign, Dragged(giver.id, keys)))
