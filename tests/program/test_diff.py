"""diff: bakes of every kind against each other."""

import re
from pathlib import Path

import numpy as np
import pytest
from harness import DANCER, distances, read_pc2, refusal, run
from PIL import Image

BAKE = ("bake", DANCER, "--cloth", "Cape", "--set", "cloth.quality=draft", "--preroll", 0.2)
WALK = (*BAKE, "--clip", "Walk")


@pytest.mark.parametrize("fps", [30, 17.3])
@pytest.mark.parametrize(
    "name, packing",
    [
        ("b.mdd", ()),
        ("b.gltf", ()),
        ("b.glb", ("--max-targets", 7)),
        ("b.glb", ("--keep-skin",)),
        ("b.glb", ("--meshopt",)),
        ("b.glb", ("--tolerance", "3mm", "--meshopt", "--max-targets", 9)),
    ],
)
def test_one_bake_is_the_same_in_every_form(name, packing, fps):
    run(*WALK, "--fps", fps, "-o", "a.pc2", "-o", "a.glb")
    run(*WALK, "--fps", fps, "-o", name, *packing)
    tolerance = packing[:2] if "3mm" in packing else ()
    for pair in (("a.pc2", name), (name, "a.glb")):
        run("diff", *pair, "--clip", "Walk", *tolerance)
        if tolerance:
            run("diff", *pair, "--tolerance", "0.3mm", status=1)


@pytest.mark.parametrize("names", [("a.pc2", "b.pc2"), ("a.pc2", "b.glb"), ("a.glb", "b.glb")])
def test_it_says_where_two_bakes_differ_most_and_draws_it(names):
    run(*WALK, "--node", "Cape", "-o", "a.pc2", "-o", "a.glb")
    run(*WALK, "--node", "Cape", "--set", "cloth.damping=0.5", "-o", "b.pc2", "-o", "b.glb")
    gaps = distances(read_pc2("a.pc2"), read_pc2("b.pc2"))
    text = run("diff", *names, "--tolerance", 0.99 * gaps.max(), "-o", "d.png", status=1).stdout
    gap, frame, vertex = re.search(r"([\d.]+) mm in frame (\d+), at vertex (\d+)", text).groups()
    assert float(gap) == pytest.approx(1000 * gaps.max(), abs=0.01)
    assert gaps[int(frame), int(vertex)] == pytest.approx(gaps.max(), abs=1e-5)
    assert ('of mesh "Cape"' in text) == ("b.glb" in names)
    red, green, blue = np.asarray(Image.open("d.png").convert("RGB"), int)[:-70].T
    assert (green > red + 50).sum() > 100 and (blue > red + 50).sum() > 10
    run("diff", *names, "--tolerance", 1.01 * gaps.max())


def test_other_clips_frames_or_points_are_a_difference():
    run(*BAKE, "--clip", "*", "-o", "all.glb")
    run(*WALK, "-o", "walk.glb", "-o", "walk.pc2")
    run(*WALK, "--end", 0.5, "-o", "short.pc2")
    run(*WALK, "--node", "Cape", "-o", "cape.glb")
    assert 'only all.glb has clip "Twirl"' in run("diff", "walk.glb", "all.glb", status=1).stderr
    assert "has 16 frames" in run("diff", "short.pc2", "walk.pc2", status=1).stderr
    run("diff", "cape.glb", "walk.pc2", status=1)
    run("diff", "short.pc2", "walk.glb", status=1)
    assert "--clip NAME" in refusal(2, "diff", "all.glb", "walk.pc2")
    run("diff", "all.glb", "walk.pc2", "--clip", "Walk")


def test_damage_is_named_and_no_number_is_a_difference():
    run("bake", DANCER, "--clip", "Walk", "-o", "a.pc2")
    data = Path("a.pc2").read_bytes()
    Path("cut.pc2").write_bytes(data[:-5])
    Path("nan.pc2").write_bytes(data[:-4] + np.float32("nan").tobytes())
    assert refusal(3, "diff", "a.pc2", "cut.pc2").startswith("error: cut.pc2: ")
    assert "extension" in refusal(2, "diff", "a.pc2", "a.usda")
    result = run("diff", "nan.pc2", "a.pc2", "--tolerance", 9, "-o", "d.png", status=1)
    assert "inf mm" in result.stdout


def test_a_stray_vertex_is_seen_though_the_order_of_vertices_differs():
    run(*WALK, "-o", "a.pc2", "-o", "a.glb", "--meshopt")
    points = read_pc2("a.pc2").copy()
    points[:, 50, 1] += 5
    Path("spike.pc2").write_bytes(Path("a.pc2").read_bytes()[:32] + points.tobytes())
    run("diff", "a.glb", "spike.pc2", "--tolerance", 3, status=1)


def test_a_kept_skin_without_cloth_plays_at_the_other_bakes_rate():
    run("bake", DANCER, "--clip", "Walk", "--fps", 12, "-o", "a.glb")
    run("bake", DANCER, "--clip", "Walk", "--fps", 12, "--keep-skin", "-o", "b.glb")
    run("diff", "a.glb", "b.glb", "--clip", "Walk")
