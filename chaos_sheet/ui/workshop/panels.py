"""The panels beside the grid: the row, the odds, a trial, and what has changed."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QScrollArea, QWidget

from chaos_sheet.controllers.schema import Field, Schema, Shape
from chaos_sheet.controllers.trial import try_out
from chaos_sheet.controllers.workshop import Workshop
from chaos_sheet.domain.differences import Difference, differences
from chaos_sheet.domain.sheet import Figure
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.outcomes import Path, final_results
from chaos_sheet.engine.tables import Catalogue, Entry, Table
from chaos_sheet.errors import UserError
from chaos_sheet.ui.models.figures import FigureModel
from chaos_sheet.ui.models.passages import Line, Passage, Voice, event_passage, line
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
from chaos_sheet.ui.widgets.passage_list import PassageList
from chaos_sheet.ui.widgets.row_table import RowTable
from chaos_sheet.ui.widgets.verdicts import fine_percent
from chaos_sheet.ui.workshop.entries_model import in_the_grid
from chaos_sheet.ui.workshop.field_editors import Editor, RecordEditor, editor_for


class Panel(QWidget):
    def __init__(self, workshop: Workshop) -> None:
        super().__init__()
        self.workshop = workshop

    def show_file(self, file: Catalogue, entry: Entry | None, schema: Schema) -> None:
        self.file, self.entry, self.schema = file, entry, schema
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError


class RowPanel(Panel):
    """Whatever of a row has no column in the grid."""

    edited = Signal(object)
    refused = Signal(str)

    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop)
        self._fields: tuple[Field, ...] = ()
        self.editors: dict[str, Editor] = {}
        self._name, self._text = Heading(), label()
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
    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop)
        self.variant = combo("For whom")
        self.hint = label(style="faint")

    def offer_variants(self) -> None:
        refill(self.variant, self.schema.game.variants(self.schema.library))


class OddsPanel(_ForSomeone):
    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop)
        self.table, self.results = RowTable("Final results"), FigureModel(self)
        self.table.setModel(self.results)
        self.table.horizontalHeader().setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        self.setLayout(column(self.variant, self.hint, self.table, margin=10))
        self.variant.currentIndexChanged.connect(self.refresh)

    def refresh(self) -> None:
        self.offer_variants()
        try:
            now = self._results(self.schema.library)
        except UserError as error:
            now, said = {}, str(error)
        else:
            lost = 1 - sum(now.values())
            said = (
                "Every final result, through sub-tables."
                + f" {fine_percent(Fraction(lost))} of rolls find no one row." * bool(lost)
            )
        self.hint.setText(said if isinstance(self.file, Table) else "A catalogue is not rolled on.")
        try:
            before = self._results(self.workshop.before()) if now else {}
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
        lead = partial(self.schema.game.onward, library, self.variant.currentData())
        return final_results(library, table, lead) if isinstance(table, Table) else {}


def _odds_row(path: Path, now: dict[Path, Fraction], before: dict[Path, Fraction]) -> list[Figure]:
    chance, was, name = now.get(path, Fraction()), before.get(path), " › ".join(path)
    earlier = "" if was == chance or not before else "new" if was is None else fine_percent(was)
    return [Figure(fine_percent(chance), f"Exactly {chance}"), Figure(earlier), Figure(name, name)]


class TrialPanel(_ForSomeone):
    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop)
        self.roll = button("Roll on it", partial(self._try, False), "dices")
        self.give = button("Give this row", partial(self._try, True))
        self.events = PassageList("What changes", gap=5)
        self.hint.setText("Tried on a sample champion. The campaign is not touched.")
        self.setLayout(
            column(self.variant, row(self.roll, self.give), self.hint, self.events, margin=10)
        )

    def refresh(self) -> None:
        self.offer_variants()
        self.roll.setEnabled(isinstance(self.file, Table))
        self.give.setEnabled(self.entry is not None)

    def _try(self, this_row: bool) -> None:
        entry = self.entry.id if this_row and self.entry else None
        trial = self.schema.game.trial(self.variant.currentData(), self.file.id, entry)
        try:
            told = try_out(self.workshop.desk, trial)
        except UserError as error:
            self.events.show_passages([Passage((line(str(error), Voice.ASIDE),))])
        else:
            self.events.show_passages(
                [event_passage(e, whose, brief=bool(whose), echoes=False) for whose, e in told]
            )


class ChangesPanel(Panel):
    def __init__(self, workshop: Workshop) -> None:
        super().__init__(workshop)
        self.hint, self.list = label(style="faint"), PassageList("Differences", gap=5)
        self.restore = button("Restore", lambda: workshop.restore(self.file.id), "rotate-cw")
        ignore_double_clicks(self.restore)
        self.setLayout(column(self.hint, self.list, row(self.restore, STRETCH), margin=10))

    def refresh(self) -> None:
        holder, beneath = self.workshop.holder(self.file.id), self.workshop.beneath(self.file.id)
        found = differences(beneath, self.file, self.schema.library) if holder and beneath else ()
        self.list.show_passages([difference_passage(each) for each in found])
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


def difference_passage(difference: Difference) -> Passage:
    def side(word: str, text: str) -> Line:
        return Line(((f"{word}  ", Voice.FAINT), (text or "Not there.", Voice.BODY)), indented=True)

    return Passage(
        (
            line(difference.name, Voice.NAME),
            side("Was", difference.before),
            side("Now", difference.after),
        )
    )
