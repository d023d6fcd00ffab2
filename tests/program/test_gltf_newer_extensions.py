"""Animation pointers, hidden nodes, the newer meshopt, and morphs of colours and UVs."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from glb_file import Glb
from harness import (
    ROOT,
    assert_every_packing_plays,
    bake_positions,
    played,
    read_pc2,
    refusal,
    run,
    validator_errors,
)
from model import POSITIONS, Model

POINTER, VISIBILITY = "KHR_animation_pointer", "KHR_node_visibility"
MESHOPT = "KHR_meshopt_compression"


def require(model, extension):
    model.json["extensionsUsed"] = model.json["extensionsRequired"] = [extension]


def point(channel, pointer):
    channel["target"] = {"path": "pointer", "extensions": {POINTER: {"pointer": pointer}}}


def with_targets():
    model = Model()
    offsets = ([0, 0, 1], [1, 0, 0])
    model.primitive["targets"] = [
        {"POSITION": model.add(np.tile(np.float32(each), (6, 1)))} for each in offsets
    ]
    model.json["meshes"][0]["weights"] = [0.25, 0]
    return model


def test_pointers_play_as_ordinary_channels_do():
    model = with_targets()
    model.animate(0, "translation", [0, 1], [[0, 0, 0], [1, 2, 3]])
    model.animate(1, "scale", [0, 0.5], [[1, 1, 1], [2, 2, 2]])
    model.animate(2, "weights", [0, 1], [0, 1, 1, 0])
    expected = played(model.save("plain.gltf"))
    for channel in model.clip["channels"]:
        point(channel, "/nodes/{node}/{path}".format(**channel["target"]))
    require(model, POINTER)
    np.testing.assert_allclose(bake_positions(model.save(), "--strict"), expected, atol=1e-5)
    assert_every_packing_plays(model.save(), "--cloth", "Cape")


def test_a_pointer_to_one_weight_leaves_the_others_as_stored():
    model = with_targets()
    model.animate(2, "weights", [0, 1], [0.25, 0, 0.25, 1])
    expected = played(model.save("plain.gltf"))
    model.clip["channels"].pop()
    model.animate(2, "weights", [0, 1], [0, 1])
    point(model.clip["channels"][-1], "/nodes/2/weights/1")
    require(model, POINTER)
    np.testing.assert_allclose(bake_positions(model.save(), "--strict"), expected, atol=1e-5)
    run("bake", "model.gltf", "--cloth", "Cape", "--keep-skin", "-o", "out.glb", "-o", "out.pc2")
    np.testing.assert_allclose(played("out.glb"), read_pc2("out.pc2"), atol=1e-4)


def test_any_other_pointer_and_a_dropped_extension_are_named():
    model = Model()
    model.json.update(materials=[{}], extensionsUsed=[POINTER, "ACME_sparkle"])
    model.animate(0, "", [0, 1], [0, 1])
    point(model.clip["channels"][-1], "/materials/0/alphaCutoff")
    log = run("bake", model.save(), "-o", "out.glb").stderr
    assert 'are left out: "/materials/0/alphaCutoff"' in log
    assert 'out.glb leaves out the extensions "ACME_sparkle"' in log


def test_a_hidden_mesh_stays_hidden_and_keeps_its_place_in_a_point_cache():
    model = Model()
    model.add_sheet("Veil", 2)
    expected = bake_positions(model.save())
    run("preview", "model.gltf", "--node", "Veil", "-o", "alone.png")
    hidden = {VISIBILITY: {"visible": False}}
    model.nodes.append({"name": "Spare", "children": [2], "extensions": hidden})
    model.json["scenes"][0]["nodes"] = [0, 3, 4]
    require(model, VISIBILITY)
    assert (bake_positions(model.save(), "--strict") == expected).all()
    for options in ([], ["--tolerance", "1mm"], ["--max-targets", 8]):
        run("bake", "model.gltf", *options, "-o", "out.glb")
        out = Glb("out.glb").json
        found = {(node["name"], node.get("extensions") == hidden) for node in out["nodes"]}
        meshes = {each for each in found if "copy" not in each[0]}
        assert meshes == {("Cape", True), ("Veil", False)}
        assert VISIBILITY in out["extensionsUsed"]
    run("bake", "model.gltf", "-o", "out.usda")
    before, cape, veil = Path("out.usda").read_text().split("def Mesh")
    assert "invisible" in before + cape and "invisible" not in veil
    run("preview", "model.gltf", "-o", "hidden.png")
    assert Path("hidden.png").read_bytes() == Path("alone.png").read_bytes()


def pack(model, accessor, elements, stride, *bits):
    """Put the accessor's data in a stream of version 1, and return the extension of its view."""
    command = ["node", ROOT / "tests/player/meshopt.mjs", *map(str, (stride, *bits))]
    stream = subprocess.check_output(command, input=elements.tobytes())
    assert stream[0] == 0xA1
    views = model.json["bufferViews"]
    packing = {**views[model.add_view(stream)], "mode": "ATTRIBUTES"}
    packing.update(count=len(elements), byteStride=stride, filter="COLOR" if bits else "NONE")
    view = views[model.json["accessors"][accessor]["bufferView"]]
    view["extensions"] = {MESHOPT: packing}
    model.data = bytearray(model.data)
    model.data[view["byteOffset"] : view["byteOffset"] + view["byteLength"]] = bytes(
        view["byteLength"]
    )
    require(model, MESHOPT)
    return packing


