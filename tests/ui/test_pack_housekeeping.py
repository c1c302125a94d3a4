"""Renaming, deleting, updating, moving and sharing packs, and restoring earlier versions."""

import zipfile

import pytest
from attrs import evolve
from PySide6.QtCore import Qt

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.table_check import problems
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine import editing
from chaos_sheet.engine.library import Library, Pack
from chaos_sheet.storage.pack_archives import read_archive, write_archive
from chaos_sheet.storage.packs import read_pack
from chaos_sheet.ui.widgets.messages import Button
from chaos_sheet.ui.workshop.versions_dialog import VersionsDialog
from tests.helpers import load_campaign, one_row_table, shipped, shipped_pack, write_pack
from tests.ui.audit import faults
from tests.ui.helpers import WorkshopDriver

SPELL = 'school = "battle"\nlevel = 1\ncost = "1 MP"\nrange = "Touch"\nduration = "Instant"'
PROFILE = ", ".join(f"{stat.value} = 3" for stat in Stat)
PROPERTIES = "champions/weapon-properties"
GIFTS = "champions/gifts-malal"
OMENS = "champions/omens"


def catalogue(name, *entries):
    """Each entry is its name, its source and its other keys."""
    text = f'name = "{name}"\n'
    for entry_name, source, more in entries:
        id = entry_name.lower().replace(" ", "-")
        words = "PRINTED WORDS" if source == "my-book" else "His own words."
        text += f'[[entries]]\nid = "{id}"\nname = "{entry_name}"\nsource = "{source}"\n'
        text += f'text = "{words}"\n{more}\n'
    return text


GOD = f"""colour = "#222222"
gifts = "{GIFTS}"
hunting_beast = "champions/creatures/hook-horror"
names = "champions/names/malal"
spells = ["champions/spells/spite", "champions/spells/fire-ball", "champions/spells/ash-wind"]
mark = [{{ do = "grant", rule = "champions/boons/mark-of-malal" }}]"""
GOD_AND_BOOK = {
    table_ids.GODS: catalogue("Gods", ("Malal", "mine", GOD)),
    table_ids.BOONS: catalogue("Boons", ("Mark of Malal", "mine", ""), ("Luck", "mine", "")),
    table_ids.CREATURES: catalogue(
        "Creatures", ("Hook Horror", "mine", f"profile = {{{PROFILE}}}")
    ),
    table_ids.NAMES: catalogue(
        "Names", ("Malal", "mine", 'starts = ["Ka"]\nends = ["leb"]\nepithets = ["the Lost"]')
    ),
    table_ids.SPELLS: catalogue(
        "Spells",
        ("Spite", "mine", SPELL),
        ("Fire Ball", "my-book", SPELL),
        ("Ash Wind", "my-book", f'page = "12"\n{SPELL}'),
        ("Unused", "my-book", SPELL),
    ),
    GIFTS: one_row_table(f'{{ do = "roll", table = "{PROPERTIES}" }}').replace("Homebrew", "Gifts"),
    PROPERTIES: 'source = "my-book"'
    + one_row_table().replace("Homebrew", "Properties").replace("As the GM", "PRINTED WORDS"),
}
HIS_OWN = {
    "champions/gods/malal",
    "champions/boons/mark-of-malal",
    "champions/creatures/hook-horror",
    "champions/names/malal",
    "champions/spells/spite",
    f"{GIFTS}/only",
}


def refs(files):
    return {entry.ref for file in files for entry in file.entries}


def on_disk(app, folder):
    app.window.pack_editor.autosave.save()
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder): path.read_bytes() for path in files}


def open_packs(app):
    app.window.tables.packs.trigger()
    return app.dialog


def tick(app, ref):
    dialog = app.dialog
    [item] = [item for part, item in dialog.items.items() if part.ref == ref]
    dialog.tree.setCurrentItem(item)
    dialog.tree.setFocus()
    app.press(Qt.Key.Key_Space)
    app.qtbot.waitUntil(dialog.ok.isEnabled)
    return dialog


def save(app, path):
    app.document.save(path)
    app.window.autosave.flush()
    app.window.pack_editor.autosave.save()
    return path


