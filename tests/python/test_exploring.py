"""The camera, the renderer, the player and the notebook's views of them."""

import copy
import importlib
import io
import os

import numpy as np
import pytest
from PIL import Image

import bpt

SIZE = (160, 96)


@pytest.fixture(scope="module")
def old():
    universe = bpt.Universe(seed=7, model_level=5)
    universe.run("final_well")
    return universe


@pytest.mark.parametrize(
    ("look_at", "zoom"), [(None, None), ("galaxy:brightest", 300), ("0.25,0.125", 8)]
)
def test_a_picture_is_the_drivers(look_at, zoom, old, run, tmp_path):
    old.save(tmp_path / "u.bpt")
    aim = ["--look-at", look_at, "--zoom", str(zoom)] if look_at else []
    words = ["--load", "u.bpt", "--until", "final_well", "--size", "160x96", "--out", "u.png"]
    run(os.environ["BPT_DRIVER"], "render", *words, *aim, cwd=tmp_path)
    pixels = bpt.render(old, camera=bpt.Camera(look_at, zoom, SIZE))
    assert pixels.max() > 100
    assert np.array_equal(pixels, Image.open(tmp_path / "u.png"))


def test_a_resolved_star_is_read_by_its_source(old):
    scene, camera = bpt.Scene(), bpt.Camera("galaxy:brightest", 3000, SIZE)
    sources = scene.frame(old, camera=camera, point_budget=20_000).sources
    source = sources[sources["star"] != 0][0]
    star = scene.star(source["id"], source["star"])
    assert star.kind == bpt.POINT_KINDS[source["kind"]]
    assert star.luminosity == pytest.approx(source["luminosity"], rel=1e-3)
    assert (star.galaxy, star.address) == (source["id"], source["star"])
    assert str(camera).startswith("galaxy:brightest")


def test_a_flight_ends_on_its_target_which_a_pick_then_names(old):
    scene, camera = bpt.Scene(), bpt.Camera(size=SIZE)
    scene.capture(old)
    target = f"star:{scene.star().galaxy}/{scene.star().address}"
    camera.fly(scene, target, seconds=2)
    camera.aim(scene, seconds=1)
    assert camera.flying
    camera.aim(scene, seconds=1)
    assert not camera.flying
    assert scene.target_at(SIZE[0] / 2, SIZE[1] / 2, camera) == target
    assert scene.describe(target).startswith("Star")
    assert bpt.Camera(str(camera), size=SIZE).aim(scene) == camera.aim(scene)


def test_gestures_move_a_camera_and_not_its_copy(old):
    scene, camera = bpt.Scene(), bpt.Camera(zoom=2, size=SIZE)
    scene.capture(old)
    twin = copy.copy(camera)
    camera.zoom_by(scene, 4)
    assert (camera.pose.zoom, twin.pose.zoom) == (8, 2)
    for gesture in (camera.orbit, camera.pan):
        before = str(camera)
        gesture(scene, 10, 5)
        assert str(camera) != before


@pytest.mark.parametrize(
    ("settings", "words"),
    [({"look_at": "galaxy"}, "galaxy"), ({"look_at": 12}, "look_at"), ({"size": (0, 9)}, "size")],
)
def test_a_bad_camera_is_named(settings, words):
    with pytest.raises(bpt.ArgumentError, match=words):
        bpt.Camera(**settings)


@pytest.mark.parametrize("background", [False, True])
def test_a_player_seeks_to_the_universe_of_any_tick(background, small):
    universe = bpt.Universe(small)
    with bpt.Player(universe, background=background) as player:
        for tick in (200, 20, 171):
            player.seek(tick)
            plain = universe.copy()
            plain.run(tick)
            assert (player.time, player.scene.stats.tick) == (tick, tick)
            assert player.universe().digest == plain.digest
        assert not player.paused
        scene = player.scene
    with pytest.raises(bpt.ClosedError):
        scene.emit()


@pytest.mark.parametrize("background", [False, True])
def test_a_players_frames_share_the_skin_until_it_changes(background, small):
    with bpt.Player(bpt.Universe(small), background=background) as player:
        player.seek(200)
        skin = player.scene.emit().skin
        assert player.scene.emit().skin is skin
        player.paint([[[0, 255, 0]]])
        assert not np.array_equal(player.scene.emit().skin, skin)


def test_a_camera_takes_nothing_but_a_scene(newborn):
    camera = bpt.Camera()
    moves = {"aim": (), "fly": (), "orbit": (1, 1), "pan": (1, 1), "zoom_by": (2,)}
    for wrong in (newborn, bpt.Player(newborn), bpt.Renderer(), None):
        for move, arguments in moves.items():
            with pytest.raises(TypeError, match=r"scene must be a bpt\.Scene"):
                getattr(camera, move)(wrong, *arguments)


def test_a_player_plays_pauses_cues_and_takes_commands(newborn):
    player, times = bpt.Player(newborn), []
    player.set_pace("fixed", 2)
    player.submit("supernova", ring=0.5, tube=0.25, count=100)
    for _ in range(4):
        player.update(0.5)
        times.append(player.time - newborn.tick)
    assert times == [4, 8, 12, 16]
    cues = player.take_cues()
    assert (0.5, 0.25) in cues[cues["kind"] == "supernova"][["ring", "tube"]].tolist()
    assert not len(player.take_cues())
    player.paused = True
    player.update(1)
    assert player.time == newborn.tick + 16
    assert bpt.render(player, bpt.Camera(size=SIZE)).shape == (96, 160, 3)


def test_a_universe_shows_itself_as_a_picture_and_a_summary(grown):
    card = grown._repr_html_()
    assert card.startswith('<img src="data:image/jpeg;base64,/9j/')
    assert "seed=7" in card
    assert "shining" in card


@pytest.mark.conda
def test_the_explorer_draws_what_its_widgets_say(old):
    explorer = bpt.explore(old, SIZE)

    def shown():
        return np.asarray(Image.open(io.BytesIO(explorer.picture.value)), float)

    galaxy = explorer.target.options[1][1]
    explorer.target.value = galaxy
    assert explorer.zoom.value > 10
    assert "Galaxy" in explorer.caption.value
    assert np.abs(shown() - bpt.render(old, bpt.Camera(galaxy, size=SIZE))).mean() < 3
    close = shown()
    explorer.time.value = 0
    assert explorer.player.time == 0
    assert np.abs(shown() - close).mean() > 3
    explorer.target.value = explorer.target.options[2][1]
    explorer.time.value = old.tick
    assert "Star" in explorer.caption.value


@pytest.mark.conda
def test_the_tutorial_notebook_runs(root, tmp_path):
    notebook = importlib.import_module("nbformat").read(root / "examples/python/tutorial.ipynb", 4)
    importlib.import_module("nbclient").execute(notebook, cwd=tmp_path)
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/png" in output.get("data", {}) for output in outputs) == 6
    assert "application/vnd.jupyter.widget-view+json" in outputs[-1]["data"]
