"""Frames for any renderer, as arrays in the layouts that a GPU takes."""

import copy
import ctypes
import dataclasses
import functools
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ._abi import structs
from ._abi.constants import MAX_BAKE_SIDE, MAX_MESH_SIDE, NO_ID, POSE_TEXT_SIZE, TEXT_SIZE
from ._abi.enums import READOUTS, ROLES, SHAPES
from ._abi.library import lib
from ._abi.structs import View
from ._arrays import Table, columns_of, named
from ._contents import place
from ._handle import Handle, exclusive
from ._scalars import c_string, instance, real, sides, unsigned
from .camera import Camera, view_of
from .universe import Universe

_MAX_TILE_SIDE = 1024


@dataclasses.dataclass(frozen=True, eq=False, repr=False)
class Frame:
    """All that one picture needs. `shape`, `role` and `kind` are codes, as in C."""

    #: The tick, the radius to frame, the skin's gain and opacity, and more.
    info: structs.Frame
    #: Stars, gas, wells and data.
    points: Table
    #: For each point, its body, its kind (see `bpt.POINT_KINDS`) and its true luminosity.
    sources: Table
    #: Flashes, disks and the novas' effects (see `bpt.ROLES`).
    sprites: Table
    #: The lattice: each pair of vertices is one line.
    line_vertices: Table
    #: The skin's texture, (side, side, 4). Frames of one revision share it, so it is read-only.
    skin: NDArray[np.uint8]

    @property
    def flashes(self) -> Table:
        """The sprites of mergers, supernovae and planetary nebulae."""
        return self._sprites_of("merger", "supernova", "planetary_nebula")

    @property
    def disks(self) -> Table:
        """The sprites of heavy bodies' disks."""
        return self._sprites_of("disk")

    def _sprites_of(self, *roles: str) -> Table:
        return self.sprites[np.isin(self.sprites["role"], ROLES.codes(roles))]

    def __repr__(self) -> str:
        return (
            f"<Frame: tick {self.info.tick}, {self.info.epoch}, {len(self.points)} points, "
            f"{len(self.sprites)} sprites, {len(self.line_vertices) // 2} lines>"
        )


class Mesh(NamedTuple):
    """The skin at full size: vertices row by row, and three indices for each triangle."""

    vertices: Table
    triangles: NDArray[np.uint32]


