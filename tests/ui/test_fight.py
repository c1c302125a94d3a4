"""The fight screen, the threat, and people, in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.wfrp.fight.record import FOES, PARTY
from chaos_sheet.ui import theme
from chaos_sheet.ui.games.champions.fight.log_view import LogView
from chaos_sheet.ui.widgets.messages import Button
from tests.domain.fights.helpers import PARTY_TEXT, add_party
from tests.helpers import ChampionDriver, load_campaign, save_campaign
from tests.ui import audit

Key = Qt.Key
WORKER = 20_000
"""Milliseconds to wait for the worker process, which has to start."""


@pytest.fixture
def view(app):
    """The fight screen, in a campaign with four player characters, and Grald with 8 Beastmen."""
    app.start().window.resize(1280, 680)
    driver = ChampionDriver(app.document.library).lead("khorne", 1, name="Grald")
    app.adopt(driver)
    app.document.run("Party", add_party())
    app.press(Key.Key_G, Qt.KeyboardModifier.ControlModifier)
    return app.champions.fight_view


@pytest.fixture
def play(app, view):
    tick_grald(app)
    app.click(view.begin)
    return view.play


def tick_grald(app):
    for key in (Key.Key_End, Key.Key_Space):
        app.press(key)


def model(view, name):
    return next(one for one in view.fights.table().everyone if one.name == name)


def keys(app, text, *then):
    """Types each letter to whatever has the focus by then."""
    for letter in text:
        app.type(letter)
    for key in then:
        app.press(key)


def until(condition, most=60):
    for _ in range(most):
        if condition():
            return
        yield
    pytest.fail("It never came to that.")


def go_to_turn_of(app, view, name):
    for _ in until(lambda: name in view.heading.text):
        keys(app, "n")


def select(app, play, name):
    app.press(Key.Key_Home, Qt.KeyboardModifier.ControlModifier)
    for _ in until(lambda: name in play.details.heading.text):
        app.press(Key.Key_Down)


def finished(app, threat):
    app.qtbot.waitUntil(lambda: threat.is_finished, timeout=WORKER)
    return threat.estimate


def test_ticking_a_champion_brings_his_retinue_and_the_party_and_shows_the_threat(app, view):
    tick_grald(app)
    panel = view.setup.panel
    assert len(encounter.side_of(app.document.campaign, PARTY)) == 4
    whole = finished(app, panel.threat)
    assert whole.runs == 1000 and f"wins {whole.chance:.0%}" in panel.estimate.text()
    app.press(Key.Key_Down)
    view.setup.how_many.setValue(1)
    assert len(encounter.side_of(app.document.campaign, FOES)) == 2
    assert finished(app, panel.threat).chance > whole.chance
    app.menus.undo.trigger()
    assert panel.threat.estimate is whole


def test_a_champion_can_fight_beside_the_party(app, view):
    tick_grald(app)
    app.type("The p", into=view.setup.side)
    assert not encounter.side_of(app.document.campaign, FOES)


def test_with_no_party_a_stock_one_is_used_and_remembered(app):
    app.with_grald().champions.fight.trigger()
    app.press(Key.Key_Space)
    panel = app.champions.fight_view.setup.panel
    assert panel.party.stock_size.isVisible() and len(panel.threat.party) == 4
    panel.party.stock_size.setValue(2)
    assert len(panel.threat.party) == app.champions.adviser.stock_size == 2


def test_a_fight_for_my_party_picks_part_of_a_retinue(app, view):
    app.press(Key.Key_End)
    sizes = []
    for level in ("Easy", "Deadly"):
        view.setup.panel.difficulty.setCurrentText(level)
        app.click(view.setup.panel.fit)
        sizes.append(len(encounter.side_of(app.document.campaign, FOES)))
    assert 1 <= sizes[0] < sizes[1]


def test_a_fight_for_my_party_rolls_a_champion_in_one_undo_step(app, view):
    before = app.document.campaign
    app.click(view.setup.panel.roll)
    champion, *_ = encounter.side_of(app.document.campaign, FOES)
    assert champion.is_champion and champion.id not in before.subjects
    assert view.isVisible()
    assert 0.45 < finished(app, view.setup.panel.threat).chance < 0.85
    app.menus.undo.trigger()
    assert app.document.campaign == before


def test_a_players_hit_is_a_letter_a_number_and_enter(app, view, play):
    assert view.heading.text == "Round 1: Liesl Kranz"
    select(app, play, "Grald")
    before = model(view, "Grald")
    keys(app, "h9")
    assert play.prompt.text() == "Grald takes 9 to the head, less T and armour."
    app.press(Key.Key_Return)
    taken = 9 - before.fighter.profile["T"] - before.armour("head")
    assert model(view, "Grald").wounds == before.wounds - taken
    assert "Grald is hit by Liesl Kranz" in play.log.toPlainText()
    assert app.focus is play.order
    app.press(Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert model(view, "Grald").wounds == before.wounds
    assert play.log.toPlainText() == "Round 1"


def test_one_model_of_a_unit_is_picked_with_the_arrows_or_the_pointer(app, view, play):
    unit = next(row for row in play.order.order.rows if len(row.models) > 2)
    select(app, play, unit.name)
    for _ in range(2):
        app.press(Key.Key_Right)
    keys(app, "w2", Key.Key_Return)
    assert model(view, f"{unit.name} 2").wounds == unit.models[0].wounds - 2
    cell = play.order.visualRect(play.order.currentIndex().siblingAtColumn(2))
    at = play.order.box_of(cell, 2).center()
    app.qtbot.mouseClick(play.order.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert play.details.heading.text == f"{unit.name} 3"


def test_an_attack_takes_a_target_a_charge_and_typed_dice(app, view, play):
    go_to_turn_of(app, view, "Grald")
    select(app, play, "Orlo")
    keys(app, "c")
    assert play.prompt.text().endswith("at Orlo.")
    keys(app, "10")
    assert play.prompt.text().endswith("10 for the hit. Next is D6 for damage.")
    keys(app, " 7", Key.Key_Return)
    assert "cannot show 7" in play.prompt.text()
    app.press(Key.Key_Backspace)
    keys(app, "1 99", Key.Key_Return)
    assert "at Orlo" in view.fights.fight.log[-1]
    assert "(charging +10), hits. Head: 1 (D6)" in view.fights.fight.log[-2]
    assert play.go.text().startswith("Next turn")


def test_a_spell_is_chosen_and_cast_by_keys(app, view, play):
    go_to_turn_of(app, view, "Orlo")
    for _ in until(lambda: play.bar.spell):
        keys(app, "r")
    app.press(Key.Key_Return)
    assert model(view, "Orlo").magic_points == 17


def test_clicking_a_characteristic_tests_it(app, view, play):
    select(app, play, "Grimni")
    profile = play.details.profile
    at = profile.visualRect(profile.model().index(0, 11)).center()
    app.qtbot.mouseClick(profile.viewport(), Qt.MouseButton.LeftButton, pos=at)
    assert "Grimni tests Cl" in view.fights.fight.log[-1] and "against 60" in play.log.toPlainText()


def test_the_latest_lines_of_the_log_are_shaded_to_suit_the_theme(qtbot):
    log = LogView()
    qtbot.addWidget(log)
    log.show_lines(["Round 1"])
    log.show_lines(["Round 1", "Grald misses."])
    for choice in ("dark", "light"):
        theme.apply_theme(choice, styled=False)
        QApplication.processEvents()
        [marked] = log.extraSelections()
        assert marked.cursor.selectedText() == "Grald misses."
        assert marked.format.background().color() == theme.colour("selected")


def test_the_gm_overrules_wounds_and_conditions(app, view, play):
    select(app, play, "Grimni")
    keys(app, "o")
    assert not list(audit.faults(app.dialog))
    app.dialog.wounds.setValue(2)
    app.dialog.leaves.setCurrentText("Out of the fight")
    app.enter("<b>Fled", into=app.dialog.name)
    grimni = model(view, "Grimni")
    assert (grimni.wounds, grimni.is_down, grimni.has("<b>Fled")) == (2, True, True)
    assert "<b>Fled" in play.log.toPlainText()
    keys(app, "o")
    app.dialog.conditions.items.toggled.emit(0, False)
    app.click(app.dialog.ok)
    assert not model(view, "Grimni").is_down


def test_someone_leaves_in_the_middle_of_the_fight(app, view, play):
    go_to_turn_of(app, view, "Otto")
    app.click(view.who)
    app.press(Key.Key_Home)
    app.press(Key.Key_Space)
    app.click(view.who)
    assert "Otto Brandt" not in [row.name for row in play.order.order.rows]
    app.press(Key.Key_Return)
    assert view.heading.text == "Round 1: Grald"


def test_a_saved_fight_is_carried_on(app, view, play, tmp_path):
    go_to_turn_of(app, view, "Round 2")
    keys(app, "w3", Key.Key_Return)
    save_campaign(app.document.campaign, tmp_path / "fight.toml")
    shown = (view.heading.text, play.log.toPlainText())
    app.start().document.commit("Load", Outcome(load_campaign(tmp_path / "fight.toml"), ""))
    app.workspace.go_to(app.document.campaign.under(None)[0].id)
    assert app.champions.fight.text() == "&Fight: round 2"
    app.champions.fight.trigger()
    again = app.champions.fight_view
    assert (again.heading.text, again.play.log.toPlainText()) == shown


def test_a_whole_fight_is_run_with_enter_and_recorded(app, view, play):
    for _ in until(lambda: app.dialog, 300):
        if play.prompt.text().endswith("the player rolls."):
            keys(app, "b12", Key.Key_Return)
        app.press(Key.Key_Return)
    form = app.dialog
    assert len(form.forms) == 5 and form.winner.currentData() in ("A", "B")
    assert form.account.text().startswith(f"It took {view.fights.fight.round} rounds.")
    app.click(form.ok)
    for _ in until(lambda: app.dialog is None):
        app.press(Key.Key_Return)
    assert not view.fights.fight.combatants
    assert "It took" in app.document.campaign.records[-1].text


def test_print_offers_the_fight_sheet_which_is_one_page(app, view, play):
    app.menus.print.trigger()
    dialog = app.dialog
    app.qtbot.waitUntil(lambda: dialog.is_laid_out)
    assert (dialog.kind.currentText(), len(dialog.job.pages)) == ("Fight sheet", 1)


def test_a_champions_page_says_how_dangerous_he_is_on_request(app, view):
    app.workspace.go_to(app.document.campaign.under(None)[0].id)
    note = app.page.danger
    assert not note.isVisible()
    note.ask.click()
    # As a dialog does that asks for other threats, or for none.
    app.champions.adviser.threats.ask([])
    items = note.list.items
    app.qtbot.waitUntil(lambda: all("%" in item.plain for item in items.rows[:2]), timeout=WORKER)
    assert items.rows[0].plain.startswith("Alone: The party wins")
    assert items.rows[1].plain.startswith("With the retinue of")
    app.workspace.go_to(app.document.campaign.under(None)[1].id)
    assert not (note.isVisible() or note.ask.isVisible())


def test_roll_several_weighs_its_candidates_on_request(app):
    app.start().champions.champion.new.trigger()
    app.click(app.dialog.several)
    dialog = app.dialog
    app.click(dialog.danger)
    items = dialog.list.items
    words = "a stock party of 4 (seasoned) wins"
    app.qtbot.waitUntil(lambda: all(words in item.plain for item in items.rows), timeout=WORKER)


def test_pasted_stat_blocks_are_shown_as_read_and_added(app):
    app.start().champions.champion.paste.trigger()
    dialog = app.dialog
    dialog.text.setPlainText(f"{PARTY_TEXT}Alignment: Neutral")
    app.qtbot.waitUntil(dialog.ok.isEnabled)
    assert (
        "Not used, but kept in the notes: Alignment: Neutral" in dialog.preview.items.rows[3].plain
    )
    app.click(dialog.ok)
    assert len(encounter.party(app.document.campaign)) == 4


def test_a_typed_player_character_is_added_and_falls_to_chaos(app):
    app.start().champions.champion.new_person.trigger()
    app.enter("Otto")
    assert app.champion.is_player and not app.champions.champion.reward.isEnabled()
    app.champions.champion.fall.trigger()
    for _ in until(lambda: app.dialog is None):
        app.press(Key.Key_Return)
    assert app.champion.is_champion
    app.menus.undo.trigger()
    assert app.champion.is_player


def test_both_pages_pass_the_audit(app, view, play):
    assert not list(audit.faults(app.window))
    app.click(view.who)
    assert not list(audit.faults(app.window))


def test_a_profile_is_typed_with_tab_between_its_figures(app):
    app.start().champions.champion.new_person.trigger()
    app.dialog.profile_fields.profile.setFocus(Qt.FocusReason.TabFocusReason)
    for figure in ("5", "51", "35"):
        keys(app, figure, Key.Key_Tab)
    app.click(app.dialog.ok)
    assert [app.champion.profile[stat] for stat in ("M", "WS", "BS")] == [5, 51, 35]


def test_an_injury_is_deleted_from_the_sheet_and_healing_leaves_it(app, view, play):
    select(app, play, "Orlo")
    keys(app, "a18 1", Key.Key_Return)
    app.click(view.end)
    app.click(app.dialog.ok)
    for _ in until(lambda: app.dialog is None):
        app.press(Key.Key_Return)
    app.workspace.go_to(app.document.campaign.under(None)[-1].id)
    injuries = app.page.sections["injuries"].list
    assert len(injuries.items.rows) == 2
    app.champions.champion.heal.trigger()
    [injury] = injuries.items.rows
    assert "Wounded" not in injury.plain
    injuries.setFocus()
    injuries.setCurrentIndex(injuries.items.index(0, 0))
    app.press(Key.Key_Delete)
    assert not app.champion.fighter.injuries


def test_when_a_player_kills_his_foe_the_next_is_highlighted(app, view, play):
    [first] = play.order.selected
    keys(app, "b40 99", Key.Key_Return)
    [second] = play.order.selected
    assert model(view, first.name).is_down and second.side == FOES and not second.is_down


def test_a_visit_to_the_fight_leaves_the_panes_beside_a_sheet_as_they_were(app, view, play):
    app.champions.fight.trigger()
    assert not list(audit.faults(app.window))


def test_a_fight_is_carried_on_after_a_crash(app, view, play):
    keys(app, "w3", Key.Key_Return)
    fight = view.fights.fight
    app.kill()
    app.answers = [Button.Yes]
    assert encounter.fight_of(app.start().document.campaign) == fight


def test_the_log_keeps_its_latest_line_in_view_when_it_shrinks(qtbot):
    log = LogView()
    qtbot.addWidget(log)
    log.resize(300, 400)
    log.show()
    log.show_lines([f"Blow {number}" for number in range(10)])
    log.resize(300, 80)
    assert log.verticalScrollBar().value() == log.verticalScrollBar().maximum() > 0
