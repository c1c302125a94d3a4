"""All that release 0.2.0 stored opens whole. Its files, in format-2, are never remade."""

import json
from pathlib import Path

import pytest
import tomli

from chaos_sheet.domain.games.registry import GAMES
from tests.helpers import load_campaign, save_campaign

FOLDER = Path(__file__).with_name("format-2")


@pytest.mark.parametrize("game", GAMES)
def test_a_campaign_gives_the_same_sheets_and_is_saved_whole(game, tmp_path):
    path = FOLDER / f"{game}.toml"
    campaign = load_campaign(path)
    exported = [GAMES[game].sheets.export(campaign, subject.id) for subject in campaign.under(None)]
    released = json.loads((FOLDER / f"{game}.json").read_text("utf-8"))
    for now, then in zip(json.loads(json.dumps(exported)), released, strict=True):
        assert {key: now[key] for key in then} == then
    save_campaign(campaign, tmp_path / "again.toml")
    saved = tomli.loads((tmp_path / "again.toml").read_text("utf-8"))
    assert saved == tomli.loads(path.read_text("utf-8"))
