"""Runs a life with a progress bar, and draws its pictures on one sheet.

python3 pictures.py sheet.png
"""

import argparse

import matplotlib.pyplot as plt

import bpt

parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
parser.add_argument("out", help="the picture to write")
parser.add_argument("--config", help="a JSON file of parameters")
options = parser.parse_args()
config = bpt.Config.load(options.config) if options.config else bpt.Config(seed=7)

with bpt.Universe(config) as universe, bpt.Universe(config, feedback=False) as quiet:
    last_living_tick = universe.milestones["final_well"] - 1
    universe.run(last_living_tick, progress=True)
    quiet.run(last_living_tick, progress=True)

    plt.style.use(bpt.plot.STYLE)
    figure, (top, middle, bottom) = plt.subplots(3, 3, figsize=(19, 15), layout="constrained")
    figure.get_layout_engine().set(w_pad=0.15, h_pad=0.15)
    bpt.plot.sky(universe, top[0], size=(1000, 800))
    bpt.plot.density(universe, top[1])
    bpt.plot.mass_function(universe, top[2])

    galaxies = universe.galaxies()
    busiest = galaxies["well"][galaxies["mergers"].argmax()]
    bpt.plot.galaxy(universe, busiest, middle[0], size=(1000, 800))
    bpt.plot.merger_tree(universe, busiest, middle[1])
    bpt.plot.galaxy_history(universe, busiest, middle[2])

    bpt.plot.sky(universe, bottom[0], camera=bpt.Camera(f"star:{busiest}", 3e5, (1000, 800)))
    bottom[0].set_title(f"Among the stars of galaxy {busiest}")
    bpt.plot.hr_diagram(universe, bottom[1])
    bpt.plot.star_formation(universe, bottom[2], label="with feedback")
    bpt.plot.star_formation(quiet, bottom[2], label="without")
    bottom[2].legend()
    figure.savefig(options.out, dpi=90)
