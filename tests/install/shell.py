"""Running commands for the tests of the build."""

import os
import re
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BPT_BUILD", ROOT / "build"))


def attempt(*words, cwd=ROOT, **environment):
    return subprocess.run(
        [str(word) for word in words],
        cwd=cwd,
        env={**os.environ, **{name: str(value) for name, value in environment.items()}},
        capture_output=True,
        text=True,
        check=False,
    )


def cmake_snippet(beginning):
    """The manual's CMake that begins so."""
    return re.search(
        rf"```cmake\n({beginning}.*?)```", (ROOT / "docs/building.md").read_text(), re.S
    )[1]


def run(*words, **options):
    done = attempt(*words, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
