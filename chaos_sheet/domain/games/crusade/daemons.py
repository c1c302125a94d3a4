"""A daemon with all its parts: its stat line, its cost, and the rules for designing one."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property
from math import ceil

from attrs import evolve, frozen

from chaos_sheet.domain.games.crusade import constants, table_ids
from chaos_sheet.domain.games.crusade.effects import added
from chaos_sheet.domain.games.crusade.entries import Base, Design, MeleeWeapon, Ware
from chaos_sheet.domain.games.crusade.enums import Stat, Tag
from chaos_sheet.domain.games.crusade.pools import Pool, parse_pool
from chaos_sheet.domain.games.crusade.stats import LABELS, Stats, work_out, written_move
from chaos_sheet.domain.history.snapshots import Assembled
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Entry

_HEAVY_AT = 3


@frozen
class Daemon(Assembled):
    """A daemon's design, together with the base, advances, flaws and weapons that it names."""

    design: Design
    base: Base
    advances: tuple[Ware, ...] = ()
    """Its advances, including any Chaos reward that it takes in place of one."""
    flaws: tuple[Entry, ...] = ()
    weapons: tuple[MeleeWeapon, ...] = ()

    def reassembled(self, changed: Entry, library: Library) -> "Daemon":
        return assemble(library, self.design) if changed == self.design else self

    @property
    def name(self) -> str:
        return self.design.name

    @property
    def id(self) -> str:
        return self.design.id

    @property
    def parts(self) -> tuple[Entry, ...]:
        """Its advances and flaws. A rider has these too, but not its weapons."""
        return *self.advances, *self.flaws

    @property
    def slots(self) -> int:
        """The advance slots that it uses. Repeats of one advance share a slot."""
        return len({advance.ref for advance in self.advances})

    @property
    def extra_slots(self) -> int:
        return max(0, self.slots - self.base.advances)

    @property
    def price(self) -> list[tuple[str, int]]:
        """The labelled amounts that add up to its worked-out cost, without any that are zero."""
        advances_cost = sum(advance.favor for advance in self.advances)
        flaw_discount = min(advances_cost, constants.FLAW_DISCOUNT * len(self.flaws))
        lines = (
            (f"{self.base.name} base", self.base.cost),
            ("Advances", advances_cost),
            ("Flaws", -flaw_discount),
            ("Extra slots", self.extra_slots),
            ("Weapons", ceil(sum(weapon.tribute + weapon.favor for weapon in self.weapons))),
        )
        return [(label, points) for label, points in lines if points]

    @property
    def cost(self) -> int:
        return self.design.cost or sum(points for _, points in self.price)

    @property
    def is_fully_priced(self) -> bool:
        return bool(self.design.cost or not self.design.unpriced)

    @property
    def written_cost(self) -> str:
        """Its cost as text, with a "+" if that is only a minimum."""
        return str(self.cost) if self.is_fully_priced else f"{self.cost}+"

    @property
    def needs_a_host(self) -> bool:
        return any(Tag.HOST in part.tags for part in self.parts)

    @cached_property
    def derived(self) -> Stats:
        """The stat line that its parts give, whatever figures are printed."""
        return work_out(self.base, (*self.parts, *self.weapons, self.design))

    @cached_property
    def stats(self) -> Stats:
        """The stat line used in a game: any printed figures, and the keywords of a daemon."""
        stats = self.derived
        if printed := self.design.printed:
            stats = evolve(
                stats,
                move=written_move(printed.move),
                armour=printed.armour,
                hits=printed.hits,
                melee=parse_pool(printed.melee),
                base_melee=_base_of(parse_pool(printed.melee), stats),
            )
        if Tag.HEAVY_IF_BULKY in self.base.tags and stats.hits >= _HEAVY_AT:
            stats = evolve(stats, keywords=(*stats.keywords, "Heavy"))
        if not any(word.startswith("Parry") for word in stats.keywords):
            stats = evolve(stats, keywords=(*stats.keywords, "Parry"))
        return stats

    @property
    def mismatches(self) -> list[str]:
        """A message for each printed figure that differs from what its parts give.

        The letters b, f and t after a printed move only repeat its advances, so they are ignored.
        """
        rows = zip(LABELS, self.stats.figures, self.derived.figures, strict=True)
        return [
            f"{label} is printed as {printed}; its parts give {derived}."
            for label, printed, derived in rows
            if printed.rstrip("bft") != derived
        ]

    def broken_rules(self) -> Iterator[str]:
        """Yields a message for each rule of daemon design that it breaks."""
        counts = Counter(advance.ref for advance in self.advances)
        advances_by_ref = {advance.ref: advance for advance in self.advances}
        for advance in advances_by_ref.values():
            limit = advance.most or 1
            if counts[advance.ref] > limit:
                how_often = "only once" if limit == 1 else f"{limit} times"
                yield f"{advance.name} may be taken {how_often}."
            if advance.needs and advance.needs not in advances_by_ref:
                yield f"{advance.name} needs another reward first."
        if self.design.reward and Tag.REWARDED not in self.base.tags:
            yield f"A {self.base.name} daemon takes no Chaos reward."
        if self.base.armour + added(self.parts, Stat.ARMOUR) < 0:
            yield "It has no armour for a flaw to take away."
        for name in dict.fromkeys(weapon.name for weapon in self.weapons if weapon.hands):
            yield f"{name} takes a hand, and a daemon's weapons must take none."
        if len(self.weapons) > constants.MAX_HANDS_FREE_WEAPONS:
            yield f"It may have {constants.MAX_HANDS_FREE_WEAPONS} weapons at most."


def _base_of(printed_melee: Pool, derived: Stats) -> Pool:
    """Returns a printed melee pool without what the daemon's parts add beyond its base melee."""
    whole = derived.melee
    base = derived.base_melee
    return Pool(
        red=printed_melee.red - whole.red + base.red,
        white=printed_melee.white - whole.white + base.white,
        plus=printed_melee.plus - whole.plus + base.plus,
        pierce=printed_melee.pierce - whole.pierce + base.pierce,
    ).floored


def assemble(library: Library, design: Design) -> Daemon:
    """Returns the daemon that a design describes, with its parts looked up in the library."""
    advance_refs = [f"{table_ids.ADVANCES}/{id}" for id in design.advances]
    if design.reward:
        advance_refs.append(f"{table_ids.REWARDS}/{design.reward}")
    flaw_refs = [f"{table_ids.FLAWS}/{id}" for id in dict.fromkeys(design.flaws)]
    return Daemon(
        design=design,
        base=library.entry(f"{table_ids.BASES}/{design.base}", Base),
        advances=tuple(library.entry(ref, Ware) for ref in advance_refs),
        flaws=tuple(library.entry(ref, Entry) for ref in flaw_refs),
        weapons=tuple(
            library.entry(f"{table_ids.MELEE}/{id}", MeleeWeapon) for id in design.weapons
        ),
    )


def bestiary(library: Library) -> list[Daemon]:
    """Returns every daemon in the library."""
    return [assemble(library, design) for design in library.entries(table_ids.DAEMONS, Design)]


def with_design(library: Library, design: Design) -> Catalogue:
    """Returns the catalogue of daemons, with this design added or replaced."""
    daemons = library.catalogue(table_ids.DAEMONS)
    designs_by_id = {**daemons.by_id, design.id: design}
    return evolve(daemons, entries=list(designs_by_id.values()))
