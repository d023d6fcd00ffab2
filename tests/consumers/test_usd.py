"""OpenUSD's own reader and checker take what is written."""

import json
import os
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import DANCER, ROOT, distances, read_pc2, run
from test_formats import NAMES, oddly_named

PROGRAMS = Path(os.environ.get("USD_PREFIX", "")) / "bin"
FBX = ROOT.parent / "shared/fbx/maya_kenney_character_7700_binary.fbx"
IN_USD = """
import json
from pxr import Usd, UsdGeom
stage = Usd.Stage.Open("out.usda")
meshes = [UsdGeom.Mesh(each) for each in stage.Traverse() if each.IsA(UsdGeom.Mesh)]
codes = meshes[0].GetPointsAttr().GetTimeSamples()
for mesh in meshes:
    corners, counts = mesh.GetFaceVertexIndicesAttr().Get(), mesh.GetFaceVertexCountsAttr().Get()
    for code in codes:
        points = mesh.GetPointsAttr().Get(code)
        assert mesh.GetExtentAttr().Get(code) == UsdGeom.Mesh.ComputeExtent(points)
        assert UsdGeom.Mesh.ValidateTopology(corners, counts, len(points))[0]
        for each in UsdGeom.PrimvarsAPI(mesh).GetPrimvarsWithValues():
            wanted = len(corners if each.GetInterpolation() == "faceVarying" else points)
            assert len(each.ComputeFlattened(code)) == wanted
frames = [[tuple(p) for each in meshes for p in each.GetPointsAttr().Get(code)] for code in codes]
print(json.dumps([[each.GetPrim().GetDisplayName() for each in meshes], frames]))
"""

pytestmark = pytest.mark.skipif("USD_PREFIX" not in os.environ, reason="USD_PREFIX is not set")


def assert_read(*arguments, tolerance=0):
    """Return the meshes' names."""
    run("bake", *arguments, "--tolerance", tolerance, "-o", "out.usda", "-o", "exact.pc2")
    subprocess.run([PROGRAMS / "usdchecker", "--strict", "out.usda"], check=True)
    names, frames = json.loads(subprocess.check_output([PROGRAMS / "python", "-c", IN_USD]))
    assert distances(np.array(frames), read_pc2("exact.pc2")).max() <= tolerance
    return names


@pytest.mark.parametrize("tolerance", [0, 0.001])
def test_the_sample(tolerance):
    assert_read(DANCER, "--cloth", "Skirt", "--clip", "Walk", tolerance=tolerance)


@pytest.mark.skipif(not FBX.exists(), reason="../shared/fbx is absent")
def test_an_fbx_keeps_its_control_points():
    assert_read(FBX, "--clip", json.loads(FBX.with_suffix(".truth.json").read_text())["clip"])


def test_names():
    assert set(assert_read(oddly_named())) == set(NAMES)


def test_each_face_has_its_material_and_its_textures_are_found():
    assert_read(DANCER, "--clip", "Walk", "--end", 0)
    script = """
from pxr import Usd, UsdShade
stage = Usd.Stage.Open("out.usda")
skirt = stage.GetPrimAtPath("/Character/Skirt")
surface = UsdShade.MaterialBindingAPI(skirt).ComputeBoundMaterial()[0].ComputeSurfaceSource()[0]
texture = UsdShade.Shader(surface.GetInput("diffuseColor").GetConnectedSource()[0])
print(texture.GetInput("file").Get().resolvedPath)
"""
    found = subprocess.check_output([PROGRAMS / "python", "-c", script], text=True)
    assert Path(found.strip()).read_bytes().startswith(b"\x89PNG")
