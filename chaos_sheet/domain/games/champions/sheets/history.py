"""A character's steps, in words."""

from collections.abc import Iterator, Sequence

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import HistoryItem
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import PEOPLE, StepKind
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.sheets.step_summaries import first_count, summary
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.games.champions.steps import Join, Leave, Step
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.domain.wfrp import combat
from chaos_sheet.domain.wfrp.enums import Kind, Location
from chaos_sheet.domain.wfrp.operations import ChangeCount, Forge, Gain, Lose, Reword
from chaos_sheet.domain.wfrp.profile import Number, Stat, write_signed
from chaos_sheet.domain.wfrp.state import Holding
from chaos_sheet.engine.procedure import Throw

_GATHERED = {Kind.SKILL: "Skills", Kind.TRAPPING: "Trappings"}
_MOST_THROWS = 6
_MOST_FOLLOWERS = 5
_TOLD_TO_THE_CHAMPION = (
    StepKind.FOLLOWER_REWARD,
    StepKind.SPECIAL_REWARD,
    StepKind.CASUALTIES,
    StepKind.FATE,
)


def history(campaign: Campaign, id: str) -> list[HistoryItem]:
    """Earliest first. Each step is told as it left him, whatever came later."""
    character = campaign.get(id, ChaosCharacter)
    state = ChampionState(character.profile)
    own = {step.seq for step in character.steps}
    others = _followers_steps(campaign, character)
    events = []
    figures = _figures(state)
    for step in character.steps:
        before = figures
        occasion = step.title
        if step.kind is StepKind.REWARD:
            occasion = f"Reward {state.rewards + 1 - titles.OPENING_REWARDS}"
        for op in step.ops:
            state.fold(op, step.seq)
        figures = _figures(state) if step.ops else before
        changes = ", ".join([*_figure_changes(figures, before), *_other_changes(state, step)])
        sentence = changes[:1].upper() + changes[1:]
        set_aside = dict.fromkeys(_set_aside(throw) for throw in step.throws if throw.set_aside)
        notes = (*set_aside, *step.notes)
        echoes = tuple(others.get(step.seq, ()))
        gained = tuple(_gained(state, step))
        if not (gained or sentence or notes or echoes):
            notes = tuple(f"{throw.result}." for throw in step.throws[-1:])
        alone = step.cause not in own or step.kind is StepKind.REWARD
        events.append(
            HistoryItem(
                step.seq, occasion, _dice(step.throws), gained, sentence, notes, echoes, alone
            )
        )
    return events


def _followers_steps(campaign: Campaign, champion: ChaosCharacter) -> dict[int, list[str]]:
    """What each of his steps meant for his followers, by its `seq`."""
    family = [
        champion,
        *(e for e in campaign.ever_under(champion.id) if isinstance(e, ChaosCharacter)),
    ]
    steps = [(step, each) for each in family for step in each.steps if not step.copied]
    origins: dict[int, int] = {}
    told: dict[int, list[str]] = {}
    for step, each in sorted(steps, key=lambda pair: pair[0].seq):
        if each is champion:
            origins[step.seq] = step.seq
        elif step.cause in origins:
            origin = origins[step.seq] = origins[step.cause]
            if line := _in_brief(each, step):
                told.setdefault(origin, []).append(line)
    return {seq: _few(lines) for seq, lines in told.items()}


def _in_brief(follower: ChaosCharacter, step: Step) -> str:
    if step is follower.steps[0]:
        kind = titles.kind_of(follower, first_count(follower))
        gifted = any(isinstance(op, Join) and op.gift for op in step.ops)
        named = f"{follower.name} came: {kind}." if follower.role in PEOPLE else f"{kind} came."
        return "" if gifted else named
    if step.kind in _TOLD_TO_THE_CHAMPION:
        return f"{follower.name}: {summary(follower, step) or ' '.join(step.notes)}"
    return ""


def _few(lines: list[str]) -> list[str]:
    more = len(lines) - _MOST_FOLLOWERS
    return lines if more <= 1 else [*lines[:_MOST_FOLLOWERS], f"And {more} more."]


def _gained(state: ChampionState, step: Step) -> Iterator[Rule]:
    new = [state.ever_held[op.id] for op in step.ops if isinstance(op, Gain)]
    wholes: dict[int, list[Holding]] = {}
    for holding in new:
        if holding.kind not in _GATHERED:
            root = state.root(holding)
            wholes.setdefault(root.id, []).extend([holding] if holding is not root else [])
    for id, parts in wholes.items():
        whole = state.ever_held[id]
        told = (part for part in parts if part.text or part.kind is not Kind.TRAIT)
        details = (Rule(part.name, part.text) for part in told if part.name != whole.name)
        yield Rule(whole.name, whole.text, tuple(details))
    for kind, title in _GATHERED.items():
        if names := [holding.name for holding in new if holding.kind is kind]:
            yield Rule(title, details=tuple(map(Rule, names)))


def _figures(state: ChampionState) -> dict[str, Number]:
    figures: dict[str, Number] = {stat: state.exact(stat) for stat in Stat}
    armour = max(combat.armour(state, location).total for location in Location)
    fear = combat.fear(state).total
    return figures | {"armour": armour, "fear": fear, "magic points": state.magic_points}


def _figure_changes(now: dict[str, Number], before: dict[str, Number]) -> Iterator[str]:
    for name, figure in now.items():
        if change := figure - before[name]:
            yield f"{name}\N{NO-BREAK SPACE}{write_signed(change)}"


def _other_changes(state: ChampionState, step: Step) -> Iterator[str]:
    known = state.ever_held
    if lost := [known[op.id].name for op in step.ops if isinstance(op, Lose) and op.id in known]:
        yield f"lost {', '.join(lost)}"
    for op in step.ops:
        match op:
            case Forge():
                yield "two weapons became one"
            case Reword():
                yield f"reworded {op.name}"
            case ChangeCount():
                yield f"now {state.count} of them"
            case Leave():
                yield "left the retinue"


def _dice(throws: Sequence[Throw]) -> str:
    written = [_throw(throw) for throw in throws[:_MOST_THROWS]]
    more = len(throws) - len(written)
    return ", ".join(written) + (f" and {more} more" if more else "")


def _throw(throw: Throw) -> str:
    value = "picked" if throw.picked else throw.dice.write(throw.value)
    gap = "=" if throw.dice.constant else "\N{NO-BREAK SPACE}"
    return f"{throw.dice}{gap}{value}"


def _set_aside(throw: Throw) -> str:
    return f"Not {throw.result}. {throw.set_aside}"
