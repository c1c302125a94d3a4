"""Choosing a roster, with every rule checked on the way."""

from attrs import evolve
from PySide6.QtCore import QObject, QSignalBlocker, Qt
from PySide6.QtWidgets import QHeaderView, QLineEdit, QWidget

from chaos_sheet.controllers.desk import Desk
from chaos_sheet.domain.warbands import hiring, rolling, terms
from chaos_sheet.domain.warbands.entries import Unit
from chaos_sheet.domain.warbands.model import Model
from chaos_sheet.domain.warbands.muster import Muster, Occasion
from chaos_sheet.domain.warbands.rules.enlisting import Enlist
from chaos_sheet.domain.warbands.selection import advice, broken_rules
from chaos_sheet.domain.warbands.terms import Rank
from chaos_sheet.engine.requests import Option
from chaos_sheet.ui import theme
from chaos_sheet.ui.models.base import Index, Role, RowsModel, tooltip
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.warbands.model_form import ModelForm
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, label, panel, row
from chaos_sheet.ui.widgets.fields import combo, spin
from chaos_sheet.ui.widgets.forms import Workbench, option_list
from chaos_sheet.ui.widgets.messages import reporting
from chaos_sheet.ui.widgets.row_table import RowTable
from chaos_sheet.ui.widgets.verdicts import show_faults
from chaos_sheet.ui.wizard.wizard import open_wizard

_WORDS = {
    Occasion.FOUNDING: ("Build a warband", "Found it", "&Roll a legal warband"),
    Occasion.GROWTH: ("Spend growth points", "Hire them", "&Roll recruits"),
    Occasion.SUMMONING: ("The underdog's daemons", "Summon them", "&Roll daemons"),
    Occasion.BY_HAND: ("Edit by hand", "Apply", ""),
}


