"""Running the bpt program as a user would."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

BPT = Path(os.environ["BPT_BUILD"]) / "bin" / "bpt"
SMALL = ("--set", "model_level=4")
# Takes far longer than any test waits, so a refusal that comes at once came before the run.
ENDLESS = ("--set", "span=4", "--set", "expansion=false", "--set", "life=4096")


def attempt(*arguments, timeout=120, **keywords):
    return subprocess.run(
        [BPT, *map(str, arguments)],
        capture_output=True,
        text=True,
        errors="replace",
        timeout=timeout,
        check=False,
        **keywords,
    )


def succeed(*arguments, **keywords):
    done = attempt(*arguments, **keywords)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def report(*arguments, **keywords):
    return json.loads(succeed(*arguments, "--json", **keywords))


def refusal(*arguments, **keywords):
    """The message of a command that must be turned down as bad input."""
    done = attempt(*arguments, timeout=10, **keywords)
    assert (done.returncode, done.stdout) == (2, ""), done.stderr
    assert done.stderr.startswith("bpt: ")
    return done.stderr


def pixels(path):
    with Image.open(path) as image:
        return np.asarray(image).astype(int)
