"""The npm package, installed outside the checkout: its manual, its types and its pictures."""

import base64
import json
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import program
import pytest
from browser import start_chromium
from likeness import assert_alike, driver_picture
from window import wait_for

ROOT = Path(__file__).parents[2]
BUILD = Path(os.environ["BPT_BUILD"])
PACKAGE = json.loads((ROOT / "lib/js/package.json").read_text())
MANUAL = (ROOT / "docs/javascript.md").read_text()
NODE_EXAMPLE, THREE_EXAMPLE = re.findall(r"```js\n(.*?)```", MANUAL, re.DOTALL)
SHOW_NAMES = "Object.assign(window, { renderer, tone, world, camera, cosmos, ready: true });"
WIDTH, HEIGHT = 480, 320


def run(*command, folder, check=True):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=600)
    assert done.returncode == 0 or not check, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("a game")
    (folder / "package.json").write_text('{"type": "module", "private": true}')
    peers = [f"{name}@{PACKAGE['devDependencies'][name]}" for name in ("three", "@types/three")]
    tarball = BUILD / f"libbpt-{PACKAGE['version']}.tgz"
    flags = ["--prefer-offline", "--no-audit", "--no-fund", "--ignore-scripts"]
    run("npm", "install", *flags, tarball, *peers, folder=folder)
    return folder


@pytest.fixture(scope="module")
def chromium():
    with start_chromium() as chromium:
        chromium.set_script_timeout(120)
        metrics = {"width": WIDTH, "height": HEIGHT, "deviceScaleFactor": 1, "mobile": False}
        chromium.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        yield chromium


@pytest.fixture
def open_page(project, chromium):
    """Bundles a script, and opens it. The console must stay empty."""

    def open_page(script):
        (project / "page.js").write_text(script + SHOW_NAMES)
        bundle = run("esbuild", "--bundle", "--format=esm", "page.js", folder=project)
        html = f'<body style="margin:0"><script type="module">{bundle}</script>'
        (project / "page.html").write_text('<meta charset="utf-8">' + html)
        chromium.get((project / "page.html").as_uri())
        wait_for(lambda: chromium.execute_script("return window.ready"))

    yield open_page
    assert [
        each for each in chromium.get_log("browser") if "GPU stall" not in each["message"]
    ] == []


def screenshot(chromium, path):
    """Draws once more, and reads the canvas before the browser can clear it."""
    url = chromium.execute_script(
        "tone.render(world, camera); return renderer.domElement.toDataURL()"
    )
    path.write_bytes(base64.b64decode(url.partition(",")[2]))
    return program.pixels(path)[..., :3]


def test_the_package_has_the_librarys_version():
    assert f'BPT_VERSION "{PACKAGE["version"]}"' in (ROOT / "include/bpt/base.h").read_text()


def test_the_manuals_program_gives_the_drivers_digest(project):
    (project / "example.js").write_text(NODE_EXAMPLE)
    expected = program.report("run", "--set", "seed=7", "--set", "level=28")["digest"]
    assert run("node", "example.js", folder=project).startswith(expected)


def test_the_types_accept_the_manual_and_refuse_slips(project):
    (project / "node.js").write_text(NODE_EXAMPLE)
    (project / "page.js").write_text(THREE_EXAMPLE)
    slips = 'universe.stats.starsBorn;\nuniverse.submit({ kind: "explode" });\n'
    (project / "slip.js").write_text(NODE_EXAMPLE + slips)
    flags = "--checkJs --allowJs --noEmit --strict --skipLibCheck --target es2022 --module node16"
    tsc = BUILD / "wasm/node_modules/.bin/tsc"
    files = ["node.js", "page.js", "slip.js"]
    first, second = run(tsc, *flags.split(), *files, folder=project, check=False).splitlines()
    assert re.match(r"slip\.js.*starsBorn", first)
    assert re.match(r"slip\.js.*explode", second)


def test_the_manuals_page_plays_and_flies_to_a_click(open_page, chromium, tmp_path):
    open_page(THREE_EXAMPLE)
    ask = chromium.execute_script
    wait_for(lambda: ask("return cosmos.player.time > 0"))
    ask("cosmos.jumpTo('galaxy:brightest')")
    played = ask("return cosmos.player.time")
    wait_for(lambda: ask("return cosmos.player.time") > played)
    assert ask("cosmos.release(); return cosmos.target") is None, "there is no galaxy yet"
    ask("cosmos.player.seek(500); cosmos.player.wait(); cosmos.player.paused = true")
    wait_for(lambda: ask("return cosmos.frame.tick == 500"))
    assert screenshot(chromium, tmp_path / "whole.png").mean() > 3

    for kind in ("mousePressed", "mouseReleased"):
        click = {
            "type": kind,
            "x": WIDTH / 2,
            "y": 0.66 * HEIGHT,
            "button": "left",
            "clickCount": 1,
        }
        chromium.execute_cdp_cmd("Input.dispatchMouseEvent", click)
    wait_for(lambda: ask("return !cosmos.flying && cosmos.target"))
    assert ask("return camera.position.distanceTo(cosmos.target)") < 1
    assert screenshot(chromium, tmp_path / "near.png").max() > 128


@pytest.mark.parametrize(
    ("tick", "place"),
    [
        (60, {}),
        (170, {}),
        (600, {}),
        (600, {"look_at": "0.1,0.95", "zoom": 8}),
        (600, {"look_at": "galaxy:brightest", "zoom": 40}),
    ],
)
def test_the_add_on_draws_the_drivers_picture(open_page, chromium, tmp_path, tick, place):
    open_page((ROOT / "tests/js/host.js").read_text())
    chromium.execute_script("show(...arguments)", tick, place)
    options = [word for name in place for word in ("--" + name.replace("_", "-"), place[name])]
    arguments = ["--until", tick, "--size", f"{WIDTH}x{HEIGHT}", *options]
    reference = driver_picture(tmp_path / "driver.png", *arguments)
    picture = screenshot(chromium, tmp_path / "three.png")
    assert_alike(picture, reference)


def test_the_hosts_objects_hide_it_and_are_hidden_by_it(open_page, chromium, tmp_path):
    open_page((ROOT / "tests/js/host.js").read_text())
    chromium.execute_script("show(600, {})")
    alone = screenshot(chromium, tmp_path / "alone.png")
    lit = (slice(int(0.62 * HEIGHT), int(0.68 * HEIGHT)), slice(WIDTH // 2 - 20, WIDTH // 2 + 20))
    assert alone[lit].mean() > 10

    chromium.execute_script("addWall(0.3, 0x000000)")
    assert screenshot(chromium, tmp_path / "before.png").max() == 0
    chromium.execute_script("addWall(3, 0x002000)")
    behind = screenshot(chromium, tmp_path / "behind.png")
    assert behind[0, 0, 1] > 20
    assert np.abs(behind[lit] - alone[lit]).mean() < 3
    assert chromium.execute_script("return castAhead()") == ["Group", "Mesh"]
