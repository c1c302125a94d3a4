import pytest
from attrs import evolve
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel

from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.games.citadel.visit import Phase
from chaos_sheet.ui.games.citadel.choice_grid import ChoiceButton
from tests.ui.audit import faults
from tests.ui.helpers import WorkshopDriver
from tests.ui.test_warbands import pick, printed


@pytest.fixture
def pages(app):
    return app.start().window.plugins["citadel"]


def offered(table):
    return {
        button.text(): button for button in table.findChildren(ChoiceButton) if button.isVisible()
    }


def with_dice(app, button, *thrown):
    app.click(button)
    for typed in thrown:
        assert app.dialog is None
        app.enter(typed)


def lines(table):
    return [item.plain for item in table.account.items.rows]


@pytest.fixture
def table(app, pages):
    """The play area, with an Evil warrior who has 9 Gold and no gear, and rolls his own dice."""
    pages.new.trigger()
    form = app.dialog
    form.items.clear()
    form.spells.clear()
    for figure, value in {"arms": 6, "magic": 6, "vitae": 9, "gold": 9}.items():
        form.figures[figure].setValue(value)
    app.click(form.ok)
    pages.table.own_dice.setChecked(True)
    return pages.table


@pytest.fixture
def shop(app, table):
    """The play area, just after Enter has ended a fight that left him with 5 Wounds."""
    with_dice(app, offered(table)["Take turn 1"], "4", "", "5")
    assert table.title.text() == "Turn 1: the shop"
    return table


def test_a_typed_in_hero_fights_shops_is_saved_and_is_printed(app, pages, tmp_path):
    pages.new.trigger()
    form, table = app.dialog, pages.table
    form.name.setText("Ulf <b>")
    form.items.setText("rope,  chaos SIGN")
    form.spells.setText("entropy")
    form.figures["vitae"].setValue(11)
    form.figures["gold"].setValue(3)
    assert form.idle.text().endswith("no effect here: rope.")
    app.click(form.ok)
    table.own_dice.setChecked(True)
    with_dice(app, offered(table)["Take turn 1"], "4 4", "5")
    assert "Chaos Warrior" in table.title.text() and "% to win" in table.title.text()
    with_dice(app, next(b for text, b in offered(table).items() if "Cast Entropy" in text), "2")
    assert [side.bar.accessibleName() for side in (table.hero, table.monster)] == [
        "2 Wounds of 11",
        "2 Wounds of 3",
    ]
    with_dice(app, offered(table)["I won the round"], "1 2")
    app.enter(into=offered(table)["Heal a Wound: free"])
    assert app.focus.text() == "Heal a Wound: 1 Gold"
    app.click(offered(table)["Chaos Axe: 3 Gold"])
    assert not offered(table)["Heal a Wound: 1 Gold"].isEnabled()
    app.click(offered(table)["Leave for The Chaos Wastelands"])

    before = app.document.campaign
    app.document.save(tmp_path / "a.toml")
    app.document.open(tmp_path / "a.toml")
    app.to_sheet()
    assert app.document.campaign == before and list(offered(table)) == [
        "Return to The Chaos Citadel"
    ]
    text = printed(app, tmp_path / "a.pdf")
    for wanted in ("Ulf <b>", "rope", "12 Chaos Warlord 7 5 5 7", "Chaos Armor (4 Gold)", "1 of 1"):
        assert wanted in text


def test_the_keyboard_plays_to_the_end_and_undo_takes_the_fall_back(app, pages):
    pages.new.trigger()
    pick(app.dialog.ready, "Finch")
    app.click(app.dialog.ok)
    for _ in range(400):
        if app.champion.visit.phase is Phase.SHOP:
            app.press(Qt.Key.Key_Tab)
        if app.champion.visit.phase is not Phase.FALLEN:
            app.press(Qt.Key.Key_Return)
    app.press(Qt.Key.Key_Return)
    assert pages.table.title.text().startswith("Finch fell in turn") and app.dialog is None
    assert pages.page.verticalScrollBar().value() == 0
    app.document.undo_stack.undo()
    assert "Fight to the end" in offered(pages.table)


def test_editing_a_hero_and_playing_a_turn_for_him(app, pages):
    app.menus.examples["citadel"].trigger()
    pages.edit.trigger()
    app.dialog.figures["vitae"].setValue(60)
    app.click(app.dialog.ok)
    app.click(pages.table.auto)
    assert (app.champion.visit.phase, app.champion.visit.hero.vitae) == (Phase.READY, 60)


