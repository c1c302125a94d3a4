"""Descriptions of effects in words, and the captions that an editor gives their keys."""

from collections.abc import Iterator

from chaos_sheet.domain.games.champions import effects as fx
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.enums import ProcedureName
from chaos_sheet.domain.phrases import capitalised
from chaos_sheet.domain.wfrp import effects as wfrp_fx
from chaos_sheet.domain.wfrp.effects import pierce_note
from chaos_sheet.domain.wfrp.enums import AttackSkill, Location
from chaos_sheet.domain.wfrp.fight.wording import describe_condition, describe_rule
from chaos_sheet.domain.wfrp.fight_effects import FightRule, Injury
from chaos_sheet.domain.wfrp.profile import FULL_NAMES, format_number, format_signed
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Effect, RuleError

_PROCEDURES = {
    ProcedureName.DAEMON_WEAPON: "gain a Daemon Weapon, or a magic item instead",
    ProcedureName.STEED: "gain a steed",
    ProcedureName.HOUNDS: "gain a pack of hounds",
    ProcedureName.SPAWN_PACK: "gain a pack of Spawn",
    ProcedureName.SHARE_FRENZY: "make the present followers frenzied",
    ProcedureName.GIFT_OF_THE_GODS: "roll on the patron's own table",
    ProcedureName.CHAOS_REWARD: "roll on Chaos Rewards",
    ProcedureName.EYE_OF_GOD: "be judged by the Eye of God",
    ProcedureName.PATRONS_FAVOUR: "gain the patron's favour",
    ProcedureName.MAGIC_LEVEL: "gain a level of magic",
    ProcedureName.LOSE_MAGIC_LEVEL: "lose the highest level of magic",
    ProcedureName.BECOME_SPAWN: "become Spawn",
    ProcedureName.INVENT_ATTRIBUTE: "gain an attribute that the GM invents",
    ProcedureName.CHANGE_GAIT: "change from two legs to four, or four to two",
    ProcedureName.DUPLICATE: "become two",
    ProcedureName.RECKONING: "move each characteristic one step up or down",
    ProcedureName.CHANGE_ATTRIBUTES: "roll every attribute afresh",
    ProcedureName.DAEMONIC_NAME: "gain a daemonic name",
    ProcedureName.RETINUE_ROLL: "roll on the Retinue Table",
    ProcedureName.FOLLOWER_REWARDS: "reward D4 followers",
    ProcedureName.SPECIAL_REWARD: "give one creature a champion's reward",
}
CAPTIONS: dict[str, str] = {
    **{named.value: capitalised(words) for named, words in _PROCEDURES.items()},
    **{stat.value: name for stat, name in FULL_NAMES.items()},
    "stat": "Characteristic",
    "gives": "Listed as",
    "limit": "Most times held",
    "min": "No lower than",
    "max": "No higher than",
    "fatal": "Kills at 0",
    "lock": "Never changes again",
    "plus_each": "Plus 1 for each",
    "hit": "To hit",
    "skill": "Hits with",
    "strength": "Its own Strength",
    "weapon": "It is held",
    "blows": "Used for",
    "initiative": "To Initiative",
    "parry": "To parry",
    "pierce": "Armour ignored (99 for all)",
    "range": "Range in yards",
    "only_magic": "Only magic wounds",
    "on": "When",
    "chance": "On a D6 roll of at least",
    "once": "Only once to each",
    "tests": "To all tests",
    "bleed": "W lost each round",
    "uses": "Uses in a fight",
    "against": "Only against the tags",
    "heals": "W regained",
    "again": "A miss is rolled again",
    "summons": "How many are summoned",
    "magical": "Their blows are magical",
    "defence": "To be hit",
    "rounds": "Lasts for rounds",
    "changes": "Characteristics",
    "lasting": "Stays after the fight",
    "womans_name": "A woman is called",
    "womens_ends": "Ends for women",
    "races": "Only for",
    "in_text": "Put it in the text",
    "suit": "Replaces mundane armour",
    "rule": "What",
    "optional": "Only if wished",
    "either": "One of",
    "may_have": "May have one of",
    "magic": "Magic level",
    "patron": "His god is",
    "not_patron": "His god is not",
    "has": "He has",
    "lacks": "He lacks",
    "has_attack": "He has the attack",
    "lacks_attack": "He lacks the attack",
    "victory": "Earned by winning",
    "only_if": "If the GM vouches that",
    "names": "Names like",
    "favour": "The Eye's favour",
    "prince": "As a Prince",
}


