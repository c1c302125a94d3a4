"""Asking for a file or a folder."""

from pathlib import Path

from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QWidget,
)


def choose_file(
    parent: QWidget, title: str, start: Path, kinds: str, saving: str = ""
) -> Path | None:
    """`saving` is the suffix for a new file. Qt adds it before it asks about overwriting."""
    dialog = QFileDialog(parent, title, str(start), kinds)
    dialog.setFileMode(
        QFileDialog.FileMode.AnyFile if saving else QFileDialog.FileMode.ExistingFile
    )
    if saving:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(saving)
    chosen = dialog.selectedFiles() if dialog.exec() == QDialog.DialogCode.Accepted else []
    dialog.deleteLater()
    return Path(chosen[0]) if chosen else None


def choose_folder(parent: QWidget, title: str, start: Path) -> Path | None:
    chosen = QFileDialog.getExistingDirectory(parent, title, str(start))
    return Path(chosen) if chosen else None
