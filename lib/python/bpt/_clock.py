"""The part of a universe that moves it through time."""

import contextlib
import time
from collections.abc import Callable, Iterator
from typing import Any

from ._abi.enums import EPOCHS, FLIGHTS, MILESTONES
from ._abi.library import lib
from ._extras import extra
from ._handle import Handle, exclusive
from ._scalars import unsigned
from .errors import Error

# Python sees Ctrl-C only between C calls, so a long run is cut into slices of about this length.
_SLICE_SECONDS = 0.02
# Ticks get slower at a nova, and the last slice's pace then misleads.
_MAX_SLICE_TICKS = 16
_POLL_SECONDS = 0.001
_ANSWERED_BY_CONFIG = (lib.universe_milestone_tick, lib.universe_config, lib.universe_scale)


class Clock(Handle):
    """Ticks, milestones, and stepping in the foreground or the background."""

    _rank = 2
    # The failure of a launched step that a fork had to collect, kept for `wait` or `cancel`.
    _failure: Error | None = None

    def _call(self, function: Any, *arguments: Any) -> Any:
        with self._turnstile, self._lock:
            # A read waits for a launched step. Waiting in C would shut out Ctrl-C.
            reads = getattr(function, "first_parameter", "const").startswith("const")
            if reads and function not in _ANSWERED_BY_CONFIG:
                self._await_step(lambda: False)
            return function(self._pointer, *arguments)

    def _call_at_once(self, function: Any, *arguments: Any) -> Any:
        """Calls one of the C functions that may run beside any other."""
        with self._side_lock:
            return function(self._pointer, *arguments)

    def _await_step(self, should_cancel: Callable[[], bool]) -> None:
        while self.poll() == "running" and not should_cancel():
            time.sleep(_POLL_SECONDS)

    @property
    def tick(self) -> int:
        """Quarter flips since the Null Nova."""
        return int(self._call_at_once(lib.universe_tick))

    @property
    def epoch(self) -> str:
        """One of `bpt.EPOCHS`."""
        return str(EPOCHS[self._call_at_once(lib.universe_epoch)])

    @property
    @exclusive
    def milestones(self) -> dict[str, int]:
        """The tick of each milestone."""
        return {
            name: self._call(lib.universe_milestone_tick, code)
            for code, name in enumerate(MILESTONES)
        }

    def step(self, ticks: int = 1, *, progress: bool = False) -> None:
        """Advances by `ticks`, stopping early at dissipation; after it, raises `StateError`.

        Ctrl-C leaves the universe at a whole tick. `progress` shows a tqdm bar.
        """
        ticks = unsigned("ticks", ticks)
        end = self._call(lib.universe_milestone_tick, MILESTONES.code("dissipated"))
        left = end - self.tick
        if ticks and left:
            self._advance(min(ticks, left), end, progress)
        else:
            self._call(lib.universe_step, ticks)

    def run(self, until: str | int = "returned", *, progress: bool = False) -> None:
        """Steps up to a milestone or a tick, as `step` does. It does nothing if that is past."""
        milestones = self.milestones
        if isinstance(until, str):
            end = milestones[MILESTONES[MILESTONES.code(until)]]
        else:
            end = min(unsigned("until", until), milestones["dissipated"])
        if (ticks := end - self.tick) > 0:
            self._advance(ticks, end, progress)

    def _advance(self, ticks: int, end: int, progress: bool) -> None:
        with self._progress(ticks, progress) as report:
            slice_ticks = 1
            while ticks:
                started = time.perf_counter()
                stepped = self._step_slice(min(ticks, slice_ticks), end)
                seconds = time.perf_counter() - started
                if not stepped:
                    return
                report(stepped)
                ticks -= stepped
                fast = seconds < _SLICE_SECONDS / 2
                slice_ticks = min(2 * slice_ticks, _MAX_SLICE_TICKS) if fast else 1

    def _step_slice(self, ticks: int, end: int) -> int:
        """Steps, but not across `end`, which another thread may have brought nearer."""
        with self._turnstile:
            pass
        with self._lock:
            ticks = max(0, min(ticks, end - lib.universe_tick(self._pointer)))
            if ticks:
                lib.universe_step(self._pointer, ticks)
            return ticks

    @contextlib.contextmanager
    def _progress(self, ticks: int, shown: bool) -> Iterator[Callable[[int], None]]:
        """Gives the function that hears of each slice."""
        if not shown:
            yield lambda _: None
            return
        with extra("tqdm.auto", "tqdm").tqdm(total=ticks, unit="tick", desc=self.epoch) as bar:

            def report(stepped: int) -> None:
                bar.set_description(self.epoch, refresh=False)
                bar.update(stepped)

            yield report

    def launch(self, ticks: int = 1) -> None:
        """Starts a step on the library's own thread, and returns at once.

        Until `wait` or `cancel` collects it, reads wait for it and changes raise `StateError`.
        `tick`, `epoch`, `poll`, `submit`, `take_events` and `cancel` work at once, on any thread.
        """
        self._call(lib.universe_launch, unsigned("ticks", ticks))

    def poll(self) -> str:
        """The state of a launched step: "none", "running" or "landed"."""
        return str(FLIGHTS[self._call_at_once(lib.universe_poll)])

    def wait(self) -> None:
        """Blocks until a launched step has ended, and raises if it failed."""
        self._await_step(lambda: False)
        self._collect(lib.universe_wait)

    def cancel(self) -> None:
        """Stops a launched step at the end of the tick that it is in."""
        self._collect(lib.universe_cancel)

    def _collect(self, function: Any) -> None:
        with self._side_lock:
            self._call_at_once(function)
            failure, self._failure = self._failure, None
        if failure:
            raise failure

    def _finish_background_work(self, should_cancel: Callable[[], bool]) -> None:
        try:
            self._await_step(should_cancel)
            self._call_at_once(lib.universe_cancel)
        except Error as failure:
            self._failure = None if self.closed else failure
