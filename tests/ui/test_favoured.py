import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import QApplication

from chaos_sheet.domain.games.favoured.rules import NewSeries
from tests.ui.audit import faults
from tests.ui.test_warbands import printed

OGRE_SEED = 56
"""Dice that give heads and an ogre, and then a win and plain loot."""


def search(tracker, wood):
    menu = tracker.forest.woods[wood - 1].menu()
    menu.aboutToShow.emit()
    menu.actions()[0].trigger()


def cells(table):
    return [[figure.value for figure in row] for row in table.figures.rows]


@pytest.fixture
def tracker(app):
    app.start().document.run("New series", NewSeries(("Grald", "Ulf")))
    app.window.resize(1280, 680)
    return app.window.plugins["favoured"].tracker


def test_a_search_is_a_wood_a_hero_and_one_enter(app, tracker):
    app.document.random.seed(OGRE_SEED)
    search(tracker, 5)
    assert cells(tracker.challenge.rolls) == [
        ["Grald", "First", "3+", "3+", "4+", "–"],
        ["Ogre", "Second", "5+", "4+", "–", "–"],
    ]
    assert [row[0] for row in cells(tracker.challenge.profiles)] == ["Grald", "Ogre"]
    assert not (tracker.forest.isVisible() or tracker.next_turn.isEnabled())
    app.enter()
    assert app.dialog is None and tracker.forest.isVisible()
    assert "Grald slays the Ogre. The loot:" in tracker.latest.text()
    after = app.document.campaign
    app.enter()
    assert app.document.campaign is after
    assert not list(faults(app.window))
    app.menus.undo.trigger()
    app.qtbot.wait(1)
    assert tracker.challenge.isVisible() and not list(faults(app.window))


def test_a_challenge_fought_on_the_table_asks_only_for_the_wounds(app, tracker):
    app.document.random.seed(OGRE_SEED)
    search(tracker, 1)
    next(end for end in tracker.challenge.endings.actions() if end.text() == "He flees").trigger()
    app.click(app.dialog.bar.buttons[2])
    app.click(app.dialog.bar.buttons[1])
    assert app.dialog is None
    assert (tracker.heroes[0].wounds.value(), tracker.heroes[0].wounds_left.value()) == (2, 1)


def test_typed_rounds_are_kept_one_by_one_and_a_choice_goes_on_in_the_wizard(app, tracker):
    app.document.random.seed(OGRE_SEED)
    search(tracker, 1)
    tracker.own_dice.click()
    challenge = tracker.challenge
    app.click(challenge.fight)
    for typed in ("2", "1 1 1 1", "1 1 1", "1", "2"):
        app.enter(typed)
    assert challenge.dice.prompt.text() == "Grald hits on 3+ (4D6)"
    app.press(Qt.Key.Key_Escape)
    assert challenge.title.text().endswith("round 2") and app.focus is challenge.fight
    for typed in ("", "2", "6 6 6 6", "6 6 6 6", "6"):
        app.enter(typed)
    assert app.dialog.interactive_run.pending.prompt == "Which item does he take?"
    app.click(app.dialog.play_out)
    app.click(app.dialog.finish)
    assert tracker.forest.isVisible() and app.champion.clash.heroes[0].finds


def test_beating_a_champion_is_two_clicks(app, tracker):
    app.document.random.seed(0)
    menu = tracker.heroes[1].champion_wounds
    next(choice for choice in menu.actions() if choice.text() == "He caused 2 wounds").trigger()
    assert app.dialog is None and tracker.heroes[1].wounds.value() == 2
    assert "The Eye:" in tracker.latest.text()


def test_the_outcome_is_not_repeated_under_the_header(app, tracker):
    app.click(tracker.score)
    assert tracker.latest.text() == app.champion.clash.outcome
    assert tracker.latest.isHidden()


def test_a_mark_and_wounds_are_set_undone_and_printed(app, tracker, tmp_path):
    panel = tracker.heroes[1]
    panel.mark.setFocus()
    app.press(Qt.Key.Key_End)
    panel.wounds_left.setValue(0)
    assert (panel.name.text(), tracker.turn.text()) == ("Ulf (slain)", "Game 1 is over")
    app.menus.undo.trigger()
    panel.wounds_left.setValue(1)
    text = printed(app, tmp_path / "aid.pdf")
    assert all(words in text for words in ("Wounds left: 1", "Ward: 6+", "Mark: Tzeentch"))


def test_favoured_from_the_first_search_to_the_next_game_and_a_pdf(app, tmp_path):
    favoured = app.start().window.plugins["favoured"]
    favoured.new.trigger()
    app.type("Grald")
    app.press(Qt.Key.Key_Return)
    tracker, wood = favoured.tracker, favoured.tracker.forest.woods[2]
    tracker.own_dice.click()
    search(tracker, 3)
    for typed in ("2", "4", ""):
        app.enter(typed)
    app.click(tracker.challenge.fight)
    for typed in ("8", "3 3 3 1", "3 3 3", "4"):
        assert app.dialog is None
        app.enter(typed)
    assert app.dialog is None and not wood.isEnabled()
    assert "25 of 50 points · Bonus: 130" in tracker.heroes[0].items.text()
    app.click(tracker.next_turn)
    tracker.heroes[1].wounds.setValue(4)
    app.document.save(tmp_path / "c.toml")

    tracker = app.start(tmp_path / "c.toml").window.plugins["favoured"].tracker
    assert ("turn 2 of 8" in tracker.turn.text(), tracker.heroes[1].wounds.value()) == (True, 4)
    assert "Items: Helm of Many Eyes" in printed(app, tmp_path / "aid.pdf")
    tracker.heroes[0].points.setValue(411)
    assert "Grald triumphs, 541 to 40" in tracker.verdict.text()
    tracker.own_dice.click()
    app.click(tracker.score)
    app.click(app.dialog.play_out)
    app.click(app.dialog.finish)
    app.click(tracker.next_game)
    app.press(Qt.Key.Key_Return)
    app.enter("Vael")
    clash = app.champion.clash
    assert (clash.number, clash.heroes[1].name, len(clash.heroes[0].finds)) == (2, "Vael", 1)
    app.menus.undo.trigger()
    assert tracker.next_game.isVisible()


def test_the_trackers_points_are_part_of_the_campaign_and_deaf_to_the_wheel(app):
    app.start().workspace.show_view("Chronicle")
    favoured = app.window.plugins["favoured"]
    favoured.new.trigger()
    app.click(app.dialog.ok)
    assert favoured.page.isVisible()
    box = favoured.tracker.heroes[0].points
    box.setValue(400)
    where, notch = QPointF(5, 5), QPoint(0, 120)
    keys = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier
    wheel = QWheelEvent(where, where, notch, notch, *keys, Qt.ScrollPhase.NoScrollPhase, False)
    QApplication.sendEvent(box, wheel)
    assert app.champion.clash.heroes[0].points == 400
    app.document.undo_stack.undo()
    assert box.value() == 0
