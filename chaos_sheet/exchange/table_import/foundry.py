"""Reading Foundry VTT's RollTable JSON, of any version, and the WFRP4e system's older tables."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from chaos_sheet.engine.dice import Dice, DiceError, parse_dice
from chaos_sheet.exchange.table_export import FLAG, formula
from chaos_sheet.exchange.table_import.infer_dice import read_dice, with_dice_mentions
from chaos_sheet.exchange.table_import.markup import from_html, normalise_whitespace, split_result
from chaos_sheet.exchange.table_import.types import (
    CellGrid,
    Cells,
    GridRow,
    GridShape,
    ReadError,
    SourceLine,
    check_rows,
    note_with_places,
)

_BOLD_NAME = re.compile(
    r"(?:<p>)?<(b|strong)>((?:[^<]|<br>)+)</\1>(:|\.|<br ?/?>|</p>|$)?(.*)", re.S
)
_LINK_TYPES = (1, 2, "document", "pack")
_Object = dict[str, Any]


def read_foundry(text: str) -> Cells:
    """Returns the grids in the JSON of one table, or of a list of tables."""
    try:
        # Not strict: files that were edited by hand have raw tabs and line ends in their strings.
        data = json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ReadError(f"{place}: not valid JSON: {error.msg}.") from error
    except (RecursionError, ValueError) as error:
        raise ReadError("its values are nested too deeply, or too long.") from error
    tables = data if isinstance(data, list) else [data]
    lines: list[SourceLine] = []
    grids: list[CellGrid] = []
    for number, table in enumerate(tables, start=1):
        where = f"table {number} " if len(tables) > 1 else ""
        results = table.get("results", table.get("rows")) if isinstance(table, dict) else None
        if not isinstance(results, list):
            raise ReadError(
                f'{where or "it "}is no Foundry RollTable: it has no list of "results".'
            )
        check_rows(len(results), f"{where}result {len(results):,}")
        readable = []
        for position, result in enumerate(results, start=1):
            line = _line(f"{where}result {position}", result)
            lines.append(line)
            if isinstance(result, dict):
                readable.append((line, result))
        grids += _grids(table, readable)
    return Cells(lines, grids)


def _line(place: str, result: object) -> SourceLine:
    if isinstance(result, dict):
        result = {
            key: result[key] for key in ("range", "name", "text", "description") if key in result
        }
    return SourceLine(place, _string(json.dumps(result, ensure_ascii=False)))


def _grids(table: _Object, results: list[tuple[SourceLine, _Object]]) -> Iterator[CellGrid]:
    """Yields the table's grid, or one for each species or terrain that has its own ranges."""
    written = _string(table.get("formula") or table.get("die"))
    dice = _dice(table, written)
    links = [line.place for line, result in results if result.get("type") in _LINK_TYPES]
    notes = note_with_places("Some rows are links, and the file holds only their labels", links)
    if written.strip() and dice is None:
        notes += (f'The formula "{written[:80]}" cannot be rolled here.',)
    ranges = [result.get("range") for _, result in results]
    # WFRP4e keeps a range for each species or terrain in one row.
    keys: _Object = {}
    for ends in ranges:
        if isinstance(ends, dict):
            keys.update(ends)
    words = [_name_and_text(result) for _, result in results]
    table_name = normalise_whitespace(_string(table.get("name")))
    for key in list(keys)[:50] or [""]:
        rolls = [_range(ends.get(key) if isinstance(ends, dict) else ends) for ends in ranges]
        weighted = not any(rolls)
        if weighted:
            rolls = [str(result.get("weight") or 1) for _, result in results]
        rows = zip(rolls, words, results, strict=True)
        yield CellGrid(
            records=[
                GridRow((roll, name, text), (line,)) for roll, (name, text), (line, _) in rows
            ],
            shape=GridShape.EXACT,
            header=("Weight" if weighted else "Range", "Name", "Text"),
            title=": ".join(filter(None, (table_name, _string(key)))),
            text=from_html(_string(table.get("description"))),
            dice=dice,
            mentions=with_dice_mentions((), written),
            notes=notes,
        )


def _dice(table: _Object, written: str) -> Dice | None:
    # Our own notation is kept in a flag, and stands unless the formula has been changed since.
    with suppress(KeyError, TypeError, DiceError):
        own = parse_dice(_string(table["flags"][FLAG]["dice"]) or "?")
        if formula(own) == written:
            return own
    return read_dice(written)


def _range(ends: object) -> str:
    if not isinstance(ends, list):
        return "" if ends is None else str(ends)
    return " to ".join(str(end).removesuffix(".0") for end in ends)


def _name_and_text(result: _Object) -> tuple[str, str]:
    name = normalise_whitespace(_string(result.get("name")))
    html = _string(result.get("text")) or _string(result.get("description"))
    if name:
        text = from_html(html)
        if text == name:
            return name, ""
        return name, text
    if bold := _BOLD_NAME.match(html):
        _, bold_words, separator, rest = bold.groups()
        if separator is not None:
            return from_html(bold_words), from_html(rest)
    return split_result(from_html(html) or _string(result.get("documentUuid")))


def _string(value: object) -> str:
    """Returns a JSON value as text, without the lone surrogates that no file could hold."""
    text = str(value) if isinstance(value, str | int | float) else ""
    return text.encode(errors="replace").decode()
