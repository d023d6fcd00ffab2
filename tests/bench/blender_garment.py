"""Bake a character's garment in Blender, with collisions and with the pins of one of our bakes.

    clothbake bake MODEL --clip CLIP --end 0 --set skin.rest=1 -o bind.pc2
    clothbake bake MODEL --clip CLIP -o plain.pc2
    clothbake bake MODEL --clip CLIP --cloth GARMENT -o cloth.pc2
    blender -b -P THIS -- MODEL GARMENT CLIP

It writes blender.pc2, which has the points of the other caches.
"""

import sys
from pathlib import Path

import bmesh
import bpy
import numpy as np
from mathutils import kdtree

np.bool = bool
PREROLL = 30  # Frames.
HEADER = 32  # Bytes of a PC2.


def read_pc2(name):
    data = Path(name).read_bytes()
    points = int.from_bytes(data[16:20], "little")
    return np.frombuffer(data, "<f4", offset=HEADER).reshape(-1, points, 3)


def play(rig, clip):
    """Play the clip after a pre-roll, half of which eases in from the rest pose."""
    tracks = rig.animation_data.nla_tracks
    (action,) = (each.strips[0].action for each in tracks if each.name == clip)
    for track in list(tracks):
        tracks.remove(track)
    rig.animation_data.action = action
    for curve in action.fcurves:
        for key in curve.keyframe_points:
            key.co.x += PREROLL
        is_w = curve.data_path.endswith("quaternion") and curve.array_index == 0
        rest = float(is_w or curve.data_path.endswith("scale"))
        for frame, value in ((PREROLL / 2, curve.evaluate(PREROLL)), (0, rest)):
            curve.keyframe_points.insert(frame, value).interpolation = "LINEAR"
        curve.update()


def weld(garment):
    mesh = bmesh.new()
    mesh.from_mesh(garment.data)
    bmesh.ops.remove_doubles(mesh, verts=mesh.verts, dist=1e-5)
    mesh.to_mesh(garment.data)


def positions(garment):
    posed = garment.evaluated_get(bpy.context.evaluated_depsgraph_get())
    points = np.empty(3 * len(posed.data.vertices), "f4")
    posed.data.vertices.foreach_get("co", points)
    matrix = np.array(posed.matrix_world)
    return (points.reshape(-1, 3) @ matrix[:3, :3].T + matrix[:3, 3])[:, [0, 2, 1]] * [1, 1, -1]


def vertices_at(places, garment, rig):
    rig.data.pose_position = "REST"
    tree = kdtree.KDTree(len(garment.data.vertices))
    for index, point in enumerate(positions(garment)):
        tree.insert(point, index)
    rig.data.pose_position = "POSE"
    tree.balance()
    found = [tree.find(each) for each in places]
    assert max(distance for _, _, distance in found) < 1e-4, "Blender has another bind shape"
    return [index for _, index, _ in found]


def add_cloth(garment, free, frames):
    pins = set(range(len(garment.data.vertices))) - set(free)
    garment.vertex_groups.new(name="Pins").add(sorted(pins), 1, "REPLACE")
    cloth = garment.modifiers.new("Cloth", "CLOTH")
    cloth.point_cache.frame_start, cloth.point_cache.frame_end = 0, frames
    cloth.settings.vertex_group_mass, cloth.settings.quality = "Pins", 10
    contact = cloth.collision_settings
    contact.use_self_collision, contact.distance_min, contact.self_distance_min = True, 0.004, 0.002
    contact.vertex_group_self_collisions = contact.vertex_group_object_collisions = "Pins"
    for other in bpy.context.scene.objects:
        if other.type == "MESH" and other != garment and other.modifiers:
            other.modifiers.new("Collision", "COLLISION")
            other.collision.thickness_outer, other.collision.cloth_friction = 0.002, 2


def main(model, name, clip):
    result = read_pc2("plain.pc2").copy()
    is_free = np.abs(read_pc2("cloth.pc2") - result).max(axis=(0, 2)) > 2e-5
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    scene.render.fps, scene.frame_start, scene.frame_end = 30, 0, PREROLL + len(result)
    bpy.ops.import_scene.gltf(filepath=model, merge_vertices=True)
    (rig,) = (each for each in scene.objects if each.type == "ARMATURE")
    garment = bpy.data.objects[name]
    play(rig, clip)
    weld(garment)
    free = vertices_at(read_pc2("bind.pc2")[0, is_free], garment, rig)
    add_cloth(garment, free, scene.frame_end)
    for frame in range(scene.frame_end):
        scene.frame_set(frame)
        result[max(frame - PREROLL, 0), is_free] = positions(garment)[free]
    Path("blender.pc2").write_bytes(Path("plain.pc2").read_bytes()[:HEADER] + result.tobytes())


main(*sys.argv[sys.argv.index("--") + 1 :])
