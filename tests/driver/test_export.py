"""bpt export: glTF that Khronos's validator passes, and tables that agree with the report."""

import csv
import json
import math
import struct
import subprocess
from pathlib import Path

import numpy as np
import pytest
from program import ENDLESS, SMALL, refusal, report, succeed


def validate(*paths):
    script = Path(__file__).with_name("validate_glb.cjs")
    return json.loads(subprocess.check_output(["node", script, *paths]))


def read_glb(path):
    data = Path(path).read_bytes()
    (length,) = struct.unpack_from("<I", data, 12)
    return json.loads(data[20 : 20 + length]), data[28 + length :]


def positions_by_node(path):
    document, binary = read_glb(path)
    found = {}
    for node in (node for node in document["nodes"] if "mesh" in node):
        primitive = document["meshes"][node["mesh"]]["primitives"][0]
        accessor = document["accessors"][primitive["attributes"]["POSITION"]]
        view = document["bufferViews"][accessor["bufferView"]]
        shape, strides = (accessor["count"], 3), (view["byteStride"], 4)
        places = np.ndarray(shape, "<f4", binary, view["byteOffset"], strides)
        found[node["name"]] = places * node["scale"]
    return found


@pytest.mark.slow
def test_the_validator_passes_every_epoch_and_skin():
    cases = [f"--until {tick}" for tick in (0, 60, 100, 160, 165, 320, 400, 512)]
    cases += ["--set skin=flat", "--look-at galaxy:brightest", "--look-at star:brightest"]
    cases += ["--set level=22 --set hole=0.9 --points 1"]
    paths = [f"{number}.glb" for number in range(len(cases))]
    for case, path in zip(cases, paths, strict=True):
        succeed("export", *SMALL, *case.split(), "--out", path)
    for case, issues in zip(cases, validate(*paths), strict=True):
        assert (issues["numErrors"], issues["numWarnings"]) == (0, 0), (
            case,
            issues["messages"],
        )


@pytest.mark.slow
def test_the_validator_would_notice_a_fault():
    succeed("export", *SMALL, "--until", 0, "--out", "sky.glb")
    Path("sky.glb").write_bytes(Path("sky.glb").read_bytes().replace(b'"VEC2"', b'"VEC3"'))
    assert validate("sky.glb")[0]["numErrors"] > 0


def test_exported_stars_and_gas_lie_just_above_the_exported_torus():
    succeed("export", *SMALL, "--set", "hole=0.4", "--out", "sky.glb")
    nodes = positions_by_node("sky.glb")
    ring_radius, tube_radius = 2.22 * 0.7, 2.22 * 0.3
    for name, height in [("skin", 0), ("stars", 0.03), ("gas", 0.03)]:
        x, y, z = nodes[name].T
        assert len(x) > 500
        above = np.hypot(np.hypot(x, z) - ring_radius, y) - tube_radius
        assert np.median(above) == pytest.approx(height, abs=1e-3)


@pytest.mark.parametrize(
    ("view", "glow"), [("--zoom 1", "skin"), ("--look-at galaxy:brightest", "backdrop")]
)
def test_solid_stars_lie_where_the_points_do_and_the_camera_faces_them(view, glow):
    succeed("export", *SMALL, *view.split(), "--out", "sky.glb")
    nodes = positions_by_node("sky.glb")
    centres = nodes["bright_stars"].reshape(-1, 6, 3).mean(axis=1)
    assert len(centres) > 10
    for centre in centres[:: len(centres) // 10]:
        assert np.linalg.norm(nodes["stars"] - centre, axis=1).min() < 1e-4

    camera = next(node for node in read_glb("sky.glb")[0]["nodes"] if "camera" in node)
    back, eye = np.reshape(camera["matrix"], (4, 4))[2:, :3]
    to_glow = nodes[glow].mean(axis=0) - eye
    assert -back @ to_glow / np.linalg.norm(to_glow) > 0.99


def test_every_table_of_the_library_can_be_written():
    rows, _ = export("galaxy_mergers.csv")
    assert {"tick", "id", "into", "mass_ratio"} <= set(rows[0])
    rows, _ = export("wells.csv", "--cartesian")
    assert {"x", "v_z"} <= set(rows[0])
    assert "--cartesian" in refusal("export", *ENDLESS, "--out", "history.csv", "--cartesian")


def export(path, *arguments):
    data = report("export", *SMALL, "--out", path, *arguments)
    with open(path, newline="") as file:
        return list(csv.DictReader(file)), data


def total(rows, column):
    return math.fsum(float(row[column]) for row in rows)


def test_bodies_hold_the_ledgers_gas():
    rows, data = export("anything.CSV")
    assert len({row["id"] for row in rows}) == len(rows) == data["stats"]["bodies"]
    assert total(rows, "gas") == pytest.approx(data["ledger"]["gas"], rel=1e-6)
    assert all(0 <= float(row[angle]) < 1 for row in rows for angle in ("ring", "tube"))


def test_stars_add_up_to_the_census():
    rows, data = export("stars.csv")
    for kind, count in data["stats"]["kinds"].items():
        assert total([row for row in rows if row["kind"] == kind], "count") == count


def test_history_has_a_row_for_each_tick_of_the_life():
    rows, data = export("stars.csv", "--table", "history")
    assert len(rows) == data["scale"]["life_ticks"]
    assert float(rows[-1]["age_gyr"]) == pytest.approx(11)


def test_wells_and_galaxies_agree_to_the_bit():
    wells, data = export("wells.csv")
    galaxies, _ = export("galaxies.csv")
    assert total(wells, "awake") == data["stats"]["wells"]
    assert max(float(well["mass"]) for well in wells) == data["stats"]["heaviest_well"]
    masses = {well["id"]: well["mass"] for well in wells}
    assert galaxies
    assert all(galaxy["well_mass"] == masses[galaxy["well"]] for galaxy in galaxies)


def test_an_empty_table_is_its_header():
    succeed("export", *SMALL, "--until", 0, "--out", "bodies.csv")
    assert Path("bodies.csv").read_text().count("\n") == 1


def test_threads_change_no_byte_of_a_table():
    for threads in (1, 3):
        arguments = ["--set", "bodies=20000", "--until", 162, "--threads", threads]
        succeed("export", *SMALL, *arguments, "--out", f"{threads}.csv")
    assert Path("1.csv").read_text().count("\n") > 19000
    assert Path("1.csv").read_bytes() == Path("3.csv").read_bytes()
