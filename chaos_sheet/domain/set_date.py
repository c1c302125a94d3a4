"""Moving the campaign's date."""

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.registry import GAMES, games_in
from chaos_sheet.engine.procedure import Procedure


@frozen
class SetDate:
    """A command that sets the day, and has each game carry out whatever has fallen due.

    It returns the id of the first subject to whom something happened, or "".
    """

    day: int
    start_from: Campaign | None = None
    """For a correction: the campaign as it was before the date was last moved too far."""

    def __call__(self, draft: Draft) -> Procedure[str]:
        draft.rebase(evolve(self.start_from or draft.base, day=self.day))
        for game in games_in(draft.base):
            yield from GAMES[game].history.new_day(draft)
        for id, writer in draft.writers.items():
            if writer.snapshot().steps[-1].seq in draft.opened:
                return id
        return ""
