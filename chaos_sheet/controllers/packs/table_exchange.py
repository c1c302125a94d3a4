"""The import of tables from other formats into a pack, and the export of tables to them."""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Container, Sequence
from pathlib import Path

from attrs import evolve, frozen

from chaos_sheet.controllers.output_files import check_is_export_or_free
from chaos_sheet.domain.adjustments.agreement import effects_follow_words, suggested_effects
from chaos_sheet.domain.game_tables import GameTables
from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Effect, Row, Source, Table, make_id, unused_id
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_export import to_csv, to_foundry, to_markdown
from chaos_sheet.exchange.table_import.types import ImportedRow, ImportedTable, note_with_places
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.files import encode, write_atomically
from chaos_sheet.storage.packs import PackKind, path_of, read_pack, write_kind, write_table
from chaos_sheet.storage.paths import own_packs_folder

_WRITERS = {"md": to_markdown, "csv": to_csv, "foundry": to_foundry}


@frozen
class Imported:
    """A table that is ready to be stored, with suggestions and notes for the GM to review."""

    table: Table
    suggested: Sequence[Sequence[Effect]]
    """For each row, the plain changes in its words that none of its effects makes."""
    notes: tuple[str, ...]
    """What became of the rows of the table that it replaces."""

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


def prepare(read: ImportedTable, id: str, over: Table | None = None) -> Imported:
    """Returns a table that was read from another format, made ready for a pack.

    If it replaces the table `over`, it keeps that table's name, and each row keeps the effects of
    the old row of the same name. Rows that share a name are paired in order, and any extra ones
    copy the last old row of that name.
    """
    game = _game_of(id)
    unmatched: dict[str, deque[Row]] = defaultdict(deque)
    if over:
        for old_row in over.entries:
            unmatched[_name_key(old_row.name)].append(old_row)
    row_ids = _RowIds(over.by_id if over else ())
    gives = _usual_gives(game, id, over)
    rows = []
    matched_count = 0
    last_matched: dict[str, Row] = {}
    effect_notes: list[str] = []
    for read_row in read.rows:
        name = read_row.name
        key = _name_key(name)
        if unmatched[key]:
            row = unmatched[key].popleft()
            last_matched[key] = row
            matched_count += 1
        elif key in last_matched:
            row = evolve(last_matched[key], id=row_ids.make(name))
            matched_count += 1
        else:
            row = _new_row(read_row, id, row_ids.make(name), gives)
        reworded = evolve(
            row, roll=read_row.span, name=name, text=read_row.text, source=Source.HOUSE
        )
        settled = effects_follow_words(game.adjustments, row, reworded)
        rows.append(settled.entry)
        effect_notes += [f"{name}: {note}" for note in settled.notes]
    table = Table(
        id=id,
        name=over.name if over else read.name,
        source=Source.HOUSE,
        text=read.plan.grid.text,
        dice=read.dice,
        entries=rows,
    )

    lost_names = []
    for old_rows in unmatched.values():
        lost_names += [old_row.name for old_row in old_rows]
    notes = []
    if over:
        notes.append(f"Rows that keep the effects of their namesakes: {matched_count}.")
    notes += effect_notes
    notes += note_with_places("Rows with no namesake here are gone, with their effects", lost_names)
    suggestions = [suggested_effects(game.adjustments, row) for row in rows]
    return Imported(table, suggestions, tuple(notes))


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
            BackupStore().back_up_table(path_of(folder, table.id), folder.resolve().name)
    if not folder.exists() and folder.resolve().parent == own_packs_folder().resolve():
        write_kind(folder, PackKind.OWN)
    for table in tables:
        if replace or table not in existing:
            write_table(folder, table)
    return [path_of(folder, table.id) for table in tables]


def export_text(table: Table, format: str) -> str:
    return _WRITERS[format](table)


def export_table(table: Table, format: str, path: Path) -> None:
    check_is_export_or_free(path)
    # Excel reads a CSV file as UTF-8 only if it starts with this mark, and Foundry refuses one.
    byte_order_mark = "\ufeff" if format == "csv" else ""
    write_atomically(path, encode(path, byte_order_mark + export_text(table, format)))


class _RowIds:
    """Makes unique ids for rows.

    It counts the uses of each stem, so that many rows of one name do not take quadratic time.
    """

    def __init__(self, taken: Collection[str]) -> None:
        self._taken = set(taken)
        self._uses = defaultdict[str, int](int)

    def make(self, name: str) -> str:
        stem = make_id(name)
        id = stem
        while id in self._taken:
            self._uses[stem] += 1
            id = f"{stem}-{self._uses[stem] + 1}"
        self._taken.add(id)
        return id


def _game_of(id: str) -> GameTables:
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
        old_kinds = {row.gives for row in over.entries} - {"nothing"}
        if len(old_kinds) == 1:
            return old_kinds.pop()
    return "gift" if "gift" in game.vocabulary.gives else ""


def _new_row(read: ImportedRow, home: str, id: str, gives: str) -> Row:
    return Row(home=home, id=id, name=read.name, source=Source.HOUSE, gives=gives, roll=read.span)


def _name_key(name: str) -> str:
    """Returns a row's name without case or punctuation, for matching it with another."""
    without_apostrophes = re.sub("['’]", "", name.casefold())
    words = re.findall(r"[^\W_]+", without_apostrophes)
    return " ".join(words) or name


def _content(table: Table) -> object:
    """Returns the parts of a table that count when two are compared."""
    return table.name, table.text, table.dice, list(table.entries)
