"""A print job: the pages of one document, to preview, save as a PDF or send to a printer."""

from collections.abc import Callable, Collection
from pathlib import Path
from typing import Self

from attrs import define, field

from chaos_sheet.controllers.garbage_collection import garbage_collection_paused
from chaos_sheet.controllers.output_files import check_is_pdf_or_free
from chaos_sheet.controllers.print.page_builder import PageBuilder, PrintOptions, Steps
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.sheets.tables import table_sheet
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue
from chaos_sheet.errors import UserError
from chaos_sheet.printing.output import paper_size, pdf_bytes
from chaos_sheet.printing.pages import sheet_pages, with_page_numbers
from chaos_sheet.printing.primitives import Page
from chaos_sheet.storage.files import write_atomically


@define
class PrintJob:
    """A document's pages, laid out a step at a time.

    They are laid out only once, so that the preview, the PDF and the printer break pages alike.
    """

    title: str
    paper: str
    _steps: Steps
    steps_expected: int = 1
    topics: Collection[str] = ()
    """The topics that could be left out. More are added as the pages are laid out."""
    advice: str = ""
    steps_taken: int = field(default=0, init=False)
    pages: list[Page] = field(factory=list, init=False)

    @classmethod
    def of(cls, options: PrintOptions, campaign: Campaign, library: Library) -> Self:
        """Returns a job for part of a campaign, with no pages laid out yet."""
        builder = PageBuilder(options, campaign, library)
        return cls(
            title=builder.title,
            paper=options.paper,
            steps=builder.steps(),
            steps_expected=len(options.subjects) + 1,
            topics=builder.topics,
            advice=builder.advice,
        )

    @classmethod
    def of_table(cls, file: Catalogue, library: Library, paper: str, saving_ink: bool) -> Self:
        """Returns a job for one table or catalogue."""
        # These bring in the workshop and the importer, which printing a champion does not need.
        from chaos_sheet.controllers.packs.catalogue_exchange import figures_in_words
        from chaos_sheet.controllers.packs.effects_in_words import effects_in_words

        sheet = table_sheet(file, effects_in_words(file, library), figures_in_words(file, library))
        pages = sheet_pages(sheet, paper_size(paper), saving_ink)
        return cls(file.name, paper, iter([with_page_numbers(pages)]))

    def step(self) -> bool:
        """Takes the next step of the layout. Returns False if there was none left."""
        with garbage_collection_paused():
            pages = next(self._steps, None)
        self.steps_taken += 1
        if pages is None:
            return False
        self.pages += pages
        return True

    def finish(self, on_progress: Callable[[], object] = lambda: None) -> Self:
        """Takes all the remaining steps, and returns this job."""
        while self.step():
            on_progress()
        return self

    def save_pdf(self, path: Path, on_progress: Callable[[], object] = lambda: None) -> None:
        check_is_pdf_or_free(path)
        if not self.finish().pages:
            raise UserError("There is nothing to print in this layout.")
        write_atomically(path, pdf_bytes(self.pages, self.paper, self.title, on_progress))
