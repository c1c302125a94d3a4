"""Moving rivals on by battles fought off the screen."""

from collections.abc import Iterator, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.montage import Montage, Scene
from chaos_sheet.domain import chronicle
from chaos_sheet.domain.campaign import LAST_DAY, Campaign
from chaos_sheet.domain.champions.character import Character
from chaos_sheet.domain.champions.plays import NewDay, OffScreenBattle, with_heirs
from chaos_sheet.domain.champions.sheets import titles
from chaos_sheet.ui.models.passages import Line, Passage, Voice, line
from chaos_sheet.ui.widgets.basics import button, column, label, row
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.messages import progress, reporting
from chaos_sheet.ui.widgets.passage_list import PassageList

_MOST_LINES = 9


def rivals(campaign: Campaign) -> Iterator[Character]:
    return (
        each
        for each in campaign.under(None)
        if isinstance(each, Character) and each.can_be_rewarded
    )


def _fights_on(id: str, campaign: Campaign) -> bool:
    return campaign.get(id, Character).can_be_rewarded


class Meanwhile(Dialog):
    def __init__(self, parent: QWidget, desk: Desk) -> None:
        super().__init__(parent, "Meanwhile…", "&Accept")
        self._desk, self._rivals = desk, list(rivals(desk.campaign))
        self._chosen = {each.id for each in self._rivals}
        self.montage: Montage | None = None
        self.who, self.digest = PassageList("Rivals", gap=5), PassageList("Digest", gap=7)
        for each in (self.who, self.digest):
            each.setObjectName("framed")
        self.who.setFixedWidth(300)
        self.battles, self.days = (
            spin("Battles each", 1, 12, 2),
            spin("Days that pass", 1, 4000, 30),
        )
        self.roll = button("&Roll the battles", self._roll, "dices")
        self._hint = label("Choose the rivals, and roll.", "faint")
        choices = form(("Battles each", self.battles), ("Days that pass", self.days))
        halves = row(
            column(self.who, choices, self.roll), column(self._hint, self.digest), spacing=14
        )
        halves.setStretch(1, 1)
        self.arrange(halves)
        self.resize(1060, 660)
        self.who.passages.toggled.connect(self._choose)
        self.digest.passages.toggled.connect(self._veto)
        self._show()

    def confirm(self) -> None:
        if self.montage is not None:
            self.montage.accept("Meanwhile")
            self.accept()

    def _choose(self, number: int, chosen: bool) -> None:
        id = self._rivals[number].id
        self._chosen = self._chosen | {id} if chosen else self._chosen - {id}
        self._show()

    def _roll(self) -> None:
        today, battles = self._desk.campaign.day, self.battles.value()
        days = [
            min(today + self.days.value() * (n + 1) // battles, LAST_DAY) for n in range(battles)
        ]
        ids = [each.id for each in self._rivals if each.id in self._chosen]
        scenes = [
            Scene(OffScreenBattle(id, day), partial(_fights_on, id)) for day in days for id in ids
        ]
        self._play(Montage(self._desk, scenes, NewDay(days[-1]), with_heirs))

    def _veto(self, number: int, kept: bool) -> None:
        if self.montage is not None:
            self.montage.vetoed ^= {list(self.montage.digest)[number]}
            self._play(self.montage)

    def _play(self, montage: Montage) -> None:
        # If it is cancelled or fails, there is nothing to accept.
        self.montage = None
        with reporting(self), progress(self, "Fighting…") as advance:
            montage.play(advance)
            self.montage = montage
        self._show()

    def _show(self) -> None:
        def rival(each: Character) -> Passage:
            lines = line(each.full_name, Voice.NAME), line(titles.rank(each), Voice.FAINT)
            return Passage(lines, ticked=each.id in self._chosen)

        montage = self.montage
        self.who.show_passages([rival(each) for each in self._rivals])
        told = (
            [_passage(lines, n not in montage.vetoed) for n, lines in montage.digest.items()]
            if montage
            else []
        )
        self.digest.show_passages(told)
        self.roll.setEnabled(bool(self._chosen))
        self.ok.setEnabled(montage is not None)
        (self.ok if montage else self.roll).setDefault(True)
        if montage:
            self._hint.setText("Untick a battle to veto it. His later ones are worked out again.")


def _passage(lines: Sequence[chronicle.Line], kept: bool) -> Passage:
    first, *rest = lines
    head = Line(
        (
            (f"Day {first.day}: {first.who}  ", Voice.ACCENT if kept else Voice.FAINT),
            ("" if kept else "vetoed", Voice.ASIDE),
        )
    )
    if not kept:
        return Passage((head,), ticked=False)
    # His own steps matter most, so it is his followers' that are cut short.
    own = [each for each in rest if each.about == first.about]
    others = [each for each in rest if each not in own]
    shown = others[: max(0, _MOST_LINES - len(own))]
    told = [line(first.what.partition(": ")[2], Voice.BODY)]
    told += [line(each.what, Voice.NAME, indented=True) for each in own]
    told += [line(f"{each.who}. {each.what}", Voice.FAINT, indented=True) for each in shown]
    told += [line(f"And {len(others) - len(shown)} more.", Voice.FAINT, True)] * (
        len(shown) < len(others)
    )
    return Passage(
        (head, *told), "\n".join(f"{each.who}. {each.what}" for each in others[:40]), ticked=True
    )
