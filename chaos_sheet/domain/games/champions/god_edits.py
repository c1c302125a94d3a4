"""The changes to other entries and tables that go with an edit to a god."""

from fractions import Fraction

from attrs import evolve

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.effects import Grant
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.new_god import blank_gift, gifts_name, mark_name
from chaos_sheet.engine import editing
from chaos_sheet.engine.dice import D6, parse_dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Entry, Row, Table
from chaos_sheet.errors import UserError

_HIGHEST_NUMBER = 99


def own_mark(library: Library, god: God) -> Entry | None:
    """Returns the boon that is this god's mark, if his mark is a boon of its own."""
    for effect in god.mark:
        if isinstance(effect, Grant) and effect.rule.startswith(f"{table_ids.BOONS}/mark-of-"):
            return library.find_entry(effect.rule, Entry)
    return None


def files_after_edit(library: Library, old: God, new: God) -> list[Catalogue]:
    """Returns the files that store an edit to a god.

    His packs follow his number, and the names of his mark and gifts follow his own, wherever
    they matched before.
    """
    if new.number != old.number and new.number is not None:
        if not 1 <= new.number <= _HIGHEST_NUMBER:
            raise UserError(f"A sacred number is from 1 to {_HIGHEST_NUMBER}.")
        usual_pack = D6 if old.number is None else parse_dice(str(old.number))
        if old.pack == usual_pack:
            new = evolve(new, pack=parse_dice(str(new.number)))
    files = [_replaced(library, new)]
    if new.name != old.name:
        mark = own_mark(library, old)
        if mark is not None and mark.name == mark_name(old.name):
            files.append(_replaced(library, evolve(mark, name=mark_name(new.name))))
        gifts = library.find(old.gifts or "")
        if gifts is not None and gifts.name == gifts_name(old.name):
            files.append(evolve(gifts, name=gifts_name(new.name)))
    return files


def with_gift(table: Table, gift: Row) -> Table:
    """Returns a table of gifts with one more, as likely as the others are on average.

    The first real gift takes the place of the row that a blank table starts with.
    """
    rows = [row for row in table.entries if row != blank_gift(table.id)]
    if len(rows) >= len(table.dice.totals) or any(row.roll.high is None for row in rows):
        return editing.insert(table, len(rows), gift)
    shares = [table.chance(row) for row in rows]
    average = sum(shares, Fraction()) / len(rows) if rows else Fraction(1)
    return editing.fit(table, [*rows, gift], [*shares, average])


def _replaced(library: Library, entry: Entry) -> Catalogue:
    file = library.catalogue(entry.home)
    return evolve(file, entries=list({**file.by_id, entry.id: entry}.values()))
