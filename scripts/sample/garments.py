"""The cloth: two single sheets with near-square cells, clear of the body and of each other."""

import numpy as np

from . import png, rig
from .body import TEAL, WAIST_RADII
from .maths import Array, ease, spline, unit
from .shapes import Material, Primitive, normals, rings, sheet

SKIRT_COLUMNS, SKIRT_ROWS = 60, 25
CAPE_COLUMNS, CAPE_ROWS = 26, 31
WAIST_GAP = 0.003
HEM_THIGH_SHARE = 0.35
CORAL, CREAM, GOLD = 0xE2574C, 0xFBF1DD, 0xF0B440


def _square_rows(dense: Array, rows: int) -> tuple[Array, Array]:
    """Resample a grid so that its cells lengthen as they widen.

    Also gives each new row's distance from the top, as a share of the whole length.
    """
    height = np.linalg.norm(np.diff(dense, axis=0), axis=-1).mean(axis=1)
    width = np.linalg.norm(np.diff(dense, axis=1), axis=-1).mean(axis=1)
    cells = np.append(0, np.cumsum(height / width[1:]))
    wanted = np.linspace(0, cells[-1], rows)
    grid = np.apply_along_axis(lambda values: np.interp(wanted, cells, values), 0, dense)
    return grid, np.interp(wanted, cells, np.append(0, np.cumsum(height)) / height.sum())


def _uvs(columns: int, down: Array) -> Array:
    u, v = np.meshgrid(np.linspace(0, 1, columns), down)
    return np.column_stack([u.ravel(), v.ravel()])


def _hem_pattern() -> bytes:
    """Stripes, and a row of diamonds that makes the skirt's turning easy to see."""
    u, v = np.meshgrid((np.arange(1024) + 0.5) / 1024, (np.arange(256) + 0.5) / 256)
    colours = np.full(u.shape, CORAL)
    colours[(v > 0.765) & (v < 0.78)] = GOLD
    colours[np.abs(u * 32 % 1 - 0.5) / 0.32 + np.abs(v - 0.845) / 0.042 < 1] = CREAM
    colours[(v > 0.91) & (v < 0.965)] = CREAM
    colours[v >= 0.965] = TEAL.colour
    return png.encode(colours)


def skirt() -> Primitive:
    profile = spline([(rig.WAIST_HEIGHT, WAIST_RADII[0] + WAIST_GAP, WAIST_RADII[1] + WAIST_GAP, 0),
                      (0.935, 0.146, 0.122, -0.002), (0.84, 0.194, 0.175, -0.003),
                      (0.68, 0.265, 0.255, 0), (0.485, 0.345, 0.345, 0)], 32)
    # Half a turn puts the seam at the back.
    dense = np.roll(rings(profile, SKIRT_COLUMNS), SKIRT_COLUMNS // 2, axis=1)
    grid, down = _square_rows(dense, SKIRT_ROWS)

    # Both sides of the seam copy one position and one normal, so that it is invisible.
    split = np.arange(SKIRT_COLUMNS + 1) % SKIRT_COLUMNS
    smooth = normals(sheet(grid, wrap=True)).reshape(grid.shape)[:, split].reshape(-1, 3)
    shape = sheet(grid[:, split])

    thighs = HEM_THIGH_SHARE * ease(shape.points[:, 1], 0.88, 0.45)
    left = ease(shape.points[:, 0], -0.2, 0.2)
    weights = rig.chain(shape.points, "hips") * (1 - thighs[:, None])
    weights[:, rig.INDEX["thigh_l"]] = thighs * left
    weights[:, rig.INDEX["thigh_r"]] = thighs * (1 - left)
    material = Material("Skirt", 0xFFFFFF, 0.85, double_sided=True, png=_hem_pattern())
    return Primitive(material, shape, smooth, weights, _uvs(SKIRT_COLUMNS + 1, down))


def cape() -> Primitive:
    # Each row is an arc behind the back: y and z of its middle, then x, y and z of its left end.
    profile = spline([(1.291, -0.069, 0.077, 1.286, -0.012), (1.255, -0.092, 0.128, 1.262, -0.048),
                      (1.19, -0.122, 0.165, 1.2, -0.082), (1.05, -0.18, 0.205, 1.065, -0.135),
                      (0.87, -0.265, 0.25, 0.895, -0.195)], 32)
    middle_y, middle_z, end_x, end_y, end_z = profile.T[:, :, None]
    # The collar follows the round neck; further down the arc relaxes to keep cells even.
    arc = np.radians(78 - 38 * ease(middle_y, 1.29, 1.2))
    angle = arc * np.linspace(1, -1, CAPE_COLUMNS)
    outward = (1 - np.cos(angle)) / (1 - np.cos(arc))
    dense = np.stack([end_x * np.sin(angle) / np.sin(arc), middle_y + (end_y - middle_y) * outward,
                      middle_z + (end_z - middle_z) * outward], axis=-1)
    grid, down = _square_rows(dense, CAPE_ROWS)

    shape = sheet(grid)
    smooth = normals(shape)
    along = np.gradient(grid, axis=1).reshape(-1, 3)
    along = unit(along - smooth * np.sum(along * smooth, axis=1, keepdims=True))
    tangents = np.column_stack([along, np.ones(len(along))])
    weights = rig.chain(shape.points, "chest", [("spine", 1.2, 0.8)])
    material = Material("Cape", TEAL.colour, double_sided=True)
    return Primitive(material, shape, smooth, weights, _uvs(CAPE_COLUMNS, down), tangents)
