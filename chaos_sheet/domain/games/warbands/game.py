"""The `Game` that registers Chaos Warbands with the app."""

from attrs import frozen

from chaos_sheet.domain.asking import entry_or_roll
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.game import Game, GameSheets
from chaos_sheet.domain.game_tables import GameTables
from chaos_sheet.domain.games.warbands import effects, entries, table_ids, telling
from chaos_sheet.domain.games.warbands.band import Warband, WarbandWriter
from chaos_sheet.domain.games.warbands.copying import copy_warband
from chaos_sheet.domain.games.warbands.enums import Tag
from chaos_sheet.domain.games.warbands.field_notes import NOTES
from chaos_sheet.domain.games.warbands.house_rules import HouseRules
from chaos_sheet.domain.games.warbands.rules.advancement import receive
from chaos_sheet.domain.games.warbands.rules.enlisting import RollWarband
from chaos_sheet.domain.games.warbands.sheets.describe import blanks, describe, listing, model_sheet
from chaos_sheet.domain.games.warbands.sheets.export import export
from chaos_sheet.domain.games.warbands.sheets.reference import appendices
from chaos_sheet.domain.history.snapshots import SnapshotHistory
from chaos_sheet.engine.library import Library, Vocabulary
from chaos_sheet.engine.procedure import Procedure

CAPTIONS = {
    **{name.value: about for name, about in effects.PROCEDURES.items()},
    "stat": "Characteristic",
    "stats": "One of",
    "stacks": "Adds to a ward that he has",
    "mark": "Mark",
    "champion": "Unit champion",
    "contest": "Decided as",
    "opposed": "Opposed to",
    "uneasy": "Uneasy with",
}


@frozen
class _Trial:
    """A command that gives a new warband's Champion one row, or one roll on a table."""

    book: str
    file: str
    entry: str | None

    def __call__(self, draft: Draft) -> Procedure[str]:
        warband_id = yield from RollWarband(self.book)(draft)
        writer = WarbandWriter.of(draft, warband_id)
        writer.begin_trial()
        row = yield from entry_or_roll(draft.library, self.file, self.entry, writer.throws)
        yield from receive(writer, writer.band.characters[0].id, row)
        return writer.subject.id


class WarbandsTables(GameTables):
    vocabulary = Vocabulary(
        effects=effects.EFFECTS,
        entry_types={
            f"{table_ids.BOOKS}*": entries.Unit,
            table_ids.FATES: entries.Unit,
            table_ids.ITEMS: entries.Item,
            table_ids.MARKS: entries.Mark,
            table_ids.MOUNTS: entries.Beast,
            table_ids.NAMES: entries.Names,
            table_ids.SCENARIOS: entries.Scenario,
            table_ids.WARGEAR: entries.Wargear,
        },
        tags=tuple(Tag),
    )
    adjustments = effects.ADJUSTMENTS
    captions = CAPTIONS
    field_notes = NOTES
    sentence = staticmethod(effects.sentence)
    trial = staticmethod(_Trial)

    def variants(self, library: Library) -> list[tuple[str, str]]:
        return [
            ("For a Champion of the Warriors", table_ids.WARRIORS),
            ("For a Champion of the Beasts", table_ids.BEASTS),
        ]


class WarbandsSheets(GameSheets):
    listing = staticmethod(listing)
    sheet = staticmethod(describe)
    part_sheet = staticmethod(model_sheet)
    export = staticmethod(export)
    blanks = staticmethod(blanks)
    appendices = staticmethod(appendices)


class WarbandsHistory(SnapshotHistory):
    copy = staticmethod(copy_warband)
    sentences = staticmethod(telling.sentences)


WARBANDS = Game(
    id=table_ids.GAME,
    subject=Warband,
    house_rules=HouseRules,
    tables=WarbandsTables(),
    sheets=WarbandsSheets(),
    history=WarbandsHistory(),
)
