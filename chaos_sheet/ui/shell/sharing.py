"""The commands that copy and export the selected subject, and import warbands."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QCheckBox, QMenu, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.campaign.selection import Selection
from chaos_sheet.controllers.campaign.sharing import Export, read_other_campaign
from chaos_sheet.controllers.preferences import Preferences
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.registry import game_of
from chaos_sheet.domain.tree_parts import in_tree_order
from chaos_sheet.engine.requests import Option
from chaos_sheet.errors import UserError
from chaos_sheet.file_names import CAMPAIGN_SUFFIX, file_stem
from chaos_sheet.ui.models.options import OptionsModel
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import action, label
from chaos_sheet.ui.widgets.forms import Dialog, ask_for, option_list
from chaos_sheet.ui.widgets.messages import Button, ask, bulleted, progress, report_user_errors

_EXPORT_FAILED = "Nothing was exported."
_FILE_TYPES = {".md": "Markdown", ".png": "PNG pictures", CAMPAIGN_SUFFIX: "Campaigns and warbands"}


class SharingCommands(QObject):
    """The copy, export and import actions, and the Export menu."""

    status_message = Signal(str)
    """Emitted with text for the status bar."""

    def __init__(
        self,
        window: QWidget,
        document: CampaignDocument,
        preferences: Preferences,
        folder: Callable[[], Path],
        selection: Callable[[], Selection],
    ) -> None:
        super().__init__(window)
        self._window = window
        self._document = document
        self._preferences = preferences
        self._campaign_folder = folder
        self._selection = selection
        self.copy_text = action(
            self, "&Copy the stat block", partial(self._copy, as_markdown=False), "Ctrl+Shift+C"
        )
        self.copy_markdown = action(
            self, "Copy it as &Markdown", partial(self._copy, as_markdown=True)
        )
        save_poster = partial(Export.save_picture, players=True)
        self.note = action(
            self, "Sheet as &Markdown…", partial(self._export, ".md", Export.save_note)
        )
        self.picture = action(
            self,
            "&Sheet as a picture…",
            partial(self._ask_about_secrets, ".png", Export.save_picture),
        )
        self.poster = action(
            self,
            "&Players' copy as a picture…",
            partial(self._export, ", for the players.png", save_poster),
        )
        self.token = action(
            self, "Round &token…", partial(self._export, ", token.png", Export.save_token)
        )
        self.warband = action(
            self,
            "&Warband, for another campaign…",
            partial(self._ask_about_secrets, CAMPAIGN_SUFFIX, Export.save_warband),
        )
        self.notes = action(self, "&Campaign as Markdown notes…", self._export_notes)
        self.import_ = action(self, "&Import warbands…", self._import, icon="file-up")
        self.menu = QMenu("E&xport", window)
        self.menu.addActions([self.note, self.picture, self.poster, self.token, self.warband])
        self.menu.addSeparator()
        self.menu.addAction(self.notes)

    def enable(self, has_subject: bool) -> None:
        for command in (self.copy_text, self.copy_markdown, *self.menu.actions()):
            command.setEnabled(has_subject)
        self.notes.setEnabled(bool(self._document.campaign.subjects))

    @property
    def _subject(self) -> Export:
        selection = self._selection()
        assert selection.subject is not None
        return Export(selection.campaign, selection.subject)

    def _folder(self) -> Path:
        """Returns the folder of the last export, or else the campaign's."""
        return self._preferences.export_folder(self._campaign_folder())

    def _copy(self, as_markdown: bool) -> None:
        QGuiApplication.clipboard().setText(self._subject.stat_block(as_markdown))
        self.status_message.emit("The stat block is copied.")

    def _ask_about_secrets(self, ending: str, save: Callable[[Export, Path], None]) -> None:
        """Exports the subject, first asking whether to include secrets if there are any."""
        if not self._subject.has_secrets:
            self._export(ending, save)
            return
        include = QCheckBox("Include &secrets")
        hint = "Left unticked, the file is safe to pass on: it has no secret notes or story."
        rows = [("", include), ("", label(hint, "faint"))]
        ask_for(
            self._window,
            f"Export {self._subject.sheet().title}",
            "&Export…",
            rows,
            lambda: self._export(ending, save, with_secrets=include.isChecked()),
        )

    def _export(
        self, ending: str, save: Callable[[Export, Path], None], with_secrets: bool = True
    ) -> None:
        """Asks for a file and saves to it. The name offered is the sheet's title plus `ending`."""
        subject = self._subject if with_secrets else self._subject.without_secrets()
        extension = ending.rpartition(".")[2]
        suffix = f".{extension}"
        suggested_path = self._folder() / f"{file_stem(subject.sheet().title)}{ending}"
        file_filter = f"{_FILE_TYPES[suffix]} (*{suffix})"
        path = choosers.choose_file(self._window, "Export", suggested_path, file_filter, suffix)
        if path is None:
            return
        with report_user_errors(self._window, _EXPORT_FAILED):
            if self._document.file and path.resolve() == self._document.file.path.resolve():
                raise UserError(f"{path} is the open campaign. Choose another name.")
            if path.suffix.lower() != suffix:
                raise UserError(f"{path}: its name must end in {suffix}.")
            save(subject, path)
            self._preferences.store_export_folder(path.parent)
            self.status_message.emit(f"Exported to {path}")

    def _export_notes(self) -> None:
        from chaos_sheet.controllers.campaign.notes_folder import save_notes

        campaign = self._document.campaign
        parent_folder = choosers.choose_folder(
            self._window, "Put the notes' folder in", self._folder()
        )
        if not parent_folder:
            return
        writing = progress(self._window, "Writing the notes…", len(campaign.under(None)))
        with report_user_errors(self._window, _EXPORT_FAILED), writing as advance:
            notes_folder = save_notes(campaign, parent_folder, advance)
            self._preferences.store_export_folder(parent_folder)
            self.status_message.emit(f"Exported to {notes_folder}")

    def _import(self) -> None:
        file_filter = f"{_FILE_TYPES[CAMPAIGN_SUFFIX]} (*{CAMPAIGN_SUFFIX})"
        path = choosers.choose_file(self._window, "Import warbands", self._folder(), file_filter)
        if not path:
            return
        with report_user_errors(self._window, "Nothing was imported."):
            source = read_other_campaign(path)
            leader_ids = [subject.id for subject in source.under(None)]
            if not leader_ids:
                raise UserError(f"{path}: there is nobody in it.")
            if len(leader_ids) == 1:
                self._import_warbands(source, leader_ids)
            else:
                ImportChoice(self._window, source, partial(self._import_warbands, source)).open()

    def _import_warbands(self, source: Campaign, ids: Sequence[str]) -> None:
        if left_behind := self._document.import_from(source, ids):
            text = "They are imported. These stayed behind, as not all whom they concern came too:"
            ask(self._window, text, bulleted(left_behind), Button.Ok, Button.Ok)


class ImportChoice(Dialog):
    """A dialog that asks which of another campaign's warbands to import."""

    def __init__(
        self, parent: QWidget, source: Campaign, on_chosen: Callable[[Sequence[str]], None]
    ) -> None:
        super().__init__(parent, "Import warbands", "&Import those ticked")
        self.warbands = OptionsModel(self)
        options = []
        for subject in in_tree_order(source):
            listing = game_of(subject).sheets.listing(source, subject.id)
            options.append(Option(subject.id, listing.title, listing.caption))
        self.warbands.show(options, ())
        view = option_list("Warbands", self.warbands)
        view.setMinimumWidth(480)
        self.arrange(view)
        self.ok.setEnabled(False)
        self.warbands.dataChanged.connect(lambda: self.ok.setEnabled(bool(self.warbands.ticked)))
        self.accepted.connect(lambda: on_chosen(self.warbands.ticked))
