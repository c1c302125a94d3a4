"""A character's attacks, worked out from his holdings."""

from collections import Counter
from collections.abc import Iterator

from attrs import evolve, frozen

from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.effects import Attack, Edge, pierce_note
from chaos_sheet.domain.wfrp.enums import AttackSkill, Blows, Kind, Tag
from chaos_sheet.domain.wfrp.operations import ChangeMode
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.wfrp.state import CharacterState, Holding, cached_until_changed
from chaos_sheet.domain.wfrp.sums import Sum

UNARMED = Attack(name="Unarmed", hit=-20, damage=-3, text="metal armour counts double")
_ORDER_OF_BLOWS = (Blows.ANY, None, Blows.ONE, Blows.FREE, Blows.SPECIAL)


@frozen(kw_only=True)
class Strike:
    """One way of attacking, with all its modifiers applied."""

    name: str
    attack: Attack
    """The effect that gives it."""
    holding: int | None
    """The id of the holding that has that effect. Unarmed has none."""
    hit: Sum | None
    """None if it hits without a roll."""
    damage: Sum | None
    """What is added to a D6, or None if it does no damage."""
    pierce: int
    notes: tuple[str, ...]
    blows: Blows | None
    """How many of his other blows it may take. None if it has only its own."""
    own_blows: int = 0
    """The blows of his A that came with it, and that it keeps."""
    has_lost_its_blows: bool = False
    """Whether blows came with it, and his A has since fallen too low for it to keep any."""

    @property
    def is_melee(self) -> bool:
        return self.attack.skill is AttackSkill.WS

    @property
    def is_main(self) -> bool:
        """Returns whether all the blows that no other attack keeps may be struck with it."""
        return self.is_melee and self.blows is Blows.ANY


@cached_until_changed
def strikes(state: CharacterState) -> list[Strike]:
    """Returns every way that he can attack, with the best of his main attacks first.

    Natural attacks of one name are merged, keeping the best.
    """
    body = Body(state)
    blows_brought = _blows_brought(state)
    found: dict[object, Strike] = {}
    for holding, attack in state.lasting(Attack):
        if not body.can_use(holding):
            continue
        root = state.root(holding)
        strike = _strike(state, holding, attack)
        if strike.is_melee and not attack.weapon:
            strike = _with_own_blows(strike, holding, blows_brought)
        stands_alone = attack.weapon or attack.blows is Blows.FREE
        key = (strike.name, root.id if stands_alone else 0)
        found[key] = _merged(found[key], strike) if key in found else strike
    available = _with_a_main_attack(state, list(found.values()))
    available = _within_his_attacks(sorted(available, key=_order), state.value(Stat.A))
    return _with_a_blow_to_share(state, available)


def shared_blows(state: CharacterState, available: list[Strike]) -> int:
    """Returns how many of his A are left for a main attack."""
    return state.value(Stat.A) - sum(strike.own_blows for strike in available)


def powers(state: CharacterState, weapon: Holding) -> list[Holding]:
    """Returns the powers of a gifted weapon: its details, but for its form."""
    parts = list(state.parts(weapon))
    if not any(part.is_weapon for part in parts):
        return []
    return [part for part in parts if part.kind is Kind.DETAIL and part.rule and not part.is_weapon]


def _blows_brought(state: CharacterState) -> Counter[int]:
    """Returns how many A each holding added, by its id."""
    brought: Counter[int] = Counter()
    for term in state.terms:
        change = term.change
        if change.stat is Stat.A and change.how is ChangeMode.ADD and change.holding:
            added = int(term.after - term.before)
            if added > 0:
                brought[change.holding] += added
    return brought


def _with_own_blows(strike: Strike, holding: Holding, blows_brought: Counter[int]) -> Strike:
    """Returns a natural attack with the blows that came with it, and takes them from the count."""
    for source_id in (holding.id, holding.within):
        if source_id in blows_brought and source_id is not None:
            own_blows = blows_brought[source_id]
            blows_brought[source_id] = 0
            # A head that bites or gores gives its blow to the first, and the other may take one.
            return evolve(strike, own_blows=own_blows, blows=None if own_blows else Blows.ONE)
    return strike


def _with_a_main_attack(state: CharacterState, available: list[Strike]) -> list[Strike]:
    """Returns the attacks, such that his other blows can be struck with one of them."""
    if any(strike.is_main and strike.damage for strike in available):
        return available
    has_one_blow = state.value(Stat.A) <= 1

    def may_take_all(strike: Strike) -> bool:
        is_enough = has_one_blow and strike.is_melee and strike.blows is Blows.ONE
        return strike.damage is not None and (strike.own_blows > 0 or is_enough)

    if not any(map(may_take_all, available)):
        return [*available, _strike(state, None, UNARMED)]
    return [
        evolve(strike, blows=Blows.ANY) if may_take_all(strike) else strike for strike in available
    ]


