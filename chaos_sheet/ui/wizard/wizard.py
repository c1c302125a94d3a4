"""The dialog for any procedure, where the GM rolls, types, picks, chooses or goes back."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QPushButton, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.wizard_session import WizardSession
from chaos_sheet.domain.draft import Command
from chaos_sheet.engine.interactive_run import AnsweredRequest
from chaos_sheet.engine.requests import (
    AskText,
    Choose,
    ChooseSome,
    Draw,
    RandomRequest,
    RollDice,
    RollTable,
)
from chaos_sheet.errors import UserError
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, lay_out_now, row
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.forms import BareDialog
from chaos_sheet.ui.widgets.messages import may_discard, offer_remedy, report_user_errors
from chaos_sheet.ui.widgets.system_keys import is_enter
from chaos_sheet.ui.wizard.ask_bar import AskBar
from chaos_sheet.ui.wizard.preview import Preview
from chaos_sheet.ui.wizard.request_pane import RequestPane


def open_wizard(
    parent: QWidget,
    document: CampaignDocument,
    title: str,
    command: Command,
    then: Callable[[], object] | None = None,
    companions: bool = True,
    only_choices: bool = False,
) -> None:
    """Runs a command in the wizard, or at once if the command asks nothing.

    `then` is called afterwards, unless the wizard is cancelled. `companions` is whether to offer
    the option of rolling companions by hand. With `only_choices`, dice are rolled without asking.
    """
    with report_user_errors(parent):
        session = WizardSession(document, title, command, only_choices)
        if session.interactive_run.pending is None:
            session.finish()
            if then:
                then()
            return
        wizard = Wizard(parent, session)
        wizard.by_hand.setVisible(companions)
        if then:
            wizard.accepted.connect(then)
        wizard.open()


class Wizard(BareDialog):
    """A dialog that asks a procedure's questions one at a time.

    The campaign does not change until Finish is pressed.
    """

    def __init__(self, parent: QWidget, session: WizardSession) -> None:
        super().__init__(parent, session.title)
        self._session = session
        self.interactive_run = session.interactive_run
        self._result: AnsweredRequest | None = None
        """The roll that was just made, which the card shows while the next question is asked."""
        self.pane = RequestPane(session)
        self.request_view = self.pane.view
        self.bar = AskBar()
        self.preview = Preview()
        self.back = button("&Back", self._go_back, "arrow-left")
        self.reroll = button("&Overrule roll", self._reroll, "rotate-cw")
        self.pick = button("Pic&k row", self._pick, "pointer")
        self.play_out = button("&Play out", self._play_out, "fast-forward")
        self.finish = button("&Finish", self._finish)
        self.by_hand = QCheckBox("Roll &companions by hand")
        self._arrange()
        self.by_hand.toggled.connect(self._watch_companions)
        self.bar.chosen.connect(self._answer)
        self.bar.confirmed.connect(self._confirm)
        self.request_view.picked.connect(self._pick)
        self.request_view.options.dataChanged.connect(self._update_buttons)
        for view in (self.request_view.table, self.request_view.list):
            view.selectionModel().selectionChanged.connect(self._update_buttons)
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Makes Enter press the focused button or pick the highlighted row, where it can."""
        focused = self.focusWidget()
        rows_have_focus = focused in (self.request_view.table, self.request_view.list)
        if is_enter(event) and isinstance(focused, QPushButton):
            focused.click()
        elif is_enter(event) and rows_have_focus and self.pick.isEnabled():
            self._pick()
        else:
            super().keyPressEvent(event)

    def reject(self) -> None:
        """Asks before discarding answers: Esc is easily pressed, and undo cannot restore them."""
        question = "Throw away what has been rolled here?"
        if self.interactive_run.latest is None or may_discard(self, question):
            super().reject()

    def _arrange(self) -> None:
        self.reroll.setToolTip("Roll again because you say so. The rules' own re-rolls are asked")
        self.play_out.setToolTip("Roll all that is left, and take the obvious choices")
        navigation = row(self.back, self.reroll, self.pick, self.play_out, STRETCH)
        left = column(self.pane, self.bar, 2, navigation, margin=16, spacing=10)
        left.setStretch(0, 1)
        self.bar.setMinimumHeight(98)
        buttons = row(
            STRETCH,
            button("Cancel", partial(self.done, QDialog.DialogCode.Rejected)),
            self.finish,
        )
        layout = self.preview.layout()
        assert layout is not None
        layout.addWidget(FoldingRow(self.by_hand, buttons, widest=1))
        self.setLayout(row(left, self.preview, spacing=0))
        self.resize(1180, 670)

    def _attempt(self, operation: Callable[[], object], shows_result: bool = True) -> None:
        """Runs an operation on the procedure, then shows either the new state or the error."""
        try:
            operation()
        except UserError as error:
            self._show_error(error)
            return
        latest = self.interactive_run.latest
        is_over = self.interactive_run.pending is None
        if shows_result and is_over and not self.interactive_run.has_rolled:
            # There is no result to read, and undo can lose no dice.
            self._finish()
        elif shows_result and latest and isinstance(latest.request, RandomRequest):
            self._refresh(latest)
        else:
            self._refresh(None)

    def _show_error(self, error: UserError) -> None:
        """Shows the error and offers its remedy, restarting if the remedy changes the tables."""
        if self._result and self._result not in self.interactive_run.answered:
            self._refresh(None)
        self.bar.warn(str(error))
        self.bar.entry.selectAll()
        library_before = self._session.library
        offer_remedy(self, "The tables cannot do that.", error)
        if self._session.library is not library_before:
            self._start_again()

    def _start_again(self) -> None:
        """Restarts the procedure, since answers to the old tables cannot be replayed."""
        with report_user_errors(self):
            self.interactive_run.restart()
            self._refresh()

    def _answer(self, value: object) -> None:
        self._attempt(partial(self.interactive_run.answer, value))

    def _confirm(self) -> None:
        """Answers with what has been typed, ticked or highlighted, or else rolls."""
        pending = self.interactive_run.pending
        typed = self.bar.entry.text()
        match pending:
            case RollTable() | RollDice() if typed.strip():
                self._attempt(lambda: self.interactive_run.answer(pending.read(typed.strip())))
            case RollTable() | RollDice() | Draw():
                self._attempt(self.interactive_run.roll)
            case Choose():
                self._pick()
            case ChooseSome():
                self._answer(self.request_view.options.ticked)
            case AskText():
                self._answer(typed)

    def _go_back(self) -> None:
        self._attempt(self.interactive_run.back, shows_result=False)

    def _reroll(self) -> None:
        self.interactive_run.back()
        self._attempt(self.interactive_run.roll)

    def _play_out(self) -> None:
        self._attempt(self._answer_the_rest, shows_result=False)

    def _answer_the_rest(self) -> None:
        """Answers every remaining request, starting with whatever the GM has typed or ticked."""
        pending = self.interactive_run.pending
        typed = self.bar.entry.text().strip()
        ticked = self.request_view.options.ticked
        if typed and isinstance(pending, RollTable | RollDice):
            self.interactive_run.answer(pending.read(typed), play_out=True)
        elif typed:
            self.interactive_run.answer(typed, play_out=True)
        elif isinstance(pending, ChooseSome) and len(ticked) == pending.count:
            self.interactive_run.answer(ticked, play_out=True)
        else:
            self.interactive_run.roll(play_out=True)

    def _pick(self) -> None:
        """Answers with the highlighted row, replacing the roll if one was just made."""
        if not self.pane.can_pick:
            return
        answer = self.pane.highlighted_answer()
        if self.pane.pickable is not self.interactive_run.pending:
            self.interactive_run.back()
        self._answer(answer)

    def _finish(self) -> None:
        self._session.finish()
        self.accept()

    def _watch_companions(self, watch: bool) -> None:
        self.interactive_run.watch_sub_procedures = watch

    def _refresh(self, result: AnsweredRequest | None = None) -> None:
        """Redraws the wizard. `result` is a roll that was just made, to be kept in view."""
        self._result = result
        self.preview.show_session(self._session)
        self.pane.refresh(result)
        sub_procedures = self.interactive_run.run.sub_procedures
        self.bar.ask(self.interactive_run.pending, sub_procedures[-1] if sub_procedures else "")
        self._update_buttons()
        lay_out_now()
        self.request_view.scroll_to_result()

    def _update_buttons(self) -> None:
        pending = self.interactive_run.pending
        latest = self.interactive_run.latest
        self.back.setEnabled(latest is not None)
        self.reroll.setEnabled(self._result is not None)
        self.pick.setEnabled(self.pane.can_pick)
        self.play_out.setEnabled(pending is not None)
        self.finish.setEnabled(pending is None)
        if pending is None:
            self.finish.setDefault(True)
            self.finish.setFocus()
        elif isinstance(pending, ChooseSome):
            ticks_are_complete = len(self.request_view.options.ticked) == pending.count
            # Filling the list triggers this method too, before the bar has any buttons.
            if self.bar.buttons:
                self.bar.buttons[0].setEnabled(ticks_are_complete)
