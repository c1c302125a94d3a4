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
from chaos_sheet.domain.champions.plays import NewChampion
from chaos_sheet.domain.champions.rules.creation import Origin
from chaos_sheet.domain.champions.terms import Fate
from chaos_sheet.ui.games import GAME_PAGES
from chaos_sheet.ui.shell.window import MainWindow

CAST = [
    (12, NewChampion(origin=Origin(god="tzeentch", wizard_level=1), rewards=6)),
    (3, NewChampion(origin=Origin(god="nurgle"), rewards=9)),
    (5, NewChampion(origin=Origin(god="slaanesh"), rewards=None, fate=Fate.DAEMON_PRINCE)),
    (1, NewChampion(origin=Origin(god="khorne"), rewards=6)),
]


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
        dialog = self.dialog(self.champions.new)
        self.shoot("new-champion", dialog)
        dialog.start.setCurrentIndex(2)
        self.shoot("new-champion-typed", dialog)
        dialog.reject()

    def sheets(self):
        self.desk.rename("The Troll Winter")
        for seed, wish in CAST:
            self.desk.random.seed(seed)
            self.desk.play_until_met("New champion", wish, lambda: None)
            self.shoot(f"whole-sheet-{wish.origin.god}", self.champions.page.widget())
        self.shoot("window")
        selected = self.window.campaign_pane.selected
        followers = [each for each in self.desk.campaign.subjects.values() if each.owner]
        self.window.campaign_pane.select(next(f.id for f in followers if f.present))
        self.shoot("follower")
        self.window.campaign_pane.select(selected)

    def wizard(self):
        wizard = self.dialog(self.champions.reward)
        self.shoot("wizard-start", wizard)
        for name, typed in (("gift", "52"), ("dice", ""), ("impossible", "7")):
            QTest.keyClicks(wizard.bar.entry, typed)
            QTest.keyClick(wizard.focusWidget(), Qt.Key.Key_Return)
            self.shoot(f"wizard-{name}", wizard)
        wizard.play_out.click()
        self.shoot("wizard-done", wizard)
        wizard.reject()

    def printing(self):
        dialog = self.dialog(self.window.menus.print)
        self.shoot("print", dialog)
        dialog.reject()
        page = PrintJob(self.desk.campaign, [self.window.campaign_pane.selected], "a4").pages[0]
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
        photographer.printing()
        photographer.close()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHAOS_SHEET_HOME"] = home
        app = QApplication([])
        draw_all(Path(sys.argv[1]))
