"""Usage: make_dance.py SECONDS BODY_VERTICES GLTF

Writes a person in a gown of 5,000 vertices, in a dance that never repeats.
"""

import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "program"))

import numpy as np  # noqa: E402
from figure import Figure, lathe, skirt  # noqa: E402

figure = Figure(float(sys.argv[1]), fps=30)
times, columns = figure.times, round(int(sys.argv[2]) ** 0.5)


def wave(*rates):
    return sum(np.sin(rate * times) for rate in rates) / len(rates)


heights = np.linspace(1.7, 0.1, columns)
body = lathe(0.1 + 0.04 * np.sin(7 * heights), heights, columns)
on_leg = np.clip(3 * (0.9 - body[0][:, 1]), 0, 1)
left = np.clip(0.5 + 5 * body[0][:, 0], 0, 1)
figure.wear("Body", *body, np.c_[1 - on_leg, on_leg * left, on_leg * (1 - left)])
figure.wear("Skirt", *skirt(100, 50, hem=0.45, bottom=0.25))
figure.move(np.c_[0.3 * wave(1.3, 3.1), 0.05 * wave(5.9, 8.3), 0.3 * wave(0.7, 2.3)])
figure.turn(3 * wave(0.9, 2.2)).stride(0.5 * wave(4.1, 6.7)).save(sys.argv[3])
