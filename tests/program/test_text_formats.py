"""OBJ and BVH files as tools write them, and as they get damaged."""

import json
from pathlib import Path

import numpy as np
import pytest
from glb_file import Glb
from harness import bake_positions, refusal, run, validator_errors
from person import BONES, dressed
from PIL import Image
from skeletons import write_bvh

POINTS = np.array([[0, 0, 0], [1, 0, 0], [9, 9, 9], [1, 1, 0], [0, 1, 0]])
VERTICES = "".join(f"v {x} {y} {z}\n" for x, y, z in POINTS)
SQUARE = VERTICES + "f 1 2 4 5\n"


def baked(text, *options):
    Path("it.obj").write_bytes(text if isinstance(text, bytes) else text.encode())
    result = run("bake", "it.obj", "-o", "out.glb", "--strict", *options)
    assert validator_errors("out.glb") == 0
    return Glb("out.glb"), result.stderr


def face_vectors(file, primitive):
    points = file.read(primitive["attributes"]["POSITION"])
    a, b, c = points[file.read(primitive["indices"]).reshape(-1, 3)].transpose(1, 0, 2)
    return np.cross(b - a, c - a) / 2


@pytest.mark.parametrize(
    "text",
    [
        SQUARE,
        SQUARE.replace("\n", "\r\n"),
        SQUARE.replace("\n", "\r"),
        "\ufeff# A comment\n" + SQUARE.replace(" ", " \t").replace("\n", " # and one\n\n").strip(),
        VERTICES + "f -5 -4 -2 -1\n",
        VERTICES + "f 1 2 \\\n 4 5\n",
        "f 1 2 4 5\n" + VERTICES,
        VERTICES + "vn 0 0 1\nvn -nan(ind) nan nan\nf 1//1 2//1 4//2 5//-2\n",
        VERTICES + "vt 0 0 0\nvt 0.5\nf 5/1 1/1 2/2\nf 2/1 4/2 5/2\n",
        VERTICES + "g front left\ns 1\nf 1 2 4\ng\ns off\nusemtl (null)\nf 1 4 5\nl 1 2\np 3\n",
        "mtllib gone.mtl\n" + VERTICES + "usemtl Silk\nf 1 2 4 5\n",
        SQUARE.replace("v 1 0 0", "v +1.0e+00 -.0 0. 1"),
        SQUARE.replace("v 1 0 0", "v 1 0 0 0.5 0.5 1"),
    ],
)
def test_an_obj_keeps_its_vertices_in_order_however_it_is_written(text):
    file, _ = baked(text)
    faces = np.vstack([face_vectors(file, each) for each in file.json["meshes"][0]["primitives"]])
    np.testing.assert_allclose(faces, [[0, 0, 0.5]] * 2)
    normals = file.read(file.primitive("it")["attributes"]["NORMAL"])
    np.testing.assert_allclose(normals[:3], [[0, 0, 1]] * 3)
    assert (bake_positions("it.obj")[0] == POINTS).all()


