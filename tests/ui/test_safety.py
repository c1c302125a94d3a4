import os
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event

import pytest
from attrs import evolve
from PySide6.QtWidgets import QApplication

from chaos_sheet.storage.backups import Backup, BackupInfo, Reason, backups_in, prunable_backups
from chaos_sheet.ui.widgets.messages import Button
from tests.helpers import load_campaign, one_row_table, rolled, save_campaign
from tests.ui.helpers import WorkshopDriver


def full_disk(_):
    raise OSError(28, "No space left on device")


def test_a_change_reaches_the_recovery_file_unasked_and_saving_clears_it(app, saved, qtbot):
    autosave = app.start(saved).window.autosave
    app.type("!", into=app.page.header.name)
    qtbot.waitUntil(autosave.recovery.exists)
    assert backups_in(autosave.recovery.parent)[0].label.leaders == ("!Grald",)
    app.menus.save.trigger()
    qtbot.waitUntil(lambda: not any(autosave.recovery.parent.iterdir()))


def test_work_after_a_failed_save_is_offered_back_and_goes_to_its_own_file(app, saved, monkeypatch):
    app.start(saved).type("!", into=app.page.header.name)
    app.window.autosave.flush()
    app.answers = [Button.Ok, Button.Yes]
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        app.menus.save.trigger()
    app.kill()
    assert load_campaign(saved).subjects["grald-1"].name == "Grald"
    assert (app.start().champion.name, app.document.unsaved) == ("!Grald", True)
    app.menus.save.trigger()
    assert load_campaign(saved).subjects["grald-1"].name == "!Grald"


def test_rescued_work_that_is_declined_stays_among_the_backups(app):
    app.with_grald().kill()
    app.answers = [Button.No]
    assert not app.start().document.campaign.subjects
    app.menus.backups.trigger()
    assert app.dialog.table.lines.rows[0].cells[2:] == ("Unsaved work", "Day 1: Grald.")
    app.click(app.dialog.ok)
    assert app.champion.name == "Grald"


def test_rescued_work_does_not_overwrite_what_was_saved_since(app, saved):
    app.start(saved).type("!", into=app.page.header.name)
    app.kill()
    save_campaign(rolled(2).campaign, saved)
    app.answers = [Button.Yes, Button.Cancel]
    app.start().menus.save.trigger()
    assert load_campaign(saved) == rolled(2).campaign


@pytest.mark.parametrize("content", [b"", b"\0" * 99, b'format = 1\nname = "Gra'])
def test_a_file_gone_bad_is_left_alone_and_its_backup_is_offered(app, saved, content):
    app.start(saved).type("!", into=app.page.header.name)
    app.menus.save.trigger()
    app.window.close()
    saved.write_bytes(content)
    app.answers = [Button.Yes]
    assert [line.cells[2] for line in app.start().dialog.table.lines.rows] == [
        "As saved",
        "As opened",
    ]
    app.click(app.dialog.ok)
    assert (app.champion.name, app.document.file, saved.read_bytes()) == ("!Grald", None, content)


def test_a_change_from_outside_is_noticed_and_a_mere_touch_is_not(app, saved):
    safety, autosave = app.start(saved).window.warning_bar, app.window.autosave
    os.utime(saved, (1, 1))
    autosave.poll()
    assert not safety.isVisible()
    saved.write_bytes(saved.read_bytes().replace(b'"Grald"', b'"Brald"'))
    os.utime(saved, (1, 1))
    autosave.poll()
    app.click(safety.reload)
    assert (app.champion.name, safety.isVisible()) == ("Brald", False)


def test_a_file_that_is_saved_over_is_backed_up_first(app, saved):
    theirs = saved.read_bytes()
    app.paths = [saved]
    app.with_grald().menus.save_as.trigger()
    app.window.autosave.flush()
    assert theirs in [each.read() for each in app.window.autosave.backup_store.listed(saved)]


def test_a_recovery_file_that_cannot_be_written_is_reported_and_tried_again(app, monkeypatch):
    autosave, safety = app.with_grald().window.autosave, app.window.warning_bar
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        autosave.flush()
    autosave.poll()
    assert safety.isVisible() and "No space left" in safety.words.text()
    app.qtbot.waitUntil(safety.isHidden)
    assert autosave.recovery.exists()


def test_a_fault_gives_one_report_and_keeps_the_work(app):
    app.with_grald()
    for _ in range(2):
        app.window.warning_bar.report(KeyError, KeyError("<b>"), None)
    app.click(app.dialog.copy)
    assert "KeyError: '<b>'" in QApplication.clipboard().text()
    app.click(app.dialog.ok)
    assert app.dialog is None and app.window.autosave.recovery.exists()


