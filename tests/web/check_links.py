"""What the page writes in its address, and what it reads from one."""

import program
import pytest
from support import LATE, PAUSED, PHYSICAL_NOVA, dismiss, native
from window import wait_for

pytest_plugins = ["page_fixtures"]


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
