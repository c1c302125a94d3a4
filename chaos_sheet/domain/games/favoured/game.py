"""How Favoured of the Gods joins the app."""

from attrs import frozen

from chaos_sheet.domain.asking import entry_or_roll
from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.favoured import effects as fx
from chaos_sheet.domain.games.favoured import sheets
from chaos_sheet.domain.games.favoured.rules import NewSeries
from chaos_sheet.domain.games.favoured.series import Series, SeriesWriter
from chaos_sheet.domain.games.favoured.woods import receive
from chaos_sheet.domain.games.warbands.effects import ADJUSTMENTS
from chaos_sheet.domain.games.warbands.entries import Item, Unit
from chaos_sheet.domain.history.snapshots import snapshot_game
from chaos_sheet.engine.library import Vocabulary
from chaos_sheet.engine.procedure import Procedure


@frozen
class _Trial:
    """Give a new hero one row, or one roll on a table."""

    variant: str
    file: str
    entry: str | None

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = SeriesWriter.of(
            draft, (yield from NewSeries(("A sample hero", "His rival"))(draft))
        )
        writer.begin_trial()
        row = yield from entry_or_roll(draft.library, self.file, self.entry, writer.throws)
        yield from receive(writer, 0, row)
        return writer.subject.id


FAVOURED = snapshot_game(
    id=fx.GAME,
    name="Favoured of the Gods",
    main_tables=(fx.SEARCH, fx.GUARDIANS, fx.LOOT),
    vocabulary=Vocabulary(effects=fx.EFFECTS, entry_types={fx.CREATURES: Unit, fx.ITEMS: Item}),
    subject=Series,
    listing=sheets.listing,
    sheet=sheets.describe,
    export=sheets.export,
    sentence=fx.sentence,
    captions={"champion": "A unit champion", "stat": "Characteristic"},
    adjustments=ADJUSTMENTS,
    variants=lambda _: [("For an exalted hero", "hero")],
    trial=_Trial,
)
