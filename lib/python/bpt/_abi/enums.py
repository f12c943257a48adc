"""The enums, as tuples of names. Wherever the library can name the values, it is asked."""

import itertools
from collections.abc import Iterable
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..errors import ArgumentError
from .library import lib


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


def _named_by_library(enum: str) -> Names:
    names = map(getattr(lib, f"{enum}_name"), itertools.count())
    return Names(enum, (name.decode() for name in itertools.takewhile(bool, names)))


def _named_here(enum: str, names: str) -> Names:
    return Names(enum, names.split())


COMMAND_KINDS = _named_by_library("command_kind")
EPOCHS = _named_by_library("epoch")
EVENT_KINDS = _named_by_library("event_kind")
GALAXY_LABELS = _named_by_library("galaxy_label")
KINDS = _named_by_library("kind")
MILESTONES = _named_by_library("milestone")
MODULES = _named_by_library("module")
PHASES = _named_by_library("phase")
READOUTS = _named_by_library("readout")

COLOUR_BY = _named_here("colour_by", "lineage kind")
FLIGHTS = _named_here("flight", "none running landed")
PACES = _named_here("pace", "paced fixed flat_out")
PARAMETER_TYPES = _named_here("parameter_type", "seed integer real switch choice")
POINT_KINDS = Names("point_kind", (*KINDS, "gas", "well", "proto_well", "data"))
ROLES = _named_here(
    "role", "merger supernova planetary_nebula disk pulsecore bang_flash bang_ring spark"
)
SHAPES = _named_here("shape", "haze star glow shell ring disk spark well")
