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
        if array.dtype == "f4" and array.size > 0 and np.isfinite(array).all():
            accessor.update(min=array.min(axis=0).tolist(), max=array.max(axis=0).tolist())
        accessor.setdefault("bufferView", self.add_view(array.tobytes()))
        self.json["accessors"].append(accessor)
        return len(self.json["accessors"]) - 1

    def add_sheet(self, name, cells, shown=True, seed=None, **paints):
        """Add a node like the cape but finer, with UVs and an attribute for each of the paints.

        Return its positions. A seed shuffles its vertices.
        """
        steps = np.linspace(0, 1, cells + 1)
        points = np.float32([[x, 1 - y, 0] for y in steps for x in steps])
        tops = np.array([y * (cells + 1) + x for y in range(cells) for x in range(cells)])
        triangles = (tops[:, None] + [0, cells + 1, 1, 1, cells + 1, cells + 2]).ravel()
        if seed is not None:
            order = np.random.default_rng(seed).permutation(len(points))
            points, triangles = points[order], order.argsort()[triangles]
        attributes = {
            "POSITION": points,
            "TEXCOORD_0": points[:, :2] * [1, -1] + [0, 1],
            "WEIGHTS_0": points[:, 1:2] * [-1, 1, 0, 0] + [1, 0, 0, 0],
            **{key: paint(*points.T[:2]) for key, paint in paints.items()},
        }
        attributes = {key: self.add(np.float32(value)) for key, value in attributes.items()}
        attributes["JOINTS_0"] = self.add(np.tile(np.uint8([0, 1, 0, 0]), (len(points), 1)))
        primitive = {"attributes": attributes, "indices": self.add(np.uint32(triangles))}
        self.json["meshes"].append({"primitives": [primitive]})
        self.nodes.append({"name": name, "mesh": len(self.json["meshes"]) - 1, "skin": 0})
        if shown:
            self.json["scenes"][0]["nodes"].append(len(self.nodes) - 1)
        return points

    def without_cape(self):
        self.json["scenes"][0]["nodes"].remove(2)
        return self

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

    @staticmethod
    def data_uri(data):
        return "data:application/octet-stream;base64," + base64.b64encode(data).decode()

    def save(self, name="model.gltf"):
        uri = self.data_uri(self.data)
        document = {"buffers": [{"byteLength": len(self.data), "uri": uri}], **self.json}
        Path(name).write_text(json.dumps(document))
        return name
