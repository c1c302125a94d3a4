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
from chaos_sheet.ui.workshop.entries_model import in_the_grid
from chaos_sheet.ui.workshop.field_editors import Editor, RecordEditor, editor_for


class Panel(QWidget):
    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__()
        self.pack_editor = pack_editor

    def show_file(self, file: Catalogue, entry: Entry | None, schema: Schema) -> None:
        self.file = file
        self.entry = entry
        self.schema = schema
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError


class RowPanel(Panel):
    """Whatever of a row has no column in the grid."""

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
        fields = tuple(f for f in self.schema.fields_of(self.file) if not in_the_grid(f))
        if fields != self._fields:
            self._build(fields)
        data = self.schema.write(entry) if entry else {}
        for key, editor in self.editors.items():
            editor.schema = self.schema
            editor.set_value(data.get(key))

    def _build(self, fields: tuple[Field, ...]) -> None:
        self._fields = fields
        effects = next(field for field in fields if field.key == "effects")
        first = editor_for(self.schema, effects)
        rest = RecordEditor(
            self.schema,
            Field("row", Shape.RECORD, parts=tuple(f for f in fields if f is not effects)),
        )
        self.editors = {"effects": first, **rest.parts}
        for key, editor in self.editors.items():
            editor.changed.connect(partial(self._change, key))
        # The old form may be in the middle of sending a change, so it is not deleted yet.
        if old := self._scroll.takeWidget():
            old.setParent(self)
            old.deleteLater()
        self._scroll.setWidget(
            panel(column(label("Effects", "faint"), first, 6, rest, STRETCH, spacing=2))
        )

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


class _ForSomeone(Panel):
    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__(pack_editor)
        self.variant = combo("For whom")
        self.hint = label(style="faint")

    def offer_variants(self) -> None:
        refill(self.variant, self.schema.tables.variants(self.schema.library))


class OddsPanel(_ForSomeone):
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
            said = str(error)
        else:
            lost = 1 - sum(now.values())
            said = (
                "Every final result, through sub-tables."
                + f" {fine_percent(Fraction(lost))} of rolls find no one row." * bool(lost)
            )
        self.hint.setText(said if isinstance(self.file, Table) else "A catalogue is not rolled on.")
        try:
            before = self._results(self.pack_editor.before()) if now else {}
        except UserError:
            before = {}
        paths = sorted({**now, **before}, key=lambda path: -now.get(path, 0))
        self.results.replace(
            [_odds_row(path, now, before) for path in paths], ("Chance", "Was", "Result")
        )
        for number in range(2):
            self.table.setColumnWidth(number, 68)

    def _results(self, library: Library) -> dict[Path, Fraction]:
        table = library.find(self.file.id)
        lead = partial(self.schema.tables.onward, library, self.variant.currentData())
        return final_results(library, table, lead) if isinstance(table, Table) else {}


def _odds_row(path: Path, now: dict[Path, Fraction], before: dict[Path, Fraction]) -> list[Figure]:
    chance = now.get(path, Fraction())
    was = before.get(path)
    name = " › ".join(path)
    earlier = "" if was == chance or not before else "new" if was is None else fine_percent(was)
    return [Figure(fine_percent(chance), f"Exactly {chance}"), Figure(earlier), Figure(name, name)]


class TrialPanel(_ForSomeone):
    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__(pack_editor)
        self.roll = button("Roll on it", partial(self._try, False), "dices")
        self.give = button("Give this row", partial(self._try, True))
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

    def _try(self, this_row: bool) -> None:
        entry = self.entry.id if this_row and self.entry else None
        trial = self.schema.tables.trial(self.variant.currentData(), self.file.id, entry)
        assert trial is not None
        try:
            told = try_out(self.pack_editor.document, trial)
        except UserError as error:
            self.events.show_items([RichItem((line(str(error), TextStyle.ASIDE),))])
        else:
            self.events.show_items(
                [rich_history_item(e, whose, brief=bool(whose), echoes=False) for whose, e in told]
            )


class ChangesPanel(Panel):
    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__(pack_editor)
        self.hint = label(style="faint")
        self.list = RichList("Differences", gap=5)
        self.restore = button("Restore", lambda: pack_editor.restore(self.file.id), "rotate-cw")
        ignore_double_clicks(self.restore)
        self.setLayout(column(self.hint, self.list, row(self.restore, STRETCH), margin=10))

    def refresh(self) -> None:
        holder = self.pack_editor.holder(self.file.id)
        beneath = self.pack_editor.beneath(self.file.id)
        found = differences(beneath, self.file, self.schema.library) if holder and beneath else ()
        self.list.show_items([difference_item(each) for each in found])
        if holder is None:
            self.hint.setText("This is as it was shipped. Editing it makes your own copy.")
        else:
            self.hint.setText(
                f"Your copy, in {holder.name}, against the original."
                if beneath
                else f"This is all your own, in {holder.name}."
            )
        self.restore.setText("Restore the original" if beneath else "Delete it")
        self.restore.setEnabled(holder is not None)


def difference_item(difference: Difference) -> RichItem:
    def side(word: str, text: str) -> RichLine:
        return RichLine(
            ((f"{word}  ", TextStyle.FAINT), (text or "Not there.", TextStyle.BODY)), indented=True
        )

    return RichItem(
        (
            line(difference.name, TextStyle.NAME),
            side("Was", difference.before),
            side("Now", difference.after),
        )
    )
