import pytest
from PySide6.QtCore import QSize
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QScrollArea, QWidget

from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.ui import text_size
from chaos_sheet.ui.widgets.fields import combo
from chaos_sheet.ui.widgets.forms import ask_for
from chaos_sheet.ui.wizard.preview import Preview
from tests.ui import audit
from tests.ui.test_accessibility import dialogs

EVERY_GAME = [pytest.param(game, marks=pytest.mark.thorough) for game in GAMES]


@pytest.fixture(autouse=True)
def small_screen(monkeypatch):
    monkeypatch.setattr(text_size, "screen_size", lambda: QSize(1280, 720))


def choose(app, size):
    next(command for command in app.menus.sizes.actions() if command.text() == size).trigger()


def settle(app):
    for _ in range(8):
        app.window.resize(audit.WIDTH, audit.HEIGHT)
        QApplication.processEvents()


def measures(app):
    """Returns the font size and least height of everything on show."""
    settle(app)
    return sorted(
        (type(widget).__name__, widget.font().pixelSize(), widget.minimumHeight())
        for widget in app.window.findChildren(QWidget)
        if widget.isVisible() and type(widget) is not QWidget
    )


def test_a_new_size_is_at_once_what_a_new_start_gives_and_loses_nothing(app, saved):
    app.start(saved)
    app.type("Owes a debt", into=app.page.notes)
    before = measures(app)
    choose(app, "150%")
    status_bar = app.window.statusBar()
    assert status_bar.height() == status_bar.sizeHint().height()
    assert app.focus is app.page.notes and app.page.notes.font().pixelSize() == 21
    changed = measures(app)
    app.window.set_theme("dark")
    assert measures(app) == changed
    assert list(audit.faults(app.window)) == []
    choose(app, "100%")
    assert measures(app) == before
    assert app.champion.notes == "Owes a debt"
    app.menus.undo.trigger()
    assert app.champion.notes != "Owes a debt"
    app.document.undo_stack.redo()
    app.menus.save.trigger()

    Preferences().store("text-size", "150")
    app.leave()
    app.windows.clear()
    assert measures(app.start(saved)) == changed


def test_a_long_choice_and_the_wizards_profile_have_room_at_150_per_cent(app):
    Preferences().store("text-size", "150")
    name = "Vargul of the Notched Axe (Daemon Prince of Khorne)"
    box = combo("To", [(name, "")])
    ask_for(app.start().window, "Hand down a gift", "Give", [("To", box)], lambda: None)
    assert box.width() > box.fontMetrics().horizontalAdvance(name)
    app.dialog.reject()
    assert 500 < Preview().width() < audit.WIDTH / 2


def test_a_form_that_outgrows_the_screen_scrolls_above_its_buttons(app):
    Preferences().store("text-size", "150")
    app.start().champions.champion.new.trigger()
    dialog = app.dialog
    dialog.profile_fields.start.setCurrentIndex(2)
    app.qtbot.waitUntil(lambda: dialog.findChild(QScrollArea) is not None)
    assert dialog.height() <= audit.HEIGHT and dialog.roll.parent() is dialog
    app.enter("Urzha", into=dialog.name)
    assert app.champion.name == "Urzha"


@pytest.mark.parametrize("game", EVERY_GAME)
def test_each_games_screens_fit_at_150_per_cent(app, game):
    app.start().menus.examples[game].trigger()
    plugin = app.window.plugins[game]
    app.to_sheet()
    choose(app, "150%")
    found = []
    for view in ("", *app.workspace.views):
        app.workspace.open_view(view)
        settle(app)
        found += audit.faults(app.window)
    app.to_sheet()
    settle(app)
    assert plugin.page.horizontalScrollBar().maximum() == 0
    for dialog in dialogs(app, [app.menus.print, *plugin.findChildren(QAction)]):
        found += audit.faults(dialog)
    app.menus.tables.trigger()
    for page in ("champions/attributes", *app.window.tables.screen.pages):
        app.window.tables.screen.open(page)
        settle(app)
        for area in app.window.tables.screen.findChildren(QScrollArea):
            assert not area.horizontalScrollBar().isVisible(), page
        found += audit.faults(app.window)
    # The audit cannot judge the order of Tab in a form that scrolls as it goes.
    found = [fault for fault in found if "Tab goes back" not in fault]
    assert not found, "\n".join(sorted(set(found)))
