"""Lists whose items are a few lines of styled text: rules, history, choices."""

from collections.abc import Iterable, Sequence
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
    """A line of text, as runs that each have one style."""

    runs: tuple[tuple[str, TextStyle], ...]
    indented: bool = False


@frozen
class RichItem:
    """One row of a list: its lines, its tooltip, and how it can be edited or dragged."""

    lines: tuple[RichLine, ...]
    tip: str = ""
    editable_as: str | None = None
    """The text that its editor starts with, or None if it cannot be edited."""
    ticked: bool | None = None
    """Whether its box is ticked, or None if it has no box."""
    dragged: Dragged | None = None

    @property
    def plain(self) -> str:
        """Its text without styles."""
        plain_lines = []
        for line in self.lines:
            plain_lines.append("".join(text for text, _ in line.runs))
        return "\n".join(plain_lines)


def line(text: str, style: TextStyle, indented: bool = False) -> RichLine:
    """Returns a line that is all in one style."""
    return RichLine(((text, style),), indented)


def figures_line(figures: Iterable[tuple[str, str]]) -> RichLine:
    """Returns a line of figures, each in bold after its faint name."""
    runs = []
    for name, value in figures:
        runs.append((f"{name}\N{NO-BREAK SPACE}", TextStyle.FAINT))
        runs.append((f"{value}   ", TextStyle.NAME))
    return RichLine(tuple(runs))


def rule_lines(rule: Rule, brief: bool = False) -> tuple[RichLine, ...]:
    """Returns a line for the rule, and an indented line for each of its details.

    If `brief`, or if there are only names to show, it is one line: "Rule: detail, detail".
    """
    has_only_names = (
        rule.details and not rule.text and not any(detail.text for detail in rule.details)
    )
    if brief or has_only_names:
        names = ", ".join(detail.name for detail in rule.details)
        return (_rule_line(Rule(rule.name, names), TextStyle.NAME),)
    details = (_rule_line(detail, TextStyle.ASIDE, indented=True) for detail in rule.details)
    return (_rule_line(rule, TextStyle.NAME), *details)


def _rule_line(rule: Rule, name_style: TextStyle, indented: bool = False) -> RichLine:
    runs = []
    if rule.roll:
        runs.append((f"{rule.roll}  ", TextStyle.ACCENT))
    if rule.text:
        runs.append((f"{rule.name}: ", name_style))
        runs.append((rule.text, TextStyle.BODY))
    else:
        runs.append((rule.name, name_style))
    return RichLine(tuple(runs), indented)


def rich_history_item(
    event: HistoryItem, whose: str = "", brief: bool = True, echoes: bool = True
) -> RichItem:
    """Returns one step of a history as a list item.

    `whose` is a name to put before the heading. `echoes` includes what the step meant for others.
    """
    occasion = f"{whose}: {event.occasion}" if whose else event.occasion
    heading = RichLine(((f"{occasion}  ", TextStyle.ACCENT), (event.dice, TextStyle.FAINT)))
    lines = [heading]
    for rule in event.gained:
        lines += rule_lines(rule, brief)
    if event.changes:
        lines.append(line(event.changes, TextStyle.BODY))
    lines += [line(note, TextStyle.ASIDE) for note in event.notes]
    if echoes:
        lines += [line(echo, TextStyle.FAINT) for echo in event.echoes]
    tip = "\n".join(rule.line for rule in event.gained if rule.text)
    return RichItem(tuple(lines), tip)


class RichItemModel(RowsModel[RichItem]):
    """A list of rich items. It only signals edits and ticks; its owner applies them."""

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
        if not index.isValid():
            return flags
        item = self.rows[index.row()]
        if item.editable_as is not None:
            flags |= Qt.ItemFlag.ItemIsEditable
        if item.ticked is not None:
            flags |= Qt.ItemFlag.ItemIsUserCheckable
        if item.dragged is not None:
            flags |= Qt.ItemFlag.ItemIsDragEnabled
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
