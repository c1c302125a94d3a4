"""Draw every screen of the real app, light and dark, into a folder.

python tests/screenshots.py FOLDER
"""

import os
import sys
import tempfile
from pathlib import Path
from random import Random

from attrs import evolve

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
sys.path.insert(0, str(Path(__file__).parent.parent))

from PySide6.QtCore import QEvent, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.packs.installed import InstalledPacks
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.controllers.print.page_builder import Layout, PrintOptions
from chaos_sheet.controllers.print.print_job import PrintJob
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.printing.pictures import page_picture
from chaos_sheet.storage.pack_archives import write_archive
from chaos_sheet.ui.games.registry import PLUGIN_INFO
from chaos_sheet.ui.shell.main_window import MainWindow
from chaos_sheet.ui.shell.manual import Manual
from chaos_sheet.ui.widgets.lower_parts import LowerParts
from chaos_sheet.ui.workshop.add_pack_dialog import AddPackDialog
from tests.domain.fights.helpers import PARTY_TEXT

PASTED = """Gifts of the Pit
D100 Gift
01–15 Iron Hide: Skin like boiler plate, +1 T.
16–30 Winter Horns: They grow by
2 inches each winter. +1 fear point.
31–45 Pit Sight: He sees in the dark, +10 I.
Page 112
46–60 Long Arms: +10 WS, -10 Dex.
60–75 Soot Breath: Candles gutter as he speaks.
81–99 Scaled Skin
00 Roll twice
"""


