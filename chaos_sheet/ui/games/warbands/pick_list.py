"""A list of what a model may take, with each rule in full and the reason against it."""

from collections.abc import Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.games.warbands.picks import Pick
from chaos_sheet.domain.words import count
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, line
from chaos_sheet.ui.widgets.basics import column, label
from chaos_sheet.ui.widgets.rich_list import RichList

STAND_IN_NOTE = "* Invented here, as a stand-in for what is in your books."


def starred(name: str, is_stand_in: bool) -> str:
    return f"{name}*" if is_stand_in else name


class PickList(QWidget):
    """A list of picks with tick boxes. One that breaks a rule is greyed, but can be ticked."""

    toggled = Signal(object)
    """Emitted with the model as it is once the pick is taken or given up."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.picks: Sequence[Pick] = ()
        self.note = label(style="notice")
        self.list = RichList(name)
        self.list.setObjectName("framed")
        self.setLayout(column(self.list, self.note, spacing=0))
        self.list.items.toggled.connect(lambda row: self.toggled.emit(self.picks[row].toggled))

    def show_picks(self, picks: Sequence[Pick], why_fixed: str = "") -> None:
        """Shows the picks or, if there is a reason why they cannot change, only those taken."""
        if why_fixed:
            picks = [pick for pick in picks if pick.is_taken]
        self.picks = picks
        # A reason that rules out everything is given once, under the list.
        reasons = {pick.reason for pick in picks if not pick.is_taken}
        shared_reason = reasons.pop() if len(reasons) == 1 else ""
        note = why_fixed or shared_reason
        if not picks and not note:
            note = "Nothing is on offer."
        self.note.setText(note)
        self.note.setVisible(bool(note))
        items = []
        for pick in picks:
            lines = _lines(pick, tells_reason=pick.is_taken or not note)
            items.append(RichItem(lines, ticked=None if why_fixed else pick.is_taken))
        show_in_place(self.list, items)

    def reveal_taken(self) -> None:
        """Highlights the first pick that is taken, or else the first of all."""
        first = next((row for row, pick in enumerate(self.picks) if pick.is_taken), 0)
        self.list.setCurrentIndex(self.list.items.index(first, 0))
        self.list.scrollTo(self.list.currentIndex())


def show_in_place(view: RichList, items: Sequence[RichItem]) -> None:
    """Shows the items, and keeps the highlighted row under the pointer as others change height."""
    top_before = view.visualRect(view.currentIndex()).top()
    view.show_items(items)
    shift = view.visualRect(view.currentIndex()).top() - top_before
    view.verticalScrollBar().setValue(view.verticalScrollBar().value() + shift)


def _lines(pick: Pick, tells_reason: bool) -> tuple[RichLine, ...]:
    is_greyed = bool(pick.reason) and not pick.is_taken
    name = starred(pick.name, pick.is_stand_in)
    runs = [(f"{name}  ", TextStyle.FAINT if is_greyed else TextStyle.NAME)]
    if pick.points is not None:
        runs.append((f"({count(pick.points, 'point')})  ", TextStyle.FAINT))
    runs.append((pick.text, TextStyle.FAINT if is_greyed else TextStyle.BODY))
    lines = [RichLine(tuple(runs))]
    if pick.reason and tells_reason:
        style = TextStyle.FAINT if is_greyed else TextStyle.ACCENT
        lines.append(line(pick.reason, style, indented=True))
    if pick.caution and not pick.reason:
        lines.append(line(pick.caution, TextStyle.ASIDE, indented=True))
    return tuple(lines)
