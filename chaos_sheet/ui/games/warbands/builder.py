"""The dialog for choosing a roster, which checks every rule as the roster changes."""

from attrs import evolve, frozen
from PySide6.QtCore import QEvent, QObject, QSignalBlocker
from PySide6.QtGui import QKeySequence, QUndoStack
from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.undo import UndoStep
from chaos_sheet.domain.games.warbands import hiring, rolling
from chaos_sheet.domain.games.warbands.allowances import allowances, unclaimed
from chaos_sheet.domain.games.warbands.entries import Unit
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.picks import unused_weapon_notes
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.domain.games.warbands.rules.enlisting import Enlist
from chaos_sheet.domain.games.warbands.selection import advice, broken_rules
from chaos_sheet.domain.words import count
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.warbands.meter import Meter
from chaos_sheet.ui.games.warbands.model_form import ModelForm
from chaos_sheet.ui.games.warbands.pick_list import STAND_IN_NOTE
from chaos_sheet.ui.games.warbands.roster_list import RosterList
from chaos_sheet.ui.games.warbands.unit_browser import UnitBrowser
from chaos_sheet.ui.text_size import pane_width
from chaos_sheet.ui.widgets.basics import (
    STRETCH,
    Part,
    action,
    add_local_action,
    button,
    column,
    ignore_double_clicks,
    label,
    row,
    tool_button,
)
from chaos_sheet.ui.widgets.fields import leaves_undo_to_the_window, spin
from chaos_sheet.ui.widgets.forms import GuardedDialog
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.verdicts import show_faults
from chaos_sheet.ui.wizard.wizard import open_wizard

# The dialog's title, its OK button and its roll button.
_LABELS = {
    RosterOccasion.FOUNDING: ("Build a warband", "Found it", "&Roll a legal warband"),
    RosterOccasion.GROWTH: ("Spend growth points", "Hire them", "&Roll recruits"),
    RosterOccasion.SUMMONING: ("The underdog's daemons", "Summon them", "&Roll daemons"),
    RosterOccasion.BY_HAND: ("Edit by hand", "Apply", ""),
}
_MOST_IN_A_ROW = 99


@frozen
class _BuilderState:
    """What undo brings back."""

    roster: RosterDraft
    name: str
    chosen: tuple[int, ...] = ()
    """The ids of the models that the form changes. They are all in one row."""


