"""A process is killed while it saves, over and over."""

import subprocess
import sys
import time
from random import Random

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.campaign_reader import read_campaign
from tests.helpers import load_campaign

SAVER = """
import sys
from pathlib import Path
from attrs import evolve
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.backups import BackupInfo, Reason
file = CampaignFile(Path(sys.argv[1]))
campaign = file.load()
while True:
    campaign = evolve(campaign, day=campaign.day + 1)
    file.save(campaign)
    print(campaign.day, flush=True)
    if campaign.day % 4 == 0:
        parts = file.campaign_writer.parts(campaign, file.path)
        BackupStore().keep(BackupInfo(reason=Reason.SAVED), parts)
"""
TYPIST = """
import time
from PySide6.QtWidgets import QApplication
from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.autosave import Autosave
from chaos_sheet.controllers.packs.installed import InstalledPacks
from chaos_sheet.domain.games.champions.commands.career import NewChampion
from chaos_sheet.domain.games.champions.rules.origin import Origin
app = QApplication([])
document = CampaignDocument(InstalledPacks.read())
autosave = Autosave(document, document, tuple)
document.run("New champion", NewChampion(origin=Origin(), rewards=1))
document.rename("Never saved")
app.exec()
"""


def test_no_kill_loses_a_finished_save(tmp_path, thorough):
    path, random = tmp_path / "a.toml", Random(1)
    path.write_bytes((RESOURCES / "examples" / "champions.toml").read_bytes())
    subjects = load_campaign(path).subjects
    for _ in range(200 if thorough else 5):
        with subprocess.Popen([sys.executable, "-c", SAVER, path], stdout=subprocess.PIPE) as saver:
            said = saver.stdout.readline()
            time.sleep(random.random() * 0.06)
            saver.kill()
            finished = int((said + saver.stdout.read()).split()[-1])
        campaign = load_campaign(path)
        assert campaign.subjects == subjects and campaign.day in (finished, finished + 1)
    for backup in BackupStore().listed():
        assert read_campaign(backup.path, backup.read()).campaign.subjects == subjects


def test_a_killed_windows_work_is_rescued_and_a_living_ones_is_left(qtbot):
    backup_store = BackupStore()
    with subprocess.Popen([sys.executable, "-c", TYPIST]) as window:
        try:
            qtbot.waitUntil(lambda: any(backup_store.recovery.glob("*.gz")), timeout=60_000)
            assert backup_store.rescue() == []
        finally:
            window.kill()
    # On Windows an environment's Python is a launcher, and the real one dies a moment after it.
    rescued = []

    def try_to_rescue():
        rescued.extend(backup_store.rescue())
        assert rescued

    qtbot.waitUntil(try_to_rescue)
    [backup] = rescued
    assert read_campaign(backup.path, backup.read()).campaign.name == "Never saved"
    assert (backup_store.rescue(), backup_store.listed()) == ([], [backup])


def test_commands_that_add_to_one_campaign_at_once_take_turns(tmp_path):
    command = [sys.executable, "-m", "chaos_sheet", "roll", "--save", tmp_path / "a.toml"]
    rollers = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(3)]
    assert [each.wait() for each in rollers] == [0] * 3
    assert len(load_campaign(tmp_path / "a.toml").under(None)) >= 3
