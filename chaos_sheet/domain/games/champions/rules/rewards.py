"""Gaining a reward, from the roll to the skills that it costs."""

from functools import lru_cache

from attrs import evolve

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.effects import RollOn, RunProcedure
from chaos_sheet.domain.games.champions.enums import Named, StepKind
from chaos_sheet.domain.games.champions.rules.apply_effects import (
    AFRESH,
    perform,
    receive,
    roll_and_receive,
)
from chaos_sheet.domain.games.champions.rules.companions import end_boon
from chaos_sheet.domain.games.champions.rules.retinue import share_reward
from chaos_sheet.domain.games.champions.rules.skills import forget_skills, lose_unusable_skills
from chaos_sheet.domain.games.champions.rules.warband import single_out
from chaos_sheet.domain.games.champions.rules.weapons import chaos_weapon
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.games.champions.steps import CountGift, CountReward
from chaos_sheet.domain.wfrp.enums import Tag
from chaos_sheet.domain.wfrp.operations import Gain
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.requests import Option, RollTable
from chaos_sheet.engine.tables import Entry, Row, Table

_A_MAGIC_LEVEL = (RunProcedure(name=Named.MAGIC_LEVEL),)
_GIFT_OF_THE_GODS = RunProcedure(name=Named.GIFT_OF_THE_GODS)


def gain_reward(writer: CharacterWriter, cause: int | None = None) -> Procedure[None]:
    writer.begin(StepKind.REWARD, cause)
    yield from fill_reward(writer)


def fill_reward(writer: CharacterWriter) -> Procedure[None]:
    """Roll a reward into the open step."""
    row = yield from roll_reward(writer)
    refused = yield from _refuses(writer, row)
    if refused:
        writer.step.throws[-1] = evolve(writer.step.throws[-1], set_aside="He refused it.")
        yield from gift_of_the_gods(writer, AFRESH)
    else:
        yield from receive(writer, row)
    yield from count_reward(writer, refused)


def count_reward(writer: CharacterWriter, refused: bool = False) -> Procedure[None]:
    """End the open step as a reward, with all that follows from one."""
    step = writer.step
    from_god = any(throw.table == writer.gifts_id for throw in step.throws)
    writer.do(CountReward(refused, from_god))
    if step.doom is None:
        lose_unusable_skills(writer)
        yield from forget_skills(writer)
    shares = writer.draft.with_companions
    number = writer.state.rewards
    spares = _spares(writer) if shares else []
    yield from end_boon(writer)
    if shares and writer.state.fate is None:
        yield from share_reward(writer, step.seq, number, spares)


def special_reward(writer: CharacterWriter, _context: Context) -> None:
    """One creature rolls as a champion would, but an attribute becomes armour."""

    def reward(cause: int) -> Procedure[None]:
        chosen = yield from single_out(writer, cause)
        chosen.begin(StepKind.SPECIAL_REWARD, cause)
        row = yield from roll_reward(chosen)
        is_attribute = any(
            isinstance(e, RollOn) and e.table == table_ids.ATTRIBUTES for e in row.effects
        )
        yield from receive(
            chosen, chosen.library.entry(table_ids.CHAOS_ARMOUR, Entry) if is_attribute else row
        )
        yield from end_boon(chosen)

    writer.later(reward(writer.step.seq))


def chaos_reward(writer: CharacterWriter, context: Context) -> Procedure[None]:
    yield from receive(writer, (yield from roll_reward(writer)), context)


def gift_of_the_gods(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """His god's own table; or, for a god who has none, the common one again."""
    table = writer.gifts_table
    return roll_and_receive(writer, table, context) if table else chaos_reward(writer, context)


def eye_of_god(writer: CharacterWriter, context: Context) -> Procedure[None]:
    state = writer.state
    fate = writer.house.verdict(state)
    if fate is not None:
        tallies = f"gifts {state.gifts}, attributes {state.attributes}"
        writer.doom(fate, f"The Eye of God weighed him: {tallies}.")
        return
    for _ in range(writer.house.gifts_for_an_eye):
        writer.do(CountGift())
    favour = writer.library.entry(table_ids.EYE_FAVOUR, Entry)
    within = yield from receive(writer, favour, context._replace(counts=False))
    yield from chaos_weapon(writer, within)
    if writer.character.began_as_wizard:
        yield from receive(writer, writer.library.entry(table_ids.WIZARDS_FAVOUR, Entry), within)
    else:
        yield from patrons_favour(writer, within)


def patrons_favour(writer: CharacterWriter, context: Context) -> Procedure[None]:
    return perform(writer, writer.god.favour or _A_MAGIC_LEVEL, context)


def roll_reward(writer: CharacterWriter) -> Procedure[Row]:
    table = writer.library.table(table_ids.REWARDS)
    barred = writer.barred(table)
    if rule := _against_gods_table(writer):
        barred |= dict.fromkeys(_rows_to_the_gods_table(table), rule)
    return writer.roll_on(RollTable(table.name, table, barred))


@lru_cache(maxsize=8)
def _rows_to_the_gods_table(table: Table) -> list[str]:
    return [row.id for row in table.entries if _GIFT_OF_THE_GODS in row.effects]


def _spares(writer: CharacterWriter) -> list[int]:
    """What the open step gave him that he already had, and may pass on."""
    state = writer.state
    gained = (state.holdings.get(op.id) for op in writer.step.ops if isinstance(op, Gain))
    second_weapon = state.held[table_ids.CHAOS_WEAPON] > 1
    return [
        each.id
        for each in gained
        if each and (state.is_spare(each) or (second_weapon and each.is_a(table_ids.CHAOS_WEAPON)))
    ]


def _against_gods_table(writer: CharacterWriter) -> str:
    if writer.gifts_id is None:
        return f"{writer.god.name} has no table of gifts."
    if writer.state.last_reward.from_god:
        return "A god's own table cannot give two rewards in succession."
    return ""


def _refuses(writer: CharacterWriter, row: Row) -> Procedure[bool]:
    if Tag.BINDING in row.tags:
        return False
    if writer.state.last_reward.refused:
        rule = "Gifts cannot be refused twice in succession."
    else:
        rule = _against_gods_table(writer) if writer.gifts_id else ""
    instead = "on his patron's own table" if writer.gifts_id else "again"
    choice = yield from writer.choose(
        f"Does he accept {row.name}?",
        "refuse",
        Option("accept", "Accept"),
        Option("refuse", "Refuse", f"Roll {instead}, and keep what comes.", breaks=rule),
    )
    return choice == "refuse"
