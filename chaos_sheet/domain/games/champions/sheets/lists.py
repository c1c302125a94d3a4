"""What he holds, as lists of rules."""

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
    """Repeats of one rule become one line, with the details of them all."""
    groups: dict[object, list[Holding]] = {}
    for holding in holdings:
        alike = holding.name, holding.text, _own_weapon(state, holding)
        groups.setdefault(alike, []).append(holding)
    return tuple(_rule(state, group) for group in groups.values())


def gifts(state: ChampionState) -> tuple[Rule, ...]:
    return rules(state, state.of_kind(*GIFTS))


def attributes(state: ChampionState) -> tuple[Rule, ...]:
    return rules(state, state.of_kind(Kind.ATTRIBUTE))


def psychology(state: ChampionState) -> tuple[Rule, ...]:
    found = []
    points = combat.fear(state)
    if band := combat.fear_band(points.total):
        name = f"{points.total} fear point{'s' if points.total > 1 else ''}"
        found.append(Rule(name, band[1], why=f"{points.why}\nSource: house"))
    for holding in _once_each(state.tagged(Tag.PSYCHOLOGY)):
        if holding.kind is Kind.TRAIT:
            found.append(_rule(state, [holding]))
        else:
            list_name = "Attributes" if state.root(holding).kind is Kind.ATTRIBUTE else "Gifts"
            found.append(Rule(holding.name, f"As under {list_name}.", plain=True))
    return tuple(found)


def special_rules(state: ChampionState) -> tuple[Rule, ...]:
    traits = (t for t in state.traits() if not t.tagged(Tag.PSYCHOLOGY))
    powers = (p for p in state.of_kind(Kind.POWER) if p.text or _details(state, [p]))
    strays = (detail for detail in state.of_kind(Kind.DETAIL) if detail.within is None)
    return rules(state, [*powers, *strays, *traits])


def spells(state: ChampionState) -> tuple[Rule, ...]:
    def spell(holding: Holding) -> Rule:
        rule = holding.rule
        text = holding.text
        if isinstance(rule, Spell):
            school = f"{rule.school.replace('-', ' ').title()} {rule.level}"
            text = f"{' · '.join((school, rule.cost, rule.range, rule.duration))}. {text}"
        return Rule(holding.name, text, why=source(holding), keys=(holding.id,))

    return tuple(map(spell, state.of_kind(Kind.SPELL)))


def casting_skills(state: ChampionState) -> list[str]:
    return [f"Cast Spells (level {n + 1})" for n in range(state.magic_level)]


def trappings(state: ChampionState) -> tuple[Rule, ...]:
    def trapping(rule: Rule) -> Rule:
        cause = combat.useless(state, state.holdings[rule.keys[0]])
        return evolve(rule, text=f"Unused, because of {cause}.") if cause else rule

    return tuple(map(trapping, rules(state, state.of_kind(Kind.TRAPPING))))


def source(holding: Holding) -> str:
    if holding.rule is None:
        return "Written by the GM"
    return f"Source: {holding.rule.source} ({holding.rule.home})"


def _rule(state: ChampionState, group: Sequence[Holding]) -> Rule:
    first = group[0]
    name = first.name if len(group) == 1 else f"{first.name} ×{len(group)}"
    keys = tuple(holding.id for holding in group)
    return Rule(
        name, first.text, _details(state, group), source(first), keys, plain=_is_plain(first)
    )


def _details(state: ChampionState, group: Sequence[Holding]) -> tuple[Rule, ...]:
    parts = (part for holding in group for part in state.parts(holding))
    found = Counter(
        (part.name, part.text, _is_plain(part)) for part in parts if part.kind is Kind.DETAIL
    )
    return tuple(
        Rule(name if n == 1 else f"{name} ×{n}", text, plain=plain)
        for (name, text, plain), n in found.items()
    )


def _is_plain(holding: Holding) -> bool:
    return (
        holding.tagged(Tag.PLAIN) and holding.rule is not None and holding.text == holding.rule.text
    )


def _own_weapon(state: ChampionState, holding: Holding) -> int | None:
    """Two gifted weapons are two things, and their powers must not run together."""
    return holding.id if any(map(combat.is_weapon, state.parts(holding))) else None


def _once_each(holdings: Iterable[Holding]) -> Iterable[Holding]:
    return {holding.name: holding for holding in holdings}.values()
