"""The real-time viewer, on the X display that `make test-viewer` starts for it."""

import json
import os
from pathlib import Path

import numpy as np
import program
import pytest
from likeness import assert_alike, driver_picture, unlikeness
from window import HEIGHT, SMALL, SMALL_VIEWER, WIDTH, Window, attempt, xdotool

# At model level 4.
DATA_NOVA, PHYSICAL_NOVA, SPACETIME, LATE = 96, 160, 192, 270
FINAL_WELL, RETURNED, DISSIPATED = 288, 320, 512
STILL = ("--from", LATE, "--paused")


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def open_window():
    windows = []
    yield lambda *words, **named: windows.append(Window(*words, **named)) or windows[-1]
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
        (LATE, ("--look-at", "galaxy:brightest")),
        (LATE, ("--look-at", "star:brightest")),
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
    window.drag((300, 200), (300 - HEIGHT // 5, 200 - HEIGHT // 5))
    turned = ("--azimuth", 30, "--elevation", 0)
    assert_alike(window.screenshot(), expected(*turned))
    assert unlikeness(expected(), expected(*turned)) > 0.3

    # Seen from the side, the place that faces the camera lies in the middle of the picture.
    window.mouse(WIDTH // 2, HEIGHT // 2, "click", "--repeat", 3, 4)
    assert_alike(window.screenshot(), expected(*turned, "--zoom", 1.25**3))
    window.fly("0")
    window.keys("Left", "minus")
    assert_alike(window.screenshot(), expected("--azimuth", 6, "--elevation", 30, "--zoom", 0.8))


def test_the_flight_ends_at_the_star_that_the_driver_shows(open_window):
    window = open_window(*STILL)
    window.keys("h")
    window.fly("t")
    assert_alike(window.screenshot(), expected("--look-at", "star:brightest"))


def test_a_click_in_the_list_flies_to_that_galaxy(open_window):
    window = open_window(*STILL)
    window.keys("g")
    window.screenshot()
    window.mouse(40, 48, "click", 1)
    window.wait_for_title("flying")
    clicked = window.wait_for_title("zoom .*")[0]
    window.keys("minus")
    window.fly("1")
    assert window.wait_for_title("zoom .*")[0] == clicked


def test_the_view_keys_and_a_new_size_take_effect(open_window):
    window = open_window(*STILL)
    window.keys("h", "c", "v")
    xdotool("windowsize", "--sync", window.id, 333, 401)
    looks = ("--colour-by", "kind", "--comoving", "--size", "333x401")
    assert_alike(window.screenshot(), expected(*looks))


def test_a_click_picks_and_a_click_on_nothing_lets_go(open_window):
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
    window.mouse(x, y, "click", 1)
    window.fly("Return")
    window.wait_for_title("zoom")


def test_the_bar_scrubs_forward_and_back(open_window):
    window = open_window("--paused")
    window.drag((WIDTH // 4, HEIGHT - 8), (WIDTH - 1, HEIGHT - 8))
    window.wait_for_title(f"tick {DISSIPATED} (?!.*seeking)")
    window.mouse(WIDTH // 2, HEIGHT - 8, "click", 1)
    window.wait_for_title(f"tick {DISSIPATED // 2} ")
    window.keys("comma")
    window.wait_for_title(f"tick {DISSIPATED // 2 - 1} ")
    window.keys("b")
    window.wait_for_title(f"tick {SPACETIME} ")
    assert window.quit()["digest"] == plain_digest("--until", SPACETIME)


def test_what_is_thrown_in_stays_in_the_run(open_window):
    window = open_window(*STILL)
    window.mouse(WIDTH // 2, HEIGHT // 2 + 40)
    window.keys("e", "w", "x", "b")
    window.wait_for_title(f"tick {SPACETIME} ")
    window.keys("j")
    window.wait_for_title(f"tick {FINAL_WELL} ")
    window.keys("e")
    assert window.quit()["ledger"]["added"] == pytest.approx(400 + 300)


def test_the_data_nova_rings_as_the_second_harmonic(open_window, monkeypatch):
    Path("openal.conf").write_text(
        "drivers=wave\nsample-type=int16\nchannels=stereo\n[wave]\nfile=heard.wav\n"
    )
    monkeypatch.setenv("ALSOFT_CONF", "openal.conf")
    window = open_window("--from", DATA_NOVA - 1, "--paused")
    window.keys("m", "space")
    window.wait_for_title(f"tick ({DATA_NOVA + 3}|1\\d\\d) .*sound")
    window.quit()
    recording = Path("heard.wav").read_bytes()
    rate = int.from_bytes(recording[24:28], "little")
    left = np.frombuffer(recording, "<i2", offset=recording.index(b"data") + 8)[::2]
    assert np.abs(left).max() > 3000
    spectrum = np.abs(np.fft.rfft(left))
    assert spectrum.argmax() * rate / len(left) == pytest.approx(220, abs=2)


def test_the_small_viewer_plays_and_scrubs(open_window):
    window = open_window(command=[SMALL_VIEWER])
    window.keys("space")
    window.drag((100, 100), (200, 150))
    window.drag((10, 10), (200, 10), button=3)
    window.wait_for_title("expanding")
    window.drag((200, 10), (130, 10), button=3)
    window.wait_for_title("roams|draws in")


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
    window.wait_for_title(f"tick {LATE + 9} (?!.*(paused|seeking))")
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
        (("--out", "nowhere/shot.png"), 'cannot write "nowhere/shot.png"'),
        (("--out", "a.png", "--paint", "./a.png"), "--out and --paint both name"),
        (("--from", 9, "--until", 5), "--until comes before --from"),
        (("--look-at", "galaxy:brightest"), "no galaxy"),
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
