"""`table list`, `table show` and `table check`."""

import json
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from typing import Any

from chaos_sheet.domain.table_check import problems
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Catalogue, Entry, Row, Table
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
        _print(map(_heading, tables) if arguments.json else columns(rows), arguments.json)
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


def _heading(file: Catalogue) -> dict[str, Any]:
    table = file if isinstance(file, Table) else None
    return {
        "id": file.id,
        "name": file.name,
        "dice": table and str(table.dice),
        "source": file.source.value,
        "credit": file.credit,
        "gaps": list(map(_ends, table.gaps)) if table else [],
        "overlaps": list(map(_ends, table.overlaps)) if table else [],
    }


def as_json(file: Catalogue) -> dict[str, Any]:
    def row(entry: Entry) -> dict[str, Any]:
        words = {"id": entry.id, "name": entry.name, "text": entry.text, "source": entry.source}
        if isinstance(file, Table) and isinstance(entry, Row):
            return {**_ends(entry.roll), **words, "chance": float(file.chance(entry))}
        return words

    return _heading(file) | {"rows": list(map(row, file.entries))}


def _ends(span: Span) -> dict[str, int | None]:
    return {"low": span.low, "high": span.high}


def as_lines(file: Catalogue) -> Iterator[str]:
    def words(entry: Entry) -> str:
        source = "" if entry.source is file.source else f" [{entry.source}]"
        return f"{entry.name}{source}: {entry.text}".removesuffix(": ")

    yield f"{file.name} ({file.dice if isinstance(file, Table) else 'catalogue'}, {file.source})"
    yield from filter(None, (file.text, file.credit))
    yield ""
    if isinstance(file, Table):
        rows = [
            (file.write(r.roll), f"{float(file.chance(r)):6.1%}", words(r)) for r in file.entries
        ]
        yield from columns(rows)
        yield from (f"Gap: {gap}" for gap in file.gaps)
        yield from (f"Overlap: {overlap}" for overlap in file.overlaps)
    else:
        yield from columns([(entry.id, words(entry)) for entry in file.entries])
