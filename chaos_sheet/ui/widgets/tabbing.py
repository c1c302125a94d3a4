"""Tab order that follows the layout, rather than the order in which widgets were made."""

from collections.abc import Iterator, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QSplitter, QTabWidget, QWidget


def tab_on(window: QWidget, forwards: bool) -> bool:
    """Whether it moved the focus. Qt's own chain is left alone: reordering it can close a loop."""
    focused = window.focusWidget()
    stops = [each for each in _stops(window) if each.isEnabled()]
    for number, each in enumerate(stops):
        if focused and (each is focused or each.isAncestorOf(focused)):
            reasons = Qt.FocusReason
            reason = reasons.TabFocusReason if forwards else reasons.BacktabFocusReason
            stops[(number + (1 if forwards else -1)) % len(stops)].setFocus(reason)
            return True
    return False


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
    if layout:
        return list(_laid_out(layout, children))
    # A canvas places its buttons itself; a control's children are only its parts.
    return [] if widget.focusPolicy() & Qt.FocusPolicy.TabFocus else [*children]


def _laid_out(layout: QLayout, widgets: Sequence[QWidget]) -> Iterator[QWidget]:
    # Not through `itemAt`: PySide keeps its wrappers after Qt has freed the items.
    inner = (each for each in layout.children() if isinstance(each, QLayout))
    parts: list[Any] = [*widgets, *inner]
    placed = {index: each for each in parts if (index := layout.indexOf(each)) >= 0}
    place: Any = layout.getItemPosition if isinstance(layout, QGridLayout) else int
    for index in sorted(placed, key=place):
        each = placed[index]
        yield from _laid_out(each, widgets) if isinstance(each, QLayout) else [each]
