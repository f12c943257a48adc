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
    CUE_KINDS,
    EPOCHS,
    EVENT_KINDS,
    GALAXY_LABELS,
    KINDS,
    MILESTONES,
    MORPHOLOGIES,
    PACES,
    POINT_KINDS,
    ROLES,
    SHAPES,
)
from ._abi.library import lib as _lib
from ._abi.structs import (
    Body,
    Command,
    Galaxy,
    Ledger,
    Pick,
    Pose,
    Scale,
    Star,
    Stats,
    Timings,
    View,
)
from ._arrays import Table
from .camera import Camera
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
from .files import write_file
from .notebook import Explorer, explore
from .pace import Pacer, Speed
from .player import Player
from .renderer import Renderer, render
from .scene import Frame, Mesh, Scene, galaxy_text, shape_atlas
from .tables import Column, columns, plain, to_arrow, to_astropy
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
    "CUE_KINDS",
    "EPOCHS",
    "EVENT_KINDS",
    "GALAXY_LABELS",
    "KINDS",
    "LIBRARY_PATH",
    "MILESTONES",
    "MORPHOLOGIES",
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
    "Camera",
    "ClosedError",
    "Column",
    "Command",
    "Config",
    "Error",
    "EventsDroppedWarning",
    "Explorer",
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
    "Player",
    "Pose",
    "Renderer",
    "Scale",
    "Scene",
    "SnapshotError",
    "SnapshotInfo",
    "Speed",
    "Star",
    "StateError",
    "Stats",
    "Table",
    "Timings",
    "Universe",
    "View",
    "columns",
    "explore",
    "galaxy_text",
    "inspect_snapshot",
    "laws",
    "plain",
    "plot",
    "render",
    "shape_atlas",
    "to_arrow",
    "to_astropy",
    "write_file",
]
