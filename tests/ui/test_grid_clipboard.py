import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QGuiApplication

from chaos_sheet.controllers.packs.cells import RANGE, columns_of, write_range
from chaos_sheet.controllers.packs.installed import open_library
from chaos_sheet.controllers.packs.pasting import paste_block, paste_rows, write_rows
from chaos_sheet.controllers.packs.schema import Schema
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.engine.tables import Entry, Source
from chaos_sheet.exchange.cell_blocks import read_block, write_block
from chaos_sheet.ui.workshop.entries_model import EntriesModel
from tests.ui.helpers import WorkshopDriver, table_text

SHIFT = Qt.KeyboardModifier.ShiftModifier
CTRL = Qt.KeyboardModifier.ControlModifier


@pytest.fixture(autouse=True)
def empty_clipboard(qapp):
    yield
    QGuiApplication.clipboard().clear()


@pytest.fixture
def shop(app, own):
    own({"champions/t": table_text("D6", A="1-2", B="3-6")})
    return WorkshopDriver(app.with_grald(), "champions/t")


def test_a_spreadsheet_is_given_no_formula_and_no_date():
    block = [["=1+1", "+1 T", "-x", "@a", "'s"], ["1/2", "3-4", "33", '6" wide', "a\nb"]]
    written = write_block(block)
    assert written == "'=1+1\t'+1 T\t'-x\t'@a\t''s\n'1/2\t'3-4\t33\t\"6\"\" wide\"\t\"a\nb\""
    assert read_block(written) == block


def test_loose_quotation_marks_stay_and_control_characters_go():
    assert read_block('"Run" he\x00 said\t\x1b\x9bx\r\n"Open\r\n') == [
        ['"Run" he said', "x"],
        ['"Open'],
    ]


def test_a_block_goes_to_a_spreadsheet_and_comes_back_longer_in_one_undo_step(app, shop):
    shop.click_cell(0, "Range")
    shop.click_cell(1, "Name", SHIFT)
    assert shop.copy() == "1 to 2\tA\n3 to 6\tB"
    shop.paste(0, "Range", '1\tA\t\r\n2 to 4\tB\x07at\t"Two\nlines"\r\n5-6\tCat\t\'=Soft\r\n')
    assert app.dialog is None
    assert shop.editor.report.text() == "Pasted over 2 rows. Added 1 row at the end."
    app.window.pack_editor.autosave.save()
    rows = open_library().table("champions/t").entries
    assert [(str(row.roll), row.name, row.text) for row in rows] == [
        ("1", "A", ""),
        ("2-4", "Bat", "Two\nlines"),
        ("5-6", "Cat", "=Soft"),
    ]
    app.menus.undo.trigger()
    assert (shop.column("Name"), shop.column("Range")) == (["A", "B"], ["1–2", "3–6"])


def test_a_bad_cell_is_named_and_nothing_changes(app, shop):
    for id, title, text, message in (
        ("champions/t", "Range", "1\tX\n2-Jan\tY", 'Row 2, Range: "2-Jan" is not a range.'),
        ("champions/t", "Weight", "1\n0", "Row 2, Weight: A weight is a whole number"),
        ("champions/t", "Chance", "Words", "Row 1, Chance: This column is worked out"),
        ("champions/t", "Effects", "\tWords", "Row 1 has cells beyond Effects."),
        ("champions/t", "Name", "", "There are no cells"),
        (table_ids.CREATURES, "M", "5\t40\n5\tlots", 'Row 2, WS: "lots" is not dice'),
        (table_ids.CREATURES, "Name", "Man\n\nElf", "Row 2, Name:"),
    ):
        shop.screen.open(id)
        shop.paste(0, title, text)
        assert shop.editor.warning.text().startswith(f"Nothing was pasted. {message}")
    assert app.window.pack_editor.undo_stack.count() == 0


def test_whole_rows_are_added_to_another_table_with_their_effects(app, shop, qtbot):
    shop.screen.open(table_ids.ATTRIBUTES)
    copied = shop.file.entries[:2]
    numbers = shop.grid.verticalHeader()
    for row, modifier in ((0, Qt.KeyboardModifier.NoModifier), (1, SHIFT)):
        point = QPoint(5, numbers.sectionViewportPosition(row) + 9)
        qtbot.mouseClick(numbers.viewport(), Qt.MouseButton.LeftButton, modifier, point)
    shop.grid.setFocus()
    shop.copy()
    shop.screen.open("champions/t")
    shop.paste(0, "Name")
    assert shop.column("Name") == ["A", copied[0].name, copied[1].name, "B"]
    assert [row.effects for row in shop.file.entries[1:3]] == [row.effects for row in copied]
    assert (str(shop.file.dice), shop.file.gaps, shop.file.overlaps) == ("D6", [], [])
    shop.screen.open("crusade/melee")
    shop.paste(0, "Name")
    assert f"{copied[0].name} does not suit" in shop.editor.warning.text()
    assert app.window.pack_editor.undo_stack.count() == 1


