"""The part of a universe that measures its motion and its structure."""

import ctypes

import numpy as np
from numpy.typing import NDArray

from ._abi import structs
from ._abi.library import lib
from ._arrays import Table
from ._contents import Contents, place


class Diagnostics(Contents):
    """Each counts bodies and wells together. One that has no meaning on the torus raises
    `StateError` there, and says why."""

    def energy(self) -> structs.Energy:
        """`kinetic` and `potential`. Their sum is kept under gravity alone, without expansion."""
        return self._read(lib.universe_energy, structs.Energy)

    def momentum(self) -> structs.Momentum:
        """The total along `ring` and along `tube`, on the flat skin."""
        return self._read(lib.universe_momentum, structs.Momentum)

    def angular_momentum(self, about: tuple[float, float] | None = None) -> float:
        """That of the orbits about the torus's axis or, on the flat skin, about its middle or the
        place (ring, tube)."""
        value = ctypes.c_double()
        if about is None:
            self._call(lib.universe_angular_momentum, ctypes.byref(value))
        else:
            self._call(lib.universe_angular_momentum_about, *place(*about), ctypes.byref(value))
        return value.value

    def potential(self, columns: int | None = None, rows: int | None = None) -> NDArray[np.float32]:
        """The peculiar potential in cells^2/flip^2, on the grid of `density`."""
        return self._grid(lib.universe_potential, columns, rows)

    def power_spectrum(self) -> Table:
        """`k` in radians a cell, `power` and `modes`, on the flat skin."""
        return self._list(lib.universe_power_spectrum, structs.PowerBin)
