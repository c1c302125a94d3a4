"""A procedure that a person answers, and can step back through."""

from collections.abc import Callable
from random import Random
from typing import Any, Generic, TypeVar

from attrs import frozen

from chaos_sheet.engine.procedure import Procedure, Run
from chaos_sheet.engine.requests import AnyRequest, RandomRequest, Seed
from chaos_sheet.engine.tables import RuleError

T = TypeVar("T")


@frozen
class AnsweredRequest:
    """A request, with the answer that it was given."""

    request: AnyRequest
    answer: Any
    by_hand: bool
    aside: bool
    """Whether it was asked inside a titled sub-procedure."""
    step: int


class InteractiveRun(Generic[T]):
    """A run that keeps every answer, so going back is an exact replay with fewer of them."""

    def __init__(
        self,
        start: Callable[[], Procedure[T]],
        random: Random,
        step: Callable[[], int] = lambda: 0,
        only_choices: bool = False,
    ) -> None:
        """`step` returns the number of the history step that is being asked about.

        With `only_choices`, dice are rolled without asking.
        """
        self._only_choices = only_choices
        self._start = start
        self.step = step
        self._random = random
        self.watch_sub_procedures = False
        self.answered: list[AnsweredRequest] = []
        self.run = Run(start())
        self._answer_unwatched()

    @property
    def pending(self) -> AnyRequest | None:
        return self.run.pending

    @property
    def latest(self) -> AnsweredRequest | None:
        """The last thing that the person answered."""
        return next((past for past in reversed(self.answered) if past.by_hand), None)

    @property
    def has_rolled(self) -> bool:
        """Whether chance has had a part in any answer so far."""
        requests = (past.request for past in self.answered)
        return any(
            isinstance(request, RandomRequest) and not request.is_foregone for request in requests
        )

    def answer(self, value: Any, play_out: bool = False) -> None:
        """Answers the pending request. With `play_out`, all later ones get the obvious answer.

        If a RuleError follows, the answer is taken back and the error is raised.
        """
        before = len(self.answered)
        try:
            self._give(value, by_hand=True)
            self._answer_unwatched(everything=play_out)
        except RuleError:
            self._replay(before)
            raise

    def roll(self, play_out: bool = False) -> None:
        """Gives the pending request its obvious answer."""
        if self.pending is not None:
            self.answer(self.pending.obvious(self._random), play_out)

    def back(self) -> None:
        """Goes back to the last request that the person answered."""
        by_hand = [index for index, past in enumerate(self.answered) if past.by_hand]
        if by_hand:
            self._replay(by_hand[-1])

    def restart(self) -> None:
        self._replay(0)
        self._answer_unwatched()

    def _give(self, value: Any, by_hand: bool) -> None:
        assert self.pending is not None
        in_sub_procedure = bool(self.run.sub_procedures)
        self.answered.append(
            AnsweredRequest(self.pending, value, by_hand, in_sub_procedure, self.step())
        )
        self.run.answer(value)

    def _answer_unwatched(self, everything: bool = False) -> None:
        while (request := self.pending) is not None:
            unwatched = isinstance(request, Seed) or (
                self.run.sub_procedures and not self.watch_sub_procedures
            )
            if self._only_choices and isinstance(request, RandomRequest):
                unwatched = True
            if not (everything or unwatched or request.is_foregone):
                return
            self._give(request.obvious(self._random), by_hand=False)

    def _replay(self, count: int) -> None:
        """Starts the procedure again, and repeats its first `count` answers."""
        del self.answered[count:]
        self.run = Run(self._start())
        for past in self.answered:
            self.run.answer(past.answer)
