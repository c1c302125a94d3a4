"""Reading Foundry VTT's RollTable JSON, of any version, and the WFRP4e system's older tables."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from chaos_sheet.engine.dice import Dice, DiceError, parse_dice
from chaos_sheet.exchange.table_export import FLAG, effects_html, formula
from chaos_sheet.exchange.table_import.infer_dice import read_dice, with_dice_mentions
from chaos_sheet.exchange.table_import.markup import from_html, normalise_whitespace, split_result
from chaos_sheet.exchange.table_import.types import (
    EFFECTS_HEADING,
    CellGrid,
    Cells,
    GridRow,
    GridShape,
    SourceLine,
    check_rows,
    note_with_places,
)
from chaos_sheet.exchange.user_input import ReadError, without_surrogates

_BOLD_NAME = re.compile(
    r"(?:<p>)?<(b|strong)>((?:[^<]|<br>)+)</\1>(:|\.|<br ?/?>|</p>|$)?(.*)", re.S
)
_NOT_SPACE = re.compile(r"\S")
_LINK_TYPES = (1, 2, "document", "pack")
_Object = dict[str, Any]


def read_foundry(text: str) -> Cells:
    """Returns the grids in the JSON of one table, a list of tables, or a compendium."""
    tables = _tables(_values(text))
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


def _values(text: str) -> list[Any]:
    """Returns the JSON values in the text. A compendium's .db file has one on each line."""
    # Not strict: files that were edited by hand have raw tabs and line ends in their strings.
    decoder = json.JSONDecoder(strict=False)
    values = []
    position = 0
    try:
        while start := _NOT_SPACE.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            values.append(value)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise ReadError(f"{place}: not valid JSON: {error.msg}.") from error
    except (RecursionError, ValueError) as error:
        raise ReadError("its values are nested too deeply, or too long.") from error
    return values


def _tables(values: list[Any]) -> list[Any]:
    """Returns what should be tables, taken out of any list or compendium that holds them."""
    if len(values) > 1:
        # A .db file is a log: a later line changes or deletes the table that has the same id.
        latest: dict[object, Any] = {}
        for number, value in enumerate(values):
            fields = value if isinstance(value, dict) else {}
            key = _string(fields.get("_id")) or number
            latest[key] = value
            if fields.get("$$deleted"):
                del latest[key]
        return list(latest.values())
    [value] = values
    if isinstance(value, dict):
        value = value.get("items", value.get("tables", value))
    return value if isinstance(value, list) else [value]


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
    links = [
        line.place
        for line, result in results
        if result.get("type") in _LINK_TYPES and not _leads_to_table(result)
    ]
    notes = note_with_places("Some rows are links, and the file holds only their labels", links)
    if written.strip() and dice is None:
        notes += (f'The formula "{written[:80]}" cannot be rolled here.',)
    ranges = [result.get("range") for _, result in results]
    # WFRP4e keeps a range for each species or terrain in one row.
    keys: _Object = {}
    for ends in ranges:
        if isinstance(ends, dict):
            keys.update(ends)
    words = [_words(result) for _, result in results]
    is_own_export = bool(_own_flag(table, "dice"))
    table_name = normalise_whitespace(_string(table.get("name")))
    for key in list(keys)[:50] or [""]:
        rolls = [_range(ends.get(key) if isinstance(ends, dict) else ends) for ends in ranges]
        weighted = not any(rolls)
        if weighted:
            rolls = [str(result.get("weight") or 1) for _, result in results]
        rows = zip(rolls, words, results, strict=True)
        records = [GridRow((roll, *cells), (line,)) for roll, cells, (line, _) in rows]
        yield CellGrid(
            records=records if weighted or is_own_export else _merged(records),
            is_own_export=is_own_export,
            shape=GridShape.EXACT,
            header=("Weight" if weighted else "Range", "Name", "Text", EFFECTS_HEADING),
            title=": ".join(filter(None, (table_name, _string(key)))),
            text=from_html(_string(table.get("description"))),
            dice=dice,
            mentions=with_dice_mentions((), written),
            notes=notes,
        )


def _merged(records: list[GridRow]) -> list[GridRow]:
    """Makes one row of the results that share a range, since Foundry draws them all."""
    by_range: dict[object, list[GridRow]] = {}
    for number, record in enumerate(records):
        by_range.setdefault(record.cell(0) or number, []).append(record)
    merged = []
    for alike in by_range.values():
        rolls, names, texts, effects = zip(*(record.cells for record in alike), strict=True)
        name = " and ".join(filter(None, dict.fromkeys(names)))
        text = "\n".join(filter(None, dict.fromkeys(texts)))
        cells = (rolls[0], name, text, "\n".join(filter(None, effects)))
        merged.append(GridRow(cells, tuple(record.lines[0] for record in alike)))
    return merged


def _own_flag(data: _Object, key: str) -> str:
    """Returns a value that this program put in an exported table or result, or ""."""
    with suppress(KeyError, TypeError):
        return _string(data["flags"][FLAG][key])
    return ""


def _dice(table: _Object, written: str) -> Dice | None:
    # Our own notation is kept in a flag, and stands unless the formula has been changed since.
    with suppress(DiceError):
        own = parse_dice(_own_flag(table, "dice") or "?")
        if formula(own) == written:
            return own
    return read_dice(written)


def _range(ends: object) -> str:
    if not isinstance(ends, list):
        return "" if ends is None else str(ends)
    return " to ".join(str(end).removesuffix(".0") for end in ends)


def _leads_to_table(result: _Object) -> bool:
    keys = ("collection", "documentCollection", "documentUuid")
    return any("RollTable" in _string(result.get(key)) for key in keys)


def _words(result: _Object) -> tuple[str, str, str]:
    """Returns a result's name, its text, and its effects and links."""
    label = normalise_whitespace(_string(result.get("name")))
    html = _string(result.get("text")) or _string(result.get("description"))
    if label and "description" in result:
        # Any `text` beside these is for version 12, and repeats the name.
        html = _string(result["description"])
    effects = normalise_whitespace(_own_flag(result, "effects"))
    html = html.removesuffix(effects_html(effects))
    if _leads_to_table(result):
        effects = f"Roll on {label or from_html(html)}."
    return (*_name_and_text(result, label, html), effects)


def _name_and_text(result: _Object, name: str, html: str) -> tuple[str, str]:
    if name:
        text = from_html(html)
        # The repeat is dropped, except from our own export, which alone has both these keys.
        if text == name and not ("text" in result and "description" in result):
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
    return without_surrogates(text)
