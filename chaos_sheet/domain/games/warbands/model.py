"""A single miniature: its equipment and rewards, and the profile that results from them."""

import re
from collections.abc import Iterator

from attrs import evolve, frozen

from chaos_sheet.domain.games.warbands import table_ids
from chaos_sheet.domain.games.warbands.effects import Add, Save, Ward
from chaos_sheet.domain.games.warbands.entries import Beast, E, Item, Mark, Unit, Wargear, look_up
from chaos_sheet.domain.games.warbands.enums import Place, Rank, Stat, Tag
from chaos_sheet.domain.history.snapshots import Assembled, entries_in
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Entry, Row

MOST = 10
MOST_WOUNDS = 3
_BOUNTIES = {Rank.CHAMPION: 40, Rank.ASPIRANT: 10, Rank.FOLLOWER: 0}
_BEST_SAVE = 1
_BEST_WARD = 3


@frozen
class Gift:
    """A gift of Chaos that a character has."""

    rule: Entry
    name: str = ""
    """The player's own name for the gift, if any."""

    @property
    def title(self) -> str:
        return self.name or self.rule.name


@frozen
class Treasure:
    """A magic item that a model carries."""

    item: Item
    free: bool = False
    """Whether it came from a Champion's 20 free points, which add nothing to the band's value."""


@frozen
class Advance:
    """A lasting reward: a change to one characteristic or, without a `stat`, a special rule.

    A change that has no `rule` was made by the GM.
    """

    rule: Entry | None = None
    stat: Stat | None = None
    amount: int = 1
    mount: bool = False


@frozen
class Rating:
    """A characteristic: its base value, the named modifiers to it, and its cap."""

    base: Dice | None
    terms: tuple[tuple[str, int], ...]
    most: int

    @property
    def true(self) -> int:
        """Returns the value before the cap. A base of dice counts as its highest roll."""
        if not self.base:
            return 0
        return max(0, self.base.high + self._modifier)

    @property
    def value(self) -> int:
        return min(self.true, self.most)

    @property
    def _modifier(self) -> int:
        return sum(amount for _, amount in self.terms)

    def __str__(self) -> str:
        if not self.base:
            return "–"
        if not self.base.pools:
            return str(self.value)
        dice = re.sub(r"[+-]\d+$", "", str(self.base))
        constant = self.base.constant + self._modifier
        return f"{dice}{constant:+d}" if constant else dice


