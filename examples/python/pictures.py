"""Runs a life with a progress bar, and draws its four pictures on one sheet.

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
    figure, (top, bottom) = plt.subplots(2, 2, figsize=(13, 11), layout="constrained")
    figure.get_layout_engine().set(w_pad=0.15, h_pad=0.15)
    bpt.plot.sky(universe, top[0], size=(1200, 1000))
    bpt.plot.density(universe, top[1])
    bpt.plot.star_formation(universe, bottom[0], label="with feedback")
    bpt.plot.star_formation(quiet, bottom[0], label="without")
    bottom[0].legend()
    bpt.plot.hr_diagram(universe, bottom[1])
    figure.savefig(options.out)
