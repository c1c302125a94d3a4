"""Fields for a champion's careers, and for the size of his retinue."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox

from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games.champions.rules.career_path import GRADES
from chaos_sheet.domain.games.champions.rules.origin import MOST_FOLLOWERS
from chaos_sheet.domain.wfrp.entries import TOP_MAGIC_LEVEL, Career
from chaos_sheet.domain.wfrp.enums import Experience, Sex
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.number_box import NumberBox

_SEXES = {"Man or woman": "", "A man": Sex.MALE.value, "A woman": Sex.FEMALE.value}
_BY_HAND = "by-hand"
_LONGEST_PATH = 4
_NO_LIMIT = -1


def sex_box() -> QComboBox:
    return combo("Man or woman", _SEXES.items())


def chosen_sex(box: QComboBox) -> Sex | None:
    return Sex(box.currentData()) if box.currentData() else None


def experience_box(chosen: Experience) -> QComboBox:
    """Returns a box of the grades of experience. Each item's data is the grade's value."""
    labels = {f"{grade.title()}: {words.lower()}": grade.value for grade, words in GRADES.items()}
    box = combo("Experience", labels.items())
    box.setCurrentIndex(box.findData(chosen.value))
    return box


class CareerFields:
    """The boxes for a grade of experience, a wizard's level, and one career or a path of them."""

    def __init__(self, careers: Sequence[Career], preferences: Preferences) -> None:
        # The usual grade comes first, which makes it the default.
        remembered = preferences.choice("experience", [Experience.VETERAN, *Experience])
        self.experience = experience_box(Experience(remembered))
        self.experience.addItem("A path of careers, picked by hand", _BY_HAND)
        levels = [(f"Wizard, level {level}", level) for level in range(1, TOP_MAGIC_LEVEL + 1)]
        self.wizard = combo("Wizard level", [("Wizard or not", None), ("No wizard", 0), *levels])
        names = sorted(career.name for career in careers)
        self.path = tuple(_career_box(number, names) for number in range(1, _LONGEST_PATH + 1))
        self.experience.currentIndexChanged.connect(self._update)
        self._is_typed = False

    def names(self) -> tuple[str, ...]:
        """Returns the careers that the GM named, in order."""
        boxes = self.path if self._is_by_hand else self.path[:1]
        names = (box.currentText().strip() for box in boxes)
        return tuple(dict.fromkeys(name for name in names if name))

    def grade(self) -> Experience | None:
        """Returns the grade chosen, or None for a path by hand. An empty path is a veteran's."""
        if self._is_typed:
            return None
        if self._is_by_hand:
            return None if self.names() else Experience.VETERAN
        return Experience(self.experience.currentData())

    def set_typed(self, is_typed: bool) -> None:
        """Says whether the profile is typed in. Such a one gains nothing from careers."""
        self._is_typed = is_typed
        self._update()

    @property
    def _is_by_hand(self) -> bool:
        return self.experience.currentData() == _BY_HAND and not self._is_typed

    def _update(self) -> None:
        self.experience.setEnabled(not self._is_typed)
        first, *later = self.path
        _set_placeholder(first, "Any words" if self._is_typed else "Any")
        for box in later:
            box.setVisible(self._is_by_hand)


class FollowerLimit(NumberBox):
    """A box for the most models that a retinue may have. Below 0 it reads "Any number"."""

    def __init__(self, limit: int | None) -> None:
        super().__init__()
        self.setAccessibleName("Most followers")
        self.setRange(_NO_LIMIT, MOST_FOLLOWERS)
        self.setPrefix("At most ")
        self.setSpecialValueText("Any number")
        self.setToolTip("The most models in the retinue, with gifted beasts")
        self.setValue(_NO_LIMIT if limit is None else limit)

    def limit(self) -> int | None:
        return None if self.value() == _NO_LIMIT else self.value()


def _career_box(number: int, names: Sequence[str]) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(f"Career {number}")
    box.setEditable(True)
    box.addItems(["", *names])
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    _set_placeholder(box, "then…")
    return box


def _set_placeholder(box: QComboBox, text: str) -> None:
    if edit := box.lineEdit():
        edit.setPlaceholderText(text)
