"""Campaign files as other editors save them."""

import re
from pathlib import Path

import pytest
import tomli
import tomli_w
from attrs import evolve

from chaos_sheet.bundled import RESOURCES
from chaos_sheet.domain.games.registry import GAMES
from chaos_sheet.storage import campaign_reader
from chaos_sheet.storage.campaign_reader import read_campaign
from chaos_sheet.storage.files import FileError
from tests.helpers import load_campaign

FOLDER = Path(__file__).with_name("format-1")
EXAMPLES = RESOURCES / "examples"
EVERY_GAME = pytest.mark.parametrize("game", GAMES)


def backwards(value):
    if isinstance(value, dict):
        return {key: backwards(each) for key, each in reversed(value.items())}
    return [backwards(each) for each in value] if isinstance(value, list) else value


def a_step_moved_to_the_end(text):
    start = text.rindex("\n[[", 0, text.index("\n[rules."))
    stop = text.index("\n[rules.")
    return text[:start] + text[stop:] + text[start:stop]


RESAVED = {
    "mark": lambda text: "\ufeff" + text,
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "indented": lambda text: re.sub(r"(?m)^", "\t", text),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "no blank lines": lambda text: text.replace("\n\n", "\n").rstrip(),
    "commented": lambda text: text.replace("\n\n[[", "\n\n# 'mine'\n[["),
    "reordered": lambda text: tomli_w.dumps(backwards(tomli.loads(text))),
    "a step moved": a_step_moved_to_the_end,
}


@EVERY_GAME
@pytest.mark.parametrize("how", RESAVED)
@pytest.mark.parametrize("folder", [EXAMPLES, FOLDER], ids=["today", "format-1"])
def test_a_file_saved_by_another_editor_reads_and_saves_the_same(folder, game, how):
    path = folder / f"{game}.toml"
    loaded = read_campaign(path, RESAVED[how](path.read_text("utf-8")).encode())
    campaign, campaign_writer = loaded.campaign, loaded.campaign_writer
    assert campaign == load_campaign(path)
    assert read_campaign(path, b"".join(campaign_writer.parts(campaign, path))).campaign == campaign


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "cp1252", "mac-roman"])
def test_another_encoding_is_named_and_never_misread(encoding):
    path = FOLDER / "citadel.toml"
    text = path.read_text("utf-8").replace("Hrothmar", "Hróthmar")
    with pytest.raises(FileError, match=r"line \d+"):
        read_campaign(path, text.encode(encoding, "replace"))


def test_text_that_looks_like_a_section_stays_text():
    path = FOLDER / "citadel.toml"
    name = "A\n\n[citadel.b]\nB"
    text = path.read_text("utf-8").replace('"At the Black Walls"', f'"""{name}"""')
    assert read_campaign(path, text.encode()).campaign == evolve(load_campaign(path), name=name)


def test_a_rule_edited_by_hand_is_saved_beside_its_original():
    path = EXAMPLES / "citadel.toml"
    loaded = read_campaign(path, path.read_bytes().replace(b"Black walls", b"Red walls"))
    edited, campaign_writer = loaded.campaign, loaded.campaign_writer
    [original] = load_campaign(path).subjects.values()
    both = edited.with_subjects(evolve(original, id="twin"))
    assert read_campaign(path, b"".join(campaign_writer.parts(both, path))).campaign == both


def test_a_fault_deep_in_the_file_is_given_its_own_line():
    path = FOLDER / "champions.toml"
    lines = path.read_bytes().split(b"\n")
    lines[900] = b"= ="
    with pytest.raises(FileError, match="line 901,"):
        read_campaign(path, b"\n".join(lines))


def test_the_limits(tmp_path):
    huge = tmp_path / "huge.toml"
    with huge.open("wb") as file:
        file.truncate(campaign_reader.MAX_MEGABYTES * 1_000_000 + 1)
    with pytest.raises(FileError, match="limit of 500 MB"):
        load_campaign(huge)
    for deep in (b"a = " + b"[" * 100_000, b"a." * 100_000 + b"a = 1"):
        with pytest.raises(FileError, match="too deeply"):
            read_campaign(huge, deep)
