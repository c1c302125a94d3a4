"""The form for one model's name, rank, mark, wargear, gifts and items."""

from typing import Any

from attrs import evolve
from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QTabWidget, QWidget

from chaos_sheet.domain.games.warbands import picks, table_ids
from chaos_sheet.domain.games.warbands.entries import Beast
from chaos_sheet.domain.games.warbands.enums import Rank, Stat
from chaos_sheet.domain.games.warbands.model import Advance, Gift, Model
from chaos_sheet.domain.games.warbands.roster_draft import RosterDraft, RosterOccasion
from chaos_sheet.engine.library import Library
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.warbands.model_rules import rule_items, show_profile
from chaos_sheet.ui.games.warbands.pick_list import PickList
from chaos_sheet.ui.models.base import Role
from chaos_sheet.ui.text_size import scaled
from chaos_sheet.ui.widgets.basics import STRETCH, column, label, panel, row
from chaos_sheet.ui.widgets.fields import combo, refill, spin
from chaos_sheet.ui.widgets.figure_table import FigureTable
from chaos_sheet.ui.widgets.forms import form
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.rich_list import RichList

_ADJUSTMENTS_PER_ROW = 3
_POPUP_MARGIN = 24


class ModelForm(QWidget):
    """A form that edits one model. It only reports edits; its owner applies and shows them."""

    changed = Signal(object, object)
    """Emitted with the edited copy of the model, and the field if the edit was typed."""

    model: Model

    def __init__(self, library: Library, roster: RosterDraft) -> None:
        super().__init__()
        self._library = library
        self._roster = roster
        self._shown_id: int | None = None
        self._mounts: dict[str, Beast] = {}
        self.profile = FigureTable("Profile", scale=1.2)
        self.name = QLineEdit()
        self.name.setAccessibleName("The model's name")
        self.gift_name = QLineEdit()
        self.gift_name.setAccessibleName("Gift's name")
        self.rank = combo("Rank", ((rank.label, rank.value) for rank in Rank))
        self.mount = combo("Mount")
        self.wargear = PickList("Wargear")
        self.marks = PickList("Marks")
        self.gifts = PickList("Gifts")
        self.items = PickList("Magic items")
        self.rules = RichList("The model's rules")
        self.rules.setObjectName("framed")
        self.adjustments = {stat: spin(stat, -9, 9, 0, f"{stat} ") for stat in Stat}
        self.tabs = QTabWidget()
        self.tabs.tabBar().setObjectName("compact")
        self.tabs.setUsesScrollButtons(False)
        self._arrange()
        self._connect()

    def show_model(self, model: Model, roster: RosterDraft) -> None:
        is_another = model.id != self._shown_id
        self._shown_id = model.id
        self.model = model
        self._roster = roster
        show_profile(self.profile, model, roster.rules.true_wounds)
        # Setting the same text again would move the cursor while the name is being typed.
        if self.name.text() != model.name:
            self.name.setText(model.name)
        self.name.setPlaceholderText(f"A name for this {model.kind}")
        self._show_ranks()
        self._show_tab(reveal=is_another)

    def _show_ranks(self) -> None:
        for index, rank in enumerate(Rank):
            reason = picks.why_not_rank(self._roster, self.model, rank)
            self.rank.setItemText(index, f"{rank.label}: {reason}" if reason else rank.label)
            colour = theme.colour("faint") if reason else None
            self.rank.setItemData(index, colour, Role.ForegroundRole)
        popup = self.rank.view()
        popup.setMinimumWidth(popup.sizeHintForColumn(0) + _POPUP_MARGIN)
        self.rank.setCurrentIndex(self.rank.findData(self.model.rank.value))

    def _show_tab(self, reveal: bool) -> None:
        """Fills only the tab in front, as every pick is checked against the rules."""
        page = self.tabs.currentWidget()
        with report_user_errors(self, "A catalogue needs mending."):
            if isinstance(page, PickList):
                self._show_picks(page)
                if reveal:
                    page.reveal_taken()
            elif page is self.rules:
                self.rules.show_items(rule_items(self.model, self._roster.rules.true_wounds))
            else:
                self._show_adjustments()
                self._show_mount()
        self._show_gift_name()

    def _show_picks(self, page: PickList) -> None:
        model = self.model
        roster = self._roster
        library = self._library
        why_fixed = ""
        if roster.is_fixed(model):
            why_fixed = "A model that is already in the warband buys no more."
        if page is self.wargear:
            page.show_picks(picks.wargear(library, roster, model), why_fixed)
        elif page is self.items:
            page.show_picks(picks.items(library, roster, model), why_fixed)
        elif page is self.gifts:
            page.show_picks(picks.gifts(library, roster, model))
        else:
            why_fixed = "This unit's mark never changes." if model.unit.mark else ""
            page.show_picks(picks.marks(library, roster, model), why_fixed)

    def _show_mount(self) -> None:
        mount = self.model.mount
        self._mounts = {
            beast.ref: beast for beast in self._library.entries(table_ids.MOUNTS, Beast)
        }
        if mount:
            self._mounts[mount.ref] = mount
        choices = [(beast.name, ref) for ref, beast in self._mounts.items()]
        refill(self.mount, [("None", ""), *choices])
        self.mount.setCurrentIndex(self.mount.findData(mount.ref if mount else ""))

    def _show_adjustments(self) -> None:
        by_hand = [advance for advance in self.model.advances if not advance.rule]
        for stat, box in self.adjustments.items():
            with QSignalBlocker(box):
                box.setValue(sum(advance.amount for advance in by_hand if advance.stat is stat))

    def _arrange(self) -> None:
        self.tabs.addTab(self.wargear, "&Wargear")
        self.tabs.addTab(self.marks, "Mar&k")
        self.tabs.addTab(self.gifts, "&Gifts")
        self.tabs.addTab(self.items, "&Items")
        self.tabs.addTab(self.rules, "Ru&les")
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
        by_hand_tab = self.tabs.addTab(panel(by_hand), "&By hand")
        self.tabs.setTabVisible(by_hand_tab, self._roster.occasion is RosterOccasion.BY_HAND)
        self.rank.setFixedWidth(scaled(170))
        identity = row(self.name, self.rank)
        if self._roster.occasion is RosterOccasion.BY_HAND and theme.text_scale() > 1:
            self.tabs.setElideMode(Qt.TextElideMode.ElideRight)
        self.setLayout(column(identity, self.profile, self.tabs, self.gift_name, spacing=4))

    def _connect(self) -> None:
        self.name.textEdited.connect(lambda text: self._change(self.name, name=text))
        self.rank.activated.connect(lambda: self._change(rank=Rank(self.rank.currentData())))
        self.mount.activated.connect(
            lambda: self._change(mount=self._mounts.get(self.mount.currentData()))
        )
        for page in (self.wargear, self.marks, self.gifts, self.items):
            page.toggled.connect(lambda model: self.changed.emit(model, None))
        self.tabs.currentChanged.connect(self._change_tab)
        self.gifts.list.selectionModel().currentChanged.connect(self._show_gift_name)
        self.gift_name.textEdited.connect(self._rename_gift)
        for box in self.adjustments.values():
            box.valueChanged.connect(self._adjust)

    def _change_tab(self) -> None:
        if self._shown_id is not None:
            self._show_tab(reveal=True)

    def _change(self, typed_in: QWidget | None = None, **changes: Any) -> None:
        self.changed.emit(evolve(self.model, **changes), typed_in)

    @property
    def _current_gift(self) -> Gift | None:
        """Returns the highlighted gift if the model has it, or else his first, if any."""
        index = self.gifts.list.currentIndex()
        gifts = self.model.gifts
        highlighted = self.gifts.picks[index.row()].name if index.isValid() else ""
        for gift in gifts:
            if gift.rule.name == highlighted:
                return gift
        return gifts[0] if gifts else None

    def _show_gift_name(self) -> None:
        gift = self._current_gift
        self.gift_name.setVisible(self.tabs.currentWidget() is self.gifts)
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
        self._change(self.gift_name, gifts=tuple(gifts))

    def _adjust(self) -> None:
        """Replaces the advances made by hand, which have no rule, with those in the boxes."""
        advances = [advance for advance in self.model.advances if advance.rule]
        for stat, box in self.adjustments.items():
            if box.value():
                advances.append(Advance(None, stat, box.value()))
        self._change(advances=tuple(advances))
