"""Draws the cost of a tick against the number of bodies, from `bpt-bench --json` reports.

python3 bench/plot_scaling.py scaling.png REPORT.json...
"""

import json
import sys
from pathlib import Path

import matplotlib.pyplot as plt

FAMILIES = {"gravity": ("gravity alone", "tab:blue"), "full": ("everything on", "tab:red")}
SIDES = [256, 512, 1024, 2048]


def main(picture: str, *reports: str) -> None:
    rows = [row for path in reports for row in json.loads(Path(path).read_text())["rows"]]
    cost = {
        (row["name"], row["threads"]): 1e9 * row["median_seconds"] / row["items"] for row in rows
    }
    figure, axes = plt.subplots(figsize=(7, 4), layout="constrained")
    for family, (label, colour) in FAMILIES.items():
        for threads, line in ((1, "o-"), (2, "s--")):
            sides = [side for side in SIDES if (f"{family}-{side}/tick", threads) in cost]
            axes.semilogx(
                [side * side for side in sides],
                [cost[f"{family}-{side}/tick", threads] for side in sides],
                line,
                color=colour,
                label=f"{label}, {'one thread' if threads == 1 else 'two threads'}",
            )
    axes.set_xticks([side * side for side in SIDES], [f"{side * side:,}" for side in SIDES])
    axes.minorticks_off()
    axes.set(xlabel="Bodies, one a cell", ylabel="ns a body for each tick", ylim=(0, None))
    axes.grid(alpha=0.3)
    axes.legend(loc="lower center", ncols=2)
    figure.savefig(picture, dpi=110)


if __name__ == "__main__":
    main(*sys.argv[1:])
