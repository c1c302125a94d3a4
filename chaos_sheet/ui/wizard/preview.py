"""The wizard's preview of what the answers so far would do to the sheet."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.play.wizard_session import WizardSession
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.rich_items import rich_history_item
from chaos_sheet.ui.text_size import largest_window, scaled
from chaos_sheet.ui.widgets.basics import column, label, row
from chaos_sheet.ui.widgets.figure_table import FigureTable
from chaos_sheet.ui.widgets.painted import Heading, SigilView
from chaos_sheet.ui.widgets.rich_list import RichList

_LARGEST_SHARE = 0.42
"""Of the screen's width."""


class Preview(QWidget):
    """A panel with the subject's name and profile, and the changes made so far."""

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("page")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        self._sigil = SigilView(64)
        self._title = label(font=theme.font(1.7, blackletter=True))
        self._standing = label(style="faint", font=theme.font(0.9))
        self.stats = FigureTable("Profile", scale=0.97)
        self._heading = Heading("What changes")
        self.events = RichList("What changes", gap=5)
        names = row(self._sigil, column(self._title, self._standing, spacing=0), spacing=12)
        self.setLayout(column(names, self.stats, self._heading, self.events, margin=16))
        # On a small screen too it grows with the text, or the profile's figures would touch.
        self.setFixedWidth(min(scaled(450), round(_LARGEST_SHARE * largest_window().width())))

    def show_session(self, session: WizardSession) -> None:
        sheet, events = session.preview()
        colour = sheet.colour if sheet else None
        self._title.setText(sheet.title if sheet else session.title)
        self._standing.setText("\n".join(sheet.standing) if sheet else "")
        self._heading.set_colour(colour)
        stat_line = sheet.stat_line if sheet else None
        self.stats.setVisible(stat_line is not None)
        if sheet and stat_line:
            self._sigil.show_sigil(sheet.sigil, sheet.colour)
            self.stats.show_figures(stat_line.labels, [stat_line.figures], colour)
        items = [
            rich_history_item(event, whose, brief=bool(whose), echoes=False)
            for whose, event in events
        ]
        self.events.show_items(items, colour)
        self.events.scrollToBottom()
