"""Copying a champion or a follower."""

from attrs import evolve

from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.house_rules import cap_note, house_rules
from chaos_sheet.domain.games.champions.steps import Join, Lead, PassPlace, Serve, Step
from chaos_sheet.domain.history.renumbering import Renumbering
from chaos_sheet.domain.wfrp.operations import Cap, Operation


def copy_character(character: ChaosCharacter, renumbering: Renumbering) -> ChaosCharacter:
    """Returns a copy for the target campaign, with new ids and that campaign's cap rule."""
    steps = [_copy_step(character, step, renumbering) for step in character.steps]
    capped = house_rules(renumbering.target).capped
    if character.state.capped != capped:
        steps.append(
            Step(
                seq=renumbering.next_seq(),
                occasion="House rule",
                notes=(cap_note(capped),),
                ops=(Cap(capped),),
                day=renumbering.target.day,
            )
        )
    rivals = []
    for rival in character.rivals:
        if rival_id := renumbering.other_end(character, "rival", rival.id, mutual=True):
            rivals.append(evolve(rival, id=rival_id))
    grudges = []
    for grudge in character.grudges:
        if enemy_id := renumbering.other_end(character, "enemy", grudge.against):
            grudges.append(evolve(grudge, against=enemy_id))
    _note_those_left_behind(character, renumbering)
    new_id = renumbering.ids[character.id]
    return evolve(
        character, id=new_id, rivals=tuple(rivals), grudges=tuple(grudges), steps=tuple(steps)
    )


def _note_those_left_behind(character: ChaosCharacter, renumbering: Renumbering) -> None:
    """Notes the ties that the copy loses to his heirs and to the champions that he sponsors.

    Those ties are stored with the other character, so copying his steps does not find them.
    """
    if character.state.fate is None:
        return
    for other in renumbering.source.tied_to(character.id):
        if isinstance(other, ChaosCharacter):
            if other.state.succeeded == character.id:
                renumbering.other_end(character, "heir", other.id)
            if other.state.sponsor == character.id:
                renumbering.other_end(character, "champion", other.id)


def _copy_step(character: ChaosCharacter, step: Step, renumbering: Renumbering) -> Step:
    ops = (_copy_operation(character, op, renumbering) for op in step.ops)
    return evolve(renumbering.step(step), ops=tuple(op for op in ops if op is not None))


def _copy_operation(
    character: ChaosCharacter, op: Operation, renumbering: Renumbering
) -> Operation | None:
    """Returns the operation with its ids renumbered, or None if the copy must drop it."""
    match op:
        case Join():
            return _copy_join(character, op, renumbering)
        case Lead(succeeding=str(forerunner)):
            return Lead(renumbering.other_end(character, "forerunner", forerunner))
        case Serve():
            sponsor = renumbering.other_end(character, "sponsor", op.sponsor)
            return Serve(sponsor) if sponsor else None
        case PassPlace():
            return None
    return op


def _copy_join(character: ChaosCharacter, join: Join, renumbering: Renumbering) -> Join | Lead:
    """Returns a Join to the leader's copy or, failing that, to the topmost leader copied."""
    chain_of_command = renumbering.source.with_owners(character.id)
    copied = [subject for subject in chain_of_command if subject.id in renumbering.ids]
    topmost = copied[-1]
    # One who is copied without his present leader stands alone, and always has.
    stands_alone = topmost is character and character.owner is not None
    if join.leader in renumbering.ids and not stands_alone:
        return evolve(join, leader=renumbering.ids[join.leader])
    if topmost is character:
        return Lead()
    return Join(renumbering.ids[topmost.id])
