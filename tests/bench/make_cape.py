#!/usr/bin/python3
"""Write the benchmark scene with a cape for its skirt: the back half, open at both sides."""

import sys
from pathlib import Path

import numpy as np
from make_skirt import make_glb, make_mesh

if __name__ == "__main__":
    attributes, triangles = make_mesh(2 * int(sys.argv[1]), True, 1)
    triangles = triangles[(attributes["POSITION"][triangles, 2] < 0).all(axis=1)]
    kept, corners = np.unique(triangles, return_inverse=True)
    attributes = {name: values[kept] for name, values in attributes.items()}
    Path(sys.argv[2]).write_bytes(make_glb(attributes, corners.reshape(-1, 3)))
