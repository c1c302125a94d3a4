"""The Champion menu."""

from functools import partial

from PySide6.QtWidgets import QMenu

from chaos_sheet.controllers.play.unattended import Outcome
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
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.princes_table import princes_table
from chaos_sheet.domain.games.champions.rules.creation import Origin
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.ui.games.champions.commands import Commands
from chaos_sheet.ui.games.champions.gallery import Gallery
from chaos_sheet.ui.games.champions.new_champion import ENDINGS, NewChampionDialog, Way, god_icon
from chaos_sheet.ui.shell.game_plugin import GamePlugin
from chaos_sheet.ui.widgets.basics import action, literal
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Dialog, ask_for
from chaos_sheet.ui.widgets.messages import progress, reporting
from chaos_sheet.ui.wizard.request_view import RequestView

_QUICK_REWARDS = (0, 2, 4, 6, 8, 10, 12)
_GIFTS = {
    "Give an &attribute…": table_ids.ATTRIBUTES,
    "Give a &gift of his god…": PATRONS_TABLE,
    "Give a magic &item…": table_ids.MAGIC_ITEMS,
    "Give a level of &magic…": None,
}
_RIVALRIES = {"A rival": "rival", "His arch-enemy": "arch-enemy", "Nothing to him": ""}
_NO_CHAMPION = "No champion could be rolled."


class ChampionCommands(Commands):
    def __init__(self, pages: GamePlugin) -> None:
        super().__init__(pages, "&Champion")
        add = self.add
        self.new = add("&New champion…", self._ask_for_champion, None, "Ctrl+Shift+N", "user-plus")
        self.quick = QMenu("New champion at &once", self.window)
        self.quick.aboutToShow.connect(self._fill_quick)
        self.document.library_changed.connect(self._empty_quick)
        self.menu.addMenu(self.quick)
        self.menu.addSeparator()
        self.reward = add("&Roll reward…", self._reward, why_not.reward, "Ctrl+R", "dices")
        self.bestowals = [
            add(text, partial(self._bestow, table), why_not.change)
            for text, table in _GIFTS.items()
        ]
        self.recount = add("Correct the &count of gifts…", self._recount, why_not.change)
        self.rival = add("Ri&val or arch-enemy…", self._rival, why_not.declare_rival)
        self.duplicate = add("Make a cop&y", self._copy, why_not.copy)
        self.menu.addSeparator()
        self.fates = [
            add(text, partial(self._meet, fate, reason), suits)
            for text, fate, reason, suits in (
                (
                    "He o&ffends his god, and becomes Spawn…",
                    Fate.SPAWN,
                    "He offended his god.",
                    why_not.reward,
                ),
                (
                    "Raise him to &Daemon Prince…",
                    Fate.DAEMON_PRINCE,
                    "Raised by the GM.",
                    why_not.reward,
                ),
                (
                    "He is s&lain…",
                    Fate.DEAD,
                    "He was slain.",
                    why_not.slay,
                ),
            )
        ]
        self.menu.addSeparator()
        self.sponsor = add("&Sponsor a new champion…", self._sponsor, why_not.sponsor)
        self.table = add("See his &table of gifts…", self._show_table, why_not.sponsor)

    def _empty_quick(self) -> None:
        self.quick.clear()
        for child in self.quick.children():
            if isinstance(child, QMenu):
                child.deleteLater()

    def _fill_quick(self) -> None:
        if not self.quick.isEmpty():
            return
        with reporting(self.window, _NO_CHAMPION):
            for god in (*self.document.library.entries(table_ids.GODS, God), None):
                menu = self.quick.addMenu(god_icon(god), literal(god.name) if god else "Any god")
                wish = partial(NewChampion.ending_as, origin=Origin(god=god.id if god else None))
                wishes = {f"{n} rewards": wish(ALIVE, rewards=n) for n in _QUICK_REWARDS}
                wishes |= {ENDINGS[f]: wish(f, rewards=0) for f in (Fate.DAEMON_PRINCE, Fate.SPAWN)}
                for text, each in wishes.items():
                    menu.addAction(action(menu, text, partial(self._make, each, Way.AT_ONCE)))

    def _ask_for_champion(self, sponsor: ChaosCharacter | None = None) -> None:
        with reporting(self.window, _NO_CHAMPION):
            dialog = NewChampionDialog(
                self.window, self.document.library, self.pages.preferences, sponsor
            )
            dialog.wanted.connect(self._make)
            dialog.open()

    def _make(self, wish: NewChampion, way: Way) -> None:
        if way is Way.STEP_BY_STEP:
            self.pages.walk("New champion", wish)
        elif way is Way.SEVERAL:
            Gallery(self.window, self.document, wish, self.pages.preferences.paper).open_and_roll()
        else:
            waiting = progress(self.window, "Rolling careers until one goes as asked…")
            with reporting(self.window, _NO_CHAMPION), waiting as advance:
                self.document.run_until_goal_met("New champion", wish, advance)

    def _reward(self) -> None:
        self.pages.walk(f"Reward for {self.character.name}", Reward(self.character.id))

    def _bestow(self, table: str | None) -> None:
        self.pages.walk(f"Gift for {self.character.name}", Bestow(self.character.id, table))

    def _meet(self, fate: Fate, reason: str) -> None:
        self.pages.walk(f"Fate of {self.character.name}", MeetFate(self.character.id, fate, reason))

    def _recount(self) -> None:
        id = self.character.id
        gifts = spin("Gifts", 0, 999, self.character.state.gifts)

        def recount() -> None:
            self.document.run("Correct the count of gifts", edits.Recount(id, gifts.value()))

        ask_for(
            self.window,
            "The count of gifts",
            "Correct",
            [("Before the Eye, he has", gifts)],
            recount,
        )

    def _rival(self) -> None:
        id = self.character.id
        who = combo(
            "Who",
            (
                (each.full_name, each.id)
                for each in why_not.other_champions(self.document.campaign, self.character)
            ),
        )
        what = combo("What he is", _RIVALRIES.items())

        def declare() -> None:
            arch_enemy = what.currentData() == "arch-enemy" if what.currentData() else None
            campaign = edits.set_rivalry(self.document.campaign, id, who.currentData(), arch_enemy)
            self.document.commit("Change a rivalry", Outcome(campaign, id))

        ask_for(
            self.window,
            f"Rivals of {self.character.name}",
            "Declare",
            [("Who", who), ("Is", what)],
            declare,
        )

    def _copy(self) -> None:
        self.document.copy(
            f"Copy {self.character.name}", [Outcome(self.document.campaign, self.character.id)]
        )

    def _sponsor(self) -> None:
        self._ask_for_champion(self.character)

    def _show_table(self) -> None:
        with reporting(self.window, "His table cannot be made."):
            table = princes_table(self.document.library, self.document.campaign, self.character)
            dialog = Dialog(self.window, table.name, "Close", can_cancel=False)
            request_view = RequestView()
            request_view.show_table(RollTable(table.name, table))
            request_view.heading.hide()
            request_view.source.setText(table.text)
            dialog.arrange(request_view)
            dialog.resize(940, 620)
            dialog.open()
