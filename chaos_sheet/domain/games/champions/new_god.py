"""Making the tables of a new god."""

from collections.abc import Iterable, Mapping
from fractions import Fraction

from attrs import evolve

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.effects import Grant
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.games.champions.house_rules import GAME
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.engine.dice import D100, parse_dice
from chaos_sheet.engine.editing import fit
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Catalogue, Entry, Row, Source, Table, make_id

_FINE_DICE = parse_dice("D1000")


def new_god(library: Library, god: God, mark: Entry, mix: Mapping[str, int]) -> list[Catalogue]:
    """Returns the files that add a god: the gods, the boons with his mark, and his table of gifts.

    `mix` gives the ids of the tables that his gifts are drawn from, each with its weight.
    """
    gods = library.catalogue(table_ids.GODS)
    boons = library.catalogue(table_ids.BOONS)
    ids_of_files = {file.id.removeprefix("champions/gifts-") for file in library.in_folder(GAME)}
    god_id = make_id(god.name, {*gods.by_id, *ids_of_files})
    mark_name = f"Mark of {god.name}"
    mark_id = make_id(mark_name, boons.by_id)
    mark = evolve(mark, home=table_ids.BOONS, id=mark_id, name=mark_name, gives=Kind.GIFT.value)
    table = _mixed_table(library, f"champions/gifts-{god_id}", f"Gifts of {god.name}", mix)
    pack = parse_dice(str(god.number)) if god.number else god.pack
    god = evolve(god, id=god_id, gifts=table.id, pack=pack, mark=(Grant(rule=mark.ref),))
    return [
        evolve(gods, entries=[*gods.entries, god]),
        evolve(boons, entries=[*boons.entries, mark]),
        table,
    ]


def _find_duplicate(row: Row, others: Iterable[Row]) -> Row | None:
    for other in others:
        if other.name == row.name and other.effects == row.effects:
            return other
    return None


def _mixed_table(library: Library, id: str, name: str, mix: Mapping[str, int]) -> Table:
    """Returns a table of the rows of those in `mix`. Duplicates become one, likelier, row."""
    sources = {library.table(source): weight for source, weight in mix.items() if weight}
    rows: dict[str, Row] = {}
    shares: dict[str, Fraction] = {}
    for table, weight in sources.items():
        for row in table.entries:
            duplicate = _find_duplicate(row, rows.values())
            row_id = duplicate.id if duplicate else make_id(row.id, rows)
            rows.setdefault(row_id, evolve(row, home=id, id=row_id))
            shares[row_id] = shares.get(row_id, Fraction()) + weight * table.chance(row)
    if not rows:
        blank = Row(
            home=id,
            id="new-gift",
            name="A new gift",
            source=Source.MINE,
            roll=Span(1, 100),
            gives=Kind.GIFT.value,
        )
        rows = {blank.id: blank}
        shares = {blank.id: Fraction(1)}
    credit = " ".join(dict.fromkeys(table.credit for table in sources if table.credit))
    empty = Table(
        id=id,
        name=name,
        source=Source.MINE,
        credit=credit,
        dice=_FINE_DICE if len(sources) > 1 else D100,
    )
    return fit(empty, list(rows.values()), list(shares.values()))
