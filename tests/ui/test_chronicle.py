"""The chronicle page."""

import pytest
from PySide6.QtCore import Qt

from chaos_sheet.domain.games.champions.commands import edits
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.ui.shell import chronicle_view
from tests.ui.audit import faults


@pytest.fixture
def view(app):
    app.with_grald().workspace.show_view("Chronicle")
    return app.workspace.views["Chronicle"]


def texts(view):
    return [sentence.text for sentence in view.list.sentences]


def test_hand_edits_show_when_unfolded_or_looked_for(app, view):
    app.document.run("Give", edits.Give(app.champion.id, Kind.TRAPPING, "Lucky tooth"))
    app.workspace.show_view("Chronicle")
    edit = "Grald's sheet was amended to add Lucky tooth."
    assert edit not in texts(view)
    view.unfold.click()
    assert texts(view)[-1] == edit
    view.unfold.click()
    app.type("lucky", into=view.words)
    assert texts(view) == [edit]


def test_a_longer_entry_keeps_its_lines_and_takes_a_day(app, view):
    app.click(view.add_long)
    assert not list(faults(app.dialog))
    assert not app.dialog.ok.isEnabled()
    app.dialog.text.setPlainText("Snow.\nThen wolves.")
    app.dialog.day.setValue(5)
    app.click(app.dialog.ok)
    assert view.list.items.rows[-1].plain.strip() == "Day 5\nSnow.\nThen wolves."
    app.menus.undo.trigger()
    assert app.document.campaign.records == ()


def test_earlier_sentences_come_when_asked_for(app, view, monkeypatch):
    monkeypatch.setattr(chronicle_view, "_SENTENCES_AT_A_TIME", 2)
    for number in range(5):
        app.document.add_record(f"Entry {number}.", ())
    app.type("entry", into=view.words)
    assert texts(view) == ["Entry 3.", "Entry 4."]
    view.list.setCurrentIndex(view.list.items.index(0, 0))
    view.list.setFocus()
    app.press(Qt.Key.Key_Return)
    assert texts(view) == ["Entry 1.", "Entry 2.", "Entry 3.", "Entry 4."]
