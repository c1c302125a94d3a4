"""The rules for hiring models: what each may be given, and what that costs."""

from attrs import evolve

from chaos_sheet.domain.games.warbands import table_ids
from chaos_sheet.domain.games.warbands.band import Band
from chaos_sheet.domain.games.warbands.entries import Beast, Item, Mark, Unit, Wargear, look_up
from chaos_sheet.domain.games.warbands.enums import Place, Stat, Tag, Troop
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.model import Model
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, Entry, Source, make_id

CHAOS_BOOKS = (table_ids.WARRIORS, table_ids.BEASTS, table_ids.DAEMONS)
FREE_ITEM_POINTS = 20
_MAGIC_ARMOUR = (Place.ARMOUR, Place.SHIELD, Place.HELM)
_MUNDANE = (Place.WEAPON, Place.THROWN, Place.SHIELD, Place.ARMOUR)
_PLAIN_PROFILE = {
    Stat.M: 4,
    Stat.WS: 3,
    Stat.BS: 3,
    Stat.S: 3,
    Stat.T: 3,
    Stat.W: 1,
    Stat.I: 3,
    Stat.A: 1,
    Stat.LD: 7,
}


def books(library: Library) -> list[Catalogue]:
    """Returns the army books, with the three Chaos books first."""

    def position(book: Catalogue) -> int:
        return CHAOS_BOOKS.index(book.id) if book.id in CHAOS_BOOKS else len(CHAOS_BOOKS)

    found = [
        file for file in library.in_folder(table_ids.GAME) if file.id.startswith(table_ids.BOOKS)
    ]
    return sorted(found, key=position)


def recruit(library: Library, unit: Unit, id: int) -> Model:
    """Returns a new follower of the unit, with only what the unit comes with."""
    return Model(
        id=id,
        unit=unit,
        hire=unit.points,
        kit=tuple(look_up(library, table_ids.WARGEAR, gear, Wargear) for gear in unit.kit),
        rules=tuple(look_up(library, table_ids.SPECIAL_RULES, rule, Entry) for rule in unit.rules),
        mark=look_up(library, table_ids.MARKS, unit.mark, Mark) if unit.mark else None,
        steed=look_up(library, table_ids.MOUNTS, unit.steed, Beast) if unit.steed else None,
    )


def options(library: Library, unit: Unit) -> list[tuple[Wargear, int]]:
    """Returns the wargear that the unit may buy, each piece with its price."""
    return [
        (look_up(library, table_ids.WARGEAR, option.gear, Wargear), option.points)
        for option in unit.options
    ]


def mark_price(unit: Unit, mark: Mark, rules: HouseRules) -> int | None:
    """Returns what the mark costs the unit, or None if the unit cannot bear it."""
    if unit.mark == mark.id:
        return 0
    if unit.mark or unit.marks:
        return next((price.points for price in unit.marks if price.mark == mark.id), None)
    if unit.troop is Troop.WAR_BEAST or unit.home in (table_ids.WARRIORS, table_ids.DAEMONS):
        return None
    return mark.points if rules.marked_beasts else None


def priced(model: Model, rules: HouseRules) -> Model:
    """Returns the model with its hire worked out from its unit, wargear, upgrade and mark."""
    unit = model.unit
    prices = {option.gear: option.points for option in unit.options}
    hire = unit.points + sum(prices.get(gear.id, gear.points) for gear in model.bought)
    if unit.champion and model.upgraded:
        hire += unit.champion.points
    return evolve(model, hire=hire + mark_cost(model, rules))


def mark_cost(model: Model, rules: HouseRules) -> int:
    """Returns what the model's mark costs. One that it may not bear costs the usual price."""
    if model.mark is None:
        return 0
    price = mark_price(model.unit, model.mark, rules)
    return model.mark.points if price is None else price


