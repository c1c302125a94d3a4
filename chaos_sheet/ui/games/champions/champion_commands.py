"""The Champion menu."""

from functools import partial

from attrs import evolve
from PySide6.QtWidgets import QMenu

from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.controllers.table_folders import TableFolders
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands import edits, why_not
from chaos_sheet.domain.games.champions.commands.career import (
    ALIVE,
    PATRONS_TABLE,
    Bestow,
    MeetFate,
    NewChampion,
    Reward,
)
from chaos_sheet.domain.games.champions.commands.people import FallToChaos
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.princes_table import princes_table
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.story.commands import RollStory, why_no_story
from chaos_sheet.domain.wfrp.enums import Sex
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.ui.games.champions.commands import Commands
from chaos_sheet.ui.games.champions.fight.adviser import ThreatAdviser
from chaos_sheet.ui.games.champions.new_champion import (
    ENDINGS,
    NewChampionDialog,
    RollMode,
    god_icon,
)
from chaos_sheet.ui.shell.game_plugin import GamePlugin
from chaos_sheet.ui.shell.view_titles import FRONT_PAGE
from chaos_sheet.ui.widgets.basics import action, escape_ampersands
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Dialog, ask_for
from chaos_sheet.ui.widgets.messages import progress, report_user_errors
from chaos_sheet.ui.wizard.request_view import RequestView

_QUICK_REWARD_COUNTS = (0, 2, 4, 6, 8, 10, 12)
_GIFT_TABLES = {
    "An &attribute…": table_ids.ATTRIBUTES,
    "A &gift of the god…": PATRONS_TABLE,
    "A magic &item…": table_ids.MAGIC_ITEMS,
    "A level of &magic…": None,
}
"""The table that each command rolls on. A level of magic needs none."""
_FATE_COMMANDS = (
    ("O&ffends the god, and becomes Spawn…", Fate.SPAWN, "Offended the god.", why_not.reward),
    ("Raise to &Daemon Prince…", Fate.DAEMON_PRINCE, "Raised by the GM.", why_not.reward),
    ("Is s&lain…", Fate.DEAD, "Slain.", why_not.slay),
)
"""Each command's text, the fate, the reason that is recorded, and the check that enables it."""
_RIVALRIES = {"A rival": "rival", "An arch-enemy": "arch-enemy", "No rival": ""}
_NO_CHAMPION = "No champion could be rolled."


