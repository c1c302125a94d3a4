"""Bringing a character up to date with a row that has changed in the tables."""

from collections.abc import Sequence

from attrs import evolve

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions import effects as fx
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.roll_again import roll_in_place_of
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
    """Rewrites the steps in which characters gained outdated rows, to match the tables.

    In place of a row that has gone from its table, they roll there again.
    """
    # The rolls come last, so that they are made for the characters as they now are.
    for change in sorted(changes, key=lambda change: change.new is None):
        writer = CharacterWriter.of(draft, RULEBOOK, change.subject)
        if change.new is None:
            yield from roll_in_place_of(writer, change.old)
        else:
            yield from _update(writer, change.old, change.new)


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
    """Writes a step's operations again, with the entry `new` in place of `old`.

    What was rolled stays rolled, unless the effect that rolled it has changed.
    """
    profile_changed = _profile_effects(old) != _profile_effects(new)
    effects_to_apply = _profile_effects(new) if profile_changed else []
    for effect in new.effects:
        if not _is_among(effect, old) and not isinstance(effect, _ON_THE_PROFILE):
            effects_to_apply.append(effect)
    dropped_targets = _dropped_targets(old, new)

    # The ids of the holdings that are gained again from `new`, and of the parts that they lose.
    renewed: set[int | None] = set()
    removed: set[int | None] = set()
    for op in step.ops:
        if isinstance(op, Gain):
            if op.rule == old:
                renewed.add(op.id)
                yield from _gain_afresh(writer, op, new, effects_to_apply)
                continue
            is_dropped = op.within in renewed and (
                _came_from(op, dropped_targets) or _is_dropped_measure(op, old, new)
            )
            if is_dropped or op.within in removed:
                removed.add(op.id)
            else:
                writer.do(op)
        elif isinstance(op, Change | Lock) and op.holding in renewed | removed:
            if op.holding in renewed and not profile_changed:
                because = new.name if op.because == old.name else op.because
                writer.do(evolve(op, because=because))
        else:
            writer.do(op)


def _is_among(effect: Effect, entry: Entry) -> bool:
    """Returns whether an entry has an effect. Where a measure is written makes no difference."""
    if isinstance(effect, fx.Measure):
        return any(evolve(effect, in_text=flag) in entry.effects for flag in (True, False))
    return effect in entry.effects


def _profile_effects(entry: Entry) -> list[Effect]:
    return [effect for effect in entry.effects if isinstance(effect, _ON_THE_PROFILE)]


def _dropped_targets(old: Entry, new: Entry) -> set[str]:
    """Returns the tables and entries named by those effects of `old` that `new` lacks."""
    targets: set[str] = set()
    for effect in old.effects:
        if effect not in new.effects:
            targets.update(reference.target for reference in effect.references())
    return targets


def _came_from(gain: Gain, targets: set[str]) -> bool:
    """Returns whether the entry gained, or its table, is among the targets."""
    if gain.rule is None:
        return False
    return gain.rule.ref in targets or gain.rule.home in targets


def _is_dropped_measure(gain: Gain, old: Entry, new: Entry) -> bool:
    """Returns whether the detail gained is the figure of a measure that `new` does not have."""
    return gain.rule is None and any(
        isinstance(effect, fx.Measure) and effect.name == gain.name and not _is_among(effect, new)
        for effect in old.effects
    )


def _gain_afresh(
    writer: CharacterWriter, gain: Gain, new: Entry, effects: Sequence[Effect]
) -> Procedure[None]:
    """Repeats a gain with `new` as its rule, and then carries out `effects`."""
    state = writer.state
    kind = kind_of(new) or gain.kind
    parent = state.holdings.get(gain.within or 0) if kind in PARTS else None
    source_name = state.root(parent).name if parent else new.name
    context = Context(source_name, gain.id, state.held[new.ref] + 1)
    assert gain.rule is not None
    old_lasting = [effect for effect in gain.rule.effects if isinstance(effect, wfrp_fx.Lasting)]
    new_lasting = [effect for effect in new.effects if isinstance(effect, wfrp_fx.Lasting)]
    lasting = gain.lasting
    if new_lasting != old_lasting:
        if _points(new_lasting) == _points(old_lasting):
            others = [effect for effect in new_lasting if effect not in _points(new_lasting)]
            unrolled = yield from lasting_effects(writer, others, context.time)
            lasting = (*unrolled, *_points(gain.lasting))
        else:
            lasting = yield from lasting_effects(writer, new_lasting, context.time)
    writer.do(evolve(gain, kind=kind, rule=new, lasting=lasting))
    yield from carry_out(writer, effects, context)


def _points(effects: Sequence[Effect]) -> list[Effect]:
    return [effect for effect in effects if isinstance(effect, wfrp_fx.ROLLED_POINTS)]
