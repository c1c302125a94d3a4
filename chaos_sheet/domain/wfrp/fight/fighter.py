"""All that a fight needs to know of a character, as plain figures."""

import re
from collections.abc import Iterator, Mapping
from functools import lru_cache

from attrs import evolve, frozen

from chaos_sheet.domain.wfrp import table_ids
from chaos_sheet.domain.wfrp.armour import armour_by_location, shield_points, worn
from chaos_sheet.domain.wfrp.attacks import Strike, shared_blows, strikes
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.effects import Armour, Attack, Defence
from chaos_sheet.domain.wfrp.entries import Spell
from chaos_sheet.domain.wfrp.enums import AttackSkill, Blows, Kind, Location, Moment, Tag
from chaos_sheet.domain.wfrp.fear import FearTest, fear_test
from chaos_sheet.domain.wfrp.fight_effects import FightRule, Injury
from chaos_sheet.domain.wfrp.operations import CharacterStep, Gain
from chaos_sheet.domain.wfrp.profile import STATS, Stat
from chaos_sheet.domain.wfrp.state import CharacterState

_SUMMONED_PROFILE = dict(zip(STATS, (4, 33, 0, 3, 3, 5, 30, 1, 30, 30, 30, 30, 30, 0), strict=True))
"""A summoned creature's figures, where its rule gives none."""
_SHIELD_PARRY = 20
_COST_OF_AN_ARMOUR_POINT = 2
"""The magic points that each point of mundane armour adds to the cost of a spell."""


@frozen(kw_only=True)
class Weapon:
    """One of a fighter's attacks."""

    name: str
    skill: AttackSkill
    hit: int
    """The chance to hit."""
    damage: int | None
    """What is added to a D6, or None if it does no damage."""
    uses_strength: bool
    pierce: int
    initiative: int
    parry: int
    two_handed: bool
    is_unarmed: bool
    text: str
    notes: tuple[str, ...]
    """The parts of its `text`, in small letters."""
    blows: Blows | None
    own_blows: int
    hits: int
    uses: int
    source: int | None
    """The id of the gift or trapping that it is, if it is a held weapon."""

    @property
    def is_melee(self) -> bool:
        return self.skill is AttackSkill.WS

    @property
    def is_magical(self) -> bool:
        return "magical" in self.notes


@frozen
class HeldRule:
    """A rule for fights, with the name of the gift, attribute or trait that has it."""

    name: str
    rule: FightRule
    weapon: int | None
    """The `source` of the weapon that it is a power of, if it is one."""


@frozen(kw_only=True)
class KnownSpell:
    """A spell as one caster has it."""

    name: str
    text: str
    cost: int
    """The least that it costs him, with what his armour adds."""
    entry: Spell | None


@frozen(kw_only=True, eq=False)
class Fighter:
    """A character's figures. All the models of a unit share one."""

    name: str
    profile: Mapping[Stat, int]
    weapons: tuple[Weapon, ...]
    """His best main attack comes first."""
    shared_blows: int
    armour: Mapping[Location, int]
    metal_armour: Mapping[Location, int]
    armour_against_spells: int
    """The points of a suit, which stand even against a spell that ignores armour."""
    shield: int
    """The points of `armour` that he loses while he uses both hands for a weapon."""
    parry: int
    has_leather: bool
    dodges: bool
    defences: Defence
    fear: FearTest | None
    tags: frozenset[str]
    """Those of all that he holds, which a rule may be `against`."""
    has_psychology: bool
    may_frenzy: bool
    is_stupid: bool
    rules: Mapping[Moment, tuple[HeldRule, ...]]
    injuries: tuple[Injury, ...]
    spells: tuple[KnownSpell, ...]
    magic_points: int


def fighter_of(name: str, state: CharacterState) -> Fighter:
    """Returns the figures with which a character fights."""
    body = Body(state)
    available = strikes(state)
    shield = shield_points(state)
    has_psychology = not body.has_trait(table_ids.IMMUNE_TO_PSYCHOLOGY)
    metal_armour = _metal_armour(state)
    return Fighter(
        name=name,
        profile=dict(zip(STATS, state.values(), strict=True)),
        weapons=tuple(_weapon(state, strike) for strike in available),
        shared_blows=shared_blows(state, available),
        armour={place: max(0, points.total) for place, points in armour_by_location(state).items()},
        metal_armour=metal_armour,
        armour_against_spells=_suit_points(state),
        shield=0 if state.held[table_ids.MANY_ARMED] else shield,
        parry=_SHIELD_PARRY if shield else 0,
        has_leather=any(not body.blocked_by(piece) for piece in state.tagged(Tag.LEATHER)),
        dodges=state.held[table_ids.DODGE_BLOW] > 0,
        defences=_defences(state, body),
        fear=fear_test(state),
        tags=frozenset(
            tag for holding in state.holdings.values() if holding.rule for tag in holding.rule.tags
        ),
        has_psychology=has_psychology,
        may_frenzy=has_psychology and body.has_trait(table_ids.FRENZY),
        is_stupid=has_psychology and body.has_trait(table_ids.STUPIDITY),
        rules=_rules_by_moment(state, body),
        injuries=tuple(injury for _, injury in state.lasting(Injury)),
        spells=tuple(_spells(state, body, max(metal_armour.values()) + shield)),
        magic_points=state.magic_points,
    )


