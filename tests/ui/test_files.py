import os

import pytest
from PySide6.QtCore import Qt

from chaos_sheet.controllers.campaign_file import file_stem
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.champions.profile import Stat
from chaos_sheet.ui.widgets.messages import Button
from tests.support import load_campaign, rolled, save_campaign


def test_a_failed_save_is_reported_and_the_edit_stays_unsaved(gm, saved, monkeypatch):
    def full_disk(_):
        raise OSError(28, "No space left on device")

    gm.start(saved).type("!", into=gm.page.header.name)
    gm.answers.append(Button.Ok)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        gm.menus.save.trigger()
    assert "No space left" in gm.messages[0]
    assert (gm.window.isWindowModified(), gm.shell.status.text()) == (True, "Unsaved changes")
    assert gm.start().champion.name == "Grald"


@pytest.mark.parametrize("content", [b"", b"\0" * 99, b'format = 1\nname = "Gra', b"format = 7"])
def test_a_bad_last_file_stops_nothing(gm, saved, content):
    bad = saved.with_name("bad.toml")
    bad.write_bytes(content)
    Preferences().add_recent(bad)
    gm.answers += [Button.Ok, Button.Ok]
    gm.start().shell.files.open(saved)
    gm.paths.append(bad)
    gm.menus.open.trigger()
    assert all(str(bad) in message for message in gm.messages)
    assert (gm.champion.name, gm.desk.file.path, bad.read_bytes()) == ("Grald", saved, content)


@pytest.mark.parametrize(
    ("answer", "closed", "name"),
    [
        (Button.Cancel, False, "Grald"),
        (Button.Discard, True, "Grald"),
        (Button.Save, True, "!Grald"),
    ],
)
def test_closing_asks_about_unsaved_work(gm, saved, answer, closed, name):
    gm.start(saved).type("!", into=gm.page.header.name)
    gm.answers.append(answer)
    assert gm.window.close() is closed
    assert load_campaign(saved).subjects["grald-1"].name == name


def test_backing_out_of_the_save_keeps_the_campaign_open(gm):
    gm.with_grald()
    gm.answers.append(Button.Save)
    gm.paths.append(None)
    gm.menus.new.trigger()
    assert gm.champion.name == "Grald"


def test_saving_takes_the_cell_still_being_typed_in(gm, saved):
    gm.start(saved).edit_cell(gm.page.profile, 1, 1)
    gm.type("77")
    gm.press(Qt.Key.Key_S, Qt.KeyboardModifier.ControlModifier)
    assert load_campaign(saved).subjects["grald-1"].profile[Stat.WS] == 77


def test_someone_elses_change_is_not_overwritten(gm, saved):
    gm.start(saved).type("!", into=gm.page.header.name)
    theirs = rolled(2).campaign
    save_campaign(theirs, saved)
    gm.answers.append(Button.Save)
    gm.paths.append(saved.with_name("mine.toml"))
    gm.menus.save.trigger()
    assert (load_campaign(saved), load_campaign(saved.with_name("mine.toml"))) == (
        theirs,
        gm.desk.campaign,
    )


def test_save_as_and_recent_files(gm, saved):
    copy = saved.with_name("R&D.toml")
    gm.paths.append(copy)
    gm.start(saved).menus.save_as.trigger()
    gm.menus.new.trigger()
    gm.shell.files.fill_recent(gm.menus.recent)
    assert [each.text() for each in gm.menus.recent.actions()] == [
        str(copy).replace("&", "&&"),
        str(saved),
    ]
    gm.menus.recent.actions()[1].trigger()
    assert gm.desk.file.path == saved


@pytest.mark.parametrize(
    ("name", "stem"), [("../Grald: the <Red>?", "Grald the Red"), ("..", "Untitled")]
)
def test_a_name_makes_a_safe_file_name(name, stem):
    assert file_stem(name) == stem
