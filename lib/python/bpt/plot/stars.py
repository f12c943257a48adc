"""Pictures of the stars."""

from typing import Any

import numpy as np

from .. import laws
from .._scalars import unsigned
from ..universe import Universe
from .style import FAINT, Axes, drawing, title

_KELVIN_TICKS = [2000, 3000, 5000, 10000, 20000, 40000]
_HR_KELVIN = (50000.0, 1500.0)
_HR_SUNS = (1e-5, 1e6)
_HR_LABELS = {"giant": "giants", "supergiant": "supergiants", "white_dwarf": "white dwarfs"}
# Blackbody colours are pale; this power deepens them enough to tell apart.
_COLOUR_DEPTH = 1.8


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
    with drawing(ax, (8, 4.5)) as axes:
        (curve,) = axes.plot(ages_gyr, rates, **line)
        axes.fill_between(ages_gyr, rates, color=curve.get_color(), alpha=0.1, linewidth=0)
        axes.set(xlabel="Gyr since the Physical Nova", ylabel="drawn Suns formed each Gyr")
        axes.set_xlim(0, scale.life_ticks * scale.gyr_per_tick)
        axes.set_ylim(0, None, auto=True)
        axes.set_title(title("Star formation", universe))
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
    with drawing(ax, (7, 7)) as axes:
        axes.set(xscale="log", yscale="log", xlabel="temperature (K)", ylabel="luminosity (Suns)")
        _draw_hr_guides(axes)
        axes.scatter(kelvin, suns, areas, colours, alpha=0.7, linewidths=0, rasterized=True)
        for kind, label in _HR_LABELS.items():
            if (alike := lots["kind"] == kind).any():
                _label(axes, label, *_brighter_part(kelvin[alike], suns[alike]))
        axes.set_xticks(_KELVIN_TICKS, [f"{tick:,}" for tick in _KELVIN_TICKS])
        axes.set_xlim(kelvin.max(initial=_HR_KELVIN[0]), _HR_KELVIN[1])
        axes.set_ylim(_HR_SUNS[0], suns.max(initial=_HR_SUNS[1]))
        axes.minorticks_off()
        axes.set_title(title("Stars", universe))
        if jitter:
            note = f"dots jittered by {jitter:g} dex"
            axes.text(0.02, 0.02, note, color=FAINT, size="small", transform=axes.transAxes)
        return axes


def _brighter_part(kelvin: Any, suns: Any) -> tuple[Any, Any]:
    """A place among the brightest of a kind, where its label has room."""
    brighter = suns >= np.quantile(suns, 0.9)
    return np.median(kelvin[brighter]), np.median(suns[brighter])


def _draw_hr_guides(axes: Axes) -> None:
    """The main sequence, with each class's letter beside its stretch."""
    masses = np.geomspace(0.08, 50, 200)
    axes.plot(*laws.main_sequence(masses), color=FAINT, linewidth=0.5, zorder=0)
    classes = laws.spectral_class(masses)
    for letter in np.unique(classes):
        kelvin, suns = laws.main_sequence(np.median(masses[classes == letter]))
        colour = laws.blackbody(kelvin) ** _COLOUR_DEPTH
        _label(axes, letter, kelvin, suns, color=colour, weight="bold")


def _label(axes: Axes, text: str, kelvin: Any, suns: Any, **style: Any) -> None:
    style = {"color": FAINT} | style
    axes.annotate(text, (kelvin, suns), (20, 6), textcoords="offset points", **style)
