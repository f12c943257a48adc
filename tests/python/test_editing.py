"""Writing back what was read changes nothing, and an edit changes only what it names."""

import numpy as np
import pandas as pd
import pytest

import bpt


def by_id(table):
    return np.sort(table, order="id")


def gap(ledger):
    held = sum(ledger[line] for line in ("gas", "stars", "remnants", "wells", "radiated", "vacuum"))
    return abs(held / (ledger.initial + ledger.added) - 1)


@pytest.mark.parametrize("form", [np.asarray, pd.DataFrame, lambda t: t[["id"]], lambda t: t[::-1]])
def test_writing_back_what_was_read_changes_nothing(form, grown):
    before = grown.digest, dict(grown.ledger)
    assert before[1]["radiated"] > 0 < before[1]["stars"]
    grown.set_bodies(form(grown.bodies()))
    grown.set_wells(form(grown.wells()))
    assert (grown.digest, dict(grown.ledger)) == before


@pytest.mark.parametrize("remove", ["left out", "by id"])
def test_a_removed_body_takes_its_own_stars_alone(remove, grown):
    bodies, lots = grown.bodies(), grown.lots()
    gone = lots["body"][0]
    if remove == "by id":
        grown.remove_bodies(gone)
    else:
        grown.set_bodies(bodies[bodies["id"] != gone])
    assert set(grown.bodies()["id"]) == set(bodies["id"]) - {gone}
    assert set(grown.lots()["id"]) == set(lots["id"][lots["body"] != gone])
    assert grown.ledger.added == pytest.approx(-bodies["mass"][bodies["id"] == gone][0])
    assert gap(grown.ledger) < 1e-12


def test_an_edit_keeps_the_columns_that_it_leaves_out(grown):
    before = by_id(grown.bodies())
    grown.edit_bodies(id=before["id"][[9, 3]], spin=[2, 5])
    after = by_id(grown.bodies())
    assert after["spin"][[9, 3]].tolist() == [2, 5]
    for name in ("id", "ring", "mass", "gas", "red"):
        assert (after[name] == before[name]).all()


def test_body_0_is_edited_like_any_other(newborn):
    newborn.set_bodies(id=0, ring=0.25)
    assert newborn.bodies()[["id", "ring"]].tolist() == [(0, 0.25)]


def test_a_row_without_an_id_is_added(grown):
    count = len(grown.wells())
    grown.edit_wells(id=bpt.NO_ID, ring=0.5, tube=0.5, mass=3)
    assert (len(grown.wells()), grown.ledger.added) == (count + 1, pytest.approx(3))


@pytest.mark.parametrize(
    ("columns", "words"),
    [({"id": [2**31]}, "2147483648"), ({"id": [1, 1]}, "twice"), ({"mass": 1}, "'id' is missing")],
)
def test_a_bad_edit_is_named_and_changes_nothing(columns, words, newborn):
    before = newborn.digest
    with pytest.raises(bpt.Error, match=words):
        newborn.edit_bodies(**columns)
    assert newborn.digest == before
