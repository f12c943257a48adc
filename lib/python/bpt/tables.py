"""What a table's columns mean, and the same table in other libraries' types."""

from typing import Any, NamedTuple

import numpy as np

from ._abi.record import RECORDS, Record
from ._arrays import Table
from ._extras import extra
from ._units import ASTROPY_UNITS
from .errors import ArgumentError


class Column(NamedTuple):
    """A column's unit, which is empty for a pure number, and its meaning."""

    unit: str
    help: str


def columns(table: Table | Record) -> dict[str, Column]:
    """The unit and meaning of each column of a table, or of each field of a record."""
    if isinstance(table, Record):
        return _columns_of(type(table), tuple(table))
    names = table.dtype.names or ()
    # A table may have lost columns since it was read. They are told only if there is no doubt.
    fitting = [record for record in RECORDS if set(names) <= set(record.fields)]
    whole = [record for record in fitting if len(record.fields) == len(names)]
    readings = [_columns_of(record, names) for record in whole or fitting]
    if not readings or any(reading != readings[0] for reading in readings):
        raise ArgumentError(f"the columns {', '.join(names)} are not those of one table of bpt's")
    return readings[0]


def _columns_of(record: type[Record], names: tuple[str, ...]) -> dict[str, Column]:
    return {name: Column(record.fields[name].unit, record.fields[name].help) for name in names}


def plain(table: Table) -> Table:
    """The same table in types that HDF5 and Arrow take: packed, with its text as bytes."""
    dtypes = {name: table.dtype[name] for name in table.dtype.names or ()}
    return table.astype(
        [
            (name, f"S{dtype.itemsize // np.dtype('U1').itemsize}" if dtype.kind == "U" else dtype)
            for name, dtype in dtypes.items()
        ]
    )


def to_arrow(table: Table) -> Any:
    """A `pyarrow.Table`, with each column's unit and meaning as its metadata."""
    arrow = extra("pyarrow", "pyarrow")
    described = columns(table)
    arrays = [arrow.array(_values(table[name])) for name in described]
    fields = [
        arrow.field(name, array.type, metadata=column._asdict())
        for (name, column), array in zip(described.items(), arrays, strict=True)
    ]
    return arrow.Table.from_arrays(arrays, schema=arrow.schema(fields))


def _values(column: Any) -> Any:
    """Arrow takes a column of vectors as a list of them."""
    return list(column) if column.ndim > 1 else column


def to_astropy(table: Table) -> Any:
    """An `astropy.table.Table`. A unit of the model's own is named in the column's description."""
    converted = extra("astropy.table", "astropy").Table(table)
    for name, (unit, meaning) in columns(table).items():
        converted[name].unit = ASTROPY_UNITS.get(unit) or None
        converted[name].description = f"[{unit}] {meaning}" if unit else meaning
    return converted
