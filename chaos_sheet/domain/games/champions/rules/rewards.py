"""Rules for gaining a reward, from the roll to the skills that it costs."""

from functools import lru_cache

from attrs import evolve

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.effects import RollOn, RunProcedure
from chaos_sheet.domain.games.champions.enums import ProcedureName, StepKind
from chaos_sheet.domain.games.champions.rules.apply_effects import (
    TOP_LEVEL,
    perform,
    receive,
    roll_and_receive,
)
from chaos_sheet.domain.games.champions.rules.barred_rows import barred
from chaos_sheet.domain.games.champions.rules.companions import conclude_with_were_form
from chaos_sheet.domain.games.champions.rules.retinue import share_reward
from chaos_sheet.domain.games.champions.rules.skills import forget_skills, lose_unusable_skills
from chaos_sheet.domain.games.champions.rules.warband import single_out
from chaos_sheet.domain.games.champions.rules.weapons import chaos_weapon, why_no_weapon
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.games.champions.steps import CountGift, CountReward
from chaos_sheet.domain.wfrp.enums import Tag
from chaos_sheet.domain.wfrp.operations import Gain
from chaos_sheet.domain.words import count
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.requests import Option, RollTable
from chaos_sheet.engine.tables import Entry, Row, Table

_A_MAGIC_LEVEL = (RunProcedure(name=ProcedureName.MAGIC_LEVEL),)
_A_WEAPON = RunProcedure(name=ProcedureName.DAEMON_WEAPON)
_GIFT_OF_THE_GODS = RunProcedure(name=ProcedureName.GIFT_OF_THE_GODS)


def gain_reward(writer: CharacterWriter, cause: int | None = None) -> Procedure[None]:
    """Opens a new step at once, and returns the procedure that rolls a reward into it."""
    writer.begin(StepKind.REWARD, cause)
    return fill_reward(writer)


def fill_reward(writer: CharacterWriter) -> Procedure[None]:
    """Rolls a reward into the open step, lets him refuse it, and ends the step."""
    row = yield from roll_reward(writer)
    refused = yield from _refuses(writer, row)
    if refused:
        writer.step.throws[-1] = evolve(writer.step.throws[-1], set_aside="Refused.")
        yield from gift_of_the_gods(writer, TOP_LEVEL)
    else:
        yield from receive(writer, row)
    yield from count_reward(writer, refused)


def count_reward(writer: CharacterWriter, refused: bool = False) -> Procedure[None]:
    """Ends the open step as a reward: it is counted, costs skills, and affects his retinue."""
    step = writer.step
    from_god = writer.gifts_id in [throw.table for throw in step.throws]
    writer.do(CountReward(refused, from_god))
    if step.doom is None:
        lose_unusable_skills(writer)
        yield from forget_skills(writer)
    with_retinue = writer.draft.with_companions
    reward_number = writer.state.rewards
    spares = _new_spares(writer) if with_retinue else []
    yield from conclude_with_were_form(writer)
    if with_retinue and writer.state.fate is None:
        yield from share_reward(writer, step.seq, reward_number, spares)


def special_reward(writer: CharacterWriter, _context: Context) -> None:
    """Queues a champion's reward for a single creature. An attribute becomes Chaos Armour."""

    def reward(cause: int) -> Procedure[None]:
        recipient = yield from single_out(writer, cause)
        recipient.begin(StepKind.SPECIAL_REWARD, cause)
        row = yield from roll_reward(recipient)
        is_attribute = any(
            isinstance(effect, RollOn) and effect.table == table_ids.ATTRIBUTES
            for effect in row.effects
        )
        if is_attribute:
            yield from receive(recipient, recipient.library.entry(table_ids.CHAOS_ARMOUR, Entry))
        else:
            yield from receive(recipient, row)
        yield from conclude_with_were_form(recipient)

    writer.later(reward(writer.step.seq))


