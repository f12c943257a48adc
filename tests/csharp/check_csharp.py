"""The C# binding under Mono and .NET, beside the driver and the library's own bytes."""

import json
import os
from pathlib import Path

import pytest
from runtimes import BUILDERS, run

import bpt

ROOT = Path(__file__).parents[2]


@pytest.fixture(scope="module", params=BUILDERS)
def build(request):
    return BUILDERS[request.param]


@pytest.fixture(scope="module")
def program(build, tmp_path_factory):
    return build((ROOT / "tests/csharp/Program.cs").read_text(), tmp_path_factory.mktemp("csharp"))


def report(*settings):
    sets = [word for setting in settings for word in ("--set", setting)]
    return json.loads(run(os.environ["BPT_DRIVER"], "run", "--json", *sets))


def test_a_life_gives_the_drivers_digest(program):
    expected = report(f"seed={2**64 - 1}", "level=28")
    assert run(*program, "Life").split() == [
        expected["digest"],
        str(expected["stats"]["kinds"]["M"]),
    ]


def test_a_frame_has_the_librarys_bytes(program, tmp_path):
    run(*program, "SaveFrame", tmp_path)
    with bpt.Universe(seed=7, model_level=4) as universe, bpt.Scene() as scene:
        universe.run("final_well")
        frame = scene.frame(universe, colour_by="kind", comoving=True, seconds=2.5)
    assert len(frame.points) > 1000
    for name in ("points", "sources", "sprites", "line_vertices"):
        assert (tmp_path / name).read_bytes() == getattr(frame, name).tobytes(), name


@pytest.mark.parametrize("check", ["Layouts", "NoGarbage", "Steering", "BadInput", "Threads"])
def test_the_programs_own_checks_pass(program, check):
    run(*program, check)
