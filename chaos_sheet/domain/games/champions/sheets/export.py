"""A champion as the JSON that scripts read."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.sheets import lists, looks, story, titles
from chaos_sheet.domain.games.champions.sheets.repeats import text_of
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.games.champions.steps import Step
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.domain.wfrp.armour import armour_by_location
from chaos_sheet.domain.wfrp.attack_table import AttackRow, attack_rows
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.entries import Spell
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind, Tag
from chaos_sheet.domain.wfrp.fear import fear_points
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.wfrp.state import Holding
from chaos_sheet.domain.words import times

PEOPLE_LIST = "characters"


def export_list(character: ChaosCharacter) -> str:
    return PEOPLE_LIST if character.is_person else character.game


def export(campaign: Campaign, id: str) -> dict[str, Any]:
    """Returns a champion, his retinue and their rolls, as data ready to be written as JSON."""
    champion = campaign.get(id, ChaosCharacter)
    if champion.is_person:
        return _person(champion)
    state = champion.state
    followers = [campaign.get(follower.id, ChaosCharacter) for follower in campaign.all_under(id)]
    return {
        "name": champion.full_name,
        "god": champion.god.id,
        "state": str(state.fate or "champion"),
        "race": champion.creature.id,
        "sex": champion.sex.value,
        "experience": champion.experience.value,
        "career": champion.career,
        "careers": _careers(champion),
        "starting_profile": {stat.value: champion.profile[stat] for stat in Stat},
        **_figures(state),
        "retinue": [_follower(campaign, follower) for follower in followers],
        "rolls": _rolls(campaign, id),
        "held_reward": float(state.partial_reward),
        "tags": list(champion.tags),
        "looks": looks.description(champion),
        "story": {part.value: text for part, text in story.texts(campaign, champion).items()},
        "public_notes": champion.public_notes,
        "notes": champion.notes,
    }


def _person(person: ChaosCharacter) -> dict[str, Any]:
    return {
        "name": person.full_name,
        "player": person.is_player,
        "state": str(person.state.fate or "alive"),
        "race": person.creature.id,
        "sex": person.sex.value,
        "careers": _careers(person),
        **_figures(person.state),
        "public_notes": person.public_notes,
        "notes": person.notes,
    }


def _careers(champion: ChaosCharacter) -> list[str]:
    if champion.careers:
        return [career.full_name for career in champion.careers]
    return [champion.career] if champion.career else []


def _rolls(campaign: Campaign, champion_id: str) -> list[dict[str, Any]]:
    """Returns every roll on a table for a champion and his followers, earliest first."""
    steps: list[Step] = []
    for member in campaign.family(champion_id):
        steps += campaign.get(member.id, ChaosCharacter).steps
    rolls = []
    for step in sorted(steps, key=lambda step: step.seq):
        for throw in step.throws:
            if not throw.table:
                continue
            roll = {"table": throw.table, "value": throw.value, "result": throw.result}
            if throw.set_aside:
                roll["set_aside"] = throw.set_aside
            rolls.append(roll)
    return rolls


def _follower(campaign: Campaign, follower: ChaosCharacter) -> dict[str, Any]:
    state = follower.state
    is_spawn = state.fate is Fate.SPAWN
    return {
        "name": follower.full_name,
        "kind": "Chaos Spawn" if is_spawn else titles.species(follower, state.count),
        "role": follower.role.value,
        "leader": campaign.subjects[follower.owner or ""].name,
        **_figures(follower.state),
    }


def _figures(state: ChampionState) -> dict[str, Any]:
    body = Body(state)
    traits = [*body.traits(), *filter(body.can_use, state.tagged(Tag.PSYCHOLOGY))]
    powers = [power for power in state.of_kind(Kind.POWER) if power.text]
    skills = [skill.name for skill in state.of_kind(Kind.SKILL)]
    armour = armour_by_location(state)
    return {
        "count": state.count,
        "profile": {stat.value: state.value(stat) for stat in Stat},
        "reward_count": state.rewards,
        "gift_count": state.gifts,
        "attribute_count": state.attributes,
        "gifts": _described(state, state.of_kind(*GIFTS)),
        "attributes": _described(state, state.of_kind(Kind.ATTRIBUTE)),
        "powers": _described(state, powers),
        "traits": list(dict.fromkeys(trait.name for trait in traits)),
        "attacks": [_attack(row) for row in attack_rows(state)],
        "armour": {location.value: points.total for location, points in armour.items()},
        "fear_points": fear_points(state).total,
        "skills": skills + lists.casting_skills(state),
        "trappings": [trapping.name for trapping in state.of_kind(Kind.TRAPPING)],
        "injuries": _described(state, state.of_kind(Kind.INJURY)),
        "magic_level": state.magic_level,
        "magic_points": state.magic_points,
        "cannot_cast": body.why_no_spells() or None,
        "spells": [_spell(spell) for spell in state.of_kind(Kind.SPELL)],
    }


def _attack(row: AttackRow) -> dict[str, str]:
    return {
        "name": row.strike.name,
        "blows": row.blows.value,
        "hit": row.hit.value,
        "damage": row.damage.value,
        "text": row.notes,
    }


def _described(state: ChampionState, holdings: Iterable[Holding]) -> list[dict[str, str]]:
    """Returns the name and full text of each holding. Repeats are not merged."""
    described = []
    for holding in holdings:
        counts = Counter((part.name, part.text) for part in lists.details_of(state, holding))
        details = [Rule(times(name, count), text).line for (name, text), count in counts.items()]
        text = " ".join([text_of(state, holding), *details])
        described.append({"name": holding.name, "text": text})
    return described


def _spell(spell: Holding) -> dict[str, Any]:
    exported: dict[str, Any] = {"name": spell.name, "level": None, "text": spell.text}
    if isinstance(spell.rule, Spell):
        exported["level"] = spell.rule.level
        exported["school"] = spell.rule.school
    return exported
