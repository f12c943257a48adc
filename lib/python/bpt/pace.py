"""Real time for a host that plays a run: the pace, and the Speed line."""

import ctypes
import functools
from typing import Any

from ._abi import structs
from ._abi.library import lib
from ._scalars import instance, real, unsigned
from .scene import written_text
from .universe import Universe


class Pacer(structs.Pacer):
    """Turns wall-clock seconds into ticks, glide and drawn time. It never changes the physics.

    `pace` (one of `bpt.PACES`), `flips_per_second`, `max_ticks` and `last_tick` may be given as
    keywords, or set at any time.
    """

    def __init__(self, universe: Universe, **settings: Any) -> None:
        """Starts at the universe's tick. Make a new pacer after a restore."""
        super().__init__()
        instance("universe", universe, Universe)._call(functools.partial(lib.pacer_start, self))
        for name, value in settings.items():
            setattr(self, name, value)

    def advance(self, seconds: float, view: structs.View) -> int:
        """Lets `seconds` pass, sets the view's times, and returns how many ticks to step."""
        instance("view", view, structs.View)
        ticks = ctypes.c_uint32()
        lib.pacer_advance(self, real("seconds", seconds, "s"), view, ctypes.byref(ticks))
        return ticks.value

    def seconds_to(self, tick: int) -> float:
        """Seconds from the Null Nova to `tick` at this pace."""
        return float(lib.pacer_seconds_to(self, unsigned("tick", tick)))


class Speed(structs.Speed):
    """How hard a host is working, averaged over two seconds."""

    def count(
        self, wall_seconds: float, physics_seconds: float, ticks: int, drawing_seconds: float
    ) -> None:
        """Counts one frame: the time since the last, and its parts spent stepping and drawing."""
        lib.speed_count(
            self,
            real("wall_seconds", wall_seconds, "s"),
            real("physics_seconds", physics_seconds, "s"),
            unsigned("ticks", ticks),
            real("drawing_seconds", drawing_seconds, "s"),
        )

    def text(self, memory_bytes: float) -> str:
        """The Speed line. `Config.estimate_memory` will do for the memory."""
        return written_text(lib.speed_text, self, real("memory_bytes", memory_bytes))
