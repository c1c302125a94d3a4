"""The one worker process that plays fights, so that the window stays live."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from functools import cache
from importlib import import_module
from threading import Thread
from typing import TypeVar

from chaos_sheet.errors import UserError

T = TypeVar("T")
_SECONDS_BETWEEN_CHECKS = 0.03


def start_worker() -> None:
    """Starts the process ahead of need, as that takes longer than a first estimate."""
    submit(os.getpid)


def submit(work: Callable[[], T]) -> Future[T]:
    """Has the worker do something that can be pickled. A worker that has died is replaced."""
    try:
        return _pool().submit(work)
    except BrokenProcessPool:
        _pool.cache_clear()
        return _pool().submit(work)


def result_of(future: Future[T]) -> T:
    try:
        return future.result()
    except BrokenProcessPool as error:
        raise UserError("The process that plays the fights was stopped. Try again.") from error


def wait_for(work: Callable[[], T], while_waiting: Callable[[], object]) -> T:
    """Has the worker do something, and calls `while_waiting` repeatedly until it is done."""
    future = submit(work)
    while not wait([future], _SECONDS_BETWEEN_CHECKS).done:
        while_waiting()
    return result_of(future)


@cache
def _pool() -> ProcessPoolExecutor:
    # A forked copy of a process with Qt's threads in it is not safe.
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=_prepare)


def tie_to_parent() -> None:
    """Makes the calling worker process leave Ctrl+C to the app, and end when the app does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_exit_with_parent, daemon=True).start()


def _prepare() -> None:
    tie_to_parent()
    import_module("chaos_sheet.domain.wfrp.fight.balancing")


def _exit_with_parent() -> None:
    """Ends this process if the app is killed. It would otherwise wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)
