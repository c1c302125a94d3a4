"""Bringing a character up to date with a row that has changed in the tables."""

from collections.abc import Sequence

from attrs import evolve

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions import effects as fx
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.rules.apply_effects import (
    carry_out,
    kind_of,
    lasting_effects,
)
from chaos_sheet.domain.games.champions.rules.fates import conclude
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.games.champions.steps import Step
from chaos_sheet.domain.history.rule_updates import Outdated
from chaos_sheet.domain.wfrp import effects as wfrp_fx
from chaos_sheet.domain.wfrp.enums import PARTS
from chaos_sheet.domain.wfrp.operations import Change, Gain, Lock
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import Effect, Entry

_ON_THE_PROFILE = wfrp_fx.Add | wfrp_fx.Multiply | wfrp_fx.Set | wfrp_fx.AtLeast | fx.Crossbreed


def update_rules(draft: Draft, changes: Sequence[Outdated]) -> Procedure[None]:
    for change in changes:
        assert change.new is not None
        yield from _update(
            CharacterWriter.of(draft, RULEBOOK, change.subject), change.old, change.new
        )


def _update(writer: CharacterWriter, old: Entry, new: Entry) -> Procedure[None]:
    if isinstance(new, God):
        writer.revise(evolve(writer.character, god=new))
    for step in writer.snapshot().steps:
        if any(isinstance(op, Gain) and op.rule == old for op in step.ops):
            writer.rewrite(step)
            yield from _replay(writer, step, old, new)
            yield from conclude(writer)
    writer.write("Updated", None, note=f"{new.name} is as the tables now have it.")


def _replay(writer: CharacterWriter, step: Step, old: Entry, new: Entry) -> Procedure[None]:
    """What was rolled stays rolled, unless the effect that rolled it has changed."""
    on_profile = [
        [e for e in entry.effects if isinstance(e, _ON_THE_PROFILE)] for entry in (old, new)
    ]
    redone = on_profile[1] if on_profile[0] != on_profile[1] else None
    added = [e for e in new.effects if e not in old.effects and not isinstance(e, _ON_THE_PROFILE)]
    dropped = {ref.target for e in old.effects if e not in new.effects for ref in e.references()}
    renewed: set[int | None] = set()
    gone: set[int | None] = set()
    for op in step.ops:
        if isinstance(op, Gain) and op.rule == old:
            renewed.add(op.id)
            yield from _gain_afresh(writer, op, new, [*(redone or ()), *added])
        elif isinstance(op, Gain) and (
            op.within in gone or (op.within in renewed and _came_from(op, dropped))
        ):
            gone.add(op.id)
        elif not isinstance(op, Change | Lock) or op.holding not in gone | renewed:
            writer.do(op)
        elif op.holding in renewed and redone is None:
            writer.do(evolve(op, because=new.name) if op.because == old.name else op)


def _came_from(gain: Gain, targets: set[str]) -> bool:
    return gain.rule is not None and bool({gain.rule.ref, gain.rule.home} & targets)


def _gain_afresh(
    writer: CharacterWriter, gain: Gain, new: Entry, effects: Sequence[Effect]
) -> Procedure[None]:
    state = writer.state
    kind = kind_of(new) or gain.kind
    whole = state.holdings.get(gain.within or 0) if kind in PARTS else None
    context = Context(
        state.root(whole).name if whole else new.name, gain.id, state.held[new.ref] + 1
    )
    assert gain.rule is not None
    was, now = (
        [e for e in entry.effects if isinstance(e, wfrp_fx.Lasting)] for entry in (gain.rule, new)
    )
    lasting = gain.lasting if was == now else (yield from lasting_effects(writer, now, context))
    writer.do(evolve(gain, kind=kind, rule=new, lasting=lasting))
    yield from carry_out(writer, effects, context)
