"""A GM who presses anything at all. pytest-qt fails the test on any exception."""

from random import Random

import pytest
from PySide6.QtCore import QEvent, QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QColorDialog,
    QComboBox,
    QMenu,
    QMessageBox,
    QTabWidget,
)

from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.messages import Button
from tests.helpers import load_campaign, save_campaign
from tests.ui.audit import controls

WORDS = ("3", "0", "6 6", "-1", "1-4", "D6", "OOo", "Horns: +1 S", "<b>&", " ", "9" * 30)
KEYS = Qt.Key.Key_Return, Qt.Key.Key_Space, Qt.Key.Key_Delete, Qt.Key.Key_F2, Qt.Key.Key_Down
LEFT_ALONE = ("Quit", "Text size", "The manual", "Simulate", "New campaign", "Open an example")


def offered(menus):
    menus = [each for each in menus if each.title().replace("&", "") not in LEFT_ALONE]
    branches = {each.menuAction().text() for each in menus} | set(LEFT_ALONE)
    actions = (each for menu in menus if menu.isEnabled() for each in menu.actions())
    usable = (each for each in actions if each.isEnabled() and each.isVisible() and each.text())
    return [each for each in usable if not {each.text(), each.iconText()} & branches]


class Wanderer:
    def __init__(self, app, random, monkeypatch, folder):
        self.app, self.random = app, random

        def answer(box):
            return random.choice([each for each in Button if each & box.standardButtons()])

        def file(_parent, _title, _start, _kinds, saving=""):
            there = sorted(path for path in folder.iterdir() if path.is_file())
            return folder / f"a{saving}" if saving else random.choice([*there, None])

        monkeypatch.setattr(QMessageBox, "exec", answer)
        monkeypatch.setattr(QPrintDialog, "exec", lambda _: 0)
        monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#123456"))
        monkeypatch.setattr(choosers, "choose_file", file)
        monkeypatch.setattr(choosers, "choose_folder", lambda *_: folder)

    def step(self):
        random, dialog = self.random, QApplication.activeModalWidget()
        window = dialog or self.app.window
        if popup := QApplication.activePopupWidget():
            popup.close()
        elif dialog and random.random() < 0.05:
            dialog.reject()
        elif not dialog and random.random() < 0.25:
            random.choice(offered([m for m in window.findChildren(QMenu) if m.title()])).trigger()
        elif random.random() < 0.05 and (tabs := window.findChildren(QTabWidget)):
            (tab := random.choice(tabs)).setCurrentIndex(random.randrange(tab.count() or 1))
        elif usable := [each for each in controls(window) if each.isEnabled()]:
            self.use(random.choice(usable))
        QApplication.processEvents()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def use(self, control):
        random, qtbot = self.random, self.app.qtbot
        control.setFocus()
        if isinstance(control, QAbstractButton):
            if menu := getattr(control, "menu", lambda: None)():
                for each in random.sample(found := offered([menu]), min(1, len(found))):
                    each.trigger()
            elif not any(word in control.text().replace("&", "") for word in LEFT_ALONE):
                control.click()
        elif isinstance(control, QComboBox):
            control.setCurrentIndex(random.randrange(control.count() or 1))
            if control.count():
                control.activated.emit(control.currentIndex())
        elif isinstance(control, QAbstractSpinBox):
            control.stepBy(random.randint(-3, 4))
        elif isinstance(control, QAbstractSlider):
            control.setValue(random.randint(control.minimum(), control.maximum()))
        elif isinstance(control, QAbstractItemView):
            self.use_view(control)
        else:
            control.selectAll()
            qtbot.keyClicks(control, random.choice(WORDS))
            if random.random() < 0.5:
                qtbot.keyClick(control, Qt.Key.Key_Return)

    def use_view(self, view):
        random, model, index = self.random, view.model(), QModelIndex()
        while (rows := model.rowCount(index)) and (not index.isValid() or random.random() < 0.7):
            columns = model.columnCount(index)
            index = model.index(random.randrange(rows), random.randrange(columns), index)
        view.setCurrentIndex(index)
        self.app.qtbot.keyClick(view, random.choice(KEYS))
        editor = QApplication.focusWidget()
        if editor and view.state() is QAbstractItemView.State.EditingState:
            self.app.qtbot.keyClicks(editor, random.choice(WORDS))
            self.app.qtbot.keyClick(editor, Qt.Key.Key_Return)


@pytest.mark.parametrize("game", GAMES)
def test_a_random_walk_raises_nothing(app, game, thorough, monkeypatch, tmp_path):
    app.start().menus.examples[game].trigger()
    wanderer = Wanderer(app, Random(game), monkeypatch, tmp_path)
    for _ in range(1000 if thorough else 40):
        wanderer.step()
    save_campaign(app.document.campaign, tmp_path / "end.toml")
    assert load_campaign(tmp_path / "end.toml") == app.document.campaign
