"""The dialog that moves rivals on between games."""

from collections.abc import Iterable

from attrs import evolve
from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.meanwhile import MeanwhileRun, Played
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.world.digest import Consequence, EventDigest
from chaos_sheet.domain.games.champions.world.rivals import (
    free_champions,
    leaders_in_the_fight,
)
from chaos_sheet.domain.games.champions.world.turns import USUAL_DAYS
from chaos_sheet.ui.models.rich_items import RichItem, RichLine, TextStyle, line
from chaos_sheet.ui.text_size import pane_width
from chaos_sheet.ui.widgets.basics import button, column, label, row
from chaos_sheet.ui.widgets.fields import spin
from chaos_sheet.ui.widgets.forms import Dialog, form
from chaos_sheet.ui.widgets.messages import progress, report_user_errors
from chaos_sheet.ui.widgets.rich_list import RichList

_MOST_TURNS = 24
_BEFORE_ROLLING = "Each ticked rival makes one move a turn. Nothing changes until you accept."
_AFTER_ROLLING = "Untick an event to veto it, or pin a rival to save him. The rest is played again."


class MeanwhileDialog(Dialog):
    """A dialog that plays turns for the chosen rivals, and lets the GM veto any event.

    The campaign, pins included, does not change until the result is accepted.
    """

    def __init__(self, parent: QWidget, document: CampaignDocument) -> None:
        super().__init__(parent, "Meanwhile…", "&Accept")
        self._document = document
        self._campaign = document.campaign
        """The campaign with the pins that have been changed here."""
        self._rival_ids = [rival.id for rival in free_champions(self._campaign)]
        self._fighting_ids = leaders_in_the_fight(self._campaign)
        self._chosen_ids = set(self._rival_ids) - self._fighting_ids
        self._run: MeanwhileRun | None = None
        self._vetoed: set[int] = set()
        self.played: Played | None = None

        self.who = RichList("Rivals", gap=5, keeps_current=True)
        self.digest = RichList("Digest", gap=7)
        for view in (self.who, self.digest):
            view.setObjectName("framed")
        self.who.setFixedWidth(pane_width(300))
        self.pin = button("&Pin", self._toggle_pin)
        self.pin.setToolTip("A pinned champion is never killed or ended off the screen")
        self.turns = spin("Turns", 1, _MOST_TURNS, 1)
        self.days = spin("Days in a turn", 1, 4000, USUAL_DAYS)
        self.roll = button("&Roll", self._roll, "dices")
        self._hint = label(_BEFORE_ROLLING, "faint")
        choices = form(("Turns", self.turns), ("Days in a turn", self.days))
        halves = row(
            column(self.who, self.pin, choices, self.roll),
            column(self._hint, self.digest),
            spacing=14,
        )
        halves.setStretch(1, 1)
        self.arrange(halves)
        self.resize(1060, 660)
        self.who.items.toggled.connect(self._choose)
        self.digest.items.toggled.connect(self._veto)
        self._refresh()
        self.who.selectionModel().currentChanged.connect(self._update_pin_button)
        self.who.setCurrentIndex(self.who.items.index(0, 0))
        self.roll.setFocus()

    def confirm(self) -> None:
        if self.played is not None:
            self._document.commit("Meanwhile", Outcome(self.played.campaign, ""))
        else:
            self._document.commit("Change pins", Outcome(self._campaign, ""))
        self.accept()

    def _rival(self, index: int) -> ChaosCharacter:
        return self._campaign.get(self._rival_ids[index], ChaosCharacter)

    def _choose(self, index: int, chosen: bool) -> None:
        if chosen:
            self._chosen_ids.add(self._rival_ids[index])
        else:
            self._chosen_ids.discard(self._rival_ids[index])
        # What was rolled was for other rivals.
        self._run = None
        self._play()

    def _toggle_pin(self) -> None:
        rival = self._rival(self.who.currentIndex().row())
        self._campaign = self._campaign.with_subjects(evolve(rival, pinned=not rival.pinned))
        self._play()

    def _roll(self) -> None:
        document = self._document
        ids = [id for id in self._rival_ids if id in self._chosen_ids]
        turns = self.turns.value()
        days = self.days.value()
        self._run = MeanwhileRun(
            self._campaign, document.library, document.random, ids, turns, days
        )
        self._vetoed.clear()
        self._play()
        self.digest.scrollToTop()
        if self.played is not None:
            self.digest.setFocus()

    def _veto(self, index: int, kept: bool) -> None:
        if self.played is not None:
            # The digest leaves out moves that could not happen, so rows and numbers differ.
            number = list(self.played.events)[index]
            if kept:
                self._vetoed.discard(number)
            else:
                self._vetoed.add(number)
            self._play()

    def _play(self) -> None:
        # If it is cancelled or fails, there is nothing to accept.
        self.played = None
        if run := self._run:
            with report_user_errors(self), progress(self, "Meanwhile…", len(run.moves)) as advance:
                self.played = run.play(self._campaign, self._vetoed, advance)
        self._refresh()

    def _refresh(self) -> None:
        rivals = map(self._rival, range(len(self._rival_ids)))
        self.who.show_items([self._rival_item(rival) for rival in rivals])
        events = self.played.events if self.played else {}
        self.digest.show_items(
            [
                _event_item(self._campaign, event, kept=number not in self._vetoed)
                for number, event in events.items()
            ]
        )
        self._update_pin_button()
        self.roll.setEnabled(bool(self._chosen_ids))
        self.roll.setText("&Roll again" if self.played else "&Roll")
        self.ok.setEnabled(self.played is not None or self._campaign != self._document.campaign)
        default_button = self.ok if self.played else self.roll
        default_button.setDefault(True)
        self._hint.setText(_AFTER_ROLLING if self.played else _BEFORE_ROLLING)

    def _update_pin_button(self) -> None:
        index = self.who.currentIndex()
        self.pin.setEnabled(index.isValid())
        is_pinned = index.isValid() and self._rival(index.row()).pinned
        self.pin.setText("Un&pin this rival" if is_pinned else "&Pin this rival")

    def _rival_item(self, rival: ChaosCharacter) -> RichItem:
        rank = [(titles.rank(rival), TextStyle.FAINT)]
        if rival.pinned:
            rank.append(("  Pinned", TextStyle.ACCENT))
        lines = (line(rival.full_name, TextStyle.NAME), RichLine(tuple(rank)))
        if rival.id in self._fighting_ids:
            return RichItem((*lines, line("In the fight, and so left out.", TextStyle.ASIDE)))
        return RichItem(lines, ticked=rival.id in self._chosen_ids)


