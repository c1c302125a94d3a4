import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextDocument
from PySide6.QtWidgets import QLabel

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.edits import Rewrite
from chaos_sheet.domain.games.champions.entries import God
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.printing.fonts_and_colours import colours, contrast
from chaos_sheet.ui import theme

S = list(Stat).index(Stat.S)


def lines(app, section):
    return [item.plain for item in app.page.sections[section].list.items.rows]


def test_editing_the_start_and_the_present_value(app, driver):
    driver.create("khorne").reward(64)
    app.start().adopt(driver)
    app.edit_cell(app.page.profile, 1, S)
    app.enter("5")
    assert app.champion.state.value(Stat.S) == 8
    app.edit_cell(app.page.profile, 0, S)
    app.enter("10")
    assert app.page.sum.text().endswith("Strength: +3, making 8 · By hand: +2, making 10")
    app.edit_cell(app.page.profile, 0, S)
    app.enter()
    assert app.document.undo_stack.count() == 3


def test_typing_a_name_is_one_undo_step(app):
    app.with_grald().type(" the Red", into=app.page.header.epithet)
    app.type("Hates boats.", into=app.page.notes)
    assert app.tree.model.index(0, 0).data() == "Grald  the Red"
    app.menus.undo.trigger()
    assert (app.page.notes.toPlainText(), app.champion.epithet) == ("", " the Red")
    app.menus.undo.trigger()
    assert app.page.header.epithet.text() == ""


def test_adding_rewording_and_removing_a_line(app):
    section = app.with_grald().page.sections["attributes"]
    app.enter("Third Knee: Bends both ways.", into=section.adder)
    assert (lines(app, "attributes")[1], app.champion.state.attributes) == (
        "Third Knee: Bends both ways.",
        2,
    )
    app.edit_cell(section.list, 1, 0)
    app.enter("Fourth Knee: Clicks.")
    assert lines(app, "attributes")[1] == "Fourth Knee: Clicks."
    app.press(Qt.Key.Key_Delete)
    assert len(lines(app, "attributes")) == 1
    app.menus.undo.trigger()
    assert lines(app, "attributes")[1] == "Fourth Knee: Clicks."


def test_rewording_keeps_a_name_that_has_a_colon(app):
    section = app.with_grald().page.sections["attributes"]
    app.enter("Knee", into=section.adder)
    id = max(app.champion.state.holdings)
    app.document.run("Rename", Rewrite(app.champion.id, (id,), "Knee: Third", "Bends."))
    app.edit_cell(section.list, 1, 0)
    app.enter("Knee: Third: Clicks.")
    holding = app.champion.state.holdings[id]
    assert (holding.name, holding.text) == ("Knee: Third", "Clicks.")


def test_a_trapping_from_the_catalogue_brings_its_figures(app):
    adder = app.with_grald().page.sections["trappings"].adder
    adder.setText("shield")
    app.enter(into=adder)
    assert app.page.sections["armour"].table.model().index(0, 0).data() == "3"


def test_a_follower_has_his_own_sheet(app, driver):
    driver.create("khorne").reward(54, script={"steed": [6]})
    app.start().adopt(driver)
    table = app.page.sections["retinue"].table
    table.setCurrentIndex(table.model().index(0, 0))
    app.enter(into=table)
    assert app.page.header.name.text() == "Juggernaut"
    assert not app.champions.champion.reward.isEnabled()


def test_deleting_a_champion_takes_his_followers_and_undo_puts_all_back_in_place(app, driver):
    driver.create("khorne").reward(54)
    first = driver.id
    driver.create("nurgle")
    app.start().adopt(driver)
    app.tree.select(first)
    app.tree.tree.setFocus()
    app.press(Qt.Key.Key_Delete)
    assert list(app.document.campaign.subjects) == [driver.id] == [app.champion.id]
    app.menus.undo.trigger()
    assert list(app.document.campaign.subjects.items()) == list(driver.campaign.subjects.items())
    assert app.tree.tree.currentIndex().row() == 0


def test_a_gms_text_is_never_markup(app):
    name = "<b>R&D</b>"
    app.with_grald(name=name).champions.champion.reward.trigger()
    tip = QTextDocument()
    tip.setHtml(app.tree.model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole))
    assert tip.toPlainText().startswith(name)
    showing = [each for each in app.window.findChildren(QLabel) if name in each.text()]
    assert {each.textFormat() for each in showing} == {Qt.TextFormat.PlainText}


@pytest.mark.parametrize("choice", ["light", "dark"])
def test_each_theme_is_kept_and_readable(app, library, choice):
    app.start().menus.themes.actions()[list(theme.THEMES).index(choice)].trigger()
    app.start()
    assert theme.colour("page") == QColor(colours()[choice]["page"])
    gods = [theme.accent(god.colour) for god in library.entries(table_ids.GODS, God)]
    for shade in (*gods, *map(theme.colour, ("ink", "faint", "accent", "warning"))):
        assert contrast(shade, theme.colour("page")) >= 4.5


def test_ctrl_z_undoes_from_wherever_the_focus_is(app):
    assert app.with_grald().tree.tree.hasFocus()
    app.enter("Sing", into=app.page.sections["skills"].adder)
    app.page.header.name.setFocus()
    app.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert app.document.undo_stack.index() == 1


def test_a_highlighted_line_does_not_carry_over_to_another_sheet(app, driver):
    first = driver.create("khorne").id
    app.start().adopt(driver.create("nurgle"))
    gifts = app.page.sections["gifts"]
    gifts.list.setCurrentIndex(gifts.list.model().index(0, 0))
    app.tree.select(first)
    assert gifts.current is None


def test_a_small_window_needs_no_sideways_scrolling(app):
    app.with_grald().window.resize(1000, 600)
    app.qtbot.waitUntil(lambda: app.page.widget().width() <= app.page.viewport().width() < 600)
