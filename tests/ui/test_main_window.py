import re
import subprocess
import sys

from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication, QWidget

from tests.domain.test_without_a_game import WEATHER
from tests.ui.helpers import WorkshopDriver

_START = """
import sys
from pathlib import Path
from PySide6.QtWidgets import QApplication
from chaos_sheet.ui.app import open_window
app = QApplication([])
window = open_window()
window.start(*map(Path, sys.argv[1:]))
print(*sys.modules)
print(window.menuBar().font().family(), window.menus.search.font().family())
"""


def menu_titles(app):
    return [action.text().replace("&", "") for action in app.window.menuBar().actions()]


def offered_as_new(app):
    return [action for action in app.menus.new_game.actions() if action.isVisible()]


def finish_preloading(app):
    app.window.plugins.preload()
    app.qtbot.waitUntil(lambda: not app.window.plugins.is_preloading, timeout=60_000)


def test_the_welcome_screen_needs_no_game_workshop_or_printing():
    loaded = subprocess.check_output([sys.executable, "-c", _START], text=True).split()
    unwanted = ("domain.games.champions", "games.warbands", "workshop.screen", "printing.pdf")
    assert "chaos_sheet.ui.shell.welcome" in loaded
    assert [name for name in loaded if any(part in name for part in unwanted)] == []


def test_the_first_window_has_the_apps_own_font():
    printed = subprocess.check_output([sys.executable, "-c", _START], text=True)
    assert printed.splitlines()[-1].count("Literata") == 2


def test_the_workshop_leaves_the_window_free_to_be_narrow_again(app):
    app.with_grald()
    # A page's least size takes more than one turn to reach the window.
    for _ in range(3):
        QApplication.processEvents()
    narrowest = app.window.minimumSizeHint().width()
    for screen in (app.menus.tables, app.menus.campaign):
        screen.trigger()
        QApplication.processEvents()
    app.qtbot.waitUntil(lambda: app.window.minimumSizeHint().width() == narrowest)


def test_the_first_edit_is_said_to_go_to_my_tables(app):
    shop = WorkshopDriver(app.start(), "champions/rewards")
    assert shop.editor.destination.text().startswith("Edits go to My tables. ")


def test_opening_a_campaign_loads_only_its_games(saved):
    loaded = subprocess.check_output([sys.executable, "-c", _START, saved], text=True)
    games = set(re.findall(r"chaos_sheet\.\w+\.games\.(\w+)", loaded))
    assert games == {"champions", "ended", "registry"}


def test_an_empty_campaign_has_the_menus_of_champions_and_loads_no_other_game(app):
    finish_preloading(app.start())
    assert list(app.window.plugins.loaded) == ["champions"]
    own = [menu.title().replace("&", "") for menu in app.champions.menus]
    assert menu_titles(app) == ["File", "Edit", *own, "New", "Tables", "View", "Help"]


def test_the_menus_follow_the_games_in_the_campaign_and_undo(app):
    app.with_grald()
    before = menu_titles(app), offered_as_new(app)
    warbands = app.window.plugins["warbands"]
    warbands.roll.trigger()
    assert warbands.menus[0].menuAction() in app.window.menuBar().actions()
    assert set(offered_as_new(app)) < set(before[1])
    app.menus.undo.trigger()
    assert (menu_titles(app), offered_as_new(app)) == before


def test_a_campaign_of_another_game_offers_champions_only_under_new(app):
    app.start().menus.examples["crusade"].trigger()
    assert "Champion" not in menu_titles(app)
    offered_as_new(app)[0].trigger()
    assert app.dialog.windowTitle() == "A new champion"


def test_building_the_screens_flashes_no_stray_window(app):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            is_shown = event.type() is QEvent.Type.Show and isinstance(watched, QWidget)
            if is_shown and watched.isWindow():
                shown.append(watched)
            return False

    shown = []
    watcher = Watcher()
    QApplication.instance().installEventFilter(watcher)
    try:
        app.start().window.plugins.load_all()
        app.menus.tables.trigger()
    finally:
        QApplication.instance().removeEventFilter(watcher)
    assert shown == [app.window]


def test_typing_notes_rebuilds_neither_the_sheet_nor_the_history(app):
    app.with_grald()
    changes = []
    for model in (app.page.profile.model(), app.workspace.history.list.model()):
        model.modelReset.connect(lambda: changes.append("reset"))
        model.dataChanged.connect(lambda: changes.append("changed"))
    app.type("Limps.", into=app.page.notes)
    assert (app.champion.notes, changes) == ("Limps.", [])


def test_a_command_that_is_greyed_out_says_why(app):
    dismiss = app.with_grald().champions.retinue.dismiss
    assert not dismiss.isEnabled() and "follow" in dismiss.toolTip()


def test_a_table_of_no_game_is_edited_and_tried_in_the_workshop(app, own):
    own({"general/weather": WEATHER})
    shop = WorkshopDriver(app.start(), "general/weather")
    shop.set(0, "Name", "Hail")
    assert shop.file.entries[0].name == "Hail"
    for panel in (shop.editor.odds, shop.editor.trial, shop.editor.changes):
        assert shop.tab(panel).isVisible()


def test_making_the_command_that_corrects_the_date_changes_nothing(app):
    document = app.with_grald().document
    document.run("Date", document.date_command(400))
    before = document.campaign, document.undo_stack.index()
    correction = document.date_command(40)
    assert (document.campaign, document.undo_stack.index()) == before
    document.run("Date", correction)
    assert document.campaign.day == 40
