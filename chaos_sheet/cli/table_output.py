"""A table as lines of text, and as JSON."""

from collections.abc import Iterator
from typing import Any

from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Catalogue, Entry, Row, Table
from chaos_sheet.exchange.sheet_export.stat_block import columns


def heading_as_json(file: Catalogue) -> dict[str, Any]:
    """Returns the JSON data of a table or catalogue, without its rows."""
    table = file if isinstance(file, Table) else None
    return {
        "id": file.id,
        "name": file.name,
        "dice": str(table.dice) if table else None,
        "source": file.source.value,
        "credit": file.credit,
        "gaps": [_span_as_json(gap) for gap in table.gaps] if table else [],
        "overlaps": [_span_as_json(overlap) for overlap in table.overlaps] if table else [],
    }


def table_as_json(file: Catalogue) -> dict[str, Any]:
    """Returns the JSON data of a table or catalogue, with its rows."""
    data = heading_as_json(file)
    data["rows"] = [_entry_as_json(file, entry) for entry in file.entries]
    return data


def _entry_as_json(file: Catalogue, entry: Entry) -> dict[str, Any]:
    data = {"id": entry.id, "name": entry.name, "text": entry.text, "source": entry.source}
    if isinstance(file, Table) and isinstance(entry, Row):
        links = [effect.table for effect in entry.effects if isinstance(effect, RollOn)]
        chance = float(file.chance(entry))
        return {**_span_as_json(entry.roll), **data, "chance": chance, "links": links}
    return data


def _span_as_json(span: Span) -> dict[str, int | None]:
    return {"low": span.low, "high": span.high}


def table_as_lines(file: Catalogue) -> Iterator[str]:
    """Yields a table or catalogue as lines of text: a heading, then its rows in columns."""
    kind = file.dice if isinstance(file, Table) else "catalogue"
    yield f"{file.name} ({kind}, {file.source})"
    if file.text:
        yield file.text
    if file.credit:
        yield file.credit
    yield ""
    if isinstance(file, Table):
        yield from _table_rows_as_lines(file)
    else:
        yield from columns([(entry.id, _describe_entry(file, entry)) for entry in file.entries])


def _table_rows_as_lines(table: Table) -> Iterator[str]:
    cells = []
    for row in table.entries:
        chance = f"{float(table.chance(row)):6.1%}"
        cells.append((table.write(row.roll), chance, _describe_entry(table, row)))
    yield from columns(cells)
    for gap in table.gaps:
        yield f"Gap: {gap}"
    for overlap in table.overlaps:
        yield f"Overlap: {overlap}"


def _describe_entry(file: Catalogue, entry: Entry) -> str:
    """Returns an entry's name and text, with its source if that differs from the file's."""
    source = "" if entry.source is file.source else f" [{entry.source}]"
    return f"{entry.name}{source}: {entry.text}".removesuffix(": ")
