"""A toy universe from Binary Pulse Theory: libbpt through ctypes.

    with bpt.Universe(seed=7, level=28) as u:
        u.run()
        print(u.stats.stars_born, u.digest)

`help(bpt.Universe)` lists the parameters. `bpt.laws` has the model's laws, and `bpt.plot` its
pictures.
"""

from . import laws, plot
from ._abi.constants import BODY_HOT, BODY_PLANET, NO_ID, OUTER_RADIUS, TICKS_PER_FLIP
from ._abi.enums import (
    COMMAND_KINDS,
    EPOCHS,
    EVENT_KINDS,
    GALAXY_LABELS,
    KINDS,
    MILESTONES,
    PACES,
    POINT_KINDS,
    ROLES,
    SHAPES,
)
from ._abi.library import lib as _lib
from ._abi.structs import Body, Command, Galaxy, Ledger, Pick, Scale, Stats, Timings, View
from ._arrays import Table
from .config import PARAMETERS, Config, Parameter
from .errors import (
    ArgumentError,
    ClosedError,
    Error,
    EventsDroppedWarning,
    FileError,
    LimitError,
    NotFoundError,
    OutOfMemoryError,
    PhysicsVersionWarning,
    SnapshotError,
    StateError,
)
from .pace import Pacer, Speed
from .scene import Frame, Mesh, Scene, galaxy_text, shape_atlas
from .universe import SnapshotInfo, Universe, inspect_snapshot

__version__: str = _lib.version().decode()
#: Digests are promised within one physics version.
PHYSICS_VERSION: int = _lib.physics_version()
#: The snapshot format that this release writes.
SNAPSHOT_VERSION: int = _lib.snapshot_version()
#: The shared library in use.
LIBRARY_PATH: str = _lib.path

__all__ = [
    "BODY_HOT",
    "BODY_PLANET",
    "COMMAND_KINDS",
    "EPOCHS",
    "EVENT_KINDS",
    "GALAXY_LABELS",
    "KINDS",
    "LIBRARY_PATH",
    "MILESTONES",
    "NO_ID",
    "OUTER_RADIUS",
    "PACES",
    "PARAMETERS",
    "PHYSICS_VERSION",
    "POINT_KINDS",
    "ROLES",
    "SHAPES",
    "SNAPSHOT_VERSION",
    "TICKS_PER_FLIP",
    "ArgumentError",
    "Body",
    "ClosedError",
    "Command",
    "Config",
    "Error",
    "EventsDroppedWarning",
    "FileError",
    "Frame",
    "Galaxy",
    "Ledger",
    "LimitError",
    "Mesh",
    "NotFoundError",
    "OutOfMemoryError",
    "Pacer",
    "Parameter",
    "PhysicsVersionWarning",
    "Pick",
    "Scale",
    "Scene",
    "SnapshotError",
    "SnapshotInfo",
    "Speed",
    "StateError",
    "Stats",
    "Table",
    "Timings",
    "Universe",
    "View",
    "galaxy_text",
    "inspect_snapshot",
    "laws",
    "plot",
    "shape_atlas",
]
