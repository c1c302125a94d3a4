import json
import os
import subprocess
import sys

import pytest
from pypdf import PdfReader

from chaos_sheet.__main__ import main
from chaos_sheet.bundled import RESOURCES
from chaos_sheet.controllers.print.page_builder import Layout
from chaos_sheet.storage.backup_store import BackupStore
from tests.domain.fights.helpers import PARTY_TEXT
from tests.domain.test_free_rolls import ROAD
from tests.helpers import one_row_table, rolled, save_campaign, write_pack


@pytest.fixture
def run(capsys, tmp_path, monkeypatch, qapp):
    monkeypatch.chdir(tmp_path)

    def run(line):
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run


@pytest.fixture
def data(run):
    def data(line):
        status, out, _ = run(f"{line} --json")
        assert status == 0
        return next(iter(json.loads(out).values()))

    return data


def in_new_process(*arguments, **environment):
    kept = {k: v for k, v in os.environ.items() if "DISPLAY" not in k and k != "QT_QPA_PLATFORM"}
    command = [sys.executable, "-m", "chaos_sheet", *map(str, arguments)]
    return subprocess.run(
        command, env=kept | environment, capture_output=True, encoding="utf-8", timeout=60
    )


def test_roll_prints_saves_and_makes_a_pdf_with_no_screen(tmp_path, data):
    line = "roll", "--god", "khorne", "--rewards", 6, "--seed", 1
    done = in_new_process(*line, "--save", tmp_path / "r.toml", "--pdf", tmp_path / "r.pdf")
    assert (done.returncode, done.stderr) == (0, "")
    [champion] = data("show r.toml")
    assert done.stdout.startswith(f"{champion['name']}\nChampion of Khorne")
    assert "Khorne" in PdfReader(tmp_path / "r.pdf").pages[0].extract_text()
    assert in_new_process(*line).stdout == done.stdout


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a screen")
@pytest.mark.parametrize("environment", [{}, {"QT_QPA_PLATFORM": "no-such-platform"}])
def test_the_window_without_a_screen_says_what_to_do(environment):
    done = in_new_process(**environment)
    assert done.returncode == 1
    assert "no screen" in done.stderr
    assert "--pdf" in done.stderr


def test_typed_dice_and_the_json(data):
    rolls = "rewards=49,64", "armour-fusing=4", "attributes=466"
    dice = " ".join(f"--dice champions/{each}" for each in rolls)
    [grald] = data(f"roll --god khorne --name Grald --rewards 2 --no-retinue {dice}")
    start = grald["starting_profile"]
    assert grald["profile"] == {
        **start,
        "S": start["S"] + 3,
        "T": start["T"] + 2,
        "A": start["A"] + 1,
    }
    assert (grald["name"], grald["god"], grald["state"]) == ("Grald", "khorne", "champion")
    assert (grald["gift_count"], grald["attribute_count"], grald["retinue"]) == (3, 1, [])
    assert grald["attributes"] == [{"name": "Horns", "text": "Gores for +1 A."}]
    assert {"table": "champions/rewards", "value": 49, "result": "Chaos Armour"} in grald["rolls"]


def test_typed_dice_stand_even_if_they_end_him(data):
    [fallen] = data(
        "roll --no-retinue --god nurgle"
        " --dice champions/rewards=1 --dice champions/attributes=421,245"
    )
    assert fallen["state"] == "spawn"


def test_gifted_beasts_are_in_the_retinue_and_their_rolls_in_the_list(data):
    [champion] = data(
        "roll --god khorne --rewards 1 --seed 1 --no-retinue --dice champions/rewards=59"
    )
    assert [f["kind"] for f in champion["retinue"] if f["role"] == "spawn"] == ["Chaos Spawn"] * 8
    assert sum(roll["table"] == "champions/attributes" for roll in champion["rolls"]) > 56


def test_options_for_the_former_life(data):
    [wizard] = data("roll --god slaanesh --race dwarf --wizard 2 --rewards 0 --seed 1")
    assert (wizard["race"], wizard["spells"][2]["name"], wizard["magic_level"]) == (
        "dwarf",
        "Acquiescence",
        2,
    )
    assert (
        data("roll --race ogre --career Smith --experience green --rewards 0 --seed 1")[0][
            "starting_profile"
        ]["W"]
        == 17
    )


@pytest.mark.parametrize("fate", ["daemon-prince", "spawn", "skeleton"])
def test_a_fate(data, fate):
    assert [each["state"] for each in data(f"roll --fate {fate} --count 2 --seed 1")] == [fate] * 2


