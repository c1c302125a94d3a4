"""`table import` and `table export`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from io import TextIOWrapper
from typing import Any

from chaos_sheet.cli.table_output import as_json, as_lines
from chaos_sheet.controllers.packs import table_exchange as exchange
from chaos_sheet.controllers.packs.table_exchange import Imported
from chaos_sheet.domain.games.registry import MAIN_GAME, tables_of
from chaos_sheet.engine.library import Library
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.sheet_export.stat_block import printable
from chaos_sheet.exchange.table_import.read import read_file
from chaos_sheet.exchange.table_import.types import Reading, ReadTable


def run_exchange(arguments: Namespace, library: Library) -> int:
    (_import if arguments.action == "import" else _export)(arguments, library)
    return 0


def _export(arguments: Namespace, library: Library) -> None:
    table = library.table(arguments.id)
    if arguments.out is None:
        # CSV brings its own line ends, which Windows would otherwise double.
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(newline="")
        sys.stdout.write(exchange.export_text(table, arguments.format))
    elif arguments.out.suffix.lower() == ".toml":
        raise UserError(f"--out {arguments.out}: that is a table's or a campaign's name.")
    else:
        exchange.export_table(table, arguments.format, arguments.out)


def _import(arguments: Namespace, library: Library) -> None:
    if arguments.id is not None and arguments.into is None:
        raise UserError("--as needs --into, the pack to write the table to.")
    reading = read_file(arguments.file, arguments.encoding)
    imports = _prepared(reading, arguments, library)
    tables = [each.table for each in imports]
    replace = arguments.id is not None
    paths = exchange.store(tables, arguments.into, replace) if arguments.into else []
    pairs = list(zip(reading.tables, imports, strict=True))
    if arguments.json:
        unused = [{"place": line.place, "text": line.text} for line in reading.unused()]
        shown = [_data(*pair, library) for pair in pairs]
        print(
            json.dumps({"tables": shown, "unused": unused, "written": [*map(str, paths)]}, indent=2)
        )
    else:
        lines = [line for pair in pairs for line in _lines(*pair, library)]
        lines += [f"Not used, {line.place}: {line.text}" for line in reading.unused()]
        lines += [f"Wrote {path}" for path in paths]
        print("\n".join(map(printable, lines)).rstrip())
    for warning in _warnings(imports) if paths else ():
        print(f"chaos-sheet: warning: {warning}", file=sys.stderr)


def _prepared(reading: Reading, arguments: Namespace, library: Library) -> list[Imported]:
    if arguments.id is not None:
        if len(reading.tables) > 1:
            count = len(reading.tables)
            raise UserError(f"{arguments.file}: --as needs a file of one table. This has {count}.")
        over = exchange.table_at(library, arguments.id, arguments.into)
        return [exchange.prepare(reading.tables[0], arguments.id, over)]
    taken = exchange.ids_in(library, but_for=arguments.into)
    imports = []
    for read in reading.tables:
        id = exchange.new_id(MAIN_GAME, read.name, taken)
        taken.add(id)
        imports.append(exchange.prepare(read, id))
    return imports


def _sentences(imported: Imported, library: Library) -> list[list[str]]:
    game = tables_of(imported.table.id)
    return [[game.sentence(effect, library) for effect in row] for row in imported.suggested]


def _data(read: ReadTable, imported: Imported, library: Library) -> dict[str, Any]:
    data = as_json(imported.table)
    for row, sentences in zip(data["rows"], _sentences(imported, library), strict=True):
        row["suggested_effects"] = sentences
    return data | {"dice_stated": read.dice_stated, "notes": [*read.notes, *imported.notes]}


def _lines(read: ReadTable, imported: Imported, library: Library) -> Iterator[str]:
    yield from as_lines(imported.table)
    yield from (f"Note: {note}" for note in (*read.notes, *imported.notes))
    for row, sentences in zip(read.rows, _sentences(imported, library), strict=True):
        yield from (f"Suggested for {row.name}, not applied: {each}" for each in sentences)
    yield ""


def _warnings(imports: Sequence[Imported]) -> Iterator[str]:
    for each in imports:
        for kind, spans in (("no row", each.table.gaps), ("several rows", each.table.overlaps)):
            if spans:
                yield f"{each.table.id}: {kind} for {', '.join(map(str, spans))}."
        if any(each.suggested):
            yield f"{each.table.id}: suggested effects are applied only from the window."
