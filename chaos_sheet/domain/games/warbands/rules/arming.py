"""Procedures that give a model gifts, magic items, wargear, spells and mounts."""

from attrs import evolve

from chaos_sheet.domain.asking import Offer, choose
from chaos_sheet.domain.games.warbands import hiring, table_ids
from chaos_sheet.domain.games.warbands.band import WarbandWriter
from chaos_sheet.domain.games.warbands.entries import Beast, Item, Wargear, look_up
from chaos_sheet.domain.games.warbands.enums import Tag, Troop
from chaos_sheet.domain.games.warbands.model import Gift, Model, Treasure
from chaos_sheet.engine.procedure import Procedure, roll_table
from chaos_sheet.engine.requests import RollTable
from chaos_sheet.engine.tables import Row, Table


def take_gift(writer: WarbandWriter, id: int) -> Procedure[None]:
    """Asks which gift the model takes. One that makes him a wizard costs him his armour."""
    model = writer.band[id]
    gifts = hiring.open_gifts(writer.library, writer.band, model)
    offers = [(gift, gift.name, gift.text) for gift in gifts]
    gift = yield from choose(f"{model.title}'s new gift", "gift", offers)
    writer.revise(id, gifts=(*model.gifts, Gift(gift)))
    writer.gained.append(gift)
    if Tag.SHAMAN in gift.tags:
        writer.set(had_shaman=True)
        wizard = hiring.fit_to_cast(writer.band[id])
        writer.put(wizard)
        given_up = [gear.name for gear in model.gear if gear not in wizard.gear]
        if given_up:
            writer.note(f"As a wizard, {model.title} gives up: {', '.join(given_up)}.")


def take_wargear(writer: WarbandWriter, id: int, gear: Wargear, points: int) -> None:
    """Gives the model the wargear, and adds `points` to its value."""
    model = writer.band[id]
    writer.revise(id, bought=(*model.bought, gear), extras=model.extras + points)
    writer.note(f"{model.title} gains: {gear.name}.")


def take_any_wargear(writer: WarbandWriter, id: int, traded: bool = False) -> Procedure[None]:
    """Asks which mundane wargear the model takes. It adds to his value only if `traded` for."""
    writer.ask_about(id)
    model = writer.band[id]
    wargear = hiring.any_wargear(writer.library, writer.band, model)
    wargear.sort(key=lambda gear: -gear.points)
    offers = [(gear, gear.name, gear.text) for gear in wargear]
    gear = yield from choose(f"Wargear for {model.title}", "wargear", offers)
    take_wargear(writer, id, gear, gear.points if traded else 0)


def take_item(writer: WarbandWriter, id: int, most: int | None = None) -> Procedure[Item | None]:
    """Asks which magic item the model takes, and returns it, or None if he takes none.

    With `most`, the item comes from a Champion's free points, and may cost no more than that.
    """
    model = writer.band[id]
    if model.forsaken:
        writer.note("A Forsaken has no use for a magic item.")
        return None
    items = hiring.open_items(writer.library, writer.band, model, writer.rules)
    items.sort(key=lambda item: -item.points)
    prompt = f"A magic item for {model.title}"
    if most is not None:
        items = [item for item in items if item.points <= most]
        prompt += f", of up to {most} points"
    offers: list[Offer[Item | None]] = [
        (item, item.name, f"{item.points} points. {item.text}") for item in items
    ]
    chosen = yield from choose(prompt, "item", [*offers, (None, "None")])
    if chosen:
        writer.revise(id, treasures=(*model.treasures, Treasure(chosen, free=most is not None)))
        writer.gained.append(chosen)
    return chosen


def take_free_items(writer: WarbandWriter, id: int) -> Procedure[None]:
    """Lets a new Champion spend his free points on magic items, until he takes none."""
    points_left = hiring.FREE_ITEM_POINTS
    while item := (yield from take_item(writer, id, points_left)):
        points_left -= item.points


