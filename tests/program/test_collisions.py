"""Cloth against limbs, floors, other garments and itself."""

import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from figure import (
    LEG_LENGTH,
    LEG_RADIUS,
    LOOSE,
    NO_SPHERES,
    THIGHS,
    Figure,
    bake_cloth,
    cloth_table,
    crossing_pairs,
    joined,
    lattice,
    mean_offset,
    skirt,
    strains,
)
from glb_file import Glb
from harness import DANCER, ROOT, bake_positions, refusal, run
from PIL import Image

LEFT_LEG = '[[collider]]\ncapsule = { from = "Left", to_offset = [0, -0.6, 0], radius = 0.06 }'


def depth_in_legs(frames, angles, legs=(0, 1)):
    """Return how deep the deepest point is in each frame, by the legs' own formula."""
    depths = []
    for leg in legs:
        turned = angles * (1, -1)[leg]
        axis = -np.c_[0 * turned, np.cos(turned), np.sin(turned)][:, None]
        arms = frames - THIGHS[leg]
        along = np.clip((arms * axis).sum(axis=2, keepdims=True), 0, LEG_LENGTH)
        depths.append(LEG_RADIUS - np.linalg.norm(arms - along * axis, axis=2).min(axis=1))
    return np.max(depths, axis=0)


def runner(**cut):
    figure = Figure(2)
    angles = np.radians(45) * np.sin(2 * np.pi * 1.5 * figure.times)
    points, triangles = skirt(**cut)
    share = 0.15 * (1 - points[:, 1:2]) / 0.48
    left = np.clip(0.5 + points[:, :1] / 0.3, 0, 1)
    weights = np.c_[1 - share, share * left, share * (1 - left)]
    return figure.stride(angles).wear("Skirt", points, triangles, weights).save(), angles


@pytest.mark.parametrize("collide", ["capsules", "body"])
@pytest.mark.parametrize("is_automatic", [False, True])
def test_running_thighs_stay_inside_a_skirt(collide, is_automatic):
    model, angles = runner()

    def bake(choice):
        if not is_automatic:
            return bake_cloth(model, LOOSE, NO_SPHERES, f'collide = "{choice}"')[0]
        options = ("--node", "Skirt", "--fps", 60, "--set", f"cloth.collide={choice}")
        return bake_positions(model, "--cloth", "Skirt", *options)

    without, cloth, skin = bake("none"), bake(collide), bake_cloth(model)[1]
    assert depth_in_legs(without, angles).max() > 0.03
    assert depth_in_legs(cloth, angles).max() < 0.002
    assert mean_offset(cloth, skin) > 0.8 * mean_offset(without, skin)


@pytest.mark.parametrize("collide", ["capsules", "body"])
@pytest.mark.parametrize("spheres", ["", NO_SPHERES])
def test_they_stay_inside_one_too_narrow_for_the_stride(collide, spheres):
    model, angles = runner(hem=0.24)
    cloth, _ = bake_cloth(model, LOOSE, spheres, f'collide = "{collide}"')
    assert depth_in_legs(cloth, angles).max() < 0.002


@pytest.mark.parametrize("collide", ["capsules", "body"])
def test_a_limb_does_not_slip_between_the_vertices_of_a_coarse_mesh(collide):
    model, angles = runner(columns=10, rows=5)
    cloth, _ = bake_cloth(model, LOOSE, NO_SPHERES, f'collide = "{collide}"')
    triangles = skirt(columns=10, rows=5)[1]
    middles = cloth[:, triangles[triangles.min(axis=1) >= 10]].mean(axis=2)
    assert depth_in_legs(middles, angles).max() < 0.005


def test_a_fast_kick_does_not_tunnel():
    figure = Figure(0.5)
    # 20 m/s at the knee.
    angles = -np.clip((figure.times - 0.1) * 33, 0, 1.1)
    model = figure.stride(angles).wear("Skirt", *skirt()).save()
    cloth, _ = bake_cloth(model, LOOSE.replace("0.6", "2"), NO_SPHERES, LEFT_LEG)
    points, triangles = skirt()
    bone = np.array(
        [THIGHS[0], THIGHS[0] + [0, -np.cos(1.1), np.sin(1.1)], THIGHS[0] + [1e-4, 0, 0]]
    )
    assert len(crossing_pairs(*joined((points, triangles), (bone, np.array([[0, 1, 2]]))))) > 0
    pairs = crossing_pairs(*joined((cloth[-1], triangles), (bone, np.array([[0, 1, 2]]))))
    assert (pairs < len(triangles)).all()
    assert depth_in_legs(cloth, angles, [0])[-10:].max() < 0.002


