"""The size of the interface's text: changing it under open windows, and making room for it."""

from typing import Protocol, runtime_checkable

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QFont
from PySide6.QtWidgets import QApplication, QWidget

from chaos_sheet.ui import theme

_SMALLEST_SCREEN = QSize(1280, 720)
_TITLE_BAR = QSize(0, 40)
_FONT_KEPT_BY_STYLE_SHEET = "_q_styleSheetWidgetFont"
"""Qt notes a widget's first font here, and puts it back whenever a style sheet is applied."""


@runtime_checkable
class FitsText(Protocol):
    """A widget that lasts as long as the main window, and keeps a measure taken from its text."""

    def fit_text(self) -> None:
        """Takes the measure again. Called after the size changes, and after its children's."""


def change_text_size(percent: int, theme_choice: str) -> None:
    """Gives every widget text of this size."""
    app = QApplication.instance()
    assert isinstance(app, QApplication)
    # Until every part has made way for the new size, a window's layout would stretch it.
    windows = [window for window in app.topLevelWidgets() if window.isVisible()]
    window_layouts = [layout for window in windows if (layout := window.layout())]
    for layout in window_layouts:
        layout.setEnabled(False)
    widgets = sorted(app.allWidgets(), key=_depth, reverse=True)
    fonts = {widget: widget.font() for widget in widgets if _has_own_size(widget)}
    growth = theme.set_text_size(percent)
    for font in fonts.values():
        font.setPixelSize(font.pixelSize() + growth)
    app.setFont(theme.font())
    for widget in reversed(widgets):
        # An empty font makes a widget take the application's again.
        widget.setFont(fonts.get(widget, QFont()))
        widget.setProperty(_FONT_KEPT_BY_STYLE_SHEET, None)
    theme.apply_theme(theme_choice)
    for widget in widgets:
        _lay_out(widget)
        if isinstance(widget, FitsText):
            widget.fit_text()
            _lay_out(widget)
    for _ in range(_depth(widgets[0])):
        app.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    for layout in window_layouts:
        layout.setEnabled(True)
        layout.invalidate()
        layout.activate()


def scaled(pixels: int) -> int:
    """Returns a length that suits text of the usual size, scaled to the size in use."""
    return round(pixels * theme.text_scale())


def pane_width(pixels: int) -> int:
    """Returns a width that is scaled with the text only as far as the screen has room."""
    spare = largest_window().width() / _SMALLEST_SCREEN.width()
    return round(pixels * min(theme.text_scale(), spare))


def largest_window() -> QSize:
    """Returns the room on the screen, or on the smallest screen that the windows are made for."""
    return room_on_screen().expandedTo(_SMALLEST_SCREEN - _TITLE_BAR)


def room_on_screen() -> QSize:
    """Returns the largest size that a window can have with its title bar on the screen."""
    return screen_size() - _TITLE_BAR


def screen_size() -> QSize:
    return QApplication.primaryScreen().availableSize()


def _lay_out(widget: QWidget) -> None:
    """Makes a widget's layouts forget the sizes that they hold."""
    if layout := widget.layout():
        layout.invalidate()
        layout.activate()


def _has_own_size(widget: QWidget) -> bool:
    return widget.testAttribute(Qt.WidgetAttribute.WA_SetFont) and widget.font().pixelSize() > 0


def _depth(widget: QWidget) -> int:
    parent = widget.parentWidget()
    return 0 if parent is None else 1 + _depth(parent)
