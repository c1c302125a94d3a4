import pytest
from PySide6.QtCore import Qt

from chaos_sheet.domain.games.citadel.visit import Phase
from tests.ui.helpers import WorkshopDriver
from tests.ui.test_warbands import pick, printed


@pytest.fixture
def pages(app):
    return app.start().window.plugins["citadel"]


def offered(table):
    return {each.text(): each for each in (*table.ways, *table.extras) if each.isVisible()}


def with_dice(app, button, *thrown):
    app.click(button)
    for each in thrown:
        if app.dialog.bar.buttons[0].text() == "Next":
            app.press(Qt.Key.Key_Return)
        app.enter(each)
    app.click(app.dialog.finish)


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


def test_enter_alone_plays_to_the_end_and_undo_takes_the_fall_back(app, pages):
    pages.new.trigger()
    pick(app.dialog.ready, "Finch")
    app.click(app.dialog.ok)
    for _ in range(400):
        if app.champion.visit.phase is not Phase.FALLEN:
            app.press(Qt.Key.Key_Return)
    app.press(Qt.Key.Key_Return)
    assert pages.table.title.text().startswith("Finch fell in turn") and app.dialog is None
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
