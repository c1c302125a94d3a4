"""The keys and menus on macOS, whose item views are simulated as Qt's source describes them."""

import re

import pytest
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QAbstractItemView, QApplication, QListWidget, QMenu

from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.ui.widgets import system_keys
from chaos_sheet.ui.widgets.basics import action

Key = Qt.Key
COMMAND = Qt.KeyboardModifier.ControlModifier
Role = QAction.MenuRole
TAKEN_BY_MACOS = re.compile(
    r"Ctrl\+(Alt\+)?(H|M|W|Space|Tab|`|,|\?|Esc)|Ctrl\+Alt\+D|Ctrl\+Shift\+[Q345/]"
    r"|Alt\+(Shift\+)?\w|Meta\+.*|F11"
)
MOVED_BY_QT = re.compile("about|config|preference|options|setting|setup|quit|exit", re.IGNORECASE)


class MacViews(QObject):
    """Stands in for `QAbstractItemView.keyPressEvent`: Return edits, and F2 does nothing."""

    def watch(self, _left, focused):
        if isinstance(focused, QAbstractItemView):
            focused.installEventFilter(self)

    def eventFilter(self, view, event):
        if event.type() is not QEvent.Type.KeyPress:
            return False
        if event.key() in (Key.Key_Return, Key.Key_Enter):
            trigger = QAbstractItemView.EditTrigger.EditKeyPressed
            event.setAccepted(view.edit(view.currentIndex(), trigger, event))
            return True
        return event.key() == Key.Key_F2


@pytest.fixture
def mac(app, monkeypatch):
    monkeypatch.setattr(system_keys, "IS_MACOS", True)
    # Connected first, so that its filter is the last to see a key, as Qt's own code is.
    views = MacViews()
    QApplication.instance().focusChanged.connect(views.watch)
    yield app
    views.deleteLater()


def focus_first_row(app, view):
    app.activate(view.window())
    view.setFocus()
    view.setCurrentIndex(view.model().index(0, 0))


def test_the_tree_opens_renames_and_deletes(mac):
    mac.with_grald().menus.front_page.trigger()
    mac.tree.tree.setFocus()
    mac.press(Key.Key_Return)
    assert mac.page.isVisible() and mac.focus is mac.tree.tree
    mac.press(Key.Key_E, COMMAND)
    mac.type("Urzhaa")
    mac.press(Key.Key_Backspace)
    mac.enter()
    assert mac.champion.name == "Urzha"
    mac.press(Key.Key_F2)
    mac.enter("Vael")
    assert mac.champion.name == "Vael"
    mac.page.attacks.add.setFocus()
    mac.press(Key.Key_Backspace)
    assert mac.champion.name == "Vael"
    mac.tree.tree.setFocus()
    mac.press(Key.Key_Backspace)
    assert not mac.document.campaign.subjects


def test_return_hires_and_backspace_dismisses(mac):
    mac.start().window.plugins["warbands"].new.trigger()
    builder = mac.dialog
    focus_first_row(mac, builder.units.list)
    mac.press(Key.Key_Return)
    assert builder.isVisible() and builder.roster.cost > 0
    builder.list.setFocus()
    mac.press(Key.Key_Backspace)
    assert builder.roster.cost == 0


def test_a_new_list_has_the_keys_without_asking(mac):
    view = QListWidget(mac.start().window)
    view.addItem("Axe")
    view.show()
    done = []
    view.activated.connect(lambda index: done.append(index.data()))
    remove = action(view, "Remove", lambda: done.append("Gone"), QKeySequence.StandardKey.Delete)
    view.addAction(remove)
    focus_first_row(mac, view)
    for key in (Key.Key_Return, Key.Key_Enter, Key.Key_Backspace, Key.Key_Delete):
        mac.press(key)
    assert done == ["Axe", "Axe", "Gone", "Gone"]


def test_macos_takes_none_of_the_keys_and_moves_only_quit_and_about(mac):
    window = mac.start().window
    plugins = [window.plugins[game] for game in GAMES]
    mac.menus.show_games(plugins)
    commands = [*window.findChildren(QAction), *window.tables.screen.findChildren(QAction)]
    keys = {keys.toString() for command in commands for keys in command.shortcuts()}
    assert {"Ctrl+R", "Backspace", "Ctrl+E", "Alt+Up"} <= keys
    assert not list(filter(TAKEN_BY_MACOS.fullmatch, keys))

    bar = window.menuBar().actions()
    menus = [menu for menu in window.findChildren(QMenu) if menu.menuAction() in bar]
    assert len(menus) == len(bar)
    moved = {}
    for command in (command for menu in menus for command in menu.actions()):
        # A menu bar's keys reach the whole window there, whatever their context.
        assert command.shortcutContext() is Qt.ShortcutContext.WindowShortcut
        is_guessed = command.menuRole() is Role.TextHeuristicRole
        assert not (is_guessed and MOVED_BY_QT.match(command.iconText()))
        if command.menuRole() not in (Role.NoRole, Role.TextHeuristicRole):
            moved[command.iconText()] = command.menuRole()
    assert moved == {"Quit": Role.QuitRole, "About Chaos Sheet": Role.AboutRole}


def test_hints_name_a_macs_keys(mac):
    assert "Cmd+Return opens" in mac.with_grald().page.notes.accessibleDescription()
