"""Tables as sheet blocks."""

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
from chaos_sheet.engine.tables import Catalogue, Table


def table_sheet(file: Catalogue) -> Sheet:
    block: Block = RuleList(tuple(Rule(entry.name, entry.text) for entry in file.entries))
    if isinstance(file, Table):
        rows = ((file.write(row.roll), row.name, row.text) for row in file.entries)
        columns = str(file.dice), "Result", "Effect"
        block = Grid(columns, tuple(tuple(map(Figure, row)) for row in rows))
    about = Section("about", "", (Paragraph(file.text),) * bool(file.text), wide=True)
    listed = Section("rows", "", (block,), wide=isinstance(file, Table))
    credit = (file.credit,) if file.credit else ()
    return Sheet(
        file.name, f"Source: {file.source}", None, sigil_for(file.id), credit, (about, listed)
    )


def table_section(table: Table, topic: str = "") -> Section:
    """Narrow enough for one column of two."""
    rules = (Rule(row.name, row.text, roll=table.write(row.roll)) for row in table.entries)
    return Section(table.id, f"{table.name} ({table.dice})", (RuleList(tuple(rules)),), topic=topic)
