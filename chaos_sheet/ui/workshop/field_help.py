"""The line that explains whichever field of a form has the focus."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel, QWidget

from chaos_sheet.ui import theme
from chaos_sheet.ui.workshop.value_editors import Editor


class FieldHelp(QLabel):
    """Shows the explanation of the focused editor within `form`.

    It keeps room for so many `lines`, so that the form does not move as the focus does.
    """

    def __init__(self, form: QWidget, lines: int) -> None:
        super().__init__()
        self._form = form
        self.setObjectName("faint")
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignBottom)
        self.setFont(theme.font(0.92))
        self._lines = lines
        self.fit_text()
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._explain_focused)

    def fit_text(self) -> None:
        self.setMinimumHeight(self._lines * self.fontMetrics().lineSpacing())

    def _explain_focused(self) -> None:
        widget: QWidget | None = QApplication.focusWidget()
        while widget is not None and self._form.isAncestorOf(widget):
            if isinstance(widget, Editor) and widget.field.note.explanation:
                self.setText(widget.field.note.explanation)
                return
            widget = widget.parentWidget()
        self.clear()
