"""Rules for the gifts and attributes that a list of effects cannot express."""

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.rules.apply_effects import (
    add_detail,
    receive,
    roll_and_receive,
    roll_times,
)
from chaos_sheet.domain.games.champions.rules.names import make_name
from chaos_sheet.domain.games.champions.rules.warband import dismiss
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.wfrp.effects import LoseRule
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.operations import Change, ChangeCount, ChangeMode, Lose
from chaos_sheet.domain.wfrp.profile import PERCENTILE, Stat
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import AskText, Seed
from chaos_sheet.engine.tables import Entry


def invent_attribute(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Asks the GM to make up an attribute. An empty name rolls one instead."""
    prompt = "Name an attribute of your own, or leave this empty to roll again."
    name = (yield from ask(AskText(prompt, "invented-name"))).strip()
    if name:
        text = yield from ask(AskText(f"What does {name} do?", "invented-text"))
        writer.gain(Kind.ATTRIBUTE, name=name, text=text.strip())
    else:
        yield from roll_and_receive(writer, table_ids.ATTRIBUTES, context)


def change_gait(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Puts him on four legs, or on two if he is a four-legged creature."""
    state = writer.state
    gait = table_ids.TWO_LEGS if state.held[table_ids.FOUR_LEGGED] else table_ids.FOUR_LEGS
    for ref in (table_ids.FOUR_LEGGED, table_ids.FOUR_LEGS, table_ids.TWO_LEGS):
        for old in state.holdings_of(ref):
            writer.do(Lose(old.id))
    yield from receive(writer, writer.library.entry(gait, Entry), context)


def duplicate(writer: CharacterWriter, _context: Context) -> None:
    """Doubles the number of creatures."""
    writer.do(ChangeCount(writer.state.count))


def reckoning(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Rolls for each characteristic, which goes up or down by 1, or by 10 for a percentile."""
    for stat in Stat:
        # The rule comes from the battle game, which has no Dex or Fel.
        if stat in (Stat.DEX, Stat.FEL):
            continue
        die = yield from writer.roll(D6, f"{stat}: down on 1-3, up on 4-6", "reckoning")
        size = 10 if stat in PERCENTILE else 1
        amount = size if die >= 4 else -size
        fatal = stat is Stat.W
        change = Change(
            stat, ChangeMode.ADD, amount, context.because, fatal=fatal, holding=context.holding
        )
        writer.change(change)


def change_attributes(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Replaces all his attributes with as many new ones."""
    old_attributes = writer.state.of_kind(Kind.ATTRIBUTE)
    for attribute in old_attributes:
        lose(writer, attribute.id)
    yield from roll_times(writer, table_ids.ATTRIBUTES, len(old_attributes), context)


def lose(writer: CharacterWriter, holding: int) -> None:
    """Takes away a holding, and dismisses any companion that came with it."""
    held_before = set(writer.state.holdings)
    writer.do(Lose(holding))
    lost_ids = held_before - set(writer.state.holdings)
    for follower in writer.direct_followers():
        if follower.state.joined and follower.state.joined.gift in lost_ids:
            dismiss(follower, "Leaves", writer.step.seq)


def lose_rule(writer: CharacterWriter, effect: LoseRule, _context: Context) -> None:
    """Takes away everything that he holds of the effect's rule."""
    for holding in writer.state.holdings_of(effect.rule):
        lose(writer, holding.id)


def daemonic_name(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Makes up a daemonic name, and records it as a detail of the gift."""
    seed = yield from ask(Seed("A daemonic name"))
    name, epithet = make_name(writer.draft, f"{table_ids.NAMES}/daemonic", seed, None)
    add_detail(writer, context, f"{name} {epithet}")
