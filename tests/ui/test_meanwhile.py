"""The Meanwhile dialog, pins and grudges, in the window."""

import pytest
from attrs import evolve
from PySide6.QtCore import Qt

from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.games.champions.character import Grudge
from chaos_sheet.domain.games.champions.fights.encounter import with_numbers
from tests.ui.audit import faults


@pytest.fixture
def rivals(app, driver):
    ids = [driver.create("khorne", name="Grald").id, driver.create("nurgle", name="Vael").id]
    app.start().adopt(driver)
    app.document.random.seed(1)
    return ids


def untick(view, row):
    view.items.setData(
        view.items.index(row, 0), Qt.CheckState.Unchecked, Qt.ItemDataRole.CheckStateRole
    )


def test_a_turn_with_a_veto_and_a_pin_is_one_undo_step(app, rivals):
    before = app.document.campaign
    app.champions.meanwhile.trigger()
    dialog = app.dialog
    assert dialog.roll.isDefault() and not dialog.ok.isEnabled()
    app.click(dialog.roll)
    assert not faults(dialog)
    _, second = dialog.played.events.values()
    assert second.rumour.text in dialog.digest.items.rows[1].plain
    untick(dialog.digest, 0)
    app.click(dialog.pin)
    assert "vetoed" in dialog.digest.items.rows[0].plain
    assert app.document.campaign is before
    app.click(dialog.ok)
    after = app.document.campaign
    assert [record.about for record in after.records] == [second.record.about]
    assert [rumour.day for rumour in after.world.rumours] == [31]
    assert (after.day, after.subjects[rivals[0]].pinned) == (31, True)
    app.menus.undo.trigger()
    assert app.document.campaign is before


def test_those_in_the_fight_stay_out(app, rivals):
    grald, vael = rivals
    app.document.commit("Fight", Outcome(with_numbers(app.document.campaign, {grald: 1}), ""))
    app.champions.meanwhile.trigger()
    dialog = app.dialog
    dialog.turns.setValue(6)
    app.click(dialog.roll)
    assert dialog.who.items.rows[0].ticked is None
    assert {event.record.about for event in dialog.played.events.values()} == {(vael,)}
    untick(dialog.who, 1)
    assert not dialog.ok.isEnabled() and not dialog.roll.isEnabled()
    dialog.done(0)


def test_the_menu_pins_and_drops_a_grudge(app, rivals):
    grald, _ = rivals
    commands = app.champions.world
    assert not commands.drop_grudge.isEnabled()
    app.document.edit_subject("Grudge", evolve(app.champion, grudges=(Grudge(grald, "a slight"),)))
    commands.pin.trigger()
    assert app.champion.pinned and commands.pin.isChecked()
    commands.drop_grudge.trigger()
    app.click(app.dialog.ok)
    assert app.champion.grudges == ()
    app.menus.undo.trigger()
    app.menus.undo.trigger()
    assert len(app.champion.grudges) == 1 and not commands.pin.isChecked()
