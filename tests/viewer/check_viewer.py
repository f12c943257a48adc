"""The real-time viewer, on the X display that `make test-viewer` starts for it."""

import json
import os
from pathlib import Path

import numpy as np
import program
import pytest
from likeness import assert_alike, driver_picture, unlikeness
from window import HEIGHT, SMALL, WIDTH, Window, attempt, xdotool

# At model level 4.
DATA_NOVA, PHYSICAL_NOVA, LATE, RETURNED, DISSIPATED = 96, 160, 270, 320, 512
STILL = ("--from", LATE, "--paused")


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def open_window():
    windows = []
    yield lambda *arguments: windows.append(Window(*arguments)) or windows[-1]
    for window in windows:
        window.process.kill()
        window.process.wait()


def expected(*arguments, until=LATE):
    return driver_picture("driver.png", *SMALL, "--until", until, *arguments)


def plain_digest(*arguments):
    return program.report("run", *program.SMALL, *arguments)["digest"]


def test_stepping_in_the_background_gives_the_plain_digest_and_a_screenshot():
    done = attempt(*SMALL, "--pace", 1000, "--turn", 0, "--json", "--out", "shot.png")
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert (report["tick"], report["digest"]) == (RETURNED, plain_digest())
    assert program.pixels("shot.png").shape == (HEIGHT, WIDTH, 3)


@pytest.mark.parametrize(
    ("tick", "more"),
    [
        (60, ()),
        (DATA_NOVA + 9, ()),
        (PHYSICAL_NOVA + 2, ()),
        (LATE, ("--set", "skin=flat", "--elevation", 70)),
        (LATE, ("--set", "hole=0.5", "--azimuth", 70, "--zoom", 3, "--exposure", 1)),
        (DISSIPATED, ()),
    ],
)
def test_it_draws_what_the_software_renderer_draws(open_window, tick, more):
    window = open_window("--from", tick, "--paused", *more)
    window.keys("h")
    assert_alike(window.screenshot(), expected(*more, until=tick))


