"""Plots the galaxies' mass function and scaling relations beside published ones.

Usage: plot_galaxies.py OUT.png. It also prints the figures that compare them.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import NDArray

import bpt
import bpt.plot

Array = NDArray[np.float64]

SEEDS = range(101, 111)
AGE_GYR = 11.0
SOLAR_METALS = 0.0134
FEWEST_STARS = 3
LOG_SUNS = np.linspace(8, 12, 401)


def baldry(log_suns: Array) -> Array:
    """Baldry et al. (2012): galaxies in a cubic Mpc, for each decade of stellar mass."""
    x = 10 ** (log_suns - 10.66)
    return np.log(10) * np.exp(-x) * (3.96e-3 * x**0.65 + 0.79e-3 * x**-0.47)


def median_by_mass(log_suns: Array, counts: Array) -> float:
    """Half of all stars are in galaxies lighter than this. The masses must be in order."""
    so_far = np.cumsum(counts * 10**log_suns)
    return float(np.interp(so_far[-1] / 2, so_far, log_suns))


def simulated() -> dict[str, Array]:
    """Every seed's galaxies at the end of the life, lightest first, in drawn Suns."""
    tables = []
    for seed in SEEDS:
        with bpt.Universe(seed=seed) as universe:
            universe.run("final_well")
            galaxies = universe.galaxies()
            tables.append(galaxies[galaxies["stars"] >= FEWEST_STARS])
            cells_per_sun = universe.scale.cells_per_sun
    every = np.sort(np.concatenate(tables), order="star_mass")
    return {
        "stars": every["star_mass"] / cells_per_sun,
        "well": every["well_suns"],
        "metals": every["metals"] / SOLAR_METALS,
        "rate": every["formation_rate"] / 1e9,
    }


def plot_mass_function(axes: Axes, log_suns: Array) -> None:
    """Both curves hold the same mass of stars."""
    counts, edges = np.histogram(log_suns, np.arange(8, 12.01, 0.2))
    observed = baldry(LOG_SUNS)
    density = np.sum(observed * 10**LOG_SUNS) * (LOG_SUNS[1] - LOG_SUNS[0])
    axes.stairs(counts / np.diff(edges) * density / np.sum(10**log_suns), edges, label="libbpt")
    axes.plot(LOG_SUNS, observed, "w--", label="Baldry et al. (2012)")
    axes.set(yscale="log", ylim=(1e-5, 0.1), ylabel="Galaxies a Mpc³ a decade")


def plot_relation(
    axes: Axes, what: str, log_suns: Array, values: Array, published: dict[str, Array]
) -> None:
    """Prints the slope, and the value at the median mass, of the points and of each line."""
    middle = np.median(log_suns)
    axes.scatter(log_suns, values, s=3, alpha=0.5, linewidths=0, label="libbpt")
    fits = {"libbpt": np.polyfit(log_suns, values, 1)}
    for (name, line), dashes in zip(published.items(), ("w--", "w:"), strict=False):
        axes.plot(LOG_SUNS, line, dashes, label=name)
        fits[name] = np.polyfit(LOG_SUNS, line, 1)
    axes.set(ylabel=what)
    for name, fit in fits.items():
        print(f"{what}, {name}: slope {fit[0]:.2f}; {np.polyval(fit, middle):.2f} at {middle:.1f}")


def main(path: str) -> None:
    galaxies = simulated()
    drawn = np.log10(galaxies["stars"])
    shift = median_by_mass(LOG_SUNS, baldry(LOG_SUNS)) - median_by_mass(drawn, np.ones_like(drawn))
    log_suns = drawn + shift
    low, high = np.percentile(log_suns, [5, 95])
    print(f"{len(drawn)} galaxies, times 10^{shift:.2f}; nine tenths from {low:.1f} to {high:.1f}")

    plt.style.use(bpt.plot.STYLE)
    figure, grid = plt.subplots(2, 2, figsize=(9, 6.8), sharex=True, layout="constrained")
    plot_mass_function(grid[0, 0], log_suns)
    plot_relation(
        grid[0, 1],
        "log well mass (Suns)",
        log_suns,
        np.log10(galaxies["well"]) + shift,
        {
            "Reines & Volonteri (2015), ellipticals": 8.95 + 1.40 * (LOG_SUNS - 11),
            "The same, active galaxies": 7.45 + 1.05 * (LOG_SUNS - 11),
        },
    )
    enriched = galaxies["metals"] > 0
    plot_relation(
        grid[1, 0],
        "log metals of the stars (solar)",
        log_suns[enriched],
        np.log10(galaxies["metals"][enriched]),
        {"Kirby et al. (2013), extended": -1.69 + 0.30 * (LOG_SUNS - 6)},
    )
    forming = galaxies["rate"] > 1e-11 * galaxies["stars"]
    print(f"{forming.mean():.0%} would double their stars within 100 Gyr, and are plotted")
    plot_relation(
        grid[1, 1],
        "log star formation (Suns a year)",
        log_suns[forming],
        np.log10(galaxies["rate"][forming]) + shift,
        {"Speagle et al. (2014)": (0.84 - 0.026 * AGE_GYR) * LOG_SUNS - (6.51 - 0.11 * AGE_GYR)},
    )
    for axes in grid.flat:
        axes.legend(fontsize="small")
    for axes in grid[1]:
        axes.set(xlabel="log stellar mass (Suns, rescaled)", xlim=(8, 12))
    figure.suptitle(f"Galaxies at the end of the default life, {len(SEEDS)} seeds")
    figure.savefig(path)
    print(f"Wrote {path}")


if __name__ == "__main__":
    main(sys.argv[1])