def test_save_adds_and_print_prints_everyone(run, data):
    rolled = data("roll --seed 1 --rewards 0 --save c.toml") + data(
        "roll --seed 1 --rewards 0 --save c.toml"
    )
    assert data("show c.toml") == rolled
    assert run("print c.toml --pdf c.pdf --paper letter --layout sheets") == (0, "", "")
    assert len(PdfReader("c.pdf").pages) == 2


def test_a_pack_is_laid_over_and_the_save_outlives_it(data, tmp_path, home):
    table = one_row_table('{ do = "add", stat = "T", amount = 1 }')
    write_pack(tmp_path / "mine", {"champions/rewards": table})
    [champion] = data("roll --god nurgle --rewards 1 --seed 1 --pack mine --save c.toml")
    assert champion["gifts"][-1]["name"] == "Iron Hide"
    assert data("show c.toml") == [champion]
    write_pack(home / "packs" / "own", {"champions/rewards": table})
    assert data("table show champions/rewards")[0]["rows"][0]["high"] is None


def test_table_list_show_and_check(run, data):
    assert "champions/gifts-khorne" in [table["id"] for table in data("table list")]
    [table] = data("table show champions/rewards")
    assert (table["dice"], table["source"], table["gaps"], table["overlaps"]) == (
        "D100",
        "rules",
        [],
        [],
    )
    assert {"low": 1, "high": 40, "name": "Chaos Attribute", "chance": 0.4}.items() <= table[
        "rows"
    ][0].items()
    assert "91–00   10.0%  The Eye of God" in run("table show champions/rewards")[1]
    assert "khorne" in run("table show champions/gods")[1]
    assert run("table check")[0] == 0


def test_table_check_fails_on_a_gap(run, tmp_path):
    write_pack(tmp_path / "mine", {"champions/t": one_row_table().replace('"1+"', '"3+"')})
    status, _, errors = run("table check --pack mine")
    assert (status, errors.strip().endswith("t.toml: gap: no row covers 1-2.")) == (1, True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("roll --god malal", "It may be khorne, slaanesh"),
        ("roll --race squat", "It may be human"),
        ("roll --rewards -1", "not from 0 to 100"),
        ("roll --rewards 2 --to-fate", "not allowed with"),
        ("roll --dice champions/rewards=101", 'D100 cannot show "101"'),
        ("roll --dice rewards=1", 'no table "rewards"'),
        ("roll --dice 49", "write it like"),
        ("roll --pack nowhere", "nowhere: there is no such pack folder"),
        ("roll --save bad.toml", "bad.toml: line 1"),
        ("roll --save nowhere/c.toml", "c.toml: cannot be written"),
        ("roll --pdf bad.toml", "a campaign's name"),
        ("show missing.toml", "missing.toml: cannot be read"),
        ("show .", "cannot be read"),
        ("table show nope", 'no table "nope"'),
    ],
)
def test_a_mistake_gets_one_plain_line(run, tmp_path, line, message):
    (tmp_path / "bad.toml").write_text('name = "Gra')
    status, out, errors = run(line)
    assert (status != 0, out, len(errors.splitlines())) == (True, "", 1)
    assert message in errors
    assert (tmp_path / "bad.toml").read_text() == 'name = "Gra'


def test_odds_are_seeded_and_have_margins(run):
    line = "odds --god khorne --careers 500 --seed 1"
    odds = json.loads(run(f"{line} --json")[1])
    assert (odds["careers"], sum(odds["fates"].values())) == (500, pytest.approx(1))
    assert abs(odds["fates"]["daemon-prince"] - 0.28) < 2 * odds["margins"]["daemon-prince"] < 0.1
    few = line.replace("500", "40")
    spawn = json.loads(run(f"{few} --json")[1])["fates"]["spawn"]
    assert f"{spawn:.1%} ±" in run(few)[1]


def test_odds_on_tables_with_a_gap_name_it(run, tmp_path):
    write_pack(tmp_path / "mine", {"champions/rewards": one_row_table().replace('"1+"', '"50+"')})
    status, _, errors = run("odds --god nurgle --careers 50 --pack mine")
    assert (status, "rewards.toml: a roll of" in errors) == (1, True)


@pytest.mark.parametrize("layout", Layout)
def test_every_layout_is_printed(run, layout):
    run("roll --god khorne --name Grald --seed 1 --save c.toml")
    assert run(f"print c.toml --pdf a.pdf --layout {layout} --paper letter --save-ink")[0] == 0
    text = " ".join(page.extract_text() for page in PdfReader("a.pdf").pages)
    assert ("Grald" in text) == (layout is not Layout.BLANK)


