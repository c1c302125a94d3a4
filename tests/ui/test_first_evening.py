"""The walk of docs/first-evening.md, and what was once in its way."""

import pytest
from attrs import evolve
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from chaos_sheet.controllers.play import rivals, worker
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.sheets.titles import listing
from chaos_sheet.domain.wfrp.fight.balancing import Difficulty, Fit
from chaos_sheet.domain.wfrp.fight.estimate import estimate
from chaos_sheet.domain.wfrp.fight.record import FOES, PARTY
from chaos_sheet.ui import theme
from chaos_sheet.ui.shell.campaign_tree_view import title_for_width
from tests.domain.fights.helpers import PARTY_TEXT
from tests.ui.audit import faults

Key = Qt.Key


@pytest.fixture
def chances(monkeypatch):
    """The party's chance against each warband that is tried, in place of playing the fights."""
    scripted = []
    monkeypatch.setattr(worker, "wait_for", lambda *_: Fit(0, scripted.pop(0)))
    return scripted


def test_three_rivals_reach_paper_in_five_presses(app, chances, tmp_path):
    chances += [0.1, 0.65, 0.6, 1, 0.7]
    app.start().enter()
    assert list(faults(app.dialog)) == []
    app.enter()
    app.enter()
    champions = app.document.campaign.under(None)
    assert len({champion.god.id for champion in champions}) == len(champions) == 3
    assert not chances and app.document.undo_stack.count() == 1
    app.press(Key.Key_P, Qt.KeyboardModifier.ControlModifier)
    app.paths.append(tmp_path / "tonight.pdf")
    app.click(app.dialog.pdf_button)
    text = "".join(page.extract_text() for page in PdfReader(tmp_path / "tonight.pdf").pages)
    assert all(champion.name in text for champion in champions)


def test_a_rival_suits_the_party_with_his_whole_warband(app):
    party = app.start().champions.adviser.party()
    rival = rivals.roll_rival(app.document, party, Difficulty.EASY, lambda: None)
    foes = encounter.fighters_of(rivals.warband_of(rival.outcome))
    assert 0.75 < estimate(encounter.fighters_of(party), foes, 150, seed=5).chance < 1


def test_an_unticked_rival_is_replaced_and_a_miss_is_named(app, chances, monkeypatch):
    chances += [0.65] * 3
    app.start().champions.champion.rivals.trigger()
    dialog = app.dialog
    app.click(dialog.roll)
    first, _, third = dialog.candidates
    assert not dialog.note.isVisible()
    dialog.list.items.toggled.emit(1, False)
    monkeypatch.setattr(rivals, "_MOST_ATTEMPTS", 2)
    monkeypatch.setattr(rivals, "_ATTEMPTS_AT_ANOTHER_GOD", 0)
    chances += [0.1, 0.2]
    app.click(dialog.roll)
    *kept, newcomer = dialog.candidates
    assert kept == [first, third]
    assert dialog.note.isVisible() and rivals.champion_of(newcomer).name in dialog.note.text()
    app.click(dialog.ok)


def test_the_party_is_pasted_without_leaving_the_rivals(app):
    app.start().champions.champion.rivals.trigger()
    dialog = app.dialog
    app.click(dialog.party.paste)
    app.dialog.text.setPlainText(PARTY_TEXT)
    app.dialog.confirm()
    assert app.dialog is dialog and not dialog.party.isVisible()
    assert "Otto Brandt" in dialog.players.text()
    dialog.reject()


@pytest.mark.parametrize("is_pasted", [True, False])
def test_a_party_that_is_added_at_the_fight_joins_it(app, is_pasted):
    app.with_grald().champions.fight.trigger()
    view = app.champions.fight_view
    app.press(Key.Key_Space)
    if is_pasted:
        app.click(view.setup.panel.party.paste)
        app.dialog.text.setPlainText(PARTY_TEXT)
        app.dialog.confirm()
    else:
        app.click(view.setup.panel.party.add_stock)
    sides = [len(encounter.side_of(app.document.campaign, side)) for side in (PARTY, FOES)]
    assert sides == [4, 1]
    assert view.isVisible() and not view.setup.panel.party.isVisible()


def test_a_fight_with_one_side_cannot_be_played_out(app):
    app.with_grald().champions.fight.trigger()
    app.press(Key.Key_Space)
    app.click(app.champions.fight_view.begin)
    assert not app.champions.fight_view.play_out.isEnabled()


def test_enter_ends_a_fight_that_was_played_out(app):
    app.with_grald().champions.fight.trigger()
    view = app.champions.fight_view
    app.press(Key.Key_Space)
    for control in (view.setup.panel.party.add_stock, view.begin, view.play_out):
        app.click(control)
    app.enter()
    assert app.dialog.windowTitle() == "Record a battle"
    app.dialog.done(0)


def test_a_new_table_is_typed_straight_in_and_rolled(app):
    tables = app.start().window.tables
    tables.new.trigger()
    app.enter("Omens")
    names = ["Crows", "Frost", "Bells", "Smoke", "Wolves", "Silence"]
    for name in names:
        app.type(name[0])
        app.enter(name[1:])
    assert [row.name for row in tables.screen.file.entries] == names
    app.click(tables.screen.editor.roll)
    assert tables.roller.log.model().index(0, 0).data().split()[0] in names
    tables.roller.close()


def test_the_tree_drops_an_epithet_that_has_no_room(app):
    champion = evolve(app.with_grald().champion, epithet="of the Notched Axe")
    app.document.edit_subject("Rename", champion)
    line = listing(app.document.campaign, champion.id)
    width = QFontMetrics(theme.font()).horizontalAdvance(champion.full_name)
    assert title_for_width(line, theme.font(), width) == champion.full_name != "Grald"
    assert title_for_width(line, theme.font(), width - 1) == "Grald"
