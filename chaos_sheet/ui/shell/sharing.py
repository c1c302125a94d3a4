"""Copying and exporting the selected subject, and importing warbands."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu, QWidget

from chaos_sheet.controllers.campaign_file import SUFFIX, file_stem
from chaos_sheet.controllers.desk import Desk
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.controllers.sharing import Export, save_notes, warbands_in
from chaos_sheet.domain.games import game_of
from chaos_sheet.engine.requests import Option
from chaos_sheet.errors import UserError
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import action
from chaos_sheet.ui.widgets.fields import finish_typing
from chaos_sheet.ui.widgets.forms import Dialog, option_list
from chaos_sheet.ui.widgets.messages import progress, reporting

_FAILED = "Nothing was exported."
_KINDS = {".md": "Markdown", ".png": "PNG pictures", SUFFIX: "Campaigns and warbands"}


class SharingCommands(QObject):
    said = Signal(str)

    def __init__(
        self, window: QWidget, desk: Desk, preferences: Preferences, folder: Callable[[], Path]
    ) -> None:
        super().__init__(window)
        self._window, self._desk, self._preferences = window, desk, preferences
        self._folder: Callable[[], Path] = lambda: preferences.export_folder(folder())
        self._selected: Export | None = None
        self.copy_text = action(
            self, "&Copy the stat block", partial(self._copy, False), "Ctrl+Shift+C"
        )
        self.copy_markdown = action(self, "Copy it as &Markdown", partial(self._copy, True))
        poster = partial(Export.save_picture, players=True)
        self.note, self.picture, self.poster, self.token, self.warband = (
            action(self, text, partial(self._export, ending, save))
            for text, ending, save in (
                ("Sheet as &Markdown…", ".md", Export.save_note),
                ("&Sheet as a picture…", ".png", Export.save_picture),
                ("&Players' copy as a picture…", ", for the players.png", poster),
                ("Round &token…", ", token.png", Export.save_token),
                ("&Warband, for another campaign…", SUFFIX, Export.save_warband),
            )
        )
        self.notes = action(self, "&Campaign as Markdown notes…", self._export_notes)
        self.import_ = action(self, "&Import warbands…", self._import, icon="file-up")
        self.menu = QMenu("E&xport", window)
        self.menu.addActions([self.note, self.picture, self.poster, self.token, self.warband])
        self.menu.addSeparator()
        self.menu.addAction(self.notes)

    def select(self, export: Export | None) -> None:
        self._selected = export
        for each in (self.copy_text, self.copy_markdown, *self.menu.actions()):
            each.setEnabled(export is not None)

    @property
    def _subject(self) -> Export:
        # What is being typed may change it.
        finish_typing()
        assert self._selected is not None
        return self._selected

    def _copy(self, as_markdown: bool) -> None:
        QGuiApplication.clipboard().setText(self._subject.stat_block(as_markdown))
        self.said.emit("The stat block is copied.")

    def _export(self, ending: str, save: Callable[[Export, Path], None]) -> None:
        subject, suffix = self._subject, f".{ending.rpartition('.')[2]}"
        start = self._folder() / f"{file_stem(subject.sheet().title)}{ending}"
        path = choosers.choose_file(
            self._window, "Export", start, f"{_KINDS[suffix]} (*{suffix})", suffix
        )
        if path is not None:
            with reporting(self._window, _FAILED):
                if self._desk.file and path.resolve() == self._desk.file.path.resolve():
                    raise UserError(f"{path} is the open campaign. Choose another name.")
                if path.suffix.lower() != suffix:
                    raise UserError(f"{path}: its name must end in {suffix}.")
                save(subject, path)
                self._preferences.keep_export_folder(path.parent)
                self.said.emit(f"Exported to {path}")

    def _export_notes(self) -> None:
        finish_typing()
        campaign = self._desk.campaign
        if within := choosers.choose_folder(
            self._window, "Put the notes' folder in", self._folder()
        ):
            writing = progress(self._window, "Writing the notes…", len(campaign.under(None)))
            with reporting(self._window, _FAILED), writing as advance:
                self.said.emit(f"Exported to {save_notes(campaign, within, advance)}")

    def _import(self) -> None:
        kinds = f"{_KINDS[SUFFIX]} (*{SUFFIX})"
        if path := choosers.choose_file(self._window, "Import warbands", self._folder(), kinds):
            with reporting(self._window, "Nothing was imported."):
                found = warbands_in(path)
                if not found:
                    raise UserError(f"{path}: there is nobody in it.")
                if len(found) == 1:
                    self._bring_in(found)
                else:
                    ImportChoice(self._window, found, self._bring_in).open()

    def _bring_in(self, warbands: Sequence[Export]) -> None:
        self._desk.copy("Import warbands", (each.alone for each in warbands))


class ImportChoice(Dialog):
    def __init__(
        self, parent: QWidget, found: Sequence[Export], then: Callable[[Sequence[Export]], None]
    ) -> None:
        super().__init__(parent, "Import warbands", "&Import those ticked")
        self.warbands = OptionsModel(self)
        listings = {
            e.id: game_of(e.campaign.subjects[e.id]).listing(e.campaign, e.id) for e in found
        }
        self.warbands.show([Option(id, e.title, e.caption) for id, e in listings.items()], ())
        view = option_list("Warbands", self.warbands)
        view.setMinimumWidth(480)
        self.arrange(view)
        self.ok.setEnabled(False)
        self.warbands.dataChanged.connect(lambda: self.ok.setEnabled(bool(self.warbands.ticked)))
        self.accepted.connect(lambda: then([e for e in found if e.id in self.warbands.ticked]))
