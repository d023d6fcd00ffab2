"""Surfaces made of rows of points, and the skinned primitives that hold them."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .maths import Array, Table, spline, unit

Indices = NDArray[np.int64]


class Shape(NamedTuple):
    points: Array
    triangles: Indices


class Material(NamedTuple):
    name: str
    colour: int  # sRGB, 0xRRGGBB
    roughness: float = 0.8
    double_sided: bool = False
    png: bytes | None = None


@dataclass
class Primitive:
    material: Material
    shape: Shape
    normals: Array
    weights: Array  # point x joint
    uvs: Array | None = None
    tangents: Array | None = None


def sheet(grid: Array, wrap: bool = False) -> Shape:
    """Triangulate a row x column x 3 grid, whose front has rows going down and columns right."""
    rows, columns = grid.shape[:2]
    triangles = []
    for row in range(rows - 1):
        for column in range(columns if wrap else columns - 1):
            a, d = row * columns + column, row * columns + (column + 1) % columns
            b, c = a + columns, d + columns
            # Alternating diagonals leave cloth no preferred direction to fold in.
            triangles += [(a, b, c), (a, c, d)] if (row + column) % 2 else [(a, b, d), (b, c, d)]
    return Shape(grid.reshape(-1, 3), np.array(triangles))


def solid(grid: Array) -> Shape:
    """A watertight surface through rings of points; the first and last ring shrink to poles."""
    points, triangles = sheet(grid[1:-1], wrap=True)
    count, columns = len(points), grid.shape[1]
    ring = np.arange(columns)
    after, last = np.roll(ring, -1), count - columns
    top = np.column_stack([np.full(columns, count), ring, after])
    bottom = np.column_stack([np.full(columns, count + 1), last + after, last + ring])
    return Shape(np.vstack([points, grid[0].mean(axis=0), grid[-1].mean(axis=0)]),
                 np.vstack([triangles, top, bottom]))


def rings(profile: Array, columns: int) -> Array:
    """Level ellipses that start at the front, from rows of (y, x radius, z radius, z centre)."""
    angle = np.arange(columns) * 2 * np.pi / columns
    y, x_radius, z_radius, z = profile.T[:, :, None]
    return np.stack(np.broadcast_arrays(x_radius * np.sin(angle), y,
                                        z + z_radius * np.cos(angle)), axis=-1)


def loft(profile: Table, columns: int, steps: int = 2) -> Shape:
    """A smooth solid through a profile (see `rings`) that runs from top to bottom."""
    return solid(rings(spline(profile, steps), columns))


def ellipsoid(radii: tuple[float, float, float], columns: int = 12, rows: int = 8) -> Shape:
    polar = np.linspace(0, np.pi, rows + 1)
    profile = np.column_stack([radii[1] * np.cos(polar), radii[0] * np.sin(polar),
                               radii[2] * np.sin(polar), np.zeros(rows + 1)])
    return solid(rings(profile, columns))


def moved(shape: Shape, x: float, y: float, z: float) -> Shape:
    return Shape(shape.points + np.array([x, y, z]), shape.triangles)


def normals(shape: Shape) -> Array:
    """Area-weighted vertex normals."""
    a, b, c = shape.points[shape.triangles.T]
    total = np.zeros_like(shape.points)
    np.add.at(total, shape.triangles, np.cross(b - a, c - a)[:, None])
    return unit(total)


def merge(material: Material, parts: list[tuple[Shape, Array]]) -> Primitive:
    """One primitive from shapes and their weights."""
    starts = np.cumsum([0] + [len(shape.points) for shape, _ in parts])
    whole = Shape(np.vstack([shape.points for shape, _ in parts]),
                  np.vstack([shape.triangles + start for (shape, _), start in zip(parts, starts)]))
    return Primitive(material, whole, normals(whole), np.vstack([weights for _, weights in parts]))
