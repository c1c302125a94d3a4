"""Lays out a grid, such as a list of attacks, in the narrow width of a card."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from PySide6.QtCore import QRectF

from chaos_sheet.domain.sheets.blocks import Figure, Grid
from chaos_sheet.printing.blank_fields import boxes
from chaos_sheet.printing.card_styles import BOX, INDENT, SMALL_PRINT, CardStyles
from chaos_sheet.printing.compact_text import TextRole, Words
from chaos_sheet.printing.palette import LINE
from chaos_sheet.printing.primitives import Box, Strip, level, shared_widths, side_by_side, stack
from chaos_sheet.printing.text_layout import Style, cell, cell_lines, natural_width, wrap

_GUTTER = 22
_WIDEST_COLUMN = 0.46
"""As a fraction of the card's width. The last column is not bound by it."""
_LEAST_LAST_COLUMN = 120


def grid_rows(
    grid: Grid, title: Sequence[Words], styles: CardStyles, width: float
) -> Iterator[list[Strip]]:
    """Yields the lines of each row. The first row's include the headings, led by the title.

    The last cell of a row goes under the others unless it takes fewer lines beside them.
    """
    grid = _without_empty_columns(grid)
    name_style = styles.by_role[TextRole.NAME]
    body = styles.by_role[TextRole.BODY]
    cell_styles = [name_style] + [body] * (len(grid.columns) - 1)
    corner = styles.phrases(_corner_words(title, grid.columns[0]))
    needs = [_needed_width(grid, index, style) for index, style in enumerate(cell_styles)]
    needs[0] = max(needs[0], sum(natural_width(*phrase) for phrase in corner) + 2 * _GUTTER)
    needs = [min(need, _WIDEST_COLUMN * width) for need in needs[:-1]]
    lefts = [0.0, *accumulate(shared_widths(needs, width - _LEAST_LAST_COLUMN))]
    spans = [
        (lefts[index], right - lefts[index] - _GUTTER) for index, right in enumerate(lefts[1:])
    ]
    spans.append((lefts[-1], width - lefts[-1]))

    rows = []
    last_column_is_used = False
    for row in grid.rows:
        *cells, last = map(_cell_lines, row, cell_styles, spans)
        lines = level([*cells, last])
        if cells and len(last) > 1:
            under = level(cells) + _cell_lines(row[-1], body, (INDENT, width - INDENT))
            if len(under) <= len(lines):
                rows.append(under)
                continue
        last_column_is_used = last_column_is_used or not _is_empty(row[-1])
        rows.append(lines)

    headings = [stack(wrap(corner, spans[0][1]))] if corner else [Strip(0)]
    for index in range(1, len(spans) if last_column_is_used else len(spans) - 1):
        headings.append(cell(grid.columns[index], SMALL_PRINT, *spans[index]))
    height = max(heading.height for heading in headings)
    above = side_by_side(*(heading.at(0, height - heading.height) for heading in headings))
    divider = Box(QRectF(0, 0, width, 1), fill=LINE)
    for first, *rest in rows:
        yield [stack([above, first.at(0, 2).over(divider)]), *rest]
        above = Strip(0)


def _without_empty_columns(grid: Grid) -> Grid:
    kept = [0]
    for index in range(1, len(grid.columns)):
        if not all(_is_empty(row[index]) for row in grid.rows):
            kept.append(index)
    rows = tuple(tuple(row[index] for index in kept) for row in grid.rows)
    return Grid(tuple(grid.columns[index] for index in kept), rows)


def _is_empty(figure: Figure) -> bool:
    return not figure.value and not figure.boxes


def _corner_words(title: Sequence[Words], heading: str) -> list[Words]:
    """Returns the title, and then the first column's heading unless the title says the same."""
    words = [(text.removesuffix(". "), role) for text, role in title]
    if heading and not (title and title[0][0].startswith(heading.upper())):
        words = [*title, (heading, TextRole.ASIDE)]
    return words


def _needed_width(grid: Grid, index: int, style: Style) -> float:
    needs = [natural_width(grid.columns[index], SMALL_PRINT)]
    for row in grid.rows:
        figure = row[index]
        needs += [natural_width(figure.value[:200], style), figure.boxes * BOX * 1.06]
    return max(needs) + _GUTTER + 1


def _cell_lines(figure: Figure, style: Style, span: tuple[float, float]) -> list[Strip]:
    if figure.boxes:
        return boxes([figure.boxes], *span, BOX, figure.ticked, SMALL_PRINT)
    return cell_lines(figure.value, style, *span)
