"""The generator's reading of the public headers."""

import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
sys.path.insert(0, str(ROOT / "lib/bindgen"))


@pytest.fixture(scope="session")
def root():
    return ROOT


@pytest.fixture(scope="session")
def api():
    from headers import read_api

    return read_api(ROOT / "include/bpt")
