"""The `table import` and `table export` commands, when the id is a catalogue's."""

import json
import sys
from argparse import Namespace
from io import TextIOWrapper

from chaos_sheet.controllers.packs.catalogue_exchange import (
    catalogue_text,
    export_catalogue,
    import_catalogue,
)
from chaos_sheet.engine.library import Library
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.sheet_export.stat_block import printable


def run_catalogue_exchange(arguments: Namespace, library: Library) -> int:
    """Runs `table import --as` or `table export` for a catalogue, and returns the exit status."""
    if arguments.action == "import":
        _import(arguments, library)
    else:
        _export(arguments, library)
    return 0


def _export(arguments: Namespace, library: Library) -> None:
    file = library.catalogue(arguments.id)
    if arguments.out is None:
        # CSV brings its own line ends, which Windows would otherwise double.
        if isinstance(sys.stdout, TextIOWrapper):
            sys.stdout.reconfigure(newline="")
        sys.stdout.write(catalogue_text(file, arguments.format, library))
    elif arguments.out.suffix.lower() == ".toml":
        raise UserError(f"--out {arguments.out}: that is a table's or a campaign's name.")
    else:
        export_catalogue(file, arguments.format, library, arguments.out)


def _import(arguments: Namespace, library: Library) -> None:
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
        print(json.dumps(report, indent=2))
    else:
        lines = [f"Note: {note}" for note in merged.notes]
        lines.append(f"Wrote {written}" if written else "Nothing differs, so nothing was written.")
        print("\n".join(map(printable, lines)))
