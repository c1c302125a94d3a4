"""The card for a guardian's challenge."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from chaos_sheet.domain.games.favoured import challenge_sheet
from chaos_sheet.domain.games.favoured.challenge import EndChallenge, Ending, Fight
from chaos_sheet.domain.games.favoured.series import Challenge, Hero
from chaos_sheet.domain.games.favoured.sheets import COLOUR
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import STRETCH, action, button, column, label, panel, row
from chaos_sheet.ui.widgets.figure_table import FigureTable


class ChallengePanel(QWidget):
    """Both profiles, the rolls that each needs, and the ways to settle the fight."""

    command_wanted = Signal(str, object)
    """Emitted with the title of an undo step, and a command."""

    def __init__(self) -> None:
        super().__init__()
        self._id = ""
        self.title = label(font=theme.font(1.1, bold=True))
        self.profiles = FigureTable("Profiles")
        self.rolls = FigureTable("Rolls needed")
        self.reminders = label(style="faint")
        self.fight = button("Fight it out", self._fight, style="primary")
        self.one_round = button("One round", self._fight_one_round, "dices")
        self.endings = QMenu(self)
        for ending in Ending:
            self.endings.addAction(action(self, ending, partial(self._end, ending)))
        settled = QPushButton("Fought on the table")
        settled.setMenu(self.endings)
        buttons = row(self.fight, self.one_round, STRETCH, settled)
        parts = (self.title, self.profiles, self.rolls, self.reminders, buttons)
        self.setLayout(row(panel(column(*parts, margin=10, spacing=6), "card")))
        # So that Enter presses them, as it would in a dialog.
        self.fight.setAutoDefault(True)
        self.one_round.setAutoDefault(True)

    def show_challenge(self, id: str, hero: Hero, challenge: Challenge) -> None:
        self._id = id
        guardian = challenge.guardian.name
        self.title.setText(f"{hero.name} challenges the {guardian} · round {challenge.rounds + 1}")
        for table, grid in (
            (self.profiles, challenge_sheet.profiles(hero, challenge)),
            (self.rolls, challenge_sheet.rolls_needed(hero, challenge)),
        ):
            table.show_figures(grid.columns, grid.rows, COLOUR)
        reminders = challenge_sheet.reminders(hero, challenge)
        self.reminders.setText(" ".join(reminders))
        self.reminders.setVisible(bool(reminders))

    def _fight(self) -> None:
        self.command_wanted.emit("Fight the guardian", Fight(self._id))

    def _fight_one_round(self) -> None:
        self.command_wanted.emit("Fight a round", Fight(self._id, rounds=1))

    def _end(self, ending: Ending) -> None:
        self.command_wanted.emit("End the challenge", EndChallenge(self._id, ending))
