"""Sheets that hold a row which has since changed, and bringing them up to date."""

import hashlib
from collections.abc import Iterator, Sequence

import attrs
from attrs import evolve, frozen

from chaos_sheet.domain.champions import effects as fx
from chaos_sheet.domain.champions.character import Character
from chaos_sheet.domain.champions.entries import God
from chaos_sheet.domain.champions.princes_table import LIKENESSES
from chaos_sheet.domain.champions.rules.fates import conclude
from chaos_sheet.domain.champions.rules.receiving import carry_out, kind_of, lasting_effects
from chaos_sheet.domain.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.champions.rules.scribe import Context, Scribe
from chaos_sheet.domain.champions.steps import Change, Gain, Lock, Step
from chaos_sheet.domain.champions.terms import PARTS
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.game import Outdated
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import Effect, Entry

_UNSEEN = ("roll", "source", "limit", "profile")
"""These decide who gets a row, not what it does once held."""
_ON_THE_PROFILE = fx.Add | fx.Multiply | fx.Set | fx.AtLeast | fx.Crossbreed


def outdated(character: Character, library: Library) -> Iterator[Outdated]:
    held = {id(each.rule): each.rule for each in character.standing.holdings.values() if each.rule}
    seen: list[Entry] = []
    for old in (character.god, *held.values()):
        if old.home == LIKENESSES or old in seen:
            continue
        new = library.find_entry(old.ref, Entry)
        if (new is None or not _is_the_same(old, new)) and _verdict_on(
            old, new
        ) not in character.kept:
            seen.append(old)
            yield Outdated(character.id, old, new)


@frozen
class Settle:
    """Update some sheets to their rows as they now are, and keep others as they were."""

    updated: Sequence[Outdated]
    kept: Sequence[Outdated]

    def __call__(self, draft: Draft) -> Procedure[str]:
        for each in self.kept:
            scribe = Scribe.of(draft, RULEBOOK, each.subject)
            scribe.revise(
                evolve(
                    scribe.character, kept=(*scribe.character.kept, _verdict_on(each.old, each.new))
                )
            )
        for each in self.updated:
            assert each.new is not None
            yield from _update(Scribe.of(draft, RULEBOOK, each.subject), each.old, each.new)
        return next((each.subject for each in (*self.updated, *self.kept)), "")


def _is_the_same(old: Entry, new: Entry) -> bool:
    keys = (each.name for each in attrs.fields(type(old)) if each.name not in _UNSEEN)
    return old is new or all(getattr(old, key) == getattr(new, key, None) for key in keys)


def _verdict_on(old: Entry, new: Entry | None) -> str:
    """Stands for one offer, so that a further change to the row is offered again."""
    said = repr(
        [
            getattr(new, key, None)
            for key in ("name", "text", "tags", "gives", "effects", "deeds", "colour")
        ]
    )
    return f"{old.ref}@{hashlib.sha256(said.encode()).hexdigest()[:8]}"


def _update(scribe: Scribe, old: Entry, new: Entry) -> Procedure[None]:
    if isinstance(new, God):
        scribe.revise(evolve(scribe.character, god=new))
    for step in scribe.snapshot().steps:
        if any(isinstance(op, Gain) and op.rule == old for op in step.ops):
            scribe.rewrite(step)
            yield from _replay(scribe, step, old, new)
            yield from conclude(scribe)
    scribe.write("Updated", None, note=f"{new.name} is as the tables now have it.")


def _replay(scribe: Scribe, step: Step, old: Entry, new: Entry) -> Procedure[None]:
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
            yield from _gain_afresh(scribe, op, new, [*(redone or ()), *added])
        elif isinstance(op, Gain) and (
            op.within in gone or (op.within in renewed and _came_from(op, dropped))
        ):
            gone.add(op.id)
        elif not isinstance(op, Change | Lock) or op.holding not in gone | renewed:
            scribe.do(op)
        elif op.holding in renewed and redone is None:
            scribe.do(evolve(op, because=new.name) if op.because == old.name else op)


def _came_from(gain: Gain, targets: set[str]) -> bool:
    return gain.rule is not None and bool({gain.rule.ref, gain.rule.home} & targets)


def _gain_afresh(
    scribe: Scribe, gain: Gain, new: Entry, effects: Sequence[Effect]
) -> Procedure[None]:
    standing, kind = scribe.standing, kind_of(new) or gain.kind
    whole = standing.holdings.get(gain.within or 0) if kind in PARTS else None
    context = Context(
        standing.root(whole).name if whole else new.name, gain.id, standing.held[new.ref] + 1
    )
    assert gain.rule is not None
    was, now = (
        [e for e in entry.effects if isinstance(e, fx.Lasting)] for entry in (gain.rule, new)
    )
    lasting = gain.lasting if was == now else (yield from lasting_effects(scribe, now, context))
    scribe.do(evolve(gain, kind=kind, rule=new, lasting=lasting))
    yield from carry_out(scribe, effects, context)
