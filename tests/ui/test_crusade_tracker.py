import pytest
from attrs import evolve
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QApplication, QComboBox

from chaos_sheet.domain.games.crusade.conditions import Condition
from chaos_sheet.domain.games.crusade.results import GameRecord, Result
from tests.helpers import load_campaign
from tests.ui.audit import faults
from tests.ui.test_crusade import choose
from tests.ui.test_warbands import finish, pick, printed


@pytest.fixture
def plugin(app):
    app.start().window.resize(1280, 720)
    app.menus.examples["crusade"].trigger()
    plugin = app.window.plugins["crusade"]
    app.to_sheet()
    QApplication.processEvents()
    return plugin


def fill_the_table(plugin, rows):
    crusade = plugin.crusade
    fight = crusade.band.fight
    daemons = fight.daemons[:1] * (rows - len(crusade.band.models))
    plugin.document.edit_subject("Fill", evolve(crusade, tracked=evolve(fight, daemons=daemons)))
    QApplication.processEvents()


def places(app, *widgets):
    QApplication.processEvents()
    return [QRect(widget.mapTo(app.window, QPoint()), widget.size()) for widget in widgets]


def test_twenty_fit_in_a_small_window_and_nothing_moves_under_the_pointer(app, plugin):
    tracker = plugin.tracker
    panel = tracker.panel
    fill_the_table(plugin, 20)
    assert tracker.models.verticalScrollBar().maximum() == 0
    page, whole_tracker = places(app, plugin.page.viewport(), tracker)
    assert page.contains(whole_tracker)
    assert list(faults(app.window)) == []

    fill_the_table(plugin, 30)
    tracker.models.selectRow(15)
    controls = (tracker.models, panel.hit, panel.heal, panel.slain, panel.jammed, panel.earn)
    before = (places(app, *controls), tracker.models.rowViewportPosition(15))
    for control in (panel.conditions[Condition.STUNNED], panel.hit, panel.heal, panel.slain):
        control.setFocus()
        app.click(control)
        assert (places(app, *controls), tracker.models.rowViewportPosition(15)) == before
    assert (tracker.chosen.title, tracker.chosen.state) == ("Plaguebearer 9", "Fallen")


def test_conditions_by_key_are_saved_and_undone_and_leave_the_history_alone(app, plugin, tmp_path):
    tracker = plugin.tracker
    steps = plugin.crusade.steps
    choose(tracker.models, "Shooter (autogun) 2")
    card = " ".join(tracker.panel.card.toPlainText().split())
    assert card.startswith("Move: 6. Armour: 1. Melee: ◇◇◇. Autogun: ◇")
    tracker.models.setFocus()
    for key in (Qt.Key.Key_J, Qt.Key.Key_K):
        app.press(key)
    assert choose(tracker.models, "Shooter (autogun) 2")[2] == "Knocked out, jammed"
    assert tracker.panel.outcome.text() == "Shooter (autogun) 2 is knocked out."
    assert not tracker.panel.earn.isEnabled()
    assert plugin.crusade.steps == steps
    app.paths = [tmp_path / "game.toml"]
    app.menus.save.trigger()
    assert load_campaign(tmp_path / "game.toml") == app.document.campaign
    app.document.undo_stack.undo()
    assert tracker.chosen.state == "Jammed"
    assert not tracker.panel.conditions[Condition.KNOCKED_OUT].isChecked()
    app.click(tracker.panel.dice)
    assert app.dialog.whose.currentText().startswith("Shooter (autogun) 2: melee")


def test_a_game_keeps_its_opponent_and_result(app, plugin, tmp_path):
    plugin.end.trigger()
    assert list(faults(app.dialog)) == []
    pick(app.dialog.opponent, "The Unblinking")
    pick(app.dialog.outcome, "Won")
    app.click(app.dialog.ok)
    finish(app)
    rival = "The Unblinking Brotherhood"
    assert plugin.crusade.records[-1] == GameRecord(rival, Result.WON)
    assert plugin.results.text().endswith(f"Last opponent: {rival}.")
    assert "Game 4 won against" in printed(app, tmp_path / "sheet.pdf")
    plugin.begin.trigger()
    app.press(Qt.Key.Key_Tab)
    app.enter("<b>Orks")
    assert plugin.tracker.title.text() == "Game 5 against <b>Orks"
    plugin.end.trigger()
    assert app.dialog.opponent.currentText() == "<b>Orks"


def test_the_keys_go_to_the_list_as_a_game_begins_and_to_the_result_as_it_ends(app, plugin):
    plugin.roll.trigger()
    if app.dialog:
        finish(app)
    plugin.begin.trigger()
    _, opponent = app.dialog.findChildren(QComboBox)
    opponent.setEditText("The Grey Watch")
    app.click(app.dialog.ok)
    assert app.window.focusWidget() is plugin.tracker.models
    plugin.end.trigger()
    assert app.dialog.focusWidget() is app.dialog.outcome
