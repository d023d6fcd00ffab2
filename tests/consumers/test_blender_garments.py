"""Blender plays a garment's PC2 on the garment's own OBJ, and exports posed FBX files."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import DANCER, ROOT, distances, read_pc2, run

SEPARATE = ROOT.parent / "shared/wardrobe/separate"
PLAY_ON_OBJ = """
bpy.ops.wm.obj_import(filepath=sys.argv[-1])
(garment,) = bpy.data.objects
mesh = garment.data
modifier = garment.modifiers.new("Cache", "MESH_CACHE")
modifier.cache_format, modifier.filepath = "PC2", "out.pc2"
frames = []
for frame in (0, 15):
    bpy.context.scene.frame_set(frame)
    posed = garment.evaluated_get(bpy.context.evaluated_depsgraph_get())
    frames.append([tuple(each.co) for each in posed.data.vertices])
rest, edges = [tuple(each.co) for each in mesh.vertices], [each.vertices[:] for each in mesh.edges]
numpy.savez("blender.npz", frames=frames, rest=rest, edges=edges)
"""
EXPORT_POSED = """
bpy.ops.import_scene.gltf(filepath=sys.argv[-1])
(rig,) = [each for each in bpy.data.objects if each.type == "ARMATURE"]
rig.animation_data_clear()
for bone in rig.pose.bones[:3]:
    bone.rotation_quaternion = (0.99, 0.12, 0.05, 0.05)
bpy.ops.export_scene.fbx(filepath="posed.fbx", bake_anim=False)
"""


def in_blender(script, argument):
    start = "import sys, bpy, numpy\nnumpy.bool = bool\n"
    Path("it.py").write_text(start + "bpy.ops.wm.read_factory_settings(use_empty=True)" + script)
    command = ["blender", "-b", "--python-exit-code", "1", "-P", Path("it.py").resolve()]
    subprocess.run([*command, "--", argument], check=True)


@pytest.mark.skipif(not SEPARATE.is_dir(), reason="../shared/wardrobe is absent")
@pytest.mark.parametrize("name, node", [("Dress", "Dress"), ("Coat_cm", "Coat"), ("Gown", "Gown")])
def test_a_point_cache_fits_the_garment_s_own_file(name, node):
    garment = SEPARATE / f"{name}.obj"
    options = ("--garment", garment, "--clip", "Dance", "--end", 0.5, "--node", node)
    run("bake", SEPARATE / "Body.glb", *options, "--space", "local", "-o", "out.pc2")
    in_blender(PLAY_ON_OBJ, garment)
    found = np.load("blender.npz")
    assert (found["frames"] == read_pc2("out.pc2")[[0, 15]]).all()
    a, b = found["edges"].T
    rest, played = found["rest"], found["frames"][1]
    stretch = distances(played[a], played[b]) / distances(rest[a], rest[b])
    assert abs(np.median(stretch) - 1) < 0.02 and np.quantile(stretch, 0.99) < 1.8


def test_an_fbx_that_is_exported_in_a_pose_has_the_bind_shape_of_the_glb():
    in_blender(EXPORT_POSED, DANCER)
    glb, fbx = (
        {
            mesh["name"]: [mesh["bounds"]["min"], mesh["bounds"]["max"]]
            for mesh in json.loads(run("inspect", each, "--json").stdout)["meshes"]
        }
        for each in (DANCER, "posed.fbx")
    )
    for name, bounds in glb.items():
        np.testing.assert_allclose(fbx[name], bounds, atol=1e-4)
