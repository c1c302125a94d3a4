"""The removal of one reward from a history, with everything that came of it."""

from collections.abc import Container, Iterator

from attrs import evolve, frozen

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import StepKind
from chaos_sheet.domain.games.champions.princes_table import reigning_sponsor
from chaos_sheet.domain.games.champions.steps import Join, Lead, Leave, Step
from chaos_sheet.domain.games.champions.world.holding import with_places_given_back
from chaos_sheet.domain.wfrp.enums import GIFTS, Kind
from chaos_sheet.domain.wfrp.operations import Forge, Gain, Lose, Operation, Reword, SetAttack

REMOVABLE = frozenset({StepKind.REWARD, StepKind.FOLLOWER_REWARD, StepKind.BOON})


@frozen
class RewardRemoval:
    """The result of removing a reward: the new campaign, and sentences on what else changed."""

    campaign: Campaign
    name: str
    consequences: tuple[str, ...]


def remove_reward(campaign: Campaign, id: str, seq: int) -> RewardRemoval:
    """Removes step `seq` of the character with this id, and every step that depends on it.

    Later verdicts stand, with a note that their grounds have changed.
    """
    everyone = campaign.every(ChaosCharacter)
    reward = next(step for step in campaign.get(id, ChaosCharacter).steps if step.seq == seq)
    name = _reward_name(reward)
    removed_seqs, staying = _plan_removal(everyone, seq)
    vanished = _created_by(everyone, removed_seqs)
    vanished_ids = {character.id for character in vanished}

    consequences = [f"{character.full_name} never came." for character in vanished]
    for character in staying:
        consequences.append(f"{character.name} stays, having since become a champion.")
    changed = []
    for character in everyone:
        if character.id in vanished_ids:
            continue
        revised = _without_steps(character, removed_seqs, vanished_ids, name)
        if revised is not character:
            consequences += _describe_changes(character, revised, removed_seqs, seq)
            changed.append(_dismissed_if_empty(revised))

    removed_steps = [step for step, _ in _steps_in_order(everyone, seq) if step.seq in removed_seqs]
    new_campaign = with_places_given_back(campaign, removed_steps)
    new_campaign = new_campaign.without(vanished_ids).with_subjects(*changed)
    new_campaign = _with_valid_leaders(new_campaign)
    for old, new in zip(campaign.world.places, new_campaign.world.places, strict=True):
        if new.holder is not None and new.holder != old.holder:
            consequences.append(f"{campaign.subjects[new.holder].name} holds {new.name} again.")
    for character in everyone:
        sponsor = character.state.sponsor
        if reigning_sponsor(campaign, sponsor) and not reigning_sponsor(new_campaign, sponsor):
            consequences.append(f"{character.name} serves the god directly.")
    return RewardRemoval(new_campaign, name, tuple(consequences))


def _reward_name(reward: Step) -> str:
    """Returns the names of what a reward gave, or else its last table result, or its title."""
    names = [gain.name or gain.rule.name for gain in _gifts_and_attributes(reward) if gain.rule]
    if name := " and ".join(names):
        return name
    for throw in reversed(reward.throws):
        if throw.table:
            return throw.result
    return reward.title


def _created_by(everyone: list[ChaosCharacter], seqs: set[int]) -> list[ChaosCharacter]:
    """Returns the characters whose first step is one of these."""
    return [
        character for character in everyone if character.steps and character.steps[0].seq in seqs
    ]


def _plan_removal(
    everyone: list[ChaosCharacter], seq: int
) -> tuple[set[int], list[ChaosCharacter]]:
    """Returns the seqs of the steps to remove along with step `seq`, and the characters who stay.

    Those who stay came with the reward, but have since become champions for some other reason.
    """
    dependent = _dependent_steps(everyone, {seq}, ())
    caused = _dependent_steps(everyone, {seq}, (), with_later_lives=False)
    staying = []
    causes_among_vanished: set[int | None] = set()
    for character in _created_by(everyone, dependent):
        own_steps = [step for step in character.steps if step.seq not in caused]
        if any(_has_operation(step, Lead) for step in own_steps):
            staying.append(character)
        else:
            causes_among_vanished.update(step.cause for step in character.steps)

    # What others handed to someone who never came is theirs again.
    roots = {seq}
    for character in everyone:
        for step in character.steps:
            if step.kind is StepKind.HAND_DOWN and step.seq in causes_among_vanished:
                roots.add(step.seq)
    spared = {character.steps[0].seq for character in staying}
    return _dependent_steps(everyone, roots, spared), staying


