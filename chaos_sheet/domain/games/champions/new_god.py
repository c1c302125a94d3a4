"""Making the tables of a new god."""

from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from attrs import evolve

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.effects import Grant
from chaos_sheet.domain.games.champions.entries import Deed, God
from chaos_sheet.domain.games.champions.house_rules import GAME
from chaos_sheet.domain.games.champions.story.lines import CAPTIONS
from chaos_sheet.domain.games.champions.story.tables import (
    GENERAL,
    find_story_table,
    story_table_id,
)
from chaos_sheet.domain.wfrp.enums import NOTHING, Kind
from chaos_sheet.engine.dice import D100, parse_dice
from chaos_sheet.engine.editing import fit
from chaos_sheet.engine.library import Library
from chaos_sheet.engine.span import Span
from chaos_sheet.engine.tables import Catalogue, Entry, Row, Source, Table, make_id

_FINE_DICE = parse_dice("D1000")
_STARTING_COLOUR = "#2f6f6a"


def mark_name(god_name: str) -> str:
    return f"Mark of {god_name}"


def gifts_name(god_name: str) -> str:
    return f"Gifts of {god_name}"


def blank_gift(table_id: str) -> Row:
    """Returns the one row that a blank table of gifts starts with."""
    return Row(
        home=table_id,
        id="new-gift",
        name="A new gift",
        source=Source.MINE,
        roll=Span(1, 100),
        gives=Kind.GIFT.value,
    )


def new_god(library: Library, name: str, mix: Mapping[str, int]) -> tuple[God, list[Catalogue]]:
    """Returns a new god, and the files that add him: his table of gifts, the boons and the gods.

    `mix` gives the ids of the tables that his gifts are drawn from, each with its weight. He
    starts with the deeds that all the other gods reward.
    """
    gods = library.catalogue(table_ids.GODS)
    boons = library.catalogue(table_ids.BOONS)
    ids_of_files = {
        file.id.removeprefix(table_ids.GIFTS_PREFIX) for file in library.in_folder(GAME)
    }
    god_id = make_id(name, {*gods.by_id, *ids_of_files})
    mark = Entry(
        home=boons.id,
        id=make_id(f"mark of {god_id}", boons.by_id),
        name=mark_name(name),
        source=Source.MINE,
        gives=Kind.GIFT.value,
    )
    table = _mixed_table(library, table_ids.GIFTS_PREFIX + god_id, gifts_name(name), mix)
    god = God(
        home=gods.id,
        id=god_id,
        name=name,
        source=Source.MINE,
        gives=NOTHING,
        colour=_STARTING_COLOUR,
        gifts=table.id,
        mark=(Grant(rule=mark.ref),),
        deeds=_common_deeds(library.entries(gods.id, God)),
    )
    files = [
        table,
        evolve(boons, entries=[*boons.entries, mark]),
        evolve(gods, entries=[*gods.entries, god]),
    ]
    return god, files


def own_story_tables(library: Library, god: God) -> list[Table]:
    """Returns a copy of each general story table for which the god has none of his own yet."""
    tables = []
    for part, caption in CAPTIONS.items():
        id = story_table_id(god.id, part)
        general = find_story_table(library, GENERAL, part)
        if general and not find_story_table(library, god.id, part):
            rows = [evolve(row, home=id) for row in general.entries]
            name = f"{god.name}: {caption.lower()}"
            tables.append(evolve(general, id=id, name=name, file="", entries=rows))
    return tables


def _common_deeds(gods: Sequence[God]) -> tuple[Deed, ...]:
    if not gods:
        return ()
    return tuple(deed for deed in gods[0].deeds if all(deed in god.deeds for god in gods))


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
        blank = blank_gift(id)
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
