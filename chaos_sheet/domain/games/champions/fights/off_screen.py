"""A fight between two warbands with nobody watching, from which the beaten side flees."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.fights.ending import Ending, ending_of
from chaos_sheet.domain.games.champions.house_rules import GAME
from chaos_sheet.domain.wfrp.enums import Incapacity
from chaos_sheet.domain.wfrp.fight.dice import FightDice
from chaos_sheet.domain.wfrp.fight.log import Fellings
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.fight.record import MOST_COMBATANTS
from chaos_sheet.domain.wfrp.fight.unattended import UnattendedFight
from chaos_sheet.engine.library import Library

_LEAST_TO_LIVE = 3
"""The lowest D6 roll on which a fallen champion is carried off alive."""


class _Morale:
    """Says when a side flees: its leader is down or has lost half his W, or half of it is down."""

    def __init__(self, sides: Sequence[Sequence[Model]]) -> None:
        """Each side's leader is its first model."""
        self._sides = sides
        self._leaders_wounds = [side[0].wounds for side in sides]

    def has_broken(self, side: int) -> bool:
        models = self._sides[side]
        leader = models[0]
        if leader.is_down or 2 * leader.wounds < self._leaders_wounds[side]:
            return True
        return 2 * sum(model.is_down for model in models) > len(models)


def fight_off_screen(
    campaign: Campaign, library: Library, leader_ids: tuple[str, str], random: Random
) -> Ending:
    """Returns how a fight between two warbands ends. The first leader's is side 0.

    A champion who would have died may be carried off alive, and then nobody gains a deed by him.
    """
    campaign = campaign.with_in_play(GAME, None)
    for side, leader_id in enumerate(leader_ids):
        campaign = encounter.with_numbers(campaign, _numbers(campaign, leader_id), side)
    table = encounter.table_fight(campaign, library, FightDice(random))
    models = table.everyone
    morale = _Morale([[model for model in models if model.side == side] for side in (0, 1)])
    report = Fellings()
    context = evolve(table.context, report=report, put_off=None)
    fight = UnattendedFight(models, context, has_broken=morale.has_broken)
    result = fight.play()

    for model in models:
        character = campaign.get(table.subject_of(model), ChaosCharacter)
        if model.incapacity is Incapacity.DEAD and _is_carried_off(character, context.dice):
            model.set_conditions(())
    for model in fight.has_cast.intersection(models):
        table.mark_cast(model)
    table.fight = evolve(table.fight, round=result.rounds, fellings=tuple(report.fellings))
    ending = ending_of(campaign, library, table)

    survivors = [side for side, id in enumerate(leader_ids) if not ending.conduct[id].slain]
    winner = result.winner if len(survivors) == 2 else next(iter(survivors), None)
    conduct = {
        id: evolve(his_conduct, won=ending.sides[id] == winner)
        for id, his_conduct in ending.conduct.items()
    }
    return evolve(ending, winner=winner, conduct=conduct)


def _is_carried_off(fallen: ChaosCharacter, dice: FightDice) -> bool:
    if not fallen.can_be_rewarded:
        return False
    return dice.die(6, "being carried off") >= _LEAST_TO_LIVE or fallen.pinned


def _numbers(campaign: Campaign, leader_id: str) -> Counter[str]:
    """Returns how many models come from each sheet of a warband, the leader's first."""
    numbers: Counter[str] = Counter()
    leader = campaign.get(leader_id, ChaosCharacter)
    for member in (leader, *encounter.retinue_for_a_fight(campaign, leader_id)):
        if room := MOST_COMBATANTS // 2 - numbers.total():
            numbers[member.id] = min(member.state.count, room)
    return numbers
