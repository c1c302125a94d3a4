"""Trying a piece of play on nobody in particular."""

from attrs import evolve

from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.walkthrough import new_events
from chaos_sheet.domain.draft import Draft, Play
from chaos_sheet.domain.game import Event
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.procedure import play


def try_out(desk: Desk, piece: Play) -> list[tuple[str, Event]]:
    """Under the campaign's house rules, but with nobody of it."""
    draft = Draft(evolve(desk.campaign, subjects={}, records=()), desk.library)
    subject = play(piece(draft), Seeded(desk.random))
    return new_events(draft, draft.campaign(), subject)
