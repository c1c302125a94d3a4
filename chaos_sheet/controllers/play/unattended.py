"""Playing a procedure through with nobody watching."""

from collections.abc import Callable
from typing import Protocol

from attrs import field, frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Command, Draft
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Answerer, Procedure, play
from chaos_sheet.errors import UserError

MAX_ATTEMPTS = 1_000


@frozen
class Outcome:
    campaign: Campaign
    subject: str
    play: Command | None = field(default=None, eq=False)
    """What led to it."""


class CommandWithGoal(Protocol):
    """A piece of play that is wanted to end a certain way."""

    def __call__(self, draft: Draft) -> Procedure[str]: ...

    def is_met_by(self, campaign: Campaign, id: str) -> bool: ...


def run_unattended(
    command: Command, campaign: Campaign, library: Library, answerer: Answerer
) -> Outcome:
    draft = Draft(campaign, library)
    subject = play(command(draft), answerer)
    return Outcome(draft.campaign(), subject, command)


def run_until_goal_met(
    wish: CommandWithGoal,
    campaign: Campaign,
    library: Library,
    answerer: Answerer,
    after_failure: Callable[[], object] = lambda: None,
) -> Outcome:
    for _ in range(MAX_ATTEMPTS):
        outcome = run_unattended(wish, campaign, library, answerer)
        if wish.is_met_by(outcome.campaign, outcome.subject):
            return outcome
        after_failure()
    raise UserError(
        f"None of {MAX_ATTEMPTS:,} careers went as asked. Try fewer rewards, or another fate."
    )
