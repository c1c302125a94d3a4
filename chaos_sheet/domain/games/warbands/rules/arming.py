"""Gifts, items, wargear, spells and mounts, as they come to a model."""

from attrs import evolve

from chaos_sheet.domain.asking import Offer, choose
from chaos_sheet.domain.games.warbands import hiring, terms
from chaos_sheet.domain.games.warbands.band import WarbandWriter
from chaos_sheet.domain.games.warbands.entries import Beast, Item, Wargear, look_up
from chaos_sheet.domain.games.warbands.model import Gift, Treasure
from chaos_sheet.domain.games.warbands.terms import Tag
from chaos_sheet.engine.procedure import Procedure, roll_table
from chaos_sheet.engine.requests import RollTable


def take_gift(writer: WarbandWriter, id: int) -> Procedure[None]:
    model = writer.band[id]
    offers = [
        (each, each.name, each.text)
        for each in hiring.open_gifts(writer.library, writer.band, model)
    ]
    gift = yield from choose(f"{model.title}'s new gift", "gift", offers)
    writer.revise(id, gifts=(*model.gifts, Gift(gift)))
    writer.gained.append(gift)
    if Tag.SHAMAN in gift.tags:
        writer.set(had_shaman=True)
        writer.put(wizard := hiring.fit_to_cast(writer.band[id]))
        if shed := [each.name for each in model.gear if each not in wizard.gear]:
            writer.note(f"As a wizard, {model.title} gives up: {', '.join(shed)}.")


def take_wargear(writer: WarbandWriter, id: int, gear: Wargear, points: int) -> None:
    model = writer.band[id]
    writer.revise(id, bought=(*model.bought, gear), extras=model.extras + points)
    writer.note(f"{model.title} gains: {gear.name}.")


def take_any_wargear(writer: WarbandWriter, id: int, traded: bool = False) -> Procedure[None]:
    """What the gods give adds nothing to the band's value; what is traded for does."""
    model = writer.band[id]
    found = sorted(
        hiring.any_wargear(writer.library, writer.band, model), key=lambda each: -each.points
    )
    gear = yield from choose(
        f"Wargear for {model.title}", "wargear", [(e, e.name, e.text) for e in found]
    )
    take_wargear(writer, id, gear, gear.points * traded)


def take_item(writer: WarbandWriter, id: int, most: int | None = None) -> Procedure[Item | None]:
    """With `most`, it is out of a Champion's free points."""
    model = writer.band[id]
    if model.forsaken:
        writer.note("A Forsaken has no use for a magic item.")
        return None
    items = hiring.open_items(writer.library, writer.band, model, writer.rules)
    offers: list[Offer[Item | None]] = [
        (each, each.name, f"{each.points} points. {each.text}")
        for each in sorted(items, key=lambda each: -each.points)
        if most is None or each.points <= most
    ]
    prompt = f"A magic item for {model.title}" + (
        "" if most is None else f", of up to {most} points"
    )
    item = yield from choose(prompt, "item", [*offers, (None, "None")])
    if item:
        writer.revise(id, treasures=(*model.treasures, Treasure(item, free=most is not None)))
        writer.gained.append(item)
    return item


def take_free_items(writer: WarbandWriter, id: int) -> Procedure[None]:
    left = hiring.FREE_ITEM_POINTS
    while item := (yield from take_item(writer, id, left)):
        left -= item.points


def take_mount(writer: WarbandWriter, id: int) -> Procedure[None]:
    model = writer.band[id]
    library = writer.library
    if model.forsaken:
        writer.note("A Forsaken has no use for a mount.")
        return
    own = look_up(
        library, terms.MOUNTS, model.mark.mount if model.mark else terms.UNMARKED_MOUNT, Beast
    )
    others = (each for each in library.entries(terms.MOUNTS, Beast) if Tag.GIFTED in each.tags)
    offers: list[Offer[Beast | None]] = [
        (e, e.name, f"{e.points} points. {e.text}") for e in (own, *others)
    ]
    if Tag.FLY in own.tags and any(m.has(Tag.FLY) for m in writer.band.models if m is not model):
        offers = [*offers[1:], (own, own.name, "It would be a second flyer, against the rules.")]
    if model.riding:
        offers.insert(0 if model.mount else len(offers), (None, f"Keep his {model.riding.name}"))
    if mount := (yield from choose(f"{model.title}'s mount", "mount", offers)):
        writer.revise(id, mount=mount, advances=tuple(a for a in model.advances if not a.mount))
        writer.gained.append(mount)


def learn_spells(writer: WarbandWriter) -> Procedure[None]:
    """Bring each wizard's spells into line with his mark, his level and the house rules."""
    for model in writer.band.models:
        if not model.level:
            writer.put(evolve(model, spells=(), spells_kept=False))
            continue
        lore = writer.library.table(model.mark.lore if model.mark else terms.UNMARKED_LORE)
        keeps = writer.rules.kept_spells
        known = [
            spell for spell in model.spells if spell.home == lore.id and model.spells_kept is keeps
        ]
        while keeps and len(known) < min(model.level, len(lore.entries)):
            barred = {spell.id: "He knows it already." for spell in known}
            known.append(
                (
                    yield from roll_table(
                        RollTable(f"{lore.name}, for {model.title}", lore, barred), writer.throws
                    )
                )
            )
            writer.gained.append(known[-1])
        writer.revise(model.id, spells=tuple(known or lore.entries), spells_kept=keeps)