def test_the_players_copy_has_no_figures_and_no_chronicle(run):
    run("roll --name Grald --seed 1 --save c.toml --pdf a.pdf --layout game-night --players")
    text = " ".join(page.extract_text() for page in PdfReader("a.pdf").pages)
    assert "The stranger is" in text and "WS" not in text
    status, _, error = run("print c.toml --pdf b.pdf --layout chronicle --players")
    assert status and "tells secrets" in error


@pytest.mark.parametrize(("game", "said"), [("warbands", "Broken at"), ("favoured", "Guardians")])
def test_the_other_games_are_shown_and_printed(run, game, said):
    example = RESOURCES / "examples" / f"{game}.toml"
    shown = json.loads(run(f"show {example} --json")[1])
    assert [key for key, listed in shown.items() if listed] == [game]
    models = shown[game][0].get("models") or shown[game][0]["heroes"]
    assert models[0]["profile"]["W"] in (2, 3) and said in run(f"show {example}")[1]
    for layout in ("sheets", "cards", "game-night"):
        assert run(f"print {example} --pdf a.pdf --layout {layout}")[0] == 0
        text = " ".join(page.extract_text() for page in PdfReader("a.pdf").pages)
        assert models[0]["name"] in text


def test_a_crusade_is_shown_and_printed(run):
    example = RESOURCES / "examples" / "crusade.toml"
    band = json.loads(run(f"show {example} --json")[1])["crusade"][0]
    assert (band["alignment"], band["models"][0]["melee"]) == ("nurgle", "OOOOoo+1+P")
    assert band["tribute"] == sum(line["tribute"] for line in band["ledger"]) == 4.5
    assert "Forbidden knowledge" in run(f"show {example}")[1]
    assert run(f"print {example} --pdf a.pdf --layout cards")[0] == 0
    assert "Warrior daemon" in " ".join(page.extract_text() for page in PdfReader("a.pdf").pages)


def test_a_hero_of_the_citadel_is_shown_and_printed(run):
    example = RESOURCES / "examples" / "citadel.toml"
    [hero] = json.loads(run(f"show {example} --json")[1])["citadel"]
    assert (hero["phase"], hero["prices"]["Chaos Axe"]) == ("fight", 3)
    assert "Chaos Sorcerer Knight" in run(f"show {example}")[1]
    assert run(f"print {example} --pdf a.pdf")[0] == 0
    assert len(PdfReader("a.pdf").pages) == 1


@pytest.mark.parametrize("command", ["roll", "print b.toml"])
def test_a_pdf_replaces_only_a_pdf(run, tmp_path, command):
    for name in ("winter", "b.toml"):
        assert run(f"roll --seed 1 --save {name}")[0] == 0
    (tmp_path / "notes.docx").write_bytes(b"PK\x03\x04 and so on")
    for name in ("winter", "notes.docx"):
        before = (tmp_path / name).read_bytes()
        status, _, error = run(f"{command} --pdf {name}")
        assert (status, (tmp_path / name).read_bytes()) == (1, before)
        assert f"{name}: this is not a PDF" in error
    assert [run(f"{command} --pdf sheets")[0] for _ in range(2)] == [0, 0]


def test_an_exported_table_replaces_no_campaign(run, tmp_path):
    run("roll --seed 1 --save winter")
    before = (tmp_path / "winter").read_bytes()
    export = "table export champions/rewards --format md --out"
    assert [run(f"{export} {name}")[0] for name in ("winter", "out", "out")] == [1, 0, 0]
    assert (tmp_path / "winter").read_bytes() == before


def test_saving_backs_up_the_campaign_as_it_was(run, tmp_path):
    save_campaign(rolled(1).campaign, tmp_path / "a.toml")
    before = (tmp_path / "a.toml").read_bytes()
    assert run("roll --save a.toml")[0] == 0
    assert [backup.read() for backup in BackupStore().listed()] == [
        (tmp_path / "a.toml").read_bytes(),
        before,
    ]


def test_experience_sex_and_the_limit_on_followers(data):
    [hero] = data("roll --god khorne --seed 11 --experience hero --sex female --max-followers 5")
    assert (hero["experience"], hero["sex"], len(hero["careers"])) == ("hero", "female", 3)
    assert 0 < sum(follower["count"] for follower in hero["retinue"]) <= 5
    [usual] = data("roll --seed 1 --rewards 0 --career Beggar")
    assert (usual["experience"], usual["career"], usual["careers"][0]) == (
        "veteran",
        "Beggar",
        "Beggar",
    )
    [path] = data("roll --seed 1 --rewards 0 --career Soldier --career Mercenary")
    assert (path["experience"], path["careers"]) == ("seasoned", ["Soldier", "Mercenary"])


