import os

import pytest
from PySide6.QtCore import Qt

from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.wfrp.profile import Stat
from chaos_sheet.file_names import file_stem
from chaos_sheet.ui.widgets.messages import Button
from tests.helpers import load_campaign, rolled, save_campaign


def test_a_failed_save_is_reported_and_the_edit_stays_unsaved(app, saved, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    app.start(saved).type("!", into=app.page.header.name)
    app.answers.append(Button.Ok)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        app.menus.save.trigger()
    assert "No space left" in app.messages[0]
    assert (app.window.isWindowModified(), app.window.status.text()) == (True, "Unsaved changes")
    assert app.start().champion.name == "Grald"


@pytest.mark.parametrize("content", [b"", b"\0" * 99, b'format = 1\nname = "Gra', b"format = 7"])
def test_a_bad_last_file_stops_nothing(app, saved, content):
    bad = saved.with_name("bad.toml")
    bad.write_bytes(content)
    Preferences().add_recent(bad)
    app.answers += [Button.Ok, Button.Ok]
    app.start().window.files.open(saved)
    app.paths.append(bad)
    app.menus.open.trigger()
    assert all(str(bad) in message for message in app.messages)
    assert (app.champion.name, app.document.file.path, bad.read_bytes()) == (
        "Grald",
        saved,
        content,
    )


@pytest.mark.parametrize(
    ("answer", "closed", "name"),
    [
        (Button.Cancel, False, "Grald"),
        (Button.Discard, True, "Grald"),
        (Button.Save, True, "!Grald"),
    ],
)
def test_closing_asks_about_unsaved_work(app, saved, answer, closed, name):
    app.start(saved).type("!", into=app.page.header.name)
    app.answers.append(answer)
    assert app.window.close() is closed
    assert load_campaign(saved).subjects["grald-1"].name == name


def test_backing_out_of_the_save_keeps_the_campaign_open(app):
    app.with_grald()
    app.answers.append(Button.Save)
    app.paths.append(None)
    app.menus.new.trigger()
    assert app.champion.name == "Grald"


def test_saving_takes_the_cell_still_being_typed_in(app, saved):
    app.start(saved).edit_cell(app.page.profile, 1, 1)
    app.type("77")
    app.press(Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    assert load_campaign(saved).subjects["grald-1"].profile[Stat.WS] == 77


def test_someone_elses_change_is_not_overwritten(app, saved):
    app.start(saved).type("!", into=app.page.header.name)
    theirs = rolled(2).campaign
    save_campaign(theirs, saved)
    app.answers.append(Button.Save)
    app.paths.append(saved.with_name("mine.toml"))
    app.menus.save.trigger()
    assert (load_campaign(saved), load_campaign(saved.with_name("mine.toml"))) == (
        theirs,
        app.document.campaign,
    )


def test_save_as_and_recent_files(app, saved):
    copy = saved.with_name("R&D.toml")
    app.paths.append(copy)
    app.start(saved).menus.save_as.trigger()
    app.menus.new.trigger()
    app.window.files.fill_recent(app.menus.recent)
    assert [each.text() for each in app.menus.recent.actions()] == [
        str(copy).replace("&", "&&"),
        str(saved),
    ]
    app.menus.recent.actions()[1].trigger()
    assert app.document.file.path == saved


@pytest.mark.parametrize(
    ("name", "stem"), [("../Grald: the <Red>?", "Grald the Red"), ("..", "Untitled")]
)
def test_a_name_makes_a_safe_file_name(name, stem):
    assert file_stem(name) == stem
