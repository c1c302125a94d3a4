"""Dialogs that ask for a file or a folder."""

from pathlib import Path

from PySide6.QtWidgets import QDialog, QFileDialog, QWidget


def choose_file(
    parent: QWidget, title: str, start: Path, kinds: str, saving: str = ""
) -> Path | None:
    """Returns the file that the GM chooses, or None if he cancels.

    `kinds` is Qt's name filter. `saving` makes it a save dialog, and is the suffix for a new file,
    which Qt adds before it asks about overwriting.
    """
    dialog = QFileDialog(parent, title, str(start), kinds)
    if saving:
        dialog.setFileMode(QFileDialog.FileMode.AnyFile)
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(saving)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
    accepted = dialog.exec() == QDialog.DialogCode.Accepted
    chosen = dialog.selectedFiles() if accepted else []
    dialog.deleteLater()
    return Path(chosen[0]) if chosen else None


def choose_folder(parent: QWidget, title: str, start: Path) -> Path | None:
    """Returns the folder that the GM chooses, or None if he cancels."""
    chosen = QFileDialog.getExistingDirectory(parent, title, str(start))
    return Path(chosen) if chosen else None
