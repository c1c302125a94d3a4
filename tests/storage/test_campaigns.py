import os
import re

import pytest
from attrs import evolve
from hypothesis import given
from hypothesis import strategies as st

from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.sheets.sigil import Portrait
from chaos_sheet.domain.wfrp.enums import Kind
from chaos_sheet.storage.campaign_file import CampaignFile
from chaos_sheet.storage.campaign_writer import CampaignWriter
from chaos_sheet.storage.files import FileError
from tests.helpers import (
    ChampionDriver,
    load_campaign,
    one_row_table,
    rolled,
    save_campaign,
    with_pack,
)


@pytest.fixture
def campaign():
    return rolled(1, god="khorne", name="Grald").campaign


@pytest.fixture
def path(tmp_path, campaign):
    save_campaign(campaign, tmp_path / "rivals.toml")
    return tmp_path / "rivals.toml"


def with_grald(campaign, **changes):
    return campaign.with_subjects(evolve(campaign.subjects["grald-1"], **changes))


def test_saving_again_writes_the_same_bytes(path):
    assert b"".join(CampaignWriter().parts(load_campaign(path), path)) == path.read_bytes()


@given(st.text())
def test_any_text_survives(tmp_path_factory, text):
    campaign = with_grald(rolled(1, name="Grald", rewards=0).campaign, name=text, notes=text)
    path = tmp_path_factory.getbasetemp() / "text.toml"
    save_campaign(evolve(campaign, name=text), path)
    assert load_campaign(path) == evolve(campaign, name=text)


def test_a_file_saved_by_notepad_opens(path, campaign):
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    assert load_campaign(path) == campaign


@pytest.mark.parametrize("failing", ["fsync", "replace"])
def test_an_interrupted_save_leaves_the_earlier_file_whole(path, campaign, monkeypatch, failing):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    before = path.read_bytes()
    monkeypatch.setattr(os, failing, full_disk)
    with pytest.raises(FileError, match=r"rivals\.toml: cannot be written: No space left"):
        save_campaign(with_grald(campaign, name="Changed"), path)
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


def test_text_that_cannot_be_encoded_does_not_touch_the_file(path, campaign):
    with pytest.raises(FileError, match="broken character follows"):
        save_campaign(with_grald(campaign, name="Gr\udce4ld"), path)
    assert load_campaign(path) == campaign


@pytest.mark.skipif(os.name == "nt", reason="needs links and modes")
def test_saving_keeps_a_link_and_the_files_permissions(path, campaign):
    link = path.with_name("link.toml")
    link.symlink_to(path)
    path.chmod(0o640)
    save_campaign(evolve(campaign, name="Linked"), link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777) == (True, 0o640)
    assert load_campaign(path).name == "Linked"


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "the file is empty"),
        (b"\0" * 500, "line 1, column 1: not valid TOML"),
        (b'format = 1\nname = "Gra', "line 2, column 12: not valid TOML"),
        (b'format = 1\nname = "Gr\xe4ld"', "line 2: not UTF-8"),
        ("format = 1".encode("utf-16"), "line 1: not UTF-8"),
        (b"format = 99", "format 99, from a newer Chaos Sheet"),
        (b'format = "1"', "format: expected a whole number"),
        (b'name = "A table"', "this is not a campaign"),
        (b"format = 1\nx = " + b"[" * 5000, "nested too deeply"),
        (b"format = 1\nsequence = 0\nchampions = 3\n[end]", "champions: expected sections"),
        (b"format = 1\nsequence = 0\nchampoins = {}\n[end]", 'unknown key "champoins"'),
    ],
)
def test_a_bad_file_gets_a_plain_message(tmp_path, content, message):
    path = tmp_path / "bad.toml"
    path.write_bytes(content)
    with pytest.raises(FileError, match=f"^{re.escape(str(path))}: .*{message}"):
        load_campaign(path)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            " A = 1,",
            " A = 1.9,",
            r"champions.grald-1.before_advances.A: expected a whole number, not 1.9",
        ),
        (" A = 1,", " A = true,", r"advances.A: expected a whole number, not true"),
        (" A = 1,", "", "champions.grald-1: the profile lacks A"),
        ("seed =", "sede =", 'champions.grald-1: unknown key "sede"'),
        ("seed =", 'began_as_wizard = "false"\nseed =', "began_as_wizard: expected true or false"),
        ("seq = 2\n", 'seq = 2\nnotes = "orc"\n', r"steps\[2\].notes: expected a list"),
        ("seq = 1\n", "", r'steps\[1\]: "seq" is missing'),
        ("{gain =", "{gian =", r'ops\[1\]: "gian" is no operation. It may be change, lock'),
        ('"count-gift"', '"count-gifts"', r'op = "count-gifts" is unknown'),
        ("{gain = 2", '{gain = 2, kind = "skil"', r'kind: "skil" is unknown. It may be detail'),
        ('["D3+2", ', "[", r"throws\[1\]: expected dice, a value, a result"),
        ("seq = 1\n", "seq = 1\nops = 0\n", "not valid TOML"),
        ("ops = [\n  {gain", "ops = [\n  0,\n  {gain", r"ops\[1\]: expected keys"),
        ("},\n  {gain = 2", "} # no comma,\n  {gain = 2", "not valid TOML"),
        ("\nops = [\n", "\nopps = [\n", r'steps\[1\]: unknown key "opps"'),
        ("seed =", "ops = [\n  'lead',\n]\nseed =", 'champions.grald-1: unknown key "ops"'),
        ("sequence =", 'edits_go_to = "X"\nsequence =', 'edits_go_to: "X" is not among'),
        ('god = "champions/gods/khorne', 'god = "champions/gods/malal', "god: the file has no"),
        ('join = "grald-1"', 'join = "nobody"', 'its leader "nobody" is not in the file'),
    ],
)
def test_a_slip_in_a_hand_edit_is_named(path, old, new, message):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")
    with pytest.raises(FileError, match=message):
        load_campaign(path)