@pytest.mark.parametrize("preroll", [0, 1])
def test_cloth_that_starts_inside_a_capsule_eases_out(preroll):
    figure = Figure(1)
    model = figure.turn(np.pi / 2 + 0 * figure.times).wear("Skirt", *skirt()).save()
    # The skirt's radius at this height is 0.27.
    ball = '[[collider]]\nsphere = { bone = "Hips", offset = [0, -0.25, 0.2], radius = 0.0864 }'
    lines = (LOOSE, NO_SPHERES, "use_gravity = false", ball)
    cloth, skin = bake_cloth(model, *lines, options=("--preroll", preroll))
    depths = [
        0.0864 - np.linalg.norm(each - [0.2, 0.7, 0], axis=-1).min() for each in (skin, cloth[-1])
    ]
    assert depths[0] == pytest.approx(0.02, abs=0.002) and depths[1] < 0
    assert np.linalg.norm(np.diff(cloth, axis=0), axis=2).max() * 60 < 0.6


def test_cloth_that_is_pinned_inside_a_capsule_does_not_fight_it():
    model = Figure(2).stride(np.zeros(121)).wear("Skirt", *skirt()).save()
    ball = '[[collider]]\nsphere = { bone = "Hips", offset = [0, 0.05, 0], radius = 0.21 }'
    free, held = (
        bake_cloth(model, LOOSE, NO_SPHERES, each, options=("--preroll", 1))[0][-30:]
        for each in ("", ball)
    )
    assert mean_offset(held[1:], held[:-1]) < 1.5 * mean_offset(free[1:], free[:-1])
    assert np.abs(strains(held, skirt()[1], skirt()[0])).mean() < 0.01


@pytest.mark.parametrize("friction", [0, 0.2, 0.8])
def test_a_floor_holds_cloth_by_coulombs_law(friction):
    x, z = np.meshgrid(np.linspace(0, 0.3, 11), np.linspace(0, 0.3, 11))
    model = (
        Figure(1).stride(np.zeros(61)).wear("Rug", *lattice(np.dstack([x, 0 * x + 0.11, z]))).save()
    )
    lines = ("max_distance = inf", NO_SPHERES, "damping = 0", "external_acceleration = [4, 0, 0]")
    floor = f"[[collider]]\nplane = {{ height = 0.1 }}\nthickness = 0.01\nfriction = {friction}"
    cloth, skin = bake_cloth(model, *lines, floor, mesh="Rug", options=("--preroll", 0))
    slide = (cloth - skin)[-1].mean(axis=0)
    np.testing.assert_allclose(slide, [max(4 - 9.81 * friction, 0) / 2, 0, 0], atol=0.03)
    assert cloth[:, :, 1].min() > 0.109


@pytest.mark.parametrize("order", [1, -1])
def test_a_cape_stays_over_a_skirt(order):
    under, over = skirt(), skirt(20, 16, 0.2, 0.42, 0.6, arc=2)
    model = Figure(2).sway().wear("Skirt", *under).wear("Cape", *over).save()

    def crossings(line):
        held = "follow = 0.3"
        tables = [
            cloth_table("Skirt", LOOSE, line, held),
            cloth_table("Cape", LOOSE, NO_SPHERES, line),
        ]
        Path("spec.toml").write_text("".join(tables[::order]))
        frames = bake_positions(model, "-s", "spec.toml", "--node", "Cape", "--node", "Skirt")
        alone = bake_positions(model, "-s", "spec.toml", "--node", "Cape")
        assert (frames[:, : len(over[0])] == alone).all()
        pairs = np.vstack([crossing_pairs(each, joined(over, under)[1]) for each in frames[::5]])
        return ((pairs < len(over[1])).sum(axis=1) == 1).sum()

    assert crossings("") > 100 and crossings('collide = "capsules"') == 0


@pytest.mark.lengthy
def test_an_overskirt_stays_down():
    under, over = skirt(60, 24), skirt(60, 24, 0.175, 0.34)
    figure = Figure(3).wear("Skirt", *under).wear("Over", *over)
    model = figure.turn(np.pi * (1 - np.cos(np.pi * np.minimum(figure.times, 1)))).save()
    frames = bake_positions(model, "--cloth", "Skirt", "--cloth", "Over", "--node", "Over")
    assert frames[-1, -60:, 1].mean() < 0.54
    assert mean_offset(frames[-1], frames[-2]) < 0.003


