"""A character's holdings, as lists of rules for a sheet."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from attrs import evolve

from chaos_sheet.domain.games.champions.effects import RollOn
from chaos_sheet.domain.games.champions.sheets.repeats import text_of
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.domain.wfrp.attacks import powers
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.effects import Bonus, Fear, MagicPoints
from chaos_sheet.domain.wfrp.entries import Spell
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind, Tag
from chaos_sheet.domain.wfrp.fear import fear_points, fear_test
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.wfrp.state import Holding
from chaos_sheet.domain.wfrp.table_ids import CAUSES_FEAR, CAUSES_TERROR
from chaos_sheet.domain.words import count, times

FEAR_TRAITS = (CAUSES_FEAR, CAUSES_TERROR)
_FEAR_HOUSE_RULE = "House rule: 3 fear points cause fear, 6 fear at -10, and 10 terror."
_AT_ZERO = {
    Stat.M: "Cannot walk or charge: must ride, fly or be carried. Still fights foes in reach.",
    Stat.I: "Acts last in the round, and fails any I test that has no bonus.",
}


def rules(state: ChampionState, holdings: Iterable[Holding]) -> tuple[Rule, ...]:
    """Returns a rule for each holding. Repeats become one rule, with the details of them all."""
    groups: dict[object, list[Holding]] = {}
    for holding in holdings:
        key = holding.name, text_of(state, holding), _weapon_id(state, holding)
        groups.setdefault(key, []).append(holding)
    body = Body(state)
    return tuple(_rule(state, body, group) for group in groups.values())


def gifts(state: ChampionState) -> tuple[Rule, ...]:
    return rules(state, state.of_kind(*GIFTS))


def attributes(state: ChampionState) -> tuple[Rule, ...]:
    return rules(state, state.of_kind(Kind.ATTRIBUTE))


def injuries(state: ChampionState) -> tuple[Rule, ...]:
    return rules(state, state.of_kind(Kind.INJURY))


def psychology(state: ChampionState) -> tuple[Rule, ...]:
    """Returns the fear that he causes, and his psychology. A gift or attribute is only named."""
    found = [fear_rule] if (fear_rule := fear(state)) else []
    in_use = filter(Body(state).can_use, state.tagged(Tag.PSYCHOLOGY))
    for holding in _unique_by_name(in_use):
        if holding.rule is not None and holding.rule.ref in FEAR_TRAITS:
            continue
        if holding.kind is Kind.TRAIT:
            found += rules(state, [holding])
        else:
            list_name = "Attributes" if state.root(holding).kind is Kind.ATTRIBUTE else "Gifts"
            found.append(Rule(holding.name, f"As under {list_name}.", plain=True))
    return tuple(found)


def fear(state: ChampionState) -> Rule | None:
    """Returns the one line for his fear points and any fear or terror that he causes."""
    points = fear_points(state)
    in_words = count(points.total, "fear point")
    test = fear_test(state)
    if test is None:
        if points.total <= 0:
            return None
        text = "Unsettling, but too few to call for a test."
        return Rule(in_words, text, why=f"{points.why}\n{_FEAR_HOUSE_RULE}", plain=True)
    traits = [trait for ref in FEAR_TRAITS for trait in state.holdings_of(ref)]
    causes = [f"{trait.name}, from {state.root(trait).name}" for trait in traits]
    why = "\n".join(line for line in (*causes, points.why, _FEAR_HOUSE_RULE) if line)
    name = f"{test.name} ({in_words})" if points.total > 0 else test.name
    return Rule(name, test.text, why=why)


def special_rules(state: ChampionState) -> tuple[Rule, ...]:
    """Returns his powers, the details that are part of nothing, and traits but for psychology."""
    own_powers = [
        power for power in state.of_kind(Kind.POWER) if power.text or details_of(state, power)
    ]
    loose_details = [detail for detail in state.of_kind(Kind.DETAIL) if detail.within is None]
    traits = [trait for trait in Body(state).traits() if not trait.tagged(Tag.PSYCHOLOGY)]
    return (*at_zero(state), *rules(state, [*own_powers, *loose_details, *traits]))


def at_zero(state: ChampionState) -> tuple[Rule, ...]:
    """Returns what it means at the table that his M or his I has fallen to 0."""
    return tuple(
        Rule(f"{stat} 0", text)
        for stat, text in _AT_ZERO.items()
        if state.value(stat) == 0 and state.start[stat] > 0
    )


def spells(state: ChampionState) -> tuple[Rule, ...]:
    found = []
    for holding in state.of_kind(Kind.SPELL):
        spell = holding.rule
        text = holding.text
        if isinstance(spell, Spell):
            school = spell.school.replace("-", " ").title()
            kind = f"{school} {spell.level}" if spell.level else school
            facts = " · ".join((kind, spell.cost, spell.range, spell.duration))
            text = f"{facts}. {text}"
        found.append(Rule(holding.name, text, why=source(holding), keys=(holding.id,)))
    return tuple(found)


def casting_skills(state: ChampionState) -> list[str]:
    petty = ["Cast Spells (petty)"] if state.of_kind(Kind.PETTY_MAGIC) else []
    return petty + [f"Cast Spells (level {level})" for level in range(1, state.magic_level + 1)]


def trappings(state: ChampionState) -> tuple[Rule, ...]:
    return rules(state, state.of_kind(Kind.TRAPPING))


def source(holding: Holding) -> str:
    """Returns a line that says where a holding's rule comes from."""
    if holding.kind is Kind.INJURY:
        return "Remove it when it has healed"
    if holding.rule is None:
        return "Written by the GM"
    return f"Source: {holding.rule.source_in_words} ({holding.rule.home})"


