"""The card with one hero's counters and buttons."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QMenu, QPushButton, QSizePolicy, QWidget

from chaos_sheet.domain.games.favoured import rules
from chaos_sheet.domain.games.favoured.series import MOST_ITEM_POINTS, Hero, HeroFate, Series
from chaos_sheet.domain.games.warbands.entries import Mark
from chaos_sheet.domain.words import count
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.widgets.basics import action, button, column, label, panel, row
from chaos_sheet.ui.widgets.fields import combo, spin


class HeroPanel(QWidget):
    """One hero's mark, wounds and points. `side` is 0 or 1."""

    command_wanted = Signal(str, object)
    """Emitted with the title of an undo step, and a command."""

    def __init__(self, side: int) -> None:
        super().__init__()
        self._id = ""
        self._side = side
        self._marks: list[Mark | None] = []
        self.name = label(font=theme.font(1.1, bold=True), wrap=False)
        self.name.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.items = label(style="faint")
        self.mark = combo("Mark")
        self.wounds_left = spin("Wounds left", 0, 1, 1, "Wounds left: ")
        self.wounds = spin("Wounds caused", 0, 999, 0, "Wounds caused: ")
        self.points = spin("Usual victory points", 0, 99_999, 0, "Victory points: ")
        self.points.setSingleStep(10)
        self.points.setToolTip("The usual victory points, without his bonus")
        self.wounds.setToolTip("The unsaved wounds that he has caused in this game")
        self.champion_wounds = QMenu(self)
        for wounds in (1, 2, 3, 0):
            text = f"He caused {count(wounds, 'wound')}" if wounds else "He caused no wound"
            win = partial(self._ask, "Win a challenge", rules.WinChallenge, wounds)
            self.champion_wounds.addAction(action(self, text, win))
        self.challenge = QPushButton("Beat a champion")
        self.challenge.setMenu(self.champion_wounds)
        self.reroll = button("", lambda: self._ask("Use a re-roll", rules.UseReroll), "rotate-cw")
        for box in (self.wounds_left, self.wounds, self.points):
            box.setKeyboardTracking(False)
        self.mark.activated.connect(
            lambda index: self._ask("Choose a mark", rules.SetMark, self._marks[index])
        )
        self.wounds_left.valueChanged.connect(
            lambda left: self._ask("Set wounds left", rules.SetWoundsLeft, left)
        )
        self.wounds.valueChanged.connect(
            lambda total: self._ask("Count wounds", rules.CountWounds, total)
        )
        self.points.valueChanged.connect(
            lambda total: self._ask("Count points", rules.CountPoints, total)
        )
        heading = row(self.name, self.mark)
        heading.setStretch(0, 1)
        parts = (
            heading,
            self.items,
            row(self.wounds_left, self.wounds),
            row(self.challenge, self.points),
            self.reroll,
        )
        self.setLayout(row(panel(column(*parts, margin=8, spacing=4), "card")))

    def show_hero(self, series: Series, marks: Sequence[Mark]) -> None:
        self._id = series.id
        clash = series.clash
        hero = clash.heroes[self._side]
        state = "slain" if hero.slain else hero.fate_name
        self.name.setText(f"{hero.name} ({state})" if state else hero.name)
        self.items.setText(
            f"Items: {hero.item_points(clash.number)} of {MOST_ITEM_POINTS} points · Bonus: "
            f"{hero.bonus(clash.number)}"
        )
        self._show_marks(hero, marks)
        with QSignalBlocker(self.wounds), QSignalBlocker(self.points):
            self.points.setValue(hero.points)
            self.wounds.setValue(hero.wounds_caused)
        with QSignalBlocker(self.wounds_left):
            self.wounds_left.setMaximum(hero.wounds)
            self.wounds_left.setValue(hero.wounds_left)
        self.wounds_left.setEnabled(hero.fate is not HeroFate.SPAWN)
        self.challenge.setEnabled(not clash.must_end)
        self.reroll.setText(f"Use a re-roll ({hero.rerolls})")
        self.reroll.setVisible(bool(hero.rerolls))

    def _show_marks(self, hero: Hero, marks: Sequence[Mark]) -> None:
        """Lists the marks. The one that he bears is his own copy, whatever the tables now have."""
        marks_by_id = {mark.id: mark for mark in marks}
        if hero.mark:
            marks_by_id[hero.mark.id] = hero.mark
        offered = [None, *marks_by_id.values()]
        if offered != self._marks:
            self._marks = offered
            self.mark.clear()
            self.mark.addItems([f"Mark of {mark.name}" if mark else "No mark" for mark in offered])
        self.mark.setToolTip(tooltip(hero.mark.text if hero.mark else "") or "")
        self.mark.setCurrentIndex(offered.index(hero.mark))

    def _ask(self, title: str, command: Callable[..., rules.HeroCommand], *values: object) -> None:
        self.command_wanted.emit(title, command(self._id, self._side, *values))
