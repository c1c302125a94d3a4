"""The dialog for any procedure, where the GM rolls, types, picks, chooses or goes back."""

from collections.abc import Callable
from functools import partial
from random import Random

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QPushButton, QWidget

from chaos_sheet.controllers.campaign.document import CampaignDocument
from chaos_sheet.controllers.play.wizard_session import WizardSession
from chaos_sheet.domain.draft import Command
from chaos_sheet.engine.dice import Roll
from chaos_sheet.engine.interactive_run import AnsweredRequest
from chaos_sheet.engine.requests import (
    AnyRequest,
    AskText,
    Choose,
    ChooseSome,
    Draw,
    Picked,
    RandomRequest,
    RollDice,
    RollTable,
)
from chaos_sheet.errors import UserError
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, row
from chaos_sheet.ui.widgets.folding_row import FoldingRow
from chaos_sheet.ui.widgets.forms import BareDialog
from chaos_sheet.ui.widgets.messages import may_discard, offer_remedy, report_user_errors
from chaos_sheet.ui.widgets.system_keys import is_enter
from chaos_sheet.ui.wizard.ask_bar import AskBar, Offer
from chaos_sheet.ui.wizard.preview import Preview
from chaos_sheet.ui.wizard.request_view import RequestView, ResultCard, row_of

_MOST_OPTION_BUTTONS = 3
_MOST_BUTTON_CHARACTERS = 60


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


def _is_shown_as_list(request: AnyRequest | None) -> bool:
    """Returns whether the request's options belong in a list, rather than on buttons."""
    if isinstance(request, Draw):
        return True
    return isinstance(request, Choose) and _too_long_for_buttons(request)


