"""The view of the campaign tree, and the painting of its rows."""

from functools import lru_cache

from PySide6.QtCore import (
    QEvent,
    QItemSelectionModel,
    QModelIndex,
    QRect,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QColor,
    QDragEnterEvent,
    QFont,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPixmap,
)
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTreeView

from chaos_sheet.domain.game import Listing
from chaos_sheet.domain.sheets.sigil import Sigil
from chaos_sheet.domain.tree_parts import RETIRED
from chaos_sheet.printing.sigil import draw_sigil
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import NOWHERE, Index
from chaos_sheet.ui.models.campaign_tree import LISTING, PART_ID, SUBJECT_ID, CampaignTreeModel
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.painted import option_rect
from chaos_sheet.ui.widgets.system_keys import bindings, is_one_of


class CampaignTreeView(QTreeView):
    """The tree. Groups start open, and the dead and retired closed."""

    heading_menu_wanted = Signal(object)
    """Emitted with a point on the screen, in place of `customContextMenuRequested`."""
    heading_delete_wanted = Signal()

    def __init__(self, model: CampaignTreeModel) -> None:
        super().__init__()
        self._model = model
        self.setAccessibleName("Campaign")
        self.setModel(model)
        self.setItemDelegate(_RowDelegate(self))
        self.setHeaderHidden(True)
        self.setIndentation(18)
        self.setEditTriggers(QTreeView.EditTrigger.EditKeyPressed)
        self.setDragDropMode(QTreeView.DragDropMode.DragDrop)
        self.setAutoExpandDelay(700)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        model.modelReset.connect(self._open_groups)
        model.modelReset.connect(self.scrollToTop)
        model.rowsInserted.connect(self._open_new_groups)
        self._open_groups()

    @property
    def is_on_heading(self) -> bool:
        return self.currentIndex().data(PART_ID) is not None

    def highlight_current(self, is_wanted: bool) -> None:
        """Highlights the current row, or no row. The keys go on from the current one either way."""
        if not is_wanted:
            self.clearSelection()
        elif not self.selectionModel().hasSelection():
            flag = QItemSelectionModel.SelectionFlag.ClearAndSelect
            self.selectionModel().select(self.currentIndex(), flag)

    def event(self, event: QEvent) -> bool:
        # On a heading, the window's Delete and menu would act on the sheet that is still on show.
        if self._deletes_heading(event):
            if event.type() is QEvent.Type.KeyPress:
                self.heading_delete_wanted.emit()
            event.accept()
            return True
        return self._take_menu(event) or super().event(event)

    def viewportEvent(self, event: QEvent) -> bool:
        return self._take_menu(event) or super().viewportEvent(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        # A follower or a gift goes on a row, or on the space below them all; never between two.
        self.setDragDropOverwriteMode(not self._model.goes_between_rows(event.mimeData()))
        super().dragEnterEvent(event)

    def _deletes_heading(self, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent):
            return False
        is_delete = is_one_of(event, bindings(QKeySequence.StandardKey.Delete))
        return is_delete and self.is_on_heading

    def _take_menu(self, event: QEvent) -> bool:
        if event.type() is not QEvent.Type.ContextMenu or not self.is_on_heading:
            return False
        place = self.visualRect(self.currentIndex()).center()
        self.heading_menu_wanted.emit(self.viewport().mapToGlobal(place))
        return True

    def _open_groups(self) -> None:
        self._open_new_groups(NOWHERE, 0, self._model.group_count - 1)

    def _open_new_groups(self, parent: QModelIndex, first: int, last: int) -> None:
        for row in range(first, last + 1):
            index = self._model.index(row, 0, parent)
            if index.data(PART_ID) not in (None, RETIRED):
                self.expand(index)


class _RowDelegate(QStyledItemDelegate):
    """Paints a subject as a sigil beside a title and a caption, and a heading with its count."""

    def __init__(self, view: QTreeView) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        if index.data(PART_ID):
            return QSize(100, scaled(14) + 18)
        padding = 22 if _follows_nobody(index) else 13
        return QSize(100, 2 * scaled(14) + padding)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view = self._view
        panel = QStyle.PrimitiveElement.PE_PanelItemViewItem
        view.style().drawPrimitive(panel, option, painter, view)
        if listing := index.data(LISTING):
            self._paint_subject(painter, option_rect(option), listing, _follows_nobody(index))
        elif index.data(PART_ID):
            self._paint_heading(painter, option_rect(option), index)

    def _paint_heading(self, painter: QPainter, rect: QRect, index: Index) -> None:
        count = str(index.model().rowCount(index))
        count_font = theme.font(0.84)
        count_left = rect.right() - QFontMetrics(count_font).horizontalAdvance(count) - 10
        baseline = rect.center().y() + round(0.4 * theme.font().pixelSize())
        colour_name = "faint" if index.data(PART_ID) == RETIRED else "accent"
        title_rect = rect.adjusted(2, 0, count_left - rect.right() - 6, 0)
        title_font = theme.font(1.3, blackletter=True)
        _draw_elided_text(painter, index.data(), title_font, colour_name, title_rect, baseline)
        count_rect = rect.adjusted(count_left - rect.left(), 0, 0, 0)
        _draw_elided_text(painter, count, count_font, "faint", count_rect, baseline)

    def _paint_subject(
        self, painter: QPainter, rect: QRect, listing: Listing, is_top_level: bool
    ) -> None:
        view = self._view
        sigil_size = 38 if is_top_level else 29
        shade = theme.accent(listing.colour).name()
        sigil = _sigil_pixmap(listing.sigil, shade, sigil_size, view.devicePixelRatio())
        painter.drawPixmap(rect.left() + 2, rect.top() + (rect.height() - sigil_size) // 2, sigil)

        text_rect = rect.adjusted(sigil_size + 10, 0, -4, 0)
        middle = rect.center().y()
        title_font = theme.font(1 if is_top_level else 0.93, bold=is_top_level)
        title_baseline = middle - 2
        caption_baseline = middle + scaled(15 if is_top_level else 13)
        title = title_for_width(listing, title_font, text_rect.width())
        _draw_elided_text(painter, title, title_font, "ink", text_rect, title_baseline)
        _draw_elided_text(
            painter, listing.caption, theme.font(0.84), "faint", text_rect, caption_baseline
        )


def title_for_width(listing: Listing, font: QFont, width: int) -> str:
    """Returns the title, or else the short title if there is one and the other would be cut."""
    has_room = QFontMetrics(font).horizontalAdvance(listing.title) <= width
    return listing.title if has_room else listing.short_title or listing.title


def _follows_nobody(index: Index) -> bool:
    return index.parent().data(SUBJECT_ID) is None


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
