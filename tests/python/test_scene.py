"""Frames, readouts, picking and pace."""

import copy

import numpy as np
import pandas as pd
import pytest

import bpt


@pytest.fixture
def scene(grown):
    with bpt.Scene(threads=1) as scene:
        scene.capture(grown)
        yield scene


def test_a_frame_has_gpu_layouts_and_traces_points_to_bodies(scene, grown):
    frame = scene.emit()
    assert (frame.points.itemsize, frame.sprites.itemsize) == (32, 64)
    assert len(frame.points) == len(frame.sources) == frame.info.written.points > 1000
    assert sum(frame.info.dropped.values()) == 0
    stars = frame.sources[frame.sources["kind"] < len(bpt.KINDS)]
    assert len(stars) > 0
    assert np.isin(stars["id"], grown.bodies()["id"]).all()
    assert pd.DataFrame(frame.points)["size"].min() > 0
    assert f"{len(frame.points)} points" in repr(frame)


def test_flashes_are_the_sprites_of_events(scene):
    roles = set(bpt.ROLES.of(scene.emit().flashes["role"]))
    assert set() < roles <= {"merger", "supernova", "planetary_nebula"}
    assert len(scene.emit(max_flashes=3).flashes) == 3


def test_a_heavy_body_wears_a_disk(newborn):
    newborn.set_bodies(ring=[0.1, 0.6], tube=0, mass=[200, 1])
    newborn.step(30)
    heavy = newborn.bodies()[newborn.bodies()["mass"].argmax()]
    assert bpt.Scene().frame(newborn).disks["id"].tolist() == [heavy["id"]]


def test_keywords_apply_over_a_view_and_leave_it_alone(scene):
    view = bpt.View(point_budget=500, colour_by="kind")
    assert len(scene.emit(view, point_budget=100).points) < len(scene.emit(view).points)
    assert (view.point_budget, view.colour_by, view.max_flashes) == (500, "kind", 128)
    by_keywords = scene.emit(point_budget=500, colour_by="kind").points.tobytes()
    assert by_keywords == scene.emit(view).points.tobytes()
    assert by_keywords != scene.emit(point_budget=500).points.tobytes()


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"glid": 0.5}, "glid.*glide"),
        ({"glide": 2}, "glide"),
        ({"point_budget": -1}, "point_budget"),
        ({"colour_by": "mass"}, "lineage"),
    ],
)
def test_a_bad_view_is_named(settings, words, scene):
    with pytest.raises(bpt.ArgumentError, match=words):
        scene.emit(**settings)


def test_a_reused_scene_never_shows_a_stale_skin(scene, grown):
    other = bpt.Universe(grown.config, seed=8)
    other.run(grown.tick)
    first = scene.emit().skin
    assert scene.emit(glide=0.5).skin is first
    assert first.shape == (256, 256, 4)
    assert np.array_equal(scene.frame(other).skin, bpt.Scene().frame(other).skin)
    assert not np.array_equal(scene.emit().skin, first)


def test_a_scene_outlives_its_universe_but_needs_a_capture(scene, grown):
    stats, before = grown.stats, scene.emit().points.tobytes()
    grown.close()
    assert (scene.stats, scene.emit().points.tobytes()) == (stats, before)
    assert (scene.scale.side, scene.timings.ticks) == (64, stats.tick)
    assert repr(scene) == f"<Scene: tick {stats.tick}, expanding>"
    assert repr(bpt.Scene()) == "<Scene: nothing captured>"
    with pytest.raises(bpt.StateError, match="capture"):
        bpt.Scene().emit()


def test_a_scene_refuses_to_be_copied_or_to_capture_anything_else(scene):
    with pytest.raises(TypeError, match="cannot be copied"):
        copy.copy(scene)
    with pytest.raises(TypeError, match="Universe"):
        scene.capture(bpt.Scene())


def test_the_mesh_is_a_torus_of_the_outer_radius(scene):
    vertices, triangles = scene.mesh(12, 8)
    assert (len(vertices), triangles.shape, triangles.max()) == (13 * 9, (192, 3), 13 * 9 - 1)
    assert np.hypot(vertices["x"], vertices["z"]).max() == pytest.approx(bpt.OUTER_RADIUS)


def test_textures_have_the_sizes_asked_for(scene):
    baked = scene.bake_skin(48, 16, window=(0.25, 0.25, 0.1, 0.1))
    assert baked.shape == (16, 48, 4)
    assert (baked[..., 3] == 255).all()
    assert not np.array_equal(baked, scene.bake_skin(48, 16))
    haze = bpt.shape_atlas(9)[bpt.SHAPES.code("haze")]
    assert haze.argmax() == haze.size // 2
    with pytest.raises(bpt.LimitError, match="width"):
        scene.bake_skin(10**9, 10**9)


def test_a_ray_at_a_body_picks_it(newborn):
    newborn.set_bodies(ring=[0.2, 0.7], tube=0)
    body = newborn.bodies()[0]
    scene = bpt.Scene()
    scene.capture(newborn)
    view = bpt.View(comoving=True, nova_seconds=100)
    position = scene.locate(body["ring"], body["tube"], view)
    pick = scene.pick(3 * position, -position, view=view)
    assert pick.body == body["id"]
    assert pick.position == pytest.approx(tuple(position), abs=1e-3)
    with pytest.raises(bpt.NotFoundError):
        scene.pick(3 * position, position, view=view)
    with pytest.raises(bpt.ArgumentError, match="origin needs 3"):
        scene.pick([0, 0], position)


def test_readouts_are_text(scene, grown):
    readouts = scene.readouts()
    assert readouts["epoch"].startswith("Universe · expanding")
    assert "shining" in readouts["stars"]
    galaxy = grown.galaxies()[0]
    text = bpt.galaxy_text(galaxy, 1)
    assert text.startswith("Galaxy · ")
    assert text == bpt.galaxy_text(grown.galaxy_at(galaxy["ring"], galaxy["tube"]), 1)


def test_a_pacer_turns_seconds_into_ticks_and_glide(small):
    universe, view = bpt.Universe(small), bpt.View()
    assert bpt.Pacer(universe).seconds_to(universe.milestones["data_nova"]) == pytest.approx(20)
    pacer = bpt.Pacer(universe, pace="fixed", flips_per_second=1)
    assert pacer.advance(0.625, view) == 2
    assert view.glide == pytest.approx(0.5)
    with pytest.raises(TypeError, match="View"):
        pacer.advance(1, universe.stats)


def test_speed_averages_its_frames():
    speed = bpt.Speed()
    for _ in range(200):
        speed.count(0.02, 0.004, 1, 0.001)
    assert (speed.frames_per_second, speed.busy) == pytest.approx((50, 0.25))
    assert "50 fps" in speed.text(21e6)
