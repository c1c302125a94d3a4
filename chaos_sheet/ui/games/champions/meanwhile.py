"""Moving rivals on by battles fought off the screen."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.batch_run import BatchItem, BatchRun
from chaos_sheet.domain.calendar import SetDate
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.commands.career import (
    free_champions,
    off_screen_battles,
    with_heirs,
)
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.history import chronicle
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, line
from chaos_sheet.ui.widgets.basics import button, column, label, row
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.messages import progress, reporting
from chaos_sheet.ui.widgets.rich_list import RichList

_MOST_LINES = 9


class Meanwhile(Dialog):
    def __init__(self, parent: QWidget, document: CampaignDocument) -> None:
        super().__init__(parent, "Meanwhile…", "&Accept")
        self._document = document
        self._rivals = list(free_champions(document.campaign))
        self._chosen = {each.id for each in self._rivals}
        self.batch: BatchRun | None = None
        self.who = RichList("Rivals", gap=5)
        self.digest = RichList("Digest", gap=7)
        for each in (self.who, self.digest):
            each.setObjectName("framed")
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
        self._show()

    def confirm(self) -> None:
        if self.batch is not None:
            self.batch.accept("Meanwhile")
            self.accept()

    def _choose(self, number: int, chosen: bool) -> None:
        id = self._rivals[number].id
        self._chosen = self._chosen | {id} if chosen else self._chosen - {id}
        self._show()

    def _roll(self) -> None:
        ids = [rival.id for rival in self._rivals if rival.id in self._chosen]
        campaign = self._document.campaign
        battles = off_screen_battles(campaign, ids, self.battles.value(), self.days.value())
        items = [BatchItem(battle, battle.can_happen) for battle in battles]
        self._play(BatchRun(self._document, items, SetDate(battles[-1].day), with_heirs))

    def _veto(self, number: int, kept: bool) -> None:
        if self.batch is not None:
            self.batch.vetoed ^= {list(self.batch.digest)[number]}
            self._play(self.batch)

    def _play(self, batch: BatchRun) -> None:
        # If it is cancelled or fails, there is nothing to accept.
        self.batch = None
        with reporting(self), progress(self, "Fighting…") as advance:
            batch.play(advance)
            self.batch = batch
        self._show()

    def _show(self) -> None:
        def rival(each: ChaosCharacter) -> RichItem:
            lines = line(each.full_name, TextStyle.NAME), line(titles.rank(each), TextStyle.FAINT)
            return RichItem(lines, ticked=each.id in self._chosen)

        batch = self.batch
        self.who.show_items([rival(each) for each in self._rivals])
        told = (
            [_item(lines, n not in batch.vetoed) for n, lines in batch.digest.items()]
            if batch
            else []
        )
        self.digest.show_items(told)
        self.roll.setEnabled(bool(self._chosen))
        self.ok.setEnabled(batch is not None)
        (self.ok if batch else self.roll).setDefault(True)
        if batch:
            self._hint.setText("Untick a battle to veto it. His later ones are worked out again.")


def _item(lines: Sequence[chronicle.ChronicleLine], kept: bool) -> RichItem:
    first, *rest = lines
    head = RichLine(
        (
            (f"Day {first.day}: {first.who}  ", TextStyle.ACCENT if kept else TextStyle.FAINT),
            ("" if kept else "vetoed", TextStyle.ASIDE),
        )
    )
    if not kept:
        return RichItem((head,), ticked=False)
    # His own steps matter most, so it is his followers' that are cut short.
    own = [each for each in rest if each.about == first.about]
    others = [each for each in rest if each not in own]
    shown = others[: max(0, _MOST_LINES - len(own))]
    told = [line(first.what.partition(": ")[2], TextStyle.BODY)]
    told += [line(each.what, TextStyle.NAME, indented=True) for each in own]
    told += [line(f"{each.who}. {each.what}", TextStyle.FAINT, indented=True) for each in shown]
    told += [line(f"And {len(others) - len(shown)} more.", TextStyle.FAINT, True)] * (
        len(shown) < len(others)
    )
    return RichItem(
        (head, *told), "\n".join(f"{each.who}. {each.what}" for each in others[:40]), ticked=True
    )
