"""Usage: make_growth.py meshes|garments|strips|vertices COUNT GLTF

Writes a figure with that many of one thing, to show how a bake's cost grows with them.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "program"))

import numpy as np  # noqa: E402
from figure import Figure, joined, lathe, skirt  # noqa: E402

kind, count = sys.argv[1], int(sys.argv[2])
figure = Figure(1 if kind == "garments" else 0.3).sway()
random = np.random.default_rng(0)
if kind == "meshes":
    figure.wear("Skirt", *skirt(24, 8))
    points, triangles = lathe([0.01, 0.01], [0.02, 0], 4)
    for i in range(count):
        figure.wear(f"Part{i}", points + random.uniform(-0.1, 0.1, 3) + [0, 1.4, 0], triangles)
elif kind == "garments":
    points, triangles = lathe(np.linspace(0.02, 0.03, 4), np.linspace(1, 0.8, 4), 6)
    for i in range(count):
        figure.wear(f"Skirt{i}", points + [0.3 + 0.2 * (i % 15), 0, 0.2 * (i // 15)], triangles)
elif kind == "strips":
    strips = []
    for angle, radius in zip(random.uniform(0, 2 * np.pi, count), random.uniform(0.16, 0.2, count)):
        points, triangles = lathe(radius + 0.04 * np.arange(4), 1 - 0.15 * np.arange(4), 2, 0.03)
        cosine, sine = np.cos(angle), np.sin(angle)
        strips.append((points @ [[cosine, 0, -sine], [0, 1, 0], [sine, 0, cosine]], triangles))
    figure.wear("Skirt", *joined(*strips))
else:
    rows = round((count / 3) ** 0.5)
    points, triangles = skirt(3 * rows, rows)
    on_leg = np.clip(2 * (1 - points[:, 1]), 0, 1)
    figure.wear("Skirt", points, triangles, np.c_[1 - on_leg, on_leg, 0 * on_leg])
figure.save(sys.argv[3])
