"""Each source and modifier of a map, against its formula."""

from pathlib import Path

import numpy as np
import pytest
from harness import DANCER, bake_positions, map_values, read_csv, refusal, run
from model import POSITIONS, Model
from PIL import Image

RAMP = "gradient = { from = [0, 0, 0], to = [1, 0, 0] }"
LEFT = "box = { min = [-1, -1, -1], max = [0.3, 2, 1] }"


@pytest.mark.parametrize(
    "source, formula",
    [
        ('bones = ["Spine"]', lambda x, y: y),
        ('bones = "Hips", expand_leaf = 0', lambda x, y: 1 - y),
        ('bones = ["Spine"], expand_root = 1', lambda x, y: 1 + 0 * y),
        ('attribute = "_PIN"', lambda x, y: x * y),
        ("vertices = [0, 120]", lambda x, y: abs(x - y) == 1),
        (LEFT, lambda x, y: x < 0.31),
        (LEFT + ", falloff = 0.5", lambda x, y: np.clip(1 - (x - 0.3) / 0.5, 0, 1)),
        (
            "sphere = { center = [0, 0, 0], radius = 0.2, falloff = 0.4 }",
            lambda x, y: np.clip(1 - (np.hypot(x, y) - 0.2) / 0.4, 0, 1),
        ),
        (
            "gradient = { from = [0, 0.8, 5], to = [0, 0.4, 5] }",
            lambda x, y: np.clip(2 - y / 0.4, 0, 1),
        ),
        (f"distance_from = {{ {LEFT} }}", lambda x, y: np.clip((x - 0.3) / 0.7, 0, 1)),
        (f'sum = [{{ {RAMP} }}, {{ bones = "Spine" }}, 2]', lambda x, y: x + y + 2),
        (f"product = [{{ {LEFT} }}, inf]", lambda x, y: np.where(x < 0.31, np.inf, 0)),
        (f"min = [{{ {RAMP} }}, 0.5]", lambda x, y: np.minimum(x, 0.5)),
        (f"max = [{{ {RAMP} }}, 0.5]", lambda x, y: np.maximum(x, 0.5)),
        (RAMP + ", facing = [0, 1, 1]", lambda x, y: x),
        (RAMP + ", facing = [0, 0, -1], invert = true", lambda x, y: 1 + 0 * x),
        (RAMP + ", threshold = 0.75, grow = 0.15", lambda x, y: x > 0.69),
        (LEFT + ", grow = 0.25", lambda x, y: x < 0.51),
        (LEFT + ", invert = true, grow = -0.25, range = [2, 3]", lambda x, y: 2 + (x > 0.51)),
    ],
)
def test_a_map_matches_its_formula(source, formula):
    model = Model().without_cape()
    x, y, _ = model.add_sheet("Sheet", 10, _PIN=lambda x, y: x * y).T
    np.testing.assert_allclose(map_values(model.save(), source)["Sheet"], formula(x, y), atol=1e-5)


def test_a_texture_is_sampled_at_the_uvs():
    model = Model().without_cape()
    x, y, _ = model.add_sheet("Sheet", 4).T
    ramp = np.tile(np.arange(256, dtype="u1"), (256, 1))
    Image.fromarray(np.dstack([ramp, ramp.T, 0 * ramp])).save("paint.png")
    np.testing.assert_allclose(
        map_values(model.save(), 'texture = "paint.png"')["Sheet"], x, atol=0.003
    )
    green = map_values("model.gltf", 'texture = "paint.png", channel = "g"')["Sheet"]
    np.testing.assert_allclose(green, 1 - y, atol=0.003)


