"""VRM avatars in and out, with their springs and node constraints, against three-vrm."""

import json
import struct
from pathlib import Path

import numpy as np
import pytest
from figure import quaternions
from garment_files import write_obj
from glb_file import Glb
from harness import bake_positions, distances, map_values, played_as_vrm, refusal, run
from performer import gown
from person import BONES, NAMES, ball, dressed, moved, tube
from skeletons import about, roles, write_bvh

HUMAN = {
    "hips": "Hips",
    "spine": "Chest",
    "neck": "Neck",
    "head": "Head",
    **roles("Thigh Shin Foot", "Arm Forearm Hand", "LR", "{bone}{side}"),
}
SKIRT = gown(24, 0.05, 0.3, 0.5)


def add_chain(person, name, parent, places, mesh):
    """Add bones at `places`, and a mesh of that name whose vertices each go with the nearest."""
    above, start, chain = NAMES.index(parent), BONES[parent][1], []
    for place in places:
        chain.append(len(person.nodes))
        person.nodes[above].setdefault("children", []).append(chain[-1])
        move = person.matrix @ np.subtract(place, start)
        person.nodes.append({"name": f"{name}{len(chain)}", "translation": list(move)})
        above, start = chain[-1], place
    joints = [*range(len(NAMES)), *chain]
    binds = np.tile(np.eye(4, dtype="f4").ravel(), (len(joints), 1))
    binds[:, 12:15] = -np.array([each[1] for each in BONES.values()] + places) @ person.matrix.T
    person.json["skins"].append({"joints": joints, "inverseBindMatrices": person.add(binds)})
    nearest = np.linalg.norm(mesh[0][:, None] - places, axis=2).argmin(axis=1)
    person.wear(name, mesh, weights=np.eye(len(joints))[len(NAMES) + nearest])
    person.json["meshes"][-1]["name"] = name
    return chain


def save_vrm(person, version, springs=(), **more):
    bones = {role: NAMES.index(name) for role, name in HUMAN.items()}
    if version == "1":
        licence = "https://vrm.dev/licenses/1.0/"
        extensions = {
            "VRMC_vrm": {
                "specVersion": "1.0",
                "meta": {"name": "Test", "authors": ["clothbake"], "licenseUrl": licence},
                "humanoid": {"humanBones": {role: {"node": node} for role, node in bones.items()}},
                **more,
            },
            "VRMC_springBone": {
                "specVersion": "1.0",
                "springs": [{"joints": [{"node": node} for node in each]} for each in springs],
            },
        }
    else:
        extensions = {
            "VRM": {
                "meta": {},
                "humanoid": {"humanBones": [{"bone": k, "node": v} for k, v in bones.items()]},
                "secondaryAnimation": {
                    "boneGroups": [{"bones": [each[0] for each in springs], "colliderGroups": []}],
                    "colliderGroups": [],
                },
                "materialProperties": [],
            }
        }
    person.json["extensions"] = extensions
    person.json["extensionsUsed"] = [*extensions, "VRMC_node_constraint"]
    text = json.dumps({**person.json, "buffers": [{"byteLength": len(person.data)}]}).encode()
    text += b" " * (-len(text) % 4)
    chunks = struct.pack("<I4s", len(text), b"JSON") + text
    chunks += struct.pack("<I4s", len(person.data), b"BIN") + person.data
    Path("avatar.vrm").write_bytes(struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks)
    return "avatar.vrm"


def avatar(version):
    """A person with nameless bones, a skirt on a spring, and an antenna on another."""
    person = dressed(matrix=about("Y", 180 * (version == "0"))[0], has_names=False).twist()
    skirt = add_chain(person, "Skirt", "Hips", [[0, y, 0] for y in (1, 0.8, 0.6)], SKIRT)
    stalk = [[0, 1.72, 0], [0, 1.8, 0]]
    antenna = add_chain(person, "Antenna", "Head", stalk, ball([0, 1.78, 0], 0.02))
    return save_vrm(person, version, [skirt, antenna])


@pytest.mark.parametrize("version", "01")
def test_baked_cloth_loses_its_springs_and_plays_in_three_vrm(version):
    model = avatar(version)
    assert "Skirt1" in played_as_vrm(model)["springs"]
    run("bake", model, "--auto", "-o", "out.vrm", "--strict")
    found = played_as_vrm("out.vrm")
    assert (found["version"], found["hips"]) == (version, "bone_0")
    assert {name[:-1] for name in found["springs"]} == {"Antenna"}
    cloth = bake_positions(model, "--auto", "--node", "Skirt")
    assert distances(np.array(found["positions"]["Skirt"]), cloth).max() < 1e-4
    assert distances(cloth, bake_positions(model, "--node", "Skirt")).max() > 0.03


