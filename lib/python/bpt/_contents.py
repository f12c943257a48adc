"""The part of a universe that is read as numbers, tables and images."""

import ctypes
import warnings
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._abi import structs
from ._abi.constants import MAX_BODIES, MAX_DENSITY_SIDE
from ._abi.enums import EVENT_KINDS
from ._abi.library import lib
from ._abi.record import Record
from ._arrays import Table, columns_of, named, rows_of
from ._clock import Clock
from ._handle import exclusive
from ._scalars import real, sides, unsigned
from .errors import EventsDroppedWarning

# Events are taken in batches, so that a large buffer costs nothing while it is nearly empty.
_EVENT_BATCH = 4096
_NO_EVENT = len(EVENT_KINDS)


class Contents(Clock):
    """Every array that a universe returns is the caller's own copy."""

    # Events that were taken from C, with the count of those dropped, when an exception came.
    _undelivered: tuple[tuple[Table, ctypes.c_uint64], ...] = ()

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
        """Every galaxy. Its id is in the column "well"."""
        return self._table(lib.universe_galaxies, structs.Galaxy)

    def galaxy_mergers(self) -> Table:
        """Every merger of two galaxies so far, oldest first: the merger tree."""
        return self._table(lib.universe_galaxy_mergers, structs.GalaxyMerger)

    def galaxy(self, id: int) -> structs.Galaxy:
        """The galaxy with an id or, once that has merged, the one that holds its stars."""
        return self._read(lib.universe_galaxy, structs.Galaxy, unsigned("id", id))

    def galaxy_history(self, id: int) -> Table:
        """When the stars of a galaxy were born: a row for each span of the life so far."""
        return self._list(lib.universe_galaxy_history, structs.GalaxyHistoryRow, unsigned("id", id))

    def cartesian(self, table: Any) -> Table:
        """The position and velocity of each row that has `ring` and `tube`, on the scene's axes,
        in comoving cells."""
        wanted = ("ring", "tube", "v_ring", "v_tube")
        columns = {name: values for name, values in columns_of(table).items() if name in wanted}
        rows = rows_of(structs.Body, columns, wanted[:2], MAX_BODIES)
        places = np.empty(len(rows), structs.Cartesian.dtype)
        self._call(lib.universe_cartesian, b"body", rows, len(rows), rows.itemsize, places)
        return places

    def body(self, id: int) -> structs.Body:
        """One body, or `NotFoundError` once it has merged into another."""
        return self._read(lib.universe_body, structs.Body, unsigned("id", id))

    def bodies_near(self, ring: float, tube: float, radius: float) -> Table:
        """The bodies within `radius` cells of a place, by the shortest way along the skin."""
        disc = *place(ring, tube), real("radius", radius, "cells")
        return self._list(lib.universe_bodies_near, structs.Body, *disc)

    def galaxy_at(self, ring: float, tube: float) -> structs.Galaxy:
        """The galaxy that a body at a place would belong to, or `NotFoundError`."""
        return self._read(lib.universe_galaxy_at, structs.Galaxy, *place(ring, tube))

    def density(self, columns: int | None = None, rows: int | None = None) -> NDArray[np.float32]:
        """Mass for each cell of area, as `[row, column]` on a grid of equal-area rows.

        The grid is the field's own unless `columns` is given, and square unless `rows` is.
        """
        return self._grid(lib.universe_density, columns, rows)

    def _grid(self, function: Any, columns: int | None, rows: int | None) -> NDArray[np.float32]:
        columns = self.scale.side if columns is None else columns
        rows = columns if rows is None else rows
        columns, rows = sides(MAX_DENSITY_SIDE, columns=columns, rows=rows)
        grid = np.empty((rows, columns), np.float32)
        self._call(function, grid, columns, rows)
        return grid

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
        self._undelivered = ()

    def take_events(self) -> Table:
        """The events held since the last call, oldest first.

        If some found the buffer full, an `EventsDroppedWarning` gives their number.
        """
        batches = self._undelivered[:0]
        try:
            with self._side_lock:
                batches, self._undelivered = self._undelivered, ()
                count = _EVENT_BATCH
                while count == _EVENT_BATCH:
                    # A batch is kept before it is filled, and shows by itself how far that went.
                    rows, dropped = np.empty(_EVENT_BATCH, structs.Event.dtype), ctypes.c_uint64()
                    rows["kind"] = _NO_EVENT
                    batches += ((rows, dropped),)
                    count = self._call_at_once(
                        lib.universe_take_events, rows, len(rows), ctypes.byref(dropped)
                    )
            for _, dropped in batches:
                if lost := dropped.value:
                    dropped.value = 0
                    message = f"{lost} events were dropped; make room with hold_events"
                    warnings.warn(message, EventsDroppedWarning, stacklevel=2)
            taken = np.concatenate([rows[rows["kind"] != _NO_EVENT] for rows, _ in batches])
            return named(structs.Event, taken)
        except BaseException:
            self._undelivered = batches + self._undelivered
            raise

    def commands(self) -> Table:
        """Every command submitted, in the order of acting. Submitting it replays the run."""
        return self._table(lib.universe_commands, structs.Command)


def place(ring: float, tube: float) -> tuple[float, float]:
    return real("ring", ring, "turns"), real("tube", tube, "turns")
