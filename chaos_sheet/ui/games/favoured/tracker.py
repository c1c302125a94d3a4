"""The controls for a game in progress."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QGridLayout, QMenu, QPushButton, QWidget

from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.games.favoured import rules
from chaos_sheet.domain.games.favoured.series import (
    MOST_ITEM_POINTS,
    MOST_WOODS,
    TURNS,
    GameState,
    HeroFate,
)
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import (
    STRETCH,
    action,
    button,
    column,
    escape_ampersands,
    label,
    panel,
    row,
)
from chaos_sheet.ui.widgets.fields import spin

RunCommand = Callable[[str, Command], None]
"""Runs a command, given the title of its undo step."""
_WOODS_PER_ROW = 8


class Tracker(QWidget):
    """The controls for the current game of a series: its turn, woods, heroes and score."""

    def __init__(self, run_command: RunCommand, next_game: Callable[[], object]) -> None:
        super().__init__()
        self._run_command = run_command
        self.id = ""
        self._clash: GameState | None = None
        self.turn = label(font=theme.font(1.3, bold=True), wrap=False)
        self.verdict = label()
        self.next_turn = button(
            "Next turn", lambda: run_command("Next turn", rules.NextTurn(self.id)), "hourglass"
        )
        self.next_game = button("Next game…", next_game, style="primary")
        self.score = button("Score the game", self._score, "scale")
        self.woods = [self._make_wood_button(number) for number in range(1, MOST_WOODS + 1)]
        self.heroes = [HeroPanel(self, side, run_command) for side in range(2)]
        grid = QGridLayout()
        for index, wood in enumerate(self.woods):
            grid_row, grid_column = divmod(index, _WOODS_PER_ROW)
            grid.addWidget(wood, grid_row, grid_column)
        hint = label("Click a wood to search it. No enemy may be in it.", "faint")
        self._controls = panel(column(hint, grid, row(*self.heroes), row(self.verdict, self.score)))
        header = row(self.turn, STRETCH, self.next_turn, self.next_game)
        self.setLayout(column(header, self._controls))
        self.verdict.setMinimumWidth(260)
        self.score.setMaximumWidth(self.score.sizeHint().width() + 20)

    @property
    def _points(self) -> tuple[int, int]:
        return self.heroes[0].points.value(), self.heroes[1].points.value()

    def show_clash(self, id: str, clash: GameState) -> None:
        self.id = id
        self._clash = clash
        if clash.outcome:
            progress = "is scored"
        elif clash.must_end:
            progress = "is over"
        else:
            progress = f"· turn {clash.turn} of {TURNS}"
        self.turn.setText(f"Game {clash.number} {progress}")
        self.next_turn.setVisible(not clash.outcome)
        self.next_turn.setEnabled(clash.turn < TURNS and not clash.must_end)
        self.next_game.setVisible(bool(clash.outcome))
        self._controls.setVisible(not clash.outcome)
        for number, wood in enumerate(self.woods, start=1):
            wood.setVisible(number <= clash.woods)
            wood.setEnabled(number not in clash.searched and not clash.must_end)
            wood.setText(f"{number}: spent" if number in clash.searched else f"Wood {number}")
        for hero in self.heroes:
            hero.show_hero(clash)
        self._show_verdict()

    def _make_wood_button(self, number: int) -> QPushButton:
        wood_button = QPushButton()
        menu = QMenu(self)
        wood_button.setObjectName("wood")
        wood_button.setMinimumWidth(40)
        wood_button.setMenu(menu)
        menu.aboutToShow.connect(partial(self._fill_search_menu, menu, number))
        return wood_button

    def _fill_search_menu(self, menu: QMenu, wood: int) -> None:
        """Lists each hero, either as able to search the wood or with the reason why not."""
        menu.clear()
        if not self._clash:
            return
        for side, hero in enumerate(self._clash.heroes):
            reason = rules.why_not_search(self._clash, side, wood)
            search = partial(self._run_command, "Search a wood", rules.Search(self.id, side, wood))
            search_action = action(
                menu, escape_ampersands(reason or f"{hero.name} searches"), search
            )
            search_action.setEnabled(not reason)
            menu.addAction(search_action)

    def _show_verdict(self) -> None:
        if self._clash:
            self.verdict.setText(f"As it stands: {rules.outcome(self._clash, self._points)}")

    def _score(self) -> None:
        for hero in self.heroes:
            hero.points.interpretText()
        self._run_command("Score the game", rules.Score(self.id, self._points))


class HeroPanel(QWidget):
    """A card with one hero's counters and buttons. `side` is 0 or 1."""

    def __init__(self, tracker: Tracker, side: int, run_command: RunCommand) -> None:
        super().__init__()
        self._side = side
        self.name = label(font=theme.font(1.1, bold=True))
        self.items = label(style="faint")
        self.wounds = spin("Wounds caused", 0, 999, 0, "Wounds caused: ")
        self.wounds.setKeyboardTracking(False)
        self.points = spin("Usual victory points", 0, 99_999, 0, "Usual victory points: ")
        self.points.setSingleStep(10)
        self.points.setKeyboardTracking(False)
        self.points.valueChanged.connect(
            lambda total: run_command("Count points", rules.CountPoints(tracker.id, side, total))
        )
        self.challenge = button(
            "Beat a champion",
            lambda: run_command("Win a challenge", rules.WinChallenge(tracker.id, side)),
        )
        self.fall = button(
            "Slain", lambda: run_command("A hero falls", rules.Fall(tracker.id, side))
        )
        self.reroll = button(
            "", lambda: run_command("Use a re-roll", rules.UseReroll(tracker.id, side)), "rotate-cw"
        )
        self.wounds.valueChanged.connect(
            lambda total: run_command("Count wounds", rules.CountWounds(tracker.id, side, total))
        )
        parts = (
            self.name,
            self.items,
            self.wounds,
            row(self.challenge, self.fall),
            self.reroll,
            STRETCH,
            self.points,
        )
        self.setLayout(row(panel(column(*parts, margin=10, spacing=6), "card")))

    def show_hero(self, clash: GameState) -> None:
        hero = clash.heroes[self._side]
        state = "slain" if hero.slain else hero.fate_name
        self.name.setText(f"{hero.name} ({state})" if state else hero.name)
        self.items.setText(
            f"Items: {hero.item_points(clash.number)} of {MOST_ITEM_POINTS} points · Bonus: "
            f"{hero.bonus(clash.number)}"
        )
        with QSignalBlocker(self.wounds), QSignalBlocker(self.points):
            self.points.setValue(hero.points)
            self.wounds.setValue(hero.wounds_caused)
        self.challenge.setEnabled(not clash.must_end)
        self.fall.setEnabled(not hero.slain and hero.fate is not HeroFate.SPAWN)
        self.reroll.setText(f"Use a re-roll ({hero.rerolls})")
        self.reroll.setVisible(bool(hero.rerolls))
