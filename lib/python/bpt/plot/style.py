"""The look of new figures."""

import contextlib
from collections.abc import Iterator
from typing import Any, TypeAlias

from .._extras import extra
from ..universe import Universe

#: A `matplotlib.axes.Axes`. Matplotlib is imported only when a picture is drawn.
Axes: TypeAlias = Any

NIGHT, INK, FAINT = "#000000", "#d5d9e6", "#7d849c"

#: The style of new figures, for `matplotlib.pyplot.style.use`.
STYLE = {
    "figure.facecolor": NIGHT,
    "figure.dpi": 120,
    "axes.facecolor": NIGHT,
    "axes.edgecolor": "#343a4f",
    "axes.labelcolor": INK,
    "axes.prop_cycle": "cycler(color=['#ffb44f', '#6fb1ff', '#f070b0', '#6fe0c0', '#b79cff'])",
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlepad": 12,
    "legend.frameon": False,
    "text.color": INK,
    "xtick.color": FAINT,
    "ytick.color": FAINT,
}


@contextlib.contextmanager
def drawing(ax: Axes, inches: tuple[float, float]) -> Iterator[Axes]:
    """The caller's axes in the caller's style, or new ones in ours."""
    if ax is not None:
        yield ax
        return
    pyplot = extra("matplotlib.pyplot", "matplotlib")
    # This starts the backend. A notebook's sets up the showing of figures, which a context undoes.
    pyplot.draw_if_interactive()
    with pyplot.rc_context(STYLE):
        yield pyplot.subplots(figsize=inches, layout="constrained")[1]


def title(subject: str, universe: Universe) -> str:
    config, age_gyr = universe.config, universe.stats.age_gyr
    return f"{subject} · level {config.level}, seed {config.seed}, {age_gyr:.1f} Gyr"
