"""Alembic, and what it shares with USD: polygons, UVs, units and the first frame."""

import io
import re
from pathlib import Path

import numpy as np
import pytest
from alembic_file import Alembic, at_corners
from fbx_model import Fbx, cape_rig
from harness import DANCER, distances, map_values, read_pc2, refusal, run
from model import POSITIONS, Model
from PIL import Image

SHEET = """o Sheet
v 0 0 0
v 1 0 0
v 1 1 0
v 0 1 0
v 2 0 0
v 2.5 0.5 0
v 2 1 0
v 9 9 9
vt 0 0
vt 1 0
vt 1 0.75
vt 0.25 1
usemtl Silk
f 1/1 2/2 3/3 4/4
usemtl Lace
f 2/1 5/2 6/2 7/3 3/4
usemtl Silk
f 4/1 3/2 7/3
"""


def baked(model, *options):
    run("bake", model, "-o", "out.abc", "-o", "out.pc2", *options)
    return Alembic("out.abc")


def usd_numbers(name):
    line = re.search(rf"\[\] {re.escape(name)} = \[(.*?)\]", Path("out.usda").read_text())[1]
    return np.array(re.findall(r"[-+.e\d]+", line), float)


def sheet():
    Path("sheet.obj").write_text(SHEET)
    return "sheet.obj"


def test_its_points_are_those_of_the_point_cache_and_its_bounds_hold_them():
    file = baked(DANCER, "--cloth", "Cape", "--clip", "Walk", "--end", 0.3, "--verify")
    points = read_pc2("out.pc2")
    assert (file.points() == points).all() and (file.step, file.start) == (1 / 30, 0)
    boxes = [(file.top.properties[".childBnds"], points)]
    boxes += [(file.mesh(name)[".selfBnds"], file.mesh(name)["P"]) for name in file.top]
    for box, own in boxes:
        assert (box[:, 0] == np.c_[own.min(axis=1), own.max(axis=1)]).all()
    assert file.top["Cape"].metadata["schema"] == "AbcGeom_Xform_v3"
    assert "0.0000 mm" in run("diff", "out.abc", "out.pc2").stdout
    run("bake", DANCER, "--clip", "Walk", "--end", 0.3, "-o", "plain.abc")
    assert '"Cape"' in run("diff", "out.abc", "plain.abc", status=1).stdout


@pytest.mark.parametrize("mirror", [1, -1])
def test_faces_run_clockwise_against_their_normals(mirror):
    model = Model()
    del model.nodes[2]["skin"], model.attributes["JOINTS_0"], model.attributes["WEIGHTS_0"]
    model.nodes[2]["scale"] = [mirror, 1, 1]
    file = baked(model.save())
    a, b, c = file.points()[0][np.array(file.faces("Cape")).T]
    assert (np.cross(b - a, c - a)[:, 2] < 0).all()
    assert (at_corners(file.mesh("Cape")["N"]) == [0, 0, 1]).all()


def test_velocities_are_in_units_a_second():
    model = Model()
    times = np.linspace(0, 1, 31)
    model.clip.update(channels=[], samplers=[])
    model.animate(0, "translation", times, np.outer(times**2, [0, 0, 3]))
    speeds = baked(model.save(), "--output-units", "cm").mesh("Cape")[".velocities"][:, 0, 2]
    np.testing.assert_allclose(speeds[1:-1], 600 * times[1:-1], atol=0.01)
    np.testing.assert_allclose(speeds[[0, -1]], [10, 590], atol=0.01)


def test_an_obj_keeps_its_points_polygons_uvs_and_materials():
    file = baked(sheet(), "-o", "out.usda", "--keep-polygons")
    faces = [[0, 1, 2, 3], [1, 4, 5, 6, 2], [3, 2, 6]]
    assert file.faces("Sheet") == [each[::-1] for each in faces]
    assert file.points().shape == (1, 8, 3)
    assert file.face_sets("Sheet") == {"Silk": [0, 2], "Lace": [1]}
    uvs = at_corners(file.mesh("Sheet")["uv"])
    assert uvs[:4].tolist() == [[0.25, 1], [1, 0.75], [1, 0], [0, 0]]
    assert usd_numbers("faceVertexIndices").tolist() == sum(faces, [])
    assert usd_numbers("faceVertexCounts").tolist() == [4, 5, 3]
    run("bake", "sheet.obj", "-o", "out.usda")
    assert usd_numbers("faceVertexCounts").tolist() == [3] * 6


def test_an_fbx_keeps_its_quads():
    file = baked(cape_rig(Fbx()).fbx.save("cape.fbx"), "--verify")
    assert {len(each) for each in file.faces("Cape")} == {4}
    assert (file.points() == read_pc2("out.pc2")).all()