def _dependent_steps(
    everyone: list[ChaosCharacter],
    roots: set[int],
    spared: Container[int],
    with_later_lives: bool = True,
) -> set[int]:
    """Returns the seqs in `roots`, and those of the steps that depend on them, bar `spared`.

    A step depends on its cause, and on the step that gave whatever it hands down. With
    `with_later_lives`, all of a character's steps also depend on his first.
    """
    removed_seqs: set[int] = set()
    removed_holdings: dict[str, set[int]] = {}
    vanished_ids: set[str] = set()
    for step, character in _steps_in_order(everyone, first_seq=min(roots)):
        his_removed_holdings = removed_holdings.setdefault(character.id, set())
        hands_down_removed = step.kind is StepKind.HAND_DOWN and any(
            isinstance(op, Lose) and op.id in his_removed_holdings for op in step.ops
        )
        never_came = with_later_lives and character.id in vanished_ids
        is_dependent = step.cause in removed_seqs or hands_down_removed or never_came
        if step.seq in roots or (is_dependent and step.seq not in spared):
            removed_seqs.add(step.seq)
            his_removed_holdings.update(gain.id for gain in _gains(step))
            if step is character.steps[0]:
                vanished_ids.add(character.id)
    return removed_seqs


def _steps_in_order(
    everyone: list[ChaosCharacter], first_seq: int
) -> list[tuple[Step, ChaosCharacter]]:
    """Returns everyone's steps from `first_seq` on, earliest first, each with its character."""
    pairs = []
    for character in everyone:
        pairs += [(step, character) for step in character.steps if step.seq >= first_seq]
    return sorted(pairs, key=lambda pair: pair[0].seq)


def _without_steps(
    character: ChaosCharacter, removed_seqs: set[int], vanished_ids: set[str], reward_name: str
) -> ChaosCharacter:
    """Returns the character without the removed steps, or the same object if nothing changes.

    Later operations on what is gone are dropped, and later verdicts are given a note.
    """
    removed_holdings: set[int] = set()
    removed_refs: set[str] = set()
    steps = []
    for step in character.steps:
        if step.seq in removed_seqs:
            removed_holdings.update(gain.id for gain in _gains(step))
            removed_refs.update(_gift_and_attribute_refs(step))
            continue
        kept_ops = []
        for op in step.ops:
            if not _refers_to_removed(op, removed_holdings, vanished_ids):
                kept_ops.append(op)
            elif isinstance(op, Gain):
                # It was a part of something removed, so its own parts go too.
                removed_holdings.add(op.id)
        if removed_holdings and _is_verdict(step, removed_refs):
            note = f"Decided before {reward_name} was removed. It stands."
            step = evolve(step, notes=(*step.notes, note))
        if len(kept_ops) != len(step.ops):
            step = evolve(step, ops=tuple(kept_ops))
        steps.append(step)
    if tuple(steps) == character.steps:
        return character
    return evolve(character, steps=tuple(steps))


def _refers_to_removed(op: Operation, removed_holdings: set[int], vanished_ids: set[str]) -> bool:
    """Returns whether an operation needs a holding or a leader that no longer exists."""
    match op:
        case Gain():
            return op.within in removed_holdings
        case Lose() | Reword() | SetAttack():
            return op.id in removed_holdings
        case Forge():
            return op.id in removed_holdings or op.into in removed_holdings
        case Join():
            return op.leader in vanished_ids
    return False


def _is_verdict(step: Step, removed_refs: set[str]) -> bool:
    """Returns whether a step is a fate, an Eye of God, or a repeat of something now removed."""
    if step.kind is StepKind.FATE:
        return True
    if table_ids.DAEMON_WEAPON in removed_refs and _has_operation(step, Forge):
        return True
    refs = _gift_and_attribute_refs(step)
    return table_ids.EYE_FAVOUR in refs or not refs.isdisjoint(removed_refs)


