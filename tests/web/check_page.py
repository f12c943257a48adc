"""The page that `make web` builds, beside the native driver."""

import re
from urllib.parse import parse_qs, urlparse

import numpy as np
import program
import pytest
from browser import Page, start_chromium
from likeness import assert_alike, driver_picture
from PIL import Image
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from window import HEIGHT, SMALL, WIDTH, wait_for

# At model level 4.
DATA_NOVA, PHYSICAL_NOVA, LATE, RETURNED, DISSIPATED = 96, 160, 270, 320, 512
PAUSED = "model_level=4&points=8000&paused"
STILL = f"{PAUSED}&from={LATE}"
FIRST_ZOOM, FIRST_ELEVATION = 0.85, 40
# Wide enough for the panel to stand open.
DESKTOP = (900, 620)


@pytest.fixture(scope="module")
def chromium():
    with start_chromium() as started:
        yield started


@pytest.fixture
def page(chromium, tmp_path, monkeypatch):
    """A warning from WebGL or a refused request fails the test, as an unexpected error does."""
    monkeypatch.chdir(tmp_path)
    opened = Page(chromium)
    yield opened
    shown = opened.text("error")
    logged = [entry["message"] for entry in chromium.get_log("browser")]
    assert [line for line in logged if not (shown and "Uncaught" in line)] == []


def native_digest(*arguments):
    return program.report("run", *program.SMALL, *arguments)["digest"]


def expected(*arguments, until=LATE, zoom=1, elevation=FIRST_ELEVATION):
    camera = ("--zoom", FIRST_ZOOM * zoom, "--elevation", elevation)
    return driver_picture("driver.png", *SMALL, "--until", until, *camera, *arguments)


def test_the_default_universe_has_the_native_digest_and_is_on_the_canvas(page):
    page.open("from=final_well&paused&points=20000")
    native = program.report("run", "--until", "final_well")
    assert page.digest_at(native["tick"]) == native["digest"]
    defaults = ("--set", "model_level=6", "--points", 20000)
    assert_alike(page.sky(), expected(*defaults, until="final_well"))


@pytest.mark.parametrize("tick", [60, DATA_NOVA + 9, PHYSICAL_NOVA + 2, LATE, DISSIPATED])
def test_it_draws_what_the_software_renderer_draws(page, tick):
    page.open(f"{PAUSED}&from={tick}")
    assert_alike(page.sky(), expected(until=tick))


def test_a_whole_run_plays_to_its_summary_and_through_its_three_choices(page):
    page.open(f"{PAUSED}&seed=7", *DESKTOP)
    assert page.text("banner-title").startswith("Null Nova")
    Select(page["speed"]).select_by_value("max")
    page["pause"].click()
    assert page.digest_at(RETURNED) == native_digest("--set", "seed=7")
    assert page.text("summary-title") == "Returned to the Source"
    assert re.search(r"Stars: [\d.e]+ shining", page["stars"].text)

    page["decay"].click()
    assert page.digest_at(DISSIPATED) == native_digest("--set", "seed=7", "--until", DISSIPATED)
    assert page.text("summary-title") == "Dissipated into nothing"
    assert not page["decay"].is_displayed()

    page["again"].click()
    page.chapter("returned")
    assert page.digest_at(RETURNED) == native_digest("--set", "seed=7")

    page["next"].click()
    page.chapter("returned")
    (seed,) = parse_qs(urlparse(page.chromium.current_url).fragment)["seed"]
    assert seed == page["seed"].get_attribute("value") != "7"
    assert page.digest_at(RETURNED) == native_digest("--set", f"seed={seed}")


def test_the_speed_line_shows_once_it_has_played_for_a_while(page):
    page.open(PAUSED, *DESKTOP)
    page["pause"].click()
    assert re.search(r"physics .* fps", wait_for(lambda: page["work"].text))


def test_the_level_and_pace_controls(page):
    page.open(PAUSED, *DESKTOP)
    page["level"].send_keys(Keys.HOME)
    page["pace"].send_keys(Keys.END)
    page.chapter("final_well")
    assert page.digest_at(RETURNED) == native_digest("--set", "level=3")
    assert "gravity outweighs" in page["stars"].text
    assert (page["level-value"].text, page["pace-value"].text) == ("3", "64 flips/s")


