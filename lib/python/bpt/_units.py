"""The library's units as astropy's, so that a quantity is converted or refused, never misread."""

from typing import Any

from .errors import ArgumentError

#: The units that mean the same outside the model. A drawn Sun, a cell and a flip do not.
ASTROPY_UNITS = {
    "": "",
    "Gyr": "Gyr",
    "K": "K",
    "Suns": "solMass",
    "solar luminosities": "solLum",
    "s": "s",
    "ms": "ms",
    "Hz": "Hz",
    "turns": "cycle",
    "degrees": "deg",
    "radians": "rad",
}


def without_unit(name: str, value: Any, unit: str) -> Any:
    """The value itself, or an astropy quantity's or column's value in `unit`."""
    given = getattr(type(value), "unit", None) and value.unit
    if given is None and getattr(type(value), "units", None) is None:
        return value
    if given is None or not hasattr(given, "to"):
        raise ArgumentError(f"{name} has units that are not astropy's; give a plain number")
    if unit not in ASTROPY_UNITS:
        raise ArgumentError(f"{name} is in the model's {unit}; give a plain number, not {given}")
    try:
        return given.to(ASTROPY_UNITS[unit], value.value)
    except ValueError:
        wanted = f"in {unit}" if unit else "a pure number"
        raise ArgumentError(f"{name} is {wanted}, and cannot be given in {given}") from None
