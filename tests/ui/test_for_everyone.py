import re
from itertools import product

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QApplication, QDialog

from chaos_sheet.bundled import MANUAL
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.games import GAMES
from chaos_sheet.printing.look import colours, contrast
from chaos_sheet.ui import theme
from chaos_sheet.ui.shell.manual import Manual
from chaos_sheet.ui.widgets.messages import Button
from tests.ui import audit


def dialogs(gm, actions):
    for each in (each for each in actions if each.isEnabled() and each.text().endswith("…")):
        each.trigger()
        if dialog := gm.dialog:
            QApplication.processEvents()
            yield dialog
            dialog.done(0)


@pytest.mark.parametrize("game", GAMES)
def test_each_games_page_and_dialogs_pass_the_audit(gm, game):
    gm.start().window.resize(1280, 680)
    found = list(audit.faults(gm.window))
    gm.menus.examples[game].trigger()
    pages = gm.shell.games[game]
    for subject in gm.desk.campaign.under(None)[::-1]:
        gm.workspace.go_to(subject.id)
        gm.qtbot.wait(1)
        found += audit.faults(gm.window)
        for dialog in dialogs(gm, pages.findChildren(QAction)):
            found += audit.faults(dialog)
    assert not found, "\n".join(sorted(set(found)))


def test_the_shared_views_and_dialogs_pass_the_audit(gm):
    gm.start().menus.example.trigger()
    gm.window.resize(1280, 680)
    found, tables = [], gm.shell.tables
    for view in gm.workspace.views:
        gm.workspace.show_view(view)
        gm.qtbot.wait(1)
        found += audit.faults(gm.window)
    for dialog in dialogs(gm, [gm.menus.print, gm.menus.backups]):
        found += audit.faults(dialog)
    gm.menus.tables.trigger()
    for id, tab in product(("Careers", "champions/gods", "champions/attributes"), range(4)):
        tables.screen.open(id)
        tables.screen.editor.tabs.setCurrentIndex(tab)
        gm.qtbot.wait(1)
        found += audit.faults(gm.window)
    for dialog in dialogs(gm, [tables.new, tables.import_, tables.packs]):
        found += audit.faults(dialog)
    assert not found, "\n".join(sorted(set(found)))


@pytest.mark.parametrize("choice", ["light", "dark"])
def test_all_text_meets_wcag_aa_on_every_ground(gm, library, choice):
    gm.start().window.set_theme(choice)
    shades = colours()[choice]
    gods = {entry.colour for file in library for entry in file.entries if hasattr(entry, "colour")}
    inks = [QColor(shades[name]) for name in ("ink", "faint", "accent", "warning")]
    inks += map(theme.accent, (*gods, "#ffff00", "#000033"))
    grounds = [QColor(shades[name]) for name in ("window", "page", "field", "stripe", "selected")]
    pairs = [*product(inks, grounds), (QColor(shades["page"]), QColor(shades["accent"]))]
    assert [(a.name(), b.name()) for a, b in pairs if contrast(a, b) < 4.5] == []


def test_an_open_dialog_follows_a_change_of_theme(gm):
    gm.with_grald().champions.champion.reward.trigger()
    for choice in ("dark", "light"):
        gm.window.set_theme(choice)
        assert gm.dialog.grab().toImage().pixelColor(3, 3).name() == colours()[choice]["window"]


def test_the_window_comes_back_as_it_was_left(gm, tmp_path):
    gm.start().menus.example.trigger()
    gm.paths = [tmp_path / "a.toml"]
    gm.menus.save.trigger()
    gm.workspace.go_to(last := gm.desk.campaign.under(None)[-1].id)
    gm.window.resize(1300, 700)
    gm.workspace.setSizes([300, 700, 298])
    sizes = gm.workspace.sizes()
    gm.menus.tables.trigger()
    gm.shell.tables.screen.setSizes([330, 969])
    browser = gm.shell.tables.screen.sizes()[0]
    gm.window.close()
    gm.start().window.resize(1300, 700)
    gm.qtbot.wait(1)
    assert (gm.champion.id, gm.window.height(), gm.workspace.sizes()) == (last, 700, sizes)
    gm.menus.tables.trigger()
    assert gm.shell.tables.screen.sizes()[0] == browser


def test_the_text_size_is_kept_for_the_next_start(gm):
    gm.answers = [Button.No]
    next(each for each in gm.start().menus.sizes.actions() if each.text() == "150%").trigger()
    assert Preferences().text_size == "150"


def test_help_opens_every_page_of_the_manual_and_follows_links(gm):
    gm.start().press(Qt.Key.Key_F1)
    manual = gm.window.findChild(Manual)
    assert isinstance(manual, QDialog) and list(audit.faults(manual)) == []
    pages = {line.value for line in manual.contents.lines.rows}
    assert pages == {path.name for path in MANUAL.glob("*.md")} - {"README.md"}
    manual.page.anchorClicked.emit(QUrl("tables.md#effects"))
    assert manual.page.toPlainText().startswith("Tables and packs")
    assert manual.page.verticalScrollBar().value() > 0


def test_every_link_in_the_manual_leads_somewhere():
    for page in MANUAL.glob("*.md"):
        for link in re.findall(r'(?:\]\(|src=")([^)"]+)', page.read_text("utf-8")):
            name, _, heading = link.partition("#")
            target = MANUAL / (name or page.name)
            assert target.exists(), link
            assert (
                not heading or f"# {heading.replace('-', ' ')}" in target.read_text("utf-8").lower()
            )


@pytest.mark.parametrize("game", GAMES)
def test_the_narrowest_window_keeps_every_tool_and_a_wide_one_has_their_words(gm, game):
    gm.start().menus.examples[game].trigger()
    bar = gm.menus.toolbar
    for width in (1, 1280):
        gm.window.resize(width, 720)
        QApplication.processEvents()
        assert all(bar.widgetForAction(each).isVisible() for each in bar.actions())
    assert bar.toolButtonStyle() is Qt.ToolButtonStyle.ToolButtonTextBesideIcon
