"""Orbiting, zooming, picking and flying in the page."""

import re

import numpy as np
import program
import pytest
from likeness import assert_alike
from support import FIRST_ELEVATION, FIRST_ZOOM, LATE, PAUSED, STILL, WIDE, expected
from window import HEIGHT, WIDTH

pytest_plugins = ["page_fixtures"]

MIDDLE = (WIDTH // 2, HEIGHT // 2)


def ring_offset(page):
    """How far the pick's ring is from the middle of the sky, in pixels."""
    assert not page["marker"].get_property("hidden")
    return np.hypot(*np.subtract(page.centre_of("marker"), page.centre_of("sky")))


def test_it_opens_with_an_explanation_and_the_gestures(page):
    page.visit("")
    words = page["about"].get_property("innerText")
    assert page["about"].is_displayed()
    assert all(word in words for word in ["universe", "galaxies", "Drag", "Zoom", "tap"])
    page.open(STILL)
    assert re.search("Drag.*zoom.*tap", page["hint"].text)


@pytest.mark.parametrize("hand", ["mouse", "fingers"])
def test_orbit_and_zoom(page, hand):
    page.open(STILL)
    x, y = MIDDLE
    drag = page.drag if hand == "mouse" else lambda start, end: page.swipe([start], [end])
    # The shorter side is 150 degrees.
    drag((x + 100, y), (x + 100 - HEIGHT // 5, y - HEIGHT // 5))
    turned = {"elevation": FIRST_ELEVATION - 30}
    assert_alike(page.sky(), expected("--azimuth", 30, **turned))

    if hand == "mouse":
        page.mouse("mouseWheel", x, y, deltaX=0, deltaY=200)
    else:
        page.swipe([(x - 100, y), (x + 100, y)], [(x - 64, y), (x + 64, y)])
    assert_alike(page.sky(), expected("--azimuth", 30, zoom=FIRST_ZOOM / 1.25**2, **turned))


def test_a_tap_picks_what_is_there_and_a_tap_on_nothing_lets_it_go(page):
    page.open(STILL)
    place = (WIDTH // 2 - 30, HEIGHT // 2 - 20)
    page.tap(place)
    assert re.match(r"Galaxy|Star|Gas|Well", page["pick-title"].text)
    ring = page["marker"].rect["width"] / 2
    assert np.hypot(*np.subtract(page.centre_of("marker"), place)) < ring + 8

    page.tap((WIDTH - 5, HEIGHT // 2))
    assert not page["pick"].is_displayed()
    assert not page["marker"].is_displayed()


def test_the_flight_to_a_star_from_before_there_are_any_and_back(page):
    page.open(PAUSED)
    page.tab("about")
    page["tour"].click()
    keys = page.keys_of_link()
    assert page["pick-title"].text.startswith("Star · ")
    assert re.fullmatch(r"star:\d+/\d+", keys["pick"])
    assert float(re.search(r"zoom=([^;]+)", keys["view"])[1]) > 1e4
    assert page.sky()[HEIGHT // 2, WIDTH // 2, :3].max() > 200

    page["home"].click()
    assert page.keys_of_link()["view"].startswith(("none", "zoom"))
    assert not page["home"].is_displayed()


def test_a_notable_galaxy_is_flown_to(page):
    page.open(STILL)
    page.tab("galaxies")
    page.settle()
    shape = page.text("notable-1-title")
    page["notable-1-title"].click()
    keys = page.keys_of_link()
    assert page["pick-title"].text.startswith(f"Galaxy · {shape}")
    assert keys["view"].startswith(keys["pick"] + ";")


@pytest.mark.parametrize("order", ["pick, then zoom", "zoom, then pick"])
def test_a_pick_stays_in_the_picture_once_zoomed_in(page, order):
    early = f"{PAUSED}&from={LATE - 30}"
    if order == "pick, then zoom":
        page.open(early, WIDE)
        page.tap(page.centre_of("sky"))
        for _ in range(3):
            x, y = page.centre_of("marker")
            page.mouse("mouseWheel", x, y, deltaX=0, deltaY=-400)
            page.settle()
    else:
        page.open(f"{early}&view=zoom=4", WIDE)
        page.tap(np.add(page.centre_of("sky"), (60, -40)).tolist())
    keys = page.keys_of_link()
    assert keys["view"].startswith(keys["pick"] + ";")
    before = ring_offset(page)
    page.chapter("final_well")
    assert ring_offset(page) < before + 20


def test_a_pick_outlasts_a_merger_and_a_seek_back(page):
    program.succeed("export", *program.SMALL, "--table", "galaxy_mergers", "--out", "mergers.csv")
    merger = np.genfromtxt("mergers.csv", delimiter=",", names=True, ndmin=1)[-1]
    tick, galaxy = int(merger["tick"]), f"galaxy:{merger['id']:.0f}"
    page.open(f"{PAUSED}&from={tick - 1}&pick={galaxy}&view={galaxy};zoom=3")
    assert ring_offset(page) < 40
    page.chapter("returned")
    assert f"What was {galaxy.replace(':', ' ')} has merged into it" in page["pick-text"].text
    assert ring_offset(page) < 40

    page.chapter("data_nova")
    assert "no matter before" in page["pick-text"].text
    assert page["marker"].get_property("hidden")
    page.open(page.link())
    page.chapter("returned")
    assert "has merged into it" in page["pick-text"].text
