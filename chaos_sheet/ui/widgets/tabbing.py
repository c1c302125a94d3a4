"""Tab order that follows the layout, rather than the order in which widgets were made."""

from collections.abc import Iterator, Sequence
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLayout, QScrollArea, QSplitter, QTabWidget, QWidget


def move_tab_focus(window: QWidget, forwards: bool) -> bool:
    """Moves the focus to the next or previous tab stop, and returns whether it did.

    Qt's own focus chain is left alone, because reordering it can close a loop.
    """
    focused = window.focusWidget()
    if not focused:
        return False
    if forwards:
        step = 1
        reason = Qt.FocusReason.TabFocusReason
    else:
        step = -1
        reason = Qt.FocusReason.BacktabFocusReason
    stops = [stop for stop in _tab_stops(window) if stop.isEnabled()]
    for position, stop in enumerate(stops):
        if stop is focused or stop.isAncestorOf(focused):
            next_stop = stops[(position + step) % len(stops)]
            next_stop.setFocus(reason)
            return True
    return False


def _tab_stops(widget: QWidget) -> Iterator[QWidget]:
    """Yields the visible widgets within this one that Tab can stop at, in order."""
    parts = [part for part in _parts(widget) if part and part.isVisible()]
    if not parts and widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        yield widget
    for part in parts:
        yield from _tab_stops(part)


def _parts(widget: QWidget) -> list[QWidget | None]:
    """Returns the widgets directly within this one, in tab order."""
    if isinstance(widget, QScrollArea):
        return [widget.widget()]
    if isinstance(widget, QTabWidget):
        return [widget.tabBar(), widget.currentWidget()]
    if isinstance(widget, QSplitter):
        return [widget.widget(number) for number in range(widget.count())]
    layout = widget.layout()
    children = [child for child in widget.children() if isinstance(child, QWidget)]
    if layout:
        return list(_in_layout_order(layout, children))
    if widget.focusPolicy() & Qt.FocusPolicy.TabFocus:
        # A control is a single stop, whatever it is made of.
        return []
    # A canvas has no layout, as it places its buttons itself.
    return [*children]


def _in_layout_order(layout: QLayout, widgets: Sequence[QWidget]) -> Iterator[QWidget]:
    """Yields those of `widgets` that are in the layout or its inner layouts, in order."""
    # Not through `itemAt`: PySide keeps its wrappers after Qt has freed the items.
    inner_layouts = (child for child in layout.children() if isinstance(child, QLayout))
    parts: list[Any] = [*widgets, *inner_layouts]
    part_by_index = {}
    for part in parts:
        index = layout.indexOf(part)
        if index >= 0:
            part_by_index[index] = part
    # A grid goes by row and column; any other layout goes by index.
    sort_key: Any = layout.getItemPosition if isinstance(layout, QGridLayout) else None
    for index in sorted(part_by_index, key=sort_key):
        part = part_by_index[index]
        if isinstance(part, QLayout):
            yield from _in_layout_order(part, widgets)
        else:
            yield part
