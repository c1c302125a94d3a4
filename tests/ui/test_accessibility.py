import re
from itertools import product

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAction, QColor
from PySide6.QtWidgets import QApplication, QDialog

from chaos_sheet.bundled import MANUAL
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.printing.fonts_and_colours import colours, contrast
from chaos_sheet.ui import theme
from chaos_sheet.ui.shell.manual import Manual
from tests.ui import audit


def dialogs(app, actions):
    for each in (each for each in actions if each.isEnabled() and each.text().endswith("…")):
        each.trigger()
        if dialog := app.dialog:
            QApplication.processEvents()
            yield dialog
            dialog.done(0)


@pytest.mark.parametrize("game", GAMES)
def test_each_games_page_and_dialogs_pass_the_audit(app, game, thorough):
    app.start().window.resize(1280, 680)
    found = list(audit.faults(app.window))
    app.menus.examples[game].trigger()
    pages = app.window.plugins[game]
    for subject in app.document.campaign.under(None)[:: -1 if thorough else -2]:
        app.workspace.go_to(subject.id)
        app.qtbot.wait(1)
        found += audit.faults(app.window)
        for dialog in dialogs(app, pages.findChildren(QAction)):
            found += audit.faults(dialog)
    assert not found, "\n".join(sorted(set(found)))


def test_the_shared_views_and_dialogs_pass_the_audit(app):
    app.start().menus.example.trigger()
    app.window.resize(1280, 680)
    found, tables = [], app.window.tables
    for view in (*app.workspace.views, "Places"):
        app.workspace.open_view(view)
        app.qtbot.wait(1)
        found += audit.faults(app.window)
    for dialog in dialogs(app, [app.menus.print, app.menus.backups]):
        found += audit.faults(dialog)
    app.menus.tables.trigger()
    for id, tab in product(("Careers", "champions/gods", "champions/attributes"), range(4)):
        tables.screen.open(id)
        tables.screen.editor.tabs.setCurrentIndex(tab)
        app.qtbot.wait(1)
        found += audit.faults(app.window)
    for dialog in dialogs(app, [tables.new, tables.import_, tables.packs]):
        found += audit.faults(dialog)
    assert not found, "\n".join(sorted(set(found)))


@pytest.mark.parametrize("choice", ["light", "dark"])
def test_all_text_meets_wcag_aa_on_every_ground(app, library, choice):
    app.start().window.set_theme(choice)
    shades = colours()[choice]
    gods = {entry.colour for file in library for entry in file.entries if hasattr(entry, "colour")}
    palette = [QColor(shades[name]) for name in ("ink", "faint", "accent", "warning")]
    palette += map(theme.accent, (*gods, "#ffff00", "#000033"))
    grounds = [QColor(shades[name]) for name in ("window", "page", "field", "stripe", "selected")]
    pairs = [*product(palette, grounds), (QColor(shades["page"]), QColor(shades["accent"]))]
    assert [(a.name(), b.name()) for a, b in pairs if contrast(a, b) < 4.5] == []


def test_an_open_dialog_follows_a_change_of_theme(app):
    app.with_grald().champions.champion.reward.trigger()
    for choice in ("dark", "light"):
        app.window.set_theme(choice)
        assert app.dialog.grab().toImage().pixelColor(3, 3).name() == colours()[choice]["window"]


def test_the_window_comes_back_as_it_was_left(app, tmp_path):
    app.start().menus.example.trigger()
    app.paths = [tmp_path / "a.toml"]
    app.menus.save.trigger()
    app.workspace.go_to(last := app.document.campaign.under(None)[-1].id)
    app.window.resize(1300, 700)
    app.qtbot.wait(1)
    app.workspace.setSizes([300, 700, 298])
    sizes = app.workspace.sizes()
    app.menus.tables.trigger()
    app.window.tables.screen.setSizes([330, 969])
    browser = app.window.tables.screen.sizes()[0]
    app.window.close()
    app.start().window.resize(1300, 700)
    app.to_sheet()
    app.qtbot.wait(1)
    assert (app.champion.id, app.window.height(), app.workspace.sizes()) == (last, 700, sizes)
    app.menus.tables.trigger()
    assert app.window.tables.screen.sizes()[0] == browser


def test_help_opens_every_page_of_the_manual_and_follows_links(app):
    app.start().press(Qt.Key.Key_F1)
    manual = app.window.findChild(Manual)
    assert isinstance(manual, QDialog) and list(audit.faults(manual)) == []
    pages = {line.value for line in manual.contents.lines.rows}
    assert pages == {path.name for path in MANUAL.glob("*.md")} - {"README.md"}
    manual.page.anchorClicked.emit(QUrl("tables.md#effects"))
    assert manual.page.toPlainText().startswith("Tables and packs")
    position = manual.page.verticalScrollBar().value()
    assert position > 0
    for choice in ("dark", "light"):
        app.window.set_theme(choice)
        QApplication.processEvents()
        assert f"color:{theme.colour('accent').name()}" in manual.page.toHtml()
        assert manual.page.verticalScrollBar().value() == position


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
def test_the_narrowest_window_keeps_every_tool_and_a_wide_one_has_their_words(app, game):
    app.start().menus.examples[game].trigger()
    bar = app.menus.toolbar
    for width in (1, 1280):
        app.window.resize(width, 720)
        QApplication.processEvents()
        # The window takes a second round of layout to give up the welcome screen's least width.
        QApplication.processEvents()
        assert all(bar.widgetForAction(each).isVisible() for each in bar.actions())
    assert bar.toolButtonStyle() is Qt.ToolButtonStyle.ToolButtonTextBesideIcon
