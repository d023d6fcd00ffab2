"""inspect and preview."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from harness import DANCER, ROOT, refusal, run
from model import Model
from PIL import Image

GREEN, YELLOW, BLUE, PURPLE, BONE = (
    (41, 173, 84),
    (255, 224, 51),
    (33, 92, 230),
    (158, 51, 191),
    (230, 64, 26),
)
SPEC = """
maps.upper = { bones = ["Spine"] }
[[cloth]]
mesh = "Cape"
max_distance = { map = "upper", range = [0.4, 0] }
collision_sphere_radius = inf
"""


def pixels_of(path):
    return np.array(Image.open(path).convert("RGB"), float)


def places_of(pixels, colour):
    """Return the rows and columns that have a colour, in any light."""
    unit = pixels / np.linalg.norm(pixels, axis=2, keepdims=True)
    return np.nonzero(unit @ colour / np.linalg.norm(colour) > 0.997)


def test_inspect_describes_the_file():
    report = json.loads(run("inspect", Model().save(), "--json", "--metres-per-unit", 2).stdout)
    (mesh,) = report["meshes"]
    assert (mesh["name"], mesh["vertices"], mesh["triangles"], mesh["skinned"]) == (
        "Cape",
        6,
        4,
        True,
    )
    assert mesh["bounds"] == {"min": [0, 0, 0], "max": [2, 2, 0]}
    assert report["bones"][1] == {
        "name": "Spine",
        "parent": "Hips",
        "depth": 1,
        "position": [0, 1, 0],
    }
    assert report["clips"] == [{"name": "Sway", "duration": 1}]
    assert [each["cloth"] for each in report["likely_garments"]] == ["Cape"]


def test_inspect_finds_levels_and_a_garment_by_its_shape():
    model = Model().without_cape()
    model.add_sheet("Escape_LOD1", 2)
    model.add_sheet("Escape_LOD0", 4)
    report = json.loads(run("inspect", model.save(), "--json").stdout)
    assert report["lods"] == [{"levels": ["Escape_LOD0", "Escape_LOD1"], "declared": False}]
    assert [each["reason"] for each in report["likely_garments"]] == ["it hangs, with a free hem"]


@pytest.mark.parametrize(
    "where, expected",
    [
        ([], (6, 0, 0.2, 0.4)),
        (["--where", "upper"], (4, 0, 0.1, 0.2)),
        (["--where", "{ vertices = [4] }"], (1, 0.4, 0.4, 0.4)),
    ],
)
def test_inspect_sums_up_maps_and_coefficients(where, expected):
    Path("a.toml").write_text(SPEC)
    report = json.loads(run("inspect", Model().save(), "-s", "a.toml", "--json", *where).stdout)
    assert [each["name"] for each in report["maps"]] == ["upper"]
    coefficients = {each["name"]: each["meshes"][0] for each in report["coefficients"]}
    figures = [coefficients["max_distance"][key] for key in ("vertices", "min", "mean", "max")]
    assert figures == pytest.approx(expected)
    assert coefficients["collision_sphere_radius"]["max"] == "inf"


def test_inspect_as_text():
    Path("a.toml").write_text(SPEC)
    model = Model()
    model.clip["name"] = "Sw\x1b[2Jay"
    text = run("inspect", model.save(), "-s", "a.toml").stdout
    assert re.search(r"\n  Hips .*\n    Spine +\[0, 0.5, 0\]", text)
    assert re.search(r"max_distance +Cape +6 +0 +0.2 +0.4", text)
    assert "\x1b" not in text


def test_a_map_runs_from_green_through_yellow_to_blue():
    Path("a.toml").write_text(SPEC)
    run("preview", Model().save(), "-s", "a.toml", "--show", "max_distance", "-o", "a.png")
    column = pixels_of("a.png")[44:520, 250]
    (cape,) = np.nonzero(np.ptp(column, axis=1) > 30)
    unit = column / np.linalg.norm(column, axis=1, keepdims=True)
    rows = [(unit @ colour).argmax() for colour in (GREEN, YELLOW, BLUE)]
    assert rows == pytest.approx([cape[0], cape.mean(), cape[-1]], abs=15)
    run("preview", "model.gltf", "-s", "a.toml", "--show", "collision_sphere_radius", "-o", "a.png")
    assert len(places_of(pixels_of("a.png"), PURPLE)[0]) > 100_000


def test_a_bone_mask_marks_its_bones_in_the_skeleton():
    heights = []
    for bone in ("neck", "shin_l"):
        run("preview", DANCER, "--bones", bone, "-o", "a.png")
        heights.append(places_of(pixels_of("a.png")[:520], BONE)[0].mean())
    assert heights[0] < 200 and heights[1] > 400


def test_bake_draws_what_preview_does():
    options = (DANCER, "--cloth", "Skirt", "--clip", "Twirl", "--start", 0.9, "--end", 1)
    run("bake", *options, "-o", "out.pc2", "--preview", "a.png", "--threads", 1)
    run("preview", *options, "-o", "b.png")
    assert Path("a.png").read_bytes() == Path("b.png").read_bytes()
    # Four frames fill half of the sheet, and the skirt has its texture's red.
    columns = places_of(pixels_of("a.png"), (232, 86, 72))[1]
    assert set(columns // 240) == {0, 1, 2, 3}


def test_an_animation_has_a_picture_for_each_frame():
    run("preview", Model().save(), "--fps", 4, "-o", "a.apng")
    with Image.open("a.apng") as animation:
        assert (animation.n_frames, animation.info["duration"]) == (5, 250)
        first = np.array(animation)
        animation.seek(4)
        assert (np.array(animation) != first).mean() > 0.05


SKIRT_RED = (232, 86, 72)
TWIRL = (DANCER, "--cloth", "Skirt", "--clip", "Twirl", "--end", 1.5)


def drawn(*options):
    run("preview", *options, "-o", "a.png")
    return pixels_of("a.png")[44:]


def covered(pixels):
    """Return which pixels are darker than the background and the shadow on the ground."""
    return pixels.max(axis=2) < pixels[0, 0].max() - 60


def test_a_view_turns_the_character():
    # The cape is a flat square that faces the front, so its width goes by the view's cosine.
    model = Model()
    model.json["materials"] = [{"pbrMetallicRoughness": {"baseColorFactor": [0.2, 0, 0, 1]}}]
    model.primitive["material"] = 0
    shapes = {}
    for view in ("front", "back", 60):
        rows, columns = np.nonzero(covered(drawn(model.save(), "--frame", 0, "--view", view)))
        shapes[view] = np.ptp(columns) / np.ptp(rows[columns == int(columns.mean())])
    assert list(shapes.values()) == pytest.approx([1, 1, 0.5], abs=0.04)


def test_focus_fills_the_picture_with_the_garment():
    whole, node, cloth = (
        len(places_of(drawn(*TWIRL, "--frame", 0, *focus), SKIRT_RED)[0])
        for focus in ([], ["--focus", "Skirt"], ["--focus", "cloth"])
    )
    assert node > 1.5 * whole and cloth > 1.5 * whole


def test_compare_sets_plain_skinning_beside_the_cloth():
    push = ("--set", "cloth.external_acceleration=[30,0,0]")
    pixels = drawn(*TWIRL, *push, "--frame", 0, "--view", "front", "--compare")
    plain, cloth = (places_of(half, SKIRT_RED)[1] for half in np.hsplit(pixels, 2))
    assert cloth.mean() > plain.mean() + 0.05 * np.ptp(plain)


def test_the_worst_frame_is_one_in_which_the_cloth_is_distorted():
    Path("a.toml").write_text(
        '[[cloth]]\nmesh = "Skirt"\nenabled = false\nmax_distance = inf\n'
        "[[cloth.fade]]\nat = 0.4\nenabled = true\nover = 0"
    )
    options = (DANCER, "-s", "a.toml", "--clip", "Walk", "--fps", 2, "--end", 0.5)
    assert (drawn(*options, "--frame", "worst") == drawn(*options, "--frame", 1)).all()


def test_a_wireframe_only_darkens_edges():
    options = (Model().save(), "--frame", 0, "--view", "front")
    change = (drawn(*options, "--wireframe") - drawn(*options)).sum(axis=2)
    assert change.max() <= 0 and 0.003 < (change < -100).mean() < 0.05


def test_the_view_follows_a_fall():
    heights = []
    for depth in (0, 20):
        model = Model()
        model.animate(0, "translation", [0, 1], [[0, 0, 0], [0, -depth, 0]])
        first_cell = drawn(model.save(), "--view", "front")[:-30, :240]
        heights.append(np.ptp(np.nonzero(abs(first_cell - first_cell[0, 0]).max(axis=2) > 30)[0]))
    assert heights[1] == pytest.approx(heights[0], rel=0.2)


def test_a_wrong_picture():
    assert "has no frame 99" in refusal(2, "preview", Model().save(), "--frame", 99, "-o", "a.png")
    assert '".png", ".apng", ".html"' in refusal(2, "preview", Model().save(), "-o", "a.jpg")
    assert "no map or coefficient" in refusal(
        2, "preview", "model.gltf", "--show", "x", "-o", "a.png"
    )


@pytest.mark.parametrize("index", [1, 2])
def test_a_recipe_for_the_sample_bakes_without_a_warning(index):
    Path("a.toml").write_text(
        re.findall(r"```toml\n(.*?)```", (ROOT / "docs/recipes.md").read_text(), re.S)[index]
    )
    assert (
        "warning" not in run("bake", DANCER, "-s", "a.toml", "--clip", "Walk", "-o", "a.pc2").stderr
    )
