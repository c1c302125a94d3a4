"""An event as the GM reviews it: its account, each consequence with figures, and its rumour."""

from collections.abc import Iterator, Sequence

from attrs import frozen

from chaos_sheet.domain.campaign import Campaign, ChronicleEntry
from chaos_sheet.domain.games.champions.character import SCHEME, ChaosCharacter
from chaos_sheet.domain.games.champions.enums import Fate, Role, StepKind
from chaos_sheet.domain.games.champions.house_rules import HouseRules, house_rules
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.games.champions.steps import Become, Join, Lead, Leave, Step
from chaos_sheet.domain.games.champions.world.grudges import GRUDGE
from chaos_sheet.domain.games.champions.world.holding import PLACES
from chaos_sheet.domain.games.champions.world.retinue_changes import (
    arrivals_in_words,
    losses_in_words,
)
from chaos_sheet.domain.history.sentences import SubjectStep
from chaos_sheet.domain.phrases import capitalised, listed
from chaos_sheet.domain.wfrp.armour import armour_by_location
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import Change, ChangeCount, Gain, Lose
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.domain.words import tally
from chaos_sheet.domain.world import Rumour

_FATES = {
    Fate.DEAD: "Dies",
    Fate.SPAWN: "Becomes Spawn",
    Fate.DAEMON_PRINCE: "Becomes a Daemon Prince",
    Fate.SKELETON: "Dies, and rises as a Skeleton Champion",
}
_VERDICTS = {
    Fate.SPAWN: "doomed at the next Eye",
    Fate.DAEMON_PRINCE: "bound to ascend at the next Eye",
    None: "safe from the next Eye",
}


@frozen
class Consequence:
    """One thing that an event did to someone."""

    who: str
    what: str
    is_minor: bool = False
    """Whether it befell a mere follower."""
    is_fate: bool = False

    def __str__(self) -> str:
        return f"{self.who} — {self.what}"


@frozen
class EventDigest:
    record: ChronicleEntry
    who: tuple[str, ...]
    """The whole names of the champions in it."""
    consequences: tuple[Consequence, ...]
    rumour: Rumour

    @property
    def rumour_heading(self) -> str:
        return f"{self.rumour.truth.capitalize()} rumour. {self.rumour.correction}".strip()


def digest(before: Campaign, after: Campaign) -> EventDigest:
    """Returns the digest of the one event that was played between two versions of a campaign."""
    record = after.records[-1]
    found: list[tuple[int, Consequence]] = []
    losses: dict[str, list[SubjectStep[ChaosCharacter, Step]]] = {}
    arrivals: dict[str, list[ChaosCharacter]] = {}
    for id in after.subjects.ids_differing_from(before.subjects):
        character = after.get(id, ChaosCharacter)
        steps = _new_steps(character, before.sequence)
        if steps and steps[0] is character.steps[0] and character.owner is not None:
            # A were-form is no newcomer, and a newcomer's own beasts come with him.
            leaders = (one.id for one in after.with_owners(id) if one.id in before.subjects)
            if character.role is not Role.WERE_FORM:
                arrivals.setdefault(next(leaders, character.owner), []).append(character)
        else:
            found += _consequences(after, character, steps)
        for step in steps:
            if step.kind is StepKind.CASUALTIES:
                *_, head = (before if id in before.subjects else after).with_owners(id)
                losses.setdefault(head.name, []).append(SubjectStep(character, step))
    for name, casualties in losses.items():
        found.append((record.seq, Consequence(name, f"Loses {losses_in_words(casualties)}.")))
    for leader_id, came in arrivals.items():
        came.sort(key=lambda newcomer: newcomer.steps[0].seq)
        words = f"Is joined by {arrivals_in_words(came)}."
        is_minor = not any(newcomer.is_champion for newcomer in came)
        leader = after.subjects[leader_id]
        found.append((came[0].steps[0].seq, Consequence(leader.name, words, is_minor)))
    found.sort(key=lambda pair: (pair[1].is_minor, pair[0]))
    return EventDigest(
        record,
        tuple(after.get(id, ChaosCharacter).full_name for id in record.about),
        tuple(consequence for _, consequence in found),
        after.world.rumours[-1],
    )


