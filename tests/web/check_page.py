"""The page that `make web` builds, beside the native driver."""

import json
import re
from itertools import combinations
from pathlib import Path

import numpy as np
import program
import pytest
from browser import Page, start_chromium
from likeness import assert_alike, driver_picture
from PIL import Image, PngImagePlugin
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from window import HEIGHT, SMALL, WIDTH, wait_for

# At model level 4.
DATA_NOVA, PHYSICAL_NOVA, LATE, FINAL_WELL, RETURNED, DISSIPATED = 96, 160, 270, 288, 320, 512
PAUSED = "model_level=4&points=8000&paused"
STILL = f"{PAUSED}&from={LATE}"
FIRST_ZOOM, FIRST_ELEVATION = 0.85, 40
MIDDLE = (WIDTH // 2, HEIGHT // 2)
# With room for a panel.
WIDE = (720, 360)
SCREENS = {
    "desktop": (1000, 560),
    "upright": (360, 640),
    "sideways": (740, 340),
}
PANELS = ["about", "galaxies", "throw", "paint", "settings", "share"]


@pytest.fixture(scope="module")
def chromium():
    with start_chromium() as started:
        yield started


@pytest.fixture
def page(chromium, tmp_path, monkeypatch):
    """A warning from WebGL or a refused request fails the test, as a message left showing does."""
    monkeypatch.chdir(tmp_path)
    opened = Page(chromium)
    yield opened
    logged = [entry["message"] for entry in chromium.get_log("browser")]
    # Reading a painting's pixels back is meant to wait for the GPU.
    assert [line for line in logged if "stall due to ReadPixels" not in line] == []
    assert opened.message() == ""


def native(*arguments, until=RETURNED):
    return until, program.report("run", *program.SMALL, "--until", until, *arguments)["digest"]


def expected(*arguments, until=LATE, zoom=FIRST_ZOOM, elevation=FIRST_ELEVATION):
    camera = ("--zoom", zoom, "--elevation", elevation)
    return driver_picture("driver.png", *SMALL, "--until", until, *camera, *arguments)


def dismiss(page, words):
    wait_for(lambda: words in page.message())
    page["dismiss"].click()


def brush(page):
    x, y = page.centre_of("easel")
    before = page.standing()
    page.drag((x - 90, y - 30), (x + 80, y + 30))
    wait_for(lambda: page.standing() != before)


def ring_offset(page):
    """How far the pick's ring is from the middle of the sky, in pixels."""
    assert not page["marker"].get_property("hidden")
    return np.hypot(*np.subtract(page.centre_of("marker"), page.centre_of("sky")))


# ---- Playing and drawing


def test_the_default_universe_has_the_native_digest_and_is_on_the_canvas(page):
    page.open("from=final_well&paused&points=20000")
    report = program.report("run", "--until", "final_well")
    assert page.standing() == (report["tick"], report["digest"])
    defaults = ("--set", "model_level=6", "--points", 20000)
    assert_alike(page.sky(), expected(*defaults, until="final_well"))


@pytest.mark.parametrize("tick", [60, DATA_NOVA + 9, PHYSICAL_NOVA + 2, LATE, DISSIPATED])
def test_it_draws_what_the_software_renderer_draws(page, tick):
    page.open(f"{PAUSED}&from={tick}")
    if tick == DISSIPATED:
        page["close"].click()
    assert_alike(page.sky(), expected(until=tick))


def test_it_draws_a_galaxy_as_the_software_renderer_does(page):
    page.open(f"{STILL}&view=galaxy:brightest;zoom=20")
    assert_alike(page.sky(), expected("--look-at", "galaxy:brightest", zoom=20))


def test_a_whole_run_plays_to_its_summary_and_through_its_three_choices(page):
    page.open(f"{PAUSED}&seed=7")
    assert page.text("banner-title").startswith("Null Nova")
    page.tab("settings")
    Select(page["speed"]).select_by_value("flat_out")
    page["close"].click()
    page["pause"].click()
    assert page.standing() == native("--set", "seed=7")
    assert page["summary-title"].text == "Returned to the Source"
    assert re.search(r"Stars: [\d.e]+ shining", page.text("stars"))

    page["decay"].click()
    assert page.standing() == native("--set", "seed=7", until=DISSIPATED)
    assert page["summary-title"].text == "Dissipated into nothing"
    assert not page["decay"].is_displayed()

    page["again"].click()
    assert page.standing() == native("--set", "seed=7")

    page["next"].click()
    seed = page.keys_of_link()["seed"]
    assert seed == page["seed"].get_property("value") != "7"
    assert page.standing() == native("--set", f"seed={seed}")


def test_the_controls_answer_while_the_worker_steps(page):
    page.visit("#span=4&from=returned&points=4096")
    page.tab("settings")
    longest_gap = page.chromium.execute_async_script(
        """const times = [];
        setInterval(() => {
          if (times.push(performance.now()) === 100)
            arguments[0](Math.max(...times.slice(1).map((time, i) => time - times[i])));
        }, 10);"""
    )
    assert page["level"].is_displayed()
    assert page.text("epoch").startswith("Working out")
    assert longest_gap < 1000


def test_the_scrub_bar_goes_to_any_moment_forward_and_back(page):
    page.open(PAUSED)
    box = page.chromium.find_element("id", "chapters").rect
    y = page.centre_of("scrub")[1]

    def at(chapters):
        return box["x"] + box["width"] * chapters / 6, y

    page.drag(at(0), at(5.5))
    tick, digest = page.standing()
    assert tick == pytest.approx((RETURNED + DISSIPATED) / 2, abs=6)
    assert (tick, digest) == native(until=tick)
    page.drag(at(5.5), at(1.5))
    tick, digest = page.standing()
    assert tick == pytest.approx((DATA_NOVA + PHYSICAL_NOVA) / 2, abs=2)
    assert (tick, digest) == native(until=tick)


@pytest.mark.parametrize("pressed", ["#chapters [value='data_nova']", "#restart"])
def test_space_pauses_whatever_was_last_pressed(page, pressed):
    page.open(STILL, WIDE)
    page.tab("settings")
    page.chromium.find_element("css selector", pressed).click()
    if pressed.startswith("#chapters"):
        ActionChains(page.chromium).send_keys(" ").perform()
    page.frames()
    first = page.tick()
    wait_for(lambda: page.tick() > first + 1)
    ActionChains(page.chromium).send_keys(" ").perform()
    assert page.standing()[0] > first + 1
    assert page["pause"].get_attribute("aria-label") == "Play"


def test_the_pace_control_and_the_speed_line(page):
    page.open(PAUSED, WIDE)
    page.tab("settings")
    page["pace"].send_keys(Keys.HOME)
    page["pause"].click()
    assert page["pace-value"].text == "0.13 flips/s"
    assert re.search(r"physics .* fps", wait_for(lambda: page.text("work")))


def test_any_level_can_be_typed(page):
    page.open(PAUSED, WIDE)
    page.tab("settings")
    page["level"].send_keys(Keys.CONTROL, "a")
    page["level"].send_keys("28", Keys.ENTER)
    page.chapter("returned")
    assert page.standing() == native("--set", "level=28")
    assert page.keys_of_link()["level"] == "28"


def test_colour_by_and_comoving_size(page):
    page.open(STILL)
    page.tab("settings")
    Select(page["colour-by"]).select_by_value("kind")
    Select(page["size"]).select_by_value("comoving")
    page["close"].click()
    reference = expected("--colour-by", "kind", "--comoving")
    assert_alike(page.sky(), reference)
    page.open(page.link())
    assert_alike(page.sky(), reference)


@pytest.mark.parametrize("turned_on", [False, True])
def test_a_nova_strikes_a_note_only_once_the_sound_is_on(page, turned_on):
    page.open(f"{PAUSED}&from={DATA_NOVA - 1}")
    page.run(
        """window.pitches = [];
        const { start } = OscillatorNode.prototype;
        OscillatorNode.prototype.start = function (when) {
          pitches.push(this.frequency.value);
          start.call(this, when);
        };"""
    )
    if turned_on:
        page["sound"].click()
    page["pause"].click()
    wait_for(lambda: page.tick() > DATA_NOVA)
    audible = [pitch for pitch in page.run("return pitches") if 20 < pitch < 20000]
    assert len(audible) == turned_on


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


def test_without_webgl_it_says_so():
    with start_chromium("--disable-webgl2") as chromium:
        page = Page(chromium)
        page.visit(f"#{PAUSED}")
        assert "needs WebGL 2" in page.message()


# ---- Looking round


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


# ---- Addresses


def test_the_address_holds_the_moment_the_view_and_the_pick(page):
    page.open(f"{PAUSED}&seed=7&from={LATE - 10}")
    page["pause"].click()
    wait_for(lambda: page.tick() > LATE - 10)
    page["pause"].click()
    page.tab("galaxies")
    page.settle()
    page["notable-0-title"].click()
    page.settle()
    page.drag((400, 100), (430, 80))

    def moment():
        return page.link(), page.standing(), page["pick"].text, page.sky().tolist()

    first = moment()
    assert "." in page.keys_of_link()["from"]
    page.open(first[0])
    assert moment() == first


@pytest.mark.parametrize("address", ["?fbclid=abc#top", "?a=1&a=2&model_level=3#%zz"])
def test_foreign_keys_are_ignored(page, address):
    page.visit(address)
    wait_for(lambda: page.tick() > 0)


def test_links_of_the_first_release_still_open(page):
    page.visit("?model_level=4&points=8000&Seed=7&level=28&from=spacetime&paused&fbclid=a#top")
    tick, digest = page.standing()
    settings = ("--set", "seed=7", "--set", "level=28")
    assert digest == native(*settings, until="spacetime")[1]
    assert tick > PHYSICAL_NOVA


def test_bad_values_are_named_as_plain_text_over_a_working_universe(page):
    causes = {
        "level=999": "256",
        "from=bang": "physical_nova",
        "points=-5": "whole number",
        "paused=no": "paused twice",
        "skin=<b>flat</b>": "torus",
        "pick=moon": "no target",
        "view=;lens=2": "no setting",
        "comoving=perhaps": "yes or no",
    }
    page.open("&".join(["model_level=4&paused", *causes]))
    for line, (pair, cause) in zip(page.message().split("\n"), causes.items(), strict=True):
        assert pair in line
        assert cause in line
    page["dismiss"].click()
    page.chapter("spacetime")
    assert page.standing()[1] == native(until="spacetime")[1]


def test_a_universe_too_large_and_a_view_of_nothing_are_left_out(page):
    page.open("span=16&paused&points=4096&view=galaxy:7")
    assert "GB" in page.message()
    dismiss(page, "view=galaxy:7")
    page.chapter("data_nova")
    assert page.standing()[1] == program.report("run", "--until", "data_nova")["digest"]


@pytest.mark.parametrize(("word", "label"), [("no", "Pause"), ("yes", "Play")])
def test_paused_means_what_it_says(page, word, label):
    page.visit(f"#model_level=3&paused={word}")
    assert page["pause"].get_attribute("aria-label") == label


# ---- Changing the run


def test_a_late_painting_holds_at_once_and_through_seeks_both_ways(page):
    page.open(STILL, WIDE)
    page.tab("paint")
    brush(page)
    Path("brushed.png").write_bytes(page.painting())
    painted = ("--paint", "brushed.png")
    assert page.standing() == native(*painted, until=LATE)
    page.chapter("returned")
    assert page.standing() == native(*painted)
    page.chapter("physical_nova")
    assert page.standing() == native(*painted, until=PHYSICAL_NOVA)

    page["wipe"].click()
    unpainted = native(until=PHYSICAL_NOVA)
    wait_for(lambda: page.standing() == unpainted)


def test_a_picture_gives_the_universe_that_it_gives_the_driver(page):
    noise = np.random.default_rng(1).integers(0, 256, (30, 2100, 4), dtype=np.uint8)
    small = Image.fromarray(noise[:, :45])
    turned, gamma = Image.Exif(), PngImagePlugin.PngInfo()
    turned[0x0112] = 6
    gamma.add(b"gAMA", (100000).to_bytes(4, "big"))
    Image.fromarray(noise).save("wide_and_translucent.png")
    small.save("linear_and_turned.png", pnginfo=gamma, exif=turned)
    small.quantize(16).save("palette.png")
    small.convert("RGB").save("turned.jpg", exif=turned)

    page.open(f"{PAUSED}&from={PHYSICAL_NOVA}")
    for path in sorted(Path().iterdir()):
        before = page.standing()
        page.choose("picture", path)
        wait_for(lambda before=before: page.standing() != before)
        assert page.standing() == native("--paint", path, until=PHYSICAL_NOVA), path


def test_bad_input_is_named_and_leaves_the_run_as_it_was(page):
    page.open(f"{STILL}&seed=7", WIDE)
    page.tab("settings")
    page["seed"].send_keys("x", Keys.ENTER)
    dismiss(page, "seed")
    assert page["seed"].get_property("value") == "7"
    Path("notes.json").write_text("[1,")
    page.choose("saved", "notes.json")
    dismiss(page, "notes.json: it is not a file that this page saved")
    wrong = {"format": "libbpt moment 1", "link": "#seed=2", "commands": [{"kind": "comet"}]}
    Path("wrong.json").write_text(json.dumps(wrong))
    page.choose("saved", "wrong.json")
    dismiss(page, "comet")

    assert page["picture"].get_attribute("accept") == "image/png,image/jpeg"
    Path("drawing.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    page.choose("picture", "drawing.svg")
    wait_for(lambda: re.search("drawing.svg.*PNG or JPEG", page.message()))
    Image.new("I;16", (30, 20), 40000).save("deep.png")
    page.choose("picture", "deep.png")
    wait_for(lambda: re.search("deep.png.*16 bits", page.message()))
    assert page.standing() == native("--set", "seed=7", until=LATE)
    Image.new("RGB", (30, 20), (0, 255, 0)).save("green.png")
    page.choose("picture", "green.png")
    wait_for(lambda: not page.message())


def test_what_is_painted_and_thrown_in_travels_in_a_file_and_the_link_says_so(page, tmp_path):
    page.chromium.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)}
    )
    page.open(PAUSED, WIDE)
    page.tab("paint")
    brush(page)
    Path("brushed.png").write_bytes(page.painting())
    page.tab("throw")
    page.tap(page.centre_of("sky"))
    dismiss(page, "from the big bang")
    page.chapter("spacetime")
    for thing in ["gas", "well", "supernova"]:
        page.press("things", thing)
        page.tap(page.centre_of("sky"))
        dismiss(page, "when you play on")
    page.chapter("final_well")
    altered, link = page.standing(), page.link()
    page.tab("share")
    assert "cannot hold" in page["altered"].text
    page["save"].click()
    wait_for(Path("universe.json").exists)

    commands = json.loads(Path("universe.json").read_text())["commands"]
    assert [command["kind"] for command in commands] == ["add_gas", "add_well", "supernova"]
    assert altered != native("--paint", "brushed.png", until=FINAL_WELL)

    page.open(link)
    assert "which a link cannot hold" in page.message()
    assert page.standing() == native(until=FINAL_WELL)
    page.choose("saved", "universe.json")
    wait_for(lambda: not page.message())
    assert page.standing() == altered


