"""Long work says how far it has got, can be cancelled, and may keep the garbage collector out of its way."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

Watcher = Callable[[int, int], None]
_watcher: ContextVar[Watcher | None] = ContextVar("watcher", default=None)


class Cancelled(Exception):
    """A watcher raises this, from inside the work, to stop it."""


def report(done: int, total: int = 0) -> None:
    """Tell the watcher how far the work has got, every few hundredths of a second. A total of 0 is unknown."""
    if watcher := _watcher.get():
        watcher(done, total)


@contextmanager
def watched_by(watcher: Watcher | None) -> Iterator[None]:
    token = _watcher.set(watcher)
    try:
        yield
    finally:
        _watcher.reset(token)


@contextmanager
def one_step(done: int, total: int) -> Iterator[None]:
    """Run one step of a longer work. Whatever reports its own progress within it does not set that count back."""
    report(done, total)
    watcher = _watcher.get()
    with watched_by(watcher and (lambda _done, _total: watcher(done, total))):
        yield


@contextmanager
def collector_paused() -> Iterator[None]:
    """Pause garbage collection. Looking for garbage among a million new nodes, where none is, triples the time."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()
