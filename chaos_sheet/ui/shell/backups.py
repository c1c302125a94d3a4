"""The dialogs for restoring a backup, and the text that describes one."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from chaos_sheet.domain.dates import Calendar
from chaos_sheet.storage.backups import Backup, BackupInfo, Reason, TypedText
from chaos_sheet.ui.widgets.basics import button, label
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine

_HINT = "A backup opens as an unsaved copy. Your own file stays as it is until you save over it."
_MOST_NAME_CHARACTERS = 40
_REASONS = {
    Reason.OPENED: "As opened",
    Reason.SAVED: "As saved",
    Reason.SAVED_OVER: "Before it was saved over",
    Reason.UPGRADED: "Before its format was upgraded",
    Reason.UNSAVED: "Unsaved work",
}


def backup_time(info: BackupInfo) -> str:
    """Returns the date and time at which a backup was made, as text."""
    time = QDateTime.fromSecsSinceEpoch(info.time // 1_000_000)
    return QLocale().toString(time, "d MMM yyyy, HH:mm:ss")


def backup_title(info: BackupInfo) -> str:
    """Returns the name of the campaign in a backup, or else the name of its file."""
    return info.name or Path(info.origin).name or "An unnamed campaign"


def backup_summary(info: BackupInfo, max_names: int) -> str:
    """Returns a sentence that gives a backup's day and names its first few leaders."""
    if not info.day:
        return "What the file held."
    named_leaders = info.leaders[:max_names]
    names = ", ".join(named_leaders)
    others = info.count - len(named_leaders)
    if others > 0:
        names += f" and {others} more"
    return f"{Calendar(info.imperial_year).short(info.day)}: {names or 'nobody yet'}."


def _table_line(backup: Backup) -> TableLine:
    info = backup.label
    name = Path(info.origin).name or backup_title(info)
    cells = (
        backup_time(info),
        name[:_MOST_NAME_CHARACTERS],
        _REASONS[info.reason],
        backup_summary(info, max_names=4),
    )
    return TableLine(backup, cells)


class BackupsDialog(Dialog):
    """A dialog that lists backups, and calls `restore` with the one chosen."""

    asks_before_discarding = False

    def __init__(
        self, parent: QWidget, backups: Sequence[Backup], restore: Callable[[Backup], object]
    ) -> None:
        super().__init__(parent, "Restore a backup", "&Restore")
        self._restore = restore
        self.table = LineTable("Backups", ("When", "Campaign", "What", "Holds"))
        self.about = label()
        self.table.show_lines([_table_line(backup) for backup in backups])
        self.about.setMinimumHeight(90)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.arrange(label(_HINT, "faint"), self.table, self.about)
        self.resize(980, 600)
        self.table.chosen.connect(self._show_details)
        self.table.activated.connect(self.ok.click)
        self._show_details()

    def confirm(self) -> None:
        backup = self.table.value
        self.accept()
        self._restore(backup)

    def _show_details(self) -> None:
        self.ok.setEnabled(self.table.value is not None)
        if self.table.value is None:
            self.about.setText(
                "There are none yet. One is made when a campaign is opened or saved."
            )
            return
        info: BackupInfo = self.table.value.label
        lines = [backup_title(info), backup_summary(info, max_names=20)]
        if info.latest:
            lines.append(f"Last done: {info.latest}.")
        self.about.setText("\n".join(lines))


class TypedTextDialog(Dialog):
    """A dialog that shows the text that was typed but not yet entered when a window was killed."""

    def __init__(self, parent: QWidget, typed: Sequence[TypedText]) -> None:
        super().__init__(parent, "What you were typing", "Close", can_cancel=False)
        self.text = QPlainTextEdit("\n\n".join(f"{item.place}:\n{item.text}" for item in typed))
        self.text.setReadOnly(True)
        self.text.setTabChangesFocus(True)
        self.text.setAccessibleName("What you were typing")
        all_text = "\n".join(item.text for item in typed)
        self.copy = button("&Copy it", lambda: QApplication.clipboard().setText(all_text))
        hint = "This had not been entered yet. Copy it, and paste it where you want it."
        self.arrange(label(hint, "faint"), self.text, beside_buttons=[self.copy])
        self.resize(640, 360)
