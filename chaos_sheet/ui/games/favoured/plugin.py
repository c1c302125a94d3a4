"""The plugin that adds Favoured of the Gods to the main window."""

from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.games.favoured.effects import GAME
from chaos_sheet.domain.games.favoured.rules import NewSeries, NextGame
from chaos_sheet.domain.games.favoured.series import FEWEST_WOODS, MOST_WOODS, Series
from chaos_sheet.domain.games.warbands.entries import Mark
from chaos_sheet.domain.games.warbands.table_ids import MARKS
from chaos_sheet.ui.games.favoured.tracker import Tracker
from chaos_sheet.ui.shell.game_plugin import GamePlugin
from chaos_sheet.ui.widgets.basics import action
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.forms import ask_for
from chaos_sheet.ui.wizard.wizard import open_wizard


class FavouredPlugin(GamePlugin):
    """The page and the commands of Favoured of the Gods."""

    game = GAME

    def __init__(self, window: QWidget, pack_editor: PackEditor, preferences: Preferences) -> None:
        super().__init__(window, pack_editor, preferences)
        self.new = action(self, "New &Favoured of the Gods…", self._new, icon="swords")
        self.starters = [self.new]
        self.tracker = Tracker(self.document, self._play, self._next_game)
        self.page = self.sheet_page(self.tracker)

    def show_selection(self, selection: Selection) -> None:
        if series := selection.subject_as(Series):
            self.tracker.show_series(series, self.document.library.entries(MARKS, Mark))
            self.page.show_selection(selection)

    def _play(self, title: str, command: Command) -> None:
        """Runs a command, opening the wizard only for a choice or for the GM's own dice."""
        only_choices = not self.tracker.own_dice.isChecked()
        open_wizard(
            self.window, self.document, title, command, companions=False, only_choices=only_choices
        )

    def _new(self) -> None:
        first_hero = QLineEdit()
        second_hero = QLineEdit()
        woods = spin("Woods", FEWEST_WOODS, MOST_WOODS, FEWEST_WOODS)
        for name_box in (first_hero, second_hero):
            name_box.setPlaceholderText("Rolled if left empty")

        def start() -> None:
            names = (first_hero.text().strip(), second_hero.text().strip())
            self.run_in_wizard("New series", NewSeries(names, woods.value()))

        rows = [("First hero", first_hero), ("Second hero", second_hero), ("Woods", woods)]
        ask_for(self.window, "Favoured of the Gods", "Begin", rows, start)

    def _next_game(self) -> None:
        series_id = self.tracker.id
        series = self.document.campaign.get(series_id, Series)
        woods = spin("Woods", FEWEST_WOODS, MOST_WOODS, series.clash.woods)

        def start() -> None:
            self.run_in_wizard("Next game", NextGame(series_id, woods.value()))

        ask_for(self.window, "The next game", "Begin", [("Woods", woods)], start)
