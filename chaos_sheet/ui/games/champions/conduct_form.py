"""One champion's part in a battle."""

from collections.abc import Sequence
from fractions import Fraction
from string import ascii_uppercase

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QScrollArea, QSpinBox

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate, Role
from chaos_sheet.domain.games.champions.rules.battles import Conduct
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.wfrp.profile import write_number
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import STRETCH, Part, column, label, literal, panel, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.painted import Heading


class ConductForm(QScrollArea):
    changed = Signal()

    def __init__(self, campaign: Campaign, champion: ChaosCharacter, side: str) -> None:
        super().__init__()
        god = champion.god
        earns = champion.can_be_rewarded
        self._colour = god.colour
        self.side = combo("Side", ((f"Side {letter}", letter) for letter in ascii_uppercase))
        self.side.setCurrentIndex(ascii_uppercase.index(side))
        self.slain = QCheckBox("He was slain")
        deeds = [deed for deed in god.deeds if earns and not deed.victory]
        self.deeds = {deed.name: spin(deed.name, 0, 99, 0) for deed in deeds}
        self.conditions = {d.only_if: QCheckBox(literal(d.only_if)) for d in deeds if d.only_if}
        self.taboos = {taboo: QCheckBox(literal(taboo)) for taboo in god.taboos if earns}
        self.unpardonable = QCheckBox("Past pardon: he becomes Spawn")
        self.award = QDoubleSpinBox()
        self.award.setAccessibleName("The GM's award")
        self.award.setDecimals(1)
        self.award.setSingleStep(0.5)
        self.award.setRange(0, 20)
        followers = [
            campaign.get(each.id, ChaosCharacter) for each in campaign.all_under(champion.id)
        ]
        units = [
            each
            for each in followers
            if each.role is not Role.WERE_FORM and each.state.fate is not Fate.DEAD
        ]
        self.casualties = {each.id: spin(each.name, 0, each.state.count, 0) for each in units}
        self._account = label(style="faint", font=theme.font(0.9, italic=True))
        worths = [
            _counter(self.deeds[d.name], f"{d.name} ({write_number(d.rewards)})") for d in deeds
        ]
        losses = [_counter(self.casualties[each.id], _unit(each)) for each in units]
        self._arrange(champion, worths, losses)
        self._connect()

    def conduct(self, winner: str) -> Conduct:
        taboos = tuple(name for name, box in self.taboos.items() if box.isChecked())
        self.unpardonable.setEnabled(bool(taboos))
        return Conduct(
            won=self.side.currentData() == winner,
            slain=self.slain.isChecked(),
            deeds={name: box.value() for name, box in self.deeds.items() if box.value()},
            doubted=frozenset(name for name, box in self.conditions.items() if not box.isChecked()),
            award=Fraction(round(2 * self.award.value()), 2),
            taboos=taboos,
            unpardonable=self.unpardonable.isChecked(),
            casualties={id: box.value() for id, box in self.casualties.items() if box.value()},
        )

    def show_account(self, lines: Sequence[str]) -> None:
        self._account.setText(" ".join(lines))

    def _arrange(
        self, champion: ChaosCharacter, worths: Sequence[Part], losses: Sequence[Part]
    ) -> None:
        left: list[Part] = [label("He earns no rewards.", "faint")]
        if champion.can_be_rewarded:
            hint = label("Count each victim once, on his best line.", "faint", theme.font(0.9))
            award = _counter(self.award, "The GM's own award")
            forfeits = [label("All is forfeit for:"), *self.taboos.values(), self.unpardonable]
            left = [
                hint,
                *worths,
                *self.conditions.values(),
                award,
                *(forfeits if self.taboos else ()),
            ]
        right = losses or [label("He has no followers to lose.", "faint")]
        halves = row(
            column(self._heading(f"Deeds for {champion.god.name}"), *left, STRETCH, spacing=3),
            column(self._heading("Casualties"), *right, STRETCH, spacing=3),
            spacing=22,
        )
        halves.setStretch(0, 5)
        halves.setStretch(1, 4)
        top = row(
            label(champion.full_name, font=theme.font(1.15, bold=True)),
            self.side,
            self.slain,
            spacing=12,
        )
        top.setStretch(0, 1)
        self.setWidget(panel(column(top, halves, self._account, margin=12, spacing=4), "card"))
        self.setWidgetResizable(True)

    def _heading(self, text: str) -> Heading:
        heading = Heading(text, 1.4)
        heading.set_colour(self._colour)
        return heading

    def _connect(self) -> None:
        for condition in self.conditions.values():
            condition.setChecked(True)
        for box in (
            self.slain,
            self.unpardonable,
            *self.conditions.values(),
            *self.taboos.values(),
        ):
            box.toggled.connect(self.changed)
        for number in (*self.deeds.values(), *self.casualties.values()):
            number.valueChanged.connect(self.changed)
        self.award.valueChanged.connect(self.changed)
        self.side.currentIndexChanged.connect(self.changed)


def _counter(box: QSpinBox | QDoubleSpinBox, text: str) -> Part:
    box.setFixedWidth(66)
    layout = row(box, label(text))
    layout.setStretch(1, 1)
    return layout


def _unit(unit: ChaosCharacter) -> str:
    name = titles.counted_name(unit)
    kind = titles.kind_of(unit, unit.state.count)
    return name if name == kind else f"{unit.name} ({'Spawn' if unit.role is Role.SPAWN else kind})"
