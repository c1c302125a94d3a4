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
    """Returns a table or a catalogue as a sheet of its own."""
    block: Block
    if isinstance(file, Table):
        columns = (str(file.dice), "Result", "Effect")
        rows = tuple(
            (Figure(file.write(row.roll)), Figure(row.name), Figure(row.text))
            for row in file.entries
        )
        block = Grid(columns, rows)
    else:
        block = RuleList(tuple(Rule(entry.name, entry.text) for entry in file.entries))
    introduction = (Paragraph(file.text),) if file.text else ()
    about = Section("about", "", introduction, wide=True)
    listed = Section("rows", "", (block,), wide=isinstance(file, Table))
    credit = (file.credit,) if file.credit else ()
    return Sheet(
        file.name, f"Source: {file.source.words}", None, sigil_for(file.id), credit, (about, listed)
    )


def table_section(table: Table, topic: str = "") -> Section:
    """Returns a table as a section that is narrow enough for one column of two."""
    rules = (Rule(row.name, row.text, roll=table.write(row.roll)) for row in table.entries)
    return Section(table.id, f"{table.name} ({table.dice})", (RuleList(tuple(rules)),), topic=topic)
