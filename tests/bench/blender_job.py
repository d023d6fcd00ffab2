"""Bake the benchmark scene in Blender, as people script it: blender -b -P THIS -- ARGUMENTS.

They are GLB PC2 STEPS [OUTPUT_GLB]. With the last, each frame becomes a shape key and is exported.
"""

import json
import struct
import sys
import time
from pathlib import Path

import bpy
import numpy as np

np.bool = bool
FRAMES = 241


def load(model):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 60
    bpy.context.scene.frame_start, bpy.context.scene.frame_end = 0, FRAMES - 1
    bpy.ops.import_scene.gltf(filepath=model)
    return bpy.data.objects["Skirt"]


def add_cloth(skirt, model, steps):
    sys.path.append(str(Path(__file__).parent))
    from score_cloth import Scene

    pins = np.flatnonzero(Scene.load(Path(model)).attribute("_MAX_DISTANCE") == 0)
    skirt.vertex_groups.new(name="Pins").add(pins.tolist(), 1, "REPLACE")
    cloth = skirt.modifiers.new("Cloth", "CLOTH")
    cloth.point_cache.frame_start, cloth.point_cache.frame_end = 0, FRAMES - 1
    cloth.collision_settings.use_collision = False
    settings = cloth.settings
    settings.vertex_group_mass, settings.quality = "Pins", steps
    settings.mass = 500 / len(skirt.data.vertices)
    settings.air_damping = settings.mass
    settings.bending_stiffness = settings.bending_damping = 0.05


def simulate(skirt):
    frames = np.empty((FRAMES, 3 * len(skirt.data.vertices)), "f4")
    for index, frame in enumerate(frames):
        bpy.context.scene.frame_set(index)
        posed = skirt.evaluated_get(bpy.context.evaluated_depsgraph_get())
        posed.data.vertices.foreach_get("co", frame)
    return frames


def export(skirt, frames, output):
    skirt.modifiers.clear()
    skirt.shape_key_add()
    for index, frame in enumerate(frames):
        key = skirt.shape_key_add()
        key.data.foreach_set("co", frame)
        for step, value in ((-1, 0), (0, 1), (1, 0)):
            key.value = value
            key.keyframe_insert("value", frame=index + step)
    bpy.ops.export_scene.gltf(filepath=output, export_skins=False)


def main(model, cache, steps, output=None):
    skirt = load(model)
    add_cloth(skirt, model, int(steps))
    start = time.perf_counter()
    frames = simulate(skirt)
    print(json.dumps({"solver_ms_per_frame": 1000 * (time.perf_counter() - start) / (FRAMES - 1)}))
    points = frames.reshape(FRAMES, -1, 3)[..., [0, 2, 1]] * np.float32([1, 1, -1])
    header = struct.pack("<12siiffi", b"POINTCACHE2", 1, points.shape[1], 0, 1, FRAMES)
    Path(cache).write_bytes(header + points.tobytes())
    if output:
        export(skirt, frames, output)


main(*sys.argv[sys.argv.index("--") + 1 :])
