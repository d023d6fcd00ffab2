"""A map that was painted on one level of detail gives the same result on the others."""

from pathlib import Path

import numpy as np
import pytest
from glb_file import Glb
from harness import bake_positions, map_values, play, read_csv, refusal, run
from model import Model

CELLS = (24, 10, 5)
NAMES = [f"Sheet_LOD{level}" for level in range(3)]
CLOTH = '[[cloth]]\nmesh = "Sheet"\nmax_distance = { attribute = "_PIN", range = [0, 0.1] }\n'


def pin(x, y):
    return np.sin((1 - y) * (1 + x))


def three_levels(declared=False):
    model = Model().without_cape()
    points = [model.add_sheet(NAMES[0], CELLS[0], _PIN=pin)]
    points += [model.add_sheet(NAMES[i], CELLS[i], shown=not declared, seed=i) for i in (1, 2)]
    if declared:
        model.nodes[3]["extensions"] = {"MSFT_lod": {"ids": [4, 5]}}
    return model, points


def assert_painted(values, points):
    """Blending across a cell of width h is off by at most h * h / 4 times the curvature."""
    np.testing.assert_allclose(values, pin(*points.T[:2]), atol=6 / 4 / CELLS[0] ** 2)


@pytest.mark.parametrize("declared", [False, True])
@pytest.mark.parametrize(
    "source", ['attribute = "_PIN"', 'file = "fine.csv"', 'file = "fine.json"']
)
def test_a_map_carries_over_within_a_file(declared, source):
    model, points = three_levels(declared)
    map_values(
        model.save(), 'attribute = "_PIN"', "--node", NAMES[0], "-o", "fine.csv", "-o", "fine.json"
    )
    values = map_values("model.gltf", source)
    for name, own in zip(NAMES, points):
        assert_painted(values[name], own)


@pytest.mark.parametrize("name", ["Sheet_LOD1", "Sheet", "Renamed"])
@pytest.mark.parametrize(
    "source",
    [
        'attribute = "_PIN", model = "fine.gltf"',
        'file = "fine.csv", model = "fine.gltf"',
        'file = "mask.glb"',
    ],
)
def test_a_map_carries_over_to_another_file(name, source):
    map_values(
        three_levels()[0].save("fine.gltf"),
        'attribute = "_PIN"',
        "--node",
        NAMES[0],
        "-o",
        "fine.csv",
        "-o",
        "mask.glb",
    )
    coarse = Model().without_cape()
    points = coarse.add_sheet(name, 7, seed=1)
    assert_painted(map_values(coarse.save(), source)[name], points)


def test_each_level_uses_its_own_weights_and_a_vertex_list_counts_in_the_finest():
    model, points = three_levels()
    own = model.add_sheet(
        "Sheet_LOD3", 2, WEIGHTS_0=lambda x, y: np.stack([1 - x, x, 0 * x, 0 * x], 1)
    )
    np.testing.assert_allclose(map_values(model.save(), 'bones = "Spine"')["Sheet_LOD3"], own[:, 0])
    top_row = map_values("model.gltf", f"vertices = {list(range(25))}")
    assert (top_row[NAMES[2]] == (points[2][:, 1] == 1)).all()


@pytest.mark.parametrize("names", [("Sheet_LOD0.001", "Sheet_LOD1.002"), ("Sheet", "Sheet.001")])
def test_levels_as_blender_names_and_groups_them(names):
    model = Model()
    model.add_sheet(names[0], CELLS[0], shown=False, _PIN=pin)
    points = model.add_sheet(names[1], 4, shown=False, _PIN=lambda x, y: 0 * x)
    model.nodes += [{"name": f"Hero_LOD{level}", "children": [3 + level]} for level in (0, 1)]
    model.json["scenes"][0]["nodes"] = [0, 5, 6]
    assert_painted(map_values(model.save(), 'attribute = "_PIN"')[names[1]], points)


def test_mesh_names_the_level_that_was_painted():
    model, _ = three_levels()
    points = model.add_sheet("Sheet_LOD3", 3, _PIN=lambda x, y: x)
    assert_painted(
        map_values(model.save(), 'attribute = "_PIN", mesh = "Sheet_LOD0"')["Sheet_LOD3"], points
    )


def test_every_level_becomes_the_same_cloth_and_stays_a_level():
    model, points = three_levels(declared=True)
    Path("a.toml").write_text(
        CLOTH + "external_acceleration = [0, 0, 300]\ndamping = 0.9\n"
        "stretching_stiffness = 0.001\ntethers = false\nuse_gravity = false"
    )
    offsets = bake_positions(model.save(), "-s", "a.toml", "-o", "out.glb")[0] - np.vstack(points)
    np.testing.assert_allclose(
        np.linalg.norm(offsets, axis=1), 0.1 * pin(*np.vstack(points).T[:2]), atol=0.001
    )
    play("validate", "out.glb")
    out = Glb("out.glb").json
    assert out["scenes"][0]["nodes"] == [0]
    assert out["nodes"][0]["extensions"] == {"MSFT_lod": {"ids": [1, 2]}}


def test_no_level_is_left_out_in_silence():
    Path("a.toml").write_text(CLOTH.replace("Sheet", NAMES[0]))
    log = run("bake", three_levels()[0].save(), "-s", "a.toml", "--end", 0, "-o", "out.pc2").stderr
    assert '"Sheet_LOD1", "Sheet_LOD2"' in log
    log = run("bake", "model.gltf", "--set", "skin.mesh=*0", "--end", 0, "-o", "out.pc2").stderr
    assert '"Sheet_LOD1", "Sheet_LOD2"' in log

    coarse = Model().without_cape()
    coarse.add_sheet("Sheet", 2)
    Path("a.toml").write_text(CLOTH)
    assert "_PIN" in refusal(2, "bake", coarse.save(), "-s", "a.toml", "-o", "out.pc2")
    Path("a.toml").write_text(CLOTH.replace('attribute = "_PIN"', 'file = "fine.csv"'))
    Path("fine.csv").write_text("node,primitive,vertex,value\nSheet,0,500,1")
    assert "`model`" in refusal(3, "bake", "model.gltf", "-s", "a.toml", "-o", "out.pc2")


def test_a_coefficient_is_written_for_every_level():
    Path("a.toml").write_text(CLOTH)
    run("mask", three_levels()[0].save(), "-s", "a.toml", "--map", "max_distance", "-o", "a.csv")
    assert list(read_csv("a.csv")) == NAMES
