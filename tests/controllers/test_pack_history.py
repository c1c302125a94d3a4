"""Earlier versions, and packs that are deleted and made again between two writes."""

import pytest
import shiboken6
from attrs import evolve

from chaos_sheet.controllers.packs import housekeeping
from chaos_sheet.controllers.packs.editor import PackEditor
from chaos_sheet.controllers.packs.parts import Part
from chaos_sheet.controllers.packs.row_restoring import changes_since, with_restored
from chaos_sheet.controllers.packs.versions import Versions
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.engine import editing
from chaos_sheet.engine.dice import parse_dice
from chaos_sheet.storage.packs import read_pack
from tests.helpers import new_document, one_row_table, shipped, write_pack


@pytest.fixture
def editor(qapp, home):
    document = new_document()
    yield PackEditor(document)
    shiboken6.delete(document)


def reword(editor, number, text):
    spells = editor.library.catalogue(table_ids.SPELLS)
    entries = list(spells.entries)
    entries[number] = evolve(entries[number], text=text)
    editor.put("Edit", [evolve(spells, entries=entries)])


def spell_texts(editor):
    return [spell.text for spell in editor.library.catalogue(table_ids.SPELLS).entries[:2]]


@pytest.mark.parametrize("id", [table_ids.REWARDS, table_ids.ATTRIBUTES, table_ids.RETINUE])
def test_restoring_every_change_gives_the_old_table(id):
    old = shipped().table(id)
    now = editing.insert(editing.delete(old, [0, 2]), 1, evolve(old.entries[0], id="added"))
    now = evolve(editing.rebalance(now, parse_dice("D500")), name="Changed")
    restored = with_restored(now, old, changes_since(old, now, shipped()).keys())
    assert (restored.name, restored.dice) == (old.name, old.dice)
    assert list(restored.entries) == list(old.entries)


def test_restoring_a_catalogue_leaves_the_entries_of_other_packs_alone(editor):
    reword(editor, 0, "First")
    editor.autosave.keep_versions()
    reword(editor, 0, "Second")
    editor.new_pack("Upper")
    reword(editor, 1, "Upper's")
    versions = Versions(editor)
    first, as_shipped = versions.of(table_ids.SPELLS)
    versions.restore(first)
    assert spell_texts(editor) == ["First", "Upper's"]
    assert len(editor.edit_pack.files[table_ids.SPELLS].entries) == 1
    Versions(editor).restore_some(as_shipped, [as_shipped.file.entries[1].id])
    assert spell_texts(editor) == ["First", as_shipped.file.entries[1].text]


def test_backups_of_the_released_version_are_listed_and_damaged_ones_skipped(editor, home):
    backups = {
        "champions-old-omens-2024-05-01-101500-000001": one_row_table(),
        "champions-old-omens-2024-05-02-101500-000001": "name =",
        "champions-other-2024-99-99-101500-000001": one_row_table(),
    }
    write_pack(home / "backups" / "tables" / "Gone", backups)
    versions = Versions(editor)
    assert versions.names() == {"champions/old-omens": "Homebrew"}
    [version] = versions.of("champions/old-omens")
    versions.restore(version)
    assert editor.holder("champions/old-omens").name == "My tables"


@pytest.mark.parametrize("writes_each_step", [False, True])
def test_a_pack_made_in_a_deleted_ones_folder_is_undone_too(editor, home, writes_each_step):
    def written():
        editor.autosave.save()
        files = read_pack(home / "packs" / "My tables").files
        return [entry.text for file in files for entry in file.entries]

    reword(editor, 0, "Old")
    housekeeping.delete_pack(editor, editor.edit_pack)
    if writes_each_step:
        editor.autosave.save()
    reword(editor, 1, "New")
    assert written() == ["New"]
    editor.undo_stack.undo()
    if writes_each_step:
        editor.autosave.save()
    editor.undo_stack.undo()
    assert written() == ["Old"]
    editor.undo_stack.setIndex(3)
    assert written() == ["New"]


def test_a_tables_comments_go_with_it_to_another_pack_and_come_back_with_undo(qapp, home):
    id = "general/omens"
    paths = [home / "packs" / name / f"{id}.toml" for name in ("First", "Second")]
    for path in paths:
        path.parent.mkdir(parents=True)
        heading = f'name = "Omens"  # {path.parts[-3]}\ndice = "D1"\n'
        path.write_text(f'{heading}[[rows]]\nid = "crow"\nroll = 1\nname = "Crow"\n')
    document = new_document()
    editor = PackEditor(document)
    first, second = document.installed.packs

    def written():
        editor.autosave.save()
        return [path.read_text() if path.exists() else None for path in paths]

    housekeeping.move_parts(editor, [Part(first, first.files[id])], second)
    source, target = written()
    assert source is None
    assert 'name = "Omens"  # Second  # First\n' in target
    editor.restore(id)
    assert written() == [None, None]
    editor.undo_stack.undo()
    assert written() == [None, target]
    shiboken6.delete(document)
