"""MDD, USD and vertex animation textures, read by their formats' own rules."""

import ast
import json
import re
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from glb_file import Glb
from harness import DANCER, distances, play, read_pc2, refusal, run
from model import Model

WALK = (DANCER, "--cloth", "Cape", "--clip", "Walk", "--set", "cloth.quality=draft", "--fps", 12)


def read_exr(path):
    """Return a ZIP-compressed image of B, G and R channels as (row, column, RGB)."""
    data, at, header = Path(path).read_bytes(), 8, {}
    while data[at]:
        name, _, rest = data[at:].split(b"\0", 2)
        (size,) = struct.unpack_from("<i", rest)
        header[name] = rest[4 : 4 + size]
        at = len(data) - len(rest) + 4 + size
    width, height = np.frombuffer(header[b"dataWindow"], "<i4")[2:] + 1
    assert header[b"channels"][::18][:3] == b"BGR" and header[b"compression"] == b"\3"
    kind = np.dtype({1: "<f2", 2: "<f4"}[header[b"channels"][2]])
    pixels = b""
    for start in struct.unpack_from(f"<{-(-height // 16)}q", data, at + 1):
        row, size = struct.unpack_from("<ii", data, start)
        block = data[start + 8 :][:size]
        if size < min(16, height - row) * width * 3 * kind.itemsize:
            steps = np.frombuffer(zlib.decompress(block), "u1").astype(int) - 128
            block = ((np.cumsum(steps) + 128) % 256).astype("u1").reshape(2, -1).T.tobytes()
        pixels += block
    return np.frombuffer(pixels, kind).reshape(height, 3, width).transpose(0, 2, 1)[:, :, ::-1]


def play_vat(path):
    """Return positions and normals as the shader finds them."""
    about = json.loads(Path(path).read_text())
    mesh, offsets, normals = (
        Glb(about["mesh"]),
        read_exr(about["offsets"]),
        read_exr(about["normals"]),
    )
    assert offsets.shape == (about["height"], about["width"], 3)
    lists = [each["attributes"] for own in mesh.json["meshes"] for each in own["primitives"]]
    base, lookups = (
        np.concatenate([mesh.read(each[name]) for each in lists])
        for name in ("POSITION", f"TEXCOORD_{about['uv_set']}")
    )
    x, y = (lookups * [about["width"], about["height"]]).astype(int).T
    rows = y + about["rows_per_frame"] * np.arange(about["frames"])[:, None]
    return base + offsets[rows, x], normals[rows, x]


def usd_samples(path, attribute):
    """Return each mesh's samples by time code."""
    blocks = re.findall(rf"{attribute}\.timeSamples = (\{{.*?\}})", Path(path).read_text(), re.S)
    return [ast.literal_eval(block) for block in blocks]


def usd_points(path):
    return np.hstack([list(mesh.values()) for mesh in usd_samples(path, "points")]).astype("f4")


@pytest.mark.parametrize("space", ["world", "local"])
def test_an_mdd_has_the_points_of_the_pc2_and_their_times(space):
    model = Model()
    model.nodes[2]["translation"] = [1, 2, 3]
    outputs = ("-o", "a.mdd", "-o", "a.pc2", "--verify")
    run("bake", model.save(), "--fps", 2.5, "--space", space, *outputs)
    data = Path("a.mdd").read_bytes()
    assert struct.unpack_from(">ii4f", data) == pytest.approx((4, 6, 0, 0.4, 0.8, 1))
    assert (np.frombuffer(data, ">f4", offset=24) == read_pc2("a.pc2").ravel()).all()


def test_usd_has_every_frame_with_its_extent_and_the_stages_units():
    run("bake", *WALK, "--metres-per-unit", 0.5, "-o", "a.usda", "-o", "a.pc2", "--verify")
    text = Path("a.usda").read_text()
    assert all(each in text for each in ("metersPerUnit = 0.5", 'upAxis = "Y"', "PerSecond = 12"))
    assert (usd_points("a.usda") == read_pc2("a.pc2")).all()
    for points, extents in zip(usd_samples("a.usda", "points"), usd_samples("a.usda", "extent")):
        for code, own in points.items():
            assert np.array_equal(extents[code], [np.min(own, axis=0), np.max(own, axis=0)])


