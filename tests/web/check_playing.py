"""Playing, pausing and seeking in the page, with its settings and its sound."""

import re

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from support import DATA_NOVA, DISSIPATED, PAUSED, PHYSICAL_NOVA, RETURNED, STILL, WIDE, native
from window import wait_for

pytest_plugins = ["page_fixtures"]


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