@lru_cache(maxsize=64)
def _summoned(
    name: str, figures: tuple[tuple[Stat, int], ...], armour: int, is_magical: bool
) -> Fighter:
    profile = _SUMMONED_PROFILE | dict(figures)
    lasting = (Attack(name="Attack", text="magical" if is_magical else ""), Armour(points=armour))
    gain = Gain(1, None, Kind.POWER, name, lasting=lasting)
    state = CharacterState(profile, [CharacterStep(seq=1, occasion="", day=1, ops=(gain,))])
    return evolve(fighter_of(name, state), has_psychology=False)


def summoned_by(rule: FightRule) -> Fighter:
    """Returns the creature that a rule summons. It knows no fear."""
    return _summoned(rule.name, tuple(rule.profile.items()), rule.armour, rule.magical)


def _suit_points(state: CharacterState) -> int:
    suits = {state.root(holding).name for holding, effect in worn(state) if effect.suit}
    terms = armour_by_location(state)[Location.BODY].terms if suits else ()
    return sum(points for name, points in terms if name in suits)


def _weapon(state: CharacterState, strike: Strike) -> Weapon:
    attack = strike.attack
    is_held = attack.weapon and strike.holding is not None
    return Weapon(
        name=strike.name,
        skill=attack.skill,
        hit=strike.hit.total if strike.hit else 100,
        damage=strike.damage.total if strike.damage else None,
        uses_strength=attack.strength is None,
        pierce=strike.pierce,
        initiative=attack.initiative,
        parry=attack.parry,
        two_handed=attack.two_handed,
        is_unarmed=strike.holding is None,
        text="; ".join(strike.notes),
        notes=tuple(note.strip().casefold() for note in re.split("[;,]", ";".join(strike.notes))),
        blows=strike.blows,
        own_blows=strike.own_blows,
        hits=attack.hits,
        uses=attack.uses,
        source=state.root(state.holdings[strike.holding or 0]).id if is_held else None,
    )


def _metal_armour(state: CharacterState) -> dict[Location, int]:
    """Returns the points on each location that come from mundane armour, but for a shield."""
    points = dict.fromkeys(Location, 0)
    for holding, effect in worn(state):
        if holding.kind is Kind.TRAPPING and not holding.tagged(Tag.SHIELD):
            for location in effect.locations:
                points[location] += effect.points
    return points


def _defences(state: CharacterState, body: Body) -> Defence:
    """Returns all his defences as one. A second of the same rule adds nothing."""
    by_name = {
        (holding.name, repr(defence)): defence
        for holding, defence in state.lasting(Defence)
        if body.can_use(holding)
    }
    defences = by_name.values()
    return Defence(
        hit=sum(defence.hit for defence in defences),
        missiles=sum(defence.missiles for defence in defences),
        only_magic=any(defence.only_magic for defence in defences),
        spells=min((defence.spells for defence in defences if defence.spells), default=0),
        resists=sum(defence.resists for defence in defences),
        immune_to=tuple(name for defence in defences for name in defence.immune_to),
    )


def _rules_by_moment(state: CharacterState, body: Body) -> dict[Moment, tuple[HeldRule, ...]]:
    by_moment: dict[Moment, tuple[HeldRule, ...]] = {}
    for holding, rule in state.lasting(FightRule):
        if rule.on is Moment.CAST or not body.can_use(holding):
            continue
        root = state.root(holding)
        # A rule that names its attack is the holder's own, whichever weapon brought it.
        is_power = state.includes_weapon(root) and rule.attack is None
        is_of_blow = rule.on in (Moment.HITS, Moment.WOUNDS, Moment.KILLS, Moment.MISSES)
        held = HeldRule(holding.name, rule, root.id if is_power and is_of_blow else None)
        earlier = by_moment.get(rule.on, ())
        if held not in earlier:
            by_moment[rule.on] = (*earlier, held)
    return by_moment


def _spells(state: CharacterState, body: Body, armour_points: int) -> Iterator[KnownSpell]:
    if body.why_no_spells():
        return
    for holding in state.of_kind(Kind.SPELL):
        entry = holding.rule if isinstance(holding.rule, Spell) else None
        number = re.search(r"\d+", entry.cost) if entry else None
        cost = int(number[0]) if number else 0
        cost += _COST_OF_AN_ARMOUR_POINT * armour_points
        yield KnownSpell(name=holding.name, text=holding.text, cost=cost, entry=entry)
