"""Tables that were read from other formats, made ready for a pack; and tables written out."""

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
from chaos_sheet.engine.tables import Effect, Row, Source, Table, make_id
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.table_export import to_csv, to_foundry, to_markdown
from chaos_sheet.exchange.table_import.types import ReadRow, ReadTable, noted
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.files import encode, write_safely
from chaos_sheet.storage.packs import PackKind, path_of, read_pack, write_kind, write_table
from chaos_sheet.storage.paths import own_packs_folder

_WRITERS = {"md": to_markdown, "csv": to_csv, "foundry": to_foundry}


@frozen
class Imported:
    table: Table
    suggested: Sequence[Sequence[Effect]]
    """For each row, the plain changes in its words that none of its effects makes."""
    notes: tuple[str, ...]
    """What became of the rows of the table that it replaces."""

    def with_effects(self, chosen: Collection[tuple[int, int]]) -> Table:
        """The table with some of the suggestions, given by row and by number within the row."""
        rows = [
            evolve(row, effects=(*row.effects, *(e for m, e in enumerate(own) if (n, m) in chosen)))
            for n, (row, own) in enumerate(zip(self.table.entries, self.suggested, strict=True))
        ]
        return evolve(self.table, entries=rows)


def new_id(game: str, name: str, taken: Container[str]) -> str:
    """An id for a new table, which must not hide one that is in use."""
    stem = id = f"{game}/{make_id(name)}"
    number = 1
    while id in taken:
        number += 1
        id = f"{stem}-{number}"
    return id


def ids_in(library: Library, but_for: Path | None = None) -> set[str]:
    """The ids in use, but for those of the files in one pack."""
    spared = but_for and but_for.resolve()
    files = (f for f in library if not (spared and Path(f.file).resolve().is_relative_to(spared)))
    return {file.id for file in files} | library.unreadable.keys()


def table_at(library: Library, id: str, folder: Path) -> Table | None:
    """The table that an import into this pack would replace. A catalogue is refused."""
    if path_of(folder, id).exists():
        pack = Library([read_pack(folder)])
        library = library if id in pack.unreadable else pack
    return library.table(id) if any(file.id == id for file in library) else None


def prepare(read: ReadTable, id: str, over: Table | None = None) -> Imported:
    """Over another table it keeps that one's name, and what rows of the same name do."""
    game = _game_of(id)
    namesakes: dict[str, deque[Row]] = defaultdict(deque)
    for old in over.entries if over else ():
        namesakes[_key(old.name)].append(old)
    ids = _Ids(over.by_id if over else ())
    gives = _usual_gives(game, id, over)
    rows = []
    matched = 0
    latest: dict[str, Row] = {}
    changes: list[str] = []
    for each in read.rows:
        key = _key(each.name)
        if namesakes[key]:
            row = latest[key] = namesakes[key].popleft()
        elif key in latest:
            row = evolve(latest[key], id=ids.make(each.name))
        else:
            row = _new_row(each, id, ids.make(each.name), gives)
        matched += key in latest
        reworded = evolve(row, roll=each.span, name=each.name, text=each.text, source=Source.HOUSE)
        settled = effects_follow_words(game.adjustments, row, reworded)
        rows.append(settled.entry)
        changes += (f"{each.name}: {note}" for note in settled.notes)
    table = Table(
        id=id,
        name=over.name if over else read.name,
        source=Source.HOUSE,
        text=read.plan.grid.text,
        dice=read.dice,
        entries=rows,
    )
    lost = [row.name for left in namesakes.values() for row in left]
    kept = [f"Rows that keep the effects of their namesakes: {matched}."] if over else []
    notes = (
        *kept,
        *changes,
        *noted("Rows with no namesake here are gone, with their effects", lost),
    )
    return Imported(table, [suggested_effects(game.adjustments, row) for row in rows], notes)


def store(tables: Sequence[Table], folder: Path, replace: bool) -> list[Path]:
    """Unless told to `replace`, it writes nothing if any of them would change a file."""
    there = [table for table in tables if path_of(folder, table.id).exists()]
    if there and not replace:
        held = {file.id: file for file in read_pack(folder).files}
        for table in there:
            old = held.get(table.id)
            if not (isinstance(old, Table) and _content(old) == _content(table)):
                raise UserError(
                    f"{path_of(folder, table.id)}: a different table is already there, so "
                    f"nothing was written. To replace it, add --as {table.id}."
                )
    if replace:
        for table in there:
            BackupStore().keep_table(path_of(folder, table.id), folder.resolve().name)
    if not folder.exists() and folder.resolve().parent == own_packs_folder().resolve():
        write_kind(folder, PackKind.OWN)
    for table in tables:
        if replace or table not in there:
            write_table(folder, table)
    return [path_of(folder, table.id) for table in tables]


def export_text(table: Table, format: str) -> str:
    return _WRITERS[format](table)


def export_table(table: Table, format: str, path: Path) -> None:
    check_is_export_or_free(path)
    # Excel reads a CSV file as UTF-8 only if it starts with this mark, and Foundry refuses one.
    mark = "\ufeff" if format == "csv" else ""
    write_safely(path, encode(path, mark + export_text(table, format)))


class _Ids:
    """Counts each stem's uses, so that many rows of one name cost no more than as many others."""

    def __init__(self, taken: Collection[str]) -> None:
        self._taken = set(taken)
        self._uses = defaultdict[str, int](int)

    def make(self, name: str) -> str:
        id = stem = make_id(name)
        while id in self._taken:
            self._uses[stem] += 1
            id = f"{stem}-{self._uses[stem] + 1}"
        self._taken.add(id)
        return id


def _game_of(id: str) -> GameTables:
    path_of(Path(), id)  # Refuses what is no id.
    return tables_of(id)


def _usual_gives(game: GameTables, id: str, over: Table | None) -> str:
    """New rows of a table of details, such as a kind of horn, are details too."""
    usual = "gift" if "gift" in game.vocabulary.gives else ""
    kinds = {row.gives for row in over.entries} - {"nothing"} if over else set()
    return game.vocabulary.default_gives(id) or (kinds.pop() if len(kinds) == 1 else usual)


def _new_row(read: ReadRow, home: str, id: str, gives: str) -> Row:
    return Row(home=home, id=id, name=read.name, source=Source.HOUSE, gives=gives, roll=read.span)


def _key(name: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", name.casefold()))) or name


def _content(table: Table) -> object:
    return table.name, table.text, table.dice, list(table.entries)
