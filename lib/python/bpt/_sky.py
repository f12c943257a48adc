"""Draws a scene's frame into an image with NumPy, as scene_frame.h tells any host to."""

import functools
from typing import Any, TypeAlias

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from ._abi.constants import OUTER_RADIUS
from ._arrays import Table
from .scene import Frame, Scene, shape_atlas

Array: TypeAlias = NDArray[Any]

_MARGIN = 1.04
_LEAST_HEIGHT = 0.75
_LEAST_POINT_PIXELS = 3
_SPRITE_TILE_SIDE = 128
_VERTEX_SPACING_PIXELS = 1.5
_MESH_SIDES = (16, 2560)
# In the skin's scale: points this little behind the nearest surface still lie on its near side.
_DEPTH_SLACK = 0.06
_PIXELS_PER_BATCH = 1 << 22
_LINE_PICTURE_HEIGHT = 1000
_GAMMA = 2.2

_atlas = functools.lru_cache(maxsize=64)(shape_atlas)


def _columns(table: Table, names: str) -> Array:
    return np.stack([table[name] for name in names.split()], axis=-1)


def _apparent_height(frame: Frame, down: Array) -> float:
    """The share of the frame's sphere that its points and lines fill from top to bottom."""
    heights = [
        np.abs(_columns(items, "x y z") @ down) for items in (frame.points, frame.line_vertices)
    ]
    return float(
        np.clip(np.concatenate(heights).max(initial=0) / frame.info.radius, _LEAST_HEIGHT, 1)
    )


