"""Taking one reward out of a history, with all that came of it."""

from collections.abc import Container, Iterator

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import StepKind
from chaos_sheet.domain.games.champions.princes_table import reigning
from chaos_sheet.domain.games.champions.steps import Join, Lead, Leave, Step
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind
from chaos_sheet.domain.wfrp.operations import Forge, Gain, Lose, Operation, Reword

REMOVABLE = frozenset({StepKind.REWARD, StepKind.FOLLOWER_REWARD, StepKind.BOON})


@frozen
class RewardRemoval:
    campaign: Campaign
    name: str
    consequences: tuple[str, ...]


def remove_reward(campaign: Campaign, id: str, seq: int) -> RewardRemoval:
    """Later verdicts stand, with a note that their grounds have changed."""
    everyone = campaign.every(ChaosCharacter)
    reward = next(step for step in campaign.get(id, ChaosCharacter).steps if step.seq == seq)
    name = " and ".join(gain.name or gain.rule.name for gain in _features(reward) if gain.rule)
    name = name or next((t.result for t in reversed(reward.throws) if t.table), reward.title)
    dead, staying = _what_goes(everyone, seq)
    vanished = {each.id for each in everyone if each.steps and each.steps[0].seq in dead}
    said = [f"{each.full_name} never came." for each in everyone if each.id in vanished]
    said += [f"{each.name} stays, having since become a champion." for each in staying]
    changed = []
    for each in everyone:
        if each.id not in vanished and (kept := _mended(each, dead, vanished, name)) is not each:
            changed.append(kept)
            said += _explain(each, kept, dead, seq)
    mended = _with_sound_leaders(
        campaign.without(vanished).with_subjects(*map(_without_empty_ranks, changed))
    )
    wards = (each for each in everyone if reigning(campaign, each.state.sponsor))
    said += [
        f"{each.name} serves his god directly."
        for each in wards
        if not reigning(mended, each.state.sponsor)
    ]
    return RewardRemoval(mended, name, tuple(said))


def _what_goes(everyone: list[ChaosCharacter], seq: int) -> tuple[set[int], list[ChaosCharacter]]:
    """The steps that go, and those who came of the reward but have made their own way since."""
    dead = _dependent_steps(everyone, {seq}, ())
    by_cause = _dependent_steps(everyone, {seq}, (), with_later_lives=False)
    doomed = [each for each in everyone if each.steps and each.steps[0].seq in dead]
    staying = [
        each
        for each in doomed
        if any(
            isinstance(op, Lead)
            for step in each.steps
            if step.seq not in by_cause
            for op in step.ops
        )
    ]
    # What others handed to someone who never came is theirs again.
    causes = {step.cause for each in doomed if each not in staying for step in each.steps}
    handed = {
        s.seq
        for each in everyone
        for s in each.steps
        if s.kind is StepKind.HAND_DOWN and s.seq in causes
    }
    return _dependent_steps(
        everyone, {seq, *handed}, {each.steps[0].seq for each in staying}
    ), staying


def _dependent_steps(
    everyone: list[ChaosCharacter],
    roots: set[int],
    spared: Container[int],
    with_later_lives: bool = True,
) -> set[int]:
    dead: set[int] = set()
    gone: dict[str, set[int]] = {}
    vanished: set[str] = set()
    later = ((step, each) for each in everyone for step in each.steps if step.seq >= min(roots))
    for step, each in sorted(later, key=lambda pair: pair[0].seq):
        lost = {op.id for op in step.ops if isinstance(op, Lose)}
        handed_on = step.kind is StepKind.HAND_DOWN and lost & gone.get(each.id, set())
        follows = step.cause in dead or handed_on or (with_later_lives and each.id in vanished)
        if step.seq in roots or (follows and step.seq not in spared):
            dead.add(step.seq)
            gone.setdefault(each.id, set()).update(gain.id for gain in _gains(step))
            if step is each.steps[0]:
                vanished.add(each.id)
    return dead


def _mended(
    character: ChaosCharacter, dead: set[int], vanished: set[str], name: str
) -> ChaosCharacter:
    gone: set[int] = set()
    refs: set[str] = set()
    steps = []
    for step in character.steps:
        if step.seq in dead:
            gone.update(gain.id for gain in _gains(step))
            refs.update(gain.rule.ref for gain in _features(step) if gain.rule)
            continue
        ops = tuple(op for op in step.ops if not _dangles(op, gone, vanished))
        if gone and _is_verdict(step, refs):
            step = evolve(
                step, notes=(*step.notes, f"Decided before {name} was removed. It stands.")
            )
        steps.append(step if len(ops) == len(step.ops) else evolve(step, ops=ops))
    return character if tuple(steps) == character.steps else evolve(character, steps=tuple(steps))


