"""Blender plays a GLB, and a PC2 or an MDD on a Mesh Cache modifier."""

import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import DANCER, distances, read_pc2, run

BAKE = ("bake", DANCER, "--cloth", "Cape", "--clip", "Walk", "--node", "Cape", "-o", "exact.pc2")
IN_BLENDER = """
import sys, bpy, numpy
numpy.bool = bool
model, cache, frames = sys.argv[-3:]
bpy.ops.wm.read_factory_settings(use_empty=True)
bpy.context.scene.render.fps = 30
bpy.ops.import_scene.gltf(filepath=model)
for each in bpy.data.objects:
    for owner in (each, getattr(each.data, "shape_keys", None)):
        if owner and owner.animation_data:
            owner.animation_data.action = owner.animation_data.nla_tracks["Walk"].strips[0].action
meshes = [each for each in bpy.data.objects if each.type == "MESH"]
if cache:
    modifier = meshes[0].modifiers.new("Cache", "MESH_CACHE")
    modifier.cache_format, modifier.filepath = cache[-3:].upper(), cache
    meshes[0].rotation_mode, meshes[0].rotation_euler = "XYZ", (numpy.pi / 2, 0, 0)
points = []
for frame in range(int(frames)):
    bpy.context.scene.frame_set(frame)
    posed = [each.evaluated_get(bpy.context.evaluated_depsgraph_get()) for each in meshes]
    (shown,) = [each for each in posed if each.matrix_world.determinant() != 0]
    points.append([tuple(shown.matrix_world @ each.co) for each in shown.data.vertices])
numpy.save("blender.npy", points)
"""


def largest_error(model, cache=""):
    exact = read_pc2("exact.pc2")
    Path("play.py").write_text(IN_BLENDER)
    command = ["blender", "-b", "--python-exit-code", "1", "-P", Path("play.py").resolve()]
    subprocess.run([*command, "--", model, cache, str(len(exact))], check=True)
    return distances(np.load("blender.npy")[:, :, [0, 2, 1]] * [1, 1, -1], exact).max()


@pytest.mark.parametrize(
    "options, tolerance",
    [
        ((), 2e-5),
        (("--max-targets", 12), 2e-5),
        (("--keep-skin",), 2e-5),
        (("--tolerance", "1cm"), 1e-2),
        (("--keep-skin", "--tolerance", "2cm", "--max-targets", 24), 2e-2),
    ],
)
def test_a_glb(options, tolerance):
    run(*BAKE, "--engine", "blender", *options, "-o", "out.glb")
    assert largest_error("out.glb") <= tolerance


@pytest.mark.parametrize("cache", ["out.pc2", "out.mdd"])
def test_a_point_cache(cache):
    run(*BAKE, "-o", cache, "-o", "still.vat.exr")
    assert largest_error("still.vat.glb", cache) <= 2e-5
