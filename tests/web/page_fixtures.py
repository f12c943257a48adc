"""One browser for all the checks, and a page for each.

It is a plugin, since `make test` would load a conftest.py, and does not need Selenium.
"""

import pytest
from browser import Page, start_chromium


@pytest.fixture(scope="session")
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
