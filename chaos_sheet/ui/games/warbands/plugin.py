"""The plugin that adds Chaos Warbands to the main window."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDialog, QMenu, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games.warbands import hiring, rolling, table_ids, why_not
from chaos_sheet.domain.games.warbands.band import Warband, active_warbands, next_to_fight
from chaos_sheet.domain.games.warbands.house_rules import HouseRules, house_rules
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.domain.games.warbands.rules.enlisting import RollWarband
from chaos_sheet.ui.games.warbands.battle_form import BattleForm
from chaos_sheet.ui.games.warbands.builder import Builder
from chaos_sheet.ui.games.warbands.sides import SetUpDialog
from chaos_sheet.ui.shell.game_plugin import GamePlugin
from chaos_sheet.ui.widgets.basics import (
    STRETCH,
    action,
    action_button,
    add_groups,
    enable_unless,
    label,
    panel,
    row,
)
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.forms import Dialog, ask_for
from chaos_sheet.ui.widgets.messages import report_user_errors

_HOUSE_RULE_LABELS = {
    "other_books": "1. A warband may start from an army book of your own",
    "slaves": "2. Slaves: allies may come from any book",
    "true_wounds": "3. Models may have more than 3 Wounds",
    "daemonhood": "4. The table may veto daemonhood, and the band may then split",
    "marked_beasts": "5. Beasts may bear marks",
    "any_item": "6. Magic items from any book, and magic standards",
    "kept_spells": "7. Spells are rolled once and toned down, and a 12 may give a level",
    "underdog": "8. An underdog summons daemons to the difference in value",
    "value_falls": "Our own: a band's value falls by the cost of what it loses for good",
}


class WarbandsPlugin(GamePlugin):
    """The page, the menu and the commands of Chaos Warbands."""

    game = table_ids.GAME

    def __init__(self, window: QWidget, pack_editor: PackEditor, preferences: Preferences) -> None:
        super().__init__(window, pack_editor, preferences)
        self._selected: Warband | None = None
        self.new = action(self, "&New warband…", self._new, icon="users")
        self.roll = action(self, "&Roll a legal warband", self._roll, icon="dices")
        self.set_up = action(
            self, "&Set up a battle…", partial(self._open, SetUpDialog), icon="dices"
        )
        self.battle = action(
            self, "Record &battle…", partial(self._open, BattleForm), "Ctrl+Shift+B", "swords"
        )
        self.grow = action(
            self,
            "Spend &growth points…",
            partial(self._open_builder, RosterOccasion.GROWTH),
            icon="user-plus",
        )
        self.summon = action(self, "Summon &daemons…", self._summon)
        self.rebuild = action(
            self,
            "Change the &founding…",
            partial(self._open_builder, RosterOccasion.FOUNDING),
            icon="pencil",
        )
        self.by_hand = action(
            self, "&Edit by hand…", partial(self._open_builder, RosterOccasion.BY_HAND)
        )
        self.house_rules = action(
            self, "&House rules…", lambda: SwitchesDialog(window, self.document).open()
        )
        self._warband_actions = [
            self.set_up,
            self.battle,
            self.grow,
            self.summon,
            self.rebuild,
            self.by_hand,
        ]
        menu = QMenu("&Warband", window)
        menu.setToolTipsVisible(True)
        add_groups(menu, [self.new, self.roll], self._warband_actions, [self.house_rules])
        self.menus = [menu]
        self.starters = [self.new, self.roll]
        self.tools = [self.set_up, self.battle]
        self.new_book = action(self, "New army &book…", self._new_book)
        self.table_actions = [self.new_book]
        self._buttons = {
            page_action: action_button(page_action)
            for page_action in (self.grow, self.summon, self.rebuild, self.by_hand)
        }
        self.page = self.sheet_page(panel(row(*self._buttons.values(), STRETCH)))

    @property
    def warband(self) -> Warband:
        """Returns the selected warband. Only actions that need a selection may use this."""
        assert self._selected is not None
        return self._selected

    def show_selection(self, selection: Selection) -> None:
        if selection.subject is not None:
            self.page.show_selection(selection)
        warband = selection.editable_subject(Warband)
        self._selected = warband
        for subject_action, reason_against in (
            (self.set_up, why_not.fight),
            (self.battle, why_not.fight),
            (self.grow, why_not.grow),
            (self.summon, why_not.summon),
            (self.rebuild, why_not.found_afresh),
            (self.by_hand, why_not.edit),
        ):
            reason = (
                reason_against(selection.campaign, warband)
                if warband
                else "Choose a warband first."
            )
            enable_unless(subject_action, reason)
        if selection.subject is None:
            for battle_action in (self.set_up, self.battle):
                enable_unless(battle_action, why_not.any_battle(self.document.campaign))
        # Another game's context menu must not offer a battle.
        self.subject_actions = self._warband_actions if warband else []
        for page_action, button in self._buttons.items():
            button.setVisible(page_action.isEnabled())

    def _new(self) -> None:
        document = self.document
        with report_user_errors(self.window):
            roster = rolling.empty_roster(
                document.library, house_rules(document.campaign), table_ids.WARRIORS
            )
            Builder(self.window, document, roster).open()

    def _roll(self) -> None:
        with report_user_errors(self.window):
            self.document.run("Roll a warband", RollWarband())

    def _open(self, dialog: Callable[[QWidget, CampaignDocument, Warband], QDialog]) -> None:
        warband = self._selected or next_to_fight(self.document.campaign)
        assert warband is not None
        with report_user_errors(self.window):
            dialog(self.window, self.document, warband).open()

    def _open_builder(self, occasion: RosterOccasion, rivals_value: int = 0) -> None:
        warband = self.warband
        rules = house_rules(self.document.campaign)
        roster = RosterDraft.of(occasion, warband.band, rules, rivals_value)
        with report_user_errors(self.window):
            Builder(self.window, self.document, roster, warband.id).open()

    def _summon(self) -> None:
        """Asks for the foe's value, then opens the builder for the underdog's daemons."""
        rules = house_rules(self.document.campaign)
        band = self.warband.band.valued_by(rules)
        foe_values = [foe.band.valued_by(rules).value for foe in self._likely_foes()]
        value = spin("The foe's value", 0, 99_999, max(foe_values, default=band.value))
        own_value = label(f"This warband's is {band.value}.", "faint")
        rows = [("The foe's value", value), ("", own_value)]
        ask_for(
            self.window,
            "The underdog",
            "Next",
            rows,
            lambda: self._open_builder(RosterOccasion.SUMMONING, value.value()),
        )

    def _likely_foes(self) -> list[Warband]:
        """Returns the other warbands in the battle that is set up, or else all the others."""
        others = [
            other for other in active_warbands(self.document.campaign) if other is not self.warband
        ]
        fixture = self.warband.band.fortunes.fixture
        if not fixture:
            return others
        opponents = [other for other in others if other.id in fixture.sides]
        return opponents or others

    def _new_book(self) -> None:
        self.ask_for_tables(
            "A new army book",
            "No book was made.",
            lambda library, name: [hiring.new_book(library, name)],
        )


class SwitchesDialog(Dialog):
    """A dialog that turns the campaign's warband house rules on and off."""

    def __init__(self, parent: QWidget, document: CampaignDocument) -> None:
        super().__init__(parent, "Warband house rules", "Apply")
        self._document = document
        self.switches = {key: QCheckBox(text) for key, text in _HOUSE_RULE_LABELS.items()}
        for key, box in self.switches.items():
            box.setChecked(getattr(house_rules(document.campaign), key))
        self.arrange(
            label("The options in the rules' appendix, and one more, for this campaign.", "faint"),
            *self.switches.values(),
        )

    def confirm(self) -> None:
        chosen: dict[str, Any] = {key: box.isChecked() for key, box in self.switches.items()}
        campaign = self._document.campaign.with_house_rules(table_ids.GAME, HouseRules(**chosen))
        self._document.commit("Change house rules", Outcome(campaign, ""))
        self.accept()
