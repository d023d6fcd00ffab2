"""Compressed files, and all that a bake passes on."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from glb_file import Glb
from harness import (
    DANCER,
    assert_bakes_or_is_refused,
    assert_plays_like_source,
    bake_positions,
    play,
    refusal,
    run,
)
from model import POSITIONS, Model

TEST_MODELS = Path("/usr/share/assimp/models")


def packed_dancer(*options, name="packed.glb"):
    subprocess.run(["gltfpack", "-i", DANCER, "-o", name, "-kn", *options], check=True)
    return name


@pytest.mark.parametrize("options", [[], ["-c"], ["-cc"], ["-cf"]])
def test_quantised_and_meshopt_files_match_three_js(options):
    model = packed_dancer(*options)
    assert_plays_like_source(model, "--clip", "Walk")
    run("mask", model, "--bones", "*", "-o", "mask.glb")
    assert "meshopt" not in json.dumps(Glb("mask.glb").json)
    assert (
        bake_positions("mask.glb", "--clip", "Walk") == bake_positions(model, "--clip", "Walk")
    ).all()


@pytest.mark.parametrize(
    "change", [{"byteStride": 3}, {"mode": "ZIP"}, {"count": 2_000_000_000}, {"byteLength": 40}]
)
def test_damaged_meshopt_data_is_refused(change):
    document = json.loads(Path(packed_dancer("-cc", name="packed.gltf")).read_text())
    index, view = next(
        each for each in enumerate(document["bufferViews"]) if "extensions" in each[1]
    )
    view["extensions"]["EXT_meshopt_compression"].update(change)
    Path("packed.gltf").write_text(json.dumps(document))
    assert f"bufferViews[{index}]" in refusal(3, "bake", "packed.gltf", "-o", "out.glb")


def test_a_packed_garment_goes_by_its_parents_name():
    options = (packed_dancer("-cc"), "--clip", "Walk", "--node", "Cape")
    offsets = bake_positions(*options, "--cloth", "Cape") - bake_positions(*options)
    assert np.linalg.norm(offsets, axis=2).mean() > 0.01


def test_draco_gives_the_shape_of_the_uncompressed_file():
    packed = TEST_MODELS / "glTF2/draco/2CylinderEngine.gltf"
    plain = bake_positions(TEST_MODELS / "glTF2/2CylinderEngine-glTF-Binary/2CylinderEngine.glb")[0]
    decoded = bake_positions(packed)[0]
    for point in decoded[::997]:
        assert np.linalg.norm(plain - point, axis=1).min() < 1e-3 * np.ptp(plain)
    run("mask", packed, "--bones", "node_1", "-o", "mask.glb")
    play("validate", "mask.glb")


def test_every_test_model_of_assimp_bakes_or_is_refused():
    models = [*TEST_MODELS.glob("glTF2/**/*.gl*"), *TEST_MODELS.glob("FBX/**/*.[fF][bB][xX]")]
    models = [each for each in models if each.suffix.lower() in (".gltf", ".glb", ".fbx")]
    refused = {each.name for each in models if not assert_bakes_or_is_refused(each)}
    assert len(models) > 60
    # Its zero bytes were turned into spaces.
    assert {name for name in refused if name.lower().endswith("fbx")} == {"transparentTest.fbx"}


def test_cameras_lights_variants_and_extras_are_carried_through():
    model = Model()
    lights = {"KHR_lights_punctual": {"lights": [{"type": "point"}]}}
    variants = {"KHR_materials_variants": {"variants": [{"name": "Red"}]}}
    camera = {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}
    model.json.update(cameras=[camera], extensions={**lights, **variants}, materials=[{}, {}])
    mappings = {"KHR_materials_variants": {"mappings": [{"material": 1, "variants": [0]}]}}
    model.primitive.update(material=0, extensions=mappings)
    model.nodes += [
        {"name": "Eye", "camera": 0, "translation": [0, 1, 0]},
        {"name": "Lamp", "extensions": {"KHR_lights_punctual": {"light": 0}}, "scale": [2, 2, 2]},
        {"name": "Tag", "extras": {"id": 2**40}},
    ]
    model.nodes[1]["children"] = [3]
    model.json["scenes"][0].update(nodes=[0, 2, 4, 5], name="Shot", extras={"a": 1})
    model.clip["extras"] = {"loops": True}
    assert_plays_like_source(model.save())

    out = Glb("out.glb")
    nodes = {node["name"]: node for node in out.json["nodes"]}
    assert out.json["cameras"] == [camera] and out.json["extensions"] == {**lights, **variants}
    assert out.primitive("Cape")["extensions"] == mappings
    assert (nodes["Lamp"], nodes["Tag"]) == (model.nodes[4], model.nodes[5])
    assert nodes["Eye"] == {"name": "Eye", "camera": 0, "translation": [0, 1.5, 0]}
    (clip,) = out.json["animations"]
    assert (out.json["scenes"][0]["extras"], clip["extras"]) == ({"a": 1}, {"loops": True})
    (move,) = [each for each in clip["channels"] if each["target"]["path"] == "translation"]
    path = out.read(clip["samplers"][move["sampler"]]["output"])
    np.testing.assert_allclose(path[-1], [0, 0.5 + 0.28, 0.96], atol=1e-6)


def test_a_scene_is_chosen_by_name_or_number():
    model = Model()
    model.add_sheet("Flag", 2, shown=False)
    model.json["scenes"].append({"name": "Parade", "nodes": [0, 2, 3]})
    counts = [bake_positions(model.save(), "--scene", each).shape[1] for each in (0, 1, "Parade")]
    assert counts == [6, 15, 15]
    assert "Parade" in refusal(2, "bake", "model.gltf", "--scene", "Parad", "-o", "out.pc2")


def test_local_space_undoes_the_node():
    model = Model()
    model.nodes[2] = {"name": "Cape", "mesh": 0, "scale": [1, -2, 3]}
    model.animate(2, "translation", [0, 1], [[0, 0, 0], [1, 2, 3]])
    np.testing.assert_allclose(
        bake_positions(model.save(), "--space", "local"), [POSITIONS] * 31, atol=1e-6
    )
