"""A whole person in a T-pose, and things for her to wear, made by formula."""

import numpy as np
from figure import joined, lathe, normals_of, quaternions
from harness import map_values
from model import Model

BONES = {
    "Hips": (None, [0, 0.95, 0]),
    "Chest": ("Hips", [0, 1.2, 0]),
    "Neck": ("Chest", [0, 1.45, 0]),
    "Head": ("Neck", [0, 1.53, 0]),
}
for side, x in (("L", 1), ("R", -1)):
    BONES.update(
        {
            f"Thigh{side}": ("Hips", [0.09 * x, 0.9, 0]),
            f"Shin{side}": (f"Thigh{side}", [0.09 * x, 0.5, 0]),
            f"Foot{side}": (f"Shin{side}", [0.09 * x, 0.08, 0]),
            f"Arm{side}": ("Chest", [0.17 * x, 1.4, 0]),
            f"Forearm{side}": (f"Arm{side}", [0.43 * x, 1.4, 0]),
            f"Hand{side}": (f"Forearm{side}", [0.68 * x, 1.4, 0]),
        }
    )
NAMES = list(BONES)


def tube(*stations, columns=24, step=0.03, arc=None):
    """A surface around Y through stations of (height, radius), from the top down."""
    heights, radii = np.array(stations).T
    along = np.r_[0, np.cumsum(np.hypot(np.diff(heights), np.diff(radii)))]
    rows = np.linspace(0, along[-1], round(along[-1] / step) + 1)
    return lathe(np.interp(rows, along, radii), np.interp(rows, along, heights), columns, arc)


def ball(centre, radius):
    angles = np.linspace(0.02, np.pi - 0.02, 13)
    return moved(lathe(radius * np.sin(angles), radius * np.cos(angles), 16), centre)


def moved(mesh, offset):
    return mesh[0] + offset, mesh[1]


def with_mirror(mesh):
    return joined(mesh, (mesh[0] * [-1, 1, 1], mesh[1][:, ::-1]))


def on_legs(*stations):
    return with_mirror(moved(tube(*stations, columns=12), [0.09, 0, 0]))


def on_arms(*stations):
    """Tubes through stations of (distance from the spine, radius)."""
    points, triangles = tube(*[(-x, radius) for x, radius in stations], columns=12)
    return with_mirror((np.c_[-points[:, 1], points[:, 0] + 1.4, points[:, 2]], triangles))


TRUNK = tube((1.55, 0.045), (1.46, 0.045), (1.43, 0.15), (0.88, 0.15), (0.86, 0.01))
LIMBS = joined(
    ball([0, 1.63, 0], 0.1),
    on_legs((0.9, 0.06), (0.02, 0.04), (0, 0.005)),
    on_arms((0.14, 0.04), (0.8, 0.03), (0.81, 0.005)),
)
BODY = joined(TRUNK, LIMBS)
COAT = joined(
    tube((1.46, 0.06), (1.44, 0.16), (0.9, 0.165), (0.45, 0.28), columns=36),
    on_arms((0.16, 0.052), (0.64, 0.045)),
)


def nearest_bones(points):
    """Return the bone of each point, as a rigger would weight a body."""
    x, y = np.abs(points[:, 0]), points[:, 1]
    kinds = np.select(
        [(y > 1.1) & (x > limit) for limit in (0.68, 0.43, 0.19)]
        + [y > limit for limit in (1.52, 1.45, 1.2, 0.85, 0.5, 0.1)],
        ["Hand", "Forearm", "Arm", "Head", "Neck", "Chest", "Hips", "Thigh", "Shin"],
        "Foot",
    )
    sides = np.where(points[:, 0] < 0, "R", "L")
    return [kind if kind in BONES else kind + side for kind, side in zip(kinds, sides)]


