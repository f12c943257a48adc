"""The part of a universe that is read and written as numbers, tables and images."""

import ctypes
import warnings
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._abi import structs
from ._abi.constants import MAX_BODIES, MAX_COMMANDS, MAX_DENSITY_SIDE, MAX_WELLS
from ._abi.library import lib
from ._abi.record import Record
from ._arrays import Table, colour_bytes, columns_of, named, numbers, rows_of
from ._clock import Clock
from ._handle import exclusive
from ._painting import rgba_image
from ._scalars import real, sides, unsigned
from .errors import ArgumentError, EventsDroppedWarning

_PLACE = ("ring", "tube")
_WHITE = {"red": 1.0, "green": 1.0, "blue": 1.0}
# Events are taken in batches, so that a large buffer costs nothing while it is nearly empty.
_EVENT_BATCH = 4096


class Contents(Clock):
    """Every array that a universe returns is the caller's own copy."""

    @property
    def scale(self) -> structs.Scale:
        """What the config fixes for the whole run: sizes, G, and true stars for each drawn one."""
        return self._read(lib.universe_scale, structs.Scale)

    @property
    def stats(self) -> structs.Stats:
        """The census at the present tick."""
        return self._read(lib.universe_stats, structs.Stats)

    def summary(self) -> structs.Stats:
        """The census as it stood at "returned". Before then it raises `StateError`."""
        return self._read(lib.universe_summary, structs.Stats)

    @property
    def ledger(self) -> structs.Ledger:
        """Where the mass is, counted afresh."""
        return self._read(lib.universe_ledger, structs.Ledger)

    @property
    def timings(self) -> structs.Timings:
        """Wall-clock seconds spent stepping, by phase and by epoch."""
        return self._read(lib.universe_timings, structs.Timings)

    @exclusive
    def _table(self, function: Any, record: type[Record]) -> Table:
        rows = np.empty(self._call(function, None, 0), record.dtype)
        self._call(function, rows, len(rows))
        return named(record, rows)

    def history(self) -> Table:
        """One row for each tick of the life so far."""
        return self._table(lib.universe_history, structs.HistoryRow)

    def bodies(self) -> Table:
        """Every body, in the order of their places. Sort by "id" to follow them through time."""
        return self._table(lib.universe_bodies, structs.Body)

    def lots(self) -> Table:
        """Every lot: `count` stars of one mass, born together in one body."""
        return self._table(lib.universe_lots, structs.Lot)

    def wells(self) -> Table:
        """Every well, sleeping sites included."""
        return self._table(lib.universe_wells, structs.Well)

    def galaxies(self) -> Table:
        """Every central well with the bodies of its cloud."""
        return self._table(lib.universe_galaxies, structs.Galaxy)

    def body(self, id: int) -> structs.Body:
        """One body, or `NotFoundError` once it has merged into another."""
        return self._read(lib.universe_body, structs.Body, unsigned("id", id))

    @exclusive
    def bodies_near(self, ring: float, tube: float, radius: float) -> Table:
        """The bodies within `radius` cells of a place, in true distance."""
        disc = real("ring", ring), real("tube", tube), real("radius", radius)
        count = ctypes.c_size_t()
        self._call(lib.universe_bodies_near, *disc, None, 0, ctypes.byref(count))
        rows = np.empty(count.value, structs.Body.dtype)
        self._call(lib.universe_bodies_near, *disc, rows, len(rows), ctypes.byref(count))
        return rows

    def galaxy_at(self, ring: float, tube: float) -> structs.Galaxy:
        """The galaxy of the cloud that holds a place, or `NotFoundError`."""
        place = real("ring", ring), real("tube", tube)
        return self._read(lib.universe_galaxy_at, structs.Galaxy, *place)

    def density(self, columns: int | None = None, rows: int | None = None) -> NDArray[np.float32]:
        """Mass for each cell of area, as `[row, column]` on a grid of equal-area rows.

        The grid is the field's own unless `columns` is given, and square unless `rows` is.
        """
        columns = self.scale.side if columns is None else columns
        rows = columns if rows is None else rows
        columns, rows = sides(MAX_DENSITY_SIDE, columns=columns, rows=rows)
        density = np.empty((rows, columns), np.float32)
        self._call(lib.universe_density, density, columns, rows)
        return density

    @exclusive
    def field(self) -> NDArray[np.uint8]:
        """The data field as an RGBA image, clear where a cell is dark."""
        side = self.scale.side
        rgba = np.empty((side, side, 4), np.uint8)
        self._call(lib.universe_field, rgba, side * side)
        return rgba

    def hold_events(self, capacity: int = 1_000_000) -> None:
        """Starts to keep up to `capacity` events for `take_events`, and forgets those held."""
        self._call(lib.universe_hold_events, unsigned("capacity", capacity))

    @exclusive
    def take_events(self) -> Table:
        """The events held since the last call, oldest first.

        If some found the buffer full, an `EventsDroppedWarning` gives their number.
        """
        batches: list[Table] = []
        dropped = ctypes.c_uint64()
        while not batches or len(batches[-1]) == _EVENT_BATCH:
            batch = np.empty(_EVENT_BATCH, structs.Event.dtype)
            count = self._call(lib.universe_take_events, batch, len(batch), ctypes.byref(dropped))
            batches.append(batch[:count])
            if dropped.value:
                message = f"{dropped.value} events were dropped; make room with hold_events"
                warnings.warn(message, EventsDroppedWarning, stacklevel=3)
        return named(structs.Event, np.concatenate(batches))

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
        """Replaces every body with these, as gas, while expanding. Ids follow the order given.

        Columns come from `table` (a structured array, DataFrame or dict), then from keywords:
        `ring` and `tube`, and optionally `v_ring`, `v_tube`, `mass` (1), `metals`, `spin`, `red`,
        `green` and `blue` (white). A scalar serves for all. The rest of `bodies()` is ignored.
        """
        given = {"mass": 1.0} | _WHITE | columns_of(table) | columns
        rows = rows_of(structs.Body, given, _PLACE, MAX_BODIES)
        self._call(lib.universe_set_bodies, rows, len(rows))

    def set_wells(self, table: Any = None, /, **columns: ArrayLike) -> None:
        """Replaces every well, as `set_bodies` does bodies.

        It reads `ring`, `tube` and `mass`, and optionally `v_ring`, `v_tube`, `store` and
        `awake` (true).
        """
        given = {"awake": True} | columns_of(table) | columns
        rows = rows_of(structs.Well, given, (*_PLACE, "mass"), MAX_WELLS)
        self._call(lib.universe_set_wells, rows, len(rows))

    @exclusive
    def submit(self, commands: Any, /, **columns: ArrayLike) -> None:
        """Queues commands: all of them, or none if one is refused.

        `commands` is one of `bpt.COMMAND_KINDS`, or a table such as `commands()`. Keywords give
        the fields of `bpt.Command`, as scalars or arrays. `tick` is the present one, `count` is 1
        and the colour is white, unless they are given.
        """
        table = {"kind": commands} if isinstance(commands, str) else columns_of(commands)
        given = {"tick": self.tick, "count": 1} | _WHITE | table | columns
        rows = rows_of(structs.Command, given, ("kind", *_PLACE), MAX_COMMANDS)
        self._call(lib.universe_submit, rows, len(rows))

    def commands(self) -> Table:
        """Every command submitted, in the order of acting. Submitting it replays the run."""
        return self._table(lib.universe_commands, structs.Command)


def _grid(name: str, values: ArrayLike, shape: tuple[int, ...]) -> NDArray[Any]:
    array = numbers(name, values)
    if array.shape != shape:
        raise ArgumentError(f"{name} must have the field's shape, {shape}, not {array.shape}")
    return array
