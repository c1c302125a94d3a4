"""The definition of the Chaos Citadel for the app: its tables, sheets and history."""

from attrs import evolve, frozen

from chaos_sheet.domain.asking import entry_or_roll
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.game import Game, GameSheets
from chaos_sheet.domain.game_tables import GameTables
from chaos_sheet.domain.games.citadel import effects, entries, sheets, table_ids
from chaos_sheet.domain.games.citadel.autoplay import AutoTurn
from chaos_sheet.domain.games.citadel.entries import Location, Offer, ReadyHero
from chaos_sheet.domain.games.citadel.field_notes import NOTES
from chaos_sheet.domain.games.citadel.house_rules import HouseRules
from chaos_sheet.domain.games.citadel.locations import locations
from chaos_sheet.domain.games.citadel.telling import CitadelHistory
from chaos_sheet.domain.games.citadel.turns import NewHero, meet
from chaos_sheet.domain.games.citadel.visit import Adventure, AdventureWriter, Hero, Phase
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
    """A command that previews an entry, by taking a ready-made hero through a turn with it."""

    hero: str
    file: str
    entry: str | None

    def __call__(self, draft: Draft) -> Procedure[str]:
        library = draft.library
        ready = library.entry(f"{table_ids.HEROES}/{self.hero}", ReadyHero)
        entry = yield from entry_or_roll(draft.library, self.file, self.entry, [])
        hero = Hero.ready_made(entry if isinstance(entry, ReadyHero) else ready, library)
        location = entry if isinstance(entry, Location) else locations(library)[0]
        id = yield from NewHero("A sample hero", hero, location)(draft)
        writer = AdventureWriter.of(draft, id)
        writer.begin_trial()
        if isinstance(entry, entries.Monster):
            # A monster is met through an encounter, so one is made up for it.
            fight = effects.Fight(monster=entry.id)
            first_row = library.table(location.encounters).entries[0]
            entry = evolve(first_row, name=entry.name, text=entry.text, effects=(fight,))
        if isinstance(entry, Row):
            writer.set(phase=Phase.SHOP)
            yield from meet(writer, entry)
        elif isinstance(entry, entries.Ware):
            writer.give(entry)
            writer.gained.append(entry)
        return (yield from AutoTurn(id)(draft))


class CitadelTables(GameTables):
    vocabulary = Vocabulary(
        effects=effects.EFFECTS,
        entry_types={
            table_ids.LOCATIONS: Location,
            table_ids.MONSTERS: entries.Monster,
            table_ids.ITEMS: entries.Ware,
            table_ids.SPELLS: entries.Ware,
            table_ids.SHOP: Offer,
            table_ids.HEROES: ReadyHero,
        },
    )
    adjustments = effects.ADJUSTMENTS
    captions = CAPTIONS
    field_notes = NOTES
    sentence = staticmethod(effects.sentence)
    trial = staticmethod(_Trial)

    def variants(self, library: Library) -> list[tuple[str, str]]:
        heroes = getattr(library.find(table_ids.HEROES), "entries", ())
        return [(f"For {hero.name}", hero.id) for hero in heroes]


class CitadelSheets(GameSheets):
    listing = staticmethod(sheets.listing)
    sheet = staticmethod(sheets.describe)
    export = staticmethod(sheets.export)


CITADEL = Game(
    id=table_ids.GAME,
    subject=Adventure,
    tables=CitadelTables(),
    sheets=CitadelSheets(),
    history=CitadelHistory(),
    house_rules=HouseRules,
)
