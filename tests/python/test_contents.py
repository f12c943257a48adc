"""Tables and images out, and a user's own bodies, paintings and commands in."""

import numpy as np
import pandas as pd
import pytest
from PIL import Image

import bpt

RING, TUBE, MASS = np.array([[1, 5, 3, 7], [2, 0, 6, 4], [8, 16, 24, 32]]) / 8


def by_id(table):
    return table[np.argsort(table["id"])]


def test_tables_agree_with_the_census_and_the_ledger(grown):
    stats, ledger = grown.stats, grown.ledger
    bodies, lots, wells = grown.bodies(), grown.lots(), grown.wells()
    assert (len(bodies), len(lots)) == (stats.bodies, stats.lots)
    assert wells["awake"].sum() == stats.wells > 0
    assert bodies["gas"].sum() == pytest.approx(ledger.gas)
    assert (wells["mass"] + wells["store"]).sum() == pytest.approx(ledger.wells)
    assert {kind: lots["count"][lots["kind"] == kind].sum() for kind in bpt.KINDS} == stats.kinds
    assert grown.history()["stars_born"].sum() == stats.stars_born > 0


@pytest.mark.parametrize("name", ["bodies", "lots", "wells", "galaxies", "history"])
def test_a_table_goes_straight_into_pandas(name, grown, small):
    table = getattr(grown, name)()
    assert pd.DataFrame(table).shape == (len(table), len(table.dtype.names))
    assert len(table) > 0
    empty = getattr(bpt.Universe(small), name)()
    assert (len(empty), empty.dtype) == (0, table.dtype)


def test_a_body_and_a_galaxy_are_found_alone(grown):
    body, galaxy = grown.bodies()[17], grown.galaxies()[0]
    assert tuple(grown.body(body["id"]).values()) == body.item()
    assert tuple(grown.galaxy_at(galaxy["ring"], galaxy["tube"]).values()) == galaxy.item()
    assert galaxy["label"] in bpt.GALAXY_LABELS
    with pytest.raises(LookupError, match="4000000"):
        grown.body(4_000_000)


def test_bodies_near_are_those_within_the_radius(small):
    universe = bpt.Universe(small, skin="flat")
    universe.run("spacetime")
    bodies = universe.bodies()
    turns = [(bodies[name] - at + 0.5) % 1 - 0.5 for name, at in (("ring", 0.02), ("tube", 0.6))]
    within = bodies["id"][np.hypot(*turns) * universe.scale.side <= 5]
    assert sorted(universe.bodies_near(0.02, 0.6, 5)["id"]) == sorted(within) != []


def test_density_is_indexed_by_row_then_column(small):
    universe = bpt.Universe(small, skin="flat")
    universe.run("physical_nova")
    assert universe.density().shape == (32, 32)
    universe.set_bodies(ring=6.5 / 8, tube=1.5 / 4, mass=1024)
    density = universe.density(8, 4)
    assert np.unravel_index(density.argmax(), density.shape) == (1, 6)
    assert density.mean() == pytest.approx(1)


def test_events_tell_of_every_merger_once(small):
    universe = bpt.Universe(small, model_level=4)
    universe.hold_events()
    universe.run()
    events = universe.take_events()
    assert len(events) > 4096
    assert (events["kind"] == "merger").sum() == universe.stats.mergers
    assert events["count"][events["kind"] == "stars_born"].sum() == universe.stats.stars_born
    assert len(universe.take_events()) == 0


def test_dropped_events_are_reported(newborn):
    roomy = newborn.copy()
    for universe, capacity in ((roomy, 100_000), (newborn, 10)):
        universe.hold_events(capacity)
        universe.run()
    with pytest.warns(bpt.EventsDroppedWarning, match=f"^{len(roomy.take_events()) - 10} events"):
        assert len(newborn.take_events()) == 10


@pytest.mark.parametrize(
    "form",
    [
        list,
        pd.Series,
        lambda values: values.astype(np.float16),
        lambda values: values.astype(">f8"),
        lambda values: values.astype(object),
        lambda values: np.repeat(values, 3)[::3],
        lambda values: values[::-1].copy()[::-1],
        lambda values: np.asfortranarray(values.reshape(2, 2)),
    ],
)
def test_own_bodies_come_in_any_form_and_ids_follow_their_order(form, newborn):
    newborn.set_bodies(ring=form(RING), tube=form(TUBE), mass=form(MASS), v_ring=0.25)
    bodies = by_id(newborn.bodies())
    for name, given in {"ring": RING, "tube": TUBE, "gas": MASS, "v_ring": 0.25}.items():
        assert bodies[name] == pytest.approx(given, abs=1e-6)


@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame, lambda t: dict(pd.DataFrame(t))])
def test_a_table_that_was_read_replaces_every_body_without_its_ids(form, newborn):
    kept = np.tile(by_id(newborn.bodies())[::3], 7)
    newborn.set_bodies(form(kept), mass=2, id=bpt.NO_ID)
    bodies = by_id(newborn.bodies())
    assert bodies["mass"].tolist() == [2] * len(kept)
    for name in ("ring", "tube", "red"):
        assert bodies[name] == pytest.approx(kept[name], abs=1e-6)


