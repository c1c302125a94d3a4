"""How Champions of Chaos joins the window: its page and its commands."""

from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QMenu, QWidget

from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.entries import God
from chaos_sheet.domain.champions.plays import Bestow, MeetFate, NewChampion, Reward
from chaos_sheet.domain.champions.rules.creation import Origin
from chaos_sheet.domain.champions.sheets.titles import can_be_rewarded
from chaos_sheet.domain.champions.terms import Fate
from chaos_sheet.domain.draft import Play
from chaos_sheet.ui.champions.new_champion import ENDINGS, NewChampionDialog, god_icon, wish_for
from chaos_sheet.ui.champions.page import CharacterPage
from chaos_sheet.ui.shell.files import finish_typing
from chaos_sheet.ui.shell.game_pages import GamePages, Tool
from chaos_sheet.ui.widgets.basics import action, literal
from chaos_sheet.ui.widgets.messages import progress, reporting
from chaos_sheet.ui.wizard.wizard import open_wizard

_QUICK_REWARDS = (0, 2, 4, 6, 8, 10, 12)
_FATES = {
    "He &offends his god, and becomes Spawn…": (Fate.SPAWN, "He offended his god in battle."),
    "Raise him to &Daemon Prince…": (Fate.DAEMON_PRINCE, "Raised by the GM's own word."),
}
_NO_CHAMPION = "No champion could be rolled."


class ChampionPages(GamePages):
    game = "champions"
    invitation = "Roll a champion"
    page: CharacterPage

    def __init__(self, window: QWidget, desk: Desk, preferences: Preferences) -> None:
        super().__init__(window, desk, preferences)
        self.page = CharacterPage(desk)
        self.page.follower_opened.connect(self.subject_wanted)
        self.new = action(
            self, "&New champion…", self._ask_for_champion, "Ctrl+Shift+N", "user-plus"
        )
        self.quick = QMenu("New champion at &once", window)
        self.quick.aboutToShow.connect(self._fill_quick)
        self.reward = action(self, "&Roll reward…", self._reward, "Ctrl+R", "dices")
        self.tools = [Tool(self.new, self.quick), Tool(self.reward)]
        self.bestowals = self._bestowals()
        self.fates = [action(self, text, partial(self._meet, *end)) for text, end in _FATES.items()]
        self.menu = QMenu("&Champion", window)
        self.menu.addAction(self.new)
        self.menu.addMenu(self.quick)
        for group in ([self.reward], self.bestowals, self.fates):
            self.menu.addSeparator()
            self.menu.addActions(group)

    def show_subject(self, id: str | None) -> None:
        if id is not None:
            self.page.show_character(id)
        character = self.page.character if id else None
        for each in (self.reward, *self.fates):
            each.setEnabled(character is not None and can_be_rewarded(character))
        for each in self.bestowals:
            each.setEnabled(character is not None and character.standing.fate is not Fate.DEAD)
        self._gods_gift.setEnabled(
            self._gods_gift.isEnabled() and bool(character and character.god.gifts)
        )

    def _bestowals(self) -> list[QAction]:
        self._gods_gift = action(
            self, "Give a &gift of his god…", lambda: self._bestow(self.page.character.god.gifts)
        )
        return [
            action(
                self, "Give an &attribute…", partial(self._bestow, homes.ATTRIBUTES), icon="gift"
            ),
            self._gods_gift,
            action(self, "Give a magic &item…", partial(self._bestow, homes.MAGIC_ITEMS)),
            action(self, "Give a level of &magic…", partial(self._bestow, None)),
        ]

    def _fill_quick(self) -> None:
        if not self.quick.isEmpty():
            return
        with reporting(self.window, _NO_CHAMPION):
            for god in (*self.desk.library.entries(homes.GODS, God), None):
                menu = self.quick.addMenu(god_icon(god), literal(god.name) if god else "Any god")
                origin = Origin(god=god.id if god else None)
                wishes = {f"{n} rewards": wish_for(origin, "alive", n) for n in _QUICK_REWARDS}
                wishes |= {
                    ENDINGS[f]: wish_for(origin, f) for f in (Fate.DAEMON_PRINCE, Fate.SPAWN)
                }
                for text, wish in wishes.items():
                    menu.addAction(action(menu, text, partial(self._make, wish, False)))

    def _ask_for_champion(self) -> None:
        finish_typing()
        with reporting(self.window, _NO_CHAMPION):
            dialog = NewChampionDialog(self.window, self.desk.library, self.preferences)
            dialog.wanted.connect(self._make)
            dialog.open()

    def _make(self, wish: NewChampion, step_by_step: bool) -> None:
        if step_by_step:
            self._walk("New champion", wish)
            return
        waiting = progress(self.window, "Rolling careers until one goes as asked…")
        with reporting(self.window, _NO_CHAMPION), waiting as advance:
            self.desk.play_until_met("New champion", wish, advance)

    def _reward(self) -> None:
        self._walk(f"Reward for {self.page.character.name}", Reward(self.page.character.id))

    def _bestow(self, table: str | None) -> None:
        self._walk(f"Gift for {self.page.character.name}", Bestow(self.page.character.id, table))

    def _meet(self, fate: Fate, reason: str) -> None:
        character = self.page.character
        self._walk(f"Fate of {character.name}", MeetFate(character.id, fate, reason))

    def _walk(self, title: str, piece: Play) -> None:
        finish_typing()
        open_wizard(self.window, self.desk, title, piece)
