"""The dialog that lists every gain and spending of Favor and Tribute."""

from fractions import Fraction

from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.dates import Calendar
from chaos_sheet.domain.games.crusade.band import Price, format_amount
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine


class LedgerDialog(Dialog):
    """A read-only table of a crusade's ledger, opened at its last line."""

    def __init__(self, parent: QWidget, crusade: Crusade, calendar: Calendar) -> None:
        super().__init__(parent, "The ledger", "Close", can_cancel=False)
        columns = "Day", "What", "Favor", "Tribute", "Favor left", "Tribute left"
        self.table = LineTable("Ledger", columns, widest=1)
        lines = [
            TableLine(
                line,
                (
                    calendar.short(day),
                    line.what,
                    *_change_cells(line.amount),
                    *_balance_cells(balance),
                ),
            )
            for day, line, balance in crusade.ledger()
        ]
        self.table.show_lines(lines, lambda line: line is lines[-1].value)
        self.arrange(self.table)
        self.resize(820, 600)


def _balance_cells(price: Price) -> list[str]:
    return [format_amount(price.favor), format_amount(price.tribute)]


def _change_cells(price: Price) -> list[str]:
    return [_signed(price.favor), _signed(price.tribute)]


def _signed(amount: int | Fraction) -> str:
    """Returns the amount with its sign, or "" if it is zero."""
    if amount == 0:
        return ""
    if amount > 0:
        return f"+{format_amount(amount)}"
    return format_amount(amount)