def test_units_and_the_first_frame_apply_to_alembic_and_usd_alone():
    options = ("--output-units", "cm", "--first-frame", 1001, "--fps", 25, "-o", "out.usda")
    file = baked(Model().save(), *options, "--verify")
    assert distances(file.points(), 100 * read_pc2("out.pc2")).max() < 1e-4
    assert (file.start, file.step) == pytest.approx((1001 / 25, 1 / 25))
    text = Path("out.usda").read_text()
    assert all(f"{each}\n" in text for each in ("Unit = 0.01", "Code = 1001", "Code = 1026"))
    assert "1001: [(0,100,0)" in text


def test_names_stay_text_and_stay_apart():
    model = Model()
    for name in ("a/b", "a_b", "Ünï; x=1", "Cape"):
        model.add_sheet(name, 1)
    assert set(baked(model.save()).top) == {"Cape", "Cape_2", "a_b", "a_b_2", "Ünï; x=1"}


def test_what_stands_still_is_stored_once_and_the_bytes_do_not_depend_on_threads():
    run("bake", sheet(), "--duration", 0, "-o", "short.abc")
    run("bake", "sheet.obj", "--duration", 10, "-o", "long.abc")
    assert Path("long.abc").stat().st_size == Path("short.abc").stat().st_size
    for threads in (1, 2):
        options = ("--cloth", "Skirt", "--clip", "Walk", "--end", 0.2, "--threads", threads)
        run("bake", DANCER, *options, "-o", f"{threads}.abc")
    assert Path("1.abc").read_bytes() == Path("2.abc").read_bytes()


def test_a_damaged_file_is_refused_and_never_crashes_diff():
    baked(Model().save(), "--fps", 2)
    whole = Path("out.abc").read_bytes()
    Path("bad.abc").write_bytes(whole[:-9])
    assert "bad.abc: it is cut short" in refusal(3, "diff", "bad.abc", "out.abc")
    random = np.random.default_rng(1)
    for _ in range(40):
        damaged = np.frombuffer(whole, "u1").copy()
        damaged[random.integers(8, len(whole), 12)] = random.integers(0, 256, 12)
        Path("bad.abc").write_bytes(damaged.tobytes())
        assert run("diff", "bad.abc", "out.abc", status=None).returncode in (0, 1, 3)


def textured(uvs, transform, **accessor):
    """Return the cape with a texture that grows brighter along U."""
    model, image = Model(), io.BytesIO()
    Image.fromarray(np.uint8(np.tile(np.arange(256), (4, 1)))).save(image, "png")
    Path("ramp.png").write_bytes(image.getvalue())
    model.attributes["TEXCOORD_0"] = model.add(uvs, **accessor)
    reference = {"index": 0, "extensions": {"KHR_texture_transform": transform}}
    model.primitive["material"] = 0
    model.json.update(
        materials=[{"name": "Silk", "pbrMetallicRoughness": {"baseColorTexture": reference}}],
        textures=[{"source": 0}],
        images=[{"uri": model.data_uri(image.getvalue())}],
    )
    return model


UVS = 0.25 + POSITIONS[:, :2] / 2


def test_quantised_uvs_are_scaled_back_in_caches_and_in_texture_maps():
    model = textured(np.uint16(UVS * 4096), {"scale": [16, 16]}, normalized=True).save()
    mesh = baked(model, "-o", "out.usda").mesh("Cape")
    for found in (mesh["uv"][".vals"][0], usd_numbers("primvars:st").reshape(-1, 2)):
        np.testing.assert_allclose(found, UVS * [1, -1] + [0, 1], atol=1e-4)
    for source in ('texture = "ramp.png"', 'model_texture = "Silk"'):
        np.testing.assert_allclose(map_values(model, source)["Cape"], UVS[:, 0], atol=0.005)


def test_a_material_s_own_transform_moves_its_texture_but_not_a_painted_mask():
    model = textured(UVS, {"rotation": np.pi / 2, "scale": [1, 0.5], "offset": [0, 1]}).save()
    turned = np.c_[0.5 * UVS[:, 1], 1 - UVS[:, 0]]
    found = baked(model).mesh("Cape")["uv"][".vals"][0]
    np.testing.assert_allclose(found, turned * [1, -1] + [0, 1], atol=1e-6)
    for source, uvs in (('texture = "ramp.png"', UVS), ('model_texture = "Silk"', turned)):
        np.testing.assert_allclose(map_values(model, source)["Cape"], uvs[:, 0], atol=0.005)


def test_usd_has_its_textures_beside_it_and_they_do_not_count_as_its_size():
    model = textured(UVS, {}).save()
    run("bake", model, "-o", "out.usda")
    text = Path("out.usda").read_text()
    assert "material:binding = </Character/Materials/Silk>" in text
    (name,) = re.findall("@(.*)@", text)
    assert Path(name).read_bytes() == Path("ramp.png").read_bytes()
    run("bake", model, "-o", "out.usda", "--set", f"check.max_bytes={len(text)}", "--strict")


def test_a_missing_texture_does_not_stop_a_strict_bake_of_usd():
    model = textured(UVS, {})
    model.json["images"][0]["uri"] = "gone.png"
    assert "gone.png" in run("bake", model.save(), "-o", "out.usda", "--strict").stderr
    assert "@" not in Path("out.usda").read_text()
