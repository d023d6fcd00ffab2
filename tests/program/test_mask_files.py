"""Masks as they are written, and as they come back from other programs."""

import csv
import json
from pathlib import Path

import numpy as np
import pytest
from glb_file import Glb
from harness import DANCER, map_values, play, read_csv, refusal, run
from model import POSITIONS, Model
from PIL import Image

TABLE = "node,primitive,vertex,value\n" + "".join(
    f"Cape,0,{vertex},{value}\n" for vertex, value in enumerate([1, 1, 0.5, 0.5, 0, 0])
)
HEADER, *ROWS = TABLE.splitlines(keepends=True)


@pytest.mark.parametrize(
    "name, tolerance", [("a.csv", 0), ("a.json", 0), ("a.glb", 0), ("a.gltf", 0), ("a.PNG", 0.002)]
)
def test_every_format_reads_back(name, tolerance):
    log = run(
        "mask", DANCER, "--bones", "thigh_l", "--node", "Skirt", "-o", name, "-o", "b.csv"
    ).stderr
    assert "warning" not in log
    expected = read_csv("b.csv")["Skirt"]
    assert expected.max() > 0.1
    np.testing.assert_allclose(
        map_values(DANCER, f'file = "{name}"')["Skirt"], expected, rtol=0, atol=tolerance
    )


def test_the_layout_of_csv_and_json():
    run("mask", Model().save(), "--bones", "Spine", "-o", "a.csv", "-o", "a.json")
    assert Path("a.csv").read_text() == TABLE
    assert json.loads(Path("a.json").read_text()) == {
        "version": 1,
        "meshes": [{"node": "Cape", "primitives": [{"values": [1, 1, 0.5, 0.5, 0, 0]}]}],
    }


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.glb"])
def test_infinity_reads_back(name):
    expected = map_values(Model().save(), 'bones = "Spine", range = [0, inf]', "-o", name)["Cape"]
    assert (
        map_values("model.gltf", f'file = "{name}"')["Cape"].tolist()
        == expected.tolist()
        == [np.inf] * 4 + [0] * 2
    )


