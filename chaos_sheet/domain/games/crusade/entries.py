"""The types of entry in the Black Crusade catalogues."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from attrs import field, frozen
from attrs.validators import ge, le, matches_re, min_len, optional

from chaos_sheet.domain.games.crusade import table_ids
from chaos_sheet.domain.games.crusade.pools import Faces, is_pool
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.tables import Entry, Reference, RuleError, refers_to

_FIGURE_RANGE = [ge(0), le(99)]
_MOST_FACES = 20
_HIGHEST_FACE = 20
_HOLDABLE_CATALOGUES = (
    table_ids.CHAMPIONS,
    table_ids.EQUIPMENT,
    table_ids.REWARDS,
    table_ids.VEHICLES,
)


@frozen(kw_only=True)
class Die(Entry):
    """One of the game's dice, red or white, with the number on each face."""

    faces: Dice

    def __attrs_post_init__(self) -> None:
        dice = self.faces
        is_single_die = len(dice.pools) == 1 and dice.pools[0].count == 1 and not dice.constant
        is_valid = (
            is_single_die
            and len(dice.pools[0].faces) <= _MOST_FACES
            and 0 <= dice.low <= dice.high <= _HIGHEST_FACE
        )
        if not is_valid:
            raise ValueError(
                "faces: expected one die of up to 20 faces from 0 to 20, as D{0,0,1,2}"
            )


def faces_in(entries: Iterable[Entry]) -> Faces:
    """Returns the faces of the red and white dice, which must both be among the entries."""
    faces_by_id = {die.id: die.faces.pools[0].values for die in entries if isinstance(die, Die)}
    if missing := {"red", "white"} - faces_by_id.keys():
        raise RuleError(f'There is no "{min(missing)}" in {table_ids.DICE}.')
    return Faces(faces_by_id["red"], faces_by_id["white"])


@frozen(kw_only=True)
class Power(Entry):
    """A Chaos power that a warband can align with."""

    colour: str = field(default="#7a5416", validator=matches_re("#[0-9a-fA-F]{6}"))
    number: int = field(default=8, validator=[ge(3), le(24)])


@frozen(kw_only=True)
class Names(Entry):
    """Lists of words from which warbands and champions are named at random."""

    adjectives: tuple[str, ...] = field(validator=min_len(1))
    nouns: tuple[str, ...] = field(validator=min_len(1))
    champions: tuple[str, ...] = field(validator=min_len(1))


@frozen(kw_only=True)
class Ware(Entry):
    """Anything that Favor or Tribute buys."""

    favor: int = field(default=0, validator=ge(0))
    tribute: int | Fraction = field(default=0, validator=ge(0))
    god: str | None = field(default=None, metadata=refers_to(table_ids.POWERS, by_id=True))
    most: int | None = field(default=None, validator=optional(ge(1)))
    """The most that one holder may have. If None: no limit for models and weapons, else one."""
    band_most: int | None = field(default=None, validator=optional(ge(1)))
    needs: str | None = field(default=None, metadata=refers_to(*_HOLDABLE_CATALOGUES))
    excludes: tuple[str, ...] = field(default=(), metadata=refers_to(*_HOLDABLE_CATALOGUES))

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield from (Reference(ref, Ware) for ref in (self.needs, *self.excludes) if ref)
        if self.god:
            yield Reference(f"{table_ids.POWERS}/{self.god}", Power)


@frozen
class Shot:
    """A ranged attack."""

    name: str
    dice: str = field(validator=is_pool)
    graze: str = ""
    fail: str = ""
    text: str = ""


@frozen(kw_only=True)
class Body(Ware):
    """A model's profile: a troop as it is, and the base class of champions and vehicles."""

    move: int = field(validator=_FIGURE_RANGE)
    armour: int = field(validator=_FIGURE_RANGE)
    hits: int = field(validator=_FIGURE_RANGE)
    melee: str = field(validator=is_pool)
    graze: str = ""
    guns: tuple[Shot, ...] = ()


@frozen(kw_only=True)
class Champion(Body):
    """A champion's profile, with the rewards that he may take and the troops that he requires."""

    rewards: int = field(default=0, validator=_FIGURE_RANGE)
    troops: int = field(default=1, validator=_FIGURE_RANGE)


@frozen(kw_only=True)
class Vehicle(Body):
    """A vehicle's profile. If it is ridden, its hits and melee add to its rider's."""

    carries: str = ""
    mounts: int = field(default=0, validator=_FIGURE_RANGE)


@frozen(kw_only=True)
class Weapon(Ware):
    dice: str = field(default="", validator=is_pool)
    graze: str = ""


@frozen(kw_only=True)
class MeleeWeapon(Weapon):
    hands: int = field(default=1, validator=_FIGURE_RANGE)


@frozen(kw_only=True)
class Gun(Weapon):
    fail: str = ""
    hands: str = ""
    """The hands that it takes, as the rules word it. This is neither printed nor counted."""


@frozen(kw_only=True)
class Grenade(Entry):
    dice: str = field(default="", validator=is_pool)
    graze: str = ""
    area: str = ""
    ration: int = field(default=1, validator=_FIGURE_RANGE)
    god: str | None = field(default=None, metadata=refers_to(table_ids.POWERS, by_id=True))


@frozen(kw_only=True)
class Base(Entry):
    """A daemon's base profile, before advances and flaws."""

    move: int = field(validator=_FIGURE_RANGE)
    armour: int = field(validator=_FIGURE_RANGE)
    hits: int = field(validator=_FIGURE_RANGE)
    melee: str = field(validator=is_pool)
    advances: int = field(validator=_FIGURE_RANGE)
    cost: int = field(validator=[ge(1), le(99)])


@frozen
class Printed:
    """A daemon's figures as the rules print them."""

    move: str
    armour: int = field(validator=_FIGURE_RANGE)
    hits: int = field(validator=_FIGURE_RANGE)
    melee: str = field(validator=is_pool)


@frozen(kw_only=True)
class Design(Entry):
    """A daemon, as a catalogue lists it."""

    base: str = field(default="warrior", metadata=refers_to(table_ids.BASES, by_id=True))
    advances: tuple[str, ...] = field(
        default=(), metadata=refers_to(table_ids.ADVANCES, by_id=True)
    )
    flaws: tuple[str, ...] = field(default=(), metadata=refers_to(table_ids.FLAWS, by_id=True))
    reward: str | None = field(default=None, metadata=refers_to(table_ids.REWARDS, by_id=True))
    weapons: tuple[str, ...] = field(default=(), metadata=refers_to(table_ids.MELEE, by_id=True))
    printed: Printed | None = None
    """Figures that replace those worked out from its parts."""
    unpriced: str = ""
    """A description of any abilities that have no listed price."""
    cost: int | None = field(default=None, validator=optional([ge(1), le(99)]))
    """A cost set by the GM, which replaces the one worked out from its parts."""

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(f"{table_ids.BASES}/{self.base}", Base)
        yield from (Reference(f"{table_ids.ADVANCES}/{id}", Ware) for id in self.advances)
        yield from (Reference(f"{table_ids.FLAWS}/{id}", Entry) for id in self.flaws)
        yield from (Reference(f"{table_ids.MELEE}/{id}", MeleeWeapon) for id in self.weapons)
        if self.reward:
            yield Reference(f"{table_ids.REWARDS}/{self.reward}", Ware)
