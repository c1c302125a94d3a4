"""Moving the campaign's date."""

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.engine.procedure import Procedure


@frozen
class SetDate:
    """Sets the day, and has each game carry out whatever has fallen due by then."""

    day: int

    def __call__(self, draft: Draft) -> Procedure[str]:
        draft.base = evolve(draft.base, day=self.day)
        for game in GAMES.values():
            if game.new_day is not None:
                yield from game.new_day(draft)
        return next(iter(draft.writers), "")
