"""The changes that follow when the GM edits a row, or copies an entry or a table."""

import secrets
from collections.abc import Container
from typing import Any

import attrs
from attrs import evolve

from chaos_sheet.domain.adjustments.agreement import Reconciled, reconcile_edit
from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.domain.words import plural_of
from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.tables import Entry, Source, Table, make_id, unused_id

_NOT_THE_RULE = ("roll", "source", "page", "looks", "other_looks")
"""Fields that may change while the row still says what its source does."""


def after_edit(old: Entry, new: Entry) -> Reconciled[Entry]:
    """Returns the edited row with its words, its effects and its plural in agreement."""
    if new.name != old.name and getattr(new, "plural", None) == plural_of(old.name):
        new = _with_plural(new, plural_of(new.name))
    if _is_rewritten(old, new) and new.source is old.source and not new.source.is_the_gms:
        new = evolve(new, source=Source.MINE)
    return reconcile_edit(tables_of(new.home).adjustments, old, new)


def new_row_id(name: str, taken: Container[str] = ()) -> str:
    """Returns an id for a row that the GM adds to a table.

    It has a random ending, since any campaign may still hold a deleted row under its id.
    """
    return unused_id(f"{make_id(name)}-{secrets.token_hex(3)}", taken)


def has_plural(entry: Entry) -> bool:
    return "plural" in attrs.fields_dict(type(entry))


def new_entry_like(model: Entry, id: str, name: str, plural: str = "") -> Entry:
    """Returns an entry with the model's figures and effects, but none of its words."""
    entry = evolve(model, id=id, name=name, source=Source.MINE, page="", text="", looks="")
    return _with_plural(entry, plural or plural_of(name)) if has_plural(entry) else entry


def copy_of_table(table: Table, id: str, name: str) -> Table:
    """Returns the table under another id. A row that rolls again does so on the copy."""
    rows = []
    for row in table.entries:
        effects = []
        for effect in row.effects:
            if isinstance(effect, RollOn) and effect.table == table.id:
                effect = evolve(effect, table=id)
            effects.append(effect)
        rows.append(evolve(row, home=id, effects=tuple(effects)))
    return evolve(table, id=id, name=name, entries=rows)


def _is_rewritten(old: Entry, new: Entry) -> bool:
    keys = [key for key in attrs.fields_dict(type(new)) if key not in _NOT_THE_RULE]
    return any(getattr(new, key) != getattr(old, key) for key in keys)


def _with_plural(entry: Entry, plural: str) -> Entry:
    changes: dict[str, Any] = {"plural": plural}
    return evolve(entry, **changes)
