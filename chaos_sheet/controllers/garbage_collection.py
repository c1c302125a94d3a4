"""Keeping Python's garbage collector from walking, again and again, what is still being built."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 10_000
"""Python's own 700 has it search again and again for garbage among code and tables that stay."""


def collect_garbage_less_often() -> None:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


@contextmanager
def garbage_collection_paused() -> Iterator[None]:
    """Turns the collector off for work that makes many lasting objects and few cycles."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


@contextmanager
def exempt_from_garbage_collection() -> Iterator[None]:
    """Turns the collector off for a load, and afterwards exempts all that is in memory.

    A campaign has no cycles, and the collector would spend seconds walking a large one.
    """
    gc.unfreeze()
    with garbage_collection_paused():
        try:
            yield
        finally:
            gc.freeze()
