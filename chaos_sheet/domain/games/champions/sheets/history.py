"""A character's steps, in words."""

from collections.abc import Iterator, Sequence

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.game import HistoryItem
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.character import ChaosCharacter
from chaos_sheet.domain.games.champions.enums import PEOPLE, StepKind
from chaos_sheet.domain.games.champions.sheets import titles
from chaos_sheet.domain.games.champions.sheets.repeats import text_of
from chaos_sheet.domain.games.champions.sheets.step_summaries import first_count, summary
from chaos_sheet.domain.games.champions.state import ChampionState
from chaos_sheet.domain.games.champions.steps import Join, Leave, Step
from chaos_sheet.domain.phrases import capitalised
from chaos_sheet.domain.sheets.blocks import Rule
from chaos_sheet.domain.wfrp.armour import armour_by_location
from chaos_sheet.domain.wfrp.effects import Attack
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.fear import fear_points
from chaos_sheet.domain.wfrp.operations import ChangeCount, Forge, Gain, Lose, Reword, SetAttack
from chaos_sheet.domain.wfrp.profile import STATS
from chaos_sheet.domain.wfrp.state import Holding
from chaos_sheet.engine.procedure import Throw

_GROUP_TITLES = {Kind.SKILL: "Skills", Kind.TRAPPING: "Trappings"}
_MOST_THROWS = 6
_MOST_FOLLOWERS = 5
_SHOWN_IN_LEADERS_HISTORY = (
    StepKind.FOLLOWER_REWARD,
    StepKind.SPECIAL_REWARD,
    StepKind.CASUALTIES,
    StepKind.FATE,
)


def history(campaign: Campaign, id: str) -> list[HistoryItem]:
    """Returns an item for each step, earliest first, describing him as he was at the time."""
    character = campaign.get(id, ChaosCharacter)
    state = ChampionState(character.profile)
    own_seqs = {step.seq for step in character.steps}
    follower_lines = _follower_lines(campaign, character)
    items = []
    figures = _figures(state)
    for step in character.steps:
        occasion = character.pronouns.reword(step.title)
        if step.kind is StepKind.REWARD:
            occasion = f"Reward {state.rewards + 1 - titles.OPENING_REWARDS}"

        figures_before = figures
        for op in step.ops:
            state.apply(op, step.seq)
        if step.ops:
            figures = _figures(state)
        changes = ", ".join(
            [*_figure_changes(figures, figures_before), *_other_changes(state, step)]
        )
        sentence = capitalised(changes)

        set_aside = dict.fromkeys(_set_aside(throw) for throw in step.throws if throw.set_aside)
        notes = tuple(map(character.pronouns.reword, (*set_aside, *step.notes)))
        echoes = tuple(follower_lines.get(step.seq, ()))
        gained = tuple(_gained(state, step))
        is_blank = not (gained or sentence or notes or echoes)
        # A retinue's row may not name who came, so only the followers' own steps say that.
        if is_blank and step.throws and not _rolls_for_followers(step):
            notes = (f"{step.throws[-1].result}.",)

        stands_alone = step.cause not in own_seqs or step.kind is StepKind.REWARD
        dice = _dice(step.throws)
        items.append(
            HistoryItem(step.seq, occasion, dice, gained, sentence, notes, echoes, stands_alone)
        )
    return items


def _rolls_for_followers(step: Step) -> bool:
    return any(throw.table == table_ids.RETINUE for throw in step.throws)


def _follower_lines(campaign: Campaign, champion: ChaosCharacter) -> dict[int, list[str]]:
    """Returns lines that say what each of his steps meant for his followers, by its `seq`."""
    followers = [
        follower
        for follower in campaign.ever_under(champion.id)
        if isinstance(follower, ChaosCharacter)
    ]
    steps: list[tuple[Step, ChaosCharacter]] = []
    for character in (champion, *followers):
        steps += [(step, character) for step in character.steps if not step.copied]
    steps.sort(key=lambda pair: pair[0].seq)

    # For each step, the champion's step that led to it, however indirectly.
    origins: dict[int, int] = {}
    lines_by_origin: dict[int, list[str]] = {}
    for step, character in steps:
        if character is champion:
            origins[step.seq] = step.seq
        elif step.cause in origins:
            origin = origins[step.cause]
            origins[step.seq] = origin
            if line := _follower_line(character, step):
                lines_by_origin.setdefault(origin, []).append(line)
    return {seq: _shortened(lines) for seq, lines in lines_by_origin.items()}


