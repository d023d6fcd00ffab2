"""--anim, and one rig in several units."""

import json
from pathlib import Path

import numpy as np
import pytest
from fbx_model import Fbx, cape_rig
from glb_file import Glb
from harness import DANCER, bake_positions, refusal, run
from model import Model


def z_up_clip():
    """As Blender writes one: a turned armature, scaled from metres to centimetres."""
    fbx = Fbx(UnitScaleFactor=1.0, UpAxis=2, FrontAxis=1, FrontAxisSign=-1)
    armature = fbx.model("Armature", Lcl_Rotation=[90, 0, 0], Lcl_Scaling=[100, 100, 100])
    rig = cape_rig(fbx, mesh=False)
    next(each for each in fbx.connections if each.fields[1] == rig.hips).fields[2] = armature
    return fbx.save("clip.fbx")


def bare_gltf():
    model = Model().without_cape()
    model.nodes.pop()
    del model.json["meshes"], model.json["skins"]
    return model.save("clip.gltf")


def still_gltf():
    model = Model()
    del model.json["animations"]
    return model.save()


CHARACTERS = [
    still_gltf,
    lambda: cape_rig(Fbx(UnitScaleFactor=1.0), 0.01, "rig:", clip=None).fbx.save(),
]
CLIPS = [
    bare_gltf,
    z_up_clip,
    lambda: cape_rig(Fbx(UnitScaleFactor=1.0), 0.01, "mixamorig:", mesh=False).fbx.save("clip.fbx"),
]


@pytest.mark.parametrize("character", CHARACTERS)
@pytest.mark.parametrize("clip", CLIPS)
def test_a_clip_crosses_formats_units_axes_and_prefixes(character, clip):
    expected = bake_positions(Model().save("whole.gltf"))
    actual = bake_positions(character(), "--anim", clip(), "--strict")
    np.testing.assert_allclose(actual, expected, atol=1e-5)


def test_cloth_is_the_same_to_the_bit_as_from_inside_the_file():
    options = (DANCER, "--clip", "Walk", "--cloth", "Cape", "--node", "Cape")
    assert (bake_positions(*options, "--anim", DANCER) == bake_positions(*options)).all()


def test_root_motion_on_a_node_that_the_character_lacks():
    model = Model()
    model.nodes.append({"name": "Mover", "children": [0]})
    model.json["scenes"][0]["nodes"] = [3, 2]
    model.animate(3, "translation", [0, 0.5, 1], [[0, 0, 0], [1, 0, 2], [0, 1, 4]], "STEP")
    expected = bake_positions(model.save("clip.gltf"))
    actual = bake_positions(still_gltf(), "--anim", "clip.gltf", "--strict")
    np.testing.assert_allclose(actual, expected, atol=1e-5)


@pytest.mark.parametrize("is_at_rest", [True, False])
def test_bones_with_other_axes_are_converted_or_refused(is_at_rest):
    # Each bone is turned a quarter about Z, so that it runs along X.
    fbx = Fbx()
    hips = fbx.model("Hips", "LimbNode", Lcl_Rotation=[0, 0 if is_at_rest else 40, 90])
    spine = fbx.model("Spine", "LimbNode", hips, Lcl_Translation=[0.5, 0, 0])
    angle = np.degrees(2 * np.arcsin(0.6))
    fbx.curves(fbx.clip("Sway")[1], spine, "Lcl Rotation", [0, 1], Y=[0, -angle])
    expected = bake_positions(Model().save("whole.gltf"))
    options = (still_gltf(), "--anim", fbx.save("clip.fbx"))
    if is_at_rest:
        np.testing.assert_allclose(bake_positions(*options), expected, atol=1e-5)
    else:
        assert "other axes" in refusal(3, "bake", *options, "-o", "out.pc2")


def test_morph_weights_go_by_name():
    def save(name, order):
        model = Model()
        offsets = {"up": [0, 1, 0], "out": [0, 0, 1]}
        shapes = [np.tile(np.float32(offsets[each]), (6, 1)) for each in order]
        model.primitive["targets"] = [{"POSITION": model.add(each)} for each in shapes]
        model.json["meshes"][0]["extras"] = {"targetNames": order}
        model.animate(2, "weights", [0, 1], [0, 0, 1, 0])
        return model.save(name)

    clip = save("clip.gltf", ["up", "out"])
    actual = bake_positions(save("model.gltf", ["out", "up"]), "--anim", clip)
    assert (actual == bake_positions(clip)).all()


