"""A quicker way to read the steps' lists of throws and operations, which are most of a campaign.

The app writes them an item to a line, and four lines in five are repeats. So the lists are cut out
of a sheet's text before it is parsed, and each distinct line is parsed and checked only once.
The sheets then share those items, which also saves memory.
"""

import re
from types import GenericAlias
from typing import Any

import tomli

from chaos_sheet.domain.game import Game
from chaos_sheet.engine.procedure import Throw
from chaos_sheet.storage.embedded_rules import Embedded, EmbeddedRules
from chaos_sheet.storage.short_forms import operation_base

_LIST = re.compile(rb"\n(throws|ops) = \[\n(  .+,(?:\n  .+,)*+)\n\](?=\n)")
"""Matches a list as the app writes it."""
_ReadLine = tuple[tuple[object, ...], tuple[tuple[str, Embedded], ...]]
"""The items on one line, and the embedded rules that they refer to, each with its key."""


def cut_out_lists(text: bytes) -> tuple[bytes, dict[int, bytes]]:
    """Returns a sheet's text with a number in place of each list, and the lists' lines by number.

    The text must have no multi-line string.
    """
    lists: dict[int, bytes] = {}

    def replace(match: re.Match[bytes]) -> bytes:
        # A list that may have a comment in it is read as usual.
        if b"#" in match[2]:
            return match[0]
        number = len(lists)
        lists[number] = match[2]
        return b"\n%s = %d" % (match[1], number)

    return _LIST.sub(replace, text), lists


class StepListReader:
    """A reader of the lists that were cut out of one game's sheets in one file."""

    def __init__(self, game: Game, embedded: EmbeddedRules) -> None:
        self._readers = {"throws": _LineReader(game, embedded, Throw)}
        if game.operations:
            self._readers["ops"] = _LineReader(game, embedded, operation_base(game.operations))

    def put_back(self, sheet: dict[str, Any], lists: dict[int, bytes]) -> None:
        """Replaces each number in the sheet's steps with its list, of finished objects.

        Raises ValueError unless each list has exactly one place. A bad line raises that, a
        RecursionError or a validation error. None of them names the place in the file.
        """
        steps = sheet.get("steps")
        for step in steps if isinstance(steps, list) else ():
            for key, reader in self._readers.items():
                if isinstance(step, dict) and type(step.get(key)) is int:
                    if step[key] not in lists:
                        raise ValueError(f"{key}: expected a list in [ ]")
                    step[key] = reader.read(lists.pop(step[key]))
        if lists:
            raise ValueError("a list belongs to no step")


class _LineReader:
    """A reader of lines that hold items of one type. It remembers what each line came to."""

    def __init__(self, game: Game, embedded: EmbeddedRules, item_type: type) -> None:
        self._embedded = embedded
        self._list_type = GenericAlias(tuple, (item_type, ...))
        self._structure = embedded.converter(game).get_structure_hook(self._list_type)
        self._known: dict[bytes, _ReadLine] = {}

    def read(self, text: bytes) -> list[object]:
        """Returns the items on these lines, and marks the rules that they refer to as used."""
        lines = text.split(b"\n")
        if new_lines := [line for line in lines if line not in self._known]:
            self._read_new(new_lines)
        items: list[object] = []
        for line in lines:
            line_items, copies = self._known[line]
            items += line_items
            if copies:
                self._embedded.used.update(copies)
        return items

    def _read_new(self, lines: list[bytes]) -> None:
        list_for_each_line = b"lines = [[%s]]" % b"], [".join(lines)
        parsed = tomli.loads(list_for_each_line.decode())["lines"]
        used_by_sheet = self._embedded.used
        # An item that is spread over several lines leaves fewer lists than lines.
        for line, data in zip(lines, parsed, strict=True):
            self._embedded.used = {}
            items = self._structure(data, self._list_type)
            self._known[line] = (items, tuple(self._embedded.used.items()))
        self._embedded.used = used_by_sheet
