"""The workspace's left-hand pane, with the campaign's name and its tree of subjects."""

from functools import lru_cache, partial

from PySide6.QtCore import QRect, QRectF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPixmap
from PySide6.QtWidgets import (
    QPushButton,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTreeView,
    QWidget,
)

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import LAST_DAY
from chaos_sheet.domain.game import Listing
from chaos_sheet.domain.sheets.sigil import Sigil
from chaos_sheet.printing.sigil import draw_sigil
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index
from chaos_sheet.ui.models.campaign_tree import LISTING, SUBJECT_ID, CampaignTreeModel
from chaos_sheet.ui.widgets.basics import button, column, row
from chaos_sheet.ui.widgets.fields import InPlaceEdit, spin
from chaos_sheet.ui.widgets.painted import option_rect
from chaos_sheet.ui.wizard.wizard import open_wizard


class CampaignPane(QWidget):
    """A pane with the campaign's name, its tree, a button for each view, and the date."""

    selection_changed = Signal()
    view_chosen = Signal(str)

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self.name = InPlaceEdit("Campaign name", "Name this campaign", theme.font(1.6, True))
        self.day = spin("Today", 1, LAST_DAY, 1, "Today is day ")
        self.day.setKeyboardTracking(False)
        self.model = CampaignTreeModel(document, self)
        self.tree = QTreeView()
        self._set_up_tree()
        self.views: dict[str, QPushButton] = {}
        self._view_buttons = row(spacing=6)
        footer = column(self._view_buttons, self.day, margin=8, spacing=6)
        self.setLayout(column(column(self.name, margin=6), self.tree, footer, spacing=0))
        self.setMinimumWidth(190)
        self.name.typed.connect(document.rename)
        self.day.valueChanged.connect(self._move_date)
        self.tree.selectionModel().currentChanged.connect(self.selection_changed)

    def add_view_button(self, title: str) -> None:
        view_button = button(title, partial(self.view_chosen.emit, title))
        self.views[title] = view_button
        view_button.setCheckable(True)
        self._view_buttons.addWidget(view_button)

    def show_view(self, shown: str) -> None:
        """Checks the button of the view with this title, and unchecks the others."""
        for title, view_button in self.views.items():
            view_button.setChecked(title == shown)

    def _move_date(self, day: int) -> None:
        open_wizard(self, self._document, "Change the date", self._document.date_command(day))
        # The date is as it was until the wizard, if one has opened, is finished.
        self._show_date()

    def _show_date(self) -> None:
        with QSignalBlocker(self.day):
            self.day.setValue(self._document.campaign.day)

    def _set_up_tree(self) -> None:
        tree = self.tree
        tree.setAccessibleName("Campaign")
        tree.setModel(self.model)
        tree.setItemDelegate(_SubjectDelegate(tree))
        tree.setHeaderHidden(True)
        tree.setIndentation(18)
        tree.setEditTriggers(QTreeView.EditTrigger.EditKeyPressed)
        tree.setDragDropMode(QTreeView.DragDropMode.DragDrop)
        # A drop is on a row, or on the space below them all; never between two.
        tree.setDragDropOverwriteMode(True)
        tree.setAutoExpandDelay(700)
        tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)

    @property
    def selected(self) -> str | None:
        """The id of the subject highlighted in the tree, if it is still in the campaign."""
        subject_id: str | None = self.tree.currentIndex().data(SUBJECT_ID)
        return subject_id if subject_id in self._document.campaign.subjects else None

    def select(self, id: str) -> None:
        """Refreshes the name and the date, and selects a subject or its nearest listed owner.

        If neither is in the tree the selection stays. If there is none, the first row is selected.
        """
        self.name.show_text(self._document.campaign.name)
        self._show_date()
        listed = self._document.campaign.nearest_listed(id) or ""
        candidates = self.model.index_of(listed), self.tree.currentIndex(), self.model.index(0, 0)
        for index in candidates:
            if index.isValid():
                self.tree.setCurrentIndex(index)
                return


class _SubjectDelegate(QStyledItemDelegate):
    """A delegate that paints a row of the tree as a sigil beside a title and a caption."""

    def __init__(self, view: QTreeView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        is_top_level = not index.parent().isValid()
        height_in_ems = 3.6 if is_top_level else 2.9
        return QSize(100, round(theme.font().pixelSize() * height_in_ems))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        listing: Listing | None = index.data(LISTING)
        if listing is None:
            return
        view = self._view
        rect = option_rect(option)
        is_top_level = not index.parent().isValid()
        view.style().drawPrimitive(
            QStyle.PrimitiveElement.PE_PanelItemViewItem, option, painter, view
        )

        sigil_size = rect.height() - 12
        shade = theme.accent(listing.colour).name()
        sigil = _sigil_pixmap(listing.sigil, shade, sigil_size, view.devicePixelRatio())
        painter.drawPixmap(rect.left() + 2, rect.top() + 6, sigil)

        text_rect = rect.adjusted(sigil_size + 10, 0, -4, 0)
        middle = rect.center().y()
        title_font = theme.font(1 if is_top_level else 0.93, bold=is_top_level)
        title_baseline = middle - 2
        caption_baseline = middle + (15 if is_top_level else 13)
        _draw_elided_text(painter, listing.title, title_font, "ink", text_rect, title_baseline)
        _draw_elided_text(
            painter, listing.caption, theme.font(0.84), "faint", text_rect, caption_baseline
        )


@lru_cache(maxsize=256)
def _sigil_pixmap(sigil: Sigil, shade: str, size: int, ratio: float) -> QPixmap:
    pixmap = QPixmap(round(size * ratio), round(size * ratio))
    pixmap.setDevicePixelRatio(ratio)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        draw_sigil(painter, sigil, QRectF(0, 0, size, size), QColor(shade))
    return pixmap


def _draw_elided_text(
    painter: QPainter, text: str, font: QFont, colour_name: str, bounds: QRect, baseline: int
) -> None:
    painter.setFont(font)
    painter.setPen(theme.colour(colour_name))
    fitted = QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, bounds.width())
    painter.drawText(bounds.left(), baseline, fitted)
