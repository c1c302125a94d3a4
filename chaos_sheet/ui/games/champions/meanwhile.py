"""The dialog that moves rivals on, by battles fought off the screen."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.batch_run import BatchItem, BatchRun
from chaos_sheet.domain.calendar import SetDate
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import (
    free_champions,
    obvious_answerer,
    off_screen_battles,
)
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.history import chronicle
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, line
from chaos_sheet.ui.widgets.basics import button, column, label, row
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.messages import progress, report_user_errors
from chaos_sheet.ui.widgets.rich_list import RichList

_MOST_LINES = 9
"""Followers' lines are listed under a battle only until it has this many."""
_MOST_TOOLTIP_LINES = 40


class MeanwhileDialog(Dialog):
    """A dialog that rolls battles for the chosen rivals, and lets the GM veto any of them.

    The campaign does not change until the result is accepted.
    """

    def __init__(self, parent: QWidget, document: CampaignDocument) -> None:
        super().__init__(parent, "Meanwhile…", "&Accept")
        self._document = document
        self._rivals = list(free_champions(document.campaign))
        self._chosen_ids = {rival.id for rival in self._rivals}
        self.batch: BatchRun | None = None
        self.who = RichList("Rivals", gap=5)
        self.digest = RichList("Digest", gap=7)
        for view in (self.who, self.digest):
            view.setObjectName("framed")
        self.who.setFixedWidth(300)
        self.battles = spin("Battles each", 1, 12, 2)
        self.days = spin("Days that pass", 1, 4000, 30)
        self.roll = button("&Roll the battles", self._roll, "dices")
        self._hint = label("Choose the rivals, and roll.", "faint")
        choices = form(("Battles each", self.battles), ("Days that pass", self.days))
        halves = row(
            column(self.who, choices, self.roll), column(self._hint, self.digest), spacing=14
        )
        halves.setStretch(1, 1)
        self.arrange(halves)
        self.resize(1060, 660)
        self.who.items.toggled.connect(self._choose)
        self.digest.items.toggled.connect(self._veto)
        self._refresh()

    def confirm(self) -> None:
        if self.batch is not None:
            self.batch.accept("Meanwhile")
            self.accept()

    def _choose(self, index: int, chosen: bool) -> None:
        id = self._rivals[index].id
        if chosen:
            self._chosen_ids.add(id)
        else:
            self._chosen_ids.discard(id)
        self._refresh()

    def _roll(self) -> None:
        ids = [rival.id for rival in self._rivals if rival.id in self._chosen_ids]
        campaign = self._document.campaign
        battles = off_screen_battles(campaign, ids, self.battles.value(), self.days.value())
        items = [BatchItem(battle, battle.can_happen) for battle in battles]
        self._run_batch(BatchRun(self._document, items, SetDate(battles[-1].day), obvious_answerer))

    def _veto(self, index: int, kept: bool) -> None:
        """Vetoes the battle in a row of the digest, or lifts its veto, and runs them all again."""
        if self.batch is not None:
            # The digest leaves out battles that could not happen, so rows and numbers differ.
            battle_number = list(self.batch.digest)[index]
            self.batch.vetoed ^= {battle_number}
            self._run_batch(self.batch)

    def _run_batch(self, batch: BatchRun) -> None:
        # If it is cancelled or fails, there is nothing to accept.
        self.batch = None
        with report_user_errors(self), progress(self, "Fighting…") as advance:
            batch.run(advance)
            self.batch = batch
        self._refresh()

    def _refresh(self) -> None:
        batch = self.batch
        self.who.show_items([self._rival_item(rival) for rival in self._rivals])
        battle_items = []
        if batch:
            for battle_number, lines in batch.digest.items():
                battle_items.append(_battle_item(lines, kept=battle_number not in batch.vetoed))
        self.digest.show_items(battle_items)
        self.roll.setEnabled(bool(self._chosen_ids))
        self.ok.setEnabled(batch is not None)
        if batch:
            self.ok.setDefault(True)
            self._hint.setText(
                "Untick a battle to veto it. That champion's later ones are worked out again."
            )
        else:
            self.roll.setDefault(True)

    def _rival_item(self, rival: ChaosCharacter) -> RichItem:
        lines = (line(rival.full_name, TextStyle.NAME), line(titles.rank(rival), TextStyle.FAINT))
        return RichItem(lines, ticked=rival.id in self._chosen_ids)


def _battle_item(events: Sequence[chronicle.ChronicleLine], kept: bool) -> RichItem:
    """Returns the digest's item for one battle. The first event is the battle itself."""
    battle, *results = events
    title = f"Day {battle.day}: {battle.who}  "
    if not kept:
        heading = RichLine(((title, TextStyle.FAINT), ("vetoed", TextStyle.ASIDE)))
        return RichItem((heading,), ticked=False)

    own_events = [event for event in results if event.about == battle.about]
    follower_texts = [f"{event.who}. {event.what}" for event in results if event not in own_events]
    # His own steps matter most, so it is his followers' that are cut short.
    room_for_followers = max(0, _MOST_LINES - len(own_events))
    hidden_count = len(follower_texts) - room_for_followers

    heading = RichLine(((title, TextStyle.ACCENT), ("", TextStyle.ASIDE)))
    _, _, summary = battle.what.partition(": ")
    lines = [heading, line(summary, TextStyle.BODY)]
    for event in own_events:
        lines.append(line(event.what, TextStyle.NAME, indented=True))
    for text in follower_texts[:room_for_followers]:
        lines.append(line(text, TextStyle.FAINT, indented=True))
    if hidden_count > 0:
        lines.append(line(f"And {hidden_count} more.", TextStyle.FAINT, indented=True))
    tooltip = "\n".join(follower_texts[:_MOST_TOOLTIP_LINES])
    return RichItem(tuple(lines), tooltip, ticked=True)
