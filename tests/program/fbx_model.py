"""Small FBX files, binary and ASCII, for tests to vary and to damage."""

import base64
import os
import struct
import zlib
from pathlib import Path
from types import SimpleNamespace

import numpy as np
from model import POSITIONS

TICKS = 46186158000
QUADS = [[0, 2, 3, 1], [2, 4, 5, 3]]


class Name(str):
    """An object's name, written as Type::name."""


def record(name, *fields, children=()):
    return SimpleNamespace(name=name, fields=list(fields), children=list(children))


def records(**named):
    return [record(name, value) for name, value in named.items()]


def properties(values):
    """Names have _ for a space."""
    rows = []
    for name, value in values.items():
        kinds = {str: "KString", int: "int", np.int64: "KTime", float: "double"}
        kind = kinds.get(type(value), "Vector3D")
        numbers = [float(each) for each in value] if kind == "Vector3D" else [value]
        rows.append(record("P", name.replace("_", " "), kind, "", "", *numbers))
    return record("Properties70", children=rows)


def as_text(item, depth=0):
    def text(field):
        if isinstance(field, np.ndarray):
            numbers = field.view("i4") if item.name == "KeyAttrDataFloat" else field
            return f"*{field.size} {{\na: {','.join(map(repr, numbers.ravel().tolist()))}\n}}"
        if isinstance(field, bytes):
            return f', "{base64.b64encode(field).decode()}"'
        return '"' + field.replace('"', "&quot;") + '"' if isinstance(field, str) else str(field)

    line = "\t" * depth + f"{item.name}: " + ", ".join(map(text, item.fields))
    if item.children or not item.fields:
        line += " {\n" + "".join(as_text(each, depth + 1) for each in item.children) + "}"
    return line + "\n"


def binary_field(field):
    if isinstance(field, np.ndarray):
        data = zlib.compress(field.tobytes())
        letter = {"float64": b"d", "float32": b"f", "int32": b"i", "int64": b"l"}[field.dtype.name]
        return letter + struct.pack("<III", field.size, 1, len(data)) + data
    if isinstance(field, np.uint8):
        return b"Z" + field.tobytes()
    if isinstance(field, Name):
        field = "\0\1".join(reversed(field.split("::", 1)))
    if isinstance(field, (str, bytes)):
        letter, data = (b"R", field) if isinstance(field, bytes) else (b"S", os.fsencode(field))
        return letter + struct.pack("<I", len(data)) + data
    letter, code = {int: (b"I", "<i"), np.int64: (b"L", "<q"), float: (b"D", "<d")}[type(field)]
    return letter + struct.pack(code, field)


def as_binary(item, start, head):
    fields = b"".join(map(binary_field, item.fields))
    body = bytes([len(item.name)]) + item.name.encode() + fields
    for each in item.children:
        body += as_binary(each, start + head.size + len(body), head)
    if item.children or not item.fields:
        body += bytes(head.size + 1)
    return head.pack(start + head.size + len(body), len(item.fields), len(fields)) + body


def layer_element(kind, mapping, reference="Direct", index=0, **arrays):
    children = records(MappingInformationType=mapping, ReferenceInformationType=reference, **arrays)
    return record(f"LayerElement{kind}", index, children=children)


