"""The page in headless Chromium, opened as a file and worked as a user would."""

import base64
import os
import shutil
from pathlib import Path
from urllib.parse import parse_qsl, urlparse

import program
from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By
from window import wait_for

PAGE = Path(os.environ["BPT_BUILD"]) / "web" / "index.html"
FLAGS = [
    "--headless",
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--no-first-run",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--force-prefers-reduced-motion",
]
# The tabs take 69 pixels of the width, which leaves the sky 480 by 320.
WINDOW = (549, 320)
OVERLAYS = "#overlay, #marker, footer"


def start_chromium(*more_flags):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in [*FLAGS, *more_flags, *(["--no-sandbox"] if os.geteuid() == 0 else [])]:
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    return webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options)


class Page:
    def __init__(self, chromium):
        self.chromium = chromium
        self.run = chromium.execute_script

    def resize(self, width, height):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)

    def visit(self, address, size=WINDOW):
        """Returns once it has shown a frame, or has failed. The address starts at its ? or #."""
        self.chromium.get("about:blank")
        self.resize(*size)
        self.chromium.get(PAGE.as_uri() + address)
        wait_for(lambda: self.text("tick") or self.message())

    def open(self, link, size=WINDOW):
        self.visit(f"#{link}", size)
        self.settle()

    def __getitem__(self, name):
        return self.chromium.find_element(By.ID, name)

    def text(self, name):
        return self.run("return document.getElementById(arguments[0]).textContent", name)

    def message(self):
        return self["message-text"].text

    def press(self, parent, value):
        self.chromium.find_element(By.CSS_SELECTOR, f"#{parent} [value='{value}']").click()

    def chapter(self, value):
        self.press("chapters", value)
        self.settle()

    def tab(self, name):
        self.press("tabs", name)

    def frames(self):
        self.chromium.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )

    def settle(self):
        """Waits until nothing moves."""
        self.frames()
        wait_for(lambda: self.run("return document.body.dataset.state") == "still")

    def tick(self):
        return int(self.text("tick").removeprefix("tick "))

    def standing(self):
        """The tick and the digest at which it comes to rest."""
        self.settle()
        return self.tick(), self.text("digest").removeprefix("digest ")

    def link(self):
        """The address's fragment, once it has caught up."""
        self.settle()
        wait_for(lambda: self.chromium.current_url == self["address"].get_property("value"))
        return urlparse(self.chromium.current_url).fragment

    def keys_of_link(self):
        return dict(parse_qsl(self.link(), keep_blank_values=True))

    def sky(self):
        """A screenshot of the canvas alone, kept in the test's folder."""
        fade = (
            "document.querySelectorAll(arguments[0]).forEach(e => e.style.opacity = arguments[1])"
        )
        self.run(fade, OVERLAYS, "0")
        self.settle()
        self.chromium.save_screenshot("page.png")
        self.run(fade, OVERLAYS, "")
        box = self["sky"].rect
        return program.pixels("page.png")[: int(box["height"]), : int(box["width"])]

    def centre_of(self, name):
        box = self[name].rect
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def painting(self):
        url = self.run("return arguments[0].toDataURL()", self["easel"])
        return base64.b64decode(url.partition(",")[2])

    def choose(self, chooser, path):
        self[chooser].send_keys(str(Path(path).resolve()))

    def mouse(self, kind, x, y, **more):
        self.chromium.execute_cdp_cmd(
            "Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, **more}
        )

    def drag(self, start, end):
        self.mouse("mousePressed", *start, button="left", buttons=1, clickCount=1)
        self.mouse("mouseMoved", *end, button="left", buttons=1)
        self.mouse("mouseReleased", *end, button="left", clickCount=1)

    def tap(self, place):
        self.drag(place, place)
        self.settle()

    def swipe(self, starts, ends):
        for kind, places in [("touchStart", starts), ("touchMove", ends), ("touchEnd", [])]:
            points = [{"id": index, "x": x, "y": y} for index, (x, y) in enumerate(places)]
            self.chromium.execute_cdp_cmd(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
            )
