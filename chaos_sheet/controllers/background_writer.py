"""A thread for one kind of writing, and how its latest piece went."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait

from chaos_sheet.errors import UserError

PAUSE = 400
"""Milliseconds before a change is written."""


class BackgroundWriter:
    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1)
        self._latest: Future[None] | None = None
        self._trouble = ""

    def write(self, work: Callable[[], None], instead: bool = False) -> Future[None]:
        """With `instead`, a piece that has not been begun is dropped."""
        if instead and self._latest:
            self._latest.cancel()
        self._latest = self._thread.submit(work)
        return self._latest

    def finish(self) -> None:
        if self._latest:
            wait([self._latest])

    @property
    def is_busy(self) -> bool:
        return self._latest is not None and not self._latest.done()

    @property
    def trouble(self) -> str:
        if self._latest and self._latest.done():
            done = self._latest
            self._latest = None
            self._trouble = ""
            try:
                done.result()
            except UserError as error:
                self._trouble = str(error)
        return self._trouble
