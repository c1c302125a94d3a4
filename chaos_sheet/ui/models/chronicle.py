"""The table model of the chronicle."""

from attrs import evolve
from PySide6.QtCore import QObject, Qt

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import LAST_DAY
from chaos_sheet.domain.history.chronicle import ChronicleLine
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip

DAY, WHO, WHAT = range(3)


class ChronicleModel(RowsModel[ChronicleLine]):
    """The chronicle's lines, one to a row. Those that the GM wrote can be edited."""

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
                cells = (str(line.day), line.who, line.what)
                return cells[column]
            case Role.EditRole if line.record:
                return line.day if column == DAY else line.record.text
            case Role.ToolTipRole:
                tips = (self._document.campaign.format_day(line.day), line.who, line.what)
                return tooltip(tips[column])
            case Role.FontRole if line.record and column == WHAT:
                is_battle = bool(line.record.sides)
                return theme.font(bold=is_battle, italic=not is_battle)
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
        flags = super().flags(index)
        record = self.rows[index.row()].record if index.isValid() else None
        if not record:
            return flags
        # A battle's day is also that of all its steps, so only its text can change.
        is_battle = bool(record.sides)
        if index.column() == WHAT or (index.column() == DAY and not is_battle):
            flags |= Qt.ItemFlag.ItemIsEditable
        return flags

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        record = self.rows[index.row()].record if index.isValid() else None
        if not record or role != Role.EditRole:
            return False
        if not self.flags(index) & Qt.ItemFlag.ItemIsEditable:
            return False
        if isinstance(value, int):
            day = min(max(value, 1), LAST_DAY)
            edited = evolve(record, day=day)
        else:
            edited = evolve(record, text=str(value))
        self._document.replace_record(record, edited)
        return True
