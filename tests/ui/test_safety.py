import os
from datetime import UTC, datetime, timedelta
from pathlib import Path
from threading import Event

import pytest
from attrs import evolve
from PySide6.QtWidgets import QApplication

from chaos_sheet.controllers.vault import Backup, Label, Reason
from chaos_sheet.storage.backups import backups_in, surplus
from chaos_sheet.ui.widgets.messages import Button
from tests.support import load_campaign, one_row_table, rolled, save_campaign
from tests.ui.shop import Shop


def full_disk(_):
    raise OSError(28, "No space left on device")


def test_a_change_reaches_the_recovery_file_unasked_and_saving_clears_it(gm, saved, qtbot):
    keeper = gm.start(saved).shell.keeper
    gm.type("!", into=gm.page.header.name)
    qtbot.waitUntil(keeper.recovery.exists)
    assert backups_in(keeper.recovery.parent)[0].label.leaders == ("!Grald",)
    gm.menus.save.trigger()
    qtbot.waitUntil(lambda: not any(keeper.recovery.parent.iterdir()))


def test_work_after_a_failed_save_is_offered_back_and_goes_to_its_own_file(gm, saved, monkeypatch):
    gm.start(saved).type("!", into=gm.page.header.name)
    gm.shell.keeper.flush()
    gm.answers = [Button.Ok, Button.Yes]
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        gm.menus.save.trigger()
    gm.kill()
    assert load_campaign(saved).subjects["grald-1"].name == "Grald"
    assert (gm.start().champion.name, gm.desk.unsaved) == ("!Grald", True)
    gm.menus.save.trigger()
    assert load_campaign(saved).subjects["grald-1"].name == "!Grald"


def test_rescued_work_that_is_declined_stays_among_the_backups(gm):
    gm.with_grald().kill()
    gm.answers = [Button.No]
    assert not gm.start().desk.campaign.subjects
    gm.menus.backups.trigger()
    assert gm.dialog.table.lines.rows[0].cells[2:] == ("Unsaved work", "Day 1: Grald.")
    gm.click(gm.dialog.ok)
    assert gm.champion.name == "Grald"


def test_rescued_work_does_not_overwrite_what_was_saved_since(gm, saved):
    gm.start(saved).type("!", into=gm.page.header.name)
    gm.kill()
    save_campaign(rolled(2).campaign, saved)
    gm.answers = [Button.Yes, Button.Cancel]
    gm.start().menus.save.trigger()
    assert load_campaign(saved) == rolled(2).campaign


@pytest.mark.parametrize("content", [b"", b"\0" * 99, b'format = 1\nname = "Gra'])
def test_a_file_gone_bad_is_left_alone_and_its_backup_is_offered(gm, saved, content):
    gm.start(saved).type("!", into=gm.page.header.name)
    gm.menus.save.trigger()
    gm.window.close()
    saved.write_bytes(content)
    gm.answers = [Button.Yes]
    assert [line.cells[2] for line in gm.start().dialog.table.lines.rows] == [
        "As saved",
        "As opened",
    ]
    gm.click(gm.dialog.ok)
    assert (gm.champion.name, gm.desk.file, saved.read_bytes()) == ("!Grald", None, content)


def test_a_change_from_outside_is_noticed_and_a_mere_touch_is_not(gm, saved):
    safety, keeper = gm.start(saved).shell.safety, gm.shell.keeper
    os.utime(saved, (1, 1))
    keeper.look()
    assert not safety.isVisible()
    saved.write_bytes(saved.read_bytes().replace(b'"Grald"', b'"Brald"'))
    os.utime(saved, (1, 1))
    keeper.look()
    gm.click(safety.reload)
    assert (gm.champion.name, safety.isVisible()) == ("Brald", False)


def test_a_file_that_is_saved_over_is_backed_up_first(gm, saved):
    theirs = saved.read_bytes()
    gm.paths = [saved]
    gm.with_grald().menus.save_as.trigger()
    gm.shell.keeper.flush()
    assert theirs in [each.read() for each in gm.shell.keeper.vault.listed(saved)]


def test_a_recovery_file_that_cannot_be_written_is_reported_and_tried_again(gm, monkeypatch):
    keeper, safety = gm.with_grald().shell.keeper, gm.shell.safety
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full_disk)
        keeper.flush()
    keeper.look()
    assert safety.isVisible() and "No space left" in safety.words.text()
    gm.qtbot.waitUntil(safety.isHidden)
    assert keeper.recovery.exists()


def test_a_fault_gives_one_report_and_keeps_the_work(gm):
    gm.with_grald()
    for _ in range(2):
        gm.shell.safety.report(KeyError, KeyError("<b>"), None)
    gm.click(gm.dialog.copy)
    assert "KeyError: '<b>'" in QApplication.clipboard().text()
    gm.click(gm.dialog.ok)
    assert gm.dialog is None and gm.shell.keeper.recovery.exists()


