"""A schema for forms that can also add to the tables that their pickers offer."""

from collections.abc import Sequence
from statistics import mode

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.row_edits import new_row_id
from chaos_sheet.controllers.packs.schema import Data, Field, Schema
from chaos_sheet.domain.catalogue_edits import home_with
from chaos_sheet.domain.wfrp.enums import NOTHING
from chaos_sheet.engine import editing
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Catalogue, Entry, Row, Source, Table, make_id
from chaos_sheet.errors import UserError


class LiveSchema(Schema):
    """A schema that follows the tables in use, and stores changes to them as undo steps.

    Its owner calls `show_file` whenever it refreshes its form.
    """

    def __init__(self, game: str, pack_editor: PackEditor) -> None:
        super().__init__(game, pack_editor.library)
        self.game = game
        self._pack_editor = pack_editor
        self._shown_id = ""
        self.suggestions: dict[str, Data] = {}
        """What a new entry starts with, by the id of its catalogue."""

    def show_file(self, id: str) -> None:
        """Records which file the form belongs to, and catches up with the tables."""
        self._shown_id = id
        self.use_library(self._pack_editor.library)

    def put(self, text: str, files: Sequence[Catalogue]) -> None:
        """Stores the files as one undo step, which counts as a change to the file on show."""
        by_id = {file.id: file for file in files}
        # The workshop turns to the last file of a change, and would leave the form half filled in.
        shown = by_id.pop(self._shown_id, None) or self.library.catalogue(self._shown_id)
        self._pack_editor.put(text, [*by_id.values(), shown])
        self.use_library(self._pack_editor.library)

    def put_entry(self, text: str, entry: Entry) -> None:
        """Stores an entry in place of the one with its id, or else after the others."""
        self.put(text, [home_with(self.library, entry)])

    def can_make(self, field: Field) -> bool:
        """Returns whether a picker for this field can make the table or entry that it names."""
        return field.refers is not None and (field.refers.tables or bool(self.homes_for_new(field)))

    def homes_for_new(self, field: Field) -> list[str]:
        """Returns the ids of the catalogues in which a picker for this field can make an entry."""
        if field.refers is None or field.refers.tables:
            return []
        nouns = self.tables.entry_nouns
        if field.refers.homes:
            return [home for home in field.refers.homes if home in nouns]
        # A picker of anything is for what someone can hold.
        return [home for home in nouns if self._can_be_held(home)]

    def new_table(self, name: str, typed_dice: str, typed_rows: str, gives: str) -> Table:
        """Returns a table with even odds, from lines such as "Horns: curled".

        With no dice, its die has one face for each row.
        """
        id = self._pack_editor.document.installed.free_table_id(self.game, name)
        rows: dict[str, Row] = {}
        for typed_row in filter(str.strip, typed_rows.splitlines()):
            row_name, _, text = typed_row.strip(": \t").partition(":")
            row_id = make_id(row_name, rows)
            rows[row_id] = Row(
                home=id,
                id=row_id,
                name=row_name.strip() or "A new row",
                text=text.strip(),
                source=Source.MINE,
                roll=Span(1, 1),
                gives=gives or self.gives_in(id),
            )
        if not rows:
            raise UserError("A table needs at least one row.")
        dice = parse_dice(typed_dice.strip() or "D6")
        table = Table(id=id, name=name, source=Source.MINE, dice=dice, entries=list(rows.values()))
        if typed_dice.strip():
            return editing.even_odds(table)
        return editing.with_weights(table, table.entries, [1] * len(rows))

    def gives_in(self, home: str) -> str:
        """Returns what a new entry of this file gives: what is usual there."""
        usual = self.tables.vocabulary.default_gives(home)
        file = self.library.find(home)
        if usual is None and file is not None and file.entries:
            return mode(entry.gives for entry in file.entries)
        return usual or ""

    def free_entry_id(self, home: str, name: str) -> str:
        """Returns the id for a new entry of this file."""
        taken = self._pack_editor.document.installed.entry_ids(home)
        if isinstance(self.library.find(home), Table):
            return new_row_id(name, taken)
        return make_id(name, taken)

    def _can_be_held(self, home: str) -> bool:
        kind = self.tables.vocabulary.entry_type(home, rolled=False)
        has_profile = any(field.key == "profile" for field in self.fields(kind))
        return not has_profile and self.gives_in(home) != NOTHING
