"""Pictures of the whole universe."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._extras import extra
from .._scalars import real
from ..camera import Camera
from ..errors import ArgumentError
from ..renderer import render
from ..scene import Scene
from ..universe import Universe
from .style import NIGHT, Axes, drawing, title

_WEB_COLOURS = [NIGHT, "#161b4a", "#53279a", "#c23f8f", "#ff8a4c", "#ffe29a", "#ffffff"]
_DENSITY_RANGE = (0.08, 40.0)


def sky(
    universe: Universe,
    ax: Axes = None,
    *,
    size: tuple[int, int] = (1200, 900),
    azimuth: float = 0.0,
    elevation: float = 35.0,
    exposure: float = 1.0,
    camera: Camera | None = None,
    **view: Any,
) -> Axes:
    """The universe as `bpt.render` draws it, in any epoch.

    `size` in pixels and the angles in degrees make the camera, unless one is given. `exposure`
    multiplies the light. The other keywords are those of `bpt.View`, such as `colour_by="kind"`.
    """
    if not real("exposure", exposure) > 0:
        raise ArgumentError(f"exposure must be above 0, not {exposure}")
    camera = camera or Camera(size=size, azimuth=azimuth, elevation=elevation)
    width, height = camera.size
    with Scene() as scene, drawing(ax, (8, 0.4 + 8 * height / width)) as axes:
        scene.capture(universe)
        axes.imshow(render(scene, camera, exposure=math.log2(exposure), **view))
        axes.set_axis_off()
        axes.set_title(scene.readouts()["epoch"])
        return axes


def _smoothed(grid: NDArray[Any], sigma: float) -> NDArray[Any]:
    """A Gaussian blur of a periodic grid, `sigma` cells wide."""
    down, across = np.fft.fftfreq(grid.shape[0], d=1), np.fft.rfftfreq(grid.shape[1], d=1)
    window = np.exp(-2 * (np.pi * sigma) ** 2 * np.add.outer(down**2, across**2))
    return np.fft.irfft2(np.fft.rfft2(grid) * window, grid.shape)


def density(universe: Universe, ax: Axes = None, *, smoothing: float = 0.8) -> Axes:
    """The cosmic web on the unrolled skin, in equal areas, blurred over `smoothing` cells."""
    colors = extra("matplotlib.colors", "matplotlib")
    grid = _smoothed(universe.density(), smoothing)
    with drawing(ax, (7.6, 6.8)) as axes:
        image = axes.imshow(
            np.maximum(grid, _DENSITY_RANGE[0]),
            cmap=colors.LinearSegmentedColormap.from_list("web", _WEB_COLOURS),
            norm=colors.LogNorm(*_DENSITY_RANGE),
            extent=(0, 1, 0, 1),
            origin="lower",
            interpolation="bicubic",
        )
        axes.set(xlabel="round the ring (turns)", ylabel="round the tube (share of the area)")
        axes.set_title(title("Density", universe))
        bar = axes.figure.colorbar(image, ax=axes, shrink=0.6, ticks=[0.1, 1, 10], format="%g")
        bar.set_label("mass for each cell")
        bar.outline.set_visible(False)
        return axes