@pytest.mark.parametrize("seed", range(4))
def test_meshopt_streams_of_version_1_decode_exactly(seed):
    chance = np.random.default_rng(seed)
    model = Model().without_cape()
    count = len(model.add_sheet("Sheet", 24))
    attributes = model.json["meshes"][1]["primitives"][0]["attributes"]
    walk = np.cumsum(chance.integers(-(4**seed), 4**seed + 1, (count, 4)), axis=0)
    arrays = {
        "_BYTES": np.uint8(walk % 256),
        "_SHORTS": np.uint16(37 * walk % 65536),
        "_FLOATS": np.float32(np.c_[walk[:, 0] / 7, chance.random(count), np.ones(count)]),
        "_BITS": np.float32(1 + chance.integers(0, 2, (count, 2)) * [2**-9, 2**-14 + 2**-16]),
    }
    for name, array in arrays.items():
        attributes[name] = model.add(array)
        packing = pack(model, attributes[name], array, array[0].nbytes)
    run("bake", model.save(), "-o", "out.glb")
    out = Glb("out.glb")
    for name, array in arrays.items():
        assert (out.read(out.primitive("Sheet")["attributes"][name]) == array).all(), name
    packing["byteLength"] -= 1
    assert "damaged" in refusal(3, "bake", model.save(), "-o", "out.glb")


@pytest.mark.parametrize("kind, bits", [("u1", 8), ("u1", 6), ("u2", 12)])
def test_the_colour_filter(kind, bits):
    model = Model()
    colours = np.float32(np.random.default_rng(1).random((6, 4)))
    model.attributes["COLOR_0"] = model.add(np.zeros((6, 4), kind), normalized=True)
    pack(model, model.attributes["COLOR_0"], colours, 4 * np.dtype(kind).itemsize, bits)
    run("bake", model.save(), "-o", "out.glb")
    out = Glb("out.glb")
    found = out.read(out.primitive("Cape")["attributes"]["COLOR_0"]) / np.iinfo(kind).max
    np.testing.assert_allclose(found, colours, atol=2.5 / 2**bits)


def blushing():
    """The colours and UVs are morphed by half of the time in seconds."""
    model = Model()
    model.attributes["COLOR_0"] = model.add(np.full((6, 3), 0.25, "f4"))
    model.attributes["TEXCOORD_0"] = model.add(POSITIONS[:, :2].copy())
    change = {"COLOR_0": model.add(POSITIONS / 2), "TEXCOORD_0": model.add(POSITIONS[:, 1:] * 3)}
    model.primitive["targets"] = [{"POSITION": model.add(POSITIONS / 9)}, change]
    model.animate(2, "weights", [0, 1], [1, 0, 0, 0.5])
    return model


@pytest.mark.parametrize("options", [[], ["--max-targets", 8], ["--keep-skin"]])
def test_morphs_of_colours_and_uvs_are_played(options):
    run("bake", blushing().save(), "--cloth", "Cape", *options, "--verify", "-o", "out.glb")
    out = Glb("out.glb")
    assert validator_errors("out.glb") == 0
    assert out.most_targets() <= (8 if 8 in options else 99)
    (clip,) = out.json["animations"]
    channels = [each for each in clip["channels"] if each["target"]["path"] == "weights"]
    assert channels
    for channel in channels:
        mesh = out.json["meshes"][out.json["nodes"][channel["target"]["node"]]["mesh"]]
        targets = mesh["primitives"][0]["targets"]
        sampler = clip["samplers"][channel["sampler"]]
        times = out.read(sampler["input"])
        weights = out.read(sampler["output"]).reshape(len(times), -1)
        for name, change in (("COLOR_0", POSITIONS / 2), ("TEXCOORD_0", POSITIONS[:, 1:] * 3)):
            offsets = np.array([out.read(target[name]).ravel() for target in targets])
            np.testing.assert_allclose(weights @ offsets, times / 2 * change.ravel(), atol=1e-6)


def test_such_morphs_leave_the_positions_right_and_are_named_where_they_are_dropped():
    assert_every_packing_plays(blushing().save(), "--cloth", "Cape")
    log = run("bake", "model.gltf", "-o", "out.usda", "-o", "out.pc2").stderr
    assert 'warning: out.usda leaves out the morphs of "COLOR_0", "TEXCOORD_0"' in log
    assert log.count("warning") == 1


@pytest.mark.parametrize("textures", [[], [{"source": 4}]])
@pytest.mark.parametrize("options", [[], ["--keep-skin"]])
def test_a_texture_that_leads_nowhere_is_a_warning(textures, options):
    model = Model()
    model.attributes["TEXCOORD_0"] = model.add(POSITIONS[:, :2].copy())
    model.json["materials"] = [{"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}]
    model.json.update({"textures": textures} if textures else {})
    model.primitive["material"] = 0
    log = run("bake", model.save(), *options, "-o", "out.glb", "--preview", "out.png").stderr
    assert ("textures[0].source is 4" if textures else "baseColorTexture.index is 0") in log
    assert "warning: model.gltf" in log and validator_errors("out.glb") == 0
