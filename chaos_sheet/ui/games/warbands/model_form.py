"""The form for one model's name, rank, mark, wargear, gifts and items."""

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
from chaos_sheet.ui.widgets.basics import STRETCH, column, escape_ampersands, label, panel, row
from chaos_sheet.ui.widgets.fields import combo, refill, spin
from chaos_sheet.ui.widgets.figure_table import FigureTable
from chaos_sheet.ui.widgets.forms import form, option_list

E = TypeVar("E", bound=Entry)

_WARGEAR_TAB = 0
_MAGIC_ITEMS_TAB = 2
_ADJUSTMENTS_PER_ROW = 3


class ModelForm(QWidget):
    """A form that edits one model. It only reports edits; its owner applies and shows them."""

    changed = Signal(object)
    """Emitted with the edited copy of the model."""

    model: Model

    def __init__(self, library: Library, occasion: RosterOccasion) -> None:
        super().__init__()
        self._library = library
        self._occasion = occasion
        self._entries_by_ref: dict[str, Any] = {}
        self.profile = FigureTable("Profile", scale=1.2)
        self.saves = label(style="faint")
        self.name = QLineEdit()
        self.gift_name = QLineEdit()
        self.gift_name.setAccessibleName("Gift's name")
        self.rank = combo("Rank", ((rank.label, rank.value) for rank in Rank))
        self.mark = combo("Mark")
        self.mount = combo("Mount")
        self.upgrade = QCheckBox()
        self.wargear = OptionsModel(self)
        self.gifts = OptionsModel(self)
        self.items = OptionsModel(self)
        self.gift_list = option_list("Gifts", self.gifts)
        self.adjustments = {stat: spin(stat, -9, 9, 0, f"{stat} ") for stat in Stat}
        self.tabs = QTabWidget()
        self._arrange()
        self._connect()

    def show_model(self, model: Model, roster: RosterDraft) -> None:
        self.model = model
        # Except by hand, a model hired earlier cannot change what he has bought.
        is_fixed = (
            self._occasion is not RosterOccasion.BY_HAND and roster.earlier(model) is not None
        )
        self._show_profile(model, roster)
        self._show_name_and_rank(model)
        self._show_mark(model, roster)
        self._show_mount(model)
        self._show_wargear(model)
        self._show_gifts_and_items(model)
        self.upgrade.setEnabled(not is_fixed)
        for tab in (_WARGEAR_TAB, _MAGIC_ITEMS_TAB):
            self.tabs.widget(tab).setEnabled(not is_fixed)
        self._show_adjustments(model)
        self._show_gift_name()

    def _show_profile(self, model: Model, roster: RosterDraft) -> None:
        self.profile.show_figures(LABELS, [figures(model, roster.rules.true_wounds)], None)
        save_lines = [fact.line for fact in saves(model)]
        kit = ", ".join(entry.name for entry in (*model.kit, *model.rules))
        self.saves.setText(" ".join([*save_lines, kit]))

    def _show_name_and_rank(self, model: Model) -> None:
        # Setting the same text again would move the cursor while the name is being typed.
        if self.name.text() != model.name:
            self.name.setText(model.name)
        self.name.setPlaceholderText(model.kind)
        self.rank.setCurrentIndex(self.rank.findData(model.rank.value))
        upgrade = model.unit.champion
        self.upgrade.setVisible(upgrade is not None)
        self.upgrade.setText(
            escape_ampersands(f"{upgrade.name} (+{upgrade.points})") if upgrade else ""
        )
        self.upgrade.setChecked(model.upgraded)

    def _show_mark(self, model: Model, roster: RosterDraft) -> None:
        offered = self._library.entries(terms.MARKS, Mark)
        prices = {}
        for mark in offered:
            price = hiring.mark_price(model.unit, mark, roster.rules)
            if price is not None:
                prices[mark.ref] = price
        marks = self._merge_entries(offered, [model.mark] if model.mark else [])
        self._fill_combo(self.mark, "Unmarked", marks, model.mark, prices)
        self.mark.setEnabled(not model.unit.mark)

    def _show_mount(self, model: Model) -> None:
        offered = self._library.entries(terms.MOUNTS, Beast)
        mounts = self._merge_entries(offered, [model.mount] if model.mount else [])
        self._fill_combo(self.mount, "None", mounts, model.mount, {})

    def _show_wargear(self, model: Model) -> None:
        prices = {gear.ref: points for gear, points in hiring.options(self._library, model.unit)}
        offered = [
            gear
            for gear in self._library.entries(terms.WARGEAR, Wargear)
            if gear.ref in prices or self._occasion is RosterOccasion.BY_HAND
        ]
        self._fill_list(self.wargear, offered, model.bought, prices)

    def _show_gifts_and_items(self, model: Model) -> None:
        gifts = self._library.entries(terms.GIFTS, Entry)
        self._fill_list(self.gifts, gifts, [gift.rule for gift in model.gifts], {})
        items = self._library.entries(terms.ITEMS, Item)
        self._fill_list(self.items, items, model.items, {item.ref: item.points for item in items})

    def _show_adjustments(self, model: Model) -> None:
        by_hand = [advance for advance in model.advances if not advance.rule]
        for stat, box in self.adjustments.items():
            with QSignalBlocker(box):
                box.setValue(sum(advance.amount for advance in by_hand if advance.stat is stat))

    def _arrange(self) -> None:
        self.tabs.addTab(option_list("Wargear", self.wargear), "Wargear")
        self.tabs.addTab(panel(column(self.gift_list, self.gift_name, spacing=4)), "Gifts")
        self.tabs.addTab(option_list("Magic items", self.items), "Magic items")
        grid = QGridLayout()
        for index, box in enumerate(self.adjustments.values()):
            grid_row, grid_column = divmod(index, _ADJUSTMENTS_PER_ROW)
            grid.addWidget(box, grid_row, grid_column)
        by_hand = column(
            label("Add to his profile:", "faint"),
            grid,
            form(("Gifted mount", self.mount)),
            STRETCH,
            margin=6,
        )
        by_hand_tab = self.tabs.addTab(panel(by_hand), "By hand")
        self.tabs.setTabVisible(by_hand_tab, self._occasion is RosterOccasion.BY_HAND)
        identity = form(("Name", self.name), ("Rank", self.rank), ("Mark", self.mark))
        self.setLayout(
            column(self.profile, self.saves, identity, row(self.upgrade), self.tabs, spacing=6)
        )

    def _connect(self) -> None:
        self.name.textEdited.connect(lambda text: self._change(name=text))
        self.rank.activated.connect(lambda: self._change(rank=Rank(self.rank.currentData())))
        self.mark.activated.connect(
            lambda: self._change(mark=self._entries_by_ref.get(self.mark.currentData()))
        )
        self.mount.activated.connect(
            lambda: self._change(mount=self._entries_by_ref.get(self.mount.currentData()))
        )
        self.upgrade.clicked.connect(lambda: self._change(upgraded=self.upgrade.isChecked()))
        self.wargear.ticks_changed.connect(
            lambda: self._change(bought=tuple(self._ticked_entries(self.wargear)))
        )
        self.gifts.ticks_changed.connect(self._choose_gifts)
        self.items.ticks_changed.connect(self._choose_items)
        self.gift_list.selectionModel().currentChanged.connect(self._show_gift_name)
        self.gift_name.textEdited.connect(self._rename_gift)
        for box in self.adjustments.values():
            box.valueChanged.connect(self._adjust)

    def _merge_entries(self, offered: Sequence[E], held: Sequence[E]) -> list[E]:
        """Returns the offered and the held entries together, and remembers them by ref.

        The model's own copy of an entry wins, even if the tables have changed or lost it.
        """
        merged = {entry.ref: entry for entry in (*offered, *held)}
        self._entries_by_ref |= merged
        return list(merged.values())

    def _fill_combo(
        self,
        box: QComboBox,
        none_label: str,
        entries: Sequence[Entry],
        chosen: Entry | None,
        prices: Mapping[str, int],
    ) -> None:
        choices = [(_name_with_price(entry, prices), entry.ref) for entry in entries]
        refill(box, [(none_label, ""), *choices])
        box.setCurrentIndex(box.findData(chosen.ref if chosen else ""))

    def _fill_list(
        self,
        options: OptionsModel,
        offered: Sequence[E],
        held: Sequence[E],
        prices: Mapping[str, int],
    ) -> None:
        rows = [
            Option(entry.ref, _name_with_price(entry, prices), entry.text)
            for entry in self._merge_entries(offered, held)
        ]
        options.show(rows, [entry.ref for entry in held])

    def _ticked_entries(self, options: OptionsModel) -> list[Any]:
        return [self._entries_by_ref[ref] for ref in options.ticked]

    def _change(self, **changes: Any) -> None:
        self.changed.emit(evolve(self.model, **changes))

    def _choose_gifts(self) -> None:
        held = {gift.rule.ref: gift for gift in self.model.gifts}
        ticked = self._ticked_entries(self.gifts)
        self._change(gifts=tuple(held.get(rule.ref, Gift(rule)) for rule in ticked))

    def _choose_items(self) -> None:
        held = {treasure.item.ref: treasure for treasure in self.model.treasures}
        is_founding = self._occasion is RosterOccasion.FOUNDING
        ticked = self._ticked_entries(self.items)
        treasures = tuple(held.get(item.ref, Treasure(item, is_founding)) for item in ticked)
        self._change(treasures=treasures)

    @property
    def _current_gift(self) -> Gift | None:
        """Returns the highlighted gift if the model has it, or else his first, if any."""
        index = self.gift_list.currentIndex()
        gifts = self.model.gifts
        highlighted_ref = self.gifts.rows[index.row()].id if index.isValid() else ""
        for gift in gifts:
            if gift.rule.ref == highlighted_ref:
                return gift
        return gifts[0] if gifts else None

    def _show_gift_name(self) -> None:
        gift = self._current_gift
        self.gift_name.setEnabled(gift is not None)
        self.gift_name.setPlaceholderText(
            f"Your own name for {gift.rule.name if gift else 'a gift'}"
        )
        name = gift.name if gift else ""
        if self.gift_name.text() != name:
            self.gift_name.setText(name)

    def _rename_gift(self, name: str) -> None:
        current = self._current_gift
        gifts = [evolve(gift, name=name) if gift is current else gift for gift in self.model.gifts]
        self._change(gifts=tuple(gifts))

    def _adjust(self) -> None:
        """Replaces the advances made by hand, which have no rule, with those in the boxes."""
        advances = [advance for advance in self.model.advances if advance.rule]
        for stat, box in self.adjustments.items():
            if box.value():
                advances.append(Advance(None, stat, box.value()))
        self._change(advances=tuple(advances))


def _name_with_price(entry: Entry, prices: Mapping[str, int]) -> str:
    return f"{entry.name} ({prices[entry.ref]})" if entry.ref in prices else entry.name
