"""Clips on rigs with other names, axes, rest poses and proportions."""

import json
from pathlib import Path

import numpy as np
import pytest
from figure import quaternions
from harness import bake_positions, refusal, run
from model import Model
from performer import gown
from person import BODY, BONES, NAMES, dressed
from skeletons import (
    LIMBS,
    about,
    bvh_bones,
    degrees_between,
    gltf_bones,
    human_bones,
    limb_vectors,
    roles,
    write_bvh,
)

TIMES = np.arange(31) / 30
SWING = np.sin(2 * np.pi * TIMES)
OWN = roles("Thigh Shin Foot", "Arm Forearm Hand", "LR", "{bone}{side}")
SCHEMES = {
    "Mixamo": roles("UpLeg Leg Foot", "Arm ForeArm Hand", ("Left", "Right"), "rig:{side}{bone}"),
    "Unreal": roles("thigh calf foot", "upperarm lowerarm hand", "lr", "{bone}_{side}"),
    "Rigify": roles("thigh shin foot", "upper_arm forearm hand", "LR", "DEF-{bone}.{side}"),
    "Biped": roles("Thigh Calf Foot", "UpperArm Forearm Hand", "LR", "Bip01 {side} {bone}"),
    "DAZ": roles("Thigh Shin Foot", "Shldr ForeArm Hand", "lr"),
    "CMU": roles("femur tibia foot", "humerus radius wrist", "lr"),
    "Quaternius": roles("UpperLeg LowerLeg Foot", "UpperArm LowerArm Wrist", "LR", "{bone}.{side}"),
    "nameless": roles("1 2 3", "4 5 6", "78", "joint{side}{bone}"),
}


def capture(names=SCHEMES["DAZ"], size=100, legs=1.0, arms_down=0, order="ZXY", motion=None):
    """Write a BVH of a person who swings a leg and both arms, and walks 0.9 of her legs' length."""
    label = {OWN[role]: name for role, name in names.items()}
    bones = {}
    for name, (parent, place) in BONES.items():
        place = np.array(place, float)
        if name[:-1] in ("Forearm", "Hand"):
            shoulder = np.array(BONES["Arm" + name[-1]][1])
            place = shoulder + about("Z", -arms_down * np.sign(place[0]))[0] @ (place - shoulder)
        place[1] = place[1] * legs if place[1] < 0.9 else place[1] + 0.9 * (legs - 1)
        bones[label.get(name, name)] = (label.get(parent, parent), size * place)
    for side in "LR":
        foot = label["Foot" + side]
        bones["toe_" + side] = (foot, bones[foot][1] + size * np.array([0, -0.06 * legs, 0.12]))
    if motion is None:
        motion = {
            ("Hips", "Zposition"): 0.9 * 0.82 * legs * size * TIMES,
            ("Hips", "Yrotation"): 40 * SWING,
            ("Chest", "Xrotation"): 15 * SWING,
            ("ThighL", "Xrotation"): -50 * np.abs(SWING),
            ("ShinL", "Xrotation"): 70 * np.abs(SWING),
            ("ArmL", "Zrotation"): -60 * SWING,
            ("ArmL", "Yrotation"): 30 * SWING,
            ("ForearmR", "Yrotation"): 80 * np.abs(SWING),
        }
    motion = {("Hips", "Yposition"): bones["Hips"][1][1], **motion}
    motion = {(label.get(bone, bone), key): value for (bone, key), value in motion.items()}
    return write_bvh("take.bvh", bones, motion, order)


def retargeted(model, clip, *options, name="take"):
    run("bake", model, "--anim", clip, "--keep-skin", "-o", "out.glb", "--strict", *options)
    return gltf_bones("out.glb", name, TIMES)


def assert_follows(world, clip, names):
    ours, theirs = limb_vectors(world, OWN), limb_vectors(bvh_bones(clip)[0], names)
    assert degrees_between(ours, theirs).max() < 0.5
    lengths = [np.linalg.norm(np.subtract(*(BONES[OWN[end]][1] for end in limb))) for limb in LIMBS]
    np.testing.assert_allclose(np.linalg.norm(ours, axis=2).T - lengths, 0, atol=1e-5)


@pytest.mark.parametrize("scheme", SCHEMES)
def test_the_usual_names_are_known_and_any_other_goes_by_its_shape(scheme):
    clip = capture(SCHEMES[scheme])
    assert_follows(retargeted(dressed().save(), clip), clip, SCHEMES[scheme])


