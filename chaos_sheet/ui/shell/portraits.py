"""Giving the selected subject a portrait: from a file, the clipboard or a drop."""

from collections.abc import Callable
from pathlib import Path

from attrs import evolve
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCursor, QDropEvent, QImage, QKeySequence
from PySide6.QtWidgets import QMenu, QSlider, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.portraits import picture_in, read_picture, readable_kinds
from chaos_sheet.domain.sheets.sigil import Portrait
from chaos_sheet.printing.pictures import portrait
from chaos_sheet.ui.models.dragging import on_the_clipboard
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import action, label, row
from chaos_sheet.ui.widgets.cropper import Cropper
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.messages import reporting


class PortraitCommands(QObject):
    def __init__(
        self, window: QWidget, document: CampaignDocument, folder: Callable[[], Path]
    ) -> None:
        super().__init__(window)
        self._window = window
        self._document = document
        self._folder = folder
        self._id: str | None = None
        self.choose = action(self, "&Choose a picture…", self._choose)
        self.paste = action(self, "&Paste a picture", self._paste, QKeySequence.StandardKey.Paste)
        self.remove = action(self, "&Remove the portrait", lambda: self._give(None))
        self.menu = QMenu("&Portrait", window)
        self.menu.addActions([self.choose, self.paste, self.remove])

    def select(self, id: str | None) -> None:
        self._id = id
        for each in (self.choose, self.paste):
            each.setEnabled(id is not None)
        self.remove.setEnabled(bool(id and self._document.campaign.subjects[id].portrait))

    def offer(self) -> None:
        self.menu.popup(QCursor.pos())

    def take_drops_on(self, widget: QWidget) -> None:
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QDropEvent) and self._id):
            return False
        carried = event.mimeData()
        if not (carried.hasImage() or carried.hasUrls()):
            return False
        # A move would let the file manager delete the picture.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() is QEvent.Type.Drop:
            self._crop(lambda: picture_in(carried))
        return True

    def _choose(self) -> None:
        kinds = f"Pictures ({readable_kinds()});;All files (*)"
        if path := choosers.choose_file(self._window, "Choose a portrait", self._folder(), kinds):
            self._crop(lambda: read_picture(path))

    def _paste(self) -> None:
        self._crop(lambda: picture_in(on_the_clipboard()))

    def _crop(self, read: Callable[[], QImage]) -> None:
        with reporting(self._window, "That cannot be made a portrait."):
            CropDialog(self._window, read(), self._give).open()

    def _give(self, picture: Portrait | None) -> None:
        subject = evolve(self._document.campaign.subjects[str(self._id)], portrait=picture)
        self._document.edit_subject(
            "Change the portrait" if picture else "Remove the portrait", subject
        )


class CropDialog(Dialog):
    def __init__(self, parent: QWidget, picture: QImage, then: Callable[[Portrait], None]) -> None:
        super().__init__(parent, "Portrait", "&Use it")
        self.cropper = Cropper(picture)
        self.zoom = QSlider(Qt.Orientation.Horizontal)
        self.zoom.setAccessibleName("Closer")
        self.zoom.setRange(0, 85)
        self.zoom.valueChanged.connect(lambda value: self.cropper.set_share(1 - value / 100))
        self.cropper.wheeled.connect(lambda by: self.zoom.setValue(self.zoom.value() + by))
        hint = label("Drag the circle, or move it with the arrow keys.", "faint")
        self.arrange(self.cropper, row(label("Closer", wrap=False), self.zoom), hint)
        self.accepted.connect(lambda: then(portrait(picture, self.cropper.square)))
        self.cropper.setFocus()
