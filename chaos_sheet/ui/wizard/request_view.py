"""The wizard's views of a request: the result, and the table or list that it came from."""

from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtWidgets import QListView, QStackedWidget, QTableView, QWidget

from chaos_sheet.domain.sheets.blocks import Rule, RuleList, Sheet
from chaos_sheet.engine.dice import Dice, Roll
from chaos_sheet.engine.interactive_run import AnsweredRequest
from chaos_sheet.engine.odds import chances
from chaos_sheet.engine.requests import Draw, Picked, RollDice, RollTable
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
_MOST_FACES_LISTED = 6


def row_of(request: RollTable, answer: Roll | Picked) -> Row:
    """Returns the row of the request's table that was picked or rolled."""
    if isinstance(answer, Picked):
        return next(entry for entry in request.table.entries if entry.id == answer.row_id)
    return request.table.row_at(answer.total)


class ResultCard(QWidget):
    """A card with the total rolled, the dice behind it, and the result in words."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.total = label(font=theme.font(2.3, bold=True), wrap=False)
        self.dice = label(style="faint", font=theme.font(0.86), wrap=False)
        self.name = label(font=theme.font(1.2, bold=True))
        self.text = label()
        for roll_label in (self.total, self.dice):
            roll_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            roll_label.setMinimumWidth(96)
        words = column(STRETCH, self.name, self.text, STRETCH, spacing=0)
        numbers = column(STRETCH, self.total, self.dice, STRETCH, spacing=0)
        layout = row(numbers, words, margin=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setMinimumHeight(96)

    def show_result(self, answered: AnsweredRequest) -> None:
        """Shows the result of a roll or a draw. Other kinds of request change nothing."""
        request = answered.request
        answer = answered.answer
        if isinstance(request, RollTable):
            result = row_of(request, answer)
            why_barred = request.barred.get(result.id) if isinstance(answer, Roll) else ""
            text = f"{why_barred} Roll again." if why_barred else result.text
            self._show(request.table.dice, answer, result.name, text)
        elif isinstance(request, RollDice):
            self._show(request.dice, answer, request.prompt, "")
        elif isinstance(request, Draw):
            option = next(option for option in request.options if option.id == answer)
            self._show(None, None, option.label, option.text)

    def show_waiting(self, table: Table) -> None:
        """Shows a table that is about to be rolled, with a question mark for the total."""
        self._show(table.dice, None, table.name, table.text)

    def _show(self, dice: Dice | None, answer: object, name: str, text: str) -> None:
        total = "?"
        caption = str(dice)
        if dice and isinstance(answer, Roll):
            total = dice.write(answer.total)
            if 1 < len(answer.faces) <= _MOST_FACES_LISTED:
                faces = ", ".join(map(str, answer.faces))
                caption = f"{dice}: {faces}"
        elif isinstance(answer, Picked):
            total = "–"
            caption = "picked"
        self.total.setText(total)
        self.total.setVisible(dice is not None)
        self.dice.setText(caption)
        self.dice.setVisible(dice is not None)
        self.name.setText(name)
        self.text.setText(text)
        self.text.setVisible(bool(text))


class RequestView(QWidget):
    """The wizard's main area, which shows a table, a list of options or a chart of odds."""

    picked = Signal()
    """Emitted when a row or an option is double-clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.heading = Heading(scale=1.9)
        self.source = label(style="faint", font=theme.font(0.86))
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
        self.setLayout(column(self.heading, self.source, self._views, spacing=4))

    @property
    def highlighted(self) -> int | None:
        """Returns the index of the selected row or option, or None if there is none."""
        view = self._views.currentWidget()
        if view is self.rules or not isinstance(view, QTableView | QListView):
            return None
        selected = view.selectionModel().selectedIndexes()
        return selected[0].row() if selected else None

    def show_odds(self, title: str, dice: Dice | None, about: Sheet | None = None) -> None:
        """Charts the chance of each total, unless the totals are too many or equally likely.

        Without a chart, it shows the rules of the model that the question is `about`.
        """
        all_odds = chances(dice) if dice else {}
        odds = {total: chance for total, chance in all_odds.items() if chance > _NEGLIGIBLE_CHANCE}
        bars = [ChartPoint(str(total), 100 * float(chance), 0) for total, chance in odds.items()]
        self.odds.show_values(bars, None)
        chances_differ = len(set(odds.values())) > 1
        if chances_differ and len(odds) <= _MOST_BARS:
            self._show(title, f"The chance of each total on {dice}", self.odds)
        elif about:
            self._show_rules(about)
        else:
            self._show(title, "", self._blank)

    def show_table(self, request: RollTable, result_row: Row | None = None) -> None:
        """Shows the request's table, with `result_row` marked and scrolled into view."""
        table = request.table
        self._show(table.name, f"Source: {table.source.words}. {table.credit}".strip(), self.table)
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
            self.table.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)
        else:
            self.table.scrollToTop()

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

    def _show(self, title: str, source: str, view: QWidget) -> None:
        self.heading.set_text(title)
        self.source.setText(source)
        self.source.setVisible(bool(source))
        self._views.setCurrentWidget(view)
