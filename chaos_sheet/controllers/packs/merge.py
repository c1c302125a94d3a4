"""Laying a freshly read table or catalogue over the one in use, row by row."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import StrEnum
from itertools import filterfalse
from typing import Any

from attrs import evolve, frozen

from chaos_sheet.controllers.packs import merge_ranges
from chaos_sheet.controllers.packs.row_ids import IdMaker, match_rows
from chaos_sheet.domain.adjustments.agreement import effects_follow_words, suggested_effects
from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.domain.name_matching import name_key
from chaos_sheet.domain.wfrp.enums import NOTHING, Tag
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.tables import Catalogue, Effect, Entry, Row, Source, Table
from chaos_sheet.exchange.table_import.markup import normalise_whitespace
from chaos_sheet.exchange.table_import.types import note_with_places

Given = Mapping[str, Collection[str]]
"""The keys that were read for each new entry, by its id. A mapping's part is like "profile.WS"."""


class EffectChoice(StrEnum):
    """What becomes of a row's effects. The values are shown to the GM."""

    KEEP = "Keep"
    """They stay, but take any other figure that the new words give."""
    REPLACE = "Replace"
    """By the effects that the row was read with, or else by the plain changes in its words."""
    DROP = "Drop"


@frozen(kw_only=True, eq=False)
class TableWithEffects(Table):
    """A table that was read with a column of its effects, which so take the place of old ones."""


@frozen
class MergedRow:
    """A row that was read, the old row that it stands for, and what comes of the two."""

    read: Entry
    old: Entry | None
    entry: Entry
    choice: EffectChoice
    found: tuple[Effect, ...]
    """The effects that `EffectChoice.REPLACE` gives it."""
    notes: tuple[str, ...]

    @property
    def is_near_match(self) -> bool:
        return self.old is not None and name_key(self.old.name) != name_key(self.read.name)


@frozen
class Merged:
    """The merged file, with what happened to each row."""

    file: Catalogue
    rows: Sequence[MergedRow]
    removed: Sequence[Entry]
    summary: str
    warnings: tuple[str, ...]

    @property
    def notes(self) -> list[str]:
        """Returns all that was done, for a GM who is not shown the rows."""
        notes = [self.summary, *self.warnings]
        for row in self.rows:
            if row.old and row.is_near_match:
                notes.append(f"{row.read.name} was taken for {row.old.name}.")
            notes += [f"{row.entry.name}: {note}" for note in row.notes]
        return notes


