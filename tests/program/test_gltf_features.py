"""Each way in which a glTF can say something, against three.js or a formula."""

import base64
from pathlib import Path

import numpy as np
import pytest
from glb_file import Glb
from harness import DANCER, assert_plays_like_source, bake_positions, play, run
from model import POSITIONS, TRIANGLES, Model

PNG = base64.b64decode(
    "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmM"
    "IQAAAABJRU5ErkJggg=="
)


def plain(model):
    pass


def rigid_on_a_bone_with_uneven_scale(model):
    model.nodes.append({"mesh": 1, "scale": [1, 3, 0.5], "rotation": [0, 0.6, 0, 0.8]})
    model.nodes[1]["children"] = [3]
    normals = model.add(np.tile(np.float32([0, 0.6, 0.8]), (6, 1)))
    model.json["meshes"].append(
        {"primitives": [{"attributes": {"POSITION": 0, "NORMAL": normals}}]}
    )


def morph_targets(model):
    shift = np.random.default_rng(1).uniform(-0.3, 0.3, (3, 6, 3)).astype("f4")
    model.primitive["targets"] = [
        {"POSITION": model.add(shift[0]), "NORMAL": model.add(shift[1])},
        {"POSITION": model.add(shift[2]), "NORMAL": model.add(0 * shift[2])},
    ]
    model.json["meshes"][0]["weights"] = [0.25, 0.5]


def animated_morph_targets(model):
    morph_targets(model)
    model.animate(2, "weights", [0.2, 0.9], [0, 1, 0.7, -0.2])


def step_and_spline_keys(model):
    model.animate(0, "scale", [0, 0.5, 0.8], [[1, 1, 1], [2, 2, 2], [1, 2, 1]], "STEP")
    model.animate(0, "translation", [0.1, 0.7], np.arange(18).reshape(6, 3) % 5, "CUBICSPLINE")


def sparse_positions(model):
    model.json["accessors"][0]["sparse"] = {
        "count": 2,
        "indices": {"bufferView": model.add_view(bytes([1, 4])), "componentType": 5121},
        "values": {"bufferView": model.add_view(np.float32([2, 1, 0, 0, -1, 1]).tobytes())},
    }


def interleaved(model):
    normals = np.tile(np.float32([0.6, 0, 0.8]), (6, 1))
    view = model.add_view(np.hstack([normals, POSITIONS]).tobytes(), byteStride=24)
    model.attributes["NORMAL"] = model.add(normals, bufferView=view)
    model.attributes["POSITION"] = model.add(POSITIONS, bufferView=view, byteOffset=12)


def normalised_weights(model):
    model.attributes["WEIGHTS_0"] = model.add(
        np.tile(np.uint8([55, 200, 0, 0]), (6, 1)), normalized=True
    )


def weights_that_do_not_sum_to_one(model):
    model.attributes["WEIGHTS_0"] = model.add(
        np.float32([[0.2 * i, 0.1 * i, 0, 0] for i in range(6)])
    )


def no_indices_or_normals(model):
    del model.primitive["indices"], model.attributes["NORMAL"]


def no_inverse_bind_matrices(model):
    del model.json["skins"][0]["inverseBindMatrices"]


def animated_node_with_a_matrix(model):
    model.nodes[1] = {"matrix": [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 1, 2, 3, 1]}


def repeated_names_and_a_second_scene(model):
    model.nodes += [{"name": "Cape", "mesh": 0, "skin": 0}, {"name": "Hidden", "mesh": 0}]
    model.json["scenes"] = [{"nodes": [4]}, {"nodes": [3, 0, 2]}]
    model.json["scene"] = 1


def clip_of_zero_length(model):
    model.clip["samplers"][0].update(
        input=model.add(np.float32([0])), output=model.add(np.float32([[0.6, 0, 0, 0.8]]))
    )


def no_clip(model):
    del model.json["animations"]


@pytest.mark.parametrize(
    "vary",
    [
        plain,
        rigid_on_a_bone_with_uneven_scale,
        morph_targets,
        animated_morph_targets,
        step_and_spline_keys,
        sparse_positions,
        interleaved,
        normalised_weights,
        weights_that_do_not_sum_to_one,
        no_indices_or_normals,
        no_inverse_bind_matrices,
        animated_node_with_a_matrix,
        repeated_names_and_a_second_scene,
        clip_of_zero_length,
        no_clip,
    ],
)
def test_skinning_matches_three_js(vary):
    model = Model()
    vary(model)
    assert_plays_like_source(model.save())


@pytest.mark.parametrize("clip", ["Walk", "Twirl"])
def test_the_sample_matches_three_js(clip):
    assert_plays_like_source(DANCER, "--clip", clip, "--fps", 7)


