"""Third-party FBX files, with positions from ufbx. These tests skip without them."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import ROOT, bake_positions, map_values, play, read_pc2, run

FOLDER = ROOT.parent / "shared/fbx"

pytestmark = pytest.mark.skipif(not FOLDER.is_dir(), reason="../shared/fbx is absent")


@pytest.mark.parametrize("name", sorted(each.stem for each in FOLDER.glob("*.fbx")) or [None])
def test_control_points_match_the_reference(name):
    model = FOLDER / f"{name}.fbx"
    truth = json.loads((FOLDER / f"{name}.truth.json").read_text())
    clip = ["--clip", truth["clip"]] if "geometry_transform" not in name else []
    log = run("bake", model, *clip, "-o", "out.pc2").stderr
    assert "warning" not in log
    points = read_pc2("out.pc2")
    if not clip:  # Its one take has no curves.
        points = points.repeat(truth["last_frame"] + 1, axis=0)
    assert len(points) == truth["last_frame"] + 1
    size = np.linalg.norm(np.ptp(points[0], axis=0))
    for frame, expected in truth["frames"].items():
        assert np.linalg.norm(points[int(frame)] - expected, axis=1).max() < 1e-4 * size

    if clip:
        assert (bake_positions(model, *clip, "--anim", model) == points).all()
    run("bake", model, *clip, "--end", 0.2, "-o", "out.glb", "--preview", "out.png")
    play("validate", "out.glb")
    run(
        "bake", model, *clip, "--end", 0.2, "--keep-skin", "--verify", "-o", "a.glb", "-o", "a.usda"
    )
    play("validate", "a.glb")
    run("mask", model, "--bones", "*", "-o", "mask.glb")
    play("validate", "mask.glb")


def test_blenders_colour_sets_keep_their_names():
    model = FOLDER / "blender_341_colour_sets_7400_binary.fbx"
    (named,), (second,) = (
        map_values(model, f'attribute = "{each}"').values() for each in ("pin", "COLOR_1")
    )
    assert (named == second).all()
    # Linear 0.5, as 8 bits of sRGB.
    np.testing.assert_allclose(named, 0.735, atol=0.004)


# The settings that docs/fbx.md gives.
IN_BLENDER = """
import sys, bpy, numpy
numpy.bool = bool
model, name, space, frames = sys.argv[-4:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.ops.import_scene.fbx(filepath=model)
mesh = bpy.data.objects[name]
mesh.modifiers.clear()
if space == "world":
    mesh.parent = None
    mesh.animation_data_clear()
    mesh.location, mesh.rotation_euler, mesh.scale = (0, 0, 0), (numpy.pi / 2, 0, 0), (1, 1, 1)
cache = mesh.modifiers.new("Cache", "MESH_CACHE")
cache.cache_format, cache.filepath, cache.frame_start = "PC2", "cache.pc2", 1
points = []
for frame in range(int(frames)):
    bpy.context.scene.frame_set(frame + 1)
    posed = mesh.evaluated_get(bpy.context.evaluated_depsgraph_get())
    points.append([tuple(posed.matrix_world @ each.co) for each in posed.data.vertices])
numpy.save("blender.npy", points)
"""


@pytest.mark.skipif(not shutil.which("blender"), reason="Blender is absent")
@pytest.mark.parametrize(
    "name, space",
    [
        ("maya_kenney_character_7700_binary", "local"),
        ("max_transformed_skin_7500_binary", "local"),
        ("maya_kenney_character_7700_binary", "world"),
        ("blender_341_colour_sets_7400_binary", "world"),
    ],
)
def test_a_pc2_moves_the_imported_mesh_in_blender(name, space):
    model = FOLDER / f"{name}.fbx"
    truth = json.loads((FOLDER / f"{name}.truth.json").read_text())
    node = truth["meshes"][0]["node"]
    options = (model, "--clip", truth["clip"], "--node", node, "--cloth", node)
    run("bake", *options, "--space", space, "-o", "cache.pc2")
    expected = bake_positions(*options)
    Path("play.py").write_text(IN_BLENDER)
    command = ["blender", "-b", "--python-exit-code", "1", "-P", Path("play.py").resolve()]
    subprocess.run([*command, "--", model, node, space, str(len(expected))], check=True)
    y_up = np.load("blender.npy")[:, :, [0, 2, 1]] * [1, 1, -1]
    np.testing.assert_allclose(y_up, expected, atol=1e-4 * np.ptp(expected[0]))