def _describe_changes(
    before: ChaosCharacter, after: ChaosCharacter, removed_seqs: set[int], reward_seq: int
) -> Iterator[str]:
    """Yields a sentence for each change to a character, other than losing the reward itself."""
    old_state = before.state
    new_state = after.state
    reward_holdings: set[int] = set()
    for step in before.steps:
        if step.seq == reward_seq:
            reward_holdings.update(gain.id for gain in _gains(step))
    for holding in old_state.of_kind(Kind.ATTRIBUTE, *GIFTS):
        if holding.id not in new_state.holdings and holding.id not in reward_holdings:
            yield f"{before.name} no longer has {holding.name}."

    skills = new_state.of_kind(Kind.SKILL)
    remembered = [skill.name for skill in skills if skill.id not in old_state.holdings]
    if remembered:
        yield f"{before.name} remembers {', '.join(remembered)}."
    if old_state.fate is not new_state.fate:
        yield f"{before.name}'s fate is undone."
    if after.present and (not before.present or before.owner != after.owner):
        yield f"{before.name} is back in place."

    old_notes = {step.seq: step.notes for step in before.steps if step.seq not in removed_seqs}
    flagged = sum(step.notes != old_notes[step.seq] for step in after.steps)
    if flagged:
        yield f"Later verdicts on {before.name} stand, and are flagged: {flagged}."


def _dismissed_if_empty(unit: ChaosCharacter) -> ChaosCharacter:
    """Returns the unit, out of its warband if it has no members left.

    It may have lost more in battle than it would have had without the reward.
    """
    if unit.state.count or not unit.present:
        return unit
    last_step = evolve(unit.steps[-1], ops=(*unit.steps[-1].ops, Leave()))
    return evolve(unit, steps=(*unit.steps[:-1], last_step))


def _with_valid_leaders(campaign: Campaign) -> Campaign:
    """Returns the campaign with no missing leaders, and no cycles of leaders."""
    while (repaired := _with_one_leader_repaired(campaign)) is not None:
        campaign = repaired
    return campaign


def _with_one_leader_repaired(campaign: Campaign) -> Campaign | None:
    """Returns the campaign with its first invalid leader put right, or None if it has none.

    Removing a step can return someone to a former leader who has since been deleted, or who has
    since joined his own follower.
    """
    for character in campaign.every(ChaosCharacter):
        if character.owner is not None and character.owner not in campaign.subjects:
            return campaign.with_subjects(_without_latest_join([character]))
        seen_ids: list[str] = []
        for subject in campaign.with_owners(character.id):
            if subject.id in seen_ids:
                cycle_ids = seen_ids[seen_ids.index(subject.id) :]
                cycle = [campaign.get(member_id, ChaosCharacter) for member_id in cycle_ids]
                return campaign.with_subjects(_without_latest_join(cycle))
            seen_ids.append(subject.id)
    return None


def _without_latest_join(characters: list[ChaosCharacter]) -> ChaosCharacter:
    """Returns whichever of the characters joined a leader last, with that Join undone."""
    joins = []
    for candidate in characters:
        joins += [(step, candidate) for step in candidate.steps if _has_operation(step, Join)]
    latest, character = max(joins, key=lambda pair: pair[0].seq)
    other_ops = tuple(op for op in latest.ops if not isinstance(op, Join))

    def with_ops(ops: tuple[Operation, ...]) -> ChaosCharacter:
        steps = (evolve(step, ops=ops) if step is latest else step for step in character.steps)
        return evolve(character, steps=tuple(steps))

    unjoined = with_ops(other_ops)
    if unjoined.owner is None and not unjoined.is_champion:
        # With no leader left to go back to, he leads himself rather than being lost.
        return with_ops((Lead(), *other_ops))
    return unjoined


def _has_operation(step: Step, kind: type[Operation]) -> bool:
    return any(isinstance(op, kind) for op in step.ops)


def _gains(step: Step) -> Iterator[Gain]:
    return (op for op in step.ops if isinstance(op, Gain))


def _gifts_and_attributes(step: Step) -> Iterator[Gain]:
    return (gain for gain in _gains(step) if gain.kind in (Kind.ATTRIBUTE, *GIFTS))


def _gift_and_attribute_refs(step: Step) -> set[str]:
    return {gain.rule.ref for gain in _gifts_and_attributes(step) if gain.rule}
