from random import Random

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.champions.enums import Fate
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.engine.dice import D100
from chaos_sheet.ui.widgets.messages import Button
from tests.helpers import one_row_table, write_pack


@pytest.fixture
def wizard(app):
    app.with_grald().champions.champion.reward.trigger()
    return app.dialog


def offer(wizard, text):
    return next(button for button in wizard.bar.buttons if button.text() == text)


def gifts(app):
    return [gift.name for gift in app.champion.state.of_kind(Kind.GIFT)]


def finish(app, wizard):
    if wizard.play_out.isEnabled():
        app.click(wizard.play_out)
    app.click(wizard.finish)


def times_named(wizard, name):
    shown = [label.text() for label in wizard.pane.findChildren(QLabel) if label.isVisible()]
    shown += [wizard.request_view.heading.text, wizard.bar.prompt.text()]
    return sum(name in text for text in shown)


def test_a_typed_roll_lights_its_row_and_its_table_is_named_once(app, wizard):
    assert times_named(wizard, "Chaos Rewards") == 1
    app.enter("64")
    assert times_named(wizard, "Chaos Rewards") == 1
    assert wizard.request_view.rows.lit.name == wizard.pane.card.name.text() == "Strength"
    assert wizard.pane.card.total.text() == "64"


def test_one_table_leads_straight_to_the_next_and_its_result_stays_in_view(app, wizard):
    app.enter("00")
    assert (wizard.pane.card.total.text(), wizard.pane.card.name.text()) == ("00", "The Eye of God")
    assert wizard.request_view.heading.text == "Weapon Forms"
    assert wizard.pane.card.origin.text() == "From Chaos Rewards"
    assert wizard.pane.card.geometry().bottom() < wizard.request_view.y()
    assert wizard.bar.entry.hasFocus() and wizard.reroll.isEnabled()
    assert "Favour of the Eye" in wizard.preview.events.model().index(0, 0).data()


def test_a_row_far_down_its_table_is_scrolled_into_view(app, wizard):
    app.enter("10")
    table = wizard.request_view.table
    names = [row.name for row in wizard.request_view.rows.rows]
    table.selectRow(names.index("Warty Skin"))
    table.scrollToTop()
    app.click(wizard.pick)
    assert wizard.request_view.rows.lit.name == "Warty Skin"
    assert table.viewport().rect().contains(table.visualRect(table.currentIndex()))


@pytest.mark.parametrize("typed", ["0", "101", "x"])
def test_an_impossible_value_is_refused_and_changes_nothing(app, wizard, typed):
    app.enter(typed)
    assert wizard.bar.warning.text() == f'D100 cannot show "{typed}".'
    assert (wizard.interactive_run.answered, wizard.bar.entry.text()) == ([], typed)


def test_picking_a_row_replaces_the_one_rolled(app, wizard):
    app.enter("59")
    wizard.request_view.table.selectRow(6)
    app.click(wizard.pick)
    finish(app, wizard)
    assert (gifts(app)[-1], app.champion.state.attributes) == ("Strength", 1)


def test_enter_in_the_table_picks_its_row(app, wizard):
    wizard.request_view.table.setFocus()
    wizard.request_view.table.selectRow(1)
    app.enter()
    assert wizard.bar.prompt.text() == "Does she accept Frenzy?"


def test_refusing_leads_to_the_gods_table_and_bars_the_next_refusal(app, wizard):
    app.enter("64")
    app.click(offer(wizard, "Refuse"))
    assert wizard.request_view.rows.table.id == "champions/gifts-khorne"
    app.enter("1")
    finish(app, wizard)
    assert gifts(app) == ["Chaos Armour", "Face of Khorne"]
    app.champions.champion.reward.trigger()
    wizard = app.dialog
    app.enter("70")
    assert "Roll again" in wizard.pane.card.text.text()
    app.enter("64")
    assert "twice in succession" in wizard.bar.warning.text()


def test_back_and_reroll_leave_no_trace(app, wizard):
    app.enter("64")
    app.enter()
    app.click(wizard.back)
    app.click(wizard.back)
    assert not wizard.back.isEnabled()
    app.enter("64")
    app.document.random.seed(1)
    app.click(wizard.reroll)
    assert [past.answer.total for past in wizard.interactive_run.answered if past.by_hand] == [
        D100.roll(Random(1)).total
    ]


