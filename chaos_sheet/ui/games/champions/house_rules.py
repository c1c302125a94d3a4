"""The dialogs for a campaign's house rules, and for the results that it never accepts."""

from typing import Any

from attrs import evolve
from PySide6.QtCore import QSortFilterProxyModel, Qt
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListView, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.edits import SetHouseRules
from chaos_sheet.domain.games.champions.house_rules import MOST, house_rules
from chaos_sheet.engine.requests import Option
from chaos_sheet.engine.tables import Table
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.widgets.basics import label
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.forms import Dialog, form

_NUMBERS = {
    "gifts_for_prince": ("Gifts that make a Daemon Prince", 1, MOST),
    "attributes_for_spawn": ("Attributes that make Spawn", 1, MOST),
    "gifts_for_an_eye": ("Gifts counted for an Eye that decides nothing", 0, 2),
    "rewards_a_battle": ("Most rewards from one battle", 1, MOST),
}
"""The label, lowest value and highest value of each house rule that is a number."""
_SWITCHES = {
    "skill_loss": "Each reward costs D6 skills",
    "follower_rewards": "Each reward brings one for a follower",
    "capped": "Cap S and T at 10, and percentiles at 100",
    "sponsors_penalty": "A sponsor loses 1 W for every two champions who become Spawn",
}
_FIRST_TABLES = (table_ids.REWARDS, table_ids.RETINUE, table_ids.ATTRIBUTES)
"""The tables whose results are listed first, in this order."""


class HouseRulesDialog(Dialog):
    """A dialog that edits the campaign's house rules."""

    def __init__(self, parent: QWidget, document: CampaignDocument) -> None:
        super().__init__(parent, "House rules", "Apply")
        self._document = document
        rules = house_rules(document.campaign)
        self.numbers = {
            key: spin(text, lowest, highest, getattr(rules, key))
            for key, (text, lowest, highest) in _NUMBERS.items()
        }
        self.switches = {key: QCheckBox(text) for key, text in _SWITCHES.items()}
        for key, box in self.switches.items():
            box.setChecked(getattr(rules, key))
        numbers = form(*((box.accessibleName(), box) for box in self.numbers.values()))
        hint = label(
            "These are this campaign's own. Past rolls stand; the cap applies at once.", "faint"
        )
        self.arrange(numbers, *self.switches.values(), hint)

    def confirm(self) -> None:
        chosen: dict[str, Any] = {key: box.value() for key, box in self.numbers.items()}
        chosen |= {key: box.isChecked() for key, box in self.switches.items()}
        campaign = self._document.campaign
        rules = evolve(house_rules(campaign), **chosen)
        self._document.run("Change house rules", SetHouseRules(rules))
        self.accept()


class NeverDialog(Dialog):
    """A dialog in which the GM ticks the results that are always to be rolled again."""

    def __init__(self, parent: QWidget, document: CampaignDocument) -> None:
        super().__init__(parent, "Results never to accept", "Apply")
        self._document = document
        never = house_rules(document.campaign).never
        tables = [file for file in document.library if isinstance(file, Table)]
        tables.sort(key=_table_order)
        options = {}
        for table in tables:
            for entry in table.entries:
                options[entry.ref] = Option(entry.ref, f"{entry.name} ({table.name})")
        # Those already ticked come first, and stay even if their pack is not here.
        ticked = {ref: options.get(ref, Option(ref, ref)) for ref in never}
        ticked_first = ticked | options
        self.results = OptionsModel(self)
        self.results.show(list(ticked_first.values()), never)
        matching = QSortFilterProxyModel(self)
        matching.setSourceModel(self.results)
        matching.setFilterCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        self.words = QLineEdit()
        view = QListView()
        self.words.setPlaceholderText("Find a result")
        self.words.setAccessibleName("Find a result")
        self.words.textChanged.connect(matching.setFilterFixedString)
        view.setAccessibleName("Results")
        view.setModel(matching)
        view.setUniformItemSizes(True)
        view.setSpacing(2)
        self.arrange(
            label("In this campaign, a ticked result is always rolled again.", "faint"),
            self.words,
            view,
        )
        self.resize(560, 620)

    def confirm(self) -> None:
        campaign = self._document.campaign
        rules = evolve(house_rules(campaign), never=self.results.ticked)
        self._document.run("Change results never to accept", SetHouseRules(rules))
        self.accept()


def _table_order(table: Table) -> int:
    """Returns a sort key that puts `_FIRST_TABLES` first, and leaves the rest in their order."""
    if table.id in _FIRST_TABLES:
        return _FIRST_TABLES.index(table.id)
    return len(_FIRST_TABLES)
