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
    Clash,
    HeroFate,
)
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import (
    STRETCH,
    action,
    button,
    column,
    label,
    literal,
    panel,
    row,
)
from chaos_sheet.ui.widgets.fields import spin

Walk = Callable[[str, Command], None]
_WOODS_ACROSS = 8


class Tracker(QWidget):
    def __init__(self, walk: Walk, next_game: Callable[[], object]) -> None:
        super().__init__()
        self._walk = walk
        self.id = ""
        self._clash: Clash | None = None
        self.turn = label(font=theme.font(1.3, bold=True), wrap=False)
        self.verdict = label()
        self.next_turn = button(
            "Next turn", lambda: walk("Next turn", rules.NextTurn(self.id)), "hourglass"
        )
        self.next_game = button("Next game…", next_game, style="primary")
        self.score = button("Score the game", self._score, "scale")
        self.woods = [self._wood(number) for number in range(1, MOST_WOODS + 1)]
        self.heroes = [HeroPanel(self, side, walk) for side in range(2)]
        grid = QGridLayout()
        for n, wood in enumerate(self.woods):
            grid.addWidget(wood, *divmod(n, _WOODS_ACROSS))
        hint = label("Click a wood to search it. No enemy may be in it.", "faint")
        self._play = panel(column(hint, grid, row(*self.heroes), row(self.verdict, self.score)))
        self.setLayout(column(row(self.turn, STRETCH, self.next_turn, self.next_game), self._play))
        self.verdict.setMinimumWidth(260)
        self.score.setMaximumWidth(self.score.sizeHint().width() + 20)

    @property
    def _points(self) -> tuple[int, int]:
        return self.heroes[0].points.value(), self.heroes[1].points.value()

    def show_clash(self, id: str, clash: Clash) -> None:
        self.id = id
        self._clash = clash
        over = (
            "is scored"
            if clash.outcome
            else "is over"
            if clash.must_end
            else f"· turn {clash.turn} of {TURNS}"
        )
        self.turn.setText(f"Game {clash.number} {over}")
        self.next_turn.setVisible(not clash.outcome)
        self.next_turn.setEnabled(clash.turn < TURNS and not clash.must_end)
        self.next_game.setVisible(bool(clash.outcome))
        self._play.setVisible(not clash.outcome)
        for number, wood in enumerate(self.woods, start=1):
            wood.setVisible(number <= clash.woods)
            wood.setEnabled(number not in clash.searched and not clash.must_end)
            wood.setText(f"{number}: spent" if number in clash.searched else f"Wood {number}")
        for hero in self.heroes:
            hero.show_hero(clash)
        self._show_verdict()

    def _wood(self, number: int) -> QPushButton:
        made = QPushButton()
        menu = QMenu(self)
        made.setObjectName("wood")
        made.setMinimumWidth(40)
        made.setMenu(menu)
        menu.aboutToShow.connect(partial(self._offer, menu, number))
        return made

    def _offer(self, menu: QMenu, wood: int) -> None:
        menu.clear()
        for side, hero in enumerate(self._clash.heroes) if self._clash else ():
            reason = rules.against_searching(self._clash, side, wood) if self._clash else ""
            search = partial(self._walk, "Search a wood", rules.Search(self.id, side, wood))
            made = action(menu, literal(reason or f"{hero.name} searches"), search)
            made.setEnabled(not reason)
            menu.addAction(made)

    def _show_verdict(self) -> None:
        if self._clash:
            self.verdict.setText(f"As it stands: {rules.outcome(self._clash, self._points)}")

    def _score(self) -> None:
        for hero in self.heroes:
            hero.points.interpretText()
        self._walk("Score the game", rules.Score(self.id, self._points))


class HeroPanel(QWidget):
    def __init__(self, tracker: Tracker, side: int, walk: Walk) -> None:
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
            lambda total: walk("Count points", rules.CountPoints(tracker.id, side, total))
        )
        self.challenge = button(
            "Beat a champion", lambda: walk("Win a challenge", rules.WinChallenge(tracker.id, side))
        )
        self.fall = button("Slain", lambda: walk("A hero falls", rules.Fall(tracker.id, side)))
        self.reroll = button(
            "", lambda: walk("Use a re-roll", rules.UseReroll(tracker.id, side)), "rotate-cw"
        )
        self.wounds.valueChanged.connect(
            lambda total: walk("Count wounds", rules.CountWounds(tracker.id, side, total))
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

    def show_hero(self, clash: Clash) -> None:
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
