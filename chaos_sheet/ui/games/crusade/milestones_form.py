"""Ticking the milestones that a warband has reached."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from chaos_sheet.domain.games.crusade import terms
from chaos_sheet.domain.games.crusade.between_games import Milestones
from chaos_sheet.domain.games.crusade.entries import Power
from chaos_sheet.engine.library import Library
from chaos_sheet.ui.widgets.basics import column, label, literal


class MilestonesForm(QWidget):
    def __init__(self, library: Library, reached: Milestones) -> None:
        super().__init__()
        self.setAccessibleName("Milestones")
        self.renegades = _ticked("It has survived a Renegades scenario", reached.renegades)
        self.cult = _ticked("Rise of Cult scenarios have begun", reached.cult)
        powers = library.entries(terms.POWERS, Power)
        grid = QGridLayout()
        self.named = {p.id: _ticked(p.name, p.id in reached.named) for p in powers}
        self.represented = {p.id: _ticked(p.name, p.id in reached.represented) for p in powers}
        lists = {"Named in a scenario": self.named, "Had a cult in Rise of Cult": self.represented}
        for across, (title, boxes) in enumerate(lists.items()):
            for down, each in enumerate((label(title, "faint"), *boxes.values())):
                grid.addWidget(each, down, across)
        self.setLayout(column(self.renegades, self.cult, grid))

    @property
    def milestones(self) -> Milestones:
        return Milestones(
            renegades=self.renegades.isChecked(),
            cult=self.cult.isChecked(),
            named=tuple(id for id, box in self.named.items() if box.isChecked()),
            represented=tuple(id for id, box in self.represented.items() if box.isChecked()),
        )


def _ticked(text: str, is_ticked: bool) -> QCheckBox:
    box = QCheckBox(literal(text))
    box.setChecked(is_ticked)
    return box
