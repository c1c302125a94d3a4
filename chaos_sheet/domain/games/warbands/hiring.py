"""What can be hired, what it may be given, and what that costs."""

from attrs import evolve

from chaos_sheet.domain.games.warbands import terms
from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.entries import Beast, Item, Mark, Unit, Wargear, look_up
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.domain.games.warbands.terms import Place, Stat, Tag, Troop
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Entry, Source, make_id

CHAOS_BOOKS = (terms.WARRIORS, terms.BEASTS, terms.DAEMONS)
FREE_ITEM_POINTS = 20
_MAGIC_ARMOUR = (Place.ARMOUR, Place.SHIELD, Place.HELM)
_MUNDANE = (Place.WEAPON, Place.THROWN, Place.SHIELD, Place.ARMOUR)


def books(library: Library) -> list[Catalogue]:
    found = [file for file in library.in_folder(terms.GAME) if file.id.startswith(terms.BOOKS)]
    return sorted(found, key=lambda book: (*CHAOS_BOOKS, book.id).index(book.id))


def recruit(library: Library, unit: Unit, id: int) -> Model:
    return Model(
        id=id,
        unit=unit,
        hire=unit.points,
        kit=tuple(look_up(library, terms.WARGEAR, each, Wargear) for each in unit.kit),
        rules=tuple(look_up(library, terms.SPECIAL_RULES, each, Entry) for each in unit.rules),
        mark=look_up(library, terms.MARKS, unit.mark, Mark) if unit.mark else None,
        steed=look_up(library, terms.MOUNTS, unit.steed, Beast) if unit.steed else None,
    )


def options(library: Library, unit: Unit) -> list[tuple[Wargear, int]]:
    return [(look_up(library, terms.WARGEAR, o.gear, Wargear), o.points) for o in unit.options]


def mark_price(unit: Unit, mark: Mark, rules: HouseRules) -> int | None:
    """None if the unit cannot bear it."""
    if unit.mark or unit.marks:
        own = (each.points for each in unit.marks if each.mark == mark.id)
        return 0 if unit.mark == mark.id else next(own, None)
    thinking = unit.troop is not Troop.WAR_BEAST and unit.home not in (
        terms.WARRIORS,
        terms.DAEMONS,
    )
    return mark.points if rules.marked_beasts and thinking else None


def priced(model: Model, rules: HouseRules) -> Model:
    unit = model.unit
    prices = {each.gear: each.points for each in model.unit.options}
    hire = unit.points + sum(prices.get(gear.id, gear.points) for gear in model.bought)
    hire += unit.champion.points if unit.champion and model.upgraded else 0
    return evolve(model, hire=hire + mark_cost(model, rules))


def mark_cost(model: Model, rules: HouseRules) -> int:
    if model.mark is None:
        return 0
    price = mark_price(model.unit, model.mark, rules)
    return model.mark.points if price is None else price


def against_item(model: Model, item: Item, rules: HouseRules) -> str:
    """The rule against adding it to what he has; empty if there is none."""
    kind = _MAGIC_ARMOUR if item.slot in _MAGIC_ARMOUR else (item.slot,)
    if not rules.any_item and item.book not in ("", terms.WARRIORS, terms.BEASTS):
        return f"{item.name} is from another book."
    if item.slot is Place.STANDARD and not (rules.any_item and model.has(Tag.STANDARD)):
        return f"{item.name} needs the house rule for items, and the Champion's Standard."
    if item.slot is Place.ARCANE and not model.level:
        return f"{item.name} is for wizards."
    if item.slot in _MAGIC_ARMOUR and model.level:
        return f"A wizard may not use {item.name}."
    twins = (
        e
        for e in model.items
        if e.id == item.id or (e.slot in kind and e.slot is not Place.MUTATION)
    )
    return next((f"{item.name} cannot be carried with {twin.name}." for twin in twins), "")


def open_items(library: Library, band: Band, model: Model, rules: HouseRules) -> list[Item]:
    taken = {item.id for each in band.models for item in each.items}
    items = library.entries(terms.ITEMS, Item)
    return [each for each in items if each.id not in taken and not against_item(model, each, rules)]


def can_take(band: Band, model: Model, gear: Wargear) -> bool:
    """After the band is founded, and whatever its unit's entry says."""
    armed = evolve(model, bought=(*model.bought, gear))
    shooters = sum(each.is_ranged for each in band.models)
    if armed.is_ranged and not model.is_ranged and shooters >= band.ranged_cap:
        return False
    new = all(gear.id != each.id for each in model.gear) and gear in armed.gear
    return new and not model.forsaken and not hampers_casting(armed)


def any_wargear(library: Library, band: Band, model: Model) -> list[Wargear]:
    every = library.entries(terms.WARGEAR, Wargear)
    mundane = (each for each in every if each.slot in _MUNDANE and Tag.MAGICAL not in each.tags)
    return [gear for gear in mundane if can_take(band, model, gear)]


def hampers_casting(model: Model) -> Wargear | None:
    worn = (each for each in model.bought if each.slot in (Place.ARMOUR, Place.SHIELD))
    return next((e for e in worn if model.level and Tag.FIT_FOR_WIZARDS not in e.tags), None)


def fit_to_cast(model: Model) -> Model:
    """Without the armour that a wizard may not wear."""
    while armour := hampers_casting(model):
        model = evolve(model, bought=tuple(each for each in model.bought if each is not armour))
    kept = (each for each in model.treasures if each.item.slot not in _MAGIC_ARMOUR)
    return evolve(model, treasures=tuple(kept))


def open_gifts(library: Library, band: Band, model: Model) -> list[Entry]:
    """After the band is founded, when two may have the same."""

    def is_open(gift: Entry) -> bool:
        if Tag.SHAMAN in gift.tags:
            return not (band.fortunes.had_shaman or model.has(Tag.ABHORS_MAGIC))
        flown = band.fortunes.lost_standard or any(each.has(Tag.STANDARD) for each in band.models)
        return not (Tag.STANDARD in gift.tags and flown)

    held = {gift.rule.id for gift in model.gifts}
    return [g for g in library.entries(terms.GIFTS, Entry) if g.id not in held and is_open(g)]


def new_book(library: Library, name: str) -> Catalogue:
    """With one unit, to be edited and added to."""
    id = terms.BOOKS + make_id(name, {book.id.removeprefix(terms.BOOKS) for book in books(library)})
    profile = dict(zip(Stat, map(parse_dice, "433331317"), strict=True))
    unit = Unit(
        home=id, id="warrior", name="Warrior", source=Source.HOUSE, points=5, profile=profile
    )
    return Catalogue(id=id, name=name, source=Source.HOUSE, entries=[unit])
