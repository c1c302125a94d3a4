import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QComboBox, QSpinBox

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.plays import Bestow, FollowerReward
from chaos_sheet.domain.champions.terms import Fate, Kind
from chaos_sheet.domain.chronicle import Chronicle
from chaos_sheet.ui.models.base import NOWHERE

COPY = Qt.DropAction.CopyAction


@pytest.fixture
def band(gm, bench):
    """Grald, with a warrior, nine Beastmen, a troll, and a Daemon Weapon."""
    bench.lead("khorne", 93, 39, name="Grald")
    bench.play(Bestow(bench.id, homes.RETINUE), {homes.RETINUE: [1], "count": [9]})
    bench.reward(44)
    gm.start().adopt(bench)
    return bench


def listed(gm, id):
    model = gm.tree.model
    parent = model.index_of(id)
    rows = (model.index(n, 0, parent) for n in range(model.rowCount(parent)))
    return [index.data(Qt.ItemDataRole.UserRole + 1).caption for index in rows]


def fill(gm, command, *values):
    """Run a command, set its dialog's fields in order, and confirm."""
    assert command.isEnabled()
    command.trigger()
    fields = [w for w in gm.dialog.findChildren(object) if isinstance(w, QComboBox | QSpinBox)]
    for field, value in zip(fields, values, strict=False):
        field.setValue(value) if isinstance(field, QSpinBox) else field.setCurrentIndex(
            field.findData(value)
        )
    gm.click(gm.dialog.ok)


def drop(gm, data, id):
    model = gm.tree.model
    target = model.index_of(id) if id else NOWHERE
    accepted = model.canDropMimeData(data, COPY, -1, -1, target)
    assert model.dropMimeData(data, COPY, -1, -1, target) is accepted
    QApplication.processEvents()
    return accepted


def dragging(gm, id):
    return gm.tree.model.mimeData([gm.tree.model.index_of(id)])


def test_lieutenants_come_before_units_and_each_has_a_sheet(gm, band):
    assert listed(gm, band.id) == ["Chaos Warrior of Khorne", "Troll", "9 Beastmen"]
    for follower in band.followers:
        gm.tree.select(follower.id)
        assert gm.page.header.name.text() == follower.name


def test_rename_casualties_split_and_merge(gm, band):
    unit, commands = band.followers[-1], gm.champions.retinue
    gm.tree.select(unit.id)
    gm.press(Qt.Key.Key_F2)
    gm.enter("The Gorehorns")
    fill(gm, commands.casualties, 2)
    fill(gm, commands.split, 3)
    assert listed(gm, band.id)[-2:] == ["4 Beastmen", "3 Beastmen"]
    fill(gm, commands.merge)
    assert (gm.champion.name, listed(gm, band.id)[-1]) == ("The Gorehorns", "7 Beastmen")


def test_followers_are_added_or_rolled(gm, band):
    fill(gm, gm.champions.retinue.enlist, f"{homes.CREATURES}/orc", "follower", 4)
    gm.champions.retinue.roll.trigger()
    gm.enter("97")
    gm.enter("3 3")
    gm.click(gm.dialog.finish)
    assert listed(gm, band.id)[-2:] == ["4 Orcs", "6 beasts"]


@pytest.mark.parametrize("way", ["dismiss", "kill", "delete"])
def test_one_undo_brings_a_follower_back_whole_and_in_place(gm, band, way):
    troll = band.followers[1]
    band.play(
        FollowerReward(band.id),
        {"recipient": [troll.id], homes.FOLLOWER_REWARDS: [96], homes.REWARDS: [44]},
    )
    gm.adopt(band)
    gm.tree.select(troll.id)
    gm.type("Hates goats.", into=gm.page.notes)
    before, order = gm.desk.campaign, listed(gm, band.id)
    if way == "kill":
        fill(gm, gm.champions.retinue.casualties, 1)
    else:
        (gm.menus.delete if way == "delete" else gm.champions.retinue.dismiss).trigger()
    assert "Troll" not in listed(gm, band.id)
    gm.menus.undo.trigger()
    assert (gm.champion.notes, listed(gm, band.id)) == ("Hates goats.", order)
    assert gm.champion.standing.held[homes.DAEMON_WEAPON] == 1
    assert Chronicle().lines(gm.desk.campaign) == Chronicle().lines(before)


def test_dragging_a_follower(gm, band):
    warrior, _, unit = band.followers
    assert drop(gm, dragging(gm, unit.id), warrior.id)
    assert listed(gm, warrior.id) == ["9 Beastmen"]
    assert not drop(gm, dragging(gm, band.id), unit.id)
    assert "own retinue" in gm.window.statusBar().currentMessage()
    assert drop(gm, dragging(gm, warrior.id), None)
    assert (len(gm.desk.campaign.under(None)), listed(gm, band.id)) == (2, ["Troll"])


def test_dragging_a_gift_from_the_sheet(gm, band):
    troll, gifts = band.followers[1], gm.page.sections["gifts"].list.passages
    assert drop(gm, gifts.mimeData([gifts.index(1, 0)]), troll.id)
    assert gm.desk.campaign.subjects[troll.id].standing.held[homes.DAEMON_WEAPON] == 1
    assert (gifts.rowCount(), gm.champion.standing.gifts) == (1, 2)


def test_the_same_moves_by_keyboard(gm, band):
    warrior, troll, _ = band.followers
    fill(gm, gm.champions.retinue.give, 1, warrior.id)
    gm.tree.select(troll.id)
    fill(gm, gm.champions.retinue.move, warrior.id)
    assert listed(gm, warrior.id) == ["Troll"]
    assert "Daemon Weapon" in [
        g.name for g in gm.desk.campaign.subjects[warrior.id].standing.of_kind(Kind.GIFT)
    ]


def test_a_follower_takes_over(gm, band):
    gm.tree.select(band.followers[0].id)
    gm.champions.retinue.take_over.trigger()
    assert (listed(gm, gm.champion.id), listed(gm, band.id)) == (["Troll", "9 Beastmen"], [])


def test_enter_picks_the_best_heir_who_is_then_drawn_in_the_lineage(gm, band):
    gm.champions.champion.fates[2].trigger()
    for typed in ("10", "90", "", ""):
        gm.enter(typed)
    assert gm.champion.standing.fate is Fate.DEAD
    gm.click(gm.tree.views["Lineage"])
    nodes, heir = gm.workspace.views["Lineage"].nodes, band.followers[0]
    assert nodes[band.id].x() < nodes[heir.id].x()
    gm.click(nodes[heir.id])
    assert (gm.champion.id, gm.page.isVisible()) == (heir.id, True)
