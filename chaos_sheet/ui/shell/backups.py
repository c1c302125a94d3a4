"""Choosing a backup to restore."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QDateTime, QLocale, Qt
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from chaos_sheet.storage.backups import Backup, BackupInfo, Reason, TypedText
from chaos_sheet.ui.widgets.basics import button, label
from chaos_sheet.ui.widgets.forms import Dialog
from chaos_sheet.ui.widgets.line_table import LineTable, TableLine

_HINT = "A backup opens as an unsaved copy. Your own file stays as it is until you save over it."
_REASONS = {
    Reason.OPENED: "As opened",
    Reason.SAVED: "As saved",
    Reason.SAVED_OVER: "Before it was saved over",
    Reason.UPGRADED: "Before its format was upgraded",
    Reason.UNSAVED: "Unsaved work",
}


def when(made: BackupInfo) -> str:
    time = QDateTime.fromSecsSinceEpoch(made.time // 1_000_000)
    return QLocale().toString(time, "d MMM yyyy, HH:mm:ss")


def title(made: BackupInfo) -> str:
    return made.name or Path(made.origin).name or "An unnamed campaign"


def contents(made: BackupInfo, most: int) -> str:
    more = made.count - len(made.leaders[:most])
    names = ", ".join(made.leaders[:most]) + f" and {more} more" * (more > 0)
    return f"Day {made.day}: {names or 'nobody yet'}." if made.day else "What the file held."


class BackupsDialog(Dialog):
    asks_before_discarding = False

    def __init__(
        self, parent: QWidget, backups: Sequence[Backup], restore: Callable[[Backup], object]
    ) -> None:
        super().__init__(parent, "Restore a backup", "&Restore")
        self._restore = restore
        self.table = LineTable("Backups", ("When", "Campaign", "What", "Holds"))
        self.about = label()
        self.table.show_lines(
            [
                TableLine(
                    b,
                    (
                        when(m),
                        (Path(m.origin).name or title(m))[:40],
                        _REASONS[m.reason],
                        contents(m, 4),
                    ),
                )
                for b in backups
                for m in [b.label]
            ]
        )
        self.about.setMinimumHeight(90)
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.arrange(label(_HINT, "faint"), self.table, self.about)
        self.resize(980, 600)
        self.table.chosen.connect(self._show)
        self.table.activated.connect(self.ok.click)
        self._show()

    def confirm(self) -> None:
        backup = self.table.value
        self.accept()
        self._restore(backup)

    def _show(self) -> None:
        self.ok.setEnabled(self.table.value is not None)
        if self.table.value is None:
            self.about.setText(
                "There are none yet. One is made when a campaign is opened or saved."
            )
            return
        made: BackupInfo = self.table.value.label
        latest = f"Last done: {made.latest}." * bool(made.latest)
        self.about.setText("\n".join(filter(None, (title(made), contents(made, 20), latest))))


class TypedTextDialog(Dialog):
    """Gives back what stood in a field, not yet entered, when a window was killed."""

    def __init__(self, parent: QWidget, typed: Sequence[TypedText]) -> None:
        super().__init__(parent, "What you were typing", "Close", can_cancel=False)
        self.text = QPlainTextEdit("\n\n".join(f"{item.place}:\n{item.text}" for item in typed))
        self.text.setReadOnly(True)
        self.text.setTabChangesFocus(True)
        self.text.setAccessibleName("What you were typing")
        words = "\n".join(item.text for item in typed)
        self.copy = button("&Copy it", lambda: QApplication.clipboard().setText(words))
        hint = "This had not been entered yet. Copy it, and paste it where you want it."
        self.arrange(label(hint, "faint"), self.text, beside_buttons=[self.copy])
        self.resize(640, 360)
