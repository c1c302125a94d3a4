"""Whatever is done to a file, it opens and works, or gets a plain message."""

import json
import re
from contextlib import contextmanager, suppress
from random import Random

import pytest
import tomli
import tomli_w

from chaos_sheet.bundled import RESOURCES, TABLES
from chaos_sheet.controllers.play.meanwhile import MeanwhileRun
from chaos_sheet.controllers.play.unattended import run_unattended
from chaos_sheet.controllers.print.page_builder import Layout, PrintOptions
from chaos_sheet.controllers.print.print_job import PrintJob
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.story.commands import RollStory
from chaos_sheet.domain.games.champions.world.rivals import free_champions
from chaos_sheet.domain.games.registry import GAMES, game_of
from chaos_sheet.domain.history.chronicle import Chronicle
from chaos_sheet.domain.history.rule_updates import outdated
from chaos_sheet.domain.sheets.blocks import SheetPurpose
from chaos_sheet.domain.table_check import problems
from chaos_sheet.domain.tree_parts import tree_parts
from chaos_sheet.engine.answerers import Seeded
from chaos_sheet.errors import UserError
from chaos_sheet.storage.campaign_reader import read_campaign
from tests.helpers import FORMAT_1, load_campaign, with_pack

ODD = (0, -1, 1, 7, 10**6, 2**63 - 1, -(2**63), 1.5, True, "", "x", "<b>", "1/0", "D0", [], {}, [1])


@contextmanager
def noting(seed):
    try:
        yield
    except Exception as error:
        error.add_note(f"The seed was {seed}.")
        raise


def places(value):
    items = value.items() if isinstance(value, dict) else enumerate(value)
    for key, each in items:
        yield value, key
        if isinstance(each, dict | list):
            yield from places(each)


def mutated(raw, random):
    how = random.randrange(10)
    if how == 0:
        at = random.randrange(len(raw))
        return random.choice([raw[:at], raw[:at] + random.randbytes(3) + raw[at + 1 :]])
    if how == 1:
        lines = raw.split(b"\n")
        at = random.randrange(len(lines))
        lines[at : at + 1] = [lines[at]] * random.choice([0, 2])
        return b"\n".join(lines)
    data = tomli.loads(raw.decode())
    every = list(places(data))
    # By key first, so that a rare key is met as often as a common one.
    keys = sorted({str(key) for _, key in every if re.fullmatch("[a-z_]+|0", str(key))})
    wanted = random.choice(keys)
    holder, key = random.choice([place for place in every if str(place[1]) == wanted])
    old = holder[key]
    if how == 2:
        del holder[key]
    elif how == 3 and isinstance(holder, dict):
        holder[f"{key}x"] = holder.pop(key)
    elif how <= 5:
        holder[key] = random.choice([h[k] for h, k in every if k == key and h[k] is not old] or ODD)
    else:
        holder[key] = random.choice([each for each in ODD if type(each) is type(old) or how == 9])
    return tomli_w.dumps(data).encode()


def use(campaign, library):
    chronicle = Chronicle()
    list(chronicle.passages(campaign))
    list(chronicle.search(campaign, "a"))
    for id, subject in campaign.subjects.items():
        game = game_of(subject)
        for each in SheetPurpose:
            game.sheets.sheet(campaign, id, each)
        events = game.history.items(campaign, id)
        json.dumps(game.sheets.export(campaign, id))
        list(outdated(subject, library))
        for event in events[:2]:
            if id in (past := campaign.as_of(event.seq)).subjects:
                game.sheets.sheet(past, id, SheetPurpose.SHEET)
    ids = [each.id for each in campaign.under(None)]
    PrintJob.of(PrintOptions(subjects=ids, layout=Layout.GAME_NIGHT), campaign, library).finish()
    tree_parts(campaign)
    play_a_turn(campaign, library)


def play_a_turn(campaign, library):
    ids = [champion.id for champion in free_champions(campaign)]
    if ids:
        with suppress(UserError):
            MeanwhileRun(campaign, library, Random(0), ids).play(campaign)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("folder", [RESOURCES / "examples", FORMAT_1], ids=["today", "format-1"])
def test_a_mutated_campaign(qapp, library, folder, game, thorough):
    path = folder / f"{game}.toml"
    for seed in range(300 if thorough else 4):
        with noting(seed):
            try:
                campaign = read_campaign(path, mutated(path.read_bytes(), Random(seed))).campaign
            except UserError as error:
                assert str(path) in str(error) and "\n" not in str(error)
            else:
                use(campaign, library)


@pytest.mark.parametrize("game", GAMES)
def test_a_mutated_pack(qapp, tmp_path, game, thorough):
    files = sorted((TABLES / game).glob("*.toml"))
    for seed in range(100 if thorough else 8):
        random, folder = Random(seed), tmp_path / str(seed)
        path = random.choice(files)
        (folder / game).mkdir(parents=True)
        (folder / game / path.name).write_bytes(mutated(path.read_bytes(), random))
        with noting(seed):
            library = with_pack(folder, {})
            assert all(".toml" in str(each) for each in problems(library))
            file = library.find(f"{game}/{path.stem}")
            for entry in file.entries[:20] if file else ():
                with suppress(UserError):
                    trial = GAMES[game].tables.trial(
                        GAMES[game].tables.variants(library)[0][1], file.id, entry.id
                    )
                    outcome = run_unattended(trial, Campaign(), library, Seeded(random))
                    GAMES[game].sheets.sheet(outcome.campaign, outcome.subject, SheetPurpose.SHEET)


def test_a_mutated_table_of_stories_or_events(tmp_path, thorough):
    patterns = ("story-*", "meanwhile*", "place-*")
    files = sorted(path for pattern in patterns for path in (TABLES / "champions").glob(pattern))
    example = load_campaign(RESOURCES / "examples" / "champions.toml")
    for seed in range(100 if thorough else 2):
        random = Random(seed)
        path = random.choice(files)
        (tmp_path / str(seed) / "champions").mkdir(parents=True)
        changed = mutated(path.read_bytes(), random)
        (tmp_path / str(seed) / "champions" / path.name).write_bytes(changed)
        with noting(seed):
            library = with_pack(tmp_path / str(seed), {})
            for champion in free_champions(example):
                with suppress(UserError):
                    outcome = run_unattended(
                        RollStory(champion.id), example, library, Seeded(random)
                    )
                    story = outcome.campaign.subjects[champion.id].story
                    assert not any("{" in line.text for line in story.lines)
            play_a_turn(example, library)
