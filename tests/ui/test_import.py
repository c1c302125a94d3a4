from threading import Event

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QProgressDialog, QPushButton

from chaos_sheet.engine.roll_on import RollOn
from chaos_sheet.ui.widgets import messages
from chaos_sheet.ui.workshop import import_dialog, import_source, large_imports
from chaos_sheet.ui.workshop.import_dialog import ImportDialog
from tests.ui.audit import faults
from tests.ui.helpers import table_text

PIT = """Pit Gifts
D6 Gift
1-2 Iron Hide: +1 T
2-4 <u>Horns: +10 WS
6 Moths

Copied by lamplight.

Pit Omens
1-3 Smoke
4-6 Crows
"""


@pytest.fixture
def opened(app, tmp_path):
    def opened(over=None):
        app.start()
        dialog = ImportDialog(app.window, app.document.library, "champions", tmp_path, over)
        app.tables = []
        dialog.imported.connect(app.tables.extend)
        dialog.open()
        return dialog

    return opened


def shown(view, column=0):
    model = view.model()
    return [model.index(n, column).data() for n in range(model.rowCount())]


def toggle(app, view, number):
    view.setFocus()
    view.setCurrentIndex(view.model().index(number, 0))
    app.press(Qt.Key.Key_Space)


def retype(app, field, text):
    field.selectAll()
    app.type(text, field)


def test_paste_correct_and_import_by_keyboard(app, opened):
    dialog = opened()
    assert not dialog.ok.isEnabled()
    QApplication.clipboard().setText(PIT)
    app.press(Qt.Key.Key_V, Qt.KeyboardModifier.ControlModifier)
    app.qtbot.waitUntil(dialog.ok.isEnabled)
    QApplication.clipboard().clear()
    assert shown(dialog.found) == ["Pit Gifts (D6, 3 rows)", "Pit Omens (D6, 2 rows)"]
    assert shown(dialog.form.preview, 1) == ["Overlap", "Overlap", "Gap", "16.7%"]
    assert shown(dialog.unused) == ["line 7: Copied by lamplight."]
    toggle(app, dialog.form.effects, 1)
    retype(app, dialog.form.name, "Rewards")
    retype(app, dialog.form.dice, "D8")
    toggle(app, dialog.found, 1)
    assert len(shown(dialog.unused)) == 4
    app.enter(into=dialog.form.name)
    [table] = app.tables
    assert (table.id, table.name, str(table.dice)) == ("champions/rewards-2", "Rewards", "D8")
    assert [(row.home, len(row.effects)) for row in table.entries] == [
        (table.id, count) for count in (1, 0, 0)
    ]


def test_a_new_table_does_not_take_the_id_of_one_in_a_pack_that_is_off(app, opened, own):
    own({"champions/pit-omens": table_text("D6", A="1-6"), "pack": 'kind = "one-campaign"'})
    dialog = opened()
    dialog.read_text(PIT)
    dialog.confirm()
    assert [table.id for table in app.tables] == ["champions/pit-gifts", "champions/pit-omens-2"]


def test_bad_corrections_stop_the_import_until_they_are_mended(app, opened):
    dialog = opened()
    dialog.read_text(PIT)
    retype(app, dialog.form.dice, "lots")
    assert "not dice" in dialog.problem.text() and not dialog.ok.isEnabled()
    retype(app, dialog.form.dice, "2d4")
    assert (dialog.problem.text(), dialog.ok.isEnabled()) == ("", True)
    for number in (0, 1):
        dialog.found.setCurrentIndex(dialog.found.items.index(number, 0))
        dialog.form.target.setCurrentIndex(1)
    assert "Only one table" in dialog.problem.text() and not dialog.ok.isEnabled()


