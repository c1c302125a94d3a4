"""Tab order that follows the layout, rather than the order in which widgets were made."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QSplitter, QTabWidget, QWidget


def order_tabs(window: QWidget) -> None:
    """Called as Tab is pressed, since sheets gain and lose their sections."""
    for before, after in pairwise(_stops(window)):
        QWidget.setTabOrder(before, after)


def _stops(widget: QWidget) -> Iterator[QWidget]:
    parts = [each for each in _parts(widget) if each and each.isVisible()]
    if not parts and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    for each in parts:
        yield from _stops(each)


def _parts(widget: QWidget) -> list[QWidget | None]:
    if isinstance(widget, QScrollArea):
        return [widget.widget()]
    if isinstance(widget, QTabWidget):
        return [widget.tabBar(), widget.currentWidget()]
    if isinstance(widget, QSplitter):
        return [widget.widget(number) for number in range(widget.count())]
    layout = widget.layout()
    children = [each for each in widget.children() if isinstance(each, QWidget)]
    return list(_laid_out(layout, children)) if layout else []


def _laid_out(layout: QLayout, widgets: Sequence[QWidget]) -> Iterator[QWidget]:
    # Not through `itemAt`: PySide keeps its wrappers after Qt has freed the items.
    inner = (each for each in layout.children() if isinstance(each, QLayout))
    parts: list[Any] = [*widgets, *inner]
    placed = {index: each for each in parts if (index := layout.indexOf(each)) >= 0}
    place: Any = layout.getItemPosition if isinstance(layout, QGridLayout) else int
    for index in sorted(placed, key=place):
        each = placed[index]
        yield from _laid_out(each, widgets) if isinstance(each, QLayout) else [each]
