import pytest
from PySide6.QtCore import Qt

from chaos_sheet.controllers.packs.cells import is_in_grid
from chaos_sheet.controllers.packs.schema import Schema
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.domain.games.registry import TABLE_FOLDERS
from tests.helpers import shipped
from tests.ui.audit import faults
from tests.ui.helpers import WorkshopDriver


def add_effect(app, kind):
    shop = WorkshopDriver(app.start(), table_ids.REWARDS)
    shop.grid.choose(2)
    app.click(shop.editor.row.editors["effects"].add)
    editor = app.dialog.editor
    editor.kind.setCurrentIndex(editor.kind.findData(kind))
    return shop, app.dialog


def test_long_text_is_stored_on_leaving_its_box_and_undone_by_the_key(app):
    shop = WorkshopDriver(app.start(), "champions/gift-skin")
    before = [row.text for row in shop.file.entries]
    shop.editor.row.edit_text()
    app.type(" It shines.")
    second_row = shop.grid.visualRect(shop.grid.entries.index(1, 0)).center()
    app.qtbot.mouseClick(shop.grid.viewport(), Qt.MouseButton.LeftButton, pos=second_row)
    assert [row.text for row in shop.file.entries] == [f"{before[0]} It shines.", *before[1:]]
    shop.editor.row.edit_text()
    app.press(Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    assert [row.text for row in shop.file.entries] == before


def test_a_sub_table_is_made_from_the_effect_that_rolls_on_it(app):
    shop, dialog = add_effect(app, "roll")
    app.click(dialog.editor.own.parts["table"].new)
    app.type("Horn Shapes")
    app.dialog.rows.setPlainText("Curled: like a ram's\n\nStraight\nBroken")
    app.click(app.dialog.ok)
    assert dialog.reading.text() == "Roll on Horn Shapes."
    app.click(dialog.ok)
    table = app.document.library.table(shop.file.entries[2].effects[-1].table)
    assert (shop.file.id, str(table.dice)) == (table_ids.REWARDS, "D3")
    assert (table.row_at(1).name, table.row_at(1).text) == ("Curled", "like a ram's")


def test_added_followers_are_followers_and_can_be_a_new_creature(app):
    shop, dialog = add_effect(app, "follower")
    app.click(dialog.editor.own.parts["creature"].new)
    app.type("Pit Dog")
    app.dialog.model.setCurrentText("Start from Bear")
    app.click(app.dialog.ok)
    app.click(dialog.ok)
    effect = shop.file.entries[2].effects[-1]
    assert (effect.creature, effect.role) == ("champions/creatures/pit-dog", "follower")


def test_rare_fields_fold_away_unless_they_have_a_value(app):
    _, dialog = add_effect(app, "in-fight")
    own = dialog.editor.own

    def shown():
        return {key for key, part in own.parts.items() if part.isVisibleTo(own)}

    common = shown()
    assert len(common) == 8
    assert own.parts["on"].box.currentText() == "On each of his turns"
    app.click(own.more)
    assert shown() == set(own.parts)
    app.type("D3", into=own.parts["bleed"].box)
    assert "each round" in dialog.help.text()
    app.click(own.more)
    assert shown() == common | {"bleed"}
    dialog.editor.set_value({"do": "in-fight", "on": "hits", "chance": 5})
    assert shown() == common | {"chance"}


def test_a_condition_is_built_in_the_effect_dialog(app):
    shop, dialog = add_effect(app, "fear")
    dialog.editor.conditional.click()
    when = dialog.editor.when.parts
    when["stat"].box.setCurrentText("Toughness")
    assert not dialog.ok.isEnabled()
    app.type("5+", into=when["value"].box)
    app.type("0-2", into=when["rewards"].box)
    app.click(when["race"].add)
    app.dialog.editor.box.setCurrentText("Dwarf")
    app.click(app.dialog.ok)
    assert dialog.reading.text().startswith(
        "If his race is Dwarf and his Toughness is at least 5 and he has had 0 to 2 rewards"
    )
    assert list(faults(app.dialog)) == []
    app.click(dialog.ok)
    assert shop.file.entries[2].effects[-1].when.race == ("dwarf",)


@pytest.mark.parametrize("game", TABLE_FOLDERS)
def test_every_field_of_a_form_explains_itself(game):
    schema = Schema(game, shipped())
    fields = [field for kind in schema.effects.values() for field in schema.fields(kind)]
    for file in schema.library.in_folder(game):
        fields += [field for field in schema.fields_of(file) if not is_in_grid(field)]
    for field in list(fields):
        fields += (field.item or field).parts
    unexplained = {field.key for field in fields if not field.note.explanation}
    assert unexplained <= {"when"}
