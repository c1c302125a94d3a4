"""The retinue's sections of a sheet: a stat line for each follower, and their shared rules."""

from collections.abc import Iterator, Sequence

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import PEOPLE, Fate, Role
from chaos_sheet.domain.games.champions.sheets import lists, titles, topics
from chaos_sheet.domain.games.champions.sheets.repeats import text_of
from chaos_sheet.domain.games.champions.sheets.sections import MOST_WOUND_TRACKS
from chaos_sheet.domain.games.champions.sheets.sights import sights
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.phrases import listed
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
from chaos_sheet.domain.sheets.notes import on_one_line
from chaos_sheet.domain.wfrp import sums
from chaos_sheet.domain.wfrp.armour import armour_in_brief
from chaos_sheet.domain.wfrp.attack_table import AttackRow, attack_rows
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.enums import GIFTS, Blows, Kind, Tag
from chaos_sheet.domain.wfrp.fear import fear_test
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.wfrp.state import Holding

_TRUCE = (
    "A retinue's races set aside their hatred, animosity and fear of one another, not of outsiders."
)
_MOST_LOOKS = 3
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


def attacks_line(state: ChampionState) -> str:
    """Returns all his attacks as one run of words."""
    rows = attack_rows(state)
    return "; ".join(_attack(row, is_first=row is rows[0]) for row in rows)


def rules_line(character: ChaosCharacter) -> tuple[Rule, ...]:
    """Returns the names of his rules and his spells."""
    with_rules, _ = _features(character.state)
    return _rules_line(character.state, with_rules)


def _features(state: ChampionState) -> tuple[list[Rule], list[Rule]]:
    """Returns his gifts and attributes in two lists: those that have a rule, and the rest."""
    body = Body(state)
    features = (*lists.gifts(state), *lists.attributes(state))
    with_rules = [feature for feature in features if _needs_a_rule(state, body, feature)]
    return with_rules, [feature for feature in features if feature not in with_rules]


def _member(campaign: Campaign, champion: ChaosCharacter, follower: ChaosCharacter) -> Member:
    """Returns a follower's entry in the roster."""
    state = follower.state
    with_rules, cosmetic = _features(state)
    lines = (
        _summary_line(campaign, champion, follower),
        _facts(("Attacks", attacks_line(state))),
        (*_rules_line(state, with_rules), *_notes_line(follower)),
    )
    wound_tracks = (state.value(Stat.W),) * min(state.count, MOST_WOUND_TRACKS)
    return Member(
        follower.id,
        titles.counted_name(follower),
        sums.profile_figures(state),
        tuple(line for line in lines if line),
        _small_print(follower, cosmetic),
        wound_tracks,
    )


def _summary_line(
    campaign: Campaign, champion: ChaosCharacter, follower: ChaosCharacter
) -> tuple[Rule, ...]:
    """Returns what a follower is, whom he is with, and his armour and the kit that he can use."""
    leader = campaign.subjects[follower.owner or champion.id]
    state = follower.state
    is_spawn = state.fate is Fate.SPAWN and follower.role is not Role.WERE_FORM
    facts = []
    if is_spawn and not state.held[table_ids.WILD]:
        facts.append(("Handler", leader.name))
    elif leader is not champion:
        facts.append(("With", leader.name))
    armour = armour_in_brief(state)
    if armour != "0":
        facts.append(("Armour", armour))
    body = Body(state)
    kit = [trapping for trapping in state.of_kind(Kind.TRAPPING) if not body.blocked_by(trapping)]
    facts.append(("Kit", _names(lists.rules(state, kit))))
    return (Rule(titles.rank(follower)), *_facts(*facts))


def _small_print(follower: ChaosCharacter, cosmetic: Sequence[Rule]) -> str:
    """Returns a follower's looks, and the names of the features that need no rule."""
    names = ", ".join(feature.name for feature in cosmetic)
    return f"{_looks(follower)} Already counted: {names}.".strip() if names else _looks(follower)


def _looks(follower: ChaosCharacter) -> str:
    """Returns what Chaos has done to a follower's looks, as a sentence, or "" if nothing."""
    state = follower.state
    phrases = [
        sight.phrase
        for sight in sights(follower)
        if sight.is_bodily and state.holdings[sight.holding].kind is not Kind.POWER
    ]
    if not phrases:
        return ""
    subject = "Each" if state.count > 1 else follower.pronouns.he.title()
    return f"{subject} has {listed(phrases[:_MOST_LOOKS])}."


