"""Owns a C object: frees it once, refuses it when closed, and lets one thread at it at a time."""

import contextlib
import ctypes
import functools
import os
import threading
import weakref
from collections.abc import Callable
from typing import Any, ClassVar, Concatenate, ParamSpec, Self, TypeVar

from ._abi.record import Record
from ._abi.structs import Host
from .errors import ClosedError

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")
_Record = TypeVar("_Record", bound=Record)
_Handle = TypeVar("_Handle", bound="Handle")

# Every open handle, keyed in the order in which their locks may be taken.
_open_handles: dict[tuple[int, int], "weakref.ref[Handle]"] = {}
_forking = threading.local()


class Handle:
    """The base of `Universe` and `Scene`."""

    #: A call that holds two handles takes the lower rank first.
    _rank: ClassVar[int]

    def _open(self, host: Host, destroy: Any, create: Callable[[Any], object]) -> None:
        """Calls `create` with the place for the new pointer, and owns the result."""
        pointer = ctypes.c_void_p()
        create(ctypes.byref(pointer))
        self._host = host
        self._address = pointer.value
        # A caller waits for the lock inside the turnstile, which a long run passes between its
        # slices. Python's locks are unfair, so the run would otherwise never give way.
        self._turnstile = threading.RLock()
        self._lock = threading.RLock()
        key = (self._rank, id(self))
        finalizer: Any = weakref.finalize(self, _release, key, destroy, pointer)
        # At exit, a daemon thread may still be inside the library.
        finalizer.atexit = False
        self._finalizer = finalizer
        _open_handles[key] = weakref.ref(self)

    @property
    def _pointer(self) -> int | None:
        if self.closed:
            raise ClosedError(f"this {type(self).__name__.lower()} is closed")
        return self._address

    def _call(self, function: Any, *arguments: Any) -> Any:
        """Calls a C function whose first parameter is this handle."""
        with self._turnstile, self._lock:
            return function(self._pointer, *arguments)

    def _read(self, function: Any, record: type[_Record], *arguments: Any) -> _Record:
        """Calls a C function whose last parameter is a struct to fill."""
        result = record()
        self._call(function, *arguments, result)
        return result

    def _come_to_rest(self) -> None:
        """Finishes any work on the library's own threads, which a forked child would lack."""

    @property
    def closed(self) -> bool:
        """Whether `close` has been called."""
        return not self._finalizer.alive

    def close(self) -> None:
        """Frees the memory and the threads now. Arrays already read stay valid."""
        with self._turnstile, self._lock:
            self._finalizer()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __reduce__(self) -> tuple[Any, ...]:
        raise TypeError(f"a {type(self).__name__} cannot be copied or pickled")


def exclusive(
    method: Callable[Concatenate[_Handle, _Parameters], _Result],
) -> Callable[Concatenate[_Handle, _Parameters], _Result]:
    """Keeps other threads away from the handle between a method's C calls too."""

    @functools.wraps(method)
    def locked(self: _Handle, /, *args: _Parameters.args, **kwargs: _Parameters.kwargs) -> _Result:
        with self._turnstile, self._lock:
            return method(self, *args, **kwargs)

    return locked


def _release(key: tuple[int, int], destroy: Any, pointer: ctypes.c_void_p) -> None:
    del _open_handles[key]
    destroy(pointer)


def _lock_all() -> None:
    """Waits out other threads' calls, so that a child never inherits half a tick."""
    _forking.held = contextlib.ExitStack()
    for _, reference in sorted(_open_handles.copy().items()):
        if handle := reference():
            _forking.held.enter_context(handle._turnstile)
            _forking.held.enter_context(handle._lock)
            handle._come_to_rest()


def _unlock_all() -> None:
    _forking.held.close()


os.register_at_fork(before=_lock_all, after_in_parent=_unlock_all, after_in_child=_unlock_all)