@pytest.mark.parametrize("seed", range(5))
def test_a_concave_polygon_is_covered_exactly(seed):
    random = np.random.default_rng(seed)
    angles = np.linspace(0, 2 * np.pi, random.integers(4, 30), endpoint=False)
    x, y = random.uniform(0.1, 1, len(angles)) * [np.cos(angles), np.sin(angles)]
    text = "".join(f"v {a} {b} 0\n" for a, b in zip(x, y))
    file, _ = baked(text + "f " + " ".join(str(i + 1) for i in range(len(x))))
    areas = face_vectors(file, file.primitive("it"))[:, 2]
    assert areas.min() > 0
    assert areas.sum() == pytest.approx((x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2, rel=1e-5)


def test_each_object_is_a_node_with_its_own_vertices():
    baked(b"o \xc4rmel links\n" + SQUARE.encode() + b"o B\nv 2 0 0\nv 2 1 0\nf 2 6 7\n")
    meshes = json.loads(run("inspect", "it.obj", "--json").stdout)["meshes"]
    assert {each["name"]: each["control_points"] for each in meshes} == {"Ärmel links": 5, "B": 3}


def test_materials_and_textures_come_along_and_are_never_overwritten():
    Path("textures").mkdir()
    Image.new("RGB", (2, 2), "red").save("textures/red silk.png")
    Path("my look.mtl").write_text(
        "newmtl Silk\r\nmap_Kd C:\\Users\\me\\red silk.png\r\nnewmtl Lace\nKd 0 0.5 1\nd 0.25\n"
    )
    faces = "vt 0 0.25\nusemtl Silk\nf 1/1 2/1 4/1\nusemtl Lace\nf 1 4 5\n"
    file, _ = baked("mtllib my look.mtl\n" + VERTICES + faces)
    silk, lace = file.json["materials"]
    assert silk["name"] == "Silk"
    assert silk["pbrMetallicRoughness"]["baseColorTexture"] == {"index": 0}
    assert lace["pbrMetallicRoughness"]["baseColorFactor"] == [0, 0.5, 1, 0.25]
    image = Path("textures/red silk.png")
    assert file.view(file.json["images"][0]["bufferView"]) == image.read_bytes()
    assert (file.read(file.primitive("it")["attributes"]["TEXCOORD_0"]) == [0, 0.75]).all()
    refusal(2, "bake", "it.obj", "-o", "out.pc2", "--preview", image)
    refusal(2, "bake", "it.obj", "-o", "out.pc2", "--report", "my look.mtl")


def test_a_missing_library_is_only_a_note():
    assert '"gone.mtl" is missing' in baked("mtllib gone.mtl\n" + SQUARE)[1]


@pytest.mark.parametrize(
    "line",
    ["v 1 2", "v 1 2,5 3", "v 1 nan 3", "v 1e99 0 0", "f 1 2", "f 1 2 6", "f 0 1 2", "f 1 2 -6"]
    + ["f 1/1 2/1 4/1", "f 1//2 2//2 4//2", "f 1 2 x", "f 1 2 99999999999", "\0\0\0", "0.5 0.25"],
)
def test_a_damaged_obj_is_refused_with_its_line(line):
    Path("it.obj").write_text(f"{SQUARE}{line}\nf 1 2 4\n")
    message = refusal(3, "bake", dressed().save(), "--garment", "it.obj", "-o", "out.pc2")
    assert message.startswith("error: it.obj: line 7: ")


def bvh_text():
    motion = {("Hips", "Yposition"): 0.95, ("ArmL", "Zrotation"): np.arange(31)}
    return Path(write_bvh("take.bvh", BONES, motion)).read_text()


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: "\ufeff\n" + text.replace(" ", "\t").replace("\n", " \n\n"),
        lambda text: text.replace("\n{", " {").replace("End Site", "End site"),
        lambda text: text.replace("rotation", "ROTATION").rstrip(),
    ],
)
def test_a_bvh_plays_the_same_however_it_is_written(change):
    text, options = bvh_text(), (dressed().save(), "--anim", "take.bvh", "--strict")
    expected = bake_positions(*options)
    Path("take.bvh").write_bytes(change(text).encode())
    assert len(expected) == 31 and (bake_positions(*options) == expected).all()


@pytest.mark.parametrize(
    "old, new",
    [
        ("HIERARCHY", "HIERARCH"),
        ("OFFSET 0.0 0.0 0.0", "OFFSET 0.0 x 0.0"),
        ("Xposition", "Wposition"),
        ("CHANNELS 6", "CHANNELS 60"),
        ("JOINT Neck", "JOIN Neck"),
        ("Frames: 31", "Frames: -1"),
        ("0.033333", "0"),
        (" 17 ", " nan "),
        (" 17 ", " "),
    ],
)
def test_a_damaged_bvh_is_refused_with_its_line(old, new):
    text = bvh_text()
    line = text[: text.index(old)].count("\n") + 1
    Path("take.bvh").write_text(text.replace(old, new, 1))
    message = refusal(3, "bake", dressed().save(), "--anim", "take.bvh", "-o", "out.pc2")
    assert message.startswith(f"error: take.bvh: line {line}: ")


@pytest.mark.parametrize("lines", [1, 9, 60, -20, -1])
def test_a_bvh_that_is_cut_off_is_refused(lines):
    Path("take.bvh").write_text("\n".join(bvh_text().splitlines()[:lines]))
    assert "cut off" in refusal(3, "bake", dressed().save(), "--anim", "take.bvh", "-o", "out.pc2")
