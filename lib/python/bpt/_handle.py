"""Owns a C object: frees it once, refuses it when closed, and lets one thread at it at a time."""

import ctypes
import functools
import operator
import threading
from collections.abc import Callable
from typing import Any, ClassVar, Concatenate, ParamSpec, Self, TypeVar

import numpy as np

from . import _fork
from ._abi.record import Record
from ._abi.structs import Host
from ._arrays import Table, named
from .errors import ClosedError

_Parameters = ParamSpec("_Parameters")
_Result = TypeVar("_Result")
_Record = TypeVar("_Record", bound=Record)
_Handle = TypeVar("_Handle", bound="Handle")


class Owner:
    """A pointer to a C object, which is destroyed when this is.

    It owns the pointer before the object is made, so Ctrl-C finds no moment at which to leak it.
    """

    _destroy: Callable[[], object] = int
    # A __del__ written in Python would swallow a Ctrl-C that came while C was freeing.
    __del__ = property(operator.attrgetter("_destroy"))

    def __init__(self, destroy: Any) -> None:
        self._as_parameter_ = ctypes.c_void_p()
        self._destroy = functools.partial(destroy, self._as_parameter_)

    def made_by(self, create: Callable[[Any], object]) -> Self:
        """Calls `create` with the place for the new pointer."""
        try:
            create(ctypes.byref(self._as_parameter_))
        except BaseException:
            # A traceback would keep the object for as long as it is itself kept.
            self.destroy()
            raise
        return self

    def destroy(self) -> None:
        destroy, self._destroy = self._destroy, int
        destroy()


class Handle:
    """The base of every class that wraps a C object."""

    #: A call that holds two handles takes the lower rank first.
    _rank: ClassVar[int]
    _owner: Owner | None

    def _open(self, host: Host, destroy: Any, create: Callable[[Any], object]) -> None:
        """Calls `create` with the place for the new pointer, and owns the result."""
        self._host = host
        # A caller waits for the lock inside the turnstile, which a long run passes between its
        # slices. Python's locks are unfair, so the run would otherwise never give way.
        self._turnstile = threading.RLock()
        self._lock = threading.RLock()
        # For the calls that C lets run beside any other. It keeps them from a close or a fork.
        self._side_lock = threading.RLock()
        self._owner = None
        _fork.watch(self, self._rank)
        self._owner = Owner(destroy).made_by(create)

    @property
    def _pointer(self) -> Any:
        if not self._owner:
            raise ClosedError(f"this {type(self).__name__.lower()} is closed")
        return self._owner

    def _call(self, function: Any, *arguments: Any) -> Any:
        """Calls a C function whose first parameter is this handle."""
        with self._turnstile, self._lock:
            return function(self._pointer, *arguments)

    def _read(self, function: Any, record: type[_Record], *arguments: Any) -> _Record:
        """Calls a C function whose last parameter is a struct to fill."""
        result = record()
        self._call(function, *arguments, result)
        return result

    def _list(self, function: Any, record: type[Record], *arguments: Any) -> Table:
        """Calls a C function whose last parameters are rows, their room and their count."""
        count = ctypes.c_size_t()
        with self._turnstile, self._lock:
            self._call(function, *arguments, None, 0, ctypes.byref(count))
            rows = np.empty(count.value, record.dtype)
            self._call(function, *arguments, rows, len(rows), ctypes.byref(count))
        return named(record, rows)

    def _finish_background_work(self, should_cancel: Callable[[], bool]) -> None:
        """Waits for the library's own threads, or stops them once `should_cancel()` is true."""

    @property
    def closed(self) -> bool:
        """Whether `close` has been called."""
        return not self._owner

    def close(self) -> None:
        """Frees the memory and the threads now. Arrays already read stay valid."""
        self._finish_background_work(lambda: True)
        with self._turnstile, self._lock, self._side_lock:
            owner, self._owner = self._owner, None
            if owner:
                owner.destroy()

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
