import errno
import os
import stat
from datetime import UTC, datetime

import pytest

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.storage import backup_store, backups
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.backups import BackupInfo, Reason
from chaos_sheet.storage.campaign_file import CampaignFile
from tests.helpers import load_campaign


@pytest.fixture
def stopped_clock(monkeypatch):
    class Stopped(datetime):
        @classmethod
        def now(cls, zone=None):
            return datetime(2030, 1, 1, tzinfo=UTC)

    for module in (backups, backup_store):
        monkeypatch.setattr(module, "datetime", Stopped)
    monkeypatch.setattr(backups, "_latest_time", 0)


def test_backups_made_in_one_tick_of_the_clock_are_all_kept_in_order(stopped_clock):
    for text in (b"first", b"second", b"third"):
        BackupStore().keep(BackupInfo(reason=Reason.SAVED_OVER, origin="a.toml"), [text])
    assert [backup.read() for backup in BackupStore().listed()] == [b"third", b"second", b"first"]


def test_so_are_those_of_a_table(stopped_clock, tmp_path):
    for text in "abcdef":
        (tmp_path / "t.toml").write_text(text)
        BackupStore().back_up_table(tmp_path / "t.toml", "Mine", "champions/t")
    assert "".join(backup.path.read_text() for backup in BackupStore().table_backups()) == "fedcba"


@pytest.mark.parametrize("code", [errno.EINVAL, errno.EBADF])
def test_a_folder_that_refuses_to_sync_does_not_fail_a_save(tmp_path, monkeypatch, code):
    def sync(handle):
        if stat.S_ISDIR(os.fstat(handle).st_mode):
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(os, "fsync", sync)
    file = CampaignFile(tmp_path / "a.toml")
    for day in (2, 3):
        file.save(Campaign(day=day))
    assert load_campaign(file.path).day == 3


@pytest.mark.parametrize("afterwards", [None, b"# Mine\n", b""], ids=["gone", "changed", "same"])
def test_a_backup_holds_what_was_saved_whatever_has_become_of_the_file(tmp_path, afterwards):
    campaign = Campaign(name="Winter")
    file = CampaignFile(tmp_path / "winter.toml")
    file.save(campaign)
    saved = file.path.read_bytes()
    if afterwards is None:
        file.path.unlink()
    else:
        file.path.write_bytes(saved + afterwards)
    BackupStore().back_up(campaign, file.campaign_writer, file.label(Reason.SAVED))
    assert [backup.read() for backup in BackupStore().listed(file.path)] == [saved]
