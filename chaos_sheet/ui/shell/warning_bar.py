"""Warnings that the GM's work is at risk: changed files, failed writes and program faults."""

import platform
import traceback
from types import TracebackType

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from chaos_sheet.controllers.campaign.autosave import Autosave
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.ui.shell.files import FileCommands
from chaos_sheet.ui.widgets.basics import button, label, notice_bar, row
from chaos_sheet.ui.widgets.forms import Dialog


class WarningBar(QWidget):
    """A bar across the window, seen only while there is a warning to show."""

    def __init__(self, pack_editor: PackEditor, autosave: Autosave, files: FileCommands) -> None:
        super().__init__()
        self._document = pack_editor.document
        self._autosave = autosave
        self._files = files
        self._pack_editor = pack_editor
        self._reported: set[str] = set()
        self._report: FaultReport | None = None
        self.words = label()
        self.reload = button("Open theirs", self._reload)
        self.keep_both = button("Save mine as…", files.save_beside)
        self.setLayout(row(notice_bar(self.words, self.reload, self.keep_both)))
        self.hide()
        autosave.polled.connect(self._show_warnings)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """Shows an unexpected exception. It is meant to be installed as `sys.excepthook`.

        A fault in painting recurs at once, so each distinct traceback is shown only once.
        """
        trace_text = "".join(traceback.format_exception(kind, error, trace))
        traceback.print_exception(kind, error, trace)
        self._autosave.flush()
        if trace_text not in self._reported and self._report is None:
            self._reported.add(trace_text)
            parent = QApplication.activeModalWidget() or self.window()
            self._report = FaultReport(parent, trace_text)
            self._report.destroyed.connect(self._forget_report)
            self._report.open()

    def _forget_report(self) -> None:
        self._report = None

    def _show_warnings(self) -> None:
        file = self._document.file
        warnings = []
        has_conflict = False
        if file and self._autosave.changed_elsewhere:
            has_conflict = True
            warnings.append(f"Something else has changed {file.path.name}.")
        if file and file.is_gone:
            warnings.append(f"{file.path.name} is gone from its folder. Save writes it again.")
        for error_message in (
            self._autosave.error_message,
            self._pack_editor.autosave.error_message,
        ):
            if error_message:
                warnings.append(error_message)
        self.words.setText(" ".join(warnings))
        self.reload.setVisible(has_conflict)
        self.keep_both.setVisible(has_conflict)
        self.setVisible(bool(self.words.text()))

    def _reload(self) -> None:
        if self._document.file:
            self._files.open(self._document.file.path)


class FaultReport(Dialog):
    """A dialog that shows the traceback of an unexpected exception, for copying into a report."""

    def __init__(self, parent: QWidget, trace: str) -> None:
        super().__init__(parent, "Something went wrong", "Carry on", can_cancel=False)
        from importlib.metadata import version

        app = f"Chaos Sheet {version('chaos-sheet')}, Python {platform.python_version()}"
        self.text = QPlainTextEdit(f"{app}, Qt {qVersion()}, {platform.platform()}\n\n{trace}")
        self.text.setReadOnly(True)
        self.text.setTabChangesFocus(True)
        self.text.setAccessibleName("The report")
        self.copy = button("&Copy the report", self._copy)
        words = "This is a fault in Chaos Sheet. Your campaign is still open, and can be saved."
        self.arrange(label(words), self.text, beside_buttons=[self.copy])
        self.resize(820, 520)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self.text.toPlainText())
