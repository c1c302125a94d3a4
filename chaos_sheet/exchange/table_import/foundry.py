"""Reading Foundry VTT's RollTable JSON, of any version, and the WFRP4e system's older tables."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from chaos_sheet.engine.dice import Dice, DiceError, parse_dice
from chaos_sheet.exchange.table_export import FLAG, formula
from chaos_sheet.exchange.table_import.infer_dice import read_dice, remember
from chaos_sheet.exchange.table_import.markup import from_html, split_result, tidy
from chaos_sheet.exchange.table_import.types import (
    CellGrid,
    Cells,
    GridRow,
    GridShape,
    ReadError,
    SourceLine,
    check_rows,
    noted,
)

_BOLD_NAME = re.compile(
    r"(?:<p>)?<(b|strong)>((?:[^<]|<br>)+)</\1>(:|\.|<br ?/?>|</p>|$)?(.*)", re.S
)
_Object = dict[str, Any]


def read_foundry(text: str) -> Cells:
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
        where = f"table {number} " * (len(tables) > 1)
        results = table.get("results", table.get("rows")) if isinstance(table, dict) else None
        if not isinstance(results, list):
            raise ReadError(
                f'{where or "it "}is no Foundry RollTable: it has no list of "results".'
            )
        check_rows(len(results), f"{where}result {len(results):,}")
        own = [_line(f"{where}result {n}", each) for n, each in enumerate(results, start=1)]
        lines += own
        pairs = zip(own, results, strict=True)
        grids += _grids(table, [(line, each) for line, each in pairs if isinstance(each, dict)])
    return Cells(lines, grids)


def _line(place: str, result: object) -> SourceLine:
    if isinstance(result, dict):
        result = {k: result[k] for k in ("range", "name", "text", "description") if k in result}
    return SourceLine(place, _string(json.dumps(result, ensure_ascii=False)))


def _grids(table: _Object, results: list[tuple[SourceLine, _Object]]) -> Iterator[CellGrid]:
    written = _string(table.get("formula") or table.get("die"))
    dice = _dice(table, written)
    links = [line.place for line, each in results if each.get("type") in (1, 2, "document", "pack")]
    notes = noted("Some rows are links, and the file holds only their labels", links)
    if written.strip() and dice is None:
        notes += (f'The formula "{written[:80]}" cannot be rolled here.',)
    ranges = [each.get("range") for _, each in results]
    # WFRP4e keeps a range for each species or terrain in one row.
    keys = dict.fromkeys(key for each in ranges if isinstance(each, dict) for key in each)
    words = [_words(each) for _, each in results]
    for key in list(keys)[:50] or [""]:
        rolls = [_range(each.get(key) if isinstance(each, dict) else each) for each in ranges]
        weighted = not any(rolls)
        rolls = [str(each.get("weight") or 1) for _, each in results] if weighted else rolls
        rows = zip(rolls, words, results, strict=True)
        yield CellGrid(
            records=[GridRow((roll, *pair), (line,)) for roll, pair, (line, _) in rows],
            shape=GridShape.EXACT,
            header=("Weight" if weighted else "Range", "Name", "Text"),
            title=": ".join(filter(None, (tidy(_string(table.get("name"))), _string(key)))),
            text=from_html(_string(table.get("description"))),
            dice=dice,
            mentions=remember((), written),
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


def _words(result: _Object) -> tuple[str, str]:
    name = tidy(_string(result.get("name")))
    html = _string(result.get("text")) or _string(result.get("description"))
    if name:
        return name, "" if (text := from_html(html)) == name else text
    bold = _BOLD_NAME.match(html)
    if bold and bold[3] is not None:
        return from_html(bold[2]), from_html(bold[4])
    return split_result(from_html(html) or _string(result.get("documentUuid")))


def _string(value: object) -> str:
    """JSON can spell half a character, which no file could then hold."""
    text = str(value) if isinstance(value, str | int | float) else ""
    return text.encode(errors="replace").decode()
