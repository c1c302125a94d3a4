"""The fields that say where a starting profile comes from, with those for one that is typed in."""

from attrs import evolve
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.sheets.blocks import Figure
from chaos_sheet.domain.wfrp import sums
from chaos_sheet.domain.wfrp.entries import Creature
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.library import Library
from chaos_sheet.ui.widgets.fields import refill
from chaos_sheet.ui.widgets.figure_table import FigureTable

# The indexes of the choices of starting profile.
FROM_CREATURE = 1
TYPED = 2


class ProfileFields(QObject):
    """A choice of a race, a creature or a typed profile, with typed skills and trappings."""

    changed = Signal()

    def __init__(self, parent: QObject, library: Library) -> None:
        super().__init__(parent)
        self._creatures_by_table = {
            table_id: library.entries(table_id, Creature)
            for table_id in (table_ids.RACES, table_ids.CREATURES)
        }
        self._edited_stats: dict[Stat, int] = {}
        """The figures that the GM has typed. They are kept when the race changes."""
        self._typed_profile: dict[Stat, int] = {}
        self.start = QComboBox()
        self.start.addItems(["Rolled by race", "Taken from a creature", "Typed in"])
        self.creature = QComboBox()
        self.creature.setAccessibleName("Race or creature")
        self.profile = FigureTable("Starting profile", scale=1.1, editable_rows=("",))
        self.profile.verticalHeader().hide()
        self.profile.setEditTriggers(FigureTable.EditTrigger.AllEditTriggers)
        self.skills = QLineEdit()
        self.skills.setPlaceholderText("Dodge Blow, Ride, …")
        self.trappings = QLineEdit()
        self.trappings.setPlaceholderText("Hand weapon, Shield, …")
        self.start.currentIndexChanged.connect(self._offer_creatures)
        self.creature.currentIndexChanged.connect(self._suggest_profile)
        self.profile.figures.edited.connect(self._edit_stat)
        self._offer_creatures()

    @property
    def is_typed(self) -> bool:
        return self.start.currentIndex() == TYPED

    def add_typed_rows(self, form: QFormLayout) -> None:
        """Adds the rows for a typed profile to a form, where they show only for one."""
        form.addRow(self.profile)
        for text, box in (("S&kills", self.skills), ("&Trappings", self.trappings)):
            form.addRow(text, box)
            box.setAccessibleName(text.replace("&", ""))

        def show_rows() -> None:
            for field in (self.profile, self.skills, self.trappings):
                form.setRowVisible(field, self.is_typed)

        self.changed.connect(show_rows)
        show_rows()

    def fill_in(self, origin: Origin) -> Origin:
        """Returns the origin with the race or creature, and whatever was typed."""
        origin = evolve(origin, creature=self.creature.currentData())
        if not self.is_typed:
            return origin
        skills = _comma_separated(self.skills)
        trappings = _comma_separated(self.trappings)
        return evolve(origin, profile=self._typed_profile, skills=skills, trappings=trappings)

    def _offer_creatures(self) -> None:
        """Lists the races or the creatures, whichever the starting profile comes from."""
        is_creature = self.start.currentIndex() == FROM_CREATURE
        creatures = self._creatures_by_table[
            table_ids.CREATURES if is_creature else table_ids.RACES
        ]
        in_order = sorted(creatures, key=_humans_first)
        refill(self.creature, ((creature.name, creature.ref) for creature in in_order))
        self._suggest_profile()
        self.changed.emit()

    def _suggest_profile(self) -> None:
        """Shows the chosen creature's average profile, but for the figures that the GM typed."""
        for creatures in self._creatures_by_table.values():
            for creature in creatures:
                if creature.ref == self.creature.currentData():
                    self._typed_profile = _average_profile(creature) | self._edited_stats
                    figures = [Figure(str(self._typed_profile[stat])) for stat in Stat]
                    self.profile.show_figures(sums.LABELS, [figures], None)

    def _edit_stat(self, _row: int, column: int, value: int) -> None:
        self._edited_stats[list(Stat)[column]] = value
        self._suggest_profile()


def _humans_first(creature: Creature) -> tuple[bool, str]:
    """Returns a sort key that puts humans first, and the rest in order of name."""
    return (creature.id != "human", creature.name)


def _average_profile(creature: Creature) -> dict[Stat, int]:
    dice = creature.profile
    return {stat: (dice[stat].low + dice[stat].high) // 2 for stat in Stat}


def _comma_separated(edit: QLineEdit) -> tuple[str, ...]:
    """Returns the items typed between commas, trimmed and without blanks."""
    items = [item.strip() for item in edit.text().split(",")]
    return tuple(item for item in items if item)
