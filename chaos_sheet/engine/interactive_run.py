"""A procedure played by a person, who may go back."""

from collections.abc import Callable
from random import Random
from typing import Any, Generic, TypeVar

from attrs import frozen

from chaos_sheet.engine.procedure import Procedure, Run
from chaos_sheet.engine.requests import AnyRequest, Seed
from chaos_sheet.engine.tables import RuleError

T = TypeVar("T")


@frozen
class AnsweredRequest:
    request: AnyRequest
    answer: Any
    by_hand: bool
    aside: bool
    step: int


class InteractiveRun(Generic[T]):
    """Keeps every answer, so going back is an exact replay with fewer of them."""

    def __init__(
        self, start: Callable[[], Procedure[T]], random: Random, step: Callable[[], int] = int
    ) -> None:
        """`step` numbers the piece of the story that is being asked about."""
        self._start = start
        self.step = step
        self._random = random
        self.watch_sub_procedures = False
        self.exchanges: list[AnsweredRequest] = []
        self.run = Run(start())
        self._answer_unwatched()

    @property
    def pending(self) -> AnyRequest | None:
        return self.run.pending

    @property
    def latest(self) -> AnsweredRequest | None:
        """The last thing that the person answered."""
        return next((past for past in reversed(self.exchanges) if past.by_hand), None)

    def answer(self, value: Any, play_out: bool = False) -> None:
        """If the tables fail on what follows, the answer is taken back and the error raised."""
        before = len(self.exchanges)
        try:
            self._give(value, by_hand=True)
            self._answer_unwatched(everything=play_out)
        except RuleError:
            self._replay(before)
            raise

    def roll(self, play_out: bool = False) -> None:
        """Answer the pending request in the obvious way."""
        if self.pending is not None:
            self.answer(self.pending.obvious(self._random), play_out)

    def back(self) -> None:
        """Return to the last request that the person answered."""
        by_hand = [n for n, past in enumerate(self.exchanges) if past.by_hand]
        if by_hand:
            self._replay(by_hand[-1])

    def restart(self) -> None:
        self._replay(0)
        self._answer_unwatched()

    def _give(self, value: Any, by_hand: bool) -> None:
        assert self.pending is not None
        self.exchanges.append(
            AnsweredRequest(
                self.pending, value, by_hand, bool(self.run.sub_procedures), self.step()
            )
        )
        self.run.answer(value)

    def _answer_unwatched(self, everything: bool = False) -> None:
        while (request := self.pending) is not None:
            unwatched = isinstance(request, Seed) or (
                self.run.sub_procedures and not self.watch_sub_procedures
            )
            if not (everything or unwatched):
                return
            self._give(request.obvious(self._random), by_hand=False)

    def _replay(self, count: int) -> None:
        del self.exchanges[count:]
        self.run = Run(self._start())
        for past in self.exchanges:
            self.run.answer(past.answer)
