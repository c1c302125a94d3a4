"""A daemon with all its parts: its stat line, its cost, and the rules of its making."""

from collections import Counter
from collections.abc import Iterator
from functools import cached_property

from attrs import evolve, frozen

from chaos_sheet.domain.games.crusade import terms
from chaos_sheet.domain.games.crusade.effects import added
from chaos_sheet.domain.games.crusade.entries import Base, Design, Ware
from chaos_sheet.domain.games.crusade.pools import parse_pool
from chaos_sheet.domain.games.crusade.stats import LABELS, Stats, work_out, written_move
from chaos_sheet.domain.games.crusade.terms import Stat, Tag
from chaos_sheet.domain.history.snapshots import Assembled
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Entry

_HEAVY_AT = 3


@frozen
class Daemon(Assembled):
    design: Design
    base: Base
    advances: tuple[Ware, ...] = ()
    """A reward that stands in for one is among them."""
    flaws: tuple[Entry, ...] = ()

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
        return *self.advances, *self.flaws

    @property
    def slots(self) -> int:
        return len({each.ref for each in self.advances})

    @property
    def extra_slots(self) -> int:
        return max(0, self.slots - self.base.advances)

    @property
    def price(self) -> list[tuple[str, int]]:
        """The terms of its worked-out cost."""
        advances = sum(each.favor for each in self.advances)
        lines = (
            (f"{self.base.name} base", self.base.cost),
            ("Advances", advances),
            ("Flaws", -min(advances, terms.FLAW_DISCOUNT * len(self.flaws))),
            ("Extra slots", self.extra_slots),
        )
        return [line for line in lines if line[1]]

    @property
    def cost(self) -> int:
        return self.design.cost or sum(points for _, points in self.price)

    @property
    def is_fully_priced(self) -> bool:
        return bool(self.design.cost or not self.design.unpriced)

    @property
    def written_cost(self) -> str:
        return f"{self.cost}{'' if self.is_fully_priced else '+'}"

    @property
    def needs_a_host(self) -> bool:
        return any(Tag.HOST in part.tags for part in self.parts)

    @cached_property
    def derived(self) -> Stats:
        return work_out(self.base, (*self.parts, self.design))

    @cached_property
    def stats(self) -> Stats:
        stats = self.derived
        if printed := self.design.printed:
            stats = evolve(
                stats,
                move=written_move(printed.move),
                armour=printed.armour,
                hits=printed.hits,
                melee=parse_pool(printed.melee),
            )
        if Tag.HEAVY_IF_BULKY in self.base.tags and stats.hits >= _HEAVY_AT:
            stats = evolve(stats, keywords=(*stats.keywords, "Heavy"))
        if not any(word.startswith("Parry") for word in stats.keywords):
            stats = evolve(stats, keywords=(*stats.keywords, "Parry"))
        return stats

    @property
    def mismatches(self) -> list[str]:
        """Letters after a printed move only repeat its advances."""
        rows = zip(LABELS, self.stats.figures, self.derived.figures, strict=True)
        return [
            f"{label} is printed as {printed}; its parts give {derived}."
            for label, printed, derived in rows
            if printed.rstrip("bft") != derived
        ]

    def broken_rules(self) -> Iterator[str]:
        counts = Counter(each.ref for each in self.advances)
        for each in {each.ref: each for each in self.advances}.values():
            if counts[each.ref] > (most := each.most or 1):
                yield f"{each.name} may be taken {'only once' if most == 1 else f'{most} times'}."
            if each.needs and all(other.ref != each.needs for other in self.advances):
                yield f"{each.name} needs another reward first."
        if self.design.reward and Tag.REWARDED not in self.base.tags:
            yield f"A {self.base.name} daemon takes no Chaos reward."
        if self.base.armour + added(self.parts, Stat.ARMOUR) < 0:
            yield "It has no armour for a flaw to take away."


def assemble(library: Library, design: Design) -> Daemon:
    refs = [f"{terms.ADVANCES}/{id}" for id in design.advances]
    refs += [f"{terms.REWARDS}/{design.reward}"] * bool(design.reward)
    return Daemon(
        design,
        library.entry(f"{terms.BASES}/{design.base}", Base),
        tuple(library.entry(ref, Ware) for ref in refs),
        tuple(library.entry(f"{terms.FLAWS}/{id}", Entry) for id in dict.fromkeys(design.flaws)),
    )


def bestiary(library: Library) -> list[Daemon]:
    return [assemble(library, design) for design in library.entries(terms.DAEMONS, Design)]


def with_design(library: Library, design: Design) -> Catalogue:
    """The catalogue of daemons, with this one added or replaced."""
    daemons = library.catalogue(terms.DAEMONS)
    return evolve(daemons, entries=list({**daemons.by_id, design.id: design}.values()))
