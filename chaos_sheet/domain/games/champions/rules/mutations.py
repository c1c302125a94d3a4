"""Gifts and attributes that no list of effects can say."""

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.rules.apply_effects import (
    detail,
    receive,
    roll_and_receive,
    roll_times,
)
from chaos_sheet.domain.games.champions.rules.names import make_name
from chaos_sheet.domain.games.champions.rules.warband import dismiss
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.wfrp.effects import LoseRule
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import Change, ChangeCount, How, Lose
from chaos_sheet.domain.wfrp.profile import PERCENTILE, Stat
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import AskText, Seed
from chaos_sheet.engine.tables import Entry


def invent_attribute(writer: CharacterWriter, context: Context) -> Procedure[None]:
    prompt = "Name an attribute of your own, or leave this empty to roll again."
    name = (yield from ask(AskText(prompt, "invented-name"))).strip()
    if name:
        text = yield from ask(AskText(f"What does {name} do?", "invented-text"))
        writer.gain(Kind.ATTRIBUTE, name=name, text=text.strip())
    else:
        yield from roll_and_receive(writer, table_ids.ATTRIBUTES, context)


def change_gait(writer: CharacterWriter, context: Context) -> Procedure[None]:
    state = writer.state
    gait = table_ids.TWO_LEGS if state.held[table_ids.FOUR_LEGGED] else table_ids.FOUR_LEGS
    for ref in (table_ids.FOUR_LEGGED, table_ids.FOUR_LEGS, table_ids.TWO_LEGS):
        for old in state.holding_each(ref):
            writer.do(Lose(old.id))
    yield from receive(writer, writer.library.entry(gait, Entry), context)


def duplicate(writer: CharacterWriter, _context: Context) -> None:
    writer.do(ChangeCount(writer.state.count))


def reckoning(writer: CharacterWriter, context: Context) -> Procedure[None]:
    # It comes from the battle game, which has no Dex or Fel.
    for stat in (stat for stat in Stat if stat not in (Stat.DEX, Stat.FEL)):
        die = yield from writer.roll(D6, f"{stat}: down on 1-3, up on 4-6", "reckoning")
        amount = (10 if stat in PERCENTILE else 1) * (1 if die >= 4 else -1)
        writer.change(
            Change(
                stat,
                How.ADD,
                amount,
                context.because,
                fatal=stat is Stat.W,
                holding=context.holding,
            )
        )


def change_attributes(writer: CharacterWriter, context: Context) -> Procedure[None]:
    old = writer.state.of_kind(Kind.ATTRIBUTE)
    for attribute in old:
        lose(writer, attribute.id)
    yield from roll_times(writer, table_ids.ATTRIBUTES, len(old), context)


def lose(writer: CharacterWriter, holding: int) -> None:
    """Lose something held, and any companion that it brought."""
    before = set(writer.state.holdings)
    writer.do(Lose(holding))
    gone = before - set(writer.state.holdings)
    for follower in writer.charges():
        if follower.state.joined and follower.state.joined.gift in gone:
            dismiss(follower, "Leaves", writer.step.seq)


def lose_rule(writer: CharacterWriter, effect: LoseRule, _context: Context) -> None:
    for holding in writer.state.holding_each(effect.rule):
        lose(writer, holding.id)


def daemonic_name(writer: CharacterWriter, context: Context) -> Procedure[None]:
    seed = yield from ask(Seed("A daemonic name"))
    name, epithet = make_name(writer.draft, f"{table_ids.NAMES}/daemonic", seed)
    detail(writer, context, f"{name} {epithet}")
