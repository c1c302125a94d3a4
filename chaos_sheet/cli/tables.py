"""The `table list`, `table show`, `table roll` and `table check` commands."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from random import Random

from chaos_sheet.cli.output import print_json, print_lines, warn
from chaos_sheet.cli.table_output import heading_as_json, table_as_json, table_as_lines
from chaos_sheet.domain.free_rolls import roll_freely
from chaos_sheet.domain.games.registry import template_of
from chaos_sheet.domain.table_check import problems
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Table
from chaos_sheet.exchange.sheet_export.stat_block import columns, printable


def run_table_command(arguments: Namespace, library: Library) -> int:
    """Runs one of the `table` commands, and returns the exit status."""
    if arguments.action in ("import", "export"):
        # Imported only when wanted: the other commands start sooner without the file readers.
        from chaos_sheet.cli.table_exchange import run_exchange

        return run_exchange(arguments, library)
    if arguments.action == "roll":
        _roll(library, arguments)
        return 0
    tables = [file for file in library if isinstance(file, Table)]
    if arguments.action == "check":
        return _check(library, tables)
    if arguments.action == "list":
        _list(library, tables, arguments.json)
    else:
        _show(library.catalogue(arguments.id), arguments.json)
    return 0


def _check(library: Library, tables: Sequence[Table]) -> int:
    """Prints the library's problems, and returns the exit status."""
    table_problems = problems(library)
    if table_problems:
        for problem in table_problems:
            print(printable(str(problem)), file=sys.stderr)
        return 1
    catalogue_count = len(list(library)) - len(tables)
    print(f"{len(tables)} tables and {catalogue_count} catalogues: no problems.")
    return 0


def _list(library: Library, tables: Sequence[Table], as_json: bool) -> None:
    for reason in library.unreadable.values():
        warn(reason)
    if as_json:
        print_json({"tables": [heading_as_json(table) for table in tables]})
    else:
        rows = [(table.id, str(table.dice), table.source, table.name) for table in tables]
        print_lines(columns(rows))


def _roll(library: Library, arguments: Namespace) -> None:
    table = library.table(arguments.id)
    random = Random(arguments.seed)
    results = [
        roll_freely(library, table, random, template_of=template_of) for _ in range(arguments.times)
    ]
    if arguments.json:
        rolls = [{"value": result.value, "text": result.text} for result in results]
        print_json({"rolls": rolls})
    else:
        print_lines(f"{table.dice.write(result.value)}  {result.text}" for result in results)


def _show(file: Catalogue, as_json: bool) -> None:
    if as_json:
        print_json({"tables": [table_as_json(file)]})
    else:
        print_lines(table_as_lines(file))
