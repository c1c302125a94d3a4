"""Reading back a table that was exported from here, and perhaps edited since."""

from attrs import evolve

from chaos_sheet.controllers.packs.effects_in_words import (
    EffectReader,
    effects_in_words,
    unambiguous,
    worded_effects,
)
from chaos_sheet.controllers.packs.merge import TableWithEffects
from chaos_sheet.controllers.packs.row_edits import copy_of_table
from chaos_sheet.controllers.packs.row_ids import match_rows
from chaos_sheet.controllers.packs.table_links import (
    LinkTargets,
    Target,
    effect_for,
    links_of,
    roll_effect,
)
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Effect, Row, Table
from chaos_sheet.exchange.table_import.types import GridShape, ImportedRow, ImportedTable


def states_effects(read: ImportedTable) -> bool:
    """Returns whether a table has a column of effects, as an export has."""
    grid = read.plan.grid
    # Foundry's own tables are given that column too, for their links.
    is_foreign = grid.shape is GridShape.EXACT and not grid.is_own_export
    return not is_foreign and any(row.effects for row in read.rows)


def original_of(read: ImportedTable, new_id: str, library: Library) -> Table | None:
    """Returns the table that an export was made from: the one that has most of its rows."""
    has_effects = states_effects(read)
    if not (read.plan.grid.is_own_export or has_effects):
        return None
    names = {row.name for row in read.rows}
    texts = {row.text for row in read.rows} - {""}
    stated = {row.effects for row in read.rows}
    likeness = {}
    for file in library.in_folder(new_id.partition("/")[0]):
        known_rows = sum(row.name in names or row.text in texts for row in file.entries)
        # An export of a table with effects would have had a column for them.
        fits = has_effects or not any(row.effects for row in file.entries)
        if isinstance(file, Table) and fits and 2 * known_rows > len(read.rows):
            # The rest tell a table from its copies.
            cells = sum((row.name in names) + (row.text in texts) for row in file.entries)
            cells += sum(words in stated for words in effects_in_words(file, library).values())
            likeness[file] = (cells, file.name == read.name, -len(file.entries))
    return max(likeness, key=likeness.__getitem__, default=None)


def with_stated_effects(
    table: Table, read: ImportedTable, original: Table | None, targets: LinkTargets
) -> tuple[TableWithEffects, list[str]]:
    """Returns the table with the effects that its column states, and the lines that give none.

    A row with such a line keeps the effects that it has in the `original`.
    """
    library = targets.library
    roll_on = roll_effect(table.id)
    own_target = Target(table.id, table.name)
    worded: list[list[tuple[str, Effect]]] = []
    old_rows = original.entries if original else ()
    if original:
        # The copy's effects are taken, so that a row which rolls again does so on the new table.
        copies = copy_of_table(original, table.id, table.name).entries
        for old, copy in zip(old_rows, copies, strict=True):
            sentences = [sentence for sentence, _ in worded_effects(old, library)]
            worded.append(list(zip(sentences, copy.effects, strict=True)))
    in_original = unambiguous(pair for pairs in worded for pair in pairs)
    reader = EffectReader(table.id.partition("/")[0], library)
    unread: list[str] = []

    def effects_of(read_row: ImportedRow, own: list[tuple[str, Effect]]) -> list[Effect]:
        lines = read_row.effects.splitlines()
        old_effects = [effect for _, effect in own]
        if lines == [sentence for sentence, _ in own]:
            return old_effects
        effects = []
        unread_before = len(unread)
        for line in lines:
            links = links_of(evolve(read_row, effects=line), own_target, targets)
            if effect := dict(own).get(line) or in_original.get(line):
                effects.append(effect)
            elif roll_on and links:
                effects += [effect_for(roll_on, link) for link in links]
            elif effect := reader.read(line):
                effects.append(effect)
            else:
                unread.append(f'{read_row.name}: "{line}"')
        return old_effects if own and len(unread) > unread_before else effects

    rows: list[Row] = []
    matches = match_rows(old_rows, table.entries)
    for row, read_row, match in zip(table.entries, read.rows, matches, strict=True):
        # A new row with an empty cell keeps the links in its words.
        if read_row.effects or match is not None:
            effects = effects_of(read_row, [] if match is None else worded[match])
            row = evolve(row, effects=tuple(effects))
        rows.append(row)
    stated = TableWithEffects(
        id=table.id,
        name=table.name,
        source=table.source,
        text=table.text,
        dice=table.dice,
        entries=rows,
    )
    return stated, unread
