"""What an FBX's meshes carry: control points, colours, materials, textures and levels."""

import io
import json
import os
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from fbx_model import QUADS, Fbx, cape_rig, layer_element
from glb_file import Glb
from harness import bake_positions, map_values, play, read_csv, refusal, run
from model import POSITIONS
from PIL import Image

CORNERS = np.ravel(QUADS)
UVS = layer_element("UV", "ByPolygonVertex", UV=np.float64(POSITIONS[CORNERS, :2]))
TWO_MATERIALS = layer_element("Material", "ByPolygon", "IndexToDirect", Materials=np.int32([1, 0]))


def colours(index, name, greys):
    rgba = np.float64([[grey, grey, grey, 1] for grey in greys])
    return layer_element("Color", "ByPolygonVertex", index=index, Name=name, Colors=rgba)


def picture(kind="PNG"):
    file = io.BytesIO()
    Image.new("RGB", (2, 2), (10, 200, 30)).save(file, kind)
    return file.getvalue()


def two_part_cape(*layers):
    rig = cape_rig(Fbx(), layers=[TWO_MATERIALS, *layers])
    rig.fbx.material(rig.cape, "Hem", (1, 0, 0))
    rig.fbx.material(rig.cape, "Collar", (0, 0, 1))
    return rig.fbx.save()


def test_caches_tables_and_lists_count_control_points():
    model = two_part_cape()
    np.testing.assert_allclose(bake_positions(model)[0], POSITIONS, atol=1e-6)
    run("mask", model, "--bones", "Spine", "-o", "mask.csv", "-o", "mask.json")
    rows = [f"Cape,0,{point},{y:g}" for point, y in enumerate(POSITIONS[:, 1])]
    assert Path("mask.csv").read_text().splitlines()[1:] == rows
    for table in ("mask.csv", "mask.json"):
        assert (map_values(model, f'file = "{table}"')["Cape"] == POSITIONS[:, 1]).all()
    assert map_values(model, "vertices = [1, 2]")["Cape"].tolist() == [0, 1, 1, 0, 0, 0]
    assert map_values(model, 'material = "Hem"')["Cape"].tolist() == [0, 0, 1, 1, 1, 1]


def test_cloth_on_one_material_leaves_the_other_on_the_skin():
    model = two_part_cape()
    Path("spec.toml").write_text(
        '[[cloth]]\nmesh = "Cape"\nmaterials = ["Hem"]\nexternal_acceleration = [0, 0, 20]'
    )
    offsets = bake_positions(model, "-s", "spec.toml") - bake_positions(model)
    assert (offsets[:, :4] == 0).all() and np.abs(offsets[:, 4:]).max() > 1e-3


def test_colour_sets_go_by_name_and_are_as_painted():
    paint = POSITIONS[:, 1]
    model = two_part_cape(colours(0, "stiff", [1] * 8), colours(1, "pin", paint[CORNERS]))
    for source in ('"pin"', '"COLOR_1"', '"pin", color_space = "srgb"'):
        assert (map_values(model, f"attribute = {source}")["Cape"] == paint).all()
    linear = map_values(model, 'attribute = "pin", color_space = "linear"')["Cape"]
    np.testing.assert_allclose(linear, [1, 1, 0.21404, 0.21404, 0, 0], atol=1e-5)
    run("bake", model, "-o", "out.glb")
    out = Glb("out.glb")
    stored = out.read(out.primitive("Cape")["attributes"]["COLOR_1"])[:, 0]
    np.testing.assert_allclose(np.unique(stored), [0, 0.21404], atol=1e-5)


def test_materials_and_uvs_reach_the_gltf():
    run("bake", two_part_cape(UVS), "-o", "out.glb")
    play("validate", "out.glb")
    out = Glb("out.glb")
    looks = {}
    for primitive in out.json["meshes"][0]["primitives"]:
        positions, uvs = (
            out.read(primitive["attributes"][key]) for key in ("POSITION", "TEXCOORD_0")
        )
        np.testing.assert_allclose(uvs, positions[:, :2] * [1, -1] + [0, 1], atol=1e-6)
        material = out.json["materials"][primitive["material"]]
        colour = material["pbrMetallicRoughness"]["baseColorFactor"]
        looks[material["name"]] = (round(positions[:, 1].mean() * 4), len(positions), colour)
    assert looks == {"Hem": (1, 4, [1, 0, 0, 1]), "Collar": (3, 4, [0, 0, 1, 1])}


@pytest.mark.parametrize(
    "written, place, form",
    [
        ("a.png", None, "binary"),
        ("a.png", None, "ascii"),
        ("a.tga", None, "binary"),
        ("maps\\a b.png", "maps/a b.png", "ascii"),
        ("C:\\Users\\Work\\Tartan.PNG", "tartan.png", "binary"),
        ("/elsewhere/é.tga", "model.fbm/é.tga", "binary"),
        ("..\\..\\a.png", "Textures/a.png", "binary"),
    ],
)
def test_textures_are_found_and_embedded(written, place, form):
    data = picture("TGA" if written.endswith("tga") else "PNG")
    rig = cape_rig(Fbx(), layers=[UVS, TWO_MATERIALS])
    rig.fbx.material(rig.cape, "Tartan", texture=written, content=None if place else data)
    if place:
        Path(place).parent.mkdir(exist_ok=True)
        Path(place).write_bytes(data)
    model = rig.fbx.save(form=form)
    run("bake", model, "-o", "out.glb", "--strict")
    run("mask", model, "--bones", "Spine", "-o", "mask.glb", "--strict")
    for name in ("out.glb", "mask.glb"):
        play("validate", name)
        out = Glb(name)
        image = Image.open(io.BytesIO(out.view(out.json["images"][0]["bufferView"])))
        assert (image.format, image.getpixel((0, 0))) == ("PNG", (10, 200, 30))


