from fractions import Fraction

import pytest

from chaos_sheet.storage.files import FileError
from chaos_sheet.storage.packs import read_pack
from tests.helpers import one_row_table, write_pack


def read(tmp_path, text, id="champions/t"):
    return read_pack(write_pack(tmp_path, {id: text}))


@pytest.mark.parametrize(
    ("written", "amount"), [('"-1/2"', Fraction(-1, 2)), ("0.5", Fraction(1, 2)), ('"+3"', 3)]
)
def test_numbers_as_people_write_them(tmp_path, written, amount):
    [table] = read(
        tmp_path, one_row_table(f'{{ do = "add", stat = "T", amount = {written} }}')
    ).files
    assert table.entries[0].effects[0].amount == amount


def test_a_table_is_house_unless_it_says_otherwise(tmp_path):
    [table] = read(tmp_path, one_row_table()).files
    assert (table.source, table.entries[0].source, table.entries[0].gives) == (
        "house",
        "house",
        "gift",
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (one_row_table(dice="101D6"), 'dice: "101D6" is more than 100 dice.'),
        (one_row_table(gives="gfit"), 'row 1 ("only"): gives: "gfit" is unknown'),
        (one_row_table(more='tags = "spare"'), 'row 1 ("only"): tags: expected a list'),
        (one_row_table(more='tags = ["sprae"]'), 'tags: "sprae" is unknown'),
        (one_row_table(more="efects = []"), 'row 1 ("only"): unknown key "efects"'),
        (one_row_table('{ do = "eval" }'), 'effects[1]: do = "eval" is unknown. It may be add,'),
        (one_row_table('{ stat = "T" }'), 'effects[1]: "do" is missing'),
        (one_row_table('"+1 T"'), "effects[1]: expected keys in { }"),
        (
            one_row_table('{ do = "add", stat = "Q", amount = 1 }'),
            'effects[1].stat: "Q" is unknown',
        ),
        (one_row_table('{ do = "add", stat = "T", amount = "1/0" }'), "amount: expected a number"),
        (one_row_table('{ do = "add", stat = "T" }'), 'effects[1]: "amount" is missing'),
        (one_row_table().replace('"1+"', '"9-1"'), 'roll: The range "9-1" runs backwards'),
        (one_row_table().replace('roll = "1+"', ""), 'row 1 ("only"): "roll" is missing'),
        (one_row_table().replace('dice = "D100"', ""), '"dice" is missing'),
        (one_row_table().replace('"only"', '"a/b"'), "only letters, digits and hyphens"),
        (one_row_table(more='[[rows]]\nid = "only"\nroll = 2\nname = "B"'), "the same id"),
        ("format = 2\n" + one_row_table(), "from a newer Chaos Sheet"),
    ],
)
def test_a_slip_is_named_with_its_file_and_row(tmp_path, text, message):
    [reason] = read(tmp_path, text).unreadable.values()
    assert reason.startswith(f"{tmp_path / 'champions' / 't.toml'}: ")
    assert message in reason


def test_a_table_outside_a_games_folder_is_not_passed_over(tmp_path):
    assert "belongs in a game's folder" in read(tmp_path, one_row_table(), "t").unreadable["t"]


def test_hidden_files_are_passed_over(tmp_path):
    assert read(tmp_path, "\0", "champions/._t").unreadable == {}


def test_a_missing_folder(tmp_path):
    with pytest.raises(FileError, match="no such pack folder"):
        read_pack(tmp_path / "nope")


def test_a_gods_table_gives_gifts_without_being_told(tmp_path):
    text = one_row_table().replace('gives = "gift"', "")
    assert read(tmp_path, text, "champions/gifts-malal").files[0].entries[0].gives == "gift"
