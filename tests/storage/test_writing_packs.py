import zipfile

import pytest

from chaos_sheet.storage.files import FileError
from chaos_sheet.storage.pack_archives import read_archive, write_archive
from chaos_sheet.storage.packs import read_pack, write_table
from tests.helpers import one_row_table, shipped_pack


def content(files):
    return {
        f.id: (f.name, f.text, f.credit, f.source, getattr(f, "dice", None), list(f.entries))
        for f in files
    }


def test_every_shipped_file_can_be_written_and_shared_unchanged(tmp_path):
    for file in shipped_pack().files:
        write_table(tmp_path / "copy", file)
    write_archive(shipped_pack().files, tmp_path / "all.chaospack")
    assert content(read_pack(tmp_path / "copy").files) == content(shipped_pack().files)
    assert content(read_archive(tmp_path / "all.chaospack")) == content(shipped_pack().files)


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({"champions/../../t.toml": one_row_table()}, "no id for a table"),
        ({"champions/t.toml": "name = "}, r"champions.t\.toml: line 1"),
        ({"champions/t.toml": " " * 20_000_001}, "more than 2,000 files or 20 MB"),
        ({"readme.txt": "Hello"}, "no tables in it"),
        (None, "not a shared pack"),
    ],
)
def test_a_bad_shared_pack_is_refused_whole(tmp_path, members, message):
    path = tmp_path / "bad.chaospack"
    path.write_text("Not a zip.")
    if members:
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in members.items():
                archive.writestr(name, text)
    with pytest.raises(FileError, match=message):
        read_archive(path)
    assert list(tmp_path.iterdir()) == [path]
