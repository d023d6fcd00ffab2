"""Cloth that is carried on a few new bones, as three.js plays it."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from fbx_model import Fbx, cape_rig
from garment_files import write_obj
from glb_file import Glb
from harness import DANCER, distances, played, read_pc2, refusal, run, validator_errors
from model import Model
from performer import Performer, X, Y, gown, ramp
from person import NAMES, nearest_bones

SKIRT = gown(24, 0.06, 0.3, 0.5)
CLOTH = ("--cloth", "Skirt")


def rms(a, b):
    return np.sqrt((distances(a, b) ** 2).mean())


def dancer(**wear):
    """Return a person in a skirt, with the clips "Sway", "Spin" and "Kick"."""
    person = Performer(1).wear("Skirt", SKIRT, **wear)
    swing = np.sin(2 * np.pi * person.times)
    person.turn("Hips", Y, 0.8 * swing)
    for name, bone, axis, angles in (
        ("Spin", "Hips", Y, 4 * ramp(person.times, 0, 1)),
        ("Kick", "ThighL", X, -np.abs(swing)),
    ):
        person.clip = {"name": name, "channels": [], "samplers": []}
        person.json["animations"].append(person.clip)
        person.turn(bone, axis, angles)
        if name == "Spin":
            person.move(z=0.3 * swing)
    return person


def error_and_offset(model, *options, node="Skirt", clip=("--clip", "Spin"), bones=12):
    options += (*clip, "--cloth-bones", bones, "-o", "out.glb")
    run("bake", model, *options)
    run("bake", model, *options[:-4], "--node", node, "-o", "out.pc2")
    run("bake", model, *clip, "--node", node, "-o", "skin.pc2")
    assert validator_errors("out.glb") == 0
    cloth = read_pc2("out.pc2")
    return rms(played("out.glb", *clip, "--node", node), cloth), rms(read_pc2("skin.pc2"), cloth)


def cloth_bones(path="out.glb"):
    return [each for each in Glb(path).json["nodes"] if "_cloth_" in each.get("name", "")]


@pytest.mark.lengthy
def test_the_sample_s_skirt_on_48_bones():
    error, offset = error_and_offset(DANCER, *CLOTH, clip=("--clip", "Twirl"), bones=48)
    assert error < 0.06 * offset and len(cloth_bones()) == 48


def test_it_is_an_ordinary_skin_whose_error_is_reported_as_it_plays():
    model = dancer().save()
    error, offset = error_and_offset(model, *CLOTH)
    assert error < 0.15 * offset and offset > 0.02
    file = Glb("out.glb")
    assert file.most_targets() == 0 and len(file.json["skins"]) == 1 and len(cloth_bones()) <= 12
    assert "JOINTS_1" not in file.primitive("Skirt")["attributes"]
    options = (*CLOTH, "--clip", "Spin", "--cloth-bones", 12, "--report", "-", "-o", "again.glb")
    result = run("bake", model, *options, "--threads", 1)
    assert Path("again.glb").read_bytes() == Path("out.glb").read_bytes()
    fit = json.loads(result.stdout)["clips"][0]["garments"][0]["cloth_bones"]
    assert fit["rms_error"] / fit["rms_offset"] == pytest.approx(error / offset, rel=0.02)
    gaps = distances(played("out.glb", "--clip", "Spin", "--node", "Skirt"), read_pc2("out.pc2"))
    assert fit["max_error"] == pytest.approx(gaps.max(), abs=1e-4)
    assert f"{1000 * fit['rms_error']:.2f} mm RMS" in result.stderr


def test_held_vertices_and_the_body_stay_on_the_skin_and_keys_are_smooth():
    model = dancer().save()
    error_and_offset(model, *CLOTH)
    cloth, skin = read_pc2("out.pc2"), read_pc2("skin.pc2")
    is_held = distances(cloth, skin).max(axis=0) == 0
    fine = played("out.glb", "--clip", "Spin", "--node", "Skirt", "--fps", 60)
    assert is_held.any() and distances(fine[::2], skin)[:, is_held].max() < 1e-5
    body = [played(each, "--clip", "Spin", "--node", "Body") for each in (model, "out.glb")]
    assert distances(*body).max() < 1e-6
    jolts = [np.linalg.norm(np.diff(each, 2, axis=0), axis=2).mean() for each in (fine[::2], cloth)]
    assert jolts[0] < 1.05 * jolts[1]
    assert distances(fine[1::2], (fine[:-1:2] + fine[2::2]) / 2).max() < 0.01


def test_seams_stay_shut():
    points, triangles = SKIRT
    loose = points[triangles.ravel()], np.arange(triangles.size).reshape(-1, 3)
    person = dancer()
    person.wear("Panels", loose, "Hips")
    error_and_offset(person.save(), "--cloth", "Panels", node="Panels")
    frames = played("out.glb", "--clip", "Spin", "--node", "Panels")
    _, first, twin = np.unique(triangles.ravel(), return_index=True, return_inverse=True)
    assert distances(frames, frames[:, first[twin]]).max() < 1e-6


def test_other_clips_move_as_they_did_and_a_part_that_is_not_baked_does_too():
    weights = np.eye(len(NAMES))[[NAMES.index(each) for each in nearest_bones(SKIRT[0])]]
    weights = 0.5 * weights + 0.5 * np.eye(len(NAMES))[0]
    model = dancer(weights=weights).save()
    run("bake", model, *CLOTH, "--clip", "Spin", "--end", 0.6, "--cloth-bones", 16, "-o", "out.glb")
    for clip, frames in (("Kick", slice(None)), ("Sway", slice(None)), ("Spin", slice(21, None))):
        before, after = (played(m, "--clip", clip, "--node", "Skirt") for m in (model, "out.glb"))
        assert rms(before[frames], after[frames]) < 0.006


def test_a_loop_stays_closed():
    options = (*CLOTH, "--clip", "Sway", "--loop", "--cloth-bones", 8)
    run("bake", dancer().save(), *options, "-o", "out.glb")
    frames = played("out.glb", "--clip", "Sway")
    assert distances(frames[0], frames[-1]).max() < 1e-6


def test_a_tolerance_takes_the_fewest_bones_or_says_how_many_would_do():
    options = ("bake", dancer().save(), *CLOTH, "--clip", "Spin", "-o", "out.glb")
    message = refusal(2, *options, "--cloth-bones", 2, "--tolerance", "5mm")
    count = int(re.search(r"--cloth-bones (\d+)", message)[1])
    run(*options, "--cloth-bones", 2, "--tolerance", re.search(r"--tolerance (\S+)", message)[1])
    run(*options, "--cloth-bones", count, "--tolerance", "5mm", "-o", "out.pc2")
    assert distances(played("out.glb", "--clip", "Spin"), read_pc2("out.pc2")).max() <= 0.005
    run(*options, "--cloth-bones", 64, "--tolerance", "5mm")
    assert 2 < len(cloth_bones()) <= count + 4


def test_a_character_in_centimetres_with_a_morph_target():
    person = dancer(target=SKIRT[0] * [1.15, 1, 1.15])
    person.clip = person.json["animations"][1]
    person.animate(len(person.nodes) - 1, "weights", [0, 1], [0, 1])
    person.nodes.append({"name": "Top", "scale": [100] * 3, "children": [0]})
    person.json["scenes"][0]["nodes"][0] = len(person.nodes) - 1
    error, offset = error_and_offset(person.save(), *CLOTH, "--metres-per-unit", 0.01)
    assert error < 0.15 * offset and Glb("out.glb").most_targets() == 1


@pytest.mark.parametrize("kind", ["carried", "mirrored", "moving", "no skeleton"])
def test_a_rigid_garment_gets_a_skin(kind):
    model = Model().without_cape()
    model.add_sheet("Flag", 6, shown=False)
    attributes = model.json["meshes"][-1]["primitives"][0]["attributes"]
    del model.nodes[3]["skin"], attributes["JOINTS_0"], attributes["WEIGHTS_0"]
    scale = [-0.5 if kind == "mirrored" else 1, 1, 1]
    model.nodes[3].update(translation=[0, 0.2, 0.1], scale=scale)
    model.nodes[1]["children"] = [3]
    if kind == "moving":
        model.animate(3, "translation", [0, 1], [[0, 0, 0], [0.5, 0, 0]])
    if kind == "no skeleton":
        del model.json["skins"], model.nodes[2]["skin"], model.nodes[2]["mesh"]
    error, offset = error_and_offset(model.save(), "--cloth", "Flag", node="Flag", clip=())
    assert error < 0.05 * offset


def test_an_fbx_and_a_garment_from_another_file():
    fbx = cape_rig(Fbx()).fbx.save("cape.fbx")
    run("bake", fbx, "--cloth", "Cape", "--cloth-bones", 4, "-o", "bones.glb")
    run("bake", fbx, "--cloth", "Cape", "-o", "plain.glb")
    assert validator_errors("bones.glb") == 0
    assert rms(played("bones.glb"), played("plain.glb")) < 0.01
    options = (Performer(0.5).twist().save(), "--garment", write_obj(SKIRT), "--cloth-bones", 16)
    run("bake", *options, "-o", "out.glb")
    run("bake", *options[:-2], "-o", "plain.glb")
    assert validator_errors("out.glb") == 0 and rms(played("out.glb"), played("plain.glb")) < 0.002


def test_two_garments_each_get_their_bones():
    options = ("--cloth", "Skirt", "--cloth", "Cape", "--clip", "Walk", "--cloth-bones", 3)
    run("bake", DANCER, *options, "-o", "out.glb")
    assert sorted(each["name"][:4] for each in cloth_bones()) == ["Cape"] * 3 + ["Skir"] * 3


@pytest.mark.parametrize("kind", [("--keep-skin",), ("--cloth-bones", 12)])
def test_baking_a_clip_again_replaces_its_cloth_and_the_others_keep_theirs(kind):
    def skirt(model, clip):
        return played(model, "--clip", clip, "--node", "Skirt")

    model = dancer().save()
    run("bake", model, *CLOTH, "--clip", "S*", *kind, "-o", "1.glb")
    for source, output in (("1.glb", "2.glb"), ("2.glb", "3.glb")):
        run("bake", source, *CLOTH, "--clip", "Spin", *kind, "-o", output, "--strict")
    assert validator_errors("3.glb") == 0
    for clip in ("Spin", "Sway"):
        assert rms(skirt("3.glb", clip), skirt("1.glb", clip)) < (1e-6 if len(kind) == 1 else 0.002)
    assert Path("3.glb").stat().st_size < 1.05 * Path("1.glb").stat().st_size
    for source, output in ((model, "first.pc2"), ("3.glb", "again.pc2")):
        run("bake", source, *CLOTH, "--clip", "Spin", "-o", output)
    assert Path("again.pc2").read_bytes() == Path("first.pc2").read_bytes()
    run("bake", "3.glb", "--clip", "Spin", "--node", "Skirt", "-o", "as_it_is.pc2")
    assert distances(read_pc2("as_it_is.pc2"), skirt("3.glb", "Spin")).max() < 1e-4


def test_baking_another_garment_keeps_the_first_and_offsets_warn_of_lost_bones():
    walk = ("--clip", "Walk", "--cloth-bones", 4)
    run("bake", DANCER, "--cloth", "Cape", *walk, "-o", "1.glb")
    run("bake", "1.glb", *CLOTH, *walk, "-o", "2.glb")
    capes = [played(each, "--clip", "Walk", "--node", "Cape") for each in ("1.glb", "2.glb")]
    assert distances(*capes).max() < 1e-6
    options = ("--cloth", "Cape", "--clip", "Twirl", "--end", 0.1, "--keep-skin", "-o", "3.glb")
    assert 'clip "Walk" loses its cloth' in run("bake", "2.glb", *options).stderr
    assert validator_errors("3.glb") == 0
    skirts = [played(each, "--clip", "Walk", "--node", "Skirt") for each in ("2.glb", "3.glb")]
    assert distances(*skirts).max() < 1e-6


@pytest.mark.parametrize("kind", [("--keep-skin",), ("--cloth-bones", 6)])
@pytest.mark.parametrize("has_own_clips", [True, False])
def test_dropped_clips_leave_no_data(kind, has_own_clips):
    model, alone = dancer().save(), dancer()
    options = (*CLOTH, "--clip", "Spin", *kind) + (() if has_own_clips else ("--anim", model))
    run("bake", model, *options, "-o", "all.glb")
    run("bake", model, *options, "--drop-clips", "-o", "out.glb")
    assert [each["name"] for each in Glb("out.glb").json["animations"]] == ["Spin"]
    assert validator_errors("out.glb") == 0
    gap = rms(played("out.glb"), played("all.glb", "--clip", "Spin"))
    assert gap <= (0 if len(kind) == 1 else 0.002)
    alone.animate(0, "translation", np.linspace(0, 1, 9999), np.zeros((9999, 3)))
    run("bake", alone.save(), *options, "--drop-clips", "-o", "large.glb")
    assert Path("large.glb").stat().st_size < Path("out.glb").stat().st_size + 2000


def test_meshopt_gives_a_valid_file():
    error, offset = error_and_offset(dancer().save(), *CLOTH, "--meshopt")
    assert error < 0.15 * offset


def test_a_rigid_garment_is_rigid_again_for_the_next_bake():
    person = dancer()
    del person.nodes[-1]["skin"]
    attributes = person.json["meshes"][-1]["primitives"][0]["attributes"]
    del attributes["JOINTS_0"], attributes["WEIGHTS_0"]
    person.nodes[-1]["translation"] = [0, -0.95, 0]
    person.nodes[0]["children"].append(person.json["scenes"][0]["nodes"].pop())
    options = (*CLOTH, "--clip", "Spin", "--cloth-bones", 4)
    run("bake", person.save(), *options, "-o", "1.glb", "-o", "1.pc2")
    run("bake", "1.glb", *options, "-o", "2.glb", "-o", "2.pc2")
    assert Path("1.pc2").read_bytes() == Path("2.pc2").read_bytes()
    assert validator_errors("2.glb") == 0


def test_the_character_s_own_clips_keep_their_cloth_beside_those_of_another_file():
    run("bake", dancer().save(), *CLOTH, "--clip", "Spin", "--cloth-bones", 12, "-o", "1.glb")
    other = Performer(0.5).twist()
    other.clip["name"] = "Twist"
    options = (*CLOTH, "--anim", other.save("twist.gltf"), "--cloth-bones", 12, "--strict")
    run("bake", "1.glb", *options, "-o", "2.glb")
    for clip in ("Spin", "Kick"):
        skirts = [played(each, "--clip", clip, "--node", "Skirt") for each in ("1.glb", "2.glb")]
        assert rms(*skirts) < 0.005


@pytest.mark.parametrize("kind", [("--keep-skin",), ("--cloth-bones", 4)])
def test_cloth_that_a_second_bake_would_lose_or_double_is_warned_of(kind):
    person = dancer().wear("Outer", gown(24, 0.06, 0.3, 0.7, lift=0.03), "Hips")
    meshes = person.json["meshes"]
    meshes[-2]["primitives"] += meshes.pop()["primitives"]
    person.json["scenes"][0]["nodes"].pop()
    person.nodes.pop()
    person.json["materials"] = [{"name": "Silk"}, {"name": "Lace"}]
    for material, primitive in enumerate(meshes[-1]["primitives"]):
        primitive["material"] = material
    options = ("--cloth", "Skirt:Silk", "--clip", "Spin", "--end", 0.2, *kind)
    run("bake", person.save(), *options, "--cloth", "Skirt:Lace", "-o", "1.glb")
    log = run("bake", "1.glb", *options, "-o", "2.glb").stderr
    assert 'material "Lace" of mesh "Skirt" loses' in log
    options = ("--garment", write_obj(SKIRT), *options[2:], "-o", "2.glb")
    assert 'wears "Skirt" already' in run("bake", "1.glb", *options).stderr


def test_a_dropped_clip_s_morph_targets_go_too():
    run("bake", dancer().save(), *CLOTH, "--clip", "Sway", "--keep-skin", "-o", "1.glb")
    options = (*CLOTH, "--clip", "Spin", "--cloth-bones", 4, "--drop-clips")
    run("bake", "1.glb", *options, "-o", "out.glb")
    assert Glb("out.glb").most_targets() == 0 and validator_errors("out.glb") == 0
