"""The page in headless Chromium, opened as a file and worked as a user would."""

import base64
import os
import shutil
from pathlib import Path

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
OVERLAYS = "body > :not(#sky)"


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

    def open(self, link, width=480, height=320):
        """Returns once it stands paused or ended, or has failed."""
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        self.chromium.get("about:blank")
        self.chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.chromium.get(f"{PAGE.as_uri()}#{link}")
        wait_for(lambda: self.text("digest") or self.text("error"))

    def __getitem__(self, name):
        return self.chromium.find_element(By.ID, name)

    def text(self, name):
        return self[name].get_attribute("textContent")

    def digest_at(self, tick):
        """Waits for it to stand at that tick."""
        self.settle()
        wait_for(lambda: self.text("tick") == f"tick {tick}" and self.text("digest"))
        return self.text("digest").removeprefix("digest ")

    def chapter(self, value):
        self.chromium.find_element(By.CSS_SELECTOR, f"#chapters [value='{value}']").click()

    def settle(self):
        self.chromium.execute_async_script(
            "requestAnimationFrame(() => requestAnimationFrame(arguments[0]))"
        )

    def sky(self):
        """A screenshot without what lies over the canvas, kept in the test's folder."""
        fade = (
            "document.querySelectorAll(arguments[0]).forEach(e => e.style.opacity = arguments[1])"
        )
        self.chromium.execute_script(fade, OVERLAYS, "0")
        self.settle()
        self.chromium.save_screenshot("page.png")
        self.chromium.execute_script(fade, OVERLAYS, "")
        return program.pixels("page.png")

    def painting(self):
        url = self.chromium.execute_script("return arguments[0].toDataURL()", self["easel"])
        return base64.b64decode(url.partition(",")[2])

    def mouse(self, kind, x, y, **more):
        self.chromium.execute_cdp_cmd(
            "Input.dispatchMouseEvent", {"type": kind, "x": x, "y": y, **more}
        )

    def drag(self, start, end):
        self.mouse("mousePressed", *start, button="left", buttons=1, clickCount=1)
        self.mouse("mouseMoved", *end, button="left", buttons=1)
        self.mouse("mouseReleased", *end, button="left", clickCount=1)

    def swipe(self, starts, ends):
        for kind, places in [("touchStart", starts), ("touchMove", ends), ("touchEnd", [])]:
            points = [{"id": index, "x": x, "y": y} for index, (x, y) in enumerate(places)]
            self.chromium.execute_cdp_cmd(
                "Input.dispatchTouchEvent", {"type": kind, "touchPoints": points}
            )
