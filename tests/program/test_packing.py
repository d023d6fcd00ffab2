"""Plain caches of any length, and those packed to a tolerance, as three.js plays them."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from glb_file import Glb
from harness import (
    DANCER,
    assert_every_packing_plays,
    distances,
    make_skirt,
    play,
    played,
    read_pc2,
    refusal,
    run,
)
from model import Model

DANCE = (DANCER, "--cloth", "Skirt", "--cloth", "Cape", "--set", "cloth.quality=draft")
SPEC = """
[[cloth]]
mesh = "Sheet"
quality = "draft"
max_distance = { attribute = "_FREE" }
collision_sphere_radius = 0
"""


def flag(seconds=1, travel=0, clips=("Sway",)):
    """Save a sheet that hangs from its top edge and sways, and return the arguments to bake it."""
    model = Model().without_cape()
    model.add_sheet("Sheet", 6, _FREE=lambda x, y: 0.3 * (1 - y), _ID=lambda x, y: x + 10 * y)
    times = np.linspace(0, seconds, 8 * seconds + 1)
    model.animate(
        0, "translation", times, [[travel * t, 0, 0.1 * np.sin(2 * np.pi * t)] for t in times]
    )
    del model.clip["channels"][0]
    model.json["animations"] = [{**model.clip, "name": name} for name in clips]
    Path("flag.toml").write_text(SPEC)
    return model.save(), "-s", "flag.toml"


def logged_error(log):
    return float(re.search(r"largest error is ([\d.]+) mm", log)[1]) / 1000


def order_of(packed, exact):
    """Return, for each vertex of a reordered bake, which it is in the other; by the first frame."""
    return distances(*np.broadcast_arrays(packed[0][:, None], exact[0][None])).argmin(axis=1)


def assert_within(path, tolerance, *options, exact="exact.pc2"):
    """Return the largest error."""
    play("validate", path)
    play("bounds", path, *options)
    found, wanted = played(path, *options), read_pc2(exact)
    error = distances(found, wanted[:, order_of(found, wanted)]).max()
    assert error <= tolerance
    return error


@pytest.mark.parametrize("frames, copies", [(256, 0), (257, 2), (511, 2), (512, 3)])
def test_past_256_frames_the_meshes_are_cut_into_copies(frames, copies):
    model = Model().save()
    assert "warning" not in run("bake", model, "--fps", frames - 1, "-o", "out.glb").stderr
    out = Glb("out.glb")
    assert out.most_targets() == 256
    assert sum(node["name"].startswith("copy_") for node in out.json["nodes"]) == copies
    assert "0 errors, 0 warnings" in play("validate", "out.glb")
    play("compare", model, "out.glb", "--fps", 2 * (frames - 1), "--tolerance", 1e-5)


def test_a_minute_plays_and_its_weights_grow_only_with_its_length():
    run("bake", *flag(60, travel=6), "-o", "out.glb", "-o", "exact.pc2")
    out = Glb("out.glb")
    assert out.most_targets() == 256
    assert set(out.weights().ravel()) == {0, 1} and len(out.weights()) < 256 * 1810
    assert_within("out.glb", 1e-4)


@pytest.mark.parametrize(
    "options", [(), ("--tolerance", "2mm"), ("--tolerance", "2mm", "--meshopt")]
)
@pytest.mark.parametrize("most", [4, 20, 70])
def test_clips_share_and_span_copies(most, options):
    bake = ("bake", *flag(clips="ABC"), "--clip", "*", "--max-targets", most, *options)
    run(*bake, "-o", "out.glb", "-o", "{clip}.pc2", "--verify")
    assert Glb("out.glb").most_targets() <= most
    for clip in "AC":
        assert_within("out.glb", 2e-3 if options else 1e-6, "--clip", clip, exact=f"{clip}.pc2")


def test_weights_are_sparse_where_a_mesh_may_have_more_targets():
    run("bake", Model().save(), "--fps", 1000, "--engine", "godot", "-o", "out.glb")
    assert Glb("out.glb").most_targets() == 1001
    assert Path("out.glb").stat().st_size < 1001 * 1001
    play("compare", "model.gltf", "out.glb", "--fps", 77)


@pytest.mark.parametrize("meshopt", [(), ("--meshopt",)])
@pytest.mark.parametrize("tolerance, metres", [("0.1mm", 1e-4), ("0.001", 1e-3), ("1 cm", 1e-2)])
def test_the_tolerance_holds_and_the_log_has_the_true_error(tolerance, metres, meshopt):
    bake = ("bake", *flag(3, travel=20), "--fps", 60, "--tolerance", tolerance, *meshopt)
    log = run(*bake, "-o", "out.glb", "-o", "exact.pc2").stderr
    error = assert_within("out.glb", metres, "--fps", 60)
    assert logged_error(log) == pytest.approx(error, abs=2e-5)


def test_the_tolerance_is_metres_whatever_the_units():
    bake = ("bake", *flag(), "--metres-per-unit", 0.1, "--tolerance", "1mm", "--meshopt")
    run(*bake, "-o", "out.glb", "-o", "exact.pc2")
    assert assert_within("out.glb", 0.01) > 0.005


def test_frames_that_interpolation_restores_are_dropped_and_still_meshes_have_no_targets():
    model = Model()
    model.clip["channels"].clear()
    model.animate(0, "translation", [0, 0.5, 1], [[0, 0, 0], [0.4, 0, 0], [0.4, 0.4, 0]])
    model.add_sheet("Wall", 2)
    del model.nodes[-1]["skin"]
    run("bake", model.save(), "--tolerance", "1mm", "-o", "out.glb", "-o", "exact.pc2")
    out = Glb("out.glb")
    assert out.most_targets() == 2 and "targets" not in out.primitive("Wall")
    assert distances(played("out.glb"), read_pc2("exact.pc2")).max() < 1e-6


def test_a_clip_in_which_nothing_moves_keeps_its_length():
    model = Model()
    del model.json["animations"]
    run("bake", model.save(), "--duration", 2, "--tolerance", "1mm", "--meshopt", "-o", "out.glb")
    play("validate", "out.glb")
    assert len(played("out.glb")) == 61


def test_a_basis_is_used_where_it_wins_and_its_weights_stay_from_0_to_1():
    model = Model()
    model.add_sheet("Sheet", 12)
    times = np.linspace(0, 4, 121)
    angles = np.random.default_rng(1).uniform(-0.5, 0.5, len(times))
    model.clip["channels"].clear()
    model.animate(1, "rotation", times, [[np.sin(a), 0, 0, np.cos(a)] for a in angles])
    run("bake", model.save(), "--tolerance", "0.1mm", "-o", "out.glb", "-o", "exact.pc2")
    out = Glb("out.glb")
    assert out.most_targets() <= 4  # A sine, a cosine, their start, and perhaps one for the bounds.
    assert out.weights().min() == 0 and out.weights().max() == 1
    play("bounds", "out.glb")
    play("compare", "model.gltf", "out.glb", "--tolerance", 1e-4, "--normals", 3)


@pytest.mark.parametrize("options", [("1mm",), ("2cm",), ("5mm", "--meshopt")])
def test_seams_stay_shut_within_meshes_and_between_them(options):
    model = Model()
    model.add_sheet("Twin", 4, seed=1)
    model.add_sheet("Sheet", 8)
    run("bake", model.save(), "--tolerance", *options, "-o", "out.glb")
    frames = played("out.glb")
    _, groups = np.unique(frames[0], axis=0, return_inverse=True)
    assert groups.max() + 1 == 81 < len(groups)
    leaders = np.unique(groups, return_index=True)[1]
    assert (frames == frames[:, leaders[groups]]).all()


@pytest.mark.parametrize("travel", [0, 2])
@pytest.mark.parametrize("options", [(), ("--meshopt",), ("--meshopt", "--max-targets", 10)])
def test_loops_stay_closed(travel, options):
    run("bake", *flag(travel=travel), "--loop", "--tolerance", "1cm", *options, "-o", "out.glb")
    frames = played("out.glb")
    assert distances(frames[-1] - [travel, 0, 0], frames[0]).max() < 1e-4


def test_meshopt_alone_loses_nothing_and_attributes_follow_their_vertices():
    model = Model().without_cape()
    model.add_sheet("Sheet", 30, seed=2, _HEIGHT=lambda x, y: y)
    run("bake", model.save(), "--meshopt", "-o", "out.glb", "-o", "exact.pc2")
    assert "EXT_meshopt_compression" in Glb("out.glb").json["extensionsRequired"]
    assert_within("out.glb", 1e-6)
    Path("map.toml").write_text('maps.it = { attribute = "_HEIGHT" }')
    run("mask", "out.glb", "-s", "map.toml", "--map", "it", "-o", "heights.csv")
    heights = np.loadtxt("heights.csv", delimiter=",", skiprows=1, usecols=3)
    np.testing.assert_allclose(heights, played("out.glb")[0, :, 1], atol=1e-6)


def test_the_benchmark_skirt_plays_however_it_is_packed():
    assert_every_packing_plays(*make_skirt(2000), fps=60)


def test_the_benchmark_skirt_packs_into_2_mb_with_its_normals():
    skirt = make_skirt(2000)
    run("bake", *skirt, "--tolerance", "1mm", "--meshopt", "-o", "out.glb", "-o", "exact.pc2")
    assert Path("out.glb").stat().st_size <= 2_000_000
    assert_within("out.glb", 1e-3, "--fps", 60)
    run("bake", *skirt, "--meshopt", "-o", "whole.glb")
    play("compare", "whole.glb", "out.glb", "--fps", 60, "--tolerance", 1e-3, "--normals", 3)


@pytest.mark.parametrize("options", [("--meshopt",), ("--keep-skin", "--max-targets", 12)])
def test_packing_gives_the_same_bytes_for_any_threads(options):
    outputs = set()
    for option in ("--threads=1", "--threads=2", "--simd=portable"):
        run("bake", *flag(), "--tolerance", "2cm", *options, option, "-o", "out.glb")
        outputs.add(Path("out.glb").read_bytes())
    assert len(outputs) == 1


@pytest.mark.parametrize("skin", [(), ("--keep-skin",)])
def test_paint_and_named_attributes_can_be_left_out(skin):
    def attributes(*options):
        run("bake", "model.gltf", "-s", "spec.toml", *skin, *options, "-o", "out.glb")
        play("validate", "out.glb")
        return Glb("out.glb").primitive("Cape")["attributes"]

    model = Model()
    for name, value in (("COLOR_0", 0.25), ("COLOR_1", 0.5), ("_WET", 0.75)):
        model.attributes[name] = model.add(np.full((6, 3), value, "f4"))
    model.attributes["TEXCOORD_0"] = model.add(np.zeros((6, 2), "f4"))
    model.save()
    Path("spec.toml").write_text(
        'cloth = { mesh = "Cape", max_distance = { attribute = "COLOR_0" } }'
    )
    assert {"COLOR_0", "COLOR_1", "_WET"} < set(attributes())
    kept = attributes("--drop-paint")
    assert "COLOR_1" not in kept and "_WET" in kept
    assert Glb("out.glb").read(kept["COLOR_0"])[0, 0] == 0.5
    assert {"COLOR_0", "_WET"}.isdisjoint(attributes("--drop-attribute", "*"))
    for name, words in (("_WT", "_WET"), ("TEXCOORD_0", "UVs always stay")):
        assert words in refusal(2, "bake", "model.gltf", "--drop-attribute", name, "-o", "a.glb")


def test_normals_can_be_left_out():
    run("bake", Model().save(), "--no-normals", "--verify", "-o", "out.glb")
    play("validate", "out.glb")
    assert "NORMAL" not in json.dumps(Glb("out.glb").json)


@pytest.mark.parametrize(
    "options, words",
    [
        (("--tolerance", "1 inch"), '"1mm"'),
        (("--tolerance", "-1mm"), "a length from 0"),
        (("--max-targets", "1"), "from 4"),
        (("--engine", "godott"), '"godot"'),
        (("--engine", "bevy", "--meshopt"), "bevy cannot read"),
        (("--engine", "filament", "--max-targets", "300"), "only 256"),
    ],
)
def test_options_that_cannot_be(options, words):
    assert words in refusal(2, "bake", Model().save(), *options, "-o", "out.glb")


def test_a_glb_past_4_gib_is_refused_before_the_cloth_is_simulated():
    bake = ("bake", *DANCE, "--clip", "Walk", "--duration", 30000, "--preroll", 600, "-o", "a.glb")
    message = refusal(4, *bake)
    assert "4 GiB" in message and "--tolerance" in message
