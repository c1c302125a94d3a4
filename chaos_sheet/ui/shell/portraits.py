"""The commands that give the selected subject a portrait from a file, the clipboard or a drop."""

from collections.abc import Callable
from pathlib import Path

from attrs import evolve
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QCursor, QDropEvent, QImage, QKeySequence
from PySide6.QtWidgets import QMenu, QSlider, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.portraits import (
    picture_file_patterns,
    picture_in,
    read_picture,
)
from chaos_sheet.domain.sheets.sigil import Portrait
from chaos_sheet.printing.pictures import portrait
from chaos_sheet.ui.models.dragging import clipboard_data
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import action, label, row
from chaos_sheet.ui.widgets.cropper import Cropper
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.messages import report_user_errors


class PortraitCommands(QObject):
    """The Portrait menu and its actions. It also handles pictures dropped on a sheet."""

    def __init__(
        self, window: QWidget, document: CampaignDocument, folder: Callable[[], Path]
    ) -> None:
        super().__init__(window)
        self._window = window
        self._document = document
        self._folder = folder
        self._subject_id: str | None = None
        self.choose = action(self, "&Choose a picture…", self._choose)
        self.paste = action(self, "&Paste a picture", self._paste, QKeySequence.StandardKey.Paste)
        self.remove = action(self, "&Remove the portrait", lambda: self._set_portrait(None))
        self.menu = QMenu("&Portrait", window)
        self.menu.addActions([self.choose, self.paste, self.remove])

    def select(self, id: str | None) -> None:
        """Sets the subject that the actions apply to. None disables them."""
        self._subject_id = id
        self.choose.setEnabled(id is not None)
        self.paste.setEnabled(id is not None)
        self.remove.setEnabled(bool(id and self._document.campaign.subjects[id].portrait))

    def offer(self) -> None:
        """Opens the Portrait menu at the mouse pointer."""
        self.menu.popup(QCursor.pos())

    def take_drops_on(self, widget: QWidget) -> None:
        """Makes a picture dropped on this widget become the selected subject's portrait."""
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QDropEvent) and self._subject_id):
            return False
        mime_data = event.mimeData()
        if not (mime_data.hasImage() or mime_data.hasUrls()):
            return False
        # A move would let the file manager delete the picture.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() is QEvent.Type.Drop:
            self._crop(lambda: picture_in(mime_data))
        return True

    def _choose(self) -> None:
        file_filter = f"Pictures ({picture_file_patterns()});;All files (*)"
        if path := choosers.choose_file(
            self._window, "Choose a portrait", self._folder(), file_filter
        ):
            self._crop(lambda: read_picture(path))

    def _paste(self) -> None:
        self._crop(lambda: picture_in(clipboard_data()))

    def _crop(self, read: Callable[[], QImage]) -> None:
        with report_user_errors(self._window, "That cannot be made a portrait."):
            CropDialog(self._window, read(), self._set_portrait).open()

    def _set_portrait(self, picture: Portrait | None) -> None:
        assert self._subject_id is not None
        subject = evolve(self._document.campaign.subjects[self._subject_id], portrait=picture)
        undo_text = "Change the portrait" if picture else "Remove the portrait"
        self._document.edit_subject(undo_text, subject)


class CropDialog(Dialog):
    """A dialog for choosing the part of a picture that becomes the portrait."""

    def __init__(
        self, parent: QWidget, picture: QImage, on_cropped: Callable[[Portrait], None]
    ) -> None:
        super().__init__(parent, "Portrait", "&Use it")
        self.cropper = Cropper(picture)
        self.zoom = QSlider(Qt.Orientation.Horizontal)
        self.zoom.setAccessibleName("Closer")
        self.zoom.setRange(0, 85)
        self.zoom.valueChanged.connect(
            lambda value: self.cropper.set_crop_fraction(1 - value / 100)
        )
        self.cropper.wheel_turned.connect(
            lambda change: self.zoom.setValue(self.zoom.value() + change)
        )
        hint = label("Drag the circle, or move it with the arrow keys.", "faint")
        self.arrange(self.cropper, row(label("Closer", wrap=False), self.zoom), hint)
        self.accepted.connect(lambda: on_cropped(portrait(picture, self.cropper.square)))
        self.cropper.setFocus()
