import re

import pytest

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.effects import EFFECTS
from chaos_sheet.domain.games.champions.enums import ProcedureName
from chaos_sheet.domain.games.champions.rules.rulebook import RULEBOOK
from chaos_sheet.domain.table_check import problems
from chaos_sheet.domain.wfrp.effects import Lasting
from chaos_sheet.domain.wfrp.entries import Spell
from chaos_sheet.engine.tables import Source, Table


def test_they_have_no_problems(library):
    assert problems(library) == []


def test_every_effect_and_procedure_has_a_rule():
    assert set(RULEBOOK.effects) == {e for e in EFFECTS if not issubclass(e, Lasting)}
    assert set(RULEBOOK.procedures) == set(ProcedureName)


def test_all_that_the_rules_call_on_is_there(library):
    known = {file.id for file in library} | {e.ref for file in library for e in file.entries}
    assert {id for name, id in vars(table_ids).items() if name.isupper()} <= {
        *known,
        table_ids.LIKENESSES,
        table_ids.GIFTS_PREFIX,
    }


@pytest.mark.parametrize(
    ("id", "rows"),
    [("attributes", 130), ("gifts-khorne", 19), ("gifts-nurgle", 16), ("gifts-tzeentch", 17)],
)
def test_the_transcribed_tables_are_whole(library, id, rows):
    assert len(library.table(f"champions/{id}").entries) == rows


@pytest.mark.parametrize("id", ["weapon-properties", "daemon-weapons", "magic-items"])
def test_the_house_tables_have_variety(library, id):
    table = library.table(f"champions/{id}")
    assert (len(table.entries) >= 20, table.source) == (True, Source.HOUSE)


def test_transcriptions_are_credited(library):
    assert [f.id for f in library if f.source is Source.TRANSCRIBED and not f.credit] == []


def test_every_result_can_be_played_without_a_book(library):
    for table in (f for f in library if isinstance(f, Table) and f.id.startswith("champions/")):
        for row in table.entries:
            assert row.text or row.gives == "nothing", row.ref
    for entry in (entry for file in library for entry in file.entries):
        assert not re.search(r"see (the )?(rule)?book|\bpage \d", entry.text, re.IGNORECASE), (
            entry.ref
        )


def test_every_school_has_three_spells_at_every_level(library):
    spells = library.entries(table_ids.SPELLS, Spell)
    for school in library.table(table_ids.SPELL_SCHOOLS).entries:
        for level in range(1, 5):
            assert sum((s.school, s.level) == (school.id, level) for s in spells) >= 3


def test_any_main_table_can_be_replaced_without_breaking_another(library):
    tables = {
        table_ids.REWARDS,
        table_ids.ATTRIBUTES,
        *(f.id for f in library if "/gifts-" in f.id),
    }
    for entry in (entry for file in library for entry in file.entries):
        borrowed = {r.target.rpartition("/")[0] for r in entry.references() if r.kind}
        assert borrowed & tables <= {entry.home}, entry.ref
