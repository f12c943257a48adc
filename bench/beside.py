"""Runs two builds of the benchmark in turn, and prints how many times as fast the first is.

Run it with `make bench-beside`. A figure is the median of the rounds' ratios, with their range.
"""

import argparse
import json
import os
import statistics
import subprocess
from collections import defaultdict
from pathlib import Path
from typing import Any

# The least speed over release 0.1.0's, by row and threads.
MUSTS = {
    ("gravity-256/tick", 1): 1.3,
    ("gravity-256/tick", 2): 1.4,
    ("gravity-1024/tick", 1): 1.25,
    ("gravity-1024/tick", 2): 1.25,
    ("full-256/tick", 1): 1.2,
    ("full-256/tick", 2): 1.3,
    ("full-1024/tick", 1): 1.25,
    ("full-1024/tick", 2): 1.35,
    ("features-1024/frame", 1): 3,
    ("features-1024/frame", 2): 3,
    ("features-256/film", 2): 3,
    ("features-1024/export-csv", 2): 3,
}
USUAL_CASES = ["gravity-256", "gravity-1024", "full-256", "full-1024"]

Key = tuple[str, int]
Row = dict[str, Any]


def rows_of(folder: Path, words: list[str]) -> dict[Key, Row]:
    done = subprocess.run(
        [folder / "bpt-bench", "--json", *words],
        env={**os.environ, "BPT_DRIVER": str(folder / "bpt")},
        capture_output=True,
        text=True,
    )
    if done.returncode:
        raise SystemExit(done.stderr)
    return {(row["name"], row["threads"]): row for row in json.loads(done.stdout)["rows"]}


def run_in_turn(
    ours: Path, theirs: Path, words: list[str], rounds: int
) -> dict[Key, list[tuple[Row, Row]]]:
    pairs = defaultdict(list)
    for number in range(rounds):
        # Neither always finds the machine as the other left it.
        order = [ours, theirs] if number % 2 else [theirs, ours]
        rows = {folder: rows_of(folder, words) for folder in order}
        for key, row in rows[ours].items():
            if key in rows[theirs]:
                pairs[key].append((row, rows[theirs][key]))
    return pairs


def describe(key: Key, pairs: list[tuple[Row, Row]]) -> str:
    sides = list(zip(*pairs, strict=True))
    ours, theirs = (statistics.median(row["median_seconds"] for row in side) for side in sides)
    speeds = [old["median_seconds"] / new["median_seconds"] for new, old in pairs]
    speed = statistics.median(speeds)
    line = (
        f"{key[0]:<34}{key[1]:>4}{1e3 * ours:>11.3f}{1e3 * theirs:>11.3f}"
        f"{speed:>8.2f} ({min(speeds):.2f} to {max(speeds):.2f})"
    )
    if key in MUSTS:
        line += f", {'meets' if speed >= MUSTS[key] else 'UNDER'} {MUSTS[key]}"
    if all("ratio" in row for pair in pairs for row in pair):
        new, old = (statistics.median(row["ratio"] for row in side) for side in sides)
        line += f"; {new:.2f} {pairs[0][0]['versus']}, from {old:.2f}"
    return line


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, epilog="Other options go to bpt-bench.")
    parser.add_argument("ours", type=Path)
    parser.add_argument("theirs", type=Path)
    parser.add_argument("--cases", nargs="+", default=USUAL_CASES)
    parser.add_argument("--rounds", type=int, default=5)
    options, passed_on = parser.parse_known_args()

    print(f"{'case':<31}threads    this ms    base ms   speed")
    for case in options.cases:
        words = ["--quick", *passed_on, case]
        for key, pairs in run_in_turn(options.ours, options.theirs, words, options.rounds).items():
            print(describe(key, pairs), flush=True)


if __name__ == "__main__":
    main()
