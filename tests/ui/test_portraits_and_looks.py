from struct import pack

import pytest
from PySide6.QtCore import QMimeData, QPoint, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QMessageBox

from chaos_sheet.controllers.portraits import read_picture
from chaos_sheet.controllers.rolling import Outcome
from chaos_sheet.printing.pictures import encoded
from tests.support import photograph

CTRL = Qt.KeyboardModifier.ControlModifier


def drop(gm, carried):
    details = QPoint(300, 40), Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, carried
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(*details, *buttons)
        QApplication.sendEvent(gm.page, event)
    return event


def links(*urls):
    carried = QMimeData()
    carried.setUrls(list(urls))
    return carried


def kept(gm):
    return QImage.fromData(gm.champion.portrait.jpeg)


def test_a_dropped_picture_is_cropped_scaled_down_saved_and_undone(gm, tmp_path):
    gm.with_grald()
    photograph(2000, 4000).save(str(tmp_path / "grald.png"))
    event = drop(gm, links(QUrl.fromLocalFile(str(tmp_path / "grald.png"))))
    assert event.dropAction() is Qt.DropAction.CopyAction
    dialog, left = gm.dialog, Qt.MouseButton.LeftButton
    dialog.zoom.setValue(50)
    gm.qtbot.mousePress(dialog.cropper, left, pos=QPoint(220, 100))
    gm.qtbot.mouseMove(dialog.cropper, QPoint(220, 439))
    gm.qtbot.mouseRelease(dialog.cropper, left, pos=QPoint(220, 439))
    assert dialog.cropper.square.getRect() == (500, 3000, 1000, 1000)
    gm.click(dialog.ok)
    assert kept(gm).size().toTuple() == (768, 768) and kept(gm).pixelColor(9, 9).blue() > 240
    assert gm.page.header.sigil.grab().toImage().pixelColor(58, 58).blue() > 240

    gm.desk.save(tmp_path / "c.toml")
    with_portrait = gm.desk.campaign
    gm.shell.portraits.remove.trigger()
    assert gm.champion.portrait is None
    gm.menus.undo.trigger()
    (tmp_path / "grald.png").unlink()
    assert gm.desk.campaign == with_portrait == gm.start(tmp_path / "c.toml").desk.campaign


def test_a_picture_is_pasted_and_what_was_clear_turns_white(gm):
    gm.with_grald()
    clear = QImage(40, 60, QImage.Format.Format_ARGB32)
    clear.fill(Qt.GlobalColor.transparent)
    QApplication.clipboard().setImage(clear)
    gm.press(Qt.Key.Key_V, CTRL)
    gm.press(Qt.Key.Key_Return)
    QApplication.clipboard().clear()
    assert (kept(gm).width(), kept(gm).pixelColor(5, 5).name()) == (40, "#ffffff")


def test_a_photograph_taken_sideways_stands_upright(qapp, tmp_path):
    jpeg = encoded(photograph(30, 60), b"jpeg")
    # An EXIF block with one entry: orientation 6, a quarter turn.
    exif = b"Exif\0\0MM\0*" + pack(">IHHHIHHI", 8, 1, 0x112, 3, 1, 6, 0, 0)
    misnamed = tmp_path / "phone.png"
    misnamed.write_bytes(jpeg[:2] + b"\xff\xe1" + pack(">H", len(exif) + 2) + exif + jpeg[2:])
    assert read_picture(misnamed).size().toTuple() == (60, 30)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        (__file__, "A PNG or JPEG picture will do"),
        ("https://example.invalid/a.png", "web address"),
    ],
)
def test_what_is_no_picture_gets_a_message(gm, url, cause):
    gm.with_grald().answers = [QMessageBox.StandardButton.Ok]
    drop(gm, links(QUrl.fromUserInput(url)))
    assert cause in gm.messages[0] and gm.champion.portrait is None


def test_looks_are_edited_kept_up_to_date_and_composed_afresh(gm, bench, tmp_path):
    bench.create("khorne", name="Grald").attribute("horns")
    gm.start().adopt(bench)
    composed = gm.page.looks.toPlainText()
    assert "horns" in composed and not gm.page.afresh.isVisible()
    gm.page.looks.selectAll()
    gm.type("A brute.", into=gm.page.looks)
    gm.desk.save(tmp_path / "c.toml")
    assert gm.start(tmp_path / "c.toml").page.looks.toPlainText() == "A brute."

    bench.campaign = gm.desk.campaign
    bench.attribute("hunchback")
    gm.desk.commit("Mutate", Outcome(bench.campaign, bench.id))
    assert gm.page.looks.toPlainText() == "A brute. New since then: a great humped back."
    gm.click(gm.page.afresh)
    assert gm.page.looks.toPlainText().startswith("You see a human, with")
    gm.menus.undo.trigger()
    assert gm.champion.looks.text == "A brute."


def test_the_whole_description_shows_on_the_first_sheet(gm):
    gm.start().menus.example.trigger()
    looks = gm.page.looks
    gm.qtbot.waitUntil(lambda: looks.height() > 3 * looks.fontMetrics().height())
    assert looks.verticalScrollBar().maximum() == 0
