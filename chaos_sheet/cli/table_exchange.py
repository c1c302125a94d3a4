"""The `table import` and `table export` commands."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from io import TextIOWrapper
from pathlib import Path
from typing import Any

from chaos_sheet.cli.catalogue_exchange import run_catalogue_import
from chaos_sheet.cli.output import print_json, print_lines, warn
from chaos_sheet.cli.table_output import table_as_json, table_as_lines
from chaos_sheet.controllers.packs import table_exchange as exchange
from chaos_sheet.controllers.packs.catalogue_exchange import is_catalogue
from chaos_sheet.controllers.packs.table_exchange import Imported, Incoming
from chaos_sheet.domain.games.registry import MAIN_GAME, tables_of
from chaos_sheet.engine.library import Library
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_import.read import read_file
from chaos_sheet.exchange.table_import.types import ImportedTable, ImportResult


def run_exchange(arguments: Namespace, library: Library) -> int:
    """Runs `table import` or `table export`, and returns the exit status."""
    if arguments.action == "export":
        _export(arguments, library)
    elif is_catalogue(library, arguments.id):
        run_catalogue_import(arguments, library)
    else:
        _import(arguments, library)
    return 0


def _export(arguments: Namespace, library: Library) -> None:
    table = library.catalogue(arguments.id)
    if arguments.out is None:
        # CSV brings its own line ends, which Windows would otherwise double.
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(newline="")
        sys.stdout.write(exchange.export_text(table, library, arguments.format))
    elif arguments.out.suffix.lower() == ".toml":
        raise UserError(f"--out {arguments.out}: that is a table's or a campaign's name.")
    else:
        exchange.export_table(table, library, arguments.format, arguments.out)


def _import(arguments: Namespace, library: Library) -> None:
    """Prints how a file reads and, given `--into`, writes its tables to that pack."""
    if arguments.id is not None and arguments.into is None:
        raise UserError("--as needs --into, the pack to write the table to.")
    by_column = None if arguments.columns is None else arguments.columns == "each"
    reading = read_file(arguments.file, arguments.encoding, by_column)
    incoming = _incoming(reading, arguments, library)
    targets = exchange.link_targets(library, incoming[0].id.partition("/")[0], incoming)
    imports = [exchange.prepare(table, targets, library) for table in incoming]
    written: Sequence[Path] = []
    if arguments.into:
        tables = [imported.table for imported in imports]
        replace = arguments.id is not None
        written = exchange.store(tables, arguments.into, replace)

    pairs = list(zip(reading.tables, imports, strict=True))
    if arguments.json:
        report = {
            "tables": [_import_as_json(read, imported, library) for read, imported in pairs],
            "unused": [{"place": line.place, "text": line.text} for line in reading.unused()],
            "written": [str(path) for path in written],
        }
        print_json(report)
    else:
        lines: list[str] = []
        for read, imported in pairs:
            lines += _import_as_lines(read, imported, library)
        lines += [f"Not used, {line.place}: {line.text}" for line in reading.unused()]
        lines += [f"Wrote {path}" for path in written]
        print_lines(lines)
    if written:
        for warning in _warnings(imports):
            warn(warning)


def _incoming(reading: ImportResult, arguments: Namespace, library: Library) -> list[Incoming]:
    """Returns each table that was read, under the id given by `--as` or else a new one."""
    if arguments.id is not None:
        if len(reading.tables) > 1:
            count = len(reading.tables)
            raise UserError(f"{arguments.file}: --as needs a file of one table. This has {count}.")
        replaced = exchange.table_at(library, arguments.id, arguments.into)
        [read] = reading.tables
        return [Incoming(read=read, id=arguments.id, name=read.name, replaces=replaced)]
    taken_ids = exchange.ids_in(library, excluding=arguments.into)
    incoming = []
    for read in reading.tables:
        id = exchange.new_id(MAIN_GAME, read.name, taken_ids)
        taken_ids.add(id)
        incoming.append(Incoming(read=read, id=id, name=read.name))
    return incoming


def _suggestions_by_row(imported: Imported, library: Library) -> list[list[str]]:
    """Returns, for each row, a sentence for each effect that its text suggests."""
    game = tables_of(imported.table.id)
    suggestions = []
    for effects in imported.suggested:
        suggestions.append([game.sentence(effect, library) for effect in effects])
    return suggestions


def _import_as_json(read: ImportedTable, imported: Imported, library: Library) -> dict[str, Any]:
    data = table_as_json(imported.table)
    for row, sentences in zip(data["rows"], _suggestions_by_row(imported, library), strict=True):
        row["suggested_effects"] = sentences
    return data | {"dice_stated": read.dice_stated, "notes": [*read.notes, *imported.notes]}


def _import_as_lines(read: ImportedTable, imported: Imported, library: Library) -> Iterator[str]:
    yield from table_as_lines(imported.table)
    for note in (*read.notes, *imported.notes):
        yield f"Note: {note}"
    for row, links in zip(imported.table.entries, imported.links, strict=True):
        for target in links:
            yield f"Linked: {row.name} rolls on {target.name} ({target.id})"
    for row, sentences in zip(
        imported.table.entries, _suggestions_by_row(imported, library), strict=True
    ):
        for sentence in sentences:
            yield f"Suggested for {row.name}, not applied: {sentence}"
    yield ""


def _warnings(imports: Sequence[Imported]) -> Iterator[str]:
    for imported in imports:
        table = imported.table
        if table.gaps:
            yield f"{table.id}: no row for {', '.join(map(str, table.gaps))}."
        if table.overlaps:
            yield f"{table.id}: several rows for {', '.join(map(str, table.overlaps))}."
        if any(imported.suggested):
            yield f"{table.id}: suggested effects are applied only from the window."
