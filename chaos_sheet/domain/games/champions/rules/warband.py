"""Comings and goings within a warband."""

from collections.abc import Sequence

from attrs import evolve

from chaos_sheet.domain.games.champions.enums import PEOPLE, Role, StepKind
from chaos_sheet.domain.games.champions.rules.names import make_name
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.games.champions.sheets.titles import kind_of
from chaos_sheet.domain.games.champions.steps import Join, Leave
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.domain.wfrp.operations import ChangeCount
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Option, Seed

UNIT_NAMES = "champions/names/units"


def is_able(writer: CharacterWriter) -> bool:
    return writer.character.role in PEOPLE and writer.state.fate is None


def as_options(writers: Sequence[CharacterWriter]) -> list[Option]:
    return [
        Option(each.id, each.name, kind_of(each.character, each.state.count)) for each in writers
    ]


def dismiss(follower: CharacterWriter, occasion: str, cause: int | None) -> None:
    """Those in his charge stay, and answer to his own leader; only his were-form goes with him."""
    leader = follower.leader
    charges = follower.charges()
    seq = follower.write(occasion, cause, Leave())
    for each in charges:
        if leader is not None and each.character.role is not Role.WERE_FORM:
            transfer(each, leader, seq)


def transfer(follower: CharacterWriter, leader: CharacterWriter, cause: int | None) -> None:
    follower.write("Changes hands", cause, Join(leader.id), note=f"Now answers to {leader.name}.")


def lose_members(unit: CharacterWriter, count: int, cause: int | None) -> None:
    seq = unit.write(StepKind.CASUALTIES, cause, ChangeCount(-count), note=f"{count} fell.")
    if unit.state.count == 0:
        dismiss(unit, "None left", seq)


def split(unit: CharacterWriter, count: int, cause: int | None) -> Procedure[CharacterWriter]:
    """Part some from a unit. They keep a copy of its history, as it is theirs too."""
    past = unit.snapshot()
    seed = yield from ask(Seed("A name"))
    name = past.name
    if past.role in PEOPLE:
        name = make_name(unit.draft, UNIT_NAMES if count > 1 else unit.god.names, seed)[0]
    elif name == past.creature.plural and count == 1:
        name = past.creature.name
    seq = unit.write("Splits", cause, ChangeCount(-count), note=f"{count} went apart as {name}.")
    draft = unit.draft
    steps = tuple(evolve(step, seq=draft.next_seq(), throws=(), copied=True) for step in past.steps)
    fresh = evolve(
        past, id=subject_id(name, steps[0].seq), name=name, seed=seed, rivals=(), steps=steps
    )
    # The first step is put down to the split, so that taking that away takes them too.
    fresh = evolve(fresh, steps=(evolve(steps[0], cause=seq), *steps[1:]))
    part = CharacterWriter(draft, unit.rulebook, fresh)
    part.write(
        "Parts", steps[0].seq, ChangeCount(count, afresh=True), note=f"Came from {past.name}."
    )
    return part


def single_out(follower: CharacterWriter, cause: int | None) -> Procedure[CharacterWriter]:
    if follower.state.count <= 1:
        return follower
    return (yield from split(follower, 1, cause))


def merge(unit: CharacterWriter, into: CharacterWriter) -> None:
    count = unit.state.count
    charges = unit.charges()
    seq = into.write("Merges", None, ChangeCount(count), note=f"{unit.name} joined them.")
    unit.write("Merges", seq, ChangeCount(-count), Leave(), note=f"Became part of {into.name}.")
    for each in charges:
        if each.character.role is not Role.WERE_FORM:
            transfer(each, into, seq)
