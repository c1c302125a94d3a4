"""The plugin that adds Black Crusade to the main window."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QDialog, QLineEdit, QMenu, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games.crusade import table_ids, why_not
from chaos_sheet.domain.games.crusade.band import Price
from chaos_sheet.domain.games.crusade.between_games import (
    Award,
    Milestones,
    SaveCrusadeRoster,
    TickMilestones,
)
from chaos_sheet.domain.games.crusade.enums import Scenario
from chaos_sheet.domain.games.crusade.fighting import BeginGame
from chaos_sheet.domain.games.crusade.ledger import Crusade
from chaos_sheet.domain.games.crusade.results import results_in_words
from chaos_sheet.domain.games.crusade.tracking import TrackerCommand
from chaos_sheet.ui.games.crusade.allegiance_dialog import AllegianceDialog
from chaos_sheet.ui.games.crusade.builder import Builder
from chaos_sheet.ui.games.crusade.common import TributeBox
from chaos_sheet.ui.games.crusade.designer import Designer
from chaos_sheet.ui.games.crusade.dice_tray import DiceTray
from chaos_sheet.ui.games.crusade.end_of_game_dialog import EndOfGame
from chaos_sheet.ui.games.crusade.knowledge_dialog import KnowledgeDialog
from chaos_sheet.ui.games.crusade.ledger_dialog import LedgerDialog
from chaos_sheet.ui.games.crusade.milestones_form import MilestonesForm
from chaos_sheet.ui.games.crusade.opponent_box import opponent_box
from chaos_sheet.ui.games.crusade.summoning_dialog import SummoningDialog
from chaos_sheet.ui.games.crusade.tracker import Tracker
from chaos_sheet.ui.shell.game_plugin import GamePlugin
from chaos_sheet.ui.widgets.basics import (
    STRETCH,
    action,
    action_button,
    add_groups,
    button,
    column,
    enable_unless,
    label,
    panel,
    row,
)
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import ask_for
from chaos_sheet.ui.widgets.messages import report_user_errors


class CrusadePlugin(GamePlugin):
    """The page, the menu and the commands of Black Crusade."""

    game = table_ids.GAME

    def __init__(self, window: QWidget, pack_editor: PackEditor, preferences: Preferences) -> None:
        super().__init__(window, pack_editor, preferences)
        self._selected: Crusade | None = None
        self.new = action(self, "&New crusade warband…", self._new, icon="users")
        self.roll = action(
            self,
            "&Roll a crusade warband",
            lambda: self.run_in_wizard("Roll a warband", SaveCrusadeRoster()),
            icon="dices",
        )
        self.buy = action(self, "&Buy…", partial(self._open, Builder), icon="user-plus")
        self.begin = action(self, "Begin a &game…", self._begin, icon="swords")
        self.end = action(self, "&End the game…", partial(self._open, EndOfGame), icon="hourglass")
        self.summon = action(self, "&Summon…", partial(self._open, SummoningDialog))
        self.align = action(self, "&Align…", partial(self._open, AllegianceDialog))
        self.learn = action(self, "&Knowledge…", partial(self._open, KnowledgeDialog))
        self.milestones = action(self, "&Milestones…", self._milestones)
        self.award = action(self, "A&ward…", self._award, icon="gift")
        self.ledger = action(self, "&Ledger…", self._show_ledger)
        self.dice = action(self, "&Dice…", self._dice, "Ctrl+Shift+D", "dices")
        self.design = action(self, "Design a daem&on…", self._design, icon="pencil")
        game_actions = [self.begin, self.summon, self.align, self.end]
        warband_actions = [self.buy, self.learn, self.milestones, self.award, self.ledger]
        self.starters = [self.new, self.roll]
        self.subject_actions = [*warband_actions, *game_actions]
        self.tools = [self.buy, self.dice]
        self.table_actions = [self.design]
        menu = QMenu("Cr&usade", window)
        menu.setToolTipsVisible(True)
        add_groups(menu, self.starters, warband_actions, game_actions, [self.dice, self.design])
        self.menus = [menu]
        self.tracker = Tracker(
            self._track,
            dice=self.dice,
            summon=self.summon,
            end=self.end,
            other_actions=[self.learn, self.align],
        )
        self.results = label(style="faint")
        between_games_buttons = [
            action_button(self.begin),
            button("Record a game…", self.end.trigger),
            action_button(self.learn),
            action_button(self.ledger),
        ]
        self._between_games_panel = panel(
            column(row(*between_games_buttons, STRETCH), self.results)
        )
        self.page = self.sheet_page(panel(column(self._between_games_panel, self.tracker)))

    @property
    def crusade(self) -> Crusade:
        """Returns the selected crusade. Only actions that need a selection may use this."""
        assert self._selected is not None
        return self._selected

    def show_selection(self, selection: Selection) -> None:
        shown = selection.subject_as(Crusade)
        crusade = selection.editable_subject(Crusade)
        self._selected = crusade
        for subject_action in self.subject_actions:
            enable_unless(subject_action, "" if crusade else "Choose a crusade warband first.")
        if crusade is not None:
            enable_unless(self.begin, why_not.begin_game(crusade))
            enable_unless(self.summon, why_not.summon(crusade))
        if shown is None:
            return
        band = shown.band
        fight = band.fight
        self.end.setText("&End the game…" if fight else "R&ecord a game…")
        self.align.setText("Betr&ay…" if band.standing.power else "&Align…")
        self.results.setText(results_in_words(shown.records))
        self.results.setVisible(bool(self.results.text()))
        self._between_games_panel.setVisible(not fight)
        self.tracker.setVisible(bool(fight))
        if fight:
            self.tracker.show_fight(shown, fight)
        self.page.show_selection(selection)

    def _track(self, undo_title: str, command: TrackerCommand) -> None:
        """Runs one of the tracker's commands, and says what came of it."""
        with report_user_errors(self.window):
            told = command.told(self.crusade.band)
            self.document.run(undo_title, command)
            self.tracker.panel.show_outcome(told)

    def _open(self, dialog: Callable[[QWidget, CampaignDocument, Crusade], QDialog]) -> None:
        with report_user_errors(self.window):
            dialog(self.window, self.document, self.crusade).open()

    def _new(self) -> None:
        with report_user_errors(self.window):
            Builder(self.window, self.document, None).open()

    def _begin(self) -> None:
        id = self.crusade.id
        choices = [(scenario.label, scenario.value) for scenario in Scenario]
        scenario_box = combo("Scenario", choices)
        opponent = opponent_box(self.document.campaign, self.crusade)

        def begin() -> None:
            scenario = Scenario(scenario_box.currentData())
            command = BeginGame(id, scenario, opponent.currentText().strip())
            self.run_in_wizard("Begin a game", command)
            self.tracker.models.setFocus()

        rows = [("Scenario", scenario_box), ("Opponent", opponent)]
        ask_for(self.window, "Begin a game", "Begin", rows, begin)

    def _show_ledger(self) -> None:
        LedgerDialog(self.window, self.crusade, self.document.campaign.calendar).open()

    def _milestones(self) -> None:
        id = self.crusade.id
        before = Milestones.of(self.crusade.band.standing)

        def tick() -> None:
            if reached.milestones != before:
                self.run_in_wizard("Tick milestones", TickMilestones(id, reached.milestones))

        with report_user_errors(self.window):
            reached = MilestonesForm(self.document.library, before)
            ask_for(self.window, "Milestones", "Apply", [("", reached)], tick)

    def _award(self) -> None:
        id = self.crusade.id
        reason = QLineEdit()
        favor = spin("Favor", -9999, 9999, 0)
        tribute = TributeBox(-9999)

        def award() -> None:
            amount = Price(favor.value(), tribute.amount)
            if amount != Price():
                self.run_in_wizard("Make an award", Award(id, amount, reason.text().strip()))

        rows: list[tuple[str, QWidget]] = [("Tribute", tribute), ("Favor", favor), ("For", reason)]
        ask_for(self.window, "An award", "Enter it", rows, award)

    def _dice(self) -> None:
        with report_user_errors(self.window):
            is_in_game = self._selected and self._selected.band.fight
            chosen = self.tracker.chosen if is_in_game else None
            DiceTray(self.window, self.document, self._selected, chosen).open()

    def _design(self) -> None:
        with report_user_errors(self.window):
            Designer(self.window, self.pack_editor).open()
