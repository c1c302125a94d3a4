"""Where the game is played: both sides, the account so far, and the choices."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPaintEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QPushButton, QWidget

from chaos_sheet.domain.citadel.autoplay import PlayTurn
from chaos_sheet.domain.citadel.sheets import traits
from chaos_sheet.domain.citadel.terms import Stat
from chaos_sheet.domain.citadel.visit import Adventure, Phase
from chaos_sheet.domain.draft import Play
from chaos_sheet.engine.library import Library
from chaos_sheet.ui import theme
from chaos_sheet.ui.citadel.choices import Choice, pause_of
from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.models.passages import Line, Passage, Voice
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, literal, panel, row
from chaos_sheet.ui.widgets.painted import Accented, painting
from chaos_sheet.ui.widgets.passage_list import PassageList

_ACROSS = 3
_PIP = 24


class VitaeBar(Accented):
    """A drop for each point of Vitae, hollow once it is a Wound."""

    def __init__(self) -> None:
        super().__init__()
        self._vitae = self._wounds = 0
        self.setFixedHeight(_PIP)

    def show_wounds(self, wounds: int, vitae: int, colour: str | None) -> None:
        self._wounds, self._vitae = wounds, vitae
        self.setAccessibleName(f"{wounds} Wounds of {vitae}")
        self.set_colour(colour)

    def paintEvent(self, event: QPaintEvent) -> None:
        step, shade = min(_PIP, self.width() / max(1, self._vitae)), theme.accent(self.gods_colour)
        with painting(self) as painter:
            painter.setPen(shade)
            for n in range(self._vitae):
                painter.setBrush(shade if n < self._vitae - self._wounds else Qt.BrushStyle.NoBrush)
                painter.drawEllipse(
                    QRectF(1 + n * step, (_PIP - step * 0.75) / 2, step * 0.75, step * 0.75)
                )


class SideCard(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.name, self.bar = label(font=theme.font(1.1, bold=True)), VitaeBar()
        self.facts = label(style="faint")
        self.setLayout(
            row(
                panel(column(self.name, self.bar, self.facts, STRETCH, margin=8, spacing=2), "card")
            )
        )

    def show_side(self, name: str, wounds: int, vitae: int, facts: str, colour: str | None) -> None:
        self.name.setText(name)
        self.bar.show_wounds(wounds, vitae, colour)
        self.facts.setText(f"Wounds: {min(wounds, vitae)} of {vitae}. {facts}")


class Table(QWidget):
    def __init__(self, play: Callable[[str, Play], None], start: Callable[[], object]) -> None:
        super().__init__()
        self._play, self._id = play, ""
        self.title = label(font=theme.font(1.3, bold=True))
        self.hero, self.monster = SideCard(), SideCard()
        self.account = PassageList("The account", gap=1)
        self.account.setFixedHeight(118)
        self.ways: list[QPushButton] = []
        self.extras: list[QPushButton] = []
        self._choices: dict[QPushButton, Choice] = {}
        self._ways, self._extras = QGridLayout(), QGridLayout()
        self.own_dice = QCheckBox("I roll my own dice")
        self.auto = button("Play the turn for me", self._autoplay, "fast-forward", "link")
        self.again = button("A new hero…", start, style="primary")
        sides = row(self.hero, self.monster)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        foot = row(self.again, self.own_dice, STRETCH, self.auto)
        self.setLayout(column(self.title, sides, self.account, self._ways, self._extras, foot))

    def show_adventure(self, adventure: Adventure, library: Library) -> None:
        self._id, pause = adventure.id, pause_of(adventure, library)
        had_focus = self.isAncestorOf(self.window().focusWidget() or self.window())
        self.title.setText(pause.title)
        self._show_sides(adventure)
        self._show_account(adventure)
        self._offer(self.ways, self._ways, pause.ways, len(pause.ways))
        self._offer(self.extras, self._extras, pause.extras, _ACROSS)
        is_over = adventure.visit.phase is Phase.FALLEN
        self.again.setVisible(is_over)
        for each in (self.own_dice, self.auto):
            each.setVisible(not is_over)
        if had_focus:
            self.take_focus()

    def take_focus(self) -> None:
        """So that Enter plays on. It never starts a new hero, lest a fall go unread."""
        (self.ways[0] if self.ways and not self.ways[0].isHidden() else self.account).setFocus()

    def _show_sides(self, adventure: Adventure) -> None:
        visit, bout = adventure.visit, adventure.visit.bout
        stats = [bout.combat.stat] if bout else [Stat.ARMS, Stat.MAGIC]
        facts = " ".join(
            [*(f"{s.title()} {visit.rating(s)}." for s in stats), f"Gold: {visit.hero.gold}."]
        )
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
        passages = []
        for step in adventure.this_turn:
            for n, note in enumerate(step.notes or ("",)):
                runs = [(f"{step.occasion}  ", Voice.ACCENT)] * (not n)
                passages.append(Passage((Line((*runs, (note, Voice.BODY))),)))
        self.account.show_passages(passages, adventure.visit.location.colour)
        self.account.scrollToBottom()

    def _offer(
        self, buttons: list[QPushButton], grid: QGridLayout, choices: Sequence[Choice], across: int
    ) -> None:
        """Buttons are used again, since one of them is being pressed."""
        while len(buttons) < len(choices):
            is_first = buttons is self.ways and not buttons
            made = button(
                "", partial(self._choose, buttons, len(buttons)), style="primary" * is_first
            )
            made.setAutoDefault(True)
            buttons.append(made)
        for n, each in enumerate(buttons):
            grid.removeWidget(each)
            if n < len(choices):
                self._choices[each] = choices[n]
                grid.addWidget(each, *divmod(n, across))
                each.setText(literal(choices[n].text))
                each.setToolTip(tooltip(choices[n].tip) or "")
                each.setEnabled(choices[n].possible)
            each.setVisible(n < len(choices))
        order = [*self.ways, *self.extras, self.own_dice]
        for before, after in pairwise(order):
            self.setTabOrder(before, after)

    def _choose(self, buttons: Sequence[QPushButton], number: int) -> None:
        choice = self._choices[buttons[number]]
        self._play(choice.text.partition(":")[0], choice.play)

    def _autoplay(self) -> None:
        self._play("Play a turn", PlayTurn(self._id))
