"""Lifetimes, threads, Ctrl-C and processes: where bindings to C usually fail their users."""

import gc
import itertools
import linecache
import multiprocessing
import os
import signal
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import bpt

# Newer Pythons warn of a fork beside threads, which is just what is tested here.
pytestmark = pytest.mark.filterwarnings("ignore:.*use of fork:DeprecationWarning")

inherited = {}


def finished_digest(universe):
    universe.run()
    return universe.digest


def inherited_digest(name):
    return finished_digest(inherited[name])


@pytest.fixture(scope="module")
def long_run():
    """A config whose life lasts long enough to break into, and the digest at its end."""
    config = bpt.Config(seed=3, model_level=5)
    return config, finished_digest(bpt.Universe(config, threads=1))


def await_tick(universe, tick):
    while universe.tick < tick:
        time.sleep(0.0005)


def test_arrays_outlive_steps_closing_and_collection(small):
    universe, scene = bpt.Universe(small), bpt.Scene()
    universe.run("spacetime")
    frame = scene.frame(universe)
    arrays = [universe.bodies()["mass"], universe.lots(), universe.density(), universe.history()]
    arrays += [frame.points, frame.skin, frame.sprites]
    before = [array.tobytes() for array in arrays]
    universe.run()
    scene.frame(universe)
    universe.close()
    del universe, scene, frame
    gc.collect()
    bpt.Scene().frame(bpt.Universe(small, seed=8))
    assert [array.tobytes() for array in arrays] == before


def test_a_closed_handle_raises_from_every_call(small, tmp_path):
    with bpt.Universe(small) as universe, bpt.Scene() as scene:
        scene.capture(universe)
    universe.close()
    calls = [universe.step, universe.run, universe.bodies, universe.copy, universe.snapshot]
    calls += [universe.launch, universe.wait, universe.take_events, scene.emit, scene.readouts]
    calls += [
        lambda: universe.digest,
        lambda: universe.save(tmp_path / "u"),
        lambda: universe.config,
    ]
    calls += [lambda: bpt.Scene().capture(universe), lambda: bpt.Pacer(universe)]
    for call in calls:
        with pytest.raises(bpt.ClosedError, match="closed"):
            call()


@pytest.fixture
def freed(monkeypatch):
    """The address of each universe that has been destroyed."""
    destroy, freed = bpt.universe.lib.universe_destroy, []

    def noting(pointer):
        freed.append(pointer.value)
        destroy(pointer)

    monkeypatch.setattr(bpt.universe.lib, "universe_destroy", noting)
    return freed


def test_a_dropped_universe_is_freed_at_once(small, freed):
    bpt.Universe(small).copy().step()
    assert len(freed) == 2


def test_threads_that_share_a_universe_take_turns(grown):
    plain = grown.copy()
    plain.step(2 * 20)

    def step():
        for _ in range(10):
            grown.step(2)

    def read():
        for _ in range(10):
            ids = grown.bodies()["id"]
            assert len(set(ids)) == len(ids)
            bpt.inspect_snapshot(grown.snapshot())
            bpt.Scene(threads=1).capture(grown)

    with ThreadPoolExecutor(4) as pool:
        for task in [pool.submit(work) for work in (step, read, step, read)]:
            task.result()
    assert (grown.tick, grown.digest) == (plain.tick, plain.digest)


def test_closing_from_another_thread_stops_a_run():
    universe = bpt.Universe(threads=1)
    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(universe.run, "dissipated")
        await_tick(universe, 1)
        universe.close()
        with pytest.raises(bpt.ClosedError):
            run.result()


def test_python_runs_while_c_does(long_run):
    """One C call makes the whole life, so only a free GIL lets this thread see the middle of it."""
    universe, lib = bpt.Universe(long_run[0], threads=1), bpt.universe.lib
    turns, life = [], bpt.MILESTONES.code("returned")

    def live():
        started = len(turns)
        lib.universe_run(universe._pointer, life)
        return len(turns) - started

    with ThreadPoolExecutor(1) as pool:
        run = pool.submit(live)
        while not run.done():
            turns.append(time.sleep(0.0005))
    assert run.result() > 3


@pytest.fixture
def ctrl_c_after():
    """Sends SIGINT once this process has used so much CPU time, however busy the machine is."""
    handlers = {
        signal.SIGINT: signal.default_int_handler,
        signal.SIGPROF: lambda *_: signal.raise_signal(signal.SIGINT),
    }
    previous = {number: signal.signal(number, handler) for number, handler in handlers.items()}
    # Collecting other tests' garbage runs callbacks, in which Python swallows a Ctrl-C.
    gc.disable()
    yield lambda seconds: signal.setitimer(signal.ITIMER_PROF, seconds)
    gc.enable()
    signal.setitimer(signal.ITIMER_PROF, 0)
    for number, handler in previous.items():
        signal.signal(number, handler)


