"""Writes small, valid inputs for each fuzz target into the folder that is named."""

import json
import os
import re
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
from fbx_model import Fbx, cape_rig
from harness import ROOT, Glb
from model import POSITIONS, Model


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


def fbx_seeds():
    rig = cape_rig(Fbx())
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


def pc2_seeds():
    header = struct.pack("<12siiffi", b"POINTCACHE2", 1, 3, 0, 1, 2)
    Path("plain.pc2").write_bytes(header + POSITIONS.tobytes())


if __name__ == "__main__":
    corpus = Path(sys.argv[1]).resolve()
    for write in (csv_seeds, fbx_seeds, gltf_seeds, pc2_seeds, spec_seeds):
        folder = corpus / write.__name__.removesuffix("_seeds")
        folder.mkdir(parents=True, exist_ok=True)
        os.chdir(folder)
        write()
