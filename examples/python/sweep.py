"""Runs a life for every level, seed and feedback setting on Dask, and gathers tables.

    python3 sweep.py --levels 28 133 202 --seeds 1 2 3 --out sweep.csv --galaxies galaxies.csv
    python3 sweep.py --scheduler tcp://HOST:8786 --config base.json

Without --scheduler it starts worker processes on this machine. On a cluster, every worker needs
the bpt package. Each life is kept in a folder as it ends, so the same command picks up where an
interrupted one stopped.
"""

import argparse
import contextlib
import hashlib
import itertools
import json
import logging
import os
import sys
from pathlib import Path

import pandas as pd
from distributed import Client, Nanny, Scheduler, SpecCluster, as_completed

import bpt

SWEPT = ("level", "seed", "feedback")


def live(config: bpt.Config) -> str:
    """A life's row and its galaxies, as JSON. Dask fills the cores, so a life takes one thread."""
    with bpt.Universe(config, threads=1) as universe:
        universe.run()
        swept, stats = {name: config[name] for name in SWEPT}, dict(universe.stats)
        kinds = {f"kind_{name}": count for name, count in stats.pop("kinds").items()}
        galaxies = pd.DataFrame(universe.galaxies()).to_dict("records")
        return json.dumps(
            {
                "lives": [swept | {"digest": universe.digest} | stats | kinds],
                "galaxies": [swept | galaxy for galaxy in galaxies],
            }
        )


def kept_file(folder: Path, config: bpt.Config) -> Path:
    """Named for all that decides the life, so that no other sweep's can be taken for it."""
    identity = f"{bpt.__version__} {bpt.PHYSICS_VERSION} {config.to_json()}"
    return folder / f"{hashlib.sha256(identity.encode()).hexdigest()[:32]}.json"


def sweep(client: Client, configs: list[bpt.Config], folder: Path) -> None:
    """Runs each life, and keeps it as soon as it ends."""
    files = {client.submit(live, config): kept_file(folder, config) for config in configs}
    for future, result in as_completed(files, with_results=True):
        bpt.write_file(files[future], result)


def gather(configs: list[bpt.Config], folder: Path, table: str) -> str:
    """One table as CSV, in the order of the configs."""
    kept = (json.loads(kept_file(folder, config).read_text()) for config in configs)
    return pd.DataFrame([row for life in kept for row in life[table]]).to_csv(index=False)


def local_cluster(workers: int) -> SpecCluster:
    """Worker processes on this machine, with no dashboard, that listen on loopback alone.

    Under LocalCluster, older releases of Dask serve their status pages on every interface.
    """
    private = {"host": "127.0.0.1", "dashboard": False, "dashboard_address": "127.0.0.1:0"}
    worker = {"cls": Nanny, "options": private | {"nthreads": 1, "silence_logs": logging.WARNING}}
    return SpecCluster(
        scheduler={"cls": Scheduler, "options": private | {"port": 0}},
        workers=dict.fromkeys(range(workers), worker),
        silence_logs=logging.WARNING,
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--levels", nargs="+", default=["28", "133", "202"])
    parser.add_argument("--seeds", nargs="+", default=["1", "2", "3"])
    parser.add_argument("--feedback", nargs="+", default=["true", "false"])
    parser.add_argument("--config", help="a JSON file of the other parameters")
    parser.add_argument("--scheduler", help="the address of a running Dask scheduler")
    parser.add_argument("--workers", type=int, default=os.cpu_count(), help="local processes")
    parser.add_argument("--out", help="a CSV file of the lives; standard output by default")
    parser.add_argument("--galaxies", help="a CSV file of every life's galaxies")
    parser.add_argument("--keep", type=Path, default="bpt-sweep", help="the folder of ended lives")
    options = parser.parse_args()

    # Every config is checked here, before any worker's time is spent.
    try:
        base = bpt.Config.load(options.config) if options.config else None
        grid = itertools.product(options.levels, options.seeds, options.feedback)
        configs = [bpt.Config(base, **dict(zip(SWEPT, point, strict=True))) for point in grid]
    except (bpt.Error, OSError) as error:
        parser.error(str(error))
    if options.workers < 1:
        parser.error("--workers must be at least 1")

    paths = [
        Path(each).resolve() for each in (options.config, options.out, options.galaxies) if each
    ]
    if len(set(paths)) < len(paths):
        parser.error("--config, --out and --galaxies must be different files")

    options.keep.mkdir(parents=True, exist_ok=True)
    to_run = [config for config in configs if not kept_file(options.keep, config).exists()]
    print(f"{len(to_run)} of {len(configs)} lives to run", file=sys.stderr)
    if to_run:
        with contextlib.ExitStack() as stack:
            cluster = options.scheduler or stack.enter_context(local_cluster(options.workers))
            sweep(stack.enter_context(Client(cluster)), to_run, options.keep)

    if options.galaxies:
        bpt.write_file(options.galaxies, gather(configs, options.keep, "galaxies"))
    if options.out:
        bpt.write_file(options.out, gather(configs, options.keep, "lives"))
    else:
        sys.stdout.write(gather(configs, options.keep, "lives"))


if __name__ == "__main__":
    main()