class Builder(Workbench):
    def __init__(self, parent: QWidget, desk: Desk, muster: Muster, id: str = "") -> None:
        title, self._verb, roll = _WORDS[muster.occasion]
        super().__init__(parent, title, self._verb)
        self._desk, self._id, self._first = desk, id, muster
        self.muster = muster
        self.name = QLineEdit(desk.campaign.subjects[id].name if id else "")
        self.name.setPlaceholderText("The warband's name; rolled if left empty")
        self.name.setAccessibleName("Name")
        self.bank = spin("Bank", 0, 999_999, muster.band.fortunes.bank, "Bank: ")
        self.book = combo(
            "Army book", ((book.name, book.id) for book in hiring.books(desk.library))
        )
        summoning = muster.occasion is Occasion.SUMMONING
        self.book.setCurrentIndex(
            max(0, self.book.findData(terms.DAEMONS if summoning else muster.band.fortunes.book))
        )
        self.units, self.models = OptionsModel(self), _Models(self)
        self.unit_list, self.roster = option_list("Units", self.units), RowTable("Roster")
        self.form = ModelForm(desk.library, muster.occasion)
        self.add = button("&Add", self._add, "plus")
        self.another = button("A&nother", self._another)
        self.remove = button("Re&move", self._remove, "trash-2")
        self.roll = button(roll, self._roll, "dices")
        self.points, self.faults = label(font=theme.font(1.1, bold=True), wrap=False), label()
        self._arrange()
        self.book.currentIndexChanged.connect(self._list_units)
        self.unit_list.activated.connect(self._add)
        self.roster.selectionModel().currentChanged.connect(self._show_model)
        self.form.changed.connect(self._change)
        self._list_units()
        self._show(muster)

    @property
    def model(self) -> Model | None:
        index = self.roster.currentIndex()
        return self.models.rows[index.row()] if index.isValid() else None

    def confirm(self) -> None:
        muster = evolve(self.muster, band=self.muster.band.with_fortunes(bank=self.bank.value()))
        piece = Enlist(muster, self.name.text().strip(), self._id)
        open_wizard(self, self._desk, self.windowTitle(), piece, self.accept, companions=False)

    @property
    def is_changed(self) -> bool:
        return self.muster != self._first

    def _arrange(self) -> None:
        self.roster.setModel(self.models)
        header = self.roster.horizontalHeader()
        header.setStretchLastSection(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(_Models.HAS, QHeaderView.ResizeMode.Stretch)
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
            self.roster,
            row(self.another, self.remove, STRETCH, self.points),
        )
        body = row(units, middle, self.form, spacing=14)
        self.arrange(body, self.faults, beside_buttons=[self.roll])
        by_hand = self.muster.occasion is Occasion.BY_HAND
        self.bank.setVisible(by_hand)
        self.roll.setVisible(not by_hand)
        self.resize(1220, 680)

    def _list_units(self) -> None:
        units = self._desk.library.entries(self.book.currentData(), Unit)
        self.units.show([Option(u.ref, u.name, f"{u.points}, {u.slot.title()}") for u in units])
        self.unit_list.setCurrentIndex(self.units.index(0, 0))

    def _add(self) -> None:
        index, library, muster = self.unit_list.currentIndex(), self._desk.library, self.muster
        with reporting(self, "That unit cannot be hired."):
            unit = library.entry(self.units.rows[index.row()].id, Unit)
            model = hiring.recruit(library, unit, muster.next_id)
            if muster.occasion is Occasion.FOUNDING and not muster.band.models:
                muster, model = (
                    rolling.empty_muster(library, muster.rules, unit.home),
                    evolve(model, rank=Rank.CHAMPION),
                )
            self._show(muster.with_model(model), model.id)

    def _another(self) -> None:
        """A follower with the same wargear and mark."""
        if model := self.model:
            with reporting(self, "That unit cannot be hired."):
                twin = hiring.recruit(self._desk.library, model.unit, self.muster.next_id)
                self._show(
                    self.muster.with_model(evolve(twin, bought=model.bought, mark=model.mark)),
                    twin.id,
                )

    def _remove(self) -> None:
        if model := self.model:
            self._show(self.muster.without(model.id))

    def _change(self, model: Model) -> None:
        muster, leader = self.muster, self.muster.band.champion
        if leader and model.rank is Rank.CHAMPION and model.id != leader.id:
            muster = muster.with_model(evolve(leader, rank=muster.band[model.id].rank))
        self._show(muster.with_model(model), model.id)

    def _roll(self) -> None:
        desk, muster = self._desk, self.muster
        with reporting(self, "Nothing could be rolled."):
            if muster.occasion is Occasion.FOUNDING:
                self._show(
                    rolling.roll_warband(
                        desk.library, muster.rules, self.book.currentData(), desk.random
                    )
                )
            else:
                self._show(rolling.roll_recruits(desk.library, muster, desk.random))

    def _show(self, muster: Muster, select: int | None = None) -> None:
        self.muster, band, row_ = muster, muster.band, self.roster.currentIndex().row()
        models = [*band.characters, *band.ranked(Rank.FOLLOWER)]
        ids = [model.id for model in models]
        with QSignalBlocker(self.form):
            self.models.replace(models)
            wanted = ids.index(select) if select in ids else max(0, min(row_, len(ids) - 1))
            self.roster.setCurrentIndex(self.models.index(wanted, 0))
        self._show_model()
        spent = (
            f"Value {band.value}"
            if muster.budget is None
            else f"{muster.cost} of {muster.budget} points"
        )
        self.points.setText(f"{len(models)} models · {spent}")
        faults = broken_rules(muster) if models else []
        fine = advice(band) or (
            "Every rule is kept." if models else "Double-click a unit to add it."
        )
        show_faults(self.faults, faults, fine)
        self.ok.setText(
            f"{self._verb} anyway" if faults and not muster.is_overspent else self._verb
        )
        self.ok.setEnabled(bool(models) and not muster.is_overspent)
        self.add.setEnabled(bool(self.units.rows))

    def _show_model(self) -> None:
        model = self.model
        for each in (self.another, self.remove):
            each.setEnabled(model is not None)
        self.form.setVisible(model is not None)
        if model is not None:
            with reporting(self, "A catalogue needs mending."):
                self.form.show_model(model, self.muster)


class _Models(RowsModel[Model]):
    HAS = 2

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.columns = ("Model", "Rank", "Has", "Points")

    def data(self, index: Index, role: int = Role.DisplayRole) -> object:
        if not index.isValid() or role not in (Role.DisplayRole, Role.ToolTipRole):
            return None
        model = self.rows[index.row()]
        has = [e.name for e in (model.mark, *model.bought, *model.items) if e] + [
            g.title for g in model.gifts
        ]
        rank = "ally" if model.ally else "summoned" if model.summoned else model.rank.value
        text = (model.title, rank.title(), ", ".join(has), str(model.worth))[index.column()]
        return text if role == Role.DisplayRole else tooltip(text)
