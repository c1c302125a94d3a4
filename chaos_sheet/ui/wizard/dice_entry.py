"""The line on the page in which the player types his own dice."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.wizard_session import WizardSession
from chaos_sheet.domain.draft import Command
from chaos_sheet.domain.game import HistoryItem
from chaos_sheet.engine.dice import DiceError
from chaos_sheet.engine.requests import RollDice, RollTable
from chaos_sheet.ui import theme
from chaos_sheet.ui.widgets.basics import button, column, label, row
from chaos_sheet.ui.widgets.messages import report_user_errors
from chaos_sheet.ui.widgets.system_keys import is_enter
from chaos_sheet.ui.wizard.wizard import Wizard

_FIELD_WIDTH = 130


class DiceEntry(QWidget):
    """Asks for a command's dice one roll at a time, and commits it after the last.

    It is hidden unless a roll is wanted. A command that comes to a choice goes on in the wizard.
    """

    asked = Signal()
    cancelled = Signal(bool)
    """Emitted with whether it had the focus."""
    finished = Signal()

    def __init__(self, document: CampaignDocument) -> None:
        super().__init__()
        self._document = document
        self._session: WizardSession | None = None
        self.prompt = label(font=theme.font(1.0, bold=True))
        self.field = QLineEdit()
        self.field.setFixedWidth(_FIELD_WIDTH)
        self.roll = button("Roll it for me", self._roll)
        self.stop = button("Cancel", self.cancel)
        self.problem = label(style="warning")
        line = row(self.prompt, self.field, self.roll, self.stop)
        line.setStretch(0, 1)
        self.setLayout(column(line, self.problem, spacing=2))
        self.hide()
        # The command works on the campaign as it was, and would undo any later change.
        document.changed.connect(self.cancel)
        document.replaced.connect(self.cancel)

    def start(self, title: str, command: Command) -> None:
        """Starts a command. One that needs no dice is committed at once."""
        self._session = WizardSession(self._document, title, command)
        self._ask_or_finish()

    def steps(self) -> list[HistoryItem]:
        """Returns the steps that the unfinished command has written so far."""
        if self._session is None:
            return []
        _, events = self._session.preview()
        return [step for _, step in events]

    def cancel(self) -> None:
        if self._session is None:
            return
        focused = self.window().focusWidget()
        had_focus = focused is not None and self.isAncestorOf(focused)
        if had_focus:
            focused.clearFocus()
        self.drop()
        self.cancelled.emit(had_focus)

    def drop(self) -> None:
        """Forgets the unfinished command, if there is one."""
        self._session = None
        self.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.cancel()
        elif not is_enter(event):
            super().keyPressEvent(event)
        elif self.roll.hasFocus():
            self._roll()
        elif self.stop.hasFocus():
            self.cancel()
        elif self.field.text().strip():
            self._read_typed_dice()

    def _read_typed_dice(self) -> None:
        assert self._session is not None
        run = self._session.interactive_run
        assert isinstance(run.pending, RollDice | RollTable)
        try:
            thrown = run.pending.read(self.field.text())
        except DiceError as error:
            self.problem.setText(str(error))
            self.problem.show()
            self.field.selectAll()
            return
        with report_user_errors(self):
            run.answer(thrown)
            self._ask_or_finish()

    def _roll(self) -> None:
        assert self._session is not None
        with report_user_errors(self):
            self._session.interactive_run.roll()
            self._ask_or_finish()

    def _ask_or_finish(self) -> None:
        session = self._session
        assert session is not None
        request = session.interactive_run.pending
        if request is None:
            self._session = None
            session.finish()
            self.finished.emit()
            return
        if not isinstance(request, RollDice | RollTable):
            self.cancel()
            wizard = Wizard(self.window(), session)
            wizard.by_hand.hide()
            wizard.open()
            return
        self.prompt.setText(f"{request.prompt} ({request.dice})")
        self.field.setAccessibleName(self.prompt.text())
        self.field.setPlaceholderText(f"Type your {request.dice}")
        self.field.clear()
        self.problem.hide()
        self.show()
        self.field.setFocus()
        self.asked.emit()
