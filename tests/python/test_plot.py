"""The pictures show the universe's own numbers."""

import sys

import numpy as np
import pytest
from matplotlib.figure import Figure

import bpt


@pytest.fixture
def ax():
    return Figure().subplots()


def test_the_sky_takes_the_paintings_colour(small, ax):
    universe = bpt.Universe(small, stars=False)
    universe.paint([[[0, 255, 0]]])
    universe.run("final_well")
    image = bpt.plot.sky(universe, ax, size=(120, 90), max_flashes=0).images[0].get_array()
    red, green, _ = image.mean(axis=(0, 1))
    assert image.shape == (90, 120, 3)
    assert green > 1.5 * red
    assert image[0, 0].max() == 0


def test_the_sky_puts_a_body_where_the_scene_does(newborn):
    newborn.set_bodies(ring=0.1, tube=0.1, mass=0.01)
    newborn.set_wells(ring=[], tube=[], mass=[])
    newborn.step(20)
    view = {"comoving": True, "nova_seconds": 100}
    scene = bpt.Scene()
    canvas = bpt._sky.Canvas(scene.frame(newborn, **view), (100, 100), azimuth=0, elevation=0)
    canvas.draw_points()
    row, column = np.unravel_index(canvas.image(1).sum(axis=2).argmax(), (100, 100))
    x, y, _ = scene.locate(0.1, 0.1, **view) * canvas.zoom
    assert (column, row) == pytest.approx((50 + x, 50 - y), abs=1.5)


@pytest.mark.parametrize("tick", [0, 100, 161, 400])
def test_every_picture_can_be_drawn_in_any_epoch(tick, small):
    universe = bpt.Universe(small)
    universe.run(tick)
    axes = Figure().subplots(4)
    assert np.isfinite(bpt.plot.sky(universe, axes[0], size=(64, 48)).images[0].get_array()).all()
    for draw, ax in zip(
        (bpt.plot.density, bpt.plot.star_formation, bpt.plot.hr_diagram), axes[1:], strict=True
    ):
        assert draw(universe, ax) is ax


def test_the_density_picture_is_the_density(grown, ax):
    shown = bpt.plot.density(grown, ax, smoothing=0).images[0].get_array()
    dense = grown.density() > 1
    assert np.asarray(shown)[dense] == pytest.approx(grown.density()[dense], rel=1e-4)


def test_the_area_under_the_star_formation_rate_is_the_mass_formed(newborn, ax):
    newborn.run()
    ages_gyr, rates = bpt.plot.star_formation(newborn, ax, bins=16).lines[0].get_data()
    assert ages_gyr == pytest.approx((np.arange(16) + 0.5) * 11 / 16)
    assert rates.sum() * 11 / 16 == pytest.approx(newborn.stats.suns_formed)


def test_the_hr_diagram_has_the_hot_stars_on_the_left(grown, ax):
    dots = bpt.plot.hr_diagram(grown, ax, jitter=0).collections[0].get_offsets()
    lots = grown.lots()
    assert np.isin(lots["temperature"][lots["kind"] == "G"], dots[:, 0]).all()
    assert ax.get_xlim()[0] >= dots[:, 0].max() > dots[:, 0].min() > ax.get_xlim()[1]


def test_without_matplotlib_a_picture_says_what_to_install(newborn, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", None)
    with pytest.raises(ImportError, match="pip install matplotlib"):
        bpt.plot.hr_diagram(newborn)
