"""Writes garments as OBJ files."""

from pathlib import Path

import numpy as np


def obj_text(points, faces, name="Skirt"):
    lines = [f"o {name}"] if name else []
    lines += ["v " + " ".join(f"{each:.9g}" for each in point) for point in points]
    lines += ["f " + " ".join(str(corner + 1) for corner in face) for face in faces]
    return "\n".join([*lines, ""])


def write_obj(mesh, path="skirt.obj", name="Skirt", matrix=np.eye(3)):
    Path(path).write_text(obj_text(mesh[0] @ np.transpose(matrix), mesh[1], name))
    return path