def test_open_a_file_and_say_what_a_column_is(app, opened, tmp_path):
    (tmp_path / "trees.csv").write_text("Ash,1\nBox,2\nElm,3")
    dialog = opened()
    app.paths.append(tmp_path / "trees.csv")
    app.click(dialog.source.input.open_file)
    assert shown(dialog.form.preview) == ["1", "2", "3"]
    dialog.form.columns.column.setCurrentIndex(1)
    dialog.form.columns.role.setCurrentText("Weight")
    assert (shown(dialog.form.preview), dialog.form.dice.text()) == (["1", "2–3", "4–6"], "D6")


def test_dropping_text_and_a_file_that_cannot_be_read(opened, tmp_path):
    def drop(data):
        how = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton
        dialog.dropEvent(QDropEvent(QPointF(), *how, Qt.KeyboardModifier.NoModifier))

    dialog, text, file = opened(), QMimeData(), QMimeData()
    text.setText(PIT)
    drop(text)
    assert len(shown(dialog.found)) == 2
    file.setUrls([QUrl.fromLocalFile(tmp_path / "none.csv")])
    drop(file)
    assert "none.csv: cannot be read" in dialog.problem.text()
    assert shown(dialog.form.preview) == [] and not dialog.ok.isEnabled()


def test_over_a_table_effects_are_left_to_the_review(app, opened):
    dialog = opened("champions/rewards")
    dialog.read_text("01-50 Strength: +7 WS\n51-00 Moths: +1 T")
    app.click(dialog.ok)
    [table] = app.tables
    assert (table.id, [row.effects for row in table.entries]) == ("champions/rewards", [(), ()])


def test_the_models_are_sound_and_it_fits_a_small_screen(opened, qtmodeltester):
    dialog = opened()
    dialog.read_text(PIT.replace("Moths", "Moths " * 500))
    for view in (dialog.found, dialog.unused, dialog.form.effects, dialog.form.preview):
        qtmodeltester.check(view.model(), force_py=True)
    for size in (dialog.size(), dialog.minimumSizeHint()):
        assert size.width() <= 1180 and size.height() <= 670


def test_only_a_plain_change_to_the_holder_is_offered(opened):
    dialog = opened()
    dialog.read_text(
        "D4 Gift\n1 Reek: Opponents in melee suffer -10 WS\n2 Voice: His followers gain +10 Ld\n"
        "3 Moon: +1 S at night only\n4 Hide: +1 T"
    )
    assert shown(dialog.form.effects) == ["Hide: +1 Toughness."]


def test_the_encoding_of_a_file_can_be_chosen(opened, tmp_path):
    (tmp_path / "a.csv").write_bytes("1,Ç\n2,½\n".encode("cp1254"))
    dialog = opened()
    assert not dialog.source.input.encoding.isVisible()
    dialog.read_file(tmp_path / "a.csv")
    assert dialog.source.input.encoding.isVisible()
    dialog.source.input.encoding.setCurrentIndex(
        dialog.source.input.encoding.findData("windows-1254")
    )
    assert shown(dialog.form.preview, 2) == ["Ç", "½"]


def test_the_header_and_column_switches(app, opened):
    dialog = opened()
    dialog.read_text("Tree\tBird\nAsh\tJay\nBox\tOwl")
    assert shown(dialog.form.preview, 2) == ["Tree", "Ash", "Box"]
    toggle_box(app, dialog.form.switches.header)
    assert shown(dialog.form.preview, 2) == ["Ash", "Box"]
    toggle_box(app, dialog.form.switches.by_column)
    assert shown(dialog.found) == ["Tree (D2, 2 rows)", "Bird (D2, 2 rows)"]
    toggle_box(app, dialog.form.switches.by_column)
    toggle_box(app, dialog.form.switches.header)
    assert shown(dialog.found) == ["Pasted table (D3, 3 rows)"]
    assert shown(dialog.unused) == []


def toggle_box(app, box):
    box.setFocus()
    app.press(Qt.Key.Key_Space)


