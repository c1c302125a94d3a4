"""Who sponsors whom, and who succeeded whom."""

from functools import partial

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QPushButton, QScrollArea, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.sheets.ties import Descent, lineage
from chaos_sheet.ui import theme
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.widgets.basics import button, column, label, literal
from chaos_sheet.ui.widgets.painted import Heading, painting

_NODE = QSize(250, 62)
_ACROSS = 110
_DOWN = 18
_EMPTY = (
    "Nobody has an heir or a sponsor yet. When a champion meets his fate, a follower may take over "
    "his warband; and a Daemon Prince can sponsor new champions, from the Champion menu."
)


class LineageView(View):
    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self._hint = label(style="faint")
        self._scroll = QScrollArea()
        self._scroll.setWidgetResizable(True)
        self.nodes: dict[str, QPushButton] = {}
        self.setLayout(column(Heading("Lineage", 2.4), self._hint, self._scroll, margin=22))

    def refresh(self) -> None:
        campaign = self._document.campaign
        descents = lineage(campaign)
        self._hint.setText(
            "Elders are on the left. Click anyone to see his sheet." if descents else _EMPTY
        )
        self.nodes = {}
        canvas = _Canvas(descents, self.nodes)
        for id, (depth, place) in _places(descents).items():
            listing = titles.listing(campaign, id)
            node = self.nodes[id] = button("", partial(self.subject_wanted.emit, id), style="node")
            node.setParent(canvas)
            name = node.fontMetrics().elidedText(
                listing.title, Qt.TextElideMode.ElideRight, _NODE.width() - 70
            )
            node.setText(literal(f"{name}\n{listing.caption}"))
            node.setIcon(theme.sigil_icon(listing.sigil, theme.accent(listing.colour).name()))
            node.setIconSize(QSize(44, 44))
            node.setFixedSize(_NODE)
            node.move(
                depth * (_NODE.width() + _ACROSS), _DOWN + round(place * (_NODE.height() + _DOWN))
            )
        canvas.setMinimumSize(
            canvas.childrenRect().right() + 2, canvas.childrenRect().bottom() + _DOWN
        )
        self._scroll.setWidget(canvas)


def _places(descents: list[Descent]) -> dict[str, tuple[int, float]]:
    """Each one's generation, and his place down the page: level with the middle of his juniors."""
    juniors: dict[str, list[str]] = {}
    for descent in descents:
        juniors.setdefault(descent.elder, []).append(descent.younger)
    places: dict[str, tuple[int, float]] = {}
    lines = 0

    def place(id: str, depth: int) -> float:
        nonlocal lines
        places[id] = depth, lines
        below = [place(each, depth + 1) for each in juniors.get(id, ()) if each not in places]
        places[id] = depth, (below[0] + below[-1]) / 2 if below else lines
        lines += not below
        return places[id][1]

    younger = {descent.younger for descent in descents}
    # Founders first; anyone left over is in a ring of champions who took over from each other.
    for elder in sorted(juniors, key=younger.__contains__):
        if elder not in places:
            place(elder, 0)
    return places


class _Canvas(QWidget):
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
                bend = start.x() + 24
                path = QPainterPath(start)
                for point in (QPointF(bend, start.y()), QPointF(bend, end.y()), end):
                    path.lineTo(point)
                style = Qt.PenStyle.SolidLine if descent.sponsored else Qt.PenStyle.DashLine
                painter.setPen(QPen(theme.colour("faint"), 1.5, style))
                painter.drawPath(path)
                painter.drawText(
                    QPointF(bend + 8, end.y() - 6), "sponsors" if descent.sponsored else "his heir"
                )
