"""What each catalogue holds."""

from collections.abc import Iterable, Iterator
from fractions import Fraction

from attrs import field, frozen
from attrs.validators import ge, le, matches_re, min_len, optional

from chaos_sheet.domain.games.crusade import terms
from chaos_sheet.domain.games.crusade.pools import Faces, is_pool
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.tables import Entry, Reference, RuleError, naming

_FIGURE = [ge(0), le(99)]
_MOST_FACES = 20
_HELD = (terms.CHAMPIONS, terms.EQUIPMENT, terms.REWARDS, terms.VEHICLES)


@frozen(kw_only=True)
class Die(Entry):
    faces: Dice

    def __attrs_post_init__(self) -> None:
        dice = self.faces
        is_one = len(dice.pools) == 1 and dice.pools[0].count == 1 and not dice.constant
        if not (
            is_one and len(dice.pools[0].faces) <= _MOST_FACES and 0 <= dice.low <= dice.high <= 20
        ):
            raise ValueError(
                "faces: expected one die of up to 20 faces from 0 to 20, as D{0,0,1,2}"
            )


def faces_in(entries: Iterable[Entry]) -> Faces:
    found = {each.id: each.faces.pools[0].values for each in entries if isinstance(each, Die)}
    if missing := {"red", "white"} - found.keys():
        raise RuleError(f'There is no "{min(missing)}" in {terms.DICE}.')
    return Faces(found["red"], found["white"])


@frozen(kw_only=True)
class Power(Entry):
    colour: str = field(default="#7a5416", validator=matches_re("#[0-9a-fA-F]{6}"))
    number: int = field(default=8, validator=[ge(3), le(24)])


@frozen(kw_only=True)
class Names(Entry):
    adjectives: tuple[str, ...] = field(validator=min_len(1))
    nouns: tuple[str, ...] = field(validator=min_len(1))
    champions: tuple[str, ...] = field(validator=min_len(1))


@frozen(kw_only=True)
class Ware(Entry):
    """Anything that Favor or Tribute buys."""

    favor: int = field(default=0, validator=ge(0))
    tribute: int | Fraction = field(default=0, validator=ge(0))
    god: str | None = field(default=None, metadata=naming(terms.POWERS, by_id=True))
    most: int | None = field(default=None, validator=optional(ge(1)))
    """For one holder. Without it, models and weapons have no limit and all else is held once."""
    band_most: int | None = field(default=None, validator=optional(ge(1)))
    needs: str | None = field(default=None, metadata=naming(*_HELD))
    excludes: tuple[str, ...] = field(default=(), metadata=naming(*_HELD))

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield from (Reference(ref, Ware) for ref in (self.needs, *self.excludes) if ref)
        if self.god:
            yield Reference(f"{terms.POWERS}/{self.god}", Power)


@frozen
class Shot:
    name: str
    dice: str = field(validator=is_pool)
    graze: str = ""
    fail: str = ""
    text: str = ""


@frozen(kw_only=True)
class Body(Ware):
    """A troop, or what champions and vehicles share with one."""

    move: int = field(validator=_FIGURE)
    armour: int = field(validator=_FIGURE)
    hits: int = field(validator=_FIGURE)
    melee: str = field(validator=is_pool)
    graze: str = ""
    guns: tuple[Shot, ...] = ()


@frozen(kw_only=True)
class Champion(Body):
    rewards: int = field(default=0, validator=_FIGURE)
    troops: int = field(default=1, validator=_FIGURE)


@frozen(kw_only=True)
class Vehicle(Body):
    """If it is ridden, its hits and melee add to its rider's."""

    carries: str = ""
    mounts: int = field(default=0, validator=_FIGURE)


@frozen(kw_only=True)
class Weapon(Ware):
    dice: str = field(default="", validator=is_pool)
    graze: str = ""


@frozen(kw_only=True)
class MeleeWeapon(Weapon):
    hands: int = field(default=1, validator=_FIGURE)


@frozen(kw_only=True)
class Gun(Weapon):
    fail: str = ""
    hands: str = ""
    """Printed as the rules have it, and never counted."""


@frozen(kw_only=True)
class Grenade(Entry):
    dice: str = field(default="", validator=is_pool)
    graze: str = ""
    area: str = ""
    ration: int = field(default=1, validator=_FIGURE)
    god: str | None = field(default=None, metadata=naming(terms.POWERS, by_id=True))


@frozen(kw_only=True)
class Base(Entry):
    move: int = field(validator=_FIGURE)
    armour: int = field(validator=_FIGURE)
    hits: int = field(validator=_FIGURE)
    melee: str = field(validator=is_pool)
    advances: int = field(validator=_FIGURE)
    cost: int = field(validator=[ge(1), le(99)])


@frozen
class Printed:
    move: str
    armour: int = field(validator=_FIGURE)
    hits: int = field(validator=_FIGURE)
    melee: str = field(validator=is_pool)


@frozen(kw_only=True)
class Design(Entry):
    """A daemon, as a catalogue lists it."""

    base: str = field(default="warrior", metadata=naming(terms.BASES, by_id=True))
    advances: tuple[str, ...] = field(default=(), metadata=naming(terms.ADVANCES, by_id=True))
    flaws: tuple[str, ...] = field(default=(), metadata=naming(terms.FLAWS, by_id=True))
    reward: str | None = field(default=None, metadata=naming(terms.REWARDS, by_id=True))
    printed: Printed | None = None
    """Stands in place of the figures that its parts give."""
    unpriced: str = ""
    """What it has that no list prices."""
    cost: int | None = field(default=None, validator=optional([ge(1), le(99)]))
    """The GM's own figure."""

    def references(self) -> Iterator[Reference]:
        yield from super().references()
        yield Reference(f"{terms.BASES}/{self.base}", Base)
        yield from (Reference(f"{terms.ADVANCES}/{id}", Ware) for id in self.advances)
        yield from (Reference(f"{terms.FLAWS}/{id}", Entry) for id in self.flaws)
        if self.reward:
            yield Reference(f"{terms.REWARDS}/{self.reward}", Ware)
