"""Draw every screen of the real app, light and dark, into a folder.

python tests/screenshots.py FOLDER
"""

import os
import sys
import tempfile
from pathlib import Path
from random import Random

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.insert(0, str(Path(__file__).parent.parent))

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.home import open_library
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.controllers.print_job import PrintJob
from chaos_sheet.ui.games import GAME_PAGES
from chaos_sheet.ui.shell.window import MainWindow


class Photographer:
    def __init__(self, folder, theme):
        self.folder, self.theme = folder, theme
        self.desk = Desk(open_library(), Random(1))
        self.window = MainWindow(self.desk, Preferences(), GAME_PAGES)
        self.window.set_theme(theme)
        self.window.resize(1280, 720)
        self.window.start()
        self.champions = self.window.games["champions"]

    def shoot(self, name, widget=None):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QTest.qWait(60)
        (widget or self.window).grab().save(str(self.folder / f"{name}-{self.theme}.png"))

    def dialog(self, action):
        action.trigger()
        return QApplication.activeModalWidget()

    def new_champion(self):
        self.shoot("welcome")
        dialog = self.dialog(self.champions.champion.new)
        self.shoot("new-champion", dialog)
        dialog.start.setCurrentIndex(2)
        self.shoot("new-champion-typed", dialog)
        dialog.reject()

    def sheets(self):
        self.window.menus.example.trigger()
        workspace = self.window.workspace
        prince, champion, *others = (each.id for each in self.desk.campaign.under(None))
        for id in (prince, *others):
            workspace.go_to(id)
            self.shoot(f"whole-sheet-{id}", self.champions.page.widget())
        workspace.go_to(self.desk.campaign.under(champion)[0].id)
        self.shoot("follower")
        workspace.go_to(prince)
        self.close_after("princes-table", self.champions.champion.table)
        workspace.history.slider.setValue(workspace.history.slider.maximum() - 1)
        self.shoot("past")
        for view in ("Chronicle", "Lineage"):
            workspace.show_view(view)
            self.shoot(view.lower())
        self.window.menus.search.setText("armour")
        self.shoot("search")
        self.window.menus.search.clear()
        workspace.go_to(champion)
        self.shoot("window")

    def close_after(self, name, action):
        dialog = self.dialog(action)
        self.shoot(name, dialog)
        dialog.done(0)

    def campaign(self):
        champions = self.champions
        self.close_after("house-rules", champions.house_rules)
        self.close_after("never", champions.never)
        self.close_after("add-followers", champions.retinue.enlist)
        form = self.dialog(champions.battle)
        for row in (2, 1):
            form.list.passages.toggled.emit(row, True)
        form.winner.setCurrentIndex(2)
        self.shoot("battle", form)
        form.done(0)
        meanwhile = self.dialog(champions.meanwhile)
        meanwhile.roll.click()
        meanwhile.digest.passages.toggled.emit(1, False)
        self.shoot("meanwhile", meanwhile)
        meanwhile.done(0)
        self.dialog(champions.champion.new).several.click()
        gallery = QApplication.activeModalWidget()
        gallery.list.passages.toggled.emit(0, True)
        self.shoot("gallery", gallery)
        gallery.done(0)

    def wizard(self):
        wizard = self.dialog(self.champions.champion.reward)
        self.shoot("wizard-start", wizard)
        for name, typed in (("gift", "52"), ("dice", ""), ("impossible", "7")):
            QTest.keyClicks(wizard.bar.entry, typed)
            QTest.keyClick(wizard.focusWidget(), Qt.Key.Key_Return)
            self.shoot(f"wizard-{name}", wizard)
        wizard.play_out.click()
        self.shoot("wizard-done", wizard)
        wizard.done(0)

    def printing(self):
        dialog = self.dialog(self.window.menus.print)
        self.shoot("print", dialog)
        dialog.reject()
        page = PrintJob(self.desk.campaign, [self.window.workspace.tree_pane.selected], "a4").pages[
            0
        ]
        image = QImage((page.size * 0.4).toSize(), QImage.Format.Format_RGB32)
        image.fill(Qt.GlobalColor.white)
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(0.4, 0.4)
            page.draw(painter)
        image.save(str(self.folder / "page.png"))

    def close(self):
        self.desk.new()
        self.window.close()


def draw_all(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for theme in ("light", "dark"):
        photographer = Photographer(folder, theme)
        photographer.new_champion()
        photographer.sheets()
        photographer.wizard()
        photographer.campaign()
        photographer.printing()
        photographer.close()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHAOS_SHEET_HOME"] = home
        app = QApplication([])
        draw_all(Path(sys.argv[1]))
