"""Tables as sheet blocks."""

from collections.abc import Mapping

from chaos_sheet.domain.sheets.blocks import (
    Block,
    Figure,
    Grid,
    Paragraph,
    Rule,
    RuleList,
    Section,
    Sheet,
)
from chaos_sheet.domain.sheets.sigil import sigil_for
from chaos_sheet.engine.tables import Catalogue, Entry, Table


def table_sheet(file: Catalogue, effects: Mapping[str, str], figures: Mapping[str, str]) -> Sheet:
    """Returns a table or a catalogue as a sheet.

    By id, `effects` says what each entry does, and `figures` gives a catalogue's other fields.
    """
    block: Block
    if isinstance(file, Table):
        block = _grid(file, effects)
    else:
        block = RuleList(tuple(_rule(entry, effects, figures) for entry in file.entries))
    introduction = (Paragraph(file.text),) if file.text else ()
    about = Section("about", "", introduction, wide=True)
    listed = Section("rows", "", (block,), wide=isinstance(file, Table))
    credit = (file.credit,) if file.credit else ()
    return Sheet(
        file.name, f"Source: {file.source.words}", None, sigil_for(file.id), credit, (about, listed)
    )


def _grid(table: Table, effects: Mapping[str, str]) -> Grid:
    """Returns a table's rows, without the columns that would be empty."""
    rows = table.entries
    columns = {
        str(table.dice): [table.write(row.roll) for row in rows],
        "Result": [row.name for row in rows],
    }
    if any(row.text for row in rows):
        columns["Text"] = [row.text for row in rows]
    if effects:
        columns["Effects and links"] = [_one_line(effects.get(row.id, "")) for row in rows]
    lines = zip(*columns.values(), strict=True)
    return Grid(tuple(columns), tuple(tuple(map(Figure, cells)) for cells in lines))


def _rule(entry: Entry, effects: Mapping[str, str], figures: Mapping[str, str]) -> Rule:
    details = (
        Rule("Figures", figures.get(entry.id, "")),
        Rule("Effects", _one_line(effects.get(entry.id, ""))),
    )
    return Rule(entry.name, entry.text, tuple(detail for detail in details if detail.text))


def _one_line(effects: str) -> str:
    return effects.replace("\n", " ")


def table_section(table: Table, topic: str = "") -> Section:
    """Returns a table as a section that is narrow enough for one column of two."""
    rules = (Rule(row.name, row.text, roll=table.write(row.roll)) for row in table.entries)
    return Section(table.id, f"{table.name} ({table.dice})", (RuleList(tuple(rules)),), topic=topic)
