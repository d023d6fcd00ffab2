"""A pair of legs and things to wear, made by formula, and measures of the cloth on them."""

from pathlib import Path

import numpy as np
from harness import bake_positions
from model import Model

HIPS = np.array([0, 0.95, 0])
THIGHS = np.array([[0.085, 0.88, 0], [-0.085, 0.88, 0]])
LEG_LENGTH, LEG_RADIUS = 0.6, 0.06


def lattice(points, wraps=False):
    """Return the points and triangles of a grid given as (row, column, axis)."""
    rows, columns = points.shape[:2]
    row, column = np.mgrid[: rows - 1, : columns - (not wraps)].reshape(2, -1)
    a, b = row * columns + column, row * columns + (column + 1) % columns
    triangles = np.c_[a, a + columns, b, b, a + columns, b + columns].reshape(-1, 3)
    return points.reshape(-1, 3), triangles


def lathe(radii, heights, columns, arc=None):
    """A surface around Y from the top down, facing out. With `arc`, only that much of its back."""
    angles = np.pi + np.linspace(-1, 1, columns) * (arc / 2 if arc else np.pi * (1 - 1 / columns))
    x, z = np.outer(radii, np.sin(angles)), np.outer(radii, np.cos(angles))
    return lattice(np.dstack([x, np.outer(heights, np.ones(columns)), z]), wraps=not arc)


def skirt(columns=48, rows=18, top=0.17, hem=0.33, bottom=0.52, arc=None):
    return lathe(np.linspace(top, hem, rows), np.linspace(1, bottom, rows), columns, arc)


def normals_of(points, triangles):
    faces = np.cross(*(points[triangles[:, i]] - points[triangles[:, 0]] for i in (1, 2)))
    normals = np.zeros_like(points)
    for corner in triangles.T:
        np.add.at(normals, corner, faces)
    return normals / np.linalg.norm(normals, axis=1, keepdims=True)


def edges_of(triangles):
    return np.vstack([triangles[:, [0, 1]], triangles[:, [1, 2]], triangles[:, [2, 0]]])


def slab(points, triangles, thickness):
    """The sheet, a second layer behind it and a rim, in that order."""
    count, edges = len(points), edges_of(triangles)
    known = set(map(tuple, edges))
    a, b = np.array([edge for edge in edges if (edge[1], edge[0]) not in known]).T
    rim = np.c_[b, a, a + count, b, a + count, b + count].reshape(-1, 3)
    inner = points - thickness * normals_of(points, triangles)
    return np.vstack([points, inner]), np.vstack([triangles, triangles[:, ::-1] + count, rim])


def flat_shaded(points, triangles):
    return points[triangles.ravel()], np.arange(triangles.size).reshape(-1, 3)


def joined(*meshes):
    starts = np.cumsum([0] + [len(points) for points, _ in meshes])
    triangles = [each + start for (_, each), start in zip(meshes, starts)]
    return np.vstack([points for points, _ in meshes]), np.vstack(triangles)


def quaternions(axis, angles):
    return np.c_[np.outer(np.sin(angles / 2), axis), np.cos(angles / 2)]


