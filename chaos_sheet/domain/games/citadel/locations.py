"""The places that can be visited, and making another."""

from attrs import evolve

from chaos_sheet.domain.games.citadel import terms
from chaos_sheet.domain.games.citadel.entries import Location, Offer
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.tables import Catalogue, RuleError, Source, make_id


def locations(library: Library) -> list[Location]:
    if found := library.entries(terms.LOCATIONS, Location):
        return found
    raise RuleError(f"{terms.LOCATIONS} is empty.")


def new_location(library: Library, name: str) -> list[Catalogue]:
    """A copy of the first, with a table and offers of its own."""
    first, places, shop = (
        locations(library)[0],
        *map(library.catalogue, (terms.LOCATIONS, terms.SHOP)),
    )
    tables = (
        file.id.removeprefix(f"{terms.ENCOUNTERS}-") for file in library.in_folder(terms.GAME)
    )
    id = make_id(name, {*places.by_id, *tables})
    home = f"{terms.ENCOUNTERS}-{id}"
    old = library.table(first.encounters)
    rows = [evolve(row, home=home, source=Source.HOUSE) for row in old.entries]
    place = evolve(first, id=id, name=name, text="", encounters=home, source=Source.HOUSE)
    stock = (
        evolve(each, id=make_id(f"{id} {each.id}", shop.by_id), location=id, source=Source.HOUSE)
        for each in library.entries(terms.SHOP, Offer)
        if each.location == first.id
    )
    return [
        evolve(places, entries=[*places.entries, place]),
        evolve(shop, entries=[*shop.entries, *stock]),
        evolve(
            old, id=home, name=f"{name}: Encounters", entries=rows, source=Source.HOUSE, credit=""
        ),
    ]
