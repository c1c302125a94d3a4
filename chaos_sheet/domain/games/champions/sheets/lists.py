"""What he holds, as lists of rules."""

from collections import Counter
from collections.abc import Iterable, Sequence

from attrs import evolve

from chaos_sheet.domain.games.champions import combat
from chaos_sheet.domain.games.champions.entries import Spell
from chaos_sheet.domain.games.champions.enums import GIFTS, Kind, Tag
from chaos_sheet.domain.games.champions.state import ChampionState, Holding
from chaos_sheet.domain.sheets.blocks import Rule


def rules(standing: ChampionState, holdings: Iterable[Holding]) -> tuple[Rule, ...]:
    """Repeats of one rule become one line, with the details of them all."""
    groups: dict[object, list[Holding]] = {}
    for holding in holdings:
        alike = holding.name, holding.text, _own_weapon(standing, holding)
        groups.setdefault(alike, []).append(holding)
    return tuple(_rule(standing, group) for group in groups.values())


def gifts(standing: ChampionState) -> tuple[Rule, ...]:
    return rules(standing, standing.of_kind(*GIFTS))


def attributes(standing: ChampionState) -> tuple[Rule, ...]:
    return rules(standing, standing.of_kind(Kind.ATTRIBUTE))


def psychology(standing: ChampionState) -> tuple[Rule, ...]:
    found = []
    points = combat.fear(standing)
    if band := combat.fear_band(points.total):
        name = f"{points.total} fear point{'s' if points.total > 1 else ''}"
        found.append(Rule(name, band[1], why=f"{points.why}\nSource: house"))
    for holding in _once_each(standing.tagged(Tag.PSYCHOLOGY)):
        if holding.kind is Kind.TRAIT:
            found.append(_rule(standing, [holding]))
        else:
            list_name = "Attributes" if standing.root(holding).kind is Kind.ATTRIBUTE else "Gifts"
            found.append(Rule(holding.name, f"As under {list_name}.", plain=True))
    return tuple(found)


def special_rules(standing: ChampionState) -> tuple[Rule, ...]:
    traits = (t for t in standing.traits() if not t.tagged(Tag.PSYCHOLOGY))
    powers = (p for p in standing.of_kind(Kind.POWER) if p.text or _details(standing, [p]))
    strays = (detail for detail in standing.of_kind(Kind.DETAIL) if detail.within is None)
    return rules(standing, [*powers, *strays, *traits])


def spells(standing: ChampionState) -> tuple[Rule, ...]:
    def spell(holding: Holding) -> Rule:
        rule, text = holding.rule, holding.text
        if isinstance(rule, Spell):
            school = f"{rule.school.replace('-', ' ').title()} {rule.level}"
            text = f"{' · '.join((school, rule.cost, rule.range, rule.duration))}. {text}"
        return Rule(holding.name, text, why=source(holding), keys=(holding.id,))

    return tuple(map(spell, standing.of_kind(Kind.SPELL)))


def casting_skills(standing: ChampionState) -> list[str]:
    return [f"Cast Spells (level {n + 1})" for n in range(standing.magic_level)]


def trappings(standing: ChampionState) -> tuple[Rule, ...]:
    def trapping(rule: Rule) -> Rule:
        cause = combat.useless(standing, standing.holdings[rule.keys[0]])
        return evolve(rule, text=f"Unused, because of {cause}.") if cause else rule

    return tuple(map(trapping, rules(standing, standing.of_kind(Kind.TRAPPING))))


def source(holding: Holding) -> str:
    if holding.rule is None:
        return "Written by the GM"
    return f"Source: {holding.rule.source} ({holding.rule.home})"


def _rule(standing: ChampionState, group: Sequence[Holding]) -> Rule:
    first = group[0]
    name = first.name if len(group) == 1 else f"{first.name} ×{len(group)}"
    keys = tuple(holding.id for holding in group)
    return Rule(
        name, first.text, _details(standing, group), source(first), keys, plain=_is_plain(first)
    )


def _details(standing: ChampionState, group: Sequence[Holding]) -> tuple[Rule, ...]:
    parts = (part for holding in group for part in standing.parts(holding))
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


def _own_weapon(standing: ChampionState, holding: Holding) -> int | None:
    """Two gifted weapons are two things, and their powers must not run together."""
    return holding.id if any(map(combat.is_weapon, standing.parts(holding))) else None


def _once_each(holdings: Iterable[Holding]) -> Iterable[Holding]:
    return {holding.name: holding for holding in holdings}.values()
