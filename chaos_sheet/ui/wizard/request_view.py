"""The view of a request's table, options or odds."""

from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtWidgets import QListView, QStackedWidget, QTableView, QWidget

from chaos_sheet.domain.sheets.blocks import Rule, RuleList, Sheet
from chaos_sheet.engine.dice import Dice
from chaos_sheet.engine.odds import chances
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.tables import Row, Table
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.models.rich_items import RichItem, rule_lines
from chaos_sheet.ui.models.table_rows import CHANCE_COLUMN, TableRowsModel
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, panel, row
from chaos_sheet.ui.widgets.charts import Chart, ChartPoint
from chaos_sheet.ui.widgets.painted import Heading, SigilView
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.widgets.row_table import RowTable

_NEGLIGIBLE_CHANCE = 0.001
_MOST_BARS = 26


class RequestView(QWidget):
    """The wizard's main area, which shows a table, a list of options or a chart of odds."""

    picked = Signal()
    """Emitted when a row or an option is double-clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = Heading(scale=1.9)
        self.about = label(style="faint", font=theme.font(0.86))
        self.rows = TableRowsModel(self)
        self.options = OptionsModel(self)
        self.table = RowTable("Table")
        self.list = QListView()
        self._blank = panel(row(STRETCH, SigilView(170), STRETCH), "card")
        self._views = QStackedWidget()
        self._views.addWidget(self._blank)
        self.rules = RichList("Whom it is about", gap=3)
        self.rules.setObjectName("framed")
        self._views.addWidget(self.rules)
        self.odds = Chart("The chance of each total", unit="%")
        self._views.addWidget(self.odds)
        for view, model, name in (
            (self.table, self.rows, "Table"),
            (self.list, self.options, "Options"),
        ):
            view.setObjectName("framed")
            view.setAccessibleName(name)
            view.setModel(model)
            view.setAlternatingRowColors(True)
            view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
            view.doubleClicked.connect(self.picked)
            self._views.addWidget(view)
        self.list.setSpacing(2)
        self.setLayout(column(self.heading, self.about, self._views, spacing=4))

    @property
    def highlighted(self) -> int | None:
        """Returns the index of the selected row or option, or None if there is none."""
        view = self._views.currentWidget()
        if view is self.rules or not isinstance(view, QTableView | QListView):
            return None
        selected = view.selectionModel().selectedIndexes()
        return selected[0].row() if selected else None

    @property
    def table_on_show(self) -> Table | None:
        return self.rows.table if self._views.currentWidget() is self.table else None

    def show_odds(self, title: str, dice: Dice | None, sheet: Sheet | None = None) -> None:
        """Charts the chance of each total, unless the totals are too many or equally likely.

        Without a chart, it shows the rules of the model that the question is about, from `sheet`.
        """
        all_odds = chances(dice) if dice else {}
        odds = {total: chance for total, chance in all_odds.items() if chance > _NEGLIGIBLE_CHANCE}
        bars = [ChartPoint(str(total), 100 * float(chance), 0) for total, chance in odds.items()]
        self.odds.show_values(bars, None)
        chances_differ = len(set(odds.values())) > 1
        if chances_differ and len(odds) <= _MOST_BARS:
            self._show(title, f"The chance of each total on {dice}", self.odds)
        elif sheet:
            self._show_rules(sheet)
        else:
            self._show(title, "", self._blank)

    def show_table(self, request: RollTable, result_row: Row | None = None) -> None:
        """Shows the request's table, with `result_row` marked."""
        table = request.table
        about = f"{table.text} Source: {table.source.words}. {table.credit}"
        self._show(table.name, about.strip(), self.table)
        self.rows.show(table, request.barred, result_row)
        self.table.setColumnHidden(CHANCE_COLUMN, False)
        for column_index in range(len(self.rows.columns) - 1):
            self.table.resizeColumnToContents(column_index)
            self.table.setColumnWidth(column_index, self.table.columnWidth(column_index) + 12)
        if result_row is not None:
            index = self.rows.index(list(table.entries).index(result_row), 0)
            self.table.selectionModel().setCurrentIndex(
                index, QItemSelectionModel.SelectionFlag.NoUpdate
            )
        else:
            self.table.scrollToTop()

    def scroll_to_result(self) -> None:
        """Centres the row that was rolled. Call it once the table has its height."""
        if self.table_on_show is not None and self.rows.lit is not None:
            self.table.scrollTo(self.table.currentIndex(), QTableView.ScrollHint.PositionAtCenter)

    def show_reference(self, table: Table) -> None:
        """Shows a table that is read with other dice than its own, and so without its chances."""
        self.show_table(RollTable(table.name, table))
        self.table.setColumnHidden(CHANCE_COLUMN, True)

    def show_options(self, title: str) -> None:
        """Shows the list of options, which the caller has put in `options`."""
        self._show(title, "", self.list)

    def _show_rules(self, sheet: Sheet) -> None:
        items: list[RichItem] = []
        for section in sheet.sections:
            for block in section.blocks:
                if not isinstance(block, RuleList):
                    continue
                if section.title:
                    items += [RichItem(rule_lines(rule)) for rule in block.rules]
                else:
                    facts = Rule(" ".join(rule.line for rule in block.rules).removesuffix("."))
                    items.append(RichItem(rule_lines(facts)))
        self.rules.show_items(items, sheet.colour)
        self._show(sheet.title, sheet.subtitle, self.rules)

    def _show(self, title: str, about: str, view: QWidget) -> None:
        self.heading.set_text(title)
        self.about.setText(about)
        self.about.setVisible(bool(about))
        self._views.setCurrentWidget(view)
