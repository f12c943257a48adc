"""The laws of the model, computed by the C library.

Each takes scalars or arrays, which broadcast against each other, and returns a NumPy scalar or
an array of their shape. Masses and luminosities are in Suns. An astropy quantity is converted.
A value out of range raises `ArgumentError`.
"""

from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._abi.enums import KINDS
from ._abi.library import lib
from ._arrays import numbers
from ._scalars import unsigned
from .config import PARAMETERS
from .errors import ArgumentError

#: A `numpy.float64` for scalar arguments, and otherwise an array of them.
Floats: TypeAlias = NDArray[np.float64] | Any

_PIN_HEAD = float(PARAMETERS["pin_head"].default)
_UNITS = {"mass": "Suns", "kelvin": "K"}


class MainSequence(NamedTuple):
    """Temperature in kelvin, and luminosity in Suns."""

    temperature: Floats
    luminosity: Floats


def _apply(law: str, each_result: tuple[int, ...] = (), /, **arguments: ArrayLike) -> Floats:
    """Applies a law in one C call. The keywords come in the order of its parameters."""
    arrays = {
        name: numbers(name, values, _UNITS.get(name, "")) for name, values in arguments.items()
    }
    try:
        shape = np.broadcast(*arrays.values()).shape
    except ValueError:
        shapes = {name: array.shape for name, array in arrays.items()}
        raise ArgumentError(f"the arguments of {law} do not broadcast: {shapes}") from None
    items = np.empty((*shape, len(arrays)))
    for place, array in enumerate(arrays.values()):
        items[..., place] = array
    results = np.empty(shape + each_result)
    lib.law_apply(law.encode(), items, results, items.size // len(arrays))
    return results[()]


def planck_ratio(level: ArrayLike) -> Floats:
    """The Planck mass over the proton's, at a level from 3 to 256."""
    return _apply("planck_ratio", level=level)


def true_stars(level: ArrayLike) -> Floats:
    """The stars of a universe at a level: 0 where gravity outweighs the electric force."""
    return _apply("true_stars", level=level)


def jeans_mass(sound_speed: ArrayLike, density: ArrayLike, gravity: ArrayLike) -> Floats:
    """The least mass of gas that collapses, in any consistent units."""
    return _apply("jeans_mass", sound_speed=sound_speed, density=density, gravity=gravity)


def imf(mass: ArrayLike, metal_free: ArrayLike = False) -> Floats:
    """The mass function, as the share of stars for each Sun of mass.

    It is Kroupa's from 0.012 to 150 Suns or, if metal-free, Salpeter's slope from 10 to 300.
    """
    return _apply("imf", mass=mass, metal_free=metal_free)


def imf_cumulative(mass: ArrayLike, metal_free: ArrayLike = False) -> Floats:
    """The share of stars lighter than `mass`."""
    return _apply("imf_cumulative", mass=mass, metal_free=metal_free)


def imf_quantile(share: ArrayLike, metal_free: ArrayLike = False) -> Floats:
    """The mass that `share` of the stars are lighter than."""
    return _apply("imf_quantile", share=share, metal_free=metal_free)


def imf_mean(metal_free: ArrayLike = False) -> Floats:
    """The mean mass at birth."""
    return _apply("imf_mean", metal_free=metal_free)


def sample_imf(n: int, seed: int = 1, metal_free: bool = False) -> NDArray[np.float64]:
    """Draws `n` masses. A longer draw from one seed begins with the shorter one."""
    masses = np.empty(unsigned("n", n))
    lib.law_sample_imf(unsigned("seed", seed, bits=64), bool(metal_free), masses, len(masses))
    return masses


def lifetime(mass: ArrayLike) -> Floats:
    """Gyr on the main sequence; infinity for a brown dwarf."""
    return _apply("lifetime", mass=mass)


def luminosity(mass: ArrayLike) -> Floats:
    """The luminosity on the main sequence."""
    return _apply("luminosity", mass=mass)


def temperature(mass: ArrayLike) -> Floats:
    """Kelvin at the surface, on the main sequence."""
    return _apply("temperature", mass=mass)


def main_sequence(mass: ArrayLike) -> MainSequence:
    """The temperature and the luminosity together."""
    return MainSequence(temperature(mass), luminosity(mass))


def spectral_class(mass: ArrayLike) -> NDArray[np.str_] | Any:
    """The class on the main sequence: "O" to "M", or "brown_dwarf"."""
    return KINDS.of(_apply("spectral_class", mass=mass))


def blackbody(kelvin: ArrayLike) -> NDArray[np.float64]:
    """A blackbody's colour in sRGB along a last axis of 3, with its brightest channel at 1."""
    return _apply("blackbody", (3,), kelvin=kelvin)


def supernova_momentum(density: ArrayLike = 1.0) -> Floats:
    """One supernova's momentum in Suns km/s, in gas of `density` times the reference."""
    return _apply("supernova_momentum", density=density)


def expansion(age: ArrayLike, pin_head: ArrayLike = _PIN_HEAD) -> Floats:
    """The scale factor when the share `age` of the life has passed, from `pin_head` to 1."""
    return _apply("expansion", age=age, pin_head=pin_head)


def growth(age: ArrayLike, pin_head: ArrayLike = _PIN_HEAD) -> Floats:
    """The linear growth of ripples at that age, over its value at the end of the life."""
    return _apply("growth", age=age, pin_head=pin_head)
