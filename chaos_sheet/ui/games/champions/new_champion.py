"""The dialog that asks what kind of champion is wanted."""

from enum import Enum, auto

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QIcon, QStandardItem, QStandardItemModel
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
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
from chaos_sheet.domain.wfrp.entries import Career
from chaos_sheet.engine.library import Library
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.champions.origin_fields import (
    CareerFields,
    FollowerLimit,
    chosen_sex,
    sex_box,
)
from chaos_sheet.ui.games.champions.profile_fields import ProfileFields
from chaos_sheet.ui.models.base import Role, tooltip
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, row
from chaos_sheet.ui.widgets.forms import BareDialog, paired_form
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
_TILE_WIDTH = 130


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
        careers = library.entries(table_ids.CAREERS, Career)
        super().__init__(parent, f"A champion for {sponsor.name}" if sponsor else "A new champion")
        self._preferences = preferences
        self.careers = CareerFields(careers, preferences)
        self._sponsor = sponsor
        self.profile_fields = ProfileFields(self, library)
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
        self.rewards.setValue(int(preferences.choice("rewards", counts)))
        self.name = QLineEdit()
        self.name.setPlaceholderText("One to suit the god")
        self.sex = sex_box()
        self.limit = FollowerLimit(_remembered_limit(preferences))
        self.step_by_step = button(
            "&Step by step…", lambda: self._finish(RollMode.STEP_BY_STEP), "dices"
        )
        self.several = button("Roll se&veral…", lambda: self._finish(RollMode.SEVERAL), "users")
        self.roll = button("&Roll champion", lambda: self._finish(RollMode.AT_ONCE))
        self._arrange()
        self.ending.currentIndexChanged.connect(self._update_fields)
        self.profile_fields.changed.connect(self._update_fields)
        self._update_fields()

    def command(self) -> NewChampion:
        """Returns the command that rolls the champion as he is now described."""
        origin = Origin(
            god=self.gods.currentIndex().data(Role.UserRole) or None,
            name=self.name.text().strip(),
            sex=chosen_sex(self.sex),
            careers=self.careers.names(),
            experience=self.careers.grade(),
            wizard_level=self.careers.wizard.currentData(),
            max_followers=self.limit.limit(),
            loner=self.loner.isChecked(),
            sponsor=self._sponsor.id if self._sponsor else None,
        )
        origin = self.profile_fields.fill_in(origin)
        return NewChampion.ending_as(self.ending.currentData(), origin, self.rewards.value())

    def _god_tiles(self, gods: list[God]) -> QListView:
        model = QStandardItemModel(self)
        for god in (*gods, None):
            item = QStandardItem(god_icon(god), god.name if god else "Any god")
            item.setData(god.id if god else "", Role.UserRole)
            item.setData(tooltip(god.text if god else "Let the dice decide"), Role.ToolTipRole)
            item.setEditable(False)
            item.setSizeHint(QSize(_TILE_WIDTH, 88 + scaled(20)))
            model.appendRow(item)
        tiles = QListView()
        tiles.setObjectName("tiles")
        tiles.setAccessibleName("Patron")
        tiles.setModel(model)
        tiles.setViewMode(QListView.ViewMode.IconMode)
        tiles.setMovement(QListView.Movement.Static)
        tiles.setWrapping(False)
        tiles.setIconSize(QSize(68, 68))
        tiles.setFixedHeight(102 + scaled(20))
        ids = [*(god.id for god in gods), ""]
        last_chosen = self._preferences.choice("god", ids)
        tiles.setCurrentIndex(model.index(ids.index(last_chosen), 0))
        tiles.doubleClicked.connect(lambda: self._finish(RollMode.AT_ONCE))
        return tiles

    def _arrange(self) -> None:
        form = paired_form(
            ("&Wanted", (self.ending, self.rewards)),
            ("&Name", (self.name, self.sex)),
            ("Starting &profile", (self.profile_fields.start, self.profile_fields.creature)),
            ("&Experience", (self.careers.experience, self.careers.wizard)),
            ("&Former career", self.careers.path),
            ("Ret&inue", (self.limit, self.loner)),
        )
        self.profile_fields.add_typed_rows(form)
        buttons = row(
            self.step_by_step, self.several, STRETCH, button("Cancel", self.reject), self.roll
        )
        self.button_row = buttons
        layout = column(Heading(self.windowTitle(), 2.1), self.gods, form, 8, buttons, margin=20)
        layout.setSizeConstraint(QFormLayout.SizeConstraint.SetFixedSize)
        tiles_across = min(max(self.gods.model().rowCount(), 6), 9)
        width = tiles_across * _TILE_WIDTH + 4
        self.gods.setFixedWidth(width)
        # The fields need that width even when a sponsor's god leaves no tiles to show.
        layout.addStrut(width)
        self.setLayout(layout)
        self.gods.setVisible(self._sponsor is None)
        self.name.setMinimumWidth(300)
        self.roll.setDefault(True)

    def _update_fields(self) -> None:
        """Shows and enables only the controls that suit the chosen ending and starting profile."""
        ending = self.ending.currentData()
        self.careers.set_typed(self.profile_fields.is_typed)
        self.rewards.setEnabled(ending in (ALIVE, Fate.SKELETON))
        # A certain fate is found by rolling whole careers until one ends in it.
        self.step_by_step.setEnabled(ending in (ALIVE, ANY_FATE))

    def _finish(self, mode: RollMode) -> None:
        finish_typing()
        command = self.command()
        self._preferences.store("god", command.origin.god or "")
        self._preferences.store("rewards", str(self.rewards.value()))
        self._preferences.store("experience", self.careers.experience.currentData())
        self._preferences.store("max-followers", str(command.origin.max_followers))
        self.accept()
        self.wanted.emit(command, mode)


def _remembered_limit(preferences: Preferences) -> int | None:
    limits = {str(limit): limit for limit in (None, *range(MOST_FOLLOWERS + 1))}
    return limits[preferences.choice("max-followers", list(limits))]
