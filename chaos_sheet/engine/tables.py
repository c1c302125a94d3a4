"""Tables, catalogues and what they hold."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from itertools import accumulate, chain, count
from typing import ClassVar

from attrs import field, frozen

from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.odds import chances
from chaos_sheet.engine.span import Span, runs
from chaos_sheet.errors import UserError


class RuleError(UserError):
    """The tables in use cannot give an answer."""


class Source(StrEnum):
    RULES = "rules"
    TRANSCRIBED = "transcribed"
    HOUSE = "house"


@frozen
class Reference:
    """A table, or one row or entry, that must exist. An entry must also be of type `kind`."""

    target: str
    kind: "type[Entry] | None" = None
    certain: bool = False
    """It is always followed, so a ring of these never ends."""


@frozen
class Refers:
    """What a field may name, so that an editor can offer it. It goes in the field's metadata."""

    homes: tuple[str, ...] = ()
    """An entry in one of these files, or in any."""
    by_id: bool = False
    """By its own id, without its file's."""
    tables: bool = False


REFERS = "refers"
SENTENCES = "sentences"
"""Metadata for a list of texts that may have commas in them."""


ONLY_WHEN_GAINED = "only when gained"
"""Metadata for a field that makes no difference to a sheet that already holds the entry."""


def naming(*homes: str, by_id: bool = False, tables: bool = False) -> dict[str, Refers]:
    return {REFERS: Refers(homes, by_id, tables)}


@frozen(kw_only=True)
class Effect:
    """Something that a row does. Each game registers its own kinds."""

    do: ClassVar[str]
    about: ClassVar[str]
    """What an editor calls this kind."""

    def references(self) -> Iterator[Reference]:
        return iter(())


@frozen(kw_only=True)
class Entry:
    """One named rule in a catalogue or table."""

    home: str
    """The id of the file that it stands in."""
    id: str
    name: str
    source: Source = field(metadata={ONLY_WHEN_GAINED: True})
    text: str = ""
    looks: str = ""
    """What an onlooker sees of it, as a phrase."""
    gives: str = ""
    limit: int | None = field(default=None, metadata={ONLY_WHEN_GAINED: True})
    tags: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()

    @cached_property
    def ref(self) -> str:
        return f"{self.home}/{self.id}"

    def references(self) -> Iterator[Reference]:
        for effect in self.effects:
            yield from effect.references()


@frozen(kw_only=True)
class Row(Entry):
    roll: Span = field(metadata={ONLY_WHEN_GAINED: True})


@frozen(kw_only=True, eq=False)
class Catalogue:
    id: str
    name: str
    source: Source
    text: str = ""
    credit: str = ""
    file: str = ""
    entries: Sequence[Entry] = ()
    removed: tuple[str, ...] = ()
    """Ids of entries in the packs beneath that this one hides."""

    @cached_property
    def by_id(self) -> Mapping[str, Entry]:
        return {entry.id: entry for entry in self.entries}


@frozen(kw_only=True, eq=False)
class Table(Catalogue):
    """A catalogue that is rolled on."""

    dice: Dice
    entries: Sequence[Row] = ()

    def row_at(self, total: int) -> Row:
        """The one row for a total. A gap or an overlap is an error, never a guess."""
        row = self._rows_by_total.get(total)
        if row is None:
            names = [row.name for row in self.entries if total in row.roll]
            found = f"falls on both {names[0]} and {names[1]}" if names else "falls on no row"
            raise RuleError(f"{self.file or self.id}: a roll of {total} {found}.")
        return row

    def totals_of(self, row: Row) -> Sequence[int]:
        return self.dice.totals[slice(*self.bounds(row.roll))]

    def chance(self, row: Row) -> Fraction:
        start, stop = self.bounds(row.roll)
        return self._chances_below[stop] - self._chances_below[start]

    def sure_chance(self, row: Row) -> Fraction:
        """Leaving out the totals that it shares with another row, which give no result."""
        odds = chances(self.dice)
        cover = self._cover
        shared = (odds[total] for total in self.totals_of(row) if cover[total] > 1)
        return self.chance(row) - sum(shared)

    def write(self, span: Span) -> str:
        """A range as this table's dice show it."""
        if span.low is None or span.high is None or span.high > self.dice.high:
            return str(span)
        ends = dict.fromkeys(self.dice.write(end) for end in (span.low, span.high))
        return "–".join(ends)

    @property
    def gaps(self) -> list[Span]:
        return runs(self.dice.totals, (total for total, n in self._cover.items() if n == 0))

    @property
    def overlaps(self) -> list[Span]:
        return runs(self.dice.totals, (total for total, n in self._cover.items() if n > 1))

    @cached_property
    def limited_rows(self) -> Sequence[Row]:
        return [row for row in self.entries if row.limit is not None]

    @cached_property
    def _chances_below(self) -> Sequence[Fraction]:
        return list(accumulate(chances(self.dice).values(), initial=Fraction()))

    @cached_property
    def _cover(self) -> Mapping[int, int]:
        """How many rows claim each total."""
        steps = [0] * (len(self.dice.totals) + 1)
        for start, stop in (self.bounds(row.roll) for row in self.entries):
            steps[start] += 1
            steps[stop] -= 1
        return dict(zip(self.dice.totals, accumulate(steps), strict=False))

    @cached_property
    def _rows_by_total(self) -> Mapping[int, Row]:
        cover = self._cover
        return {n: row for row in self.entries for n in self.totals_of(row) if cover[n] == 1}

    def bounds(self, span: Span) -> tuple[int, int]:
        """Where a range starts and stops among the dice's totals."""
        totals = self.dice.totals
        start = 0 if span.low is None else bisect_left(totals, span.low)
        return start, len(totals) if span.high is None else bisect_right(totals, span.high)


def make_id(name: str, taken: Container[str] = ()) -> str:
    """An id for a row or a file, from its name."""
    stem = (
        "-".join(re.findall(r"[^\W_]+", name.casefold().replace("'", "")))[:48].strip("-") or "new"
    )
    numbered = (f"{stem}-{number}" for number in count(2))
    return next(id for id in chain([stem], numbered) if id not in taken)