class Fbx:
    """By default in metres, with Y up, at 30 fps."""

    FORMS = {"ascii": 7500, "binary": 7400, "wide": 7700}
    HELD, LINEAR, CURVED = 2, 4, 8

    def __init__(self, **settings):
        self.settings = {"UnitScaleFactor": 100.0, "TimeMode": 6, **settings}
        self.objects = {}
        self.connections = []

    def add(self, type, name, kind="", owner=None, children=(), **values):
        number = np.int64(1000 + len(self.objects))
        children = [properties(values), *children]
        self.objects[number] = record(
            type, number, Name(f"{type}::{name}"), kind, children=children
        )
        if owner is not None:
            self.connect(number, owner)
        return number

    def connect(self, part, owner, *property):
        kind = "OP" if property else "OO"
        self.connections.append(record("C", kind, np.int64(part), np.int64(owner), *property))

    def model(self, name, kind="Null", parent=0, **values):
        return self.add("Model", name, kind, parent, **{"InheritType": 1, **values})

    def geometry(self, model, points=POSITIONS, polygons=QUADS, layers=()):
        corners = np.int32([each for *most, last in polygons for each in (*most, ~last)])
        listed = [
            record("LayerElement", children=records(Type=each.name, TypedIndex=each.fields[0]))
            for each in layers
        ]
        children = records(Vertices=np.float64(points), PolygonVertexIndex=corners)
        children += [*layers, record("Layer", 0, children=listed)] if layers else []
        return self.add("Geometry", "", "Mesh", model, children)

    def skin(self, geometry, clusters, method="Linear"):
        """Each cluster is a bone, its inverse bind matrix, and a weight for each point."""
        skin = self.add("Deformer", "", "Skin", geometry, records(SkinningType=method))
        for bone, inverse_bind, weights in clusters:
            (points,) = np.nonzero(weights)
            arrays = records(
                Indexes=np.int32(points),
                Weights=np.float64(weights)[points],
                Transform=np.float64(inverse_bind).T.copy(),
                TransformLink=np.linalg.inv(inverse_bind).T.copy(),
            )
            self.connect(bone, self.add("Deformer", "", "Cluster", skin, arrays))
        return skin

    def blend_shape(self, geometry, name, shapes, percent=0.0, FullWeights=(100,)):
        """Each shape maps points to their offsets. Return the slider."""
        deformer = self.add("Deformer", "", "BlendShape", geometry)
        full = records(FullWeights=np.float64(FullWeights))
        slider = self.add(
            "Deformer", name, "BlendShapeChannel", deformer, full, DeformPercent=percent
        )
        for shape in shapes:
            arrays = records(
                Indexes=np.int32(list(shape)), Vertices=np.float64(list(shape.values()))
            )
            self.add("Geometry", name, "Shape", slider, arrays)
        return slider

    def material(self, model, name, colour=(1, 1, 1), texture=None, content=None):
        material = self.add("Material", name, "", model, DiffuseColor=colour)
        if texture:
            names = records(FileName=texture, RelativeFilename=texture)
            number = self.add("Texture", name, children=names)
            self.connect(number, material, "DiffuseColor")
            self.add(
                "Video", name, "Clip", number, names + records(Content=content) * bool(content)
            )
        return material

    def clip(self, name, start=0, stop=1):
        """Return the clip and its layer."""
        span = {"LocalStart": np.int64(start * TICKS), "LocalStop": np.int64(stop * TICKS)}
        stack = self.add("AnimationStack", name, **span)
        return stack, self.add("AnimationLayer", "Base", owner=stack)

    def curves(self, layer, target, property, times, flags=LINEAR, children=(), data=None, **axes):
        """`flags` is one value or one for each key, and `data` has each key's four numbers."""
        data = np.zeros((len(times), 4)) if data is None else data
        node = self.add("AnimationCurveNode", "", owner=layer)
        self.connect(node, target, property)
        for axis, values in axes.items():
            arrays = records(
                KeyTime=np.int64(np.round(np.float64(times) * TICKS)),
                KeyValueFloat=np.float32(values),
                KeyAttrFlags=np.int32(np.broadcast_to(flags, len(times))),
                KeyAttrDataFloat=np.float32(data),
                KeyAttrRefCount=np.ones(len(times), "i4"),
            )
            self.connect(
                self.add("AnimationCurve", "", children=[*arrays, *children]), node, f"d|{axis}"
            )

    def save(self, name="model.fbx", form="binary", version=None):
        version = version or self.FORMS[form]
        top = [
            record("FBXHeaderExtension", children=records(FBXVersion=version)),
            record("GlobalSettings", children=[properties(self.settings)]),
            record("Objects", children=self.objects.values()),
            record("Connections", children=self.connections),
        ]
        if form == "ascii":
            data = ("; FBX project file\n" + "".join(map(as_text, top))).encode()
        else:
            head = struct.Struct("<QQQ" if version >= 7500 else "<III")
            data = b"Kaydara FBX Binary  \0\x1a\0" + struct.pack("<I", version)
            for each in top:
                data += as_binary(each, len(data), head)
            data += bytes(head.size + 1)
        Path(name).write_bytes(data)
        return name


def cape_rig(fbx, unit=1, prefix="", mesh=True, layers=(), clip="Sway", method="Linear"):
    """Add the character of model.Model, with lengths in `unit` metres, and return its objects."""
    rig = SimpleNamespace(fbx=fbx, hips=fbx.model(prefix + "Hips", "LimbNode"))
    rig.spine = fbx.model(
        prefix + "Spine", "LimbNode", rig.hips, Lcl_Translation=[0, 0.5 / unit, 0]
    )
    if mesh:
        rig.cape = fbx.model("Cape", "Mesh")
        rig.geometry = fbx.geometry(rig.cape, POSITIONS / unit, layers=layers)
        inverse_bind = np.eye(4)
        inverse_bind[1, 3] = -0.5 / unit
        heights = POSITIONS[:, 1]
        clusters = [(rig.hips, np.eye(4), 1 - heights), (rig.spine, inverse_bind, heights)]
        rig.skin = fbx.skin(rig.geometry, clusters, method)
    if clip:
        rig.stack, rig.layer = fbx.clip(clip)
        angle = np.degrees(2 * np.arcsin(0.6))
        fbx.curves(rig.layer, rig.spine, "Lcl Rotation", [0, 1], X=[0, angle])
    return rig
