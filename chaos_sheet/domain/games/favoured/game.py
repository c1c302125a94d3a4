"""The `Game` that registers Favoured of the Gods with the app."""

from attrs import frozen

from chaos_sheet.domain.asking import entry_or_roll
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.game import Game, GameSheets
from chaos_sheet.domain.game_tables import GameTables
from chaos_sheet.domain.games.favoured import effects as fx
from chaos_sheet.domain.games.favoured import sheets
from chaos_sheet.domain.games.favoured.challenge import fight
from chaos_sheet.domain.games.favoured.duellists import Trait
from chaos_sheet.domain.games.favoured.field_notes import NOTES
from chaos_sheet.domain.games.favoured.history import SeriesHistory
from chaos_sheet.domain.games.favoured.rules import NewSeries
from chaos_sheet.domain.games.favoured.series import Series, SeriesWriter
from chaos_sheet.domain.games.favoured.woods import receive
from chaos_sheet.domain.games.warbands.effects import ADJUSTMENTS
from chaos_sheet.domain.games.warbands.entries import Item, Unit
from chaos_sheet.engine.library import Library, Vocabulary
from chaos_sheet.engine.procedure import Procedure

CAPTIONS = {"champion": "A unit champion", "stat": "Characteristic"}


@frozen
class _Trial:
    """A command that gives a new hero one row, or one roll on a table."""

    variant: str
    file: str
    entry: str | None

    def __call__(self, draft: Draft) -> Procedure[str]:
        series_id = yield from NewSeries(("A sample hero", "His rival"))(draft)
        writer = SeriesWriter.of(draft, series_id)
        writer.begin_trial()
        row = yield from entry_or_roll(draft.library, self.file, self.entry, writer.throws)
        yield from receive(writer, 0, row)
        if writer.clash.challenge:
            yield from fight(writer)
        return writer.subject.id


class FavouredTables(GameTables):
    vocabulary = Vocabulary(
        effects=fx.EFFECTS,
        entry_types={fx.CREATURES: Unit, fx.ITEMS: Item},
        tags=tuple(trait.value for trait in Trait),
    )
    adjustments = ADJUSTMENTS
    captions = CAPTIONS
    field_notes = NOTES
    sentence = staticmethod(fx.sentence)
    trial = staticmethod(_Trial)

    def variants(self, library: Library) -> list[tuple[str, str]]:
        return [("For an exalted hero", "hero")]


class FavouredSheets(GameSheets):
    listing = staticmethod(sheets.listing)
    sheet = staticmethod(sheets.describe)
    export = staticmethod(sheets.export)


FAVOURED = Game(
    id=fx.GAME,
    subject=Series,
    tables=FavouredTables(),
    sheets=FavouredSheets(),
    history=SeriesHistory(),
)