def test_the_readouts_are_drawn_in_their_corners_and_can_be_hidden(open_window):
    window = open_window(*STILL, "--zoom", 0.1)
    lettered = window.screenshot().max(axis=2) > 128
    window.keys("k")
    with_keys = window.screenshot().max(axis=2) > 128
    window.keys("h")
    bare = window.screenshot().max(axis=2) > 128

    top, bottom = np.s_[: HEIGHT // 4], np.s_[-HEIGHT // 4 :]
    assert lettered[bottom, : WIDTH // 2].sum() > 500
    assert lettered[bottom, WIDTH // 2 :].sum() > 100
    assert not lettered[top].any()
    assert with_keys[top].sum() > 500
    assert not bare[top].any()
    assert not bare[bottom].any()


def test_dragging_orbits_and_the_wheel_zooms(open_window):
    window = open_window(*STILL, "--elevation", 30)
    window.keys("h")
    # The shorter side is 150 degrees.
    window.mouse(300, 200, "mousedown", 1)
    window.mouse(300 - HEIGHT // 5, 200 - HEIGHT // 5, "mouseup", 1)
    turned = ("--azimuth", 30, "--elevation", 0)
    assert_alike(window.screenshot(), expected(*turned))
    assert unlikeness(expected(), expected(*turned)) > 0.3

    # Seen from the side, the origin lies in the middle of the picture.
    window.mouse(WIDTH // 2, HEIGHT // 2, "click", "--repeat", 3, 4)
    assert_alike(window.screenshot(), expected(*turned, "--zoom", 1.25**3))
    window.keys("0", "Left", "minus")
    assert_alike(window.screenshot(), expected("--azimuth", 6, "--elevation", 30, "--zoom", 0.8))


def test_zooming_keeps_what_is_under_the_pointer(open_window):
    window = open_window(*STILL, "--elevation", 0)
    window.keys("h")
    x, y = WIDTH // 2 + 64, HEIGHT // 2 + 32
    window.mouse(x, y, "click", "--repeat", 3, 4)
    growth = 1.25**3 - 1
    dx, dy = round(64 * growth), round(32 * growth)
    centred = expected("--elevation", 0, "--zoom", 1.25**3)
    assert_alike(window.screenshot()[:-dy, :-dx], centred[dy:, dx:])


def test_the_view_keys_and_a_new_size_take_effect(open_window):
    window = open_window(*STILL)
    window.keys("h", "c", "v")
    xdotool("windowsize", "--sync", window.id, 333, 401)
    looks = ("--colour-by", "kind", "--comoving", "--size", "333x401")
    assert_alike(window.screenshot(), expected(*looks))


def test_a_click_marks_a_body_and_a_click_on_nothing_lets_it_go(open_window):
    window = open_window(*STILL)
    before = window.screenshot()
    x, y = WIDTH // 2 - 70, HEIGHT // 2 - 30
    window.mouse(x, y, "click", 1)
    changed = (window.screenshot() - before).max(axis=2) > 60
    rows, columns = np.nonzero(changed[:, : WIDTH // 2])
    assert np.hypot(columns.mean() - x, rows.mean() - y) < 20
    assert changed[:, WIDTH // 2 :].sum() > 200, "its text is missing"

    window.mouse(2, 2, "click", 1)
    assert np.array_equal(window.screenshot(), before)


def test_pause_single_ticks_milestones_and_pace(open_window):
    window = open_window("--paused")
    window.keys("period", "period", "period")
    window.wait_for_title("tick 3 .*paused.*paced")
    window.keys("j")
    window.wait_for_title(f"tick {DATA_NOVA} .*paused")
    # Paced, the 24 flips of the filling take 20 s.
    window.keys("bracketright")
    window.wait_for_title(r" 2\.4 flips a second")
    window.keys("bracketleft", "bracketleft")
    window.wait_for_title(r" 0\.6 flips a second")
    window.keys("space")
    window.wait_for_title(f"tick (?!{DATA_NOVA})")
    window.keys("space")
    window.wait_for_title("paused")
    report = window.quit()
    assert report["digest"] == plain_digest("--until", report["tick"])


def test_a_run_stops_at_its_summary_and_goes_on_to_the_decay(open_window):
    window = open_window("--from", RETURNED - 10, "--paused")
    window.keys("f", "space")
    window.wait_for_title(f"tick {RETURNED} .*flat out")
    window.screenshot()
    window.wait_for_title(f"tick {RETURNED} ")
    window.keys("d")
    window.wait_for_title(f"tick {DISSIPATED} ")
    assert window.quit()["digest"] == plain_digest("--until", "dissipated")


@pytest.mark.parametrize(("key", "same_seed"), [("r", True), ("n", False)])
def test_play_again_and_the_next_universe(open_window, key, same_seed):
    window = open_window("--set", "seed=7", "--from", LATE, "--until", LATE + 9, "--pace", 1000)
    window.wait_for_title(f"tick {LATE + 9} ")
    window.keys("space")
    window.wait_for_title("paused")
    window.keys(key)
    window.wait_for_title(f"tick {LATE + 9} (?!.*paused)")
    report = window.quit()
    seed = str(report["config"]["seed"])
    assert (seed == "7") == same_seed
    assert report["digest"] == plain_digest("--set", f"seed={seed}", "--until", LATE + 9)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("--set", "levle=3"), "level"),
        (("--frames", "film"), "bpt-viewer takes no --frames"),
        (("--out", "shot.jpg"), "ends in .png"),
        (("--out", "nowhere/shot.png"), "cannot write nowhere/shot.png"),
        (("--out", "a.png", "--paint", "./a.png"), "which is an input"),
        (("--from", 9, "--until", 5), "--until comes before --from"),
        (("--nonsense",), "bpt-viewer --help"),
    ],
)
def test_bad_input_is_refused_by_name(arguments, cause):
    done = attempt(*SMALL, *arguments)
    assert done.returncode == 2
    assert cause in done.stderr
    assert not list(Path().iterdir())


def test_without_a_display_it_says_so():
    done = attempt(*SMALL, env={"PATH": os.environ["PATH"]})
    assert done.returncode == 1
    assert "cannot open an OpenGL 3.3 window" in done.stderr
