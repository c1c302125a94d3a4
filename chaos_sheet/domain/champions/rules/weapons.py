"""Daemon weapons and Chaos weapons."""

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.rules.receiving import (
    count_gift,
    detail,
    receive,
    roll_and_receive,
)
from chaos_sheet.domain.champions.rules.scribe import Context, Scribe
from chaos_sheet.domain.champions.steps import Forge
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.requests import Option
from chaos_sheet.engine.tables import Entry


def daemon_weapon(scribe: Scribe, context: Context) -> Procedure[None]:
    blades = scribe.standing.holding_each(homes.DAEMON_WEAPON)
    forging = len(blades) >= 2
    rule = f"A champion of {scribe.god.name} must take the weapon."
    choice = yield from scribe.choose(
        "The Daemon Weapon, or a magic item instead?",
        "daemon-weapon",
        Option("weapon", "Forge his two blades into one" if forging else "Take the weapon"),
        Option("item", "Take a magic item", breaks=rule if scribe.god.abhors_magic else ""),
    )
    if choice == "item":
        yield from roll_and_receive(scribe, homes.MAGIC_ITEMS, context)
    elif forging:
        count_gift(scribe, context)
        scribe.do(Forge(blades[1].id, into=blades[0].id))
        within = Context(holding=blades[0].id)
        detail(scribe, within, "Forged", "Two blades made one, with the powers of both.")
    else:
        yield from receive(scribe, scribe.library.entry(homes.DAEMON_WEAPON, Entry), context)


def chaos_weapon(scribe: Scribe, context: Context) -> Procedure[None]:
    """A weapon of one property; after the first, another property or another weapon."""
    for own in scribe.standing.holding_each(homes.CHAOS_WEAPON)[:1]:
        choice = yield from scribe.choose(
            "He has a Chaos Weapon already.",
            "chaos-weapon",
            Option("property", "Give it another property"),
            Option("weapon", "Take a second weapon"),
        )
        if choice == "property":
            within = Context(own.name, own.id, depth=context.depth)
            yield from roll_and_receive(scribe, homes.WEAPON_PROPERTIES, within)
            return
    yield from receive(scribe, scribe.library.entry(homes.CHAOS_WEAPON, Entry), context)
