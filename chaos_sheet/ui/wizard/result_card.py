"""The wizard's card, which shows what was last rolled."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from chaos_sheet.engine.dice import Dice, Roll
from chaos_sheet.engine.interactive_run import AnsweredRequest
from chaos_sheet.engine.requests import Draw, Picked, RollDice, RollTable
from chaos_sheet.engine.tables import Row, Table
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, row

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
        self.origin = label(style="faint", font=theme.font(0.86))
        for roll_label in (self.total, self.dice):
            roll_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
            roll_label.setMinimumWidth(96)
        words = column(STRETCH, self.origin, self.name, self.text, STRETCH, spacing=0)
        numbers = column(STRETCH, self.total, self.dice, STRETCH, spacing=0)
        layout = row(numbers, words, margin=8)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        self.setMinimumHeight(96)

    def show_result(self, answered: AnsweredRequest, table_on_show: Table | None) -> None:
        """Shows the result of a roll or a draw, and names its table unless that is on show."""
        request = answered.request
        answer = answered.answer
        origin = ""
        if isinstance(request, RollTable):
            result = row_of(request, answer)
            why_barred = request.barred.get(result.id) if isinstance(answer, Roll) else ""
            text = f"{why_barred} Roll again." if why_barred else result.text
            self._show(request.table.dice, answer, result.name, text)
            if table_on_show is None or table_on_show.id != request.table.id:
                origin = f"From {request.table.name}"
        elif isinstance(request, RollDice):
            self._show(request.dice, answer, request.prompt, "")
        elif isinstance(request, Draw):
            option = next(option for option in request.options if option.id == answer)
            self._show(None, None, option.label, option.text)
        self.origin.setText(origin)
        self.origin.setVisible(bool(origin))

    def _show(self, dice: Dice | None, answer: object, name: str, text: str) -> None:
        total = "–"
        caption = "picked"
        if dice and isinstance(answer, Roll):
            total = dice.write(answer.total)
            caption = str(dice)
            if 1 < len(answer.faces) <= _MOST_FACES_LISTED:
                faces = ", ".join(map(str, answer.faces))
                caption = f"{dice}: {faces}"
        self.total.setText(total)
        self.total.setVisible(dice is not None)
        self.dice.setText(caption)
        self.dice.setVisible(dice is not None)
        self.name.setText(name)
        self.text.setText(text)
        self.text.setVisible(bool(text))
