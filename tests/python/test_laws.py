"""The laws through Python: the model's check values, and NumPy's habits."""

import numpy as np
import pandas as pd
import pytest

import bpt
from bpt import laws


@pytest.mark.parametrize(
    ("law", "arguments", "expected"),
    [
        (laws.planck_ratio, [205], 2 * 1.301e19),
        (laws.true_stars, [202], 925 * 1.301e19),
        (laws.jeans_mass, [2, 9, 4], np.pi**2.5 / 6 * 2**3 / (4 * np.sqrt(4 * 9))),
        (laws.imf_mean, [], 0.390),
        (laws.imf_mean, [True], 27.1),
        (laws.imf, [20, True], 1.35 * 20**-2.35 / (10**-1.35 - 300**-1.35)),
        (laws.imf_cumulative, [20, True], (10**-1.35 - 20**-1.35) / (10**-1.35 - 300**-1.35)),
        (laws.imf_quantile, [1], 150),
        (laws.lifetime, [4], 10 / 32),
        (laws.supernova_momentum, [2], 2.8e5 * 2 ** (-2 / 17)),
        (laws.expansion, [0], 0.0061),
        (laws.expansion, [0, 0.1], 0.1),
        (laws.growth, [0.5], 0.6582),
    ],
)
def test_a_scalar_gives_the_models_value_as_a_float(law, arguments, expected):
    assert law(*arguments) == pytest.approx(expected, rel=5e-3)
    assert isinstance(law(*arguments), float)


def test_the_main_sequence_holds_the_sun():
    kelvin, suns = laws.main_sequence([1, 2.33])
    assert kelvin == pytest.approx([5770, 9700], rel=0.07)
    assert np.log10(suns) == pytest.approx([0.01, 1.58], abs=0.2)
    assert laws.spectral_class(1) == "G"
    assert laws.spectral_class([[30], [0.05]]).tolist() == [["O"], ["brown_dwarf"]]


def test_colours_lie_along_a_last_axis():
    expected = np.array([[0xFF, 0xB9, 0x69], [0xAD, 0xC1, 0xFF]]) / 255
    assert laws.blackbody([3000, 20000]) == pytest.approx(expected, abs=6 / 255)
    assert laws.blackbody(3000).shape == (3,)
    assert laws.blackbody(np.empty((0, 2))).shape == (0, 2, 3)


def test_arrays_of_any_layout_give_what_scalars_do():
    masses = np.arange(1, 25).reshape(4, 6)
    for array in (masses.T, masses[::-1, ::2], masses.astype(">f4"), pd.DataFrame(masses)):
        expected = [[laws.luminosity(float(mass)) for mass in row] for row in np.asarray(array)]
        assert laws.luminosity(array).tolist() == expected


def test_arguments_broadcast():
    masses = laws.jeans_mass([[1], [2]], [1, 4, 16], 1)
    assert masses / masses[0, 0] == pytest.approx(np.outer([1, 8], [1, 1 / 2, 1 / 4]))
    with pytest.raises(bpt.ArgumentError, match="broadcast"):
        laws.jeans_mass([1, 2], [1, 2, 3], 1)


@pytest.mark.parametrize("mass", [-1, [1, np.nan], "heavy", 1j, None])
def test_a_bad_mass_is_refused(mass):
    with pytest.raises(bpt.ArgumentError, match="mass"):
        laws.lifetime(mass)


def test_draws_follow_the_seed_and_the_mass_function():
    masses = laws.sample_imf(1e5, seed=3, metal_free=True)
    assert masses.mean() == pytest.approx(27.1, rel=0.02)
    assert laws.sample_imf(10, 3, True).tolist() == masses[:10].tolist()
    assert laws.sample_imf(10, 4, True).tolist() != masses[:10].tolist()
    assert laws.sample_imf(0).shape == (0,)
