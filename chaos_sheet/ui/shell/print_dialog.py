"""The preview, and the ways from it to a printer or a PDF."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from pathlib import Path

from attrs import frozen
from PySide6.QtCore import Qt
from PySide6.QtGui import QPageSize
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QWidget

from chaos_sheet.controllers.campaign_file import file_stem
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.controllers.print_job import PrintJob
from chaos_sheet.domain.sheet import Sheet
from chaos_sheet.printing.output import PAPERS
from chaos_sheet.ui.shell import files
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row
from chaos_sheet.ui.widgets.messages import progress, reporting
from chaos_sheet.ui.widgets.page_preview import PagePreview
from chaos_sheet.ui.widgets.painted import Heading


@frozen
class Printable:
    name: str
    sheets: Callable[[bool], Iterable[Sheet]]
    """Given whether histories are wanted."""
    has_history: bool = True


class PrintDialog(QDialog):
    def __init__(
        self, parent: QWidget, choices: Sequence[Printable], preferences: Preferences, folder: Path
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Print")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._choices, self._preferences, self._folder = choices, preferences, folder
        self.who, self.paper = QComboBox(), QComboBox()
        self.who.addItems([choice.name for choice in choices])
        for paper in PAPERS:
            self.paper.addItem(paper.title(), paper)
        self.paper.setCurrentIndex(self.paper.findData(preferences.paper))
        self.history = QCheckBox("Add a &history page")
        self.history.setChecked(preferences.word("history", ["no", "yes"]) == "yes")
        self._count = label(style="faint")
        self.preview = PagePreview()
        self.pdf_button = button("Save as P&DF…", self._save_pdf, "file-down")
        self.print_button = button("&Print…", self._print)
        self.print_button.setDefault(True)
        self._arrange()
        self.job = PrintJob(choices[0].sheets(self.history.isChecked()), self.paper.currentData())
        self.history.setVisible(choices[0].has_history)
        self._show_job()
        for changed in (
            self.who.currentIndexChanged,
            self.paper.currentIndexChanged,
            self.history.toggled,
        ):
            changed.connect(self._lay_out)

    def _arrange(self) -> None:
        self.who.setAccessibleName("What")
        self.who.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.paper.setAccessibleName("Paper")
        choices = label("What"), self.who, label("Paper"), self.paper, 6, self.history, self._count
        buttons = self.print_button, self.pdf_button, button("Close", self.reject)
        side = panel(column(Heading("Print", 2), *choices, STRETCH, *buttons, margin=18), "page")
        side.setFixedWidth(270)
        self.setLayout(row(side, self.preview, spacing=0))
        self.resize(1060, 670)

    def _lay_out(self) -> None:
        paper, history = self.paper.currentData(), self.history.isChecked()
        self._preferences.keep("paper", paper)
        self._preferences.keep("history", "yes" if history else "no")
        sheets = self._choices[self.who.currentIndex()].sheets(history)
        with progress(self, "Laying out the pages…") as advance:
            self.job = PrintJob(sheets, paper, advance)
            self._show_job()
            return
        # Cancelled: back to the one sheet, so that the choices match the preview.
        self.who.setCurrentIndex(0)

    def _show_job(self) -> None:
        count = len(self.job.pages)
        self._count.setText("1 page" if count == 1 else f"{count} pages")
        self.preview.show_pages(self.job.pages)

    def _save_pdf(self) -> None:
        start = self._folder / f"{file_stem(self.job.title)}.pdf"
        path = files.choose_file(self, "Save as PDF", start, "PDF (*.pdf)", ".pdf")
        if path is not None:
            with reporting(self, "The PDF was not saved."), self._progress() as advance:
                self.job.save_pdf(path, advance)
                self.accept()

    def _print(self) -> None:
        # Loaded on use: it looks for printers, which can be slow.
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter

        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        printer.setPageSize(QPageSize(PAPERS[self.job.paper]))
        printer.setDocName(self.job.title)
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(self.job.pages))
        if dialog.exec() == QDialog.DialogCode.Accepted:
            printer.setFullPage(True)
            with reporting(self, "Nothing was printed."), self._progress() as advance:
                self.job.send_to(printer, advance)
                self.accept()
                return
            printer.abort()

    def _progress(self) -> AbstractContextManager[Callable[[], None]]:
        return progress(self, "Printing…", len(self.job.pages))
