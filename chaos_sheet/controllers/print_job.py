"""Some sheets on their way to paper."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from zlib import crc32

from attrs import evolve
from PySide6.QtGui import QPagedPaintDevice

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import Event
from chaos_sheet.domain.games import game_of
from chaos_sheet.domain.sheet import Block, Figure, Grid, Rule, RuleList, Section, Sheet
from chaos_sheet.domain.sigil import Sigil
from chaos_sheet.engine.tables import Catalogue, Table
from chaos_sheet.errors import UserError
from chaos_sheet.printing.look import colours
from chaos_sheet.printing.output import paint, paper_size, pdf_bytes
from chaos_sheet.printing.pages import Page, lay_out
from chaos_sheet.storage.files import write_safely


class PrintJob:
    """Laid out once, so that the preview, the PDF and the printer break pages alike."""

    def __init__(
        self, sheets: Iterable[Sheet], paper: str, after_each: Callable[[], object] = lambda: None
    ) -> None:
        self.paper = paper
        self.pages: list[Page] = []
        titles = []
        for sheet in sheets:
            titles.append(sheet.title)
            self.pages += lay_out(sheet, paper_size(paper))
            after_each()
        if not titles:
            raise UserError("There is nobody in the campaign to print.")
        self.title = titles[0] if len(set(titles)) == 1 else f"{titles[0]} and others"

    def save_pdf(self, path: Path, after_each: Callable[[], object] = lambda: None) -> None:
        write_safely(path, pdf_bytes(self.pages, self.paper, self.title, after_each))

    def send_to(self, printer: QPagedPaintDevice, after_each: Callable[[], object]) -> None:
        ranges = printer.pageRanges()
        numbered = enumerate(self.pages, start=1)
        paint(
            [p for n, p in numbered if ranges.isEmpty() or ranges.contains(n)], printer, after_each
        )


def sheets_of(campaign: Campaign, ids: Iterable[str], history: bool = False) -> Iterator[Sheet]:
    for id in ids:
        game = game_of(campaign.subjects[id])
        sheet = game.sheet(campaign, id)
        yield sheet
        if history:
            yield _history_sheet(sheet, game.history(campaign, id))


def table_sheet(file: Catalogue) -> Sheet:
    table = file if isinstance(file, Table) else None
    if table is None:
        block: Block = RuleList(tuple(Rule(entry.name, entry.text) for entry in file.entries))
    else:
        rows = ((table.write(row.roll), row.name, row.text) for row in table.entries)
        block = Grid(
            (str(table.dice), "Result", "Effect"), tuple(tuple(map(Figure, row)) for row in rows)
        )
    about = tuple(filter(None, (f"Source: {file.source}", file.credit)))
    sigil = Sigil(crc32(file.id.encode()), rays=8, thorns=0)
    section = Section("rows", "", (block,), wide=table is not None)
    return Sheet(file.name, file.text, colours()["light"]["accent"], sigil, about, (section,))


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
