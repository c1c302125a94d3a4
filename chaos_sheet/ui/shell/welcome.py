"""The welcome screen, shown while the campaign is empty."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton, QWidget

from chaos_sheet.domain.games.registry import MAIN_GAME
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.shell.files import FileCommands
from chaos_sheet.ui.shell.plugins import Plugins
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, escape_ampersands, label, row
from chaos_sheet.ui.widgets.painted import SigilView

_MAX_RECENT = 4


class Welcome(QWidget):
    """A page with buttons to start a game or open a campaign, and links to recent campaigns."""

    def __init__(self, plugins: Plugins, files: FileCommands) -> None:
        super().__init__()
        self._files = files
        self.setObjectName("page")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self.buttons = [
            *_invitations(plugins, MAIN_GAME),
            button("Open the example", partial(files.open_example, MAIN_GAME)),
            button("Open a campaign…", files.choose_and_open),
        ]
        self.buttons[0].setObjectName("primary")
        for offer_button in self.buttons:
            offer_button.setFont(theme.font(1.15))
            offer_button.setAutoDefault(True)
        self._recent = column(spacing=0)
        sigil = SigilView(170)
        title = label("Chaos Sheet", font=theme.font(4.2, blackletter=True), wrap=False)
        tagline = label(
            "Rivals for tonight's game, ready to run.",
            "faint",
            theme.font(1.2, italic=True),
            wrap=False,
        )
        centred = [row(STRETCH, widget, STRETCH) for widget in (sigil, title, tagline)]
        buttons = row(STRETCH, *self.buttons, STRETCH, spacing=12)
        links = []
        for game in plugins.infos:
            if game != MAIN_GAME:
                links += _invitations(plugins, game, style="link")
        others = row(STRETCH, *links, STRETCH)
        recent = row(STRETCH, self._recent, STRETCH)
        self.setLayout(
            column(STRETCH, *centred, 28, buttons, 10, others, 18, recent, STRETCH, spacing=0)
        )

    def show_recent(self, paths: Sequence[Path]) -> None:
        while item := self._recent.takeAt(0):
            if old_link := item.widget():
                old_link.deleteLater()
        for path in paths[:_MAX_RECENT]:
            link = button(
                escape_ampersands(path.name), partial(self._files.open, path), style="link"
            )
            link.setToolTip(tooltip(str(path)) or "")
            self._recent.addWidget(link)


def _invitations(plugins: Plugins, game: str, style: str = "") -> list[QPushButton]:
    """Returns the buttons that start something new in a game."""
    return [
        button(text, partial(plugins.start_game, game, starter), style=style)
        for text, starter in plugins.infos[game].invitations.items()
    ]
