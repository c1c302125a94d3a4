"""What an empty campaign shows: what to do next."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, literal, row
from chaos_sheet.ui.widgets.painted import SigilView

_MOST_RECENT = 4
Offer = tuple[str, Callable[[], object]]
"""A button's words, and what it does."""


class Welcome(QWidget):
    def __init__(
        self,
        offers: Sequence[Offer],
        other_games: Sequence[Offer],
        open_path: Callable[[Path], object],
    ) -> None:
        super().__init__()
        self._open_path = open_path
        self.setObjectName("page")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.buttons = [button(text, run) for text, run in offers]
        self.buttons[0].setObjectName("primary")
        for each in self.buttons:
            each.setFont(theme.font(1.15))
            each.setAutoDefault(True)
        self._recent = column(spacing=0)
        lines = (
            SigilView(170),
            label("Chaos Sheet", font=theme.font(4.2, blackletter=True), wrap=False),
            label(
                "Rivals for tonight's game, ready to run.",
                "faint",
                theme.font(1.2, italic=True),
                False,
            ),
        )
        centred = [row(STRETCH, line, STRETCH) for line in lines]
        buttons = row(STRETCH, *self.buttons, STRETCH, spacing=12)
        links = (button(text, run, style="link") for text, run in other_games)
        others = row(STRETCH, *links, STRETCH)
        recent = row(STRETCH, self._recent, STRETCH)
        self.setLayout(
            column(STRETCH, *centred, 28, buttons, 10, others, 18, recent, STRETCH, spacing=0)
        )

    def show_recent(self, paths: Sequence[Path]) -> None:
        while item := self._recent.takeAt(0):
            if old := item.widget():
                old.deleteLater()
        for path in paths[:_MOST_RECENT]:
            link = button(literal(path.name), partial(self._open_path, path), style="link")
            link.setToolTip(tooltip(str(path)) or "")
            self._recent.addWidget(link)
