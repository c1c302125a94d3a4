"""The state behind the wizard, in which the GM answers a command's questions himself."""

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
from chaos_sheet.engine.tables import Table


class WizardSession:
    """One command being run in the wizard. Nothing touches the campaign until `finish`."""

    def __init__(
        self, document: CampaignDocument, title: str, command: Command, only_choices: bool = False
    ) -> None:
        self.title = title
        self._document = document
        self._command = command
        self.interactive_run = InteractiveRun(
            self._start, document.random, lambda: len(self._draft.opened), only_choices
        )

    @property
    def library(self) -> Library:
        """Returns the tables that are in use now."""
        return self._document.library

    @property
    def table(self) -> Table | None:
        """Returns the table on which the pending dice will be read, if the request has none."""
        return self._draft.table

    def part_sheet(self) -> Sheet | None:
        """Returns the sheet of the one model that is being asked about, if there is one."""
        draft = self._draft
        if draft.focus is None or draft.part is None or self.interactive_run.pending is None:
            return None
        campaign = draft.campaign()
        game = game_of(campaign.subjects[draft.focus])
        return game.sheets.part_sheet(campaign, draft.focus, draft.part)

    def preview(self) -> tuple[Sheet | None, list[tuple[str, HistoryItem]]]:
        """Returns the main subject's sheet so far, if there is one, and the `new_events`."""
        draft = self._draft
        campaign = draft.campaign()
        main_id = draft.focus or next(iter(draft.writers), None)
        sheet = self.part_sheet()
        if main_id and sheet is None:
            game = game_of(campaign.subjects[main_id])
            sheet = game.sheets.sheet(campaign, main_id, SheetPurpose.STAT_BLOCK)
        return sheet, new_events(draft, campaign, main_id)

    def finish(self) -> None:
        """Commits the finished command as one undo step."""
        outcome = Outcome(self._draft.campaign(), self.interactive_run.run.result, self._command)
        self._document.commit(self.title, outcome)

    def _start(self) -> Procedure[str]:
        """Starts the command, or starts it again, on a fresh draft."""
        self._draft = Draft(self._document.campaign, self._document.library)
        return self._command(self._draft)


def new_events(
    draft: Draft, campaign: Campaign, main_id: str | None
) -> list[tuple[str, HistoryItem]]:
    """Returns the steps written in a draft, in order, as pairs of a subject's title and a step.

    The title is "" for the main subject's steps.
    """
    events = []
    for id in draft.writers:
        subject = campaign.subjects[id]
        if subject is draft.base.subjects.get(id):
            continue
        game = game_of(subject)
        title = "" if id == main_id else game.sheets.listing(campaign, id).title
        for item in game.history.items(campaign, id):
            if item.seq in draft.opened:
                events.append((title, item))
    return sorted(events, key=lambda event: event[1].seq)
