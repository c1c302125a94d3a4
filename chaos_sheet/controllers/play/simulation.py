"""A simulation of many champions' careers, run in worker processes."""

import gc
import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor
from random import Random
from typing import Self

from attrs import evolve

from chaos_sheet.controllers.play.worker import tie_to_parent
from chaos_sheet.domain.campaign import Campaign
from chaos_sheet.domain.games.champions.career_odds import Careers, Tally, simulate
from chaos_sheet.engine.library import Library

_CAREERS_PER_BATCH = 200
_MAX_WORKERS = 4
_worker_inputs: tuple[Library, Campaign]
"""Set only in a worker process, when it starts, so that they are not sent with every batch."""


class Simulation:
    """Simulates `count` careers in worker processes, starting as soon as it is made.

    Use it as a context manager, or call `stop`. Each batch has its own seed, so the result is the
    same however many workers there are.
    """

    def __init__(
        self, library: Library, campaign: Campaign, god: str, count: int, random: Random
    ) -> None:
        batch_starts = range(0, count, _CAREERS_PER_BATCH)
        batch_sizes = [min(_CAREERS_PER_BATCH, count - start) for start in batch_starts]
        self._pool = ProcessPoolExecutor(
            max_workers=min(os.cpu_count() or 1, _MAX_WORKERS, len(batch_sizes)),
            # A forked copy of a process with Qt's threads in it is not safe.
            mp_context=multiprocessing.get_context("spawn"),
            initializer=_start_worker,
            initargs=(library, evolve(campaign, subjects={}, records=())),
        )
        self._batches = [
            self._pool.submit(_run_batch, god, size, random.getrandbits(64)) for size in batch_sizes
        ]

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def progress(self) -> float:
        """Returns the fraction of the batches that have ended, from 0 to 1."""
        return sum(batch.done() for batch in self._batches) / len(self._batches)

    @property
    def is_over(self) -> bool:
        """Returns whether every batch has ended, or any has failed."""
        if self.progress == 1:
            return True
        return any(batch.done() and batch.exception() for batch in self._batches)

    def result(self) -> Careers:
        """Waits for every batch and returns the totals. Raises whatever stopped a worker."""
        tally = Tally()
        for batch in self._batches:
            tally.add(batch.result())
        return tally.result()

    def stop(self) -> None:
        """Cancels the batches that have not begun, without waiting for the others."""
        self._pool.shutdown(wait=False, cancel_futures=True)


def _start_worker(library: Library, campaign: Campaign) -> None:
    global _worker_inputs
    _worker_inputs = (library, campaign)
    tie_to_parent()
    # Careers leave little garbage, and looking for it so often takes a tenth of the time.
    gc.freeze()
    gc.set_threshold(50_000)


def _run_batch(god: str, count: int, seed: int) -> Tally:
    library, campaign = _worker_inputs
    return simulate(library, campaign, god, count, seed)
