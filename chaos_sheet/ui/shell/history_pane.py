"""A subject's history, and the slider that winds his sheet back."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSlider, QToolButton, QWidget

from chaos_sheet.domain.game import HistoryItem
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import rich_history_item
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, row, tool_button
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.rich_list import RichList


class HistoryPane(QWidget):
    wound = Signal()
    step_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._subject = ""
        self._colour = ""
        self._events: Sequence[HistoryItem] = ()
        self._shown: Sequence[HistoryItem] = ()
        self._stops: list[int] = []
        self._heading = Heading("History")
        self.list = RichList("History", gap=6, keeps_current=True)
        self.list.setViewportMargins(8, 0, 0, 0)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("As he stood after")
        self.slider.setPageStep(1)
        self._when = label(style="faint", font=theme.font(0.86))
        self._buttons: list[QToolButton] = []
        self._button_row = row(STRETCH, spacing=0)
        foot = column(self._button_row, self.slider, self._when, margin=10, spacing=2)
        self.setLayout(column(column(self._heading, margin=10), self.list, foot, spacing=0))
        self.setMinimumWidth(200)
        self.slider.valueChanged.connect(self._wind)
        self.list.selectionModel().currentChanged.connect(self.step_changed)

    @property
    def as_of(self) -> int | None:
        """The last step on show, counting what it led to; None for the present."""
        later = self._stops[self.slider.value() + 1 :]
        return self._events[later[0]].seq - 1 if later else None

    @property
    def occasion(self) -> str:
        return self._events[self._stops[self.slider.value()]].occasion if self._stops else ""

    @property
    def step(self) -> int | None:
        index = self.list.currentIndex()
        return self._shown[index.row()].seq if index.isValid() and self.as_of is None else None

    def add_step_actions(self, step_actions: Sequence[QAction]) -> None:
        self.list.addActions(step_actions)
        for step_action in step_actions:
            tool = tool_button(step_action, repeats=False)
            self._button_row.insertWidget(len(self._buttons), tool)
            self._buttons.append(tool)

    def show_history(self, subject: str, events: Sequence[HistoryItem], colour: str) -> None:
        """Always at the present, as something has just been changed or chosen."""
        grown = len(events) != len(self._events)
        self._events = events
        self._colour = colour
        self._stops = [n for n, event in enumerate(events) if event.stands_alone or n == 0]
        self._heading.set_colour(colour)
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, max(0, len(self._stops) - 1))
            self.slider.setValue(self.slider.maximum())
        self.slider.setEnabled(len(self._stops) > 1)
        self._fill()
        if grown or subject != self._subject:
            self.list.scrollToTop()
        self._subject = subject

    def offer(self, step_actions: Sequence[QAction]) -> None:
        """Only these are the game's on show."""
        for each in self._buttons:
            each.setVisible(each.defaultAction() in step_actions)
            each.defaultAction().setVisible(each.defaultAction() in step_actions)

    def highlight(self, seq: int) -> None:
        for number, event in enumerate(self._shown):
            if event.seq == seq:
                self.list.setCurrentIndex(self.list.items.index(number, 0))

    def _wind(self) -> None:
        self._fill()
        self.wound.emit()

    def _fill(self) -> None:
        as_of = self.as_of
        self.list.selectionModel().clear()
        self._shown = [e for e in reversed(self._events) if as_of is None or e.seq <= as_of]
        self.list.show_items([rich_history_item(event) for event in self._shown], self._colour)
        self._when.setText(
            "Slide back to an earlier step" if as_of is None else f"After: {self.occasion}"
        )
