"""Fields to fill in by hand: boxes to tick and lines to write on."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF

from chaos_sheet.domain.sheets.blocks import Blanks, Track
from chaos_sheet.printing.palette import LINE
from chaos_sheet.printing.primitives import Strip, TickBoxRow, rule, side_by_side, stack
from chaos_sheet.printing.text_layout import SMALL, Style, cell, natural_width, short

WRITING_LINE = 78
"""The height of a line to write on."""
_GROUP = 5
_MOST_BOXES = 200
_BETWEEN_BLANKS = 26
_AFTER_LABEL = 10
_LONGEST_LABEL = 90


def boxes(
    runs: Sequence[int],
    left: float,
    width: float,
    size: float,
    ticked: int = 0,
    note_style: Style = SMALL,
) -> list[Strip]:
    """Returns rows of boxes in fives, with a wider gap between one run and the next.

    `runs` gives the number of boxes in each run. The first `ticked` boxes are crossed off.
    """
    strips = []
    for row in _box_positions(runs, width, size):
        ticks = TickBoxRow(QRectF(left, 5, row[-1] + size, size), row, ticked)
        strips.append(Strip(size + 14, [ticks]))
        ticked -= len(row)
    longest = max(runs, default=0)
    if longest > _MOST_BOXES:
        more = f"and {longest - _MOST_BOXES} more"
        if len(runs) > 1:
            more += " each"
        strips.append(cell(more, note_style, left, width))
    return strips


def tracks_in_a_row(
    tracks: Sequence[Track], left: float, width: float, size: float, style: Style
) -> list[Strip]:
    """Returns lines of tracks, each after its label. A track that does not fit starts a line."""
    lines: list[Strip] = []
    taken = width
    for track in tracks:
        track_lines = _labelled_boxes(track, width, size, style)
        needed = max(line.right for line in track_lines)
        if len(track_lines) == 1 and taken + needed <= width:
            lines[-1] = side_by_side(lines[-1], track_lines[0].at(left + taken))
            taken += needed + size * 1.3
        else:
            lines += [line.at(left) for line in track_lines]
            taken = needed + size * 1.3 if len(track_lines) == 1 else width
    return lines


def _labelled_boxes(track: Track, width: float, size: float, style: Style) -> list[Strip]:
    """Returns a track's rows of boxes, with its label beside them or, if it is long, above."""
    text = short(track.label, _LONGEST_LABEL)
    label = cell(text, style, 0, width)
    indent = natural_width(text, style) + _AFTER_LABEL if text else 0
    if indent + _GROUP * size > width:
        return [label, *boxes([track.boxes], 0, width, size, track.ticked, style)]
    rows = boxes([track.boxes], indent, width - indent, size, track.ticked, style)
    return [side_by_side(label, *rows[:1]), *rows[1:]]


def _box_positions(runs: Sequence[int], width: float, size: float) -> list[list[float]]:
    """Returns the left edge of each box, row by row. A group of five is never split."""
    rows: list[list[float]] = [[]]
    x = 0.0
    for run in runs:
        if x and x + run * size * 1.06 > width:
            rows.append([])
            x = 0
        for index in range(min(run, _MOST_BOXES)):
            starts_group = index % _GROUP == 0
            if x and starts_group and x + min(_GROUP, run - index) * size > width:
                rows.append([])
                x = 0
            rows[-1].append(x)
            gap_follows = (index + 1) % _GROUP == 0 and index < run - 1
            x += size * 1.3 if gap_follows else size
        x += size * 1.3
    return [row for row in rows if row]


def writing_lines(blanks: Blanks, count: int, width: float) -> list[Strip]:
    """Returns `count` lines to write on, each divided into the fields of `blanks`.

    Captions go under a single line, as on a form, and over several, as on a table.
    """
    unit = (width + _BETWEEN_BLANKS) / sum(blanks.shares)
    spans = [
        (unit * sum(blanks.shares[:index]), unit * share - _BETWEEN_BLANKS)
        for index, share in enumerate(blanks.shares)
    ]
    line = side_by_side(*(rule(length, LINE).at(x, WRITING_LINE - 2) for x, length in spans))
    if not any(blanks.captions):
        return [line] * count
    captions = side_by_side(
        *(cell(text, SMALL, *span) for text, span in zip(blanks.captions, spans, strict=True))
    )
    if count == 1:
        return [stack([line, captions])]
    first = stack([captions, Strip(-captions.height / 2), line])
    return [first] + [line] * (count - 1)
