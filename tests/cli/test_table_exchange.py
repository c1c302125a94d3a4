import json
from pathlib import Path

import pytest

from chaos_sheet.__main__ import main
from chaos_sheet.storage.backup_store import BackupStore
from chaos_sheet.storage.packs import read_pack
from tests.helpers import one_row_table

PIT = "Pit Gifts\nD6 Gift\n1-3 Iron Hide: +1 T\n3-5 Horns\n\nCopied by lamplight.\n"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("pit.txt").write_text(PIT)

    def run(line):
        return main(["table", *line.split()]), *capsys.readouterr()

    return run


def test_import_only_shows_the_reading(run, tmp_path):
    status, out, _ = run("import pit.txt --json")
    data = json.loads(out)
    [table] = data["tables"]
    assert (status, table["id"], table["dice"]) == (0, "champions/pit-gifts", "D6")
    assert (table["gaps"], table["overlaps"]) == ([{"low": 6, "high": 6}], [{"low": 3, "high": 3}])
    assert [len(row["suggested_effects"]) for row in table["rows"]] == [1, 0]
    assert data["unused"] == [{"place": "line 6", "text": "Copied by lamplight."}]
    assert list(tmp_path.rglob("*.toml")) == []
    out = run("import pit.txt")[1]
    assert all(each in out for each in ("Gap: 6", "Overlap: 3", "not applied", "Not used, line 6"))


def test_import_into_a_pack_never_changes_a_file_unasked(run):
    status, _, err = run("import pit.txt --into pack")
    file = Path("pack/champions/pit-gifts.toml")
    written = file.read_text("utf-8")
    assert status == 0 and "no row for 6" in err and "suggested effects" in err
    assert 'gives = "gift"' in written and "effects" not in written
    assert run("import pit.txt --into pack --pack pack")[0] == 0
    Path("pit.txt").write_text(PIT.replace("Horns", "Tusks"))
    status, _, err = run("import pit.txt --into pack")
    assert status == 1 and "--as champions/pit-gifts" in err
    assert (list(file.parent.iterdir()), file.read_text("utf-8")) == ([file], written)
    assert run("import pit.txt --into pack --as champions/pit-gifts")[0] == 0
    assert "Tusks" in run("show champions/pit-gifts --pack pack")[1]


def test_a_new_table_does_not_hide_a_shipped_one(run):
    Path("rewards.csv").write_text("1,Ash\n2,Box")
    assert "rewards-2.toml" in run("import rewards.csv --into pack")[1]


def test_his_own_wording_over_a_shipped_table_keeps_what_rows_do(run, library):
    shipped = library.table("champions/rewards")
    old = next(row for row in shipped.entries if row.effects)
    Path("book.txt").write_text(f"01-60 {old.name.upper()}: As my book has it.\n61-00 Moths")
    status, out, _ = run("import book.txt --into pack --as champions/rewards")
    [table] = read_pack(Path("pack")).files
    kept, new = table.entries
    assert (status, table.name, table.source) == (0, shipped.name, "mine")
    assert (kept.id, kept.effects, kept.gives, kept.tags) == (
        old.id,
        old.effects,
        old.gives,
        old.tags,
    )
    assert (kept.text, new.gives, new.effects) == ("As my book has it.", "gift", ())
    assert "are gone" in out


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("import pit.txt --as champions/rewards", "--as needs --into"),
        ("import two.txt --into pack --as champions/rewards", "This has 2"),
        ("import pit.txt --into pack --as champions/gods", "catalogue"),
        ("import pit.txt --into pack --as ../up", "no id"),
        ("import none.txt", "none.txt: cannot be read"),
        ("export champions/none --format md", "no table"),
        ("export champions/rewards --format md --out mine.toml", "mine.toml"),
    ],
)
def test_mistakes(run, line, message):
    Path("two.txt").write_text(PIT * 2)
    status, out, err = run(line)
    assert (status, out) == (1, "") and message in err
    assert not Path("pack").exists()


def test_export(run):
    status, out, _ = run("export champions/rewards --format csv")
    assert status == 0 and out.startswith("Roll (D100),Name,Text,Effects and links\r\n")
    assert run("export champions/rewards --format csv --out r.csv") == (0, "", "")
    assert Path("r.csv").read_bytes().decode("utf-8-sig") == out


def test_a_table_that_is_replaced_is_backed_up_first(run, home):
    run("import pit.txt --into pack")
    before = Path("pack/champions/pit-gifts.toml").read_bytes()
    Path("pit.txt").write_text("D6 Gift\n1-3 Tail\n4-6 Wings\n")
    assert run("import pit.txt --into pack --as champions/pit-gifts")[0] == 0
    assert [path.read_bytes() for path in home.glob("backups/tables/pack/*")] == [before]


