"""Playing a universe in real time, with pausing, seeking and cues."""

import ctypes
import functools
import os
import time
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._abi import structs
from ._abi.constants import MAX_CUES
from ._abi.enums import MILESTONES, PACES
from ._abi.library import lib
from ._abi.structs import View
from ._arrays import Table, named
from ._editing import command_rows
from ._handle import Handle, exclusive
from ._painting import rgba_image
from ._scalars import instance, real
from .errors import StateError
from .scene import Scene
from .universe import Universe

_POLL_SECONDS = 0.001


class Player(Handle):
    """Plays a copy of a universe. Draw `scene` with `view` after each `update`.

    With `background` it steps ahead on the library's own thread, and the picture waits when that
    falls behind. Without, `update` does the work, and its result depends on its argument alone.
    The other keywords are `max_ticks`, `max_seek_ticks` and `keyframe_bytes`, as in player.h.
    """

    _rank = 1

    def __init__(
        self, universe: Universe, *, background: bool = False, threads: int = 0, **options: Any
    ) -> None:
        instance("universe", universe, Universe)
        host = structs.Host(threads=threads, max_lanes=universe._host.max_lanes)
        settings = structs.PlayerOptions(background=background, **options)
        create = functools.partial(universe._call, lib.player_create, host, settings)
        self._process = os.getpid() if background else None
        self._open(host, lib.player_destroy, create)
        # The last texture of the skin, by revision, for every object that `scene` gives.
        self._skins: dict[int, NDArray[np.uint8]] = {}
        #: The times of the drawn moment. Its other fields are the host's to set.
        self.view = View()
        self.update(0)

    @property
    def _pointer(self) -> Any:
        if self._process not in (None, os.getpid()):
            raise StateError("a background player's thread does not survive a fork")
        return super()._pointer

    @property
    def scene(self) -> Scene:
        """The capture at the drawn moment. It follows the player."""
        return _PlayedScene(self)

    @property
    def playback(self) -> structs.Playback:
        """Where it stands: its time, pace, keyframes and milestones."""
        return self._read(lib.player_playback, structs.Playback)

    @property
    def time(self) -> float:
        """The drawn moment, in ticks. Only a seek moves it back."""
        return self.playback.time

    @property
    def paused(self) -> bool:
        """Set it to hold the drawn moment."""
        return bool(self.playback.paused)

    @paused.setter
    def paused(self, paused: bool) -> None:
        self._call(lib.player_pause, bool(paused))

    def set_pace(self, pace: str, flips_per_second: float = 0) -> None:
        """One of `bpt.PACES`. Only "fixed" reads the rate."""
        rate = real("flips_per_second", flips_per_second, "flips/s")
        self._call(lib.player_set_pace, PACES.code(pace), rate)

    def update(self, seconds: float) -> None:
        """Lets `seconds` pass."""
        self._call(lib.player_update, real("seconds", seconds, "s"), self.view)

    def seek(self, tick: float | str, *, wait: bool = True) -> None:
        """Goes to a moment or a milestone. Without `wait`, later updates bring it."""
        if isinstance(tick, str):
            tick = self._milestone(tick)
        self._call(lib.player_seek, real("tick", tick, "ticks"))
        if wait:
            self._arrive()

    def _milestone(self, name: str) -> int:
        return int(self.playback["milestone_ticks"][MILESTONES[MILESTONES.code(name)]])

    @exclusive
    def _arrive(self) -> None:
        # Blocking in C would shut out Ctrl-C, and an update that is not paused could play on.
        paused, self.paused = self.paused, True
        try:
            self.update(0)
            while self.playback.seeking:
                time.sleep(_POLL_SECONDS if self._process else 0)
                self.update(0)
        finally:
            self.paused = paused

    def submit(self, commands: Any, /, **columns: ArrayLike) -> None:
        """Adds commands to the run, as `Universe.submit` does. They act as soon as can be, unless
        `tick` is given, and again after a seek back."""
        rows = command_rows(commands, columns, 0)
        self._call(lib.player_submit, rows, len(rows))

    def paint(self, image: Any) -> None:
        """Paints the Pulsecore as `Universe.paint` does, and plays the run again up to now."""
        rgba = rgba_image(image)
        self._call(lib.player_paint, rgba, rgba.shape[1], rgba.shape[0])
        self._arrive()

    def take_cues(self) -> Table:
        """What has been drawn happening since the last call, as notes to strike."""
        rows = np.empty(MAX_CUES, structs.Cue.dtype)
        count = self._call(lib.player_take_cues, self.view, rows, len(rows))
        return named(structs.Cue, rows[:count])

    @exclusive
    def universe(self) -> Universe:
        """A copy of the universe at the drawn tick."""
        self._arrive()
        borrowed = ctypes.c_void_p()
        self._call(lib.player_universe, ctypes.byref(borrowed))
        return Universe._made_by(self._host, lib.universe_clone, borrowed)

    def __repr__(self) -> str:
        return "<Player, closed>" if self.closed else f"<Player: tick {self.time:g}>"


class _PlayedScene(Scene):
    """The player's own scene, under the player's locks."""

    def __init__(self, player: Player) -> None:
        self._player, self._skins = player, player._skins
        self._turnstile, self._lock = player._turnstile, player._lock

    @property
    def _pointer(self) -> Any:
        return lib.player_scene(self._player._pointer)

    @property
    def closed(self) -> bool:
        return self._player.closed

    def close(self) -> None:
        """It lasts as long as its player."""

    def capture(self, universe: Universe) -> None:
        raise StateError("a player's scene is captured by the player alone")
