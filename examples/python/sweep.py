"""Runs a life for every level, seed and feedback setting on Dask, and gathers one table.

    python3 sweep.py --levels 28 133 202 --seeds 1 2 3 --out sweep.csv
    python3 sweep.py --scheduler tcp://HOST:8786 --config base.json

Without --scheduler it starts worker processes on this machine. On a cluster, every worker needs
the bpt package.
"""

import argparse
import contextlib
import itertools
import logging
import os
import sys
from typing import Any

import pandas as pd
from distributed import Client, Nanny, Scheduler, SpecCluster

import bpt

SWEPT = ("level", "seed", "feedback")


def live(config: bpt.Config) -> dict[str, Any]:
    """One row of the table. Dask already fills the cores, so a life takes one thread."""
    with bpt.Universe(config, threads=1) as universe:
        universe.run()
        stats = dict(universe.stats)
        kinds = {f"kind_{name}": count for name, count in stats.pop("kinds").items()}
        return {name: config[name] for name in SWEPT} | {"digest": universe.digest} | stats | kinds


def sweep(client: Client, configs: list[bpt.Config]) -> pd.DataFrame:
    """The rows in the order of the configs, whichever worker ran each."""
    return pd.DataFrame(client.gather(client.map(live, configs)))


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
    parser.add_argument("--out", default=sys.stdout, help="a CSV file; standard output by default")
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

    with contextlib.ExitStack() as stack:
        cluster = options.scheduler or stack.enter_context(local_cluster(options.workers))
        client = stack.enter_context(Client(cluster))
        sweep(client, configs).to_csv(options.out, index=False)


if __name__ == "__main__":
    main()