def test_a_new_location_is_edited_and_visited(app, pages):
    pages.new_location.trigger()
    app.enter("The Pit")
    WorkshopDriver(app, "citadel/encounters-the-pit").set(5, "Name", "The Rope Bridge")
    app.menus.campaign.trigger()
    pages.new.trigger()
    pick(app.dialog.place, "The Pit")
    app.click(app.dialog.ok)
    assert pages.table.title.text() == "The Pit"
    assert "The Rope Bridge" in [each.name for each in app.champion.aid]


def test_leaving_is_offered_only_after_the_encounter(app, shop):
    assert "Leave for The Chaos Wastelands" in offered(shop)
    app.click(offered(shop)["Stay for another turn"])
    assert list(offered(shop)) == ["Take turn 2"]


def test_enter_does_not_skip_the_shop(app, shop):
    before = app.document.campaign
    for _ in range(3):
        app.press(Qt.Key.Key_Return)
    assert app.document.campaign is before
    assert list(faults(app.window)) == []


def test_enter_buys_once_and_space_buys_again(app, shop):
    app.enter(into=offered(shop)["Chaos Axe: 3 Gold"])
    app.press(Qt.Key.Key_Return)
    assert app.champion.visit.hero.gold == 8
    app.press(Qt.Key.Key_Space)
    assert app.champion.visit.hero.gold == 5
    app.press(Qt.Key.Key_Backtab)
    app.press(Qt.Key.Key_Tab)
    app.press(Qt.Key.Key_Return)
    assert app.champion.visit.hero.gold == 2


def test_a_double_click_buys_once(app, shop):
    axe = offered(shop)["Chaos Axe: 3 Gold"]
    app.click(axe)
    app.qtbot.mouseDClick(axe, Qt.MouseButton.LeftButton)
    app.qtbot.mouseRelease(axe, Qt.MouseButton.LeftButton)
    assert len(app.champion.visit.hero.items) == 1


def test_a_held_enter_makes_no_choice(app, table):
    repeat = QKeyEvent(
        QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, autorep=True
    )
    QApplication.sendEvent(offered(table)["Take turn 1"], repeat)
    assert not table.dice.isVisible()


def test_the_shop_says_what_each_thing_does(shop):
    shown = [label.text() for label in shop.findChildren(QLabel) if label.isVisible()]
    assert "Removes 1 Wound." in shown
    assert "A Spell, for one use. Melee: you mutate." in shown
    for words in ("save each Wound on 7+", "To mutate is to roll", "passes the gate"):
        assert any(words in text for text in shown)


def test_the_limit_on_free_offers_is_switched_saved_printed_and_undone(app, shop, tmp_path):
    app.click(offered(shop)["Heal a Wound: free"])
    app.type(" ", into=shop.free_once)
    assert "Heal a Wound: free" in offered(shop)
    app.document.undo_stack.undo()
    assert shop.free_once.isChecked() and "Heal a Wound: 1 Gold" in offered(shop)
    app.document.undo_stack.redo()
    app.document.save(tmp_path / "a.toml")
    app.document.open(tmp_path / "a.toml")
    app.to_sheet()
    assert not shop.free_once.isChecked()
    assert "Heal a Wound (free)" in printed(app, tmp_path / "a.pdf")


def test_his_own_dice_are_typed_on_the_page_and_each_round_has_a_line(app, table):
    with_dice(app, offered(table)["Take turn 1"], "6 4")
    with_dice(app, offered(table)["Fight to the end"], "1", "1", "6", "6", "1", "7")
    assert table.dice.prompt.text() == "Your die, adding 7 (D6)"
    assert table.dice.problem.text() == 'D6 cannot show "7".'
    assert list(faults(app.window)) == []
    table.dice.field.setFocus()
    app.press(Qt.Key.Key_Escape)
    assert lines(table)[1:] == [
        "The blast: Raw Chaos tears through you both: 1 Wound each.",
        "Round 1: 8 against 11. You take 1 Wound.",
        "Round 2: 13 against 6. You deal 1 Wound.",
    ]
    assert app.focus.text() == "Round 3"
    app.press(Qt.Key.Key_Return)
    app.click(table.dice.roll)
    app.click(table.dice.roll)
    assert app.champion.visit.bout.rounds == 3


def test_a_change_to_the_campaign_cancels_a_half_typed_roll(app, table):
    with_dice(app, offered(table)["Take turn 1"], "8")
    assert "Chaos Warrior" in lines(table)[-1]
    renamed = evolve(app.document.campaign, name="Renamed")
    app.document.commit("Rename", Outcome(renamed, ""))
    app.to_sheet()
    assert not table.dice.isVisible()
    assert list(offered(table)) == ["Take turn 1"]


def test_a_second_hero_starts_from_one_who_has_not_been_played(app, pages):
    for name in ("Hrothmar the Red", "Ysolde Ashveil"):
        pages.new.trigger()
        assert app.dialog.name.text() == name
        app.click(app.dialog.ok)
