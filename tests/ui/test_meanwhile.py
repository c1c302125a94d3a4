"""The Meanwhile dialog, pins and grudges, in the window."""

import pytest
from attrs import evolve
from PySide6.QtCore import Qt

from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.games.champions.character import Grudge
from chaos_sheet.domain.games.champions.commands.career import MeetFate
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.games.champions.fights.encounter import fight_of, with_fight, with_numbers
from chaos_sheet.domain.games.champions.world.rivals import leaders_in_the_fight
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
    assert list(faults(dialog)) == []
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


def test_those_in_a_fight_that_has_begun_stay_out(app, rivals):
    grald, vael = rivals
    set_up = with_numbers(app.document.campaign, {grald: 1})
    assert not leaders_in_the_fight(set_up)
    begun = with_fight(set_up, evolve(fight_of(set_up), round=1))
    app.document.commit("Fight", Outcome(begun, ""))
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


def test_one_who_dies_leaves_a_fight_that_is_only_set_up(app, rivals):
    grald, vael = rivals
    set_up = with_numbers(app.document.campaign, {grald: 1, vael: 1})
    app.document.commit("Fight", Outcome(set_up, ""))
    app.document.run("Slay", MeetFate(grald, Fate.DEAD, "Slain."))
    assert app.document.campaign.subjects[grald].state.fate is Fate.DEAD
    assert [combatant.subject for combatant in fight_of(app.document.campaign).combatants] == [vael]


def test_the_digest_has_every_consequence_with_one_line_for_each_person(app):
    app.start().menus.example.trigger()
    app.document.random.seed(1)
    app.champions.meanwhile.trigger()
    dialog = app.dialog
    dialog.turns.setValue(4)
    app.click(dialog.roll)
    lines_saved = 0
    for event, item in zip(dialog.played.events.values(), dialog.digest.items.rows, strict=True):
        assert all(consequence.what in item.plain for consequence in event.consequences)
        # The other lines are the heading, the account and the rumour.
        lines_saved += len(event.consequences) + 3 - len(item.lines)
    assert lines_saved > 0
