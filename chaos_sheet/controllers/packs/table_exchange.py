"""The import of tables from other formats into a pack, and the export of tables to them."""

from collections.abc import Collection, Container, Iterable, Sequence
from pathlib import Path

from attrs import evolve, frozen

from chaos_sheet.controllers.output_files import check_is_export_or_free
from chaos_sheet.controllers.packs import table_links
from chaos_sheet.controllers.packs.catalogue_exchange import catalogue_text
from chaos_sheet.controllers.packs.effects_in_words import effects_in_words
from chaos_sheet.controllers.packs.exported_tables import (
    original_of,
    states_effects,
    with_stated_effects,
)
from chaos_sheet.controllers.packs.installed import start_own_pack
from chaos_sheet.controllers.packs.merge import merge_unasked
from chaos_sheet.controllers.packs.row_edits import copy_of_table
from chaos_sheet.controllers.packs.row_ids import IdMaker
from chaos_sheet.controllers.packs.table_links import LinkTargets, Target
from chaos_sheet.domain.adjustments.agreement import suggested_effects
from chaos_sheet.domain.game_tables import GameTables
from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.domain.wfrp.enums import NOTHING
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.tables import Catalogue, Effect, Row, Source, Table, make_id, unused_id
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_export import to_csv, to_foundry, to_markdown
from chaos_sheet.exchange.table_import.types import ImportedRow, ImportedTable, note_with_places
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.files import encode, write_atomically
from chaos_sheet.storage.packs import path_of, read_pack, write_table

_WRITERS = {"md": to_markdown, "csv": to_csv, "foundry": to_foundry}


@frozen(kw_only=True)
class Incoming:
    """A table that was read, and what the GM has said of it."""

    read: ImportedTable
    id: str
    name: str
    replaces: Table | None = None
    """The table that has this id now."""
    source: Source = Source.MINE
    page: str = ""
    unlinked: Collection[ImportedRow] = ()
    """The rows whose links he does not want."""

    @property
    def target(self) -> Target:
        return Target(self.id, self.replaces.name if self.replaces else self.name)


@frozen
class Imported:
    """A table that is ready to be stored, with suggestions and notes for the GM to review."""

    table: Table
    suggested: Sequence[Sequence[Effect]]
    """For each row, the plain changes in its words that none of its effects makes."""
    links: Sequence[Sequence[Target]]
    """For each row, the tables that it says to roll on, whether or not the GM wants the links."""
    notes: tuple[str, ...]

    def with_effects(self, chosen: Collection[tuple[int, int]]) -> Table:
        """Returns the table with the chosen suggestions added to its rows' effects.

        Each choice is the index of a row and the index of a suggestion for that row.
        """
        rows = []
        rows_with_suggestions = zip(self.table.entries, self.suggested, strict=True)
        for row_index, (row, suggestions) in enumerate(rows_with_suggestions):
            accepted = [
                effect for index, effect in enumerate(suggestions) if (row_index, index) in chosen
            ]
            rows.append(evolve(row, effects=(*row.effects, *accepted)))
        return evolve(self.table, entries=rows)


def new_id(game: str, name: str, taken: Container[str]) -> str:
    """Returns an id for a new table, numbered if need be so that it hides none that is in use."""
    return unused_id(f"{game}/{make_id(name)}", taken)


def ids_in(library: Library, excluding: Path | None = None) -> set[str]:
    """Returns the ids in use, leaving out those of the files in the pack folder `excluding`."""
    excluded_folder = excluding.resolve() if excluding else None
    ids = set()
    for file in library:
        is_excluded = excluded_folder and Path(file.file).resolve().is_relative_to(excluded_folder)
        if not is_excluded:
            ids.add(file.id)
    return ids | library.unreadable.keys()


