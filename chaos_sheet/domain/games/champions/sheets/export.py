"""A champion as the JSON that scripts read."""

from collections.abc import Iterable
from typing import Any

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.sheets import lists, looks, titles
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.wfrp import combat
from chaos_sheet.domain.wfrp.entries import Spell
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind, Location, Tag
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.wfrp.state import Holding


def export(campaign: Campaign, id: str) -> dict[str, Any]:
    champion = campaign.get(id, ChaosCharacter)
    state = champion.state
    steps = (
        step for each in campaign.family(id) for step in campaign.get(each.id, ChaosCharacter).steps
    )
    return {
        "name": champion.full_name,
        "god": champion.god.id,
        "state": str(state.fate or "champion"),
        "race": champion.creature.id,
        "career": champion.career,
        "starting_profile": {stat.value: champion.profile[stat] for stat in Stat},
        **_figures(state),
        "retinue": [
            _follower(campaign, campaign.get(each.id, ChaosCharacter))
            for each in campaign.all_under(id)
        ],
        "rolls": [
            {"table": throw.table, "value": throw.value, "result": throw.result}
            | ({"set_aside": throw.set_aside} if throw.set_aside else {})
            for step in sorted(steps, key=lambda step: step.seq)
            for throw in step.throws
            if throw.table
        ],
        "held_reward": float(state.held_part),
        "tags": list(champion.tags),
        "looks": looks.description(champion),
        "public_notes": champion.public_notes,
        "notes": champion.notes,
    }


def _follower(campaign: Campaign, follower: ChaosCharacter) -> dict[str, Any]:
    state = follower.state
    spawn = state.fate is Fate.SPAWN
    return {
        "name": follower.full_name,
        "kind": "Chaos Spawn" if spawn else titles.species(follower, state.count),
        "role": follower.role.value,
        "leader": campaign.subjects[follower.owner or ""].name,
        **_figures(follower.state),
    }


def _figures(state: ChampionState) -> dict[str, Any]:
    traits = state.traits() + state.tagged(Tag.PSYCHOLOGY)
    return {
        "count": state.count,
        "profile": {stat.value: state.value(stat) for stat in Stat},
        "reward_count": state.rewards,
        "gift_count": state.gifts,
        "attribute_count": state.attributes,
        "gifts": _described(state, state.of_kind(*GIFTS)),
        "attributes": _described(state, state.of_kind(Kind.ATTRIBUTE)),
        "powers": _described(state, (p for p in state.of_kind(Kind.POWER) if p.text)),
        "traits": list(dict.fromkeys(trait.name for trait in traits)),
        "attacks": [
            dict(zip(("name", "hit", "damage", "text"), (f.value for f in s.figures), strict=True))
            for s in combat.strikes(state)
        ],
        "armour": {where.value: combat.armour(state, where).total for where in Location},
        "fear_points": combat.fear(state).total,
        "skills": [s.name for s in state.of_kind(Kind.SKILL)] + lists.casting_skills(state),
        "trappings": [trapping.name for trapping in state.of_kind(Kind.TRAPPING)],
        "magic_level": state.magic_level,
        "magic_points": state.magic_points,
        "spells": list(map(_spell, state.of_kind(Kind.SPELL))),
    }


def _described(state: ChampionState, holdings: Iterable[Holding]) -> list[dict[str, str]]:
    rules = (rule for holding in holdings for rule in lists.rules(state, [holding]))
    return [
        {"name": rule.name, "text": " ".join([rule.text, *(part.line for part in rule.details)])}
        for rule in rules
    ]


def _spell(spell: Holding) -> dict[str, Any]:
    rule = spell.rule
    figures = {"level": rule.level, "school": rule.school} if isinstance(rule, Spell) else {}
    return {"name": spell.name, "level": None, "text": spell.text} | figures