def take_mount(writer: WarbandWriter, id: int) -> Procedure[None]:
    """Asks which mount the model takes: his god's, another gifted one, or the one he has."""
    model = writer.band[id]
    library = writer.library
    if model.forsaken:
        writer.note("A Forsaken has no use for a mount.")
        return
    if model.unit.troop is Troop.CHARIOT:
        writer.note("A chariot has no use for a mount.")
        return
    mount_id = model.mark.mount if model.mark else table_ids.UNMARKED_MOUNT
    gods_mount = look_up(library, table_ids.MOUNTS, mount_id, Beast)
    offers: list[Offer[Beast | None]] = [
        (beast, beast.name, f"{beast.points} points. {beast.text}")
        for beast in (gods_mount, *_other_mounts(writer))
    ]
    another_flies = any(other.has(Tag.FLY) for other in writer.band.models if other is not model)
    if Tag.FLY in gods_mount.tags and another_flies:
        # Move it to the end, so that it is not the default.
        del offers[0]
        offers.append(
            (gods_mount, gods_mount.name, "It would be a second flyer, against the rules.")
        )
    if model.riding:
        keep = (None, f"Keep his {model.riding.name}")
        if model.mount:
            offers.insert(0, keep)
        else:
            offers.append(keep)
    mount = yield from choose(f"{model.title}'s mount", "mount", offers)
    if mount:
        own_advances = tuple(advance for advance in model.advances if not advance.mount)
        writer.revise(id, mount=mount, advances=own_advances)
        writer.gained.append(mount)


def _other_mounts(writer: WarbandWriter) -> list[Beast]:
    """Returns the mounts that he may take in place of his god's.

    A chariot that is a unit of another army book is left out, if his own book has chariots.
    """
    library = writer.library
    gifted = [
        beast for beast in library.entries(table_ids.MOUNTS, Beast) if Tag.GIFTED in beast.tags
    ]
    own_ids: set[str] = set()
    foreign_ids: set[str] = set()
    for book in hiring.books(library):
        ids = own_ids if book.id == writer.band.fortunes.book else foreign_ids
        ids.update(beast.id for beast in gifted if beast.id in book.by_id)
    barred_ids = foreign_ids - own_ids if own_ids else set()
    return [beast for beast in gifted if beast.id not in barred_ids]


def learn_spells(writer: WarbandWriter) -> Procedure[None]:
    """Brings each wizard's spells into line with his mark, his level and the house rules."""
    for model in writer.band.models:
        if not model.level:
            writer.put(evolve(model, spells=(), spells_kept=False, next_spells=()))
            continue
        lore = _lore(writer, model)
        keeps_spells = writer.rules.kept_spells
        known = []
        # If the house rule has changed since he learned them, he starts again.
        if model.spells_kept is keeps_spells:
            known = [spell for spell in model.spells if spell.home == lore.id]
        if keeps_spells:
            known = yield from _roll_spells(writer, model, known)
        rolled = (
            [] if keeps_spells else [spell for spell in model.next_spells if spell.home == lore.id]
        )
        writer.revise(
            model.id,
            spells=tuple(known or lore.entries),
            spells_kept=keeps_spells,
            next_spells=tuple(rolled),
        )


def roll_next_spells(writer: WarbandWriter) -> Procedure[None]:
    """Rolls the spells for the coming battle, for each wizard who does not keep his."""
    yield from learn_spells(writer)
    for model in writer.band.models:
        if model.level and not model.spells_kept:
            writer.go_on(f"{model.title}'s spells")
            spells = yield from _roll_spells(writer, model, [])
            writer.revise(model.id, next_spells=tuple(spells))


def _lore(writer: WarbandWriter, wizard: Model) -> Table:
    return writer.library.table(wizard.mark.lore if wizard.mark else table_ids.UNMARKED_LORE)


def _roll_spells(writer: WarbandWriter, wizard: Model, known: list[Row]) -> Procedure[list[Row]]:
    """Returns the known spells, with as many more as his level allows."""
    lore = _lore(writer, wizard)
    spells = list(known)
    writer.ask_about(wizard.id)
    while len(spells) < min(wizard.level, len(lore.entries)):
        barred = {spell.id: "He knows it already." for spell in spells}
        request = RollTable(f"{lore.name}, for {wizard.title}", lore, barred)
        spell = yield from roll_table(request, writer.throws)
        spells.append(spell)
        writer.gained.append(spell)
    return spells
