"""The skeleton and its skin weights. No joint is rotated in the bind pose."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .maths import Array, ease, euler, rotate

SIDES = (("l", 1.0), ("r", -1.0))  # joint suffix, sign of X
ARM_SPREAD = 40.0  # degrees from the vertical in the bind pose
UPPER_ARM, FOREARM = 0.225, 0.205
THIGH, SHIN = 0.385, 0.39
WAIST_HEIGHT = 1.0


class Joint(NamedTuple):
    parent: str | None
    position: Array  # in model space


def place_arm(points: Array, sign: float) -> Array:
    """Move points of an arm that hangs straight down from the origin into the bind pose."""
    shoulder = np.array([sign * 0.128, 1.22, 0.0])
    return np.asarray(rotate(euler(z=sign * ARM_SPREAD), points) + shoulder)


def _skeleton() -> dict[str, Joint]:
    joints = {}
    parent = None
    for name, height in (("root", 0.0), ("hips", 0.92), ("spine", 1.04), ("chest", 1.13),
                         ("neck", 1.29), ("head", 1.35)):
        joints[name] = Joint(parent, np.array([0.0, height, 0.0]))
        parent = name
    for side, sign in SIDES:
        parent = "chest"
        for name, drop in (("upper_arm", 0.0), ("forearm", UPPER_ARM),
                           ("hand", UPPER_ARM + FOREARM)):
            joints[f"{name}_{side}"] = Joint(parent, place_arm(np.array([0, -drop, 0]), sign))
            parent = f"{name}_{side}"
        parent = "hips"
        for name, drop in (("thigh", 0.0), ("shin", THIGH), ("foot", THIGH + SHIN)):
            joints[f"{name}_{side}"] = Joint(parent, np.array([sign * 0.066, 0.85 - drop, 0.0]))
            parent = f"{name}_{side}"
    return joints


JOINTS = _skeleton()
INDEX = {name: index for index, name in enumerate(JOINTS)}


def offset(name: str) -> Array:
    """The joint's bind position relative to its parent."""
    parent, position = JOINTS[name]
    return position if parent is None else position - JOINTS[parent].position


def chain(points: Array, first: str, links: Sequence[tuple[str, float, float]] = ()) -> Array:
    """Weights (point x joint) from `first`, handed to each link's joint between its two heights."""
    weights = np.zeros((len(points), len(JOINTS)))
    weights[:, INDEX[first]] = 1
    for name, start, end in links:
        share = ease(points[:, 1], start, end)
        weights *= 1 - share[:, None]
        weights[:, INDEX[name]] += share
    return weights
