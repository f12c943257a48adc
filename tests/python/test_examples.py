"""The examples, and every Python snippet of the README and the manual."""

import itertools
import os
import re
import runpy
from pathlib import Path

import pandas as pd
import psutil
import pytest
from PIL import Image

import bpt


def test_the_first_example_needs_only_the_standard_library(python, root, driver):
    folder = str(Path(bpt.LIBRARY_PATH).parent)
    example = root / "examples/python/bare_ctypes.py"
    printed = python("-I", "-S", example, "seed=7", "model_level=3", LD_LIBRARY_PATH=folder)
    report = driver(seed=7, model_level=3)
    assert printed.split()[1::2] == [
        str(each) for each in (report["tick"], report["stats"]["bodies"], report["digest"])
    ]


def check_sweep(python, root, small, folder, *cluster):
    small.save(folder / "base.json")
    levels, seeds = [22, 28], [1, 2**64 - 1]
    grid = ["--levels", *map(str, levels), "--seeds", *map(str, seeds), "--config", "base.json"]
    python(
        root / "examples/python/sweep.py",
        *grid,
        *cluster,
        "--out",
        "table.csv",
        "--galaxies",
        "galaxies.csv",
        cwd=folder,
    )
    table = pd.read_csv(folder / "table.csv", dtype={"digest": str})
    galaxies = pd.read_csv(folder / "galaxies.csv")
    serial, wells = [], []
    for level, seed, feedback in itertools.product(levels, seeds, [True, False]):
        universe = bpt.Universe(small, level=level, seed=seed, feedback=feedback, threads=1)
        universe.run()
        serial.append((level, seed, feedback, universe.digest, universe.stats.stars_born))
        wells += universe.galaxies()["well"].tolist()
    assert galaxies["well"].tolist() == wells != []
    columns = ["level", "seed", "feedback", "digest", "stars_born"]
    assert list(table[columns].itertuples(index=False, name=None)) == serial


def listening_hosts():
    """The addresses on which this process and its children listen."""
    family = [psutil.Process(), *psutil.Process().children(recursive=True)]
    pids = {process.pid for process in family}
    sockets = [each for each in psutil.net_connections() if each.pid in pids]
    return {each.laddr.ip for each in sockets if each.status == psutil.CONN_LISTEN}


def test_a_sweep_on_a_schedulers_workers_gives_the_serial_digests(python, root, small, tmp_path):
    local_cluster = runpy.run_path(str(root / "examples/python/sweep.py"))["local_cluster"]
    with local_cluster(2) as cluster:
        assert len({nanny.pid for nanny in cluster.workers.values()} - {os.getpid()}) == 2
        assert listening_hosts() == {"127.0.0.1"}
        check_sweep(python, root, small, tmp_path, "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks == 8

        # As if it had been interrupted with three lives to go.
        for kept in sorted((tmp_path / "bpt-sweep").iterdir())[:3]:
            kept.unlink()
        check_sweep(python, root, small, tmp_path, "--scheduler", cluster.scheduler_address)
        assert cluster.scheduler.n_tasks == 8 + 3


@pytest.mark.slow
def test_a_sweep_starts_its_own_workers(python, root, small, tmp_path):
    check_sweep(python, root, small, tmp_path, "--workers", "2")


@pytest.mark.slow
def test_the_sheet_of_pictures_is_drawn(python, root, small, tmp_path):
    bpt.Config(small, model_level=5).save(tmp_path / "small.json")
    example = root / "examples/python/pictures.py"
    python(example, "sheet.png", "--config", "small.json", cwd=tmp_path)
    with Image.open(tmp_path / "sheet.png") as sheet:
        assert len(sheet.getcolors(2**24)) > 1000


def test_colliding_disks_keep_their_energy(python, root, tmp_path):
    example = root / "examples/python/colliding_disks.py"
    printed = python(example, "disks.png", "--bodies", "10000", cwd=tmp_path)
    assert float(re.search(r"([\d.]+)%", printed)[1]) < 1


@pytest.mark.parametrize("page", ["README.md", "docs/python.md"])
def test_a_pages_snippets_run_in_order(page, python, root, tmp_path):
    snippets = re.findall(r"^```python\n(.*?)^```", (root / page).read_text("utf-8"), re.M | re.S)
    assert snippets
    python("-c", "\n".join(snippets), cwd=tmp_path)
