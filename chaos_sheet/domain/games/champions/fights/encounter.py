"""Who is in the campaign's fight."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import partial

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate, Role
from chaos_sheet.domain.games.champions.house_rules import GAME
from chaos_sheet.domain.wfrp import table_ids
from chaos_sheet.domain.wfrp.enums import Location
from chaos_sheet.domain.wfrp.fight.dice import FightDice
from chaos_sheet.domain.wfrp.fight.fighter import Fighter
from chaos_sheet.domain.wfrp.fight.record import FOES, MOST_COMBATANTS, PARTY, Combatant, Fight
from chaos_sheet.domain.wfrp.fight.table_fight import TableFight, new_combatant, next_number
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry
from chaos_sheet.errors import UserError


def fight_of(campaign: Campaign) -> Fight:
    """Returns the campaign's fight, without anyone who can no longer be in it. It may be empty."""
    fight = campaign.in_play.get(GAME)
    if not isinstance(fight, Fight):
        return Fight()
    present = tuple(
        combatant for combatant in fight.combatants if _is_still_in(campaign, fight, combatant)
    )
    return fight if len(present) == len(fight.combatants) else evolve(fight, combatants=present)


def _is_still_in(campaign: Campaign, fight: Fight, combatant: Combatant) -> bool:
    character = campaign.subjects.get(combatant.subject)
    if not isinstance(character, ChaosCharacter):
        return False
    if fight.round > 0:
        return True
    # A fight may be set up long before it is run, and some may have died or left since.
    return character.present and can_fight(character) and combatant.member <= character.state.count


def with_fight(campaign: Campaign, fight: Fight) -> Campaign:
    """Returns the campaign with this fight, or with none if nobody is in it."""
    return campaign.with_in_play(GAME, fight if fight.combatants else None)


def table_fight(campaign: Campaign, library: Library, dice: FightDice) -> TableFight:
    """Returns the campaign's fight in the form that an action changes."""
    fight = fight_of(campaign)
    fighters = {
        combatant.subject: campaign.get(combatant.subject, ChaosCharacter).fighter
        for combatant in fight.combatants
    }
    return TableFight(fight, fighters, dice, partial(critical_effect, library))


def critical_effect(library: Library, location: Location, number: int) -> Entry:
    return library.entry(table_ids.critical_effect(location, number), Entry)


def can_fight(character: ChaosCharacter) -> bool:
    return character.state.fate is not Fate.DEAD and character.state.count > 0


def party(campaign: Campaign) -> list[ChaosCharacter]:
    """Returns the living player characters."""
    return [
        subject
        for subject in campaign.under(None)
        if isinstance(subject, ChaosCharacter) and subject.is_player and can_fight(subject)
    ]


def retinue_for_a_fight(campaign: Campaign, leader_id: str) -> list[ChaosCharacter]:
    """Returns the followers who come with a leader. A were-form is no second combatant."""
    followers = (
        campaign.get(follower.id, ChaosCharacter) for follower in campaign.all_under(leader_id)
    )
    return [
        follower
        for follower in followers
        if can_fight(follower) and follower.role is not Role.WERE_FORM
    ]


def models_of(characters: Iterable[ChaosCharacter]) -> list[ChaosCharacter]:
    """Returns each character once for each of his models. Too many for a fight raises UserError."""
    characters = list(characters)
    check_size(sum(character.state.count for character in characters))
    return [character for character in characters for _ in range(character.state.count)]


def retinue_in_order_of_coming(campaign: Campaign, leader_id: str) -> list[ChaosCharacter]:
    """Returns a retinue's models in the order in which a part of it is brought to a fight.

    The least dangerous come first, so that each one more makes the fight only a little harder.
    """

    def might(follower: ChaosCharacter) -> int:
        fighter = follower.fighter
        staying_power = fighter.profile[Stat.W] * (
            fighter.profile[Stat.T] + max(fighter.armour.values())
        )
        return staying_power * fighter.profile[Stat.A] * fighter.weapons[0].hit

    followers = sorted(retinue_for_a_fight(campaign, leader_id), key=might)
    return [
        follower
        for follower in followers
        for _ in range(min(follower.state.count, MOST_COMBATANTS))
    ]


def fighters_of(models: Iterable[ChaosCharacter]) -> list[Fighter]:
    return [model.fighter for model in models]


def side_of(campaign: Campaign, side: int) -> list[ChaosCharacter]:
    """Returns the character of each combatant on one side of the fight."""
    return [
        campaign.get(combatant.subject, ChaosCharacter)
        for combatant in fight_of(campaign).combatants
        if combatant.side == side and not combatant.summoned_by
    ]


def numbers_in(fight: Fight) -> Counter[str]:
    """Returns how many models of each subject are in a fight, by id."""
    return Counter(combatant.subject for combatant in fight.combatants if not combatant.summoned_by)


def check_size(combatants: int) -> None:
    """Raises UserError if that is too many for one fight."""
    if combatants > MOST_COMBATANTS:
        raise UserError(
            f"A fight has at most {MOST_COMBATANTS} combatants, and this would have {combatants:,}."
        )


def with_numbers(
    campaign: Campaign, numbers: Mapping[str, int], side: int | None = None
) -> Campaign:
    """Returns the campaign with so many models of each subject in the fight.

    Those who are there already stay as they are, and the last to come are the first to go.
    Without a `side`, a newcomer takes that of his unit or his leader, or else his usual one.
    """
    fight = fight_of(campaign)
    there = numbers_in(fight)
    check_size(sum((dict(there) | dict(numbers)).values()))
    kept: list[Combatant] = []
    counted: Counter[str] = Counter()
    for combatant in fight.combatants:
        if combatant.summoned_by is None:
            counted[combatant.subject] += 1
        if counted[combatant.subject] <= numbers.get(combatant.subject, MOST_COMBATANTS):
            if side is not None and combatant.subject in numbers:
                combatant = evolve(combatant, side=side)
            kept.append(combatant)

    number = next_number(fight) - 1
    for subject_id, wanted in numbers.items():
        character = campaign.get(subject_id, ChaosCharacter)
        his_side = _usual_side(campaign, character, kept) if side is None else side
        for index in range(there[subject_id], wanted):
            number += 1
            member = index + 1 if character.state.count > 1 else 0
            newcomer = new_combatant(number, subject_id, his_side, member, character.fighter)
            kept.append(evolve(newcomer, sudden_death=_is_rank_and_file(character)))
    return with_fight(campaign, evolve(fight, combatants=tuple(kept)))


def _is_rank_and_file(character: ChaosCharacter) -> bool:
    """Returns whether he uses the sudden-death chart, as all but characters do."""
    is_a_character = character.is_champion or character.is_person or bool(character.careers)
    return not is_a_character or (character.state.count > 1 and not character.is_champion)


def _usual_side(campaign: Campaign, character: ChaosCharacter, there: Sequence[Combatant]) -> int:
    sides = {combatant.subject: combatant.side for combatant in there}
    for subject in campaign.with_owners(character.id):
        if subject.id in sides:
            return sides[subject.id]
    return PARTY if character.is_player else FOES
