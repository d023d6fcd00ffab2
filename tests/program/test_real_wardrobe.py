"""Third-party garments, captures and avatars. These tests skip without them."""

import numpy as np
import pytest
from harness import ROOT, bake_positions, distances, played_as_vrm, read_pc2, run
from skeletons import bvh_bones, degrees_between, gltf_bones, limb_vectors, roles

SHARED = ROOT.parent / "shared"
SEPARATE = SHARED / "wardrobe/separate"
UNREAL = roles("thigh calf foot", "upperarm lowerarm hand", "lr", "{bone}_{side}")
MIXAMO = ("UpLeg Leg Foot", "Arm ForeArm Hand", ("Left", "Right"))
CHARACTERS = {
    "wardrobe/separate/Body.glb": UNREAL,
    "wardrobe/separate/Avatar.vrm": UNREAL,
    "wardrobe/separate/Crimsom.vrm": roles(*MIXAMO, "vis_char_001_fbx:mixamorig:{side}{bone}"),
    "wardrobe/Maya.glb": roles(
        "thigh knee ankle", "shoulder elbow wrist", "lr", "char:def_{side}_{bone}"
    ),
    "models/Mannequiny.glb": roles(
        "thigh calf foot", "upperarm lowerarm hand", "lr", "{bone}.{side}"
    ),
    "models/Knight.glb": roles(
        "upperleg lowerleg foot", "upperarm lowerarm wrist", "lr", "{bone}.{side}"
    ),
}
CLIPS = {
    "wardrobe/separate/pirouette.bvh": (
        "pirouette",
        roles("Thigh Shin Foot", "Shldr ForeArm Hand", "lr"),
    ),
    "wardrobe/separate/leap.bvh": ("leap", roles(*MIXAMO)),
    "wardrobe/separate/pirouette.vrma": ("Pirouette", UNREAL),
    "models/Witch.gltf": (
        "Walk",
        roles("UpperLeg LowerLeg Foot", "UpperArm LowerArm Wrist", "LR", "{bone}.{side}"),
    ),
}

pytestmark = pytest.mark.skipif(not SEPARATE.is_dir(), reason="../shared/wardrobe is absent")


def source_motion(path, clip):
    """Return the bones at each frame of a bake, and the times."""
    if path.suffix == ".bvh":
        world, times = bvh_bones(path)
        return {name: each[::4] for name, each in world.items()}, times[::4]
    times = np.arange(90 if path.suffix == ".vrma" else 30) / 30
    return gltf_bones(path, clip, times), times


@pytest.mark.lengthy
@pytest.mark.parametrize("source", CLIPS)
@pytest.mark.parametrize("model", CHARACTERS)
def test_a_real_clip_plays_on_a_real_character(model, source):
    (clip, their_names), names = CLIPS[source], CHARACTERS[model]
    options = (SHARED / model, "--anim", SHARED / source, "--clip", clip, "--strict")
    nodes = ("--node", "Knight_*Leg*") if "Knight" in model else ()
    run("bake", *options, *nodes, "--keep-skin", "-o", "out.glb", "-o", "out.pc2")
    world, times = source_motion(SHARED / source, clip)
    ours = limb_vectors(gltf_bones("out.glb", clip, times), names)
    theirs = limb_vectors(world, their_names)
    facing = [-1, 1, -1] if "Crimsom" in model else 1
    assert degrees_between(ours * facing, theirs).max() < 1
    rest = np.linalg.norm(limb_vectors(gltf_bones(SHARED / model), names), axis=2)
    np.testing.assert_allclose(np.linalg.norm(ours, axis=2) / rest, 1, atol=1e-3)

    feet = np.min([world[their_names[side + "Foot"]][:, 1, 3] for side in ("left", "right")], 0)
    is_planted = feet <= np.median(feet)
    standing = bake_positions(SHARED / model, "--anim", SHARED / source, "--clip", clip, "--end", 0)
    lowest = read_pc2("out.pc2")[: len(times), :, 1].min(axis=1)
    assert np.abs(lowest[is_planted]).max() < 0.02 * standing[0, :, 1].max()


@pytest.mark.lengthy
@pytest.mark.parametrize("garment", ["Dress.obj", "Coat_cm.obj", "Gown.obj"])
def test_a_real_garment_looks_right_with_no_option(garment):
    options = (SEPARATE / "Body.glb", "--garment", SEPARATE / garment, "--clip", "*", "--strict")
    run("bake", *options, "--check-look", "--node", garment[:4] + "*", "-o", "{clip}.pc2")
    if garment == "Gown.obj":
        still, dance = read_pc2("Still.pc2"), read_pc2("Dance.pc2")
        is_hem = still[0, :, 1] < still[0, :, 1].min() + 0.03
        assert np.median(dance[:, is_hem, 1]) < 0.2
        hips = dance[:, np.abs(still[0, :, 1] - 0.9) < 0.02].mean(axis=1, keepdims=True)
        reach = np.linalg.norm((dance[:, is_hem] - hips)[:, :, ::2], axis=2).max(axis=1)
        assert reach.max() > 1.4 * np.ptp(still[0, is_hem, 0]) / 2


@pytest.mark.lengthy
def test_a_real_avatar_plays_in_three_vrm():
    options = (SEPARATE / "Avatar.vrm", "--auto", "--anim", SEPARATE / "pirouette.vrma")
    run("bake", *options, "--node", "Dress", "--end", 1, "-o", "out.vrm", "-o", "out.pc2")
    (played,) = played_as_vrm("out.vrm", "Pirouette")["positions"].values()
    assert distances(np.array(played)[:31], read_pc2("out.pc2")).max() < 1e-4