def _rule(state: ChampionState, body: Body, group: Sequence[Holding]) -> Rule:
    """Returns one rule for holdings that are alike. The latest says how it stands now."""
    latest = group[-1]
    line = _as_it_stands(state, body, latest)
    return Rule(
        times(latest.name, len(group)),
        line.text,
        plain=line.plain,
        details=_details(state, body, group),
        why=source(latest),
        keys=tuple(holding.id for holding in group),
    )


def _details(state: ChampionState, body: Body, group: Sequence[Holding]) -> tuple[Rule, ...]:
    """Returns a rule for each distinct detail. Of several alike, the latest says how it stands."""
    lines: dict[tuple[str, str], Rule] = {}
    counts: Counter[tuple[str, str]] = Counter()
    is_all_gone = _gone_because_of(body, group[-1])
    for holding in group:
        parts = details_of(state, holding)
        if not parts:
            continue
        # The powers of a weapon in use are spelt out beside its attack.
        is_in_use = not body.why_not_wielded(holding)
        in_attacks = powers(state, holding) if is_in_use else []
        for part in parts:
            if is_all_gone and (body.lost_to(part) or is_only_looks(state, part)):
                continue
            if is_all_gone:
                line = Rule(part.name, part.text, plain=_is_plain(part))
            else:
                line = _as_it_stands(state, body, part)
            key = part.name, part.text
            counts[key] += 1
            lines[key] = evolve(line, plain=True) if part in in_attacks else line
    return tuple(
        Rule(times(line.name, counts[key]), line.text, plain=line.plain)
        for key, line in lines.items()
    )


def details_of(state: ChampionState, holding: Holding) -> list[Holding]:
    return [part for part in state.parts(holding) if part.kind is Kind.DETAIL]


def _as_it_stands(state: ChampionState, body: Body, holding: Holding) -> Rule:
    """Returns a holding's name and text, with what the rest of his body has done to it."""
    name = holding.name
    if cause := body.lost_to(holding):
        return Rule(name, f"Gone, because of {cause}.")
    remarks = []
    if cause := body.hidden_by(holding):
        is_repeat = cause == state.root(holding).name
        replacement = f"the latest {cause}" if is_repeat else cause
        if is_only_looks(state, holding):
            return Rule(name, f"Replaced by {replacement}.", plain=True)
        remarks.append(f"Now hidden by {replacement}, though the rule still applies.")
    must_be_read = list(_what_does_not_work(state, body, holding))
    sentences = (text_of(state, holding), *remarks, *must_be_read)
    text = " ".join(sentence for sentence in sentences if sentence)
    return Rule(name, text, plain=_is_plain(holding) and not must_be_read)


def _what_does_not_work(state: ChampionState, body: Body, holding: Holding) -> Iterator[str]:
    """Yields a sentence for a weapon that he cannot hold, and for a change that was ignored."""
    if holding.within is None and holding.kind is not Kind.TRAPPING:
        cause = body.blocked_by(holding) if holding.is_weapon else body.why_not_wielded(holding)
        if cause:
            yield f"Cannot be wielded, because of {cause}."
            if any(map(_counts_while_carried, (holding, *state.parts(holding)))):
                yield "What it adds to the profile, fear or magic points still counts."
    if state.locks:
        for term in state.terms:
            if term.locked_by and term.change.holding == holding.id:
                yield f"{term.change.stat} is unchanged, because of {term.locked_by}."


def _counts_while_carried(holding: Holding) -> bool:
    """Returns whether a part of a weapon is in his figures even if he cannot wield it."""
    if any(holding.is_a(ref) for ref in FEAR_TRAITS):
        return True
    return any(isinstance(effect, Bonus | Fear | MagicPoints) for effect in holding.lasting)


def _gone_because_of(body: Body, holding: Holding) -> str:
    return body.lost_to(holding) or body.hidden_by(holding)


def is_only_looks(state: ChampionState, holding: Holding) -> bool:
    """Returns whether a holding is plain, and does nothing but frighten."""
    if holding.rule is None or not _is_plain(holding):
        return False
    does_nothing = all(isinstance(effect, Fear | RollOn) for effect in holding.rule.effects)
    return does_nothing and all(is_only_looks(state, part) for part in state.parts(holding))


def _is_plain(holding: Holding) -> bool:
    """Returns whether its name is enough: it is tagged plain, and still has its rule's text."""
    return holding.tagged(Tag.PLAIN) and not holding.has_own_text


def _weapon_id(state: ChampionState, holding: Holding) -> int | None:
    """Returns the holding's id if it includes a weapon, so that two weapons are never merged."""
    return holding.id if any(part.is_weapon for part in state.parts(holding)) else None


def _unique_by_name(holdings: Iterable[Holding]) -> Iterable[Holding]:
    return {holding.name: holding for holding in holdings}.values()
