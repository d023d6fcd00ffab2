"""Poses the bones of a glTF or a BVH, by the formulas of those formats, and writes BVH files."""

import json
import re
from pathlib import Path

import numpy as np
from glb_file import Glb
from harness import run

LIMBS = [
    (side + top, side + end)
    for side in ("left", "right")
    for chain in (("UpperLeg", "LowerLeg", "Foot"), ("UpperArm", "LowerArm", "Hand"))
    for top, end in zip(chain, chain[1:])
]


def about(axis, degrees):
    """Return the rotation matrices about "X", "Y" or "Z"."""
    angles = np.radians(np.atleast_1d(degrees))
    first, second = ("XYZ".index(axis) + 1) % 3, ("XYZ".index(axis) + 2) % 3
    matrices = np.tile(np.eye(3), (len(angles), 1, 1))
    matrices[:, first, first] = matrices[:, second, second] = np.cos(angles)
    matrices[:, second, first], matrices[:, first, second] = np.sin(angles), -np.sin(angles)
    return matrices


def matrices_of(quaternions):
    x, y, z, w = (quaternions / np.linalg.norm(quaternions, axis=1, keepdims=True)).T
    rows = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    return np.transpose(rows, (2, 0, 1))


def affine(linear, translations):
    matrices = np.tile(np.eye(4), (len(linear), 1, 1))
    matrices[:, :3, :3], matrices[:, :3, 3] = linear, translations
    return matrices


def gltf_bones(path, clip=None, times=(0,)):
    """Return each node's world matrices by name, at `times` in a clip that has linear keys."""
    file = Glb(path)
    keyed = {}
    for animation in file.json.get("animations", []):
        for channel in animation["channels"] if animation.get("name", "") == clip else []:
            sampler, target = animation["samplers"][channel["sampler"]], channel["target"]
            if target["path"] == "weights":
                continue
            keys, values = file.read(sampler["input"])[:, 0], file.read(sampler["output"]).copy()
            for i in range(1, len(values) * (target["path"] == "rotation")):
                values[i] *= -1 if values[i] @ values[i - 1] < 0 else 1
            columns = [np.interp(times, keys, column) for column in values.T]
            keyed[target["node"], target["path"]] = np.transpose(columns)
    world = {}

    def visit(index, above):
        node = file.json["nodes"][index]
        move, turn, scale = (
            keyed.get((index, key), np.tile(node.get(key, default), (len(times), 1)))
            for key, default in (
                ("translation", [0, 0, 0]),
                ("rotation", [0, 0, 0, 1]),
                ("scale", [1, 1, 1]),
            )
        )
        local = affine(matrices_of(turn) * scale[:, None], move)
        own = above @ (np.reshape(node["matrix"], (4, 4)).T if "matrix" in node else local)
        if "mesh" not in node:
            world.setdefault(node.get("name"), own)
        for child in node.get("children", []):
            visit(child, own)

    for root in file.json["scenes"][0]["nodes"]:
        visit(root, np.tile(np.eye(4), (len(times), 1, 1)))
    return world


def bvh_bones(path):
    """Return each joint's world matrices by name, and the times of the frames."""
    skeleton, motion = Path(path).read_text().split("MOTION")
    step, *rows = motion.split("Time:")[1].strip().splitlines()
    columns = iter(np.array([row.split() for row in rows], float).T)
    world, stack = {}, [np.eye(4)]
    pattern = r"(?:ROOT|JOINT|End) (.+?)\s*\{\s*OFFSET(.*)(?:\s*CHANNELS\s+\d(.*))?|\}"
    for match in re.finditer(pattern, skeleton):
        if match[0] == "}":
            stack.pop()
            continue
        move = np.tile(np.float64(match[2].split()), (len(rows), 1))
        turn = about("X", np.zeros(len(rows)))
        for channel in (match[3] or "").split():
            if channel.endswith("position"):
                move[:, "XYZ".index(channel[0])] = next(columns)
            else:
                turn = turn @ about(channel[0], next(columns))
        stack.append(stack[-1] @ affine(turn, move))
        world[match[1]] = stack[-1]
    return world, np.arange(len(rows)) / round(1 / float(step))


def write_bvh(path, bones, motion, order="ZXY", frames=31, newline="\n"):
    """Write bones given as {name: (parent, place)}, at 30 frames a second.

    `motion` has the values of the channels that are not 0, under keys like ("Hips", "Xposition").
    """
    lines, columns = ["HIERARCHY"], []

    def visit(name):
        parent, place = bones[name]
        offset = np.subtract(place, bones[parent][1] if parent else place)
        channels = [axis + "position" for axis in "XYZ" if not parent]
        channels += [axis + "rotation" for axis in order]
        lines.extend([f"{'JOINT' if parent else 'ROOT'} {name}", "{"])
        lines.append("OFFSET " + " ".join(map(str, offset)))
        lines.append(f"CHANNELS {len(channels)} " + " ".join(channels))
        columns.extend(np.broadcast_to(motion.get((name, each), 0), frames) for each in channels)
        children = [other for other in bones if bones[other][0] == name]
        for child in children:
            visit(child)
        if not children:
            lines.extend(["End Site", "{", "OFFSET " + " ".join(map(str, offset / 5)), "}"])
        lines.append("}")

    visit(next(iter(bones)))
    lines += ["MOTION", f"Frames: {frames}", "Frame Time: 0.033333"]
    lines += [" ".join(f"{value:.6g}" for value in row) for row in np.transpose(columns)]
    Path(path).write_bytes(newline.join([*lines, ""]).encode())
    return path


def human_bones(model):
    """Return the names of the bones that the program takes for a humanoid's, by their roles."""
    bones = json.loads(run("inspect", model, "--json").stdout)["bones"]
    return {bone["human"]: bone["name"] for bone in bones if "human" in bone}


def limb_vectors(world, names):
    """Return the long bones of the limbs as (limb, time, axis). `names` is by role."""
    return np.array([(world[names[end]] - world[names[top]])[:, :3, 3] for top, end in LIMBS])


def degrees_between(a, b):
    return np.degrees(np.arctan2(np.linalg.norm(np.cross(a, b), axis=-1), np.sum(a * b, axis=-1)))


def roles(legs, arms, sides, form="{side}{bone}"):
    """Return the names of the limbs' bones by role, from three for a leg and three for an arm."""
    kinds = "UpperLeg LowerLeg Foot UpperArm LowerArm Hand".split()
    return {
        role + kind: form.format(side=side, bone=bone)
        for role, side in zip(("left", "right"), sides)
        for kind, bone in zip(kinds, f"{legs} {arms}".split())
    }
