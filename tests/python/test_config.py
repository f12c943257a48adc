"""Parameters as keywords, mappings and JSON."""

import copy
import ctypes.util
import errno
import inspect
import json
import pickle
import resource

import numpy as np
import pytest

import bpt


def test_every_parameter_is_a_keyword_with_its_help_and_unit():
    keywords = inspect.signature(bpt.Universe).parameters
    assert {"seed", "level", "model_level", "span", "bodies", "skin", "hole"} <= set(bpt.PARAMETERS)
    for name, parameter in bpt.PARAMETERS.items():
        assert keywords[name].default == parameter.default == bpt.Config()[name]
        assert parameter.help in bpt.Universe.__init__.__doc__
        assert parameter.unit in str(parameter)
    assert bpt.PARAMETERS["level"][3:6] == (202, 3, 256)
    assert bpt.PARAMETERS["skin"].choices == ("torus", "flat")


@pytest.mark.parametrize("level", [28, 28.0, "28", " 2.8e1 ", np.uint8(28), np.float32(28)])
def test_a_number_may_be_written_in_any_form(level):
    assert repr(bpt.Config(level=level)) == "Config(level=28)"


def test_values_come_back_with_their_python_types():
    config = bpt.Config(skin="Flat", feedback=np.False_, stars=0, hole=0.1 + 0.2, bodies=1e4)
    expected = {"bodies": 10000, "skin": "flat", "hole": 0.1 + 0.2}
    assert config.changes() == expected | {"stars": False, "feedback": False}
    assert (type(config.bodies), type(config.stars)) == (int, bool)


def test_auto_stays_auto_until_it_is_resolved():
    config = bpt.Config(bpt.Config(level=4, bodies=None), span=2)
    assert (config.model_level, config.bodies) == ("auto", "auto")
    assert (config.resolved().model_level, config.resolved().bodies) == (4, (4 * 2**4 * 2) ** 2)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"levle": 28}, "levle.*level"),
        ({"level": 2}, "level.*3.*256"),
        ({"level": 28.5}, "level"),
        ({"level": [28]}, "level"),
        ({"level": "28\0 0"}, "NUL"),
        ({"level": 28, "Level": 29}, "level is given twice"),
        ({"hole": float("nan")}, "hole"),
        ({"skin": "sphere"}, "torus"),
        ({"seed": -1}, "seed"),
        ({"seed": 2**64}, "seed"),
        ({"threads": -1}, "threads"),
        ({"threads": 2**32 + 1}, "threads"),
        ({"config": "my.json"}, "Config.load"),
    ],
)
def test_a_bad_setting_is_named(settings, words):
    with pytest.raises(ValueError, match=words) as caught:
        bpt.Universe(**settings)
    assert isinstance(caught.value, bpt.Error)


def test_a_config_is_an_unchanging_value(small):
    assert pickle.loads(pickle.dumps(small)) == copy.deepcopy(small) == small
    assert len({small, bpt.Config(**small), bpt.Config(small, seed=8)}) == 2
    with pytest.raises(AttributeError):
        small.seed = 8


def test_the_memory_estimate_follows_the_area():
    ratio = bpt.Config(span=8).estimate_memory() / bpt.Config(span=4).estimate_memory()
    assert 3 < ratio < 5


@pytest.mark.parametrize("seed", [0, 2**53 + 1, 2**64 - 1])
def test_a_seed_survives_every_road(seed, small, driver, tmp_path):
    universe = bpt.Universe(small, seed=np.uint64(seed), hole=0.1 + 0.2)
    universe.run("spacetime")
    universe.save(tmp_path / "u.bpt")
    universe.config.save(tmp_path / "u.json")
    report = driver(tmp_path / "u.json", "--until", "spacetime")
    assert report["digest"] == universe.digest
    for config in [
        universe.config,
        bpt.Universe.load(tmp_path / "u.bpt").config,
        pickle.loads(pickle.dumps(universe)).config,
        bpt.Config.load(tmp_path / "u.json"),
        bpt.Config.from_json(json.dumps(report)),
    ]:
        assert (config.seed, config.hole) == (seed, 0.1 + 0.2)
    assert str(universe.next_config().seed) == report["next_seed"]


def test_seeds_that_a_double_confuses_draw_differently():
    first, second = (bpt.laws.sample_imf(8, seed) for seed in (2**53, 2**53 + 1))
    assert not np.isin(first, second).any()


