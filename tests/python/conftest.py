"""Small universes, and the programs that the tests compare with."""

import json
import os
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

import bpt


@pytest.fixture(scope="module")
def root():
    return Path(__file__).parents[2]


@pytest.fixture(scope="module")
def small():
    return bpt.Config(seed=7, model_level=3)


@pytest.fixture
def newborn(small):
    """A universe at its Physical Nova."""
    with bpt.Universe(small, threads=1) as universe:
        universe.run("physical_nova")
        yield universe


@pytest.fixture
def grown(small):
    """A universe halfway through its life, with stars and galaxies."""
    with bpt.Universe(small, model_level=4, threads=1) as universe:
        universe.run(universe.milestones["physical_nova"] + universe.scale.life_ticks // 2)
        yield universe


@pytest.fixture(scope="module")
def run():
    """Runs a program that must succeed, and gives its output."""

    def run(*command, **options):
        done = subprocess.run(command, capture_output=True, text=True, timeout=900, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


@pytest.fixture(scope="module")
def cc(run, root):
    """Runs the C compiler on source text."""
    compiler = [*shlex.split(os.environ.get("CC", "cc")), "-I", root / "include", "-xc", "-"]
    return lambda source, *flags: run(*compiler, *flags, input=source)


@pytest.fixture(scope="module")
def driver(run):
    """The report of `bpt run`, with keywords as its settings."""

    def driver(*arguments, **settings):
        sets = [word for pair in settings.items() for word in ("--set", "{}={}".format(*pair))]
        return json.loads(run(os.environ["BPT_DRIVER"], "run", "--json", *arguments, *sets))

    return driver


@pytest.fixture(scope="module")
def python(run, root):
    """Runs a fresh interpreter that sees the package."""
    path = {"PYTHONPATH": str(root / "lib/python"), "MPLBACKEND": "agg"}
    return lambda *arguments, cwd=None, **environment: run(
        sys.executable, *arguments, cwd=cwd, env=os.environ | path | environment
    )
