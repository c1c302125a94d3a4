"""The results in the roller's log, which are kept with the settings."""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress

from attrs import frozen

from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.free_rolls import Result
from chaos_sheet.engine.tables import Table

_KEY = "roller-log"
_MOST_KEPT = 500


@frozen
class LoggedRoll:
    """One result, in words."""

    table_name: str
    total: str
    text: str
    refs: tuple[str, ...]
    """The rows that came up, through links too."""
    is_ticked: bool = True

    @classmethod
    def of(cls, table: Table, result: Result) -> "LoggedRoll":
        return cls(table.name, table.dice.write(result.value), result.text, tuple(_refs_in(result)))


def read_log(preferences: Preferences) -> list[LoggedRoll]:
    """Returns the stored results. None is ticked, so that none goes to a chronicle by mistake."""
    log = []
    for line in preferences.strings(_KEY, ()):
        with suppress(ValueError, TypeError):
            table_name, total, text, *refs = map(str, json.loads(line))
            log.append(LoggedRoll(table_name, total, text, tuple(refs), is_ticked=False))
    return log


def store_log(preferences: Preferences, log: Sequence[LoggedRoll]) -> None:
    """Stores the latest results, in place of any others."""
    lines = [
        json.dumps([roll.table_name, roll.total, roll.text, *roll.refs])
        for roll in log[-_MOST_KEPT:]
    ]
    preferences.store_strings(_KEY, lines)


def _refs_in(result: Result) -> Iterator[str]:
    yield result.row.ref
    for further in result.further:
        yield from _refs_in(further)
