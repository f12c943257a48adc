"""The layout of the page on large and small screens."""

from itertools import combinations

import pytest
from support import PAUSED, dismiss

pytest_plugins = ["page_fixtures"]

SCREENS = {
    "desktop": (1000, 560),
    "upright": (360, 640),
    "sideways": (740, 340),
}
PANELS = ["about", "galaxies", "throw", "paint", "settings", "share"]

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
