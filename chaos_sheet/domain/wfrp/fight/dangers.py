"""The dangers of a fight that a chance of winning does not show, in words."""

from collections.abc import Iterator, Sequence

from chaos_sheet.domain.phrases import listed
from chaos_sheet.domain.wfrp.enums import Blows
from chaos_sheet.domain.wfrp.fight import blows, charts, tactics, triggers, wounds
from chaos_sheet.domain.wfrp.fight.fighter import Fighter
from chaos_sheet.domain.wfrp.fight.model import Model
from chaos_sheet.domain.wfrp.profile import Stat

_BEST_PLAIN_ROLL = 6


def dangers(party: Sequence[Fighter], foes: Sequence[Fighter]) -> list[str]:
    """Returns a sentence for each danger to the party, the worst kinds first."""
    members = list(dict.fromkeys(party))
    kinds = list(dict.fromkeys(foes))
    found = [sentence for foe in kinds for sentence in _who_can_hurt(members, foe)]
    terrors = [foe.name for foe in kinds if foe.fear and foe.fear.is_terror]
    if terrors:
        found.append(f"Terror, which leaves those who fail helpless: {listed(terrors)}.")
    rising = [foe.name for foe in kinds if _rises_again(foe)]
    if rising:
        found.append(f"May come back when slain: {listed(rising)}.")
    found += [sentence for foe in kinds for sentence in _felled_in_a_round(members, foe)]
    return found


def _who_can_hurt(party: Sequence[Fighter], foe: Fighter) -> Iterator[str]:
    able = [member.name for member in party if _can_hurt(member, foe)]
    if len(able) > len(party) // 2:
        return
    reason = f"T {foe.profile[Stat.T]}"
    if armour := min(foe.armour.values()):
        reason += f", armour {armour}"
    if foe.defences.only_magic:
        reason += ", wounded only by magic"
    if able:
        yield f"Only {listed(able)} can hurt {foe.name} ({reason})."
    elif foe.defences.only_magic:
        yield f"Nobody can hurt {foe.name} ({reason})."
    else:
        yield f"Nobody can hurt {foe.name} ({reason}), except by additional damage."


def _can_hurt(member: Fighter, foe: Fighter) -> bool:
    """Returns whether a spell of his, or a blow with no additional damage, can wound the foe."""
    target = Model.fresh(foe, 0, 0)
    for weapon in member.weapons:
        if weapon.blows is not Blows.SPECIAL and blows.can_wound(weapon, target):
            armour = min(blows.armour_against(weapon, target, place) for place in charts.PLACES)
            if _BEST_PLAIN_ROLL + (weapon.damage or 0) > foe.profile[Stat.T] + armour:
                return True
    return tactics.plan_against(member, foe).spell is not None


def _rises_again(foe: Fighter) -> bool:
    slain = Model.fresh(foe, 0, 0)
    slain.wounds = 0
    slain.add(wounds.DEAD)
    return triggers.may_rise(slain)


def _felled_in_a_round(party: Sequence[Fighter], foe: Fighter) -> Iterator[str]:
    attacker = Model.fresh(foe, 0, 0)
    victims = []
    for member in party:
        weapon = tactics.plan_against(foe, member).weapon
        target = Model.fresh(member, 1, 1)
        if weapon and tactics.expected_in_a_round(attacker, weapon, target) > target.wounds:
            victims.append(member.name)
    if victims:
        whom = "anyone" if len(victims) == len(party) > 1 else listed(victims)
        yield f"An average round from {foe.name} takes {whom} past 0 W."
