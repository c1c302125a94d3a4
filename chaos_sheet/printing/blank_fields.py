"""What is left for a pencil: boxes to tick and lines to write on."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from chaos_sheet.domain.sheets.blocks import Blanks
from chaos_sheet.printing.palette import LINE
from chaos_sheet.printing.primitives import Strip, Ticks, rule, side_by_side, stack
from chaos_sheet.printing.text_layout import SMALL, cell

WRITING_LINE = 78
_MOST_BOXES = 200
_BETWEEN_BLANKS = 26


def boxes(
    runs: Sequence[int], left: float, width: float, size: float, ticked: int = 0
) -> list[Strip]:
    """Rows of boxes in fives, with a wider gap between one run and the next."""
    rows: list[list[float]] = [[]]
    x = 0.0
    for run in runs:
        if x and x + run * size * 1.06 > width:
            rows.append([])
            x = 0
        for n in range(min(run, _MOST_BOXES)):
            if x and n % 5 == 0 and x + min(5, run - n) * size > width:
                rows.append([])
                x = 0
            rows[-1].append(x)
            x += size * (1.3 if n % 5 == 4 and n < run - 1 else 1)
        x += size * 1.3
    strips = []
    for row in filter(None, rows):
        strips.append(Strip(size + 14, [Ticks(QRectF(left, 5, row[-1] + size, size), row, ticked)]))
        ticked -= len(row)
    if (longest := max(runs, default=0)) > _MOST_BOXES:
        more = f"and {longest - _MOST_BOXES} more{' each' * (len(runs) > 1)}"
        strips.append(cell(more, SMALL, left, width))
    return strips


def writing_lines(blanks: Blanks, count: int, width: float) -> list[Strip]:
    """Captions go under a single line, as on a form, and over several, as on a table."""
    unit = (width + _BETWEEN_BLANKS) / sum(blanks.shares)
    spans = [
        (unit * sum(blanks.shares[:n]), unit * share - _BETWEEN_BLANKS)
        for n, share in enumerate(blanks.shares)
    ]
    line = side_by_side(*(rule(span, LINE).at(x, WRITING_LINE - 2) for x, span in spans))
    if not any(blanks.captions):
        return [line] * count
    captions = side_by_side(
        *(cell(text, SMALL, *span) for text, span in zip(blanks.captions, spans, strict=True))
    )
    if count == 1:
        return [stack([line, captions])]
    return [stack([captions, Strip(-captions.height / 2), line]), *[line] * (count - 1)]
