"""What the GM is told when his work is at risk: changed files, failed writes, our own faults."""

import platform
import traceback
from types import TracebackType

from PySide6.QtCore import qVersion
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from chaos_sheet.controllers.campaign.autosave import Autosave
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.ui.shell.files import FileCommands
from chaos_sheet.ui.widgets.basics import button, label, panel, row
from chaos_sheet.ui.widgets.forms import Dialog


class WarningBar(QWidget):
    """A bar across the window, seen only when there is something to say."""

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
        bar = row(self.words, self.reload, self.keep_both, margin=6)
        bar.setStretch(0, 1)
        self.setLayout(row(panel(bar, "notice")))
        self.hide()
        autosave.looked.connect(self._show)

    def report(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        """For `sys.excepthook`. A fault in painting recurs at once, so each is shown only once."""
        told = "".join(traceback.format_exception(kind, error, trace))
        traceback.print_exception(kind, error, trace)
        self._autosave.flush()
        if told not in self._reported and self._report is None:
            self._reported.add(told)
            self._report = FaultReport(QApplication.activeModalWidget() or self.window(), told)
            self._report.destroyed.connect(lambda: setattr(self, "_report", None))
            self._report.open()

    def _show(self) -> None:
        autosave = self._autosave
        file = self._document.file
        clash = (
            f"Something else has changed {file.path.name}."
            if file and autosave.changed_elsewhere
            else ""
        )
        gone = (
            f"{file.path.name} is gone from its folder. Save writes it again."
            if file and file.is_gone
            else ""
        )
        self.words.setText(
            " ".join(
                filter(None, (clash, gone, autosave.trouble, self._pack_editor.autosave.trouble))
            )
        )
        for each in (self.reload, self.keep_both):
            each.setVisible(bool(clash))
        self.setVisible(bool(self.words.text()))

    def _reload(self) -> None:
        if self._document.file:
            self._files.open(self._document.file.path)


class FaultReport(Dialog):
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
