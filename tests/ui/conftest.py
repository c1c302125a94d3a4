import gc
from random import Random

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication, QMessageBox

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.registry import PLUGIN_INFO
from chaos_sheet.ui.shell.main_window import MainWindow
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.lower_parts import LowerParts
from chaos_sheet.ui.widgets.unfinished_text import finish_typing
from tests.helpers import ChampionDriver, installed_packs, rolled, save_campaign, write_pack


class AppDriver:
    """Sits at the window. A dialog that he was not told to expect fails the test."""

    def __init__(self, qtbot, monkeypatch):
        self.qtbot, self.windows = qtbot, []
        self.answers, self.messages, self.paths = [], [], []
        monkeypatch.setattr(QMessageBox, "exec", lambda box: self._answer(box))
        for chooser in ("choose_file", "choose_folder"):
            monkeypatch.setattr(choosers, chooser, lambda *_: self.paths.pop(0))
        self.pauses = True
        """Whether he pauses after each action, which lets a sheet fill below the screen."""
        show_lower_parts = LowerParts.show

        def show_and_pause(lower_parts, parts):
            show_lower_parts(lower_parts, parts)
            if self.pauses:
                lower_parts.fill_the_rest()

        monkeypatch.setattr(LowerParts, "show", show_and_pause)

    def start(self, campaign=None, packs=()):
        """With a campaign's file, he turns from its front page to the selected sheet."""
        self.document = CampaignDocument(installed_packs(*packs), Random(1))
        self.window = MainWindow(self.document, Preferences(), PLUGIN_INFO)
        self.windows.append(self.window)
        self.menus = self.window.menus
        self.window.start(campaign)
        self.activate(self.window)
        if campaign and self.document.campaign.subjects:
            self.to_sheet()
        return self

    def to_sheet(self):
        self.workspace.go_to("")

    def with_grald(self, god="khorne", packs=(), **origin):
        """Start with a champion of the profile P."""
        self.start(packs=packs)
        driver = ChampionDriver(self.document.library).create(
            god, {"skill-loss": [1, 1]}, **{"name": "Grald", **origin}
        )
        self.adopt(driver)
        return self

    def adopt(self, driver):
        self.document.commit("Set up", Outcome(driver.campaign, driver.id))

    @property
    def champions(self):
        return self.window.plugins["champions"]

    @property
    def page(self):
        return self.champions.page

    @property
    def workspace(self):
        return self.window.workspace

    @property
    def tree(self):
        return self.workspace.tree_pane

    @property
    def champion(self):
        return self.document.campaign.subjects[self.window.workspace.tree_pane.selected]

    @property
    def dialog(self):
        dialog = QApplication.activeModalWidget()
        if dialog is not None:
            self.activate(dialog)
        return dialog

    @property
    def focus(self):
        window = self.dialog or self.window
        self.activate(window)
        return QApplication.focusWidget() or window

    def activate(self, window):
        window.activateWindow()
        self.qtbot.waitUntil(window.isActiveWindow)

    def click(self, button):
        assert button.isEnabled()
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def type(self, text, into=None):
        if into is not None:
            self.activate(into.window())
            into.setFocus()
        self.qtbot.keyClicks(self.focus, text)

    def press(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        self.qtbot.keyClick(self.focus, key, modifier)
        QApplication.processEvents()

    def enter(self, text="", into=None):
        self.type(text, into)
        self.press(Qt.Key.Key_Return)

    def edit_cell(self, view, row, column):
        self.activate(view.window())
        view.setFocus()
        view.setCurrentIndex(view.model().index(row, column))
        self.press(Qt.Key.Key_F2)

    def finish_searching(self):
        self.qtbot.waitUntil(lambda: not self.workspace.views["Search"].timer.isActive())

    def kill(self):
        """All that a dead process leaves: its file, and a lock that nobody holds."""
        autosave = self.window.autosave
        autosave.flush()
        left = autosave.recovery.read_bytes()
        autosave.close()
        autosave.recovery.write_bytes(left)

    def leave(self):
        for window in self.windows:
            while dialog := QApplication.activeModalWidget():
                dialog.done(0)
            finish_typing()
            window.document.new()
            window.close()
            window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        # The next window is then built unstyled, as at a real start, which is five times as fast.
        QApplication.instance().setStyleSheet("")
        theme.set_text_size(100)
        # Now, so that a fault in tearing widgets down shows in the test that made them.
        gc.collect()

    def _answer(self, box):
        assert box.textFormat() is Qt.TextFormat.PlainText
        assert self.answers, f"An unexpected dialog: {box.text()}"
        self.messages.append(box.text())
        return self.answers.pop(0)


@pytest.fixture
def app(qtbot, monkeypatch):
    # The collection that ends the test then need not walk all that earlier tests have left.
    gc.freeze()
    for name in ("freeze", "unfreeze"):
        monkeypatch.setattr(gc, name, lambda: None)
    app = AppDriver(qtbot, monkeypatch)
    yield app
    app.leave()
    assert app.answers == app.paths == []


@pytest.fixture
def own(home):
    return lambda files: write_pack(home / "packs" / "Mine", files)


@pytest.fixture
def saved(tmp_path):
    save_campaign(rolled(1, name="Grald").campaign, tmp_path / "rivals.toml")
    return tmp_path / "rivals.toml"
