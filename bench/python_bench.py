"""Times the library through Python: a life beside the C driver's, then the calls that move data.

Run it with `make bench-python`. Each figure is the best of --repeats, with Python and C in turn.
"""

import argparse
import json
import os
import pickle
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

import bpt

LIFE_RATIO_TARGET = 1.03
LAW_ITEMS = 1_000_000
SCALAR_CALLS = 1000


def seconds_of(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def wall_and_cpu_seconds_of(work: Callable[[], object]) -> tuple[float, float]:
    """CPU time, children's included, is the steadier of the two on a busy machine."""

    def cpu_seconds() -> float:
        children = resource.getrusage(resource.RUSAGE_CHILDREN)
        return time.process_time() + children.ru_utime + children.ru_stime

    started = cpu_seconds()
    return seconds_of(work), cpu_seconds() - started


def driver(*arguments: str) -> str:
    command = [os.environ["BPT_DRIVER"], *arguments]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def time_life(config: bpt.Config, threads: int, repeats: int) -> list[dict[str, Any]]:
    """Both sides create, run, digest and free a universe. Starting the driver is not counted."""
    settings = [
        word for pair in config.changes().items() for word in ("--set", "{}={}".format(*pair))
    ]
    digests = set()

    def in_c() -> None:
        report = driver("run", "--json", "--threads", str(threads), *settings)
        digests.add(json.loads(report)["digest"])

    def in_python() -> None:
        with bpt.Universe(config, threads=threads) as universe:
            universe.run()
            digests.add(universe.digest)

    works = (in_python, in_c, lambda: driver("params"))
    rounds = [[wall_and_cpu_seconds_of(work) for work in works] for _ in range(repeats)]
    if len(digests) != 1:
        sys.exit(f"Python and C disagree: {sorted(digests)}")
    python, process, start_up = np.min(rounds, axis=0)
    c = process - start_up
    return [
        {
            "threads": threads,
            "clock": clock,
            "python_seconds": ours,
            "c_seconds": theirs,
            "ratio": ours / theirs,
        }
        for clock, ours, theirs in zip(("wall", "CPU"), python, c, strict=True)
    ]


def calls(universe: bpt.Universe, scene: bpt.Scene) -> Iterator[tuple[str, int, Callable[[], Any]]]:
    """The name of each call, the items that it handles, and the call."""
    bodies, snapshot, spare = universe.bodies(), universe.snapshot(), universe.copy()
    yield "bodies", len(bodies), universe.bodies
    yield "lots", len(universe.lots()), universe.lots
    yield "density", universe.density().size, universe.density
    yield "capture", len(bodies), lambda: scene.capture(universe)
    yield "emit", len(scene.frame(universe).points), scene.emit
    camera, renderer = bpt.Camera("galaxy:brightest"), bpt.Renderer()
    yield (
        "emit with a camera",
        len(scene.emit(camera=camera).points),
        lambda: scene.emit(camera=camera),
    )
    yield "render", 1280 * 720, lambda: renderer.render(scene, camera)
    yield "galaxies", len(universe.galaxies()), universe.galaxies
    yield "cartesian", len(bodies), lambda: universe.cartesian(bodies)
    yield "snapshot", len(bodies), universe.snapshot
    yield "restore", len(bodies), lambda: spare.restore(snapshot)
    yield "copy", len(bodies), universe.copy
    yield "pickle and unpickle", len(bodies), lambda: pickle.loads(pickle.dumps(universe))
    yield "set_bodies", len(bodies), lambda: spare.set_bodies(bodies)

    masses = bpt.laws.sample_imf(LAW_ITEMS)
    kelvin = bpt.laws.temperature(masses)
    yield "laws.sample_imf", LAW_ITEMS, lambda: bpt.laws.sample_imf(LAW_ITEMS)
    yield "laws.main_sequence", LAW_ITEMS, lambda: bpt.laws.main_sequence(masses)
    yield "laws.blackbody", LAW_ITEMS, lambda: bpt.laws.blackbody(kelvin)
    some = masses[:SCALAR_CALLS].tolist()
    yield "laws.lifetime, one by one", SCALAR_CALLS, lambda: list(map(bpt.laws.lifetime, some))


def time_calls(config: bpt.Config, threads: int, repeats: int) -> list[dict[str, Any]]:
    with bpt.Universe(config, threads=threads) as universe, bpt.Scene(threads=threads) as scene:
        universe.run(universe.milestones["physical_nova"] + universe.scale.life_ticks // 2)
        return [
            {"call": name, "items": items, "seconds": min(map(seconds_of, [call] * repeats))}
            for name, items, call in calls(universe, scene)
        ]


def print_tables(results: dict[str, Any]) -> None:
    print(f"{results['config']}, NumPy {results['numpy']}\n")
    print(f"{'A life':<28}{'Python ms':>12}{'C ms':>12}{'ratio':>12}")
    for life in results["lives"]:
        verdict = "within" if life["ratio"] <= LIFE_RATIO_TARGET else "OVER"
        name = f"threads={life['threads']}, {life['clock']} time"
        print(
            f"{name:<28}{1e3 * life['python_seconds']:>12.1f}"
            f"{1e3 * life['c_seconds']:>12.1f}{life['ratio']:>12.3f}  {verdict} {LIFE_RATIO_TARGET}"
        )
    print(f"\n{'Halfway through the life':<28}{'items':>12}{'ms':>12}{'ns an item':>12}")
    for call in results["calls"]:
        seconds, items = call["seconds"], call["items"]
        print(f"{call['call']:<28}{items:>12}{1e3 * seconds:>12.2f}{1e9 * seconds / items:>12.1f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--span", type=int, default=1)
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2])
    parser.add_argument("--repeats", type=int, default=9)
    parser.add_argument("--json", action="store_true", help="print JSON in place of the tables")
    options = parser.parse_args()

    config = bpt.Config(seed=7, span=options.span)
    results = {
        "config": repr(config),
        "numpy": np.__version__,
        "lives": [
            row
            for threads in options.threads
            for row in time_life(config, threads, options.repeats)
        ],
        "calls": time_calls(config, options.threads[0], options.repeats),
    }
    if options.json:
        print(json.dumps(results, indent=2))
    else:
        print_tables(results)


if __name__ == "__main__":
    main()