class Person(Model):
    """A skeleton 1.73 m tall with no meshes yet, and the clip "Sway" in which it stands still.

    `matrix` turns and scales her and all that she wears.
    """

    def __init__(self, matrix=np.eye(3), has_names=True, bones=BONES):
        super().__init__()
        self.matrix, self.has_names, self.bones = matrix, has_names, bones
        self.names = list(bones)
        self.times = np.linspace(0, 1, 31)
        self.nodes[:] = []
        self.json.update(skins=[], meshes=[], scenes=[{"nodes": []}])
        self.clip.update(channels=[], samplers=[])
        self.add_rig()
        self.animate(self.names.index("Head"), "scale", [0, 1], np.ones((2, 3)))

    def add_rig(self, offset=(0, 0, 0)):
        """Add a skeleton, which carries what is worn from now on."""
        self.offset, self.first = np.array(offset), len(self.nodes)
        places = {name: self.matrix @ place + offset for name, (_, place) in self.bones.items()}
        for index, (name, (parent, _)) in enumerate(self.bones.items()):
            translation = places[name] - places.get(parent, 0)
            label = name if self.has_names else f"bone_{index}"
            self.nodes.append({"name": label, "translation": list(translation)})
            if parent:
                above = self.nodes[self.first + self.names.index(parent)]
                above.setdefault("children", []).append(self.first + index)
        inverse_binds = np.tile(np.eye(4, dtype="f4").ravel(), (len(self.bones), 1))
        inverse_binds[:, 12:15] = -np.array(list(places.values()))
        joints = list(range(self.first, len(self.nodes)))
        self.json["skins"].append(
            {"joints": joints, "inverseBindMatrices": self.add(inverse_binds)}
        )
        self.json["scenes"][0]["nodes"].append(self.first)
        return self

    def wear(self, name, mesh, bone=None, weights=None, target=None):
        """Add a mesh that is weighted to one bone, to a list of them, or else to the nearest.

        `weights` has a column for each bone instead. `target` is the shape of a morph target.
        """
        points, triangles = mesh
        if weights is None:
            bones = np.broadcast_to(nearest_bones(points) if bone is None else bone, len(points))
            weights = np.eye(len(self.names))[[self.names.index(each) for each in bones]]
        joints = np.argsort(-weights, axis=1, kind="stable")[:, :4]
        weights = np.take_along_axis(weights, joints, axis=1)
        moves = None if target is None else np.float32((target - points) @ self.matrix.T)
        points = points @ self.matrix.T + self.offset
        attributes = {
            "POSITION": np.float32(points),
            "NORMAL": np.float32(normals_of(points, triangles)),
            "WEIGHTS_0": np.float32(weights / weights.sum(axis=1, keepdims=True)),
            "JOINTS_0": np.uint8(joints * (weights > 0)),
        }
        attributes = {key: self.add(value) for key, value in attributes.items()}
        primitive = {"attributes": attributes, "indices": self.add(np.uint32(triangles).ravel())}
        if moves is not None:
            primitive["targets"] = [{"POSITION": self.add(moves)}]
        self.json["meshes"].append({"primitives": [primitive]})
        self.json["scenes"][0]["nodes"].append(len(self.nodes))
        skin, mesh = len(self.json["skins"]) - 1, len(self.json["meshes"]) - 1
        self.nodes.append({"name": name, "mesh": mesh, "skin": skin})
        return self

    def turn(self, bone, axis, angles):
        angles = np.broadcast_to(angles, self.times.shape)
        node = self.first + self.names.index(bone)
        self.animate(node, "rotation", self.times, quaternions(axis, angles))
        return self

    def twist(self):
        """Turn to and fro, and step from side to side."""
        phase = 2 * np.pi * self.times
        path = self.nodes[self.first]["translation"] + np.outer(np.sin(2 * phase), [0.1, 0, 0.05])
        self.animate(self.first, "translation", self.times, path)
        return self.turn("Hips", [0, 1, 0], np.sin(phase))

    def stride(self, angle=0.5):
        swing = angle * np.sin(2 * np.pi * self.times)
        return self.turn("ThighL", [1, 0, 0], swing).turn("ThighR", [1, 0, 0], -swing)

    def loose(self):
        """Return for each mesh which of its vertices the automatic set-up frees."""
        return {name: each > 0 for name, each in map_values(self.save(), "loose = true").items()}


def dressed(**options):
    return Person(**options).wear("Body", BODY)
