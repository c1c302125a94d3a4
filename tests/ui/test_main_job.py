from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter
from PySide6.QtWidgets import QDialog, QMenu

from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.domain.champions.terms import Fate, Kind
from tests import screenshots
from tests.support import tick

CTRL = Qt.KeyboardModifier.ControlModifier


def test_from_first_start_to_a_pdf(gm, tmp_path):
    gm.start()
    assert gm.shell.welcome.isVisible()
    gm.click(gm.shell.welcome.buttons[0])
    dialog = gm.dialog
    dialog.gods.setCurrentIndex(dialog.gods.model().index(0, 0))
    dialog.rewards.setValue(2)
    gm.enter("Grald", into=dialog.name)
    assert (gm.page.header.name.text(), gm.champion.god.id) == ("Grald", "khorne")
    before, strength = gm.desk.campaign, gm.champion.standing.value(Stat.S)

    gm.activate(gm.window)
    gm.press(Qt.Key.Key_R, CTRL)
    wizard = gm.dialog
    gm.enter("64")
    gm.enter()
    if wizard.play_out.isEnabled():
        gm.click(wizard.play_out)
    assert gm.desk.campaign is before
    gm.enter()
    after = gm.desk.campaign
    assert gm.page.profile.model().index(0, 3).data() == str(strength + 3)
    assert "Strength" in gm.workspace.history.list.model().index(0, 0).data()

    gm.menus.undo.trigger()
    assert gm.desk.campaign is before
    gm.menus.redo.trigger()
    gm.paths.append(tmp_path / "rivals.toml")
    gm.menus.save.trigger()
    assert gm.window.close()

    gm.start()
    assert gm.desk.campaign == after
    gm.menus.print.trigger()
    previewed = len(gm.dialog.preview.pages)
    gm.paths.append(tmp_path / "grald.pdf")
    gm.click(gm.dialog.pdf_button)
    pages = PdfReader(tmp_path / "grald.pdf").pages
    assert len(pages) == previewed
    assert "Grald" in pages[0].extract_text()


def test_the_quick_menu_gives_a_finished_champion(gm):
    gm.start().champions.champion.quick.aboutToShow.emit()
    nurgle = gm.champions.champion.quick.findChildren(QMenu)[2]
    next(each for each in nurgle.actions() if each.text() == "4 rewards").trigger()
    assert (gm.champion.god.id, gm.champion.standing.rewards) == ("nurgle", 6)
    nurgle.actions()[-2].trigger()
    assert gm.champion.standing.fate is Fate.DAEMON_PRINCE
    assert not gm.champions.champion.reward.isEnabled()


def test_a_retired_player_character_is_typed_in(gm):
    gm.start().champions.champion.new.trigger()
    dialog = gm.dialog
    dialog.start.setCurrentIndex(2)
    dialog.rewards.setValue(0)
    dialog.career.setCurrentText("Roadwarden")
    gm.type("hand weapon, Lucky coin", into=dialog.trappings)
    gm.edit_cell(dialog.profile, 0, 1)
    gm.type("61")
    dialog.roll.click()
    assert (gm.champion.profile[Stat.WS], gm.champion.career) == (61, "Roadwarden")
    kit = [each.name for each in gm.champion.standing.of_kind(Kind.TRAPPING)]
    assert kit == ["Hand weapon", "Lucky coin"]


def test_the_printer_gets_the_pages_asked_for(gm, tmp_path, monkeypatch):
    def choose_a_printer(dialog):
        dialog.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.printer().setFromTo(2, 2)
        return QDialog.DialogCode.Accepted

    monkeypatch.setattr(QPrintDialog, "exec", choose_a_printer)
    gm.with_grald().menus.print.trigger()
    tick(gm.dialog.sections, "History")
    gm.dialog.paper.setCurrentIndex(1)
    gm.click(gm.dialog.print_button)
    [page] = PdfReader(tmp_path / "printed.pdf").pages
    assert (round(page.mediabox.width), "History" in page.extract_text()) == (612, True)


def test_every_screen_can_be_drawn(qapp, tmp_path):
    screenshots.draw_all(tmp_path)
    drawn = {path.name for path in tmp_path.glob("*.png")}
    assert {"window-light.png", "wizard-gift-dark.png", "print-dark.png", "page.png"} <= drawn


def test_the_main_job_by_keyboard_alone(gm, tmp_path):
    def tab_to(widget):
        for _ in range(40):
            if not widget.hasFocus():
                gm.press(Qt.Key.Key_Tab)
        assert widget.hasFocus()

    gm.start().enter()
    tab_to(gm.dialog.name)
    gm.enter("Grald")
    rewards = gm.champion.standing.rewards
    gm.press(Qt.Key.Key_R, CTRL)
    tab_to(gm.dialog.play_out)
    gm.enter()
    gm.enter()
    assert (gm.champion.name, gm.champion.standing.rewards > rewards) == ("Grald", True)
    gm.paths = [tmp_path / "a.toml", tmp_path / "a.pdf"]
    gm.press(Qt.Key.Key_S, CTRL)
    gm.press(Qt.Key.Key_P, CTRL)
    tab_to(gm.dialog.pdf_button)
    gm.press(Qt.Key.Key_Space)
    assert "Grald" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    assert not gm.desk.unsaved
