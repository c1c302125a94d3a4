"""The retinue's sections of a sheet: a stat line for each follower, and their shared rules."""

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
    Block,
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


def living_followers(campaign: Campaign, leader_id: str) -> list[ChaosCharacter]:
    """Returns a leader's present followers at any depth, but for the dead."""
    followers = [
        campaign.get(follower.id, ChaosCharacter) for follower in campaign.all_under(leader_id)
    ]
    return [follower for follower in followers if follower.state.fate is not Fate.DEAD]


def retinue(
    campaign: Campaign, champion: ChaosCharacter, followers: Sequence[ChaosCharacter]
) -> Section | None:
    """Returns the roster of his followers, or None if he has none."""
    if not followers:
        return None
    members = tuple(_member(campaign, champion, follower) for follower in followers)
    blocks: list[Block] = [Roster(sums.LABELS, members)]
    races = {member.creature.name for member in (champion, *followers) if member.role in PEOPLE}
    if len(races) > 1:
        blocks.append(Paragraph(_TRUCE))
    headcount = sum(
        follower.state.count for follower in followers if follower.role is not Role.WERE_FORM
    )
    title = f"Retinue of {headcount}" if headcount > 1 else "Retinue"
    return Section("retinue", title, tuple(blocks), wide=True, topic=RETINUE)


def retinue_rules(followers: Sequence[ChaosCharacter]) -> Section | None:
    """Returns the followers' rules, each written out once, or None if they have none."""
    rules = glossary(followers)
    if not rules:
        return None
    return Section("retinue-rules", "The retinue's rules", (RuleList(rules),), topic=RETINUE)


def glossary(characters: Sequence[ChaosCharacter]) -> tuple[Rule, ...]:
    """Returns the rules that these characters use, each once, sorted by name."""
    found: dict[str, Rule] = {}
    for character in characters:
        for rule in _explained(character.state):
            found[rule.line] = rule
    return tuple(sorted(found.values(), key=lambda rule: rule.name.casefold()))


def _member(campaign: Campaign, champion: ChaosCharacter, follower: ChaosCharacter) -> Member:
    """Returns a follower's entry in the roster."""
    state = follower.state
    features = (*lists.gifts(state), *lists.attributes(state))
    with_rules = [feature for feature in features if _needs_a_rule(state, feature)]
    cosmetic = [feature for feature in features if feature not in with_rules]
    attacks = "; ".join(_strike(strike) for strike in combat.strikes(state))
    lines = (
        _summary_line(campaign, champion, follower),
        _facts(("Attacks", attacks)),
        _rules_line(follower, with_rules),
    )
    wound_tracks = (state.value(Stat.W),) * min(state.count, MOST_WOUND_TRACKS)
    return Member(
        follower.id,
        titles.counted_name(follower),
        sums.profile_figures(state),
        tuple(line for line in lines if line),
        _names(cosmetic),
        wound_tracks,
    )


def _summary_line(
    campaign: Campaign, champion: ChaosCharacter, follower: ChaosCharacter
) -> tuple[Rule, ...]:
    """Returns what a follower is, whom he is with, and his armour, fear points and kit."""
    leader = campaign.subjects[follower.owner or champion.id]
    state = follower.state
    is_spawn = state.fate is Fate.SPAWN and follower.role is not Role.WERE_FORM
    facts = []
    if is_spawn and not state.held[table_ids.WILD]:
        facts.append(("Handler", leader.name))
    elif leader is not champion:
        facts.append(("With", leader.name))
    facts.append(("Armour", _armour(state)))
    fear = combat.fear(state).total
    if fear > 0:
        facts.append(("Fear points", str(fear)))
    facts.append(("Kit", _names(lists.trappings(state))))
    return (Rule(titles.rank(follower)), *_facts(*facts))


def _armour(state: ChampionState) -> str:
    """Returns the armour points by location, or one number if all are alike, or "" for none."""
    points = {location: max(0, combat.armour(state, location).total) for location in Location}
    if len(set(points.values())) > 1:
        return ", ".join(f"{location} {total}" for location, total in points.items())
    everywhere = points[Location.BODY]
    return str(everywhere) if everywhere else ""


def _rules_line(follower: ChaosCharacter, features: Sequence[Rule]) -> tuple[Rule, ...]:
    """Returns the names of a follower's rules and spells, and the GM's notes on him."""
    state = follower.state
    traits = [trait.name for trait in state.traits()]
    skills = [skill.name for skill in state.tagged(Tag.COMBAT)]
    spells = [spell.name for spell in state.of_kind(Kind.SPELL)]
    rules = ", ".join(name for name in (_names(features), *traits, *skills) if name)
    magic = f"{state.magic_points} points; {', '.join(spells)}" if spells else ""
    return (
        *_facts(("Rules", rules), ("Magic", magic)),
        *_facts(("Known", " ".join(follower.public_notes.split())), topic=topics.KNOWN),
        *_facts(("Secret", " ".join(follower.notes.split())), topic=topics.SECRET),
    )


def _facts(*facts: tuple[str, str], topic: str = "") -> tuple[Rule, ...]:
    """Returns a rule for each pair of name and text, leaving out those with no text."""
    return tuple(
        Rule(name, f"{text.removesuffix('.')}.", topic=topic) for name, text in facts if text
    )


def _needs_a_rule(state: ChampionState, rule: Rule) -> bool:
    """Returns whether a gift or attribute, or any detail of it, has text that matters in play."""
    holdings = []
    for holding_id in rule.keys:
        holding = state.holdings[holding_id]
        holdings.append(holding)
        holdings += [
            part for part in state.parts(holding) if part.kind is Kind.DETAIL and part.rule
        ]
    return any(holding.text and not holding.tagged(Tag.PLAIN) for holding in holdings)


def _strike(strike: combat.Strike) -> str:
    name, hit, damage, text = (figure.value for figure in strike.figures)
    notes = f" ({text})" if text else ""
    return f"{name} {hit}, {damage}{notes}"


def _names(rules: Sequence[Rule]) -> str:
    """Returns the rules' names on one line, each with its details in brackets."""
    names = []
    for rule in rules:
        if rule.details:
            details = ", ".join(_detail_label(detail) for detail in rule.details)
            names.append(f"{rule.name} ({details})")
        else:
            names.append(rule.name)
    return ", ".join(names)


def _detail_label(detail: Rule) -> str:
    """Returns a detail's name, followed by its text if that is only a number."""
    figure = detail.text.removesuffix(".")
    return f"{detail.name} {figure}" if figure.lstrip("-").isdigit() else detail.name


def _explained(state: ChampionState) -> Iterator[Rule]:
    """Yields the rules that a character adds to the glossary.

    A detail with no rule, such as a rolled length, varies by follower and stays on his own line.
    """
    if band := combat.fear_band(combat.fear(state).total):
        span, text = band
        yield Rule(f"Fear points {span}", text)
    yield from lists.spells(state)
    for holding in state.of_kind(*_EXPLAINED) + state.tagged(Tag.COMBAT):
        if holding.tagged(Tag.PLAIN):
            continue
        if holding.kind is Kind.DETAIL and holding.rule is not None and holding.text:
            yield Rule(f"{state.root(holding).name} ({holding.name})", holding.text)
        elif holding.kind not in (Kind.DETAIL, Kind.SPELL) and holding.text:
            yield Rule(holding.name, holding.text)
