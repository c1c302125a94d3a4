"""Every gain and spending of Favor and Tribute."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.games.crusade.band import Price, written
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine


class LedgerDialog(Dialog):
    def __init__(self, parent: QWidget, crusade: Crusade) -> None:
        super().__init__(parent, "The ledger", "Close", can_cancel=False)
        columns = "Day", "What", "Favor", "Tribute", "Favor left", "Tribute left"
        self.table = LineTable("Ledger", columns, widest=1)
        lines = [
            TableLine(line, (str(day), line.what, *_changes(line.amount), *_figures(left)))
            for day, line, left in crusade.ledger()
        ]
        self.table.show_lines(lines, lambda line: line is lines[-1].value)
        self.arrange(self.table)
        self.resize(820, 600)


def _figures(price: Price) -> list[str]:
    return [written(price.favor), written(price.tribute)]


def _changes(price: Price) -> list[str]:
    return ["+" * (n > 0) + written(n) if n else "" for n in (price.favor, price.tribute)]
