"""A small glTF character for tests to vary and to damage."""

import base64
import json
from pathlib import Path

import numpy as np

COMPONENT_TYPES = {
    "int8": 5120,
    "uint8": 5121,
    "int16": 5122,
    "uint16": 5123,
    "uint32": 5125,
    "float32": 5126,
}
TYPES = {1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4"}
POSITIONS = np.array([[x, y, 0] for y in (1, 0.5, 0) for x in (0, 1)], "f4")
TRIANGLES = np.array([0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5], "u2")


class Model:
    """The node "Cape", skinned to "Hips" and its child "Spine", and the one-second clip "Sway"."""

    def __init__(self):
        self.data = b""
        self.json = {"asset": {"version": "2.0"}, "accessors": [], "bufferViews": []}
        self.attributes = {
            "POSITION": self.add(POSITIONS),
            "NORMAL": self.add(np.tile(np.float32([0, 0, 1]), (6, 1))),
            "JOINTS_0": self.add(np.tile(np.uint8([0, 1, 0, 0]), (6, 1))),
            "WEIGHTS_0": self.add(np.float32([[1 - y, y, 0, 0] for _, y, _ in POSITIONS])),
        }
        self.primitive = {"attributes": self.attributes, "indices": self.add(TRIANGLES)}
        self.nodes = [
            {"name": "Hips", "children": [1]},
            {"name": "Spine", "translation": [0, 0.5, 0]},
            {"name": "Cape", "mesh": 0, "skin": 0},
        ]
        inverse_binds = np.tile(np.eye(4, dtype="f4").ravel(), (2, 1))
        inverse_binds[1, 13] = -0.5
        self.clip = {"name": "Sway", "channels": [], "samplers": []}
        self.json.update(
            scenes=[{"nodes": [0, 2]}],
            nodes=self.nodes,
            meshes=[{"primitives": [self.primitive]}],
            skins=[{"joints": [0, 1], "inverseBindMatrices": self.add(inverse_binds)}],
            animations=[self.clip],
        )
        self.animate(1, "rotation", [0, 1], [[0, 0, 0, 1], [0.6, 0, 0, 0.8]])

    def add_view(self, data, **extra):
        view = {"buffer": 0, "byteOffset": len(self.data), "byteLength": len(data), **extra}
        self.json["bufferViews"].append(view)
        self.data += data + bytes(-len(data) % 4)
        return len(self.json["bufferViews"]) - 1

    def add(self, array, **extra):
        """Add an accessor, and return its index."""
        array = array.reshape(len(array), -1)
        accessor = {
            "componentType": COMPONENT_TYPES[array.dtype.name],
            "count": len(array),
            "type": TYPES[array.shape[1]],
            **extra,
        }
        accessor.setdefault("bufferView", self.add_view(array.tobytes()))
        self.json["accessors"].append(accessor)
        return len(self.json["accessors"]) - 1

    def animate(self, node, path, times, values, interpolation="LINEAR"):
        self.clip["channels"].append(
            {"sampler": len(self.clip["samplers"]), "target": {"node": node, "path": path}}
        )
        self.clip["samplers"].append(
            {
                "input": self.add(np.float32(times)),
                "output": self.add(np.float32(values)),
                "interpolation": interpolation,
            }
        )

    def save(self, name="model.gltf"):
        uri = "data:application/octet-stream;base64," + base64.b64encode(self.data).decode()
        document = {"buffers": [{"byteLength": len(self.data), "uri": uri}], **self.json}
        Path(name).write_text(json.dumps(document))
        return name