def why_not_item(model: Model, item: Item, rules: HouseRules) -> str:
    """Returns the reason why the model may not add the item to what it has, or else ""."""
    if not rules.any_item and item.book not in ("", table_ids.WARRIORS, table_ids.BEASTS):
        return f"{item.name} is from another book."
    if item.slot is Place.STANDARD and not (rules.any_item and model.has(Tag.STANDARD)):
        return f"{item.name} needs the house rule for items, and the Champion's Standard."
    if item.slot is Place.ARCANE and not model.level:
        return f"{item.name} is for wizards."
    if item.slot in _MAGIC_ARMOUR and model.level:
        return f"A wizard may not use {item.name}."
    clashing_slots = _MAGIC_ARMOUR if item.slot in _MAGIC_ARMOUR else (item.slot,)
    for carried in model.items:
        clashes = carried.slot in clashing_slots and carried.slot is not Place.MUTATION
        if carried.id == item.id or clashes:
            return f"{item.name} cannot be carried with {carried.name}."
    return ""


def open_items(library: Library, band: Band, model: Model, rules: HouseRules) -> list[Item]:
    """Returns the magic items that the model may take and that nobody in the band has."""
    taken = {item.id for member in band.models for item in member.items}
    items = library.entries(table_ids.ITEMS, Item)
    return [item for item in items if item.id not in taken and not why_not_item(model, item, rules)]


def can_take(band: Band, model: Model, gear: Wargear) -> bool:
    """Returns whether a model of a founded band may gain the wargear, whatever its unit lists."""
    armed = evolve(model, bought=(*model.bought, gear))
    shooters = sum(member.is_ranged for member in band.models)
    if armed.is_ranged and not model.is_ranged and shooters >= band.ranged_cap:
        return False
    is_new = all(gear.id != owned.id for owned in model.gear)
    would_be_used = gear in armed.gear
    return is_new and would_be_used and not model.forsaken and not hampers_casting(armed)


def any_wargear(library: Library, band: Band, model: Model) -> list[Wargear]:
    """Returns all the mundane wargear that the model can take."""
    wargear = library.entries(table_ids.WARGEAR, Wargear)
    mundane = (gear for gear in wargear if gear.slot in _MUNDANE and Tag.MAGICAL not in gear.tags)
    return [gear for gear in mundane if can_take(band, model, gear)]


def hampers_casting(model: Model) -> Wargear | None:
    """Returns the first armour or shield that a wizard has bought and may not use, if any."""
    for gear in model.bought:
        is_armour = gear.slot in (Place.ARMOUR, Place.SHIELD)
        if is_armour and model.level and Tag.FIT_FOR_WIZARDS not in gear.tags:
            return gear
    return None


def fit_to_cast(model: Model) -> Model:
    """Returns the model without the armour that a wizard may not wear."""
    while armour := hampers_casting(model):
        model = evolve(model, bought=tuple(gear for gear in model.bought if gear is not armour))
    kept = (treasure for treasure in model.treasures if treasure.item.slot not in _MAGIC_ARMOUR)
    return evolve(model, treasures=tuple(kept))


def open_gifts(library: Library, band: Band, model: Model) -> list[Entry]:
    """Returns the gifts that a model of a founded band may gain. Two models may have the same."""

    def is_open(gift: Entry) -> bool:
        if Tag.SHAMAN in gift.tags:
            return not (band.fortunes.had_shaman or model.has(Tag.ABHORS_MAGIC))
        if Tag.STANDARD in gift.tags:
            has_standard = any(member.has(Tag.STANDARD) for member in band.models)
            return not (has_standard or band.fortunes.lost_standard)
        return True

    held = {gift.rule.id for gift in model.gifts}
    gifts = library.entries(table_ids.GIFTS, Entry)
    return [gift for gift in gifts if gift.id not in held and is_open(gift)]


def new_book(library: Library, name: str) -> Catalogue:
    """Returns a new army book with one plain unit, for the user to edit and add to."""
    taken = {book.id.removeprefix(table_ids.BOOKS) for book in books(library)}
    id = table_ids.BOOKS + make_id(name, taken)
    profile = {stat: parse_dice(str(value)) for stat, value in _PLAIN_PROFILE.items()}
    unit = Unit(
        home=id, id="warrior", name="Warrior", source=Source.MINE, points=5, profile=profile
    )
    return Catalogue(id=id, name=name, source=Source.MINE, entries=[unit])
