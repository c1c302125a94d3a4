"""The battle form's table of what each of a side's models did."""

from collections.abc import Callable, Sequence
from typing import Any

from attrs import evolve, frozen
from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QWidget

from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.entries import Scenario
from chaos_sheet.domain.games.warbands.enums import ScenarioKind, Tag
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.rules.scoring import ModelReport, SideReport
from chaos_sheet.domain.games.warbands.sheets.roster import counted
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip
from chaos_sheet.ui.widgets.fields import spin

_WOUNDS = "wounds_caused"
_MOST_WOUNDS_CAUSED = 99
_MOST_ROLE = Role.UserRole
"""The role that gives the largest number that a cell can hold."""


@frozen
class _Column:
    """A column of the table of models."""

    title: str
    key: str
    """The field of `ModelReport` that the column edits, or "" for the model's name."""
    applies: Callable[[Model], object] = lambda _: True
    """Returns something true if the model has a cell in this column."""
    foe: int | None = None
    """The side that put the model out of action, in a battle with several foes."""


class ModelReportsModel(RowsModel[list[Model]]):
    """An editable table with a row for each character, and for each group of like followers.

    Where a lone model has a box to tick, a group has a number of its models.
    """

    def __init__(
        self,
        parent: QObject,
        scenario: Scenario,
        sides: Sequence[SideReport],
        side: int,
        band: Band,
    ) -> None:
        super().__init__(parent)
        is_challenge = scenario.contest is ScenarioKind.CHALLENGE
        self.rows = [group for group in band.groups if group[0].is_character or not is_challenge]
        models = [model for group in self.rows for model in group]
        self._is_standard_lost = False
        foe_columns = [
            _Column(f"Out of action to\n{side_report.name[:20]}", "out", foe=foe)
            for foe, side_report in enumerate(sides)
            if foe != side
        ]
        has_several_foes = len(foe_columns) > 1
        out_columns = foe_columns if has_several_foes else [_Column("Out of action", "out")]
        candidates = [
            *out_columns,
            _Column("Wounds caused", _WOUNDS, lambda model: model.is_character),
            _Column("Mount down", "mount_out", lambda model: model.mount),
            _Column("Ended in their zone", "in_their_zone", lambda _: scenario.seize_ground),
            _Column("Fled the ring", "fled_the_ring", lambda _: is_challenge),
        ]
        editable = [spec for spec in candidates if any(map(spec.applies, models))]
        self._columns = [_Column("Model", ""), *editable]
        self.columns = [spec.title for spec in self._columns]
        # Earlier answers are kept only where they still have a column, so none counts unseen.
        keys = {spec.key for spec in editable}
        if has_several_foes:
            keys.add("out_to")
        self.by_model_id: dict[int, ModelReport] = {}
        for model in models:
            earlier = sides[side].of(model.id)
            report = ModelReport(**{key: getattr(earlier, key) for key in keys})
            if has_several_foes and report.out_to in (None, side):
                report = evolve(report, out=False)
            self.by_model_id[model.id] = report

    def show_standard_lost(self, is_lost: bool) -> None:
        """Shows the Standard's bearer as out of action, for as long as the Standard is lost."""
        self._is_standard_lost = is_lost
        self.redraw()

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid():
            return None
        group = self.rows[index.row()]
        spec = self._columns[index.column()]
        if not spec.key:
            if role == Role.ToolTipRole:
                return tooltip(_describe(group))
            return _describe(group) if role == Role.DisplayRole else None
        if not spec.applies(group[0]):
            return None
        if spec.key == _WOUNDS:
            if role == _MOST_ROLE:
                return _MOST_WOUNDS_CAUSED
            wounds = self.by_model_id[group[0].id].wounds_caused
            return wounds if role in (Role.DisplayRole, Role.EditRole) else None
        count = sum(self._is_marked(model, spec) for model in group)
        if len(group) == 1:
            state = Qt.CheckState.Checked if count else Qt.CheckState.Unchecked
            return state if role == Role.CheckStateRole else None
        if role == Role.DisplayRole:
            return f"{count} of {len(group)}"
        if role == _MOST_ROLE:
            return len(self._candidates(group, spec))
        return count if role == Role.EditRole else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index)
        if not index.isValid() or index.column() == 0:
            return flags
        group = self.rows[index.row()]
        spec = self._columns[index.column()]
        if not spec.applies(group[0]) or self._is_fallen_bearer(group[0], spec):
            return flags
        if spec.key == _WOUNDS or len(group) > 1:
            return flags | Qt.ItemFlag.ItemIsEditable
        return flags | Qt.ItemFlag.ItemIsUserCheckable

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        flags = self.flags(index)
        if role == Role.EditRole and flags & Qt.ItemFlag.ItemIsEditable:
            number = max(0, int(value))
        elif role == Role.CheckStateRole and flags & Qt.ItemFlag.ItemIsUserCheckable:
            number = 1 if Qt.CheckState(value) is Qt.CheckState.Checked else 0
        else:
            return False
        group = self.rows[index.row()]
        spec = self._columns[index.column()]
        if spec.key == _WOUNDS:
            self._change(group[0], wounds_caused=number)
        else:
            self._mark(group, spec, number)
        self.redraw()
        return True

    def _mark(self, group: list[Model], spec: _Column, count: int) -> None:
        """Makes the column true of so many of the group, or of as many as it can be."""
        for position, model in enumerate(self._candidates(group, spec)):
            if position >= count:
                if self._is_marked(model, spec):
                    self._change(model, **{spec.key: False})
            elif spec.key == "out":
                self._change(model, out=True, out_to=spec.foe, in_their_zone=False)
            else:
                self._change(model, **{spec.key: True})

    def _candidates(self, group: list[Model], spec: _Column) -> list[Model]:
        """Returns the models that the column could be true of, least disturbed by it first."""

        def disturbance(model: Model) -> tuple[bool, bool, bool]:
            report = self.by_model_id[model.id]
            return not self._is_marked(model, spec), report.out, report.in_their_zone

        if spec.key == "in_their_zone":
            group = [model for model in group if not self.by_model_id[model.id].out]
        return sorted(group, key=disturbance)

    def _is_marked(self, model: Model, spec: _Column) -> bool:
        report = self.by_model_id[model.id]
        is_to_this_foe = spec.foe is None or report.out_to == spec.foe
        is_reported = getattr(report, spec.key) and is_to_this_foe
        return is_reported or self._is_fallen_bearer(model, spec)

    def _is_fallen_bearer(self, model: Model, spec: _Column) -> bool:
        return self._is_standard_lost and spec.key == "out" and model.has(Tag.STANDARD)

    def _change(self, model: Model, **changes: Any) -> None:
        self.by_model_id[model.id] = evolve(self.by_model_id[model.id], **changes)


class NumberDelegate(QStyledItemDelegate):
    """Edits the table's numbers within their limits, storing each change as it is made."""

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        title = index.model().headerData(
            index.column(), Qt.Orientation.Horizontal, Role.DisplayRole
        )
        editor = spin(title, 0, index.data(_MOST_ROLE), index.data(Role.EditRole))
        editor.setParent(parent)
        editor.valueChanged.connect(lambda: self.commitData.emit(editor))
        return editor

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        # Setting the same number again would select it, and the next digit would replace it.
        if not editor.hasFocus():
            super().setEditorData(editor, index)


def _describe(group: list[Model]) -> str:
    """Returns the group's title, with a character's rank or the followers' mark and wargear."""
    model = group[0]
    if model.is_character:
        details = [model.rank.label]
        if model.has(Tag.STANDARD):
            details.append("with the Standard")
    else:
        details = [model.blessing.name] if model.blessing else []
        details += [gear.name.lower() for gear in model.bought]
    title = counted(model, len(group))
    return f"{title} ({', '.join(details)})" if details else title
