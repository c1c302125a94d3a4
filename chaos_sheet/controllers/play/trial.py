"""Trying a piece of play on nobody in particular."""

from attrs import evolve

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.wizard_session import new_events
from chaos_sheet.domain.draft import Command, Draft
from chaos_sheet.domain.game import HistoryItem
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.procedure import play


def try_out(document: CampaignDocument, command: Command) -> list[tuple[str, HistoryItem]]:
    """Under the campaign's house rules, but with nobody of it."""
    draft = Draft(evolve(document.campaign, subjects={}, records=()), document.library)
    subject = play(command(draft), Seeded(document.random))
    return new_events(draft, draft.campaign(), subject)
