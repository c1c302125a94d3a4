import pytest
from PySide6.QtCore import Qt

from chaos_sheet.domain.citadel.visit import Phase
from tests.ui.shop import Shop
from tests.ui.test_warbands import pick, printed


@pytest.fixture
def pages(gm):
    return gm.start().shell.games["citadel"]


def offered(table):
    return {each.text(): each for each in (*table.ways, *table.extras) if each.isVisible()}


def with_dice(gm, button, *thrown):
    gm.click(button)
    for each in thrown:
        if gm.dialog.bar.buttons[0].text() == "Next":
            gm.press(Qt.Key.Key_Return)
        gm.enter(each)
    gm.click(gm.dialog.finish)


def test_a_typed_in_hero_fights_shops_is_saved_and_is_printed(gm, pages, tmp_path):
    pages.new.trigger()
    form, table = gm.dialog, pages.table
    form.name.setText("Ulf <b>")
    form.items.setText("rope,  chaos SIGN")
    form.spells.setText("entropy")
    form.figures["vitae"].setValue(11)
    form.figures["gold"].setValue(3)
    assert form.idle.text().endswith("no effect here: rope.")
    gm.click(form.ok)
    table.own_dice.setChecked(True)
    with_dice(gm, offered(table)["Take turn 1"], "4 4", "5")
    assert "Chaos Warrior" in table.title.text() and "% to win" in table.title.text()
    with_dice(gm, next(b for text, b in offered(table).items() if "Cast Entropy" in text), "2")
    assert [side.bar.accessibleName() for side in (table.hero, table.monster)] == [
        "2 Wounds of 11",
        "2 Wounds of 3",
    ]
    with_dice(gm, offered(table)["I won the round"], "1 2")
    gm.enter(into=offered(table)["Heal a Wound: free"])
    assert gm.focus.text() == "Heal a Wound: 1 Gold"
    gm.click(offered(table)["Chaos Axe: 3 Gold"])
    assert not offered(table)["Heal a Wound: 1 Gold"].isEnabled()
    gm.click(offered(table)["Leave for The Chaos Wastelands"])

    before = gm.desk.campaign
    gm.desk.save(tmp_path / "a.toml")
    gm.desk.open(tmp_path / "a.toml")
    assert gm.desk.campaign == before and list(offered(table)) == ["Return to The Chaos Citadel"]
    text = printed(gm, tmp_path / "a.pdf")
    for wanted in ("Ulf <b>", "rope", "12 Chaos Warlord 7 5 5 7", "Chaos Armor (4 Gold)", "1 of 1"):
        assert wanted in text


def test_enter_alone_plays_to_the_end_and_undo_takes_the_fall_back(gm, pages):
    pages.new.trigger()
    pick(gm.dialog.ready, "Finch")
    gm.click(gm.dialog.ok)
    for _ in range(400):
        if gm.champion.visit.phase is not Phase.FALLEN:
            gm.press(Qt.Key.Key_Return)
    gm.press(Qt.Key.Key_Return)
    assert pages.table.title.text().startswith("Finch fell in turn") and gm.dialog is None
    gm.desk.undo_stack.undo()
    assert "Fight to the end" in offered(pages.table)


def test_editing_a_hero_and_playing_a_turn_for_him(gm, pages):
    gm.menus.examples["citadel"].trigger()
    pages.edit.trigger()
    gm.dialog.figures["vitae"].setValue(60)
    gm.click(gm.dialog.ok)
    gm.click(pages.table.auto)
    assert (gm.champion.visit.phase, gm.champion.visit.hero.vitae) == (Phase.READY, 60)


def test_a_new_location_is_edited_and_visited(gm, pages):
    pages.new_location.trigger()
    gm.enter("The Pit")
    Shop(gm, "citadel/encounters-the-pit").set(5, "Name", "The Rope Bridge")
    gm.menus.campaign.trigger()
    pages.new.trigger()
    pick(gm.dialog.place, "The Pit")
    gm.click(gm.dialog.ok)
    assert pages.table.title.text() == "The Pit"
    assert "The Rope Bridge" in [each.name for each in gm.champion.aid]
