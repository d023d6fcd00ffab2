"""Usage: make_wearer.py VERTICES GLTF OBJ

Writes a person, and a coat with sleeves and no skin, of about that many vertices each.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "program"))

import numpy as np  # noqa: E402
from figure import edges_of  # noqa: E402
from garment_files import write_obj  # noqa: E402
from person import BODY, COAT, Person  # noqa: E402


def refined(mesh, vertices):
    """Halve the longest edges until the mesh has that many vertices."""
    points, triangles = mesh
    while len(points) < vertices:
        ends = np.sort(edges_of(triangles), axis=1)
        edges, edge_at = np.unique(ends, axis=0, return_inverse=True)
        lengths = np.linalg.norm(points[edges[:, 0]] - points[edges[:, 1]], axis=1)
        chosen = np.argsort(-lengths, kind="stable")[: vertices - len(points)]
        middles = np.full(len(edges), -1)
        middles[chosen] = len(points) + np.arange(len(chosen))
        points = np.vstack([points, points[edges[chosen]].mean(axis=1)])
        pieces = []
        for corners, own in zip(triangles, middles[edge_at].reshape(3, -1).T):
            ring = [each for pair in zip(corners, own) for each in pair if each >= 0]
            for middle in own[own >= 0][: len(ring) - 3]:
                at = (ring.index(middle) + 1) % len(ring)
                pieces.append([middle, ring[at], ring[(at + 1) % len(ring)]])
                del ring[at]
            pieces.append(ring)
        triangles = np.array(pieces)
    return points, triangles


vertices = int(sys.argv[1])
Person().wear("Body", refined(BODY, vertices)).save(sys.argv[2])
write_obj(refined(COAT, vertices), sys.argv[3], "Coat")
