"""The panels beside the grid: the row, the odds, a trial, and what has changed."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.schema import Field, Schema, Shape
from chaos_sheet.controllers.play.trial import try_out
from chaos_sheet.domain.differences import Difference, differences
from chaos_sheet.domain.sheets.blocks import Figure
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.outcomes import Path, final_results
from chaos_sheet.engine.tables import Catalogue, Entry, Table
from chaos_sheet.errors import UserError
from chaos_sheet.ui.models.figures import FigureModel
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, line, rich_history_item
from chaos_sheet.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    ignore_double_clicks,
    label,
    panel,
    row,
)
from chaos_sheet.ui.widgets.fields import combo, refill
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.widgets.row_table import RowTable
from chaos_sheet.ui.widgets.verdicts import fine_percent
from chaos_sheet.ui.workshop.entries_model import is_in_grid
from chaos_sheet.ui.workshop.field_editors import RecordEditor, editor_for
from chaos_sheet.ui.workshop.value_editors import Editor


class Panel(QWidget):
    """The base class of the tabs beside the grid. Each shows something of the open file."""

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__()
        self.pack_editor = pack_editor

    def show_file(self, file: Catalogue, entry: Entry | None, schema: Schema) -> None:
        """Shows a file, in which `entry` is the selected row."""
        self.file = file
        self.entry = entry
        self.schema = schema
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError


class RowPanel(Panel):
    """A form for those fields of the selected row that have no column in the grid."""

    edited = Signal(object)
    refused = Signal(str)

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__(pack_editor)
        self._fields: tuple[Field, ...] = ()
        self.editors: dict[str, Editor] = {}
        self._name = Heading()
        self._text = label()
        self._scroll = QScrollArea()
        self._scroll.setWidgetResizable(True)
        self.setLayout(column(self._name, self._text, self._scroll, margin=10, spacing=6))

    def refresh(self) -> None:
        entry = self.entry
        self._name.set_text(entry.name if entry else "No row chosen")
        self._text.setText(entry.text if entry else "")
        self._text.setVisible(bool(self._text.text()))
        self._scroll.setVisible(entry is not None)
        fields = tuple(field for field in self.schema.fields_of(self.file) if not is_in_grid(field))
        if fields != self._fields:
            self._build(fields)
        data = self.schema.write(entry) if entry else {}
        for key, editor in self.editors.items():
            editor.schema = self.schema
            editor.set_value(data.get(key))

    def _build(self, fields: tuple[Field, ...]) -> None:
        self._fields = fields
        effects_field = next(field for field in fields if field.key == "effects")
        other_fields = tuple(field for field in fields if field is not effects_field)
        effects_editor = editor_for(self.schema, effects_field)
        others_editor = RecordEditor(self.schema, Field("row", Shape.RECORD, parts=other_fields))
        self.editors = {"effects": effects_editor, **others_editor.parts}
        for key, editor in self.editors.items():
            editor.changed.connect(partial(self._change, key))
        # The old form may be in the middle of sending a change, so it is not deleted yet.
        if old_form := self._scroll.takeWidget():
            old_form.setParent(self)
            old_form.deleteLater()
        caption = label("Effects", "faint")
        form = column(caption, effects_editor, 6, others_editor, STRETCH, spacing=2)
        self._scroll.setWidget(panel(form))

    def _change(self, key: str) -> None:
        if self.entry is None:
            return
        try:
            changed = self.schema.changed(self.entry, {key: self.editors[key].value()})
        except UserError as error:
            self.refused.emit(str(error))
            return
        if changed != self.entry:
            self.edited.emit(changed)


class _VariantPanel(Panel):
    """A panel with a choice of whom the table is rolled for, since the results may differ."""

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__(pack_editor)
        self.variant = combo("For whom")
        self.hint = label(style="faint")

    def offer_variants(self) -> None:
        refill(self.variant, self.schema.tables.variants(self.schema.library))


class OddsPanel(_VariantPanel):
    """The chance of each final result of a table, now and when the app was opened."""

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__(pack_editor)
        self.table = RowTable("Final results")
        self.results = FigureModel(self)
        self.table.setModel(self.results)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setLayout(column(self.variant, self.hint, self.table, margin=10))
        self.variant.currentIndexChanged.connect(self.refresh)

    def refresh(self) -> None:
        self.offer_variants()
        try:
            now = self._results(self.schema.library)
        except UserError as error:
            now = {}
            hint = str(error)
        else:
            hint = "Every final result, through sub-tables."
            unresolved = Fraction(1 - sum(now.values()))
            if unresolved:
                hint += f" {fine_percent(unresolved)} of rolls find no one row."
        if not isinstance(self.file, Table):
            hint = "A catalogue is not rolled on."
        self.hint.setText(hint)
        try:
            before = self._results(self.pack_editor.before()) if now else {}
        except UserError:
            before = {}
        likeliest_first = sorted(now | before, key=lambda path: -now.get(path, 0))
        rows = [_odds_row(path, now, before) for path in likeliest_first]
        self.results.replace(rows, ("Chance", "Was", "Result"))
        self.table.setColumnWidth(0, 68)
        self.table.setColumnWidth(1, 68)

    def _results(self, library: Library) -> dict[Path, Fraction]:
        """Returns the chance of each final result of the open table, as `library` has it."""
        table = library.find(self.file.id)
        next_roll = partial(self.schema.tables.next_roll, library, self.variant.currentData())
        return final_results(library, table, next_roll) if isinstance(table, Table) else {}


def _odds_row(path: Path, now: dict[Path, Fraction], before: dict[Path, Fraction]) -> list[Figure]:
    chance = now.get(path, Fraction())
    old_chance = before.get(path)
    name = " › ".join(path)
    if not before or old_chance == chance:
        earlier = ""
    elif old_chance is None:
        earlier = "new"
    else:
        earlier = fine_percent(old_chance)
    return [Figure(fine_percent(chance), f"Exactly {chance}"), Figure(earlier), Figure(name, name)]


class TrialPanel(_VariantPanel):
    """A panel that tries the table or a row on a sample subject, and lists what happens."""

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__(pack_editor)
        self.roll = button("Roll on it", partial(self._run_trial, False), "dices")
        self.give = button("Give this row", partial(self._run_trial, True))
        self.events = RichList("What changes", gap=5)
        self.hint.setText("Tried on a sample champion. The campaign is not touched.")
        self.setLayout(
            column(self.variant, row(self.roll, self.give), self.hint, self.events, margin=10)
        )

    def refresh(self) -> None:
        self.offer_variants()
        can_be_tried = self.schema.tables.trial("", self.file.id, None) is not None
        self.roll.setEnabled(can_be_tried and isinstance(self.file, Table))
        self.give.setEnabled(can_be_tried and self.entry is not None)

    def _run_trial(self, give_selected_row: bool) -> None:
        entry_id = self.entry.id if give_selected_row and self.entry else None
        trial = self.schema.tables.trial(self.variant.currentData(), self.file.id, entry_id)
        assert trial is not None
        try:
            events = try_out(self.pack_editor.document, trial)
        except UserError as error:
            items = [RichItem((line(str(error), TextStyle.ASIDE),))]
        else:
            items = [
                rich_history_item(event, whose, brief=bool(whose), echoes=False)
                for whose, event in events
            ]
        self.events.show_items(items)


class ChangesPanel(Panel):
    """A list of how the GM's copy of a file differs from the original, which he can restore."""

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__(pack_editor)
        self.hint = label(style="faint")
        self.list = RichList("Differences", gap=5)
        self.restore = button("Restore", lambda: pack_editor.restore(self.file.id), "rotate-cw")
        ignore_double_clicks(self.restore)
        self.setLayout(column(self.hint, self.list, row(self.restore, STRETCH), margin=10))

    def refresh(self) -> None:
        holder = self.pack_editor.holder(self.file.id)
        original = self.pack_editor.beneath(self.file.id)
        items = []
        if holder and original:
            for difference in differences(original, self.file, self.schema.library):
                items.append(difference_item(difference))
        self.list.show_items(items)
        if holder is None:
            self.hint.setText("This is as it was shipped. Editing it makes your own copy.")
        elif original:
            self.hint.setText(f"Your copy, in {holder.name}, against the original.")
        else:
            self.hint.setText(f"This is all your own, in {holder.name}.")
        self.restore.setText("Restore the original" if original else "Delete it")
        self.restore.setEnabled(holder is not None)


def difference_item(difference: Difference) -> RichItem:
    """Returns a list item of three lines: what changed, what it was, and what it is now."""
    name = line(difference.name, TextStyle.NAME)
    before = _captioned_line("Was", difference.before)
    after = _captioned_line("Now", difference.after)
    return RichItem((name, before, after))


def _captioned_line(caption: str, text: str) -> RichLine:
    parts = ((f"{caption}  ", TextStyle.FAINT), (text or "Not there.", TextStyle.BODY))
    return RichLine(parts, indented=True)
