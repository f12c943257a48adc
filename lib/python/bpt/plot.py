"""Matplotlib pictures of a universe.

Each function draws on `ax`, or on a new dark figure, and returns the axes.
"""

import contextlib
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np

from . import laws
from ._extras import extra
from ._scalars import unsigned
from ._sky import Array, Canvas
from .errors import ArgumentError
from .scene import Scene
from .universe import Universe

#: A `matplotlib.axes.Axes`. Matplotlib is imported only when a picture is drawn.
Axes: TypeAlias = Any

_NIGHT, _INK, _FAINT = "#000000", "#d5d9e6", "#7d849c"

#: The style of new figures, for `matplotlib.pyplot.style.use`.
STYLE = {
    "figure.facecolor": _NIGHT,
    "figure.dpi": 120,
    "axes.facecolor": _NIGHT,
    "axes.edgecolor": "#343a4f",
    "axes.labelcolor": _INK,
    "axes.prop_cycle": "cycler(color=['#ffb44f', '#6fb1ff', '#f070b0', '#6fe0c0', '#b79cff'])",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlepad": 12,
    "legend.frameon": False,
    "text.color": _INK,
    "xtick.color": _FAINT,
    "ytick.color": _FAINT,
}
_WEB_COLOURS = [_NIGHT, "#161b4a", "#53279a", "#c23f8f", "#ff8a4c", "#ffe29a", "#ffffff"]
_DENSITY_RANGE = (0.08, 40.0)
_KELVIN_TICKS = [2000, 3000, 5000, 10000, 20000, 40000]
_HR_KELVIN = (50000.0, 1500.0)
_HR_SUNS = (1e-5, 1e6)
_HR_LABELS = {"giant": "giants", "supergiant": "supergiants", "white_dwarf": "white dwarfs"}
# Blackbody colours are pale; this power deepens them enough to tell apart.
_COLOUR_DEPTH = 1.8


@contextlib.contextmanager
def _drawing(ax: Axes, inches: tuple[float, float]) -> Iterator[Axes]:
    """The caller's axes in the caller's style, or new ones in ours."""
    if ax is not None:
        yield ax
        return
    pyplot = extra("matplotlib.pyplot", "matplotlib")
    with pyplot.rc_context(STYLE):
        yield pyplot.subplots(figsize=inches, layout="constrained")[1]


def _title(subject: str, universe: Universe) -> str:
    config, age_gyr = universe.config, universe.stats.age_gyr
    return f"{subject} · level {config.level}, seed {config.seed}, {age_gyr:.1f} Gyr"


def sky(
    universe: Universe,
    ax: Axes = None,
    *,
    size: tuple[int, int] = (1200, 900),
    azimuth: float = 0.0,
    elevation: float = 35.0,
    exposure: float = 1.0,
    **view: Any,
) -> Axes:
    """The universe as the scene shows it, in any epoch.

    `size` is in pixels and the camera's angles in degrees. The other keywords are those of
    `bpt.View`, such as `colour_by="kind"`.
    """
    width, height = (unsigned("size", side) for side in size)
    if not width * height:
        raise ArgumentError(f"size must be at least 1 by 1 pixels, not {size}")
    with Scene() as scene, _drawing(ax, (8, 0.4 + 8 * height / width)) as axes:
        canvas = Canvas(scene.frame(universe, **view), (width, height), azimuth, elevation)
        canvas.draw_skin(scene)
        canvas.draw_lines()
        canvas.draw_points()
        canvas.draw_sprites()
        axes.imshow(canvas.image(exposure))
        axes.set_axis_off()
        axes.set_title(scene.readouts()["epoch"])
        return axes


def _smoothed(grid: Array, sigma: float) -> Array:
    """A Gaussian blur of a periodic grid, `sigma` cells wide."""
    down, across = np.fft.fftfreq(grid.shape[0], d=1), np.fft.rfftfreq(grid.shape[1], d=1)
    window = np.exp(-2 * (np.pi * sigma) ** 2 * np.add.outer(down**2, across**2))
    return np.fft.irfft2(np.fft.rfft2(grid) * window, grid.shape)


def density(universe: Universe, ax: Axes = None, *, smoothing: float = 0.8) -> Axes:
    """The cosmic web on the unrolled skin, in equal areas, blurred over `smoothing` cells."""
    colors = extra("matplotlib.colors", "matplotlib")
    grid = _smoothed(universe.density(), smoothing)
    with _drawing(ax, (7.6, 6.8)) as axes:
        image = axes.imshow(
            np.maximum(grid, _DENSITY_RANGE[0]),
            cmap=colors.LinearSegmentedColormap.from_list("web", _WEB_COLOURS),
            norm=colors.LogNorm(*_DENSITY_RANGE),
            extent=(0, 1, 0, 1),
            origin="lower",
            interpolation="bicubic",
        )
        axes.set(xlabel="round the ring (turns)", ylabel="round the tube (share of the area)")
        axes.set_title(_title("Density", universe))
        bar = axes.figure.colorbar(image, ax=axes, shrink=0.6, ticks=[0.1, 1, 10], format="%g")
        bar.set_label("mass for each cell")
        bar.outline.set_visible(False)
        return axes


