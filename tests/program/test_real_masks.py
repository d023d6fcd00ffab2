"""Maps on third-party characters. These tests skip without them."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from glb_file import Glb
from harness import ROOT, bake_positions, map_values, run

MODELS = ROOT.parent / "shared/models"

pytestmark = pytest.mark.skipif(not MODELS.is_dir(), reason="../shared/models is absent")


def summed_weights(model, bone, leaf, root):
    """Return the mask of each node, straight from the file."""
    nodes = model.json["nodes"]
    start = next(index for index, node in enumerate(nodes) if node.get("name") == bone)
    chosen, ring, above = {start}, [start], start
    for _ in range(leaf):
        ring = [child for index in ring for child in nodes[index].get("children", [])]
        chosen.update(ring)
    for _ in range(root):
        above = next(
            (i for i, node in enumerate(nodes) if above in node.get("children", [])), above
        )
        chosen.add(above)
    masks = {}
    for node in (node for node in nodes if "skin" in node):
        counts = np.isin(model.json["skins"][node["skin"]]["joints"], list(chosen))
        parts = []
        for primitive in model.json["meshes"][node["mesh"]]["primitives"]:
            joints, weights = (
                model.read(primitive["attributes"][key]) for key in ("JOINTS_0", "WEIGHTS_0")
            )
            parts.append((weights * counts[joints]).sum(1, float) / weights.sum(1, float))
        masks[node["name"]] = np.concatenate(parts)
    return masks


@pytest.mark.parametrize(
    "name, bone",
    [("Mannequiny.glb", "spine_02"), ("Fox.glb", "b_Spine01_02"), ("Witch.gltf", "Torso")],
)
@pytest.mark.parametrize("leaf", [0, 3, 10, 999])
@pytest.mark.parametrize("root", [0, 3])
def test_a_bone_mask_is_the_sum_of_weights(name, bone, leaf, root):
    expected = summed_weights(Glb(MODELS / name), bone, leaf, root)
    masks = map_values(
        MODELS / name, f'bones = "{bone}", expand_leaf = {leaf}, expand_root = {root}'
    )
    assert masks.keys() == expected.keys()
    for node in masks:
        np.testing.assert_allclose(masks[node], expected[node], rtol=0, atol=1e-6)


@pytest.mark.parametrize(
    "name, clip, height",
    [
        ("CesiumMan.gltf", [], 1.5),
        ("Formal.glb", [], 1.85),
        ("Witch.gltf", ["--clip", "Roll"], 2.05),
        ("Mannequiny.glb", ["--clip", "run"], 1.8),
    ],
)
def test_the_topmost_bone_as_rest_leaves_the_character_standing(name, clip, height):
    bones = json.loads(run("inspect", MODELS / name, "--json").stdout)["bones"]
    (top,) = (bone["name"] for bone in bones if bone["parent"] is None)
    assert all((mask == 1).all() for mask in map_values(MODELS / name, f'bones = "{top}"').values())
    frames = bake_positions(MODELS / name, *clip, "--set", f"skin.rest.bones={top}")
    np.testing.assert_allclose(frames, np.broadcast_to(frames[0], frames.shape), atol=1e-6)
    assert frames[0, :, 1].min() == pytest.approx(0, abs=0.05)
    assert frames[0, :, 1].max() == pytest.approx(height, abs=0.05)


def test_a_head_at_rest_has_a_sharp_border_or_a_soft_one():
    model = MODELS / "Mannequiny.glb"
    skin, bind = (
        bake_positions(model, "--clip", "run", "--set", f"skin.rest={rest}") for rest in (0, 1)
    )
    between = []
    for smooth in (0, 0.05):
        (mask,) = map_values(model, f'bones = "head", smooth = {smooth}').values()
        frames = bake_positions(model, "--clip", "run", "-s", "map.toml", "--set", "skin.rest=it")
        np.testing.assert_allclose(frames, skin + mask[:, None] * (bind - skin), atol=1e-5)
        between.append(((mask > 0.02) & (mask < 0.98)).sum())
    assert between[1] > 2 * between[0]


def test_the_recipe_for_sleeves_moves_them_and_nothing_else():
    Path("a.toml").write_text(
        re.search(r"```toml\n(.*?)```", (ROOT / "docs/recipes.md").read_text(), re.S)[1]
    )
    options = (MODELS / "FestivalPlayer.glb", "--clip", "run")
    moved = np.linalg.norm(
        bake_positions(*options, "-s", "a.toml", "--check-look") - bake_positions(*options), axis=2
    ).max(0)
    x, y, _ = bake_positions(*options, "--set", "skin.rest=1")[0].T
    assert moved[x > 0].max() > 0.1 and moved[x < 0].max() > 0.1
    assert moved[(abs(x) < 0.25) | (abs(x) > 1.25) | (y < 1.1) | (y > 1.8)].max() == 0


def test_a_robot_of_rigid_parts_keeps_its_size_at_rest():
    options = (MODELS / "RobotExpressive.glb", "--clip", "Idle", "--end", 0)
    skinned, rest = (bake_positions(*options, "--set", f"skin.rest={w}")[0] for w in (0, 1))
    assert np.ptp(rest[:, 1]) == pytest.approx(np.ptp(skinned[:, 1]), rel=0.1)