def test_unmatched_bones_are_listed_and_no_match_is_an_error():
    model = Model()
    model.nodes[1]["name"] = "Chest"
    log = run("bake", still_gltf(), "--anim", model.save("clip.gltf"), "-o", "out.pc2").stderr
    assert 'the character lacks: "Chest"' in log and 'follow their parents: "Spine"' in log
    model.nodes[0]["name"] = "Pelvis"
    message = refusal(3, "bake", "model.gltf", "--anim", model.save("clip.gltf"), "-o", "out.pc2")
    assert "clip.gltf" in message and "Chest" in message and "Spine" in message
    assert "no clips" in refusal(3, "bake", DANCER, "--anim", "model.gltf", "-o", "out.pc2")
    assert "--anim" in refusal(3, "bake", bare_gltf(), "-o", "out.pc2")


def test_clips_of_one_name_go_by_their_files_and_keep_their_rates():
    for name, mode in (("Walk", 11), ("Jog", 3)):
        cape_rig(Fbx(TimeMode=mode), mesh=False, clip="mixamo.com").fbx.save(f"{name}.fbx")
    Path("spec.toml").write_text('bake.anim = ["Walk.fbx", "Jog.fbx"]')
    clips = json.loads(run("inspect", still_gltf(), "-s", "spec.toml", "--json").stdout)["clips"]
    assert [(each["name"], each["fps"]) for each in clips] == [("Walk", 24), ("Jog", 60)]
    assert len(bake_positions("model.gltf", "-s", "spec.toml", "--clip", "Jog")) == 61


def resized_dancer(name, factor, above):
    """The sample with its lengths times `factor`, under a node scaled by `above`."""
    glb = Glb(DANCER)
    document = glb.json
    lengths = {p["attributes"]["POSITION"] for m in document["meshes"] for p in m["primitives"]}
    for clip in document["animations"]:
        moves = [each for each in clip["channels"] if each["target"]["path"] == "translation"]
        lengths.update(clip["samplers"][each["sampler"]]["output"] for each in moves)
    glb.binary = memoryview(bytearray(glb.binary))
    for accessor in lengths:
        glb.read(accessor)[:] *= factor
    glb.read(document["skins"][0]["inverseBindMatrices"])[:, 12:15] *= factor
    for node in document["nodes"]:
        node["translation"] = [each * factor for each in node.get("translation", [0, 0, 0])]
    document["nodes"].append({"scale": [above] * 3, "children": document["scenes"][0]["nodes"]})
    document["scenes"][0]["nodes"] = [len(document["nodes"]) - 1]
    document["buffers"][0]["uri"] = Model.data_uri(glb.binary)
    Path(name).write_text(json.dumps(document))
    return name


@pytest.mark.parametrize("factor, above", [(100, 1), (100, 0.01), (1, 0.01)])
def test_one_rig_gives_the_same_cloth_in_any_units(factor, above):
    def measure(model, metres):
        options = (model, "--clip", "Walk", "--node", "Skirt")
        offsets = bake_positions(*options, "--cloth", "Skirt") - bake_positions(*options)
        run("mask", model, "--cloth", "Skirt", "--map", "max_distance", "-o", "limits.csv")
        limits = np.loadtxt("limits.csv", delimiter=",", skiprows=1, usecols=3)
        return limits, np.linalg.norm(offsets, axis=2).mean() * metres

    model = resized_dancer("model.gltf", factor, above)
    limits, offset = measure(model, 1 / (factor * above))
    expected_limits, expected_offset = measure(DANCER, 1)
    np.testing.assert_allclose(limits, expected_limits, atol=1e-4)
    assert offset == pytest.approx(expected_offset, rel=0.05)


def test_an_unlikely_size_gets_a_hint():
    model = resized_dancer("model.gltf", 100, 1)
    assert "metres_per_unit = 0.01" in run("inspect", model).stderr
    assert "metres_per_unit = 0.01\n" in run("init", model, "--cloth", "Cape").stdout
    assert run("inspect", model, "--metres-per-unit", 0.01).stderr == ""
    Path("spec.toml").write_text('[[cloth]]\nmesh = "Cape"')
    log = run(
        "bake", model, "-s", "spec.toml", "--clip", "Walk", "--end", 0, "-o", "out.pc2"
    ).stderr
    assert "warning: model.gltf is taken to be" in log
