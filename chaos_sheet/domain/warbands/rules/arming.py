"""Gifts, items, wargear, spells and mounts, as they come to a model."""

from attrs import evolve

from chaos_sheet.domain.asking import Offer, choose
from chaos_sheet.domain.warbands import hiring, terms
from chaos_sheet.domain.warbands.band import Scribe
from chaos_sheet.domain.warbands.entries import Beast, Item, Wargear, look_up
from chaos_sheet.domain.warbands.model import Gift, Treasure
from chaos_sheet.domain.warbands.terms import Tag
from chaos_sheet.engine.procedure import Procedure, roll_table
from chaos_sheet.engine.requests import RollTable


def take_gift(scribe: Scribe, id: int) -> Procedure[None]:
    model = scribe.band[id]
    offers = [
        (each, each.name, each.text)
        for each in hiring.open_gifts(scribe.library, scribe.band, model)
    ]
    gift = yield from choose(f"{model.title}'s new gift", "gift", offers)
    scribe.revise(id, gifts=(*model.gifts, Gift(gift)))
    scribe.gained.append(gift)
    if Tag.SHAMAN in gift.tags:
        scribe.set(had_shaman=True)
        scribe.put(wizard := hiring.fit_to_cast(scribe.band[id]))
        if shed := [each.name for each in model.gear if each not in wizard.gear]:
            scribe.note(f"As a wizard, {model.title} gives up: {', '.join(shed)}.")


def take_wargear(scribe: Scribe, id: int, gear: Wargear, points: int) -> None:
    model = scribe.band[id]
    scribe.revise(id, bought=(*model.bought, gear), extras=model.extras + points)
    scribe.note(f"{model.title} gains: {gear.name}.")


def take_any_wargear(scribe: Scribe, id: int, traded: bool = False) -> Procedure[None]:
    """What the gods give adds nothing to the band's value; what is traded for does."""
    model = scribe.band[id]
    found = sorted(
        hiring.any_wargear(scribe.library, scribe.band, model), key=lambda each: -each.points
    )
    gear = yield from choose(
        f"Wargear for {model.title}", "wargear", [(e, e.name, e.text) for e in found]
    )
    take_wargear(scribe, id, gear, gear.points * traded)


def take_item(scribe: Scribe, id: int, most: int | None = None) -> Procedure[Item | None]:
    """With `most`, it is out of a Champion's free points."""
    model = scribe.band[id]
    if model.forsaken:
        scribe.note("A Forsaken has no use for a magic item.")
        return None
    items = hiring.open_items(scribe.library, scribe.band, model, scribe.rules)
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
        scribe.revise(id, treasures=(*model.treasures, Treasure(item, free=most is not None)))
        scribe.gained.append(item)
    return item


def take_free_items(scribe: Scribe, id: int) -> Procedure[None]:
    left = hiring.FREE_ITEM_POINTS
    while item := (yield from take_item(scribe, id, left)):
        left -= item.points


def take_mount(scribe: Scribe, id: int) -> Procedure[None]:
    model, library = scribe.band[id], scribe.library
    if model.forsaken:
        scribe.note("A Forsaken has no use for a mount.")
        return
    own = look_up(
        library, terms.MOUNTS, model.mark.mount if model.mark else terms.UNMARKED_MOUNT, Beast
    )
    others = (each for each in library.entries(terms.MOUNTS, Beast) if Tag.GIFTED in each.tags)
    offers: list[Offer[Beast | None]] = [
        (e, e.name, f"{e.points} points. {e.text}") for e in (own, *others)
    ]
    if Tag.FLY in own.tags and any(m.has(Tag.FLY) for m in scribe.band.models if m is not model):
        offers = [*offers[1:], (own, own.name, "It would be a second flyer, against the rules.")]
    if model.riding:
        offers.insert(0 if model.mount else len(offers), (None, f"Keep his {model.riding.name}"))
    if mount := (yield from choose(f"{model.title}'s mount", "mount", offers)):
        scribe.revise(id, mount=mount, advances=tuple(a for a in model.advances if not a.mount))
        scribe.gained.append(mount)


def learn_spells(scribe: Scribe) -> Procedure[None]:
    """Bring each wizard's spells into line with his mark, his level and the house rules."""
    for model in scribe.band.models:
        if not model.level:
            scribe.put(evolve(model, spells=(), spells_kept=False))
            continue
        lore, keeps = (
            scribe.library.table(model.mark.lore if model.mark else terms.UNMARKED_LORE),
            scribe.rules.kept_spells,
        )
        known = [
            spell for spell in model.spells if spell.home == lore.id and model.spells_kept is keeps
        ]
        while keeps and len(known) < min(model.level, len(lore.entries)):
            barred = {spell.id: "He knows it already." for spell in known}
            known.append(
                (
                    yield from roll_table(
                        RollTable(f"{lore.name}, for {model.title}", lore, barred), scribe.throws
                    )
                )
            )
            scribe.gained.append(known[-1])
        scribe.revise(model.id, spells=tuple(known or lore.entries), spells_kept=keeps)
