"""An enum as a tuple of names."""

from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import ArgumentError


class Names(tuple[str, ...]):
    """The names of a C enum's values, in the order of their codes."""

    enum: str

    def __new__(cls, enum: str, names: Iterable[Any]) -> Self:
        self = super().__new__(cls, names)
        self.enum = enum
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Names, (self.enum, tuple(self))

    def code(self, name: str) -> int:
        """The code of one name, whatever its letter case or the spaces round it."""
        folded = [each.lower() for each in self]
        wanted = str(name).strip().lower()
        if wanted not in folded:
            raise ArgumentError(f"{str(name)!r} is no {self.enum}; choose from {', '.join(self)}")
        return folded.index(wanted)

    def codes(self, names: ArrayLike) -> NDArray[np.uint32]:
        """The codes of an array of names."""
        texts = np.asarray(names, dtype=str)
        distinct, inverse = np.unique(texts, return_inverse=True)
        codes = np.array([self.code(name) for name in distinct], dtype=np.uint32)
        return np.asarray(codes[inverse.ravel()]).reshape(texts.shape)

    def of(self, codes: ArrayLike) -> NDArray[np.str_]:
        """The names of an array of codes."""
        return np.array(self, dtype=str)[np.asarray(codes, dtype=np.intp)]
