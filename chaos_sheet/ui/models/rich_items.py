"""Lists whose items are a few lines of styled text: rules, history, choices."""

from collections.abc import Sequence
from enum import Enum, auto

from attrs import frozen
from PySide6.QtCore import QMimeData, QModelIndex, Qt, Signal

from chaos_sheet.domain.game import Dragged, HistoryItem
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip
from chaos_sheet.ui.models.dragging import MIME_TYPE, pack

RICH_ITEM = Role.UserRole


class TextStyle(Enum):
    NAME = auto()
    BODY = auto()
    ASIDE = auto()
    FAINT = auto()
    ACCENT = auto()


@frozen
class RichLine:
    runs: tuple[tuple[str, TextStyle], ...]
    indented: bool = False


@frozen
class RichItem:
    lines: tuple[RichLine, ...]
    tip: str = ""
    editable_as: str | None = None
    ticked: bool | None = None
    """None has no box to tick."""
    dragged: Dragged | None = None

    @property
    def plain(self) -> str:
        return "\n".join("".join(text for text, _ in line.runs) for line in self.lines)


def line(text: str, voice: TextStyle, indented: bool = False) -> RichLine:
    return RichLine(((text, voice),), indented)


def rule_lines(rule: Rule, brief: bool = False) -> tuple[RichLine, ...]:
    def named(each: Rule, voice: TextStyle, indented: bool) -> RichLine:
        roll = [(f"{each.roll}  ", TextStyle.ACCENT)] * bool(each.roll)
        said = (
            [(f"{each.name}: ", voice), (each.text, TextStyle.BODY)]
            if each.text
            else [(each.name, voice)]
        )
        return RichLine((*roll, *said), indented)

    if not (brief or (rule.details and not rule.text and not any(d.text for d in rule.details))):
        details = (named(detail, TextStyle.ASIDE, True) for detail in rule.details)
        return (named(rule, TextStyle.NAME, False), *details)
    names = ", ".join(detail.name for detail in rule.details)
    return (named(Rule(rule.name, names), TextStyle.NAME, False),)


def rich_history_item(
    event: HistoryItem, whose: str = "", brief: bool = True, echoes: bool = True
) -> RichItem:
    occasion = f"{whose}: {event.occasion}" if whose else event.occasion
    lines = [RichLine(((f"{occasion}  ", TextStyle.ACCENT), (event.dice, TextStyle.FAINT)))]
    lines += [each for rule in event.gained for each in rule_lines(rule, brief)]
    lines += [line(event.changes, TextStyle.BODY)] if event.changes else []
    lines += [line(note, TextStyle.ASIDE) for note in event.notes]
    lines += [line(echo, TextStyle.FAINT) for echo in event.echoes if echoes]
    return RichItem(tuple(lines), "\n".join(rule.line for rule in event.gained if rule.text))


class RichItemModel(RowsModel[RichItem]):
    edited = Signal(int, str)
    toggled = Signal(int, bool)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        item = self.rows[index.row()]
        match role:
            case Role.DisplayRole:
                return item.plain
            case Role.EditRole:
                return item.editable_as
            case Role.ToolTipRole:
                return tooltip(item.tip)
            case Role.CheckStateRole if item.ticked is not None:
                return Qt.CheckState.Checked if item.ticked else Qt.CheckState.Unchecked
        return item if role == RICH_ITEM else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.isValid():
            item = self.rows[index.row()]
            for flag, given in (
                (Qt.ItemFlag.ItemIsEditable, item.editable_as),
                (Qt.ItemFlag.ItemIsUserCheckable, item.ticked),
                (Qt.ItemFlag.ItemIsDragEnabled, item.dragged),
            ):
                flags |= Qt.ItemFlag(0) if given is None else flag
        return flags

    def setData(self, index: Index, value: object, role: int = Role.EditRole) -> bool:
        flags = self.flags(index)
        if role == Role.CheckStateRole and flags & Qt.ItemFlag.ItemIsUserCheckable:
            self.toggled.emit(index.row(), Qt.CheckState(value) is Qt.CheckState.Checked)
            return True
        if role != Role.EditRole or not flags & Qt.ItemFlag.ItemIsEditable:
            return False
        if value != self.rows[index.row()].editable_as:
            self.edited.emit(index.row(), str(value))
        return True

    def mimeTypes(self) -> list[str]:
        return [MIME_TYPE]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        return pack(self.rows[indexes[0].row()].dragged)
