import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QTextDocument
from PySide6.QtWidgets import QLabel

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.entries import God
from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.printing.look import colours, contrast
from chaos_sheet.ui import theme

S = list(Stat).index(Stat.S)


def lines(gm, section):
    return [passage.plain for passage in gm.page.sections[section].list.passages.rows]


def test_editing_the_start_and_the_present_value(gm, bench):
    bench.create("khorne").reward(64)
    gm.start().adopt(bench)
    gm.edit_cell(gm.page.profile, 1, S)
    gm.enter("5")
    assert gm.champion.standing.value(Stat.S) == 8
    gm.edit_cell(gm.page.profile, 0, S)
    gm.enter("10")
    assert gm.page.sum.text().endswith("Strength: +3, making 8 · By hand: +2, making 10")
    gm.edit_cell(gm.page.profile, 0, S)
    gm.enter()
    assert gm.desk.undo_stack.count() == 3


def test_typing_a_name_is_one_undo_step(gm):
    gm.with_grald().type(" the Red", into=gm.page.header.epithet)
    gm.type("Hates boats.", into=gm.page.notes)
    assert gm.tree.model.index(0, 0).data() == "Grald  the Red"
    gm.menus.undo.trigger()
    assert (gm.page.notes.toPlainText(), gm.champion.epithet) == ("", " the Red")
    gm.menus.undo.trigger()
    assert gm.page.header.epithet.text() == ""


def test_adding_rewording_and_removing_a_line(gm):
    section = gm.with_grald().page.sections["attributes"]
    gm.enter("Third Knee: Bends both ways.", into=section.adder)
    assert (lines(gm, "attributes")[1], gm.champion.standing.attributes) == (
        "Third Knee: Bends both ways.",
        2,
    )
    gm.edit_cell(section.list, 1, 0)
    gm.enter("Fourth Knee: Clicks.")
    assert lines(gm, "attributes")[1] == "Fourth Knee: Clicks."
    gm.press(Qt.Key.Key_Delete)
    assert len(lines(gm, "attributes")) == 1
    gm.menus.undo.trigger()
    assert lines(gm, "attributes")[1] == "Fourth Knee: Clicks."


def test_a_trapping_from_the_catalogue_brings_its_figures(gm):
    adder = gm.with_grald().page.sections["trappings"].adder
    adder.setText("shield")
    gm.enter(into=adder)
    assert gm.page.sections["armour"].table.model().index(0, 0).data() == "3"


def test_a_follower_has_his_own_sheet(gm, bench):
    bench.create("khorne").reward(54, script={"steed": [6]})
    gm.start().adopt(bench)
    table = gm.page.sections["retinue"].table
    table.setCurrentIndex(table.model().index(0, 0))
    gm.enter(into=table)
    assert gm.page.header.name.text() == "Juggernaut"
    assert not gm.champions.champion.reward.isEnabled()


def test_deleting_a_champion_takes_his_followers_and_undo_puts_all_back_in_place(gm, bench):
    bench.create("khorne").reward(54)
    first = bench.id
    bench.create("nurgle")
    gm.start().adopt(bench)
    gm.tree.select(first)
    gm.tree.tree.setFocus()
    gm.press(Qt.Key.Key_Delete)
    assert list(gm.desk.campaign.subjects) == [bench.id] == [gm.champion.id]
    gm.menus.undo.trigger()
    assert list(gm.desk.campaign.subjects.items()) == list(bench.campaign.subjects.items())
    assert gm.tree.tree.currentIndex().row() == 0


def test_a_gms_text_is_never_markup(gm):
    name = "<b>R&D</b>"
    gm.with_grald(name=name).champions.champion.reward.trigger()
    tip = QTextDocument()
    tip.setHtml(gm.tree.model.index(0, 0).data(Qt.ItemDataRole.ToolTipRole))
    assert tip.toPlainText().startswith(name)
    showing = [each for each in gm.window.findChildren(QLabel) if name in each.text()]
    assert {each.textFormat() for each in showing} == {Qt.TextFormat.PlainText}


@pytest.mark.parametrize("choice", ["light", "dark"])
def test_each_theme_is_kept_and_readable(gm, library, choice):
    gm.start().menus.themes.actions()[list(theme.THEMES).index(choice)].trigger()
    gm.start()
    assert theme.colour("page") == QColor(colours()[choice]["page"])
    gods = [theme.accent(god.colour) for god in library.entries(homes.GODS, God)]
    for shade in (*gods, *map(theme.colour, ("ink", "faint", "accent", "warning"))):
        assert contrast(shade, theme.colour("page")) >= 4.5


def test_ctrl_z_undoes_from_wherever_the_focus_is(gm):
    assert gm.with_grald().tree.tree.hasFocus()
    gm.enter("Sing", into=gm.page.sections["skills"].adder)
    gm.page.header.name.setFocus()
    gm.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert gm.desk.undo_stack.index() == 1


def test_a_highlighted_line_does_not_carry_over_to_another_sheet(gm, bench):
    first = bench.create("khorne").id
    gm.start().adopt(bench.create("nurgle"))
    gifts = gm.page.sections["gifts"]
    gifts.list.setCurrentIndex(gifts.list.model().index(0, 0))
    gm.tree.select(first)
    assert gifts.current is None


def test_a_small_window_needs_no_sideways_scrolling(gm):
    gm.with_grald().window.resize(1000, 600)
    gm.qtbot.waitUntil(lambda: gm.page.widget().width() <= gm.page.viewport().width() < 600)
