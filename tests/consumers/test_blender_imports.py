"""Blender plays cloth bones as three.js does, and the add-on brings masks and caches in."""

import numpy as np
import pytest
from harness import DANCER, ROOT, distances, played, read_csv, read_pc2, run
from test_blender_garments import in_blender

KNIGHT = ROOT.parent / "shared/models/Knight.glb"
IMPORT = """
bpy.context.scene.render.fps = {rate}
bpy.ops.import_scene.gltf(filepath=sys.argv[-1])
def save(name, frames):
    found = []
    for frame in frames:
        bpy.context.scene.frame_set(frame)
        posed = bpy.data.objects[name].evaluated_get(bpy.context.evaluated_depsgraph_get())
        found.append([tuple(posed.matrix_world @ each.co) for each in posed.data.vertices])
    numpy.save("blender.npy", numpy.array(found)[:, :, [0, 2, 1]] * [1, 1, -1])
"""
ADD_ON = f"""
sys.dont_write_bytecode = True
sys.path.append("{ROOT / "data/blender"}")
import clothbake_import
clothbake_import.register()
skirt = bpy.context.view_layer.objects.active = bpy.data.objects["Skirt"]
"""


@pytest.mark.parametrize(
    "model, node, clip", [(DANCER, "Skirt", "Walk"), (KNIGHT, "Knight_Cape", "Running_A")]
)
def test_cloth_bones(model, node, clip):
    if not model.exists():
        pytest.skip("../shared/models is absent")
    options = ("--cloth", node, "--clip", clip, "--cloth-bones", 12, "--drop-clips")
    run("bake", model, *options, "-o", "out.glb")
    in_blender(IMPORT.format(rate=30) + f"save('{node}', [3, 11, 20])", "out.glb")
    expected = played("out.glb", "--node", node)[[3, 11, 20]]
    assert distances(np.load("blender.npy"), expected).max() < 2e-4


@pytest.mark.parametrize("cache", ["out.pc2", "out.mdd"])
def test_a_cache_comes_in_as_a_modifier(cache):
    options = ("--cloth", "Skirt", "--clip", "Walk", "--node", "Skirt")
    run("bake", DANCER, *options, "-o", "out.pc2", "-o", "out.mdd")
    call = f"bpy.ops.import_mesh.clothbake(filepath='{cache}', first_frame=10)\n"
    in_blender(IMPORT.format(rate=60) + ADD_ON + call + "save('Skirt baked', [10, 40])", DANCER)
    assert distances(np.load("blender.npy"), read_pc2("out.pc2")[[0, 15]]).max() < 1e-5


@pytest.mark.parametrize("mask", ["thigh.csv", "thigh.json"])
def test_a_mask_comes_in_as_a_vertex_group(mask):
    run("mask", DANCER, "--bones", "thigh_l", "-o", "thigh.csv", "-o", "thigh.json")
    script = f"""
bpy.ops.import_mesh.clothbake(filepath='{mask}')
def weights(name):
    index = skirt.vertex_groups[name].index
    return [sum(g.weight for g in each.groups if g.group == index) for each in skirt.data.vertices]
numpy.save("blender.npy", [weights("thigh"), weights("thigh_l")])
"""
    in_blender(IMPORT.format(rate=30) + ADD_ON + script, DANCER)
    group, bone = np.load("blender.npy")
    np.testing.assert_allclose(group, read_csv("thigh.csv")["Skirt"], atol=1e-6)
    assert bone.max() > 0.1 and (group >= bone - 1e-4).all()