def test_no_bodies_is_a_universe_too(newborn):
    newborn.set_bodies(ring=[], tube=[])
    newborn.run()
    assert newborn.stats.bodies == 0


def test_own_wells_replace_the_sites(newborn):
    newborn.set_wells(ring=RING, tube=TUBE, mass=MASS, awake=[True, True, False, True])
    wells = by_id(newborn.wells())
    assert wells["mass"] == pytest.approx(MASS)
    assert wells["awake"].tolist() == [1, 1, 0, 1]


@pytest.mark.parametrize(
    ("columns", "words"),
    [
        ({"ring": RING}, "'tube' is missing"),
        ({"ring": RING, "tube": TUBE, "masss": 1}, "'masss' is no column"),
        ({"ring": RING, "tube": TUBE[:3]}, "differ in shape"),
        ({"ring": RING, "tube": TUBE[:, None]}, "differ in shape"),
        ({"ring": RING, "tube": TUBE + 1j}, "tube must hold real numbers"),
        ({"ring": RING, "tube": [0, [1, 2], 3, 4]}, "tube"),
        ({"ring": RING, "tube": np.ma.masked_less(TUBE, 0.3)}, "masked"),
        ({"ring": RING, "tube": TUBE, "mass": np.nan}, "mass"),
        ({"ring": np.broadcast_to(0.5, 2**33), "tube": 0}, "limit"),
    ],
)
def test_bad_bodies_are_named_and_change_nothing(columns, words, newborn):
    before = newborn.digest
    with pytest.raises(bpt.Error, match=words):
        newborn.set_bodies(**columns)
    assert newborn.digest == before


def painted(config, image):
    universe = bpt.Universe(config)
    universe.paint(image)
    universe.run("physical_nova")
    return universe


def test_a_painting_lies_with_x_round_the_ring(small):
    field = painted(small, [[[255, 0, 0], [0, 0, 255]]]).field()
    assert field.shape == (32, 32, 4)
    assert field[20, 8].tolist() == [255, 0, 0, 255]
    assert field[4, 24].tolist() == [0, 0, 255, 255]


def test_every_form_of_an_image_paints_the_same(small, tmp_path):
    grey = np.random.default_rng(1).integers(0, 256, (5, 7), dtype=np.uint8)
    rgb = np.dstack([grey] * 3)
    Image.fromarray(grey.astype(np.uint16) * 257).save(tmp_path / "deep.png")
    Image.fromarray(rgb).quantize().save(tmp_path / "palette.png")
    forms = [grey, rgb.tolist(), rgb / 255, np.asfortranarray(rgb, np.int64), Image.fromarray(rgb)]
    forms += [tmp_path / "deep.png", str(tmp_path / "palette.png")]
    expected = painted(small, np.dstack([rgb, np.full_like(grey, 255)])).digest
    assert [painted(small, form).digest for form in forms] == [expected] * len(forms)
    assert painted(small, grey.T).digest != expected


@pytest.mark.parametrize(
    ("image", "words"),
    [
        (np.full((2, 2, 3), 200.0), "floats from 0 to 1"),
        (np.full((2, 2, 3), np.nan), "nan"),
        (np.full((2, 2, 3), 256), "0 to 255"),
        (np.zeros((3, 8, 8)), "shape"),
        (np.zeros((0, 0, 3)), "0"),
        (np.broadcast_to(0, (10**5, 10**5)), "limit"),
    ],
)
def test_a_bad_image_is_named(image, words, small):
    with pytest.raises(bpt.Error, match=words):
        bpt.Universe(small).paint(image)


def test_matter_condenses_where_the_field_lies(small):
    universe = bpt.Universe(small, skin="flat")
    with pytest.raises(bpt.ArgumentError, match=r"\(32, 32\)"):
        universe.set_field(amount=np.ones((16, 64)))
    left = np.broadcast_to(np.arange(32) < 16, (32, 32))
    universe.set_field(amount=left, rgb=np.broadcast_to([0.0, 1.0, 0.0], (32, 32, 3)))
    universe.run("physical_nova")
    bodies = universe.bodies()
    assert np.mean(bodies["ring"] < 0.5) > 0.97
    assert (bodies["red"].max(), bodies["green"].min()) == (0, 1)


def test_commands_enter_the_ledger_and_their_log_replays(newborn, small):
    newborn.submit("add_body", ring=RING, tube=TUBE, mass=MASS)
    newborn.submit("supernova", ring=0.5, tube=0.1, tick=170)
    newborn.run()
    log = newborn.commands()
    assert log["kind"].tolist() == ["add_body"] * 4 + ["supernova"]
    assert newborn.ledger.added == pytest.approx(MASS.sum())
    for table in (log, pd.DataFrame(log)):
        replay = bpt.Universe(small)
        replay.submit(table)
        replay.run()
        assert replay.digest == newborn.digest


@pytest.mark.parametrize(
    ("kind", "tick", "words"),
    [("shove", 170, "push"), ("push", 2**32 + 170, "tick"), ("push", 170.5, "tick")],
)
def test_a_bad_command_is_named(kind, tick, words, newborn):
    with pytest.raises(bpt.ArgumentError, match=words):
        newborn.submit(kind, ring=0, tube=0, radius=1, tick=tick)
