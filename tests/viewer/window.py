"""The viewer in a window, worked with the keyboard and the mouse as a user would."""

import json
import os
import re
import subprocess
import time
from pathlib import Path

import program

VIEWER = Path(os.environ["BPT_BUILD"]) / "bin" / "bpt-viewer"
SMALL_VIEWER = Path(os.environ["BPT_BUILD"]) / "examples" / "small_viewer" / "small_viewer"
WIDTH, HEIGHT = 480, 320
# The options that the driver takes too.
SMALL = (*program.SMALL, "--points", "8000", "--size", f"{WIDTH}x{HEIGHT}")
PATIENCE_SECONDS = 120


def wait_for(read):
    deadline = time.monotonic() + PATIENCE_SECONDS
    while not (found := read()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


def xdotool(*words):
    command = ["xdotool", *map(str, words)]
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout.strip()


def attempt(*arguments, **keywords):
    command = [VIEWER, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, text=True, timeout=PATIENCE_SECONDS, check=False, **keywords
    )


class Window:
    def __init__(self, *arguments, command=(VIEWER, *SMALL, "--json", "--turn", "0")):
        self.process = subprocess.Popen(
            [*command, *map(str, arguments)], stdout=subprocess.PIPE, text=True
        )
        self.id = wait_for(lambda: xdotool("search", "--pid", self.process.pid))
        self.wait_for_title("·")
        xdotool("windowfocus", "--sync", self.id)
        self.mouse(1, 1)

    def wait_for_title(self, pattern):
        return wait_for(lambda: re.search(pattern, xdotool("getwindowname", self.id)))

    def drag(self, start, end, button=1):
        self.mouse(*start, "mousedown", button)
        self.mouse(*end, "mouseup", button)

    def fly(self, *names):
        self.keys(*names)
        self.wait_for_title("flying")
        self.wait_for_title("tick(?!.*flying)")

    def keys(self, *names):
        xdotool("key", *names)

    def mouse(self, x, y, *then):
        xdotool("mousemove", "--window", self.id, x, y, *then)

    def screenshot(self):
        path = Path(f"bpt-{len(list(Path().glob('bpt-*.png'))) + 1}.png")
        self.keys("s")
        wait_for(path.exists)
        return program.pixels(path)

    def quit(self):
        """The report that it prints."""
        self.keys("q")
        printed, _ = self.process.communicate(timeout=PATIENCE_SECONDS)
        assert self.process.returncode == 0
        return json.loads(printed)
