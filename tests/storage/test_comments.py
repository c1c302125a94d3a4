"""Comments that the GM types into a file are still there after the app has rewritten it."""

from pathlib import Path

import pytest
import tomli
from attrs import evolve

from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.backups import BackupInfo, Reason
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.comments import commented_lines, with_comments
from chaos_sheet.storage.packs import PackInfo, read_info, read_table, write_info, write_table
from tests.helpers import new_document

TABLE = '''\
# From the back of my notebook

name = "Omens #1"  # not the second
dice = "D3"

# The usual one
[[rows]]
roll = 1
id = "crow"
name = 'A crow # or two'
text = """
It calls.
# Twice.
"""  # ask Anna
# page = "12"

[[rows]]
id = "comet"  # too rare?
roll = 2
name = "A comet"
page = ""  # look it up

[[rows]]  # a joke
id = "frog"
roll = 3
name = "A frog"
'''
REWRITTEN = """\
# From the back of my notebook
format = 1
source = "house"
name = "Omens #1"  # not the second
dice = "D3"

# About page:
# look it up
[[rows]]
id = "comet"  # too rare?
name = "A great comet"
roll = "2"

# The usual one
[[rows]]
id = "crow"
name = "A crow # or two"
roll = "1"
text = "It calls.\\n# Twice.\\n"  # ask Anna
# page = "12"
# About rows.frog:
# a joke
"""


@pytest.mark.parametrize(("mark", "line_end"), [("", "\n"), ("\ufeff", "\r\n")])
def test_a_tables_comments_follow_their_rows(tmp_path, mark, line_end):
    path = tmp_path / "general/omens.toml"
    path.parent.mkdir()
    path.write_text(mark + TABLE, "utf-8", newline=line_end)
    table = read_table(path, "general/omens")
    crow, comet, _ = table.entries
    edited = evolve(table, entries=[evolve(comet, name="A great comet"), crow])
    for _ in range(2):
        write_table(tmp_path, edited)
        assert path.read_text("utf-8") == REWRITTEN
    assert read_table(path, table.id).entries == edited.entries


def test_a_list_of_rows_and_its_sections_are_the_same_place():
    old = b'rows = [\n  {id = "a"}, # first\n  {id = "b", tags = ["]"]}, # second\n]\nx = 1 # last'
    new = b'x = 1\n[[rows]]\nid = "b"\n[[rows]]\nid = "a"\n'
    assert with_comments([new], commented_lines(old)) == [
        b'x = 1 # last\n[[rows]] # second\nid = "b"\n[[rows]] # first\nid = "a"\n'
    ]


def test_a_packs_own_file_keeps_its_comments_when_it_has_nothing_else_to_say(tmp_path):
    (tmp_path / "pack.toml").write_text('name = "Old"  # from Anna\n')
    for name in ("New", ""):
        write_info(tmp_path, PackInfo(name=name))
        assert (tmp_path / "pack.toml").read_text() == f'name = "{name}"  # from Anna\n'
        assert read_info(tmp_path) == PackInfo(name=name)


@pytest.fixture
def commented(tmp_path):
    """The manual's campaign, which has comments, and the lines that they are on."""
    manual = (Path(__file__).parents[2] / "docs/campaign-files.md").read_text("utf-8")
    text = manual.split("```toml\n")[1].split("```")[0]
    text = text.replace('"count-gift",', '"count-gift", # one')
    (tmp_path / "winter.toml").write_text(text, "utf-8")
    return tmp_path / "winter.toml"


def comments_by_place(path):
    return {line.place: line.comments for line in commented_lines(path.read_bytes())}


def test_a_campaigns_comments_stay_through_edits_and_saving_elsewhere(commented, qapp):
    before = comments_by_place(commented)
    assert len(before) == 4
    document = new_document()
    document.open(commented)
    for path in (None, None, commented.with_name("copy.toml")):
        document.save(path)
        assert comments_by_place(path or commented) == before
        assert (path or commented).read_text("utf-8").count("# A Chaos Sheet campaign") == 1
        grald = document.campaign.subjects["grald-1"]
        subjects = {grald.id: evolve(grald, name="Grald #2")}
        document.campaign = evolve(document.campaign, subjects=subjects)
    assert CampaignFile(path).load() == document.campaign


def test_a_restored_backup_keeps_them(commented, qapp):
    BackupStore().keep(BackupInfo(reason=Reason.OPENED), [commented.read_bytes()])
    document = new_document()
    document.restore(BackupStore().listed()[0])
    document.save(commented.with_name("restored.toml"))
    assert comments_by_place(document.file.path) == comments_by_place(commented)


def test_recovered_work_keeps_them_and_a_deleted_sheets_go_to_the_end(commented):
    opened = CampaignFile(commented)
    campaign = opened.load()
    CampaignFile(commented, digest=opened.digest).save(evolve(campaign, subjects={}))
    ending = commented.read_text("utf-8").partition("[end]\n")[2]
    assert ending.startswith("# About champions.grald-1.steps.2:\n# each roll, and what it did\n")
    assert not CampaignFile(commented).load().subjects


def test_a_comment_on_every_line_survives_an_upgrade_and_changes_no_data(tmp_path):
    lines = (Path(__file__).parent / "format-1/citadel.toml").read_text("utf-8").splitlines()
    path = tmp_path / "old.toml"
    path.write_text("".join(f"{line} # <{at}> '\n" for at, line in enumerate(lines)), "utf-8")
    file = CampaignFile(path)
    campaign = file.load()
    file.save(campaign)
    saved = path.read_text("utf-8")
    assert all(saved.count(f"# <{at}> '") == 1 for at in range(len(lines)))
    plain = b"".join(file.campaign_writer.parts(campaign, path))
    assert tomli.loads(saved) == tomli.loads(plain.decode())
