"""How the Chaos Citadel joins the app."""

from attrs import evolve, frozen

from chaos_sheet.domain.asking import entry_or_roll
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.game import Game, GameSheets
from chaos_sheet.domain.game_tables import GameTables
from chaos_sheet.domain.games.citadel import effects, entries, sheets, terms
from chaos_sheet.domain.games.citadel.autoplay import PlayTurn
from chaos_sheet.domain.games.citadel.entries import Location, Offer, ReadyHero
from chaos_sheet.domain.games.citadel.locations import locations
from chaos_sheet.domain.games.citadel.turns import NewHero, meet
from chaos_sheet.domain.games.citadel.visit import Adventure, AdventureWriter, Hero, Phase
from chaos_sheet.domain.history.snapshots import SnapshotHistory
from chaos_sheet.engine.library import Library, Vocabulary
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.tables import Row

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
        story = AdventureWriter.of(draft, id)
        story.begin_trial()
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


class CitadelTables(GameTables):
    vocabulary = Vocabulary(
        effects=effects.EFFECTS,
        entry_types={
            terms.LOCATIONS: Location,
            terms.MONSTERS: entries.Monster,
            terms.ITEMS: entries.Ware,
            terms.SPELLS: entries.Ware,
            terms.SHOP: Offer,
            terms.HEROES: ReadyHero,
        },
    )
    adjustments = effects.ADJUSTMENTS
    main_tables = (terms.ENCOUNTERS,)
    captions = CAPTIONS
    sentence = staticmethod(effects.sentence)
    trial = staticmethod(_Trial)

    def variants(self, library: Library) -> list[tuple[str, str]]:
        return [
            (f"For {each.name}", each.id)
            for each in getattr(library.find(terms.HEROES), "entries", ())
        ]


class CitadelSheets(GameSheets):
    listing = staticmethod(sheets.listing)
    sheet = staticmethod(sheets.describe)
    export = staticmethod(sheets.export)


CITADEL = Game(
    id=terms.GAME,
    subject=Adventure,
    tables=CitadelTables(),
    sheets=CitadelSheets(),
    history=SnapshotHistory(),
)