class Scene(Handle):
    """Captures a tick of any universe, then draws it without touching the universe.

    A method that takes `view` starts from the default `bpt.View`, then applies `view`, then the
    keywords. One that takes a `camera` leaves it as it was.
    """

    _rank = 0

    def __init__(self, *, threads: int = 0, max_lanes: int = 0) -> None:
        host = structs.Host(threads=threads, max_lanes=max_lanes)
        self._open(host, lib.scene_destroy, functools.partial(lib.scene_create, host))
        self._skins: dict[int, NDArray[np.uint8]] = {}

    @exclusive
    def capture(self, universe: Universe) -> None:
        """Copies what frames need from the universe's present tick."""
        instance("universe", universe, Universe)
        universe._call(functools.partial(lib.scene_capture, self._pointer))

    def _view(self, view: View | None, camera: Camera | None, settings: dict[str, Any]) -> View:
        view = view_of(view, **settings)
        return copy.copy(instance("camera", camera, Camera)).aim(self, view) if camera else view

    @exclusive
    def emit(
        self, /, view: View | None = None, *, camera: Camera | None = None, **settings: Any
    ) -> Frame:
        """A frame of the last capture. With a camera, its positions are less `info.origin`."""
        view = self._view(view, camera, settings)
        room = self._read(lib.scene_room, structs.Counts, view)
        arrays = {
            "points": np.empty(room.points, structs.Point.dtype),
            "sources": np.empty(room.points, structs.PointSource.dtype),
            "sprites": np.empty(room.sprites, structs.Sprite.dtype),
            "line_vertices": np.empty(room.line_vertices, structs.LineVertex.dtype),
        }
        addresses = {name: array.ctypes.data for name, array in arrays.items()}
        buffers = structs.Buffers(capacity=room, **addresses)
        info = self._read(lib.scene_emit, structs.Frame, view, buffers)
        written = {**info.written, "sources": info.written.points}
        filled = {name: array[: written[name]] for name, array in arrays.items()}
        return Frame(info=info, skin=self._skin(info.skin_revision), **filled)

    @exclusive
    def frame(self, /, universe: Universe, view: View | None = None, **settings: Any) -> Frame:
        """Captures, then emits."""
        self.capture(universe)
        return self.emit(view, **settings)

    def _skin(self, revision: int) -> NDArray[np.uint8]:
        if revision not in self._skins:
            side = self._call(lib.scene_skin_side)
            rgba = np.empty((side, side, 4), np.uint8)
            self._call(lib.scene_paint_skin, rgba, side * side)
            rgba.flags.writeable = False
            self._skins.clear()
            self._skins[revision] = rgba
        return self._skins[revision]

    def bake_skin(
        self, width: int = 2048, height: int = 1024, window: Sequence[float] = (0, 0, 1, 1)
    ) -> NDArray[np.uint8]:
        """The skin with its tiny stars, as an RGBA image of the window (u, v, width, height)."""
        width, height = sides(MAX_BAKE_SIDE, width=width, height=height)
        rectangle = structs.Window(**dict(zip(structs.Window.fields, window, strict=True)))
        rgba = np.empty((height, width, 4), np.uint8)
        self._call(lib.scene_bake_skin, rectangle, width, height, rgba)
        return rgba

    def mesh(self, columns: int = 192, rows: int = 96) -> Mesh:
        """The skin as `columns` by `rows` quads. Multiply it by a frame's `info.scale`."""
        columns, rows = sides(MAX_MESH_SIDE, columns=columns, rows=rows)
        vertices = np.empty((columns + 1) * (rows + 1), structs.Vertex.dtype)
        triangles = np.empty((2 * columns * rows, 3), np.uint32)
        self._call(lib.scene_mesh, columns, rows, vertices, triangles)
        return Mesh(vertices, triangles)

    def pick(
        self,
        origin: Sequence[float],
        direction: Sequence[float],
        reach: float = 2.0,
        view: View | None = None,
        **settings: Any,
    ) -> structs.Pick:
        """What lies within `reach` cells of where a ray lands; `NotFoundError` if it misses."""
        ray = structs.Ray(origin=origin, direction=direction, reach=reach)
        return self._read(lib.scene_pick, structs.Pick, view_of(view, **settings), ray)

    def locate(
        self, ring: float, tube: float, view: View | None = None, **settings: Any
    ) -> NDArray[np.float64]:
        """Where a place is drawn, as x, y and z."""
        position = np.empty(3)
        self._call(lib.scene_locate, view_of(view, **settings), *place(ring, tube), position)
        return position

    def galaxies(self, view: View | None = None, **settings: Any) -> Table:
        """Where each galaxy with stars is drawn, the brightest first."""
        return self._list(lib.scene_galaxies, structs.DrawnGalaxy, view_of(view, **settings))

    def notable_galaxies(self, count: int = 10, view: View | None = None) -> Table:
        """The brightest galaxy of each morphology, then the second brightest, and so on."""
        rows, written = (
            np.empty(unsigned("count", count), structs.DrawnGalaxy.dtype),
            ctypes.c_size_t(),
        )
        self._call(
            lib.scene_notable_galaxies, view_of(view), rows, len(rows), ctypes.byref(written)
        )
        return named(structs.DrawnGalaxy, rows[: written.value])

    def star(
        self, galaxy: int = NO_ID, star: int = 0, view: View | None = None, **settings: Any
    ) -> structs.Star:
        """A resolved star, by the `id` and `star` of its point's source. By default it is one that
        is worth a visit, in the brightest galaxy."""
        address = unsigned("galaxy", galaxy), unsigned("star", star, bits=64)
        return self._read(lib.scene_star, structs.Star, view_of(view, **settings), *address)

    @exclusive
    def target_at(
        self, x: float, y: float, camera: Camera, view: View | None = None, reach: float = 8
    ) -> str:
        """What is drawn within `reach` of a pixel, as `look_at` and `describe` take it."""
        pixel = real("x", x), real("y", y), real("reach", reach)
        aimed = self._view(view, camera, {})
        text = ctypes.create_string_buffer(POSE_TEXT_SIZE)
        lib.target_to_text(self._read(lib.scene_target_at, structs.Target, aimed, *pixel), text)
        return text.value.decode()

    @exclusive
    def describe(self, target: str, view: View | None = None) -> str:
        """What a target such as "galaxy:12" is, or what became of it, in a few lines."""
        parsed = structs.Target()
        lib.target_from_text(c_string("target", target), parsed)
        return written_text(lib.scene_describe, self._pointer, view_of(view), parsed)

    @property
    def stats(self) -> structs.Stats:
        """The universe's census at the capture."""
        return self._read(lib.scene_stats, structs.Stats)

    @property
    def scale(self) -> structs.Scale:
        """The captured universe's scale."""
        return self._read(lib.scene_scale, structs.Scale)

    @property
    def timings(self) -> structs.Timings:
        """The universe's timings at the capture."""
        return self._read(lib.scene_timings, structs.Timings)

    @exclusive
    def readouts(self) -> dict[str, str]:
        """The text of every readout at the capture, by name."""
        return {
            name: written_text(lib.scene_text, self._pointer, code)
            for code, name in enumerate(READOUTS)
        }

    @exclusive
    def __repr__(self) -> str:
        if self.closed:
            return "<Scene, closed>"
        if not self._call(lib.scene_skin_side):
            return "<Scene: nothing captured>"
        return f"<Scene: tick {self.stats.tick}, {self.stats.epoch}>"


def shape_atlas(side: int = 64) -> NDArray[np.float32]:
    """How each of `bpt.SHAPES` spreads its light, as `[shape, row, column]` from 0 to 1."""
    (side,) = sides(_MAX_TILE_SIDE, side=side)
    tiles = np.empty((len(SHAPES), side, side), np.float32)
    lib.shape_atlas(tiles, side)
    return tiles


def galaxy_text(galaxy: Mapping[str, Any] | np.void, star_mult: float) -> str:
    """The readout of a galaxy, from `galaxy_at` or a row of `galaxies()`."""
    record = structs.Galaxy(**columns_of(galaxy))
    return written_text(lib.galaxy_text, record, real("star_mult", star_mult))


def written_text(function: Any, *arguments: Any) -> str:
    """Calls a C function whose last parameter is the room for a readout."""
    text = ctypes.create_string_buffer(TEXT_SIZE)
    function(*arguments, text)
    return text.value.decode()
