"""One miniature: what it has, and what that adds up to."""

import re
from collections.abc import Iterator

from attrs import frozen

from chaos_sheet.domain.games.warbands.effects import Add, Save, Ward
from chaos_sheet.domain.games.warbands.entries import Beast, Item, Mark, Unit, Wargear
from chaos_sheet.domain.games.warbands.terms import Place, Rank, Stat, Tag
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.tables import Entry, Row

MOST = 10
MOST_WOUNDS = 3
_BOUNTIES = {Rank.CHAMPION: 40, Rank.ASPIRANT: 10, Rank.FOLLOWER: 0}
_BEST_SAVE = 1
_BEST_WARD = 3


@frozen
class Gift:
    rule: Entry
    name: str = ""
    """The player's own for it."""

    @property
    def title(self) -> str:
        return self.name or self.rule.name


@frozen
class Treasure:
    item: Item
    free: bool = False
    """One of a Champion's 20 points, which never count towards the band's value."""


@frozen
class Advance:
    """A change to one characteristic (the GM's own, if it has no rule), or else a lasting rule."""

    rule: Entry | None = None
    stat: Stat | None = None
    amount: int = 1
    mount: bool = False


@frozen
class Rating:
    """A characteristic, with its sum."""

    base: Dice | None
    terms: tuple[tuple[str, int], ...]
    most: int

    @property
    def true(self) -> int:
        """For dice, the best that they can roll."""
        return max(0, self.base.high + sum(by for _, by in self.terms)) if self.base else 0

    @property
    def value(self) -> int:
        return min(self.true, self.most)

    def __str__(self) -> str:
        if self.base is None or not self.base.pools:
            return str(self.value) if self.base else "–"
        plus = self.base.constant + sum(by for _, by in self.terms)
        return re.sub(r"[+-]\d+$", "", str(self.base)) + (f"{plus:+d}" if plus else "")


@frozen(kw_only=True)
class Model:
    id: int
    name: str = ""
    unit: Unit
    rank: Rank = Rank.FOLLOWER
    hire: int = 0
    extras: int = 0
    """What its mark and wargear have added to the band's value since."""
    mark: Mark | None = None
    kit: tuple[Wargear, ...] = ()
    bought: tuple[Wargear, ...] = ()
    rules: tuple[Entry, ...] = ()
    upgraded: bool = False
    """To its unit's champion."""
    steed: Beast | None = None
    mount: Beast | None = None
    """A gifted one, ridden in place of its steed."""
    gifts: tuple[Gift, ...] = ()
    treasures: tuple[Treasure, ...] = ()
    advances: tuple[Advance, ...] = ()
    extra_levels: int = 0
    spells: tuple[Row, ...] = ()
    """Those that he keeps; or the whole lore, if he rolls before each game."""
    spells_kept: bool = False
    rerolls: int = 0
    damned: int = 0
    forsaken: Unit | None = None
    games_left: int | None = None
    """For a Daemon Prince who has stayed."""
    ally: bool = False
    summoned: bool = False
    apostate: bool = False
    """It has lost a mark, and may never bear another."""

    @property
    def kind(self) -> str:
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
        """A daemon's mark says only whose it is."""
        return None if Tag.DAEMON in self.unit.tags else self.mark

    @property
    def riding(self) -> Beast | None:
        return self.mount or self.steed

    @property
    def items(self) -> list[Item]:
        return [each.item for each in self.treasures]

    @property
    def boons(self) -> list[Entry]:
        return [each.rule for each in self.advances if each.rule and each.stat is None]

    @property
    def gear(self) -> list[Wargear]:
        """What it uses: the best of its armours and shields, and all else."""
        every = [*self.kit, *self.bought, *self.items]
        worn = {
            place: max((each for each in every if each.slot is place), key=_saves, default=None)
            for place in (Place.ARMOUR, Place.SHIELD)
        }
        return [each for each in every if worn.get(each.slot, each) is each]

    @property
    def level(self) -> int:
        return 1 + self.extra_levels if self.has(Tag.SHAMAN) else 0

    @property
    def is_ranged(self) -> bool:
        return self.has(Tag.RANGED) or any(e.slot in (Place.THROWN, Place.BOW) for e in self.gear)

    @property
    def victory_points(self) -> int:
        return self.hire + _BOUNTIES[self.rank]

    @property
    def worth(self) -> int:
        """Towards the band's value."""
        items = sum(each.item.points for each in self.treasures if not each.free)
        return self.hire + self.extras + items + (self.mount.points if self.mount else 0)

    @property
    def save(self) -> int | None:
        steps = sum(map(_saves, self._held()))
        return max(_BEST_SAVE, 7 - steps) if steps > 0 else None

    @property
    def ward(self) -> int | None:
        wards = [e for entry in self._held() for e in entry.effects if isinstance(e, Ward)]
        best = max((each.amount for each in wards if not each.stacks), default=0)
        steps = best + sum(each.amount for each in wards if each.stacks)
        return max(min(_BEST_WARD, max(2, 7 - best)), 7 - steps) if steps > 0 else None

    def has(self, tag: Tag) -> bool:
        return any(tag in entry.tags for entry in self._held())

    def rating(self, stat: Stat, true_wounds: bool = False, mount: bool = False) -> Rating:
        most = MOST_WOUNDS if stat is Stat.W and not true_wounds else MOST
        terms = [
            (each.rule.name if each.rule else "By hand", each.amount)
            for each in self.advances
            if each.stat is stat and each.mount is mount
        ]
        if mount:
            return Rating(
                self.riding.profile.get(stat) if self.riding else None, tuple(terms), most
            )
        body = self.forsaken if self.forsaken and stat is Stat.A else self.unit
        if (
            (upgrade := self.unit.champion)
            and self.upgraded
            and upgrade.stat is stat
            and body is self.unit
        ):
            terms.insert(0, (upgrade.name, 1))
        if stat is Stat.W and self.rank is Rank.CHAMPION and self.games_left is None:
            terms.insert(0, ("Champion", 1))
        carried = (
            *self.gear,
            *self.rules,
            *(gift.rule for gift in self.gifts),
            *filter(None, [self.blessing]),
        )
        adds = ((entry, e) for entry in carried for e in entry.effects if isinstance(e, Add))
        terms += [(entry.name, e.amount) for entry, e in adds if e.stat is stat]
        return Rating(body.profile.get(stat), tuple(terms), most)

    @property
    def leadership(self) -> int:
        return self.rating(Stat.LD).value

    def _held(self) -> Iterator[Entry]:
        yield self.forsaken or self.unit
        yield from (*self.gear, *self.rules, *(gift.rule for gift in self.gifts))
        yield from filter(None, (self.blessing, self.riding, *self.boons))


def _saves(entry: Entry) -> int:
    return sum(effect.amount for effect in entry.effects if isinstance(effect, Save))
