"""Rules for Daemon Weapons and Chaos Weapons."""

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.rules.apply_effects import (
    add_detail,
    count_gift,
    receive,
    roll_and_receive,
)
from chaos_sheet.domain.games.champions.rules.writer import CharacterWriter, Context
from chaos_sheet.domain.wfrp.body import Body
from chaos_sheet.domain.wfrp.operations import Forge
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.requests import Option
from chaos_sheet.engine.tables import Entry


def why_no_weapon(writer: CharacterWriter) -> str:
    """Returns a warning that he could not use a weapon, or "" if he could."""
    cause = Body(writer.state).why_no_weapons()
    return f"{writer.name} cannot hold a weapon, because of {cause}." if cause else ""


def daemon_weapon(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Offers a Daemon Weapon or a magic item. If he has two blades, they are forged into one."""
    blades = writer.state.holdings_of(table_ids.DAEMON_WEAPON)
    forging = len(blades) >= 2
    rule = f"A champion of {writer.god.name} must take the weapon."
    warning = why_no_weapon(writer)
    take = "Forge the two blades into one" if forging else "Take the weapon"
    options = [
        Option("weapon", take, warning),
        Option("item", "Take a magic item", breaks=rule if writer.god.abhors_magic else ""),
    ]
    # The first option is the obvious one.
    if warning and not writer.god.abhors_magic:
        options.reverse()
    prompt = f"The Daemon Weapon, or a magic item instead? {warning}".strip()
    choice = yield from writer.choose(prompt, "daemon-weapon", *options)
    if choice == "item":
        yield from roll_and_receive(writer, table_ids.MAGIC_ITEMS, context)
    elif forging:
        count_gift(writer, context)
        writer.do(Forge(blades[1].id, into=blades[0].id))
        within = Context(holding=blades[0].id)
        add_detail(writer, within, "Forged", "Two blades made one, with the powers of both.")
    else:
        yield from receive(writer, writer.library.entry(table_ids.DAEMON_WEAPON, Entry), context)


def chaos_weapon(writer: CharacterWriter, context: Context) -> Procedure[None]:
    """Gives him a Chaos Weapon. If he has one, he may add a property to it instead."""
    weapons = writer.state.holdings_of(table_ids.CHAOS_WEAPON)
    if weapons:
        choice = yield from writer.choose(
            f"{writer.name} has a Chaos Weapon already. {why_no_weapon(writer)}".strip(),
            "chaos-weapon",
            Option("property", "Give it another property"),
            Option("weapon", "Take a second weapon"),
        )
        if choice == "property":
            weapon = weapons[0]
            within = Context(because=weapon.name, holding=weapon.id, depth=context.depth)
            yield from roll_and_receive(writer, table_ids.WEAPON_PROPERTIES, within)
            return
    yield from receive(writer, writer.library.entry(table_ids.CHAOS_WEAPON, Entry), context)
