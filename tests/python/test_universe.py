"""Stepping, statistics and snapshots."""

import copy
import json
import pickle
import sys

import pandas as pd
import pytest

import bpt


@pytest.mark.parametrize("host", [{"threads": 1}, {"threads": 3, "max_lanes": 4}])
def test_a_life_gives_the_drivers_report(host, small, driver):
    report = driver(**small.changes())
    with bpt.Universe(small, **host) as universe:
        universe.run()
        assert (universe.tick, universe.epoch) == (report["tick"], "returned")
        assert universe.digest == report["digest"]
        assert universe.stats.stars_born == report["stats"]["stars_born"] > 0
        assert json.loads(json.dumps(universe.report())) == report


def test_milestones_fall_where_the_timeline_puts_them(small):
    universe = bpt.Universe(small)
    life_flips = 2 * 2**3
    flips = [24, 40, 40 + life_flips / 4, 40 + life_flips, 48 + life_flips, 96 + life_flips]
    ticks = [each * bpt.TICKS_PER_FLIP for each in flips]
    assert universe.milestones == dict(zip(bpt.MILESTONES, ticks, strict=True))
    for name, tick in universe.milestones.items():
        universe.run(name)
        assert universe.tick == tick


def test_run_takes_a_tick_and_never_goes_back(newborn):
    newborn.step()
    newborn.step(4)
    newborn.step(0)
    assert newborn.tick == 165
    newborn.run(170)
    newborn.run("data_nova")
    assert (newborn.tick, newborn.epoch) == (170, "expanding")


def test_stepping_stops_at_dissipation_and_then_says_so(newborn):
    newborn.step(10**6)
    newborn.run(10**6)
    assert newborn.epoch == "dissipated"
    with pytest.raises(bpt.StateError, match="dissipated"):
        newborn.step()


@pytest.mark.parametrize("ticks", [-1, 1.5, 2**32, "4", None, float("nan"), 10**400])
def test_a_tick_count_is_never_wrapped_or_cut(newborn, ticks):
    with pytest.raises(bpt.ArgumentError, match="ticks"):
        newborn.step(ticks)
    assert newborn.tick == 160


def test_an_unknown_milestone_lists_the_known(newborn):
    with pytest.raises(bpt.ArgumentError, match=r"'bang'.*physical_nova"):
        newborn.run("bang")


def test_the_summary_outlives_the_decay(newborn):
    with pytest.raises(bpt.StateError):
        newborn.summary()
    newborn.run()
    returned = newborn.stats
    newborn.run("dissipated")
    assert newborn.summary() == returned != newborn.stats


def test_records_are_mappings_that_pandas_and_pickle_take(grown):
    stats = grown.stats
    assert pickle.loads(pickle.dumps(stats)) == stats
    assert pd.DataFrame([stats, stats])["bodies"].tolist() == [len(grown.bodies())] * 2
    assert repr(stats).startswith(f"Stats(tick={grown.tick}, epoch='expanding', bodies=")
    assert pickle.loads(pickle.dumps(bpt.KINDS)).code("giant") == list(stats.kinds).index("giant")
    assert grown.timings.epoch_seconds["expanding"] > 0 == grown.timings.epoch_seconds["decaying"]


def test_reprs_say_what_it_is_and_where_it_stands(newborn):
    assert repr(newborn) == (
        "<Universe(seed=7, model_level=3): tick 160, expanding, 1024 bodies, 0 stars born>"
    )
    newborn.close()
    assert repr(newborn) == "<Universe, closed>"


def test_four_lanes_keep_off_avx(small):
    assert bpt.Universe(small, max_lanes=4).instruction_set in {"sse2", "neon", "scalar"}


def test_a_progress_bar_counts_the_ticks_and_changes_nothing(newborn, capsys):
    plain = newborn.copy()
    plain.run()
    assert capsys.readouterr().err == ""
    newborn.run(progress=True)
    assert "returned: 100%" in (bar := capsys.readouterr().err)
    assert "96/96" in bar
    assert newborn.digest == plain.digest


