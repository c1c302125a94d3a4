from struct import pack

import pytest
from PySide6 import __version_info__
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QImage
from PySide6.QtWidgets import QApplication, QMessageBox

from chaos_sheet.controllers.campaign.portraits import read_picture
from chaos_sheet.controllers.play.unattended import Outcome
from chaos_sheet.printing.pictures import image_bytes
from tests.helpers import photograph

CTRL = Qt.KeyboardModifier.ControlModifier


def drop(app, carried):
    # Qt 6.7 takes only a QPoint here, and Qt 6.12 deprecates that.
    position = QPointF(300, 40) if __version_info__ >= (6, 12) else QPoint(300, 40)
    details = position, Qt.DropAction.CopyAction | Qt.DropAction.MoveAction, carried
    buttons = Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier
    for kind in (QDragEnterEvent, QDropEvent):
        event = kind(*details, *buttons)
        QApplication.sendEvent(app.page, event)
    return event


def links(*urls):
    carried = QMimeData()
    carried.setUrls(list(urls))
    return carried


def kept(app):
    return QImage.fromData(app.champion.portrait.jpeg)


def test_a_dropped_picture_is_cropped_scaled_down_saved_and_undone(app, tmp_path):
    app.with_grald()
    photograph(2000, 4000).save(str(tmp_path / "grald.png"))
    event = drop(app, links(QUrl.fromLocalFile(str(tmp_path / "grald.png"))))
    assert event.dropAction() is Qt.DropAction.CopyAction
    dialog, left = app.dialog, Qt.MouseButton.LeftButton
    dialog.zoom.setValue(50)
    app.qtbot.mousePress(dialog.cropper, left, pos=QPoint(220, 100))
    app.qtbot.mouseMove(dialog.cropper, QPoint(220, 439))
    app.qtbot.mouseRelease(dialog.cropper, left, pos=QPoint(220, 439))
    assert dialog.cropper.square.getRect() == (500, 3000, 1000, 1000)
    app.click(dialog.ok)
    assert kept(app).size().toTuple() == (768, 768) and kept(app).pixelColor(9, 9).blue() > 240
    assert app.page.header.sigil.grab().toImage().pixelColor(58, 58).blue() > 240

    app.document.save(tmp_path / "c.toml")
    with_portrait = app.document.campaign
    app.window.portraits.remove.trigger()
    assert app.champion.portrait is None
    app.menus.undo.trigger()
    (tmp_path / "grald.png").unlink()
    assert (
        app.document.campaign == with_portrait == app.start(tmp_path / "c.toml").document.campaign
    )


def test_a_picture_is_pasted_and_what_was_clear_turns_white(app):
    app.with_grald()
    clear = QImage(40, 60, QImage.Format.Format_ARGB32)
    clear.fill(Qt.GlobalColor.transparent)
    QApplication.clipboard().setImage(clear)
    app.press(Qt.Key.Key_V, CTRL)
    app.press(Qt.Key.Key_Return)
    QApplication.clipboard().clear()
    assert (kept(app).width(), kept(app).pixelColor(5, 5).name()) == (40, "#ffffff")


def test_a_photograph_taken_sideways_stands_upright(qapp, tmp_path):
    jpeg = image_bytes(photograph(30, 60), b"jpeg")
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
def test_what_is_no_picture_gets_a_message(app, url, cause):
    app.with_grald().answers = [QMessageBox.StandardButton.Ok]
    drop(app, links(QUrl.fromUserInput(url)))
    assert cause in app.messages[0] and app.champion.portrait is None


def test_looks_are_edited_kept_up_to_date_and_composed_afresh(app, driver, tmp_path):
    driver.create("khorne", name="Grald").attribute("horns")
    app.start().adopt(driver)
    composed = app.page.looks.toPlainText()
    assert "horns" in composed and not app.page.afresh.isVisible()
    app.page.looks.selectAll()
    app.type("A brute.", into=app.page.looks)
    app.document.save(tmp_path / "c.toml")
    assert app.start(tmp_path / "c.toml").page.looks.toPlainText() == "A brute."

    driver.campaign = app.document.campaign
    driver.attribute("hunchback")
    app.document.commit("Mutate", Outcome(driver.campaign, driver.id))
    assert app.page.looks.toPlainText() == "A brute. New since then: a great humped back."
    app.click(app.page.afresh)
    assert app.page.looks.toPlainText().startswith("The stranger is a")
    app.menus.undo.trigger()
    assert app.champion.looks.text == "A brute."


def test_the_whole_description_shows_on_the_first_sheet(app):
    app.start().menus.example.trigger()
    app.to_sheet()
    looks = app.page.looks
    app.qtbot.waitUntil(lambda: looks.height() > 3 * looks.fontMetrics().height())
    assert looks.verticalScrollBar().maximum() == 0
