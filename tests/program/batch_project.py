"""Writes a small project to bake: characters, specs, texture maps and a list of jobs."""

import json
from pathlib import Path

import jsonschema
import numpy as np
from harness import ROOT
from model import Model
from PIL import Image

SCHEMA = json.loads((ROOT / "data/report.schema.json").read_text())
SPEC = """
[[cloth]]
mesh = "Sheet"
max_distance = {{ texture = "{texture}", range = [0, 0.3] }}
collision_sphere_radius = 0
external_acceleration = [0, 0, 3]
quality = "draft"
"""
JOBS = """
[defaults]
spec = "specs/{stem}.toml"
preroll = 0.1
output = ["out/{stem}.gltf", "out/{stem}.pc2"]

[[job]]
input = "models/*.gltf"
"""


def write_pin_texture(path, strength=1.0):
    """The image is black at the top, which pins the cloth there."""
    rows = np.clip(np.linspace(-0.3, 1, 16), 0, 1) * strength
    Image.fromarray(np.uint8(255 * np.tile(rows[:, None], 16))).save(path)


def character(path, cells=5):
    """Write a glTF with its buffer beside it."""
    model = Model().without_cape()
    model.add_sheet("Sheet", cells)
    buffer = Path(path).with_suffix(".bin")
    buffer.write_bytes(model.data)
    model.json["buffers"] = [{"byteLength": len(model.data), "uri": buffer.name}]
    return model.save(path)


def write_project(count, folder="."):
    """Write the characters m00 and so on. Every fourth has the map `silk`, the rest `wool`."""
    folder = Path(folder)
    for part in ("models", "specs", "maps"):
        (folder / part).mkdir(parents=True)
    for name in ("silk", "wool"):
        write_pin_texture(folder / f"maps/{name}.png")
    for i in range(count):
        character(folder / f"models/m{i:02}.gltf", 4 + i % 5)
        texture = f"../maps/{'wool' if i % 4 else 'silk'}.png"
        (folder / f"specs/m{i:02}.toml").write_text(SPEC.format(texture=texture))
    (folder / "jobs.toml").write_text(JOBS)
    return folder / "jobs.toml"


def read_report(path="report.json"):
    report = json.loads(Path(path).read_text())
    jsonschema.validate(report, SCHEMA)
    return report


def jobs_with(status, path="report.json"):
    return {Path(job["name"]).stem for job in read_report(path)["jobs"] if job["status"] == status}


def outputs_in(folder):
    return {path.name: path.read_bytes() for path in Path(folder).glob("*")}
