"""The one effect that every game has, and that a table of no game has too: a further roll."""

from collections.abc import Iterator

from attrs import field, frozen

from chaos_sheet.engine.tables import Effect, Reference, refers_to


# Without slots, so that a game's own kind can also inherit a condition.
@frozen(kw_only=True, slots=False)
class RollOn(Effect):
    do = "roll"
    about = "Roll on a table"
    table: str = field(metadata=refers_to(tables=True))

    def references(self) -> Iterator[Reference]:
        yield Reference(self.table, certain=True)