def test_a_missing_extra_says_what_to_install(newborn, monkeypatch):
    monkeypatch.setitem(sys.modules, "tqdm.auto", None)
    with pytest.raises(ImportError, match="pip install tqdm"):
        newborn.run(progress=True)


def through_a_file(universe, folder):
    universe.save(folder / "étoile ★.bpt")
    return bpt.Universe.load(str(folder / "étoile ★.bpt"), threads=2)


def through_restore(universe, _):
    other = bpt.Universe(level=3)
    other.restore(bytearray(universe.snapshot()))
    return other


@pytest.mark.parametrize(
    "duplicate",
    [
        through_a_file,
        through_restore,
        lambda universe, _: universe.copy(),
        lambda universe, _: copy.copy(universe),
        lambda universe, _: copy.deepcopy(universe),
        lambda universe, _: pickle.loads(pickle.dumps(universe)),
        lambda universe, _: bpt.Universe.from_snapshot(memoryview(b"x" + universe.snapshot())[1:]),
    ],
)
def test_a_duplicate_is_independent_and_reaches_the_same_end(duplicate, newborn, tmp_path):
    newborn.step(20)
    twin = duplicate(newborn, tmp_path)
    twin.run()
    assert newborn.tick == 180
    newborn.run()
    assert (twin.digest, twin.config) == (newborn.digest, newborn.config)


def test_files_pass_between_python_and_the_driver(newborn, driver, tmp_path):
    newborn.save(tmp_path / "early.bpt")
    driver("--load", tmp_path / "early.bpt", "--save", tmp_path / "late.bpt")
    newborn.run()
    assert (tmp_path / "late.bpt").read_bytes() == newborn.snapshot()


def test_a_snapshot_describes_itself(grown):
    snapshot = grown.snapshot()
    assert bpt.inspect_snapshot(snapshot) == (
        *(grown.config, grown.tick, grown.digest, len(snapshot)),
        *(bpt.SNAPSHOT_VERSION, bpt.PHYSICS_VERSION),
    )


def test_a_damaged_snapshot_changes_nothing(newborn):
    snapshot, before = newborn.snapshot(), newborn.digest
    for damaged in (
        b"",
        snapshot[:-9],
        snapshot[:999] + bytes([snapshot[999] ^ 1]) + snapshot[1000:],
    ):
        with pytest.raises(bpt.SnapshotError):
            newborn.restore(damaged)
    assert newborn.digest == before


def test_a_snapshot_of_older_physics_is_said_to_be(newborn, monkeypatch):
    monkeypatch.setattr(bpt.universe.lib, "physics_version", lambda: bpt.PHYSICS_VERSION + 1)
    with pytest.warns(bpt.PhysicsVersionWarning, match="no digest is promised"):
        bpt.Universe.from_snapshot(newborn.snapshot())


def test_a_file_error_is_an_oserror_that_names_the_path(newborn, tmp_path):
    with pytest.raises(OSError, match="absent"):
        bpt.Universe.load(tmp_path / "absent.bpt")
    with pytest.raises(bpt.FileError, match="nowhere"):
        newborn.save(tmp_path / "nowhere" / "u.bpt")
    with pytest.raises(bpt.ArgumentError, match="NUL"):
        newborn.save(tmp_path / "cut\0short")


def test_module_digests_show_where_two_runs_part(newborn):
    other = newborn.copy()
    other.set_wells(ring=0.5, tube=0.0, mass=1.0)
    ours, theirs = newborn.module_digests(), other.module_digests()
    assert ours["config"] == theirs["config"]
    assert ours["matter"] != theirs["matter"]


def test_a_launched_step_gives_the_plain_digest(newborn):
    plain = newborn.copy()
    plain.step(30)
    newborn.launch(30)
    assert newborn.poll() in {"running", "landed"}
    assert "in flight" in repr(newborn)
    with pytest.raises(bpt.StateError):
        newborn.step()
    newborn.wait()
    assert (newborn.poll(), newborn.digest) == ("none", plain.digest)


def test_a_cancelled_step_keeps_its_whole_ticks(newborn):
    plain = newborn.copy()
    newborn.launch(60)
    newborn.cancel()
    plain.run(newborn.tick)
    assert (newborn.poll(), newborn.digest) == ("none", plain.digest)