@pytest.fixture
def party(run, tmp_path):
    save_campaign(rolled(3, name="Grald").campaign, tmp_path / "c.toml")
    (tmp_path / "party.txt").write_text(PARTY_TEXT, encoding="utf-8")
    assert run("add c.toml party.txt --player")[0] == 0


def test_add_reads_stat_blocks_and_show_lists_them(run, party):
    otto, *others = json.loads(run("show c.toml --json")[1])["characters"]
    assert (otto["name"], otto["player"], otto["profile"]["WS"]) == ("Otto Brandt", True, 51)
    assert otto["skills"] == ["Dodge Blow", "Strike Mighty Blow"] and len(others) == 3
    assert otto["attacks"] and otto["armour"]["body"] == 1


def test_add_names_the_line_of_a_short_profile_and_adds_nobody(run, party, tmp_path):
    before = (tmp_path / "c.toml").read_bytes()
    (tmp_path / "bad.txt").write_text(PARTY_TEXT.replace(" 50 35\n", " 50\n"), encoding="utf-8")
    status, _, error = run("add c.toml bad.txt")
    assert status == 1 and "bad.txt: line 18: the profile has no figure for Fel" in error
    assert (tmp_path / "c.toml").read_bytes() == before


def test_fight_estimates_repeatably_and_changes_nothing(run, party, tmp_path):
    before = (tmp_path / "c.toml").read_bytes()
    line = "fight c.toml --side otto --side Grimni --against Grald --runs 60 --seed 1 --json"
    whole = json.loads(run(line)[1])
    assert whole == json.loads(run(line)[1])
    assert whole["wins"] + whole["losses"] + whole["draws"] == pytest.approx(1, abs=1e-4)
    assert json.loads(run(f"{line} --alone")[1])["wins"] > whole["wins"]
    assert (tmp_path / "c.toml").read_bytes() == before


def test_fight_refuses_an_unknown_name(run, party):
    status, _, error = run("fight c.toml --side Otto --against Nobody")
    assert status == 1 and '--against: nobody in the campaign is called "Nobody"' in error


def test_table_roll_gives_values_and_texts_repeatably(run, data, tmp_path):
    write_pack(tmp_path / "pack", ROAD)
    line = "table roll general/road --times 40 --seed 1 --pack pack"
    rolls = data(line)
    assert rolls == data(line) and len(rolls) == 40
    assert {roll["text"] for roll in rolls if roll["value"] == 1} <= {
        f"{n} roadwardens" for n in range(1, 5)
    }
    assert len(run(line)[1].splitlines()) == 40
    status, _, error = run("table roll champions/spells")
    assert status == 1 and "is a catalogue" in error


def test_meanwhile_moves_every_rival_on_and_saves(run, data, tmp_path):
    names = {champion["name"] for champion in data("roll --count 2 --seed 1 --save c.toml")}
    start = (tmp_path / "c.toml").read_bytes()
    events = data("meanwhile c.toml --seed 4")
    assert {event["who"][0] for event in events} == names
    saved = (tmp_path / "c.toml").read_text(encoding="utf-8")
    assert all(event["text"] in saved and event["place"] in saved for event in events)
    (tmp_path / "c.toml").write_bytes(start)
    status, out, _ = run("meanwhile c.toml --seed 4")
    assert status == 0 and all(event["text"] in out for event in events)
    assert run("meanwhile c.toml --turns 0")[0] == 2
    assert "absent.toml" in run("meanwhile absent.toml")[2]


def test_add_names_a_guessed_encoding_and_can_be_tried_first(run, tmp_path):
    text = PARTY_TEXT.replace("Otto Brandt", "Jürgen Müller")
    (tmp_path / "old.txt").write_text(text, encoding="mac-roman")
    status, _, warnings = run("add c.toml old.txt --preview")
    assert status == 0 and "old.txt: It was read as" in warnings
    assert not (tmp_path / "c.toml").exists()
    _, out, warnings = run("add c.toml old.txt --encoding mac-roman")
    assert "Jürgen Müller" in out and "read as" not in warnings
    assert (tmp_path / "c.toml").exists()
    assert '"undefined" is no encoding' in run("add c.toml old.txt --encoding undefined")[2]


def test_show_and_fight_check_a_pack_and_say_that_they_need_none(run, party, tmp_path):
    (tmp_path / "mine").mkdir()
    for line in ("show c.toml", "fight c.toml --side otto --against Grimni --runs 2 --seed 1"):
        status, out, warning = run(f"{line} --pack mine")
        assert (status, out) == run(line)[:2] and "--pack changes nothing" in warning
        status, out, error = run(f"{line} --pack typo")
        assert (status, out) == (1, "") and "typo: there is no such pack folder" in error
