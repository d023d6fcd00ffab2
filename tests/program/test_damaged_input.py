"""A damaged input gives one message and status 3, and leaves an earlier output alone."""

import random
import subprocess
from functools import reduce
from pathlib import Path

import numpy as np
import pytest
from harness import DANCER, PROGRAM, read_pc2, refusal
from model import POSITIONS, Model

ABSENT = object()


def message_for(name):
    Path("out.glb").write_text("earlier")
    message = refusal(3, "bake", name, "-o", "out.glb")
    assert name in message
    return message


def change(document, path, value):
    holder = reduce(lambda part, key: part[key], path[:-1], document)
    if value is ABSENT:
        del holder[path[-1]]
    else:
        holder[path[-1]] = value


def test_a_missing_file_and_a_folder():
    assert "No such file" in message_for("gone.glb")
    Path("folder.glb").mkdir()
    assert "directory" in message_for("folder.glb")


@pytest.mark.parametrize("size", [5, 19, 500, -100_000, -1])
def test_a_cut_off_glb(size):
    Path("cut.glb").write_bytes(DANCER.read_bytes()[:size])
    assert "cut off" in message_for("cut.glb")


@pytest.mark.parametrize(
    "text, expected",
    [
        ("", "empty"),
        ('{"asset": {"vers', "cut off"),
        ('{\n"asset" 1}', "line 2"),
        ("solid cube", "not a glTF"),
        ('{"a": 1e999}', "too large"),
        ('{"a":' + "[" * 100_000 + "]" * 100_000 + "}", "nested"),
    ],
    ids=lambda value: value[:12],
)
def test_text_that_is_no_gltf(text, expected):
    Path("bad.gltf").write_text(text)
    assert expected in message_for("bad.gltf")


@pytest.mark.parametrize(
    "path, value, expected",
    [
        ("asset/version", "1.0", "glTF 2.0"),
        ("extensionsRequired", ["ACME_magic"], "ACME_magic"),
        ("buffers", [{"byteLength": 9, "uri": "gone.bin"}], "gone.bin"),
        ("buffers", [{"byteLength": 9999, "uri": "data:;base64,AAAA"}], "3 of its 9999 bytes"),
        ("buffers", [{"byteLength": 3, "uri": "data:;base64,AA!A"}], "base64"),
        ("bufferViews/0/byteLength", 99999, "bufferViews[0] ends at"),
        ("bufferViews/0/byteStride", 8, "stride"),
        ("bufferViews/0/byteOffset", -4, "bufferViews[0].byteOffset must be"),
        ("accessors/0/count", 7, "accessors[0]: it ends at"),
        ("accessors/0/count", 2_000_000_000, "limit"),
        ("accessors/0/type", "VEC2", "where 3 are needed"),
        ("accessors/0/type", "VEC9", "VEC9"),
        ("accessors/0/componentType", 5124, "componentType"),
        ("accessors/0/count", ABSENT, "accessors[0].count is missing"),
        ("accessors/1/count", 5, "5 elements for 6 vertices"),
        ("accessors/5/count", 1, "2 joints but 1 inverse bind"),
        ("accessors/7/count", 1, "2 keys need 8 numbers"),
        ("meshes/0/primitives/0/attributes/NORMAL", 99, "attributes.NORMAL is 99"),
        ("meshes/0/primitives/0/attributes/WEIGHTS_0", ABSENT, "WEIGHTS_0 is missing"),
        ("meshes/0/primitives/0/material", 0, "has 0 materials"),
        ("nodes/1/children", [0], "cycle"),
        ("nodes/2/children", [1], "a child of both"),
        ("nodes/2/mesh", 1, "nodes[2].mesh is 1"),
        ("nodes/2/mesh", ABSENT, "no mesh"),
        ("nodes/1/rotation", [0, 0, 1], "a list of 4 numbers"),
        ("skins/0/joints", [0], "weighted to joint 1"),
        ("skins/0/joints", [0, 3], "skins[0].joints[1] is 3"),
        ("animations/0/channels/0/sampler", 1, "its sampler is 1"),
        ("animations/0/samplers/0/interpolation", "BEZIER", "BEZIER"),
        ("images", [{"bufferView": 99}], "images[0].bufferView"),
    ],
)
def test_an_inconsistent_file(path, value, expected):
    model = Model()
    change(model.json, [int(key) if key.isdigit() else key for key in path.split("/")], value)
    assert expected in message_for(model.save())


def test_data_that_makes_no_sense():
    model = Model()
    model.attributes["POSITION"] = model.add(np.where(POSITIONS == 0.5, np.nan, POSITIONS))
    assert "element 2" in message_for(model.save())
    model = Model()
    model.primitive["indices"] = model.add(np.uint8([0, 1, 6]))
    assert "index 6" in message_for(model.save())
    model = Model()
    model.animate(0, "translation", [1, 0], np.zeros((2, 3)))
    assert "backwards" in message_for(model.save())


def test_a_position_that_overflows_is_never_written():
    model = Model()
    for node in (0, 1):
        model.animate(node, "scale", [0.5, 1], [[1] * 3, [1e30] * 3])
    Path("out.pc2").write_text("earlier")
    assert 'mesh "Cape"' in refusal(3, "bake", model.save(), "-o", "out.pc2")


def paths_in(part, path=()):
    keys = part if isinstance(part, dict) else range(len(part)) if isinstance(part, list) else ()
    for key in keys:
        yield (*path, key)
        yield from paths_in(part[key], (*path, key))


def test_random_damage_is_refused_or_baked_but_never_a_crash():
    generator = random.Random(1)
    values = [ABSENT, None, -1, 0, 1, 2, 5, 0.5, 1e20, 2**31, "", "x", [], [0], {}, True]
    for _ in range(200):
        model = Model()
        path, value = generator.choice(list(paths_in(model.json))), generator.choice(values)
        change(model.json, path, value)
        result = subprocess.run(
            [PROGRAM, "bake", model.save(), "--cloth", "*", "-o", "out.glb", "-o", "out.pc2"],
            capture_output=True,
            text=True,
            timeout=60,
        )
        assert result.returncode in (0, 2, 3), (path, value, result.stderr)
        assert "could not be handled" not in result.stderr, (path, value)
        assert result.returncode != 0 or np.isfinite(read_pc2("out.pc2")).all()