def test_titled_columns_make_new_spells_and_one_cell_fills_a_selection(app, shop):
    shop.screen.open("champions/spells")
    old_count = len(shop.file.entries)
    QGuiApplication.clipboard().setText("level\tName\tRange\n3\tHex\t9 yards\n1\tHex\tTouch")
    shop.click_cell(0, "Name")
    app.press(Qt.Key.Key_V, CTRL | SHIFT)
    shop.click_cell(old_count, "School")
    shop.click_cell(old_count + 1, "School", SHIFT)
    QGuiApplication.clipboard().setText("nurgle")
    app.press(Qt.Key.Key_V, CTRL)
    app.window.pack_editor.autosave.save()
    added = open_library().catalogue("champions/spells").entries[old_count:]
    assert [(spell.id, spell.level, spell.school, spell.effects) for spell in added] == [
        ("hex", 3, "nurgle", ()),
        ("hex-2", 1, "nurgle", ()),
    ]
    assert {spell.source for spell in added} == {Source.MINE}


def test_ranges_for_larger_dice_stay_once_he_types_those(app, shop):
    shop.paste(0, "Range", "01-05\tA\n06-60\tB\n61-00\tC")
    assert "Type the dice" in shop.editor.report.text()
    shop.editor.dice.selectAll()
    app.enter("D100", into=shop.editor.dice)
    assert shop.column("Weight") == ["5", "55", "40"]


def test_every_shipped_file_takes_back_its_own_cells_and_rows(qapp, library):
    model = EntriesModel(lambda *_: None)
    for file in library:
        schema = Schema(file.id.partition("/")[0], library)
        model.show(file, schema, None, {})
        block = [
            [
                write_range(entry.roll) if column == RANGE else model.text(number, column)
                for column in columns_of(file, schema)
            ]
            for number, entry in enumerate(file.entries)
        ]
        block = read_block(write_block(block))
        assert paste_block(file, schema, block, 0, 0).file.entries == list(file.entries), file.id
        as_cells = paste_block(file, schema, block[:1], len(block), 0).file
        assert as_cells.entries[-1].name == file.entries[0].name
        as_row = paste_rows(file, schema, write_rows(schema, file.entries[:1]), len(block)).file
        assert as_row.entries[-1].effects == file.entries[0].effects


def test_words_copied_from_the_book_stay_the_books(app, own):
    own(
        {"general/book": table_text("D2", Secret="1-2").replace("dice", 'source = "my-book"\ndice')}
    )
    shop = WorkshopDriver(app.start(), "general/book")
    shop.click_cell(0, "Name")
    shop.copy()
    shop.screen.open(table_ids.REWARDS)
    shop.paste(0, "Name")
    assert (shop.file.entries[0].name, shop.file.entries[0].source) == ("Secret", Source.MY_BOOK)


def test_a_new_row_never_takes_the_place_of_a_deleted_one(app, shop):
    def by_inserting():
        shop.grid.insert.trigger()
        app.enter("Horns")

    def by_pasting():
        shop.paste(1, "Name", "B\nHorns")

    deleted = []
    for add in (by_inserting, by_inserting, by_pasting, by_pasting):
        shop.click_cell(1, "Name")
        add()
        assert not any(app.document.library.find_entry(ref, Entry) for ref in deleted)
        deleted.append(shop.file.entries[2].ref)
        shop.click_cell(2, "Name")
        shop.grid.delete.trigger()
        assert shop.column("Name") == ["A", "B"]


def test_a_deleted_row_that_is_pasted_back_is_itself_again(app, shop):
    shop.set(0, "Name", "Renamed")
    shop.click_cell(0, "Name")
    shop.grid.select_rows.trigger()
    shop.copy()
    shop.grid.delete.trigger()
    shop.paste(0, "Name")
    shop.paste(1, "Name")
    assert list(shop.file.by_id)[:2] == ["b", "a"] and len(shop.file.by_id) == 3


def test_a_new_entry_does_not_take_the_id_of_a_shipped_one_that_was_deleted(app, shop):
    shop.screen.open(table_ids.SPELLS)
    deleted = shop.file.entries[0]
    shop.grid.delete.trigger()
    shop.grid.insert.trigger()
    app.enter(deleted.id)
    QGuiApplication.clipboard().setText(deleted.id)
    shop.click_cell(0, "Name")
    shop.grid.paste_as_new.trigger()
    assert [entry.name for entry in shop.file.entries[-2:]] == [deleted.id] * 2
    assert deleted.id not in shop.file.by_id


def test_a_name_is_typed_over_only_where_it_can_be_kept(app, shop):
    for id in (table_ids.SPELLS, "champions/t"):
        shop.screen.open(id)
        app.type("x", shop.editor.name)
        assert shop.editor.name.text() == app.document.library.catalogue(id).name
    assert "x" in shop.file.name
