"""Checks single values on their way to C, since ctypes would wrap or cut them silently."""

import numbers
import os
from typing import Any, TypeAlias, TypeVar

import numpy as np

from .errors import ArgumentError, LimitError

PathLike: TypeAlias = str | os.PathLike[str]
_Value = TypeVar("_Value")


def real(name: str, value: Any) -> float:
    """Any real number: Python's, NumPy's, or an array of no dimensions."""
    if isinstance(value, np.ndarray | np.generic) and value.ndim == 0:
        value = value.item()
    if not isinstance(value, numbers.Real):
        raise ArgumentError(f"{name} must be a number, not {value!r}")
    try:
        return float(value)
    except OverflowError:
        raise ArgumentError(f"{name} is too large for a double") from None


def unsigned(name: str, value: Any, bits: int = 32) -> int:
    """A whole number that fits in `bits`. It may be written as a float, as 1e6 is."""
    if not real(name, value).is_integer() or not 0 <= int(value) < 2**bits:
        raise ArgumentError(f"{name} must be a whole number from 0 to {2**bits - 1}, not {value}")
    return int(value)


def sides(limit: int, **lengths: Any) -> list[int]:
    """The sides of a grid, refused before memory is taken for it if one is past the limit."""
    for name, length in lengths.items():
        if unsigned(name, length) > limit:
            raise LimitError(f"{name} is {length}; the limit is {limit}")
    return [int(length) for length in lengths.values()]


def instance(name: str, value: object, kind: type[_Value]) -> _Value:
    """An object whose memory C will take to be of that kind."""
    if not isinstance(value, kind):
        raise TypeError(f"{name} must be a bpt.{kind.__name__}, not {type(value).__name__}")
    return value


def c_string(name: str, text: str) -> bytes:
    """Text or a file's name, as the system encodes it."""
    if "\0" in text:
        raise ArgumentError(f"{name} holds a NUL character: {text!r}")
    return os.fsencode(text)


def c_path(path: PathLike) -> bytes:
    return c_string("the path", os.fsdecode(path))


def digest_text(digest: int) -> str:
    """A digest as the C driver prints it."""
    return f"{digest:016x}"
