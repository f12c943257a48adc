"""Holds every handle still across a fork, so that a child never inherits half a tick."""

import contextlib
import os
import signal
import threading
import weakref
from typing import Any

# Long enough for the rest of the fork's hooks to have run.
_INTERRUPT_DELAY_SECONDS = 0.02

# Keyed in the order in which their locks may be taken. A dead entry stays until its id is used
# again, since a callback to remove it could swallow a Ctrl-C.
_handles: dict[tuple[int, int], "weakref.ref[Any]"] = {}
_forking = threading.local()


def watch(handle: Any, rank: int) -> None:
    _handles[rank, id(handle)] = weakref.ref(handle)


def _before() -> None:
    held = _forking.held = contextlib.ExitStack()
    interrupts: list[int] = []
    _forking.interrupts = interrupts
    # Python ignores an exception in a fork's hook and forks anyway, so Ctrl-C is put off.
    in_main = threading.current_thread() is threading.main_thread()
    if in_main and callable(signal.getsignal(signal.SIGINT)):
        handler = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
        held.callback(signal.signal, signal.SIGINT, handler)
    for _, reference in sorted(_handles.copy().items()):
        if handle := reference():
            handle._finish_background_work(lambda: bool(interrupts))
            for lock in (handle._turnstile, handle._lock, handle._side_lock):
                held.enter_context(lock)
            handle._finish_background_work(lambda: bool(interrupts))


def _after_in_parent() -> None:
    _forking.held.close()
    if _forking.interrupts:
        to_main = threading.get_ident(), signal.SIGINT
        threading.Timer(_INTERRUPT_DELAY_SECONDS, signal.pthread_kill, to_main).start()


os.register_at_fork(
    before=_before, after_in_parent=_after_in_parent, after_in_child=lambda: _forking.held.close()
)
