"""Two parts that stand side by side while there is room."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QBoxLayout, QLayout, QWidget

from chaos_sheet.ui.widgets.basics import panel, row

_SPACING_WHEN_FOLDED = 4
_Direction = QBoxLayout.Direction


class FoldingRow(QWidget):
    """Two parts in a row, or one above the other when the row is too narrow for both.

    In a row, the part numbered `widest` takes the spare width.
    """

    def __init__(
        self, first: QWidget | QLayout, second: QWidget | QLayout, widest: int = 0, spacing: int = 8
    ) -> None:
        super().__init__()
        self._parts = [
            panel(part) if isinstance(part, QLayout) else part for part in (first, second)
        ]
        self._widest = widest
        self._spacing = spacing
        self._box = row(*self._parts, spacing=spacing)
        self._box.setStretch(widest, 1)
        self.setLayout(self._box)

    def minimumSizeHint(self) -> QSize:
        widths = (part.minimumWidth() or part.minimumSizeHint().width() for part in self._shown())
        return QSize(max(widths, default=0), super().minimumSizeHint().height())

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fold_or_unfold()
        return super().event(event)

    def _shown(self) -> list[QWidget]:
        return [part for part in self._parts if part.isVisibleTo(self)]

    def _fold_or_unfold(self) -> None:
        widths = [
            max(part.minimumWidth(), part.minimumSizeHint().width()) for part in self._shown()
        ]
        has_room = sum(widths) + self._spacing <= self.width()
        direction = _Direction.LeftToRight if has_room else _Direction.TopToBottom
        if direction is not self._box.direction():
            self._box.setDirection(direction)
            self._box.setSpacing(self._spacing if has_room else _SPACING_WHEN_FOLDED)
            self._box.setStretch(self._widest, 1 if has_room else 0)