def _dangles(op: Operation, gone: set[int], vanished: set[str]) -> bool:
    """Adds to `gone` what was only a part of something gone."""
    match op:
        case Gain() if op.within in gone:
            gone.add(op.id)
            return True
        case Lose() | Reword():
            return op.id in gone
        case Forge():
            return op.id in gone or op.into in gone
    return isinstance(op, Join) and op.leader in vanished


def _is_verdict(step: Step, removed_refs: set[str]) -> bool:
    """A fate, an Eye, or something that was rolled as a repeat of what is now gone."""
    refs = {gain.rule.ref for gain in _features(step) if gain.rule}
    forged = (
        any(isinstance(op, Forge) for op in step.ops) and table_ids.DAEMON_WEAPON in removed_refs
    )
    return (
        step.kind is StepKind.FATE or forged or bool(refs & {table_ids.EYE_FAVOUR, *removed_refs})
    )


def _explain(
    before: ChaosCharacter, after: ChaosCharacter, dead: set[int], seq: int
) -> Iterator[str]:
    was = before.state
    now = after.state
    for holding in was.of_kind(Kind.ATTRIBUTE, *GIFTS):
        own = any(s.seq == seq and holding.id in (g.id for g in _gains(s)) for s in before.steps)
        if holding.id not in now.holdings and not own:
            yield f"{before.name} no longer has {holding.name}."
    if back := [each.name for each in now.of_kind(Kind.SKILL) if each.id not in was.holdings]:
        yield f"{before.name} remembers {', '.join(back)}."
    if was.fate is not now.fate:
        yield f"{before.name}'s fate is undone."
    if after.present and (not before.present or before.owner != after.owner):
        yield f"{before.name} is back in place."
    notes = {step.seq: step.notes for step in before.steps if step.seq not in dead}
    if flagged := sum(step.notes != notes[step.seq] for step in after.steps):
        yield f"Later verdicts on {before.name} stand, and are flagged: {flagged}."


def _without_empty_ranks(unit: ChaosCharacter) -> ChaosCharacter:
    """A unit may have lost more in battle than it would have had without the reward."""
    if unit.state.count or not unit.present:
        return unit
    last = evolve(unit.steps[-1], ops=(*unit.steps[-1].ops, Leave()))
    return evolve(unit, steps=(*unit.steps[:-1], last))


def _with_sound_leaders(campaign: Campaign) -> Campaign:
    while (mended := _with_one_leader_mended(campaign)) is not None:
        campaign = mended
    return campaign


def _with_one_leader_mended(campaign: Campaign) -> Campaign | None:
    """A former leader may since have been deleted, or have joined his own follower."""
    for start in campaign.every(ChaosCharacter):
        if start.owner is not None and start.owner not in campaign.subjects:
            return campaign.with_subjects(_without_latest_join([start]))
        seen: list[str] = []
        for subject in campaign.line_of(start.id):
            if subject.id in seen:
                circle = [campaign.get(id, ChaosCharacter) for id in seen[seen.index(subject.id) :]]
                return campaign.with_subjects(_without_latest_join(circle))
            seen.append(subject.id)
    return None


def _without_latest_join(circle: list[ChaosCharacter]) -> ChaosCharacter:
    joins = (
        (s, each)
        for each in circle
        for s in each.steps
        if any(isinstance(op, Join) for op in s.ops)
    )
    latest, character = max(joins, key=lambda pair: pair[0].seq)

    def replaced_by(*instead: Operation) -> ChaosCharacter:
        ops = (*instead, *(op for op in latest.ops if not isinstance(op, Join)))
        steps = (evolve(step, ops=ops) if step is latest else step for step in character.steps)
        return evolve(character, steps=tuple(steps))

    earlier = replaced_by()
    # With no leader left to go back to, he leads himself rather than being lost.
    return replaced_by(Lead()) if earlier.owner is None and not earlier.is_champion else earlier


def _gains(step: Step) -> Iterator[Gain]:
    return (op for op in step.ops if isinstance(op, Gain))


def _features(step: Step) -> Iterator[Gain]:
    return (gain for gain in _gains(step) if gain.kind in (Kind.ATTRIBUTE, *GIFTS))