def test_more_than_four_influences():
    model = Model()
    model.nodes += [{"translation": [0, 0, z]} for z in range(8)]
    model.json["skins"][0] = {"joints": list(range(3, 11))}
    weights = np.random.default_rng(1).dirichlet(np.ones(8), 6).astype("f4")
    for half in (0, 1):
        slots = np.arange(4 * half, 4 * half + 4, dtype="u2")
        model.attributes[f"JOINTS_{half}"] = model.add(np.tile(slots, (6, 1)))
        model.attributes[f"WEIGHTS_{half}"] = model.add(weights[:, slots].copy())
    np.testing.assert_allclose(bake_positions(model.save())[0, :, 2], weights @ range(8), atol=1e-5)


@pytest.mark.parametrize(
    "mode, expected",
    [
        (5, [[0, 1, 2], [1, 3, 2], [2, 3, 4], [3, 5, 4]]),
        (6, [[1, 2, 0], [2, 3, 0], [3, 4, 0], [4, 5, 0]]),
    ],
)
def test_strips_and_fans_become_triangles_as_the_specification_orders_them(mode, expected):
    model = Model()
    model.primitive["mode"] = mode
    del model.primitive["indices"]
    run("bake", model.save(), "-o", "out.glb")
    out = Glb("out.glb")
    assert out.read(out.primitive("Cape")["indices"]).reshape(-1, 3).tolist() == expected


def test_lines_stay_lines():
    model = Model()
    model.primitive["mode"] = 1
    run("bake", model.save(), "-o", "out.glb")
    play("validate", "out.glb")
    assert Glb("out.glb").primitive("Cape")["mode"] == 1


def test_a_mirrored_mesh_keeps_its_outside_out():
    model = Model()
    model.nodes[0]["scale"] = [-1, 1, 1]
    model.attributes["TANGENT"] = model.add(np.tile(np.float32([1, 0, 0, 1]), (6, 1)))
    run("bake", model.save(), "-o", "out.glb")
    out = Glb("out.glb")
    primitive = out.primitive("Cape")
    a, b, c = out.read(primitive["attributes"]["POSITION"])[out.read(primitive["indices"])[:3, 0]]
    assert np.cross(b - a, c - a) @ out.read(primitive["attributes"]["NORMAL"])[0] > 0
    assert out.read(primitive["attributes"]["TANGENT"])[0].tolist() == [-1, 0, 0, -1]


def test_normals_and_tangents_with_no_direction_are_mended():
    model = Model()
    model.attributes["NORMAL"] = model.add(np.zeros((6, 3), "f4"))
    model.attributes["TANGENT"] = model.add(np.full((6, 4), np.nan, "f4"))
    run("bake", model.save(), "-o", "out.glb")
    play("validate", "out.glb")
    out = Glb("out.glb")
    assert out.read(out.primitive("Cape")["attributes"]["NORMAL"]).tolist() == [[0, 0, 1]] * 6


def test_materials_images_and_attributes_are_kept_and_a_missing_image_is_dropped():
    model = Model()
    Path("a b.png").write_bytes(PNG)
    colours = np.arange(24, dtype="u1").reshape(6, 4)
    view = model.add_view(colours.tobytes(), byteStride=4)
    model.attributes["COLOR_0"] = model.add(colours[:, :3], bufferView=view, normalized=True)
    model.attributes["TEXCOORD_0"] = model.add(POSITIONS[:, :2].copy())
    model.primitive["material"] = 0
    moved = {"KHR_texture_transform": {"offset": [0.5, 0]}}
    model.json.update(
        images=[{"uri": "gone.png"}, {"uri": "a%20b.png"}],
        textures=[{"source": 0}, {"source": 1}],
        materials=[
            {
                "name": "Silk",
                "occlusionTexture": {"index": 0},
                "emissiveTexture": {"index": 1, "extensions": moved},
            }
        ],
        extensionsUsed=list(moved),
    )
    assert "gone.png" in run("bake", model.save(), "-o", "out.glb").stderr
    play("validate", "out.glb")
    out = Glb("out.glb")
    assert out.json["materials"] == [
        {"name": "Silk", "emissiveTexture": {"index": 0, "extensions": moved}}
    ]
    assert out.view(out.json["images"][out.json["textures"][0]["source"]]["bufferView"]) == PNG
    primitive = out.primitive("Cape")
    assert set(primitive["attributes"]) == {"POSITION", "NORMAL", "COLOR_0", "TEXCOORD_0"}
    assert (out.read(primitive["attributes"]["COLOR_0"]) == colours[:, :3]).all()
    assert (out.read(primitive["attributes"]["TEXCOORD_0"]) == POSITIONS[:, :2]).all()
    assert (out.read(primitive["indices"]).ravel() == TRIANGLES).all()
    assert "skins" not in out.json


def test_a_file_with_a_byte_order_mark_and_a_buffer_beside_it():
    model = Model()
    expected = bake_positions(model.save())
    Path("in").mkdir()
    Path("in/dätä 1.bin").write_bytes(model.data)
    model.json["buffers"] = [{"byteLength": float(len(model.data)), "uri": "d%C3%A4tä 1.bin"}]
    model.nodes[0]["mesh"] = None
    path = Path(model.save("in/MODEL.GLTF"))
    path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes())
    assert (bake_positions(path) == expected).all()
