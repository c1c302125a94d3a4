"""The `table import` command, when the id is a catalogue's."""

from argparse import Namespace

from attrs import evolve

from chaos_sheet.cli.output import print_json, print_lines
from chaos_sheet.cli.table_output import table_as_lines
from chaos_sheet.controllers.packs.catalogue_exchange import import_catalogue, read_catalogue
from chaos_sheet.engine.library import Library


def run_catalogue_import(arguments: Namespace, library: Library) -> None:
    """Prints how a file reads and, given `--into`, writes its entries to that pack."""
    written = None
    if arguments.into is None:
        old = library.catalogue(arguments.id)
        merged = read_catalogue(arguments.file, old, library, arguments.encoding)
    else:
        merged, written = import_catalogue(
            arguments.file, arguments.id, library, arguments.into, arguments.encoding
        )
    if arguments.json:
        entries = [
            {"id": row.entry.id, "name": row.entry.name, "new": row.old is None}
            for row in merged.rows
        ]
        paths = [str(written)] if written else []
        report = {"id": arguments.id, "entries": entries, "notes": merged.notes, "written": paths}
        print_json(report)
    else:
        lines: list[str] = []
        if arguments.into is None:
            lines += table_as_lines(evolve(merged.file, entries=[row.entry for row in merged.rows]))
        lines += [f"Note: {note}" for note in merged.notes]
        if written:
            lines.append(f"Wrote {written}")
        elif arguments.into:
            lines.append("Nothing differs, so nothing was written.")
        print_lines(lines)