@pytest.mark.lengthy
def test_self_collision_on_the_benchmark_skirt():
    make = [
        sys.executable,
        ROOT / "tests/bench/make_skirt.py",
        "--vertices",
        "10000",
        "--irregular",
    ]
    subprocess.run([*make, "-o", "skirt.glb"], check=True, capture_output=True)
    glb = Glb("skirt.glb")
    options = ("skirt.glb", "--node", "Skirt", "--fps", 10)
    skin = bake_positions(*options)
    _, first, point_of = np.unique(skin[0], axis=0, return_index=True, return_inverse=True)
    triangles = first[point_of.ravel()][glb.read(glb.primitive("Skirt")["indices"]).reshape(-1, 3)]
    counts, offsets = [], []
    for choice in ("false", "true"):
        spec = ("-s", ROOT / "tests/bench/skirt.toml", "--set", f"cloth.self_collision={choice}")
        cloth = bake_positions(*options, *spec)
        counts.append(sum(len(crossing_pairs(each, triangles)) for each in cloth[::2]))
        offsets.append(mean_offset(cloth, skin))
    assert counts[0] > 200 and counts[1] <= counts[0] / 20
    assert offsets[1] > 0.8 * offsets[0]


def test_the_bytes_are_the_same_with_everything_on():
    model = (
        Figure(0.25)
        .sway()
        .wear("Skirt", *skirt(128, 40))
        .wear("Cape", *skirt(20, 16, 0.2, 0.4, arc=2))
    )
    lines = (LOOSE, NO_SPHERES, "self_collision = true", "follow = 0.02", 'quality = "draft"')
    Path("spec.toml").write_text(
        "wind = { velocity = [3, 0, 1], gusts = 0.5 }\nbake.preroll = 0.1\n"
        + cloth_table("Skirt", *lines, 'collide = "body"')
        + cloth_table("Cape", *lines, 'collide = "capsules"', "resolution = 0.02")
    )
    choices = [("--threads", 1), ("--threads", 7), ("--simd", "portable")]
    first, *others = (bake_positions(model.save(), "-s", "spec.toml", *each) for each in choices)
    assert all((first == each).all() for each in others)


def test_init_writes_the_capsules_out_for_editing():
    model, angles = runner()
    spec = run("init", model, "--cloth", "Skirt", "--colliders").stdout
    capsules = [line for line in spec.splitlines() if '"Left"' in line or '"Right"' in line]
    assert len(capsules) == 2 and all(
        each.endswith("radius = [0.06, 0.06] }") or "0.059" in each for each in capsules
    )
    Path("spec.toml").write_text(spec)
    options = (model, "--node", "Skirt", "--fps", 60)
    assert depth_in_legs(bake_positions(*options, "-s", "spec.toml"), angles, [0, 1]).max() < 0.002
    Path("spec.toml").write_text(spec[: spec.rindex("[[collider]]")])
    cloth = bake_positions(*options, "-s", "spec.toml")
    assert depth_in_legs(cloth, angles, [0]).max() < 0.002 < depth_in_legs(cloth, angles, [1]).max()


def test_preview_draws_the_colliders():
    def blue_pixels(*options):
        run(
            "preview",
            DANCER,
            "--cloth",
            "Cape",
            "--clip",
            "Walk",
            "--end",
            0.1,
            "-o",
            "a.png",
            *options,
        )
        pixels = np.asarray(Image.open("a.png"), int)
        return (pixels[..., 2] > pixels[..., 0] + 40).sum()

    assert blue_pixels("--colliders") > 2 * blue_pixels()


@pytest.mark.parametrize(
    "table, words",
    [
        (
            'capsule = { from = "Lift", to = "Hips", radius = 0.1 }',
            'spec.toml:3.*did you mean "Left"',
        ),
        ('capsule = { from = "Left", radius = 0.1 }', "to"),
        ('sphere = { bone = "Left", radius = 0 }', "radius"),
        ("friction = 0.1", "one capsule, sphere or plane"),
        ("plane = { normal = [0, 0, 0] }", "normal"),
        ('plane = {}\ncloth = "Skort"', '"Skirt"'),
    ],
)
def test_a_wrong_collider_is_named(table, words):
    Path("spec.toml").write_text(cloth_table("Skirt") + "[[collider]]\n" + table)
    assert re.search(words, refusal(2, "bake", runner()[0], "-s", "spec.toml", "-o", "out.pc2"))
