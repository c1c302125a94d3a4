"""Gaining a reward, from the roll to the skills that it costs."""

from attrs import evolve

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.effects import RunProcedure
from chaos_sheet.domain.champions.eye import verdict
from chaos_sheet.domain.champions.rules.companions import mutate_were_forms
from chaos_sheet.domain.champions.rules.fates import conclude
from chaos_sheet.domain.champions.rules.receiving import (
    AFRESH,
    perform,
    receive,
    roll_and_receive,
)
from chaos_sheet.domain.champions.rules.scribe import Context, Scribe
from chaos_sheet.domain.champions.rules.skills import forget_skills, lose_unusable_skills
from chaos_sheet.domain.champions.rules.weapons import chaos_weapon
from chaos_sheet.domain.champions.steps import CountReward, Gain
from chaos_sheet.domain.champions.terms import Kind, Named, Tag
from chaos_sheet.engine.procedure import Procedure, limits_reached
from chaos_sheet.engine.requests import Option, RollTable
from chaos_sheet.engine.tables import Entry, Row

OPENING_REWARDS = 2
"""The first attribute and the mark."""
_GIFT_OF_THE_GODS = RunProcedure(name=Named.GIFT_OF_THE_GODS)


def gain_reward(scribe: Scribe) -> Procedure[None]:
    scribe.begin(f"Reward {scribe.standing.rewards + 1 - OPENING_REWARDS}")
    row = yield from _roll_reward(scribe)
    refused = yield from _refuses(scribe, row)
    if refused:
        scribe.step.throws[-1] = evolve(scribe.step.throws[-1], set_aside="He refused it.")
        yield from gift_of_the_gods(scribe, AFRESH)
    else:
        yield from receive(scribe, row)
    yield from count_reward(scribe, refused)


def count_reward(scribe: Scribe, refused: bool = False) -> Procedure[None]:
    """End the open step as a reward, with all that follows from one."""
    from_god = any(throw.table == scribe.god.gifts for throw in scribe.step.throws)
    scribe.do(CountReward(refused, from_god))
    if scribe.step.doom is None:
        lose_unusable_skills(scribe)
        yield from forget_skills(scribe)
    yield from end_boon(scribe)


def end_boon(scribe: Scribe) -> Procedure[None]:
    """End a step that may have brought attributes."""
    gained = (op for op in scribe.step.ops if isinstance(op, Gain))
    mutate_were_forms(scribe, sum(gain.kind is Kind.ATTRIBUTE for gain in gained))
    return conclude(scribe)


def chaos_reward(scribe: Scribe, context: Context) -> Procedure[None]:
    yield from receive(scribe, (yield from _roll_reward(scribe)), context)


def gift_of_the_gods(scribe: Scribe, context: Context) -> Procedure[None]:
    """His god's own table; or, for a god who has none, the common one again."""
    if scribe.god.gifts is None:
        return chaos_reward(scribe, context)
    return roll_and_receive(scribe, scribe.god.gifts, context)


def eye_of_god(scribe: Scribe, context: Context) -> Procedure[None]:
    standing = scribe.standing
    fate = verdict(standing)
    if fate is not None:
        tallies = f"gifts {standing.gifts}, attributes {standing.attributes}"
        scribe.doom(fate, f"The Eye of God weighed him: {tallies}.")
        return
    within = yield from receive(scribe, scribe.library.entry(homes.EYE_FAVOUR, Entry), context)
    yield from chaos_weapon(scribe, within)
    if scribe.character.began_as_wizard:
        yield from receive(scribe, scribe.library.entry(homes.WIZARDS_FAVOUR, Entry), within)
    else:
        yield from patrons_favour(scribe, within)


def patrons_favour(scribe: Scribe, context: Context) -> Procedure[None]:
    return perform(scribe, scribe.god.favour, context)


def _roll_reward(scribe: Scribe) -> Procedure[Row]:
    table = scribe.library.table(homes.REWARDS)
    barred = dict(limits_reached(table, lambda row: scribe.standing.held[row.ref]))
    if rule := _against_gods_table(scribe):
        barred |= {row.id: rule for row in table.entries if _GIFT_OF_THE_GODS in row.effects}
    return scribe.roll_on(RollTable(table.name, table, barred))


def _against_gods_table(scribe: Scribe) -> str:
    if scribe.god.gifts is None:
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
        rule = _against_gods_table(scribe) if scribe.god.gifts else ""
    instead = f"on {scribe.god.name}'s own table" if scribe.god.gifts else "again"
    choice = yield from scribe.choose(
        f"Does he accept {row.name}?",
        "refuse",
        Option("accept", "Accept"),
        Option("refuse", "Refuse", f"Roll {instead}, and keep what comes.", breaks=rule),
    )
    return choice == "refuse"
