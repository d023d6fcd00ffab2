"""Runs the program and the independent player, and reads what they write."""

import csv
import json
import os
import re
import struct
import subprocess
import sys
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


def play(*arguments, status=0):
    result = subprocess.run(
        ["node", ROOT / "tests/player/play.mjs", *map(str, arguments)],
        capture_output=True,
        text=True,
    )
    assert result.returncode in ((0, 1) if status is None else (status,)), (
        result.stdout + result.stderr
    )
    return result.stdout


def played_as_vrm(model, *clip):
    """Return what three-vrm finds in a VRM, and the positions that it gives each mesh."""
    command = ["node", ROOT / "tests/player/play_vrm.mjs", model, *clip]
    return json.loads(subprocess.check_output(command))


def read_pc2(path):
    """Return positions as (frame, vertex, axis)."""
    data = Path(path).read_bytes()
    signature, version, points, start, rate, frames = struct.unpack("<12siiffi", data[:32])
    assert (signature, version, start, rate) == (b"POINTCACHE2\0", 1, 0, 1)
    return np.frombuffer(data, "<f4", offset=32).reshape(frames, points, 3)


def played(model, *options):
    """Return the positions that three.js gives a glTF."""
    play("dump", model, "-o", "played.pc2", *options)
    return read_pc2("played.pc2")


def validator_errors(model):
    return int(re.search(r"(\d+) errors", play("validate", model, status=None))[1])


def assert_every_packing_plays(model, *options, clip=(), fps=30):
    """Hold each kind of glTF against the PC2 of the same bake, at frames and between them."""
    for packing in (
        (),
        ("--keep-skin",),
        ("--tolerance", "1mm"),
        ("--keep-skin", "--tolerance", "1mm"),
    ):
        run("bake", model, *options, *clip, *packing, "-o", "out.glb", "-o", "out.pc2")
        assert validator_errors("out.glb") <= ("--keep-skin" in packing) * validator_errors(model)
        exact, found = read_pc2("out.pc2"), played("out.glb", *clip, "--fps", 2 * fps)
        tolerance = 1e-3 if "1mm" in packing else 1e-5 * np.ptp(exact[0], axis=0).max()
        frames, halves = found[::2][: len(exact) - 1], found[1::2][: len(exact) - 2]
        assert distances(frames, exact[:-1]).max() <= tolerance
        assert distances(found[-1], exact[-1]).max() <= tolerance
        # Bones turn between frames, where a plain cache goes straight.
        arcs = ("--keep-skin" in packing) * distances(exact[1:], exact[:-1]).max() / 4
        assert distances(halves, (exact[:-2] + exact[1:-1]) / 2).max() <= tolerance + arcs


def distances(a, b):
    assert a.shape == b.shape
    return np.linalg.norm(a.astype("f8") - b, axis=-1)


def make_skirt(vertices):
    """Write the benchmark scene, and return the arguments that bake it."""
    script = ROOT / "tests/bench/make_skirt.py"
    command = [sys.executable, script, "--irregular", f"--vertices={vertices}", "-o", "skirt.glb"]
    subprocess.run(command, check=True)
    return "skirt.glb", "-s", ROOT / "tests/bench/skirt.toml"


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


def options_by_command():
    """The long options of each command, as the help lists them."""
    commands = re.findall(r"^  ([a-z]+) ", run("--help").stdout.split("Example")[0], re.M)
    option = re.compile(r"^ {2,8}(?:-\w, *)?(--[\w-]+)", re.M)
    found = {command: option.findall(run(command, "--help").stdout) for command in commands}
    assert {"--output", "--cloth"} <= set(found["bake"]) and {"diff", "batch"} <= set(found)
    return found