def _rules_line(state: ChampionState, features: Sequence[Rule]) -> tuple[Rule, ...]:
    traits = [trait.name for trait in _traits_but_fear(state)]
    if test := fear_test(state):
        traits.insert(0, test.name.replace(", tested", ""))
    skills = [skill.name for skill in state.tagged(Tag.COMBAT)]
    can_cast = not Body(state).why_no_spells()
    spells = [spell.name for spell in state.of_kind(Kind.SPELL) if can_cast]
    rules = ", ".join(name for name in (_names(features), *traits, *skills) if name)
    # A rule with a rolled figure differs from one follower to the next, so it is given here.
    own_rules = [
        Rule(holding.name, holding.text)
        for holding in state.of_kind(*_EXPLAINED)
        if holding.rule and holding.has_own_text and holding.kind is not Kind.SPELL
    ]
    magic = f"{state.magic_points} points; {', '.join(spells)}" if spells else ""
    return (
        *_facts(("Rules", rules), ("Magic", magic)),
        *dict.fromkeys(own_rules),
        *lists.at_zero(state),
        *lists.injuries(state),
    )


def _notes_line(follower: ChaosCharacter) -> tuple[Rule, ...]:
    return (
        *_note_facts("Known", follower.public_notes, topics.KNOWN),
        *_note_facts("Secret", follower.notes, topics.SECRET),
    )


def _note_facts(name: str, note: str, topic: str) -> Iterator[Rule]:
    for fact in _facts((name, on_one_line(note)), topic=topic):
        yield evolve(fact, note=note)


def _traits_but_fear(state: ChampionState) -> list[Holding]:
    return [trait for trait in Body(state).traits() if not _is_fear_trait(trait)]


def _is_fear_trait(holding: Holding) -> bool:
    return holding.rule is not None and holding.rule.ref in lists.FEAR_TRAITS


def _facts(*facts: tuple[str, str], topic: str = "") -> tuple[Rule, ...]:
    """Returns a rule for each pair of name and text, leaving out those with no text."""
    return tuple(
        Rule(name, f"{text.removesuffix('.')}.", topic=topic) for name, text in facts if text
    )


def _needs_a_rule(state: ChampionState, body: Body, rule: Rule) -> bool:
    """Returns whether a gift or attribute, or any detail of it, is explained in the glossary."""
    for holding_id in rule.keys:
        whole = state.holdings[holding_id]
        details = [part for part in state.parts(whole) if part.kind is Kind.DETAIL]
        if any(_is_in_glossary(state, body, holding) for holding in (whole, *details)):
            return True
    return False


def _is_in_glossary(state: ChampionState, body: Body, holding: Holding) -> bool:
    """Returns whether a holding has a rule to read, which is the same for all who hold it."""
    is_gms_own = holding.rule is None and holding.kind is not Kind.DETAIL
    has_own_text = holding.rule is None or text_of(state, holding) != holding.rule.text
    is_shared = is_gms_own or not has_own_text
    has_rule = bool(holding.text) and not holding.tagged(Tag.PLAIN) and not _is_fear_trait(holding)
    applies = body.can_use(holding) if holding.kind is Kind.TRAIT else not body.lost_to(holding)
    return is_shared and has_rule and applies


def _attack(row: AttackRow, is_first: bool) -> str:
    """Returns an attack for a line of them, such as "2 × Sword 41, D6+3" or "or Bow 25, D6+3"."""
    strike = row.strike
    if strike.blows is Blows.FREE:
        lead = "a free "
    elif is_first:
        lead = f"{row.usual_blows} × " if row.usual_blows != 1 else ""
    elif row.usual_blows:
        lead = f"and {row.usual_blows} × "
    else:
        lead = "" if row.blows.value == "special" else "or "
    notes = f" ({row.notes})" if row.notes else ""
    return f"{lead}{strike.name} {row.hit.value}, {row.damage.value}{notes}"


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
    if test := fear_test(state):
        yield Rule(evolve(test, modifier=0).name, test.text)
    body = Body(state)
    if not body.why_no_spells():
        yield from lists.spells(state)
    for holding in state.of_kind(*_EXPLAINED) + state.tagged(Tag.COMBAT):
        if holding.kind is Kind.SPELL or not _is_in_glossary(state, body, holding):
            continue
        if holding.kind is Kind.DETAIL:
            yield Rule(f"{state.root(holding).name} ({holding.name})", holding.text)
        else:
            yield Rule(holding.name, holding.text)
