"""What the rows of a game's tables may say, and how the workshop shows and tries them."""

from collections.abc import Iterable, Mapping, Sequence

from chaos_sheet.domain.adjustments.vocabulary import AdjustmentVocabulary
from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.field_notes import COMMON_NOTES, Note
from chaos_sheet.engine.check import Problem
from chaos_sheet.engine.library import Library, Vocabulary
from chaos_sheet.engine.outcomes import NextRoll
from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.engine.tables import Effect, Row


class GameTables:
    """A description of one game's tables.

    Each game has a subclass. This base class describes the tables that belong to no game.
    """

    vocabulary = Vocabulary(effects=(RollOn,), entry_types={})
    adjustments = AdjustmentVocabulary(lambda _text: (), ())
    captions: Mapping[str, str] = {}
    """The editor's labels for those field names and enum values that need one."""
    field_notes: Mapping[type, Mapping[str, Note]] = {}
    """What the editor says about this game's fields, beyond `COMMON_NOTES`."""
    notes_with_needs: Mapping[str, Note] = {}
    """What it says instead, by key, in a table whose rows may have `needs`."""
    entry_nouns: Mapping[str, str] = {}
    """The catalogues that a picker can add to, each with what one of its entries is called."""

    def notes_on(self, kind: type) -> dict[str, Note]:
        """Returns the notes on a class's fields by key, its own before those that it inherits."""
        notes: dict[str, Note] = {}
        for owner in kind.__mro__:
            for source in (self.field_notes, COMMON_NOTES):
                for key, note in source.get(owner, {}).items():
                    notes.setdefault(key, note)
        return notes

    def sentence(self, effect: Effect, library: Library, /) -> str:
        """Returns an effect in words."""
        assert isinstance(effect, RollOn)
        table = library.find(effect.table)
        name = table.name if table else f"{effect.table} (missing)"
        return f"Roll on {name}."

    def problems(self, library: Library, /) -> Iterable[Problem]:
        """Returns what only the game's own rules can tell is wrong with its tables."""
        return ()

    def template(self, row: Row, /) -> str | None:
        """Returns a row's words for nobody in particular, if they have alternatives to choose."""
        return None

    def variants(self, library: Library, /) -> Sequence[tuple[str, str]]:
        """Returns the label and id of each kind of subject for whom a table may differ."""
        return [("For anyone", "")]

    def next_roll(self, library: Library, variant: str, row: Row, /) -> NextRoll | None:
        """Returns the one further roll that a row is sure to make, if it makes just one."""
        tables = [effect.table for effect in row.effects if isinstance(effect, RollOn)]
        if len(tables) != 1:
            return None
        return NextRoll(tables[0], passes_on=len(row.effects) == 1)

    def trial(self, variant: str, file: str, entry: str | None, /) -> Command | None:
        """Returns a command that gives a sample subject a row, or else a roll on the table."""
        return None
