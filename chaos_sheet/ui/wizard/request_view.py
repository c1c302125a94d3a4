"""The dice, the result in words, and the table or list that they came from."""

from PySide6.QtCore import QItemSelectionModel, Qt, Signal
from PySide6.QtWidgets import QListView, QStackedWidget, QTableView, QWidget

from chaos_sheet.engine.dice import Dice, Roll
from chaos_sheet.engine.interactive_run import AnsweredRequest
from chaos_sheet.engine.odds import chances
from chaos_sheet.engine.requests import Draw, Picked, RollDice, RollTable
from chaos_sheet.engine.tables import Row
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.models.table_rows import TableRowsModel
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, panel, row
from chaos_sheet.ui.widgets.charts import Chart, Value
from chaos_sheet.ui.widgets.painted import Heading, SigilView
from chaos_sheet.ui.widgets.row_table import RowTable

_NEGLIGIBLE = 0.001
_MOST_BARS = 26


def row_of(request: RollTable, answer: Roll | Picked) -> Row:
    if isinstance(answer, Picked):
        return next(each for each in request.table.entries if each.id == answer.row_id)
    return request.table.row_at(answer.total)


class ResultCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("card")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.total = label(font=theme.font(2.3, bold=True), wrap=False)
        self.dice = label(style="faint", font=theme.font(0.86), wrap=False)
        self.name = label(font=theme.font(1.2, bold=True))
        self.text = label()
        for each in (self.total, self.dice):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
            each.setMinimumWidth(96)
        words = column(STRETCH, self.name, self.text, STRETCH, spacing=0)
        layout = row(column(STRETCH, self.total, self.dice, STRETCH, spacing=0), words, margin=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setMinimumHeight(96)

    def show_exchange(self, exchange: AnsweredRequest) -> None:
        request = exchange.request
        answer = exchange.answer
        if isinstance(request, RollTable):
            result = row_of(request, answer)
            rule = request.barred.get(result.id) if isinstance(answer, Roll) else ""
            text = f"{rule} Roll again." if rule else result.text
            self._show(request.table.dice, answer, result.name, text)
        elif isinstance(request, RollDice):
            self._show(request.dice, answer, request.prompt, "")
        elif isinstance(request, Draw):
            option = next(option for option in request.options if option.id == answer)
            self._show(None, None, option.label, option.text)

    def show_waiting(self, dice: Dice | None, name: str, text: str) -> None:
        self._show(dice, None, name, text)

    def _show(self, dice: Dice | None, answer: object, name: str, text: str) -> None:
        total = "?"
        caption = str(dice)
        if dice and isinstance(answer, Roll):
            total = dice.write(answer.total)
            faces = ", ".join(map(str, answer.faces)) if 1 < len(answer.faces) <= 6 else ""
            caption = f"{dice}: {faces}" if faces else str(dice)
        elif isinstance(answer, Picked):
            total = "–"
            caption = "picked"
        for each, words in ((self.total, total), (self.dice, caption)):
            each.setText(words)
            each.setVisible(dice is not None)
        self.name.setText(name)
        self.text.setText(text)
        self.text.setVisible(bool(text))


class RequestView(QWidget):
    picked = Signal()
    """A row or an option was double-clicked."""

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
        view = self._views.currentWidget()
        chosen = (
            view.selectionModel().selectedIndexes()
            if isinstance(view, QTableView | QListView)
            else []
        )
        return chosen[0].row() if chosen else None

    def show_odds(self, title: str, dice: Dice | None) -> None:
        """If they make a chart worth seeing."""
        odds = [(n, p) for n, p in chances(dice).items() if p > _NEGLIGIBLE] if dice else []
        self.odds.show_values([Value(str(n), 100 * float(p), 0) for n, p in odds], None)
        is_telling = len({p for _, p in odds}) > 1 and len(odds) <= _MOST_BARS
        caption = f"The chance of each total on {dice}" * is_telling
        self._show(title, caption, self.odds if is_telling else self._blank)

    def show_table(self, request: RollTable, lit: Row | None = None) -> None:
        table = request.table
        self._show(table.name, f"Source: {table.source}. {table.credit}".strip(), self.table)
        self.rows.show(table, request.barred, lit)
        for number in range(len(self.rows.columns) - 1):
            self.table.resizeColumnToContents(number)
            self.table.setColumnWidth(number, self.table.columnWidth(number) + 12)
        if lit is not None:
            index = self.rows.index(list(table.entries).index(lit), 0)
            self.table.selectionModel().setCurrentIndex(
                index, QItemSelectionModel.SelectionFlag.NoUpdate
            )
            self.table.scrollTo(index, QTableView.ScrollHint.PositionAtCenter)
        else:
            self.table.scrollToTop()

    def show_options(self, title: str) -> None:
        self._show(title, "", self.list)

    def _show(self, title: str, source: str, view: QWidget) -> None:
        self.heading.set_text(title)
        self.source.setText(source)
        self.source.setVisible(bool(source))
        self._views.setCurrentWidget(view)
