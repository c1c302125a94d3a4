"""His followers: a stat line each, and their rules written out once for them all."""

from collections.abc import Iterator, Sequence

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import PEOPLE, Fate, Role
from chaos_sheet.domain.games.champions.sheets import lists, titles, topics
from chaos_sheet.domain.games.champions.sheets.sections import MOST_WOUND_TRACKS
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.sheets.blocks import (
    RETINUE,
    Member,
    Paragraph,
    Roster,
    Rule,
    RuleList,
    Section,
)
from chaos_sheet.domain.wfrp import combat, sums
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind, Location, Tag
from chaos_sheet.domain.wfrp.profile import Stat

_TRUCE = (
    "A retinue's races set aside their hatred, animosity and fear of one another, not of outsiders."
)
_EXPLAINED = (Kind.ATTRIBUTE, *GIFTS, Kind.POWER, Kind.TRAIT, Kind.DETAIL, Kind.SPELL)


def retinue(
    campaign: Campaign, champion: ChaosCharacter, followers: Sequence[ChaosCharacter]
) -> Section | None:
    if not followers:
        return None
    roster = Roster(sums.LABELS, tuple(_member(campaign, champion, each) for each in followers))
    peoples = {each.creature.name for each in (champion, *followers) if each.role in PEOPLE}
    truce = [Paragraph(_TRUCE)] if len(peoples) > 1 else []
    heads = sum(each.state.count for each in followers if each.role is not Role.WERE_FORM)
    title = f"Retinue of {heads}" if heads > 1 else "Retinue"
    return Section("retinue", title, (roster, *truce), wide=True, topic=RETINUE)


def retinue_rules(followers: Sequence[ChaosCharacter]) -> Section | None:
    rules = glossary(followers)
    title = "The retinue's rules"
    blocks = (RuleList(rules),)
    section = Section("retinue-rules", title, blocks, topic=RETINUE)
    return section if rules else None


def glossary(characters: Sequence[ChaosCharacter]) -> tuple[Rule, ...]:
    found = {rule.line: rule for each in characters for rule in _explained(each.state)}
    return tuple(sorted(found.values(), key=lambda rule: rule.name.casefold()))


def _member(campaign: Campaign, champion: ChaosCharacter, follower: ChaosCharacter) -> Member:
    leader = campaign.subjects[follower.owner or champion.id]
    state = follower.state
    is_own_shape = follower.role is not Role.WERE_FORM
    handled = is_own_shape and state.fate is Fate.SPAWN and not state.held[table_ids.WILD]
    points = [max(0, combat.armour(state, location).total) for location in Location]
    by_location = ", ".join(f"{where} {n}" for where, n in zip(Location, points, strict=True))
    armour = by_location if len(set(points)) > 1 else str(points[0] or "")
    fear = combat.fear(state).total
    features = (*lists.gifts(state), *lists.attributes(state))
    in_play = [rule for rule in features if _needs_a_rule(state, rule)]
    traits = [trait.name for trait in state.traits()]
    spells = [spell.name for spell in state.of_kind(Kind.SPELL)]
    skills = [skill.name for skill in state.tagged(Tag.COMBAT)]
    lines = (
        (
            Rule(titles.rank(follower)),
            *_facts(
                ("Handler", leader.name if handled else ""),
                ("With", leader.name if leader is not champion and not handled else ""),
                ("Armour", armour),
                ("Fear points", str(fear) if fear > 0 else ""),
                ("Kit", _names(lists.trappings(state))),
            ),
        ),
        _facts(("Attacks", "; ".join(map(_strike, combat.strikes(state))))),
        (
            *_facts(
                ("Rules", ", ".join(filter(None, (_names(in_play), *traits, *skills)))),
                ("Magic", f"{state.magic_points} points; {', '.join(spells)}" if spells else ""),
            ),
            *_facts(("Known", " ".join(follower.public_notes.split())), topic=topics.KNOWN),
            *_facts(("Secret", " ".join(follower.notes.split())), topic=topics.SECRET),
        ),
    )
    looks = _names([rule for rule in features if rule not in in_play])
    wounds = (state.value(Stat.W),) * min(state.count, MOST_WOUND_TRACKS)
    figures = sums.profile_figures(state)
    return Member(
        follower.id,
        titles.counted_name(follower),
        figures,
        tuple(filter(None, lines)),
        looks,
        wounds,
    )


def _facts(*facts: tuple[str, str], topic: str = "") -> tuple[Rule, ...]:
    return tuple(
        Rule(name, f"{text.removesuffix('.')}.", topic=topic) for name, text in facts if text
    )


def _needs_a_rule(state: ChampionState, rule: Rule) -> bool:
    wholes = [state.holdings[key] for key in rule.keys]
    details = (
        p for whole in wholes for p in state.parts(whole) if p.kind is Kind.DETAIL and p.rule
    )
    return any(each.text and not each.tagged(Tag.PLAIN) for each in (*wholes, *details))


def _strike(strike: combat.Strike) -> str:
    name, hit, damage, text = (figure.value for figure in strike.figures)
    return f"{name} {hit}, {damage}" + (f" ({text})" if text else "")


def _names(rules: Sequence[Rule]) -> str:
    def name(rule: Rule) -> str:
        parts = (_figure_or_name(detail) for detail in rule.details)
        return f"{rule.name} ({', '.join(parts)})" if rule.details else rule.name

    return ", ".join(map(name, rules))


def _figure_or_name(detail: Rule) -> str:
    figure = detail.text.removesuffix(".")
    return f"{detail.name} {figure}" if figure.lstrip("-").isdigit() else detail.name


def _explained(state: ChampionState) -> Iterator[Rule]:
    """A measured figure differs from one follower to the next, so it stays on his own line."""
    if band := combat.fear_band(combat.fear(state).total):
        yield Rule(f"Fear points {band[0]}", band[1])
    yield from lists.spells(state)
    for holding in state.of_kind(*_EXPLAINED) + state.tagged(Tag.COMBAT):
        if holding.tagged(Tag.PLAIN):
            continue
        if holding.kind is Kind.DETAIL and holding.rule is not None and holding.text:
            yield Rule(f"{state.root(holding).name} ({holding.name})", holding.text)
        elif holding.kind not in (Kind.DETAIL, Kind.SPELL) and holding.text:
            yield Rule(holding.name, holding.text)
