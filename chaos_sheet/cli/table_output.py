"""A table as lines of text, and as JSON."""

from collections.abc import Iterator
from typing import Any

from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Catalogue, Entry, Row, Table
from chaos_sheet.exchange.sheet_export.stat_block import columns


def heading_as_json(file: Catalogue) -> dict[str, Any]:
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

    return heading_as_json(file) | {"rows": list(map(row, file.entries))}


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