class Builder(GuardedDialog):
    """A dialog that edits a draft roster. `id` is the warband's, or "" for a new warband."""

    def __init__(
        self, parent: QWidget, document: CampaignDocument, roster: RosterDraft, id: str = ""
    ) -> None:
        title, self._verb, roll_label = _LABELS[roster.occasion]
        super().__init__(parent, title, self._verb)
        self._document = document
        self._id = id
        self._original = _BuilderState(roster, document.campaign.subjects[id].name if id else "")
        self._state = self._original
        self._undo_stack = QUndoStack(self)
        keys = QKeySequence.StandardKey
        self.undo = action(self, "Undo", self._undo_stack.undo, keys.Undo, "undo-2")
        self.redo = action(self, "Redo", self._undo_stack.redo, keys.Redo, "redo-2")
        self.name = QLineEdit()
        self.name.setPlaceholderText("The warband's name; rolled if left empty")
        self.name.setAccessibleName("Name")
        self.bank = spin("Bank", 0, 999_999, roster.band.fortunes.bank, "Bank: ")
        self.meters = [Meter(allowance) for allowance in allowances(roster)]
        self.units = UnitBrowser(document.library, roster)
        self.list = RosterList()
        self.form = ModelForm(document.library, roster)
        self.quantity = spin("How many", 1, _MOST_IN_A_ROW, 1, "How many: ")
        self.scope = spin("How many of them to change", 1, 1, 1)
        self.scope_before = label("Change", wrap=False)
        self.scope_after = label(wrap=False)
        self.another = button("A&nother", self._add_another)
        self.remove = button("Re&move", self._remove, "trash-2")
        self.roll = button(roll_label, self._roll, "dices")
        self.totals = label(font=theme.font(bold=True), wrap=False)
        self.faults = label()
        self.reminder = label()
        self._arrange()
        self._connect()
        self._show(self._original)
        self.undo.setEnabled(False)
        self.redo.setEnabled(False)
        self.units.list.setFocus()

    @property
    def roster(self) -> RosterDraft:
        return self._state.roster

    @property
    def group(self) -> list[Model]:
        """Returns the like models of the highlighted row."""
        return self.list.group

    def confirm(self) -> None:
        command = Enlist(self.roster, self._state.name.strip(), self._id)
        open_wizard(
            self, self._document, self.windowTitle(), command, self.accept, companions=False
        )

    @property
    def is_changed(self) -> bool:
        return evolve(self._state, chosen=()) != self._original

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Keeps the Undo key from a field, as what is typed there is on the dialog's stack."""
        return leaves_undo_to_the_window(event)

    def _arrange(self) -> None:
        self.units.setFixedWidth(pane_width(330))
        self.form.setFixedWidth(pane_width(420))
        policy = self.form.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.form.setSizePolicy(policy)
        ignore_double_clicks(self.remove)
        middle = column(
            row(self.name, self.bank),
            row(self.quantity, self.another, self.remove, STRETCH),
            self.list,
            self.faults,
            self.reminder,
            spacing=6,
        )
        middle.setStretch(2, 1)
        scope = row(self.scope_before, self.scope, self.scope_after, STRETCH)
        body = row(self.units, middle, column(self.form, scope, spacing=4), spacing=14)
        body.setStretch(1, 1)
        beside_buttons: list[Part] = [
            self.roll,
            tool_button(self.undo),
            tool_button(self.redo),
            12,
            self.totals,
            12,
            label(STAND_IN_NOTE, "faint", theme.font(0.86), wrap=theme.text_scale() > 1),
        ]
        self.arrange(row(*self.meters, spacing=14), body, beside_buttons=beside_buttons)
        by_hand = self.roster.occasion is RosterOccasion.BY_HAND
        self.bank.setVisible(by_hand)
        self.roll.setVisible(not by_hand)
        self.resize(1260, 680)

    def _connect(self) -> None:
        self.addActions([self.undo, self.redo])
        self._undo_stack.canUndoChanged.connect(self.undo.setEnabled)
        self._undo_stack.canRedoChanged.connect(self.redo.setEnabled)
        form = self.form
        text_fields = (self.name, form.name, form.gift_name)
        number_fields = (self.bank, self.quantity, self.scope, *form.adjustments.values())
        for field in (*text_fields, *number_fields):
            field.installEventFilter(self)
        add_local_action(self.list, "Remove", self._remove, QKeySequence.StandardKey.Delete)
        # Otherwise typing 12 would first cut the row down to one model.
        self.quantity.setKeyboardTracking(False)
        self.bank.setKeyboardTracking(False)
        self.name.textEdited.connect(self._rename)
        self.bank.valueChanged.connect(self._set_bank)
        self.units.hired.connect(self._add)
        self.list.chosen.connect(self._choose_row)
        self.quantity.valueChanged.connect(self._set_quantity)
        self.scope.valueChanged.connect(self._set_scope)
        self.form.changed.connect(self._change)

    def _rename(self, name: str) -> None:
        self._push(evolve(self._state, name=name), merge_key="name")

    def _set_bank(self, bank: int) -> None:
        roster = evolve(self.roster, band=self.roster.band.with_fortunes(bank=bank))
        self._push(evolve(self._state, roster=roster), merge_key="bank")

    def _add(self, unit: Unit) -> None:
        with report_user_errors(self, "That unit cannot be hired."):
            roster, recruit_id = rolling.with_recruit(self._document.library, self.roster, unit)
            self._push_roster(roster, recruit_id)

    def _add_another(self) -> None:
        """Adds a follower of the highlighted model's unit, with the same wargear and mark."""
        model = self.group[0]
        with report_user_errors(self, "That unit cannot be hired."):
            recruit = hiring.recruit(self._document.library, model.unit, self.roster.next_id)
            recruit = evolve(recruit, bought=model.bought, mark=model.mark)
            self._push_roster(self.roster.with_model(recruit), recruit.id)

    def _remove(self) -> None:
        self._push_roster(self.roster.without(*(model.id for model in self.group)))

    def _set_quantity(self, quantity: int) -> None:
        self._push_roster(self.roster.with_count(self.group, quantity), self.group[0].id)

    def _change(self, model: Model, typed_in: QWidget | None) -> None:
        """Applies the form's edit to the chosen models. A name or a rank goes to only one."""
        shown = self.form.model
        is_personal = model.name != shown.name or model.rank is not shown.rank
        ids = (model.id,) if is_personal else self._state.chosen
        roster = self.roster.with_all_changed(ids, model)
        merge_key = (model.id, typed_in) if typed_in else None
        self._push(evolve(self._state, roster=roster, chosen=ids), merge_key)

    def _roll(self) -> None:
        library = self._document.library
        random = self._document.random
        with report_user_errors(self, "Nothing could be rolled."):
            if self.roster.occasion is RosterOccasion.FOUNDING:
                book_id = self.units.book.currentData()
                rolled = rolling.roll_warband(library, self.roster.rules, book_id, random)
            else:
                rolled = rolling.roll_recruits(library, self.roster, random)
            self._push_roster(rolled)

    def _push_roster(self, roster: RosterDraft, select: int | None = None) -> None:
        """Changes the roster, and chooses the whole row of the model whose id is `select`."""
        chosen: list[int] = []
        for group in roster.groups:
            ids = [model.id for model in group]
            if select in ids:
                chosen = ids
        self._push(evolve(self._state, roster=roster, chosen=tuple(chosen)))

    def _push(self, state: _BuilderState, merge_key: object = None) -> None:
        if state.roster != self.roster or state.name != self._state.name:
            self._undo_stack.push(UndoStep("", self._show, self._state, state, merge_key))

    def _choose_row(self) -> None:
        self._choose(tuple(model.id for model in self.group))

    def _set_scope(self, number: int) -> None:
        self._choose(tuple(model.id for model in self.group[:number]))

    def _choose(self, ids: tuple[int, ...]) -> None:
        """Has the form change the models `ids`, which are in the highlighted row."""
        self._state = evolve(self._state, chosen=ids)
        group = self.group
        for widget in (self.another, self.remove):
            widget.setEnabled(bool(group))
        self.form.setVisible(bool(group))
        self.quantity.setEnabled(bool(group) and not group[0].is_character)
        is_new = bool(group) and self.roster.earlier(group[0]) is None
        with QSignalBlocker(self.quantity), QSignalBlocker(self.scope):
            # More of a model hired earlier would be recruits, who have a row of their own.
            self.quantity.setMaximum(max(len(group), _MOST_IN_A_ROW if is_new else 1))
            self.quantity.setValue(len(group))
            self.scope.setMaximum(max(1, len(group)))
            self.scope.setValue(len(ids))
        self.scope_after.setText(f"of these {len(group)}. A name or a rank goes to one.")
        for part in (self.scope_before, self.scope, self.scope_after):
            part.setVisible(len(group) > 1)
        if ids:
            self.form.show_model(self.roster.band[ids[0]], self.roster)

    def _show(self, state: _BuilderState) -> None:
        self._state = state
        roster = state.roster
        # Setting the same text again would move the cursor while the name is being typed.
        if self.name.text() != state.name:
            self.name.setText(state.name)
        with QSignalBlocker(self.bank):
            self.bank.setValue(roster.band.fortunes.bank)
        self.list.show_roster(roster, state.chosen)
        self._choose(state.chosen or tuple(model.id for model in self.group))
        self.units.show_roster(roster)
        self._show_verdict()

    def _show_verdict(self) -> None:
        roster = self.roster
        band = roster.band
        for meter, allowance in zip(self.meters, allowances(roster), strict=True):
            meter.show_allowance(allowance)
        totals = f"{count(len(band.models), 'model')} · Value {roster.value}"
        if roster.budget is not None and not roster.is_overspent:
            totals += f" · {count(roster.budget - roster.cost, 'point')} left"
        self.totals.setText(totals)
        faults = broken_rules(roster) if band.models else []
        hint = "Every rule is kept." if band.models else "Double-click a unit to add it."
        cautions = [advice(band)] if advice(band) else []
        for model in band.characters:
            cautions += unused_weapon_notes(model)
        show_faults(self.faults, faults, " ".join([hint, *cautions]))
        free_things = unclaimed(roster)
        self.reminder.setText(f"Still free: {'; '.join(free_things)}." if free_things else "")
        self.reminder.setVisible(bool(free_things))
        can_overrule = faults and not roster.is_overspent
        self.ok.setText(f"{self._verb} anyway" if can_overrule else self._verb)
        self.ok.setEnabled(bool(band.models) and not roster.is_overspent)
