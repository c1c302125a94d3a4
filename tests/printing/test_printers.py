import pytest
from PySide6.QtPrintSupport import QPrinter

from chaos_sheet.controllers.print.print_job import PrintJob
from chaos_sheet.printing.notes import note_paragraphs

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
    assert "".join(PrintJob("Four", "a4", iter([list("1234")])).pages_for(printer)) == expected


def test_arabic_in_italics_has_the_letters_that_it_has_upright(qapp):
    def glyphs(note):
        [[strip]] = note_paragraphs(note, 1000, "#000000")
        [line] = [mark for mark, _ in strip.placed()]
        return [run.glyphIndexes() for run in line.layout.glyphRuns()]

    assert glyphs("*السلام*") == glyphs("السلام")