def _within_his_attacks(available: list[Strike], attacks: int) -> list[Strike]:
    """Returns the attacks with no more own blows than his A allows, after one for the first."""
    left = attacks if available[0].own_blows else max(0, attacks - 1)
    limited = []
    for strike in available:
        own_blows = min(strike.own_blows, left)
        left -= own_blows
        if own_blows != strike.own_blows:
            blows = strike.blows or (None if own_blows else Blows.ONE)
            strike = evolve(
                strike, own_blows=own_blows, blows=blows, has_lost_its_blows=not own_blows
            )
        limited.append(strike)
    return limited


def _with_a_blow_to_share(state: CharacterState, available: list[Strike]) -> list[Strike]:
    """Returns the attacks, such that one with no blows of its own can take one of the first's."""
    first, *others = available
    is_wanted = any(
        strike.is_melee and not strike.own_blows and strike.blows in (Blows.ANY, Blows.ONE)
        for strike in others
    )
    if is_wanted and first.own_blows and not shared_blows(state, available):
        return [evolve(first, own_blows=first.own_blows - 1), *others]
    return available


def _order(strike: Strike) -> tuple[bool, bool, int, bool, int, bool]:
    """Returns a sort key: the everyday before the special, melee first, and then the best."""
    # Ten points to hit are worth about one of damage, and so is a gifted weapon's power.
    worth = _total(strike.hit) + 10 * _total(strike.damage)
    if "magical" in strike.notes:
        worth += 10
    return (
        strike.blows is Blows.SPECIAL,
        not strike.is_melee,
        _ORDER_OF_BLOWS.index(strike.blows),
        strike.damage is None,
        -worth,
        not strike.attack.weapon,
    )


def _strike(state: CharacterState, holding: Holding | None, attack: Attack) -> Strike:
    root = state.root(holding) if holding else None
    edges = list(_edges(state, root, attack))
    modifiers = [(attack.name, Edge(hit=attack.hit, damage=attack.damage)), *edges]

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

    weapon_powers = powers(state, root) if root and attack.weapon else []
    pierce = attack.pierce + sum(edge.pierce for _, edge in edges)
    notes = [*attack.text.split("; "), *_notes_of_figures(attack, pierce)]
    for _, edge in edges:
        notes += edge.text.split("; ")
    notes += _notes_of_powers(weapon_powers)
    return Strike(
        name=_name(attack, holding, root, weapon_powers),
        attack=attack,
        holding=holding.id if holding else None,
        hit=hit,
        damage=damage,
        pierce=pierce,
        notes=tuple(dict.fromkeys(note for note in notes if note)),
        blows=attack.blows,
    )


def _name(
    attack: Attack, holding: Holding | None, root: Holding | None, weapon_powers: list[Holding]
) -> str:
    """Returns an attack's name. A weapon goes by the GM's name for it, or else by its powers."""
    if not (attack.weapon and root and root.rule):
        return attack.name
    if root.name != root.rule.name:
        return root.name if root is holding else f"{root.name} ({attack.name.lower()})"
    if weapon_powers:
        return f"{attack.name} ({', '.join(power.name for power in weapon_powers)})"
    return attack.name


def _notes_of_figures(attack: Attack, pierce: int) -> Iterator[str]:
    if attack.two_handed and attack.skill is AttackSkill.WS:
        yield "both hands"
    if attack.initiative:
        yield f"{attack.initiative:+d} I"
    if attack.parry:
        yield f"{attack.parry:+d} to parry"
    if attack.range:
        yield f"range {attack.range} yards"
    if pierce:
        yield pierce_note(pierce)


def _notes_of_powers(weapon_powers: list[Holding]) -> Iterator[str]:
    """Yields the whole text of each power that has no short note and is not all in the figures."""
    for power in weapon_powers:
        has_note = any(isinstance(effect, Edge) and effect.text for effect in power.lasting)
        if not (has_note or power.tagged(Tag.PLAIN)):
            yield f"{power.name}: {power.text.removesuffix('.')}"


def _edges(
    state: CharacterState, root: Holding | None, attack: Attack
) -> Iterator[tuple[str, Edge]]:
    """Yields the edges that improve an attack, each with the name of its holding."""
    for holding, edge in state.lasting(Edge):
        source = state.root(holding)
        if edge.attack is not None:
            applies = edge.attack == attack.name
        elif state.includes_weapon(source):
            applies = source is root and attack.weapon
        elif edge.missiles:
            applies = attack.skill is AttackSkill.BS
        else:
            applies = attack.skill is AttackSkill.WS and attack.strength is None
        if applies:
            yield holding.name, edge


def _merged(first: Strike, second: Strike) -> Strike:
    """Returns the better of two strikes, with the notes and the blows of both."""
    best = max(first, second, key=lambda strike: (_total(strike.damage), _total(strike.hit)))
    usable = [strike.blows for strike in (first, second) if strike.blows is not None]
    return evolve(
        best,
        notes=tuple(dict.fromkeys(first.notes + second.notes)),
        blows=min(usable, key=_ORDER_OF_BLOWS.index, default=None),
        own_blows=first.own_blows + second.own_blows,
    )


def _total(part: Sum | None) -> int:
    return part.total if part else 0
