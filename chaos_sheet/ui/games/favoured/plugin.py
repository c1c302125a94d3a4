"""How Favoured of the Gods joins the window."""

from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games.favoured.effects import GAME
from chaos_sheet.domain.games.favoured.rules import NewSeries, NextGame
from chaos_sheet.domain.games.favoured.series import FEWEST_WOODS, MOST_WOODS, Series
from chaos_sheet.ui.games.favoured.tracker import Tracker
from chaos_sheet.ui.shell.game_plugin import GamePlugin
from chaos_sheet.ui.widgets.basics import action
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.forms import ask_for


class FavouredPlugin(GamePlugin):
    game = GAME

    def __init__(self, window: QWidget, pack_editor: PackEditor, preferences: Preferences) -> None:
        super().__init__(window, pack_editor, preferences)
        self.new = action(self, "New &Favoured of the Gods…", self._new, icon="swords")
        self.starters = [self.new]
        self.tracker = Tracker(self.walk, self._next_game)
        self.page = self.sheet_page(self.tracker)

    def show_selection(self, selection: Selection) -> None:
        if series := selection.subject_as(Series):
            self.tracker.show_clash(series.id, series.clash)
            self.page.show_selection(selection)

    def _new(self) -> None:
        one = QLineEdit()
        other = QLineEdit()
        woods = spin("Woods", FEWEST_WOODS, MOST_WOODS, FEWEST_WOODS)
        one.setPlaceholderText("Rolled if left empty")
        other.setPlaceholderText(one.placeholderText())

        def start() -> None:
            self.walk(
                "New series", NewSeries((one.text().strip(), other.text().strip()), woods.value())
            )

        rows = [("First hero", one), ("Second hero", other), ("Woods", woods)]
        ask_for(self.window, "Favoured of the Gods", "Begin", rows, start)

    def _next_game(self) -> None:
        id = self.tracker.id
        woods = spin(
            "Woods", FEWEST_WOODS, MOST_WOODS, self.document.campaign.get(id, Series).clash.woods
        )
        ask_for(
            self.window,
            "The next game",
            "Begin",
            [("Woods", woods)],
            lambda: self.walk("Next game", NextGame(id, woods.value())),
        )
