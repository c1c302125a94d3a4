"""One wizard for every procedure: roll, type, pick, choose, go back or let it play out."""

from collections.abc import Callable
from functools import partial
from random import Random

from PySide6.QtCore import Qt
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
    RollDice,
    RollTable,
)
from chaos_sheet.errors import UserError
from chaos_sheet.ui.widgets.basics import STRETCH, button, column, panel, row
from chaos_sheet.ui.widgets.forms import BareDialog
from chaos_sheet.ui.widgets.messages import may_discard, offer_remedy, reporting
from chaos_sheet.ui.wizard.ask_bar import AskBar, Offer
from chaos_sheet.ui.wizard.preview import Preview
from chaos_sheet.ui.wizard.request_view import RequestView, ResultCard, row_of

_CHANCE = RollTable | RollDice | Draw


def open_wizard(
    parent: QWidget,
    document: CampaignDocument,
    title: str,
    command: Command,
    then: Callable[[], object] | None = None,
    companions: bool = True,
) -> None:
    """A play that asks nothing is simply done. `then` follows unless it is cancelled."""
    with reporting(parent):
        session = WizardSession(document, title, command)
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


def _is_a_list(request: AnyRequest | None) -> bool:
    return isinstance(request, Draw) or (
        isinstance(request, Choose) and _too_long_for_buttons(request)
    )


def _too_long_for_buttons(request: Choose) -> bool:
    return len(request.options) > 3 or sum(len(option.label) for option in request.options) > 60


