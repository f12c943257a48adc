"""Pictures of one galaxy, which is the brightest unless `id` names one, and of them all."""

from collections import defaultdict
from typing import Any

import numpy as np

from .._abi.enums import MORPHOLOGIES
from .._extras import extra
from .._scalars import unsigned
from ..camera import Camera
from ..errors import NotFoundError
from ..scene import Scene
from ..universe import Universe
from .style import INK, Axes, drawing, title
from .web import sky

# A branch of the merger tree is this many points wide when it holds all the galaxy's stars.
_TRUNK_POINTS = 16
_THREAD_POINTS = 0.4
_BEND_GYR = 0.35
_MAJOR_RATIO = 0.3


def _chosen(universe: Universe, id: int | None) -> Any:
    if id is not None:
        return universe.galaxy(id)
    with Scene() as scene:
        scene.capture(universe)
        drawn = scene.galaxies()
    if not len(drawn):
        raise NotFoundError("no galaxy has stars at this tick")
    return universe.galaxy(drawn["id"][0])


def _name(galaxy: Any) -> str:
    return f"{galaxy.morphology} galaxy {galaxy.well}"


def galaxy(
    universe: Universe,
    id: int | None = None,
    ax: Axes = None,
    *,
    size: tuple[int, int] = (1200, 900),
    zoom: float | None = None,
    **options: Any,
) -> Axes:
    """A galaxy as `bpt.render` draws it. The other keywords are those of `sky`."""
    chosen = _chosen(universe, id)
    camera = Camera(f"galaxy:{chosen.well}", zoom, size)
    with drawing(ax, (8, 0.4 + 8 * size[1] / size[0])) as axes:
        sky(universe, axes, camera=camera, **options)
        axes.set_title(title(_name(chosen).capitalize(), universe))
        return axes


def galaxy_history(universe: Universe, id: int | None = None, ax: Axes = None) -> Axes:
    """When a galaxy's stars were born: in itself, and in the galaxies that it has taken in."""
    chosen = _chosen(universe, id)
    history, scale = universe.galaxy_history(chosen.well), universe.scale
    edges = np.append(history["from_gyr"][:1], history["to_gyr"])
    own = history["suns_formed"] / np.diff(edges)
    whole = own + history["suns_accreted"] / np.diff(edges)
    with drawing(ax, (8, 4.5)) as axes:
        axes.stairs(own, edges, fill=True, label="in the galaxy itself")
        axes.stairs(whole, edges, baseline=own, fill=True, label="in those that it took in")
        axes.margins(y=0.2)
        axes.set(xlabel="Gyr since the Physical Nova", ylabel="drawn Suns formed each Gyr")
        axes.set_xlim(0, scale.life_ticks * scale.gyr_per_tick)
        axes.set_title(title(f"The stars of {_name(chosen)}", universe))
        axes.legend()
        return axes


def _branches(root: int, mergers: Any) -> list[tuple[int, Any]]:
    """A galaxy and all that went into it, each with its merger, in an order in which no branch
    crosses another: the earlier that one joined, the nearer it lies."""
    joined = defaultdict(list)
    for merger in mergers:
        joined[int(merger["into"])].append(merger)
    branches, waiting = [], [(root, None)]
    while waiting:
        branches.append(waiting.pop())
        waiting += [(int(merger["id"]), merger) for merger in reversed(joined[branches[-1][0]])]
    return branches


def merger_tree(universe: Universe, id: int | None = None, ax: Axes = None) -> Axes:
    """The galaxies that made a galaxy. A branch's width is the root of the stars that it formed
    itself up to then, and a dot marks a merger at a ratio of 0.3 or more."""
    chosen, scale = _chosen(universe, id), universe.scale
    born, now = universe.milestones["physical_nova"], universe.stats.age_gyr
    branches = _branches(chosen.well, universe.galaxy_mergers())
    row_of = {galaxy_id: row for row, (galaxy_id, _) in enumerate(branches)}
    with drawing(ax, (8, 4.5)) as axes:
        for row, (galaxy_id, merger) in enumerate(branches):
            history = universe.galaxy_history(galaxy_id)
            end = now if merger is None else (int(merger["tick"]) - born) * scale.gyr_per_tick
            ages = np.linspace(0, end, 200)
            formed = np.interp(ages, history["to_gyr"], np.cumsum(history["suns_formed"]), left=0)
            bend = np.clip((ages - end) / _BEND_GYR + 1, 0, 1)
            into = row if merger is None else row_of[int(merger["into"])]
            rows = row + (into - row) * bend * bend * (3 - 2 * bend)
            widths = _TRUNK_POINTS * np.sqrt(formed / (chosen.suns_formed or 1))
            _draw_branch(axes, ages, rows, widths, "C0" if merger is None else "C1")
            if merger is not None and merger["mass_ratio"] >= _MAJOR_RATIO:
                axes.plot(end, into, "o", color=INK, markersize=5, zorder=4)
        axes.set_yticks(range(len(branches)), [str(galaxy_id) for galaxy_id in row_of])
        axes.set(xlabel="Gyr since the Physical Nova", ylabel="galaxy")
        axes.set(xlim=(0, now), ylim=(len(branches) - 0.4, -0.6))
        axes.set_title(title(f"The mergers of {_name(chosen)}", universe))
        return axes


def _draw_branch(axes: Axes, ages: Any, rows: Any, widths: Any, colour: str) -> None:
    points = np.column_stack([ages, rows])
    lines = extra("matplotlib.collections", "matplotlib").LineCollection(
        np.stack([points[:-1], points[1:]], axis=1),
        linewidths=np.maximum(widths[1:], _THREAD_POINTS),
        colors=colour,
        capstyle="round",
        zorder=3 if colour == "C0" else 2,
    )
    axes.add_collection(lines)


def mass_function(universe: Universe, ax: Axes = None, *, bins: int = 14) -> Axes:
    """How many galaxies there are of each mass of stars, by morphology."""
    galaxies, scale = universe.galaxies(), universe.scale
    galaxies = galaxies[galaxies["star_mass"] > 0]
    suns = galaxies["star_mass"] / scale.cells_per_sun
    least, most = (suns.min() / 1.01, suns.max() * 1.01) if len(suns) else (1, 10)
    edges = np.geomspace(least, most, max(1, unsigned("bins", bins)) + 1)
    by_shape = [suns[galaxies["morphology"] == shape] for shape in MORPHOLOGIES]
    with drawing(ax, (8, 4.5)) as axes:
        axes.hist(by_shape, edges, stacked=True, label=MORPHOLOGIES, rwidth=0.92)
        axes.set(xscale="log", xlabel="stars and remnants (drawn Suns)", ylabel="galaxies")
        axes.set_title(title("Galaxies", universe))
        axes.legend()
        return axes
