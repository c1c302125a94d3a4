"""Lays out a stat line: a framed table, with the labels in a band above the figures."""

from functools import lru_cache

from PySide6.QtCore import QRectF

from chaos_sheet.domain.sheets.blocks import StatLine
from chaos_sheet.printing.palette import LINE, Palette
from chaos_sheet.printing.primitives import Box, Strip, side_by_side, stack
from chaos_sheet.printing.text_layout import SMALL, Style, spread


def stat_line(
    line: StatLine,
    width: float,
    palette: Palette,
    label_points: float = 8,
    figure_points: float = 13,
    caption_style: Style = SMALL,
) -> Strip:
    step = width / len(line.labels)
    pad = figure_points / 2.6
    band = _band(line.labels, width, palette, label_points, pad)
    plain = Style(figure_points)
    changed = Style(figure_points, palette.accent, bold=True)
    styles = [changed if figure.changed else plain for figure in line.figures]
    values = spread([figure.value for figure in line.figures], styles, 0, step)
    rows = [Strip(band.height + 1.4 * pad), values]
    if line.captions:
        rows.append(spread(line.captions, [caption_style] * len(line.captions), 0, step))
    table = stack(rows).padded(1.6 * pad)
    return side_by_side(table, band).over(*_frame(len(line.labels), width, table.height))


@lru_cache(maxsize=64)
def _band(
    labels: tuple[str, ...], width: float, palette: Palette, points: float, pad: float
) -> Strip:
    """Returns the band of labels. Cached, like the frame, since most sheets have the same."""
    style = Style(points, palette.on_band, bold=True)
    words = spread(labels, [style] * len(labels), 0, width / len(labels)).at(0, pad).padded(pad)
    return words.over(Box(QRectF(0, 0, width, words.height), palette.band, palette.accent))


@lru_cache(maxsize=64)
def _frame(count: int, width: float, height: float) -> tuple[Box, ...]:
    # Outlining every other cell, and the whole table, draws all the lines.
    step = width / count
    cells = [QRectF(index * step, 0, step, height) for index in range(1, count, 2)]
    return tuple(Box(box, outline=LINE) for box in (*cells, QRectF(0, 0, width, height)))
