"""Outputs are checked before the run, and never cost the user a file."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from program import BPT, ENDLESS, SMALL, attempt, refusal, succeed

WRITERS = [
    ("run", "--save", "u.bpt"),
    ("render", "--out", "sky.png"),
    ("render", "--sheet", "story.png"),
    ("render", "--gallery", "gallery.png"),
    ("export", "--out", "sky.glb"),
    ("export", "--out", "bodies.csv"),
]


@pytest.mark.parametrize(("command", "option", "name"), WRITERS)
def test_a_bad_path_is_reported_before_the_run(command, option, name):
    message = refusal(command, *ENDLESS, option, f"absent/{name}")
    assert f'absent/{name}": No such file' in message
    os.mkdir(name)
    assert "Is a directory" in refusal(command, *ENDLESS, option, name)


def test_a_film_folder_that_is_a_file_is_reported_before_the_run():
    Path("film").write_text("mine")
    assert "Not a directory" in refusal("render", *ENDLESS, "--frames", "film", "--from", 9000)
    assert Path("film").read_text() == "mine"


def fill_the_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))


@pytest.mark.parametrize(("command", "option", "name"), WRITERS)
def test_a_failed_write_leaves_the_old_file_and_no_litter(command, option, name):
    Path(name).write_text("mine")
    size = ["--size", "160x90"] if command == "render" else []
    done = attempt(command, *SMALL, *size, option, name, preexec_fn=fill_the_disk)
    assert done.returncode == 1
    assert name in done.stderr
    assert "too large" in done.stderr
    assert os.listdir() == [name]
    assert Path(name).read_text() == "mine"


def is_writing(process):
    """Whether it has a file open in this folder, with something in it."""
    try:
        files = Path(f"/proc/{process.pid}/fd").iterdir()
        return any(f.readlink().parent == Path.cwd() and f.stat().st_size for f in files)
    except OSError:  # A file came and went.
        return False


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_write_leaves_the_old_file_and_no_litter(number):
    Path("bodies.csv").write_text("mine")
    many = [*SMALL, "--set", "bodies=1e6", "--until", "physical_nova"]
    with subprocess.Popen(
        [BPT, "export", *many, "--out", "bodies.csv"],
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as run:
        while run.poll() is None and not is_writing(run):
            time.sleep(0.001)
        run.send_signal(number)
    assert run.returncode == -number
    assert os.listdir() == ["bodies.csv"]
    assert Path("bodies.csv").read_text() == "mine"


def test_bad_input_leaves_the_old_output():
    Path("sky.png").write_text("mine")
    refusal("render", "--out", "sky.png", "--set", "level=0")
    assert os.listdir() == ["sky.png"]
    assert Path("sky.png").read_text() == "mine"


@pytest.mark.parametrize(
    "arguments",
    [
        "render --paint mine.png --out ./mine.png",
        "render --paint mine.png --sheet link.png",
        "run mine.png --save mine.png",
        "render --load mine.png --out mine.png",
        "render --out new.png --sheet ./new.png",
        "render --paint mine.png --gallery mine.png",
    ],
)
def test_an_output_may_not_replace_an_input_or_another_output(arguments):
    Path("mine.png").write_text("mine")
    os.symlink("mine.png", "link.png")
    assert "both name" in refusal(*arguments.split())
    assert Path("mine.png").read_text() == "mine"


def test_a_film_may_not_replace_its_painting():
    succeed("render", *SMALL, "--size", "16x16", "--until", 1, "--fps", 10, "--frames", "film")
    painting = Path("film/000001.png").read_bytes()
    assert "both name" in refusal("render", "--paint", "film/000001.png", "--frames", "film")
    assert Path("film/000001.png").read_bytes() == painting


def test_a_snapshot_may_not_replace_a_config_on_standard_input():
    Path("my.json").write_text("{}")
    with open("my.json") as config:
        assert "both name" in refusal("run", "-", "--save", "my.json", stdin=config)
    assert Path("my.json").read_text() == "{}"


@pytest.mark.parametrize(("command", "option", "name"), WRITERS)
def test_an_output_given_twice_is_refused(command, option, name):
    assert f"{option} is given twice" in refusal(command, option, name, option, f"other-{name}")
    assert os.listdir() == []


def test_a_pipe_is_not_replaced_by_a_file():
    os.mkfifo("pipe.csv")
    assert "not a regular file" in refusal("export", "--out", "pipe.csv")


def test_a_replaced_file_keeps_its_links_and_permissions():
    Path("real.csv").write_text("old")
    os.chmod("real.csv", 0o640)
    os.symlink("real.csv", "link.csv")
    succeed("export", *SMALL, "--out", "link.csv")
    assert Path("link.csv").is_symlink()
    assert Path("real.csv").read_text().startswith("id,")
    assert os.stat("real.csv").st_mode & 0o777 == 0o640
