"""The figure under the cloth: overlapping watertight solids, one primitive to a material."""

from collections.abc import Iterator

import numpy as np

from . import rig
from .maths import Array, ease, euler, rotate
from .shapes import Material, Primitive, Shape, ellipsoid, loft, merge, moved, sheet, solid

SKIN = Material("Skin", 0xF3C2A0)
HAIR = Material("Hair", 0x5A3026, 0.55)
BODICE = Material("Bodice", 0xFBF1DD)
GOLD = Material("Gold", 0xF0B440, 0.5)
TEAL = Material("Teal", 0x1F8A8C)
LEGGINGS = Material("Leggings", 0x3A4A6B)
SHOES = Material("Shoes", 0xB5382F, 0.45)
EYES = Material("Eyes", 0x2B1B1C, 0.4)
BLUSH = Material("Blush", 0xF2A08C)

WAIST_RADII = (0.096, 0.075)  # along X and Z
HEAD_CENTRE = np.array([0.0, 1.445, 0.008])
HEAD_RADII = (0.128, 0.128, 0.122)

Part = tuple[Material, Shape, Array]


def _rigid(material: Material, shape: Shape, joint: str) -> Part:
    return material, shape, rig.chain(shape.points, joint)


def _torso() -> Iterator[Part]:
    trunk = loft([(1.292, 0, 0, 0), (1.276, 0.066, 0.045, 0), (1.246, 0.116, 0.062, 0),
                  (1.2, 0.124, 0.079, 0.004), (1.14, 0.117, 0.093, 0.012),
                  (1.065, 0.101, 0.079, 0.004), (1.02, 0.088, 0.069, 0.001),
                  (1.01, 0, 0, 0)], 24)
    pelvis = loft([(1.04, 0, 0, 0), (1.025, 0.09, 0.07, 0), (rig.WAIST_HEIGHT, *WAIST_RADII, 0),
                   (0.935, 0.116, 0.087, -0.002), (0.87, 0.132, 0.096, -0.005),
                   (0.815, 0.098, 0.068, -0.003), (0.795, 0, 0, 0)], 24)
    # The sash stops just above the skirt's waist ring, so that no cloth starts inside it.
    sash = loft([(1.046, 0, 0, 0), (1.044, 0.1, 0.078, 0.002), (1.034, 0.104, 0.083, 0.002),
                 (1.014, 0.103, 0.082, 0), (1.001, 0.099, 0.078, 0), (0.995, 0, 0, 0)], 24, 1)
    buttons = [(GOLD, moved(ellipsoid((0.008, 0.008, 0.005), 8, 4), 0, y, z))
               for y, z in ((1.185, 0.091), (1.135, 0.105), (1.085, 0.089))]
    for material, shape in [(BODICE, trunk), (LEGGINGS, pelvis), (GOLD, sash), *buttons]:
        yield material, shape, rig.chain(shape.points, "hips",
                                         [("spine", 1.01, 1.08), ("chest", 1.08, 1.19)])

    neck = loft([(1.38, 0, 0, 0), (1.36, 0.036, 0.036, 0), (1.32, 0.033, 0.033, 0),
                 (1.28, 0.038, 0.036, 0), (1.26, 0, 0, 0)], 12, 1)
    yield SKIN, neck, rig.chain(neck.points, "chest", [("neck", 1.28, 1.32), ("head", 1.32, 1.36)])

    around, across = np.meshgrid(np.arange(24) * np.pi / 12, np.linspace(0, 2 * np.pi, 9))
    radius = 0.052 + 0.018 * np.sin(across)
    y = 1.279 + 0.016 * np.cos(across) - 0.012 * np.cos(around)
    points, triangles = sheet(np.stack([1.08 * radius * np.sin(around), y,
                                        radius * np.cos(around) + 0.004], axis=-1), wrap=True)
    # The last ring repeats the first; folding its indices back closes the torus.
    count = len(points) - around.shape[1]
    yield _rigid(TEAL, Shape(points[:count], triangles % count), "chest")
    yield _rigid(GOLD, moved(ellipsoid((0.016, 0.016, 0.008), 12, 6), 0, 1.262, 0.074), "chest")


def _on_face(shape: Shape, lift: float = 0.0) -> Shape:
    """Wrap a shape round the face: X and Y count from the head's centre, Z from the skin."""
    points = shape.points.copy()
    depth = np.sqrt(1 - (points[:, 0] / HEAD_RADII[0]) ** 2 - (points[:, 1] / HEAD_RADII[1]) ** 2)
    points[:, 2] += HEAD_RADII[2] * depth + lift
    return Shape(points + HEAD_CENTRE, shape.triangles)


def _stroke(half_width: float, radius: float, bow: float) -> Shape:
    """A level line with tapered ends, which lie `bow` above its middle."""
    points, triangles = ellipsoid((radius, half_width, radius), 6, 8)
    points = rotate(euler(z=90), points)
    points[:, 1] += bow * (points[:, 0] / half_width) ** 2
    return Shape(points, triangles)


def _hair() -> Shape:
    """A bob with a side-parted fringe: a shell down to the hairline, then tucked into the head."""
    azimuth = np.linspace(-180, 180, 48, endpoint=False)
    hairline = np.radians(np.interp(azimuth, [-180, -105, -75, -60, -45, -15, 7.5, 22.5, 37.5,
                                              52.5, 75, 105, 180],
                                    [136, 134, 128, 98, 78, 69, 59, 47, 63, 84, 128, 134, 136]))
    reach = np.append(np.linspace(0, 0.94, 11), [0.985, 1.0, 0.98, 0.0])[:, None]
    scale = np.append(np.ones(11), [0.975, 0.91, 0.75, 0.0])[:, None]
    polar = reach * hairline
    fullness = 1 + 0.1 * ease(polar, 1.4, 2.3)
    width = scale * fullness * np.sin(polar)
    grid = np.stack([0.148 * width * np.sin(np.radians(azimuth)), 0.148 * scale * np.cos(polar),
                     0.143 * width * np.cos(np.radians(azimuth))], axis=-1)
    return solid(grid + HEAD_CENTRE + np.array([0, 0.004, -0.004]))