def table_at(library: Library, id: str, folder: Path) -> Table | None:
    """Returns the table that an import into this pack would replace. A catalogue is refused."""
    if path_of(folder, id).exists():
        pack_library = Library([read_pack(folder)])
        if id not in pack_library.unreadable:
            library = pack_library
    if any(file.id == id for file in library):
        return library.table(id)
    return None


def link_targets(library: Library, game: str, tables: Iterable[Incoming]) -> LinkTargets:
    """Returns what these tables, imported together, can roll on."""
    imported = [(table.target, (table.read.name, table.read.plan.grid.anchor)) for table in tables]
    return LinkTargets(library, game, imported)


def prepare(incoming: Incoming, targets: LinkTargets, library: Library) -> Imported:
    """Returns a table ready for a pack, laid over any that it replaces with no questions asked."""
    fresh = read_afresh(incoming, targets)
    if incoming.replaces is None:
        return fresh
    merged = merge_unasked(incoming.replaces, fresh.table, library)
    assert isinstance(merged.file, Table)
    adjustments = _game_tables_for(incoming.id).adjustments
    suggestions = [suggested_effects(adjustments, row) for row in merged.file.entries]
    links = [
        found if row.entry.effects == row.read.effects else ()
        for row, found in zip(merged.rows, fresh.links, strict=True)
    ]
    return Imported(merged.file, suggestions, links, (*fresh.notes, *merged.notes))


def read_afresh(incoming: Incoming, targets: LinkTargets) -> Imported:
    """Returns the table under its id, with its links, not yet laid over any that it replaces."""
    game = _game_tables_for(incoming.id)
    roll_on = table_links.roll_effect(incoming.id)
    gives = _usual_gives(game, incoming.id, incoming.replaces)
    row_ids = IdMaker(())
    rows = []
    links = []
    for read_row in incoming.read.rows:
        found = table_links.links_of(read_row, incoming.target, targets) if roll_on else []
        links.append(found)
        name = _with_table_names(read_row.name, read_row, targets)
        row = Row(
            home=incoming.id,
            id=row_ids.make(name),
            name=name,
            text=_with_table_names(read_row.text, read_row, targets),
            source=incoming.source,
            page=incoming.page,
            gives=gives,
            roll=read_row.span,
        )
        if roll_on and found and read_row not in incoming.unlinked:
            effects = tuple(table_links.effect_for(roll_on, link) for link in found)
            row = evolve(row, effects=effects)
            is_only_a_link = table_links.is_only_a_link(row.name, row.text, found)
            if is_only_a_link and NOTHING in game.vocabulary.gives:
                row = evolve(row, gives=NOTHING)
        rows.append(row)
    table = Table(
        id=incoming.id,
        name=incoming.target.name,
        source=incoming.source,
        text=incoming.read.plan.grid.text,
        dice=incoming.read.dice,
        entries=rows,
    )
    notes = _notes_on_links(incoming, links)
    library = targets.library
    original = incoming.replaces or original_of(incoming.read, incoming.id, library)
    if states_effects(incoming.read):
        table, unread = with_stated_effects(table, incoming.read, original, targets)
        table = _without_unwanted_links(table, incoming)
        notes += note_with_places("These are not understood, so make them in the row panel", unread)
    if incoming.replaces:
        # The review of each row offers the plain changes.
        return Imported(table, [() for _ in rows], links, notes)
    if original:
        copy = copy_of_table(original, table.id, table.name)
        merged = merge_unasked(copy, table, library).file
        assert isinstance(merged, Table)
        table = merged
        notes += (f"It is an export of {original.name}, whose rows keep all else that they have.",)
    suggestions = []
    for number, row in enumerate(table.entries):
        is_copied = original is not None and row.id in original.by_id
        suggestions.append([] if is_copied else suggested_effects(game.adjustments, row))
        if is_copied and not row.effects and incoming.read.rows[number] not in incoming.unlinked:
            links[number] = []
    return Imported(table, suggestions, links, notes)


