"""bpt render --out FILE.mp4: through ffmpeg, with no shell, and never a broken file."""

import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from program import ENDLESS, SMALL, attempt, pixels, succeed

# Five frames.
FILM = (*SMALL, "--from", 260, "--until", 280, "--pace", 5, "--fps", 4)


def frames_of(path, width, height):
    command = ["ffmpeg", "-v", "error", "-i", f"file:{path}", "-f", "rawvideo", "-pix_fmt", "rgb24"]
    data = subprocess.check_output([*command, "-"])
    return np.frombuffer(data, np.uint8).reshape(-1, height, width, 3)


@pytest.mark.parametrize("name", ["film.mp4", "film.webm", "-a b;$(x):'%d.mkv"])
def test_a_video_shows_the_films_frames_whatever_its_name(name):
    succeed("render", *FILM, "--size", "160x120", f"--out={name}", "--frames", "film")
    assert sorted(os.listdir()) == sorted(["film", name])
    frames = frames_of(name, 160, 120)
    assert len(frames) == 5
    assert np.abs(frames[4] - pixels("film/000004.png")).mean() < 6


def test_an_odd_size_is_rounded_up():
    succeed("render", *FILM, "--size", "161x91", "--out", "film.mp4")
    assert len(frames_of("film.mp4", 162, 92)) == 5


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("exit 3", "status 3"),
        ("/bin/cat >&3; exit 1", "status 1"),
        ("/bin/cat >/dev/null", "stopped early"),
        ("echo part >&3", "stopped early"),
        ("echo part >&3; kill $$", "signal"),
    ],
)
def test_a_failing_ffmpeg_is_reported_and_the_old_file_stays(script, cause, tmp_path):
    Path("ffmpeg").write_text(f"#!/bin/sh\n{script}\n")
    Path("ffmpeg").chmod(0o755)
    Path("film.mp4").write_text("mine")
    arguments = [*FILM, "--size", "320x240", "--out", "film.mp4"]
    done = attempt("render", *arguments, env={"PATH": str(tmp_path)})
    assert done.returncode == 1
    assert cause in done.stderr
    assert sorted(os.listdir()) == ["ffmpeg", "film.mp4"]
    assert Path("film.mp4").read_text() == "mine"


def test_a_missing_ffmpeg_is_reported_before_the_run(tmp_path):
    arguments = [*ENDLESS, "--from", "final_well", "--out", "film.mp4"]
    done = attempt("render", *arguments, env={"PATH": str(tmp_path)}, timeout=10)
    assert done.returncode == 1
    assert "cannot start ffmpeg" in done.stderr
    assert os.listdir() == []
