"""Tables, catalogues and what they hold."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Container, Iterator, Mapping, Sequence
from enum import StrEnum
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import ClassVar

from attrs import field, frozen

from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.odds import chances, weights_below
from chaos_sheet.engine.span import Span, runs
from chaos_sheet.errors import UserError


class RuleError(UserError):
    """The tables in use cannot give an answer."""


class Source(StrEnum):
    """Where a table or an entry comes from."""

    RULES = "rules"
    TRANSCRIBED = "transcribed"
    HOUSE = "house"
    """Invented here, as a stand-in for what the rules cite and do not contain."""
    MINE = "mine"
    MY_BOOK = "my-book"

    @property
    def words(self) -> str:
        return self.replace("-", " ")

    @property
    def is_the_gms(self) -> bool:
        return self in (Source.MINE, Source.MY_BOOK)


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


def refers_to(*homes: str, by_id: bool = False, tables: bool = False) -> dict[str, Refers]:
    """Returns the metadata for a field that names an entry or a table. See `Refers`."""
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
    page: str = field(default="", metadata={ONLY_WHEN_GAINED: True})
    """Where it is in the GM's book."""
    text: str = ""
    looks: str = ""
    """What an onlooker sees of it, as a phrase."""
    other_looks: tuple[str, ...] = field(default=(), metadata={SENTENCES: True})
    """Other ways to say `looks`. Each holder is described in one of them all."""
    gives: str = ""
    limit: int | None = field(default=None, metadata={ONLY_WHEN_GAINED: True})
    tags: tuple[str, ...] = ()
    effects: tuple[Effect, ...] = ()

    @cached_property
    def ref(self) -> str:
        return f"{self.home}/{self.id}"

    @property
    def source_in_words(self) -> str:
        return f"{self.source.words}, page {self.page}" if self.page else self.source.words

    def references(self) -> Iterator[Reference]:
        for effect in self.effects:
            yield from effect.references()


@frozen(kw_only=True)
class Row(Entry):
    """An entry in a table, with the range of totals that gives it."""

    roll: Span = field(metadata={ONLY_WHEN_GAINED: True})
    needs: tuple[str, ...] = field(default=(), metadata={ONLY_WHEN_GAINED: True})
    """What must be true of whoever it is rolled for. See `Vocabulary.takes_needs`."""


@frozen(kw_only=True, eq=False)
class Catalogue:
    """One file of entries."""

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
        """Returns the one row for a total. A gap or an overlap raises RuleError."""
        row = self._rows_by_total.get(total)
        if row is None:
            names = [row.name for row in self.entries if total in row.roll]
            found = f"falls on both {names[0]} and {names[1]}" if names else "falls on no row"
            raise RuleError(f"{self.file or self.id}: a roll of {total} {found}.")
        return row

    def totals_of(self, row: Row) -> Sequence[int]:
        """Returns the totals in a row's range that the dice can roll."""
        start, stop = self.bounds(row.roll)
        return self.dice.totals[start:stop]

    def chance(self, row: Row) -> Fraction:
        return Fraction(self.weight(row), self._weights_below[-1])

    def weight(self, row: Row) -> int:
        """Returns a row's chance as a whole number: on one plain die, how many faces it has."""
        start, stop = self.bounds(row.roll)
        return self._weights_below[stop] - self._weights_below[start]

    def sure_chance(self, row: Row) -> Fraction:
        """Returns a row's chance without the totals that it shares, which give no result."""
        odds = chances(self.dice)
        cover = self._cover
        shared = (odds[total] for total in self.totals_of(row) if cover[total] > 1)
        return self.chance(row) - sum(shared)

    def write(self, span: Span) -> str:
        """Returns a range as this table's dice show it."""
        if span.low is None or span.high is None or span.high > self.dice.high:
            return str(span)
        low = self.dice.write(span.low)
        high = self.dice.write(span.high)
        return low if low == high else f"{low}–{high}"

    @property
    def gaps(self) -> list[Span]:
        uncovered = (total for total, row_count in self._cover.items() if row_count == 0)
        return runs(self.dice.totals, uncovered)

    @property
    def overlaps(self) -> list[Span]:
        shared = (total for total, row_count in self._cover.items() if row_count > 1)
        return runs(self.dice.totals, shared)

    @cached_property
    def limited_rows(self) -> Sequence[Row]:
        return [row for row in self.entries if row.limit is not None]

    @cached_property
    def _weights_below(self) -> Sequence[int]:
        return weights_below(self.dice)

    @cached_property
    def _cover(self) -> Mapping[int, int]:
        """How many rows claim each total."""
        # The count goes up where a row starts, and down where it stops.
        changes = [0] * (len(self.dice.totals) + 1)
        for row in self.entries:
            start, stop = self.bounds(row.roll)
            changes[start] += 1
            changes[stop] -= 1
        return dict(zip(self.dice.totals, accumulate(changes), strict=False))

    @cached_property
    def _rows_by_total(self) -> Mapping[int, Row]:
        cover = self._cover
        rows = {}
        for row in self.entries:
            for total in self.totals_of(row):
                if cover[total] == 1:
                    rows[total] = row
        return rows

    def bounds(self, span: Span) -> tuple[int, int]:
        """Returns the start and stop indexes of a range among the dice's totals."""
        totals = self.dice.totals
        start = 0 if span.low is None else bisect_left(totals, span.low)
        stop = len(totals) if span.high is None else bisect_right(totals, span.high)
        return start, stop


def make_id(name: str, taken: Container[str] = ()) -> str:
    """Returns an id for a row or a file, made from its name and numbered if that is taken."""
    words = re.findall(r"[^\W_]+", name.casefold().replace("'", ""))
    return unused_id("-".join(words)[:48].strip("-") or "new", taken)


def unused_id(stem: str, taken: Container[str]) -> str:
    """Returns the stem, with a number after it if it is taken."""
    id = stem
    number = 1
    while id in taken:
        number += 1
        id = f"{stem}-{number}"
    return id