def test_a_missing_texture_warns_only_where_it_is_needed():
    rig = cape_rig(Fbx(), layers=[TWO_MATERIALS])
    rig.fbx.material(rig.cape, "Tartan", texture="gone.png")
    model = rig.fbx.save()
    run("bake", model, "-o", "out.pc2", "--strict")
    assert "gone.png" in run("bake", model, "-o", "out.glb").stderr
    play("validate", "out.glb")


def test_a_texture_beyond_the_allowed_folders_is_refused():
    Path("job").mkdir()
    Path("private.png").write_bytes(picture())
    rig = cape_rig(Fbx(), layers=[UVS, TWO_MATERIALS])
    rig.fbx.material(rig.cape, "Tartan", texture="..\\private.png")
    rig.fbx.save("job/model.fbx")
    assert "--allow-path" in refusal(3, "bake", "model.fbx", "-o", "out.glb", cwd="job")


def test_a_lod_group_is_declared_and_shares_its_maps():
    fbx = Fbx()
    group = fbx.model("Levels", "LodGroup")
    fbx.geometry(
        fbx.model("Near", "Mesh", group), layers=[colours(0, "pin", POSITIONS[CORNERS, 1])]
    )
    fbx.geometry(fbx.model("Far", "Mesh", group), POSITIONS[[0, 1, 4, 5]], [[0, 2, 3, 1]])
    report = json.loads(run("inspect", fbx.save("Levels.FBX"), "--json").stdout)
    assert report["lods"] == [{"levels": ["Near", "Far"], "declared": True}]
    np.testing.assert_allclose(map_values("Levels.FBX", 'attribute = "pin"')["Far"], [1, 1, 0, 0])


def test_bones_without_weights_count_and_names_stay_text():
    rig = cape_rig(Fbx(), prefix='名 "x":')
    rig.fbx.model("Tip", "LimbNode", rig.spine, Lcl_Translation=[0, 0.25, 0])
    for form in Fbx.FORMS:
        bones = json.loads(run("inspect", rig.fbx.save(form=form), "--json").stdout)["bones"]
        places = [(bone["name"], bone["position"][1]) for bone in bones]
        assert places == [('名 "x":Hips', 0), ('名 "x":Spine', 0.5), ("Tip", 0.75)]
    run("mask", "model.fbx", "--bones", "Tip", "--expand-root", 1, "-o", "mask.csv")
    assert (read_csv("mask.csv")["Cape"] == POSITIONS[:, 1]).all()


def test_names_that_are_not_utf_8_stay_apart_and_printable():
    fbx = Fbx()
    for name in ("スカート", "スカーフ"):
        fbx.geometry(fbx.model(os.fsdecode(name.encode("sjis")), "Mesh"))
    meshes = json.loads(run("inspect", fbx.save(), "--json").stdout)["meshes"]
    names = {each["name"] for each in meshes}
    assert len(names) == 2 and all(name.isprintable() for name in names)
    run("bake", "model.fbx", "--node", names.pop(), "-o", "out.pc2")


@pytest.mark.parametrize(
    "mapping, reference, arrays, expected",
    [
        ("ByPolygon", "Direct", {"Normals": [0, 0, 1, 0, 1, 0]}, {(0, 0, 1): 4, (0, 1, 0): 4}),
        ("AllSame", "Direct", {"Normals": [0, 1, 0]}, {(0, 1, 0): 6}),
        (
            "ByVertice",
            "IndexToDirect",
            {"Normals": [1, 0, 0, 0, 1, 0], "NormalsIndex": [0, 1, 1, 1, 1, 99]},
            {(1, 0, 0): 1, (0, 1, 0): 4, (0, 0, 1): 1},
        ),
    ],
)
def test_each_mapping_of_a_layer_element(mapping, reference, arrays, expected):
    arrays = {key: np.array(own, "i4" if "Index" in key else "f8") for key, own in arrays.items()}
    layers = [layer_element("Normal", mapping, reference, **arrays)]
    model = cape_rig(Fbx(), layers=layers).fbx.save()
    run("bake", model, "-o", "out.glb")
    file = Glb("out.glb")
    normals = file.read(file.primitive("Cape")["attributes"]["NORMAL"])
    assert Counter(map(tuple, normals)) == expected


def test_a_large_concave_polygon_is_covered_exactly():
    teeth = [[x + dx, y, 0] for x in range(300) for dx, y in ((0, 1), (0.5, 3))]
    points = np.array([[300, 0, 0], [300, 1, 0], *teeth[::-1], [0, 0, 0]])
    fbx = Fbx()
    fbx.geometry(fbx.model("Comb", "Mesh"), points, [range(len(points))])
    run("bake", fbx.save(), "-o", "out.glb")
    file = Glb("out.glb")
    primitive = file.primitive("Comb")
    corners = file.read(primitive["indices"]).reshape(-1, 3).T
    a, b, c = file.read(primitive["attributes"]["POSITION"])[corners]
    assert np.abs(np.cross(b - a, c - a)[:, 2]).sum() / 2 == pytest.approx(600)
