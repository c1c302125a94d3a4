"""Rolling on a table again, in place of a row that has gone from it."""

from itertools import pairwise

from chaos_sheet.domain.games.champions.rules.apply_effects import roll_and_receive
from chaos_sheet.domain.games.champions.rules.fates import conclude
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.games.champions.steps import CountGift, Step
from chaos_sheet.domain.wfrp.enums import GIFTS
from chaos_sheet.domain.wfrp.operations import Change, Gain, Lose, Operation
from chaos_sheet.domain.wfrp.state import Holding
from chaos_sheet.domain.wfrp.vanished_rows import ROLLED_AGAIN
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import Entry


def roll_in_place_of(writer: CharacterWriter, old: Entry) -> Procedure[None]:
    """Takes away each holding of the row, with its parts and its changes, and rolls for another."""
    ids = [holding.id for holding in writer.state.holdings.values() if holding.rule == old]
    for id in ids:
        # It may have gone with an earlier one, as a part of it.
        if holding := writer.state.holdings.get(id):
            yield from _replace(writer, holding, old)


def _replace(writer: CharacterWriter, holding: Holding, old: Entry) -> Procedure[None]:
    origin = next(
        step for step in writer.snapshot().steps if any(_gains(op, holding) for op in step.ops)
    )
    was_counted = _was_counted(origin, holding)
    parent = writer.state.holdings.get(holding.within or 0)
    because = writer.state.root(parent).name if parent else ""
    context = Context(because, holding.within, counts=was_counted or holding.kind not in GIFTS)
    _take_back_changes(writer, {holding.id, *(part.id for part in writer.state.parts(holding))})

    # With that as its cause, removing the reward that gave the old row takes the new one too.
    writer.begin(ROLLED_AGAIN, origin.seq)
    writer.do(Lose(holding.id))
    if was_counted:
        writer.do(CountGift(-1))
    yield from roll_and_receive(writer, old.home, context)
    rolled = next(throw for throw in writer.step.throws if not throw.set_aside)
    writer.step.notes.insert(0, f"{rolled.result} takes the place of {old.name}.")
    yield from conclude(writer)


def _gains(op: Operation, holding: Holding) -> bool:
    return isinstance(op, Gain) and op.id == holding.id


def _was_counted(step: Step, holding: Holding) -> bool:
    """Returns whether gaining the holding added to his count of gifts."""
    return holding.kind in GIFTS and any(
        before == CountGift() and _gains(op, holding) for before, op in pairwise(step.ops)
    )


def _take_back_changes(writer: CharacterWriter, holding_ids: set[int]) -> None:
    """Takes these holdings' changes out of the sums, which losing them would not do."""
    for step in writer.snapshot().steps:
        kept = [op for op in step.ops if not (isinstance(op, Change) and op.holding in holding_ids)]
        if len(kept) < len(step.ops):
            writer.rewrite(step)
            for op in kept:
                writer.do(op)
            writer.end()
