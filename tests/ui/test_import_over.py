from threading import current_thread, main_thread

from PySide6.QtWidgets import QMessageBox

from chaos_sheet.controllers.packs.catalogue_reader import CatalogueReader
from chaos_sheet.controllers.packs.installed import open_library
from chaos_sheet.controllers.packs.merge import EffectChoice
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.career import Bestow, RemoveReward
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.requests import Picked
from chaos_sheet.ui.workshop import large_imports
from chaos_sheet.ui.workshop.catalogue_dialog import CatalogueDialog
from chaos_sheet.ui.workshop.merge_dialog import MergeDialog
from tests.helpers import ChampionDriver, load_campaign, one_row_table, save_campaign, shipped
from tests.ui.audit import faults
from tests.ui.helpers import WorkshopDriver

PROPERTIES = table_ids.WEAPON_PROPERTIES


def pick(box, text):
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())


def paste_over(app, id, text):
    WorkshopDriver(app, id).commands.replace.trigger()
    app.dialog.read_text(text)
    app.click(app.dialog.ok)
    return app.window.pack_editor


def test_spells_are_corrected_reviewed_stored_and_undone(app, tmp_path):
    shop = WorkshopDriver(app.start(), table_ids.SPELLS)
    editor = app.window.pack_editor
    before = list(shop.file.entries)
    dialog = CatalogueDialog(
        app.window, editor.library, shop.file, tmp_path, lambda file: editor.put("Import", [file])
    )
    dialog.open()
    assert not dialog.ok.isEnabled()
    app.paths.append(tmp_path / "spells.csv")
    app.paths[0].write_text("Name,Level,Blurb,Page\nHum,two,A drone.,\nAcquiescence,2,Bliss.,31")
    app.click(dialog.input.open_file)
    assert dialog.notes.items.rows[0].text.startswith('line 2, column B (Level): "two"')
    assert not dialog.ok.isEnabled()
    app.edit_cell(dialog.grid, 0, 1)
    app.enter("2")
    dialog.grid.setCurrentIndex(dialog.cells.index(0, 2))
    pick(dialog.field, "Text")
    pick(dialog.source, "My book")
    app.type("150", dialog.page)
    assert list(faults(dialog)) == []
    app.click(dialog.ok)
    assert app.dialog.summary.text().startswith("1 changed, 1 new, 0 removed")
    app.click(app.dialog.ok)
    assert app.dialog is None

    editor.autosave.save()
    spells = open_library().catalogue(table_ids.SPELLS).by_id
    assert (spells["hum"].level, spells["hum"].text) == (2, "A drone.")
    sources = [spells[id].source_in_words for id in ("hum", "acquiescence")]
    assert sources == ["my book, page 150", "my book, page 31"]
    assert spells["acquiescence"].effects == before[0].effects
    editor.undo_stack.undo()
    assert list(shop.file.entries) == before


def test_matches_and_effects_are_corrected_in_the_review(app):
    text = "D6\tName\tText\n1-2\tFlames\tBurns.\n3-4\tChill\tCold.\n5-6\tHacking\t+1 S."
    editor = paste_over(app.start(), PROPERTIES, text)
    old = editor.library.table(PROPERTIES).by_id
    dialog = app.dialog
    assert [dialog.rows.index(row, 1).data() for row in range(dialog.rows.rowCount())] == [
        "Flame",
        "New",
        "Hacking",
    ]
    assert list(faults(dialog)) == []
    app.click(dialog.effect_buttons[EffectChoice.DROP])
    dialog.grid.selectRow(1)
    pick(dialog.match, "Freeze")
    dialog.grid.selectRow(2)
    app.click(dialog.effect_buttons[EffectChoice.REPLACE])
    app.click(dialog.ok)
    flames, chill, hacking = editor.library.table(PROPERTIES).entries
    assert (flames.id, flames.effects) == ("flame", ())
    assert (chill.id, chill.effects) == ("freeze", old["freeze"].effects)
    assert [(effect.stat, effect.amount) for effect in hacking.effects] == [(Stat.S, 1)]


