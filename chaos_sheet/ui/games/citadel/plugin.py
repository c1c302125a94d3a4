"""The plugin that adds the Chaos Citadel to the main window."""

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games.citadel.locations import new_location
from chaos_sheet.domain.games.citadel.table_ids import GAME
from chaos_sheet.domain.games.citadel.visit import Adventure
from chaos_sheet.ui.games.citadel.hero_form import HeroForm
from chaos_sheet.ui.games.citadel.play_area import PlayArea
from chaos_sheet.ui.shell.game_plugin import GamePlugin
from chaos_sheet.ui.widgets.basics import action
from chaos_sheet.ui.widgets.messages import report_user_errors


class CitadelPlugin(GamePlugin):
    """The page and the commands of the Chaos Citadel."""

    game = GAME

    def __init__(self, window: QWidget, pack_editor: PackEditor, preferences: Preferences) -> None:
        super().__init__(window, pack_editor, preferences)
        self._selected: Adventure | None = None
        self.new = action(self, "New hero for the &Citadel…", self._new, icon="user-plus")
        self.edit = action(self, "Edit the hero…", self._edit, icon="pencil")
        self.new_location = action(self, "New &location…", self._new_location)
        self.starters = [self.new]
        self.table_actions = [self.new_location]
        self.subject_actions = [self.edit]
        self.tools = [self.edit]
        self.table = PlayArea(self.document, self._new)
        self.page = self.sheet_page(self.table)

    def show_selection(self, selection: Selection) -> None:
        shown = selection.subject_as(Adventure)
        self._selected = selection.editable_subject(Adventure)
        self.edit.setEnabled(self._selected is not None)
        self.table.show_selection(selection)
        if shown:
            self.page.show_selection(selection)

    def _new(self) -> None:
        with report_user_errors(self.window):
            form = HeroForm(self.window, self.document, None)
            form.accepted.connect(self.table.take_focus)
            form.open()

    def _edit(self) -> None:
        with report_user_errors(self.window):
            HeroForm(self.window, self.document, self._selected).open()

    def _new_location(self) -> None:
        self.ask_for_tables("A new location", "No location was made.", new_location)