def _new_steps(character: ChaosCharacter, since: int) -> list[Step]:
    return [step for step in character.steps if step.seq > since and not step.copied]


def _consequences(
    campaign: Campaign, character: ChaosCharacter, steps: Sequence[Step]
) -> Iterator[tuple[int, Consequence]]:
    """Yields what each of his latest `steps` did to him, with its `seq`."""
    if all(step.kind is StepKind.CASUALTIES for step in steps):
        return
    leader = campaign.subjects.get(character.owner or "")
    is_minor = not character.is_champion
    who = f"{character.name}, with {leader.name}" if leader else character.name
    earlier = (step for step in character.steps if step.seq < steps[0].seq)
    state = ChampionState(character.profile, earlier)
    rules = house_rules(campaign) if character.is_champion else None
    for step in steps:
        if what := _apply_and_describe(state, step, rules):
            is_fate = step.kind is StepKind.FATE and not is_minor
            yield step.seq, Consequence(who, what, is_minor, is_fate)


def _apply_and_describe(state: ChampionState, step: Step, rules: HouseRules | None) -> str:
    """Applies a step to a state, and returns what it did, or "" if that is not worth a line.

    `rules` are given for a champion, whom the Eye of God may judge.
    """
    notes = " ".join(step.notes)
    if step.occasion in (PLACES, GRUDGE, SCHEME):
        return notes
    if not step.ops:
        return ""
    old_figures = _figures(state)
    old_count = state.count
    old_verdict = rules.verdict(state) if rules else None
    for op in step.ops:
        state.apply(op, step.seq)
    changes = [
        f"{name}\N{NO-BREAK SPACE}{old_figures[name]} to {figure}"
        for name, figure in _figures(state).items()
        if figure != old_figures[name]
    ]
    for op in step.ops:
        match op:
            case Become():
                figures = f": {', '.join(changes)}" if changes else ""
                return f"{_FATES[op.fate]}{figures}. {notes}"
            case Lead():
                return f"Takes command. {notes}".strip()
            case ChangeCount() if step.kind is StepKind.CASUALTIES:
                return ""
            case Leave() if state.count and state.fate is not Fate.DEAD:
                return "Leaves the warband." if state.count == 1 else "They leave the warband."
            case Join() | Leave():
                return ""
    if state.count != old_count and step.kind is not None:
        changes.append(f"number {old_count} to {state.count}")
    if lost := _names_lost(state, step):
        changes.append(f"loses {listed(lost)}")
    if rules is not None:
        verdict = rules.verdict(state)
        if verdict is not old_verdict and state.fate is None:
            changes.append(f"and {_VERDICTS[verdict]}" if changes else _VERDICTS[verdict])
    cause = _cause(state, step)
    words = ": ".join(filter(None, (cause, ", ".join(changes))))
    return f"{capitalised(words)}." if words else ""


def _figures(state: ChampionState) -> dict[str, int]:
    figures: dict[str, int] = {stat: state.value(stat) for stat in Stat}
    figures["armour"] = max(points.total for points in armour_by_location(state).values())
    return figures


def _names_lost(state: ChampionState, step: Step) -> list[str]:
    lost = (state.ever_held.get(op.id) for op in step.ops if isinstance(op, Lose))
    return [holding.name for holding in lost if holding and holding.kind is not Kind.DETAIL]


def _cause(state: ChampionState, step: Step) -> str:
    """Returns the name of what a step gave, or else of whatever changed him."""
    gained = [state.ever_held[op.id] for op in step.ops if isinstance(op, Gain)]
    names = [holding.name for holding in gained if state.root(holding) is holding]
    if not names:
        names = list(dict.fromkeys(op.because for op in step.ops if isinstance(op, Change)))
    if not names and step.kind is StepKind.REWARD:
        names = [throw.result for throw in step.throws if throw.table and not throw.set_aside][-1:]
    return tally(names)
