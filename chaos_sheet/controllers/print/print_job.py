"""Pages on their way to paper."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Self

from attrs import define, field
from PySide6.QtGui import QPagedPaintDevice

from chaos_sheet.controllers.output_files import check_is_pdf_or_free
from chaos_sheet.controllers.print.page_builder import PageBuilder, PrintOptions, Steps
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.sheets.tables import table_sheet
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue
from chaos_sheet.errors import UserError
from chaos_sheet.printing.output import paint, paper_size, pdf_bytes
from chaos_sheet.printing.pages import numbered, sheet_pages
from chaos_sheet.printing.primitives import Page
from chaos_sheet.storage.files import write_safely


@define
class PrintJob:
    """Laid out once, a step at a time, so that preview, PDF and printer break pages alike."""

    title: str
    paper: str
    _steps: Steps
    steps_expected: int = 1
    topics: Collection[str] = ()
    """What could be left out. It grows as the pages do."""
    advice: str = ""
    steps_taken: int = field(default=0, init=False)
    pages: list[Page] = field(factory=list, init=False)

    @classmethod
    def of(cls, order: PrintOptions, campaign: Campaign, library: Library) -> Self:
        made = PageBuilder(order, campaign, library)
        steps = made.steps(), len(order.subjects) + 1
        return cls(made.title, order.paper, *steps, made.topics, made.advice)

    @classmethod
    def of_table(cls, file: Catalogue, paper: str, saving_ink: bool) -> Self:
        pages = sheet_pages(table_sheet(file), paper_size(paper), saving_ink)
        return cls(file.name, paper, iter([numbered(pages)]))

    def step(self) -> bool:
        """False once there is no more to do."""
        pages = next(self._steps, None)
        self.pages += pages or ()
        self.steps_taken += 1
        return pages is not None

    def finish(self, after_each: Callable[[], object] = lambda: None) -> Self:
        while self.step():
            after_each()
        return self

    def save_pdf(self, path: Path, after_each: Callable[[], object] = lambda: None) -> None:
        check_is_pdf_or_free(path)
        if not self.finish().pages:
            raise UserError("There is nobody in the campaign to print.")
        write_safely(path, pdf_bytes(self.pages, self.paper, self.title, after_each))

    def send_to(self, printer: QPagedPaintDevice, after_each: Callable[[], object]) -> None:
        ranges = printer.pageRanges()
        pages = enumerate(self.finish().pages, start=1)
        paint([p for n, p in pages if ranges.isEmpty() or ranges.contains(n)], printer, after_each)
