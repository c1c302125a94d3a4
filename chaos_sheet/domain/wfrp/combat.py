"""Attacks, armour and fear, worked out from all that he holds."""

from collections import Counter
from collections.abc import Iterable, Iterator

from attrs import evolve, frozen

from chaos_sheet.domain.sheets.blocks import Figure
from chaos_sheet.domain.wfrp.effects import Armour, Attack, Edge, Fear
from chaos_sheet.domain.wfrp.enums import AttackSkill, Kind, Location, Tag
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.wfrp.state import CharacterState, Holding
from chaos_sheet.engine.span import Span

_UNARMED = Attack(name="Unarmed", hit=-20, damage=-2)
_FEAR_BANDS = {
    Span(1, 2): "Unsettling, but too few to call for a test by themselves.",
    Span(3, 5): "Living foes test Cl each round until they pass, and until then only defend.",
    Span(6, 9): "Living foes test Cl-10 each round until they pass, and until then only defend.",
    Span(10, None): "Living foes test Cl on first sight; those who fail flee for D6 rounds.",
}


@frozen
class Sum:
    terms: tuple[tuple[str, int], ...]

    @property
    def total(self) -> int:
        return sum(value for _, value in self.terms)

    @property
    def why(self) -> str:
        return "\n".join(
            f"{name}: {value:+d}" if n else f"{name}: {value}"
            for n, (name, value) in enumerate(self.terms)
        )


@frozen
class Strike:
    name: str
    hit: Sum | None
    """None hits without a roll."""
    damage: Sum | None
    """Added to a D6. None does no damage."""
    text: str
    melee: bool

    @property
    def figures(self) -> tuple[Figure, ...]:
        hit = Figure("auto")
        if self.hit is not None:
            hit = Figure(str(max(0, self.hit.total)), self.hit.why)
        damage = Figure("none")
        if self.damage is not None:
            total = self.damage.total
            damage = Figure(f"D6{total:+d}" if total else "D6", self.damage.why)
        return Figure(self.name), hit, damage, Figure(self.text)


def strikes(state: CharacterState) -> list[Strike]:
    """Every way that he can attack. Natural attacks of one name are merged, keeping the best."""
    found: dict[tuple[str, int], Strike] = {}
    for holding, attack in state.lasting(Attack):
        if not useless(state, holding):
            strike = _strike(state, holding, attack)
            key = strike.name, state.root(holding).id if attack.weapon else 0
            found[key] = _merged(found[key], strike) if key in found else strike
    unarmed = [] if any(s.melee for s in found.values()) else [_strike(state, None, _UNARMED)]
    return sorted([*found.values(), *unarmed], key=lambda s: (not s.melee, -_total(s.damage)))


def armour(state: CharacterState, location: Location) -> Sum:
    worn = [
        (holding, worn_armour)
        for holding, worn_armour in state.lasting(Armour)
        if location in worn_armour.locations and not useless(state, holding)
    ]
    suits = sorted(((h, p) for h, p in worn if p.suit), key=lambda pair: -pair[1].points)
    counted = suits[:1] + [
        (holding, worn_armour) for holding, worn_armour in worn if not worn_armour.suit
    ]
    return _by_source(state, ((holding, worn_armour.points) for holding, worn_armour in counted))


def shield_points(state: CharacterState) -> int:
    carried = ((h, p) for h, p in state.lasting(Armour) if h.tagged(Tag.SHIELD))
    return sum(
        worn_armour.points for holding, worn_armour in carried if not useless(state, holding)
    )


def fear(state: CharacterState) -> Sum:
    return _by_source(state, ((holding, f.points) for holding, f in state.lasting(Fear)))


def fear_band(points: int) -> tuple[Span, str] | None:
    """What so many fear points do. The rules leave it open, so this is house."""
    return next(((band, rule) for band, rule in _FEAR_BANDS.items() if points in band), None)


def useless(state: CharacterState, holding: Holding) -> str:
    """Why he gets nothing from a weapon or piece of armour; empty if he does."""
    mundane = holding.kind is Kind.TRAPPING
    held = holding.tagged(Tag.SHIELD) or is_weapon(holding)
    worn = mundane and not held and any(isinstance(e, Armour) for e in holding.lasting)
    large = any(isinstance(e, Attack) and e.two_handed for e in holding.lasting)
    bars = (
        (Tag.NO_GEAR, mundane),
        (Tag.NO_WEAPONS, held),
        (Tag.ONE_HAND, large),
        (Tag.NO_ARMOUR, worn),
    )
    for tag, applies in bars:
        for bar in state.tagged(tag) if applies else ():
            return state.root(bar).name
    suits = (state.root(h).name for h, worn_armour in state.lasting(Armour) if worn_armour.suit)
    is_suit = any(isinstance(e, Armour) and e.suit for e in holding.lasting)
    return next(suits, "") if worn and not is_suit else ""


def _strike(state: CharacterState, holding: Holding | None, attack: Attack) -> Strike:
    name = attack.name
    root = state.root(holding) if holding else None
    if attack.weapon and root is not None and root is not holding:
        name = f"{root.name} ({attack.name.lower()})"
    hit = damage = None
    modifiers = [(attack.name, Edge(hit=attack.hit, damage=attack.damage))]
    modifiers += _edges(state, root, attack)
    if attack.skill is not AttackSkill.AUTO:
        skill = attack.skill.value, state.value(Stat(attack.skill))
        hit = Sum((skill, *((source, e.hit) for source, e in modifiers if e.hit)))
    if attack.strength != 0:
        strength = ("Its own S", attack.strength) if attack.strength else None
        base = strength or ("S", state.value(Stat.S))
        damage = Sum((base, *((source, e.damage) for source, e in modifiers if e.damage)))
    return Strike(name, hit, damage, attack.text, melee=attack.skill is AttackSkill.WS)


def _edges(
    state: CharacterState, root: Holding | None, attack: Attack
) -> Iterator[tuple[str, Edge]]:
    for holding, edge in state.lasting(Edge):
        source = state.root(holding)
        if edge.attack is not None:
            applies = edge.attack == attack.name
        elif any(map(is_weapon, (source, *state.parts(source)))):
            applies = source is root and attack.weapon
        else:
            applies = attack.skill is AttackSkill.WS and attack.strength is None
        if applies:
            yield holding.name, edge


def _merged(first: Strike, second: Strike) -> Strike:
    best = max(first, second, key=lambda strike: (_total(strike.damage), _total(strike.hit)))
    notes = (note for strike in (first, second) for note in strike.text.split("; ") if note)
    return evolve(best, text="; ".join(dict.fromkeys(notes)))


def _by_source(state: CharacterState, points: Iterable[tuple[Holding, int]]) -> Sum:
    totals: Counter[str] = Counter()
    for holding, value in points:
        totals[state.root(holding).name] += value
    return Sum(tuple(totals.items()))


def is_weapon(holding: Holding) -> bool:
    return any(isinstance(effect, Attack) and effect.weapon for effect in holding.lasting)


def _total(part: Sum | None) -> int:
    return part.total if part else 0