def test_new_words_over_a_stand_in_change_its_effect_and_add_no_second(run):
    Path("pack/champions").mkdir(parents=True)
    stand_in = one_row_table('{ do = "add", stat = "I", amount = 20 }', name="Swiftness")
    Path("pack/champions/t.toml").write_text(stand_in)
    Path("pit.txt").write_text("D6 Gift\n1-3 Swiftness: +30 I\n4-6 Reek: Foes suffer -10 WS\n")
    [table] = json.loads(run("import pit.txt --into pack --as champions/t --json")[1])["tables"]
    assert [row["suggested_effects"] for row in table["rows"]] == [[], []]
    assert "Swiftness: The effect +20 I is now +30 I, to match the words." in table["notes"]
    assert [effect.amount for effect in read_pack(Path("pack")).files[0].entries[0].effects] == [30]
    assert run("check --pack pack")[0] == 0


TABLES = {
    "cp1250": "k6;Wynik\n1-3;Żółte ślepia świecą nocą\n4-6;Długi język sięga pięt\n",
    "cp1251": "d6;Дар\n1-3;Жёлтые глаза светятся ночью\n4-6;Длинный язык до пят\n",
    "cp932": "d6,贈り物\n1-3,夜に光る黄色い目\n4-6,とても長い舌\n",
    "mac-roman": "D6,Gift\r1–3,Nurgle’s rot\r4–6,A façade of flies\r",
}


def names(out):
    return [row["name"] for row in json.loads(out)["tables"][0]["rows"]]


@pytest.mark.parametrize("encoding", TABLES)
def test_a_file_reads_like_its_utf_8_twin(run, encoding):
    Path("twin.csv").write_bytes(TABLES[encoding].encode())
    Path("own.csv").write_bytes(TABLES[encoding].encode(encoding))
    assert names(run("import own.csv --json")[1]) == names(run("import twin.csv --json")[1])


def test_the_encoding_can_be_named(run):
    Path("a.csv").write_bytes("1,Föhre\n2,½ W\n".encode("cp850"))
    assert names(run("import a.csv --encoding cp850 --json")[1]) == ["Föhre", "½ W"]
    for name, message in (("utf-8", "line 1: this is not utf-8"), ("hex", "no encoding of text")):
        status, _, error = run(f"import a.csv --encoding {name}")
        assert status == 1 and message in error


def test_one_table_or_one_for_each_column(run):
    Path("wood.csv").write_text("Roll,Tree,Bird\n1,Ash,Jay\n2,Box,Owl")
    Path("gifts.csv").write_text("Roll,Name,Effect\n1,Ash,Tall\n2,Box,Low")
    for file in ("wood.csv", "gifts.csv"):
        for choice, count in (("one", 1), ("each", 2)):
            tables = json.loads(run(f"import {file} --columns {choice} --json")[1])["tables"]
            assert len(tables) == count


def test_links_are_written_and_can_be_rolled(run):
    Path("two.txt").write_text(
        "Talk\n1-6 Sour wells\n7-8 Sour wells\n\nRoad\n1-4 Roll on Talk\n5-6 Roll twice"
    )
    assert "Roll on Talk rolls on Talk" in run("import two.txt --into pack")[1]
    [road] = json.loads(run("show champions/road --pack pack --json")[1])["tables"]
    assert [row["links"] for row in road["rows"]] == [["champions/talk"], ["champions/road"] * 2]
    assert run("check --pack pack")[0] == 0
    assert "Sour wells" in run("roll champions/road --pack pack --seed 1")[1]


def test_a_catalogue_is_imported_over_and_exported(run):
    Path("spells.csv").write_text("Level,Name,Text\n1,Fire Ball,As my book has it.\n")
    assert run("import spells.csv --into pack --as champions/spells")[0] == 0
    status, out, _ = run("export champions/spells --format csv --pack pack")
    assert status == 0 and "As my book has it." in out and "Steal Mind" in out


def test_a_catalogue_can_be_tried_first_and_its_guessed_encoding_is_named(run):
    Path("spells.csv").write_text("Name,Text\nFlüsterwind,Er hört es.\n", encoding="mac-roman")
    assert "Note: It was read as" in run("import spells.csv --as champions/spells")[1]
    status, out, _ = run("import spells.csv --as champions/spells --encoding mac-roman")
    assert status == 0 and "Flüsterwind [mine]: Er hört es." in out
    assert "read as" not in out and "Wrote" not in out


def test_a_replaced_table_in_a_sub_folder_is_backed_up_under_its_own_id(run):
    Path("a.txt").write_text("1-3 Ash\n4-6 Elm\n")
    for _ in range(2):
        assert run("import a.txt --into pack --as general/woods/trees")[0] == 0
    assert [backup.id for backup in BackupStore().table_backups()] == ["general/woods/trees"]