def chaos_reward(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Rolls on the common table of rewards and receives the row, with no chance to refuse."""
    row = yield from roll_reward(writer)
    yield from receive(writer, row, context)


def gift_of_the_gods(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Rolls on his patron's own table, or on the common one again if there is none."""
    table = writer.gifts_table
    return roll_and_receive(writer, table, context) if table else chaos_reward(writer, context)


def eye_of_god(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Judges him by his gifts and attributes: he meets a fate, or gains his god's favour."""
    state = writer.state
    fate = writer.house.verdict(state)
    if fate is not None:
        tallies = f"{count(state.gifts, 'gift')} and {count(state.attributes, 'attribute')}"
        writer.doom(fate, f"The Eye of God counted {tallies}.")
        return
    for _ in range(writer.house.gifts_for_an_eye):
        writer.do(CountGift())
    favour = writer.library.entry(table_ids.EYE_FAVOUR, Entry)
    within = yield from receive(writer, favour, evolve(context, counts=False))
    yield from chaos_weapon(writer, within)
    if writer.character.began_as_wizard:
        yield from receive(writer, writer.library.entry(table_ids.WIZARDS_FAVOUR, Entry), within)
    else:
        yield from patrons_favour(writer, within)


def patrons_favour(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Gives him his god's own favour, or a magic level if the god has none."""
    return perform(writer, writer.god.favour or _A_MAGIC_LEVEL, context)


def roll_reward(writer: CharacterWriter) -> Procedure[Row]:
    """Rolls on the common table of rewards, and returns the row without receiving it."""
    table = writer.library.table(table_ids.REWARDS)
    reasons = barred(writer, table)
    if rule := _why_not_gods_table(writer):
        reasons |= dict.fromkeys(_rows_to_the_gods_table(table), rule)
    return writer.roll_on(RollTable(table.name, table, reasons))


@lru_cache(maxsize=8)
def _rows_to_the_gods_table(table: Table) -> list[str]:
    return [row.id for row in table.entries if _GIFT_OF_THE_GODS in row.effects]


def _new_spares(writer: CharacterWriter) -> list[int]:
    """Returns the ids of what the open step gave him that he already had, and may pass on."""
    state = writer.state
    has_second_weapon = state.held[table_ids.CHAOS_WEAPON] > 1
    spare_ids = []
    for op in writer.step.ops:
        if not isinstance(op, Gain) or op.id not in state.holdings:
            continue
        holding = state.holdings[op.id]
        is_second_weapon = has_second_weapon and holding.is_a(table_ids.CHAOS_WEAPON)
        if state.is_spare(holding) or is_second_weapon:
            spare_ids.append(holding.id)
    return spare_ids


def _why_not_gods_table(writer: CharacterWriter) -> str:
    """Returns why he may not roll on his patron's own table now, or "" if he may."""
    if writer.gifts_id is None:
        return f"{writer.god.name} has no table of gifts."
    if writer.state.last_reward.from_god:
        return "A god's own table cannot give two rewards in succession."
    return ""


def _refuses(writer: CharacterWriter, row: Row) -> Procedure[bool]:
    """Asks whether he accepts a reward, unless it is binding. Returns True if he refuses."""
    if Tag.BINDING in row.tags:
        return False
    has_gods_table = bool(writer.gifts_id)
    if writer.state.last_reward.refused:
        broken_rule = "Gifts cannot be refused twice in succession."
    elif has_gods_table:
        broken_rule = _why_not_gods_table(writer)
    else:
        broken_rule = ""
    instead = "on the patron's own table" if has_gods_table else "again"
    choice = yield from writer.choose(
        f"Does {writer.character.pronouns_in(writer.state).he} accept {row.name}?",
        "refuse",
        Option("accept", "Accept", why_no_weapon(writer) if _A_WEAPON in row.effects else ""),
        Option("refuse", "Refuse", f"Roll {instead}, and keep what comes.", breaks=broken_rule),
    )
    return choice == "refuse"