class Canvas:
    """Linear light and the skin's depth, seen from far away."""

    def __init__(
        self, frame: Frame, size: tuple[int, int], azimuth: float, elevation: float
    ) -> None:
        self.frame = frame
        self.width, self.height = size
        turn, tilt = np.radians([azimuth, elevation])
        right = np.array([np.cos(turn), 0, -np.sin(turn)])
        to_eye = np.array([np.sin(turn) * np.cos(tilt), np.sin(tilt), np.cos(turn) * np.cos(tilt)])
        #: From the scene to (rightward, downward, toward the eye).
        self.axes = np.stack([right, np.cross(right, to_eye), to_eye], axis=1).astype(np.float32)
        self.zoom = min(self.width, self.height / _apparent_height(frame, self.axes[:, 1]))
        self.zoom /= 2 * _MARGIN * frame.info.radius
        self.slack = _DEPTH_SLACK * frame.info.scale
        self.light = np.zeros((self.height * self.width, 3), np.float32)
        self.depth = np.full(self.height * self.width, -np.inf, np.float32)

    def project(self, positions: Array) -> tuple[Array, Array, Array]:
        """The column, the row and the nearness of each position."""
        across, down, near = np.moveaxis(positions @ self.axes, -1, 0)
        return across * self.zoom + self.width / 2, down * self.zoom + self.height / 2, near

    def pixels(self, columns: Array, rows: Array) -> tuple[Array, Array]:
        """The pixel at each place, and whether it is in the picture."""
        columns, rows = np.floor(columns).astype(np.intp), np.floor(rows).astype(np.intp)
        inside = (columns >= 0) & (columns < self.width) & (rows >= 0) & (rows < self.height)
        return np.where(inside, rows * self.width + columns, 0), inside

    def veiled(self, items: Table, positions: Array) -> Array:
        """The items' colours, dimmed where the skin lies in front of them."""
        columns, rows, near = self.project(positions)
        pixels, inside = self.pixels(columns, rows)
        behind = inside & (near < self.depth[pixels] - self.slack)
        through = 1 - self.frame.info.skin_opacity * behind
        return np.asarray(_columns(items, "red green blue") * through[..., np.newaxis])

    def add(self, columns: Array, rows: Array, weights: Array, colours: Array) -> None:
        """Adds each colour at a row of places, times a weight for each place."""
        pixels, inside = self.pixels(columns, rows)
        for channel in range(3):
            light = weights * inside * colours[:, channel, np.newaxis]
            self.light[:, channel] += np.bincount(pixels.ravel(), light.ravel(), len(self.light))

    def _nearest_vertices(self, vertices: Table, gap: int) -> Array:
        """The vertex that each pixel shows, or -1, where they lie under `gap` pixels apart."""
        positions = _columns(vertices, "x y z") * np.float32(self.frame.info.scale)
        columns, rows, near = self.project(positions)
        pixels, inside = self.pixels(columns, rows)
        order = np.flatnonzero(inside)[np.argsort(near[inside])]
        # Of the ranks written to one pixel the last stays, and that is the nearest.
        ranks = np.full(len(self.depth), -1)
        ranks[pixels[order]] = np.arange(len(order))
        padded = np.pad(ranks.reshape(self.height, self.width), (0, gap - 1), constant_values=-1)
        around = sliding_window_view(padded, (gap, gap)).max(axis=(2, 3)).ravel()
        # A pixel that fell between the near side's vertices takes a neighbour's.
        depths = np.append(near[order], -np.inf)
        ranks = np.where(depths[ranks] < depths[around] - self.slack, around, ranks)
        self.depth = depths[ranks]
        return np.asarray(np.append(order, -1)[ranks])

    def draw_skin(self, scene: Scene) -> None:
        """Draws the skin as the vertices of a mesh that is nearly as fine as the pixels."""
        info = self.frame.info
        girth = 2 * np.pi * OUTER_RADIUS * info.scale * self.zoom
        side = int(np.clip(girth / _VERTEX_SPACING_PIXELS, *_MESH_SIDES))
        vertices = scene.mesh(side, side // 2).vertices
        nearest = self._nearest_vertices(vertices, gap=2 + int(girth / side))
        seen = nearest >= 0
        vertices, texture = vertices[nearest[seen]], scene.bake_skin()
        height, width, _ = texture.shape
        texels = texture[
            (vertices["v"] * height).astype(np.intp) % height,
            (vertices["u"] * width).astype(np.intp) % width,
        ]
        grazing = 1 - np.abs(vertices["normal"] @ self.axes[:, 2:])
        glow = (texels[:, :3] / 255) ** _GAMMA * info.skin_gain
        self.light[seen] = glow + grazing**3 * info.skin_rim

    def draw_points(self) -> None:
        """Stamps all the points of one shape and one width in pixels together."""
        points = self.frame.points
        positions = _columns(points, "x y z")
        columns, rows, _ = self.project(positions)
        true_sides = points["size"] * self.zoom
        sides = np.clip(true_sides // 2 * 2 + 1, _LEAST_POINT_PIXELS, 255).astype(np.intp)
        colours = self.veiled(points, positions) * ((true_sides / sides) ** 2)[:, np.newaxis]
        for side, shape in np.unique(np.stack([sides, points["shape"]], axis=1), axis=0):
            down, across = np.indices((side, side)).reshape(2, -1) - side // 2
            tile = _atlas(int(side))[shape].ravel()
            alike = np.flatnonzero((sides == side) & (points["shape"] == shape))
            for batch in np.array_split(alike, 1 + len(alike) * tile.size // _PIXELS_PER_BATCH):
                at = batch[:, np.newaxis]
                self.add(columns[at] + across, rows[at] + down, tile, colours[batch])

    def draw_sprites(self) -> None:
        """Maps the pixels round each sprite back into its tile."""
        sprites = self.frame.sprites
        positions = _columns(sprites, "x y z")
        columns, rows, _ = self.project(positions)
        picture = self.light.reshape(self.height, self.width, 3)
        colours = self.veiled(sprites, positions)
        for sprite, column, row, colour in zip(sprites, columns, rows, colours, strict=True):
            plane = np.stack([sprite["across"], sprite["along"]])
            edges = plane @ self.axes[:, :2] if plane.any() else np.eye(2)
            edges = edges * sprite["size"] * self.zoom
            if abs(np.linalg.det(edges)) < 1:
                continue
            reach = np.abs(edges).sum(axis=0) / 2
            across = np.flatnonzero(np.abs(np.arange(self.width) + 0.5 - column) < reach[0])
            down = np.flatnonzero(np.abs(np.arange(self.height) + 0.5 - row) < reach[1])
            offsets = np.stack(np.meshgrid(across + 0.5 - column, down + 0.5 - row), axis=-1)
            texels = (offsets @ np.linalg.inv(edges) + 0.5) * _SPRITE_TILE_SIDE
            u, v = np.moveaxis(np.clip(texels, 0, _SPRITE_TILE_SIDE - 1).astype(np.intp), -1, 0)
            tile = _atlas(_SPRITE_TILE_SIDE)[sprite["shape"]]
            picture[np.ix_(down, across)] += tile[v, u, np.newaxis] * colour

    def draw_lines(self) -> None:
        """Draws each line as a row of dots, less than a pixel apart."""
        ends = self.frame.line_vertices
        positions = _columns(ends, "x y z")
        columns, rows, _ = (each.reshape(-1, 2) for each in self.project(positions))
        lengths = np.hypot(np.diff(columns), np.diff(rows))
        dots = 1 + int(lengths.max(initial=0))
        along = (np.arange(dots) + 0.5) / dots
        blend = np.stack([1 - along, along])
        colours = self.veiled(ends, positions).reshape(-1, 2, 3).mean(axis=1)
        weights = lengths / dots * self.height / _LINE_PICTURE_HEIGHT
        self.add(columns @ blend, rows @ blend, weights, colours)

    def image(self, exposure: float) -> Array:
        """The light, tone-mapped for a screen."""
        toned = -np.expm1(-exposure * self.light.reshape(self.height, self.width, 3))
        return np.asarray(np.clip(toned, 0, 1) ** (1 / _GAMMA))
