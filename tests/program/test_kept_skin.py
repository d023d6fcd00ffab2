"""--keep-skin: the character as it came, with the cloth's offsets as morph targets."""

import re
from pathlib import Path

import numpy as np
import pytest
from glb_file import Glb
from harness import DANCER, distances, play, played, read_pc2, refusal, run
from model import POSITIONS, Model

SPEC = """
[[cloth]]
mesh = "{mesh}"
quality = "draft"
max_distance = {{ gradient = {{ from = [0, 1, 0], to = [0, 0, 0] }}, range = [0, 0.3] }}
collision_sphere_radius = 0
external_acceleration = [0, 0, 3]
random_acceleration = [5, 0, 5]
"""


def cloth(mesh="Cape", more=""):
    Path("spec.toml").write_text(SPEC.format(mesh=mesh) + more)
    return "-s", "spec.toml"


def assert_kept(model, *options, clip=(), tolerance=1e-5):
    """Bake with the skin kept, hold three.js against the PC2, and return the log."""
    outputs = ("-o", "kept.glb", "-o", "exact.pc2")
    log = run("bake", model, "--keep-skin", "--verify", *outputs, *options, *clip).stderr
    play("validate", "kept.glb")
    assert distances(played("kept.glb", *clip), read_pc2("exact.pc2")).max() <= tolerance
    return log


def offsets_in(model, *options):
    return distances(played("kept.glb", *options), played(model, *options))


@pytest.mark.parametrize(
    "options", [(), ("--tolerance", "1mm"), ("--tolerance", "1mm", "--meshopt")]
)
def test_the_character_keeps_all_it_had_and_other_clips_play_as_before(options):
    bake = ("--cloth", "Cape", "--set", "cloth.quality=draft", *options)
    assert_kept(DANCER, *bake, clip=("--clip", "Walk"), tolerance=1e-3 if options else 1e-5)
    before, after = Glb(DANCER).json, Glb("kept.glb").json
    for part in ("nodes", "skins", "materials", "scenes", "textures"):
        assert after[part] == before[part]
    assert [len(mesh["primitives"][0].get("targets", [])) > 0 for mesh in after["meshes"]] == [
        mesh["name"] == "Cape" for mesh in before["meshes"]
    ]
    assert offsets_in(DANCER, "--clip", "Twirl").max() == 0


def test_normals_are_those_of_the_plain_bake():
    bake = ("bake", DANCER, "--cloth", "Skirt", "--clip", "Walk", "--set", "cloth.quality=draft")
    run(*bake, "-o", "plain.glb")
    run(*bake, "--keep-skin", "-o", "kept.glb")
    play("compare", "plain.glb", "kept.glb", "--clip", "Walk", "--normals", 0.1)


@pytest.mark.parametrize("options", [("1mm",), ("2cm",), ("1cm", "--meshopt")])
def test_pinned_vertices_stay_exactly_on_the_skin(options):
    model = Model().without_cape()
    points = model.add_sheet("Sheet", 6)
    assert_kept(model.save(), *cloth("Sheet"), "--tolerance", *options, tolerance=0.02)
    offsets = offsets_in("model.gltf")
    assert offsets[:, points[:, 1] == 1].max() == 0 and offsets.max() > 0.1


def test_primitives_that_are_not_cloth_share_one_empty_accessor():
    model = Model()
    model.json["materials"] = [{"name": "Silk"}, {"name": "Steel"}]
    armour = {**model.attributes, "POSITION": model.add(POSITIONS + np.float32([3, 0, 0]))}
    model.primitive["material"] = 0
    model.json["meshes"][0]["primitives"].append(
        {**model.primitive, "attributes": armour, "material": 1}
    )
    assert_kept(model.save(), *cloth(more='materials = ["Silk"]'))
    kept = Glb("kept.glb").json
    silk, steel = kept["meshes"][0]["primitives"]
    assert len(silk["targets"]) == len(steel["targets"]) == 31
    (empty,) = {accessor for target in steel["targets"] for accessor in target.values()}
    assert "bufferView" not in kept["accessors"][empty]


def test_a_rigid_garment_under_a_scaled_bone_whose_mesh_another_node_shares():
    model = Model()
    del model.nodes[2]["skin"]
    model.nodes[1].update(children=[2], scale=[2, 2, 2])
    model.nodes[2].update(translation=[0, -0.25, 0], scale=[0.5, 0.5, -0.25])
    model.nodes.append({"name": "Banner", "mesh": 0, "translation": [5, 0, 0]})
    model.json["scenes"][0]["nodes"] = [0, 3]
    assert_kept(model.save(), *cloth())
    assert "targets" not in Glb("kept.glb").primitive("Banner")
    run("bake", "model.gltf", *cloth(), "-o", "plain.glb")
    play("compare", "plain.glb", "kept.glb", "--normals", 0.1)
    assert_kept("model.gltf", *cloth(), "--tolerance", "5mm", "--meshopt", tolerance=5e-3)
    play("bounds", "kept.glb")


