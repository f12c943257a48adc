"""The part of a universe that takes a host's paintings, bodies, wells and commands."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._abi import structs
from ._abi.constants import MAX_BODIES, MAX_COMMANDS, MAX_WELLS, NO_ID
from ._abi.library import lib
from ._abi.record import Record
from ._arrays import Table, colour_bytes, columns_of, numbers, rows_of
from ._contents import Contents
from ._handle import exclusive
from ._painting import rgba_image
from .errors import ArgumentError

_PLACE = ("ring", "tube")
_WHITE = {"red": 1.0, "green": 1.0, "blue": 1.0}


class _Kind(NamedTuple):
    """Bodies or wells. `table` is also the last word of their C calls."""

    table: str
    record: type[Record]
    defaults: dict[str, Any]
    required: tuple[str, ...]
    limit: int

    def function(self, verb: str = "") -> Any:
        return getattr(lib, f"universe_{verb}{self.table}")


_BODIES = _Kind("bodies", structs.Body, {"mass": 1.0} | _WHITE, _PLACE, MAX_BODIES)
_WELLS = _Kind("wells", structs.Well, {"awake": True}, (*_PLACE, "mass"), MAX_WELLS)


class Editing(Contents):
    """Columns come from `table` (a structured array, DataFrame or dict), then from keywords. A
    scalar serves for a whole column."""

    def paint(self, image: Any) -> None:
        """Paints the Pulsecore, while filling. The image is stretched over the field.

        It is a grey, RGB or RGBA array (integers to 255 or floats to 1), a Pillow image, or the
        path of a PNG or JPEG file, which gives the same universe as in the driver.
        """
        rgba = rgba_image(image)
        self._call(lib.universe_paint, rgba, rgba.shape[1], rgba.shape[0])

    @exclusive
    def set_field(self, *, amount: ArrayLike | None = None, rgb: ArrayLike | None = None) -> None:
        """Replaces the data field, before the Physical Nova.

        Matter condenses in proportion to `amount`, of shape (side, side), and keeps the colour
        `rgb`, of shape (side, side, 3). Left out, they are even and the painting's.
        """
        side = self.scale.side
        if amount is not None:
            amount = np.ascontiguousarray(_grid("amount", amount, (side, side)), np.float32)
        if rgb is not None:
            rgb = colour_bytes("rgb", _grid("rgb", rgb, (side, side, 3)))
        self._call(lib.universe_set_field, rgb, amount, side * side)

    def set_bodies(self, table: Any = None, /, **columns: ArrayLike) -> None:
        """Makes these the only bodies, while expanding.

        With an `id` column, those bodies are edited as by `edit_bodies`, and the rest are removed.
        Without one, every body is replaced with these, as gas, and ids follow the order given.
        It then reads `ring` and `tube`, and optionally `v_ring`, `v_tube`, `mass` (1), `metals`,
        `spin`, `red`, `green` and `blue` (white).
        """
        self._set(_BODIES, columns_of(table) | columns)

    def edit_bodies(self, table: Any = None, /, **columns: ArrayLike) -> None:
        """Changes the given columns of the bodies that `id` names. They keep their stars, so a new
        `mass` changes their gas. A row whose id is `bpt.NO_ID` is added."""
        self._edit(_BODIES, columns_of(table) | columns)

    def remove_bodies(self, ids: ArrayLike) -> None:
        """Removes bodies with their stars, and takes their mass off the ledger."""
        self._remove(_BODIES, ids)

    def set_wells(self, table: Any = None, /, **columns: ArrayLike) -> None:
        """As `set_bodies`. A new well has `ring`, `tube` and `mass`, and optionally `v_ring`,
        `v_tube`, `store` and `awake` (true)."""
        self._set(_WELLS, columns_of(table) | columns)

    def edit_wells(self, table: Any = None, /, **columns: ArrayLike) -> None:
        """As `edit_bodies`."""
        self._edit(_WELLS, columns_of(table) | columns)

    def remove_wells(self, ids: ArrayLike) -> None:
        """As `remove_bodies`."""
        self._remove(_WELLS, ids)

    @exclusive
    def _set(self, kind: _Kind, columns: dict[str, Any]) -> None:
        rows, present = self._rows(kind, {"id": NO_ID} | columns)
        ids = rows["id"][rows["id"] != NO_ID]
        # C takes a lone id of 0 for a zeroed record's, so here the two steps are spelt out.
        if len(ids) and not ids.any():
            self._call(kind.function("edit_"), rows, len(rows))
            self._remove(kind, present[present != 0])
        else:
            self._call(kind.function("set_"), rows, len(rows))

    @exclusive
    def _edit(self, kind: _Kind, columns: dict[str, Any]) -> None:
        if "id" not in columns:
            raise ArgumentError("the column 'id' is missing")
        rows, _ = self._rows(kind, columns)
        self._call(kind.function("edit_"), rows, len(rows))

    def _remove(self, kind: _Kind, ids: ArrayLike) -> None:
        packed = rows_of(kind.record, {"id": ids}, (), kind.limit)["id"].copy()
        self._call(kind.function("remove_"), packed, len(packed))

    def _rows(self, kind: _Kind, columns: dict[str, Any]) -> tuple[Table, NDArray[np.uint32]]:
        """C rows, in which a column left out is as it stands; and the ids that there are now."""
        required = kind.required if (numbers("id", columns["id"]) == NO_ID).any() else ()
        rows = rows_of(kind.record, kind.defaults | columns, required, kind.limit)
        if (rows["id"] == NO_ID).all():
            return rows, np.empty(0, np.uint32)
        present = self._table(kind.function(), kind.record)
        if left_out := [name for name in kind.record.fields if name not in columns]:
            _, ours, theirs = np.intersect1d(rows["id"], present["id"], return_indices=True)
            for name in left_out:
                rows[name][ours] = present[name][theirs]
        return rows, present["id"]

    def submit(self, commands: Any, /, **columns: ArrayLike) -> None:
        """Queues commands, even during a step: all of them, or none if one is refused.

        `commands` is one of `bpt.COMMAND_KINDS`, or a table such as `commands()`. Keywords give
        the fields of `bpt.Command`, as scalars or arrays. `tick` is the present one, `count` is 1
        and the colour is white, unless they are given.
        """
        rows = command_rows(commands, columns, self.tick)
        self._call_at_once(lib.universe_submit, rows, len(rows))


def command_rows(commands: Any, columns: Mapping[str, Any], tick: int) -> Table:
    table = {"kind": commands} if isinstance(commands, str) else columns_of(commands)
    given = {"tick": tick, "count": 1} | _WHITE | table | dict(columns)
    return rows_of(structs.Command, given, ("kind", *_PLACE), MAX_COMMANDS)


def _grid(name: str, values: ArrayLike, shape: tuple[int, ...]) -> NDArray[Any]:
    array = numbers(name, values)
    if array.shape != shape:
        raise ArgumentError(f"{name} must have the field's shape, {shape}, not {array.shape}")
    return array
