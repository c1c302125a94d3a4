"""How two versions of a row or a table differ, in words."""

from collections.abc import Iterator, Mapping

import attrs
from attrs import frozen

from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.domain.history.rule_updates import Outdated
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import ONLY_WHEN_GAINED, Catalogue, Effect, Entry


@frozen
class Difference:
    """One thing that differs between two versions of a table, in words."""

    name: str
    before: str
    after: str


def differences(old: Catalogue, new: Catalogue, library: Library) -> Iterator[Difference]:
    """Yields the changes to a table's own fields, then each entry added, removed or changed."""
    for key in ("name", "text", "dice"):
        before = getattr(old, key, "")
        after = getattr(new, key, "")
        if before != after:
            yield Difference(f"The table's {key}", str(before), str(after))
    for id, old_entry in old.by_id.items():
        new_entry = new.by_id.get(id)
        if new_entry is None:
            yield Difference(old_entry.name, in_words(old_entry, library), "")
        elif old_entry != new_entry:
            yield Difference(new_entry.name, *changes(old_entry, new_entry, library))
    for id, new_entry in new.by_id.items():
        if id not in old.by_id:
            yield Difference(new_entry.name, "", in_words(new_entry, library))


def held_changes(outdated: Outdated, library: Library) -> tuple[str, str]:
    """Returns what differs for one who holds the row, before and after."""
    if outdated.new is None:
        missing = "Missing from the tables in use. The sheet keeps its own copy."
        return in_words(outdated.old, library), missing
    fields = attrs.fields(type(outdated.old))
    ignored = tuple(field.name for field in fields if ONLY_WHEN_GAINED in field.metadata)
    before, after = changes(outdated.old, outdated.new, library, ignored)
    if before:
        return before, after
    # Only its range has changed, which is offered to a sheet that prints the whole table.
    return changes(outdated.old, outdated.new, library)


def changes(
    old: Entry, new: Entry, library: Library, ignoring: tuple[str, ...] = ()
) -> tuple[str, str]:
    """Returns the fields that differ, in words, before and after."""
    keys = [field.name for field in attrs.fields(type(old)) if hasattr(new, field.name)]
    keys = [key for key in keys if key not in ignoring]
    differing = [key for key in keys if getattr(old, key) != getattr(new, key)]
    before = " ".join(_field_in_words(old, key, library) for key in differing)
    after = " ".join(_field_in_words(new, key, library) for key in differing)
    return before, after


def in_words(entry: Entry, library: Library) -> str:
    """Returns an entry's range, name, text and effects, in words."""
    keys = (key for key in ("roll", "name", "text", "effects") if getattr(entry, key, None))
    return " ".join(_field_in_words(entry, key, library) for key in keys)


def _field_in_words(entry: Entry, key: str, library: Library) -> str:
    value = getattr(entry, key)
    game = tables_of(entry.home)

    def words(value: object) -> str:
        if isinstance(value, Effect):
            return game.sentence(value, library).removesuffix(".")
        if isinstance(value, tuple):
            return "; ".join(map(words, value)) or "none"
        if isinstance(value, Mapping):
            return ", ".join(f"{name} {item}" for name, item in value.items())
        has_own_str = type(value).__str__ is not object.__str__
        if attrs.has(type(value)) and not has_own_str:
            parts = attrs.astuple(value, recurse=False)  # type: ignore[arg-type]
            return " ".join(str(part) for part in parts if part)
        return "none" if value in (None, "") else str(value)

    label = key.replace("_", " ").capitalize()
    text = words(value).removesuffix(".")
    return f"{label}: {text}."
