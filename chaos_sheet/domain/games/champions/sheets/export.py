"""A champion as the JSON that scripts read."""

from collections.abc import Iterable
from typing import Any

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import combat
from chaos_sheet.domain.games.champions.character import Character
from chaos_sheet.domain.games.champions.entries import Spell
from chaos_sheet.domain.games.champions.enums import GIFTS, Fate, Kind, Location, Tag
from chaos_sheet.domain.games.champions.profile import Stat
from chaos_sheet.domain.games.champions.sheets import lists, looks, titles
from chaos_sheet.domain.games.champions.state import ChampionState, Holding


def export(campaign: Campaign, id: str) -> dict[str, Any]:
    champion = campaign.get(id, Character)
    standing = champion.standing
    steps = (
        step for each in campaign.family(id) for step in campaign.get(each.id, Character).steps
    )
    return {
        "name": champion.full_name,
        "god": champion.god.id,
        "state": str(standing.fate or "champion"),
        "race": champion.creature.id,
        "career": champion.career,
        "starting_profile": {stat.value: champion.profile[stat] for stat in Stat},
        **_figures(standing),
        "retinue": [
            _follower(campaign, campaign.get(each.id, Character)) for each in campaign.all_under(id)
        ],
        "rolls": [
            {"table": throw.table, "value": throw.value, "result": throw.result}
            | ({"set_aside": throw.set_aside} if throw.set_aside else {})
            for step in sorted(steps, key=lambda step: step.seq)
            for throw in step.throws
            if throw.table
        ],
        "held_reward": float(standing.held_part),
        "tags": list(champion.tags),
        "looks": looks.description(champion),
        "public_notes": champion.public_notes,
        "notes": champion.notes,
    }


def _follower(campaign: Campaign, follower: Character) -> dict[str, Any]:
    standing = follower.standing
    spawn = standing.fate is Fate.SPAWN
    return {
        "name": follower.full_name,
        "kind": "Chaos Spawn" if spawn else titles.species(follower, standing.count),
        "role": follower.role.value,
        "leader": campaign.subjects[follower.owner or ""].name,
        **_figures(follower.standing),
    }


def _figures(standing: ChampionState) -> dict[str, Any]:
    traits = standing.traits() + standing.tagged(Tag.PSYCHOLOGY)
    return {
        "count": standing.count,
        "profile": {stat.value: standing.value(stat) for stat in Stat},
        "reward_count": standing.rewards,
        "gift_count": standing.gifts,
        "attribute_count": standing.attributes,
        "gifts": _described(standing, standing.of_kind(*GIFTS)),
        "attributes": _described(standing, standing.of_kind(Kind.ATTRIBUTE)),
        "powers": _described(standing, (p for p in standing.of_kind(Kind.POWER) if p.text)),
        "traits": list(dict.fromkeys(trait.name for trait in traits)),
        "attacks": [
            dict(zip(("name", "hit", "damage", "text"), (f.value for f in s.figures), strict=True))
            for s in combat.strikes(standing)
        ],
        "armour": {where.value: combat.armour(standing, where).total for where in Location},
        "fear_points": combat.fear(standing).total,
        "skills": [s.name for s in standing.of_kind(Kind.SKILL)] + lists.casting_skills(standing),
        "trappings": [trapping.name for trapping in standing.of_kind(Kind.TRAPPING)],
        "magic_level": standing.magic_level,
        "magic_points": standing.magic_points,
        "spells": list(map(_spell, standing.of_kind(Kind.SPELL))),
    }


def _described(standing: ChampionState, holdings: Iterable[Holding]) -> list[dict[str, str]]:
    rules = (rule for holding in holdings for rule in lists.rules(standing, [holding]))
    return [
        {"name": rule.name, "text": " ".join([rule.text, *(part.line for part in rule.details)])}
        for rule in rules
    ]


def _spell(spell: Holding) -> dict[str, Any]:
    rule = spell.rule
    figures = {"level": rule.level, "school": rule.school} if isinstance(rule, Spell) else {}
    return {"name": spell.name, "level": None, "text": spell.text} | figures
