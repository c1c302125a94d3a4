"""The dialog in which the GM reviews, row by row, an import over a table or a catalogue."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial
from operator import setitem

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QCheckBox, QHeaderView, QPlainTextEdit, QWidget

from chaos_sheet.controllers.packs.merge import EffectChoice, Given, Merge, Merged, MergedRow
from chaos_sheet.domain.differences import changes
from chaos_sheet.domain.games.registry import tables_of
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Effect, Table
from chaos_sheet.errors import UserError
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle
from chaos_sheet.ui.widgets.basics import STRETCH, button, label, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.form_values import HasValue
from chaos_sheet.ui.widgets.forms import GuardedDialog
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.widgets.row_table import RowTable
from chaos_sheet.ui.workshop.large_imports import run_import_step
from chaos_sheet.ui.workshop.text_grid import TextCell, TextGridModel, selected_rows

_COLUMNS = ("Name", "Takes the place of", "New words", "Old effects", "Effects")
_EFFECT_BUTTONS = {
    EffectChoice.KEEP: ("&Keep", "Keep the old effects. They take any figure that the words give."),
    EffectChoice.REPLACE: ("&Replace", "Use the plain changes in the new words, such as +10 WS."),
    EffectChoice.DROP: ("&Drop", "Give the row no effects. Its words still show on sheets."),
}


class _ReviewGrid(RowTable, HasValue):
    """A grid with nothing to fill in, so that its dialog need not read every cell as it opens."""

    def form_value(self) -> object:
        return None


class MergeDialog(GuardedDialog):
    """Shows each row that was read beside the old one. `store` is called with the merged file."""

    def __init__(
        self,
        parent: QWidget,
        merge: Merge,
        library: Library,
        store: Callable[[Catalogue], object],
    ) -> None:
        super().__init__(parent, f"Import over {merge.old.name}", "&Import")
        self._merge = merge
        self._library = library
        self._store = store
        self._merged: Merged | None = None
        self._is_corrected = False
        self._make_options()
        self._make_rows()
        self.notes = QPlainTextEdit()
        self.notes.setReadOnly(True)
        self.notes.setTabChangesFocus(True)
        self.notes.setAccessibleName("Warnings")
        self.summary = label(wrap=False)

        match_caption = label("&Takes the place of", wrap=False)
        match_caption.setBuddy(self.match)
        effects_caption = label("Effects of the selected rows", wrap=False)
        corrections = row(
            match_caption, self.match, STRETCH, effects_caption, *self.effect_buttons.values()
        )
        bottom = row(self.details, self.notes, spacing=12)
        bottom.setStretch(0, 7)
        bottom.setStretch(1, 3)
        for box in (self.details, self.notes):
            box.setFixedHeight(150)
        options = row(self.rest, self.ranges, self.description, STRETCH, spacing=16)
        self.arrange(options, self.grid, corrections, bottom, beside_buttons=[self.summary])
        self.resize(1140, 660)
        self._refresh()
        self.grid.selectRow(0)
        self.grid.setFocus()

    @property
    def is_changed(self) -> bool:
        return self._is_corrected

    def confirm(self) -> None:
        if self._merged:
            self._store(self._merged.file)
            self.accept()

    def _make_options(self) -> None:
        noun = "rows" if isinstance(self._merge.old, Table) else "entries"
        choices = [(f"Keep the {noun} that are not here", True)]
        choices.append((f"Remove the {noun} that are not here", False))
        self.rest = combo(f"The other {noun}", choices)
        self.rest.setMinimumWidth(320)
        self.rest.setCurrentIndex(self.rest.findData(self._merge.keeps_rest))
        self.ranges = QCheckBox("Use the new r&anges")
        self.ranges.setChecked(self._merge.takes_ranges)
        self.description = QCheckBox("Use the new de&scription")
        self.description.setChecked(self._merge.takes_description)
        self.rest.currentIndexChanged.connect(self._set_options)
        self.ranges.toggled.connect(self._set_options)
        self.description.toggled.connect(self._set_options)

    def _make_rows(self) -> None:
        self.rows = TextGridModel(self, cells_of=self._cells)
        self.rows.columns = _COLUMNS
        self.grid = _ReviewGrid("The rows that were read")
        self.grid.setModel(self.rows)
        self.grid.setSelectionMode(RowTable.SelectionMode.ExtendedSelection)
        header = self.grid.horizontalHeader()
        header.setStretchLastSection(False)
        for number, width in enumerate((170, 170, 0, 290, 90)):
            if width:
                header.resizeSection(number, width)
            else:
                header.setSectionResizeMode(number, QHeaderView.ResizeMode.Stretch)
        self.grid.selectionModel().selectionChanged.connect(self._show_selected)

        old_entries = sorted(self._merge.old.entries, key=lambda entry: entry.name.casefold())
        choices = [(entry.name, entry.id) for entry in old_entries]
        self.match = combo("Takes the place of", [("Nothing: it is new", ""), *choices])
        self.match.setMinimumWidth(260)
        self.match.setMaxVisibleItems(20)
        self.match.activated.connect(self._set_match)
        self.effect_buttons = {}
        for choice, (text, tip) in _EFFECT_BUTTONS.items():
            self.effect_buttons[choice] = button(text, partial(self._choose, choice))
            self.effect_buttons[choice].setToolTip(tip)
        self.details = RichList("The selected row")
        self.details.setObjectName("framed")

    @property
    def _selected(self) -> list[int]:
        return selected_rows(self.grid)

    def _set_options(self) -> None:
        self._merge.keeps_rest = self.rest.currentData()
        self._merge.takes_ranges = self.ranges.isChecked()
        self._merge.takes_description = self.description.isChecked()
        self._refresh()

    def _set_match(self) -> None:
        self._merge.match(self._selected[0], self.match.currentData() or None)
        self._is_corrected = True
        self._refresh()

    def _choose(self, choice: EffectChoice) -> None:
        for number in self._selected:
            self._merge.choose(number, choice)
        self._is_corrected = True
        self._refresh()

    def _refresh(self) -> None:
        merge = self._merge
        self.ranges.setHidden(not (isinstance(merge.old, Table) and merge.keeps_rest))
        self.description.setHidden(not merge.has_new_description)
        try:
            self._merged = merge.result()
        except UserError as error:
            self._merged = None
            warnings = str(error)
            self.summary.clear()
        else:
            self.rows.replace(self._merged.rows)
            self.summary.setText(self._merged.summary)
            warnings = "\n".join(self._merged.warnings)
        self.notes.setPlainText(warnings)
        self.notes.setHidden(not warnings)
        self.ok.setEnabled(self._merged is not None)
        self._show_selected()

    def _cells(self, merged: MergedRow) -> list[TextCell]:
        old = merged.old
        if old is None:
            match = TextCell("New", "faint")
        else:
            match = TextCell(old.name, "warning" if merged.is_near_match else "ink")
        old_effects = old.effects if old else ()
        outcome = ""
        if old_effects:
            outcome = merged.choice.value
        elif merged.entry.effects:
            outcome = "Add"
        is_reworded = old is None or old.text != merged.entry.text
        return [
            TextCell(merged.entry.name, is_bold=True),
            match,
            TextCell(merged.entry.text, "ink" if is_reworded else "faint"),
            TextCell(self._in_words(old_effects), "ink" if is_reworded else "faint"),
            TextCell(outcome),
        ]

    def _show_selected(self) -> None:
        selected = [self._merged.rows[number] for number in self._selected] if self._merged else []
        self.match.setEnabled(len(selected) == 1)
        have_old = any(merged.old and merged.old.effects for merged in selected)
        have_found = any(merged.found for merged in selected)
        self.effect_buttons[EffectChoice.KEEP].setEnabled(have_old)
        self.effect_buttons[EffectChoice.REPLACE].setEnabled(have_found)
        self.effect_buttons[EffectChoice.DROP].setEnabled(have_old or have_found)
        self.details.show_items([self._details_of(selected[0])] if selected else [])
        if selected:
            old = selected[0].old
            with QSignalBlocker(self.match):
                self.match.setCurrentIndex(self.match.findData(old.id if old else ""))

    def _details_of(self, merged: MergedRow) -> RichItem:
        old = merged.old
        entry = merged.entry
        lines = [("New words", entry.text)]
        if old:
            lines.append(("Old words", old.text if old.text != entry.text else ""))
            lines.append(("Old effects", self._in_words(old.effects)))
        if old is None or entry.effects != old.effects:
            lines.append(("New effects", self._in_words(entry.effects) or "None."))
        if merged.found != entry.effects:
            lines.append(("Replace would give", self._in_words(merged.found)))
        if old:
            shown_above = ("id", "name", "text", "effects", "source", "tags")
            before, after = changes(old, entry, self._library, shown_above)
            lines += [("Was", before), ("Now", after)]
        return RichItem(
            tuple(
                RichLine(((f"{caption}  ", TextStyle.FAINT), (text, TextStyle.BODY)))
                for caption, text in lines
                if text
            )
        )

    def _in_words(self, effects: Iterable[Effect]) -> str:
        game = tables_of(self._merge.old.id)
        return " ".join(game.sentence(effect, self._library) for effect in effects)


def worked_out_merge(new: Catalogue, library: Library, given: Given | None = None) -> Merge:
    """Returns a merge that has already read the words of its rows, which is the slow part."""
    merge = Merge(library.catalogue(new.id), new, library, given)
    # The dialog meets any error again, and shows it.
    with suppress(UserError):
        merge.result()
    return merge


def review_import(
    parent: QWidget,
    library: Library,
    files: Iterable[Catalogue],
    store: Callable[[list[Catalogue]], object],
) -> None:
    """Has the GM review each file whose id is in use, and then calls `store` once with them all.

    Nothing is stored if he cancels a review.
    """
    finished = list(files)
    waiting = [number for number, file in enumerate(finished) if library.find(file.id)]

    def review_next() -> None:
        if not waiting:
            store(finished)
            return
        number = waiting.pop(0)
        work = partial(worked_out_merge, finished[number], library)
        merge = run_import_step(parent, "Comparing the rows…", work, len(finished[number].entries))
        if merge is None:
            return
        dialog = MergeDialog(parent, merge, library, partial(setitem, finished, number))
        dialog.accepted.connect(review_next)
        dialog.open()

    review_next()
