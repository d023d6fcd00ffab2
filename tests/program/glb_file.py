"""Reads a glTF file's JSON and accessors, without the code under test."""

import base64
import json
import struct
from pathlib import Path

import numpy as np


class Glb:
    """The JSON and data of a GLB, or of a glTF with one embedded buffer."""

    def __init__(self, path):
        data = Path(path).read_bytes()
        if not data.startswith(b"glTF"):
            self.json = json.loads(data)
            self.binary = base64.b64decode(self.json["buffers"][0]["uri"].split(",")[1])
            return
        (size,) = struct.unpack_from("<I", data, 12)
        self.json = json.loads(data[20 : 20 + size])
        self.binary = data[28 + size :]

    def view(self, index):
        view = self.json["bufferViews"][index]
        return self.binary[view.get("byteOffset", 0) :][: view["byteLength"]]

    def read(self, index):
        """Return a dense accessor, or a sparse one of zeros, as (element, channel)."""
        accessor = self.json["accessors"][index]
        kind = np.dtype(
            {5121: "u1", 5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        )
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}[accessor["type"]]
        if "bufferView" not in accessor:
            values = accessor["sparse"]["values"]
            size = accessor["sparse"]["count"] * width * kind.itemsize
            assert not any(self.view(values["bufferView"])[values.get("byteOffset", 0) :][:size])
            return np.zeros((accessor["count"], width), kind)
        view = accessor["bufferView"]
        stride = self.json["bufferViews"][view].get("byteStride", width * kind.itemsize)
        return np.ndarray(
            (accessor["count"], width),
            kind,
            self.view(view),
            accessor.get("byteOffset", 0),
            (stride, kind.itemsize),
        )

    def most_targets(self):
        meshes = self.json["meshes"]
        return max(len(each.get("targets", [])) for mesh in meshes for each in mesh["primitives"])

    def weights(self):
        """Return every morph weight of every animation, which must be dense."""
        return np.concatenate(
            [
                self.read(clip["samplers"][channel["sampler"]]["output"])
                for clip in self.json["animations"]
                for channel in clip["channels"]
                if channel["target"]["path"] == "weights"
            ]
        )

    def primitive(self, name):
        node = next(node for node in self.json["nodes"] if node.get("name") == name)
        return self.json["meshes"][node["mesh"]]["primitives"][0]