class Merge:
    """The choices that decide how `new` is laid over `old`. Each starts at a safe default.

    A matched row keeps its id, and every field that was not read. `given` is for a catalogue. Of
    a table's rows, the name is read, and the text and the page if any row has one.
    """

    def __init__(
        self, old: Catalogue, new: Catalogue, library: Library, given: Given | None = None
    ) -> None:
        self.old = old
        self.new = new
        self._game = tables_of(old.id)
        self._library = library
        self._effect_counts = Counter(
            type(effect) for entry in old.entries for effect in entry.effects
        )
        self._given = given or _given_by_table(new)
        self._users = _users_of_entries(old, library)
        self._new_row_fields = self._fields_for_new_rows()
        self._choices: dict[int, EffectChoice] = {}
        self._rows: dict[tuple[int, str, EffectChoice | None], MergedRow] = {}
        positions = match_rows(old.entries, new.entries, by_text=isinstance(old, Table))
        self._matches = [None if at is None else old.entries[at] for at in positions]

        self.takes_plain_changes = isinstance(old, Table)
        """Whether a new row gets the effects that its words give, unless the GM drops them."""
        self.keeps_rest = True
        """Whether the old rows that nothing matches stay."""
        self.takes_ranges = True
        """Whether rows move to their new ranges although the rest stay."""
        if isinstance(old, Table) and isinstance(new, Table):
            self.keeps_rest = merge_ranges.is_excerpt(old, new, self._matches)
            self.takes_ranges = not merge_ranges.is_only_numbered(new)
        self.takes_description = self.has_new_description and not self.keeps_rest

    @property
    def has_new_description(self) -> bool:
        # An export gives the text and the credit as one.
        known = ("", self.old.text, f"{self.old.text} {self.old.credit}")
        return self.new.text.split() not in [text.split() for text in known]

    def match(self, number: int, old_id: str | None) -> None:
        """Makes a new row stand for an old one, which no other then does, or for none."""
        for other, old in enumerate(self._matches):
            if other == number or (old and old.id == old_id):
                self._matches[other] = None
                self._choices.pop(other, None)
        if old_id is not None:
            self._matches[number] = self.old.by_id[old_id]

    def choose(self, number: int, choice: EffectChoice) -> None:
        self._choices[number] = choice

    def result(self) -> Merged:
        """Returns the merged file. Raises `UserError` if the dice cannot take the new rows."""
        rows = self._merged_rows()
        file = self._laid_out([row.entry for row in rows])
        removed = [entry for entry in self.old.entries if entry.id not in file.by_id]
        if self.takes_description:
            file = evolve(file, text=self.new.text)
        is_all_the_gms = all(entry.source.is_the_gms for entry in file.entries)
        is_taken_over = is_all_the_gms and list(file.entries) != list(self.old.entries)
        if isinstance(file, Table) and is_taken_over and not self.old.source.is_the_gms:
            file = evolve(file, source=self.new.source, credit="")
        warnings = tuple(self._warnings(file, rows, removed))
        return Merged(file, rows, removed, _summary(self.old, file, removed), warnings)

    def _merged_rows(self) -> list[MergedRow]:
        ids = IdMaker(self.old.by_id)
        claimed = set()
        rows = []
        for number, old in enumerate(self._matches):
            # Cached, as the dialog asks after every click and reading the words is slow.
            choice = self._choices.get(number)
            key = (number, old.id if old else "", choice)
            if key not in self._rows:
                self._rows[key] = self._merged_row(self.new.entries[number], old, choice)
            row = self._rows[key]
            if old is None or old.id in claimed:
                row = evolve(row, entry=evolve(row.entry, id=ids.make(row.read.name)))
            claimed.add(row.entry.id)
            rows.append(row)
        return rows

    def _merged_row(self, read: Entry, old: Entry | None, choice: EffectChoice | None) -> MergedRow:
        if old is None:
            entry = evolve(read, effects=(), **self._new_row_fields)
        else:
            entry = _with_fields_of(read, old, self._given[read.id])
        adjustments = self._game.adjustments
        plain_changes = suggested_effects(adjustments, evolve(entry, effects=()))
        found = read.effects or tuple(map(self._as_the_old_rows_do_it, plain_changes))
        is_reworded = old is None or (entry.name, entry.text) != (old.name, old.text)
        if choice is None:
            takes_its_own = bool(read.effects) and is_reworded and not entry.effects
            if old is None and found and self.takes_plain_changes:
                takes_its_own = True
            choice = EffectChoice.REPLACE if takes_its_own else EffectChoice.KEEP
            if old and isinstance(self.new, TableWithEffects) and read.effects != old.effects:
                choice = EffectChoice.REPLACE if read.effects else EffectChoice.DROP

        notes: tuple[str, ...] = ()
        if choice is not EffectChoice.KEEP:
            entry = evolve(entry, effects=found if choice is EffectChoice.REPLACE else ())
        elif old and is_reworded:
            settled = effects_follow_words(adjustments, old, entry)
            entry = self._without_stale_links(settled.entry, old)
            notes = settled.notes
        if old:
            entry = _with_source(_without_outdated_tags(entry, old, choice), old, read)
        return MergedRow(read, old, entry, choice, found, notes)

    def _as_the_old_rows_do_it(self, effect: Effect) -> Effect:
        """Returns a plain change as the kind of effect that the old rows use most for such.

        A weapon's "+1 S" then lasts only while it is held, as its fellows' do.
        """
        adjustments = self._game.adjustments
        [(kind, adjustment), *_] = adjustments.adjustments_of(effect)
        kinds = [other for other in adjustments.effects if other.figure == kind.figure]
        # A kind that does more besides needs keys that the words do not give.
        fitting = [other for other in kinds if other is kind or not other.has_other_effects]
        usual = max(fitting, key=lambda other: self._effect_counts[other.effect])
        is_number = not isinstance(adjustment.amount, Dice)
        return usual.make(adjustment.amount) if is_number else effect

    def _without_stale_links(self, entry: Entry, old: Entry) -> Entry:
        """Takes off the GM's links to tables that his old words named, and his new ones do not."""
        if not old.source.is_the_gms:
            return entry
        old_words = name_key(f"{old.name} {old.text}")
        new_words = name_key(f"{entry.name} {entry.text}")

        def is_stale(effect: Effect) -> bool:
            table = self._library.find(effect.table) if isinstance(effect, RollOn) else None
            name = name_key(table.name) if table else ""
            return name in old_words and name not in new_words

        return evolve(entry, effects=tuple(filterfalse(is_stale, entry.effects)))

    def _fields_for_new_rows(self) -> dict[str, Any]:
        """Returns what a table's old rows agree on. A new kind of horn is a detail, as they are."""
        fields: dict[str, Any] = {"home": self.old.id}
        if not isinstance(self.old, Table):
            return fields
        kinds = {row.gives for row in self.old.entries} - {NOTHING}
        if usual := self._game.vocabulary.default_gives(self.old.id):
            fields["gives"] = usual
        elif len(kinds) == 1:
            fields["gives"] = kinds.pop()
        limits = {row.limit for row in self.old.entries}
        if len(limits) == 1:
            fields["limit"] = limits.pop()
        return fields

    def _laid_out(self, entries: Sequence[Entry]) -> Catalogue:
        """Returns the old file with these entries, and those of its own that stay."""
        if isinstance(self.old, Table) and isinstance(self.new, Table):
            rows = [entry for entry in entries if isinstance(entry, Row)]
            if self.keeps_rest and not self.takes_ranges:
                return merge_ranges.in_old_ranges(self.old, rows)
            for number, read in enumerate(self.new.entries):
                if rows[number].roll != read.roll:
                    rows[number] = evolve(rows[number], roll=read.roll)
            if self.keeps_rest:
                return merge_ranges.in_new_ranges(self.old, rows)
            return evolve(self.old, dice=self.new.dice, entries=rows)
        by_id = {**self.old.by_id, **{entry.id: entry for entry in entries}}
        staying = by_id.keys() if self.keeps_rest else self._with_those_needed(entries)
        return evolve(self.old, entries=[entry for id, entry in by_id.items() if id in staying])

    def _with_those_needed(self, entries: Sequence[Entry]) -> set[str]:
        """Returns the ids of the entries, and of the old ones that something still refers to."""
        by_ref = {entry.ref: entry for entry in self.old.entries}
        waiting = list(entries)
        staying = {entry.id for entry in entries}
        for id, users in self._users.items():
            if id not in staying and any(user.home != self.old.id for user in users):
                staying.add(id)
                waiting.append(self.old.by_id[id])
        while waiting:
            for reference in waiting.pop().references():
                needed = by_ref.get(reference.target)
                if needed and needed.id not in staying:
                    staying.add(needed.id)
                    waiting.append(needed)
        return staying

    def _warnings(
        self, file: Catalogue, rows: Sequence[MergedRow], removed: Sequence[Entry]
    ) -> Iterator[str]:
        yield from note_with_places(
            "Rows with no namesake here are gone, with their effects",
            [entry.name for entry in removed],
        )
        for entry in removed:
            users = [
                user.name
                for user in self._users.get(entry.id, ())
                if user.home != file.id or user.id in file.by_id
            ]
            yield from note_with_places(f"{entry.name} is gone, but others refer to it", users)
        if isinstance(file, Table):
            yield from note_with_places("Some totals have no row", list(map(str, file.gaps)))
            overlaps = list(map(str, file.overlaps))
            yield from note_with_places("Some totals have several rows", overlaps)
        elif not self.keeps_rest:
            read_ids = {row.entry.id for row in rows}
            spared = [entry.name for entry in file.entries if entry.id not in read_ids]
            yield from note_with_places("Some stay because others refer to them", spared)
            if any(not entry.source.is_the_gms for entry in removed):
                yield (
                    "The game's own rules name a few shipped entries, and a roll that needs a "
                    "removed one stops. Restore, under Changes, brings them back."
                )