# ---- Small screens

SHOWN_BOXES = """return [...document.querySelectorAll(arguments[0])]
    .filter((each) => each.checkVisibility())
    .map((each) => [each.id || each.textContent.trim(), each.getBoundingClientRect().toJSON()])"""


def overlap(first, second):
    across = min(first["right"], second["right"]) - max(first["left"], second["left"])
    down = min(first["bottom"], second["bottom"]) - max(first["top"], second["top"])
    return min(across, down) > 1


def assert_tidy(page, width, height):
    page.frames()
    parts = dict(page.run(SHOWN_BOXES, "#heading, #home, .card, #panel, footer, #tabs, #hint"))
    assert [(a, b) for a, b in combinations(parts, 2) if overlap(parts[a], parts[b])] == []
    for name, box in parts.items():
        assert min(box["left"], box["top"], width - box["right"], height - box["bottom"]) > -1, name
    ((_, sky),) = page.run(SHOWN_BOXES, "#sky")
    assert not overlap(sky, parts["panel"])
    assert sky["width"] * sky["height"] > 0.4 * width * height
    controls = page.run(SHOWN_BOXES, "button, input, select")
    assert [name for name, box in controls if box["height"] < 44] == []


@pytest.mark.parametrize("screen", SCREENS)
def test_nothing_covers_anything_else_and_the_end_card_closes(page, screen):
    page.open(f"{PAUSED}&from=returned&pick=galaxy:brightest&level=999", SCREENS[screen])
    assert all(page[name].is_displayed() for name in ["summary", "pick", "message"])
    assert_tidy(page, *SCREENS[screen])
    page["close"].click()
    assert not page["summary"].is_displayed()
    for panel in PANELS:
        page.tab(panel)
        assert_tidy(page, *SCREENS[screen])
    dismiss(page, "level")