def _follower_line(follower: ChaosCharacter, step: Step) -> str:
    """Returns a follower's step as a line for his leader's history, or "" if it needs none."""
    if step is follower.steps[0]:
        came_as_gift = any(isinstance(op, Join) and op.gift for op in step.ops)
        if came_as_gift:
            return ""
        kind = titles.kind_of(follower, first_count(follower))
        if follower.role in PEOPLE:
            return f"{follower.name} came: {kind}."
        return f"{kind} came."
    if step.kind in _SHOWN_IN_LEADERS_HISTORY:
        outcome = summary(follower, step) or " ".join(step.notes)
        return f"{follower.name}: {outcome}"
    return ""


def _shortened(lines: list[str]) -> list[str]:
    excess = len(lines) - _MOST_FOLLOWERS
    if excess <= 1:
        return lines
    return [*lines[:_MOST_FOLLOWERS], f"And {excess} more."]


def _gained(state: ChampionState, step: Step) -> Iterator[Rule]:
    """Yields what a step gave, with parts under their holding, and skills and trappings last."""
    gained = [state.ever_held[op.id] for op in step.ops if isinstance(op, Gain)]
    parts_by_root: dict[int, list[Holding]] = {}
    for holding in gained:
        if holding.kind in _GROUP_TITLES:
            continue
        root = state.root(holding)
        parts = parts_by_root.setdefault(root.id, [])
        # A measure that went into its row's text is not held by itself.
        if holding is not root and (holding.rule or holding.id in state.holdings):
            parts.append(holding)
    for root_id, parts in parts_by_root.items():
        root = state.ever_held[root_id]
        details = []
        for part in parts:
            is_hidden_trait = part.kind is Kind.TRAIT and not part.text
            if not is_hidden_trait and part.name != root.name:
                details.append(Rule(part.name, part.text))
        yield Rule(root.name, text_of(state, root), tuple(details))
    for kind, title in _GROUP_TITLES.items():
        if names := [holding.name for holding in gained if holding.kind is kind]:
            yield Rule(title, details=tuple(Rule(name) for name in names))


def _figures(state: ChampionState) -> dict[str, int]:
    """Returns the numbers whose changes the history reports, by name."""
    figures: dict[str, int] = dict(zip(STATS, state.values(), strict=True))
    armour = max(points.total for points in armour_by_location(state).values())
    fear = fear_points(state).total
    return figures | {"armour": armour, "fear": fear, "magic points": state.magic_points}


def _figure_changes(now: dict[str, int], before: dict[str, int]) -> Iterator[str]:
    for name, figure in now.items():
        if change := figure - before[name]:
            yield f"{name}\N{NO-BREAK SPACE}{change:+d}"


def _other_changes(state: ChampionState, step: Step) -> Iterator[str]:
    lost = [
        state.ever_held[op.id].name
        for op in step.ops
        if isinstance(op, Lose) and op.id in state.ever_held
    ]
    if lost:
        yield f"lost {', '.join(lost)}"
    for op in step.ops:
        match op:
            case Forge():
                yield "two weapons became one"
            case Reword() if not _is_gained_in(step, op.id):
                yield f"reworded {op.name}"
            case SetAttack(attack=Attack(name=name)):
                yield f"set the attack {name}"
            case SetAttack():
                yield f"lost the attack {op.replaces}"
            case ChangeCount():
                yield f"now {state.count} of them" if state.count else "none left"
            case Leave():
                yield "left the retinue"


def _is_gained_in(step: Step, holding_id: int) -> bool:
    return any(isinstance(op, Gain) and op.id == holding_id for op in step.ops)


def _dice(throws: Sequence[Throw]) -> str:
    text = ", ".join(_throw(throw) for throw in throws[:_MOST_THROWS])
    if len(throws) > _MOST_THROWS:
        text += f" and {len(throws) - _MOST_THROWS} more"
    return text


def _throw(throw: Throw) -> str:
    value = "picked" if throw.picked else throw.dice.write(throw.value)
    gap = "=" if throw.dice.constant else "\N{NO-BREAK SPACE}"
    return f"{throw.dice}{gap}{value}"


def _set_aside(throw: Throw) -> str:
    return f"Not {throw.result}. {throw.set_aside}"
