"""The right side of the import dialog, where one table is previewed and corrected."""

from collections import Counter
from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QLayout, QLineEdit, QPlainTextEdit, QWidget

from chaos_sheet.controllers.packs.table_exchange import Imported
from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Table
from chaos_sheet.exchange.table_import.types import ColumnRole
from chaos_sheet.ui.widgets.basics import column, panel, row
from chaos_sheet.ui.widgets.fields import combo, refill
from chaos_sheet.ui.workshop.import_choice import FoundTable, Offer, offers_in
from chaos_sheet.ui.workshop.import_models import Item, PreviewRow
from chaos_sheet.ui.workshop.import_widgets import (
    ColumnPicker,
    ItemList,
    Preview,
    Switches,
    caption,
)
from chaos_sheet.ui.workshop.large_imports import is_large


class TableForm(QWidget):
    """One found table's name, dice, columns, rows and effects. It changes the table on show."""

    renamed = Signal()
    corrected = Signal()
    """The table has changed so that it needs a new preview."""

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._choice: FoundTable | None = None
        self._shown: Imported | None = None
        """The table as it is previewed."""
        self.name = QLineEdit()
        self.dice = QLineEdit()
        self.name.setAccessibleName("Name")
        self.dice.setAccessibleName("Dice")
        self.dice.setFixedWidth(90)
        self.target = combo("Import as")
        self.target.setMaxVisibleItems(20)
        self.columns = ColumnPicker()
        self.switches = Switches()
        self.preview = Preview()
        self.notes = QPlainTextEdit()
        self.notes.setReadOnly(True)
        self.notes.setTabChangesFocus(True)
        self.notes.setAccessibleName("How it was read")
        self.effects = ItemList("Effects and links found")
        self._arrange()
        self.name.textEdited.connect(self._rename)
        self.dice.textEdited.connect(self._follow_typed_dice)
        self.dice.editingFinished.connect(self.take_typed_dice)
        self.columns.picked.connect(self._set_columns)
        self.target.currentIndexChanged.connect(self._set_target)
        self.effects.items.toggled.connect(self._tick_effect)

    def list_targets(self, game: str) -> None:
        """Offers each of a game's tables to be replaced."""
        tables = [file for file in self._library.in_folder(game) if isinstance(file, Table)]
        tables.sort(key=lambda table: table.name.casefold())
        choices = [(f"in place of {table.name}", table.id) for table in tables]
        refill(self.target, [("a new table", ""), *choices])

    def show_choice(self, choice: FoundTable | None, over: Table | None = None) -> None:
        """Shows a table's settings. With none, it names the table that one would go `over`."""
        self._choice = choice
        name = ""
        dice = ""
        if choice:
            over = choice.replaces
            name = choice.name
            dice = choice.dice or str(choice.corrected.dice)
        self.setEnabled(choice is not None)
        self.name.setText(over.name if over else name)
        self.name.setCursorPosition(0)
        self.name.setEnabled(over is None)
        self.dice.setText(dice)
        with QSignalBlocker(self.target):
            self.target.setCurrentIndex(self.target.findData(over.id if over else ""))
        if choice:
            self.columns.show_columns(choice.corrected.plan.grid, choice.columns)
        else:
            self.columns.show_columns(None, ())
        self.switches.show_plan(choice.found.plan if choice else None)

    def show_preview(self, imported: Imported | None, rows: Sequence[PreviewRow] = ()) -> None:
        """Shows the rows, notes and effects of the table on show. None if it was cancelled."""
        self._shown = imported
        notes = []
        if self._choice:
            notes = self._choice.notes(imported) if imported else ["The preview was cancelled."]
        self.preview.rows.replace(rows)
        self.notes.setPlainText("\n".join(notes))
        self._show_effects()

    def take_typed_dice(self) -> None:
        """Reads the table again, if dice have been typed since it was last read."""
        choice = self._choice
        if choice and self.dice.isModified():
            self.dice.setModified(False)
            choice.dice = self.dice.text()
            choice.read_again()
            self.corrected.emit()

    def _arrange(self) -> None:
        gap = 6
        settings = row(
            caption("&Name", self.name),
            self.name,
            gap,
            caption("&Dice", self.dice),
            self.dice,
            gap,
            caption("Import &as", self.target),
            self.target,
        )
        settings.setStretchFactor(self.name, 2)
        settings.setStretchFactor(self.target, 3)
        notes = _captioned("&How it was read", self.notes)
        effects = _captioned("&Effects and links found", self.effects)
        bottom = panel(row(notes, effects, spacing=12))
        bottom.setFixedHeight(130)
        self.setLayout(column(settings, self.columns, self.switches, self.preview, bottom))

    def _rename(self, name: str) -> None:
        if choice := self._choice:
            choice.name = name
            self.renamed.emit()

    def _follow_typed_dice(self) -> None:
        # A large table is read again only once its dice have been typed in full.
        if self._choice and not is_large(len(self._choice.corrected.rows)):
            self.take_typed_dice()

    def _set_columns(self, columns: tuple[ColumnRole, ...]) -> None:
        if choice := self._choice:
            choice.columns = columns
            choice.read_again()
            self.show_choice(choice)
            self.corrected.emit()

    def _set_target(self) -> None:
        if choice := self._choice:
            id = self.target.currentData()
            choice.replaces = self._library.table(id) if id else None
            self.show_choice(choice)
            self.corrected.emit()

    def _tick_effect(self, number: int, ticked: bool) -> None:
        if (choice := self._choice) and self._shown:
            choice.want(self._shown, offers_in(self._shown)[number], ticked)
            self._show_effects()

    def _show_effects(self) -> None:
        choice = self._choice
        items = []
        if choice and self._shown:
            for offer in offers_in(self._shown):
                words = self._offer_in_words(self._shown, offer)
                items.append(Item(words, ticked=choice.wants(self._shown, offer)))
        self.effects.items.replace(items)

    def _offer_in_words(self, imported: Imported, offer: Offer) -> str:
        row_name = imported.table.entries[offer.row].name
        if offer.effect is not None:
            effect = imported.suggested[offer.row][offer.effect]
            return f"{row_name}: {tables_of(imported.table.id).sentence(effect, self._library)}"
        names = []
        for target, count in Counter(imported.links[offer.row]).items():
            times = target.times or count
            names.append(target.name if times == 1 else f"{target.name}, {times} times")
        return f"{row_name}: Link to {' and '.join(names)}."


def _captioned(text: str, widget: QWidget) -> QLayout:
    return column(caption(text, widget), widget, spacing=4)