def test_a_pack_changed_outside_is_read_again_and_never_overwritten(app, own):
    path = own({"champions/mine": one_row_table()}) / "champions" / "mine.toml"
    shop = WorkshopDriver(app.start(), "champions/mine")
    path.write_text(one_row_table(name="Theirs"))
    app.window.autosave.poll()
    assert shop.column("Name") == ["Theirs"]
    shop.set(0, "Name", "Mine")
    path.write_text(one_row_table(name="Theirs again"))
    app.answers = [Button.Ok]
    app.qtbot.waitUntil(lambda: not (app.answers or app.window.pack_editor.autosave.unsaved))
    assert "Mine" in path.read_text("utf-8") and not app.window.pack_editor.reread()
    assert "Theirs again" in path.with_name("mine.toml.theirs-1").read_text("utf-8")


def test_two_years_of_backups_thin_to_about_a_hundred():
    now, kept = datetime(2030, 1, 1, tzinfo=UTC), []
    label = BackupInfo(reason=Reason.SAVED)
    for hours in range(0, 2 * 365 * 24, 7):
        made = now + timedelta(hours=hours)
        kept.insert(0, Backup(Path(), evolve(label, time=int(made.timestamp() * 1e6))))
        spare = prunable_backups(kept, made)
        kept = [each for each in kept if each not in spare]
    assert 80 <= len(kept) <= 120
    assert len({each.label.made.strftime("%Y-%m") for each in kept}) == 24


def save_often(app):
    for number in range(14):
        app.document.rename(f"Name {number}")
        app.menus.save.trigger()
        app.window.autosave.flush()


def test_saving_often_thins_away_neither_the_opening_state_nor_what_was_saved_over(app, saved):
    theirs, backup_store = saved.read_bytes(), app.start(saved).window.autosave.backup_store
    save_often(app)
    assert backup_store.listed(saved)[-1].read() == theirs and len(backup_store.listed(saved)) < 15
    theirs, app.paths = saved.read_bytes(), [saved]
    app.menus.new.trigger()
    save_often(app)
    assert theirs in [each.read() for each in backup_store.listed(saved)]


def test_a_damaged_backup_is_made_again(app, saved):
    app.start(saved).window.close()
    [first] = app.window.autosave.backup_store.listed(saved)
    first.path.write_bytes(first.path.read_bytes()[:-30])
    app.start().window.close()
    assert app.window.autosave.backup_store.listed(saved)[0].read() == saved.read_bytes()


def test_a_deleted_file_is_noticed_and_its_backups_are_offered_once(app, saved):
    app.start(saved).window.autosave.flush()
    saved.unlink()
    app.window.autosave.poll()
    assert app.document.unsaved and "is gone" in app.window.warning_bar.words.text()
    app.answers = [Button.Discard, Button.No]
    app.window.close()
    app.start().start()
    assert "There are backups" in app.messages[-1]


def test_a_deleted_table_leaves_a_copy(app, own):
    own({"champions/mine": one_row_table()})
    app.start().window.pack_editor.restore("champions/mine")
    app.window.pack_editor.autosave.save()
    [copy] = app.window.autosave.backup_store.backups.glob("tables/Mine/*.toml")
    assert copy.read_text("utf-8") == one_row_table()


def test_packs_are_not_read_again_under_a_cell_that_is_being_typed_in(app, own):
    own({"champions/mine": one_row_table()})
    shop = WorkshopDriver(app.start(), "champions/mine")
    shop.start_typing(0, "Name", "Ha")
    own({"champions/other": one_row_table()})
    app.window.autosave.poll()
    app.enter("lf")
    assert shop.column("Name") == ["Half"]


def test_the_window_is_free_while_a_table_is_written_and_an_undo_meanwhile_holds(
    app, own, monkeypatch
):
    path = own({"champions/mine": one_row_table()}) / "champions" / "mine.toml"
    begun, may_end, sync = Event(), Event(), os.fsync
    shop = WorkshopDriver(app.start(), "champions/mine")
    app.window.autosave.close()  # So that only the table's write can be the one that has begun.
    monkeypatch.setattr(os, "fsync", lambda file: (begun.set(), may_end.wait(20), sync(file)))
    shop.set(0, "Name", "Mine")
    app.qtbot.waitUntil(begun.is_set)
    app.menus.undo.trigger()
    autosave = app.window.pack_editor.autosave
    assert autosave.unsaved
    may_end.set()
    app.qtbot.waitUntil(lambda: not autosave.unsaved)
    assert "Iron Hide" in path.read_text("utf-8") and not app.window.pack_editor.reread()


def test_a_campaign_that_was_moved_and_then_damaged_is_offered_its_backups(app, saved, tmp_path):
    app.start(saved).window.autosave.flush()
    app.menus.new.trigger()
    (tmp_path / "elsewhere").mkdir()
    moved = saved.rename(tmp_path / "elsewhere" / "renamed.toml")
    moved.write_bytes(b"\0" * 99)
    app.answers = [Button.Yes]
    app.window.files.open(moved)
    app.click(app.dialog.ok)
    assert app.champion.name == "Grald"