def test_the_gm_chooses_which_skills_go(app, wizard):
    app.enter("64")
    app.enter()
    app.enter("1")
    options = wizard.request_view.options
    options.setData(options.index(0, 0), Qt.CheckState.Unchecked, Qt.ItemDataRole.CheckStateRole)
    assert not offer(wizard, "These").isEnabled()
    last = options.index(options.rowCount() - 1, 0)
    options.setData(last, Qt.CheckState.Checked.value, Qt.ItemDataRole.CheckStateRole)
    app.click(offer(wizard, "These"))
    app.click(wizard.finish)
    assert "Dodge Blow" not in [skill.name for skill in app.champion.state.of_kind(Kind.SKILL)]


def test_a_question_is_asked_in_one_place(app):
    app.start().champions.champion.new.trigger()
    app.click(app.dialog.step_by_step)
    wizard = app.dialog
    for _ in range(3):
        app.enter()
        app.click(wizard.back)
        question = wizard.bar.prompt.text()
        assert wizard.request_view.heading.text != question
        assert wizard.pane.card.isHidden() or wizard.pane.card.name.text() != question
        app.enter()


def test_cancel_changes_nothing(app, wizard):
    before = app.document.campaign
    app.click(wizard.play_out)
    app.answers += [Button.Cancel, Button.Discard]
    app.press(Qt.Key.Key_Escape)
    assert app.dialog is wizard
    app.press(Qt.Key.Key_Escape)
    assert (app.dialog, app.document.campaign) == (None, before)


def test_eight_spawn_are_one_undo_step(app, wizard):
    app.enter("59")
    finish(app, wizard)
    tree = app.tree.model
    assert tree.rowCount(tree.index(0, 0)) == 8
    app.menus.undo.trigger()
    assert tree.rowCount(tree.index(0, 0)) == 0


def test_companions_can_be_rolled_by_hand(app, wizard):
    wizard.by_hand.setChecked(True)
    app.enter("59")
    app.enter()
    assert wizard.bar.prompt.text().startswith("Chaos Spawn: Roll on")


def test_enter_alone_carries_a_new_champion_through(app):
    app.start().champions.champion.new.trigger()
    app.dialog.rewards.setValue(5)
    app.dialog.careers.wizard.setCurrentIndex(2)
    app.click(app.dialog.step_by_step)
    for _ in range(300):
        if app.dialog is not None:
            app.enter()
    assert app.champion.state.rewards == 7
    assert app.document.undo_stack.count() == 1


def test_a_gap_in_a_homebrew_table_is_said_and_can_be_rolled_past(app, tmp_path):
    table = one_row_table('{ do = "add", stat = "T", amount = 1 }').replace('"1+"', '"50+"')
    app.with_grald(
        "nurgle", [write_pack(tmp_path / "p", {table_ids.REWARDS: table})]
    ).champions.champion.reward.trigger()
    assert "gap" in app.window.notice.text()
    wizard = app.dialog
    app.enter("7")
    assert "falls on no row" in wizard.bar.warning.text()
    app.enter("50")
    finish(app, wizard)
    assert app.champion.state.value(Stat.T) == 6


def test_a_wizard_that_rolled_nothing_ends_with_its_last_answer(app):
    app.with_grald().champions.champion.fates[1].trigger()
    while app.dialog:
        assert app.dialog.bar.buttons
        app.enter()
    assert app.champion.state.fate is Fate.DAEMON_PRINCE


@pytest.mark.parametrize(("number", "fate"), [(0, Fate.SPAWN), (1, Fate.DAEMON_PRINCE)])
def test_a_fate_from_the_menu(app, number, fate):
    app.with_grald().champions.champion.fates[number].trigger()
    finish(app, app.dialog)
    assert app.champion.state.fate is fate


def test_each_of_the_gms_gifts_adds_a_step_and_no_reward(app):
    app.with_grald()
    for each in app.champions.champion.bestowals:
        steps = len(app.champion.steps)
        each.trigger()
        finish(app, app.dialog)
        assert (len(app.champion.steps), app.champion.state.rewards) == (steps + 1, 2)


def test_playing_out_starts_from_the_die_already_typed(app, wizard):
    app.type("64")
    finish(app, wizard)
    assert gifts(app)[-1] == "Strength"