def test_a_god_is_shared_whole_and_without_the_books_text(app, own, tmp_path):
    own(GOD_AND_BOOK)
    packs = open_packs(app.start())
    app.click(packs.share)
    dialog = tick(app, "champions/gods/malal")
    assert list(faults(dialog)) == []
    assert {line.cells for line in dialog.outcome.lines.rows if line.cells[1]} == {
        ("Spells: Ash Wind", "My book: no text"),
        ("Spells: Fire Ball", "My book: left out"),
        ("Properties", "My book: left out"),
    }
    path = tmp_path / "Malal.chaospack"
    app.paths.append(path)
    app.click(dialog.ok)
    files = read_archive(path)
    assert refs(files) == HIS_OWN | {"champions/spells/ash-wind"}
    with zipfile.ZipFile(path) as archive:
        assert not any(b"PRINTED" in archive.read(name) for name in archive.namelist())
    friends = Library([shipped_pack(), Pack(files)])
    assert problems(friends, ["champions"]) == []
    assert friends.catalogue(table_ids.SPELLS).by_id["ash-wind"].text == "See the book, page 12."

    app.click(packs.share)
    dialog = tick(app, "champions/gods/malal")
    dialog.with_book_text.setChecked(True)
    assert dialog.summary.text().startswith("From your book: 3")
    app.paths.append(path)
    app.click(dialog.ok)
    assert (
        Pack(read_archive(path)).by_id[table_ids.SPELLS].by_id["fire-ball"].text == "PRINTED WORDS"
    )


def test_a_god_moves_to_a_pack_of_his_own_and_the_tables_in_use_are_the_same(app, own, home):
    folder = own(GOD_AND_BOOK)
    app.start()
    before = {id: app.document.library.catalogue(id).by_id for id in GOD_AND_BOOK}
    open_packs(app).move_parts.trigger()
    dialog = tick(app, "champions/gods/malal")
    assert list(faults(dialog)) == []
    app.click(dialog.ok)
    app.click(app.dialog.ok)
    app.window.pack_editor.autosave.save()
    assert refs(read_pack(home / "packs" / "Malal").files) == HIS_OWN
    assert not refs(read_pack(folder).files) & HIS_OWN
    assert {id: app.document.library.catalogue(id).by_id for id in GOD_AND_BOOK} == before
    app.menus.undo.trigger()
    assert on_disk(app, home / "packs" / "Malal") == {}
    assert refs(read_pack(folder).files) > HIS_OWN


def test_a_move_leaves_a_copy_for_a_campaign_that_would_lose_it(app, own, tmp_path):
    own(GOD_AND_BOOK)
    winter = save(app.start(), tmp_path / "winter.toml")
    app.menus.new.trigger()
    open_packs(app).move_parts.trigger()
    dialog = tick(app, GIFTS)
    assert "winter" in dialog.summary.text()
    app.click(dialog.ok)
    app.click(app.dialog.ok)
    app.window.pack_editor.autosave.save()
    assert app.start(winter).document.library.find(GIFTS)


def test_other_campaigns_keep_a_renamed_pack(app, own, tmp_path):
    folder = own({OMENS: one_row_table()})
    old = tmp_path / "old.toml"
    old.write_text("format = 1\nsequence = 0\n[end]\n")
    winter = save(app.start(), tmp_path / "winter.toml")
    before = on_disk(app, folder)
    app.menus.new.trigger()
    packs = open_packs(app)
    assert list(faults(packs)) == []
    packs.rename.trigger()
    app.enter("Grim & dark")
    assert packs.target.currentText() == "Grim & dark"
    app.click(packs.ok)
    assert on_disk(app, folder) != before
    app.menus.undo.trigger()
    assert on_disk(app, folder) == before
    app.menus.redo.trigger()
    app.window.pack_editor.autosave.save()
    assert load_campaign(old).packs.used == ("Mine",)
    editor = app.start(winter).window.pack_editor
    assert editor.holder(OMENS).name == "Grim & dark"
    editor.new_pack("Mine")
    assert [pack.name for pack in editor.in_use] == ["Grim & dark", "Mine"]
    open_packs(app).rename.trigger()
    app.answers = [Button.Ok]
    app.enter("grim & DARK")
    assert "already a pack" in app.messages[0]


def test_a_deleted_pack_comes_back_by_undo_or_from_the_backups(app, own, home, tmp_path):
    folder = own({OMENS: f"# A comment.{one_row_table()}", "champions/broken": "name ="})
    (folder / "notes.txt").write_text("Ideas.")
    winter = save(app.start(), tmp_path / "winter.toml")
    before = on_disk(app, folder)
    app.menus.new.trigger()
    packs = open_packs(app)
    app.answers = [Button.Yes]
    packs.delete.trigger()
    app.click(packs.ok)
    assert "winter" in app.messages[0]
    assert on_disk(app, folder) == {}
    [backup] = home.glob("backups/packs/*/Mine")
    assert on_disk(app, backup) == before
    app.menus.undo.trigger()
    assert on_disk(app, folder) == before
    assert not app.window.pack_editor.reread()
    app.menus.redo.trigger()
    app.window.pack_editor.autosave.save()

    notice = app.start(winter).window.pack_notice
    app.click(notice.bring_back)
    assert app.document.library.find(OMENS) and not notice.isVisible()
    app.window.pack_editor.undo_stack.undo()
    open_packs(app).bring_back.trigger()
    app.click(app.dialog.ok)
    assert app.document.library.find(OMENS)


