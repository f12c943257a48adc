"""Tables that describe themselves, other libraries' types, units, and the diagnostics."""

import importlib

import numpy as np
import pytest

import bpt

TABLES = ["bodies", "lots", "wells", "galaxies", "galaxy_mergers", "history", "commands"]


@pytest.fixture
def units():
    return importlib.import_module("astropy.units")


@pytest.mark.parametrize("name", TABLES)
def test_every_column_has_a_meaning(name, grown):
    table = getattr(grown, name)()
    columns = bpt.columns(table)
    assert tuple(columns) == table.dtype.names
    assert all(column.help for column in columns.values())


def test_drawn_suns_are_told_from_true_ones_and_from_one_stars(grown):
    assert (
        bpt.columns(grown.galaxies()[["well", "formation_rate"]])["formation_rate"].unit
        == "drawn Suns/Gyr"
    )
    assert bpt.columns(grown.lots())["mass"].unit == "Suns"
    assert bpt.columns(grown.stats)["true_stars_born"].unit == "true stars"
    with pytest.raises(bpt.ArgumentError, match="one table"):
        bpt.columns(grown.lots()[["mass"]])


def test_cartesian_places_lie_on_the_torus_and_move_along_it(grown):
    bodies, scale = grown.bodies(), grown.scale
    at = grown.cartesian(bodies)
    from_core = np.hypot(np.hypot(at["x"], at["z"]) - scale.ring_radius, at["y"])
    assert from_core == pytest.approx(scale.tube_radius)
    speeds = np.sqrt(at["v_x"] ** 2 + at["v_y"] ** 2 + at["v_z"] ** 2)
    assert speeds == pytest.approx(np.hypot(bodies["v_ring"], bodies["v_tube"]))
    assert len(grown.cartesian(grown.galaxies())) == len(grown.galaxies())


@pytest.mark.conda
@pytest.mark.parametrize("name", TABLES)
def test_a_table_goes_to_hdf5_arrow_and_astropy_whole(name, grown, tmp_path):
    table = getattr(grown, name)()
    with importlib.import_module("h5py").File(tmp_path / "t.h5", "w") as file:
        file[name] = bpt.plain(table)
        stored = file[name][:]
    arrow, astropy = bpt.to_arrow(table), bpt.to_astropy(table)
    for column in table.dtype.names:
        values = table[column].tolist()
        assert stored[column].astype(table.dtype[column]).tolist() == values
        assert arrow[column].to_pylist() == astropy[column].tolist() == values


@pytest.mark.conda
def test_units_travel_with_a_table_and_come_back(grown, units):
    assert bpt.to_astropy(grown.lots())["mass"].unit == units.solMass
    assert bpt.to_arrow(grown.bodies()).field("mass").metadata[b"unit"] == b"cell masses"
    before = grown.digest
    for form in (bpt.to_astropy, bpt.to_arrow):
        grown.set_bodies(form(grown.bodies()))
    assert grown.digest == before


@pytest.mark.conda
def test_a_quantity_is_converted(units, newborn):
    assert bpt.Config(depletion_time=500 * units.Myr).depletion_time == 0.5
    assert bpt.laws.lifetime((2 * units.solMass).to("kg")) == pytest.approx(bpt.laws.lifetime(2))
    newborn.set_bodies(ring=[90] * units.deg, tube=np.pi * units.rad, metals=2 * units.percent)
    assert newborn.bodies()[["ring", "tube", "metals"]].tolist() == [
        pytest.approx((0.25, 0.5, 0.02))
    ]


@pytest.mark.conda
def test_a_quantity_that_cannot_be_converted_is_refused(units, newborn):
    for use in [
        lambda: bpt.Config(depletion_time=5 * units.kg),
        lambda: bpt.laws.expansion(500 * units.Myr),
        lambda: newborn.set_bodies(ring=0, tube=0, mass=3 * units.solMass),
        lambda: newborn.set_bodies(ring=[1 * units.deg], tube=0),
        lambda: newborn.bodies_near(0, 0, 3 * units.kpc),
        lambda: newborn.step(3 * units.s),
    ]:
        with pytest.raises(bpt.ArgumentError):
            use()


def test_a_sandboxs_diagnostics_are_those_of_its_bodies():
    random = np.random.default_rng(1)
    ring, tube, v_ring, v_tube, mass = random.random((5, 4000))
    columns = {"ring": ring, "tube": tube, "v_ring": v_ring, "v_tube": v_tube, "mass": mass + 0.5}
    universe = bpt.Universe.sandbox(columns, model_level=4)
    mass, side = columns["mass"], universe.scale.side
    assert universe.scale.gravity * mass.sum() == pytest.approx(1)
    assert universe.energy().kinetic == pytest.approx((mass * (v_ring**2 + v_tube**2)).sum() / 2)
    assert universe.momentum().tube == pytest.approx((mass * v_tube).sum())
    spin = (mass * ((ring - 0.5) * v_tube - (tube - 0.5) * v_ring)).sum() * side
    assert universe.angular_momentum() == pytest.approx(spin, rel=1e-4)
    assert universe.angular_momentum(about=(0.5, 0.5)) == universe.angular_momentum()
    assert universe.potential(8, 4).shape == (4, 8)
    spectrum = universe.power_spectrum()
    long = spectrum[spectrum["k"] < 1.2]
    shot_noise = side**2 * (mass**2).sum() / mass.sum() ** 2
    assert np.average(long["power"], weights=long["modes"]) == pytest.approx(shot_noise, rel=0.2)


def test_what_has_no_meaning_on_the_torus_says_so(grown):
    for call in (grown.momentum, grown.power_spectrum):
        with pytest.raises(bpt.StateError, match="no meaning on the curved skin"):
            call()
