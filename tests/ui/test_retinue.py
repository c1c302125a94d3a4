import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox, QSpinBox

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.commands.career import Bestow, FollowerReward
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.history.telling import tell
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.ui.models.base import NOWHERE

COPY = Qt.DropAction.CopyAction


@pytest.fixture
def band(app, driver):
    """Grald, with a warrior, nine Beastmen, a troll, and a Daemon Weapon."""
    driver.lead("khorne", 93, 39, name="Grald")
    driver.play(Bestow(driver.id, table_ids.RETINUE), {table_ids.RETINUE: [1], "count": [9]})
    driver.reward(44)
    app.start().adopt(driver)
    return driver


def listed(app, id):
    model = app.tree.model
    parent = model.index_of(id)
    model.fetchMore(parent)
    rows = (model.index(n, 0, parent) for n in range(model.rowCount(parent)))
    return [index.data(Qt.ItemDataRole.UserRole + 1).caption for index in rows]


def fill(app, command, *values):
    """Run a command, set its dialog's fields in order, and confirm."""
    assert command.isEnabled()
    command.trigger()
    fields = [w for w in app.dialog.findChildren(object) if isinstance(w, QComboBox | QSpinBox)]
    for field, value in zip(fields, values, strict=False):
        field.setValue(value) if isinstance(field, QSpinBox) else field.setCurrentIndex(
            field.findData(value)
        )
    app.click(app.dialog.ok)


def drop(app, data, id):
    model = app.tree.model
    target = model.index_of(id) if id else NOWHERE
    accepted = model.canDropMimeData(data, COPY, -1, -1, target)
    assert model.dropMimeData(data, COPY, -1, -1, target) is accepted
    QApplication.processEvents()
    return accepted


def dragging(app, id):
    return app.tree.model.mimeData([app.tree.model.index_of(id)])


def test_lieutenants_come_before_units_and_each_has_a_sheet(app, band):
    assert listed(app, band.id) == ["Chaos Warrior of Khorne", "Troll", "9 Beastmen"]
    for follower in band.followers:
        app.tree.select(follower.id)
        assert app.page.header.name.text() == follower.name


def test_rename_casualties_split_and_merge(app, band):
    unit, commands = band.followers[-1], app.champions.retinue
    app.tree.select(unit.id)
    app.press(Qt.Key.Key_F2)
    app.enter("The Gorehorns")
    fill(app, commands.casualties, 2)
    fill(app, commands.split, 3)
    assert listed(app, band.id)[-2:] == ["4 Beastmen", "3 Beastmen"]
    fill(app, commands.merge)
    assert (app.champion.name, listed(app, band.id)[-1]) == ("The Gorehorns", "7 Beastmen")


def test_followers_are_added_or_rolled(app, band):
    fill(app, app.champions.retinue.enlist, f"{table_ids.CREATURES}/orc", "follower", 4)
    app.champions.retinue.roll.trigger()
    app.enter("97")
    app.enter("3 3")
    app.click(app.dialog.finish)
    assert listed(app, band.id)[-2:] == ["4 Orcs", "6 beasts"]


@pytest.mark.parametrize("way", ["dismiss", "kill", "delete"])
def test_one_undo_brings_a_follower_back_whole_and_in_place(app, band, way):
    troll = band.followers[1]
    band.play(
        FollowerReward(band.id),
        {"recipient": [troll.id], table_ids.FOLLOWER_REWARDS: [96], table_ids.REWARDS: [44]},
    )
    app.adopt(band)
    app.tree.select(troll.id)
    app.type("Hates goats.", into=app.page.notes)
    before, order = app.document.campaign, listed(app, band.id)
    if way == "kill":
        fill(app, app.champions.retinue.casualties, 1)
    else:
        (app.menus.delete if way == "delete" else app.champions.retinue.dismiss).trigger()
    assert "Troll" not in listed(app, band.id)
    app.menus.undo.trigger()
    assert (app.champion.notes, listed(app, band.id)) == ("Hates goats.", order)
    assert app.champion.state.held[table_ids.DAEMON_WEAPON] == 1
    assert tell(app.document.campaign, unfolded=True) == tell(before, unfolded=True)


def test_dragging_a_follower(app, band):
    warrior, _, unit = band.followers
    assert drop(app, dragging(app, unit.id), warrior.id)
    assert listed(app, warrior.id) == ["9 Beastmen"]
    assert not drop(app, dragging(app, band.id), unit.id)
    assert "own retinue" in app.window.statusBar().currentMessage()
    assert drop(app, dragging(app, warrior.id), None)
    assert (len(app.document.campaign.under(None)), listed(app, band.id)) == (2, ["Troll"])


def test_dragging_a_gift_from_the_sheet(app, band):
    troll, gifts = band.followers[1], app.page.sections["gifts"].list.items
    assert drop(app, gifts.mimeData([gifts.index(1, 0)]), troll.id)
    assert app.document.campaign.subjects[troll.id].state.held[table_ids.DAEMON_WEAPON] == 1
    assert (gifts.rowCount(), app.champion.state.gifts) == (1, 2)


def test_the_same_moves_by_keyboard(app, band):
    warrior, troll, _ = band.followers
    fill(app, app.champions.retinue.give, 1, warrior.id)
    app.tree.select(troll.id)
    fill(app, app.champions.retinue.move, warrior.id)
    assert listed(app, warrior.id) == ["Troll"]
    assert "Daemon Weapon" in [
        g.name for g in app.document.campaign.subjects[warrior.id].state.of_kind(Kind.GIFT)
    ]


def test_a_follower_takes_over(app, band):
    app.tree.select(band.followers[0].id)
    app.champions.retinue.take_over.trigger()
    assert (listed(app, app.champion.id), listed(app, band.id)) == (["Troll", "9 Beastmen"], [])


def test_enter_picks_the_best_heir_who_is_then_drawn_in_the_lineage(app, band):
    app.champions.champion.fates[2].trigger()
    for typed in ("10", "90", "", ""):
        app.enter(typed)
    assert app.champion.state.fate is Fate.DEAD
    app.click(app.tree.views["Lineage"])
    nodes, heir = app.workspace.views["Lineage"].nodes, band.followers[0]
    assert nodes[band.id].x() < nodes[heir.id].x()
    app.click(nodes[heir.id])
    assert (app.champion.id, app.page.isVisible()) == (heir.id, True)
