import pytest
from PySide6.QtGui import QPageRanges
from PySide6.QtPrintSupport import QPrinter

from chaos_sheet.printing.notes import note_paragraphs
from chaos_sheet.printing.page_choice import CUPS_OPTIONS, take_chosen_pages

FORWARD = QPrinter.PageOrder.FirstPageFirst
REVERSE = QPrinter.PageOrder.LastPageFirst


@pytest.mark.parametrize(
    ("order", "collate", "system_copies", "expected"),
    [
        (FORWARD, True, False, "2323"),
        (FORWARD, False, False, "2233"),
        (REVERSE, True, False, "3232"),
        (REVERSE, False, False, "3322"),
        (REVERSE, True, True, "32"),
    ],
)
def test_two_copies_of_a_range_come_in_order(qapp, order, collate, system_copies, expected):
    printer = QPrinter()
    printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
    printer.supportsMultipleCopies = lambda: system_copies
    printer.setFromTo(2, 3)
    printer.setCopyCount(2)
    printer.setPageOrder(order)
    printer.setCollateCopies(collate)
    assert "".join(take_chosen_pages("1234", printer)) == expected


class CupsEngine:
    def __init__(self, options):
        self.properties = {CUPS_OPTIONS: options}
        self.property = self.properties.get
        self.setProperty = self.properties.__setitem__


@pytest.mark.parametrize(
    ("own_ranges", "for_cups", "expected"),
    [
        # What the dialog leaves for "1,3-4" in Qt 6.12, and then in Qt 6.7.
        ("", ["page-ranges", "1,3-4"], "431"),
        ("1,3-4", ["page-ranges", "1,3-4"], "431"),
        ("", ["page-set", "even"], "642"),
        # And for the odd pages of "2-5", which it turns to "even" if the printer has the range.
        ("", ["page-ranges", "2-5", "page-set", "odd"], "53"),
        ("2-5", ["page-set", "even"], "53"),
        # And in Qt 6.7, for what is no range at all.
        ("1-6", ["page-ranges", ""], ""),
    ],
)
def test_cups_is_left_no_pages_to_pick_from_a_reversed_job(qapp, own_ranges, for_cups, expected):
    printer = QPrinter()
    printer.setOutputFormat(QPrinter.OutputFormat.PdfFormat)
    engine = CupsEngine(["number-up", "1", *for_cups])
    printer.printEngine = lambda: engine
    printer.setPageRanges(QPageRanges.fromString(own_ranges))
    printer.setPageOrder(REVERSE)
    assert "".join(take_chosen_pages("123456", printer)) == expected
    assert engine.property(CUPS_OPTIONS) == ["number-up", "1"]


def test_arabic_in_italics_has_the_letters_that_it_has_upright(qapp):
    def glyphs(note):
        [[strip]] = note_paragraphs(note, 1000, "#000000")
        [line] = [mark for mark, _ in strip.placed()]
        return [run.glyphIndexes() for run in line.layout.glyphRuns()]

    assert glyphs("*السلام*") == glyphs("السلام")
