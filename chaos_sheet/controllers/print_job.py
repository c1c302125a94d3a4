"""Some sheets on their way to paper."""

from collections.abc import Callable, Sequence
from pathlib import Path

from attrs import evolve
from PySide6.QtGui import QPagedPaintDevice

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Event
from chaos_sheet.domain.games import game_of
from chaos_sheet.domain.sheet import Rule, RuleList, Section, Sheet
from chaos_sheet.errors import UserError
from chaos_sheet.printing.output import paint, paper_size, pdf_bytes
from chaos_sheet.printing.pages import Page, lay_out
from chaos_sheet.storage.files import write_safely


class PrintJob:
    """Laid out once, so that the preview, the PDF and the printer break pages alike."""

    def __init__(
        self,
        campaign: Campaign,
        ids: Sequence[str],
        paper: str,
        history: bool = False,
        after_each: Callable[[], object] = lambda: None,
    ) -> None:
        if not ids:
            raise UserError("There is nobody in the campaign to print.")
        self.paper = paper
        self.title = campaign.name or "Chaos Sheet"
        self.pages: list[Page] = []
        for id in ids:
            game = game_of(campaign.subjects[id])
            sheet = game.sheet(campaign, id)
            self.title = sheet.title if len(ids) == 1 else self.title
            sheets = (
                [sheet, _history_sheet(sheet, game.history(campaign, id))] if history else [sheet]
            )
            self.pages += [page for each in sheets for page in lay_out(each, paper_size(paper))]
            after_each()

    def save_pdf(self, path: Path, after_each: Callable[[], object] = lambda: None) -> None:
        write_safely(path, pdf_bytes(self.pages, self.paper, self.title, after_each))

    def send_to(self, printer: QPagedPaintDevice, after_each: Callable[[], object]) -> None:
        ranges = printer.pageRanges()
        numbered = enumerate(self.pages, start=1)
        paint(
            [p for n, p in numbered if ranges.isEmpty() or ranges.contains(n)], printer, after_each
        )


def _history_sheet(sheet: Sheet, events: Sequence[Event]) -> Sheet:
    def told(event: Event) -> Rule:
        gained = (Rule(rule.name, ", ".join(d.name for d in rule.details)) for rule in event.gained)
        said = (
            Rule(line.removesuffix("."))
            for line in (event.changes, *event.notes, *event.echoes)
            if line
        )
        return Rule(event.occasion, event.dice, (*gained, *said))

    return evolve(
        sheet, sections=(Section("history", "History", (RuleList(tuple(map(told, events))),)),)
    )
