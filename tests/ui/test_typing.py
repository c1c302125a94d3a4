"""What is typed is kept."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QSpinBox

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.ui.widgets.messages import Button
from tests.helpers import installed_packs, load_campaign, rolled, save_campaign
from tests.ui.helpers import WorkshopDriver

CTRL = Qt.KeyboardModifier.ControlModifier
Key = Qt.Key


def gifts(campaign, id="grald-1"):
    return [gift.name for gift in campaign.subjects[id].state.of_kind(Kind.GIFT)]


def attributes_on_disk():
    packs = installed_packs()
    return packs.library(packs.for_new_campaign()).table(table_ids.ATTRIBUTES)


def type_over(app, text, field):
    field.setFocus()
    field.selectAll()
    app.type(text, into=field)


def in_add_line(app):
    app.type("Third Eye: sees all", into=app.page.sections["gifts"].adder)
    return lambda campaign: "Third Eye" in gifts(campaign)


def in_chronicle(app):
    app.click(app.tree.views["Chronicle"])
    app.type("Snow fell", into=app.workspace.views["Chronicle"].entry)
    return lambda campaign: [record.text for record in campaign.records] == ["Snow fell"]


def in_day_box(app):
    type_over(app, "45", app.tree.day)
    return lambda campaign: campaign.day == 45


def in_a_cell(app):
    app.edit_cell(app.page.sections["gifts"].list, 0, 0)
    app.type("Rusty Plate")
    return lambda campaign: "Rusty Plate" in gifts(campaign)


def in_looks(app):
    type_over(
        app,
        "green slime",
        WorkshopDriver(app, table_ids.ATTRIBUTES).editor.row.editors["looks"].box,
    )
    return lambda _: attributes_on_disk().entries[0].looks == "green slime"


def in_dice_box(app):
    type_over(app, "D500", WorkshopDriver(app, table_ids.ATTRIBUTES).editor.dice)
    return lambda _: str(attributes_on_disk().dice) == "D500"


EVERY_KIND_OF_FIELD = pytest.mark.parametrize(
    "type_in", [in_add_line, in_chronicle, in_day_box, in_a_cell, in_looks, in_dice_box]
)


@EVERY_KIND_OF_FIELD
def test_saving_takes_what_stands_in_a_field(app, saved, type_in):
    is_in = type_in(app.start(saved))
    app.press(Key.Key_S, CTRL)
    assert is_in(load_campaign(saved)) and not app.document.unsaved


@EVERY_KIND_OF_FIELD
def test_quitting_takes_it_and_asks_to_save(app, saved, type_in):
    is_in = type_in(app.start(saved))
    app.answers = [Button.Save]
    app.press(Key.Key_Q, CTRL)
    assert is_in(load_campaign(saved)) and not app.window.isVisible()


@EVERY_KIND_OF_FIELD
def test_after_a_kill_it_is_given_back(app, saved, type_in):
    type_in(app.start(saved))
    field = QApplication.focusWidget()
    typed = field.property("text") or field.property("plainText")
    app.qtbot.waitUntil(app.window.autosave.recovery.exists)
    app.kill()
    app.window.hide()
    app.answers = [Button.Yes]
    assert app.start().dialog.text.toPlainText().endswith(f":\n{typed}")


def test_after_a_kill_what_was_typed_in_a_form_is_given_back(app, saved):
    app.start(saved).champions.battle.trigger()
    app.type("They met at dusk.", into=app.dialog.account)
    app.kill()
    app.dialog.done(0)
    app.answers = [Button.Yes]
    app.click(app.start().dialog.copy)
    assert QApplication.clipboard().text() == "They met at dusk."


@pytest.mark.parametrize("way", ["tree", "link", "command"])
def test_an_added_line_goes_to_the_champion_it_was_typed_for(app, tmp_path, way):
    other = rolled(2, campaign=rolled(1, name="Grald").campaign)
    save_campaign(other.campaign, tmp_path / "two.toml")
    is_in = in_add_line(app.start(tmp_path / "two.toml"))
    if way == "tree":
        app.tree.tree.setCurrentIndex(app.tree.model.index_of(other.subject))
    elif way == "link":
        app.page.other_opened.emit(other.subject)
    else:
        app.champions.champion.new.trigger()
        app.click(app.dialog.roll)
    assert is_in(app.document.campaign) and app.page.sections["gifts"].adder.text() == ""
    assert app.champion.id == app.page.character.id != "grald-1"
    assert "Third Eye" not in gifts(app.document.campaign, app.champion.id)


def test_a_date_that_needs_an_answer_holds_up_quitting(app):
    app.start().menus.example.trigger()
    type_over(app, "+500", app.tree.day)
    app.press(Key.Key_Q, CTRL)
    assert app.window.isVisible() and app.dialog.windowTitle() == "Change the date"


@pytest.mark.parametrize("game", ["champions", "citadel"])
def test_undo_in_notes_works_as_in_any_editor(app, game):
    app.start().menus.examples[game].trigger()
    app.to_sheet()
    page = app.window.plugins[game].page
    notes = page.notes
    notes.clear()
    app.enter("First.", into=notes)
    app.type("Second.")
    notes.selectAll()
    app.type("xy")
    for _ in range(2):
        app.press(Key.Key_Backspace)
    seen = []
    for _ in range(4):
        app.press(Key.Key_Z, CTRL)
        seen.append(notes.toPlainText())
    assert seen == ["xy", "First.\nSecond.", "First.\n", ""]
    app.menus.redo.trigger()
    app.type("!")
    assert app.champion.notes == "First.\n!"


def test_undo_in_a_name_brings_back_what_was_typed_over(app):
    name = app.with_grald().page.header.name
    type_over(app, "Hakka", name)
    type_over(app, "x", name)
    app.press(Key.Key_Z, CTRL)
    assert (name.text(), name.cursorPosition()) == ("Hakka", 5)


FORMS = {
    "battle": (lambda app: app.champions.battle, lambda dialog: dialog.place),
    "new champion": (lambda app: app.champions.champion.new, lambda dialog: dialog.name),
    "new god": (lambda app: app.champions.new_god, lambda dialog: dialog.name),
    "import": (lambda app: app.window.tables.import_, lambda dialog: dialog.source.input.paste),
    "hero": (lambda app: app.window.plugins["citadel"].starters[0], lambda dialog: dialog.name),
    "house rules": (
        lambda app: app.champions.house_rules,
        lambda dialog: dialog.numbers["rewards_a_battle"],
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_escape_closes_an_untouched_form_and_asks_about_a_filled_one(app, form):
    command, field = FORMS[form]
    command(app.with_grald()).trigger()
    app.press(Key.Key_Escape)
    assert app.dialog is None
    command(app).trigger()
    dialog = app.dialog
    if isinstance(field(dialog), QSpinBox):
        field(dialog).clear()
    app.type("7", into=field(dialog))
    app.answers = [Button.Cancel, Button.Discard]
    app.press(Key.Key_Escape)
    assert app.dialog is dialog
    app.press(Key.Key_Escape)
    assert app.dialog is None


def test_escape_minds_a_warbands_bank_but_not_which_tab_is_in_front(app):
    app.start().menus.examples["warbands"].trigger()
    app.to_sheet()
    plugin = app.window.plugins["warbands"]
    plugin.battle.trigger()
    app.dialog.tabs.setCurrentIndex(1)
    app.press(Key.Key_Escape)
    assert app.dialog is None
    plugin.by_hand.trigger()
    app.dialog.bank.setValue(40)
    app.answers = [Button.Discard]
    app.press(Key.Key_Escape)
    assert app.messages == ["Throw away what you have filled in here?"]


def test_changing_the_day_leaves_the_same_champion_in_view(app):
    app.start().menus.example.trigger()
    shown = app.champion.id
    app.document.run("Date", app.document.date_command(app.document.campaign.day + 1))
    assert app.champion.id == shown


def test_tab_from_a_new_rows_name_goes_to_its_text(app):
    shop = WorkshopDriver(app.start(), table_ids.REWARDS)
    shop.grid.insert.trigger()
    app.type("Horns")
    app.press(Key.Key_Tab)
    app.enter("Long ones.")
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
def test_a_signed_number_adjusts_a_characteristic(app, typed, at_the_end, wounds):
    app.edit_cell(app.with_grald().page.profile, 0, list(Stat).index(Stat.W))
    if at_the_end:
        app.press(Key.Key_End)
    app.enter(typed)
    assert app.champion.state.value(Stat.W) == wounds


def test_a_signed_number_adjusts_the_day(app):
    app.with_grald()
    for typed, day in (("10", 10), ("+7", 17), ("+7", 24)):
        type_over(app, typed, app.tree.day)
        app.enter()
        campaign = app.document.campaign
        assert (campaign.day, app.tree.day.text()) == (day, campaign.calendar.short(day))


@pytest.mark.parametrize("by", ["keys", "mouse"])
def test_a_picked_suggestion_is_added_once(app, qtbot, by):
    adder = app.with_grald().page.sections["trappings"].adder
    app.type("blunder", into=adder)
    popup = adder.suggester.popup()
    if by == "keys":
        qtbot.keyClick(popup, Key.Key_Down)
        qtbot.keyClick(popup, Key.Key_Return)
    else:
        first = popup.visualRect(popup.model().index(0, 0)).center()
        qtbot.mouseClick(popup.viewport(), Qt.MouseButton.LeftButton, pos=first)
    assert adder.text() == ""
    app.enter(into=adder)
    assert [held.name for held in app.champion.state.of_kind(Kind.TRAPPING)] == ["Blunderbuss"]
