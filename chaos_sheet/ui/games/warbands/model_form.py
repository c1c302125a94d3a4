"""One model's name, rank, mark, wargear, gifts and items."""

from collections.abc import Mapping, Sequence
from typing import Any, TypeVar

from attrs import evolve
from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QGridLayout, QLineEdit, QTabWidget, QWidget

from chaos_sheet.domain.games.warbands import hiring, terms
from chaos_sheet.domain.games.warbands.entries import Beast, Item, Mark, Wargear
from chaos_sheet.domain.games.warbands.model import Advance, Gift, Model, Treasure
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.domain.games.warbands.sheets.roster import LABELS, figures, saves
from chaos_sheet.domain.games.warbands.terms import Rank, Stat
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.requests import Option
from chaos_sheet.engine.tables import Entry
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, literal, panel, row
from chaos_sheet.ui.widgets.fields import combo, refill, spin
from chaos_sheet.ui.widgets.figure_table import FigureTable
from chaos_sheet.ui.widgets.forms import form, option_list

E = TypeVar("E", bound=Entry)


class ModelForm(QWidget):
    changed = Signal(object)

    model: Model

    def __init__(self, library: Library, occasion: RosterOccasion) -> None:
        super().__init__()
        self._library = library
        self._occasion = occasion
        self._offered: dict[str, Any] = {}
        self.profile = FigureTable("Profile", scale=1.2)
        self.saves = label(style="faint")
        self.name = QLineEdit()
        self.gift_name = QLineEdit()
        self.gift_name.setAccessibleName("Gift's name")
        self.rank = combo("Rank", ((rank.label, rank.value) for rank in Rank))
        self.mark = combo("Mark")
        self.mount = combo("Mount")
        self.upgrade = QCheckBox()
        self.wargear, self.gifts, self.items = (OptionsModel(self) for _ in range(3))
        self.gift_list = option_list("Gifts", self.gifts)
        self.adjustments = {stat: spin(stat, -9, 9, 0, f"{stat} ") for stat in Stat}
        self.tabs = QTabWidget()
        self._arrange()
        self._connect()

    def show_model(self, model: Model, roster: RosterDraft) -> None:
        self.model = model
        library = self._library
        is_fixed = (
            self._occasion is not RosterOccasion.BY_HAND and roster.earlier(model) is not None
        )
        self.profile.show_figures(LABELS, [figures(model, roster.rules.true_wounds)], None)
        kit = (each.name for each in (*model.kit, *model.rules))
        self.saves.setText(" ".join([*(fact.line for fact in saves(model)), ", ".join(kit)]))
        if self.name.text() != model.name:
            self.name.setText(model.name)
        self.name.setPlaceholderText(model.kind)
        self.rank.setCurrentIndex(self.rank.findData(model.rank.value))
        upgrade = model.unit.champion
        self.upgrade.setVisible(upgrade is not None)
        self.upgrade.setText(literal(f"{upgrade.name} (+{upgrade.points})") if upgrade else "")
        self.upgrade.setChecked(model.upgraded)
        prices = {
            m.ref: hiring.mark_price(model.unit, m, roster.rules)
            for m in library.entries(terms.MARKS, Mark)
        }
        marks = self._known(library.entries(terms.MARKS, Mark), [model.mark] if model.mark else [])
        self._choices(
            self.mark,
            "Unmarked",
            marks,
            model.mark,
            {r: p for r, p in prices.items() if p is not None},
        )
        self.mark.setEnabled(not model.unit.mark)
        mounts = self._known(
            library.entries(terms.MOUNTS, Beast), [model.mount] if model.mount else []
        )
        self._choices(self.mount, "None", mounts, model.mount, {})
        options = {gear.ref: points for gear, points in hiring.options(library, model.unit)}
        wargear = [
            g
            for g in library.entries(terms.WARGEAR, Wargear)
            if g.ref in options or self._occasion is RosterOccasion.BY_HAND
        ]
        self._list(self.wargear, wargear, model.bought, options)
        self._list(
            self.gifts, library.entries(terms.GIFTS, Entry), [g.rule for g in model.gifts], {}
        )
        items = library.entries(terms.ITEMS, Item)
        self._list(self.items, items, model.items, {item.ref: item.points for item in items})
        for fixed in (self.upgrade, self.tabs.widget(0), self.tabs.widget(2)):
            fixed.setEnabled(not is_fixed)
        for stat, box in self.adjustments.items():
            with QSignalBlocker(box):
                box.setValue(sum(a.amount for a in model.advances if a.stat is stat and not a.rule))
        self._show_gift_name()

    def _arrange(self) -> None:
        self.tabs.addTab(option_list("Wargear", self.wargear), "Wargear")
        self.tabs.addTab(panel(column(self.gift_list, self.gift_name, spacing=4)), "Gifts")
        self.tabs.addTab(option_list("Magic items", self.items), "Magic items")
        grid = QGridLayout()
        for n, box in enumerate(self.adjustments.values()):
            grid.addWidget(box, *divmod(n, 3))
        hand = column(
            label("Add to his profile:", "faint"),
            grid,
            form(("Gifted mount", self.mount)),
            STRETCH,
            margin=6,
        )
        self.tabs.setTabVisible(
            self.tabs.addTab(panel(hand), "By hand"), self._occasion is RosterOccasion.BY_HAND
        )
        who = form(("Name", self.name), ("Rank", self.rank), ("Mark", self.mark))
        self.setLayout(
            column(self.profile, self.saves, who, row(self.upgrade), self.tabs, spacing=6)
        )

    def _connect(self) -> None:
        self.name.textEdited.connect(lambda text: self._change(name=text))
        self.rank.activated.connect(lambda: self._change(rank=Rank(self.rank.currentData())))
        self.mark.activated.connect(
            lambda: self._change(mark=self._offered.get(self.mark.currentData()))
        )
        self.mount.activated.connect(
            lambda: self._change(mount=self._offered.get(self.mount.currentData()))
        )
        self.upgrade.clicked.connect(lambda: self._change(upgraded=self.upgrade.isChecked()))
        self.wargear.ticks_changed.connect(
            lambda: self._change(bought=tuple(self._ticked(self.wargear)))
        )
        self.gifts.ticks_changed.connect(self._choose_gifts)
        self.items.ticks_changed.connect(self._choose_items)
        self.gift_list.selectionModel().currentChanged.connect(self._show_gift_name)
        self.gift_name.textEdited.connect(self._rename_gift)
        for box in self.adjustments.values():
            box.valueChanged.connect(self._adjust)

    def _known(self, offered: Sequence[E], held: Sequence[E]) -> list[E]:
        """What it holds stays its own copy, even if the tables have changed or lost it."""
        known = {each.ref: each for each in (*offered, *held)}
        self._offered |= known
        return list(known.values())

    def _choices(
        self,
        box: QComboBox,
        nothing: str,
        entries: Sequence[Entry],
        chosen: Entry | None,
        prices: Mapping[str, int],
    ) -> None:
        refill(box, [(nothing, ""), *((_priced(each, prices), each.ref) for each in entries)])
        box.setCurrentIndex(box.findData(chosen.ref if chosen else ""))

    def _list(
        self,
        options: OptionsModel,
        offered: Sequence[E],
        held: Sequence[E],
        prices: Mapping[str, int],
    ) -> None:
        rows = [Option(e.ref, _priced(e, prices), e.text) for e in self._known(offered, held)]
        options.show(rows, [each.ref for each in held])

    def _ticked(self, options: OptionsModel) -> list[Any]:
        return [self._offered[ref] for ref in options.ticked]

    def _change(self, **changes: Any) -> None:
        self.changed.emit(evolve(self.model, **changes))

    def _choose_gifts(self) -> None:
        held = {gift.rule.ref: gift for gift in self.model.gifts}
        self._change(
            gifts=tuple(held.get(rule.ref, Gift(rule)) for rule in self._ticked(self.gifts))
        )

    def _choose_items(self) -> None:
        held = {each.item.ref: each for each in self.model.treasures}
        free = self._occasion is RosterOccasion.FOUNDING
        self._change(
            treasures=tuple(held.get(i.ref, Treasure(i, free)) for i in self._ticked(self.items))
        )

    @property
    def _gift(self) -> Gift | None:
        """The highlighted one if he has it, or else his first."""
        index = self.gift_list.currentIndex()
        gifts = self.model.gifts
        ref = self.gifts.rows[index.row()].id if index.isValid() else ""
        return next((gift for gift in gifts if gift.rule.ref == ref), gifts[0] if gifts else None)

    def _show_gift_name(self) -> None:
        gift = self._gift
        self.gift_name.setEnabled(gift is not None)
        self.gift_name.setPlaceholderText(
            f"Your own name for {gift.rule.name if gift else 'a gift'}"
        )
        if self.gift_name.text() != (name := gift.name if gift else ""):
            self.gift_name.setText(name)

    def _rename_gift(self, name: str) -> None:
        self._change(
            gifts=tuple(evolve(g, name=name) if g is self._gift else g for g in self.model.gifts)
        )

    def _adjust(self) -> None:
        own = (
            Advance(None, stat, box.value())
            for stat, box in self.adjustments.items()
            if box.value()
        )
        self._change(advances=(*(each for each in self.model.advances if each.rule), *own))


def _priced(entry: Entry, prices: Mapping[str, int]) -> str:
    return f"{entry.name} ({prices[entry.ref]})" if entry.ref in prices else entry.name
