"""A trial run of a command, which leaves the campaign unchanged."""

from attrs import evolve

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.wizard_session import new_events
from chaos_sheet.domain.draft import Command, Draft
from chaos_sheet.domain.game import HistoryItem
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.engine.procedure import run_to_end


def try_out(document: CampaignDocument, command: Command) -> list[tuple[str, HistoryItem]]:
    """Runs a command and returns the steps that it wrote, as `new_events` gives them.

    It runs under the campaign's house rules, but without any of the campaign's subjects.
    """
    draft = Draft(evolve(document.campaign, subjects={}, records=()), document.library)
    subject = run_to_end(command(draft), Seeded(document.random))
    return new_events(draft, draft.campaign(), subject)
