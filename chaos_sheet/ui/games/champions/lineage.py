"""The page that draws who sponsors whom, and who succeeded whom."""

from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QScrollArea, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.sheets.ties import Descent, lineage
from chaos_sheet.ui import theme
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import button, column, escape_ampersands, label
from chaos_sheet.ui.widgets.painted import Heading, painting

_COLUMN_GAP = 110
_ROW_GAP = 18
_EMPTY_HINT = (
    "Nobody has an heir or a sponsor yet. When a champion meets a fate, a follower may take over "
    "the warband; and a Daemon Prince can sponsor new champions, from the Champion menu."
)


class LineageView(View):
    """A tree of champions, with elders on the left. Each is a button that opens his sheet."""

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self._hint = label(style="faint")
        self._scroll = QScrollArea()
        self._scroll.setWidgetResizable(True)
        self.nodes: dict[str, QPushButton] = {}
        self.setLayout(column(Heading("Lineage", 2.4), self._hint, self._scroll, margin=22))

    def fit_text(self) -> None:
        if self.nodes:
            self.refresh()

    def refresh(self) -> None:
        campaign = self._document.campaign
        descents = lineage(campaign)
        self._hint.setText(
            "Elders are on the left. Click anyone to see that sheet." if descents else _EMPTY_HINT
        )
        self.nodes = {}
        node_size = QSize(scaled(250), scaled(62))
        canvas = _Canvas(descents, self.nodes)
        for id, (generation, row) in _grid_positions(descents).items():
            listing = titles.listing(campaign, id)
            node = button("", partial(self.subject_wanted.emit, id), style="node")
            self.nodes[id] = node
            node.setParent(canvas)
            name = node.fontMetrics().elidedText(
                listing.title, Qt.TextElideMode.ElideRight, node_size.width() - 70
            )
            node.setText(escape_ampersands(f"{name}\n{listing.caption}"))
            node.setIcon(theme.sigil_icon(listing.sigil, theme.accent(listing.colour).name()))
            node.setIconSize(QSize(44, 44))
            node.setFixedSize(node_size)
            x = generation * (node_size.width() + _COLUMN_GAP)
            y = _ROW_GAP + round(row * (node_size.height() + _ROW_GAP))
            node.move(x, y)
        bounds = canvas.childrenRect()
        canvas.setMinimumSize(bounds.right() + 2, bounds.bottom() + _ROW_GAP)
        self._scroll.setWidget(canvas)


def _grid_positions(descents: list[Descent]) -> dict[str, tuple[int, float]]:
    """Returns each champion's generation and row, by id.

    A champion with no juniors takes the next free row. An elder is level with the middle of his.
    """
    juniors: dict[str, list[str]] = {}
    for descent in descents:
        juniors.setdefault(descent.elder, []).append(descent.younger)
    positions: dict[str, tuple[int, float]] = {}
    next_free_row = 0

    def place(id: str, generation: int) -> float:
        """Places a champion and all who descend from him, and returns his row."""
        nonlocal next_free_row
        row: float = next_free_row
        # He is entered before his juniors, so that a ring of champions does not recurse for ever.
        positions[id] = (generation, row)
        junior_rows = []
        for junior in juniors.get(id, ()):
            if junior not in positions:
                junior_rows.append(place(junior, generation + 1))
        if junior_rows:
            row = (junior_rows[0] + junior_rows[-1]) / 2
            positions[id] = (generation, row)
        else:
            next_free_row += 1
        return row

    have_elders = {descent.younger for descent in descents}
    # Founders first; anyone left over is in a ring of champions who took over from each other.
    for elder in sorted(juniors, key=lambda id: id in have_elders):
        if elder not in positions:
            place(elder, 0)
    return positions


class _Canvas(QWidget):
    """The background of the tree, which draws the line from each elder to his junior."""

    def __init__(self, descents: list[Descent], nodes: dict[str, QPushButton]) -> None:
        super().__init__()
        self._descents = descents
        self._nodes = nodes

    def paintEvent(self, event: QPaintEvent) -> None:
        with painting(self) as painter:
            painter.fillRect(self.rect(), theme.colour("page"))
            painter.setFont(theme.font(0.86, italic=True))
            for descent in self._descents:
                elder = self._nodes[descent.elder].geometry()
                younger = self._nodes[descent.younger].geometry()
                start = QPointF(elder.right(), elder.center().y())
                end = QPointF(younger.left(), younger.center().y())
                bend_x = start.x() + 24
                path = QPainterPath(start)
                for point in (QPointF(bend_x, start.y()), QPointF(bend_x, end.y()), end):
                    path.lineTo(point)
                style = Qt.PenStyle.SolidLine if descent.sponsored else Qt.PenStyle.DashLine
                painter.setPen(QPen(theme.colour("faint"), 1.5, style))
                painter.drawPath(path)
                caption = "sponsors" if descent.sponsored else "heir"
                painter.drawText(QPointF(bend_x + 8, end.y() - 6), caption)
