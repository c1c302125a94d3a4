"""How the Chaos Citadel joins the app."""

from attrs import evolve, frozen

from chaos_sheet.domain.asking import entry_or_roll
from chaos_sheet.domain.citadel import effects, entries, sheets, terms
from chaos_sheet.domain.citadel.autoplay import PlayTurn
from chaos_sheet.domain.citadel.entries import Location, Offer, ReadyHero
from chaos_sheet.domain.citadel.turns import NewHero, meet
from chaos_sheet.domain.citadel.visit import Adventure, Hero, Narrator, Phase
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.journal import journaled_game
from chaos_sheet.engine.library import Library, Vocabulary
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import Catalogue, Row, RuleError, Source, make_id

CAPTIONS = {
    "calling": "Class",
    "up_to": "That kind on a die up to",
    "on": "On a roll of at least",
    "word": "Word in the name",
    "clashes": "Bars Items with the words",
    "wares": "Items and Spells",
    "ware": "Item or Spell",
    "favours": "Favoured",
}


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
    tables = (file.id.removeprefix(f"{terms.ENCOUNTERS}-") for file in library)
    id = make_id(name, {*places.by_id, *tables})
    home, old = f"{terms.ENCOUNTERS}-{id}", library.table(first.encounters)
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


@frozen
class _Trial:
    """Put a ready-made hero through one encounter, or give him one thing for a turn."""

    hero: str
    file: str
    entry: str | None

    def __call__(self, draft: Draft) -> Procedure[str]:
        library = draft.library
        ready = library.entry(f"{terms.HEROES}/{self.hero}", ReadyHero)
        entry = yield from entry_or_roll(draft.library, self.file, self.entry, [])
        hero = Hero.ready_made(entry if isinstance(entry, ReadyHero) else ready, library)
        place = entry if isinstance(entry, Location) else locations(library)[0]
        id = yield from NewHero("A sample hero", hero, place)(draft)
        story = Narrator.of(draft, id)
        draft.opened.clear()
        story.begin("Try it")
        if isinstance(entry, entries.Monster):
            fight = effects.Fight(monster=entry.id)
            roll = library.table(place.encounters).entries[0]
            entry = evolve(roll, name=entry.name, text=entry.text, effects=(fight,))
        if isinstance(entry, Row):
            story.set(phase=Phase.SHOP)
            yield from meet(story, entry)
        elif isinstance(entry, entries.Ware):
            story.give(entry)
            story.gained.append(entry)
        return (yield from PlayTurn(id)(draft))


CITADEL = journaled_game(
    id=terms.GAME,
    name="The Chaos Citadel",
    main_tables=(terms.ENCOUNTERS,),
    vocabulary=Vocabulary(
        effects=effects.EFFECTS,
        entry_types={
            terms.LOCATIONS: Location,
            terms.MONSTERS: entries.Monster,
            terms.ITEMS: entries.Ware,
            terms.SPELLS: entries.Ware,
            terms.SHOP: Offer,
            terms.HEROES: ReadyHero,
        },
    ),
    subject=Adventure,
    listing=sheets.listing,
    sheet=sheets.describe,
    export=sheets.export,
    sentence=effects.sentence,
    captions=CAPTIONS,
    suggest=effects.suggest,
    variants=lambda library: [
        (f"For {each.name}", each.id) for each in getattr(library.find(terms.HEROES), "entries", ())
    ],
    trial=_Trial,
)
