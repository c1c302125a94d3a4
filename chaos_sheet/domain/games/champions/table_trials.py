"""Where a row leads for each god's champion, and trying it on a sample champion."""

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.effects import ONE, ChooseFrom, RollOn, RunProcedure
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import Named
from chaos_sheet.domain.games.champions.rules.apply_effects import receive, roll_and_receive
from chaos_sheet.domain.games.champions.rules.companions import end_boon
from chaos_sheet.domain.games.champions.rules.creation import Origin, create
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.wfrp.effects import Conditional
from chaos_sheet.domain.wfrp.enums import NOTHING
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.outcomes import Onward
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import Effect, Entry, Row


def patrons(library: Library) -> list[tuple[str, str]]:
    gods = library.find(table_ids.GODS)
    return [(f"For a champion of {god.name}", god.id) for god in (gods.entries if gods else ())]


def onward(library: Library, god: str, row: Row) -> Onward | None:
    """Where a row leads for this god's champion, if it is sure to make just one more roll."""
    rolls = [t for effect in row.effects if (t := _rolls_on(library, god, effect)) is not None]
    if len(rolls) != 1 or not rolls[0]:
        return None
    return Onward(rolls[0], passes_on=row.gives == NOTHING and len(_for_god(row, god)) == 1)


def _for_god(row: Row, god: str) -> list[Effect]:
    return [effect for effect in row.effects if not _is_for_another(effect, god)]


def _is_for_another(effect: Effect, god: str) -> bool:
    when = effect.when if isinstance(effect, Conditional) else None
    return when is not None and (
        god in when.not_patron or bool(when.patron and god not in when.patron)
    )


def _rolls_on(library: Library, god: str, effect: Effect) -> str | None:
    """A table's id; empty if it rolls, but not surely once; None if it does not roll."""
    if _is_for_another(effect, god) or not isinstance(effect, Conditional):
        return None
    when = effect.when and evolve(effect.when, patron=(), not_patron=())
    sure = when is None or when == type(when)()
    if isinstance(effect, RollOn | ChooseFrom):
        return effect.table if sure and getattr(effect, "times", ONE) == ONE else ""
    if isinstance(effect, RunProcedure) and effect.name is Named.GIFT_OF_THE_GODS:
        return (
            (library.entry(f"{table_ids.GODS}/{god}", God).gifts or table_ids.REWARDS)
            if sure
            else ""
        )
    return None


@frozen
class Trial:
    """Give a newly marked champion one row, or one roll on a table."""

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
        yield from end_boon(writer)
        return writer.id
