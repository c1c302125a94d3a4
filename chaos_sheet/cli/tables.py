"""`table list`, `table show` and `table check`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable
from typing import Any

from chaos_sheet.cli.table_output import as_json, as_lines, heading_as_json
from chaos_sheet.domain.table_check import problems
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Table
from chaos_sheet.exchange.sheet_export.stat_block import columns, printable


def run_table_command(arguments: Namespace, library: Library) -> int:
    if arguments.action in ("import", "export"):
        # Only when wanted: the other commands start sooner without the readers.
        from chaos_sheet.cli.table_exchange import run_exchange

        return run_exchange(arguments, library)
    tables = [file for file in library if isinstance(file, Table)]
    if arguments.action == "check":
        found = problems(library)
        for problem in found:
            print(printable(str(problem)), file=sys.stderr)
        if not found:
            catalogues = len(list(library)) - len(tables)
            print(f"{len(tables)} tables and {catalogues} catalogues: no problems.")
        return 1 if found else 0
    if arguments.action == "list":
        for reason in library.unreadable.values():
            print(f"chaos-sheet: warning: {printable(reason)}", file=sys.stderr)
        rows = [(table.id, str(table.dice), table.source, table.name) for table in tables]
        _print(map(heading_as_json, tables) if arguments.json else columns(rows), arguments.json)
    else:
        file = library.catalogue(arguments.id)
        _print([as_json(file)] if arguments.json else as_lines(file), arguments.json)
    return 0


def _print(items: Iterable[Any], in_json: bool) -> None:
    print(
        json.dumps({"tables": list(items)}, indent=2)
        if in_json
        else "\n".join(map(printable, items))
    )
