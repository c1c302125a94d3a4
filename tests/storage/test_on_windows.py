"""Files as Windows treats them: held by other programs, and with reserved names."""

import errno
import os
import zipfile
from collections import Counter
from pathlib import Path

import pytest
from attrs import evolve

from chaos_sheet.engine.tables import Catalogue, Source
from chaos_sheet.file_names import file_stem, is_reserved
from chaos_sheet.storage import files, packs
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.backups import SUFFIX, BackupInfo, Reason, write_backup
from chaos_sheet.storage.campaign_file import CampaignFile, ChangedElsewhere
from chaos_sheet.storage.pack_archives import read_archive, write_archive
from tests.helpers import load_campaign, rolled, save_campaign


@pytest.fixture
def hold(monkeypatch):
    """Returns a function that has a scanner refuse the first tries at changing each file."""
    monkeypatch.setattr(files, "_FILES_CAN_BE_HELD", True)
    monkeypatch.setattr(files, "sleep", lambda _: None)

    def hold(refusals, operations=("replace", "rename", "unlink", "rmdir", "read_bytes")):
        tries = Counter()

        def refusing(operation):
            def run(path, *arguments, **options):
                tries[operation, path] += 1
                if tries[operation, path] <= refusals:
                    raise PermissionError(errno.EACCES, "Access is denied")
                return operation(path, *arguments, **options)

            return run

        for name in operations:
            monkeypatch.setattr(Path, name, refusing(getattr(Path, name)))

    return hold


@pytest.fixture
def opened(tmp_path):
    save_campaign(rolled(1, rewards=0).campaign, tmp_path / "rivals.toml")
    file = CampaignFile(tmp_path / "rivals.toml")
    return file, evolve(file.load(), name="Changed")


def catalogue(id, name="Mine"):
    return Catalogue(id=id, name=name, source=Source.MINE, entries=[])


def test_a_save_outlasts_a_scanner(hold, opened):
    file, campaign = opened
    hold(3)
    file.save(campaign)
    assert load_campaign(file.path).name == "Changed"


def test_a_file_that_stays_held_is_left_whole_with_a_plain_reason(hold, opened, tmp_path):
    file, campaign = opened
    before = file.path.read_bytes()
    hold(100, ["replace"])
    with pytest.raises(files.FileError, match="another program has it open"):
        file.save(campaign)
    assert file.path.read_bytes() == before
    assert not list(tmp_path.glob("*.tmp"))


def test_what_a_sync_folder_writes_while_it_holds_the_file_is_kept(hold, opened, monkeypatch):
    file, campaign = opened
    hold(1, ["replace"])
    monkeypatch.setattr(files, "sleep", lambda _: file.path.write_text("theirs"))
    with pytest.raises(ChangedElsewhere):
        file.save(campaign)
    assert file.path.read_text() == "theirs"


def test_packs_exports_and_rescued_work_outlast_a_scanner(hold, tmp_path):
    store = BackupStore()
    write_backup(store.recovery / f"left{SUFFIX}", BackupInfo(reason=Reason.UNSAVED), [b""])
    pack = tmp_path / "pack"
    hold(2)
    assert len(store.rescue()) == 1
    files.write_folder(tmp_path / "notes", {"a.md": b"A"})
    assert (tmp_path / "notes" / "a.md").read_text() == "A"
    packs.set_aside(packs.write_table(pack, catalogue("champions/a")))
    moved = store.take_pack(pack)
    assert [path.name for path in moved.rglob("*.*")] == ["a.toml.theirs-1"]
    packs.write_table(pack, catalogue("champions/b"))
    packs.remove_table(pack, "champions/b")
    packs.remove_empty_pack(pack)
    assert not pack.exists()


def test_a_pack_is_copied_to_another_disk_but_never_because_it_is_held(hold, tmp_path, monkeypatch):
    def to_another_disk(*_):
        raise OSError(errno.EXDEV, "Invalid cross-device link")

    packs.write_table(tmp_path / "first", catalogue("champions/a"))
    with monkeypatch.context() as patch:
        patch.setattr(os, "rename", to_another_disk)
        files.move_folder(tmp_path / "first", tmp_path / "second")
    hold(100, ["rename"])
    with pytest.raises(files.FileError, match="cannot be moved"):
        files.move_folder(tmp_path / "second", tmp_path / "third")
    assert [path.name for path in tmp_path.iterdir()] == ["second"]


@pytest.mark.parametrize("name", ["con", "NUL.txt", "Com1", "lpt²", "aux .x", "CONIN$"])
def test_no_typed_name_becomes_a_reserved_one(name):
    assert file_stem(name) == f"_{name}"


@pytest.mark.parametrize("id", ["champions/con", "champions/aux/com1"])
def test_a_table_keeps_a_reserved_id_in_a_file_that_windows_allows(id, tmp_path):
    path = packs.write_table(tmp_path / "pack", catalogue(id))
    write_archive([catalogue(id)], tmp_path / "shared.zip")
    with zipfile.ZipFile(tmp_path / "shared.zip") as archive:
        [member] = archive.namelist()
    assert not any(map(is_reserved, (*path.parts, *member.split("/"))))
    assert [file.id for file in packs.read_pack(tmp_path / "pack").files] == [id]
    assert [file.id for file in read_archive(tmp_path / "shared.zip")] == [id]


def test_an_older_archive_with_a_reserved_name_opens(tmp_path):
    with zipfile.ZipFile(tmp_path / "shared.zip", "w") as archive:
        archive.writestr("champions/con.toml", 'name = "Con"')
    [file] = read_archive(tmp_path / "shared.zip")
    assert (file.id, Path(file.file).name) == ("champions/con", "con~.toml")


@pytest.mark.skipif(os.name == "nt", reason="Windows cannot have such a file")
def test_an_older_pack_with_a_reserved_name_opens_and_is_edited_in_place(tmp_path):
    (tmp_path / "champions").mkdir()
    (tmp_path / "champions" / "con.toml").write_text('name = "Con"')
    assert packs.write_table(tmp_path, catalogue("champions/con", "Edited")).name == "con.toml"
    [file] = packs.read_pack(tmp_path).files
    assert (file.id, file.name) == ("champions/con", "Edited")