@pytest.mark.parametrize("interpolation", ["LINEAR", "STEP", "CUBICSPLINE"])
@pytest.mark.parametrize("tolerance", [0, 0.002])
def test_the_meshs_own_morph_targets_go_on_working(interpolation, tolerance):
    model = Model()
    model.primitive["targets"] = [{"POSITION": model.add(POSITIONS * 0.1 * k)} for k in (1, -2)]
    model.json["meshes"][0].update(weights=[0.5, 0], extras={"targetNames": ["Big", "Small"]})
    resting = {
        "name": "Rest",
        "channels": model.clip["channels"][:],
        "samplers": model.clip["samplers"],
    }
    keys = [[0, 1], [1, 0.25], [0.5, 0.5]]
    if interpolation == "CUBICSPLINE":
        keys = [[1, -1, *key, 1, -1] for key in keys]
    model.animate(2, "weights", [0, 0.41, 0.9], np.ravel(keys), interpolation)
    model.json["animations"] += [{**model.clip, "name": "Other"}, resting]
    for clip in ("Rest", "Sway"):
        options = (*cloth(), "--tolerance", tolerance)
        assert_kept(model.save(), *options, clip=("--clip", clip), tolerance=tolerance + 1e-5)
        assert offsets_in("model.gltf", "--clip", "Other", "--fps", 47).max() < 1e-6
    mesh = Glb("kept.glb").json["meshes"][0]
    assert mesh["extras"]["targetNames"][:2] == ["Big", "Small"]
    assert len(mesh["weights"]) == len(mesh["extras"]["targetNames"]) > 2


def long_model(cells=3):
    model = Model().without_cape()
    model.add_sheet("Sheet", cells)
    model.json["animations"] += [{**model.clip, "name": name} for name in "AB"]
    return model.save(), *cloth("Sheet"), "--duration", 4, "--clip", "*", "--keep-skin"


def test_too_many_frames_become_a_basis_within_a_millimetre():
    log = run("bake", *long_model(), "-o", "kept.glb", "-o", "{clip}.pc2").stderr
    assert re.search("warning: .* would need 363 morph targets.* within 1 mm", log)
    kept = Glb("kept.glb")
    assert kept.most_targets() <= 256 and 0 <= kept.weights().min() <= kept.weights().max() <= 1
    for clip in ("Sway", "B"):
        assert distances(played("kept.glb", "--clip", clip), read_pc2(f"{clip}.pc2")).max() <= 1e-3


@pytest.mark.parametrize("options", [(), ("--tolerance", 0), ("--tolerance", "2mm", "--meshopt")])
def test_what_the_refusal_names_does_do(options):
    bake = ("bake", *long_model(8), *options, "--max-targets", 8, "-o", "kept.glb")
    ways = re.findall(r"use (--\S+) ([\w.]+)", refusal(2, *bake))
    assert [flag for flag, _ in ways] == ["--tolerance", "--max-targets"]
    for way in ways:
        run(*bake, *way)


def test_a_loop_stays_closed_in_a_basis():
    model = Model().without_cape()
    model.add_sheet("Sheet", 4)
    model.clip["channels"].clear()
    model.animate(0, "translation", [0, 1, 2], [[0, 0, 0], [1, 0, 0.3], [2, 0, 0]])
    options = ("--loop", "--tolerance", "1cm", "--max-targets", 24, "--meshopt")
    assert_kept(model.save(), *cloth("Sheet"), *options, tolerance=0.01)
    frames = played("kept.glb")
    assert distances(frames[-1] - [2, 0, 0], frames[0]).max() < 1e-4


def test_a_matrix_that_cannot_be_inverted_is_a_warning_and_no_spike():
    model = Model()
    model.clip["channels"].clear()
    model.animate(1, "rotation", [0, 0.5, 1], [[0, 0, 0, 1], [0, 1, 0, 0], [0, 1, 0, 0]])
    log = assert_kept(model.save(), *cloth(), tolerance=0.31)
    assert re.search(
        r'"Cape" has vertices whose skin matrix cannot be inverted.* miss up to \d', log
    )
    assert offsets_in("model.gltf", "--fps", 120).max() < 0.6


def test_cloth_that_a_scale_of_zero_hides_is_kept_exactly():
    model = Model()
    model.clip["channels"].clear()
    model.animate(0, "scale", [0, 0.5, 1], [[1, 1, 1], [0, 0, 0], [0, 0, 0]])
    assert "warning" not in assert_kept(model.save(), *cloth())
    assert offsets_in("model.gltf", "--fps", 120).max() < 0.6


