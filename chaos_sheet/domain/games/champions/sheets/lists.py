"""A character's holdings, as lists of rules for a sheet."""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import evolve

from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.domain.wfrp import combat
from chaos_sheet.domain.wfrp.entries import Spell
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind, Tag
from chaos_sheet.domain.wfrp.state import Holding


def rules(state: ChampionState, holdings: Iterable[Holding]) -> tuple[Rule, ...]:
    """Returns a rule for each holding. Repeats become one rule, with the details of them all."""
    groups: dict[object, list[Holding]] = {}
    for holding in holdings:
        key = holding.name, holding.text, _weapon_id(state, holding)
        groups.setdefault(key, []).append(holding)
    return tuple(_rule(state, group) for group in groups.values())


def gifts(state: ChampionState) -> tuple[Rule, ...]:
    return rules(state, state.of_kind(*GIFTS))


def attributes(state: ChampionState) -> tuple[Rule, ...]:
    return rules(state, state.of_kind(Kind.ATTRIBUTE))


def psychology(state: ChampionState) -> tuple[Rule, ...]:
    """Returns his fear points and psychology. A gift or attribute is only cross-referenced."""
    found = []
    points = combat.fear(state)
    if band := combat.fear_band(points.total):
        _, text = band
        noun = "fear points" if points.total > 1 else "fear point"
        found.append(Rule(f"{points.total} {noun}", text, why=f"{points.why}\nSource: house"))
    for holding in _unique_by_name(state.tagged(Tag.PSYCHOLOGY)):
        if holding.kind is Kind.TRAIT:
            found.append(_rule(state, [holding]))
        else:
            list_name = "Attributes" if state.root(holding).kind is Kind.ATTRIBUTE else "Gifts"
            found.append(Rule(holding.name, f"As under {list_name}.", plain=True))
    return tuple(found)


def special_rules(state: ChampionState) -> tuple[Rule, ...]:
    """Returns his powers, the details that are part of nothing, and traits but for psychology."""
    powers = [
        power for power in state.of_kind(Kind.POWER) if power.text or _details(state, [power])
    ]
    loose_details = [detail for detail in state.of_kind(Kind.DETAIL) if detail.within is None]
    traits = [trait for trait in state.traits() if not trait.tagged(Tag.PSYCHOLOGY)]
    return rules(state, [*powers, *loose_details, *traits])


def spells(state: ChampionState) -> tuple[Rule, ...]:
    found = []
    for holding in state.of_kind(Kind.SPELL):
        spell = holding.rule
        text = holding.text
        if isinstance(spell, Spell):
            school = spell.school.replace("-", " ").title()
            facts = " · ".join((f"{school} {spell.level}", spell.cost, spell.range, spell.duration))
            text = f"{facts}. {text}"
        found.append(Rule(holding.name, text, why=source(holding), keys=(holding.id,)))
    return tuple(found)


def casting_skills(state: ChampionState) -> list[str]:
    return [f"Cast Spells (level {level})" for level in range(1, state.magic_level + 1)]


def trappings(state: ChampionState) -> tuple[Rule, ...]:
    """Returns his trappings. One that he cannot use has the reason in place of its text."""
    found = []
    for rule in rules(state, state.of_kind(Kind.TRAPPING)):
        if cause := combat.blocked_by(state, state.holdings[rule.keys[0]]):
            found.append(evolve(rule, text=f"Unused, because of {cause}."))
        else:
            found.append(rule)
    return tuple(found)


def source(holding: Holding) -> str:
    """Returns a line that says where a holding's rule comes from."""
    if holding.rule is None:
        return "Written by the GM"
    return f"Source: {holding.rule.source} ({holding.rule.home})"


def _rule(state: ChampionState, group: Sequence[Holding]) -> Rule:
    first = group[0]
    name = _with_count(first.name, len(group))
    keys = tuple(holding.id for holding in group)
    return Rule(
        name, first.text, _details(state, group), source(first), keys, plain=_is_plain(first)
    )


def _details(state: ChampionState, group: Sequence[Holding]) -> tuple[Rule, ...]:
    counts: Counter[tuple[str, str, bool]] = Counter()
    for holding in group:
        for part in state.parts(holding):
            if part.kind is Kind.DETAIL:
                counts[part.name, part.text, _is_plain(part)] += 1
    return tuple(
        Rule(_with_count(name, count), text, plain=plain)
        for (name, text, plain), count in counts.items()
    )


def _with_count(name: str, count: int) -> str:
    return name if count == 1 else f"{name} ×{count}"


def _is_plain(holding: Holding) -> bool:
    """Returns whether its name is enough: it is tagged plain, and still has its rule's text."""
    return (
        holding.tagged(Tag.PLAIN) and holding.rule is not None and holding.text == holding.rule.text
    )


def _weapon_id(state: ChampionState, holding: Holding) -> int | None:
    """Returns the holding's id if it includes a weapon, so that two weapons are never merged."""
    return holding.id if any(map(combat.is_weapon, state.parts(holding))) else None


def _unique_by_name(holdings: Iterable[Holding]) -> Iterable[Holding]:
    return {holding.name: holding for holding in holdings}.values()
