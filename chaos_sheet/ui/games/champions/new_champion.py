"""The dialog that asks what kind of champion is wanted."""

from enum import Enum, auto

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QIcon, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLabel,
    QLineEdit,
    QListView,
    QWidget,
)

from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import (
    ALIVE,
    ANY_FATE,
    MAX_REWARDS,
    USUAL_REWARDS,
    NewChampion,
)
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.rules.origin import MOST_FOLLOWERS, Origin
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.sheets.blocks import Figure
from chaos_sheet.domain.wfrp import sums
from chaos_sheet.domain.wfrp.entries import Career, Creature
from chaos_sheet.domain.wfrp.enums import Sex
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.library import Library
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.champions.origin_fields import CareerFields, FollowerLimit
from chaos_sheet.ui.models.base import Role, tooltip
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, row
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.figure_table import FigureTable
from chaos_sheet.ui.widgets.forms import BareDialog
from chaos_sheet.ui.widgets.number_box import NumberBox
from chaos_sheet.ui.widgets.painted import Heading
from chaos_sheet.ui.widgets.unfinished_text import finish_typing

ENDINGS = {
    ALIVE: "A living champion",
    Fate.DAEMON_PRINCE.value: "A Daemon Prince",
    Fate.SPAWN.value: "A Chaos Spawn",
    Fate.SKELETON.value: "A Skeleton Champion",
    ANY_FATE: "Whatever fate brings",
}
_SEXES = {"Man or woman": "", "A man": Sex.MALE.value, "A woman": Sex.FEMALE.value}
_TILE_WIDTH = 130

# The indexes of the choices of starting profile.
_START_FROM_CREATURE = 1
_START_TYPED = 2


class RollMode(Enum):
    """How a new champion is to be rolled."""

    AT_ONCE = auto()
    STEP_BY_STEP = auto()
    SEVERAL = auto()


def god_icon(god: God | None) -> QIcon:
    """Returns the god's sigil in his colour. None stands for any god."""
    if god is None:
        return theme.sigil_icon(theme.APP_SIGIL, theme.colour("faint").name())
    return theme.sigil_icon(titles.gods_sigil(god), theme.accent(god.colour).name())


