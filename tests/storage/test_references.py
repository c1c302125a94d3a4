import re

import pytest

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.storage.files import FileError
from tests.helpers import load_campaign, save_campaign

EXAMPLE = RESOURCES / "examples" / "champions.toml"
SPONSOR = re.search(r'serve = "(.*?)"', EXAMPLE.read_text("utf-8"))[0]
FORERUNNER = re.search(r'succeeding = "(.*?)"', EXAMPLE.read_text("utf-8"))[0]


@pytest.fixture(scope="module")
def campaign():
    return load_campaign(EXAMPLE)


def edited(tmp_path, old, new, more=""):
    text = EXAMPLE.read_text("utf-8")
    assert old in text
    text = text.replace(old, new, 1).replace("[end]", f"{more}\n[end]")
    (tmp_path / "edited.toml").write_text(text, "utf-8")
    return load_campaign(tmp_path / "edited.toml")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (SPONSOR, 'serve = "torgat"', r'champions\.\S+: its sponsor "torgat" is not in the file'),
        (FORERUNNER, 'succeeding = "v"', r'champions\.\S+: its forerunner "v" is not in the file'),
        ("rivals = [", 'rivals = [{ id = "x" },', r'champions\.\S+: its rival "x" is not in'),
        ("about = [", 'about = ["x",', r'chronicle\[\d\]: "x" is not in the file'),
        ("subjects = [", 'subjects = ["x",', r'chronicle\[\d\]: "x" is not in the file'),
        ("\ncause = ", "\ncause = 99999", r"steps\[\d+\]: its cause, 99999\d+, should come before"),
    ],
)
def test_a_reference_that_leads_nowhere_is_named(tmp_path, old, new, message):
    with pytest.raises(FileError, match=message):
        edited(tmp_path, old, new)


def test_none_may_be_his_own_sponsor(tmp_path, campaign):
    id = next(s.id for s in campaign.subjects.values() if "sponsor" in (t.role for t in s.ties))
    with pytest.raises(FileError, match=f"champions.{id}: its sponsors follow one another in a"):
        edited(tmp_path, SPONSOR, f'serve = "{id}"')


def test_a_sponsor_may_not_be_of_another_game(tmp_path):
    rival = '[warbands.ann]\nname = "Ann"\nsteps = [{ seq = 9999, occasion = "Arrives" }]'
    with pytest.raises(FileError, match='its sponsor "ann" belongs to another game'):
        edited(tmp_path, SPONSOR, 'serve = "ann"', rival)


def test_whoever_is_deleted_the_campaign_reopens(tmp_path, campaign):
    spoken_of = set()
    for head in campaign.under(None):
        rest = campaign.without(each.id for each in campaign.family(head.id))
        save_campaign(rest, tmp_path / "rest.toml")
        assert load_campaign(tmp_path / "rest.toml") == rest
        spoken_of |= rest.deleted()
    assert SPONSOR.split('"')[1] in spoken_of and not campaign.deleted()
