"""Third-party characters. They are not part of the project, so these tests skip without them."""

import json
from pathlib import Path

import numpy as np
import pytest
from harness import (
    ROOT,
    assert_every_packing_plays,
    assert_plays_like_source,
    bake_positions,
    play,
    read_pc2,
    run,
)

MODELS = ROOT.parent / "shared/models"
CLIPS = {
    "Knight.glb": ["Running_A", "2H_Melee_Attack_Spin", "T-Pose"],
    "Witch.gltf": ["Run", "Roll", "Walk"],
    "FestivalPlayer.glb": ["run", "dash", "EmptyAction"],
    "Rogue_meshopt.glb": ["Running_A", "Jump_Full_Long"],
    "Formal.glb": [None],
    "Mannequiny.glb": ["run", "fight_kick", "idle"],
    "RobotExpressive.glb": ["Running", "Dance", "Wave"],
    "CesiumMan.gltf": [None],
    "Fox.glb": ["Survey", "Walk", "Run"],
    "interpolation_test.gltf": [
        f"{keys} {path}"
        for keys in ("CubicSpline", "Linear", "Step")
        for path in ("Translation", "Rotation", "Scale")
    ],
}
GARMENTS = [
    ("Knight.glb", "Knight_Cape", "Running_A"),
    ("Witch.gltf", "Witch_Legs:Purple,Gold", "Run"),
]

pytestmark = pytest.mark.skipif(not MODELS.is_dir(), reason="../shared/models is absent")


@pytest.mark.parametrize("name, clip", [(name, clip) for name in CLIPS for clip in CLIPS[name]])
def test_skinning_matches_three_js(name, clip):
    assert_plays_like_source(MODELS / name, *(["--clip", clip] if clip else []))


@pytest.mark.parametrize("name, garment, clip", GARMENTS)
def test_every_packing_plays(name, garment, clip):
    assert_every_packing_plays(MODELS / name, "--cloth", garment, clip=("--clip", clip))


def test_a_kept_skin_grows_by_little():
    name, garment, clip = GARMENTS[0]
    run("bake", MODELS / name, "--cloth", garment, "--clip", clip, "--keep-skin", "-o", "out.glb")
    assert Path("out.glb").stat().st_size - (MODELS / name).stat().st_size < 100_000


@pytest.mark.parametrize("name, garment, clip", GARMENTS)
def test_a_garment_is_fastened_whole_and_swinging(name, garment, clip):
    options = (MODELS / name, "--clip", clip, "--node", garment.split(":")[0])
    assert "warning" not in run("bake", *options, "--cloth", garment, "-o", "out.glb").stderr
    play("validate", "out.glb")
    skin, cloth = bake_positions(*options), bake_positions(*options, "--cloth", garment)
    offsets = np.linalg.norm(cloth - skin, axis=2)
    assert offsets[:, skin[0, :, 1].argmax()].max() == 0
    assert offsets.max() > 0.05

    _, first, copy_of = np.unique(skin[0], axis=0, return_index=True, return_inverse=True)
    assert (cloth == cloth[:, first[copy_of.ravel()]]).all()
    steps = np.linalg.norm(np.diff(cloth, axis=0), axis=2).max(axis=1)
    assert steps[:3].max() <= steps[3:].max()

    log = run("bake", *options, "--cloth", garment, "--loop", "-o", "loop.pc2").stderr
    offsets = read_pc2("loop.pc2") - bake_positions(*options, "--loop")
    assert np.linalg.norm(offsets[-1] - offsets[0], axis=1).max() < 1e-4
    assert "warning" not in log and ("itself ends" in log) == (name == "Witch.gltf")


@pytest.mark.parametrize(
    "model, expected",
    [
        ("Fox.glb", []),
        ("Rogue_meshopt.glb", ["node_6"]),  # That is the cape.
        ("../fbx/blender_293_barbarian_7400_binary.fbx", ["hair"]),
    ],
)
def test_legs_forearms_weapons_and_buckles_are_not_taken_for_cloth(model, expected):
    found = json.loads(run("inspect", MODELS / model, "--json").stdout)["likely_garments"]
    assert [each["cloth"] for each in found] == expected
