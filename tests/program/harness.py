"""Runs the program and the independent player, and reads what they write."""

import base64
import csv
import json
import os
import re
import struct
import subprocess
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = Path(os.environ.get("CLOTHBAKE", ROOT / "build/clothbake")).resolve()
DANCER = ROOT / "data/dancer.glb"


def run(*arguments, status=0, **options):
    result = subprocess.run(
        [PROGRAM, *map(str, arguments)],
        capture_output=True,
        text=True,
        errors="replace",
        timeout=600,
        **options,
    )
    assert status is None or result.returncode == status, result.stderr
    return result


def folder_contents():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def refusal(status, *arguments, **options):
    """Return the one message of a run that must fail and leave every file as it was."""
    before = folder_contents()
    result = run(*arguments, status=status, **options)
    assert folder_contents() == before
    assert result.stdout == ""
    (message,) = result.stderr.splitlines()
    assert message.startswith("error: ")
    return message


def assert_bakes_or_is_refused(model):
    """Return whether it baked."""
    result = run("bake", model, "-o", "any.glb", status=None)
    if "choose with --clip" in result.stderr:
        result = run("bake", model, "--clip", "*", "-o", "any.glb", status=None)
    assert result.returncode in (0, 3), result.stderr
    assert not re.search("Sanitizer|runtime error|could not be handled", result.stderr)
    assert result.returncode == 0 or result.stderr.startswith(f"error: {model}: ")
    return result.returncode == 0


def play(*arguments):
    result = subprocess.run(
        ["node", ROOT / "tests/player/play.mjs", *map(str, arguments)],
        capture_output=True,
        text=True,
    )
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def read_pc2(path):
    """Return positions as (frame, vertex, axis)."""
    data = Path(path).read_bytes()
    signature, version, points, start, rate, frames = struct.unpack("<12siiffi", data[:32])
    assert (signature, version, start, rate) == (b"POINTCACHE2\0", 1, 0, 1)
    return np.frombuffer(data, "<f4", offset=32).reshape(frames, points, 3)


def bake_positions(model, *options):
    run("bake", model, "-o", "positions.pc2", *options)
    return read_pc2("positions.pc2")


def assert_plays_like_source(model, *options):
    """Bake the skinning alone, and hold the result against the validator and three.js."""
    run("bake", model, "-o", "out.glb", "-o", "out.pc2", *options)
    play("validate", "out.glb")
    play("dump", model, "-o", "source.pc2", *options)
    expected = read_pc2("source.pc2")
    tolerance = 1e-4 * np.ptp(expected[0], axis=0).max()
    np.testing.assert_allclose(read_pc2("out.pc2"), expected, rtol=0, atol=tolerance)
    play("compare", model, "out.glb", "--tolerance", tolerance, "--normals", 1, *options)


class Glb:
    """The JSON and data of a GLB, or of a glTF with one embedded buffer."""

    def __init__(self, path):
        data = Path(path).read_bytes()
        if not data.startswith(b"glTF"):
            self.json = json.loads(data)
            self.binary = base64.b64decode(self.json["buffers"][0]["uri"].split(",")[1])
            return
        (size,) = struct.unpack_from("<I", data, 12)
        self.json = json.loads(data[20 : 20 + size])
        self.binary = data[28 + size :]

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.binary[view.get("byteOffset", 0) :][: view["byteLength"]]

    def read(self, index):
        """Return a dense accessor as (element, channel)."""
        accessor = self.json["accessors"][index]
        kind = np.dtype(
            {5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        )
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[accessor["type"]]
        view = accessor["bufferView"]
        stride = self.json["bufferViews"][view].get("byteStride", width * kind.itemsize)
        return np.ndarray(
            (accessor["count"], width),
            kind,
            self.view(view),
            accessor.get("byteOffset", 0),
            (stride, kind.itemsize),
        )

    def primitive(self, name):
        node = next(node for node in self.json["nodes"] if node.get("name") == name)
        return self.json["meshes"][node["mesh"]]["primitives"][0]


def read_csv(path):
    """Return a mask's values for each node."""
    values = {}
    with open(path, newline="", encoding="utf-8") as file:
        for row in csv.DictReader(file):
            values.setdefault(row["node"], []).append(float(row["value"]))
    return {node: np.array(each) for node, each in values.items()}


def map_values(model, source, *options):
    """Return a map, given as the inside of its braces, for each node."""
    Path("map.toml").write_text(f"maps.it = {{ {source} }}")
    run("mask", model, "-s", "map.toml", "--map", "it", "-o", "values.csv", *options)
    return read_csv("values.csv")
