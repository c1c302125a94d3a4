"""The tabs that show a table's odds, and try it out."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt

from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.play.trial import try_out
from chaos_sheet.domain.sheets.blocks import Figure
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.outcomes import RowNames, final_results
from chaos_sheet.engine.tables import Row, Table
from chaos_sheet.errors import UserError
from chaos_sheet.ui.models.figures import FigureModel
from chaos_sheet.ui.models.rich_items import RichItem, TextStyle, line, rich_history_item
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import button, column, label
from chaos_sheet.ui.widgets.fields import combo, refill
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.widgets.row_table import RowTable
from chaos_sheet.ui.widgets.verdicts import fine_percent
from chaos_sheet.ui.workshop.panel import Panel


class _VariantPanel(Panel):
    """A panel with a choice of whom the table is rolled for, since the results may differ."""

    def __init__(self, pack_editor: PackEditor) -> None:
        super().__init__(pack_editor)
        self.variant = combo("For whom")
        self.hint = label(style="faint")

    def offer_variants(self) -> None:
        refill(self.variant, self.schema.tables.variants(self.schema.library))


class OddsPanel(_VariantPanel):
    """The chance of each final result of a table, beside that in the original tables."""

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
            if self.file.id in self.pack_editor.document.installed.shipped.files:
                hint += ' "Was" is as shipped.'
            else:
                hint += ' "Was" is as you opened the app, with shipped sub-tables.'
            unresolved = Fraction(1 - sum(now.values()))
            if unresolved:
                hint += f" {fine_percent(unresolved)} of rolls find no one row."
        self.hint.setText(hint)
        try:
            before = self._results(self.pack_editor.original_library()) if now else {}
        except UserError:
            before = {}
        likeliest_first = sorted(now | before, key=lambda path: -now.get(path, 0))
        rows = [_odds_row(path, now, before) for path in likeliest_first]
        self.results.replace(rows, ("Chance", "Was", "Result"))
        self.fit_text()

    def fit_text(self) -> None:
        self.table.setColumnWidth(0, scaled(68))
        self.table.setColumnWidth(1, scaled(68))

    def _results(self, library: Library) -> dict[RowNames, Fraction]:
        """Returns the chance of each final result of the open table, as `library` has it."""
        table = library.find(self.file.id)
        next_roll = partial(self.schema.tables.next_roll, library, self.variant.currentData())
        if not isinstance(table, Table):
            return {}
        return final_results(library, table, next_roll, self._present_name)

    def _present_name(self, entry: Row) -> str:
        """Returns what a row is called now, so that a renamed row is compared with itself."""
        return (self.schema.library.find_entry(entry.ref, Row) or entry).name


def _odds_row(
    path: RowNames, now: dict[RowNames, Fraction], before: dict[RowNames, Fraction]
) -> list[Figure]:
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
        self.hint.setText("Tried on a sample sheet. The campaign is not touched.")
        self.setLayout(
            column(
                self.variant, FoldingRow(self.roll, self.give), self.hint, self.events, margin=10
            )
        )

    def refresh(self) -> None:
        self.offer_variants()
        self.roll.setEnabled(isinstance(self.file, Table))
        self.give.setEnabled(self.entry is not None)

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
