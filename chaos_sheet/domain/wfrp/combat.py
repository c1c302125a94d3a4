"""Attacks, armour and fear, worked out from a character's holdings."""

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
    """A total that keeps its named terms, so that a sheet can explain it."""

    terms: tuple[tuple[str, int], ...]

    @property
    def total(self) -> int:
        return sum(value for _, value in self.terms)

    @property
    def why(self) -> str:
        """Returns one line for each term. All but the first are signed."""
        lines = []
        for index, (name, value) in enumerate(self.terms):
            if index == 0:
                lines.append(f"{name}: {value}")
            else:
                lines.append(f"{name}: {value:+d}")
        return "\n".join(lines)


@frozen
class Strike:
    """One way of attacking, with all its modifiers applied."""

    name: str
    hit: Sum | None
    """None if it hits without a roll."""
    damage: Sum | None
    """What is added to a D6, or None if it does no damage."""
    text: str
    melee: bool

    @property
    def figures(self) -> tuple[Figure, ...]:
        """Returns the name, chance to hit, damage and notes, as a row of the attacks table."""
        hit = Figure("auto")
        if self.hit is not None:
            hit = Figure(str(max(0, self.hit.total)), self.hit.why)
        damage = Figure("none")
        if self.damage is not None:
            total = self.damage.total
            damage = Figure(f"D6{total:+d}" if total else "D6", self.damage.why)
        return Figure(self.name), hit, damage, Figure(self.text)


def strikes(state: CharacterState) -> list[Strike]:
    """Returns every way that he can attack: melee first, then by falling damage.

    Natural attacks of one name are merged, keeping the best.
    """
    found: dict[tuple[str, int], Strike] = {}
    for holding, attack in state.lasting(Attack):
        if blocked_by(state, holding):
            continue
        strike = _strike(state, holding, attack)
        weapon_id = state.root(holding).id if attack.weapon else 0
        key = (strike.name, weapon_id)
        if key in found:
            strike = _merged(found[key], strike)
        found[key] = strike
    available = list(found.values())
    if not any(strike.melee for strike in available):
        available.append(_strike(state, None, _UNARMED))
    return sorted(available, key=lambda strike: (not strike.melee, -_total(strike.damage)))


def armour(state: CharacterState, location: Location) -> Sum:
    """Returns the armour points on a location. Of several suits, only the best counts."""
    suits: list[tuple[Holding, int]] = []
    pieces: list[tuple[Holding, int]] = []
    for holding, effect in state.lasting(Armour):
        if location not in effect.locations or blocked_by(state, holding):
            continue
        if effect.suit:
            suits.append((holding, effect.points))
        else:
            pieces.append((holding, effect.points))
    if not suits:
        return _by_source(state, pieces)
    best_suit = max(suits, key=lambda suit: suit[1])
    return _by_source(state, [best_suit, *pieces])


def shield_points(state: CharacterState) -> int:
    """Returns the armour points that come from shields that he can use."""
    return sum(
        effect.points
        for holding, effect in state.lasting(Armour)
        if holding.tagged(Tag.SHIELD) and not blocked_by(state, holding)
    )


def fear(state: CharacterState) -> Sum:
    """Returns his fear points."""
    return _by_source(state, ((holding, effect.points) for holding, effect in state.lasting(Fear)))


def fear_band(points: int) -> tuple[Span, str] | None:
    """Returns the band that so many fear points fall in, and its rule.

    The published rules leave this open, so the bands are a house rule.
    """
    for band, rule in _FEAR_BANDS.items():
        if points in band:
            return band, rule
    return None


def blocked_by(state: CharacterState, holding: Holding) -> str:
    """Returns the name of what stops him using a weapon or piece of armour, or "" if he can."""
    is_mundane = holding.kind is Kind.TRAPPING
    is_in_hand = holding.tagged(Tag.SHIELD) or is_weapon(holding)
    is_mundane_armour = (
        is_mundane
        and not is_in_hand
        and any(isinstance(effect, Armour) for effect in holding.lasting)
    )
    is_two_handed = any(
        isinstance(effect, Attack) and effect.two_handed for effect in holding.lasting
    )
    restrictions = (
        (Tag.NO_GEAR, is_mundane),
        (Tag.NO_WEAPONS, is_in_hand),
        (Tag.ONE_HAND, is_two_handed),
        (Tag.NO_ARMOUR, is_mundane_armour),
    )
    for tag, applies in restrictions:
        if applies and (causes := state.tagged(tag)):
            return state.root(causes[0]).name
    # A suit takes the place of mundane armour.
    if is_mundane_armour and not is_suit(holding):
        for other, effect in state.lasting(Armour):
            if effect.suit:
                return state.root(other).name
    return ""


def _strike(state: CharacterState, holding: Holding | None, attack: Attack) -> Strike:
    name = attack.name
    root = state.root(holding) if holding else None
    if attack.weapon and root is not None and root is not holding:
        name = f"{root.name} ({attack.name.lower()})"
    modifiers = [(attack.name, Edge(hit=attack.hit, damage=attack.damage))]
    modifiers += _edges(state, root, attack)

    hit = None
    if attack.skill is not AttackSkill.AUTO:
        skill = (attack.skill.value, state.value(Stat(attack.skill)))
        hit_terms = [(source, edge.hit) for source, edge in modifiers if edge.hit]
        hit = Sum((skill, *hit_terms))

    damage = None
    if attack.strength != 0:
        if attack.strength is None:
            strength = ("S", state.value(Stat.S))
        else:
            strength = ("Its own S", attack.strength)
        damage_terms = [(source, edge.damage) for source, edge in modifiers if edge.damage]
        damage = Sum((strength, *damage_terms))

    return Strike(name, hit, damage, attack.text, melee=attack.skill is AttackSkill.WS)


def _edges(
    state: CharacterState, root: Holding | None, attack: Attack
) -> Iterator[tuple[str, Edge]]:
    """Yields the edges that improve an attack, each with the name of its holding."""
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
    """Returns the better of two strikes, with the notes of both."""
    best = max(first, second, key=lambda strike: (_total(strike.damage), _total(strike.hit)))
    notes = first.text.split("; ") + second.text.split("; ")
    distinct_notes = dict.fromkeys(note for note in notes if note)
    return evolve(best, text="; ".join(distinct_notes))


def _by_source(state: CharacterState, points: Iterable[tuple[Holding, int]]) -> Sum:
    """Returns a sum with one term for each name among the outermost holdings."""
    totals: Counter[str] = Counter()
    for holding, value in points:
        totals[state.root(holding).name] += value
    return Sum(tuple(totals.items()))


def is_weapon(holding: Holding) -> bool:
    return any(isinstance(effect, Attack) and effect.weapon for effect in holding.lasting)


def is_suit(holding: Holding) -> bool:
    return any(isinstance(effect, Armour) and effect.suit for effect in holding.lasting)


def _total(part: Sum | None) -> int:
    return part.total if part else 0
