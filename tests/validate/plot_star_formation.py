"""Plots the star-formation history, with feedback on and off, beside Madau & Dickinson's (2014).

Usage: plot_star_formation.py OUT.png. It also prints the figures that compare the three curves.
"""

import sys

import matplotlib.pyplot as plt
import numpy as np
from numpy.typing import NDArray

import bpt
import bpt.plot

Array = NDArray[np.float64]

SEEDS = range(101, 121)
LIFE_GYR = 11.0
TICKS_A_POINT = 8
FINAL_PHASE = 0.9389  # The expansion's x at 11 Gyr.
MATTER_TODAY = 0.3111  # Planck 2018.


def simulated(feedback: bool) -> Array:
    """Suns formed in each tick, a row for each seed."""
    rows = []
    for seed in SEEDS:
        with bpt.Universe(seed=seed, feedback=feedback) as universe:
            universe.run("final_well")
            rows.append(universe.history()["suns_formed"])
    return np.array(rows)


def observed(age_gyr: Array) -> Array:
    """Their equation 15, at the redshift that our own universe had at each age."""
    sinh_today = np.sqrt(1 / MATTER_TODAY - 1)
    stretch = (sinh_today / np.sinh(FINAL_PHASE * age_gyr / LIFE_GYR)) ** (2 / 3)
    return 0.015 * stretch**2.7 / (1 + (stretch / 2.9) ** 5.6)


def describe(name: str, age_gyr: Array, formed: Array) -> None:
    """Prints the shape of a history. The peak is the middle of its busiest tenth."""
    tenth = len(formed) // 10
    running = np.convolve(formed, np.ones(tenth), "same")
    so_far = np.cumsum(formed) / formed.sum()
    print(
        f"{name:<18} peak at {age_gyr[running.argmax()]:.1f} Gyr;"
        f" {np.interp(1.5, age_gyr, so_far):.0%} formed by 1.5 Gyr;"
        f" half by {np.interp(0.5, so_far, age_gyr):.1f} Gyr;"
        f" last tenth {formed[-tenth:].sum() / running.max():.2f} of the peak"
    )


def binned(ticks: Array) -> Array:
    return ticks.reshape(*ticks.shape[:-1], -1, TICKS_A_POINT).mean(axis=-1)


def main(path: str) -> None:
    histories = {"feedback on": simulated(True), "feedback off": simulated(False)}
    usual = histories["feedback on"].mean(axis=0)
    age_gyr = (np.arange(len(usual)) + 0.5) * LIFE_GYR / len(usual)
    ages = binned(age_gyr)
    unit = usual.mean() * LIFE_GYR

    plt.style.use(bpt.plot.STYLE)
    figure, axes = plt.subplots(figsize=(8, 4.2), layout="constrained")
    for name, formed in histories.items():
        describe(name, age_gyr, formed.mean(axis=0))
        rates = binned(formed) / unit
        (line,) = axes.plot(ages, rates.mean(axis=0), label=name)
        low, high = np.percentile(rates, [16, 84], axis=0)
        axes.fill_between(ages, low, high, color=line.get_color(), alpha=0.18, linewidth=0)

    real = observed(age_gyr)
    describe("Madau & Dickinson", age_gyr, real)
    axes.plot(age_gyr, real / real.mean() / LIFE_GYR, "w--", label="Madau & Dickinson (2014)")
    axes.set(
        title=f"Star formation in the default universe, {len(SEEDS)} seeds",
        xlabel="Age (Gyr)",
        ylabel="Share of the life's star mass formed in a Gyr",
        xlim=(0, LIFE_GYR),
        ylim=(0, None),
    )
    axes.legend()
    figure.savefig(path)
    print(f"Wrote {path}")


if __name__ == "__main__":
    main(sys.argv[1])