@pytest.mark.parametrize(
    "text, encoding",
    [
        (TABLE.replace("\n", "\r\n"), "utf-8-sig"),
        (TABLE.replace("\n", "\r"), "utf-8"),
        (TABLE.replace(",", "\t"), "utf-16"),
        ("sep=;\nGröße\n" + TABLE.replace(",", ";").replace(".", ","), "cp1252"),
        (TABLE.replace("0.5", '"0,5"'), "utf-8"),
        (TABLE.replace("0.5", "50%").replace(",0,", ", 0.0 ,"), "utf-8"),
        (TABLE.upper(), "utf-8"),
        ('"A title, with\na break",,,\n,,,\n' + TABLE.replace("\n", "\n,,,\n\n"), "utf-8"),
        (HEADER + "".join(reversed(ROWS)), "utf-8"),
        (
            "".join(",".join(["note", *reversed(row.split(","))]) + "\n" for row in TABLE.split()),
            "utf-8",
        ),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_a_table_as_a_spreadsheet_saves_it(text, encoding):
    Path("a.csv").write_text(text, encoding, newline="")
    assert map_values(Model().save(), 'file = "a.csv"')["Cape"].tolist() == [1, 1, 0.5, 0.5, 0, 0]


@pytest.mark.parametrize(
    "text, expected",
    [
        ("", "no header row"),
        (HEADER, "no rows"),
        (TABLE.replace("0.5", "0,5"), "a.csv:4: the row has more cells"),
        (TABLE.replace("0.5", ""), 'a.csv:4: the value must be a number, not ""'),
        (TABLE.replace("0.5", "#N/A"), "#N/A"),
        (TABLE + "Cape,0,1.000,1", "no separators"),
        (TABLE + "Cape,0,1.2E+03,1", "whole number"),
        (TABLE + "Cape,0E+00,1.1980E+03,1", "vertex 1198 of primitive 0"),
        (TABLE + "Cape,0,6,1", "a.csv:8: vertex 6 of primitive 0"),
        (TABLE + "Cape,0,0,0.3", "listed before with another value"),
        (TABLE + "Cape,0", "2 cell(s)"),
    ],
)
def test_a_table_that_cannot_be_read(text, expected):
    Path("a.csv").write_text(text)
    assert expected in refusal(
        3, "mask", Model().save(), "--set", "maps.it.file=a.csv", "--map", "it", "-o", "b.csv"
    )


def test_missing_and_unknown_rows_are_warnings():
    Path("a.csv").write_text(HEADER + ROWS[0] + "Cap,0,1,1")
    log = run(
        "mask", Model().save(), "--set", "maps.it.file=a.csv", "--map", "it", "-o", "b.csv"
    ).stderr
    assert "1 of the 6 vertices" in log and '"Cap" are not used' in log


@pytest.mark.parametrize(
    "name, cell",
    [
        ("=1+1", "'=1+1"),
        ("@A", "'@A"),
        ("007", "'007"),
        ("'=x", "''=x"),
        ("'tis", "'tis"),
        ("1H_Sword", "1H_Sword"),
        ('a,"b";\nü ', 'a,"b";\nü '),
    ],
)
def test_a_name_stays_text_and_reads_back(name, cell):
    model = Model()
    model.nodes[2]["name"] = name
    run("mask", model.save(), "--bones", "Spine", "-o", "a.csv", "-o", "a.json")
    with open("a.csv", newline="", encoding="utf-8") as file:
        assert list(csv.reader(file))[1][0] == cell
    for mask in ("a.csv", "a.json"):
        assert (map_values("model.gltf", f'file = "{mask}"')[cell] == POSITIONS[:, 1]).all()


@pytest.mark.parametrize("name", ["a.csv", "a.json", "a.glb"])
def test_nodes_of_one_name_and_one_mesh_keep_their_own_values(name):
    model = Model()
    model.nodes.append({"name": "Cape", "mesh": 0})
    model.nodes[1]["children"] = [3]
    run("mask", model.save(), "--bones", "Spine", "-o", name)
    assert (
        map_values("model.gltf", f'file = "{name}"')["Cape"].tolist()
        == [1, 1, 0.5, 0.5, 0, 0] + [1] * 6
    )


@pytest.mark.parametrize("attribute", ["_PIN", "COLOR_0"])
def test_a_gltf_gains_the_attribute_and_is_otherwise_the_same(attribute):
    run("mask", DANCER, "--bones", "chest", "--attribute", attribute, "-o", "a.glb", "-o", "a.csv")
    play("validate", "a.glb")
    source, out = Glb(DANCER), Glb("a.glb")
    painted = out.read(out.primitive("Cape")["attributes"][attribute])
    assert (painted == np.float32(read_csv("a.csv")["Cape"])[:, None]).all()
    for primitive in (each for mesh in out.json["meshes"] for each in mesh["primitives"]):
        del primitive["attributes"][attribute]
    for key in ("accessors", "bufferViews"):
        del out.json[key][len(source.json[key]) :]
    assert {**out.json, "buffers": None} == {**source.json, "buffers": None}
    assert out.binary.startswith(source.binary)


def test_images_are_still_found_from_another_folder():
    model = Model()
    model.json["images"] = [{"uri": "a%20b.png"}]
    Path("out").mkdir()
    run("mask", model.save(), "--bones", "Spine", "-o", "out/a.glb")
    assert Glb("out/a.glb").json["images"] == [{"uri": "../a%20b.png"}]


def test_a_png_has_16_bits_and_padded_islands():
    model = Model()
    model.attributes["TEXCOORD_0"] = model.add(POSITIONS[:, :2] / 2 + 0.25)
    run("mask", model.save(), "--bones", "Spine", "--size", 200, "-o", "a.png")
    assert Path("a.png").read_bytes()[24:26] == bytes([16, 0])
    pixels = np.array(Image.open("a.png")) / 65535
    np.testing.assert_allclose(pixels[50:150, 100], (np.arange(100) + 0.5) / 100, atol=2e-5)
    assert (pixels[150:165, 100] == 1).all() and (pixels[100, 35:165] == pixels[100, 100]).all()


def test_overlapping_uvs_are_a_warning_only_where_they_disagree():
    model = Model()
    model.attributes["TEXCOORD_0"] = model.add(abs(POSITIONS[:, :2] - np.float32([0, 0.5])))
    assert "overlap" in run("mask", model.save(), "--bones", "Spine", "-o", "a.png").stderr
    assert "warning" not in run("mask", "model.gltf", "--bones", "Hips", "-o", "a.png").stderr


@pytest.mark.parametrize(
    "options, expected",
    [
        ("-o a.csv", "--bones A,B"),
        ("-o a.txt --bones Hips", '".csv", ".json", ".png"'),
        ("-o a.png --bones Hips", "needs UVs"),
        ("-o a.glb --bones Hips --attribute pin", "starts with _"),
        ("-o a.glb --bones Hips --attribute COLOR_1", "no COLOR_0"),
        ("-o a.csv --bones Hips --expand-leaf -1", "--expand-leaf: must be"),
        ("-o a.csv --cloth Cape --map loose", 'did you mean "looseness"?'),
        ("-o old.csv --set maps.it.file=old.csv --map it", "is an input"),
    ],
)
def test_a_wrong_mask_command(options, expected):
    Path("old.csv").write_text(TABLE)
    assert expected in refusal(2, "mask", Model().save(), *options.split())


@pytest.mark.parametrize("scale, shift", [(1, 1), (1, -1), (1.002, -0.001)])
def test_uvs_at_the_border_of_any_tile_read_back(scale, shift):
    model = Model()
    model.attributes["TEXCOORD_0"] = model.add(np.float32(POSITIONS[:, :2] * scale + shift))
    run("mask", model.save(), "--bones", "Spine", "-o", "a.png")
    values = map_values("model.gltf", 'file = "a.png"')["Cape"]
    np.testing.assert_allclose(values, POSITIONS[:, 1], atol=0.003)


def test_a_mask_for_one_mesh_is_not_taken_for_another():
    run("mask", DANCER, "--bones", "spine", "--node", "Body", "-o", "a.glb")
    options = ("--cloth", "Skirt", "--set", 'cloth.max_distance={file="a.glb"}', "--clip", "Walk")
    assert 'for mesh "Skirt"' in refusal(2, "bake", DANCER, *options, "-o", "a.pc2")
