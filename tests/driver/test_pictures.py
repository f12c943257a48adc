"""bpt render: stills, films and the contact sheet."""

import os
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from program import SMALL, attempt, pixels, refusal, report, succeed

TINY = (*SMALL, "--size", "160x120")


def still(*arguments):
    succeed("render", *TINY, "--out", "still.png", *arguments)
    return pixels("still.png")


def test_the_universe_fills_the_middle_of_a_picture_of_the_size_asked():
    sky = still("--size", "201x123")
    assert sky.shape == (123, 201, 3)
    assert sky[30:90, 70:130].mean() > 20
    assert sky[:, :20].mean() < 5


def test_threads_change_no_pixel():
    assert np.array_equal(still("--threads", 1), still("--threads", 5))


@pytest.mark.parametrize(("colour", "channel"), [("red", 0), ("lime", 1), ("blue", 2)])
def test_the_sky_keeps_the_colour_of_the_painting(colour, channel):
    Image.new("RGB", (4, 4), colour).save("logo.png")
    assert still("--paint", "logo.png").sum(axis=(0, 1)).argmax() == channel


def test_the_camera_sees_through_the_hole_only_from_above():
    def centre(elevation):
        return still("--set", "hole=0.5", "--until", 280, "--elevation", elevation)[55:65, 75:85]

    assert centre(90).mean() < centre(0).mean() / 2


def test_zoom_and_exposure_do_what_they_say():
    def width(sky):
        return np.count_nonzero(sky.max(axis=(0, 2)) > 40)

    # All of the flat skin is as far as what the camera looks at.
    overhead = ["--set", "skin=flat", "--elevation", 90, "--until", 170, "--comoving", "--zoom"]
    assert width(still(*overhead, 0.4)) == pytest.approx(width(still(*overhead, 0.8)) / 2, rel=0.1)
    plain = still()
    assert still("--exposure", -1).mean() < plain.mean() < still("--exposure", 1).mean()


@pytest.mark.parametrize(
    "option", ["--azimuth 90", "--colour-by kind", "--points 100", "--comoving"]
)
def test_each_view_option_reaches_the_picture(option):
    assert not np.array_equal(still("--until", 220), still("--until", 220, *option.split()))


@pytest.mark.parametrize(
    "arguments",
    [
        "--size 16x16 --zoom 0.1",
        "--size 8192x16 --zoom 32 --until 100",
        "--zoom 1e10",
        "--size 17x999 --elevation -90 --exposure 16 --until 161",
        "--set skin=flat --elevation 0",
        "--until 0",
        "--until dissipated",
    ],
)
def test_views_at_the_limits_are_drawn(arguments):
    assert still(*arguments.split()).ndim == 3


def test_a_film_has_a_frame_for_each_instant_and_ends_on_its_last_tick():
    # 40 ticks are 10 flips: 2 s at this pace, so 8 intervals between 9 frames.
    stretch = ["--from", 200, "--until", 240, "--pace", 5, "--fps", 4]
    end = report("render", *TINY, *stretch, "--frames", "new/film")
    names = sorted(os.listdir("new/film"))
    assert names == [f"{number:06}.png" for number in range(9)]
    assert len({Path("new/film", name).read_bytes() for name in names}) == 9
    assert end == report("run", *SMALL, "--until", 240)


def test_a_films_first_frame_is_the_still_of_that_tick():
    succeed("render", *TINY, "--from", 280, "--until", 281, "--fps", 1, "--frames", "film")
    difference = np.abs(pixels("film/000000.png") - still("--until", 280))
    assert difference.mean() < 0.5  # Only what blinks or turns in drawn time may differ.


@pytest.mark.parametrize("settings", ["--pace 5", "--pace 5 --turn 30", "--pace 5 --zoom 2"])
def test_two_parts_of_a_film_join(settings):
    def film(folder, first, last):
        stretch = ["--from", first, "--until", last, "--fps", 2, *settings.split()]
        succeed("render", *TINY, *stretch, "--frames", folder)
        return [path.read_bytes() for path in sorted(Path(folder).iterdir())]

    first, second = film("first", 150, 170), film("second", 170, 190)
    assert first[-1] == second[0]
    assert first + second[1:] == film("whole", 150, 190)


def test_zooming_on_a_torus_with_a_hole_closes_in_on_its_skin():
    # At the default size, since a small universe has voids wider than this view.
    succeed("render", "--size", "160x120", "--set", "hole=0.5", "--zoom", 8, "--out", "sky.png")
    assert np.mean(pixels("sky.png").max(axis=2) > 20) > 0.02


def test_a_flight_runs_from_the_whole_universe_to_its_target():
    target = ["--look-at", "galaxy:brightest", "--zoom", 50]
    succeed("render", *TINY, *target, "--flight", "--seconds", 1, "--fps", 4, "--frames", "film")
    assert len(os.listdir("film")) == 5
    assert np.array_equal(pixels("film/000000.png"), still())
    assert np.array_equal(pixels("film/000004.png"), still(*target))


@pytest.mark.parametrize("option", ["--flight --sheet", "--flight --out", "--gallery"])
def test_the_flight_and_the_gallery_are_sheets_of_different_pictures(option):
    succeed("render", *SMALL, "--size", "480x300", *option.split(), "page.png")
    top_row = np.split(pixels("page.png")[:80], 4, axis=1)
    assert all(picture.max() > 60 for picture in top_row)
    assert len({picture.tobytes() for picture in top_row}) == 4


def test_a_target_that_is_not_there_is_named():
    assert "--look-at" in refusal("render", *TINY, "--out", "a.png", "--look-at", "body:99999999")


def test_the_record_has_each_epochs_speed():
    stretch = ["--from", 150, "--until", 170, "--pace", 5, "--fps", 2]
    speed = report("render", *TINY, *stretch, "--frames", "film", "--timings")["speed"]
    counts = {epoch: (s["ticks"], s["frames"]) for epoch, s in speed.items() if s["ticks"]}
    assert counts == {"filling": (96, 0), "roaming": (64, 1), "expanding": (10, 2)}
    assert min(speed["expanding"].values()) > 0


def test_frames_left_from_a_longer_film_are_pointed_out():
    succeed("render", *TINY, "--until", 8, "--pace", 1, "--fps", 2, "--frames", "film")
    done = attempt("render", *TINY, "--until", 4, "--pace", 1, "--fps", 2, "--frames", "film")
    assert done.returncode == 0
    assert "000003.png" in done.stderr
    assert len(os.listdir("film")) == 5


def test_the_sheet_has_eight_different_pictures_each_with_a_caption():
    stop = report("render", *SMALL, "--size", "800x440", "--sheet", "story.png")
    assert stop == report("run", *SMALL)
    page = pixels("story.png")
    cells = [cell for row in np.split(page, 2) for cell in np.split(row, 4, axis=1)]
    pictures, captions = [cell[:180] for cell in cells], [cell[190:] for cell in cells]
    for parts in (pictures, captions):
        assert all(np.count_nonzero(part.max(axis=2) > 60) > 100 for part in parts)
        assert len({part.tobytes() for part in parts}) == 8


def test_a_sheet_cannot_begin_in_the_middle_of_the_story():
    succeed("run", *SMALL, "--until", 200, "--save", "u.bpt")
    assert "already at tick 200" in refusal("render", "--load", "u.bpt", "--sheet", "story.png")