def sentence(effect: Effect, library: Library) -> str:
    """Returns a sentence that says what an effect does, and on what conditions."""
    conditions = ""
    if isinstance(effect, wfrp_fx.Conditional) and effect.when:
        conditions = " and ".join(_conditions(effect.when, library))
    words = _describe_action(effect, library)
    if conditions:
        words = f"if {conditions}, {words}"
    return f"{capitalised(words)}."


def _describe_action(effect: Effect, library: Library) -> str:
    name_of = library.name_of
    match effect:
        case wfrp_fx.Add():
            return _describe_add(effect)
        case wfrp_fx.Multiply():
            rounding = f", rounding {effect.round}" if effect.round else ""
            return f"multiply {FULL_NAMES[effect.stat]} by {effect.by}{rounding}"
        case wfrp_fx.Set():
            lock = " for good" if effect.lock else ""
            return f"set {FULL_NAMES[effect.stat]} to {format_number(effect.to)}{lock}"
        case wfrp_fx.AtLeast():
            more = f", and 1 for each {name_of(effect.plus_each)}" if effect.plus_each else ""
            return (
                f"raise {FULL_NAMES[effect.stat]} to at least {format_number(effect.value)}{more}"
            )
        case fx.Crossbreed():
            return f"average the profile with: {name_of(effect.creature)}"
        case fx.Measure():
            return _describe_measure(effect)
        case fx.RollOn():
            times = "" if effect.times == fx.ONE else f" {effect.times} times"
            return f"roll{times} on {_table_name(effect.table, library)}"
        case fx.ChooseFrom():
            return f"choose from {_table_name(effect.table, library)}"
        case fx.Grant():
            verb = "be offered" if effect.optional else "gain"
            return f"{verb} {name_of(effect.rule)}"
        case wfrp_fx.LoseRule():
            return f"lose {name_of(effect.rule)}"
        case fx.Follower():
            return _describe_follower(effect, library)
        case fx.Skirmish():
            return _describe_skirmish(effect)
        case fx.RunProcedure():
            return _PROCEDURES[effect.name]
    return _describe_lasting(effect)


def _describe_add(effect: wfrp_fx.Add) -> str:
    amount = effect.amount
    change = f"add {amount} to" if isinstance(amount, Dice) else format_signed(amount)
    words = f"{change} {FULL_NAMES[effect.stat]}"
    limits = [format_number(limit) for limit in (effect.min, effect.max) if limit is not None]
    if limits:
        words += f", stopping at {' or '.join(limits)}"
    if effect.fatal:
        words += ", and die at 0"
    return words


def _describe_measure(effect: fx.Measure) -> str:
    terms = []
    if effect.dice.pools or not effect.stat:
        terms.append(str(effect.dice))
    if effect.stat:
        terms.append(str(effect.stat))
    return f'note "{effect.name}": {" + ".join(terms)}'


def _describe_follower(effect: fx.Follower, library: Library) -> str:
    kind = effect.name or library.name_of(effect.creature)
    words = f"gain {effect.count} × {kind} as {effect.role}"
    if effect.kit:
        kit = ", ".join(library.name_of(ref) for ref in effect.kit)
        words += f", with {kit}"
    if effect.attributes != fx.NONE:
        words += f"; {effect.attributes} attributes"
    if effect.optional:
        words += " if wished"
    return words


def _describe_skirmish(effect: fx.Skirmish) -> str:
    if effect.slain:
        outcome = "be slain in"
    elif effect.won:
        outcome = "win"
    else:
        outcome = "lose"
    words = f"{outcome} a battle, with {effect.deeds} deeds and {effect.casualties} casualties"
    if effect.taboo:
        words += ", forfeiting its rewards"
    return words