def merge_unasked(
    old: Catalogue, new: Catalogue, library: Library, given: Given | None = None
) -> Merged:
    """Merges with no questions. A table is replaced whole, and a catalogue loses no entry."""
    merge = Merge(old, new, library, given)
    merge.takes_plain_changes = False
    merge.keeps_rest = not isinstance(old, Table)
    merge.takes_description = merge.has_new_description
    return merge.result()


def _given_by_table(table: Catalogue) -> Given:
    keys = [
        key for key in ("name", "text", "page") if any(getattr(row, key) for row in table.entries)
    ]
    return dict.fromkeys(table.by_id, keys)


def _users_of_entries(file: Catalogue, library: Library) -> dict[str, list[Entry]]:
    """Returns, by the id of each of the file's entries, the entries that refer to it."""
    ids = {entry.ref: entry.id for entry in file.entries}
    users = defaultdict(list)
    for other in library.in_folder(file.id.partition("/")[0]):
        for entry in other.entries:
            for target in {reference.target for reference in entry.references()} & ids.keys():
                users[ids[target]].append(entry)
    return dict(users)


def _with_fields_of(read: Entry, old: Entry, keys: Collection[str]) -> Entry:
    """Returns the old entry with these fields of the one that was read."""
    changes: dict[str, Any] = {}
    for full_key in keys:
        key, _, part = full_key.partition(".")
        value = getattr(read, key)
        before = changes.get(key, getattr(old, key))
        if part:
            # The keys are enum members, which are equal to their text but must stay members.
            changes[key] = {name: figure for name, figure in before.items() if name != part}
            if part in value:
                changes[key] = before | {name: value[name] for name in value if name == part}
        elif not (isinstance(value, str) and value == normalise_whitespace(before or "")):
            changes[key] = value
    return evolve(old, **changes)


def _without_outdated_tags(entry: Entry, old: Entry, choice: EffectChoice) -> Entry:
    """Takes off the tags that say a row's effects cover its words, if they may no longer do so."""
    outdated = set()
    if choice is not EffectChoice.KEEP and entry.effects != old.effects:
        outdated = {Tag.PLAIN, Tag.COUNTED}
    elif entry.text != old.text:
        outdated = {Tag.PLAIN}
    return evolve(entry, tags=tuple(tag for tag in entry.tags if tag not in outdated))


def _with_source(entry: Entry, old: Entry, read: Entry) -> Entry:
    """Marks a row as the GM's, unless nothing in it has changed and he has not named his book."""
    is_rewritten = entry != old and not old.source.is_the_gms
    if is_rewritten or read.source is Source.MY_BOOK:
        return evolve(entry, source=read.source)
    return entry


def _summary(old: Catalogue, file: Catalogue, removed: Sequence[Entry]) -> str:
    added = sum(entry.id not in old.by_id for entry in file.entries)
    same = sum(entry == old.by_id.get(entry.id) for entry in file.entries)
    changed = len(file.entries) - added - same
    return f"{changed:,} changed, {added:,} new, {len(removed):,} removed, {same:,} as before."
