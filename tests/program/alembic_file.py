"""A small reader of Alembic files, which shares no code with clothbake's."""

import struct
from pathlib import Path

import numpy as np

BLOB = 1 << 63
TYPES = {2: "i1", 5: "<u4", 6: "<i4", 10: "<f4", 11: "<f8"}


class Cursor:
    def __init__(self, data):
        self.data = data

    def take(self, size):
        taken, self.data = self.data[:size], self.data[size:]
        assert len(taken) == size
        return taken

    def integer(self, size=4):
        return int.from_bytes(self.take(size), "little")

    def text(self):
        return self.take(self.integer()).decode()

    def metadata(self):
        return dict(each.split("=", 1) for each in self.text().split(";") if each)


class Object(dict):
    """Its children by name. `properties` has compounds as dicts, else (sample, item, number)."""


class Alembic:
    def __init__(self, path):
        self.data = Path(path).read_bytes()
        assert self.data[:8] == b"Ogawa\xff\0\1"
        root = self.group(struct.unpack_from("<Q", self.data, 8)[0])
        _, self.step, _, self.start = struct.unpack("<IdId", self.blob(root[4])[24:])
        self.top = self.object(root[2], {})

    def group(self, at):
        count = struct.unpack_from("<Q", self.data, at)[0] if at else 0
        return struct.unpack_from(f"<{count}Q", self.data, at + 8)

    def blob(self, at):
        at ^= BLOB
        size = struct.unpack_from("<Q", self.data, at)[0] if at else 0
        return self.data[at + 8 : at + 8 + size]

    def object(self, at, metadata):
        properties, *children, headers = self.group(at)
        result, cursor = Object(), Cursor(self.blob(headers))
        result.metadata, result.properties = metadata, self.compound(properties)
        for child in children:
            name = cursor.text()
            assert cursor.integer(1) == 255 and name not in result and "/" not in name
            result[name] = self.object(child, cursor.metadata())
        assert len(cursor.data) == 32
        return result

    def compound(self, at):
        *members, headers = self.group(at) or [BLOB]
        result, cursor = {}, Cursor(self.blob(headers))
        for member in members:
            flags = cursor.integer()
            kind = flags & 3
            count = kind and (cursor.integer(), cursor.integer())[0]
            name, _ = cursor.text(), cursor.metadata()
            if not kind:
                result[name] = self.compound(member)
                continue
            stored = [self.blob(each)[16:] for each in self.group(member)[::kind]]
            samples = np.array([np.frombuffer(each, TYPES[flags >> 4 & 15]) for each in stored])
            samples = samples.reshape(len(stored), -1, flags >> 12 & 255)
            result[name] = np.repeat(samples, count, 0) if flags >> 11 & 1 else samples
            assert len(result[name]) == count
        return result

    def mesh(self, name):
        return self.top[name][name + "Shape"].properties[".geom"]

    def face_sets(self, name):
        sets = self.top[name][name + "Shape"].items()
        return {key: own.properties[".faceset"][".faces"].ravel().tolist() for key, own in sets}

    def faces(self, name):
        mesh = self.mesh(name)
        ends = np.cumsum(mesh[".faceCounts"].ravel())
        return [each.tolist() for each in np.split(mesh[".faceIndices"].ravel(), ends[:-1])]

    def points(self):
        return np.concatenate([self.mesh(name)["P"] for name in self.top], axis=1)


def at_corners(parameter, frame=0):
    return parameter[".vals"][frame][parameter[".indices"].ravel()]