@pytest.mark.parametrize("order", ["XYZ", "YZX", "ZYX"])
def test_each_order_of_rotations_is_played(order):
    clip = capture(order=order)
    assert_follows(retargeted(dressed().save(), clip), clip, SCHEMES["DAZ"])


@pytest.mark.parametrize("seed", range(4))
def test_any_size_legs_and_rest_pose(seed):
    random = np.random.default_rng(seed)
    size, legs, arms_down = 10 ** random.uniform(-1, 3), *random.uniform([0.6, 0], [1.4, 60])
    clip = capture(size=size, legs=legs, arms_down=arms_down)
    model = dressed().save()
    world = retargeted(model, clip)
    assert_follows(world, clip, SCHEMES["DAZ"])
    assert world["Hips"][-1, 2, 3] - world["Hips"][0, 2, 3] == pytest.approx(0.9 * 0.82, abs=0.01)
    assert np.abs(bake_positions(model, "--anim", clip)[:, :, 1].min(axis=1)).max() < 0.01


def test_a_crouch_keeps_other_legs_on_the_ground_and_a_jump_leaves_it():
    bend = 60 * np.sin(np.pi * np.minimum(2 * TIMES, 1))
    jump = 0.5 * np.sin(np.pi * np.maximum(2 * TIMES - 1, 0)) ** 2
    height = 0.05 + 1.3 * (0.08 + 0.82 * np.cos(np.radians(bend)) + jump)
    motion = {("Hips", "Yposition"): 100 * height}
    for side in "LR":
        for bone, share in (("Thigh", -1), ("Shin", 2), ("Foot", -1)):
            motion[bone + side, "Xrotation"] = share * bend
    frames = bake_positions(dressed().save(), "--anim", capture(legs=1.3, motion=motion))
    np.testing.assert_allclose(frames[:, :, 1].min(axis=1)[:16], 0, atol=0.015)
    assert frames[:, :, 1].min(axis=1).max() == pytest.approx(jump.max(), abs=0.03)


def test_a_capture_whose_floor_is_not_at_zero_stands_on_the_ground():
    clip = capture(motion={("Hips", "Yposition"): 140 + 0 * TIMES, ("ArmL", "Zrotation"): SWING})
    frames = bake_positions(dressed().save(), "--anim", clip)
    assert np.abs(frames[:, :, 1].min(axis=1)).max() < 0.01


def test_a_small_dip_of_a_model_into_the_floor_is_not_passed_on():
    source = dressed(matrix=np.diag([1, 0.4, 1]))
    source.animate(0, "translation", TIMES, np.outer(0.38 - 0.04 * (TIMES > 0.5), [0, 1, 0]))
    frames = bake_positions(dressed().save(), "--anim", source.save("short.gltf"))
    assert frames[:, :, 1].min() > -0.02


def test_longer_bones_of_the_same_names_do_not_stretch_the_character_unless_retargeting_is_off():
    clip = dressed(matrix=np.diag([1, 1.17, 1])).stride().twist().save("tall.gltf")
    options = (dressed().save(), "--anim", clip)
    height = np.ptp(bake_positions(options[0])[0, :, 1])
    assert np.ptp(bake_positions(*options)[0, :, 1]) == pytest.approx(height, abs=1e-4)
    assert np.ptp(bake_positions(*options, "--retarget", "off")[0, :, 1]) > 1.12 * height


def test_the_same_rig_is_copied_to_the_bit():
    model = dressed().stride().twist().save()
    assert (bake_positions(model, "--anim", model) == bake_positions(model)).all()


def test_feet_that_hang_from_the_root_follow_their_legs():
    person = dressed()
    for side in "LR":
        foot = NAMES.index("Foot" + side)
        del person.nodes[NAMES.index("Shin" + side)]["children"]
        person.nodes[foot]["translation"] = BONES["Foot" + side][1]
        person.json["scenes"][0]["nodes"].append(foot)
    clip = capture()
    assert_follows(retargeted(person.save(), clip), clip, SCHEMES["DAZ"])


def test_inspect_shows_the_match():
    model, clip = dressed().save(), capture()
    assert OWN.items() <= human_bones(model).items()
    matches = json.loads(run("inspect", model, "--anim", clip, "--json").stdout)["matches"]
    assert {"file": clip, "bone": "ShinL", "follows": "lShin"} in matches
    assert "lShin" in run("inspect", model, "--anim", clip).stdout