class Photographer:
    def __init__(self, folder, theme):
        self.folder, self.theme = folder, theme
        self.document = CampaignDocument(InstalledPacks.read(), Random(1))
        self.window = MainWindow(self.document, Preferences(), PLUGIN_INFO)
        self.window.set_theme(theme)
        self.window.resize(1280, 720)
        self.window.start()
        self.champions = self.window.plugins["champions"]

    def shoot(self, name, widget=None):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        # Wrapped text takes several rounds of layout, and a busy machine does one in each wait.
        for _ in range(4):
            QTest.qWait(15)
        (widget or self.window).grab().save(str(self.folder / f"{name}-{self.theme}.png"))

    def dialog(self, action):
        action.trigger()
        return QApplication.activeModalWidget()

    def new_champion(self):
        self.shoot("welcome")
        rivals = self.dialog(self.champions.champion.rivals)
        rivals.roll.click()
        QTest.qWait(2000)
        self.shoot("rivals", rivals)
        rivals.done(0)
        dialog = self.dialog(self.champions.champion.new)
        self.shoot("new-champion", dialog)
        dialog.careers.experience.setCurrentIndex(dialog.careers.experience.count() - 1)
        self.shoot("new-champion-path", dialog)
        dialog.profile_fields.start.setCurrentIndex(2)
        self.shoot("new-champion-typed", dialog)
        dialog.done(0)

    def open_example(self, game):
        self.window.menus.examples[game].trigger()
        self.shoot(f"front-page-{game}")
        self.window.workspace.go_to("")

    def sheets(self):
        self.open_example("champions")
        workspace = self.window.workspace
        prince, champion, *others = (each.id for each in self.document.campaign.under(None))
        self.window.menus.places.trigger()
        self.shoot("places")
        for id in (prince, *others):
            workspace.go_to(id)
            self.champions.page.findChild(LowerParts).fill_the_rest()
            self.shoot(f"whole-sheet-{id}", self.champions.page.widget())
        self.champions.page.attacks.add.click()
        self.shoot("attack", QApplication.activeModalWidget())
        QApplication.activeModalWidget().done(0)
        workspace.go_to(self.document.campaign.under(champion)[0].id)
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
            form.list.items.toggled.emit(row, True)
        form.winner.setCurrentIndex(2)
        self.shoot("battle", form)
        form.done(0)
        meanwhile = self.dialog(champions.meanwhile)
        meanwhile.turns.setValue(2)
        meanwhile.roll.click()
        meanwhile.digest.items.toggled.emit(1, False)
        self.shoot("meanwhile", meanwhile)
        meanwhile.done(0)
        self.dialog(champions.champion.new).several.click()
        gallery = QApplication.activeModalWidget()
        gallery.list.items.toggled.emit(0, True)
        self.shoot("gallery", gallery)
        gallery.done(0)

    def fight(self):
        before = self.document.undo_stack.index()
        paste = self.dialog(self.champions.champion.paste)
        paste.text.setPlainText(PARTY_TEXT)
        QTest.qWait(300)
        self.shoot("paste", paste)
        paste.done(0)
        self.close_after("new-person", self.champions.champion.new_person)
        self.champions.fight.trigger()
        view = self.champions.fight_view
        while not view.setup.panel.threat.is_finished:
            QTest.qWait(50)
        self.shoot("fight-set-up")
        view.begin.click()
        for _ in range(17):
            view.play.go.click()
        self.shoot("fight")
        self.page(
            "page-fight",
            PrintOptions(subjects=[self.window.workspace.selected], layout=Layout.FIGHT),
        )
        self.champions.fight.trigger()
        self.document.undo_stack.setIndex(before)
        self.window.workspace.go_to(self.document.campaign.under(None)[1].id)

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

    def pack_editor(self):
        tables = self.window.tables
        self.window.menus.tables.trigger()
        screen, editor = tables.screen, tables.screen.editor
        screen.open("champions/gifts-khorne")
        editor.grid.entries.setData(editor.grid.entries.index(0, 0), "1-5")
        editor.grid.entries.setData(editor.grid.entries.index(13, 0), "60-62")
        editor.grid.choose(5)
        self.shoot("workshop")
        editor.grid.rebalance.trigger()
        editor.grid.choose(15)
        for tab in range(editor.tabs.count()):
            editor.tabs.setCurrentIndex(tab)
            if editor.tabs.currentWidget() is editor.trial:
                editor.trial.give.click()
            self.shoot(f"workshop-{editor.tabs.tabText(tab).lower().replace(' ', '-')}")
        editor.tabs.setCurrentIndex(0)
        editor.row.editors["effects"].add.click()
        effect = QApplication.activeModalWidget()
        effect.editor.set_value({"do": "add", "stat": "T", "amount": 1, "when": {"time": "2+"}})
        effect.editor.changed.emit()
        self.shoot("effect", effect)
        effect.done(0)
        screen.open("champions/boons")
        editor.grid.entries.setData(editor.grid.entries.index(7, 1), "Plate that will not rust.")
        self.close_after("affected", tables.affected)
        for id in ("creatures", "gods"):
            screen.open(f"champions/{id}")
            self.shoot(f"workshop-{id}")
        importing = self.dialog(tables.import_)
        importing.read_text(PASTED)
        self.shoot("import", importing)
        importing.done(0)
        self.close_after("new-god", self.champions.new_god)
        screen.open("Stand-ins")
        self.shoot("stand-ins")
        tables.roller.open_on("champions/attributes")
        tables.roller.times.setValue(4)
        tables.roller.roll.click()
        self.shoot("roller", tables.roller)
        tables.roller.close()
        screen.open("Gods")
        self.shoot("god")
        screen.open("Careers")
        careers = screen.pages["Careers"]
        careers.start.click()
        while careers.progress.isVisible():
            QTest.qWait(50)
        self.shoot("careers")
        self.window.pack_editor.undo_stack.setIndex(0)
        self.window.menus.campaign.trigger()

    def packs(self):
        pack_editor = self.window.pack_editor
        shared = self.folder / "Grimdark.chaospack"
        files = [pack_editor.library.table(id) for id in (table_ids.REWARDS, table_ids.RETINUE)]
        write_archive([evolve(file, text="Grimmer.") for file in files], shared)
        pack_editor.put("Edit", [evolve(files[0], text="Mine.")])
        dialog = self.dialog(self.window.tables.packs)
        adding = AddPackDialog(dialog, pack_editor, pack_editor.read_shared_pack(shared))
        shared.unlink()
        adding.open()
        self.shoot("add-pack", adding)
        adding.ok.click()
        self.shoot("packs", dialog)
        dialog.done(0)
        pack_editor.undo_stack.setIndex(0)
        self.window.menus.campaign.trigger()

    def printing(self):
        dialog = self.dialog(self.window.menus.print)
        dialog.all.click()
        dialog.kind.setCurrentText("Game night")
        while not dialog.is_laid_out:
            QTest.qWait(20)
        self.shoot("print", dialog)
        dialog.done(0)
        ids = [each.id for each in self.document.campaign.under(None)]
        for name, order in (
            ("page", PrintOptions(subjects=ids[1:])),
            ("page-saving-ink", PrintOptions(subjects=ids[2:], saving_ink=True)),
            ("page-cards", PrintOptions(subjects=ids[1:], layout=Layout.CARDS)),
            ("page-contents", PrintOptions(subjects=ids, layout=Layout.GAME_NIGHT)),
            ("page-players", PrintOptions(subjects=ids[1:], players=True)),
            ("page-recap", PrintOptions(subjects=ids, layout=Layout.GAME_NIGHT, players=True)),
            ("page-chronicle", PrintOptions(subjects=ids, layout=Layout.CHRONICLE)),
            ("page-blank", PrintOptions(layout=Layout.BLANK)),
        ):
            self.page(name, order)

    def warbands(self):
        self.document.new()
        self.open_example("warbands")
        pages = self.window.plugins["warbands"]
        self.shoot("warband")
        self.shoot("whole-warband", pages.page.widget())
        self.close_after("warband-set-up", pages.set_up)
        self.close_after("warband-switches", pages.house_rules)
        builder = self.dialog(pages.new)
        builder.roll.click()
        builder.form.tabs.setCurrentWidget(builder.form.gifts)
        builder.list.setCurrentIndex(builder.list.items.index(0, 0))
        self.shoot("builder", builder)
        builder.done(0)
        form = self.dialog(pages.battle)
        for scenario in (6, 1):
            form.sides.scenarios.setCurrentIndex(scenario)
            conduct = form.pages[1].reports_model
            conduct.setData(conduct.index(0, 1), 2, Qt.ItemDataRole.CheckStateRole)
            self.shoot(f"warband-battle-{scenario + 1}", form)
        form.ok.click()
        wizard = QApplication.activeModalWidget()
        for _ in range(3):
            wizard.bar.buttons[0].click()
        self.shoot("post-game", wizard)
        wizard.done(0)
        form.done(0)
        self.page("page-warband", PrintOptions(subjects=[pages.warband.id]))

    def favoured(self):
        self.open_example("favoured")
        self.shoot("favoured")
        self.shoot("whole-favoured", self.window.plugins["favoured"].page.widget())
        self.page("page-favoured", PrintOptions(subjects=list(self.document.campaign.subjects)))

    def crusade(self):
        self.open_example("crusade")
        pages = self.window.plugins["crusade"]
        self.shoot("crusade")
        self.shoot("whole-crusade", pages.page.widget())
        for name in ("learn", "align", "end", "ledger"):
            self.close_after(f"crusade-{name}", getattr(pages, name))
        builder = self.dialog(pages.buy)
        builder.catalogues.selectRow(10)
        self.shoot("crusade-builder", builder)
        builder.done(0)
        tray = self.dialog(pages.dice)
        tray.ok.click()
        self.shoot("dice", tray)
        tray.done(0)
        designer = self.dialog(pages.design)
        designer.start.setCurrentIndex(3)
        self.shoot("designer", designer)
        designer.done(0)
        rite = self.dialog(pages.summon)
        for row in (0, 2):
            rite.models.setData(rite.models.index(row, 0), 2, Qt.ItemDataRole.CheckStateRole)
        self.shoot("summoning", rite)
        rite.done(0)
        self.page("page-crusade", PrintOptions(subjects=[pages.crusade.id]))

    def citadel(self):
        self.open_example("citadel")
        pages = self.window.plugins["citadel"]
        self.shoot("citadel")
        self.shoot("whole-citadel", pages.page.widget())
        self.close_after("citadel-hero", pages.new)
        pages.table.ways[1].click()
        self.shoot("citadel-shop")
        self.page("page-citadel", PrintOptions(subjects=list(self.document.campaign.subjects)))

    def safety(self):
        self.document.new()
        self.open_example("champions")
        self.document.save(Path(os.environ["CHAOS_SHEET_HOME"]) / "troll-winter.toml")
        self.document.delete(self.document.campaign.under(None)[0].id)
        self.document.save()
        self.window.autosave.flush()
        self.close_after("backups", self.window.menus.backups)
        self.document.file.path.write_text("")
        self.window.autosave.poll()
        self.shoot("changed-elsewhere")
        self.window.menus.manual.trigger()
        manual = self.window.findChild(Manual)
        manual.contents.selectRow(7)
        self.shoot("manual", manual)
        manual.close()
        self.document.file.path.unlink()

    def page(self, name, order):
        job = PrintJob.of(order, self.document.campaign, self.document.library).finish()
        page_picture(job.pages[0], 992).save(str(self.folder / f"{name}.png"))

    def close(self):
        self.document.new()
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        QApplication.instance().setStyleSheet("")


def draw_all(folder):
    folder.mkdir(parents=True, exist_ok=True)
    for theme in ("light", "dark"):
        photographer = Photographer(folder, theme)
        photographer.new_champion()
        photographer.sheets()
        photographer.wizard()
        photographer.campaign()
        photographer.fight()
        photographer.pack_editor()
        photographer.packs()
        photographer.printing()
        photographer.warbands()
        photographer.favoured()
        photographer.crusade()
        photographer.citadel()
        photographer.safety()
        photographer.close()


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHAOS_SHEET_HOME"] = home
        app = QApplication([])
        draw_all(Path(sys.argv[1]))
