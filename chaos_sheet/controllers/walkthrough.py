"""A piece of play that the GM answers himself. Nothing touches the campaign until `finish`."""

from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.rolling import Outcome
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Draft, Play
from chaos_sheet.domain.game import Event
from chaos_sheet.domain.games import game_of
from chaos_sheet.domain.sheet import Sheet, Use
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.sitting import Sitting


class Walkthrough:
    def __init__(self, desk: Desk, title: str, piece: Play) -> None:
        self.title = title
        self._desk, self._piece = desk, piece
        self.sitting = Sitting(self._start, desk.random, lambda: len(self._draft.opened))

    @property
    def library(self) -> Library:
        """The tables that are in use now."""
        return self._desk.library

    def preview(self) -> tuple[Sheet | None, list[tuple[str, Event]]]:
        """The main subject's sheet so far, and each new step with the name of any other's."""
        draft, campaign = self._draft, self._draft.campaign()
        main = draft.focus or next(iter(draft.writers), None)
        sheet = (
            game_of(campaign.subjects[main]).sheet(campaign, main, Use.STAT_BLOCK) if main else None
        )
        return sheet, new_events(draft, campaign, main)

    def finish(self) -> None:
        outcome = Outcome(self._draft.campaign(), self.sitting.run.result, self._piece)
        self._desk.commit(self.title, outcome)

    def _start(self) -> Procedure[str]:
        self._draft = Draft(self._desk.campaign, self._desk.library)
        return self._piece(self._draft)


def new_events(draft: Draft, campaign: Campaign, main: str | None) -> list[tuple[str, Event]]:
    """The steps written in a draft, each with whose it is unless it is the main subject's."""
    events = []
    for id in draft.writers:
        subject = campaign.subjects[id]
        if subject is not draft.base.subjects.get(id):
            game = game_of(subject)
            whose = "" if id == main else game.listing(campaign, id).title
            events += [(whose, e) for e in game.history(campaign, id) if e.seq in draft.opened]
    return sorted(events, key=lambda told: told[1].seq)
