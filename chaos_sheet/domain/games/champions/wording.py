"""Effects in words, and what an editor calls their keys."""

from collections.abc import Iterator

from chaos_sheet.domain.games.champions import effects as fx
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.enums import Named
from chaos_sheet.domain.wfrp import effects as wfrp_fx
from chaos_sheet.domain.wfrp.enums import AttackSkill, Location
from chaos_sheet.domain.wfrp.profile import FULL_NAMES, write_number, write_signed
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Effect, RuleError

_PROCEDURES = {
    Named.DAEMON_WEAPON: "gain a Daemon Weapon, or a magic item instead",
    Named.STEED: "gain a steed",
    Named.HOUNDS: "gain a pack of hounds",
    Named.SPAWN_PACK: "gain a pack of Spawn",
    Named.SHARE_FRENZY: "make the present followers frenzied",
    Named.GIFT_OF_THE_GODS: "roll on the patron's own table",
    Named.CHAOS_REWARD: "roll on Chaos Rewards",
    Named.EYE_OF_GOD: "be judged by the Eye of God",
    Named.PATRONS_FAVOUR: "gain the patron's favour",
    Named.MAGIC_LEVEL: "gain a level of magic",
    Named.LOSE_MAGIC_LEVEL: "lose the highest level of magic",
    Named.BECOME_SPAWN: "become Spawn",
    Named.INVENT_ATTRIBUTE: "gain an attribute that the GM invents",
    Named.CHANGE_GAIT: "change from two legs to four, or four to two",
    Named.DUPLICATE: "become two",
    Named.RECKONING: "move each characteristic one step up or down",
    Named.CHANGE_ATTRIBUTES: "roll every attribute afresh",
    Named.DAEMONIC_NAME: "gain a daemonic name",
    Named.RETINUE_ROLL: "roll on the Retinue Table",
    Named.FOLLOWER_REWARDS: "reward D4 followers",
    Named.SPECIAL_REWARD: "give one creature a champion's reward",
}
CAPTIONS: dict[str, str] = {
    **{named.value: words[0].upper() + words[1:] for named, words in _PROCEDURES.items()},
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
    "suit": "Replaces mundane armour",
    "rule": "What",
    "optional": "Only if wished",
    "either": "One of",
    "may_have": "May have one of",
    "magic": "Magic level",
    "patron": "His god is",
    "not_patron": "His god is not",
    "time": "Which time (2+ is a repeat)",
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
    when = effect.when if isinstance(effect, wfrp_fx.Conditional) else None
    conditions = " and ".join(_conditions(when, library)) if when else ""
    words = f"if {conditions}, {_deed(effect, library)}" if conditions else _deed(effect, library)
    return f"{words[:1].upper()}{words[1:]}."


def _deed(effect: Effect, library: Library) -> str:
    name = library.name_of
    match effect:
        case wfrp_fx.Add():
            amount = effect.amount
            change = f"add {amount} to" if isinstance(amount, Dice) else write_signed(amount)
            limits = [
                write_number(limit) for limit in (effect.min, effect.max) if limit is not None
            ]
            stop = f", stopping at {' or '.join(limits)}" if limits else ""
            return f"{change} {FULL_NAMES[effect.stat]}{stop}" + ", and die at 0" * effect.fatal
        case wfrp_fx.Multiply():
            rounding = f", rounding {effect.round}" if effect.round else ""
            return f"multiply {FULL_NAMES[effect.stat]} by {effect.by}{rounding}"
        case wfrp_fx.Set():
            return (
                f"set {FULL_NAMES[effect.stat]} to {write_number(effect.to)}"
                + " for good" * effect.lock
            )
        case wfrp_fx.AtLeast():
            more = f", and 1 for each {name(effect.plus_each)}" if effect.plus_each else ""
            return f"raise {FULL_NAMES[effect.stat]} to at least {write_number(effect.value)}{more}"
        case fx.Crossbreed():
            return f"average the profile with: {name(effect.creature)}"
        case fx.Measure():
            parts = filter(None, (effect.dice.pools and str(effect.dice), effect.stat))
            return f'note "{effect.name}": {" + ".join(map(str, parts)) or effect.dice}'
        case fx.RollOn():
            times = "" if effect.times == fx.ONE else f" {effect.times} times"
            return f"roll{times} on {_table_name(effect.table, library)}"
        case fx.ChooseFrom():
            return f"choose from {_table_name(effect.table, library)}"
        case fx.Grant():
            return f"{'be offered' if effect.optional else 'gain'} {name(effect.rule)}"
        case wfrp_fx.LoseRule():
            return f"lose {name(effect.rule)}"
        case fx.Follower():
            kit = f", with {', '.join(map(name, effect.kit))}" if effect.kit else ""
            many = "" if effect.attributes == fx.NONE else f"; {effect.attributes} attributes"
            kind = effect.name or name(effect.creature)
            return (
                f"gain {effect.count} × {kind} as {effect.role}{kit}{many}"
                + " if wished" * effect.optional
            )
        case fx.Skirmish():
            end = "be slain in" if effect.slain else "win" if effect.won else "lose"
            taboo = ", forfeiting its rewards" * effect.taboo
            cost = f"{effect.deeds} deeds and {effect.casualties} casualties"
            return f"{end} a battle, with {cost}{taboo}"
        case fx.RunProcedure():
            return _PROCEDURES[effect.name]
    return _lasting(effect)


def _lasting(effect: Effect) -> str:
    match effect:
        case wfrp_fx.Attack():
            strength = f" at S {effect.strength}" if effect.strength else ""
            skill = "" if effect.skill is AttackSkill.WS else f" ({effect.skill})"
            kind = "weapon" if effect.weapon else "attack"
            edge = _edge(effect.hit, effect.damage, ", ")
            return f"gain the {kind} {effect.name}{skill}{strength}{edge}"
        case wfrp_fx.Edge():
            edge = _edge(effect.hit, effect.damage, "") or "no change"
            return f"{edge} with {effect.attack or 'it'}"
        case wfrp_fx.Armour():
            everywhere = set(effect.locations) == set(Location)
            where = "everywhere" if everywhere else f"on {', '.join(effect.locations)}"
            return (
                f"{effect.points:+d} armour {where}" + ", in place of mundane armour" * effect.suit
            )
        case wfrp_fx.Fear():
            return f"{effect.points:+d} fear"
        case wfrp_fx.Bonus():
            return f"{write_signed(effect.amount)} {FULL_NAMES[effect.stat]} while it is held"
    assert isinstance(effect, wfrp_fx.MagicPoints)
    return f"gain {effect.amount} magic points"


def _edge(hit: int, damage: int, lead: str) -> str:
    parts = [f"{value:+d} {what}" for value, what in ((hit, "to hit"), (damage, "damage")) if value]
    return lead + " and ".join(parts) if parts else ""


def _conditions(when: wfrp_fx.Condition, library: Library) -> Iterator[str]:
    for gods, verb in ((when.patron, "is"), (when.not_patron, "is not")):
        if gods:
            names = (library.name_of(f"{table_ids.GODS}/{id}") for id in gods)
            yield f"the patron {verb} {' or '.join(names)}"
    if when.time is not None:
        yield {"1": "this is the first", "2+": "this is a repeat"}.get(
            str(when.time), f"this is time {when.time}"
        )
    for ref, verb in ((when.has, "has"), (when.lacks, "lacks")):
        if ref:
            yield f"he {verb} {library.name_of(ref)}"
    for attack, verb in ((when.has_attack, "has a"), (when.lacks_attack, "has no")):
        if attack:
            yield f"he {verb} {attack} attack"


def _table_name(id: str, library: Library) -> str:
    try:
        return library.table(id).name
    except RuleError:
        return f"{id} (missing)"
