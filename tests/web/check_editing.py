"""Painting, throwing things in, and saving both in a file."""

import json
import re
from pathlib import Path

import numpy as np
from PIL import Image, PngImagePlugin
from selenium.webdriver.common.keys import Keys
from support import (
    FINAL_WELL,
    LATE,
    PAUSED,
    PHYSICAL_NOVA,
    STILL,
    WIDE,
    dismiss,
    native,
)
from window import wait_for

pytest_plugins = ["page_fixtures"]


def brush(page):
    x, y = page.centre_of("easel")
    before = page.standing()
    page.drag((x - 90, y - 30), (x + 80, y + 30))
    wait_for(lambda: page.standing() != before)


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
