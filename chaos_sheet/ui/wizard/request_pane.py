"""The wizard's main area: the last result, above the rows or odds for the next answer."""

from random import Random

from PySide6.QtWidgets import QWidget

from chaos_sheet.controllers.play.wizard_session import WizardSession
from chaos_sheet.engine.dice import Roll
from chaos_sheet.engine.interactive_run import AnsweredRequest
from chaos_sheet.engine.requests import AnyRequest, Choose, ChooseSome, Picked, RollDice, RollTable
from chaos_sheet.ui.widgets.basics import column
from chaos_sheet.ui.wizard.ask_bar import is_shown_as_list
from chaos_sheet.ui.wizard.request_view import RequestView
from chaos_sheet.ui.wizard.result_card import ResultCard, row_of


class RequestPane(QWidget):
    """Chooses what the card and the view show at each point of a session.

    The card is on top, so that a result comes before the table that it leads to.
    """

    def __init__(self, session: WizardSession) -> None:
        super().__init__()
        self._session = session
        self.pickable: RollTable | Choose | None = None
        """The request whose rows are shown and may be picked. It may already be answered."""
        self.card = ResultCard()
        self.view = RequestView()
        layout = column(self.card, self.view, spacing=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    @property
    def can_pick(self) -> bool:
        return self.pickable is not None and self.view.highlighted is not None

    def highlighted_answer(self) -> Picked | str:
        """Returns the answer to `pickable` that the highlighted row stands for."""
        row_index = self.view.highlighted
        assert row_index is not None
        if isinstance(self.pickable, RollTable):
            return Picked(self.view.rows.rows[row_index].id)
        return self.view.options.rows[row_index].id

    def refresh(self, result: AnsweredRequest | None) -> None:
        """Shows the pending request. `result` is a roll that was just made, to be kept in view."""
        self.pickable = None
        pending = self._session.interactive_run.pending
        has_own_rows = _has_own_rows(pending) or self._session.table is not None
        if result and isinstance(result.request, RollTable) and not has_own_rows:
            self.pickable = result.request
            self.view.show_table(result.request, row_of(result.request, result.answer))
        else:
            self._show_request(pending, result)
        on_card = result
        if on_card is None and not isinstance(pending, RollTable | RollDice):
            on_card = self._last_table()
        if on_card is not None:
            self.card.show_result(on_card, self.view.table_on_show)
        self.card.setVisible(on_card is not None)

    def _show_request(self, pending: AnyRequest | None, result: AnsweredRequest | None) -> None:
        """Fills the view with the request's rows, or else the last table, or else odds."""
        if isinstance(pending, RollTable):
            self.pickable = pending
            barred_row = None
            if result is not None and _is_rolled_again(result):
                barred_row = row_of(pending, result.answer)
            self.view.show_table(pending, barred_row)
        elif isinstance(pending, ChooseSome) or (
            isinstance(pending, Choose) and is_shown_as_list(pending)
        ):
            self._show_options(pending)
        elif self._session.table is not None:
            self.view.show_reference(self._session.table)
        elif (past := self._last_table()) and isinstance(past.request, RollTable):
            self.view.show_table(past.request, row_of(past.request, past.answer))
        else:
            charted = pending
            if result and not isinstance(pending, RollDice):
                charted = result.request
            if isinstance(charted, RollDice) and charted.apart:
                # The sum of dice that are read one by one means nothing.
                charted = None
            dice = getattr(charted, "dice", None)
            self.view.show_odds(self._session.title, dice, self._session.part_sheet())

    def _show_options(self, pending: Choose | ChooseSome) -> None:
        self.pickable = pending if isinstance(pending, Choose) else None
        ticked = pending.unattended(Random()) if isinstance(pending, ChooseSome) else None
        self.view.options.show(pending.options, ticked)
        self.view.show_options(self._session.title)
        # Not isinstance: a Draw is a Choose too, but starts with no row highlighted.
        if type(pending) is Choose:
            self.view.list.setCurrentIndex(self.view.options.index(0, 0))

    def _last_table(self) -> AnsweredRequest | None:
        """Returns the last table roll that the GM saw, unless a later step has begun."""
        run = self._session.interactive_run
        for past in reversed(run.answered):
            was_seen = past.by_hand or not past.aside
            if was_seen and isinstance(past.request, RollTable):
                has_moved_on = run.pending and past.step != run.step()
                return None if has_moved_on else past
        return None


def _has_own_rows(request: AnyRequest | None) -> bool:
    return isinstance(request, RollTable | ChooseSome) or is_shown_as_list(request)


def _is_rolled_again(answered: AnsweredRequest) -> bool:
    """Returns whether a table roll landed on a barred row, and so must be made again."""
    request = answered.request
    answer = answered.answer
    if not (isinstance(request, RollTable) and isinstance(answer, Roll)):
        return False
    return row_of(request, answer).id in request.barred