class ChampionCommands(Commands):
    """The commands that create a champion, reward him, and decide his fate."""

    def __init__(self, plugin: GamePlugin, adviser: ThreatAdviser) -> None:
        super().__init__(plugin, "&Champion")
        self._adviser = adviser
        add = self.add
        self.new = add("&New champion…", self._ask_for_champion, None, "Ctrl+Shift+N", "user-plus")
        self.quick = QMenu("New champion at once", self.window)
        self.quick.aboutToShow.connect(self._fill_quick_menu)
        self.document.library_changed.connect(self._clear_quick_menu)
        self.rivals = add("Rivals for &my party…", self._ask_for_rivals, icon="scale")
        self.new_person = add("New &player character or NPC…", self._ask_for_person)
        self.paste = add("People from stat &blocks…", self._ask_for_stat_blocks)
        self.fall = add("Falls to C&haos…", self._fall, why_not.fall)
        self.menu.addSeparator()
        self.reward = add("&Roll reward…", self._reward, why_not.reward, "Ctrl+R", "dices")
        give = self.add_submenu("&Give")
        self.bestowals = [
            add(
                text,
                partial(self._bestow, table),
                why_not.gods_gift if table == PATRONS_TABLE else why_not.change,
                submenu=give,
            )
            for text, table in _GIFT_TABLES.items()
        ]
        self.any_table = add(
            "A roll on any &table…", self._ask_for_table, why_not.change, submenu=give
        )
        self.story = add("Roll the story's &unlocked lines", self._roll_story, why_no_story)
        self.heal = add("H&eal lost W", self._heal, why_not.heal)
        self.recount = add("Correct the &count of gifts…", self._recount, why_not.change)
        self.rival = add("Ri&val or arch-enemy…", self._declare_rival, why_not.declare_rival)
        self.sex = add("Change to a &woman or a man", self._change_sex, why_not.change_sex)
        self.duplicate = add("Make a cop&y", self._copy, why_not.copy)
        self.menu.addSeparator()
        self.fates = [
            add(text, partial(self._meet_fate, fate, reason), check)
            for text, fate, reason, check in _FATE_COMMANDS
        ]
        self.menu.addSeparator()
        self.sponsor = add("&Sponsor a new champion…", self._sponsor, why_not.sponsor)
        self.table = add("See the Prince's &table of gifts…", self._show_table, why_not.sponsor)

    def _clear_quick_menu(self) -> None:
        self.quick.clear()
        for child in self.quick.children():
            if isinstance(child, QMenu):
                child.deleteLater()

    def _fill_quick_menu(self) -> None:
        """Adds a submenu for each god, unless that has been done since the tables last changed."""
        if not self.quick.isEmpty():
            return
        with report_user_errors(self.window, _NO_CHAMPION):
            for god in (*self.document.library.entries(table_ids.GODS, God), None):
                menu = self.quick.addMenu(
                    god_icon(god), escape_ampersands(god.name) if god else "Any god"
                )
                for text, command in _quick_commands(god).items():
                    create = partial(self._create_champion, command, RollMode.AT_ONCE)
                    menu.addAction(action(menu, text, create))

    def _ask_for_champion(self, sponsor: ChaosCharacter | None = None) -> None:
        with report_user_errors(self.window, _NO_CHAMPION):
            dialog = NewChampionDialog(
                self.window, self.document.library, self.plugin.preferences, sponsor
            )
            dialog.wanted.connect(self._create_champion)
            dialog.open()

    def _ask_for_rivals(self) -> None:
        from chaos_sheet.ui.games.champions.rivals_dialog import RivalsDialog

        paper = self.plugin.preferences.paper
        dialog = RivalsDialog(self.window, self.document, paper, self._adviser)
        # The front page shows them all, and prints them all.
        dialog.accepted.connect(lambda: self.plugin.view_wanted.emit(FRONT_PAGE))
        dialog.open()

    def _ask_for_person(self) -> None:
        from chaos_sheet.ui.games.champions.new_person import NewPersonDialog

        with report_user_errors(self.window, "Nobody can be added."):
            NewPersonDialog(self.window, self.document, self.plugin.preferences).open()

    def _ask_for_stat_blocks(self) -> None:
        from chaos_sheet.ui.games.champions.new_person import PasteDialog

        PasteDialog(self.window, self.document).open()

    def _fall(self) -> None:
        person = self.character
        with report_user_errors(self.window):
            gods = self.document.library.entries(table_ids.GODS, God)
            god_box = combo("God", ((god.name, god.id) for god in gods))
            title = f"{person.name} falls to Chaos"

            def fall() -> None:
                self.plugin.run_in_wizard(title, FallToChaos(person.id, god_box.currentData()))

            ask_for(self.window, title, "Fall", [("Now serves", god_box)], fall)

    def _roll_story(self) -> None:
        with report_user_errors(self.window, "The story cannot be rolled."):
            self.document.run("Roll the story", RollStory(self.character.id))

    def _heal(self) -> None:
        self.document.run(f"Heal {self.character.name}", edits.Heal(self.character.id))

    def _create_champion(self, command: NewChampion, mode: RollMode) -> None:
        if mode is RollMode.STEP_BY_STEP:
            self.plugin.run_in_wizard("New champion", command)
        elif mode is RollMode.SEVERAL:
            from chaos_sheet.ui.games.champions.gallery import RollSeveralDialog

            gallery = RollSeveralDialog(
                self.window, self.document, command, self.plugin.preferences.paper, self._adviser
            )
            gallery.open_and_roll()
        else:
            waiting = progress(self.window, "Rolling careers until one goes as asked…")
            with report_user_errors(self.window, _NO_CHAMPION), waiting as advance:
                self.document.run_until_goal_met("New champion", command, advance)

    def _reward(self) -> None:
        self.plugin.run_in_wizard(f"Reward for {self.character.name}", Reward(self.character.id))

    def _bestow(self, table: str | None) -> None:
        self.plugin.run_in_wizard(
            f"Gift for {self.character.name}", Bestow(self.character.id, table)
        )

    def _ask_for_table(self) -> None:
        from chaos_sheet.ui.workshop.browser import Browser

        dialog = Dialog(self.window, f"Roll on a table for {self.character.name}", "&Roll…")
        dialog.asks_before_discarding = False
        folders = TableFolders(dialog, self.plugin.preferences)
        browser = Browser(self.plugin.pack_editor, folders, for_rolling=True)
        browser.refresh()
        dialog.arrange(browser)
        dialog.resize(520, 620)
        dialog.accepted.connect(lambda: self._bestow(browser.selected))
        # A search that finds nothing leaves the last table selected, out of sight.
        browser.words.textChanged.connect(
            lambda: dialog.ok.setEnabled(browser.model.rowCount() > 0)
        )
        dialog.open()
        browser.words.setFocus()

    def _meet_fate(self, fate: Fate, reason: str) -> None:
        self.plugin.run_in_wizard(
            f"Fate of {self.character.name}", MeetFate(self.character.id, fate, reason)
        )

    def _recount(self) -> None:
        id = self.character.id
        gifts = spin("Gifts", 0, 999, self.character.state.gifts)

        def recount() -> None:
            self.document.run("Correct the count of gifts", edits.Recount(id, gifts.value()))

        ask_for(
            self.window,
            "The count of gifts",
            "Correct",
            [("Gifts before the Eye", gifts)],
            recount,
        )

    def _declare_rival(self) -> None:
        id = self.character.id
        others = why_not.possible_rivals(self.document.campaign, self.character)
        rival_box = combo("Who", ((other.full_name, other.id) for other in others))
        rivalry_box = combo("Kind of rival", _RIVALRIES.items())

        def declare() -> None:
            rivalry = rivalry_box.currentData()
            # None ends the rivalry.
            arch_enemy = None
            if rivalry:
                arch_enemy = rivalry == "arch-enemy"
            rival_id = rival_box.currentData()
            campaign = edits.set_rivalry(self.document.campaign, id, rival_id, arch_enemy)
            self.document.commit("Change a rivalry", Outcome(campaign, id))

        ask_for(
            self.window,
            f"Rivals of {self.character.name}",
            "Declare",
            [("Who", rival_box), ("Is", rivalry_box)],
            declare,
        )

    def _change_sex(self) -> None:
        is_woman = self.character.sex is Sex.FEMALE
        changed = evolve(self.character, sex=Sex.MALE if is_woman else Sex.FEMALE)
        self.document.edit_subject("Change to a man" if is_woman else "Change to a woman", changed)

    def _copy(self) -> None:
        self.document.copy(
            f"Copy {self.character.name}", [Outcome(self.document.campaign, self.character.id)]
        )

    def _sponsor(self) -> None:
        self._ask_for_champion(self.character)

    def _show_table(self) -> None:
        """Shows the table of gifts of the selected Daemon Prince."""
        with report_user_errors(self.window, "The Prince's table cannot be made."):
            table = princes_table(self.document.library, self.document.campaign, self.character)
            dialog = Dialog(self.window, table.name, "Close", can_cancel=False)
            request_view = RequestView()
            request_view.show_table(RollTable(table.name, table))
            request_view.heading.hide()
            request_view.about.setText(table.text)
            dialog.arrange(request_view)
            dialog.resize(940, 620)
            dialog.open()


def _quick_commands(god: God | None) -> dict[str, NewChampion]:
    """Returns the commands of a god's submenu, by their text. None stands for any god."""
    origin = Origin(god=god.id if god else None)
    commands = {}
    for count in _QUICK_REWARD_COUNTS:
        commands[f"{count} rewards"] = NewChampion.ending_as(ALIVE, origin=origin, rewards=count)
    for fate in (Fate.DAEMON_PRINCE, Fate.SPAWN):
        commands[ENDINGS[fate]] = NewChampion.ending_as(fate, origin=origin, rewards=0)
    return commands
