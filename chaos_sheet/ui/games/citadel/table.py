"""Where the game is played: both sides, the account so far, and the choices."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QPushButton, QWidget

from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.games.citadel.autoplay import PlayTurn
from chaos_sheet.domain.games.citadel.sheets import traits
from chaos_sheet.domain.games.citadel.terms import Stat
from chaos_sheet.domain.games.citadel.visit import Adventure, Phase
from chaos_sheet.domain.words import tally
from chaos_sheet.engine.library import Library
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.citadel.choices import Choice, pause_of
from chaos_sheet.ui.models.base import tooltip
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, literal, panel, row
from chaos_sheet.ui.widgets.painted import Accented, painting
from chaos_sheet.ui.widgets.rich_list import RichList

_ACROSS = 3
_PIP = 24


class VitaeBar(Accented):
    """A drop for each point of Vitae, hollow once it is a Wound."""

    def __init__(self) -> None:
        super().__init__()
        self._vitae = self._wounds = 0
        self.setFixedHeight(_PIP)

    def show_wounds(self, wounds: int, vitae: int, colour: str | None) -> None:
        self._wounds = wounds
        self._vitae = vitae
        self.setAccessibleName(f"{wounds} Wounds of {vitae}")
        self.set_colour(colour)

    def paintEvent(self, event: QPaintEvent) -> None:
        step = min(_PIP, self.width() / max(1, self._vitae))
        shade = theme.accent(self.gods_colour)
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
        self.name = label(font=theme.font(1.1, bold=True))
        self.bar = VitaeBar()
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


class ChoiceButton(QPushButton):
    """A double click must not carry over into the choices that its first half brought up."""

    def __init__(self, pressed: Callable[[], object]) -> None:
        super().__init__()
        self.meaning = self._clicked_as = ""
        self.clicked.connect(lambda: pressed())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._clicked_as = self.meaning
        super().mousePressEvent(event)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._clicked_as == self.meaning:
            super().mouseDoubleClickEvent(event)


class PlayArea(QWidget):
    def __init__(self, play: Callable[[str, Command], None], start: Callable[[], object]) -> None:
        super().__init__()
        self._play = play
        self._id = ""
        self._moment = ""
        self.title = label(font=theme.font(1.3, bold=True))
        self.hero = SideCard()
        self.monster = SideCard()
        self.account = RichList("The account", gap=1)
        self.account.setFixedHeight(132)
        self.ways: list[ChoiceButton] = []
        self.extras: list[ChoiceButton] = []
        self._choices: dict[QPushButton, Choice] = {}
        self._ways = QGridLayout()
        self._extras = QGridLayout()
        self.own_dice = QCheckBox("I roll my own dice")
        self.auto = button("Play the turn for me", self._autoplay, "fast-forward", "link")
        self.again = button("A new hero…", start, style="primary")
        sides = row(self.hero, self.monster)
        sides.setStretch(0, 1)
        sides.setStretch(1, 1)
        head = row(self.title, self.auto)
        foot = row(self.again, self.own_dice, STRETCH)
        head.setStretch(0, 1)
        self.setLayout(column(head, sides, self.account, self._ways, self._extras, foot))

    def show_adventure(self, adventure: Adventure, library: Library) -> None:
        self._id = adventure.id
        pause = pause_of(adventure, library)
        focused = self.window().focusWidget()
        before = self._moment
        self._moment = f"{adventure.visit.turn} {adventure.visit.phase}"
        self.title.setText(pause.title)
        self._show_sides(adventure)
        self._show_account(adventure)
        self._offer(self.ways, self._ways, pause.ways, len(pause.ways))
        self._offer(self.extras, self._extras, pause.extras, _ACROSS)
        is_over = adventure.visit.phase is Phase.FALLEN
        self.again.setVisible(is_over)
        for each in (self.own_dice, self.auto):
            each.setVisible(not is_over)
        if focused and self.isAncestorOf(focused):
            stays = before == self._moment and focused.isEnabled() and not focused.isHidden()
            # Not on to the obvious choice, which in the shop would end the turn.
            in_shop = before == self._moment and adventure.visit.phase is Phase.SHOP
            if stays or in_shop:
                (focused if stays else self.account).setFocus()
            else:
                self.take_focus()

    def take_focus(self) -> None:
        """So that Enter plays on. It never starts a new hero, lest a fall go unread."""
        (self.ways[0] if self.ways and not self.ways[0].isHidden() else self.account).setFocus()

    def _show_sides(self, adventure: Adventure) -> None:
        visit = adventure.visit
        bout = adventure.visit.bout
        stats = [bout.combat.stat] if bout else [Stat.ARMS, Stat.MAGIC]
        facts = " ".join(
            [*(f"{s.title()} {visit.rating(s)}." for s in stats), f"Gold: {visit.hero.gold}."]
        )
        held = tally(each.name for each in (*visit.hero.items, *visit.hero.spells))
        facts += f" {held}." * bool(held)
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
            told = " ".join(note for step in steps for note in step.notes)
            runs = (f"{occasion}{': ' if told else '.'}", TextStyle.ACCENT), (told, TextStyle.BODY)
            items.append(RichItem((RichLine(runs),)))
        self.account.show_items(items, adventure.visit.location.colour)
        self.account.scrollToBottom()

    def _offer(
        self, buttons: list[ChoiceButton], grid: QGridLayout, choices: Sequence[Choice], across: int
    ) -> None:
        """Buttons are used again, since one of them is being pressed."""
        while len(buttons) < len(choices):
            is_first = buttons is self.ways and not buttons
            made = ChoiceButton(partial(self._choose, buttons, len(buttons)))
            made.setObjectName("primary" * is_first)
            made.setAutoDefault(True)
            buttons.append(made)
        for n, each in enumerate(buttons):
            grid.removeWidget(each)
            if n < len(choices):
                self._choices[each] = choices[n]
                each.meaning = self._moment
                grid.addWidget(each, *divmod(n, across))
                each.setText(literal(choices[n].text))
                each.setToolTip(tooltip(choices[n].tip) or "")
                each.setEnabled(choices[n].possible)
            each.setVisible(n < len(choices))

    def _choose(self, buttons: Sequence[QPushButton], number: int) -> None:
        choice = self._choices[buttons[number]]
        self._play(choice.text.partition(":")[0], choice.play)

    def _autoplay(self) -> None:
        self._play("Play a turn", PlayTurn(self._id))