def test_usd_has_uvs_from_the_bottom_and_a_last_frame_that_comes_early():
    model = Model().without_cape()
    points = model.add_sheet("Sheet", 1)
    run("bake", model.save(), "--fps", 2.5, "-o", "a.usda")
    uvs = ast.literal_eval(re.search(r"primvars:st = (\S+)", Path("a.usda").read_text())[1])
    assert np.array_equal(uvs, points[:, :2])
    assert list(usd_samples("a.usda", "points")[0]) == [0, 1, 2, 2.5]


def test_a_vat_plays_as_the_pc2_does():
    run("bake", *WALK, "-o", "a.vat.exr", "-o", "a.pc2", "-o", "a.glb", "--verify")
    assert "0 errors, 0 warnings" in play("validate", "a.vat.glb")
    positions, normals = play_vat("a.vat.json")
    assert distances(positions, read_pc2("a.pc2")).max() < 1e-6
    about, plain = json.loads(Path("a.vat.json").read_text()), Glb("a.glb")
    assert about["rows_per_frame"] > 1
    np.testing.assert_allclose(about["bounds"]["max"], positions.max(axis=(0, 1)), atol=1e-6)
    body = plain.primitive("Body")
    expected = plain.read(body["attributes"]["NORMAL"]) + plain.read(body["targets"][5]["NORMAL"])
    np.testing.assert_allclose(normals[5, : len(expected)], expected, atol=1e-6)


@pytest.mark.parametrize("tolerance, precision", [(1e-3, "half"), (1e-5, "float")])
def test_a_tolerance_makes_usd_and_a_vat_smaller_within_it(tolerance, precision):
    run("bake", *WALK, "-o", "whole.usda")
    run("bake", *WALK, "--tolerance", tolerance, "-o", "a.vat.exr", "-o", "a.usda", "-o", "a.pc2")
    assert json.loads(Path("a.vat.json").read_text())["precision"] == precision
    assert Path("a.usda").stat().st_size < 0.8 * Path("whole.usda").stat().st_size
    for points in (play_vat("a.vat.json")[0], usd_points("a.usda")):
        assert distances(points, read_pc2("a.pc2")).max() <= tolerance


def test_a_vat_that_no_texture_can_hold_is_refused_and_its_files_may_not_clash():
    assert "16384" in refusal(4, "bake", Model().save(), "--duration", 600, "-o", "a.vat.exr")
    assert "both" in refusal(2, "bake", "model.gltf", "-o", "a.vat.exr", "-o", "a.vat.glb")


NAMES = ['a "b" \\ c', "マント", "スカート", "1st\nline", "a b", "a_b", "{x}"]


def oddly_named():
    model = Model().without_cape()
    for name in NAMES:
        model.add_sheet(name, 1)
    model.clip["name"] = 'Läuft "schnell" \\'
    return model.save()


def test_names_stay_text_in_every_format():
    run("bake", oddly_named(), "-o", "a.usda", "-o", 'ü "a".vat.exr', "-o", "a.glb", "--verify")
    for path in ("a.glb", 'ü "a".vat.glb'):
        play("validate", path)
        assert {node["name"] for node in Glb(path).json["nodes"]} == set(NAMES)
    assert json.loads(Path('ü "a".vat.json').read_text())["clip"] == 'Läuft "schnell" \\'
    prims = re.findall(r'def Mesh "(.*?)" \(displayName = (".*")\)', Path("a.usda").read_text())
    assert len({prim for prim, _ in prims if prim.isidentifier() and prim.isascii()}) == len(NAMES)
    assert {ast.literal_eval(name) for _, name in prims} == set(NAMES)
