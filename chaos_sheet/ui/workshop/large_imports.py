"""Runs the steps of a large import on a thread, behind a progress dialog."""

from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from functools import partial
from threading import Thread
from typing import TypeVar

from PySide6.QtWidgets import QWidget

from chaos_sheet.domain.table_check import problems
from chaos_sheet.engine.library import Library, Pack
from chaos_sheet.engine.tables import Catalogue
from chaos_sheet.ui.widgets.messages import progress

T = TypeVar("T")
_POLL_SECONDS = 0.02
_MANY_ROWS = 500


def is_large(row_count: int) -> bool:
    return row_count > _MANY_ROWS


def run_import_step(parent: QWidget, text: str, work: Callable[[], T], row_count: int) -> T | None:
    """Returns the result of `work`, or raises what it raised. Returns None if the GM cancels.

    `work` must touch no widget and change nothing: once cancelled, it runs to its end unheeded.
    """
    if not is_large(row_count):
        # A progress dialog would take the keys from a GM who is typing the table.
        return work()
    future: Future[T] = Future()

    def run() -> None:
        try:
            future.set_result(work())
        except Exception as error:
            future.set_exception(error)

    # A daemon, unlike an executor's thread, does not keep the app from quitting.
    Thread(target=run, daemon=True).start()
    with progress(parent, text) as advance:
        while wait([future], _POLL_SECONDS).not_done:
            advance(0)
        return future.result()
    return None


def checked_ahead(parent: QWidget, files: Sequence[Catalogue]) -> bool:
    """Checks files that are about to be stored, and returns False if the GM cancels.

    The slow part of a check is cached for each file, so the workshop's own is then quick.
    """
    work = partial(problems, Library([Pack(files)]))
    row_count = sum(len(file.entries) for file in files)
    return run_import_step(parent, "Checking the tables…", work, row_count) is not None
