"""Changes to who is in a warband: dismissals, transfers, casualties, splits and merges."""

from collections.abc import Sequence

from attrs import evolve

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.enums import PEOPLE, Role, StepKind
from chaos_sheet.domain.games.champions.rules.names import name_follower, sex_of
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter
from chaos_sheet.domain.games.champions.sheets.titles import kind_of
from chaos_sheet.domain.games.champions.steps import Join, Leave
from chaos_sheet.domain.games.champions.world.holding import pass_on_places
from chaos_sheet.domain.history.renumbering import subject_id
from chaos_sheet.domain.wfrp.operations import ChangeCount, Lose
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Option, Seed


def is_able(writer: CharacterWriter) -> bool:
    """Returns whether he is a person, rather than a beast, who has met no fate."""
    return writer.character.role in PEOPLE and writer.state.fate is None


def as_options(writers: Sequence[CharacterWriter]) -> list[Option]:
    """Returns an option for each character, with his id as the option's id."""
    return [
        Option(writer.id, writer.name, kind_of(writer.character, writer.state.count))
        for writer in writers
    ]


def dismiss(follower: CharacterWriter, occasion: str, cause: int | None) -> None:
    """Takes a follower out of the warband.

    His own followers stay, and pass to his leader. Only his were-form goes with him.
    """
    leader = follower.leader
    subordinates = follower.direct_followers()
    seq = follower.write(occasion, cause, Leave())
    pass_on_places(follower, None, seq)
    for subordinate in subordinates:
        if leader is not None and subordinate.character.role is not Role.WERE_FORM:
            transfer(subordinate, leader, seq)


def transfer(follower: CharacterWriter, leader: CharacterWriter, cause: int | None) -> None:
    """Puts a follower under a new leader. Any places that he held go free."""
    note = f"Now answers to {leader.name}."
    seq = follower.write("Changes hands", cause, Join(leader.id), note=note)
    pass_on_places(follower, None, seq)


def tame(follower: CharacterWriter, cause: int) -> None:
    """Takes away a follower's wildness, if he has any."""
    wild_traits = follower.state.holdings_of(table_ids.WILD)
    if wild_traits:
        follower.write("Tamed", cause, *(Lose(trait.id) for trait in wild_traits))


def lose_members(unit: CharacterWriter, count: int, cause: int | None) -> None:
    """Takes casualties from a unit, and dismisses it if none are left."""
    seq = unit.write(StepKind.CASUALTIES, cause, ChangeCount(-count), note=f"{count} fell.")
    if unit.state.count == 0:
        dismiss(unit, "None left", seq)


def split(unit: CharacterWriter, count: int, cause: int | None) -> Procedure[CharacterWriter]:
    """Moves `count` members into a new unit with a copy of the history, and returns that unit."""
    draft = unit.draft
    original = unit.snapshot()
    seed = yield from ask(Seed("A name"))
    sex = sex_of(original.creature, seed) if count == 1 else original.sex
    name, epithet = name_follower(unit, original.creature, original.role, count, seed, sex)
    note = f"{count} went apart as {name}."
    split_seq = unit.write("Splits", cause, ChangeCount(-count), note=note)

    steps = [evolve(step, seq=draft.next_seq(), throws=(), copied=True) for step in original.steps]
    # The split is the cause of their first step, so that removing it removes them too.
    steps[0] = evolve(steps[0], cause=split_seq)
    first_seq = steps[0].seq
    new_id = subject_id(name, first_seq)
    character = evolve(
        original,
        id=new_id,
        name=name,
        epithet=epithet,
        sex=sex,
        seed=seed,
        rivals=(),
        grudges=(),
        pinned=False,
        steps=tuple(steps),
    )
    new_unit = CharacterWriter(draft, unit.rulebook, character)
    note = f"Came from {original.name}."
    new_unit.write("Parts", first_seq, ChangeCount(count, afresh=True), note=note)
    return new_unit


def single_out(follower: CharacterWriter, cause: int | None) -> Procedure[CharacterWriter]:
    """Returns a single creature: the follower himself, or one split off from a unit."""
    if follower.state.count <= 1:
        return follower
    return (yield from split(follower, 1, cause))


def merge(unit: CharacterWriter, into: CharacterWriter) -> None:
    """Moves all of a unit's members, and their followers, into another unit."""
    count = unit.state.count
    followers = unit.direct_followers()
    seq = into.write("Merges", None, ChangeCount(count), note=f"{unit.name} joined them.")
    unit.write("Merges", seq, ChangeCount(-count), Leave(), note=f"Became part of {into.name}.")
    pass_on_places(unit, into, seq)
    for follower in followers:
        if follower.character.role is not Role.WERE_FORM:
            transfer(follower, into, seq)
