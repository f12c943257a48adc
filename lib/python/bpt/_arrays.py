"""Turns users' arrays, images and tables into C's layouts, and C's rows into tables."""

from collections.abc import Mapping
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._abi.record import Field, Record
from ._units import without_unit
from .errors import ArgumentError, LimitError

#: A NumPy structured array, with one field for each column.
Table: TypeAlias = NDArray[np.void]

_FULL_BYTE = 255
_BLOCK_ROWS = 2048


def numbers(name: str, values: ArrayLike, unit: str = "") -> NDArray[Any]:
    """Real numbers of any dtype, order and stride; a plain array is not copied."""
    if np.ma.is_masked(values):
        raise ArgumentError(f"{name} has masked values; fill them or leave them out")
    values = without_unit(name, values, unit)
    try:
        array = np.asarray(values)
        if array.dtype == object:
            array = array.astype(np.float64)
    except (TypeError, ValueError) as error:
        raise ArgumentError(f"{name} must be an array of real numbers: {error}") from None
    if array.dtype.kind not in "biuf":
        raise ArgumentError(f"{name} must hold real numbers, not {array.dtype}")
    return array


def colour_bytes(name: str, colours: NDArray[Any]) -> NDArray[np.uint8]:
    """8-bit channels, from integers up to 255 or from floats and booleans up to 1."""
    full = _FULL_BYTE if colours.dtype.kind in "iu" else 1
    if colours.size and not 0 <= colours.min() <= colours.max() <= full:
        raise ArgumentError(
            f"{name} must hold integers from 0 to 255 or floats from 0 to 1, "
            f"but has {colours.dtype} from {colours.min()} to {colours.max()}"
        )
    if full == 1:
        colours = np.rint(np.multiply(colours, _FULL_BYTE, dtype=np.float32))
    return np.ascontiguousarray(colours, dtype=np.uint8)


def named(record: type[Record], rows: Table) -> Table:
    """The rows with each enum's code replaced by its name, and no reserved field."""
    coded = {name: field.names for name, field in record.fields.items() if field.names}
    if not coded:
        return rows[list(record.fields)]
    columns = {
        name: coded[name].of(rows[name]) if name in coded else rows[name] for name in record.fields
    }
    dtype = [(name, column.dtype, column.shape[1:]) for name, column in columns.items()]
    return _interleaved(columns, np.empty(len(rows), dtype))


def columns_of(table: Any) -> dict[str, Any]:
    """The columns of a structured array, a mapping, or a table of pandas, Arrow or astropy."""
    if table is None:
        return {}
    if hasattr(table, "column_names"):
        return {name: table[name] for name in table.column_names}
    if hasattr(table, "keys"):
        return dict(table)
    names = getattr(getattr(table, "dtype", None), "names", None)
    if not names:
        raise ArgumentError(
            "a table is a structured array, a DataFrame or a dict of columns, "
            f"not a plain {type(table).__name__}"
        )
    return {name: table[name] for name in names}


def rows_of(
    record: type[Record], columns: Mapping[str, Any], required: tuple[str, ...], limit: int
) -> Table:
    """C rows from columns of one shape, where a scalar stands for a whole column."""
    for name in columns:
        if name not in record.fields:
            raise ArgumentError(f"{name!r} is no column; choose from {', '.join(record.fields)}")
    for name in required:
        if name not in columns:
            raise ArgumentError(f"the column {name!r} is missing")
    arrays = {name: _column(record.fields[name], values) for name, values in columns.items()}
    shapes = {name: array.shape for name, array in arrays.items() if array.ndim}
    if len(set(shapes.values())) > 1:
        raise ArgumentError(f"the columns differ in shape: {shapes}")
    count = max(arrays[name].size for name in shapes or arrays)
    if count > limit:
        raise LimitError(f"there are {count} rows; the limit is {limit}")
    for name, array in arrays.items():
        _check_fits(name, array, record.dtype[name])
    flat = {name: np.broadcast_to(array.reshape(-1), count) for name, array in arrays.items()}
    return _interleaved(flat, np.zeros(count, record.dtype))


def _interleaved(columns: Mapping[str, NDArray[Any]], rows: Table) -> Table:
    """Fills the rows a block at a time, so that each block stays in the cache for every column."""
    for start in range(0, len(rows), _BLOCK_ROWS):
        block = slice(start, start + _BLOCK_ROWS)
        for name, column in columns.items():
            rows[name][block] = column[block]
    return rows


def _column(field: Field, values: Any) -> NDArray[Any]:
    return field.names.codes(values) if field.names else numbers(field.name, values, field.unit)


def _check_fits(name: str, array: NDArray[Any], dtype: np.dtype[Any]) -> None:
    if dtype.kind != "u" or array.dtype == dtype:
        return
    values, most = array.astype(np.float64), np.iinfo(dtype).max
    misfits = array[(values != np.floor(values)) | (values < 0) | (values > most)]
    if misfits.size:
        raise ArgumentError(f"{name} must be a whole number from 0 to {most}, not {misfits[0]}")