class NewChampionDialog(BareDialog):
    """A dialog for a new champion's patron, origin and ending.

    It rolls nothing itself, but emits `wanted`.
    """

    asks_before_discarding = True
    wanted = Signal(object, object)
    """Emitted with a `NewChampion` command, and the `RollMode` to roll it."""

    def __init__(
        self,
        parent: QWidget,
        library: Library,
        preferences: Preferences,
        sponsor: ChaosCharacter | None = None,
    ) -> None:
        gods = library.entries(table_ids.GODS, God)
        self._creatures_by_table = {
            table_id: library.entries(table_id, Creature)
            for table_id in (table_ids.RACES, table_ids.CREATURES)
        }
        careers = library.entries(table_ids.CAREERS, Career)
        super().__init__(parent, f"A champion for {sponsor.name}" if sponsor else "A new champion")
        self._preferences = preferences
        self.careers = CareerFields(careers, preferences)
        self._sponsor = sponsor
        self._edited_stats: dict[Stat, int] = {}
        """The figures that the GM has typed. They are kept when the race changes."""
        self.loner = QCheckBox("A &loner, with no retinue")
        self.gods = self._god_tiles(gods)
        self.ending = QComboBox()
        self.rewards = NumberBox()
        for ending, text in ENDINGS.items():
            self.ending.addItem(text, ending)
        self.rewards.setAccessibleName("Rewards")
        self.rewards.setRange(0, MAX_REWARDS)
        self.rewards.setPrefix("Rewards: ")
        # The usual count comes first, which makes it the default.
        counts = [str(count) for count in (USUAL_REWARDS, *range(MAX_REWARDS + 1))]
        self.rewards.setValue(int(preferences.word("rewards", counts)))
        self.name = QLineEdit()
        self.skills = QLineEdit()
        self.trappings = QLineEdit()
        self.name.setPlaceholderText("One to suit the god")
        self.skills.setPlaceholderText("Dodge Blow, Ride, …")
        self.trappings.setPlaceholderText("Hand weapon, Shield, …")
        self.start = QComboBox()
        self.creature = QComboBox()
        self.sex = combo("Man or woman", _SEXES.items())
        self.limit = FollowerLimit(_remembered_limit(preferences))
        self.start.addItems(["Rolled by race", "Taken from a creature", "Typed in"])
        self.creature.setAccessibleName("Race or creature")
        self.profile = FigureTable("Starting profile", scale=1.1, editable_rows=("",))
        self.profile.verticalHeader().hide()
        self.profile.setEditTriggers(FigureTable.EditTrigger.AllEditTriggers)
        self.step_by_step = button(
            "&Step by step…", lambda: self._finish(RollMode.STEP_BY_STEP), "dices"
        )
        self.several = button("Roll se&veral…", lambda: self._finish(RollMode.SEVERAL), "users")
        self.roll = button("&Roll champion", lambda: self._finish(RollMode.AT_ONCE))
        self._arrange()
        self.ending.currentIndexChanged.connect(self._update_fields)
        self.start.currentIndexChanged.connect(self._offer_creatures)
        self.creature.currentIndexChanged.connect(self._suggest_profile)
        self.profile.figures.edited.connect(self._edit_stat)
        self._offer_creatures()

    def command(self) -> NewChampion:
        """Returns the command that rolls the champion as he is now described."""
        is_typed = self.start.currentIndex() == _START_TYPED
        origin = Origin(
            god=self.gods.currentIndex().data(Role.UserRole) or None,
            creature=self.creature.currentData(),
            name=self.name.text().strip(),
            sex=Sex(self.sex.currentData()) if self.sex.currentData() else None,
            careers=self.careers.names(),
            experience=self.careers.grade(),
            wizard_level=self.careers.wizard.currentData(),
            max_followers=self.limit.limit(),
            loner=self.loner.isChecked(),
            sponsor=self._sponsor.id if self._sponsor else None,
            profile=self._typed_profile if is_typed else None,
            skills=_comma_separated(self.skills) if is_typed else (),
            trappings=_comma_separated(self.trappings) if is_typed else (),
        )
        return NewChampion.ending_as(self.ending.currentData(), origin, self.rewards.value())

    def _god_tiles(self, gods: list[God]) -> QListView:
        model = QStandardItemModel(self)
        for god in (*gods, None):
            item = QStandardItem(god_icon(god), god.name if god else "Any god")
            item.setData(god.id if god else "", Role.UserRole)
            item.setData(tooltip(god.text if god else "Let the dice decide"), Role.ToolTipRole)
            item.setEditable(False)
            item.setSizeHint(QSize(_TILE_WIDTH, 108))
            model.appendRow(item)
        tiles = QListView()
        tiles.setObjectName("tiles")
        tiles.setAccessibleName("Patron")
        tiles.setModel(model)
        tiles.setViewMode(QListView.ViewMode.IconMode)
        tiles.setMovement(QListView.Movement.Static)
        tiles.setWrapping(False)
        tiles.setIconSize(QSize(68, 68))
        tiles.setFixedHeight(122)
        ids = [*(god.id for god in gods), ""]
        last_chosen = self._preferences.word("god", ids)
        tiles.setCurrentIndex(model.index(ids.index(last_chosen), 0))
        tiles.doubleClicked.connect(lambda: self._finish(RollMode.AT_ONCE))
        return tiles

    def _arrange(self) -> None:
        self._form = QFormLayout()
        self._form.setSpacing(8)
        for text, parts in (
            ("&Wanted", (self.ending, self.rewards)),
            ("&Name", (self.name, self.sex)),
            ("Starting &profile", (self.start, self.creature)),
            ("&Experience", (self.careers.experience, self.careers.wizard)),
            ("&Former career", self.careers.path),
            ("Ret&inue", (self.limit, self.loner)),
        ):
            fields = row(*parts)
            for index in range(len(parts)):
                fields.setStretch(index, 1)
            self._form.addRow(text, fields)
            caption = self._form.labelForField(fields)
            assert isinstance(caption, QLabel)
            caption.setBuddy(parts[0])
            parts[0].setAccessibleName(text.replace("&", ""))
        self._form.addRow(self.profile)
        for text, box in (("S&kills", self.skills), ("&Trappings", self.trappings)):
            self._form.addRow(text, box)
            box.setAccessibleName(text.replace("&", ""))
        buttons = row(
            self.step_by_step, self.several, STRETCH, button("Cancel", self.reject), self.roll
        )
        layout = column(
            Heading(self.windowTitle(), 2.1), self.gods, self._form, 8, buttons, margin=20
        )
        layout.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)
        tiles_across = min(max(self.gods.model().rowCount(), 6), 9)
        self.gods.setFixedWidth(tiles_across * _TILE_WIDTH + 4)
        self.setLayout(layout)
        self.gods.setVisible(self._sponsor is None)
        self.name.setMinimumWidth(300)
        self.roll.setDefault(True)

    def _offer_creatures(self) -> None:
        """Lists the races or the creatures, whichever the starting profile comes from."""
        if self.start.currentIndex() == _START_FROM_CREATURE:
            creatures = self._creatures_by_table[table_ids.CREATURES]
        else:
            creatures = self._creatures_by_table[table_ids.RACES]
        self.creature.clear()
        for creature in sorted(creatures, key=_humans_first):
            self.creature.addItem(creature.name, creature.ref)
        self._update_fields()

    def _suggest_profile(self) -> None:
        """Shows the chosen creature's average profile, but for the figures that the GM typed."""
        for creatures in self._creatures_by_table.values():
            for creature in creatures:
                if creature.ref == self.creature.currentData():
                    self._typed_profile = _average_profile(creature) | self._edited_stats
                    self._show_profile()

    def _edit_stat(self, _row: int, column: int, value: int) -> None:
        stat = list(Stat)[column]
        self._edited_stats[stat] = value
        self._suggest_profile()

    def _show_profile(self) -> None:
        figures = [Figure(str(self._typed_profile[stat])) for stat in Stat]
        self.profile.show_figures(sums.LABELS, [figures], None)

    def _update_fields(self) -> None:
        """Shows and enables only the controls that suit the chosen ending and starting profile."""
        is_typed = self.start.currentIndex() == _START_TYPED
        ending = self.ending.currentData()
        for field in (self.profile, self.skills, self.trappings):
            self._form.setRowVisible(field, is_typed)
        self.careers.set_typed(is_typed)
        self.rewards.setEnabled(ending in (ALIVE, Fate.SKELETON))
        # A certain fate is found by rolling whole careers until one ends in it.
        self.step_by_step.setEnabled(ending in (ALIVE, ANY_FATE))

    def _finish(self, way: RollMode) -> None:
        finish_typing()
        command = self.command()
        self._preferences.keep("god", command.origin.god or "")
        self._preferences.keep("rewards", str(self.rewards.value()))
        self._preferences.keep("experience", self.careers.experience.currentData())
        self._preferences.keep("max-followers", str(command.origin.max_followers))
        self.accept()
        self.wanted.emit(command, way)


def _remembered_limit(preferences: Preferences) -> int | None:
    limits = {str(limit): limit for limit in (None, *range(MOST_FOLLOWERS + 1))}
    return limits[preferences.word("max-followers", list(limits))]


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
