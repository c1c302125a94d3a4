"""Functions that run a command to its end without asking the GM anything."""

from collections.abc import Callable
from typing import Protocol

from attrs import field, frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.draft import Command, Draft
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Answerer, Procedure, run_to_end
from chaos_sheet.errors import UserError

MAX_ATTEMPTS = 1_000


@frozen
class Outcome:
    """The campaign after a change, with the id of the subject that it was about, or ""."""

    campaign: Campaign
    subject: str
    command: Command | None = field(default=None, eq=False)
    """The command that made the change, if one did."""


class CommandWithGoal(Protocol):
    """A command that is meant to end in a certain way, and can tell whether it did."""

    def __call__(self, draft: Draft) -> Procedure[str]: ...

    def is_met_by(self, campaign: Campaign, id: str) -> bool: ...


def run_unattended(
    command: Command, campaign: Campaign, library: Library, answerer: Answerer
) -> Outcome:
    """Runs a command with `answerer` answering its questions, and returns the outcome."""
    draft = Draft(campaign, library)
    subject = run_to_end(command(draft), answerer)
    return Outcome(draft.campaign(), subject, command)


def run_until_goal_met(
    command: CommandWithGoal,
    campaign: Campaign,
    library: Library,
    answerer: Answerer,
    after_failure: Callable[[], object] = lambda: None,
) -> Outcome:
    """Returns the first outcome that meets the command's goal.

    Every attempt starts from `campaign`. Raises `UserError` after `MAX_ATTEMPTS` failures.
    """
    for _ in range(MAX_ATTEMPTS):
        outcome = run_unattended(command, campaign, library, answerer)
        if command.is_met_by(outcome.campaign, outcome.subject):
            return outcome
        after_failure()
    raise UserError(
        f"None of {MAX_ATTEMPTS:,} careers went as asked. Try fewer rewards, or another fate."
    )