@frozen(kw_only=True)
class Model(Assembled):
    """One miniature in a warband, with its own copies of the catalogue entries that it uses."""

    id: int
    name: str = ""
    unit: Unit
    rank: Rank = Rank.FOLLOWER
    hire: int = 0
    """The points that it cost when it joined."""
    extras: int = 0
    """The points that a mark or wargear has added to its value since it was hired."""
    mark: Mark | None = None
    kit: tuple[Wargear, ...] = ()
    bought: tuple[Wargear, ...] = ()
    rules: tuple[Entry, ...] = ()
    upgraded: bool = False
    """Whether it has been upgraded to its unit's champion."""
    steed: Beast | None = None
    mount: Beast | None = None
    """A mount given by the gods, ridden in place of its steed."""
    gifts: tuple[Gift, ...] = ()
    treasures: tuple[Treasure, ...] = ()
    advances: tuple[Advance, ...] = ()
    extra_levels: int = 0
    spells: tuple[Row, ...] = ()
    """The spells that he keeps, or the whole lore, if he rolls before each game."""
    spells_kept: bool = False
    next_spells: tuple[Row, ...] = ()
    """The spells that he has rolled for the battle that is set up."""
    rerolls: int = 0
    damned: int = 0
    forsaken: Unit | None = None
    games_left: int | None = None
    """How many more games a Daemon Prince stays for. None for any other model."""
    ally: bool = False
    summoned: bool = False
    apostate: bool = False
    """Whether it has lost a mark, and so may never bear another."""

    def reassembled(self, changed: Entry, library: Library) -> "Model":
        unit = self.forsaken or self.unit
        if changed != unit:
            return self
        own_copies = {entry.ref: entry for entry in entries_in(self)}

        def named(home: str, id: str, kind: type[E]) -> E:
            own_copy = own_copies.get(f"{home}/{id}")
            return own_copy if isinstance(own_copy, kind) else look_up(library, home, id, kind)

        is_prince = self.games_left is not None
        kit = tuple(named(table_ids.WARGEAR, id, Wargear) for id in unit.kit)
        mark = self.mark
        if unit.mark and not self.apostate:
            mark = named(table_ids.MARKS, unit.mark, Mark)
        return evolve(
            self,
            # A Daemon Prince keeps the kit that he had as a mortal.
            kit=self.kit if is_prince else kit,
            rules=tuple(named(table_ids.SPECIAL_RULES, id, Entry) for id in unit.rules),
            steed=named(table_ids.MOUNTS, unit.steed, Beast) if unit.steed else None,
            mark=mark,
        )

    @property
    def kind(self) -> str:
        """Returns the name of its troop type, as opposed to its personal name."""
        upgrade = self.unit.champion if self.upgraded else None
        return (self.forsaken or upgrade or self.unit).name

    @property
    def title(self) -> str:
        return self.name or self.kind

    @property
    def is_character(self) -> bool:
        return self.rank is not Rank.FOLLOWER

    @property
    def blessing(self) -> Mark | None:
        """Returns the mark whose effects apply. A daemon's mark only says which god it serves."""
        return None if Tag.DAEMON in self.unit.tags else self.mark

    @property
    def riding(self) -> Beast | None:
        return self.mount or self.steed

    @property
    def items(self) -> list[Item]:
        return [treasure.item for treasure in self.treasures]

    @property
    def boons(self) -> list[Entry]:
        """Returns the special rules that it has gained as rewards."""
        return [advance.rule for advance in self.advances if advance.rule and advance.stat is None]

    @property
    def gear(self) -> list[Wargear]:
        """Returns the wargear in use: all but unused weapons, and lesser armour and shields."""
        unused = self.unused_weapons
        owned = [gear for gear in (*self.kit, *self.bought, *self.items) if gear not in unused]
        best = {}
        for place in (Place.ARMOUR, Place.SHIELD):
            candidates = [gear for gear in owned if gear.slot is place]
            best[place] = max(candidates, key=_save_bonus, default=None)
        return [gear for gear in owned if gear.slot not in best or gear is best[gear.slot]]

    @property
    def unused_weapons(self) -> list[Entry]:
        """Returns the weapons and gifts that a model with a two-handed gift cannot fight with.

        He wields his newest such gift, unless he has a magic weapon, which must be used.
        """
        two_handed = [gift.rule for gift in self.gifts if Tag.TWO_HANDED in gift.rule.tags]
        if not two_handed:
            return []
        wielded = self._magic_weapon or two_handed[-1]
        owned = (*self.kit, *self.bought, *self.items)
        weapons: list[Entry] = [gear for gear in owned if gear.slot is Place.WEAPON]
        weapons += [gift.rule for gift in self.gifts if _is_weapon(gift.rule)]
        return [weapon for weapon in weapons if weapon is not wielded]

    @property
    def needs_both_hands(self) -> bool:
        """Returns whether the weapon that it fights with leaves no hand for a shield."""
        if weapon := self._magic_weapon:
            return Tag.TWO_HANDED in weapon.tags
        return self.has(Tag.TWO_HANDED)

    @property
    def level(self) -> int:
        """Returns its level as a wizard, or 0 if it is not one."""
        return 1 + self.extra_levels if self.has(Tag.SHAMAN) else 0

    @property
    def is_ranged(self) -> bool:
        return self.has(Tag.RANGED) or any(
            gear.slot in (Place.THROWN, Place.BOW) for gear in self.gear
        )

    @property
    def victory_points(self) -> int:
        return self.hire + _BOUNTIES[self.rank]

    @property
    def worth(self) -> int:
        """Returns the points that it adds to the band's value."""
        item_points = sum(treasure.item.points for treasure in self.treasures if not treasure.free)
        mount_points = self.mount.points if self.mount else 0
        return self.hire + self.extras + item_points + mount_points

    @property
    def save(self) -> int | None:
        """Returns the roll needed for its armour save in melee, or None if it has none."""
        return _save_from(self.armour(in_melee=True))

    @property
    def save_against_shooting(self) -> int | None:
        return _save_from(self.armour(in_melee=False))

    def armour(self, in_melee: bool) -> list[tuple[str, int]]:
        """Returns the name and the bonus of each thing that adds to its armour save."""
        has_no_free_hand = in_melee and self.needs_both_hands
        bonuses = []
        for entry in self._all_entries():
            is_shield = isinstance(entry, Wargear) and entry.slot is Place.SHIELD
            if _save_bonus(entry) and not (is_shield and has_no_free_hand):
                bonuses.append((entry.name, _save_bonus(entry)))
        return bonuses

    @property
    def ward(self) -> int | None:
        """Returns the roll needed for its ward save, or None if it has none."""
        wards: list[Ward] = []
        for entry in self._all_entries():
            wards += [effect for effect in entry.effects if isinstance(effect, Ward)]
        best_single = max((ward.amount for ward in wards if not ward.stacks), default=0)
        bonus = best_single + sum(ward.amount for ward in wards if ward.stacks)
        if bonus <= 0:
            return None
        # Stacking stops at 3+, but a single ward may be as good as 2+.
        limit = min(_BEST_WARD, max(2, 7 - best_single))
        return max(limit, 7 - bonus)

    def has(self, tag: Tag) -> bool:
        return any(tag in entry.tags for entry in self._all_entries())

    def rating(self, stat: Stat, true_wounds: bool = False, mount: bool = False) -> Rating:
        """Returns one characteristic of the model or, with `mount`, of what it rides.

        `true_wounds` lifts the cap of 3 on Wounds.
        """
        cap = MOST_WOUNDS if stat is Stat.W and not true_wounds else MOST
        advances = []
        for advance in self.advances:
            if advance.stat is stat and advance.mount is mount:
                source = advance.rule.name if advance.rule else "By hand"
                advances.append((source, advance.amount))
        if mount:
            base = self.riding.profile.get(stat) if self.riding else None
            return Rating(base, tuple(advances), cap)

        unit = self.forsaken if self.forsaken and stat is Stat.A else self.unit
        terms = []
        if stat is Stat.W and self.rank is Rank.CHAMPION and self.games_left is None:
            terms.append(("Champion", 1))
        upgrade = self.unit.champion if self.upgraded else None
        if upgrade and upgrade.stat is stat and unit is self.unit:
            terms.append((upgrade.name, 1))
        terms += advances
        for entry in self._carried_entries():
            for effect in entry.effects:
                if isinstance(effect, Add) and effect.stat is stat:
                    terms.append((entry.name, effect.amount))
        return Rating(unit.profile.get(stat), tuple(terms), cap)

    @property
    def leadership(self) -> int:
        return self.rating(Stat.LD).value

    @property
    def _magic_weapon(self) -> Item | None:
        return next((item for item in self.items if item.slot is Place.WEAPON), None)

    def _carried_entries(self) -> Iterator[Entry]:
        """Yields its wargear, special rules, gifts and mark."""
        yield from self.gear
        yield from self.rules
        for gift in self.gifts:
            if gift.rule not in self.unused_weapons:
                yield gift.rule
        if self.blessing:
            yield self.blessing

    def _all_entries(self) -> Iterator[Entry]:
        """Yields every entry that can give it a tag, a save or a ward."""
        yield self.forsaken or self.unit
        yield from self._carried_entries()
        if self.riding:
            yield self.riding
        yield from self.boons


def _is_weapon(gift: Entry) -> bool:
    return Tag.WEAPON in gift.tags or Tag.TWO_HANDED in gift.tags


def _save_from(armour: list[tuple[str, int]]) -> int | None:
    total = sum(bonus for _, bonus in armour)
    return max(_BEST_SAVE, 7 - total) if total > 0 else None


def _save_bonus(entry: Entry) -> int:
    return sum(effect.amount for effect in entry.effects if isinstance(effect, Save))