def test_a_number_in_place_of_a_list_is_refused(path):
    text = re.sub(
        r"throws = \[\n.*?\n\]", "throws = 0", path.read_text("utf-8"), count=1, flags=re.S
    )
    path.write_text(text, "utf-8")
    with pytest.raises(FileError, match=r"steps\[1\].throws: expected a list"):
        load_campaign(path)


def test_a_sheet_keeps_the_rules_of_lines_that_an_earlier_sheet_also_had(tmp_path):
    path = tmp_path / "two.toml"
    first = rolled(1, name="Grald", rewards=0).campaign
    save_campaign(rolled(1, campaign=first, name="Twin", rewards=0).campaign, path)
    file = CampaignFile(path)
    loaded = file.load()
    grald, twin = loaded.under(None)
    assert grald.steps[0].ops[0] is twin.steps[0].ops[0]
    only_twin = evolve(loaded, subjects={twin.id: twin})
    file.save(only_twin)
    assert load_campaign(path) == only_twin


def test_leaders_in_a_circle_are_refused(path, campaign):
    hound = campaign.under("grald-1")[0]
    path.write_text(
        path.read_text("utf-8").replace('join = "grald-1"', f'join = "{hound.id}"'), "utf-8"
    )
    with pytest.raises(FileError, match="in a circle"):
        load_campaign(path)


def test_a_file_cut_off_at_any_line_is_never_misread(path, campaign):
    lines = path.read_text("utf-8").splitlines(keepends=True)
    for cut in (*range(1, 12), *range(12, len(lines), 17), *range(len(lines) - 12, len(lines))):
        path.write_text("".join(lines[:cut]), "utf-8")
        with pytest.raises(FileError):
            load_campaign(path)


def test_two_versions_of_one_row_live_side_by_side(tmp_path):
    def homebrew(amount):
        table = one_row_table(f'{{ do = "add", stat = "T", amount = {amount} }}')
        return with_pack(tmp_path / "pack", {table_ids.REWARDS: table})

    driver = ChampionDriver(homebrew(1))
    driver.create("nurgle").reward(1)
    driver.library = homebrew(2)
    driver.reward(1)
    save_campaign(driver.campaign, tmp_path / "c.toml")
    driver.campaign = load_campaign(tmp_path / "c.toml")
    assert [gift.rule.effects[0].amount for gift in driver.state.of_kind(Kind.GIFT)] == [1, 1, 2]
    assert driver["T"] == 8


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('jpeg = "/9j/', 'jpeg = "AAAA', r"portraits\.\w+: jpeg: expected a JPEG"),
        ('jpeg = "/9j/', 'jpeg = "/9j/é', r"portraits\.\w+: jpeg: expected a JPEG"),
        ("jpeg =", "jpg =", r'portraits\.\w+: unknown key "jpg"'),
        ('portrait = "', 'portrait = "x', r"grald-1\.portrait: the file has no \[portraits"),
    ],
)
def test_a_portrait_is_kept_and_a_damaged_one_is_named(campaign, path, old, new, message):
    painted = with_grald(campaign, portrait=Portrait(b"\xff\xd8\xff and so on"))
    save_campaign(painted, path)
    assert load_campaign(path) == painted
    path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    with pytest.raises(FileError, match=message):
        load_campaign(path)


@pytest.mark.parametrize("between", [",\n  ", ",  # Rolled at the table,\n  "])
def test_a_throw_may_be_spread_over_two_lines(path, campaign, between):
    text = path.read_text()
    spread = text.replace('\n  ["2D10+20", ', f'\n  ["2D10+20"{between}', 1)
    assert spread != text
    path.write_text(spread)
    assert load_campaign(path) == campaign
