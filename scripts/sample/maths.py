"""Curves and quaternions. Quaternions are (x, y, z, w), as in glTF; angles are in degrees."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
Table = Sequence[Sequence[float]]


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


def ease(value: Array | float, start: float, end: float) -> Array:
    """Smoothstep: 0 at start and 1 at end, whichever of the two is larger."""
    t = np.clip((value - start) / (end - start), 0.0, 1.0)
    return np.asarray(t * t * (3 - 2 * t))


def spline(table: Table, steps: int) -> Array:
    """A Catmull-Rom curve through the table's rows, with `steps` samples to each span."""
    rows = np.array(table, dtype=np.float64)
    slopes = np.gradient(rows, axis=0)
    at = np.arange((len(rows) - 1) * steps + 1) / steps
    i = np.minimum(at.astype(int), len(rows) - 2)
    t = (at - i)[:, None]
    blend = ease(t, 0, 1)
    return np.asarray(rows[i] * (1 - blend) + rows[i + 1] * blend
                      + t * (1 - t) * (slopes[i] * (1 - t) - slopes[i + 1] * t))


def multiply(first: Array, *others: Array) -> Array:
    a = first
    for b in others:
        a = np.append(a[3] * b[:3] + b[3] * a[:3] + np.cross(a[:3], b[:3]),
                      a[3] * b[3] - a[:3] @ b[:3])
    return a


def inverse(rotation: Array) -> Array:
    return np.append(-rotation[:3], rotation[3])


def euler(x: float = 0.0, y: float = 0.0, z: float = 0.0) -> Array:
    """The rotation about Z, then X, then Y."""
    half = np.radians([x, y, z]) / 2
    about = np.column_stack([np.diag(np.sin(half)), np.cos(half)])
    return multiply(about[1], about[0], about[2])


def rotate(rotation: Array, points: Array) -> Array:
    twice = 2 * np.cross(rotation[:3], points)
    return np.asarray(points + rotation[3] * twice + np.cross(rotation[:3], twice))
