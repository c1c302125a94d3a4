"""Previews of a table: where a row leads for each god, and a trial on a sample champion."""

from attrs import frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.effects import ONE, ChooseFrom, RollOn, RunProcedure
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import ProcedureName
from chaos_sheet.domain.games.champions.rules.apply_effects import receive, roll_and_receive
from chaos_sheet.domain.games.champions.rules.companions import conclude_with_were_form
from chaos_sheet.domain.games.champions.rules.creation import create
from chaos_sheet.domain.games.champions.rules.origin import Origin
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.wfrp.effects import Conditional
from chaos_sheet.domain.wfrp.enums import NOTHING
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.outcomes import NextRoll
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import Effect, Entry, Row


def patrons(library: Library) -> list[tuple[str, str]]:
    """Returns a label and an id for each god that a table can be previewed for."""
    gods = library.find(table_ids.GODS)
    if not gods:
        return []
    return [(f"For a champion of {god.name}", god.id) for god in gods.entries]


def next_roll(library: Library, god: str, row: Row) -> NextRoll | None:
    """Returns where a row leads for this god's champion, if it is sure to make just one roll."""
    effects = [effect for effect in row.effects if not _is_for_another_god(effect, god)]
    tables = []
    for effect in effects:
        table = _table_rolled_on(library, god, effect)
        if table is not None:
            tables.append(table)
    if len(tables) != 1 or not tables[0]:
        return None
    return NextRoll(tables[0], passes_on=row.gives == NOTHING and len(effects) == 1)


def _is_for_another_god(effect: Effect, god: str) -> bool:
    if not isinstance(effect, Conditional) or effect.when is None:
        return False
    return not effect.when.allows_patron(god)


def _depends_only_on_patron(effect: Conditional) -> bool:
    return effect.when is None or effect.when.is_only_about_patron


def _table_rolled_on(library: Library, god: str, effect: Effect) -> str | None:
    """Returns the id of the table that an effect rolls on.

    The id is empty if the effect is not sure to roll exactly once, and None if it never rolls.
    """
    if isinstance(effect, RollOn | ChooseFrom):
        rolls_once = isinstance(effect, ChooseFrom) or effect.times == ONE
        return effect.table if rolls_once and _depends_only_on_patron(effect) else ""
    if isinstance(effect, RunProcedure) and effect.name is ProcedureName.GIFT_OF_THE_GODS:
        if not _depends_only_on_patron(effect):
            return ""
        patron = library.entry(f"{table_ids.GODS}/{god}", God)
        return patron.gifts or table_ids.REWARDS
    return None


@frozen
class Trial:
    """A command that gives a new champion one row or, if `entry` is None, a roll on the table."""

    god: str
    file: str
    entry: str | None

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = yield from create(draft, RULEBOOK, Origin(god=self.god, name="A sample champion"))
        draft.opened.clear()
        writer.begin("Try it")
        if self.entry is None:
            yield from roll_and_receive(writer, self.file)
        else:
            yield from receive(writer, draft.library.entry(f"{self.file}/{self.entry}", Entry))
        yield from conclude_with_were_form(writer)
        return writer.id
