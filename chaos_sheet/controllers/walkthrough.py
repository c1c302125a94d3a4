"""A piece of play that the GM answers himself. Nothing touches the campaign until `finish`."""

from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.rolling import Outcome
from chaos_sheet.domain.draft import Draft, Play
from chaos_sheet.domain.game import Event
from chaos_sheet.domain.games import game_of
from chaos_sheet.domain.sheet import Sheet
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.sitting import Sitting


class Walkthrough:
    def __init__(self, desk: Desk, title: str, piece: Play) -> None:
        self.title = title
        self._desk, self._piece = desk, piece
        self.sitting = Sitting(self._start, desk.random)

    def preview(self) -> tuple[Sheet | None, list[tuple[str, Event]]]:
        """The main subject's sheet so far, and each new step with the name of any other's."""
        campaign, ids = self._draft.campaign(), list(self._draft.writers)
        events = []
        for id in ids:
            game = game_of(campaign.subjects[id])
            whose = "" if id == ids[0] else game.listing(campaign, id).title
            new = (e for e in game.history(campaign, id) if e.seq > self._draft.base.sequence)
            events += [(whose, event) for event in new]
        sheet = game_of(campaign.subjects[ids[0]]).sheet(campaign, ids[0]) if ids else None
        return sheet, sorted(events, key=lambda told: told[1].seq)

    def finish(self) -> None:
        self._desk.commit(self.title, Outcome(self._draft.campaign(), self.sitting.run.result))

    def _start(self) -> Procedure[str]:
        self._draft = Draft(self._desk.campaign, self._desk.library)
        return self._piece(self._draft)
