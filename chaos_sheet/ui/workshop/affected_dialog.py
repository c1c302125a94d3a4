"""The dialog that shows who holds a row that has changed, and offers to update them."""

from collections.abc import Iterable

from attrs import evolve
from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.domain.campaign import Subject
from chaos_sheet.domain.differences import Difference, held_changes
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.wfrp.vanished_rows import results_since, table_to_roll_on
from chaos_sheet.domain.words import count
from chaos_sheet.ui.models.rich_items import RichItem
from chaos_sheet.ui.widgets.basics import button, label
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.messages import Button, ask, bulleted, report_user_errors
from chaos_sheet.ui.widgets.rich_list import RichList
from chaos_sheet.ui.workshop.changes_panel import difference_item


class AffectedDialog(Dialog):
    """A list of the outdated rows on sheets, in which the GM ticks those to update or re-roll."""

    def __init__(
        self, parent: QWidget, document: CampaignDocument, subjects: Iterable[Subject]
    ) -> None:
        super().__init__(parent, "Who does this affect?", "&Update those ticked, keep the rest")
        self._document = document
        changes = document.outdated(subjects, declined_too=True)
        self._outdated = sorted(changes, key=lambda change: change.declined)
        self._tables = [
            table_to_roll_on(change, document.campaign, document.library)
            for change in self._outdated
        ]
        """For each of `_outdated`, the table to roll on if its row has gone from there."""
        self._can_tick = {
            number
            for number, change in enumerate(self._outdated)
            if change.new or self._tables[number]
        }
        self._ticked: set[int] = set()
        """Positions in `_outdated`."""
        self.list = RichList("Changed rows", gap=6)
        self.list.setObjectName("framed")
        self.all = button("Tick &all", self._tick_all)
        if self._outdated:
            hint = "Their sheets stay as they are unless you update them."
        else:
            hint = "Nobody holds a row that has changed."
        self.arrange(label(hint, "faint"), self.list, beside_buttons=[self.all])
        self.resize(860, 560)
        self.list.items.toggled.connect(self._toggle)
        self._show()

    def confirm(self) -> None:
        updated = []
        kept = []
        for number, outdated in enumerate(self._outdated):
            if number in self._ticked:
                updated.append(outdated)
            else:
                kept.append(outdated)
        with report_user_errors(self, "The sheets were not updated."):
            last_seq = self._document.campaign.sequence
            self._document.apply_rule_updates(updated, kept)
            if results := list(results_since(self._document.campaign, last_seq)):
                ask(self, "This is what was rolled.", bulleted(results), Button.Ok, Button.Ok)
            self.accept()

    def _toggle(self, number: int, _ticked: bool) -> None:
        if number in self._ticked:
            self._ticked.remove(number)
        else:
            self._ticked.add(number)
        self._show()

    def _tick_all(self) -> None:
        self._ticked = set(self._can_tick)
        self._show()

    def _show(self) -> None:
        self.list.show_items([self._item(number) for number in range(len(self._outdated))])
        self.ok.setEnabled(bool(self._outdated))
        self.all.setEnabled(bool(self._can_tick))

    def _item(self, number: int) -> RichItem:
        outdated = self._outdated[number]
        campaign = self._document.campaign
        subject, *leaders = campaign.with_owners(outdated.subject)
        who = game_of(subject).sheets.listing(campaign, subject.id).title
        if leaders:
            who += f" (with {leaders[-1].name})"
        if outdated.followers:
            who += f" and {count(len(outdated.followers), 'follower')}"
        before, after = held_changes(outdated, self._document.library)
        if table := self._tables[number]:
            after = f"Gone from {table.name}. Tick it to roll there for another in its place."
        title = f"{who}: {outdated.old.name}"
        if outdated.declined:
            title += " (you kept the old one earlier)"
        item = difference_item(Difference(title, before, after))
        return evolve(item, ticked=number in self._ticked if number in self._can_tick else None)