def test_a_painted_pulsecore_gives_the_digest_of_that_painting(page, tmp_path):
    page.open(f"{PAUSED}&from=40", *DESKTOP)
    box = page["easel"].rect
    page.drag((box["x"] + 20, box["y"] + 20), (box["x"] + 200, box["y"] + 90))
    (tmp_path / "brushed.png").write_bytes(page.painting())
    page.chapter("returned")
    assert page.digest_at(RETURNED) == native_digest("--paint", "brushed.png") != native_digest()

    Image.new("RGB", (30, 20), (0, 255, 0)).save("green.png")
    page["picture"].send_keys(str(tmp_path / "green.png"))
    wait_for(page["repaint"].is_displayed)
    page["repaint"].click()
    page["pause"].click()
    page.chapter("final_well")
    page.digest_at(288)
    red, green, blue = page.sky()[..., :3].sum(axis=(0, 1))
    assert green > 1.3 * max(red, blue)

    page.chapter("0")
    page["wipe"].click()
    page.chapter("returned")
    assert page.digest_at(RETURNED) == native_digest()


def test_colour_by_and_comoving_size(page):
    page.open(STILL, *DESKTOP)
    Select(page["colour-by"]).select_by_value("kind")
    page["comoving"].click()
    size = "x".join(map(str, DESKTOP))
    assert_alike(page.sky(), expected("--colour-by", "kind", "--comoving", "--size", size))


@pytest.mark.parametrize("hand", ["mouse", "fingers"])
def test_orbit_and_zoom(page, hand):
    page.open(STILL)
    x, y = WIDTH // 2, HEIGHT // 2
    drag = page.drag if hand == "mouse" else lambda start, end: page.swipe([start], [end])
    # The shorter side is 150 degrees.
    drag((x + 100, y), (x + 100 - HEIGHT // 5, y - HEIGHT // 5))
    assert_alike(page.sky(), expected("--azimuth", 30, elevation=FIRST_ELEVATION - 30))

    # It stops overhead, where the origin lies in the middle of the picture.
    drag((x + 100, 20), (x + 100, 240))
    if hand == "mouse":
        page.mouse("mouseWheel", x, y, deltaX=0, deltaY=-200)
    else:
        page.swipe([(x - 32, y), (x + 32, y)], [(x - 50, y), (x + 50, y)])
    assert_alike(page.sky(), expected("--azimuth", 30, elevation=90, zoom=1.25**2))


def test_a_tap_picks_the_body_there_and_a_tap_on_nothing_lets_it_go(page):
    page.open(STILL)
    place = (WIDTH // 2 - 50, HEIGHT // 2 - 20)
    page.drag(place, place)
    page.settle()
    assert re.match(r"(Body|Planet) \d+ · mass [\d.]+ · \d+% gas", page["picked"].text)
    box = page["marker"].rect
    centre = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    assert np.hypot(*np.subtract(centre, place)) < 20

    page.drag((5, HEIGHT // 2), (5, HEIGHT // 2))
    page.settle()
    assert not page["picked"].is_displayed()


def test_it_draws_again_after_losing_its_context(page):
    page.open(STILL)
    page.chromium.execute_async_script(
        """const [sky, done] = arguments;
        const context = sky.getContext("webgl2").getExtension("WEBGL_lose_context");
        sky.addEventListener("webglcontextlost", () => setTimeout(() => context.restoreContext()));
        sky.addEventListener("webglcontextrestored", () => done());
        context.loseContext();""",
        page["sky"],
    )
    assert_alike(page.sky(), expected())
    assert all("CONTEXT_LOST" in entry["message"] for entry in page.chromium.get_log("browser"))


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("levle=3", "level"),
        ("seed=1&Seed=2", "seed twice"),
        ("from=soon", "physical_nova"),
        ("points=many", "points"),
        ("skin=<b>flat</b>", "<b>flat</b>"),
    ],
)
def test_a_bad_link_is_named_as_plain_text(page, link, cause):
    page.open(link)
    assert cause in page["error"].text


def test_a_bad_seed_or_picture_leaves_the_run_as_it_was(page, tmp_path):
    page.open(f"{STILL}&seed=7", *DESKTOP)
    page["seed"].send_keys("x", Keys.ENTER)
    assert "seed" in page["error"].text
    assert page["seed"].get_attribute("value") == "7"
    (tmp_path / "notes.png").write_text("no picture")
    page["picture"].send_keys(str(tmp_path / "notes.png"))
    wait_for(lambda: "notes.png is not a picture" in page["error"].text)
    assert page.digest_at(LATE) == native_digest("--set", "seed=7", "--until", LATE)


def test_without_webgl_it_says_so():
    with start_chromium("--disable-webgl2") as chromium:
        page = Page(chromium)
        page.open(PAUSED)
        assert "needs WebGL 2" in page["error"].text
