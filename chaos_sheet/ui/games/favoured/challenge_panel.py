"""The card for a guardian's challenge."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.favoured import challenge_sheet
from chaos_sheet.domain.games.favoured.challenge import EndChallenge, Fight
from chaos_sheet.domain.games.favoured.series import Challenge, Ending, Hero
from chaos_sheet.domain.games.favoured.sheets import COLOUR
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import STRETCH, action, button, column, label, panel, row
from chaos_sheet.ui.widgets.figure_table import FigureTable
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.wizard.dice_entry import DiceEntry

_ENDING_LABELS = {
    Ending.GUARDIAN_SLAIN: "He slays it",
    Ending.GUARDIAN_FLEES: "It flees",
    Ending.HERO_FLEES: "He flees",
    Ending.HERO_SLAIN: "He is slain",
}


class ChallengePanel(QWidget):
    """Both profiles, the rolls that each needs, and the ways to settle the fight."""

    command_wanted = Signal(str, object)
    """Emitted with the title of an undo step, and a command."""

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._id = ""
        self._fights_on = False
        """Whether the round whose dice are being typed leads straight to the next."""
        self._types_dice = False
        self.dice = DiceEntry(document)
        self.title = label(font=theme.font(1.1, bold=True))
        self.profiles = FigureTable("Profiles")
        self.rolls = FigureTable("Rolls needed")
        self.reminders = label(style="faint")
        self.fight = button("Fight it out", self._fight, style="primary")
        self.one_round = button("One round", self._fight_one_round, "dices")
        self.endings = QMenu(self)
        for ending, text in _ENDING_LABELS.items():
            self.endings.addAction(action(self, text, partial(self._end, ending)))
        settled = QPushButton("Fought on the table")
        settled.setMenu(self.endings)
        self._buttons = panel(row(self.fight, self.one_round, STRETCH, settled))
        parts = (self.title, self.profiles, self.rolls, self.reminders, self._buttons, self.dice)
        self.setLayout(row(panel(column(*parts, margin=10, spacing=6), "card")))
        # So that Enter presses them, as it would in a dialog.
        self.fight.setAutoDefault(True)
        self.one_round.setAutoDefault(True)
        self.dice.asked.connect(self._buttons.hide)
        self.dice.cancelled.connect(self._show_buttons)
        self.dice.finished.connect(self._go_on_after_dice)

    def show_challenge(self, id: str, hero: Hero, challenge: Challenge) -> None:
        self._id = id
        self.dice.cancel()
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

    def set_types_dice(self, types_dice: bool) -> None:
        """Sets whether the GM types a fight's dice here, rather than having them rolled."""
        self._types_dice = types_dice
        self.dice.cancel()

    def _fight(self) -> None:
        if self._types_dice:
            self._ask_for_round(fights_on=True)
        else:
            self.command_wanted.emit("Fight the guardian", Fight(self._id))

    def _fight_one_round(self) -> None:
        if self._types_dice:
            self._ask_for_round(fights_on=False)
        else:
            self.command_wanted.emit("Fight a round", Fight(self._id, rounds=1))

    def _ask_for_round(self, fights_on: bool) -> None:
        """Asks for one round's dice. Each round is kept as it ends, so stopping loses none."""
        self._fights_on = fights_on
        with report_user_errors(self):
            self.dice.start("Fight a round", Fight(self._id, rounds=1))

    def _go_on_after_dice(self) -> None:
        is_still_on = not self.isHidden()
        if self._fights_on and is_still_on:
            self._ask_for_round(fights_on=True)
        else:
            self._show_buttons(takes_focus=is_still_on)

    def _show_buttons(self, takes_focus: bool) -> None:
        self._buttons.show()
        if takes_focus:
            (self.fight if self._fights_on else self.one_round).setFocus()
        self.dice.drop()

    def _end(self, ending: Ending) -> None:
        self.command_wanted.emit("End the challenge", EndChallenge(self._id, ending))