def test_a_pack_changed_outside_is_read_again_and_never_overwritten(gm, own):
    path = own({"champions/mine": one_row_table()}) / "champions" / "mine.toml"
    shop = Shop(gm.start(), "champions/mine")
    path.write_text(one_row_table(name="Theirs"))
    gm.shell.keeper.look()
    assert shop.column("Name") == ["Theirs"]
    shop.set(0, "Name", "Mine")
    path.write_text(one_row_table(name="Theirs again"))
    gm.answers = [Button.Ok]
    gm.qtbot.waitUntil(lambda: not (gm.answers or gm.shell.workshop.keeper.unsaved))
    assert "Mine" in path.read_text() and not gm.shell.workshop.reread()
    assert "Theirs again" in path.with_name("mine.toml.theirs-1").read_text()


def test_two_years_of_backups_thin_to_about_a_hundred():
    now, kept = datetime(2030, 1, 1, tzinfo=UTC), []
    label = Label(reason=Reason.SAVED)
    for hours in range(0, 2 * 365 * 24, 7):
        made = now + timedelta(hours=hours)
        kept.insert(0, Backup(Path(), evolve(label, time=int(made.timestamp() * 1e6))))
        spare = surplus(kept, made)
        kept = [each for each in kept if each not in spare]
    assert 80 <= len(kept) <= 120
    assert len({each.label.made.strftime("%Y-%m") for each in kept}) == 24


def save_often(gm):
    for number in range(14):
        gm.desk.rename(f"Name {number}")
        gm.menus.save.trigger()
        gm.shell.keeper.flush()


def test_saving_often_thins_away_neither_the_opening_state_nor_what_was_saved_over(gm, saved):
    theirs, vault = saved.read_bytes(), gm.start(saved).shell.keeper.vault
    save_often(gm)
    assert vault.listed(saved)[-1].read() == theirs and len(vault.listed(saved)) < 15
    theirs, gm.paths = saved.read_bytes(), [saved]
    gm.menus.new.trigger()
    save_often(gm)
    assert theirs in [each.read() for each in vault.listed(saved)]


def test_a_damaged_backup_is_made_again(gm, saved):
    gm.start(saved).window.close()
    [first] = gm.shell.keeper.vault.listed(saved)
    first.path.write_bytes(first.path.read_bytes()[:-30])
    gm.start().window.close()
    assert gm.shell.keeper.vault.listed(saved)[0].read() == saved.read_bytes()


def test_a_deleted_file_is_noticed_and_its_backups_are_offered_once(gm, saved):
    gm.start(saved).shell.keeper.flush()
    saved.unlink()
    gm.shell.keeper.look()
    assert gm.desk.unsaved and "is gone" in gm.shell.safety.words.text()
    gm.answers = [Button.Discard, Button.No]
    gm.window.close()
    gm.start().start()
    assert "There are backups" in gm.messages[-1]


def test_a_deleted_table_leaves_a_copy(gm, own):
    own({"champions/mine": one_row_table()})
    gm.start().shell.workshop.restore("champions/mine")
    gm.shell.workshop.keeper.save()
    [copy] = gm.shell.keeper.vault.backups.glob("tables/Mine/*.toml")
    assert copy.read_text() == one_row_table()


def test_packs_are_not_read_again_under_a_cell_that_is_being_typed_in(gm, own):
    own({"champions/mine": one_row_table()})
    shop = Shop(gm.start(), "champions/mine")
    shop.start_typing(0, "Name", "Ha")
    own({"champions/other": one_row_table()})
    gm.shell.keeper.look()
    gm.enter("lf")
    assert shop.column("Name") == ["Half"]


def test_the_window_is_free_while_a_table_is_written_and_an_undo_meanwhile_holds(
    gm, own, monkeypatch
):
    path = own({"champions/mine": one_row_table()}) / "champions" / "mine.toml"
    begun, may_end, sync = Event(), Event(), os.fsync
    shop = Shop(gm.start(), "champions/mine")
    gm.shell.keeper.close()  # So that only the table's write can be the one that has begun.
    monkeypatch.setattr(os, "fsync", lambda file: (begun.set(), may_end.wait(20), sync(file)))
    shop.set(0, "Name", "Mine")
    gm.qtbot.waitUntil(begun.is_set)
    gm.menus.undo.trigger()
    keeper = gm.shell.workshop.keeper
    assert keeper.unsaved
    may_end.set()
    gm.qtbot.waitUntil(lambda: not keeper.unsaved)
    assert "Iron Hide" in path.read_text() and not gm.shell.workshop.reread()


def test_a_campaign_that_was_moved_and_then_damaged_is_offered_its_backups(gm, saved, tmp_path):
    gm.start(saved).shell.keeper.flush()
    gm.menus.new.trigger()
    (tmp_path / "elsewhere").mkdir()
    moved = saved.rename(tmp_path / "elsewhere" / "renamed.toml")
    moved.write_bytes(b"\0" * 99)
    gm.answers = [Button.Yes]
    gm.shell.files.open(moved)
    gm.click(gm.dialog.ok)
    assert gm.champion.name == "Grald"
