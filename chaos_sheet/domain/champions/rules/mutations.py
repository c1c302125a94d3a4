"""Gifts and attributes that no list of effects can say."""

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.effects import LoseRule
from chaos_sheet.domain.champions.profile import PERCENTILE, Stat
from chaos_sheet.domain.champions.rules.names import make_name
from chaos_sheet.domain.champions.rules.receiving import (
    detail,
    receive,
    roll_and_receive,
    roll_times,
)
from chaos_sheet.domain.champions.rules.scribe import Context, Scribe
from chaos_sheet.domain.champions.rules.warband import dismiss
from chaos_sheet.domain.champions.steps import Change, How, Lose, Muster
from chaos_sheet.domain.champions.terms import Kind
from chaos_sheet.engine.dice import D6
from chaos_sheet.engine.procedure import Procedure, ask
from chaos_sheet.engine.requests import AskText, Seed
from chaos_sheet.engine.tables import Entry


def invent_attribute(scribe: Scribe, context: Context) -> Procedure[None]:
    prompt = "Name an attribute of your own, or leave this empty to roll again."
    name = (yield from ask(AskText(prompt, "invented-name"))).strip()
    if name:
        text = yield from ask(AskText(f"What does {name} do?", "invented-text"))
        scribe.gain(Kind.ATTRIBUTE, name=name, text=text.strip())
    else:
        yield from roll_and_receive(scribe, homes.ATTRIBUTES, context)


def change_gait(scribe: Scribe, context: Context) -> Procedure[None]:
    standing = scribe.standing
    gait = homes.TWO_LEGS if standing.held[homes.FOUR_LEGGED] else homes.FOUR_LEGS
    for ref in (homes.FOUR_LEGGED, homes.FOUR_LEGS, homes.TWO_LEGS):
        for old in standing.holding_each(ref):
            scribe.do(Lose(old.id))
    yield from receive(scribe, scribe.library.entry(gait, Entry), context)


def duplicate(scribe: Scribe, _context: Context) -> None:
    scribe.do(Muster(scribe.standing.count))


def reckoning(scribe: Scribe, context: Context) -> Procedure[None]:
    # It comes from the battle game, which has no Dex or Fel.
    for stat in (stat for stat in Stat if stat not in (Stat.DEX, Stat.FEL)):
        die = yield from scribe.roll(D6, f"{stat}: down on 1-3, up on 4-6", "reckoning")
        amount = (10 if stat in PERCENTILE else 1) * (1 if die >= 4 else -1)
        scribe.change(
            Change(
                stat,
                How.ADD,
                amount,
                context.because,
                fatal=stat is Stat.W,
                holding=context.holding,
            )
        )


def change_attributes(scribe: Scribe, context: Context) -> Procedure[None]:
    old = scribe.standing.of_kind(Kind.ATTRIBUTE)
    for attribute in old:
        lose(scribe, attribute.id)
    yield from roll_times(scribe, homes.ATTRIBUTES, len(old), context)


def lose(scribe: Scribe, holding: int) -> None:
    """Lose something held, and any companion that it brought."""
    before = set(scribe.standing.holdings)
    scribe.do(Lose(holding))
    gone = before - set(scribe.standing.holdings)
    for follower in scribe.charges():
        if follower.standing.joined and follower.standing.joined.gift in gone:
            dismiss(follower, "Leaves", scribe.step.seq)


def lose_rule(scribe: Scribe, effect: LoseRule, _context: Context) -> None:
    for holding in scribe.standing.holding_each(effect.rule):
        lose(scribe, holding.id)


def daemonic_name(scribe: Scribe, context: Context) -> Procedure[None]:
    seed = yield from ask(Seed("A daemonic name"))
    name, epithet = make_name(scribe.draft, f"{homes.NAMES}/daemonic", seed)
    detail(scribe, context, f"{name} {epithet}")
