"""Filling a long page from the top down, so that what is on the screen waits for nothing else."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint, QTimer
from PySide6.QtWidgets import QScrollArea

from chaos_sheet.ui.widgets.basics import lay_out_now

_PAUSE_MS = 150


class LowerPart(NamedTuple):
    """A part of a page that may be below the screen."""

    top: Callable[[], int]
    """Returns where it begins on the page, once all that is above it has been laid out."""
    fill: Callable[[], None]


class LowerParts(QObject):
    """Fills the lower parts of a scrolling page.

    Those that can be seen are filled at once. The others are filled after a short pause, or as
    soon as the page is scrolled. So someone who runs down the tree with an arrow key,
    or undoes one step after another, never waits for them.
    """

    def __init__(self, area: QScrollArea) -> None:
        super().__init__(area)
        self._area = area
        self._waiting: list[LowerPart] = []
        self._timer = QTimer(self)
        self._timer.setSingleShot(True)
        self._timer.setInterval(_PAUSE_MS)
        self._timer.timeout.connect(self.fill_the_rest)
        area.verticalScrollBar().valueChanged.connect(self.fill_the_rest)

    def show(self, parts: Sequence[LowerPart]) -> None:
        """Takes the parts, from top to bottom, in place of any that are still waiting."""
        self._waiting = list(parts)
        # Laying out a page that is half filled could move it, if it is scrolled.
        if self._area.verticalScrollBar().value() > 0:
            self.fill_the_rest()
        else:
            self._timer.start()
            self.fill_those_in_view()

    def fill_those_in_view(self) -> None:
        """The page must call this whenever it is shown or resized."""
        if not (self._waiting and self._area.isVisible()):
            return
        lay_out_now()
        while self._waiting and self._waiting[0].top() <= self._depth_in_use():
            self._waiting.pop(0).fill()
            lay_out_now()

    def fill_the_rest(self) -> None:
        while self._waiting:
            self._waiting.pop(0).fill()

    def _depth_in_use(self) -> int:
        """Returns how far down the page can be seen, or has the keyboard's focus."""
        page = self._area.widget()
        depth = self._area.viewport().height()
        focused = self._area.window().focusWidget()
        if page and focused and page.isAncestorOf(focused):
            return max(depth, focused.mapTo(page, QPoint()).y())
        return depth
