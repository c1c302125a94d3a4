"""Finding the table on which a character can roll in place of a row that it no longer has."""

from collections.abc import Iterator

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.history.rule_updates import Outdated
from chaos_sheet.domain.wfrp.character import Character
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Row, Table

ROLLED_AGAIN = "Rolled on the new table"
"""The title of the step that records such a roll."""


def table_to_roll_on(change: Outdated, campaign: Campaign, library: Library) -> Table | None:
    """Returns the table that a held row has gone from, if its holder can roll there again.

    Only a character can, since only his steps can be taken apart. A row that is merely in a pack
    which is off or missing has not gone.
    """
    old = change.old
    is_character = isinstance(campaign.subjects[change.subject], Character)
    if change.new is not None or not is_character or not isinstance(old, Row):
        return None
    table = library.find(old.home)
    if isinstance(table, Table) and library.why_absent(old.home, old.id) is None:
        return table
    return None


def results_since(campaign: Campaign, seq: int) -> Iterator[str]:
    """Yields a line for each such roll that was made after the step numbered `seq`."""
    for character in campaign.every(Character):
        for step in character.steps:
            if step.seq > seq and step.occasion == ROLLED_AGAIN:
                yield f"{character.name}: {step.notes[0]}"
