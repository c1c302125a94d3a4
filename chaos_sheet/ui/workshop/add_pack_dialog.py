"""The dialog that adds a pack to the campaign, after showing what it would hide."""

from pathlib import Path

from attrs import evolve
from PySide6.QtWidgets import QCheckBox, QRadioButton, QWidget

from chaos_sheet.controllers.packs.editor import PACK_SUFFIX, Hidden, PackEditor
from chaos_sheet.controllers.packs.installed import InstalledPack, PackKind
from chaos_sheet.domain.words import count
from chaos_sheet.ui.widgets import choosers
from chaos_sheet.ui.widgets.basics import label
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine
from chaos_sheet.ui.widgets.messages import Button, ask, bulleted, report_user_errors

PACK_FILES = f"Shared packs (*{PACK_SUFFIX})"


def turn_pack_on(parent: QWidget, pack_editor: PackEditor, pack: InstalledPack) -> None:
    """Starts using a pack, asking first if it would hide a file in another of the GM's packs."""
    if any(hidden.pack for hidden in pack_editor.hidden_by(pack)):
        AddPackDialog(parent, pack_editor, pack).open()
    else:
        pack_editor.use(pack, on_top=pack.kind is not PackKind.RECEIVED)


def add_shared_pack(
    parent: QWidget, pack_editor: PackEditor, folder: Path, missing: str = ""
) -> None:
    """Asks for a shared pack's file, and adds the pack to the campaign.

    `missing` names a pack that the campaign lists but cannot find, for the file to replace.
    """
    title = f"Find the pack {missing}" if missing else "Add a shared pack"
    path = choosers.choose_file(parent, title, folder, PACK_FILES)
    if not path:
        return
    packs = pack_editor.document.installed.own
    namesake = next((pack for pack in packs if pack.name == path.stem), None)
    if namesake and not missing and _confirm_update(parent, namesake):
        from chaos_sheet.ui.workshop.update_pack_dialog import offer_update

        offer_update(parent, pack_editor, namesake, path)
        return
    with report_user_errors(parent, "That pack cannot be added."):
        pack = pack_editor.read_shared_pack(path, missing)
        if pack.key not in pack_editor.chosen.used:
            AddPackDialog(parent, pack_editor, pack).open()
        elif path.stem == pack.key or _confirm_substitute(parent, path, pack):
            pack_editor.use(pack)


def _confirm_update(parent: QWidget, pack: InstalledPack) -> bool:
    question = f'You have a pack called "{pack.name}". Is this file a newer version of it?'
    more = "Yes shows what would change. No adds it as another pack."
    return ask(parent, question, more, Button.Yes | Button.No, Button.Yes) == Button.Yes


def _confirm_substitute(parent: QWidget, path: Path, pack: InstalledPack) -> bool:
    """Asks whether to use a file of another name in the pack's place."""
    question = f'That file is "{path.stem}", not "{pack.name}". Use it in that pack\'s place?'
    tables = bulleted(sorted(file.name for file in pack.files.values()))
    answer = ask(parent, question, f"It holds:\n{tables}", Button.Yes | Button.No, Button.No)
    return answer == Button.Yes


class AddPackDialog(Dialog):
    """A dialog that lists what a pack would hide, and asks whether it goes above the others."""

    asks_before_discarding = False

    def __init__(self, parent: QWidget, pack_editor: PackEditor, pack: InstalledPack) -> None:
        super().__init__(parent, f"Add {pack.name}", "&Add it")
        self._pack_editor = pack_editor
        self._pack = pack
        hidden = sorted(pack_editor.hidden_by(pack), key=lambda item: item.pack is None)
        self.hidden = LineTable("What it would hide", ("It has its own", "In place of"), widest=0)
        self.hidden.show_lines([_table_line(item) for item in hidden])
        self.keep_mine = QRadioButton("&Keep mine: put this pack beneath those in use")
        self.use_theirs = QRadioButton("&Use this pack's: put it above them")
        self.keep_mine.setChecked(True)
        self.one_campaign = QCheckBox("For this campaign &only: leave it out of new ones")
        summary = f"It holds {count(len(pack.files), 'table')}."
        if not hidden:
            summary += " It hides nothing that is in use."
        self.arrange(
            label(summary), self.hidden, self.keep_mine, self.use_theirs, self.one_campaign
        )
        self.hidden.setVisible(bool(hidden))
        hides_own_files = any(item.pack for item in hidden)
        self.keep_mine.setVisible(hides_own_files)
        self.use_theirs.setVisible(hides_own_files)
        is_installed = pack_editor.document.installed.at(pack.folder) is not None
        self.one_campaign.setVisible(not is_installed)
        self.setMinimumWidth(620)

    def confirm(self) -> None:
        pack = self._pack
        if self.one_campaign.isChecked():
            pack = evolve(pack, kind=PackKind.ONE_CAMPAIGN)
        self._pack_editor.use(pack, on_top=self.use_theirs.isChecked())
        self.accept()


def _table_line(hidden: Hidden) -> TableLine:
    where = f"Yours, in {hidden.pack.name}" if hidden.pack else "The shipped one"
    return TableLine(hidden, (hidden.name, where), strong=hidden.pack is not None)
