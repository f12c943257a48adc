"""bpt run and bpt params: configs, stops, snapshots and bad arguments."""

import contextlib
import json
import os
import pty
import subprocess
from pathlib import Path

import pytest
from program import BPT, SMALL, refusal, report, succeed

# 24 flips of filling, 16 of roaming, a life of 2 * 2^4, 8 of returning and 48 of decay.
MILESTONES = {
    "data_nova": (96, "roaming"),
    "physical_nova": (160, "expanding"),
    "spacetime": (192, "expanding"),
    "final_well": (288, "returning"),
    "returned": (320, "returned"),
    "dissipated": (512, "dissipated"),
}


@pytest.mark.parametrize("milestone", MILESTONES)
def test_a_run_stops_at_the_milestone_named(milestone):
    stop = report("run", *SMALL, "--until", milestone)
    assert (stop["tick"], stop["epoch"]) == MILESTONES[milestone]


def test_a_run_stops_at_a_tick_or_at_dissipation():
    assert report("run", *SMALL, "--until", "200")["tick"] == 200
    assert report("run", *SMALL, "--until", "1e6")["tick"] == 512


def test_the_summary_and_the_report_tell_of_the_same_returned_universe():
    text, data = succeed("run", *SMALL), report("run", *SMALL)
    assert data["epoch"] == "returned"
    assert data["stats"]["stars_born"] > 0
    for fact in (
        "returned",
        data["digest"],
        data["stats"]["stars_born"],
        data["stats"]["bodies"],
    ):
        assert f" {fact}" in text


def test_threads_change_nothing_in_the_report():
    assert len({succeed("run", *SMALL, "--json", "--threads", n) for n in (1, 2, 5)}) == 1


def test_set_wins_over_the_config_wherever_it_stands():
    Path("my.json").write_text('{"level": 28, "seed": 3}')
    config = report("run", "--set", "level=30", "my.json", "--until", 0)["config"]
    assert (config["level"], config["seed"]) == (30, "3")


def test_a_config_may_come_through_a_pipe():
    assert report("run", "-", "--until", 0, input='{"level": 28}')["config"]["level"] == 28


@pytest.mark.parametrize("seed", [0, 2**53 + 1, 2**64 - 1])
def test_seeds_survive_the_command_line_json_and_snapshots(seed):
    first = report("run", *SMALL, "--set", f"seed={seed}", "--until", 170, "--save", "u.bpt")
    assert first["config"]["seed"] == str(seed)
    Path("again.json").write_text(json.dumps(first["config"]))
    assert report("run", "again.json", "--until", 170) == first
    assert report("run", "--load", "u.bpt", "--until", 170) == first


def test_a_saved_run_continues_to_the_same_end():
    succeed("run", *SMALL, "--until", 201, "--save", "u.bpt")
    succeed("run", "--load", "u.bpt", "--until", 250, "--save", "u.bpt")
    assert report("run", "--load", "u.bpt") == report("run", *SMALL)
    assert "already at tick 250" in refusal("run", "--load", "u.bpt", "--until", "spacetime")


def test_a_snapshot_from_the_decay_stays_where_it_is_by_default():
    succeed("run", *SMALL, "--until", 400, "--save", "u.bpt")
    assert report("run", "--load", "u.bpt")["tick"] == 400


def test_a_snapshot_cut_short_is_bad_input():
    succeed("run", *SMALL, "--until", 170, "--save", "u.bpt")
    os.truncate("u.bpt", 1000)
    assert "--load" in refusal("run", "--load", "u.bpt")


def test_params_lists_every_default_and_prints_them_as_a_config():
    Path("defaults.json").write_text(succeed("params", "--json"))
    defaults = report("run", "--until", 0)
    assert report("run", "defaults.json", "--until", 0) == defaults
    listed = [line.split()[0] for line in succeed("params").splitlines() if " = " in line[:24]]
    assert listed == list(defaults["config"])


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("", ["command"]),
        ("fly", ["'fly'", "render"]),
        ("run --thraeds 2", ["--thraeds"]),
        ("run -q", ["-q"]),
        ("run --threads", ["--threads", "value"]),
        ("run --save --json", ["--save", "value"]),
        ("run --threads -1", ["--threads", "'-1'"]),
        ("run --threads 1.5", ["--threads", "whole"]),
        ("run --threads nan", ["--threads"]),
        ("run --until -5", ["--until", "'-5'"]),
        ("run --until 12x", ["--until", "'12x'"]),
        ("run --until soon", ["--until", "final_well"]),
        ("run --set level", ["KEY=VALUE"]),
        ("run --set levle=28", ["levle", "level"]),
        ("run --set level=2", ["level", "3 to 256"]),
        ("run --set bodies=1e12", ["bodies", "33554432"]),
        ("run --set seed=18446744073709551616", ["seed"]),
        ("run level=28", ["--set level=28"]),
        ("run absent.json", ["absent.json", "No such file"]),
        ("run .", ["directory"]),
        ("run a.json b.json", ["b.json"]),
        ("run --load absent.bpt", ["absent.bpt"]),
        ("run --load u.bpt --set seed=1", ["--load", "--set"]),
        ("run --out a.png", ["run", "--out"]),
        ("params extra", ["extra"]),
        ("render", ["--out", "--frames"]),
        ("render --out a.jpg", [".png", "a.jpg"]),
        ("render --out a.png --size 800", ["--size", "WIDTHxHEIGHT"]),
        ("render --out a.png --size 100000x100000", ["--size", "8192"]),
        ("render --out a.png --fps 24", ["--fps", "--frames"]),
        ("render --out a.png --colour-by mass", ["lineage", "'mass'"]),
        ("render --frames f --from 300 --until 200", ["--from", "--until"]),
        ("render --frames f --pace 1e-6", ["frames", "limit"]),
        ("export", ["--out"]),
        ("export --out a.obj", [".glb", ".csv"]),
        ("export --out a.csv --table planets", ["planets", "history"]),
        ("export --out a.glb --table stars", ["--table", ".csv"]),
    ],
)
def test_a_bad_argument_is_named_and_nothing_is_written(arguments, words):
    message = refusal(*arguments.split())
    assert [word for word in words if word not in message] == []
    assert os.listdir() == []


def test_a_fault_in_a_config_names_the_file_and_the_line():
    Path("my.json").write_text('{\n  "level": 28,\n}\n')
    assert "my.json: line 2: JSON allows no trailing comma" in refusal("run", "my.json")


def test_a_huge_config_is_refused_unread():
    with open("huge.json", "wb") as file:
        file.truncate(1 << 40)
    assert "limit" in refusal("run", "huge.json")


def test_a_terminal_shows_progress_and_is_left_clean():
    ours, theirs = pty.openpty()
    subprocess.run([BPT, "run", *SMALL], stdout=subprocess.DEVNULL, stderr=theirs, check=True)
    os.close(theirs)
    shown = b""
    with contextlib.suppress(OSError):
        while more := os.read(ours, 4096):
            shown += more
    os.close(ours)
    assert b"tick 0/320  filling" in shown
    assert shown.endswith(b"\r\033[K")
