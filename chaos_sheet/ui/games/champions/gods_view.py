"""The workshop's page on which the whole of a god is edited."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QAction, QColor, QIcon, QPixmap
from PySide6.QtWidgets import QColorDialog, QLayout

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.live_schema import LiveSchema
from chaos_sheet.controllers.packs.row_edits import after_edit
from chaos_sheet.controllers.packs.schema import Data, Field, Shape
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.god_edits import files_after_edit, own_mark
from chaos_sheet.domain.games.champions.house_rules import GAME
from chaos_sheet.domain.games.champions.new_god import own_story_tables
from chaos_sheet.domain.games.champions.story.lines import StoryPart
from chaos_sheet.domain.games.champions.story.tables import story_table_id
from chaos_sheet.engine.tables import Entry, Table
from chaos_sheet.errors import UserError
from chaos_sheet.ui.games.champions.gifts_list import GiftsList
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.shell.sheet_page import two_halves
from chaos_sheet.ui.widgets.basics import (
    STRETCH,
    Part,
    action_button,
    button,
    column,
    label,
    panel,
    row,
)
from chaos_sheet.ui.widgets.fields import combo, refill
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.workshop.field_editors import RecordEditor, scrolling
from chaos_sheet.ui.workshop.field_help import FieldHelp
from chaos_sheet.ui.workshop.value_editors import Editor


class GodsView(View):
    """One god's name, mark, gifts, beasts, spells and deeds. Each change is an undo step."""

    def __init__(self, pack_editor: PackEditor, new_god: QAction) -> None:
        super().__init__()
        self._schema = LiveSchema(GAME, pack_editor)
        self._gods: Mapping[str, Entry] = {}
        self._headings: list[Heading] = []
        self._forms: list[RecordEditor] = []
        self.editors: dict[str, Editor] = {}
        """The editors of the god's own fields, by key."""
        self.chooser = combo("God")
        self.chooser.setMinimumContentsLength(18)
        self.new = action_button(new_god)
        self.colour = button("Colour…", self._choose_colour)
        self.notice = label(style="warning")
        self.mark = self._record_editor(Entry, "text", "effects")
        self.gifts = GiftsList(self._schema)
        self.story_source = label(style="faint")
        self.stories = button("", self._open_story_tables, style="link")
        self._arrange()
        for key, editor in self.editors.items():
            editor.changed.connect(partial(self._edit_god, key))
        for key, editor in self.mark.parts.items():
            editor.changed.connect(partial(self._edit_mark, key))
        self.chooser.currentIndexChanged.connect(self._show_god)
        self.gifts.table_wanted.connect(self.subject_wanted)

    @property
    def god(self) -> God:
        """Returns the god on show."""
        return self._schema.library.entry(f"{table_ids.GODS}/{self.chooser.currentData()}", God)

    def choose(self, god_id: str) -> None:
        self.refresh()
        self.chooser.setCurrentIndex(self.chooser.findData(god_id))

    def refresh(self) -> None:
        self._schema.show_file(table_ids.GODS)
        file = self._schema.library.find(table_ids.GODS)
        gods = file.by_id if file else {}
        changed_ids = [id for id, god in gods.items() if god != self._gods.get(id)]
        self._gods = gods
        refill(self.chooser, ((god.name, id) for id, god in gods.items()))
        # An undo may have changed another god than the one on show.
        if len(changed_ids) == 1:
            with QSignalBlocker(self.chooser):
                self.chooser.setCurrentIndex(self.chooser.findData(changed_ids[0]))
        self._area.setVisible(bool(gods))
        self.colour.setEnabled(bool(gods))
        if gods:
            self._show_god()
        else:
            self._warn(self._schema.library.unreadable.get(table_ids.GODS, "There are no gods."))

    def _record_editor(self, kind: type, *keys: str) -> RecordEditor:
        fields = {field.key: field for field in self._schema.fields(kind)}
        parts = tuple(fields[key] for key in keys)
        editor = RecordEditor(self._schema, Field("god", Shape.RECORD, parts=parts))
        editor.align_captions(116)
        editor.wrap_long_rows()
        return editor

    def _form(self, *keys: str) -> RecordEditor:
        """Returns a form for some of the god's own fields."""
        form = self._record_editor(God, *keys)
        self._forms.append(form)
        self.editors |= form.parts
        return form

    def _section(self, title: str, *parts: Part) -> QLayout:
        heading = Heading(title, 1.4)
        self._headings.append(heading)
        return column(heading, *parts, spacing=6)

    def _arrange(self) -> None:
        left = column(
            self._form("name", "text", "number", "names"),
            self._section("His mark", self.mark, self._form("mark")),
            self._section("What he rewards", self._form("deeds", "taboos")),
            self._section("His other favours", self._form("first_attribute", "favour", "prince")),
            STRETCH,
        )
        beasts = self._form("riding_beast", "hunting_beast", "spells", "abhors_magic", "pack")
        right = column(
            self._section("His beasts and spells", beasts),
            self._section("His champions' stories", self.story_source, row(self.stories, STRETCH)),
            self._section("His gifts", self._form("gifts"), self.gifts),
            STRETCH,
        )
        halves = two_halves(left, right)
        self._area = scrolling(panel(halves, "page"))
        self._title = Heading("Gods", 2.4)
        self._headings.append(self._title)
        top = row(self._title, self.chooser, self.colour, self.new)
        top.setStretch(0, 1)
        # The notice is below the form, so that showing it moves no button from under the mouse.
        layout = column(top, self._area, self.notice, FieldHelp(self, 1), margin=14)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def _show_god(self) -> None:
        god = self.god
        library = self._schema.library
        self._warn("")
        # His own spells are learnt only from him, and not drawn for any wizard.
        self._schema.suggestions[table_ids.SPELLS] = {"school": god.id}
        self._title.set_text(god.name)
        for heading in self._headings:
            heading.set_colour(god.colour)
        swatch = QPixmap(32, 32)
        swatch.fill(QColor(god.colour))
        self.colour.setIcon(QIcon(swatch))
        data = self._schema.write(god)
        for form in self._forms:
            form.set_value(data)
        mark = own_mark(library, god)
        self.mark.setVisible(mark is not None)
        self.mark.set_value(self._schema.write(mark) if mark else None)
        gifts = library.find(god.gifts or "")
        self.gifts.setVisible(isinstance(gifts, Table))
        if isinstance(gifts, Table):
            self.gifts.show_table(gifts)
        if library.find(story_table_id(god.id, StoryPart.MOTIVE)):
            self.story_source.setText("They are rolled on his own tables.")
            self.stories.setText("Open his story tables")
        else:
            self.story_source.setText("They are rolled on the tables for any god.")
            self.stories.setText("Give him copies of those, to rewrite")

    def _open_story_tables(self) -> None:
        """Turns to his first story table, having made his tables if he had none."""
        god = self.god
        first_id = story_table_id(god.id, StoryPart.MOTIVE)
        library = self._schema.library
        with report_user_errors(self, "His story tables cannot be made."):
            if library.find(first_id) is None:
                self._schema.put(f"Add story tables for {god.name}", own_story_tables(library, god))
            self.subject_wanted.emit(first_id)

    def _warn(self, text: str) -> None:
        self.notice.setText(text)
        self.notice.setVisible(bool(text))

    def _choose_colour(self) -> None:
        chosen = QColorDialog.getColor(QColor(self.god.colour), self, "His colour")
        if chosen.isValid():
            with report_user_errors(self):
                self._put_god({"colour": chosen.name()})

    def _edit_god(self, key: str) -> None:
        try:
            self._put_god({key: self.editors[key].checked_value()})
        except UserError as error:
            self._warn(str(error))

    def _put_god(self, changes: Data) -> None:
        old = self.god
        new = after_edit(old, self._schema.changed(old, changes)).entry
        assert isinstance(new, God)
        if new != old:
            self._schema.put(f"Edit {new.name}", files_after_edit(self._schema.library, old, new))

    def _edit_mark(self, key: str) -> None:
        old = own_mark(self._schema.library, self.god)
        if old is None:
            return
        try:
            edited = after_edit(old, self._schema.changed(old, {key: self.mark.parts[key].value()}))
            if edited.entry != old:
                self._schema.put_entry(f"Edit {old.name}", edited.entry)
                self._warn(" ".join(edited.notes))
        except UserError as error:
            self._warn(str(error))
