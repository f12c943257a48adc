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


@pytest.mark.parametrize("tick", [0, 100, 161, 400])
def test_every_picture_can_be_drawn_in_any_epoch(tick, small):
    universe = bpt.Universe(small)
    universe.run(tick)
    axes = Figure().subplots(5)
    assert np.isfinite(bpt.plot.sky(universe, axes[0], size=(64, 48)).images[0].get_array()).all()
    plot = bpt.plot
    draws = plot.density, plot.star_formation, plot.hr_diagram, plot.mass_function
    for draw, ax in zip(draws, axes[1:], strict=True):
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


@pytest.fixture(scope="module")
def merged():
    """A universe at the end of its life, and the galaxy that has taken in the most."""
    universe = bpt.Universe(seed=7, model_level=5)
    universe.run("final_well")
    galaxies = universe.galaxies()
    return universe, universe.galaxy(galaxies["well"][galaxies["mergers"].argmax()])


def test_the_area_under_a_galaxys_history_is_its_stars(merged, ax):
    universe, galaxy = merged
    own, whole = (
        each.get_data() for each in bpt.plot.galaxy_history(universe, galaxy.well, ax).patches
    )
    assert (whole.values * np.diff(whole.edges)).sum() == pytest.approx(
        galaxy.suns_formed, rel=1e-4
    )
    assert 0 < own.values.sum() < whole.values.sum()


def test_a_merger_tree_has_a_branch_for_each_galaxy_that_ended_in_it(merged, ax):
    universe, galaxy = merged
    ended = universe.galaxy_mergers()["id"]
    ancestors = {each for each in ended if universe.galaxy(each).well == galaxy.well}
    labels = bpt.plot.merger_tree(universe, galaxy.well, ax).get_yticklabels()
    assert len(ancestors) >= galaxy.mergers > 0
    assert sorted(int(label.get_text()) for label in labels) == sorted({galaxy.well, *ancestors})


def test_the_mass_function_counts_every_galaxy_with_stars(merged, ax):
    bars = bpt.plot.mass_function(merged[0], ax).patches
    assert sum(bar.get_height() for bar in bars) == (merged[0].galaxies()["star_mass"] > 0).sum()


def test_a_galaxys_picture_is_the_renderers(merged, ax):
    universe, galaxy = merged
    shown = bpt.plot.galaxy(universe, galaxy.well, ax, size=(64, 48)).images[0].get_array()
    assert (shown == bpt.render(universe, bpt.Camera(f"galaxy:{galaxy.well}", size=(64, 48)))).all()


def test_a_galaxy_is_not_found_before_there_is_one(newborn, ax):
    with pytest.raises(bpt.NotFoundError, match="no galaxy"):
        bpt.plot.galaxy(newborn, ax=ax)


def test_without_matplotlib_a_picture_says_what_to_install(newborn, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.pyplot", None)
    with pytest.raises(ImportError, match="pip install matplotlib"):
        bpt.plot.hr_diagram(newborn)
