"""The links that the checks open, and what the native driver gives for them."""

import program
from likeness import driver_picture
from window import SMALL, wait_for

# At model level 4.
DATA_NOVA, PHYSICAL_NOVA, LATE, FINAL_WELL, RETURNED, DISSIPATED = 96, 160, 270, 288, 320, 512
PAUSED = "model_level=4&points=8000&paused"
STILL = f"{PAUSED}&from={LATE}"
FIRST_ZOOM, FIRST_ELEVATION = 0.85, 40
# With room for a panel.
WIDE = (720, 360)


def native(*arguments, until=RETURNED):
    return until, program.report("run", *program.SMALL, "--until", until, *arguments)["digest"]


def expected(*arguments, until=LATE, zoom=FIRST_ZOOM, elevation=FIRST_ELEVATION):
    camera = ("--zoom", zoom, "--elevation", elevation)
    return driver_picture("driver.png", *SMALL, "--until", until, *camera, *arguments)


def dismiss(page, words):
    wait_for(lambda: words in page.message())
    page["dismiss"].click()
