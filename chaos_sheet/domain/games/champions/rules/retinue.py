"""Rules for what a champion's reward means for his followers."""

from collections.abc import Sequence

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.enums import Role, StepKind
from chaos_sheet.domain.games.champions.rules.apply_effects import receive, roll_and_receive
from chaos_sheet.domain.games.champions.rules.companions import conclude_with_were_form
from chaos_sheet.domain.games.champions.rules.warband import as_options, is_able, single_out
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.games.champions.steps import CountGift
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.enums import GIFTS
from chaos_sheet.domain.wfrp.operations import Lose
from chaos_sheet.domain.wfrp.state import Holding
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import Choose, Draw, Option

_MULTIPLE_REWARDS = parse_dice("D4")


def leads_a_warband(writer: CharacterWriter) -> bool:
    """Returns whether he draws followers of his own, which lieutenants and loners do not."""
    state = writer.state
    is_independent = state.fate is None and state.joined is None
    return is_independent and writer.is_champion and not writer.character.loner


def _draws_followers(writer: CharacterWriter) -> bool:
    return leads_a_warband(writer) and writer.room_for_followers != 0


def share_reward(
    champion: CharacterWriter, cause: int, number: int, spares: Sequence[int]
) -> Procedure[None]:
    """Carries out what his `number`th reward means for his retinue.

    Every second reward brings a retinue check. Then he may hand down `spares`, the ids of gifts
    that he now has twice, and one follower is rewarded.
    """
    if number % 2 == 0 and _draws_followers(champion):
        champion.begin("Retinue", cause)
        yield from roll_and_receive(champion, table_ids.RETINUE_CHECK)
        yield from conclude_with_were_form(champion)
    for spare in spares:
        yield from _offer_spare(champion, spare, cause)
    if champion.house.follower_rewards and leads_a_warband(champion):
        yield from reward_a_follower(champion, cause)


def reward_a_follower(champion: CharacterWriter, cause: int | None) -> Procedure[None]:
    """Draws one of his followers, if any is eligible, and rolls a follower's reward for him."""
    eligible = [
        follower
        for follower in champion.followers()
        if follower.state.fate is None and follower.character.role is not Role.WERE_FORM
    ]
    if not eligible:
        return
    prompt = "Which follower is rewarded? Choose before the roll."
    recipient_id = yield from ask(Draw(prompt, as_options(eligible), "recipient"))
    recipient = champion.other(recipient_id)
    recipient.begin(StepKind.FOLLOWER_REWARD, cause)
    yield from roll_and_receive(recipient, table_ids.FOLLOWER_REWARDS)
    yield from conclude_with_were_form(recipient)


def retinue_roll(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Rolls on the Retinue Table, if he draws followers of his own."""
    if _draws_followers(writer):
        yield from roll_and_receive(writer, table_ids.RETINUE, context)


def follower_rewards(writer: CharacterWriter, _context: Context) -> Procedure[None]:
    """Queues D4 more rewards for followers in his warband."""
    count = yield from writer.roll(_MULTIPLE_REWARDS, "How many rewards", "rewards")
    for _ in range(count):
        writer.later(reward_a_follower(writer.head, writer.step.seq))


def hand_down(
    giver: CharacterWriter, ids: Sequence[int], receiver: CharacterWriter, cause: int | None
) -> Procedure[None]:
    """Moves the holdings with these ids to a single creature, who is split off if in a unit.

    A gift still counts for the giver.
    """
    state = giver.state
    given = [state.holdings[holding_id] for holding_id in ids]
    parts = {holding.id: list(state.parts(holding)) for holding in given}
    spare_ids = {holding.id for holding in given if state.is_spare(holding)}
    losses = [Lose(holding_id) for holding_id in ids]
    seq = giver.write(StepKind.HAND_DOWN, cause, *losses, note=f"Given to {receiver.name}.")
    receiver = yield from single_out(receiver, seq)
    receiver.begin(f"From {giver.name}", seq)
    for holding in given:
        if holding.id in spare_ids and holding.rule is not None:
            # A spare's effects were never carried out, so it is received as new.
            yield from receive(receiver, holding.rule)
        else:
            _copy_holding(receiver, holding, parts[holding.id])
    yield from conclude_with_were_form(receiver)


def _copy_holding(receiver: CharacterWriter, whole: Holding, parts: Sequence[Holding]) -> None:
    """Gives the receiver a copy of a holding and its parts, without rolling anything again."""
    state = receiver.state
    # A gift that comes back to him has been counted already.
    was_once_his = any(
        former.name == whole.name and former.id not in state.holdings
        for former in state.ever_held.values()
    )
    if whole.kind in GIFTS and not was_once_his:
        receiver.do(CountGift())
    new_ids: dict[int | None, int] = {}
    for holding in (whole, *parts):
        # A name or text is recorded only where it differs from the rule's.
        rule = holding.rule
        name = "" if rule and holding.name == rule.name else holding.name
        text = "" if rule and holding.text == rule.text else holding.text
        within = new_ids.get(holding.within)
        new_ids[holding.id] = receiver.gain(
            holding.kind, rule, name=name, text=text, within=within, lasting=holding.lasting
        )


def _offer_spare(champion: CharacterWriter, spare: int, cause: int) -> Procedure[None]:
    """Asks which follower, of those who lack it, is given a gift that the champion has twice."""
    gift = champion.state.holdings.get(spare)
    if gift is None or gift.rule is None:
        return
    able = [follower for follower in champion.followers() if is_able(follower)]
    if any(part.is_weapon for part in champion.state.parts(gift)):
        able = [follower for follower in able if not Body(follower.state).why_no_weapons()]
    able.sort(key=lambda follower: follower.state.count)
    lacking = [follower for follower in able if not follower.state.held[gift.rule.ref]]
    if not lacking:
        return
    options = [*as_options(lacking), Option("", "Nobody", champion.reword("He keeps it."))]
    chosen = yield from ask(Choose(f"Who gets the second {gift.name}?", options, "hand-down"))
    if chosen:
        yield from hand_down(champion, [spare], champion.other(chosen), cause)
