"""Loads the shared library, and turns its prototypes into functions that raise."""

import ctypes
import os
from pathlib import Path
from typing import Any

import numpy as np

from .. import errors
from .constants import ABI_VERSION
from .functions import SIGNATURES

ERROR_OF_STATUS = {
    "argument": errors.ArgumentError,
    "state": errors.StateError,
    "limit": errors.LimitError,
    "memory": errors.OutOfMemoryError,
    "file": errors.FileError,
    "snapshot": errors.SnapshotError,
    "not_found": errors.NotFoundError,
}

#: The bytes of each C struct, which its record enters.
RECORD_SIZES: dict[str, int] = {}

#: The types that pass by value.
VALUE_TYPES: dict[str, Any] = {
    "void": None,
    "int": ctypes.c_int,
    "int32_t": ctypes.c_int32,
    "int64_t": ctypes.c_int64,
    "float": ctypes.c_float,
    "uint32_t": ctypes.c_uint32,
    "uint64_t": ctypes.c_uint64,
    "size_t": ctypes.c_size_t,
    "double": ctypes.c_double,
    "const char *": ctypes.c_char_p,
}


def _ctype(declared: str) -> Any:
    """Whatever is neither a known value nor a pointer is an enum."""
    return VALUE_TYPES.get(declared, ctypes.c_void_p if declared.endswith("*") else ctypes.c_int)


def _parameter(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.ctypes.data
    return getattr(value, "_as_parameter_", value)


def _error(status: int) -> errors.Error:
    error = list(ERROR_OF_STATUS.values())[status - 1](lib.error_message().decode(errors="replace"))
    if isinstance(error, OSError):
        error.errno = lib.file_errno()
    return error


def _wrapped(function: Any, sizes: list[int], checked: bool) -> Any:
    """Adds the sizes that a _sized function's macro adds, and raises for a status.

    Arrays and records become pointers here: ctypes would turn a Ctrl-C that came while it
    converted them into an error of its own.
    """

    def call(*arguments: Any) -> Any:
        result = function(*map(_parameter, arguments), *sizes)
        if checked and result:
            raise _error(result)
        return result

    return call


def _open(path: str) -> ctypes.CDLL:
    try:
        # CDLL, unlike PyDLL, releases the GIL for the length of each call.
        shared = ctypes.CDLL(path)
        abi = shared.bpt_abi_version()
    except (OSError, AttributeError) as error:
        raise ImportError(
            f"cannot load libbpt: {error}. Install this package with pip or, in a checkout, "
            "run make and set BPT_LIBRARY to the path of build/lib/libbpt.so."
        ) from error
    if abi != ABI_VERSION:
        raise ImportError(
            f"{path} has ABI version {abi}, but this package needs ABI version {ABI_VERSION}. "
            "Use the library and the package of one release."
        )
    return shared


class Library:
    """The C functions as attributes, each bound at its first use."""

    def __init__(self, path: str) -> None:
        self.path = path
        self._shared = _open(path)

    def __getattr__(self, name: str) -> Any:
        if name not in SIGNATURES:
            raise AttributeError(name)
        result, parameters, sized = SIGNATURES[name]
        function: Any = self._shared["bpt_" + name + "_sized" * bool(sized)]
        function.restype = _ctype(result)
        function.argtypes = [_ctype(each) for each in parameters + ["size_t"] * len(sized)]
        # A destructor runs where Python would ignore an exception, so it runs no Python.
        if not name.endswith("_destroy"):
            sizes = [RECORD_SIZES[record] for record in sized]
            function = _wrapped(function, sizes, checked=result == "bpt_status")
            function.first_parameter = "".join(parameters[:1])
        setattr(self, name, function)
        return function


lib = Library(os.environ.get("BPT_LIBRARY") or str(Path(__file__).parents[1] / "libbpt.so"))