def test_an_avatar_of_version_0_walks_the_way_that_it_faces_and_takes_a_garment():
    motion = {("Hips", "Yposition"): 0.95, ("Hips", "Zposition"): np.arange(31) / 30}
    clip = write_bvh("walk.bvh", BONES, motion)
    Path("skirt.mtl").write_text("newmtl Silk")
    garment = Path(write_obj(gown(24, 0.05, 0.3, 0.5, lift=0.02), name="Over"))
    garment.write_text("mtllib skirt.mtl\nusemtl Silk\n" + garment.read_text())
    run("bake", avatar("0"), "--anim", clip, "--garment", garment, "-o", "out.vrm", "--strict")
    over = np.array(played_as_vrm("out.vrm", "walk")["positions"]["Over"])
    np.testing.assert_allclose((over[-1] - over[0]).mean(axis=0), [0, 0, -1], atol=0.06)
    assert Glb("out.vrm").json["extensions"]["VRM"]["materialProperties"][0]["name"] == "Silk"


@pytest.mark.parametrize("has_spring", [False, True])
def test_a_spring_says_that_a_solid_shape_is_loose(has_spring):
    person = dressed()
    tail = moved(tube((1.3, 1e-3), (1.28, 0.03), (1, 0.04), (0.98, 1e-3), columns=8), [0, 0, -0.17])
    chain = add_chain(person, "Tail", "Chest", [[0, y, -0.17] for y in (1.3, 1.2, 1.05)], tail)
    model = save_vrm(person, "1", [chain] * has_spring)
    report = json.loads(run("inspect", model, "--json").stdout)
    assert [each["cloth"] for each in report["likely_garments"]] == ["Tail"] * has_spring
    assert map_values(model, "loose = true")["Tail"][0] == 0


@pytest.mark.parametrize(
    "constraint",
    [
        {"roll": {"rollAxis": "X", "weight": 0.5}},
        {"aim": {"aimAxis": "NegativeY"}},
        {"rotation": {"weight": 0.7}},
    ],
)
def test_node_constraints_are_played_as_three_vrm_plays_them(constraint):
    person = dressed()
    person.turn("HandL", np.array([2, 1, 2]) / 3, 1.5 * person.times)
    person.turn("ArmL", [0, 0, 1], -person.times)
    (node,) = add_chain(person, "Pad", "Chest", [[0.2, 1.5, 0]], ball([0.25, 1.55, 0], 0.05))
    (settings,) = constraint.values()
    settings["source"] = NAMES.index("HandL")
    own = {"specVersion": "1.0", "constraint": constraint}
    person.nodes[node]["extensions"] = {"VRMC_node_constraint": own}
    model = save_vrm(person, "1")
    expected = np.array(played_as_vrm(model)["positions"]["Pad"])
    assert distances(expected[0], expected[-1]).max() > 0.02
    assert distances(bake_positions(model, "--node", "Pad", "--strict"), expected).max() < 1e-4
    settings["source"] = 999
    assert "not played" in run("bake", save_vrm(person, "1"), "-o", "out.pc2").stderr


def test_an_animation_goes_by_its_table_of_bones():
    source = dressed(has_names=False)
    source.animate(NAMES.index("ArmL"), "rotation", [0, 1], quaternions([0, 0, 1], np.r_[0, -1.0]))
    expected = bake_positions(source.save("whole.gltf"))
    table = {role: {"node": NAMES.index(name)} for role, name in HUMAN.items()}
    source.json["extensions"] = {"VRMC_vrm_animation": {"humanoid": {"humanBones": table}}}
    source.json["scenes"][0]["nodes"].pop()
    source.nodes.pop()
    del source.json["meshes"], source.json["skins"]
    actual = bake_positions(dressed().save(), "--anim", source.save("wave.vrma"), "--strict")
    assert distances(actual, expected).max() < 1e-3


def test_meshes_that_are_left_out_leave_the_avatar_s_lists():
    person = dressed().wear("Skirt", SKIRT)
    notes = [{"node": len(NAMES) + i, "type": "both"} for i in range(2)]
    model = save_vrm(person, "1", firstPerson={"meshAnnotations": notes})
    run("bake", model, "--node", "Body", "-o", "out.vrm")
    written = Glb("out.vrm").json["extensions"]["VRMC_vrm"]
    assert written["firstPerson"]["meshAnnotations"] == notes[:1]
    assert list(played_as_vrm("out.vrm")["positions"]) == ["Body"]


def test_only_a_vrm_is_written_as_one():
    assert "--keep-skin" in refusal(2, "bake", dressed().save(), "-o", "out.vrm")
