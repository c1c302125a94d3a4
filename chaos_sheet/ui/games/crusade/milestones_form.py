"""The form for ticking the milestones that a warband has reached."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from chaos_sheet.domain.games.crusade import table_ids
from chaos_sheet.domain.games.crusade.between_games import Milestones
from chaos_sheet.domain.games.crusade.entries import Power
from chaos_sheet.engine.library import Library
from chaos_sheet.ui.widgets.basics import column, escape_ampersands, label


class MilestonesForm(QWidget):
    """A check box for each milestone, initially ticked as in `reached`."""

    def __init__(self, library: Library, reached: Milestones) -> None:
        super().__init__()
        self.setAccessibleName("Milestones")
        self._reached = reached
        self.renegades = _check_box("It has survived a Renegades scenario", reached.renegades)
        self.cult = _check_box("Rise of Cult scenarios have begun", reached.cult)
        powers = library.entries(table_ids.POWERS, Power)
        grid = QGridLayout()
        self.named = {
            power.id: _check_box(power.name, power.id in reached.named) for power in powers
        }
        self.represented = {
            power.id: _check_box(power.name, power.id in reached.represented) for power in powers
        }
        columns = {
            "Named in a scenario": self.named,
            "Had a cult in Rise of Cult": self.represented,
        }
        for grid_column, (title, boxes) in enumerate(columns.items()):
            for grid_row, widget in enumerate((label(title, "faint"), *boxes.values())):
                grid.addWidget(widget, grid_row, grid_column)
        self.setLayout(column(self.renegades, self.cult, grid))

    @property
    def milestones(self) -> Milestones:
        return Milestones(
            renegades=self.renegades.isChecked(),
            cult=self.cult.isChecked(),
            named=_ticked(self.named, self._reached.named),
            represented=_ticked(self.represented, self._reached.represented),
        )


def _ticked(boxes: dict[str, QCheckBox], before: tuple[str, ...]) -> tuple[str, ...]:
    """Returns the ids of the ticked powers, and of any from `before` that the tables lack."""
    kept = [id for id in before if id not in boxes or boxes[id].isChecked()]
    added = [id for id, box in boxes.items() if box.isChecked() and id not in before]
    return (*kept, *added)


def _check_box(text: str, is_ticked: bool) -> QCheckBox:
    box = QCheckBox(escape_ampersands(text))
    box.setChecked(is_ticked)
    return box
