"""Writes small, valid inputs for each fuzz target into the folder that is named."""

import json
import os
import re
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
from fbx_model import Fbx, cape_rig, layer_element
from glb_file import Glb
from harness import PROGRAM, ROOT, run
from model import POSITIONS, Model
from person import BONES
from skeletons import write_bvh


def gltf_seeds():
    model = Model()
    model.add_sheet("Cape_LOD1", 2, shown=False, COLOR_0=lambda x, y: np.c_[x, y, y])
    model.nodes[2]["extensions"] = {"MSFT_lod": {"ids": [3]}}
    model.primitive["targets"] = [{"POSITION": model.add(POSITIONS)}]
    model.animate(2, "weights", [0, 1], [0, 1])
    model.animate(0, "translation", [0, 1], np.ones((6, 3)), "CUBICSPLINE")
    model.save("plain.gltf")
    subprocess.run(["gltfpack", "-i", "plain.gltf", "-o", "packed.glb", "-cc"], check=True)
    packed = Glb("packed.glb")
    uri = Model.data_uri(packed.binary)
    packed.json["buffers"][0]["uri"] = uri
    Path("packed.gltf").write_text(json.dumps(packed.json))

    pointer = {"KHR_animation_pointer": {"pointer": "/nodes/2/weights/0"}}
    model.clip["channels"][1]["target"] = {"path": "pointer", "extensions": pointer}
    model.nodes[0]["extensions"] = {"KHR_node_visibility": {"visible": False}}
    model.attributes["COLOR_0"] = model.add(np.zeros((6, 4), "u1"), normalized=True)
    views = model.json["bufferViews"]
    # Six elements of four bytes, in a stream of version 1 whose deltas are all 0.
    packing = {**views[model.add_view(b"\xa1\x00" + bytes(4 + 24))], "filter": "COLOR"}
    packing.update(mode="ATTRIBUTES", count=6, byteStride=4)
    views[-2]["extensions"] = {"KHR_meshopt_compression": packing}
    model.save("newer.gltf")


def fbx_seeds():
    uvs = layer_element("UV", "ByControlPoint", UV=np.float64(POSITIONS[:, :2]))
    materials = layer_element("Material", "ByPolygon", "IndexToDirect", Materials=np.int32([0, 0]))
    rig = cape_rig(Fbx(), layers=[uvs, materials])
    rig.fbx.blend_shape(
        rig.geometry, "Puff", [{0: [0, 0, 1]}, {1: [0, 0, 2]}], FullWeights=[50, 99]
    )
    group = rig.fbx.model("Levels", "LodGroup", Lcl_Scaling=[1, 2, 3])
    for name in ("Fine", "Coarse"):
        level = rig.fbx.model(name, "Mesh", group, InheritType=2, GeometricScaling=[2, 1, 1])
        rig.fbx.connect(rig.geometry, level)
    rig.fbx.curves(rig.layer, group, "Lcl Scaling", [0, 1], X=[1, 2], flags=Fbx.CURVED)
    for form in Fbx.FORMS:
        rig.fbx.save(f"{form}.fbx", form)


def bvh_seeds():
    motion = {("Hips", "Yposition"): 0.95, ("ArmL", "Zrotation"): [0, 80, 81]}
    write_bvh("person.bvh", BONES, motion, frames=3)
    write_bvh("two.bvh", dict(list(BONES.items())[:2]), {}, "XYZ", 1, "\r\n")


def obj_seeds():
    points = "v 0 0 0\nv 1 0 0 1 0 1\nv 0.2 0.2 0\nv 0 1 0\nvt 0 1\nvn 0 0 1\n"
    Path("plain.obj").write_text(points + "f 1 2 3 4\n")
    faces = "o A\nusemtl B\nf -1/1/1 1//1 \\\n 2/-1\no C # D\ng E\nf 1 2 4\n"
    Path("parts.obj").write_text("mtllib a.mtl b.mtl\n" + points + faces)


def spec_seeds():
    pages = [*ROOT.glob("docs/*.md"), ROOT / "README.md"]
    texts = [
        each for page in pages for each in re.findall(r"(?s)```toml\n(.*?)```", page.read_text())
    ]
    for number, text in enumerate([*texts, (ROOT / "data/dancer.toml").read_text()]):
        Path(f"{number}.toml").write_text(text)


def csv_seeds():
    Path("plain.csv").write_text('node,primitive,vertex,value\nCape,0,0,0.5\n"A, ""b""",0,1,inf\n')
    Path("sheet.csv").write_text("sep=;\r\nValue;Node;Vertex;Primitive\r\n50,5 %;'=Cape;1,0;0\r\n")


def abc_seeds():
    if PROGRAM.exists():
        run("bake", Model().save(), "--fps", 2, "-o", "plain.abc")


def pc2_seeds():
    header = struct.pack("<12siiffi", b"POINTCACHE2", 1, 3, 0, 1, 2)
    Path("plain.pc2").write_bytes(header + POSITIONS.tobytes())


if __name__ == "__main__":
    corpus = Path(sys.argv[1]).resolve()
    models = (bvh_seeds, fbx_seeds, gltf_seeds, obj_seeds)
    for write in (*models, abc_seeds, csv_seeds, pc2_seeds, spec_seeds):
        folder = corpus / write.__name__.removesuffix("_seeds")
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
        write()