def _too_long_for_buttons(request: Choose) -> bool:
    characters = sum(len(option.label) for option in request.options)
    return len(request.options) > _MOST_OPTION_BUTTONS or characters > _MOST_BUTTON_CHARACTERS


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
        self._pickable: RollTable | Choose | None = None
        """The request whose rows are shown and may be picked. It may already be answered."""
        self.request_view = RequestView()
        self.card = ResultCard()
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
        left = column(self.request_view, self.card, self.bar, 2, navigation, margin=16, spacing=10)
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

    def _roll_or_read_typed(self, request: RollDice | RollTable) -> None:
        typed = self.bar.entry.text().strip()
        if typed:
            self._attempt(lambda: self.interactive_run.answer(request.read(typed)))
        else:
            self._attempt(self.interactive_run.roll)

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
        ticks_are_complete = (
            isinstance(pending, ChooseSome) and not self._pickable and len(ticked) == pending.count
        )
        if typed and isinstance(pending, RollTable | RollDice):
            self.interactive_run.answer(pending.read(typed), play_out=True)
        elif typed:
            self.interactive_run.answer(typed, play_out=True)
        elif ticks_are_complete:
            self.interactive_run.answer(ticked, play_out=True)
        else:
            self.interactive_run.roll(play_out=True)

    def _pick(self) -> None:
        """Answers with the highlighted row, replacing the roll if one was just made."""
        request = self._pickable
        row_index = self.request_view.highlighted
        if request is None or row_index is None:
            return
        if request is not self.interactive_run.pending:
            self.interactive_run.back()
        if isinstance(request, RollTable):
            self._answer(Picked(self.request_view.rows.rows[row_index].id))
        else:
            self._answer(self.request_view.options.rows[row_index].id)

    def _finish(self) -> None:
        self._session.finish()
        self.accept()

    def _watch_companions(self, watch: bool) -> None:
        self.interactive_run.watch_sub_procedures = watch

    def _refresh(self, result: AnsweredRequest | None = None) -> None:
        """Redraws the wizard. `result` is a roll that was just made, to be kept in view."""
        self._result = result
        self._pickable = None
        pending = self.interactive_run.pending
        self.preview.show_session(self._session)
        self._show_card(pending)
        has_own_rows = _has_own_rows(pending) or self._session.table is not None
        if result and isinstance(result.request, RollTable) and not has_own_rows:
            self._pickable = result.request
            self.request_view.show_table(result.request, row_of(result.request, result.answer))
        else:
            self._show_request(pending)
        self._ask(pending)
        self._update_buttons()

    def _show_request(self, pending: AnyRequest | None) -> None:
        """Fills the main area with the request's rows, or else the last table, or else odds."""
        result = self._result
        if isinstance(pending, RollTable):
            self._pickable = pending
            barred_row = None
            if result is not None and _is_rolled_again(result):
                barred_row = row_of(pending, result.answer)
            self.request_view.show_table(pending, barred_row)
        elif isinstance(pending, ChooseSome) or (
            isinstance(pending, Choose) and _is_shown_as_list(pending)
        ):
            self._show_options(pending)
        elif self._session.table is not None:
            self.request_view.show_reference(self._session.table)
        elif (past := self._last_table()) and isinstance(past.request, RollTable):
            self.request_view.show_table(past.request, row_of(past.request, past.answer))
        else:
            charted = pending
            if result and not isinstance(pending, RollDice):
                charted = result.request
            if isinstance(charted, RollDice) and charted.apart:
                # The sum of dice that are read one by one means nothing.
                charted = None
            dice = getattr(charted, "dice", None)
            self.request_view.show_odds(self._session.title, dice, self._session.part_sheet())

    def _show_options(self, pending: Choose | ChooseSome) -> None:
        self._pickable = pending if isinstance(pending, Choose) else None
        ticked = pending.unattended(Random()) if isinstance(pending, ChooseSome) else None
        self.request_view.options.show(pending.options, ticked)
        self.request_view.show_options(self._session.title)
        # Not isinstance: a Draw is a Choose too, but starts with no row highlighted.
        if type(pending) is Choose:
            self.request_view.list.setCurrentIndex(self.request_view.options.index(0, 0))

    def _show_card(self, pending: AnyRequest | None) -> None:
        """Fills the card with the latest result, or the table about to be rolled, or hides it."""
        has_contents = True
        if self._result is not None:
            self.card.show_result(self._result)
        elif isinstance(pending, RollTable):
            self.card.show_waiting(pending.table)
        elif not isinstance(pending, RollDice) and (past := self._last_table()):
            self.card.show_result(past)
        else:
            has_contents = False
        self.card.setVisible(has_contents)
        # At once, as a table can be scrolled to its row only when its height is known.
        if layout := self.layout():
            layout.activate()

    def _last_table(self) -> AnsweredRequest | None:
        """Returns the last table roll that the GM saw, unless a later step has begun."""
        run = self.interactive_run
        for past in reversed(run.answered):
            was_seen = past.by_hand or not past.aside
            if was_seen and isinstance(past.request, RollTable):
                has_moved_on = run.pending and past.step != run.step()
                return None if has_moved_on else past
        return None

    def _ask(self, pending: AnyRequest | None) -> None:
        """Puts the pending request's question and answers in the bar."""
        sub_procedures = self.interactive_run.run.sub_procedures
        prefix = f"{sub_procedures[-1]}: " if sub_procedures else ""
        prompt = f"{prefix}{pending.prompt}" if pending else ""
        match pending:
            case RollTable(free_choice=True):
                self._ask_dice(f"{prefix}Pick any row, or roll", pending)
            case RollTable():
                self._ask_dice(f"{prefix}Roll on {pending.prompt}", pending)
            case RollDice():
                self._ask_dice(prompt, pending)
            case Draw():
                offer = Offer("Roll", partial(self._attempt, self.interactive_run.roll))
                self.bar.ask(prompt, [offer], "Or pick a row.")
            case Choose() if _is_shown_as_list(pending):
                self.bar.ask(prompt, [Offer("Choose", self._pick)], "The highlighted row.")
            case Choose():
                self._ask_with_buttons(prompt, pending)
            case ChooseSome():
                offer = Offer("These", lambda: self._answer(self.request_view.options.ticked))
                self.bar.ask(prompt, [offer], f"Tick {pending.count}.")
            case AskText():
                offer = Offer("Next", lambda: self._answer(self.bar.entry.text()))
                self.bar.ask(prompt, [offer], entry="Type it here")
            case _:
                self.bar.ask(
                    "That is all.", [], "Finish puts it on the sheet, as one step to undo."
                )

    def _ask_with_buttons(self, prompt: str, request: Choose) -> None:
        offers = []
        hints = []
        warnings = []
        for option in request.options:
            offers.append(Offer(option.label, partial(self._answer, option.id)))
            if option.text:
                hints.append(f"{option.label}: {option.text}")
            if option.breaks:
                warnings.append(f"{option.label} breaks a rule. {option.breaks}")
        self.bar.ask(prompt, offers, " ".join(hints))
        self.bar.warn(" ".join(warnings))

    def _ask_dice(self, prompt: str, request: RollDice | RollTable) -> None:
        dice = request.dice
        is_several_dice = sum(pool.count for pool in dice.pools) > 1
        added = f" The {dice.constant:+d} is added for you." if dice.constant else ""
        hint = f"Or type what your own {'dice show' if is_several_dice else 'die shows'}.{added}"
        if self._result and isinstance(request, RollTable):
            # The card, where this would be, is taken up by the last result.
            hint = f"{request.table.text} {hint}".strip()
        offer = Offer(f"Roll {dice}", partial(self._roll_or_read_typed, request))
        self.bar.ask(prompt, [offer], hint, entry=f"Your own {dice}")

    def _update_buttons(self) -> None:
        pending = self.interactive_run.pending
        latest = self.interactive_run.latest
        self.back.setEnabled(latest is not None)
        self.reroll.setEnabled(self._result is not None)
        self.pick.setEnabled(
            self._pickable is not None and self.request_view.highlighted is not None
        )
        self.play_out.setEnabled(pending is not None)
        self.finish.setEnabled(pending is None)
        if pending is None:
            self.finish.setDefault(True)
            self.finish.setFocus()
        elif isinstance(pending, ChooseSome) and self._pickable is None:
            ticks_are_complete = len(self.request_view.options.ticked) == pending.count
            # Filling the list triggers this method too, before the bar has any buttons.
            if self.bar.buttons:
                self.bar.buttons[0].setEnabled(ticks_are_complete)


def _has_own_rows(request: AnyRequest | None) -> bool:
    return isinstance(request, RollTable | ChooseSome) or _is_shown_as_list(request)


def _is_rolled_again(answered: AnsweredRequest) -> bool:
    """Returns whether a table roll landed on a barred row, and so must be made again."""
    request = answered.request
    answer = answered.answer
    if not (isinstance(request, RollTable) and isinstance(answer, Roll)):
        return False
    return row_of(request, answer).id in request.barred
