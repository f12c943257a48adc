"""Checks single values on their way to C, since ctypes would wrap or cut them silently."""

import numbers
import os
from typing import Any, TypeAlias, TypeVar

import numpy as np

from ._units import without_unit
from .errors import ArgumentError, LimitError

PathLike: TypeAlias = str | os.PathLike[str]
_Value = TypeVar("_Value")
_INEXACT_WHOLES = 2**53


def real(name: str, value: Any, unit: str = "") -> float:
    """Any real number: Python's, NumPy's, an array of no dimensions, or a quantity."""
    value = without_unit(name, value, unit)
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
    value = without_unit(name, value, "")
    if not real(name, value).is_integer() or not 0 <= int(value) < 2**bits:
        raise ArgumentError(f"{name} must be a whole number from 0 to {2**bits - 1}, not {value}")
    if not isinstance(np.asarray(value).item(), numbers.Integral) and value >= _INEXACT_WHOLES:
        raise ArgumentError(f"{name} of 2^53 or more must be an int: a float may have been rounded")
    return int(value)


def sides(limit: int, **lengths: Any) -> list[int]:
    """The sides of a grid, refused before it is allocated if one is past the limit."""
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
