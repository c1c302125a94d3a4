"""The play area of the Chaos Citadel: both sides, the account of the turn, and the choices."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QPushButton, QWidget

from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.games.citadel.autoplay import AutoTurn
from chaos_sheet.domain.games.citadel.sheets import traits
from chaos_sheet.domain.games.citadel.terms import Stat
from chaos_sheet.domain.games.citadel.visit import Adventure, Phase
from chaos_sheet.domain.words import tally
from chaos_sheet.engine.library import Library
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.citadel.choices import Choice, pause_of
from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle
from chaos_sheet.ui.widgets.basics import (
    STRETCH,
    button,
    column,
    escape_ampersands,
    label,
    panel,
    row,
)
from chaos_sheet.ui.widgets.painted import Accented, painting
from chaos_sheet.ui.widgets.rich_list import RichList

_EXTRAS_PER_ROW = 3
_BAR_HEIGHT = 24


class VitaeBar(Accented):
    """A row of circles, one for each point of Vitae, with a hollow one for each Wound."""

    def __init__(self) -> None:
        super().__init__()
        self._vitae = 0
        self._wounds = 0
        self.setFixedHeight(_BAR_HEIGHT)

    def show_wounds(self, wounds: int, vitae: int, colour: str | None) -> None:
        self._wounds = wounds
        self._vitae = vitae
        self.setAccessibleName(f"{wounds} Wounds of {vitae}")
        self.set_colour(colour)

    def paintEvent(self, event: QPaintEvent) -> None:
        step = min(_BAR_HEIGHT, self.width() / max(1, self._vitae))
        diameter = step * 0.75
        top = (_BAR_HEIGHT - diameter) / 2
        vitae_left = self._vitae - self._wounds
        shade = theme.accent(self.gods_colour)
        with painting(self) as painter:
            painter.setPen(shade)
            for index in range(self._vitae):
                painter.setBrush(shade if index < vitae_left else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(QRectF(1 + index * step, top, diameter, diameter))


class SideCard(QWidget):
    """A card with the name, Wounds and ratings of the hero or the monster."""

    def __init__(self) -> None:
        super().__init__()
        self.name = label(font=theme.font(1.1, bold=True))
        self.bar = VitaeBar()
        self.facts = label(style="faint")
        contents = column(self.name, self.bar, self.facts, STRETCH, margin=8, spacing=2)
        self.setLayout(row(panel(contents, "card")))

    def show_side(self, name: str, wounds: int, vitae: int, facts: str, colour: str | None) -> None:
        self.name.setText(name)
        self.bar.show_wounds(wounds, vitae, colour)
        self.facts.setText(f"Wounds: {min(wounds, vitae)} of {vitae}. {facts}")


class ChoiceButton(QPushButton):
    """A button that ignores the second half of a double click if the first changed the phase.

    Buttons are reused, so the second click would otherwise make a choice that was never read.
    """

    def __init__(self, pressed: Callable[[], object]) -> None:
        super().__init__()
        self.turn_and_phase = ""
        self._turn_and_phase_when_pressed = ""
        self.clicked.connect(lambda: pressed())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._turn_and_phase_when_pressed = self.turn_and_phase
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._turn_and_phase_when_pressed == self.turn_and_phase:
            super().mouseDoubleClickEvent(event)


class PlayArea(QWidget):
    """The widget in which an adventure is played, with a button for each choice."""

    def __init__(
        self, run_command: Callable[[str, Command], None], new_hero: Callable[[], object]
    ) -> None:
        super().__init__()
        self._run_command = run_command
        self._id = ""
        self._turn_and_phase = ""
        self.title = label(font=theme.font(1.3, bold=True))
        self.hero = SideCard()
        self.monster = SideCard()
        self.account = RichList("The account", gap=1)
        self.account.setFixedHeight(132)
        self.ways: list[ChoiceButton] = []
        self.extras: list[ChoiceButton] = []
        self._choices: dict[QPushButton, Choice] = {}
        self._ways_grid = QGridLayout()
        self._extras_grid = QGridLayout()
        self.own_dice = QCheckBox("I roll my own dice")
        self.auto = button("Play the turn for me", self._autoplay, "fast-forward", "link")
        self.again = button("A new hero…", new_hero, style="primary")
        sides = row(self.hero, self.monster)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        header = row(self.title, self.auto)
        footer = row(self.again, self.own_dice, STRETCH)
        header.setStretch(0, 1)
        self.setLayout(
            column(header, sides, self.account, self._ways_grid, self._extras_grid, footer)
        )

    def show_adventure(self, adventure: Adventure, library: Library) -> None:
        self._id = adventure.id
        pause = pause_of(adventure, library)
        focused = self.window().focusWidget()
        turn_and_phase = f"{adventure.visit.turn} {adventure.visit.phase}"
        is_same_phase = turn_and_phase == self._turn_and_phase
        self._turn_and_phase = turn_and_phase
        self.title.setText(pause.title)
        self._show_sides(adventure)
        self._show_account(adventure)
        self._show_choices(self.ways, self._ways_grid, pause.ways, len(pause.ways))
        self._show_choices(self.extras, self._extras_grid, pause.extras, _EXTRAS_PER_ROW)
        is_over = adventure.visit.phase is Phase.FALLEN
        self.again.setVisible(is_over)
        self.own_dice.setVisible(not is_over)
        self.auto.setVisible(not is_over)
        if focused and self.isAncestorOf(focused):
            if is_same_phase and focused.isEnabled() and not focused.isHidden():
                focused.setFocus()
            elif is_same_phase and adventure.visit.phase is Phase.SHOP:
                # In the shop the default choice ends the turn, so it must not get the focus.
                self.account.setFocus()
            else:
                self.take_focus()

    def take_focus(self) -> None:
        """Focuses the default choice, so that Enter continues the game.

        It never focuses "A new hero", or Enter could skip the news of the hero's fall.
        """
        if self.ways and not self.ways[0].isHidden():
            self.ways[0].setFocus()
        else:
            self.account.setFocus()

    def _show_sides(self, adventure: Adventure) -> None:
        visit = adventure.visit
        bout = adventure.visit.bout
        stats = [bout.combat.stat] if bout else [Stat.ARMS, Stat.MAGIC]
        ratings = " ".join(f"{stat.title()} {visit.rating(stat)}." for stat in stats)
        facts = f"{ratings} Gold: {visit.hero.gold}."
        held = tally(holding.name for holding in (*visit.hero.items, *visit.hero.spells))
        if held:
            facts += f" {held}."
        vitae = visit.rating(Stat.VITAE)
        self.hero.show_side(adventure.name, visit.hero.wounds, vitae, facts, visit.location.colour)
        self.monster.setVisible(bout is not None)
        if bout:
            stat = bout.combat.stat
            facts = f"{stat.title()} {bout.rating(stat)}. {traits(adventure, bout.monster)}"
            self.monster.show_side(
                bout.monster.name, bout.wounds, bout.rating(Stat.VITAE), facts, None
            )

    def _show_account(self, adventure: Adventure) -> None:
        items = []
        for occasion, steps in groupby(adventure.this_turn, key=lambda step: step.occasion):
            notes = " ".join(note for step in steps for note in step.notes)
            heading = f"{occasion}: " if notes else f"{occasion}."
            runs = ((heading, TextStyle.ACCENT), (notes, TextStyle.BODY))
            items.append(RichItem((RichLine(runs),)))
        self.account.show_items(items, adventure.visit.location.colour)
        self.account.scrollToBottom()

    def _show_choices(
        self,
        buttons: list[ChoiceButton],
        grid: QGridLayout,
        choices: Sequence[Choice],
        per_row: int,
    ) -> None:
        """Puts each choice on a button. Buttons are reused, since one may be mid-click."""
        while len(buttons) < len(choices):
            is_default = buttons is self.ways and not buttons
            new_button = ChoiceButton(partial(self._choose, buttons, len(buttons)))
            new_button.setObjectName("primary" if is_default else "")
            new_button.setAutoDefault(True)
            buttons.append(new_button)
        for index, choice_button in enumerate(buttons):
            grid.removeWidget(choice_button)
            is_needed = index < len(choices)
            if is_needed:
                choice = choices[index]
                self._choices[choice_button] = choice
                choice_button.turn_and_phase = self._turn_and_phase
                grid_row, grid_column = divmod(index, per_row)
                grid.addWidget(choice_button, grid_row, grid_column)
                choice_button.setText(escape_ampersands(choice.text))
                choice_button.setToolTip(tooltip(choice.tip) or "")
                choice_button.setEnabled(choice.possible)
            choice_button.setVisible(is_needed)

    def _choose(self, buttons: Sequence[QPushButton], index: int) -> None:
        choice = self._choices[buttons[index]]
        # What follows the colon is a price or a chance, which does not belong in the undo title.
        title = choice.text.partition(":")[0]
        self._run_command(title, choice.command)

    def _autoplay(self) -> None:
        self._run_command("Play a turn", AutoTurn(self._id))
