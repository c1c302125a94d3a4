import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtPrintSupport import QPrintDialog, QPrinter, QPrinterInfo
from PySide6.QtWidgets import QDialog, QMenu

from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.profile import Stat
from tests import screenshots
from tests.helpers import tick

CTRL = Qt.KeyboardModifier.ControlModifier


def test_from_first_start_to_a_pdf(app, tmp_path):
    app.start()
    assert app.window.welcome.isVisible()
    app.click(app.window.welcome.buttons[1])
    dialog = app.dialog
    dialog.gods.setCurrentIndex(dialog.gods.model().index(0, 0))
    dialog.rewards.setValue(2)
    app.enter("Grald", into=dialog.name)
    assert (app.page.header.name.text(), app.champion.god.id) == ("Grald", "khorne")
    before, strength = app.document.campaign, app.champion.state.value(Stat.S)

    app.activate(app.window)
    app.press(Qt.Key.Key_R, CTRL)
    wizard = app.dialog
    app.enter("64")
    app.enter()
    if wizard.play_out.isEnabled():
        app.click(wizard.play_out)
    assert app.document.campaign is before
    app.enter()
    after = app.document.campaign
    assert app.page.profile.model().index(0, 3).data() == str(strength + 3)
    assert "Strength" in app.workspace.history.list.model().index(0, 0).data()

    app.menus.undo.trigger()
    assert app.document.campaign is before
    app.menus.redo.trigger()
    app.paths.append(tmp_path / "rivals.toml")
    app.menus.save.trigger()
    assert app.window.close()

    app.start()
    assert app.document.campaign == after
    app.menus.print.trigger()
    previewed = len(app.dialog.preview.pages)
    app.paths.append(tmp_path / "grald.pdf")
    app.click(app.dialog.pdf_button)
    pages = PdfReader(tmp_path / "grald.pdf").pages
    assert len(pages) == previewed
    assert "Grald" in pages[0].extract_text()


def test_the_quick_menu_gives_a_finished_champion(app):
    app.start().champions.champion.quick.aboutToShow.emit()
    nurgle = app.champions.champion.quick.findChildren(QMenu)[2]
    next(each for each in nurgle.actions() if each.text() == "4 rewards").trigger()
    assert (app.champion.god.id, app.champion.state.rewards) == ("nurgle", 6)
    nurgle.actions()[-2].trigger()
    assert app.champion.state.fate is Fate.DAEMON_PRINCE
    assert not app.champions.champion.reward.isEnabled()


def test_a_retired_player_character_is_typed_in(app):
    app.start().champions.champion.new.trigger()
    dialog = app.dialog
    dialog.profile_fields.creature.setCurrentText("Dwarf")
    dialog.profile_fields.start.setCurrentIndex(2)
    assert dialog.profile_fields.creature.currentText() == "Dwarf"
    dialog.rewards.setValue(0)
    dialog.careers.path[0].setCurrentText("Roadwarden")
    app.type("hand weapon, Lucky coin", into=dialog.profile_fields.trappings)
    app.edit_cell(dialog.profile_fields.profile, 0, 1)
    app.type("61")
    dialog.roll.click()
    assert (app.champion.profile[Stat.WS], app.champion.career) == (61, "Roadwarden")
    kit = [each.name for each in app.champion.state.of_kind(Kind.TRAPPING)]
    assert kit == ["Hand weapon", "Lucky coin"]


def test_the_printer_gets_the_pages_asked_for(app, tmp_path, monkeypatch):
    def choose_a_printer(dialog):
        dialog.printer().setOutputFormat(QPrinter.OutputFormat.PdfFormat)
        dialog.printer().setOutputFileName(str(tmp_path / "printed.pdf"))
        dialog.printer().setFromTo(2, 2)
        return QDialog.DialogCode.Accepted

    monkeypatch.setattr(QPrintDialog, "exec", choose_a_printer)
    monkeypatch.setattr(QPrinterInfo, "availablePrinterNames", lambda: ["Attic"])
    app.with_grald().menus.print.trigger()
    tick(app.dialog.sections, "History")
    app.dialog.paper.setCurrentIndex(1)
    app.click(app.dialog.print_button)
    [page] = PdfReader(tmp_path / "printed.pdf").pages
    assert (round(page.mediabox.width), "History" in page.extract_text()) == (612, True)


@pytest.mark.thorough
def test_every_screen_can_be_drawn(qapp, tmp_path):
    screenshots.draw_all(tmp_path)
    drawn = {path.name for path in tmp_path.glob("*.png")}
    assert {"window-light.png", "wizard-gift-dark.png", "print-dark.png", "page.png"} <= drawn


def test_the_main_job_by_keyboard_alone(app, tmp_path):
    def tab_to(widget):
        for _ in range(40):
            if not widget.hasFocus():
                app.press(Qt.Key.Key_Tab)
        assert widget.hasFocus()

    tab_to(app.start().window.welcome.buttons[1])
    app.enter()
    tab_to(app.dialog.name)
    app.enter("Grald")
    rewards = app.champion.state.rewards
    app.press(Qt.Key.Key_R, CTRL)
    tab_to(app.dialog.play_out)
    app.enter()
    app.enter()
    assert (app.champion.name, app.champion.state.rewards > rewards) == ("Grald", True)
    app.paths = [tmp_path / "a.toml", tmp_path / "a.pdf"]
    app.press(Qt.Key.Key_S, CTRL)
    app.press(Qt.Key.Key_P, CTRL)
    tab_to(app.dialog.pdf_button)
    app.press(Qt.Key.Key_Space)
    assert "Grald" in PdfReader(tmp_path / "a.pdf").pages[0].extract_text()
    assert not app.document.unsaved
