"""Which pages go to a printer, and in what order, after the system's print dialog."""

from collections.abc import Sequence

from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrintEngine, QPrinter

from chaos_sheet.printing.primitives import Page

CUPS_OPTIONS = QPrintEngine.PrintEnginePropertyKey(0xFE00)
"""Where Qt keeps what its dialog asks of CUPS on Linux, as a list of names and values by turns."""


def take_chosen_pages(pages: Sequence[Page], printer: QPrinter) -> list[Page]:
    """Returns the pages to send, by the printer's ranges, odd or even, page order and copies.

    CUPS would choose from the pages as they are sent, and so count a reversed job from the wrong
    end. Its part in the choice is therefore made here, and removed from the printer.
    """
    typed_ranges = _pop_cups_option(printer, "page-ranges")
    page_set = _pop_cups_option(printer, "page-set")
    numbers = list(range(1, len(pages) + 1))
    if typed_ranges is not None:
        numbers = list(filter(QPageRanges.fromString(typed_ranges).contains, numbers))
    elif not printer.pageRanges().isEmpty():
        numbers = list(filter(printer.pageRanges().contains, numbers))
    if page_set in ("odd", "even"):
        # Qt's dialog counts odd and even from the start of the printer's range.
        first = max(1, printer.fromPage())
        remainder = 0 if page_set == "odd" else 1
        numbers = [number for number in numbers if (number - first) % 2 == remainder]
    if printer.pageOrder() is QPrinter.PageOrder.LastPageFirst:
        numbers.reverse()
    return _with_copies([pages[number - 1] for number in numbers], printer)


def _pop_cups_option(printer: QPrinter, name: str) -> str | None:
    engine = printer.printEngine()
    words = engine.property(CUPS_OPTIONS) or []
    options: dict[str, str] = dict(zip(words[::2], words[1::2], strict=True))
    value = options.pop(name, None)
    if value is not None:
        engine.setProperty(CUPS_OPTIONS, [word for option in options.items() for word in option])
    return value


def _with_copies(pages: list[Page], printer: QPrinter) -> list[Page]:
    if printer.supportsMultipleCopies():
        # The system makes the copies, and collates them.
        return pages
    copies = printer.copyCount()
    if printer.collateCopies():
        return pages * copies
    return [page for page in pages for _ in range(copies)]
