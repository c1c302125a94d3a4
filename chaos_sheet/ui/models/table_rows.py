"""The model of a dice table, as the wizard shows it."""

from collections.abc import Mapping

from PySide6.QtCore import QObject, Qt

from chaos_sheet.engine.tables import Row, Table
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip
from chaos_sheet.ui.widgets.verdicts import fine_percent

CHANCE_COLUMN = 1
_RESULT_COLUMN = 2


class TableRowsModel(RowsModel[Row]):
    """The rows of a dice table with their chances. The row `lit` is highlighted."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.table: Table | None = None
        self.lit: Row | None = None
        self._barred: Mapping[str, str] = {}

    def show(self, table: Table, barred: Mapping[str, str], lit: Row | None) -> None:
        """Shows a table. `barred` gives the reason, by row id, why a row is rolled again."""
        self.table = table
        self._barred = barred
        self.lit = lit
        self.beginResetModel()
        self.rows = table.entries
        self.columns = (str(table.dice), "Chance", "Result", "Effect")
        self.endResetModel()

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid() or self.table is None:
            return None
        row = self.rows[index.row()]
        why_barred = self._barred.get(row.id, "")
        match role:
            case Role.DisplayRole:
                chance = fine_percent(self.table.chance(row))
                effect = f"Rolled again. {why_barred}" if why_barred else row.text
                cells = (self.table.write(row.roll), chance, row.name, effect)
                return cells[index.column()]
            case Role.ToolTipRole:
                lines = (row.text, why_barred, f"Source: {row.source_in_words}")
                return tooltip("\n".join(line for line in lines if line))
            case Role.BackgroundRole if row is self.lit:
                return theme.colour("accent")
            case Role.ForegroundRole if row is self.lit:
                return theme.colour("page")
            case Role.ForegroundRole if why_barred or index.column() == CHANCE_COLUMN:
                return theme.colour("faint")
            case Role.FontRole if index.column() == _RESULT_COLUMN:
                return theme.font(bold=True)
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignLeft
        return super().headerData(section, orientation, role)
