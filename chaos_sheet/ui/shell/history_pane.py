"""A subject's history, and the slider that winds his sheet back."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QSlider, QToolButton, QWidget

from chaos_sheet.domain.game import HistoryItem
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import rich_history_item
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, row, tool_button
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.rich_list import RichList


class HistoryPane(QWidget):
    """A pane that lists a subject's steps, latest first, above a slider to go back through them."""

    slider_moved = Signal()
    step_changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._subject = ""
        self._colour = ""
        self._events: Sequence[HistoryItem] = ()
        self._shown_events: Sequence[HistoryItem] = ()
        self._stops: list[int] = []
        """For each position of the slider, the index of its event in `_events`."""
        self._heading = Heading("History")
        self.list = RichList("History", gap=6, keeps_current=True)
        self.list.setViewportMargins(8, 0, 0, 0)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.slider = QSlider(Qt.Orientation.Horizontal)
        self.slider.setAccessibleName("As it stood after")
        self.slider.setPageStep(1)
        self._when = label(style="faint", font=theme.font(0.86))
        self._buttons: list[QToolButton] = []
        self._button_row = row(STRETCH, spacing=0)
        footer = column(self._button_row, self.slider, self._when, margin=10, spacing=2)
        self.setLayout(column(column(self._heading, margin=10), self.list, footer, spacing=0))
        self.fit_text()
        self.slider.valueChanged.connect(self._follow_slider)
        self.list.selectionModel().currentChanged.connect(self.step_changed)

    def fit_text(self) -> None:
        self.setMinimumWidth(scaled(160) + 40)

    @property
    def as_of(self) -> int | None:
        """The `seq` that the sheet is wound back to, or None for the present.

        It lies just before the slider's next stop, so as to include a step's consequences.
        """
        later_stops = self._stops[self.slider.value() + 1 :]
        if not later_stops:
            return None
        next_event = self._events[later_stops[0]]
        return next_event.seq - 1

    @property
    def occasion(self) -> str:
        """The occasion of the step that the slider is at."""
        if not self._stops:
            return ""
        event_index = self._stops[self.slider.value()]
        return self._events[event_index].occasion

    @property
    def step(self) -> int | None:
        """The `seq` of the highlighted step. None if there is none, or the sheet is wound back."""
        index = self.list.currentIndex()
        if not index.isValid() or self.as_of is not None:
            return None
        return self._shown_events[index.row()].seq

    def add_step_actions(self, step_actions: Sequence[QAction]) -> None:
        self.list.addActions(step_actions)
        for step_action in step_actions:
            tool = tool_button(step_action, repeats=False)
            self._button_row.insertWidget(len(self._buttons), tool)
            self._buttons.append(tool)

    def show_history(self, subject: str, events: Sequence[HistoryItem], colour: str) -> None:
        """Shows a subject's history, and puts the slider back at the present."""
        length_changed = len(events) != len(self._events)
        self._events = events
        self._colour = colour
        self._stops = [
            index for index, event in enumerate(events) if event.stands_alone or index == 0
        ]
        self._heading.set_colour(colour)
        with QSignalBlocker(self.slider):
            self.slider.setRange(0, max(0, len(self._stops) - 1))
            self.slider.setValue(self.slider.maximum())
        self.slider.setEnabled(len(self._stops) > 1)
        self._fill_list()
        if length_changed or subject != self._subject:
            self.list.scrollToTop()
        self._subject = subject

    def offer(self, step_actions: Sequence[QAction]) -> None:
        """Shows these step actions, and hides those of the other games."""
        for step_button in self._buttons:
            step_action = step_button.defaultAction()
            is_offered = step_action in step_actions
            step_button.setVisible(is_offered)
            step_action.setVisible(is_offered)

    def highlight(self, seq: int) -> None:
        for number, event in enumerate(self._shown_events):
            if event.seq == seq:
                self.list.setCurrentIndex(self.list.items.index(number, 0))

    def _follow_slider(self) -> None:
        self._fill_list()
        self.slider_moved.emit()

    def _fill_list(self) -> None:
        as_of = self.as_of
        self.list.selectionModel().clear()
        self._shown_events = [
            event for event in reversed(self._events) if as_of is None or event.seq <= as_of
        ]
        self.list.show_items(
            [rich_history_item(event) for event in self._shown_events], self._colour
        )
        self._when.setText(
            "Slide back to an earlier step" if as_of is None else f"After: {self.occasion}"
        )
