"""Packs the rig, meshes and clips into a binary glTF file."""

import json
import struct
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import rig
from .clips import FPS, Pose
from .shapes import Material, Primitive

Json = dict[str, Any]

VERTICES, INDICES = 34962, 34963  # buffer view targets
LINEAR, LINEAR_MIPMAP_LINEAR, CLAMP_TO_EDGE = 9729, 9987, 33071
COMPONENT_TYPES = {"u1": 5121, "<u2": 5123, "<f4": 5126}
ELEMENT_TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}


def _tidy(values: NDArray[Any]) -> NDArray[Any]:
    """Drop rounding noise and negative zeros, which differ from one maths library to the next."""
    return np.asarray(np.round(values, 7) + 0)


def _linear(colour: int) -> list[float]:
    channels = [byte / 255 for byte in colour.to_bytes(3, "big")]
    return [round(c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4, 5) for c in channels]


class _Writer:
    def __init__(self) -> None:
        self.document: Json = {"asset": {"version": "2.0", "generator": "clothbake make_sample.py"}}
        self.buffer = bytearray()

    def add(self, kind: str, item: Json) -> int:
        self.document.setdefault(kind, []).append(item)
        return len(self.document[kind]) - 1

    def view(self, data: bytes, target: int | None = None) -> int:
        view = {"buffer": 0, "byteOffset": len(self.buffer), "byteLength": len(data)}
        if target is not None:
            view["target"] = target
        self.buffer += data + bytes(-len(data) % 4)
        return self.add("bufferViews", view)

    def accessor(self, values: NDArray[Any], target: int | None = None, dtype: str = "<f4",
                 bounds: bool = False) -> int:
        data = _tidy(values).astype(dtype).reshape(len(values), -1)
        accessor = {"bufferView": self.view(data.tobytes(), target), "count": len(data),
                    "componentType": COMPONENT_TYPES[dtype], "type": ELEMENT_TYPES[data.shape[1]]}
        if bounds:
            accessor.update(min=data.min(axis=0).tolist(), max=data.max(axis=0).tolist())
        return self.add("accessors", accessor)

    def material(self, material: Material) -> int:
        pbr: Json = {"baseColorFactor": [*_linear(material.colour), 1], "metallicFactor": 0,
                     "roughnessFactor": material.roughness}
        if material.png is not None:
            image = {"bufferView": self.view(material.png), "mimeType": "image/png"}
            sampler = {"magFilter": LINEAR, "minFilter": LINEAR_MIPMAP_LINEAR,
                       "wrapT": CLAMP_TO_EDGE}
            texture = {"source": self.add("images", image),
                       "sampler": self.add("samplers", sampler)}
            pbr["baseColorTexture"] = {"index": self.add("textures", texture)}
        return self.add("materials", {"name": material.name, "pbrMetallicRoughness": pbr,
                                      "doubleSided": material.double_sided})

    def primitive(self, primitive: Primitive) -> Json:
        dense = _tidy(primitive.weights)
        joints = np.argsort(-dense, axis=1, kind="stable")[:, :4]
        weights = np.take_along_axis(dense, joints, axis=1)
        joints[weights == 0] = 0  # glTF wants joint 0 in an unused slot
        attributes = {
            "POSITION": self.accessor(primitive.shape.points, VERTICES, bounds=True),
            "NORMAL": self.accessor(primitive.normals, VERTICES),
            "JOINTS_0": self.accessor(joints, VERTICES, "u1"),
            "WEIGHTS_0": self.accessor(weights / weights.sum(axis=1, keepdims=True), VERTICES)}
        for name, values in (("TEXCOORD_0", primitive.uvs), ("TANGENT", primitive.tangents)):
            if values is not None:
                attributes[name] = self.accessor(values, VERTICES)
        return {"attributes": attributes, "material": self.material(primitive.material),
                "indices": self.accessor(primitive.shape.triangles.ravel(), INDICES, "<u2")}

    def skeleton(self) -> int:
        """Add the joints and their skin. Joints must be the first nodes, to match rig.INDEX."""
        for name in rig.JOINTS:
            node: Json = {"name": name, "translation": _tidy(rig.offset(name)).tolist()}
            children = [rig.INDEX[child] for child, joint in rig.JOINTS.items()
                        if joint.parent == name]
            self.add("nodes", {**node, "children": children} if children else node)
        inverse_binds = np.tile(np.eye(4), (len(rig.JOINTS), 1, 1))
        inverse_binds[:, 3, :3] = [-joint.position for joint in rig.JOINTS.values()]  # by column
        return self.add("skins", {"name": "Dancer", "skeleton": rig.INDEX["root"],
                                  "joints": list(rig.INDEX.values()),
                                  "inverseBindMatrices": self.accessor(inverse_binds)})

    def clip(self, name: str, poses: list[Pose]) -> None:
        times = self.accessor(np.arange(len(poses)) / FPS, bounds=True)
        tracks = [("hips", "translation", [pose.hips for pose in poses])]
        tracks += [(joint, "rotation", [pose.rotations[joint] for pose in poses])
                   for joint in rig.JOINTS]
        self.add("animations", {
            "name": name,
            "samplers": [{"input": times, "output": self.accessor(np.array(keys))}
                         for _, _, keys in tracks],
            "channels": [{"sampler": index, "target": {"node": rig.INDEX[joint], "path": path}}
                         for index, (joint, path, _) in enumerate(tracks)]})

    def finish(self) -> bytes:
        self.add("buffers", {"byteLength": len(self.buffer)})
        text = json.dumps(self.document, separators=(",", ":")).encode()
        text += b" " * (-len(text) % 4)
        chunks = (struct.pack("<I4s", len(text), b"JSON") + text
                  + struct.pack("<I4s", len(self.buffer), b"BIN\0") + self.buffer)
        return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def encode(meshes: dict[str, list[Primitive]], clips: dict[str, list[Pose]]) -> bytes:
    writer = _Writer()
    skin = writer.skeleton()
    roots = [rig.INDEX["root"]]
    for name, primitives in meshes.items():
        mesh = writer.add("meshes", {"name": name,
                                     "primitives": [writer.primitive(p) for p in primitives]})
        roots.append(writer.add("nodes", {"name": name, "mesh": mesh, "skin": skin}))
    writer.document["scene"] = writer.add("scenes", {"name": "Dancer", "nodes": roots})
    for name, poses in clips.items():
        writer.clip(name, poses)
    return writer.finish()