def _describe_lasting(effect: Effect) -> str:
    match effect:
        case wfrp_fx.Attack():
            strength = f" at S {effect.strength}" if effect.strength else ""
            skill = "" if effect.skill is AttackSkill.WS else f" ({effect.skill})"
            kind = "weapon" if effect.weapon else "attack"
            words = f"gain the {kind} {effect.name}{skill}{strength}"
            if modifiers := _describe_modifiers(effect.hit, effect.damage, effect.pierce):
                words += f", {modifiers}"
            return words
        case wfrp_fx.Edge():
            modifiers = _describe_modifiers(effect.hit, effect.damage, effect.pierce)
            modifiers = modifiers or effect.text or "no change"
            return f"{modifiers} with {effect.attack or 'it'}"
        case wfrp_fx.Armour():
            everywhere = set(effect.locations) == set(Location)
            where = "everywhere" if everywhere else f"on {', '.join(effect.locations)}"
            suit = ", in place of mundane armour" if effect.suit else ""
            return f"{effect.points:+d} armour {where}{suit}"
        case FightRule():
            return describe_rule(effect)
        case Injury():
            return f"be {describe_condition(effect)}"
        case wfrp_fx.Defence():
            return _describe_defence(effect)
        case wfrp_fx.Fear(points=0) if effect.test:
            return f"have fear tested at {effect.test:+d}"
        case wfrp_fx.Fear():
            return f"{effect.points:+d} fear"
        case wfrp_fx.Points():
            return f"gain {effect.amount} {effect.name}"
        case wfrp_fx.Bonus():
            return f"{format_signed(effect.amount)} {FULL_NAMES[effect.stat]} while it is held"
    assert isinstance(effect, wfrp_fx.MagicPoints)
    return f"gain {effect.amount} magic points"


def _describe_defence(effect: wfrp_fx.Defence) -> str:
    parts = []
    if effect.hit:
        parts.append(f"put melee foes at {effect.hit:+d} to hit")
    if effect.missiles:
        parts.append(f"put missiles at {effect.missiles:+d} to hit")
    if effect.spells:
        parts.append(
            "be immune to spells" if effect.spells == 1 else f"stop spells on {effect.spells}+"
        )
    if effect.resists:
        parts.append(f"test against spells at {effect.resists:+d}")
    if effect.immune_to:
        parts.append(f"be immune to {', '.join(effect.immune_to)}")
    if effect.only_magic:
        parts.append("be wounded only by magic")
    return " and ".join(parts) or "no change"


def _describe_modifiers(hit: int, damage: int, pierce: int) -> str:
    parts = []
    if hit:
        parts.append(f"{hit:+d} to hit")
    if damage:
        parts.append(f"{damage:+d} damage")
    if pierce:
        parts.append(pierce_note(pierce))
    return " and ".join(parts)


def _conditions(when: wfrp_fx.Condition, library: Library) -> Iterator[str]:
    """Yields a clause for each test in a condition."""
    if when.patron:
        yield f"the patron is {_names(table_ids.GODS, when.patron, library)}"
    if when.not_patron:
        yield f"the patron is not {_names(table_ids.GODS, when.not_patron, library)}"
    if when.race:
        yield f"his race is {_names(table_ids.RACES, when.race, library)}"
    if when.not_race:
        yield f"his race is not {_names(table_ids.RACES, when.not_race, library)}"
    if when.stat is not None and when.value is not None:
        yield f"his {FULL_NAMES[when.stat]} is {_range_in_words(when.value)}"
    if when.rewards is not None:
        noun = "reward" if when.rewards == Span(1, 1) else "rewards"
        yield f"he has had {_range_in_words(when.rewards)} {noun}"
    if when.time is not None:
        match str(when.time):
            case "1":
                yield "this is the first"
            case "2+":
                yield "this is a repeat"
            case _:
                yield f"this is time {when.time}"
    if when.has:
        yield f"he has {library.name_of(when.has)}"
    if when.lacks:
        yield f"he lacks {library.name_of(when.lacks)}"
    if when.has_attack:
        yield f"he has a {when.has_attack} attack"
    if when.lacks_attack:
        yield f"he has no {when.lacks_attack} attack"


def _names(home: str, ids: tuple[str, ...], library: Library) -> str:
    return " or ".join(library.name_of(f"{home}/{id}") for id in ids)


def _range_in_words(span: Span) -> str:
    if span.high is None:
        return f"at least {span.low}"
    if span.low is None:
        return f"at most {span.high}"
    return str(span.low) if span.low == span.high else f"{span.low} to {span.high}"


def _table_name(id: str, library: Library) -> str:
    try:
        return library.table(id).name
    except RuleError:
        return f"{id} (missing)"