def test_ctrl_c_stops_a_run_which_resumes_to_the_same_digest(ctrl_c_after):
    universe = bpt.Universe(threads=2)
    universe.run("physical_nova")
    plain = universe.copy()
    ctrl_c_after(0.005)
    with pytest.raises(KeyboardInterrupt):
        universe.run()
    halfway = plain.tick + plain.scale.life_ticks // 2
    assert plain.tick < universe.tick < halfway
    universe.run(halfway)
    plain.run(halfway)
    assert universe.digest == plain.digest


def test_ctrl_c_while_a_universe_is_made_frees_it(ctrl_c_after, freed):
    config = bpt.Config(span=8)
    ctrl_c_after(0.03)
    with pytest.raises(KeyboardInterrupt):
        bpt.Universe(config)
    assert len(freed) == 1
    assert freed[0]


def test_ctrl_c_at_any_instant_of_a_read_is_a_keyboard_interrupt(ctrl_c_after, grown):
    def read_for_long():
        for _ in range(5000):
            grown.stats, grown.wells(), bpt.Scene(threads=1), bpt.Config(seed=2)

    for _ in range(40):
        with pytest.raises(KeyboardInterrupt):  # noqa: PT012
            ctrl_c_after(0.001)
            read_for_long()


def test_ctrl_c_at_any_line_of_take_events_loses_none(small):
    universe = bpt.Universe(small, model_level=6)
    universe.hold_events()
    universe.run("spacetime")
    universe.step(40)
    twin = bpt.Universe(universe.config)
    twin.hold_events()
    twin.run(universe.tick)
    expected = twin.take_events()

    def interrupt_at(line):
        lines = itertools.count()

        def trace(frame, event, _):
            # No signal is handled between a `with` block's last line and its exit.
            text = linecache.getline(frame.f_code.co_filename, frame.f_lineno)
            if event == "line" and not text.strip().startswith("with") and next(lines) == line:
                raise KeyboardInterrupt
            return trace

        return trace

    for line in range(0, 120, 2):
        sys.settrace(interrupt_at(line))
        try:
            events = universe.take_events()
            break
        except KeyboardInterrupt:
            continue
        finally:
            sys.settrace(None)
    else:
        events = universe.take_events()
    assert len(expected) > 4096
    assert line > 30
    assert events.tolist() == expected.tolist()


def test_ctrl_c_during_a_fork_reaches_the_parent_and_spares_the_child(ctrl_c_after):
    universe = bpt.Universe(span=2, threads=1)
    universe.launch(600)

    def fork_and_wait():
        if os.fork() == 0:
            universe.step(1)
            os._exit(7)
        time.sleep(30)

    ctrl_c_after(0.03)
    with pytest.raises(KeyboardInterrupt):
        fork_and_wait()
    assert os.waitstatus_to_exitcode(os.wait()[1]) == 7
    assert universe.poll() == "none"
    assert universe.tick < 600


def test_a_read_that_waits_for_a_step_holds_up_no_other_thread():
    universe = bpt.Universe(span=2, threads=1)
    universe.hold_events()
    universe.launch(600)
    with ThreadPoolExecutor(1) as pool:
        reading = pool.submit(universe.report)
        await_tick(universe, 170)
        universe.submit("supernova", ring=0, tube=0, tick=599)
        assert len(universe.take_events())
        assert not reading.done()
        universe.cancel()
        assert universe.tick < 600
        assert reading.result() == universe.report()


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_a_pool_works_after_the_parent_has_stepped_with_threads(method, long_run):
    config, digest = long_run
    universe = bpt.Universe(config, threads=2)
    universe.run("spacetime")
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.map_async(finished_digest, [universe] * 2).get(60) == [digest] * 2


@pytest.mark.parametrize("meanwhile", ["idle", "running", "launched"])
def test_a_forked_child_continues_an_inherited_universe(meanwhile, long_run, monkeypatch):
    config, digest = long_run
    universe = bpt.Universe(config, threads=2)
    universe.run("physical_nova")
    monkeypatch.setitem(inherited, "parent's", universe)
    with ThreadPoolExecutor(1) as threads:
        if meanwhile == "running":
            threads.submit(universe.run)
            await_tick(universe, 161)
        if meanwhile == "launched":
            universe.launch(100)
        with multiprocessing.get_context("fork").Pool(1) as pool:
            assert pool.apply_async(inherited_digest, ["parent's"]).get(60) == digest
    universe.wait()
    assert finished_digest(universe) == digest