def _without_unwanted_links(table: Table, incoming: Incoming) -> Table:
    rows = []
    for row, read_row in zip(table.entries, incoming.read.rows, strict=True):
        if read_row in incoming.unlinked:
            effects = [effect for effect in row.effects if not isinstance(effect, RollOn)]
            row = evolve(row, effects=tuple(effects))
        rows.append(row)
    return evolve(table, entries=rows)


def _with_table_names(words: str, row: ImportedRow, targets: LinkTargets) -> str:
    """Returns a row's words with the name of its table in place of each link to an anchor."""
    for link in row.links:
        if not link.has_own_label and (target := targets.find(link.target)):
            words = words.replace(link.label, target.name)
    return words


def _notes_on_links(incoming: Incoming, links: Sequence[Sequence[Target]]) -> tuple[str, ...]:
    has_effects_column = states_effects(incoming.read)
    not_linked = []
    for row, found in zip(incoming.read.rows, links, strict=True):
        is_stated = row.effects and has_effects_column
        if not found and not is_stated and table_links.speaks_of_table(row):
            not_linked.append(str(row.span))
    if table_links.roll_effect(incoming.id):
        reason = "no table has that name, or the roll is under a condition"
    else:
        reason = "this game's tables cannot roll on others"
    return note_with_places(f"Some rows are not linked, since {reason}", not_linked)


def store(tables: Sequence[Table], folder: Path, replace: bool) -> list[Path]:
    """Writes tables into a pack's folder, and returns their paths.

    With `replace`, files that are already there are backed up and overwritten. Without it, nothing
    is written and `UserError` is raised if any of them would change.
    """
    existing = [table for table in tables if path_of(folder, table.id).exists()]
    if existing and not replace:
        stored_files = {file.id: file for file in read_pack(folder).files}
        for table in existing:
            old = stored_files.get(table.id)
            if not (isinstance(old, Table) and _content(old) == _content(table)):
                raise UserError(
                    f"{path_of(folder, table.id)}: a different table is already there, so "
                    f"nothing was written. To replace it, add --as {table.id}."
                )
    if replace:
        for table in existing:
            BackupStore().back_up_table(path_of(folder, table.id), folder.resolve().name, table.id)
    start_own_pack(folder)
    for table in tables:
        if replace or table not in existing:
            write_table(folder, table)
    return [path_of(folder, table.id) for table in tables]


def export_text(file: Catalogue, library: Library, format: str) -> str:
    if isinstance(file, Table):
        return _WRITERS[format](file, effects_in_words(file, library))
    return catalogue_text(file, format, library)


def export_table(file: Catalogue, library: Library, format: str, path: Path) -> None:
    check_is_export_or_free(path)
    # Excel reads a CSV file as UTF-8 only if it starts with this mark, and Foundry refuses one.
    byte_order_mark = "\ufeff" if format == "csv" else ""
    write_atomically(path, encode(path, byte_order_mark + export_text(file, library, format)))


def _game_tables_for(id: str) -> GameTables:
    path_of(Path(), id)  # Raises UserError if the id is malformed.
    return tables_of(id)


def _usual_gives(game: GameTables, id: str, over: Table | None) -> str:
    """Returns the `gives` for the new rows of a table.

    Unless the game has a default for the table, they follow the old rows if those agree. So new
    rows of a table of details, such as kinds of horn, are details too.
    """
    if default := game.vocabulary.default_gives(id):
        return default
    if over:
        old_kinds = {row.gives for row in over.entries} - {NOTHING}
        if len(old_kinds) == 1:
            return old_kinds.pop()
    return "gift" if "gift" in game.vocabulary.gives else ""


def _content(table: Table) -> object:
    """Returns the parts of a table that count when two are compared."""
    # Not the source, which was "house" in the tables that earlier versions imported.
    rows = [evolve(row, source=Source.MINE) for row in table.entries]
    return table.name, table.text, table.dice, rows
