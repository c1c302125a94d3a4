"""The walk of docs/first-evening.md, and what was once in its way."""

from pathlib import Path

import pytest
from attrs import evolve
from pypdf import PdfReader
from PySide6.QtCore import QSize, QStandardPaths, Qt
from PySide6.QtGui import QFontMetrics

from chaos_sheet.controllers.play import rivals, worker
from chaos_sheet.domain.games.champions.fights import encounter
from chaos_sheet.domain.games.champions.sheets.titles import listing
from chaos_sheet.domain.wfrp.fight.balancing import Difficulty, Fit
from chaos_sheet.domain.wfrp.fight.estimate import estimate
from chaos_sheet.domain.wfrp.fight.model import Condition
from chaos_sheet.domain.wfrp.fight.record import FOES, PARTY
from chaos_sheet.domain.wfrp.fight_effects import Impairment
from chaos_sheet.ui import text_size, theme
from chaos_sheet.ui.shell.campaign_tree_view import title_for_width
from tests.domain.fights.helpers import PARTY_TEXT
from tests.helpers import ChampionDriver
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


def test_a_fight_with_one_side_says_how_to_add_the_other(app):
    app.with_grald().champions.fight.trigger()
    view = app.champions.fight_view
    app.press(Key.Key_Space)
    assert not view.one_side_note.isVisible()
    app.click(view.begin)
    assert view.one_side_note.isVisible() and not view.play_out.isEnabled()
    for control in (view.who, view.setup.panel.party.add_stock, view.who):
        app.click(control)
    assert view.play_out.isEnabled() and not view.one_side_note.isVisible()


def test_the_text_of_a_critical_is_shown_once_for_all_its_conditions(app):
    app.with_grald().champions.fight.trigger()
    view = app.champions.fight_view
    app.press(Key.Key_Space)
    app.click(view.begin)
    [grald] = view.fights.table().everyone
    names = ("Collapsed", "Bleeding")
    grald.set_conditions(tuple(Condition(Impairment(name=name), text="No arm.") for name in names))
    view.play.details.show_model(grald, app.champion)
    assert view.play.details.rules.model().index(0, 0).data() == "Collapsed, Bleeding  No arm."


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


def test_save_among_the_tables_asks_for_a_file_once_the_campaign_has_someone(app, tmp_path):
    app.start().menus.tables.trigger()
    app.press(Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    assert app.document.file is None
    app.adopt(ChampionDriver(app.document.library).lead("khorne", 1))
    app.menus.tables.trigger()
    app.paths.append(tmp_path / "rivals.toml")
    app.press(Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    assert (tmp_path / "rivals.toml").exists() and not app.document.unsaved


def test_files_go_to_the_home_folder_if_there_is_none_for_documents(app, monkeypatch, tmp_path):
    documents = tmp_path / "Documents"
    files = app.start().window.files
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda _: str(documents))
    assert files.folder == Path.home()
    documents.mkdir()
    assert files.folder == documents


def test_the_first_window_leaves_room_for_its_title_bar(app, monkeypatch):
    monkeypatch.setattr(text_size, "screen_size", lambda: QSize(1366, 728))
    assert app.start().window.size() == QSize(1280, 688)


def test_the_tree_drops_an_epithet_that_has_no_room(app):
    champion = evolve(app.with_grald().champion, epithet="of the Notched Axe")
    app.document.edit_subject("Rename", champion)
    line = listing(app.document.campaign, champion.id)
    width = QFontMetrics(theme.font()).horizontalAdvance(champion.full_name)
    assert title_for_width(line, theme.font(), width) == champion.full_name != "Grald"
    assert title_for_width(line, theme.font(), width - 1) == "Grald"
