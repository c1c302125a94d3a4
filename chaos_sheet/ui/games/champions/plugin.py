"""The plugin that joins Champions of Chaos to the window."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import RemoveReward
from chaos_sheet.domain.games.champions.commands.remove_reward import REMOVABLE
from chaos_sheet.domain.games.champions.enums import StepKind
from chaos_sheet.domain.games.champions.fights.encounter import fight_of
from chaos_sheet.domain.games.champions.house_rules import GAME
from chaos_sheet.domain.games.champions.world.rivals import free_champions
from chaos_sheet.ui.games.champions.battle_form import BattleForm, combatants
from chaos_sheet.ui.games.champions.champion_commands import ChampionCommands
from chaos_sheet.ui.games.champions.commands import Commands
from chaos_sheet.ui.games.champions.fight.adviser import ThreatAdviser
from chaos_sheet.ui.games.champions.fight.view import FIGHT, FightView
from chaos_sheet.ui.games.champions.house_rules import HouseRulesDialog, NeverDialog
from chaos_sheet.ui.games.champions.lineage import LineageView
from chaos_sheet.ui.games.champions.retinue_commands import RetinueCommands
from chaos_sheet.ui.games.champions.sheet_page import CharacterPage
from chaos_sheet.ui.games.champions.world_commands import WorldCommands
from chaos_sheet.ui.shell.game_plugin import GamePlugin, View
from chaos_sheet.ui.widgets.basics import action
from chaos_sheet.ui.widgets.messages import report_user_errors

if TYPE_CHECKING:
    from chaos_sheet.ui.games.champions.gods_view import GodsView

GODS = "Gods"


class ChampionsPlugin(GamePlugin):
    """The pages, menus and toolbar commands of Champions of Chaos.

    What the first champion does not need is imported where it is first used.
    """

    game = GAME
    has_companions = True
    page: CharacterPage

    def __init__(self, window: QWidget, pack_editor: PackEditor, preferences: Preferences) -> None:
        super().__init__(window, pack_editor, preferences)
        document = self.document
        self._selected: ChaosCharacter | None = None
        self._step_seq = 0
        self.adviser = ThreatAdviser(self, document, preferences)
        self.page = CharacterPage(document, self.adviser)
        self.page.other_opened.connect(self.subject_wanted)
        self.page.header.sigil.clicked.connect(self.portrait_wanted)
        self.fight_view = FightView(document, self.adviser)
        self.views = {"Lineage": LineageView(document), FIGHT: self.fight_view}
        self.champion = ChampionCommands(self, self.adviser)
        self.retinue = RetinueCommands(self)
        campaign = Commands(self, "Ca&mpaign")
        self.fight = campaign.add(
            "&Fight", partial(self.view_wanted.emit, FIGHT), None, "Ctrl+G", "swords"
        )
        self.battle = campaign.add(
            "Record &battle…", partial(self._open_dialog, BattleForm), None, "Ctrl+B", "pencil"
        )
        self.meanwhile = campaign.add("&Meanwhile…", self._open_meanwhile, icon="hourglass")
        self.world = WorldCommands(campaign)
        campaign.menu.addSeparator()
        self.house_rules = campaign.add(
            "&House rules…", partial(self._open_dialog, HouseRulesDialog)
        )
        self.never = campaign.add(
            "Results &never to accept…", partial(self._open_dialog, NeverDialog)
        )
        self.menus = [self.champion.menu, self.retinue.menu, campaign.menu]
        self.starters = [
            self.champion.new,
            self.champion.rivals,
            self.champion.new_person,
            self.champion.paste,
        ]
        self.quick = self.champion.quick
        self.tools = [self.champion.reward, self.fight, self.battle]
        self.subject_actions = [
            self.champion.reward,
            self.champion.fall,
            self.champion.sponsor,
            *self.retinue.checks,
        ]
        self.reroll = action(self, "Re-roll", partial(self._remove_reward, True), icon="rotate-cw")
        self.remove = action(self, "Remove", partial(self._remove_reward, False), icon="trash-2")
        for step_action in (self.reroll, self.remove):
            step_action.setToolTip(
                f"{step_action.text()} the reward that is highlighted, and keep the rest"
            )
        self.new_god = action(self, "New &god…", self._new_god)
        self.table_actions = [self.new_god]
        self.step_actions = [self.reroll, self.remove]
        document.changed.connect(self._name_the_fight)

    def show_selection(self, selection: Selection) -> None:
        if selection.subject is not None:
            self.page.show_selection(selection)
        self._selected = selection.editable_subject(ChaosCharacter)
        self.champion.select(self._selected)
        self.retinue.select(self._selected)
        self.world.select(self._selected)
        anyone_can_fight = next(combatants(self.document.campaign), None) is not None
        self.battle.setEnabled(anyone_can_fight)
        self.fight.setEnabled(anyone_can_fight)
        self._name_the_fight()
        self.meanwhile.setEnabled(any(free_champions(self.document.campaign)))

    def table_pages(self) -> dict[str, View]:
        from chaos_sheet.ui.games.champions.careers_view import CareersView

        return {GODS: self.gods_view, "Careers": CareersView(self.document)}

    @cached_property
    def gods_view(self) -> "GodsView":
        from chaos_sheet.ui.games.champions.gods_view import GodsView

        return GodsView(self.pack_editor, self.new_god)

    def _name_the_fight(self) -> None:
        """Has the command say so if a fight is under way."""
        round_number = fight_of(self.document.campaign).round
        self.fight.setText(f"&Fight: round {round_number}" if round_number else "&Fight")

    def _new_god(self) -> None:
        from chaos_sheet.ui.games.champions.new_god import NewGodDialog

        with report_user_errors(self.window, "No god can be made."):
            dialog = NewGodDialog(self.window, self.pack_editor)
            dialog.stored.connect(self._show_god)
            dialog.open()

    def _show_god(self, god_id: str) -> None:
        self.tables_wanted.emit()
        self.gods_view.subject_wanted.emit(GODS)
        self.gods_view.choose(god_id)

    def show_step(self, seq: int | None) -> None:
        steps = self._selected.steps if self._selected else ()
        kind = next((step.kind for step in steps if step.seq == seq), None)
        self._step_seq = seq or 0
        self.reroll.setEnabled(kind is StepKind.REWARD)
        self.remove.setEnabled(kind in REMOVABLE)

    def _open_dialog(self, make_dialog: Callable[[QWidget, CampaignDocument], QDialog]) -> None:
        make_dialog(self.window, self.document).open()

    def _open_meanwhile(self) -> None:
        from chaos_sheet.ui.games.champions.meanwhile import MeanwhileDialog

        self._open_dialog(MeanwhileDialog)

    def _remove_reward(self, roll_again: bool) -> None:
        title = "Re-roll a reward" if roll_again else "Remove a reward"
        self.run_in_wizard(title, RemoveReward(self.page.character.id, self._step_seq, roll_again))
