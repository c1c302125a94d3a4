"""What must be true of any window for someone with a small screen, a keyboard or a reader."""

from itertools import pairwise

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLineEdit,
    QPlainTextEdit,
    QScrollBar,
    QTextEdit,
    QToolBar,
    QWidget,
)

CONTROLS = (
    *(QAbstractButton, QAbstractItemView, QAbstractSlider, QAbstractSpinBox),
    *(QComboBox, QLineEdit, QPlainTextEdit, QTextEdit),
)
WIDTH, HEIGHT = 1280, 680
"""Of 720, a title bar takes the rest."""


def is_a_part(widget):
    parent = widget.parentWidget()
    return isinstance(widget, QHeaderView | QScrollBar) or isinstance(parent, CONTROLS)


def controls(window):
    found = (w for w in window.findChildren(QWidget) if isinstance(w, CONTROLS))
    return [w for w in found if w.isVisible() and w.window() is window and not is_a_part(w)]


def faults(window):
    # Wrapped text takes several rounds of layout.
    for _ in range(10):
        QApplication.processEvents()
    title, shown = window.windowTitle(), controls(window)
    least, size = window.minimumSizeHint(), window.size()
    if least.width() > WIDTH or least.height() > HEIGHT:
        yield f"{title}: cannot be made smaller than {least}"
    if window.parentWidget() and (size.width() > WIDTH or size.height() > HEIGHT):
        yield f"{title}: opens at {size}"
    for each in shown:
        text = QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name)
        if not (each.accessibleName() or (isinstance(each, QAbstractButton) and text)):
            yield f"{title}: nothing names the control at {each.mapTo(window, QPoint())}"
        in_menus = isinstance(each.parentWidget(), QToolBar) or each.objectName().startswith("qt_")
        if not (each.focusPolicy() & Qt.FocusPolicy.TabFocus or in_menus):
            yield f"{title}: Tab cannot reach {name(each)}"
        if isinstance(each, QAbstractButton) and each.width() < each.sizeHint().width() - 16:
            yield f"{title}: {name(each)} is clipped"
    wanted = [w for w in shown if w.isEnabled() and w.focusPolicy() & Qt.FocusPolicy.TabFocus]
    order = tab_order(window, wanted)
    yield from (f"{title}: Tab never comes to {name(w)}" for w in wanted if w not in order)
    # It is a ring, so it must go back once.
    back = [f"{name(a)} to {name(b)}" for a, b in pairwise([*order, *order[:1]]) if precedes(b, a)]
    if len(back) > 1:
        yield f"{title}: Tab goes back from {', and from '.join(back)}"


def precedes(one, other):
    a, b = (w.rect().translated(w.mapTo(w.window(), QPoint())) for w in (one, other))
    above = a.bottom() <= b.top() and a.left() < b.right()
    return above or (a.right() <= b.left() and a.top() < b.bottom())


def name(widget):
    return repr(widget.accessibleName() or getattr(widget, "text", lambda: "")())


def tab_order(window, wanted):
    met = {}
    wanted[0].setFocus()
    for _ in range(2 * len(wanted) + 10):
        focused = window.focusWidget()
        # A table may open a cell's editor as soon as it has the focus.
        met[next((each for each in wanted if each.isAncestorOf(focused)), focused)] = None
        window.focusNextPrevChild(True)
    return [each for each in met if each in wanted]
