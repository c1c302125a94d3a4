"""The dialog for choosing a roster, which checks every rule as the roster changes."""

from attrs import evolve
from PySide6.QtCore import QObject, QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QLineEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.warbands import hiring, rolling, terms
from chaos_sheet.domain.games.warbands.entries import Unit
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.domain.games.warbands.rules.enlisting import Enlist
from chaos_sheet.domain.games.warbands.selection import advice, broken_rules
from chaos_sheet.domain.games.warbands.terms import Rank
from chaos_sheet.engine.requests import Option
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.warbands.model_form import ModelForm
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import GuardedDialog, option_list
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.row_table import RowTable
from chaos_sheet.ui.widgets.verdicts import show_faults
from chaos_sheet.ui.wizard.wizard import open_wizard

# The dialog's title, its OK button and its roll button.
_LABELS = {
    RosterOccasion.FOUNDING: ("Build a warband", "Found it", "&Roll a legal warband"),
    RosterOccasion.GROWTH: ("Spend growth points", "Hire them", "&Roll recruits"),
    RosterOccasion.SUMMONING: ("The underdog's daemons", "Summon them", "&Roll daemons"),
    RosterOccasion.BY_HAND: ("Edit by hand", "Apply", ""),
}


class Builder(GuardedDialog):
    """A dialog that edits a draft roster. `id` is the warband's, or "" for a new warband."""

    def __init__(
        self, parent: QWidget, document: CampaignDocument, roster: RosterDraft, id: str = ""
    ) -> None:
        title, self._verb, roll_label = _LABELS[roster.occasion]
        super().__init__(parent, title, self._verb)
        self._document = document
        self._id = id
        self._original = roster
        self.roster = roster
        self.name = QLineEdit(document.campaign.subjects[id].name if id else "")
        self.name.setPlaceholderText("The warband's name; rolled if left empty")
        self.name.setAccessibleName("Name")
        self.bank = spin("Bank", 0, 999_999, roster.band.fortunes.bank, "Bank: ")
        self.book = combo(
            "Army book", ((book.name, book.id) for book in hiring.books(document.library))
        )
        is_summoning = roster.occasion is RosterOccasion.SUMMONING
        book_id = terms.DAEMONS if is_summoning else roster.band.fortunes.book
        self.book.setCurrentIndex(max(0, self.book.findData(book_id)))
        self.units = OptionsModel(self)
        self.models = _RosterModel(self)
        self.unit_list = option_list("Units", self.units)
        self.table = RowTable("Roster")
        self.form = ModelForm(document.library, roster.occasion)
        self.add = button("&Add", self._add, "plus")
        self.another = button("A&nother", self._add_another)
        self.remove = button("Re&move", self._remove, "trash-2")
        self.roll = button(roll_label, self._roll, "dices")
        self.points = label(font=theme.font(1.1, bold=True), wrap=False)
        self.faults = label()
        self._arrange()
        self.book.currentIndexChanged.connect(self._list_units)
        self.unit_list.activated.connect(self._add)
        self.table.selectionModel().currentChanged.connect(self._show_model)
        self.form.changed.connect(self._change)
        self._list_units()
        self._show(roster)

    @property
    def model(self) -> Model | None:
        """Returns the highlighted model, if any."""
        index = self.table.currentIndex()
        return self.models.rows[index.row()] if index.isValid() else None

    def confirm(self) -> None:
        roster = evolve(self.roster, band=self.roster.band.with_fortunes(bank=self.bank.value()))
        command = Enlist(roster, self.name.text().strip(), self._id)
        open_wizard(
            self, self._document, self.windowTitle(), command, self.accept, companions=False
        )

    @property
    def is_changed(self) -> bool:
        name = self._document.campaign.subjects[self._id].name if self._id else ""
        as_opened = (self._original, name, self._original.band.fortunes.bank)
        return (self.roster, self.name.text(), self.bank.value()) != as_opened

    def _arrange(self) -> None:
        self.table.setModel(self.models)
        header = self.table.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_RosterModel.HAS_COLUMN, QHeaderView.ResizeMode.Stretch)
        units = panel(column(self.book, self.unit_list, self.add))
        units.setFixedWidth(290)
        self.form.setFixedWidth(390)
        policy = self.form.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.form.setSizePolicy(policy)
        self.faults.setMinimumHeight(44)
        self.faults.setAlignment(Qt.AlignmentFlag.AlignTop)
        middle = column(
            row(self.name, self.bank),
            self.table,
            row(self.another, self.remove, STRETCH, self.points),
        )
        body = row(units, middle, self.form, spacing=14)
        self.arrange(body, self.faults, beside_buttons=[self.roll])
        by_hand = self.roster.occasion is RosterOccasion.BY_HAND
        self.bank.setVisible(by_hand)
        self.roll.setVisible(not by_hand)
        self.resize(1220, 680)

    def _list_units(self) -> None:
        units = self._document.library.entries(self.book.currentData(), Unit)
        self.units.show(
            [Option(unit.ref, unit.name, f"{unit.points}, {unit.slot.title()}") for unit in units]
        )
        self.unit_list.setCurrentIndex(self.units.index(0, 0))

    def _add(self) -> None:
        index = self.unit_list.currentIndex()
        library = self._document.library
        roster = self.roster
        with report_user_errors(self, "That unit cannot be hired."):
            unit = library.entry(self.units.rows[index.row()].id, Unit)
            roster, recruit_id = rolling.with_recruit(library, roster, unit)
            self._show(roster, recruit_id)

    def _add_another(self) -> None:
        """Adds a follower of the highlighted model's unit, with the same wargear and mark."""
        if model := self.model:
            with report_user_errors(self, "That unit cannot be hired."):
                recruit = hiring.recruit(self._document.library, model.unit, self.roster.next_id)
                recruit = evolve(recruit, bought=model.bought, mark=model.mark)
                self._show(self.roster.with_model(recruit), recruit.id)

    def _remove(self) -> None:
        if model := self.model:
            self._show(self.roster.without(model.id))

    def _change(self, model: Model) -> None:
        self._show(self.roster.with_changed(model), model.id)

    def _roll(self) -> None:
        library = self._document.library
        random = self._document.random
        with report_user_errors(self, "Nothing could be rolled."):
            if self.roster.occasion is RosterOccasion.FOUNDING:
                book_id = self.book.currentData()
                rolled = rolling.roll_warband(library, self.roster.rules, book_id, random)
            else:
                rolled = rolling.roll_recruits(library, self.roster, random)
            self._show(rolled)

    def _show(self, roster: RosterDraft, select: int | None = None) -> None:
        """Makes `roster` the current draft, highlighting the model whose id is `select`."""
        self.roster = roster
        band = roster.band
        previous_row = self.table.currentIndex().row()
        models = [*band.characters, *band.ranked(Rank.FOLLOWER)]
        ids = [model.id for model in models]
        nearest_row = max(0, min(previous_row, len(ids) - 1))
        new_row = ids.index(select) if select in ids else nearest_row
        with QSignalBlocker(self.form):
            self.models.replace(models)
            self.table.setCurrentIndex(self.models.index(new_row, 0))
        self._show_model()
        if roster.budget is None:
            spent = f"Value {band.value}"
        else:
            spent = f"{roster.cost} of {roster.budget} points"
        self.points.setText(f"{len(models)} models · {spent}")
        faults = broken_rules(roster) if models else []
        hint = "Every rule is kept." if models else "Double-click a unit to add it."
        show_faults(self.faults, faults, advice(band) or hint)
        can_overrule = faults and not roster.is_overspent
        self.ok.setText(f"{self._verb} anyway" if can_overrule else self._verb)
        self.ok.setEnabled(bool(models) and not roster.is_overspent)
        self.add.setEnabled(bool(self.units.rows))

    def _show_model(self) -> None:
        model = self.model
        self.another.setEnabled(model is not None)
        self.remove.setEnabled(model is not None)
        self.form.setVisible(model is not None)
        if model is not None:
            with report_user_errors(self, "A catalogue needs mending."):
                self.form.show_model(model, self.roster)


class _RosterModel(RowsModel[Model]):
    """The builder's table of models, with a row for each."""

    HAS_COLUMN = 2

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns = ("Model", "Rank", "Has", "Points")

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid() or role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        model = self.rows[index.row()]
        belongings = [entry.name for entry in (model.mark, *model.bought, *model.items) if entry]
        belongings += [gift.title for gift in model.gifts]
        if model.ally:
            rank = "ally"
        elif model.summoned:
            rank = "summoned"
        else:
            rank = model.rank.value
        cells = (model.title, rank.title(), ", ".join(belongings), str(model.worth))
        text = cells[index.column()]
        return text if role == Role.DisplayRole else tooltip(text)
