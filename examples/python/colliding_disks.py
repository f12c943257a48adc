"""Collides two spinning disks in a sandbox, and draws them above their energy.

python3 colliding_disks.py collision.png
"""

import argparse

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd

import bpt

SIDE = 256  # cells, at the default span and model level
SCALE_LENGTH = 6  # cells
PICTURES = 5


def disk(
    bodies: int, centre: tuple[float, float], velocity: tuple[float, float], seed: int
) -> pd.DataFrame:
    """An exponential disk with half of the sandbox's mass, on circular orbits."""
    random = np.random.default_rng(seed)
    radius = np.sort(random.gamma(2, SCALE_LENGTH, bodies))
    outward = np.exp(2j * np.pi * random.random(bodies))
    # An orbit round the whole mass has a speed of 1, and one round a share of it the root of that.
    speed = np.sqrt(0.5 * np.arange(bodies) / bodies)
    place = complex(*centre) + radius * outward / SIDE
    motion = complex(*velocity) + 1j * speed * outward
    return pd.DataFrame(
        {"ring": place.real, "tube": place.imag, "v_ring": motion.real, "v_tube": motion.imag}
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("out", help="the picture to write")
    parser.add_argument("--bodies", type=int, default=100_000, help="in each disk")
    options = parser.parse_args()

    gold = disk(options.bodies, (0.32, 0.42), (0.1, -0.28), seed=1).assign(green=0.7, blue=0.3)
    blue = disk(options.bodies, (0.68, 0.58), (-0.1, 0.28), seed=2).assign(red=0.35, green=0.65)
    universe = bpt.Universe.sandbox(pd.concat([gold, blue]).fillna(1))

    plt.style.use(bpt.plot.STYLE)
    figure, axes = plt.subplot_mosaic(
        [list(range(PICTURES)), ["energy"] * PICTURES], figsize=(14, 6.4), layout="constrained"
    )
    flips_between, energies = 90, []
    for picture in range(PICTURES):
        bodies = universe.bodies()
        light = [
            np.histogram2d(bodies["tube"], bodies["ring"], 220, [(0.1, 0.9)] * 2, weights=weights)[
                0
            ]
            for weights in (bodies["red"], bodies["green"], bodies["blue"])
        ]
        axes[picture].imshow(
            np.tanh(np.sqrt(np.dstack(light) * 3000 / len(bodies))), origin="lower"
        )
        axes[picture].set_title(f"{picture * flips_between} flips")
        axes[picture].set_axis_off()
        for _ in range(flips_between * (picture < PICTURES - 1)):
            energies.append(dict(universe.energy()))
            universe.step(bpt.TICKS_PER_FLIP)

    energy = pd.DataFrame(energies).eval("total = kinetic + potential")
    energy.plot(ax=axes["energy"], xlabel="flips", ylabel="cell masses cells²/flip²")
    drift = (energy["total"] - energy["total"][0]).abs().max() / energy["kinetic"].mean()
    verdict = f"The total energy strays by {drift:.3%} of the kinetic"
    axes["energy"].set_title(verdict)
    axes["energy"].legend(loc="center left", bbox_to_anchor=(0, 0.62), ncols=3)
    figure.savefig(options.out)
    print(verdict)


if __name__ == "__main__":
    main()
