"""How two versions of a row or a table differ, in words."""

from collections.abc import Iterator, Mapping

import attrs
from attrs import frozen

from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.domain.history.rule_updates import Outdated
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Effect, Entry


@frozen
class Difference:
    name: str
    before: str
    after: str


def differences(old: Catalogue, new: Catalogue, library: Library) -> Iterator[Difference]:
    for key in ("name", "text", "dice"):
        if (before := getattr(old, key, "")) != (after := getattr(new, key, "")):
            yield Difference(f"The table's {key}", str(before), str(after))
    for id in {**old.by_id, **new.by_id}:
        was = old.by_id.get(id)
        now = new.by_id.get(id)
        if was is None or now is None:
            said = (in_words(each, library) if each else "" for each in (was, now))
            yield Difference((was or now or old).name, *said)
        elif was != now:
            yield Difference(now.name, *changes(was, now, library))


def held_changes(outdated: Outdated, library: Library) -> tuple[str, str]:
    """Returns what differs for one who holds the row, before and after."""
    if outdated.new is None:
        return in_words(
            outdated.old, library
        ), "Missing from the tables in use. The sheet keeps its own copy."
    before, after = changes(outdated.old, outdated.new, library, ("roll", "source", "limit"))
    if before:
        return before, after
    # Only its range has changed, which is offered to a sheet that prints the whole table.
    return changes(outdated.old, outdated.new, library)


def changes(
    old: Entry, new: Entry, library: Library, ignoring: tuple[str, ...] = ()
) -> tuple[str, str]:
    """Only what differs, before and after."""
    keys = [each.name for each in attrs.fields(type(old)) if hasattr(new, each.name)]
    keys = [key for key in keys if key not in ignoring]
    differing = [key for key in keys if getattr(old, key) != getattr(new, key)]
    before, after = (
        " ".join(_said(entry, key, library) for key in differing) for entry in (old, new)
    )
    return before, after


def in_words(entry: Entry, library: Library) -> str:
    keys = (key for key in ("roll", "name", "text", "effects") if getattr(entry, key, None))
    return " ".join(_said(entry, key, library) for key in keys)


def _said(entry: Entry, key: str, library: Library) -> str:
    value = getattr(entry, key)
    game = tables_of(entry.home)

    def words(value: object) -> str:
        if isinstance(value, Effect):
            return game.sentence(value, library).removesuffix(".")
        if isinstance(value, tuple):
            return "; ".join(map(words, value)) or "none"
        if isinstance(value, Mapping):
            return ", ".join(f"{name} {each}" for name, each in value.items())
        if attrs.has(type(value)) and type(value).__str__ is object.__str__:
            return " ".join(map(str, filter(None, attrs.astuple(value, recurse=False))))  # type: ignore[arg-type]
        return "none" if value in (None, "") else str(value)

    return f"{key.replace('_', ' ').capitalize()}: {words(value).removesuffix('.')}."
