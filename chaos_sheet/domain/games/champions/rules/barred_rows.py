"""The rows of a table that a character may not take, and that are rolled again."""

from functools import lru_cache

from chaos_sheet.domain.games.champions.effects import Follower, RollOn, RunProcedure
from chaos_sheet.domain.games.champions.enums import ProcedureName
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.effects import Attack
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import limits_reached
from chaos_sheet.engine.tables import Entry, Table

_BRING_FOLLOWERS = (ProcedureName.STEED, ProcedureName.HOUNDS, ProcedureName.SPAWN_PACK)
_DUPLICATE = RunProcedure(name=ProcedureName.DUPLICATE)


def barred(writer: CharacterWriter, table: Table) -> dict[str, str]:
    """Returns the reason, by row id, for each row of a table that he may not take."""
    held = writer.state.held
    reasons: dict[str, str] = {}
    if table.limited_rows:
        reasons = limits_reached(table, lambda row: held.get(row.ref, 0))
    unsuitable = _beyond_the_limit_on_followers(writer, table)
    two_handed = _two_handed_forms(table)
    if two_handed and (cause := Body(writer.state).why_one_hand()):
        unsuitable |= dict.fromkeys(two_handed, f"It needs the hand lost to {cause}.")
    if unsuitable and len(unsuitable) < len(table.entries):
        reasons |= unsuitable
    if writer.house.never:
        for row in table.entries:
            if row.ref in writer.house.never:
                reasons[row.id] = f"{row.name} is never accepted in this campaign."
    return reasons


def _beyond_the_limit_on_followers(writer: CharacterWriter, table: Table) -> dict[str, str]:
    room = writer.room_for_followers
    if room is None:
        return {}
    cannot_double = writer.leader is not None and writer.state.count > room
    reasons = {}
    for row in table.entries:
        would_double = cannot_double and _DUPLICATE in row.effects
        if would_double or (room == 0 and _brings_followers(row, writer.library)):
            reasons[row.id] = "The retinue has no room for more."
    return reasons


def _brings_followers(row: Entry, library: Library, look_further: bool = True) -> bool:
    """Returns whether a row always brings followers, itself or by the table that it rolls on."""
    for effect in row.effects:
        match effect:
            case Follower():
                return True
            case RunProcedure() if effect.name in _BRING_FOLLOWERS:
                return True
            case RollOn() if look_further and (table := library.find(effect.table)):
                if all(_brings_followers(next_row, library, False) for next_row in table.entries):
                    return True
    return False


@lru_cache(maxsize=256)
def _two_handed_forms(table: Table) -> list[str]:
    """Returns the ids of the rows that are two-handed forms of a gifted weapon."""
    return [
        row.id
        for row in table.entries
        if row.gives in ("", Kind.DETAIL)
        and any(isinstance(effect, Attack) and effect.two_handed for effect in row.effects)
    ]
