"""Many careers, played in worker processes."""

import gc
import multiprocessing
import os
import signal
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import Self

from attrs import evolve

from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.career_odds import Careers, Tally, simulate
from chaos_sheet.engine.library import Library

_BATCH = 200
_MOST_WORKERS = 4
_setting: tuple[Library, Campaign]
"""A worker's own copy, sent once."""


class Simulation:
    """Each batch has its own seed, so the result is the same however many workers there are."""

    def __init__(
        self, library: Library, campaign: Campaign, god: str, count: int, random: Random
    ) -> None:
        sizes = [min(_BATCH, count - start) for start in range(0, count, _BATCH)]
        self._pool = ProcessPoolExecutor(
            min(os.cpu_count() or 1, _MOST_WORKERS, len(sizes)),
            # A forked copy of a process with Qt's threads in it is not safe.
            multiprocessing.get_context("spawn"),
            _start_worker,
            (library, evolve(campaign, subjects={}, records=())),
        )
        self._batches = [self._pool.submit(_play, god, n, random.getrandbits(64)) for n in sizes]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def progress(self) -> float:
        return sum(batch.done() for batch in self._batches) / len(self._batches)

    @property
    def is_over(self) -> bool:
        return self.progress == 1 or any(
            batch.done() and batch.exception() for batch in self._batches
        )

    def result(self) -> Careers:
        """Waits for it, and raises whatever stopped a worker."""
        tally = Tally()
        for batch in self._batches:
            tally.add(batch.result())
        return tally.result()

    def stop(self) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)


def _start_worker(library: Library, campaign: Campaign) -> None:
    global _setting
    _setting = library, campaign
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    # Careers leave little garbage, and looking for it so often takes a tenth of the time.
    gc.freeze()
    gc.set_threshold(50_000)


def _play(god: str, count: int, seed: int) -> Tally:
    return simulate(*_setting, god, count, seed)
