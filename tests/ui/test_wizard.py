from random import Random

import pytest
from PySide6.QtCore import Qt

from chaos_sheet.domain.champions import homes
from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.domain.champions.terms import Fate, Kind
from chaos_sheet.engine.dice import D100
from chaos_sheet.ui.widgets.messages import Button
from tests.support import one_row_table, write_pack


@pytest.fixture
def wizard(gm):
    gm.with_grald().champions.champion.reward.trigger()
    return gm.dialog


def offer(wizard, text):
    return next(button for button in wizard.bar.buttons if button.text() == text)


def gifts(gm):
    return [gift.name for gift in gm.champion.standing.of_kind(Kind.GIFT)]


def finish(gm, wizard):
    if wizard.play_out.isEnabled():
        gm.click(wizard.play_out)
    gm.click(wizard.finish)


def test_a_typed_roll_lights_its_row_and_says_what_it_is(gm, wizard):
    gm.enter("00")
    assert wizard.stage.rows.lit.name == wizard.card.name.text() == "The Eye of God"
    assert wizard.card.total.text() == "00"
    assert "Favour of the Eye" in wizard.preview.events.model().index(0, 0).data()


@pytest.mark.parametrize("typed", ["0", "101", "x"])
def test_an_impossible_value_is_refused_and_changes_nothing(gm, wizard, typed):
    gm.enter(typed)
    assert wizard.bar.warning.text() == f'D100 cannot show "{typed}".'
    assert (wizard.sitting.exchanges, wizard.bar.entry.text()) == ([], typed)


def test_picking_a_row_replaces_the_one_rolled(gm, wizard):
    gm.enter("1")
    wizard.stage.table.selectRow(6)
    gm.click(wizard.pick)
    finish(gm, wizard)
    assert (gifts(gm)[-1], gm.champion.standing.attributes) == ("Strength", 1)


def test_enter_in_the_table_picks_its_row(gm, wizard):
    wizard.stage.table.setFocus()
    wizard.stage.table.selectRow(1)
    gm.enter()
    assert wizard.bar.prompt.text() == "Does he accept Frenzy?"


def test_refusing_leads_to_the_gods_table_and_bars_the_next_refusal(gm, wizard):
    gm.enter("64")
    gm.click(offer(wizard, "Refuse"))
    assert wizard.stage.rows.table.id == "champions/gifts-khorne"
    gm.enter("1")
    finish(gm, wizard)
    assert gifts(gm) == ["Chaos Armour", "Face of Khorne"]
    gm.champions.champion.reward.trigger()
    wizard = gm.dialog
    gm.enter("70")
    assert "Roll again" in wizard.card.text.text()
    gm.enter("64")
    assert "twice in succession" in wizard.bar.warning.text()


def test_back_and_reroll_leave_no_trace(gm, wizard):
    gm.enter("64")
    gm.enter()
    gm.click(wizard.back)
    gm.click(wizard.back)
    assert not wizard.back.isEnabled()
    gm.enter("64")
    gm.desk.random.seed(1)
    gm.click(wizard.reroll)
    assert [past.answer.total for past in wizard.sitting.exchanges if past.by_hand] == [
        D100.roll(Random(1)).total
    ]


def test_the_gm_chooses_which_skills_go(gm, wizard):
    gm.enter("64")
    gm.enter()
    gm.enter("1")
    options = wizard.stage.options
    options.setData(options.index(0, 0), Qt.CheckState.Unchecked, Qt.ItemDataRole.CheckStateRole)
    assert not offer(wizard, "These").isEnabled()
    last = options.index(options.rowCount() - 1, 0)
    options.setData(last, Qt.CheckState.Checked.value, Qt.ItemDataRole.CheckStateRole)
    gm.click(offer(wizard, "These"))
    gm.click(wizard.finish)
    assert "Dodge Blow" not in [skill.name for skill in gm.champion.standing.of_kind(Kind.SKILL)]


def test_cancel_changes_nothing(gm, wizard):
    before = gm.desk.campaign
    gm.click(wizard.play_out)
    gm.answers += [Button.Cancel, Button.Discard]
    gm.press(Qt.Key.Key_Escape)
    assert gm.dialog is wizard
    gm.press(Qt.Key.Key_Escape)
    assert (gm.dialog, gm.desk.campaign) == (None, before)


def test_eight_spawn_are_one_undo_step(gm, wizard):
    gm.enter("59")
    finish(gm, wizard)
    tree = gm.tree.model
    assert tree.rowCount(tree.index(0, 0)) == 8
    gm.menus.undo.trigger()
    assert tree.rowCount(tree.index(0, 0)) == 0


def test_companions_can_be_rolled_by_hand(gm, wizard):
    wizard.by_hand.setChecked(True)
    gm.enter("59")
    gm.enter()
    assert wizard.bar.prompt.text().startswith("Chaos Spawn: Roll on")


def test_enter_alone_carries_a_new_champion_through(gm):
    gm.start().champions.champion.new.trigger()
    gm.dialog.rewards.setValue(5)
    gm.dialog.wizard.setCurrentIndex(1)
    gm.click(gm.dialog.step_by_step)
    for _ in range(300):
        if gm.dialog is not None:
            gm.enter()
    assert gm.champion.standing.rewards == 7
    assert gm.desk.undo_stack.count() == 1


def test_a_gap_in_a_homebrew_table_is_said_and_can_be_rolled_past(gm, tmp_path):
    table = one_row_table('{ do = "add", stat = "T", amount = 1 }').replace('"1+"', '"50+"')
    gm.with_grald(
        "nurgle", [write_pack(tmp_path / "p", {homes.REWARDS: table})]
    ).champions.champion.reward.trigger()
    assert "gap" in gm.shell.notice.text()
    wizard = gm.dialog
    gm.enter("7")
    assert "falls on no row" in wizard.bar.warning.text()
    gm.enter("50")
    finish(gm, wizard)
    assert gm.champion.standing.value(Stat.T) == 6


@pytest.mark.parametrize(("number", "fate"), [(0, Fate.SPAWN), (1, Fate.DAEMON_PRINCE)])
def test_a_fate_from_the_menu(gm, number, fate):
    gm.with_grald().champions.champion.fates[number].trigger()
    finish(gm, gm.dialog)
    assert gm.champion.standing.fate is fate


def test_each_of_the_gms_gifts_adds_a_step_and_no_reward(gm):
    gm.with_grald()
    for each in gm.champions.champion.bestowals:
        steps = len(gm.champion.steps)
        each.trigger()
        finish(gm, gm.dialog)
        assert (len(gm.champion.steps), gm.champion.standing.rewards) == (steps + 1, 2)


def test_playing_out_starts_from_the_die_already_typed(gm, wizard):
    gm.type("64")
    finish(gm, wizard)
    assert gifts(gm)[-1] == "Strength"
