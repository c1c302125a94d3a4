"""Lines of the chronicle. The GM's own can be edited."""

from attrs import evolve
from PySide6.QtCore import QObject, Qt

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import LAST_DAY
from chaos_sheet.domain.history.chronicle import ChronicleLine
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip

DAY, WHO, WHAT = range(3)


class ChronicleModel(RowsModel[ChronicleLine]):
    def __init__(self, document: CampaignDocument, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._document = document
        self.columns = ("Day", "Who", "What happened")

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        line = self.rows[index.row()]
        column = index.column()
        match role:
            case Role.DisplayRole:
                return (str(line.day), line.who, line.what)[column]
            case Role.EditRole if line.record:
                return line.day if column == DAY else line.record.text
            case Role.ToolTipRole:
                return tooltip(
                    (self._document.campaign.write_day(line.day), line.who, line.what)[column]
                )
            case Role.FontRole if line.record and column == WHAT:
                return theme.font(bold=bool(line.record.sides), italic=not line.record.sides)
            case Role.ForegroundRole if column == DAY:
                return theme.colour("faint")
            case Role.TextAlignmentRole:
                return Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if role == Role.TextAlignmentRole:
            return Qt.AlignmentFlag.AlignLeft
        return super().headerData(section, orientation, role)

    def flags(self, index: Index) -> Qt.ItemFlag:
        record = self.rows[index.row()].record if index.isValid() else None
        # A battle's day is also that of all its steps, so only its words can change.
        editable = record and (
            index.column() == WHAT or (index.column() == DAY and not record.sides)
        )
        return super().flags(index) | (Qt.ItemFlag.ItemIsEditable if editable else Qt.ItemFlag(0))

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        record = self.rows[index.row()].record if index.isValid() else None
        if not (
            record and role == Role.EditRole and self.flags(index) & Qt.ItemFlag.ItemIsEditable
        ):
            return False
        if isinstance(value, int):
            self._document.replace_record(record, evolve(record, day=min(max(value, 1), LAST_DAY)))
        else:
            self._document.replace_record(record, evolve(record, text=str(value)))
        return True