@pytest.mark.parametrize("name", ['"paint"', '"Silk"', "0"])
def test_a_texture_can_be_one_of_the_models_own(name):
    model = Model().without_cape()
    x, _, _ = model.add_sheet("Sheet", 4).T
    Image.fromarray(np.tile(np.arange(256, dtype="u1"), (4, 1))).save("paint.png")
    view = model.add_view(Path("paint.png").read_bytes())
    model.json.update(
        images=[{"name": "paint", "bufferView": view, "mimeType": "image/png"}],
        textures=[{"source": 0}],
        materials=[{"name": "Silk", "pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}],
    )
    values = map_values(model.save(), f"model_texture = {name}")["Sheet"]
    np.testing.assert_allclose(values, x, atol=0.003)


def test_a_piece_crosses_uv_seams_and_an_island_does_not():
    # Three squares in a row: the first two share an edge but no UVs, and the third stands apart.
    square = np.float32([[0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]])
    points = np.vstack([square + np.float32([x, 0, 0]) for x in (0, 1, 3)])
    model = Model().without_cape()
    model.add_sheet("Squares", 1)
    model.json["meshes"][-1]["primitives"] = [
        {
            "attributes": {
                "POSITION": model.add(points),
                "TEXCOORD_0": model.add(np.tile(square[:, :2], (3, 1))),
            },
            "indices": model.add(np.uint32(np.add.outer([0, 4, 8], [0, 1, 2, 2, 1, 3]).ravel())),
        }
    ]
    del model.nodes[-1]["skin"]
    for source, squares in (("piece", [1, 1, 0]), ("uv_island", [0, 1, 0])):
        values = map_values(model.save(), f"{source} = {{ at = [1.6, 0.5, 0.3] }}")["Squares"]
        np.testing.assert_array_equal(values, np.repeat(squares, 4))


def test_selections_and_smoothing_cross_seams():
    model = Model()
    model.json["materials"] = [{"name": "Gold"}]
    below = {**model.attributes, "POSITION": model.add(POSITIONS - np.float32([0, 1, 0]))}
    model.json["meshes"][0]["primitives"].append(
        {**model.primitive, "attributes": below, "material": 0}
    )
    assert map_values(model.save(), 'material = "Gold"')["Cape"].tolist() == [0] * 4 + [1] * 8
    assert map_values("model.gltf", "vertices = [1], primitive = 1")["Cape"].nonzero()[
        0
    ].tolist() == [5, 7]
    smooth = map_values("model.gltf", 'material = "Gold", smooth = 0.7')["Cape"]
    assert 0.5 < smooth[4] == smooth[6] < 1


def test_smoothing_keeps_the_seam_between_two_meshes_closed():
    model = Model().without_cape()
    x, y, _ = model.add_sheet("Upper", 10).T
    model.add_sheet("Lower", 10)
    del model.nodes[-1]["skin"]
    model.nodes[-1]["translation"] = [0, -1, 0]
    values = map_values(model.save(), 'bones = "Hips", smooth = 0.3')
    np.testing.assert_allclose(values["Upper"][y == 0], values["Lower"][y == 1], atol=1e-6)
    assert (abs(values["Upper"][y == 0] - 0.5) < 0.1).all()


def test_a_rigid_mesh_counts_for_the_bone_that_carries_it():
    model = Model()
    model.nodes += [{"name": "Socket", "children": [4]}, {"name": "Hat", "mesh": 0}]
    model.nodes[1]["children"] = [3]
    assert (map_values(model.save(), 'bones = "Spine", expand_leaf = 0')["Hat"] == 1).all()
    assert (map_values("model.gltf", 'bones = "Hips", expand_leaf = 0')["Hat"] == 0).all()


@pytest.mark.parametrize("cells, seed", [(4, None), (4, 1), (8, 1)])
def test_a_profile_serves_masks_and_skinning(cells, seed):
    def weights(x, y):
        return np.stack([1 - x, x, 0 * x, 0 * x], 1)

    model, expected, profile = (Model().without_cape() for _ in range(3))
    x = model.add_sheet("Sheet", 4)[:, 0]
    expected.add_sheet("Sheet", 4, WEIGHTS_0=weights)
    profile.add_sheet("Sheet", cells, seed=seed, WEIGHTS_0=lambda x, y: weights(1 - x, y))
    profile.json["skins"][0] = {"joints": [1, 0]}
    profile.nodes[1] = {"name": "mixamorig:Spine"}
    profile.save("profile.gltf")

    run("mask", model.save(), "--bones", "Spine", "--profile", "profile.gltf", "-o", "mask.csv")
    np.testing.assert_allclose(read_csv("mask.csv")["Sheet"], x, atol=1e-6)
    baked = bake_positions("model.gltf", "--set", "skin.profile=profile.gltf")
    np.testing.assert_allclose(baked, bake_positions(expected.save("expected.gltf")), atol=1e-6)


def test_a_profile_can_skin_a_rigid_mesh():
    expected = bake_positions(Model().save("profile.gltf"))
    model = Model()
    del model.nodes[2]["skin"]
    baked = bake_positions(model.save(), "--set", "skin.profile=profile.gltf")
    np.testing.assert_allclose(baked, expected, atol=1e-6)


def test_the_log_lists_the_bones_and_says_why_a_mask_is_empty():
    log = run("mask", DANCER, "--bones", "neck", "--expand-root", 1, "-o", "a.csv").stderr
    assert '3 bone(s): "chest", "neck", "head"' in log
    assert "warning" not in log
    log = run("mask", DANCER, "--bones", "head", "--node", "Skirt", "-o", "a.csv").stderr
    assert "0 everywhere" in log and "no vertex is weighted to these bones" in log


@pytest.mark.parametrize(
    "status, source, expected",
    [
        (2, 'bones = ["Spin"]', 'a.toml:1: maps.it: no bone named "Spin"; did you mean "Spine"?'),
        (2, 'sum = ["other"]', '"it" -> "other" -> "it"'),
        (2, "vertices = [6]", "no vertex 6"),
        (2, 'material = "Gold"', 'no material named "Gold"'),
        (2, 'texture = "a.png"', "TEXCOORD_0"),
        (2, "box = { min = [1, 0, 0], max = [0, 1, 1] }", "min must not be above max"),
        (2, "sphere = { radius = 1 }", '"center" is missing'),
        (2, "gradient = { from = [0, 0, 0], to = [0, 0, 0] }", "apart"),
        (2, "vertices = [0], falloff = 1", "only with `box` or `sphere`"),
        (2, "sum = [inf, -inf]", "infinity"),
        (3, 'file = "gone.csv"', "gone.csv"),
    ],
)
def test_a_wrong_map(status, source, expected):
    Path("a.toml").write_text(f'maps.it = {{ {source} }}\nmaps.other = {{ map = "it" }}')
    assert expected in refusal(
        status, "mask", Model().save(), "-s", "a.toml", "--map", "it", "-o", "a.csv"
    )


@pytest.mark.parametrize(
    "source, expected",
    [
        ('bones = "Spine", smooth = 0.03', "longer than the edges"),
        ("distance_from = { sphere = { center = [9, 9, 9], radius = 1 } }", "below 0.5 all over"),
    ],
)
def test_a_map_that_does_nothing_is_a_warning(source, expected):
    options = ("--set", f"maps.it={{ {source} }}", "--map", "it", "-o", "a.csv")
    assert expected in run("mask", Model().save(), *options).stderr
