"""The export of a catalogue, and its import with no questions asked."""

from pathlib import Path

from attrs import evolve, fields_dict

from chaos_sheet.controllers.packs.catalogue_columns import field_columns_of
from chaos_sheet.controllers.packs.catalogue_reader import CatalogueReader
from chaos_sheet.controllers.packs.installed import InstalledPack, combined, overlay, start_own_pack
from chaos_sheet.controllers.packs.merge import Merged, merge_unasked
from chaos_sheet.controllers.packs.schema import Schema
from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.engine.library import Library, Pack
from chaos_sheet.engine.tables import Catalogue, Entry, Table
from chaos_sheet.errors import UserError
from chaos_sheet.exchange.plain_grids import grids_in_file
from chaos_sheet.exchange.table_export import grid_as_csv, grid_as_markdown
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.packs import path_of, write_table

CATALOGUE_FORMATS = ("md", "csv")
_MOST_PROBLEMS_LISTED = 20


def is_catalogue(library: Library, id: str | None) -> bool:
    """Returns whether the id is that of a file which is not rolled on."""
    file = library.find(id or "")
    return file is not None and not isinstance(file, Table)


def catalogue_text(file: Catalogue, format: str, library: Library) -> str:
    """Returns a catalogue as "md" or "csv", with a column for each field that any entry uses."""
    if format not in CATALOGUE_FORMATS:
        raise UserError(f"{file.id} is a catalogue, which is exported as md or csv.")
    schema = Schema(file.id.partition("/")[0], library)
    entries = [schema.write(entry) for entry in file.entries]
    usual_gives = tables_of(file.id).vocabulary.default_gives(file.id) or ""
    columns = []
    for column in field_columns_of(file, schema):
        cells = [column.cell(data) for data in entries]
        unsaid = usual_gives if column.key == "gives" else ""
        if column.key in ("name", "text") or any(cell != unsaid for cell in cells):
            columns.append([column.heading, *cells])
    rows = list(zip(*columns, strict=True))
    if format == "csv":
        return grid_as_csv(rows)
    return grid_as_markdown(file.name, (file.text, file.credit), rows)


def figures_in_words(file: Catalogue, library: Library) -> dict[str, str]:
    """Returns by id the fields that only this kind of entry has, such as a profile or a cost."""
    schema = Schema(file.id.partition("/")[0], library)
    columns = [
        column
        for column in field_columns_of(file, schema)
        if column.field.key not in fields_dict(Entry)
    ]
    figures = {}
    for entry in file.entries:
        data = schema.write(entry)
        cells = {column.heading: "; ".join(column.cell(data).splitlines()) for column in columns}
        pairs = (f"{title}\N{NO-BREAK SPACE}{cell}" for title, cell in cells.items() if cell)
        figures[entry.id] = " · ".join(pairs)
    return figures


def read_catalogue(path: Path, old: Catalogue, library: Library, encoding: str | None) -> Merged:
    """Returns a file's entries laid over a catalogue. Raises `UserError` for any bad cell."""
    grids = grids_in_file(path, encoding)
    try:
        reader = CatalogueReader(grids, old, library)
        # The window shows its guess at the columns before anything is stored, and this cannot.
        if not reader.has_header:
            raise UserError(
                f'{old.id} is a catalogue, so the first row must name the columns, such as "Name".'
            )
        read = reader.read()
    except UserError as error:
        raise UserError(f"{path}: {error}") from error
    if read.problems:
        lines = [f"{path}: {problem.text}" for problem in read.problems[:_MOST_PROBLEMS_LISTED]]
        lines.append(f"Nothing was written. Cells that cannot be read: {len(read.problems):,}.")
        raise UserError("\n".join(lines))
    merged = merge_unasked(old, read.file, library, read.given)
    return evolve(merged, warnings=(*read.notes, *merged.warnings))


def import_catalogue(
    path: Path, id: str, library: Library, folder: Path, encoding: str | None = None
) -> tuple[Merged, Path | None]:
    """Lays a file's entries over a catalogue, and writes those that differ to a pack's folder.

    Returns what was done, and the path written, which is None if nothing differs. If any cell
    cannot be read, it raises `UserError` and writes nothing.
    """
    target = path_of(folder, id)
    pack = InstalledPack.read(folder) if target.exists() else InstalledPack(folder)
    pack.check_readable(id)
    # The pack need not be in use, and what it has already must stay.
    old = Library([Pack([library.catalogue(id)]), pack]).catalogue(id)
    merged = read_catalogue(path, old, library, encoding)
    changes = overlay(merged.file, old)
    if changes is None:
        return merged, None
    if stored := pack.by_id.get(id):
        BackupStore().back_up_table(target, folder.resolve().name, id)
        changes = combined(stored, changes)
    start_own_pack(folder)
    return merged, write_table(folder, changes)
