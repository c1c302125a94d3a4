"""Gaining a reward, from the roll to the skills that it costs."""

from functools import lru_cache

from attrs import evolve

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.effects import RollOn, RunProcedure
from chaos_sheet.domain.champions.rules.companions import end_boon
from chaos_sheet.domain.champions.rules.receiving import (
    AFRESH,
    perform,
    receive,
    roll_and_receive,
)
from chaos_sheet.domain.champions.rules.retinue import share_reward
from chaos_sheet.domain.champions.rules.scribe import Context, Scribe
from chaos_sheet.domain.champions.rules.skills import forget_skills, lose_unusable_skills
from chaos_sheet.domain.champions.rules.warband import single_out
from chaos_sheet.domain.champions.rules.weapons import chaos_weapon
from chaos_sheet.domain.champions.steps import CountGift, CountReward, Gain
from chaos_sheet.domain.champions.terms import Named, StepKind, Tag
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.requests import Option, RollTable
from chaos_sheet.engine.tables import Entry, Row, Table

_A_MAGIC_LEVEL = (RunProcedure(name=Named.MAGIC_LEVEL),)
_GIFT_OF_THE_GODS = RunProcedure(name=Named.GIFT_OF_THE_GODS)


def gain_reward(scribe: Scribe, cause: int | None = None) -> Procedure[None]:
    scribe.begin(StepKind.REWARD, cause)
    yield from fill_reward(scribe)


def fill_reward(scribe: Scribe) -> Procedure[None]:
    """Roll a reward into the open step."""
    row = yield from roll_reward(scribe)
    refused = yield from _refuses(scribe, row)
    if refused:
        scribe.step.throws[-1] = evolve(scribe.step.throws[-1], set_aside="He refused it.")
        yield from gift_of_the_gods(scribe, AFRESH)
    else:
        yield from receive(scribe, row)
    yield from count_reward(scribe, refused)


def count_reward(scribe: Scribe, refused: bool = False) -> Procedure[None]:
    """End the open step as a reward, with all that follows from one."""
    step = scribe.step
    from_god = any(throw.table == scribe.gifts_id for throw in step.throws)
    scribe.do(CountReward(refused, from_god))
    if step.doom is None:
        lose_unusable_skills(scribe)
        yield from forget_skills(scribe)
    shares = scribe.draft.with_companions
    number, spares = scribe.standing.rewards, _spares(scribe) if shares else []
    yield from end_boon(scribe)
    if shares and scribe.standing.fate is None:
        yield from share_reward(scribe, step.seq, number, spares)


def special_reward(scribe: Scribe, _context: Context) -> None:
    """One creature rolls as a champion would, but an attribute becomes armour."""

    def reward(cause: int) -> Procedure[None]:
        chosen = yield from single_out(scribe, cause)
        chosen.begin(StepKind.SPECIAL_REWARD, cause)
        row = yield from roll_reward(chosen)
        is_attribute = any(
            isinstance(e, RollOn) and e.table == homes.ATTRIBUTES for e in row.effects
        )
        yield from receive(
            chosen, chosen.library.entry(homes.CHAOS_ARMOUR, Entry) if is_attribute else row
        )
        yield from end_boon(chosen)

    scribe.later(reward(scribe.step.seq))


def chaos_reward(scribe: Scribe, context: Context) -> Procedure[None]:
    yield from receive(scribe, (yield from roll_reward(scribe)), context)


def gift_of_the_gods(scribe: Scribe, context: Context) -> Procedure[None]:
    """His god's own table; or, for a god who has none, the common one again."""
    table = scribe.gifts_table
    return roll_and_receive(scribe, table, context) if table else chaos_reward(scribe, context)


def eye_of_god(scribe: Scribe, context: Context) -> Procedure[None]:
    standing = scribe.standing
    fate = scribe.house.verdict(standing)
    if fate is not None:
        tallies = f"gifts {standing.gifts}, attributes {standing.attributes}"
        scribe.doom(fate, f"The Eye of God weighed him: {tallies}.")
        return
    for _ in range(scribe.house.gifts_for_an_eye):
        scribe.do(CountGift())
    favour = scribe.library.entry(homes.EYE_FAVOUR, Entry)
    within = yield from receive(scribe, favour, context._replace(counts=False))
    yield from chaos_weapon(scribe, within)
    if scribe.character.began_as_wizard:
        yield from receive(scribe, scribe.library.entry(homes.WIZARDS_FAVOUR, Entry), within)
    else:
        yield from patrons_favour(scribe, within)


def patrons_favour(scribe: Scribe, context: Context) -> Procedure[None]:
    return perform(scribe, scribe.god.favour or _A_MAGIC_LEVEL, context)


def roll_reward(scribe: Scribe) -> Procedure[Row]:
    table = scribe.library.table(homes.REWARDS)
    barred = scribe.barred(table)
    if rule := _against_gods_table(scribe):
        barred |= dict.fromkeys(_rows_to_the_gods_table(table), rule)
    return scribe.roll_on(RollTable(table.name, table, barred))


@lru_cache(maxsize=8)
def _rows_to_the_gods_table(table: Table) -> list[str]:
    return [row.id for row in table.entries if _GIFT_OF_THE_GODS in row.effects]


def _spares(scribe: Scribe) -> list[int]:
    """What the open step gave him that he already had, and may pass on."""
    standing = scribe.standing
    gained = (standing.holdings.get(op.id) for op in scribe.step.ops if isinstance(op, Gain))
    second_weapon = standing.held[homes.CHAOS_WEAPON] > 1
    return [
        each.id
        for each in gained
        if each and (standing.is_spare(each) or (second_weapon and each.is_a(homes.CHAOS_WEAPON)))
    ]


def _against_gods_table(scribe: Scribe) -> str:
    if scribe.gifts_id is None:
        return f"{scribe.god.name} has no table of gifts."
    if scribe.standing.last_reward.from_god:
        return "A god's own table cannot give two rewards in succession."
    return ""


def _refuses(scribe: Scribe, row: Row) -> Procedure[bool]:
    if Tag.BINDING in row.tags:
        return False
    if scribe.standing.last_reward.refused:
        rule = "Gifts cannot be refused twice in succession."
    else:
        rule = _against_gods_table(scribe) if scribe.gifts_id else ""
    instead = "on his patron's own table" if scribe.gifts_id else "again"
    choice = yield from scribe.choose(
        f"Does he accept {row.name}?",
        "refuse",
        Option("accept", "Accept"),
        Option("refuse", "Refuse", f"Roll {instead}, and keep what comes.", breaks=rule),
    )
    return choice == "refuse"
