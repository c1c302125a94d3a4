"""What is typed is kept."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.domain.champions.terms import Kind
from chaos_sheet.ui.widgets.messages import Button
from tests.support import load_campaign, rolled, save_campaign, shelf
from tests.ui.shop import Shop

CTRL = Qt.KeyboardModifier.ControlModifier
Key = Qt.Key


def gifts(campaign, id="grald-1"):
    return [gift.name for gift in campaign.subjects[id].standing.of_kind(Kind.GIFT)]


def attributes_on_disk():
    packs = shelf()
    return packs.library(packs.for_new_campaign()).table(homes.ATTRIBUTES)


def type_over(gm, text, field):
    field.setFocus()
    field.selectAll()
    gm.type(text, into=field)


def in_add_line(gm):
    gm.type("Third Eye: sees all", into=gm.page.sections["gifts"].adder)
    return lambda campaign: "Third Eye" in gifts(campaign)


def in_chronicle(gm):
    gm.click(gm.tree.views["Chronicle"])
    gm.type("Snow fell", into=gm.workspace.views["Chronicle"].entry)
    return lambda campaign: [record.text for record in campaign.records] == ["Snow fell"]


def in_day_box(gm):
    type_over(gm, "45", gm.tree.day)
    return lambda campaign: campaign.day == 45


def in_a_cell(gm):
    gm.edit_cell(gm.page.sections["gifts"].list, 0, 0)
    gm.type("Rusty Plate")
    return lambda campaign: "Rusty Plate" in gifts(campaign)


def in_looks(gm):
    type_over(gm, "green slime", Shop(gm, homes.ATTRIBUTES).editor.row.editors["looks"].box)
    return lambda _: attributes_on_disk().entries[0].looks == "green slime"


def in_dice_box(gm):
    type_over(gm, "D500", Shop(gm, homes.ATTRIBUTES).editor.dice)
    return lambda _: str(attributes_on_disk().dice) == "D500"


EVERY_KIND_OF_FIELD = pytest.mark.parametrize(
    "type_in", [in_add_line, in_chronicle, in_day_box, in_a_cell, in_looks, in_dice_box]
)


@EVERY_KIND_OF_FIELD
def test_saving_takes_what_stands_in_a_field(gm, saved, type_in):
    is_in = type_in(gm.start(saved))
    gm.press(Key.Key_S, CTRL)
    assert is_in(load_campaign(saved)) and not gm.desk.unsaved


@EVERY_KIND_OF_FIELD
def test_quitting_takes_it_and_asks_to_save(gm, saved, type_in):
    is_in = type_in(gm.start(saved))
    gm.answers = [Button.Save]
    gm.press(Key.Key_Q, CTRL)
    assert is_in(load_campaign(saved)) and not gm.window.isVisible()


@EVERY_KIND_OF_FIELD
def test_after_a_kill_it_is_given_back(gm, saved, type_in):
    type_in(gm.start(saved))
    typed = QApplication.focusWidget().property("text")
    gm.qtbot.waitUntil(gm.shell.keeper.recovery.exists)
    gm.kill()
    gm.window.hide()
    gm.answers = [Button.Yes]
    assert gm.start().dialog.text.toPlainText().endswith(f":\n{typed}")


def test_after_a_kill_what_was_typed_in_a_form_is_given_back(gm, saved):
    gm.start(saved).champions.battle.trigger()
    gm.type("They met at dusk.", into=gm.dialog.account)
    gm.kill()
    gm.dialog.done(0)
    gm.answers = [Button.Yes]
    gm.click(gm.start().dialog.copy)
    assert QApplication.clipboard().text() == "They met at dusk."


@pytest.mark.parametrize("way", ["tree", "link", "command"])
def test_an_added_line_goes_to_the_champion_it_was_typed_for(gm, tmp_path, way):
    other = rolled(2, campaign=rolled(1, name="Grald").campaign)
    save_campaign(other.campaign, tmp_path / "two.toml")
    is_in = in_add_line(gm.start(tmp_path / "two.toml"))
    if way == "tree":
        gm.tree.tree.setCurrentIndex(gm.tree.model.index_of(other.subject))
    elif way == "link":
        gm.page.other_opened.emit(other.subject)
    else:
        gm.champions.champion.new.trigger()
        gm.click(gm.dialog.roll)
    assert is_in(gm.desk.campaign) and gm.page.sections["gifts"].adder.text() == ""
    assert gm.champion.id == gm.page.character.id != "grald-1"
    assert "Third Eye" not in gifts(gm.desk.campaign, gm.champion.id)


def test_a_date_that_needs_an_answer_holds_up_quitting(gm):
    gm.start().menus.example.trigger()
    type_over(gm, "+500", gm.tree.day)
    gm.press(Key.Key_Q, CTRL)
    assert gm.window.isVisible() and gm.dialog.windowTitle() == "Change the date"


@pytest.mark.parametrize("game", ["champions", "citadel"])
def test_undo_in_notes_works_as_in_any_editor(gm, game):
    gm.start().menus.examples[game].trigger()
    page = gm.shell.games[game].page
    notes = page.notes if game == "champions" else page.notes["notes"]
    notes.clear()
    gm.enter("First.", into=notes)
    gm.type("Second.")
    notes.selectAll()
    gm.type("xy")
    for _ in range(2):
        gm.press(Key.Key_Backspace)
    seen = []
    for _ in range(4):
        gm.press(Key.Key_Z, CTRL)
        seen.append(notes.toPlainText())
    assert seen == ["xy", "First.\nSecond.", "First.\n", ""]
    gm.menus.redo.trigger()
    gm.type("!")
    assert gm.champion.notes == "First.\n!"


def test_undo_in_a_name_brings_back_what_was_typed_over(gm):
    name = gm.with_grald().page.header.name
    type_over(gm, "Hakka", name)
    type_over(gm, "x", name)
    gm.press(Key.Key_Z, CTRL)
    assert (name.text(), name.cursorPosition()) == ("Hakka", 5)


FORMS = {
    "battle": (lambda gm: gm.champions.battle, lambda dialog: dialog.place),
    "new champion": (lambda gm: gm.champions.champion.new, lambda dialog: dialog.name),
    "new god": (lambda gm: gm.champions.new_god, lambda dialog: dialog.name),
    "import": (lambda gm: gm.shell.tables.import_, lambda dialog: dialog.paste),
    "hero": (lambda gm: gm.shell.games["citadel"].starters[0], lambda dialog: dialog.name),
    "house rules": (lambda gm: gm.champions.house_rules, lambda dialog: dialog.year),
}


@pytest.mark.parametrize("form", FORMS)
def test_escape_closes_an_untouched_form_and_asks_about_a_filled_one(gm, form):
    command, field = FORMS[form]
    command(gm.with_grald()).trigger()
    gm.press(Key.Key_Escape)
    assert gm.dialog is None
    command(gm).trigger()
    dialog = gm.dialog
    gm.type("7", into=field(dialog))
    gm.answers = [Button.Cancel, Button.Discard]
    gm.press(Key.Key_Escape)
    assert gm.dialog is dialog
    gm.press(Key.Key_Escape)
    assert gm.dialog is None


def test_tab_from_a_new_rows_name_goes_to_its_text(gm):
    shop = Shop(gm.start(), homes.REWARDS)
    shop.grid.insert.trigger()
    gm.type("Horns")
    gm.press(Key.Key_Tab)
    gm.enter("Long ones.")
    assert ("Horns", "Long ones.") in [(row.name, row.text) for row in shop.file.entries]


@pytest.mark.parametrize(
    ("typed", "at_the_end", "wounds"),
    [
        ("+6", False, 14),
        ("-3", False, 5),
        ("-3", True, 5),
        ("6", False, 6),
        ("13-3", False, 10),
        ("-20", False, 0),
    ],
)
def test_a_signed_number_adjusts_a_characteristic(gm, typed, at_the_end, wounds):
    gm.edit_cell(gm.with_grald().page.profile, 0, list(Stat).index(Stat.W))
    if at_the_end:
        gm.press(Key.Key_End)
    gm.enter(typed)
    assert gm.champion.standing.value(Stat.W) == wounds


def test_a_signed_number_adjusts_the_day(gm):
    gm.with_grald()
    for typed, day in (("10", 10), ("+7", 17), ("+7", 24)):
        type_over(gm, typed, gm.tree.day)
        gm.enter()
        assert (gm.desk.campaign.day, gm.tree.day.text()) == (day, f"Today is day {day}")


@pytest.mark.parametrize("by", ["keys", "mouse"])
def test_a_picked_suggestion_is_added_once(gm, qtbot, by):
    adder = gm.with_grald().page.sections["trappings"].adder
    gm.type("blunder", into=adder)
    popup = adder.suggester.popup()
    if by == "keys":
        qtbot.keyClick(popup, Key.Key_Down)
        qtbot.keyClick(popup, Key.Key_Return)
    else:
        first = popup.visualRect(popup.model().index(0, 0)).center()
        qtbot.mouseClick(popup.viewport(), Qt.MouseButton.LeftButton, pos=first)
    assert adder.text() == ""
    gm.enter(into=adder)
    assert [held.name for held in gm.champion.standing.of_kind(Kind.TRAPPING)] == ["Blunderbuss"]