def test_an_update_shows_its_changes_and_keeps_what_it_replaces(app, own, tmp_path):
    own({OMENS: one_row_table(name="Comet"), GIFTS: one_row_table()})
    newer = write_pack(tmp_path / "newer", {OMENS: one_row_table(name="Eclipse")})
    write_archive(read_pack(newer).files, tmp_path / "Mine.chaospack")
    (tmp_path / "bad.chaospack").write_text("Not a pack.")
    shop = WorkshopDriver(app.start(), OMENS)
    shop.set(0, "Name", "Red comet")
    packs = open_packs(app)
    app.paths += [tmp_path / "bad.chaospack", tmp_path / "Mine.chaospack"]
    app.answers = [Button.Ok, Button.Yes]
    packs.update_pack.trigger()
    assert "bad.chaospack" in app.messages[0]
    app.click(packs.add)
    dialog = app.dialog
    assert list(faults(dialog)) == []
    gone, changed = (item.plain for item in dialog.list.items.rows)
    assert "Not there" in gone and "Red comet" in changed and "Eclipse" in changed
    app.click(dialog.ok)
    app.click(packs.ok)
    assert (shop.column("Name"), app.document.library.find(GIFTS)) == (["Eclipse"], None)
    app.click(shop.tab(shop.editor.changes).versions)
    versions = [line.value.file.entries[0].name for line in app.dialog.versions.lines.rows]
    assert versions == ["Red comet", "Comet"]
    app.dialog.reject()
    app.menus.undo.trigger()
    assert app.document.library.find(GIFTS)


def test_a_deleted_table_is_restored_after_a_restart(app, own):
    id = "champions/weather/omens"
    folder = own({id: one_row_table(name="Comet")})
    app.start().window.pack_editor.restore(id)
    app.window.pack_editor.autosave.save()
    app.start()
    dialog = VersionsDialog(app.window, app.window.pack_editor)
    dialog.open()
    assert list(faults(app.dialog)) == []
    assert dialog.table.currentText() == "Homebrew (deleted)"
    app.click(dialog.ok)
    app.window.pack_editor.autosave.save()
    assert read_pack(folder).by_id[id].entries[0].name == "Comet"


def test_one_row_is_restored_and_was_outlasts_a_restart(app):
    original = shipped().table(table_ids.REWARDS)
    edited = editing.delete(original, [1])
    edited = evolve(edited, entries=[evolve(edited.entries[0], name="Warp"), *edited.entries[1:]])
    app.start().window.pack_editor.put("Edit", [edited])
    app.window.pack_editor.autosave.save()
    shop = WorkshopDriver(app.start(), table_ids.REWARDS)
    assert float(shop.column("Was")[0].rstrip("%")) == 100 * original.chance(original.entries[0])
    app.click(shop.tab(shop.editor.changes).versions)
    dialog = app.dialog
    dialog.list.setCurrentIndex(dialog.list.items.index(1, 0))
    dialog.list.setFocus()
    app.press(Qt.Key.Key_Space)
    app.click(dialog.restore_ticked)
    assert shop.column("Name")[:2] == ["Warp", original.entries[1].name]
    assert shop.file.chance(shop.file.entries[1]) == original.chance(original.entries[1])
    app.menus.undo.trigger()
    assert len(shop.file.entries) == len(edited.entries)


def test_was_for_a_table_of_his_own_is_as_the_app_was_opened(app, own):
    own({OMENS: one_row_table()})
    shop = WorkshopDriver(app.start(), OMENS)
    shop.set(0, "Range", "1-50")
    assert [float(was.rstrip("%")) for was in shop.column("Was")] == [100]


def test_careers_on_his_tables_are_laid_over_the_shipped_ones(app, own):
    eye_of_god = one_row_table('{ do = "procedure", name = "eye-of-god" }', gives="nothing")
    own({table_ids.REWARDS: eye_of_god})
    view = WorkshopDriver(app.start(), "Careers").screen.pages["Careers"]
    view.count.setItemData(0, 40)
    view.against.setCurrentIndex(1)
    app.click(view.start)
    app.qtbot.waitUntil(view.progress.isHidden, timeout=60_000)
    assert "Khorne on the shipped tables" in view.summary.text()
    assert view.careers.fates["spawn"].value < view.compared.fates["spawn"].value
    assert sum(bar.value for bar in view.fates.compared) == pytest.approx(100)
    view.against.setCurrentIndex(view.against.findData("nurgle"))
    app.click(view.start)
    app.qtbot.waitUntil(view.progress.isHidden, timeout=60_000)
    assert "Outlined, Nurgle: 40 careers" in view.summary.text()
