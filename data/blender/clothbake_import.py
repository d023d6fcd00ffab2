"""Brings clothbake's masks into Blender as vertex groups, and its point caches as modifiers.

Install this file as an add-on, or import it in a script and call add_mask or add_cache.
"""

import csv
import json
import math
import struct
from pathlib import Path
from typing import Any

import bpy
from bpy_extras.io_utils import ImportHelper
from mathutils import Matrix

bl_info = {
    "name": "clothbake masks and caches",
    "blender": (3, 2, 0),
    "location": "File > Import",
    "category": "Import-Export",
}


def read_mask(path: Path) -> dict[str, list[float]]:
    """Return each node's values from a JSON or a CSV as `clothbake mask` writes it."""
    if path.suffix.lower() == ".json":
        return {
            mesh["node"]: [float(value) for part in mesh["primitives"] for value in part["values"]]
            for mesh in json.loads(path.read_bytes())["meshes"]
        }
    nodes: dict[str, list[tuple[int, int, float]]] = {}
    with path.open(newline="", encoding="utf-8-sig") as file:
        for row in csv.DictReader(file):
            place = int(row["primitive"]), int(row["vertex"])
            node = row["node"].removeprefix("'")
            nodes.setdefault(node, []).append((*place, float(row["value"])))
    return {name: [row[2] for row in sorted(rows)] for name, rows in nodes.items()}


def require_vertices(target: Any, count: int, path: Path, remedy: str) -> None:
    if count != len(target.data.vertices):
        raise ValueError(
            f"{path.name} has {count} vertices, but {target.name} has "
            f"{len(target.data.vertices)}; {remedy}"
        )


def add_mask(target: Any, path: Path) -> Any:
    """Give the mesh object a vertex group that is called after the file, and return that."""
    nodes = read_mask(path)
    values = next(iter(nodes.values())) if len(nodes) == 1 else nodes.get(target.name)
    if values is None:
        raise ValueError(f"{path.name} has no node called {target.name}; write it with --node")
    require_vertices(target, len(values), path, "import the model without merging its vertices")
    group = target.vertex_groups.get(path.stem) or target.vertex_groups.new(name=path.stem)
    for vertex, value in enumerate(values):
        group.add([vertex], min(max(value, 0), 1), "REPLACE")
    return group


def add_cache(target: Any, path: Path, fps: float = 30, first_frame: float = 0) -> Any:
    """Hide the mesh object, and return a copy of it that plays a PC2 or MDD in world space."""
    is_mdd = path.suffix.lower() == ".mdd"
    with path.open("rb") as file:
        (count,) = struct.unpack_from(">4xi" if is_mdd else "<16xi", file.read(20))
    require_vertices(target, count, path, "bake that mesh alone, with --node")
    copy = target.copy()
    copy.name = f"{target.name} baked"
    copy.animation_data_clear()
    copy.constraints.clear()
    copy.parent = None
    copy.matrix_world = Matrix.Rotation(math.pi / 2, 4, "X")
    for modifier in [each for each in copy.modifiers if each.type == "ARMATURE"]:
        copy.modifiers.remove(modifier)
    cache = copy.modifiers.new("clothbake", "MESH_CACHE")
    cache.cache_format = "MDD" if is_mdd else "PC2"
    cache.filepath = str(path.resolve())
    render = bpy.context.scene.render
    cache.frame_scale = fps * render.fps_base / render.fps
    cache.frame_start = first_frame * cache.frame_scale
    target.users_collection[0].objects.link(copy)
    with bpy.context.temp_override(object=copy):
        bpy.ops.object.modifier_move_to_index(modifier=cache.name, index=0)
    target.hide_set(True)
    target.hide_render = True
    return copy


class ImportFile(bpy.types.Operator, ImportHelper):  # type: ignore[misc]
    """Bring a clothbake mask or point cache onto the active mesh"""

    bl_idname = "import_mesh.clothbake"
    bl_label = "clothbake Mask or Cache"
    bl_options = {"REGISTER", "UNDO"}
    __annotations__ = {
        "filter_glob": bpy.props.StringProperty(
            default="*.csv;*.json;*.pc2;*.mdd", options={"HIDDEN"}
        ),
        "fps": bpy.props.FloatProperty(name="Rate of the bake", default=30, min=0.001),
        "first_frame": bpy.props.IntProperty(name="First frame"),
    }

    @classmethod
    def poll(cls, context: Any) -> bool:
        return bool(context.object and context.object.type == "MESH")

    def execute(self, context: Any) -> set[str]:
        path = Path(self.filepath)
        try:
            if path.suffix.lower() in (".pc2", ".mdd"):
                add_cache(context.object, path, self.fps, self.first_frame)
            else:
                add_mask(context.object, path)
        except (KeyError, struct.error):
            self.report({"ERROR"}, f"{path.name} is not a mask or a cache as clothbake writes it")
            return {"CANCELLED"}
        except (OSError, ValueError) as error:
            self.report({"ERROR"}, str(error))
            return {"CANCELLED"}
        return {"FINISHED"}


def add_to_menu(menu: Any, _context: Any) -> None:
    menu.layout.operator(ImportFile.bl_idname)


def register() -> None:
    bpy.utils.register_class(ImportFile)
    bpy.types.TOPBAR_MT_file_import.append(add_to_menu)


def unregister() -> None:
    bpy.types.TOPBAR_MT_file_import.remove(add_to_menu)
    bpy.utils.unregister_class(ImportFile)