def test_split_here_and_undo_it(app, opened):
    dialog = opened()
    dialog.read_text("Ash\nBox\nElm\nBirds\nJay\nOwl")
    assert not dialog.form.switches.split.isEnabled() and not dialog.form.switches.undo.isEnabled()
    dialog.form.preview.selectRow(1)
    app.click(dialog.form.switches.split)
    assert len(shown(dialog.found)) == 2
    app.click(dialog.form.switches.undo)
    dialog.form.preview.selectRow(3)
    app.click(dialog.form.switches.split)
    dialog.found.setCurrentIndex(dialog.found.items.index(1, 0))
    toggle_box(app, dialog.form.switches.header)
    assert shown(dialog.found) == ["Pasted table (D3, 3 rows)", "Birds (D2, 2 rows)"]
    assert list(faults(dialog)) == []


def test_linked_tables_of_no_game_from_his_book(app, opened):
    dialog = opened()
    dialog.read_text("Road\n1-4 Roll on Talk\n5-6 Roll twice\n\nTalk\n1-3 Wells\n4-6 Lights")
    dialog.origin.game.setCurrentText("No game")
    dialog.origin.source.setCurrentText("My book")
    app.type("112", dialog.origin.page)
    assert shown(dialog.form.effects) == [
        "Roll on Talk: Link to Talk.",
        "Roll twice: Link to Road, 2 times.",
    ]
    toggle(app, dialog.form.effects, 1)
    dialog.found.setCurrentIndex(dialog.found.items.index(1, 0))
    retype(app, dialog.form.name, "Rumours")
    app.click(dialog.ok)
    road, rumours = app.tables
    assert (road.id, rumours.id, road.source) == ("general/road", "general/rumours", "my-book")
    assert [row.effects for row in road.entries] == [(RollOn(table=rumours.id),), ()]
    assert rumours.entries[0].source_in_words == "my book, page 112"


def test_each_slow_part_of_an_import_leaves_the_window_live_and_can_be_cancelled(
    app, opened, monkeypatch
):
    def cancelled(module, slow_function, act):
        """Makes the function wait until the test has pressed Cancel, which takes a live window."""
        may_end = Event()

        def cancel():
            if isinstance(progress := QApplication.activeModalWidget(), QProgressDialog):
                seen.append(progress.labelText())
                timer.stop()
                progress.findChild(QPushButton).click()

        timer = QTimer()
        timer.timeout.connect(cancel)
        timer.start(0)
        with monkeypatch.context() as patch:
            patch.setattr(messages, "_SHOW_DELAY", 0)
            patch.setattr(module, slow_function, lambda *_: may_end.wait(20))
            act()
        may_end.set()

    monkeypatch.setattr(large_imports, "_MANY_ROWS", 0)
    seen = []
    dialog = opened()
    cancelled(import_source, "read_text", lambda: dialog.read_text(PIT))
    assert (dialog.problem.text(), dialog.ok.isEnabled()) == ("The reading was cancelled.", False)
    dialog.read_text(PIT)
    cancelled(import_dialog, "_preview", lambda: dialog.read_text(PIT))
    assert dialog.form.notes.toPlainText() == "The preview was cancelled."
    cancelled(import_dialog, "_finished_tables", dialog.ok.click)
    assert (dialog.isVisible(), app.tables) == (True, [])
    assert seen == ["Reading the tables…", "Making the preview…", "Importing the tables…"]
    dialog.ok.click()
    assert [table.name for table in app.tables] == ["Pit Gifts", "Pit Omens"]
    cancelled(large_imports, "problems", lambda: app.window.tables._review(app.tables))
    assert seen[-1] == "Checking the tables…"
    assert app.document.library.find(app.tables[0].id) is None


def test_a_long_table_takes_its_dice_once_they_are_typed_in_full(app, opened, monkeypatch):
    dialog = opened()
    dialog.read_text(PIT)
    monkeypatch.setattr(large_imports, "_MANY_ROWS", 0)
    app.activate(dialog)
    retype(app, dialog.form.dice, "D8")
    assert "D6" in shown(dialog.found)[0]
    dialog.ok.click()
    assert str(app.tables[0].dice) == "D8"
