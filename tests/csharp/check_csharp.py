"""The C# binding under Mono and .NET, beside the driver and the library's own bytes."""

import json
import os
import re
from pathlib import Path

import pytest
from PIL import Image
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


@pytest.mark.parametrize(
    "check", ["Layouts", "NoGarbage", "Steering", "BadInput", "Threads", "Playing"]
)
def test_the_programs_own_checks_pass(program, check):
    run(*program, check)


def test_a_picture_has_the_drivers_bytes(program, tmp_path):
    run(*program, "SavePicture", tmp_path)
    settings = ["--set", "seed=7", "--set", "model_level=4", "--until", "spacetime"]
    run(
        os.environ["BPT_DRIVER"],
        "render",
        *settings,
        "--size",
        "96x64",
        "--out",
        tmp_path / "a.png",
    )
    with Image.open(tmp_path / "a.png") as image:
        assert (tmp_path / "rgba").read_bytes() == image.convert("RGBA").tobytes()


def test_the_manuals_program_runs(build, tmp_path):
    (source,) = re.findall(r"```csharp\n(.*?)```", (ROOT / "docs/csharp.md").read_text(), re.DOTALL)
    assert re.fullmatch(r"tick \d+: \d{4,} points\n", run(*build(source, tmp_path)))
