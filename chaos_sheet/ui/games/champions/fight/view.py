"""The fight screen."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.fights import FightController
from chaos_sheet.domain.wfrp.fight import turns
from chaos_sheet.domain.wfrp.fight.wording import name_of
from chaos_sheet.domain.words import count
from chaos_sheet.ui.games.champions.battle_form import BattleForm
from chaos_sheet.ui.games.champions.fight.adviser import ThreatAdviser
from chaos_sheet.ui.shell.game_plugin import View
from chaos_sheet.ui.widgets.basics import button, column, label, row
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.painted import Heading

if TYPE_CHECKING:
    from chaos_sheet.ui.games.champions.fight.play_page import PlayPage
    from chaos_sheet.ui.games.champions.fight.setup_page import SetupPage

FIGHT = "Fight"


class FightView(View):
    """The campaign's fight: who is there until it begins, and then its play."""

    has_button = False
    print_layout = "Fight sheet"

    def __init__(self, document: CampaignDocument, adviser: ThreatAdviser) -> None:
        super().__init__()
        self._document = document
        self._adviser = adviser
        self.fights = FightController(document)
        self.heading = Heading(scale=1.8)
        self.who = button("Who is there", self.refresh, "users")
        self.who.setCheckable(True)
        self.play_out = button("Play it out", self._play_out, "fast-forward")
        self.play_out.setToolTip("Roll the rest of the fight for both sides")
        self.call_off = button("Call it off", self.fights.call_off)
        self.call_off.setToolTip("Empty the fight, and record nothing")
        self.end = button("End the fight…", self._end)
        self.begin = button("&Begin", self._begin, style="primary")
        self.one_side_note = label("Nobody is on the other side. Add them in “Who is there”.")
        self._pages = QStackedWidget()
        header = row(self.heading, self.who, self.play_out, self.call_off, self.end, self.begin)
        header.setStretch(0, 1)
        self.setLayout(column(header, self.one_side_note, self._pages, margin=10, spacing=6))
        # Its own least width would squeeze the tree and the history beside every sheet.
        self.setMinimumWidth(600)

    @cached_property
    def setup(self) -> "SetupPage":
        from chaos_sheet.controllers.play.worker import start_worker
        from chaos_sheet.ui.games.champions.fight.setup_page import SetupPage

        start_worker()
        page = SetupPage(self.fights, self._adviser)
        page.panel.party.people_added.connect(self._bring_new_party)
        self._pages.addWidget(page)
        return page

    @cached_property
    def play(self) -> "PlayPage":
        from chaos_sheet.ui.games.champions.fight.play_page import PlayPage

        page = PlayPage(self.fights)
        page.end_wanted.connect(self._end)
        self._pages.addWidget(page)
        return page

    def refresh(self) -> None:
        fight = self.fights.fight
        has_begun = fight.round > 0 and bool(fight.combatants)
        if not has_begun:
            self.who.setChecked(False)
        for control in (self.who, self.play_out, self.end):
            control.setVisible(has_begun)
        self.begin.setVisible(not has_begun)
        self.begin.setEnabled(bool(fight.combatants))
        self.call_off.setEnabled(bool(fight.combatants))
        page: SetupPage | PlayPage
        if has_begun and not self.who.isChecked():
            table = self.fights.table()
            acting = f": {name_of(table.acting)}" if table.acting else ""
            self.heading.set_text(f"Round {fight.round}{acting}")
            has_two_sides = len({model.side for model in table.everyone}) > 1
            self.play_out.setEnabled(has_two_sides and not turns.is_over(table))
            self.one_side_note.setVisible(not has_two_sides)
            page = self.play
            page.show_fight(table)
        else:
            there = f": {count(len(fight.combatants), 'combatant')}" if fight.combatants else "?"
            self.heading.set_text(f"Who is there{there}")
            self.one_side_note.hide()
            page = self.setup
            page.refresh()
        if page is not self._pages.currentWidget():
            self._pages.setCurrentWidget(page)
            page.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if page := self._pages.currentWidget():
            page.setFocus()

    def _bring_new_party(self) -> None:
        self.fights.bring_party()
        # The window has turned to the sheet of someone who was pasted in.
        if not self.isVisible():
            self.view_wanted.emit(FIGHT)

    def _begin(self) -> None:
        self.fights.act("Begin the fight", turns.begin)

    def _play_out(self) -> None:
        from chaos_sheet.domain.wfrp.fight.actions import play_out

        self.fights.act("Play out the fight", play_out)
        # The button is now disabled, and would pass the focus on to Call it off.
        self.play.setFocus()

    def _end(self) -> None:
        with report_user_errors(self, "The fight cannot be recorded."):
            form = BattleForm(self, self._document, self.fights.ending())
            form.accepted.connect(lambda: self.subject_wanted.emit(""))
            form.open()
