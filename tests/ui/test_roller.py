"""The roller, the grouped library and the list of stand-ins."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLineEdit

from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.ui.workshop import roller_log
from chaos_sheet.ui.workshop.roller import Roller
from tests.domain.test_free_rolls import ROAD
from tests.ui import audit
from tests.ui.helpers import WorkshopDriver


@pytest.fixture
def roller(app, own):
    own(ROAD)
    app.with_grald().press(Qt.Key.Key_T, Qt.KeyboardModifier.ControlModifier)
    roller = app.window.tables.roller
    app.activate(roller)
    return roller


def titles(item):
    return [item.child(row).text() for row in range(item.rowCount())]


def groups(browser):
    root = browser.model.invisibleRootItem()
    return {root.child(row).text(): titles(root.child(row)) for row in range(root.rowCount())}


def test_a_nights_rumours_are_rolled_copied_and_sent_to_the_chronicle(app, roller):
    app.qtbot.keyClicks(roller.browser.words, "miller's cafe")
    assert roller.heading.text == "Tavern talk (D2)"
    roller.times.setValue(3)
    roller.no_repeats.setChecked(True)
    app.qtbot.keyClick(roller.browser.words, Qt.Key.Key_Return)
    assert len(roller.log.items.rows) == 2
    assert roller.note.text() == "Every result of Tavern talk has come up."
    assert not list(audit.faults(roller))
    roller.log.items.toggled.emit(0, False)
    app.click(roller.copy)
    copied = QGuiApplication.clipboard().text()
    assert copied.startswith("Tavern talk: The ") and "\n" not in copied
    app.click(roller.send)
    assert app.document.campaign.records[-1].text == copied and not roller.send.isEnabled()
    app.menus.undo.trigger()
    assert not app.document.campaign.records


def test_the_log_outlives_closing_and_the_workshop_opens_it_on_its_table(app, roller):
    app.click(roller.roll)
    roller.reject()
    WorkshopDriver(app, "champions/rewards").commands.roll.trigger()
    assert roller.isVisible() and roller.table.id == "champions/rewards"
    assert len(roller.log.items.rows) == 1


def test_the_latest_results_are_there_at_the_next_start_until_they_are_cleared(
    app, roller, monkeypatch
):
    def started_again():
        again = Roller(app.window, app.window.pack_editor, app.window.tables.folders, Preferences())
        again.open_on("general/talk")
        return again

    monkeypatch.setattr(roller_log, "_MOST_KEPT", 2)
    app.click(roller.roll)
    roller.clear.click()
    assert not started_again().log.items.rows
    roller.open_on("general/talk")
    roller.times.setValue(2)
    roller.no_repeats.setChecked(True)
    app.click(roller.roll)
    again = started_again()
    assert [item.plain for item in again.log.items.rows] == [
        item.plain for item in roller.log.items.rows
    ]
    assert not again.send.isEnabled()
    again.no_repeats.setChecked(True)
    app.click(again.roll)
    assert again.note.text() == "Every result of Tavern talk has come up."
    again.no_repeats.setChecked(False)
    app.click(again.roll)
    assert (len(again.log.items.rows), len(started_again().log.items.rows)) == (3, 2)


def test_favourites_and_folders_show_in_both_trees_and_are_remembered(app, roller):
    browser = WorkshopDriver(app, "general/talk").screen.browser
    browser.favourite.trigger()
    browser.put_in_folder.trigger()
    app.enter("Bogenhafen")
    for tree in (
        browser,
        roller.browser,
        WorkshopDriver(app.start(), "general/road").screen.browser,
    ):
        shown = groups(tree)
        assert shown["Favourites"] == shown["Bogenhafen"] == ["Tavern talk"]
        assert shown["Of no game"] == ["On the road"]


def test_the_library_shows_this_campaigns_games_first_by_purpose(app):
    app.start().menus.examples["crusade"].trigger()
    shown = groups(WorkshopDriver(app, "crusade/troops").screen.browser)
    assert list(shown)[:3] == ["Pages", "Black Crusade", "Champions of Chaos"]
    assert "Weapons and kit" in shown["Black Crusade"]


def test_a_table_of_no_game_is_made_in_the_workshop(app):
    shop = WorkshopDriver(app.start(), "champions/rewards")
    shop.commands.new.trigger()
    app.type("Weather")
    for _ in range(2):
        app.press(Qt.Key.Key_Tab)
    app.enter("Of")
    assert (shop.file.id, shop.file.source) == ("general/weather", "mine")


def test_any_table_is_rolled_on_for_a_champion(app, own):
    own(ROAD)
    app.with_grald().champions.champion.any_table.trigger()
    assert not list(audit.faults(app.dialog))
    dialog = app.dialog
    app.enter("zzz", into=dialog.findChild(QLineEdit))
    assert app.dialog is dialog
    app.focus.selectAll()
    app.enter("tavern talk")
    app.enter("1")
    app.press(Qt.Key.Key_Return)
    assert app.champion.state.of_kind(Kind.DETAIL)[-1].text == "The miller’s café is haunted"


def test_the_stand_ins_that_are_held_come_first_and_are_counted_as_he_replaces_them(app):
    shop = WorkshopDriver(app.with_grald(), "Stand-ins")
    page = shop.screen.stand_ins
    first = page.table.value
    assert first.holders == ("Grald",) and page.count.text().startswith("Replaced: 0 of ")
    assert not list(audit.faults(app.window))
    app.click(page.replace)
    row = shop.grid.currentIndex().row()
    assert shop.file.entries[row].ref == first.entry.ref
    shop.set(row, "Name", "As in my book")
    shop.screen.open("Stand-ins")
    assert page.count.text().startswith("Replaced: 1 of ")
    assert page.table.lines.rows[0].cells[2] == "mine"