def _head() -> Iterator[Part]:
    parts = [(SKIN, moved(ellipsoid(HEAD_RADII, 28, 18), *HEAD_CENTRE)),
             (HAIR, _hair()),
             (HAIR, moved(ellipsoid((0.058, 0.05, 0.058), 16, 10), 0, 1.6, -0.066)),
             (SKIN, _on_face(moved(ellipsoid((0.011, 0.009, 0.009), 8, 6), 0, -0.034, 0))),
             (SHOES, _on_face(moved(_stroke(0.025, 0.004, 0.012), 0, -0.068, 0)))]
    band = ellipsoid((0.058, 0.018, 0.058), 16, 6)
    parts.append((GOLD, moved(Shape(rotate(euler(x=-26), band.points), band.triangles),
                              0, 1.581, -0.057)))
    for _, sign in rig.SIDES:
        for material, shape, x, y, lift in (
                (EYES, ellipsoid((0.0135, 0.019, 0.004), 12, 6), sign * 0.047, -0.008, 0.0),
                (BODICE, ellipsoid((0.0045, 0.005, 0.002), 8, 4), sign * 0.047 - 0.004, 0, 0.0035),
                (HAIR, _stroke(0.018, 0.0028, -0.005), sign * 0.049, 0.03, 0.0),
                (BLUSH, ellipsoid((0.017, 0.011, 0.002), 12, 6), sign * 0.068, -0.043, 0.0)):
            parts.append((material, _on_face(moved(shape, x, y, 0), lift)))
    for material, shape in parts:
        yield _rigid(material, shape, "head")


def _arm(side: str, sign: float) -> Iterator[Part]:
    elbow, wrist = -rig.UPPER_ARM, -rig.UPPER_ARM - rig.FOREARM
    arm = loft([(0.02, 0, 0, 0), (0, 0.03, 0.03, 0), (-0.09, 0.033, 0.034, 0),
                (elbow + 0.04, 0.028, 0.029, 0), (elbow, 0.026, 0.027, 0),
                (elbow - 0.06, 0.028, 0.029, 0), (wrist + 0.05, 0.019, 0.022, 0),
                (wrist, 0.016, 0.02, 0), (wrist - 0.04, 0.016, 0.032, 0),
                (wrist - 0.085, 0.011, 0.025, 0), (wrist - 0.103, 0, 0, 0)], 12)
    thumb = ellipsoid((0.01, 0.028, 0.011), 8, 6)
    thumb = moved(Shape(rotate(euler(x=-42), thumb.points), thumb.triangles),
                  -sign * 0.003, wrist - 0.036, 0.03)
    sleeve = loft([(0.038, 0, 0, 0), (0.024, 0.031, 0.034, 0), (-0.02, 0.047, 0.048, 0),
                   (-0.07, 0.048, 0.049, 0), (-0.1, 0.037, 0.038, 0), (-0.106, 0, 0, 0)], 14)
    for material, (points, triangles) in ((SKIN, arm), (SKIN, thumb), (BODICE, sleeve)):
        weights = rig.chain(points, f"upper_arm_{side}",
                            [(f"forearm_{side}", elbow + 0.04, elbow - 0.04),
                             (f"hand_{side}", wrist + 0.02, wrist - 0.02)])
        yield material, Shape(rig.place_arm(points, sign), triangles), weights


def _leg(side: str) -> Iterator[Part]:
    x, knee, _ = rig.JOINTS[f"shin_{side}"].position
    leg = loft([(0.92, 0, 0, 0), (0.885, 0.047, 0.054, 0), (0.8, 0.063, 0.068, 0),
                (0.66, 0.056, 0.06, 0.002), (knee + 0.06, 0.043, 0.046, 0.002),
                (knee, 0.04, 0.043, 0.002), (knee - 0.06, 0.041, 0.045, -0.003),
                (0.32, 0.043, 0.047, -0.008), (0.2, 0.031, 0.033, -0.003),
                (0.1, 0.024, 0.026, 0), (0.04, 0, 0, 0)], 14)
    boot = loft([(0.16, 0, 0, 0), (0.158, 0.035, 0.037, -0.001), (0.115, 0.031, 0.035, 0),
                 (0.075, 0.034, 0.05, 0.009), (0.046, 0.041, 0.086, 0.04),
                 (0.016, 0.043, 0.095, 0.047), (0.002, 0.038, 0.088, 0.046),
                 (0.002, 0, 0, 0.046)], 16)
    cuff = moved(ellipsoid((0.04, 0.014, 0.042), 14, 6), 0, 0.157, -0.001)
    for material, shape in ((LEGGINGS, leg), (SHOES, boot), (GOLD, cuff)):
        yield material, moved(shape, x, 0, 0), rig.chain(
            shape.points, "hips", [(f"thigh_{side}", 0.91, 0.8),
                                   (f"shin_{side}", knee + 0.055, knee - 0.055),
                                   (f"foot_{side}", 0.125, 0.06)])


def build() -> list[Primitive]:
    parts = [*_torso(), *_head()]
    for side, sign in rig.SIDES:
        parts += [*_arm(side, sign), *_leg(side)]
    groups: dict[Material, list[tuple[Shape, Array]]] = {}
    for material, shape, weights in parts:
        groups.setdefault(material, []).append((shape, weights))
    return [merge(material, group) for material, group in groups.items()]
