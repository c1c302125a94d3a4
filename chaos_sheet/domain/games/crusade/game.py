"""The definition of Black Crusade for the app: its tables, sheets and history."""

from attrs import frozen

from chaos_sheet.domain.asking import entry_or_roll
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.game import Game, GameSheets
from chaos_sheet.domain.game_tables import GameTables
from chaos_sheet.domain.games.crusade import effects, entries, enums, table_ids
from chaos_sheet.domain.games.crusade.between_games import SaveCrusadeRoster
from chaos_sheet.domain.games.crusade.daemons import assemble
from chaos_sheet.domain.games.crusade.field_notes import NOTES
from chaos_sheet.domain.games.crusade.ledger import Crusade, CrusadeWriter
from chaos_sheet.domain.games.crusade.sheets.describe import describe, listing
from chaos_sheet.domain.games.crusade.sheets.export import export
from chaos_sheet.domain.games.crusade.stats import work_out
from chaos_sheet.domain.games.crusade.telling import CrusadeHistory
from chaos_sheet.domain.phrases import capitalised
from chaos_sheet.engine.library import Library, Vocabulary
from chaos_sheet.engine.procedure import Procedure

_POOL_HINT = "(O red, o white)"
CAPTIONS = {
    **{stat.value: capitalised(words) for stat, words in effects.STATS.items()},
    "advances": "Advances",
    "stat": "Figure",
    "dice": f"Dice {_POOL_HINT}",
    "melee": "Melee",
    "god": "Only for",
    "most": "Most for one",
    "band_most": "Most for a warband",
    "troops": "Troops required",
    "mounts": "Heavy guns",
    "printed": "Printed figures",
    "spiky": "Melee, when defending",
}


@frozen
class _Trial:
    """A command that previews an entry: its own stat line, or what it does to a champion's."""

    variant: str
    file: str
    entry: str | None

    def __call__(self, draft: Draft) -> Procedure[str]:
        found_random_band = SaveCrusadeRoster()
        id = yield from found_random_band(draft)
        writer = CrusadeWriter.of(draft, id)
        library = draft.library
        writer.begin_trial()
        entry = yield from entry_or_roll(draft.library, self.file, self.entry, writer.throws)
        writer.gained.append(entry)
        if isinstance(entry, entries.Design):
            daemon = assemble(library, entry)
            writer.note(f"{daemon.stats.line}. It costs {daemon.written_cost}.")
        elif isinstance(entry, entries.Body | entries.Base):
            writer.note(f"{work_out(entry, ()).line}.")
        elif champions := library.entries(table_ids.CHAMPIONS, entries.Body):
            champion = champions[0]
            before = work_out(champion, ()).line
            after = work_out(champion, (entry,)).line
            writer.note(f"A {champion.name}: {before}. With it: {after}.")
        return writer.subject.id


class CrusadeTables(GameTables):
    vocabulary = Vocabulary(
        effects=effects.EFFECTS,
        entry_types={
            table_ids.DICE: entries.Die,
            table_ids.POWERS: entries.Power,
            table_ids.NAMES: entries.Names,
            table_ids.CHAMPIONS: entries.Champion,
            table_ids.TROOPS: entries.Body,
            table_ids.VEHICLES: entries.Vehicle,
            table_ids.MELEE: entries.MeleeWeapon,
            table_ids.GRENADES: entries.Grenade,
            table_ids.BASES: entries.Base,
            table_ids.DAEMONS: entries.Design,
            **dict.fromkeys(table_ids.GUNS, entries.Gun),
            **dict.fromkeys(
                (
                    table_ids.EQUIPMENT,
                    table_ids.MARKS,
                    table_ids.REWARDS,
                    table_ids.VEHICLE_REWARDS,
                    table_ids.ADVANCES,
                ),
                entries.Ware,
            ),
        },
        tags=tuple(enums.Tag),
    )
    adjustments = effects.ADJUSTMENTS
    captions = CAPTIONS
    field_notes = NOTES
    sentence = staticmethod(effects.sentence)
    trial = staticmethod(_Trial)

    def variants(self, library: Library) -> list[tuple[str, str]]:
        return [("For a champion", "champion")]


class CrusadeSheets(GameSheets):
    listing = staticmethod(listing)
    sheet = staticmethod(describe)
    export = staticmethod(export)


CRUSADE = Game(
    id=table_ids.GAME,
    subject=Crusade,
    tables=CrusadeTables(),
    sheets=CrusadeSheets(),
    history=CrusadeHistory(),
)
