"""The print preview dialog, which sends its pages to a printer or a PDF."""

from collections.abc import Callable
from pathlib import Path
from time import monotonic

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QCheckBox, QDialog, QProgressBar, QWidget

from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.controllers.print.print_job import PrintJob
from chaos_sheet.file_names import file_stem
from chaos_sheet.printing.output import PAPERS, paint, set_paper
from chaos_sheet.ui.text_size import pane_width
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import STRETCH, Part, button, column, label, panel, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import BareDialog
from chaos_sheet.ui.widgets.messages import Button, ask, progress, report_user_errors
from chaos_sheet.ui.widgets.page_preview import PagePreview
from chaos_sheet.ui.widgets.painted import Heading

_SLICE_SECONDS = 0.08
"""Seconds spent laying out pages before the dialog handles events again."""


class PrintDialog(BareDialog):
    """A dialog that previews a print job, and prints it or saves it as a PDF.

    Pages are laid out in short slices of time, so the dialog responds while they appear.
    """

    progressed = Signal(bool)
    """Emitted after each slice of work, with whether the last page is laid out."""

    status_message = Signal(str)
    """Emitted with text for the status bar."""

    job: PrintJob

    def __init__(
        self,
        parent: QWidget,
        preferences: Preferences,
        folder: Path,
        make_job: Callable[[str, bool], PrintJob],
        choices: Part = STRETCH,
    ) -> None:
        """Builds the dialog. `make_job` is called with the paper and whether to save ink."""
        super().__init__(parent, "Print")
        self._preferences = preferences
        self._folder = folder
        self._make_job = make_job
        self.paper = combo("Paper", ((paper.title(), paper) for paper in PAPERS))
        self.paper.setMinimumContentsLength(5)
        self.paper.setCurrentIndex(self.paper.findData(preferences.paper))
        self.save_ink = QCheckBox("Save &ink")
        self.save_ink.setToolTip("Black and white, with no filled bands")
        self.save_ink.setChecked(preferences.choice("ink", ["colour", "saving"]) == "saving")
        self.count = label(style="faint")
        self.busy = QProgressBar()
        self.busy.setTextVisible(False)
        self.preview = PagePreview()
        self.pdf_button = button("Save as P&DF…", self._save_pdf, "file-down")
        self.print_button = button("&Print…", self._print)
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._lay_out_one_slice)
        self.finished.connect(self._timer.stop)
        self.paper.currentIndexChanged.connect(self.lay_out)
        self.save_ink.toggled.connect(self.lay_out)
        self._arrange(choices)

    @property
    def is_laid_out(self) -> bool:
        return not self._timer.isActive()

    def open(self) -> None:
        super().open()
        self.lay_out()

    def lay_out(self) -> None:
        """Starts laying out the pages for the current choices, dropping any earlier job."""
        paper = self.paper.currentData()
        saving = self.save_ink.isChecked()
        self._preferences.store("paper", paper)
        self._preferences.store("ink", "saving" if saving else "colour")
        self.job = self._make_job(paper, saving)
        self._timer.start()
        self._lay_out_one_slice()

    def _arrange(self, choices: Part) -> None:
        paper = row(label("Paper", wrap=False), self.paper, 6, self.save_ink)
        paper.setStretch(1, 1)
        buttons = row(self.pdf_button, button("Close", self.reject))
        parts = column(
            Heading("Print", 2),
            choices,
            paper,
            self.count,
            self.busy,
            self.print_button,
            buttons,
            margin=16,
        )
        parts.setStretch(1, 1)
        side = panel(parts, "page")
        side.setFixedWidth(pane_width(320))
        self.setLayout(row(side, self.preview, spacing=0))
        self.print_button.setDefault(True)
        self.resize(1120, 680)

    def _lay_out_one_slice(self) -> None:
        """Lays out pages for one slice of time, and shows the progress so far."""
        deadline = monotonic() + _SLICE_SECONDS
        has_more = self.job.step()
        while has_more and monotonic() < deadline:
            has_more = self.job.step()
        page_count = len(self.job.pages)
        if has_more:
            self.count.setText("Laying out the pages…")
        else:
            self._timer.stop()
            self.count.setText(f"{_page_count_text(page_count)}. {self.job.advice}")
        self.busy.setVisible(has_more)
        self.busy.setRange(0, self.job.steps_expected)
        self.busy.setValue(self.job.steps_taken)
        can_print = has_more or page_count > 0
        self.print_button.setEnabled(can_print)
        self.pdf_button.setEnabled(can_print)
        self.preview.show_pages(self.job.pages[:])
        self.progressed.emit(not has_more)

    def _finish_laying_out(self) -> bool:
        """Lays out the remaining pages behind a progress dialog. Returns whether all are done."""
        self._timer.stop()
        steps_left = self.job.steps_expected - self.job.steps_taken
        with progress(self, "Laying out the pages…", max(0, steps_left)) as advance:
            self.job.finish(advance)
        self._timer.start()
        self._lay_out_one_slice()
        return self.is_laid_out

    def _save_pdf(self) -> None:
        start = self._preferences.export_folder(self._folder) / f"{file_stem(self.job.title)}.pdf"
        path = choosers.choose_file(self, "Save as PDF", start, "PDF (*.pdf)", ".pdf")
        if path is not None and self._finish_laying_out():
            writing = progress(self, "Writing the PDF…", len(self.job.pages))
            with report_user_errors(self, "The PDF was not saved."), writing as advance:
                self.job.save_pdf(path, advance)
                self._preferences.store_export_folder(path.parent)
                self.status_message.emit(f"Saved as {path}")
                self.accept()

    def _print(self) -> None:
        # Loaded on use: it looks for printers, which can be slow.
        from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo

        from chaos_sheet.printing.page_choice import take_chosen_pages

        # Qt's dialog would then close at once on Windows, and say nothing.
        if not QPrinterInfo.availablePrinterNames():
            self._offer_pdf()
            return
        if not self._finish_laying_out():
            return
        printer = QPrinter(QPrinter.PrinterMode.HighResolution)
        set_paper(printer, self.job.paper, self.job.pages)
        printer.setDocName(self.job.title)
        # Without a range to start from, Qt 6.7 on Linux refuses whatever is typed under Pages.
        printer.setFromTo(1, len(self.job.pages))
        dialog = QPrintDialog(printer, self)
        dialog.setMinMax(1, len(self.job.pages))
        if dialog.exec() == QDialog.DialogCode.Accepted:
            printer.setFullPage(True)
            pages = take_chosen_pages(self.job.pages, printer)
            printing = progress(self, "Printing…", len(pages))
            with report_user_errors(self, "Nothing was printed."), printing as advance:
                paint(pages, printer, advance)
                self.accept()
                return
            # Reached only if printing failed or was cancelled.
            printer.abort()

    def _offer_pdf(self) -> None:
        text = "No printer is set up on this computer."
        question = "Save the pages as a PDF, to print elsewhere?"
        if ask(self, text, question, Button.Save | Button.Cancel, Button.Save) == Button.Save:
            self._save_pdf()


def _page_count_text(page_count: int) -> str:
    if page_count == 0:
        return "Nothing to print"
    if page_count == 1:
        return "1 page"
    return f"{page_count} pages"
