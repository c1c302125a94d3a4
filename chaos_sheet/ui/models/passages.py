"""Lists whose items are a few lines of styled text: rules, history, choices."""

from collections.abc import Sequence
from enum import Enum, auto

from attrs import frozen
from PySide6.QtCore import QMimeData, QModelIndex, Qt, Signal

from chaos_sheet.domain.game import Dragged, Event
from chaos_sheet.domain.sheet import Rule
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip
from chaos_sheet.ui.models.dragging import MIME_TYPE, pack

PASSAGE = Role.UserRole


class Voice(Enum):
    NAME = auto()
    BODY = auto()
    ASIDE = auto()
    FAINT = auto()
    ACCENT = auto()


@frozen
class Line:
    runs: tuple[tuple[str, Voice], ...]
    indented: bool = False


@frozen
class Passage:
    lines: tuple[Line, ...]
    tip: str = ""
    editable_as: str | None = None
    ticked: bool | None = None
    """None has no box to tick."""
    dragged: Dragged | None = None

    @property
    def plain(self) -> str:
        return "\n".join("".join(text for text, _ in line.runs) for line in self.lines)


def line(text: str, voice: Voice, indented: bool = False) -> Line:
    return Line(((text, voice),), indented)


def rule_lines(rule: Rule, brief: bool = False) -> tuple[Line, ...]:
    def named(each: Rule, voice: Voice, indented: bool) -> Line:
        roll = [(f"{each.roll}  ", Voice.ACCENT)] * bool(each.roll)
        said = (
            [(f"{each.name}: ", voice), (each.text, Voice.BODY)]
            if each.text
            else [(each.name, voice)]
        )
        return Line((*roll, *said), indented)

    if not (brief or (rule.details and not rule.text and not any(d.text for d in rule.details))):
        details = (named(detail, Voice.ASIDE, True) for detail in rule.details)
        return (named(rule, Voice.NAME, False), *details)
    names = ", ".join(detail.name for detail in rule.details)
    return (named(Rule(rule.name, names), Voice.NAME, False),)


def event_passage(
    event: Event, whose: str = "", brief: bool = True, echoes: bool = True
) -> Passage:
    occasion = f"{whose}: {event.occasion}" if whose else event.occasion
    lines = [Line(((f"{occasion}  ", Voice.ACCENT), (event.dice, Voice.FAINT)))]
    lines += [each for rule in event.gained for each in rule_lines(rule, brief)]
    lines += [line(event.changes, Voice.BODY)] if event.changes else []
    lines += [line(note, Voice.ASIDE) for note in event.notes]
    lines += [line(echo, Voice.FAINT) for echo in event.echoes if echoes]
    return Passage(tuple(lines), "\n".join(rule.line for rule in event.gained if rule.text))


class PassageModel(RowsModel[Passage]):
    edited = Signal(int, str)
    toggled = Signal(int, bool)

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        passage = self.rows[index.row()]
        match role:
            case Role.DisplayRole:
                return passage.plain
            case Role.EditRole:
                return passage.editable_as
            case Role.ToolTipRole:
                return tooltip(passage.tip)
            case Role.CheckStateRole if passage.ticked is not None:
                return Qt.CheckState.Checked if passage.ticked else Qt.CheckState.Unchecked
        return passage if role == PASSAGE else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if index.isValid():
            passage = self.rows[index.row()]
            for flag, given in (
                (Qt.ItemFlag.ItemIsEditable, passage.editable_as),
                (Qt.ItemFlag.ItemIsUserCheckable, passage.ticked),
                (Qt.ItemFlag.ItemIsDragEnabled, passage.dragged),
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
