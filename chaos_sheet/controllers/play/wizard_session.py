"""A piece of play that the GM answers himself. Nothing touches the campaign until `finish`."""

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Command, Draft
from chaos_sheet.domain.game import HistoryItem
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.sheets.blocks import Sheet, SheetPurpose
from chaos_sheet.engine.interactive_run import InteractiveRun
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure


class WizardSession:
    def __init__(self, document: CampaignDocument, title: str, command: Command) -> None:
        self.title = title
        self._document = document
        self._command = command
        self.interactive_run = InteractiveRun(
            self._start, document.random, lambda: len(self._draft.opened)
        )

    @property
    def library(self) -> Library:
        """The tables that are in use now."""
        return self._document.library

    def preview(self) -> tuple[Sheet | None, list[tuple[str, HistoryItem]]]:
        """The main subject's sheet so far, and each new step with the name of any other's."""
        draft = self._draft
        campaign = self._draft.campaign()
        main = draft.focus or next(iter(draft.writers), None)
        sheet = (
            game_of(campaign.subjects[main]).sheets.sheet(campaign, main, SheetPurpose.STAT_BLOCK)
            if main
            else None
        )
        return sheet, new_events(draft, campaign, main)

    def finish(self) -> None:
        outcome = Outcome(self._draft.campaign(), self.interactive_run.run.result, self._command)
        self._document.commit(self.title, outcome)

    def _start(self) -> Procedure[str]:
        self._draft = Draft(self._document.campaign, self._document.library)
        return self._command(self._draft)


def new_events(draft: Draft, campaign: Campaign, main: str | None) -> list[tuple[str, HistoryItem]]:
    """The steps written in a draft, each with whose it is unless it is the main subject's."""
    events = []
    for id in draft.writers:
        subject = campaign.subjects[id]
        if subject is not draft.base.subjects.get(id):
            game = game_of(subject)
            whose = "" if id == main else game.sheets.listing(campaign, id).title
            events += [
                (whose, e) for e in game.history.items(campaign, id) if e.seq in draft.opened
            ]
    return sorted(events, key=lambda told: told[1].seq)
