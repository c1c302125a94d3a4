import json
from fractions import Fraction

import pytest
from pypdf import PdfReader
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLineEdit

from chaos_sheet.__main__ import main
from chaos_sheet.domain.games.champions import table_ids
from chaos_sheet.ui.widgets.messages import Button
from tests.ui.helpers import WorkshopDriver

CTRL = Qt.KeyboardModifier.ControlModifier


def test_search_and_a_broken_file(app, own):
    own({"champions/gifts-khorne": 'name = "Gra'})
    shop = WorkshopDriver(app.start(), "champions/gifts-khorne")
    assert "gifts-khorne.toml: line 1" in shop.screen.reason.text()
    shop.screen.browser.words.setText("razor sharp")
    assert set(shop.screen.browser._items) == {
        "Careers",
        "Gods",
        "Stand-ins",
        "champions/gifts-khorne",
        table_ids.ATTRIBUTES,
    }


def test_a_new_god_works_wherever_the_four_do(app, capsys, tmp_path):
    app.start().champions.new_god.trigger()
    dialog = app.dialog
    app.type("Malal")
    for table, parts in (("champions/gifts-khorne", 3), ("champions/gifts-nurgle", 1)):
        dialog.mix[table].setValue(parts)
    app.click(dialog.ok)
    app.enter("11", into=app.champions.gods_view.editors["number"].box)
    table = app.document.library.table("champions/gifts-malal")
    assert (table.id, table.chance(table.by_id["crossbreed"])) == (
        "champions/gifts-malal",
        pytest.approx(Fraction(45, 400), abs=0.001),
    )
    app.menus.save.trigger()
    assert (
        main(
            [
                "roll",
                "--god",
                "malal",
                "--rewards",
                "2",
                "--no-retinue",
                "--seed",
                "1",
                "--json",
                "--dice",
                "champions/rewards=70,59",
            ]
        )
        == 0
    )
    [champion] = json.loads(capsys.readouterr().out)["champions"]
    assert (
        champion["gifts"][0]["name"],
        sum(f["role"] == "spawn" for f in champion["retinue"]),
    ) == ("Mark of Malal", 11)
    assert "champions/gifts-malal" in [roll["table"] for roll in champion["rolls"]]
    app.champions.champion.new.trigger()
    app.dialog.gods.setCurrentIndex(app.dialog.gods.model().index(5, 0))
    app.click(app.dialog.roll)
    assert (app.page.isVisible(), app.page.header.rank.text().startswith("Champion of Malal")) == (
        True,
        True,
    )


def test_a_table_is_made_exported_and_printed(app, tmp_path):
    shop = WorkshopDriver(app.start(), table_ids.REWARDS)
    shop.commands.new.trigger()
    app.dialog.findChildren(QLineEdit)[1].setText("2D6")
    app.enter("Omens")
    shop.set(0, "Name", "Two moons")
    app.paths += [tmp_path / "omens.md", tmp_path / "omens.pdf"]
    shop.commands.exports[0].trigger()
    app.menus.print.trigger()
    app.click(app.dialog.pdf_button)
    assert "Two moons" in (tmp_path / "omens.md").read_text("utf-8")
    assert "Two moons" in PdfReader(tmp_path / "omens.pdf").pages[0].extract_text()


def test_a_pasted_table_replaces_the_one_on_show_and_can_be_undone(app):
    shop = WorkshopDriver(app.start(), "champions/gifts-khorne")
    shop.commands.replace.trigger()
    app.dialog.read_text("D6 Gift\n1-3 Horns: +1 A\n4-6 Aggression Bonus")
    app.click(app.dialog.ok)
    review = app.dialog
    app.click(review.effect_buttons["Replace"])
    review.rest.setCurrentIndex(review.rest.findData(False))
    app.click(review.ok)
    assert [len(row.effects) for row in shop.file.entries] == [1, 3]
    app.menus.undo.trigger()
    assert len(shop.file.entries) == 19


def test_tables_that_cannot_be_written_are_not_lost_silently(app, home):
    shop = WorkshopDriver(app.start(), table_ids.REWARDS)
    home.mkdir(exist_ok=True)
    (home / "packs").write_text("In the way.")
    shop.set(0, "Name", "Warp")
    app.qtbot.waitUntil(app.window.warning_bar.isVisible)
    app.answers.append(Button.Cancel)
    assert not app.window.close()
    (home / "packs").unlink()
    app.qtbot.waitUntil(app.window.warning_bar.isHidden)
    assert not app.window.pack_editor.autosave.unsaved


def test_careers_are_simulated_in_the_background(app):
    shop = WorkshopDriver(app.start(), "Careers")
    view = shop.screen.pages["Careers"]
    view.count.setItemData(0, 300)
    app.click(view.start)
    assert view.start.text() == "Cancel"
    app.qtbot.waitUntil(lambda: view.careers is not None, timeout=60_000)
    assert sum(each.value for each in view.fates.values) == pytest.approx(100)
    assert sum(each.value for each in view.lengths.values) == pytest.approx(100)
    assert all(each.margin > 0 for each in view.growth.values)


def test_the_first_row_is_highlighted_when_the_workshop_is_opened_by_its_shortcut(app):
    app.start().press(Qt.Key.Key_2, CTRL)
    grid = app.window.tables.screen.editor.grid
    assert (grid.chosen, grid.delete.isEnabled()) == ([0], True)