class Figure(Model):
    """The bones "Hips", "Left" and "Right", the mesh "Legs", and a clip that is as yet empty."""

    def __init__(self, seconds=1.0, fps=60):
        super().__init__()
        self.times = np.linspace(0, seconds, round(seconds * fps) + 1)
        self.nodes[:] = [{"name": "Hips", "translation": list(HIPS), "children": [1, 2]}]
        for name, place in zip(("Left", "Right"), THIGHS):
            self.nodes.append({"name": name, "translation": list(place - HIPS)})
        inverse_binds = np.tile(np.eye(4, dtype="f4").ravel(), (3, 1))
        inverse_binds[:, 12:15] = -np.vstack([HIPS, THIGHS])
        skin = {"joints": [0, 1, 2], "inverseBindMatrices": self.add(inverse_binds)}
        self.json.update(skins=[skin], meshes=[], scenes=[{"nodes": [0]}])
        self.clip.update(channels=[], samplers=[])
        bends = np.linspace(0.05, np.pi / 2, 5)
        radii = LEG_RADIUS * np.r_[np.sin(bends), np.sin(bends)[::-1]]
        heights = np.r_[LEG_RADIUS * np.cos(bends), -LEG_LENGTH - LEG_RADIUS * np.cos(bends)[::-1]]
        points, triangles = lathe(radii, heights, 24)
        legs = joined(*((points + place, triangles) for place in THIGHS))
        self.wear("Legs", *legs, np.repeat([[0, 1, 0], [0, 0, 1]], len(points), axis=0))

    def wear(self, name, points, triangles, weights=(1, 0, 0), normals=None):
        weights = np.c_[np.broadcast_to(weights, (len(points), 3)), np.zeros(len(points))]
        attributes = {
            "POSITION": np.float32(points),
            "NORMAL": np.float32(normals_of(points, triangles) if normals is None else normals),
            "TEXCOORD_0": np.float32(points[:, :2]),
            "WEIGHTS_0": np.float32(weights),
            "JOINTS_0": np.tile(np.uint8([0, 1, 2, 0]), (len(points), 1)),
        }
        attributes = {key: self.add(value) for key, value in attributes.items()}
        primitive = {"attributes": attributes, "indices": self.add(np.uint32(triangles).ravel())}
        self.json["meshes"].append({"primitives": [primitive]})
        self.json["scenes"][0]["nodes"].append(len(self.nodes))
        self.nodes.append({"name": name, "mesh": len(self.json["meshes"]) - 1, "skin": 0})
        return self

    def stride(self, angles):
        """Swing the thighs opposite ways about X."""
        for node, sign in ((1, 1), (2, -1)):
            self.animate(node, "rotation", self.times, quaternions([1, 0, 0], sign * angles))
        return self

    def move(self, path, interpolation="LINEAR"):
        self.animate(0, "translation", self.times, HIPS + path, interpolation)
        return self

    def turn(self, angles, axis=(0, 1, 0), interpolation="LINEAR"):
        self.animate(0, "rotation", self.times, quaternions(axis, angles), interpolation)
        return self

    def sway(self):
        """Add a lively cycle of one second."""
        phase = 2 * np.pi * self.times
        path = np.c_[0.1 * np.sin(phase), 0 * phase, 0.05 * np.sin(2 * phase)]
        return self.move(path).turn(0.6 * np.sin(phase))


WAIST = "{ box = { min = [-9, 0.999, -9], max = [9, 9, 9] } }"
LOOSE = f"max_distance = {{ distance_from = {WAIST}, range = [0, 0.6] }}"
NO_SPHERES = "collision_sphere_radius = 0"


def cloth_table(mesh, *lines):
    return "\n".join(["[[cloth]]", f'mesh = "{mesh}"', *lines, ""])


def bake_cloth(model, *lines, mesh="Skirt", options=()):
    """Return the mesh's positions as cloth with these lines in its table, and as it is skinned."""
    Path("spec.toml").write_text(cloth_table(mesh, *lines))
    options = (model, "--node", mesh, "--fps", 60, *options)
    return bake_positions(*options, "-s", "spec.toml"), bake_positions(*options)


def mean_offset(cloth, skin):
    return np.linalg.norm(cloth - skin, axis=-1).mean()


def strains(frames, triangles, rest):
    """Return each edge's change of length as (frame, edge)."""
    a, b = edges_of(triangles).T
    lengths = np.linalg.norm(frames[:, a] - frames[:, b], axis=2)
    return lengths / np.linalg.norm(rest[a] - rest[b], axis=1) - 1


def crossing_pairs(points, triangles):
    """Return the pairs of triangles with no corner in common that pass through each other."""
    corners = np.float64(points)[triangles]
    low, high = corners.min(axis=1), corners.max(axis=1)
    size = (high - low).max()
    cells = np.vstack([np.where(side, high, low) // size for side in np.ndindex(2, 2, 2)]).astype(
        int
    )
    keys = np.unique(
        ((cells - cells.min()) @ [1, 2**10, 2**20]) * 2**24 + np.tile(range(len(low)), 8)
    )
    cell, owner = keys >> 24, keys % 2**24
    pairs = [np.zeros(0, int)]
    for step in range(1, np.unique(cell, return_counts=True)[1].max()):
        (same,) = np.nonzero(cell[step:] == cell[:-step])
        a, b = owner[same], owner[same + step]
        pairs.append((a * 2**24 + b)[((low[a] <= high[b]) & (low[b] <= high[a])).all(axis=1)])
    pairs = np.column_stack(np.divmod(np.unique(np.concatenate(pairs)), 2**24))
    pairs = pairs[
        (triangles[pairs[:, 0], :, None] != triangles[pairs[:, 1], None]).all(axis=(1, 2))
    ]

    def volume(a, b, c, d):
        return np.sign(np.sum(np.cross(b - a, c - a) * (d - a), axis=1))

    crosses = np.zeros(len(pairs), bool)
    for own, other in (pairs.T, pairs.T[::-1]):
        a, b, c = corners[other].transpose(1, 0, 2)
        for i in range(3):
            p, q = corners[own, i], corners[own, i - 1]
            through = np.abs(volume(p, q, a, b) + volume(p, q, b, c) + volume(p, q, c, a)) == 3
            crosses |= through & (volume(a, b, c, p) * volume(a, b, c, q) < 0)
    return pairs[crosses]
