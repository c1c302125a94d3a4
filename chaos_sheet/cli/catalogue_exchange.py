"""The `table import` command, when the id is a catalogue's."""

from argparse import Namespace

from chaos_sheet.cli.output import print_json, print_lines
from chaos_sheet.controllers.packs.catalogue_exchange import import_catalogue
from chaos_sheet.engine.library import Library
from chaos_sheet.errors import UserError


def run_catalogue_import(arguments: Namespace, library: Library) -> None:
    if arguments.into is None:
        raise UserError("--as needs --into, the pack to write the catalogue to.")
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
        lines = [f"Note: {note}" for note in merged.notes]
        lines.append(f"Wrote {written}" if written else "Nothing differs, so nothing was written.")
        print_lines(lines)
