"""The page's canvas, beside the native driver's pictures."""

import program
import pytest
from browser import Page, start_chromium
from likeness import assert_alike
from selenium.webdriver.support.select import Select
from support import DATA_NOVA, DISSIPATED, LATE, PAUSED, PHYSICAL_NOVA, STILL, expected

pytest_plugins = ["page_fixtures"]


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