class Wizard(BareDialog):
    def __init__(self, parent: QWidget, session: WizardSession) -> None:
        super().__init__(parent, session.title)
        self._session = session
        self.interactive_run = session.interactive_run
        self._result: AnsweredRequest | None = None
        """What was just rolled, while it is on show."""
        self._pickable: RollTable | Choose | None = None
        self.request_view = RequestView()
        self.card = ResultCard()
        self.bar = AskBar()
        self.preview = Preview()
        self.back = button("&Back", self._go_back, "arrow-left")
        self.reroll = button("Re-r&oll", self._reroll, "rotate-cw")
        self.pick = button("Pic&k row", self._pick, "pointer")
        self.play_out = button("&Play out", self._play_out, "fast-forward")
        self.finish = button("&Finish", self._finish)
        self.by_hand = QCheckBox("Roll &companions by hand")
        self._arrange()
        self.by_hand.toggled.connect(self._watch_companions)
        self.request_view.picked.connect(self._pick)
        self.request_view.options.dataChanged.connect(self._enable)
        for view in (self.request_view.table, self.request_view.list):
            view.selectionModel().selectionChanged.connect(self._enable)
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Enter presses the focused button, picks the highlighted row, or does the obvious."""
        focused = self.focusWidget()
        entered = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if entered and isinstance(focused, QPushButton):
            focused.click()
        elif (
            entered
            and focused in (self.request_view.table, self.request_view.list)
            and self.pick.isEnabled()
        ):
            self._pick()
        else:
            super().keyPressEvent(event)

    def reject(self) -> None:
        """Esc is easily pressed, and undo cannot bring back what was never on the sheet."""
        question = "Throw away what has been rolled here?"
        if self.interactive_run.latest is None or may_discard(self, question):
            super().reject()

    def _arrange(self) -> None:
        self.play_out.setToolTip("Roll all that is left, and take the obvious choices")
        ways = row(self.back, self.reroll, self.pick, self.play_out, STRETCH)
        left = column(self.request_view, self.card, self.bar, 2, ways, margin=16, spacing=10)
        left.setStretch(0, 1)
        self.bar.setMinimumHeight(98)
        ends = row(
            self.by_hand,
            STRETCH,
            button("Cancel", partial(self.done, QDialog.DialogCode.Rejected)),
            self.finish,
        )
        layout = self.preview.layout()
        assert layout is not None
        layout.addWidget(panel(ends))
        self.setLayout(row(left, self.preview, spacing=0))
        self.resize(1180, 670)

    def _act(self, act: Callable[[], object], shows_result: bool = True) -> None:
        try:
            act()
        except UserError as error:
            if self._result and self._result not in self.interactive_run.exchanges:
                self._refresh(None)
            self.bar.warn(str(error))
            self.bar.entry.selectAll()
            library = self._session.library
            offer_remedy(self, "The tables cannot do that.", error)
            if self._session.library is not library:
                self._start_again()
            return
        latest = self.interactive_run.latest
        self._refresh(
            latest if shows_result and latest and isinstance(latest.request, _CHANCE) else None
        )

    def _start_again(self) -> None:
        """The answers so far were to other tables' questions, so they cannot be replayed."""
        with reporting(self):
            self.interactive_run.restart()
            self._refresh()

    def _answer(self, value: object) -> None:
        self._act(partial(self.interactive_run.answer, value))

    def _throw(self, request: RollDice | RollTable) -> None:
        typed = self.bar.entry.text().strip()
        self._act(
            (lambda: self.interactive_run.answer(request.read(typed)))
            if typed
            else self.interactive_run.roll
        )

    def _go_back(self) -> None:
        self._act(self.interactive_run.back, shows_result=False)

    def _reroll(self) -> None:
        self.interactive_run.back()
        self._act(self.interactive_run.roll)

    def _play_out(self) -> None:
        """What he has already typed or ticked is the first answer."""
        pending = self.interactive_run.pending
        typed = self.bar.entry.text().strip()

        def play_out() -> None:
            ticked = self.request_view.options.ticked
            if typed:
                rolled = pending if isinstance(pending, RollTable | RollDice) else None
                self.interactive_run.answer(rolled.read(typed) if rolled else typed, play_out=True)
            elif (
                isinstance(pending, ChooseSome)
                and not self._pickable
                and len(ticked) == pending.count
            ):
                self.interactive_run.answer(ticked, play_out=True)
            else:
                self.interactive_run.roll(play_out=True)

        self._act(play_out, shows_result=False)

    def _pick(self) -> None:
        request = self._pickable
        number = self.request_view.highlighted
        if request is None or number is None:
            return
        if request is not self.interactive_run.pending:
            self.interactive_run.back()
        is_table = isinstance(request, RollTable)
        self._answer(
            Picked(self.request_view.rows.rows[number].id)
            if is_table
            else self.request_view.options.rows[number].id
        )

    def _finish(self) -> None:
        self._session.finish()
        self.accept()

    def _watch_companions(self, watch: bool) -> None:
        self.interactive_run.watch_sub_procedures = watch

    def _refresh(self, result: AnsweredRequest | None = None) -> None:
        self._result = result
        self._pickable = None
        pending = self.interactive_run.pending
        self.preview.show_session(self._session)
        if result and isinstance(result.request, RollTable) and not _is_rolled_again(result):
            self._pickable = result.request
            self.request_view.show_table(result.request, row_of(result.request, result.answer))
            self.card.show_exchange(result)
            if pending and (isinstance(pending, RollTable | ChooseSome) or _is_a_list(pending)):
                self.bar.ask(f"Next: {pending.prompt}", [Offer("Next", self._refresh)])
            else:
                self._ask(pending)
        else:
            self._set_stage(pending)
            self._ask(pending)
        self._enable()

    def _set_stage(self, pending: AnyRequest | None) -> None:
        result = self._result
        if isinstance(pending, RollTable):
            again = result is not None and _is_rolled_again(result)
            self._pickable = pending
            self.request_view.show_table(
                pending, row_of(pending, result.answer) if result and again else None
            )
        elif isinstance(pending, ChooseSome) or (
            isinstance(pending, Choose) and _is_a_list(pending)
        ):
            self._pickable = pending if isinstance(pending, Choose) else None
            ticked = pending.unattended(Random()) if isinstance(pending, ChooseSome) else None
            self.request_view.options.show(pending.options, ticked)
            self.request_view.show_options(pending.prompt)
            if type(pending) is Choose:
                self.request_view.list.setCurrentIndex(self.request_view.options.index(0, 0))
        elif (past := self._last_table()) and isinstance(past.request, RollTable):
            self.request_view.show_table(past.request, row_of(past.request, past.answer))
        else:
            asked = pending if isinstance(pending, RollDice) or not result else result.request
            self.request_view.show_odds(self._session.title, getattr(asked, "dice", None))
        if result is not None:
            self.card.show_exchange(result)
        elif isinstance(pending, RollTable):
            self.card.show_waiting(pending.table.dice, pending.table.name, pending.table.text)
        elif isinstance(pending, RollDice):
            self.card.show_waiting(pending.dice, pending.prompt, "")
        elif past := self._last_table():
            self.card.show_exchange(past)
        else:
            self.card.show_waiting(None, pending.prompt if pending else "Done", "")

    def _last_table(self) -> AnsweredRequest | None:
        seen = (
            past
            for past in reversed(self.interactive_run.exchanges)
            if past.by_hand or not past.aside
        )
        last = next((past for past in seen if isinstance(past.request, RollTable)), None)
        moved_on = (
            self.interactive_run.pending and last and last.step != self.interactive_run.step()
        )
        return None if moved_on else last

    def _ask(self, pending: AnyRequest | None) -> None:
        whose = "".join(f"{aside}: " for aside in self.interactive_run.run.sub_procedures[-1:])
        prompt = f"{whose}{pending.prompt}" if pending else ""
        match pending:
            case RollTable(free_choice=True):
                self._ask_dice(f"{whose}Pick any row, or roll", pending)
            case RollTable():
                self._ask_dice(f"{whose}Roll on {pending.prompt}", pending)
            case RollDice():
                self._ask_dice(prompt, pending)
            case Draw():
                self.bar.ask(
                    prompt,
                    [Offer("Roll", partial(self._act, self.interactive_run.roll))],
                    "Or pick a row.",
                )
            case Choose() if _is_a_list(pending):
                self.bar.ask(prompt, [Offer("Choose", self._pick)], "The highlighted row.")
            case Choose():
                offers = [
                    Offer(each.label, partial(self._answer, each.id)) for each in pending.options
                ]
                hints = (f"{each.label}: {each.text}" for each in pending.options if each.text)
                self.bar.ask(prompt, offers, " ".join(hints))
                rules = (
                    f"{o.label} breaks a rule. {o.breaks}" for o in pending.options if o.breaks
                )
                self.bar.warn(" ".join(rules))
            case ChooseSome():
                take = Offer("These", lambda: self._answer(self.request_view.options.ticked))
                self.bar.ask(prompt, [take], f"Tick {pending.count}.")
            case AskText():
                self.bar.ask(
                    prompt,
                    [Offer("Next", lambda: self._answer(self.bar.entry.text()))],
                    entry="Type it here",
                )
            case _:
                self.bar.ask(
                    "That is all.", [], "Finish puts it on the sheet, as one step to undo."
                )

    def _ask_dice(self, prompt: str, request: RollDice | RollTable) -> None:
        dice = request.dice
        several = sum(pool.count for pool in dice.pools) > 1
        added = f" The {dice.constant:+d} is added for you." if dice.constant else ""
        hint = f"Or type what your own {'dice show' if several else 'die shows'}.{added}"
        offer = Offer(f"Roll {dice}", partial(self._throw, request))
        self.bar.ask(prompt, [offer], hint, entry=f"Your own {dice}")

    def _enable(self) -> None:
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
            # There is none yet while the stage is being set.
            for these in self.bar.buttons[:1]:
                these.setEnabled(len(self.request_view.options.ticked) == pending.count)


def _is_rolled_again(exchange: AnsweredRequest) -> bool:
    request = exchange.request
    answer = exchange.answer
    if not (isinstance(request, RollTable) and isinstance(answer, Roll)):
        return False
    return row_of(request, answer).id in request.barred
