"""The form for one champion's conduct in a battle."""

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
from chaos_sheet.domain.wfrp.profile import format_number
from chaos_sheet.ui import theme
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import (
    STRETCH,
    Part,
    column,
    escape_ampersands,
    label,
    panel,
    row,
)
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.painted import Heading


class ConductForm(QScrollArea):
    """A form for a champion's side, his deeds, the taboos that he broke, and his casualties."""

    changed = Signal()

    def __init__(self, campaign: Campaign, champion: ChaosCharacter, side: str) -> None:
        super().__init__()
        god = champion.god
        deeds = []
        taboos = []
        if champion.can_be_rewarded:
            # A victory needs no counter: it follows from which side won.
            deeds = [deed for deed in god.deeds if not deed.victory]
            taboos = list(god.taboos)
        self._colour = god.colour
        self.side = combo("Side", ((f"Side {letter}", letter) for letter in ascii_uppercase))
        self.side.setCurrentIndex(ascii_uppercase.index(side))
        self.slain = QCheckBox("Slain")
        self.deeds = {deed.name: spin(deed.name, 0, 99, 0) for deed in deeds}
        self.conditions = {
            deed.only_if: QCheckBox(escape_ampersands(deed.only_if))
            for deed in deeds
            if deed.only_if
        }
        for condition in self.conditions.values():
            condition.setChecked(True)
        self.taboos = {taboo: QCheckBox(escape_ampersands(taboo)) for taboo in taboos}
        self.unpardonable = QCheckBox("Past pardon: becomes Spawn")
        self.unpardonable.setEnabled(False)
        self.award = QDoubleSpinBox()
        self.award.setAccessibleName("The GM's award")
        self.award.setDecimals(1)
        self.award.setSingleStep(0.5)
        self.award.setRange(0, 20)
        units = _living_units(campaign, champion)
        self.casualties = {unit.id: spin(unit.name, 0, unit.state.count, 0) for unit in units}
        self._account = label(style="faint", font=theme.font(0.9, italic=True))
        deed_rows = [
            _counter_row(self.deeds[deed.name], f"{deed.name} ({format_number(deed.rewards)})")
            for deed in deeds
        ]
        casualty_rows = [
            _counter_row(self.casualties[unit.id], _unit_caption(unit)) for unit in units
        ]
        self._arrange(champion, deed_rows, casualty_rows)
        self._connect()

    def conduct(self, winner: str) -> Conduct:
        """Returns what is filled in, given the letter of the side that won."""
        taboos = tuple(name for name, box in self.taboos.items() if box.isChecked())
        half_rewards = round(2 * self.award.value())
        return Conduct(
            won=self.side.currentData() == winner,
            slain=self.slain.isChecked(),
            deeds={name: box.value() for name, box in self.deeds.items() if box.value()},
            doubted=frozenset(name for name, box in self.conditions.items() if not box.isChecked()),
            award=Fraction(half_rewards, 2),
            taboos=taboos,
            unpardonable=self.unpardonable.isChecked(),
            casualties={id: box.value() for id, box in self.casualties.items() if box.value()},
        )

    def fill_in(self, side: str, conduct: Conduct) -> None:
        self.side.setCurrentIndex(ascii_uppercase.index(side))
        self.slain.setChecked(conduct.slain)
        for counters, counts in (
            (self.deeds, conduct.deeds),
            (self.casualties, conduct.casualties),
        ):
            for key, counter in counters.items():
                counter.setValue(counts.get(key, 0))
        for taboo, box in self.taboos.items():
            box.setChecked(taboo in conduct.taboos)

    def show_account(self, lines: Sequence[str]) -> None:
        """Shows the sentences that explain what he has earned."""
        self._account.setText(" ".join(lines))

    def _arrange(
        self, champion: ChaosCharacter, deed_rows: Sequence[Part], casualty_rows: Sequence[Part]
    ) -> None:
        left: list[Part] = [label("Earns no rewards.", "faint")]
        if champion.can_be_rewarded:
            hint = label("Count each victim once, on the best line.", "faint", theme.font(0.9))
            award = _counter_row(self.award, "The GM's own award")
            left = [hint, *deed_rows, *self.conditions.values(), award]
            if self.taboos:
                left += [label("All is forfeit for:"), *self.taboos.values(), self.unpardonable]
        right = casualty_rows or [label("No followers to lose.", "faint")]
        deeds_title = "Deeds" if champion.is_person else f"Deeds for {champion.god.name}"
        halves = row(
            column(self._heading(deeds_title), *left, STRETCH, spacing=3),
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

    def _enable_unpardonable(self) -> None:
        self.unpardonable.setEnabled(any(box.isChecked() for box in self.taboos.values()))

    def _connect(self) -> None:
        for taboo in self.taboos.values():
            taboo.toggled.connect(self._enable_unpardonable)
        for box in (
            self.slain,
            self.unpardonable,
            *self.conditions.values(),
            *self.taboos.values(),
        ):
            box.toggled.connect(self.changed)
        for counter in (*self.deeds.values(), *self.casualties.values()):
            counter.valueChanged.connect(self.changed)
        self.award.valueChanged.connect(self.changed)
        self.side.currentIndexChanged.connect(self.changed)


def _counter_row(box: QSpinBox | QDoubleSpinBox, text: str) -> Part:
    box.setFixedWidth(scaled(66))
    layout = row(box, label(text))
    layout.setStretch(1, 1)
    return layout


def _living_units(campaign: Campaign, champion: ChaosCharacter) -> list[ChaosCharacter]:
    """Returns those under the champion who can suffer casualties, and himself if he is several."""
    units = [champion] if champion.state.count > 1 else []
    for subject in campaign.all_under(champion.id):
        unit = campaign.get(subject.id, ChaosCharacter)
        if unit.role is not Role.WERE_FORM and unit.state.fate is not Fate.DEAD:
            units.append(unit)
    return units


def _unit_caption(unit: ChaosCharacter) -> str:
    """Returns the unit's name, followed by its kind if the name does not already say it."""
    name = titles.counted_name(unit)
    kind = titles.kind_of(unit, unit.state.count)
    if name == kind:
        return name
    if unit.role is Role.SPAWN:
        return f"{unit.name} (Spawn)"
    return f"{unit.name} ({kind})"
