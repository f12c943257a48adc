"""A universe: making one, saving it, and copying it."""

import functools
import importlib.util
import json
import warnings
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import NDArray

from ._abi import structs
from ._abi.constants import NO_ID
from ._abi.enums import MODULES
from ._abi.library import lib
from ._arrays import columns_of, numbers
from ._diagnostics import Diagnostics
from ._editing import Editing
from ._handle import exclusive
from ._scalars import PathLike, c_path, digest_text
from .config import Config, c_config, read_values, takes_parameters
from .errors import PhysicsVersionWarning

Bytes: TypeAlias = bytes | bytearray | memoryview

_CLOCK = ("tick", "epoch")


class Universe(Editing, Diagnostics):
    """One universe, from its Null Nova until only space remains.

    Threads may share it: their calls take turns. Close it, or use it in a `with` block, to free
    its memory before the garbage collector does.
    """

    @takes_parameters
    def __init__(
        self,
        config: Mapping[str, Any] | None = None,
        *,
        threads: int = 0,
        max_lanes: int = 0,
        **parameters: Any,
    ) -> None:
        """Makes a universe at tick 0, from the defaults, then `config`, then the keywords.

        `threads` (0 is one for each core) and `max_lanes` (0 is the widest) change no result.
        """
        host = structs.Host(threads=threads, max_lanes=max_lanes)
        create = functools.partial(
            lib.universe_create, c_config(Config(config, **parameters)), host
        )
        self._open(host, lib.universe_destroy, create)

    @classmethod
    def sandbox(cls, bodies: Any, /, *, threads: int = 0, **parameters: Any) -> Self:
        """A universe of these bodies alone, under `Config.sandbox`, at the start of its life.

        `bodies` is a table as `set_bodies` takes it. Any ids in it are ignored.
        """
        columns = {"mass": 1.0} | columns_of(bodies) | {"id": NO_ID}
        masses = numbers("mass", columns["mass"], "cell masses")
        mass = masses.sum(dtype=float) * (1 if masses.ndim else np.size(columns.get("ring", 1)))
        universe = cls(Config.sandbox(mass, **parameters), threads=threads)
        universe.run("physical_nova")
        universe.set_bodies(columns)
        return universe

    @classmethod
    def _made_by(cls, host: structs.Host, create: Callable[..., object], *arguments: Any) -> Self:
        universe = cls.__new__(cls)
        universe._open(host, lib.universe_destroy, functools.partial(create, *arguments, host))
        return universe

    @property
    @exclusive
    def config(self) -> Config:
        """The parameters that it was made with."""
        return Config(read_values(self._call(lib.universe_config)))

    def next_config(self) -> Config:
        """The next universe's config: this one's, with a seed derived from it."""
        settings = c_config({})
        self._call(lib.universe_next_config, settings)
        return Config(read_values(settings))

    @property
    def instruction_set(self) -> str:
        """The vector instructions that it runs on, such as "avx2"."""
        return str(lib.instruction_set(self._host).decode())

    @property
    def digest(self) -> str:
        """A hash of the whole state, as the 16 hexadecimal digits that the C driver prints."""
        return digest_text(self._call(lib.universe_digest))

    @exclusive
    def module_digests(self) -> dict[str, str]:
        """Each module's share of the digest, to show where two runs part."""
        return {
            name: digest_text(self._call(lib.universe_module_digest, code))
            for code, name in enumerate(MODULES)
        }

    @exclusive
    def report(self) -> dict[str, Any]:
        """What `bpt run --json` prints, ready for `json.dump`. Seeds are strings, as there."""
        digest = self.digest  # This waits for any step, so it comes before the tick.
        return {
            "tick": self.tick,
            "epoch": self.epoch,
            "digest": digest,
            "config": json.loads(self.config.to_json()),
            "stats": {name: value for name, value in self.stats.items() if name not in _CLOCK},
            "scale": dict(self.scale),
            "ledger": dict(self.ledger),
            "next_seed": str(self.next_config().seed),
            "physics_version": lib.physics_version(),
        }

    @property
    def oldest_physics(self) -> int:
        """The oldest physics version that has stepped it."""
        return int(self._call(lib.universe_oldest_physics))

    def _warn_of_older_physics(self) -> None:
        if self.oldest_physics < lib.physics_version():
            message = (
                f"this snapshot was stepped under physics version {self.oldest_physics} and "
                f"continues under version {lib.physics_version()}, so no digest is promised"
            )
            warnings.warn(message, PhysicsVersionWarning, stacklevel=3)

    @exclusive
    def snapshot(self) -> bytes:
        """The config, the state and the commands, as the bytes that `save` writes."""
        # Filled in place before any other code can see it, which spares a copy.
        snapshot = bytes(self._call(lib.universe_snapshot_size))
        self._call(lib.universe_snapshot, snapshot, len(snapshot))
        return snapshot

    def restore(self, snapshot: Bytes) -> None:
        """Becomes the universe of a snapshot. A damaged one changes nothing."""
        self._call(lib.universe_restore, *_span(snapshot))
        self._warn_of_older_physics()

    @classmethod
    def from_snapshot(cls, snapshot: Bytes, *, threads: int = 0, max_lanes: int = 0) -> Self:
        """Makes a universe from the bytes of a snapshot."""
        host = structs.Host(threads=threads, max_lanes=max_lanes)
        universe = cls._made_by(host, lib.universe_from_snapshot, *_span(snapshot))
        universe._warn_of_older_physics()
        return universe

    def save(self, path: PathLike) -> None:
        """Writes a snapshot to a file. A save that fails leaves any old file whole."""
        self._call(lib.universe_save, c_path(path))

    @classmethod
    def load(cls, path: PathLike, *, threads: int = 0, max_lanes: int = 0) -> Self:
        """Makes a universe from a file that `save` or the C driver wrote."""
        host = structs.Host(threads=threads, max_lanes=max_lanes)
        universe = cls._made_by(host, lib.universe_load, c_path(path))
        universe._warn_of_older_physics()
        return universe

    def copy(self) -> Self:
        """An independent universe in the same state. It holds no events."""
        return self._made_by(self._host, functools.partial(self._call, lib.universe_clone))

    def __copy__(self) -> Self:
        return self.copy()

    def __deepcopy__(self, _: object) -> Self:
        return self.copy()

    def __reduce__(self) -> tuple[Any, ...]:
        return functools.partial(type(self).from_snapshot, **self._host), (self.snapshot(),)

    def _repr_html_(self) -> str | None:
        """A picture and a summary, for a notebook that has Pillow."""
        if self.closed or self.poll() != "none" or not importlib.util.find_spec("PIL"):
            return None
        return str(importlib.import_module("bpt.notebook").card(self))

    def __repr__(self) -> str:
        if self.closed:
            return "<Universe, closed>"
        state = f"tick {self.tick}, {self.epoch}"
        if self.poll() != "none":
            return f"<Universe: {state}, a step in flight>"
        stats = self.stats
        settings = repr(self.config).removeprefix("Config")
        return (
            f"<Universe{settings}: {state}, {stats.bodies} bodies, {stats.stars_born} stars born>"
        )


class SnapshotInfo(NamedTuple):
    """What a snapshot says of itself."""

    config: Config
    tick: int
    digest: str
    size: int
    format: int
    physics: int


def inspect_snapshot(snapshot: Bytes) -> SnapshotInfo:
    """Validates a snapshot in full, without allocating a universe."""
    info = structs.SnapshotInfo()
    settings = c_config({})
    lib.snapshot_inspect(*_span(snapshot), None, info, settings)
    config = Config(read_values(settings))
    digest = digest_text(info.digest)
    return SnapshotInfo(config, info.tick, digest, info.bytes, info.format, info.physics)


def _span(buffer: Bytes) -> tuple[NDArray[np.uint8], int]:
    """Any buffer's bytes and their number, without a copy."""
    array = np.frombuffer(buffer, np.uint8)
    return array, array.size