@pytest.mark.parametrize("line", ['ForearmL = "rForeArm"', 'rForeArm = "ForearmL"'])
def test_a_bone_map_overrules_the_match_whichever_way_round_it_is(line):
    Path("map.toml").write_text(line + '\nShinL = ""')
    model, clip = dressed().save(), capture()
    report = run("inspect", model, "--anim", clip, "--bone-map", "map.toml", "--json").stdout
    follows = {each["bone"]: each["follows"] for each in json.loads(report)["matches"]}
    assert follows["ForearmL"] == "rForeArm" and "ShinL" not in follows
    thigh, shin = limb_vectors(retargeted(model, clip, "--bone-map", "map.toml"), OWN)[:2]
    assert degrees_between(thigh, shin).max() < 0.1


def test_a_bone_map_joins_rigs_that_are_no_humanoids():
    source = Model()
    source.nodes[0]["name"], source.nodes[1]["name"] = "a", "b"
    options = (Model().save(), "--anim", source.save("clip.gltf"))
    assert "--bone-map" in refusal(3, "bake", *options, "-o", "out.pc2")
    Path("map.toml").write_text('Hips = "a"\nSpine = "b"')
    assert (bake_positions(*options, "--bone-map", "map.toml") == bake_positions(options[0])).all()


def test_a_mistyped_bone_is_refused_with_its_line():
    Path("map.toml").write_text('\nShinL = "lShinn"')
    options = (dressed().save(), "--anim", capture(), "--bone-map", "map.toml")
    message = refusal(2, "bake", *options, "-o", "out.pc2")
    assert "map.toml:2" in message and '"lShin"' in message


def test_a_whole_body_of_which_few_bones_match_is_warned_of():
    person = dressed()
    for bone in NAMES:
        person.turn(bone, [1, 0, 0], 0.1 * SWING)
    result = run("bake", Model().save(), "--anim", person.save("clip.gltf"), "-o", "out.pc2")
    assert "only 1 of its 16 moving bones match" in result.stderr and "--bone-map" in result.stderr


def test_cloth_starts_anew_after_a_calibration_pose():
    leap = np.r_[0, np.ones(30)]
    motion = {("Hips", "Yrotation"): 170 * leap, ("ArmL", "Zrotation"): -70 * leap}
    model = dressed().wear("Skirt", gown(24, 0.06, 0.3, 0.5), "Hips").save()
    options = (model, "--anim", capture(motion=motion), "--cloth", "Skirt", "--node", "Skirt")
    assert "--start 0.033" in run("bake", *options, "-o", "out.pc2").stderr
    frames = bake_positions(*options)
    assert np.abs(frames[1:] - frames[-1]).max() < 0.01


def two_people():
    pair = dressed()
    pair.add_rig([3, 0, 0]).wear("Other", BODY)
    return pair


def test_each_character_plays_its_own_file():
    model = two_people().save()
    Path(capture()).rename("first.bvh")
    second = capture(motion={("ArmR", "Zrotation"): 70 * TIMES})
    both = bake_positions(model, "--anim", "first.bvh", "--anim", second, "--together")
    alone = [bake_positions(dressed().save(), "--anim", each) for each in ("first.bvh", second)]
    np.testing.assert_allclose(both, np.hstack([alone[0], alone[1] + [3, 0, 0]]), atol=1e-4)


def test_clips_of_one_file_play_together_unless_they_clash():
    pair = two_people().stride()
    for clip, bone in (("Wave", "ArmL"), ("Bow", "ArmL")):
        pair.clip = {"name": clip, "channels": [], "samplers": []}
        pair.json["animations"].append(pair.clip)
        pair.animate(NAMES.index(bone), "rotation", TIMES, quaternions([0, 0, 1], SWING))
    model = pair.save()
    apart = [bake_positions(model, "--clip", each) for each in ("Wave", "Sway")]
    half = apart[0].shape[1] // 2
    expected = np.hstack([apart[0][:, :half], apart[1][:, half:]])
    together = bake_positions(model, "--clip", "Sway", "--clip", "Wave", "--together")
    np.testing.assert_allclose(together, expected, atol=1e-6)
    assert "ArmL" in refusal(2, "bake", model, "--together", "-o", "out.pc2")