def star_formation(universe: Universe, ax: Axes = None, *, bins: int = 32, **line: Any) -> Axes:
    """The star-formation rate through the life so far, in `bins` for the whole life.

    The other keywords, such as `label` and `color`, go to the line, to compare runs on one axes.
    """
    history, scale = universe.history(), universe.scale
    ticks_per_bin = max(1, round(scale.life_ticks / max(1, unsigned("bins", bins))))
    place = np.arange(len(history)) // ticks_per_bin
    ticks = np.bincount(place)
    ages_gyr = np.bincount(place, history["age_gyr"]) / ticks - scale.gyr_per_tick / 2
    rates = np.bincount(place, history["suns_formed"]) / (ticks * scale.gyr_per_tick)
    with _drawing(ax, (8, 4.5)) as axes:
        (curve,) = axes.plot(ages_gyr, rates, **line)
        axes.fill_between(ages_gyr, rates, color=curve.get_color(), alpha=0.1, linewidth=0)
        axes.set(xlabel="Gyr since the Physical Nova", ylabel="drawn Suns formed each Gyr")
        axes.set_xlim(0, scale.life_ticks * scale.gyr_per_tick)
        axes.set_ylim(0, None, auto=True)
        axes.set_title(_title("Star formation", universe))
        return axes


def hr_diagram(universe: Universe, ax: Axes = None, *, jitter: float = 0.015) -> Axes:
    """The Hertzsprung-Russell diagram: a dot for each lot, in its blackbody's colour.

    Like stars would hide each other, so dots are scattered by `jitter` dex in temperature, and
    by the same factor to the fourth power in luminosity. The coolest brown dwarfs are left out.
    """
    lots = universe.lots()
    lots = lots[(lots["temperature"] > _HR_KELVIN[1]) & (lots["kind"] != "neutron_star")]
    scatter = 10 ** np.random.default_rng(0).normal(0, jitter, (2, len(lots)))
    kelvin, suns = lots["temperature"] * scatter[0], lots["luminosity"] * scatter[1] ** 4
    colours = laws.blackbody(lots["temperature"]) ** _COLOUR_DEPTH
    areas = 4 * np.maximum(lots["luminosity"], 0.01) ** 0.3
    with _drawing(ax, (7, 7)) as axes:
        axes.set(xscale="log", yscale="log", xlabel="temperature (K)", ylabel="luminosity (Suns)")
        _draw_hr_guides(axes)
        axes.scatter(kelvin, suns, areas, colours, alpha=0.7, linewidths=0, rasterized=True)
        for kind, label in _HR_LABELS.items():
            if (alike := lots["kind"] == kind).any():
                _label(axes, label, np.median(kelvin[alike]), np.median(suns[alike]))
        axes.set_xticks(_KELVIN_TICKS, [f"{tick:,}" for tick in _KELVIN_TICKS])
        axes.set_xlim(kelvin.max(initial=_HR_KELVIN[0]), _HR_KELVIN[1])
        axes.set_ylim(_HR_SUNS[0], suns.max(initial=_HR_SUNS[1]))
        axes.minorticks_off()
        axes.set_title(_title("Stars", universe))
        if jitter:
            note = f"dots jittered by {jitter:g} dex"
            axes.text(0.02, 0.02, note, color=_FAINT, size="small", transform=axes.transAxes)
        return axes


def _draw_hr_guides(axes: Axes) -> None:
    """The main sequence, with each class's letter beside its stretch."""
    masses = np.geomspace(0.08, 50, 200)
    axes.plot(*laws.main_sequence(masses), color=_FAINT, linewidth=0.5, zorder=0)
    classes = laws.spectral_class(masses)
    for letter in np.unique(classes):
        kelvin, suns = laws.main_sequence(np.median(masses[classes == letter]))
        colour = laws.blackbody(kelvin) ** _COLOUR_DEPTH
        _label(axes, letter, kelvin, suns, color=colour, weight="bold")


def _label(axes: Axes, text: str, kelvin: Any, suns: Any, **style: Any) -> None:
    style = {"color": _FAINT} | style
    axes.annotate(text, (kelvin, suns), (20, 6), textcoords="offset points", **style)
