"""What a champion's reward means for his followers."""

from collections.abc import Sequence

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.enums import Role, StepKind
from chaos_sheet.domain.games.champions.rules.apply_effects import receive, roll_and_receive
from chaos_sheet.domain.games.champions.rules.companions import end_boon
from chaos_sheet.domain.games.champions.rules.warband import as_options, is_able, single_out
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.games.champions.steps import CountGift
from chaos_sheet.domain.wfrp.enums import GIFTS
from chaos_sheet.domain.wfrp.operations import Lose
from chaos_sheet.domain.wfrp.state import Holding
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Choose, Draw, Option

_MULTIPLE_REWARDS = parse_dice("D4")


def leads_a_warband(writer: CharacterWriter) -> bool:
    """Lieutenants and loners draw no followers of their own."""
    state = writer.state
    free = state.fate is None and state.joined is None
    return free and writer.is_champion and not writer.character.loner


def share_reward(
    champion: CharacterWriter, cause: int, number: int, spares: Sequence[int]
) -> Procedure[None]:
    """After his `number`th reward: the retinue check, what he has to spare, and their reward."""
    if number % 2 == 0 and leads_a_warband(champion):
        champion.begin("Retinue", cause)
        yield from roll_and_receive(champion, table_ids.RETINUE_CHECK)
        yield from end_boon(champion)
    for spare in spares:
        yield from _offer(champion, spare, cause)
    if champion.house.follower_rewards and leads_a_warband(champion):
        yield from reward_a_follower(champion, cause)


def reward_a_follower(champion: CharacterWriter, cause: int | None) -> Procedure[None]:
    eligible = [
        each
        for each in champion.followers()
        if each.state.fate is None and each.character.role is not Role.WERE_FORM
    ]
    if eligible:
        prompt = "Which follower is rewarded? He is chosen before the roll."
        follower = champion.other((yield from ask(Draw(prompt, as_options(eligible), "recipient"))))
        follower.begin(StepKind.FOLLOWER_REWARD, cause)
        yield from roll_and_receive(follower, table_ids.FOLLOWER_REWARDS)
        yield from end_boon(follower)


def retinue_roll(writer: CharacterWriter, context: Context) -> Procedure[None]:
    if leads_a_warband(writer):
        yield from roll_and_receive(writer, table_ids.RETINUE, context)


def follower_rewards(writer: CharacterWriter, _context: Context) -> Procedure[None]:
    for _ in range((yield from writer.roll(_MULTIPLE_REWARDS, "How many rewards", "rewards"))):
        writer.later(reward_a_follower(writer.head, writer.step.seq))


def hand_down(
    giver: CharacterWriter, ids: Sequence[int], receiver: CharacterWriter, cause: int | None
) -> Procedure[None]:
    """The gift still counts for the giver. It goes to one creature, even out of a unit."""
    state = giver.state
    given = [state.holdings[id] for id in ids]
    parts = {each.id: list(state.parts(each)) for each in given}
    spare = {each.id for each in given if state.is_spare(each)}
    seq = giver.write(StepKind.HAND_DOWN, cause, *map(Lose, ids), note=f"Given to {receiver.name}.")
    receiver = yield from single_out(receiver, seq)
    receiver.begin(f"From {giver.name}", seq)
    for whole in given:
        if whole.id in spare and whole.rule is not None:
            yield from receive(receiver, whole.rule)
        else:
            _take(receiver, whole, parts[whole.id])
    yield from end_boon(receiver)


def _take(receiver: CharacterWriter, whole: Holding, parts: Sequence[Holding]) -> None:
    """A gift that comes back to him has been counted already."""
    state = receiver.state
    once_his = (each for each in state.ever_held.values() if each.id not in state.holdings)
    if whole.kind in GIFTS and not any(each.name == whole.name for each in once_his):
        receiver.do(CountGift())
    ids: dict[int | None, int] = {}
    for each in (whole, *parts):
        name = "" if each.rule and each.name == each.rule.name else each.name
        text = "" if each.rule and each.text == each.rule.text else each.text
        within = ids.get(each.within)
        ids[each.id] = receiver.gain(
            each.kind, each.rule, name=name, text=text, within=within, lasting=each.lasting
        )


def _offer(champion: CharacterWriter, spare: int, cause: int) -> Procedure[None]:
    gift = champion.state.holdings.get(spare)
    able = sorted(filter(is_able, champion.followers()), key=lambda each: each.state.count)
    if gift is None or gift.rule is None:
        return
    lacking = [each for each in able if not each.state.held[gift.rule.ref]]
    if lacking:
        options = [*as_options(lacking), Option("", "Nobody", "He keeps it.")]
        chosen = yield from ask(Choose(f"Who gets his second {gift.name}?", options, "hand-down"))
        if chosen:
            yield from hand_down(champion, [spare], champion.other(chosen), cause)