def test_other_ways_of_skinning_become_offsets_too():
    Path("spec.toml").write_text('skin = { mesh = "*", method = "dual_quaternion", rest = 0.2 }')
    assert_kept(Model().save(), "-s", "spec.toml")
    assert offsets_in("model.gltf").max() > 0.01


def test_without_cloth_the_character_is_only_copied():
    assert_kept(Model().save())
    assert Glb("kept.glb").most_targets() == 0


def test_a_refined_garment_replaces_the_coarse_one():
    assert_kept(Model().save(), *cloth(more="resolution = 0.2\nrefine = true"))
    assert read_pc2("exact.pc2").shape[1] > 20


def test_clips_from_another_file_join_the_characters_own():
    other = Model()
    other.clip["name"] = "Lean"
    other.animate(0, "translation", [0, 1], [[0, 0, 0], [0, 0, 1]])
    model = Model()
    model.nodes[0]["matrix"] = np.diag([1, 1, 2, 1]).ravel().tolist()
    assert_kept(model.save(), *cloth(), "--anim", other.save("lean.gltf"), clip=("--clip", "Lean"))
    assert offsets_in("model.gltf", "--clip", "Sway").max() == 0


def test_a_part_of_a_clip_has_cloth_and_the_rest_has_none():
    part = ("--start", 0.3, "--end", 0.6, "-o", "kept.glb", "-o", "exact.pc2", "--verify")
    assert "whole" in run("bake", Model().save(), *cloth(), "--keep-skin", *part).stderr
    assert distances(played("kept.glb")[9:19], read_pc2("exact.pc2")).max() < 1e-5
    assert offsets_in("model.gltf")[[0, 8, 19, 30]].max() < 1e-6


def test_node_takes_the_other_meshes_away_and_images_come_along():
    model = Model()
    model.add_sheet("Body", 2)
    Path("skin.png").write_bytes(Glb(DANCER).view(Glb(DANCER).json["images"][0]["bufferView"]))
    model.json["images"] = [{"uri": "skin.png"}]
    assert_kept(model.save(), *cloth(), "--node", "Cape")
    kept = Glb("kept.glb")
    assert kept.view(kept.json["images"][0]["bufferView"]) == Path("skin.png").read_bytes()


def test_a_character_with_no_clip_gets_one():
    model = Model()
    del model.json["animations"]
    assert_kept(model.save(), *cloth(), "--duration", 1)


def test_a_refined_garment_has_no_more_influences_than_three_js_reads():
    model = Model()
    model.nodes += [{"name": f"Bone{i}"} for i in range(6)]
    model.json["scenes"][0]["nodes"] += range(3, 9)
    model.json["skins"] = [{"joints": [0, 1, *range(3, 9)]}]
    for bone in range(3, 9):
        model.animate(bone, "translation", [0, 1], [[0, 0, 0], [0, 0, bone / 20]])
    joints = np.uint8([np.arange(4) + 4 * (i % 2) for i in range(6)])
    model.attributes.update(
        JOINTS_0=model.add(joints), WEIGHTS_0=model.add(np.full((6, 4), 0.25, "f4"))
    )
    assert_kept(model.save(), *cloth(more="resolution = 0.2\nrefine = true"))


def test_a_refusal_names_what_does_for_every_mesh():
    model = Model().without_cape()
    model.add_sheet("A", 3)
    model.add_sheet("B", 10)
    bake = ("bake", model.save(), *cloth("*"), "--duration", 4, "--keep-skin", "-o", "kept.glb")
    bake += ("--tolerance", "0.01mm", "--max-targets", 8)
    run(*bake, *re.search(r"use (--tolerance) ([\w.]+)", refusal(2, *bake)).groups())


def test_a_meshs_own_targets_count_against_the_limit():
    model = Model()
    model.primitive["targets"] = [{"POSITION": model.add(POSITIONS)}] * 300
    bake = ("bake", model.save(), "--keep-skin", "--engine", "bevy", "-o", "kept.glb")
    assert re.search("warning: .* 300 morph targets of its own", run(*bake).stderr)
    assert re.search("300 of its own.* without --engine", run(*bake, *cloth(), status=2).stderr)


def test_an_unnamed_clip_is_replaced_by_its_namesake():
    model = Model()
    del model.clip["name"]
    assert_kept(model.save(), *cloth(), "--anim", "model.gltf")
    assert len(Glb("kept.glb").json["animations"]) == 1


def test_a_coarser_level_that_is_chosen_alone_is_shown():
    model = Model().without_cape()
    for level, cells in enumerate((6, 3, 2)):
        model.add_sheet(f"Sheet_LOD{level}", cells, shown=level == 0)
    model.nodes[3]["extensions"] = {"MSFT_lod": {"ids": [4, 5]}}
    model.json["extensionsUsed"] = ["MSFT_lod"]
    assert_kept(model.save(), *cloth("Sheet"), "--node", "Sheet_LOD1")