@pytest.mark.parametrize("seed", [2.0**60, np.float32(2**60), np.array(1.2345678901234567e19)])
def test_a_float_that_may_be_another_seed_rounded_is_refused(seed):
    for use in (lambda: bpt.Config(seed=seed), lambda: bpt.laws.sample_imf(1, seed)):
        with pytest.raises(bpt.ArgumentError, match=r"2\^53"):
            use()
    assert bpt.Config(seed=np.float32(2**30)).seed == 2**30


VALUES = [
    "null",
    "true",
    "0",
    "-0",
    "1",
    "28",
    "2.8e1",
    "28.5",
    '"28"',
    '"auto"',
    '"flat"',
    '""',
    "[]",
    "[1]",
    "{}",
    "NaN",
    "1e999",
    "0.5",
    '"0,5"',
]
SEEDS = ["9007199254740991", "9007199254740992", "1.2345678901234567e19", '"18446744073709551615"']
FILES = [
    *(
        f'{{"{key}": {value}}}'.encode()
        for key in ("bodies", "hole", "stars", "skin")
        for value in VALUES
    ),
    *(f'{{"seed": {value}}}'.encode() for value in VALUES + SEEDS),
    *('{"level": 28}'.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "utf-16-le")),
    b'{"tick": 1, "config": {"level": 28}}',
    b'{"digest": "0", "config": {"level": 28}}',
    b'{"level\\u0000x": 28}',
    b'{"level": 28} {}',
    b"",
]


def test_python_and_c_read_each_file_alike():
    lib = bpt.config.lib

    def in_c(text):
        config = bpt.config.c_config({})
        lib.config_from_json(config, text, len(text))
        return bpt.Config(bpt.config.read_values(config))

    def outcome(read, text):
        try:
            return read(text)
        except bpt.Error:
            return None

    outcomes = {text: outcome(in_c, text) for text in FILES}
    assert {text: outcome(bpt.Config.from_json, text) for text in FILES} == outcomes
    assert outcomes[b'{"bodies": null}'] == bpt.Config()
    assert outcomes[b'{"seed": 1.2345678901234567e19}'] is None


@pytest.mark.parametrize("mode", [0x400, 0x800, 0xC00])
def test_the_rounding_mode_changes_no_config(mode):
    libm = ctypes.CDLL(ctypes.util.find_library("m"))
    holes = np.random.default_rng(1).uniform(0.1, 0.9, 20).tolist()

    def results():
        configs = [bpt.Config(hole=hole, model_level=3) for hole in holes]
        again = [bpt.Config.from_json(config.to_json()) for config in configs]
        return configs, again, configs[0].to_json(), bpt.Universe(configs[0].resolved()).digest

    expected = results()
    if libm.fesetround(mode):
        pytest.skip("these are x86's codes for the modes")
    try:
        got = results()
    finally:
        libm.fesetround(0)
    assert got == expected
    assert [config.hole for config in got[1]] == holes


def test_a_save_that_fails_leaves_the_old_file_and_names_the_cause(small, tmp_path):
    path = tmp_path / "c.json"
    path.write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (16, limits[1]))
    try:
        with pytest.raises(bpt.FileError, match="too large") as caught:
            small.save(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert caught.value.errno == errno.EFBIG
    assert [each.read_text() for each in tmp_path.iterdir()] == ["old"]


@pytest.mark.parametrize("encoding", [None, "utf-8", "utf-8-sig"])
def test_json_is_read_as_editors_save_it(encoding):
    text = '{\r\n " Level ": "28",\r\n "bodies": 1e4, "skin": "FLAT", "stars": false\r\n}\r\n'
    saved = text.encode(encoding) if encoding else "\ufeff" + text
    assert bpt.Config.from_json(saved) == bpt.Config(
        level=28, bodies=10000, skin="flat", stars=False
    )


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('{"seed": 1, "seed": 2}', "seed is given twice"),
        ('{\n"seed": 1,}', "line 2"),
        ('{\n\n// mine\n"seed": 1}', "line 3"),
        ('{"hole": 1e999}', "hole"),
        ("[1]", "object"),
        pytest.param("[" * 200_000, "JSON", id="deep"),
        pytest.param(" " * 2**20 + "{}", "at most", id="long"),
    ],
)
def test_bad_json_is_refused_by_name(text, words):
    with pytest.raises(bpt.Error, match=words):
        bpt.Config.from_json(text)