def _event_item(campaign: Campaign, event: EventDigest, kept: bool) -> RichItem:
    record = event.record
    title = f"{record.place}  "
    day = campaign.format_day(record.day)
    if not kept:
        heading = RichLine(((title, TextStyle.ASIDE), (f"{day}, vetoed", TextStyle.FAINT)))
        return RichItem((heading, line(record.text, TextStyle.FAINT)), ticked=False)
    heading = RichLine(((title, TextStyle.ACCENT), (day, TextStyle.FAINT)))
    rumour = ((f"{event.rumour_heading} ", TextStyle.FAINT), (event.rumour.text, TextStyle.ASIDE))
    lines = (
        heading,
        line(record.text, TextStyle.BODY),
        *map(_consequence_line, _by_person(event.consequences)),
        RichLine(rumour),
    )
    return RichItem(lines, ticked=True)


def _by_person(consequences: Iterable[Consequence]) -> list[Consequence]:
    """Returns one consequence for all that befell each person. A fate keeps a line to itself."""
    texts: dict[Consequence, list[str]] = {}
    for consequence in consequences:
        texts.setdefault(evolve(consequence, what=""), []).append(consequence.what)
    return [evolve(person, what=" ".join(whats)) for person, whats in texts.items()]


def _consequence_line(consequence: Consequence) -> RichLine:
    if consequence.is_minor:
        return line(str(consequence), TextStyle.FAINT, indented=True)
    style = TextStyle.ACCENT if consequence.is_fate else TextStyle.BODY
    runs = ((f"{consequence.who} — ", TextStyle.NAME), (consequence.what, style))
    return RichLine(runs, indented=True)