def test_a_cancelled_review_stores_nothing(app):
    editor = paste_over(app.start(), PROPERTIES, "D2\tName\n1\tHowl\n2\tHum")
    app.dialog.reject()
    assert editor.undo_stack.count() == 0


def roll_again(app, id, text):
    paste_over(app, id, text)
    pick(app.dialog.rest, "Remove the rows that are not here")
    app.dialog.grid.selectAll()
    app.dialog.effect_buttons[EffectChoice.REPLACE].click()
    app.click(app.dialog.ok)
    app.window.tables.affected.trigger()
    assert "Tick it to roll there" in app.dialog.list.items.rows[0].plain
    app.click(app.dialog.all)
    app.answers.append(QMessageBox.StandardButton.Ok)
    app.click(app.dialog.ok)


def test_a_weapon_rolls_a_property_in_place_of_one_that_has_gone(app, own, tmp_path):
    own(
        {"champions/sword": one_row_table(f'{{ do = "grant", rule = "{table_ids.CHAOS_WEAPON}" }}')}
    )
    driver = ChampionDriver(app.start().document.library).create("khorne", name="Grald")
    driver.play(Bestow(driver.id, "champions/sword"), {PROPERTIES: [Picked("flame")]})
    app.adopt(driver)
    before = app.document.campaign
    roll_again(app, PROPERTIES, "D6\tName\tText\n1-3\tHowl\tLoud.\n4-6\tHowl\tLoud.")
    assert "Grald: Howl takes the place of Flame." in app.messages[0]

    save_campaign(app.document.campaign, tmp_path / "saved.toml")
    state = load_campaign(tmp_path / "saved.toml").subjects[driver.id].state
    parts = [part.name for part in state.parts(state.holdings_of(table_ids.CHAOS_WEAPON)[0])]
    assert ("Howl" in parts, "Flame" in parts, state.gifts) == (True, False, driver.state.gifts)
    assert app.document.outdated(app.document.campaign.all_under(None)) == []
    app.document.undo_stack.undo()
    assert app.document.campaign.subjects == before.subjects


def test_the_old_change_is_taken_back_and_the_new_goes_with_its_reward(app):
    driver = ChampionDriver(app.start().document.library).create("khorne", name="Grald")
    start = driver.profile()
    driver.attribute("strong")
    seq = driver.champion.steps[-1].seq
    app.adopt(driver)
    roll_again(app, table_ids.ATTRIBUTES, "D6\tName\tText\n1-3\tHide\t+1 T.\n4-6\tHide\t+1 T.")
    driver.campaign = app.document.campaign
    # The attribute that he started with has gone too.
    assert driver.names(Kind.ATTRIBUTE) == ["Hide", "Hide"]
    assert driver.profile() == start | {Stat.T: start[Stat.T] + 2}
    driver.play(RemoveReward(driver.id, seq))
    assert driver.profile() == start | {Stat.T: start[Stat.T] + 1}


def test_a_large_catalogue_is_read_on_a_thread_in_the_encoding_chosen(qtbot, tmp_path, monkeypatch):
    monkeypatch.setattr(large_imports, "_MANY_ROWS", 0)
    threads = set()
    read = CatalogueReader.read

    def noting_the_thread(reader):
        threads.add(current_thread())
        return read(reader)

    monkeypatch.setattr(CatalogueReader, "read", noting_the_thread)
    stored = []
    spells = shipped().catalogue(table_ids.SPELLS)
    dialog = CatalogueDialog(None, shipped(), spells, tmp_path, stored.append)
    (tmp_path / "a.csv").write_text("Name,Text\nFlüsterwind,Er hört es.\n", encoding="mac-roman")
    dialog.read_file(tmp_path / "a.csv")
    assert dialog.notes.items.rows[0].text.startswith("It was read as")
    pick(dialog.input.encoding, "Western (Mac Roman)")
    assert not dialog.notes.items.rows[0].text.startswith("It was read as")
    dialog.confirm()
    dialog.findChild(MergeDialog).confirm()
    assert stored[0].by_id["flüsterwind"].text == "Er hört es."
    assert threads and main_thread() not in threads
