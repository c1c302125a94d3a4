"""The locations that can be visited, and the catalogue changes that add a new one."""

from attrs import evolve

from chaos_sheet.domain.games.citadel import table_ids
from chaos_sheet.domain.games.citadel.entries import Location, Offer
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, RuleError, Source, make_id


def locations(library: Library) -> list[Location]:
    """Returns every location. Raises RuleError if there is none."""
    if found := library.entries(table_ids.LOCATIONS, Location):
        return found
    raise RuleError(f"{table_ids.LOCATIONS} is empty.")


def new_location(library: Library, name: str) -> list[Catalogue]:
    """Returns the catalogues to save for a new location: locations, shop and encounters.

    The location is a copy of the first, with its own copies of the encounters and offers.
    """
    template = locations(library)[0]
    location_catalogue = library.catalogue(table_ids.LOCATIONS)
    shop = library.catalogue(table_ids.SHOP)
    table_prefix = f"{table_ids.ENCOUNTERS}-"
    table_suffixes = [
        file.id.removeprefix(table_prefix) for file in library.in_folder(table_ids.GAME)
    ]
    id = make_id(name, {*location_catalogue.by_id, *table_suffixes})

    table_id = table_prefix + id
    template_table = library.table(template.encounters)
    rows = [evolve(row, home=table_id, source=Source.MINE) for row in template_table.entries]
    location = evolve(template, id=id, name=name, text="", encounters=table_id, source=Source.MINE)
    stock = []
    for offer in library.entries(table_ids.SHOP, Offer):
        if offer.location == template.id:
            offer_id = make_id(f"{id} {offer.id}", shop.by_id)
            stock.append(evolve(offer, id=offer_id, location=id, source=Source.MINE))
    return [
        evolve(location_catalogue, entries=[*location_catalogue.entries, location]),
        evolve(shop, entries=[*shop.entries, *stock]),
        evolve(
            template_table,
            id=table_id,
            name=f"{name}: Encounters",
            entries=rows,
            source=Source.MINE,
            credit="",
        ),
    ]
