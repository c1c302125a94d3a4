"""What the table workshop needs to know of this game."""

from collections.abc import Mapping
from fractions import Fraction

from attrs import evolve, frozen

from chaos_sheet.domain.draft import Draft
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.effects import (
    ONE,
    ChooseFrom,
    Conditional,
    Grant,
    RollOn,
    RunProcedure,
)
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.enums import NOTHING, Kind, Named
from chaos_sheet.domain.games.champions.rules.apply_effects import receive, roll_and_receive
from chaos_sheet.domain.games.champions.rules.companions import end_boon
from chaos_sheet.domain.games.champions.rules.creation import Origin, create
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.engine.dice import D100, parse_dice
from chaos_sheet.engine.editing import fit
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.outcomes import Onward
from chaos_sheet.engine.procedure import Procedure
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Catalogue, Effect, Entry, Row, Source, Table, make_id

_FINE_DICE = parse_dice("D1000")


def patrons(library: Library) -> list[tuple[str, str]]:
    gods = library.find(table_ids.GODS)
    return [(f"For a champion of {god.name}", god.id) for god in (gods.entries if gods else ())]


def onward(library: Library, god: str, row: Row) -> Onward | None:
    """Where a row leads for this god's champion, if it is sure to make just one more roll."""
    rolls = [t for effect in row.effects if (t := _rolls_on(library, god, effect)) is not None]
    if len(rolls) != 1 or not rolls[0]:
        return None
    return Onward(rolls[0], passes_on=row.gives == NOTHING and len(_for_god(row, god)) == 1)


def _for_god(row: Row, god: str) -> list[Effect]:
    return [effect for effect in row.effects if not _is_for_another(effect, god)]


def _is_for_another(effect: Effect, god: str) -> bool:
    when = effect.when if isinstance(effect, Conditional) else None
    return when is not None and (
        god in when.not_patron or bool(when.patron and god not in when.patron)
    )


def _rolls_on(library: Library, god: str, effect: Effect) -> str | None:
    """A table's id; empty if it rolls, but not surely once; None if it does not roll."""
    if _is_for_another(effect, god) or not isinstance(effect, Conditional):
        return None
    when = effect.when and evolve(effect.when, patron=(), not_patron=())
    sure = when is None or when == type(when)()
    if isinstance(effect, RollOn | ChooseFrom):
        return effect.table if sure and getattr(effect, "times", ONE) == ONE else ""
    if isinstance(effect, RunProcedure) and effect.name is Named.GIFT_OF_THE_GODS:
        return (
            (library.entry(f"{table_ids.GODS}/{god}", God).gifts or table_ids.REWARDS)
            if sure
            else ""
        )
    return None


@frozen
class Trial:
    """Give a newly marked champion one row, or one roll on a table."""

    god: str
    file: str
    entry: str | None

    def __call__(self, draft: Draft) -> Procedure[str]:
        writer = yield from create(draft, RULEBOOK, Origin(god=self.god, name="A sample champion"))
        draft.opened.clear()
        writer.begin("Try it")
        if self.entry is None:
            yield from roll_and_receive(writer, self.file)
        else:
            yield from receive(writer, draft.library.entry(f"{self.file}/{self.entry}", Entry))
        yield from end_boon(writer)
        return writer.id


def new_god(library: Library, god: God, mark: Entry, mix: Mapping[str, int]) -> list[Catalogue]:
    """The files that make him: the gods, the boons with his mark, and last his table of gifts."""
    gods, boons = library.catalogue(table_ids.GODS), library.catalogue(table_ids.BOONS)
    id = make_id(
        god.name, {*gods.by_id, *(file.id.removeprefix("champions/gifts-") for file in library)}
    )
    name = f"Mark of {god.name}"
    mark = evolve(
        mark, home=table_ids.BOONS, id=make_id(name, boons.by_id), name=name, gives=Kind.GIFT.value
    )
    table = _mixed(library, f"champions/gifts-{id}", f"Gifts of {god.name}", mix)
    pack = parse_dice(str(god.number)) if god.number else god.pack
    god = evolve(god, id=id, gifts=table.id, pack=pack, mark=(Grant(rule=mark.ref),))
    return [
        evolve(gods, entries=[*gods.entries, god]),
        evolve(boons, entries=[*boons.entries, mark]),
        table,
    ]


def _mixed(library: Library, id: str, name: str, mix: Mapping[str, int]) -> Table:
    sources = {library.table(source): parts for source, parts in mix.items() if parts}
    rows: dict[str, Row] = {}
    shares: dict[str, Fraction] = {}
    for table, parts in sources.items():
        for row in table.entries:
            twin = next(
                (r for r in rows.values() if (r.name, r.effects) == (row.name, row.effects)), None
            )
            row_id = twin.id if twin else make_id(row.id, rows)
            rows.setdefault(row_id, evolve(row, home=id, id=row_id))
            shares[row_id] = shares.get(row_id, Fraction()) + parts * table.chance(row)
    if not rows:
        blank = Row(
            home=id,
            id="new-gift",
            name="A new gift",
            source=Source.HOUSE,
            roll=Span(1, 100),
            gives=Kind.GIFT.value,
        )
        rows, shares = {blank.id: blank}, {blank.id: Fraction(1)}
    credit = " ".join(dict.fromkeys(table.credit for table in sources if table.credit))
    empty = Table(
        id=id,
        name=name,
        source=Source.HOUSE,
        credit=credit,
        dice=_FINE_DICE if len(sources) > 1 else D100,
    )
    return fit(empty, list(rows.values()), list(shares.values()))
