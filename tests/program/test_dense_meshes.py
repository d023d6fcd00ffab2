"""A dense mesh rides on a sheet that is as fine as its fabric's folds."""

import re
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
    lathe,
    lattice,
    mean_offset,
    normals_of,
    skirt,
    slab,
    strains,
)
from harness import bake_positions, refusal, run

DENSE = skirt(72, 72, arc=2)  # Its cells are 7 mm wide; cotton's bending length is 24 mm.
WIDE = skirt(170, 52)
BRIEF = ("--preroll", 0.1, "--end", 0.5)
EVERY_VERTEX = "resolution = 0"


def dressed(*mesh):
    return Figure().sway().wear("Skirt", *mesh).save()


def particles(model, *lines):
    Path("count.toml").write_text(cloth_table("Skirt", LOOSE, *lines))
    options = ("--end", 0, "--preroll", 0, "-v", "-o", "count.pc2")
    log = run("bake", model, "-s", "count.toml", *options).stderr
    return int(re.search(r"(\d+) free particles", log)[1])


def bake(model, *lines, options=BRIEF):
    return bake_cloth(model, LOOSE, NO_SPHERES, *lines, options=options)


def test_the_sheet_goes_by_the_fabric_and_not_by_the_mesh():
    # Cotton gets edges of 0.42 x 24 mm, and the skirt has 0.79 square metres.
    for mesh in (skirt(300, 92), skirt(420, 130)):
        assert particles(dressed(*mesh)) == pytest.approx(0.79 / 0.01**2, rel=0.25)
    model = dressed(*skirt(300, 92))
    counts = [particles(model, f'quality = "{each}"') for each in ("draft", "normal", "high")]
    assert counts[0] < 0.5 * counts[1] < 0.35 * counts[2]
    # Silk's folds are finer, and its edges are 1.5 times this mesh's cells of 5.4 mm.
    assert particles(model, 'fabric = "silk"') == pytest.approx(0.79 / 0.0081**2, rel=0.25)


@pytest.mark.parametrize(
    "line", [EVERY_VERTEX, "bending_stiffness = 0", "collision_sphere_radius = 0.015"]
)
def test_every_vertex_is_simulated_if_a_sheet_would_not_do(line):
    model = dressed(*WIDE)
    assert particles(model, line) == 170 * 51
    assert particles(model) == particles(model, 'resolution = "auto"') < 0.6 * 170 * 51


def test_a_small_mesh_gets_no_sheet():
    assert particles(dressed(*skirt(60, 60, arc=1)), 'fabric = "leather"') == 60 * 59


def test_a_resolution_that_is_neither_a_length_nor_auto_is_refused():
    Path("spec.toml").write_text(cloth_table("Skirt", 'resolution = "fine"'))
    message = refusal(2, "bake", dressed(*skirt()), "-s", "spec.toml", "-o", "out.pc2")
    assert '"auto"' in message and "every vertex" in message


def test_it_swings_and_stretches_as_the_fully_simulated_mesh_does():
    model = dressed(*DENSE)
    cloth, skin = bake(model)
    full, _ = bake(model, EVERY_VERTEX)
    assert particles(model) < 0.6 * len(DENSE[0])
    assert mean_offset(cloth, full) < 0.25 * mean_offset(full, skin)
    assert np.maximum(strains(cloth, DENSE[1], DENSE[0]), 0).mean() < 0.002
    assert (cloth[:, :72] == skin[:, :72]).all()


def test_the_sweeps_take_strain_out_of_the_drawn_mesh():
    model = dressed(*DENSE)
    swept, unswept = (
        np.abs(strains(bake(model, *lines)[0], DENSE[1], DENSE[0])).mean()
        for lines in ([], ["resolution = 0.0105"])
    )
    assert swept < 0.75 * unswept


def test_the_bytes_are_the_same_for_every_thread_count_and_vector_target():
    model = dressed(*DENSE)
    short = ("--preroll", 0, "--end", 0.1)
    first, *others = (
        bake(model, "self_collision = true", options=(*short, *more))[0]
        for more in (["--threads=1"], ["--threads=2"], ["--simd=portable"])
    )
    assert all((first == each).all() for each in others)


def test_it_fades_to_the_skin_without_a_jump():
    fade = "[[cloth.fade]]\nat = 0.2\nenabled = false\nover = 0.2"
    # The legs stretch the skinned skirt, which the sweeps must leave as it is in the end.
    right = np.clip(0.5 - 4 * DENSE[0][:, 0], 0, 1) * (1 - DENSE[0][:, 1])
    figure = Figure()
    figure.stride(0.3 + 0.3 * figure.times).sway()
    model = figure.wear("Skirt", *DENSE, np.c_[1 - right, 0 * right, right]).save()
    cloth, skin = bake(model, fade)
    furthest = np.linalg.norm(cloth - skin, axis=2).max(axis=1)
    assert furthest[10] > 0.02
    assert furthest[23] < 0.2 * furthest[12:23].max()
    assert (furthest[25:] == 0).all()


def test_a_region_scales_the_drawn_offsets():
    model = dressed(*DENSE)
    whole, skin = bake(model)
    half, _ = bake(model, "region = 0.5")
    assert mean_offset(half, (whole + skin) / 2) < 0.05 * mean_offset(half, skin)


def test_a_loop_closes():
    cloth, skin = bake(dressed(*DENSE), options=("--loop", "--preroll", 0.1))
    assert mean_offset(cloth, skin) > 0.01
    assert np.abs(cloth[0] - cloth[-1]).max() < 1e-5


def test_a_lining_and_a_trim_ride_on_the_sheet():
    trim = lathe([0.331, 0.34], [0.52, 0.49], 72, arc=2)
    model = dressed(*joined(slab(*DENSE, 0.003), trim))
    count = len(DENSE[0])
    assert particles(model) < 0.6 * count
    cloth, skin = bake(model)
    outer, inner = cloth[:, :count], cloth[:, count : 2 * count]
    assert mean_offset(cloth, skin) > 0.01
    heights = ((outer - inner)[-1] * normals_of(outer[-1], DENSE[1])).sum(axis=1)
    np.testing.assert_allclose(heights, 0.003, rtol=0.25)
    assert np.linalg.norm(cloth[:, -144:-72] - outer[:, -72:], axis=2).max() < 0.003


def test_pleats_are_kept_and_still_open():
    columns, rows = 241, 60  # A pleat has eight columns.
    angles = np.linspace(-0.9, 0.9, columns)
    zigzag = np.abs(np.arange(columns) % 8 - 4) / 4 - 0.5
    radii = np.linspace(0.25, 0.3, rows)[:, None] + 0.015 * zigzag
    heights = np.outer(np.linspace(1, 0.7, rows), np.ones(columns))
    mesh = lattice(np.dstack([radii * np.sin(angles), heights, radii * np.cos(angles)]))
    model = dressed(*mesh)
    assert particles(model) < 0.4 * columns * rows
    cloth, skin = bake(model)
    full, _ = bake(model, EVERY_VERTEX)
    assert mean_offset(cloth, skin) > 0.7 * mean_offset(full, skin)
    strain, in_full = (np.abs(strains(each, mesh[1], mesh[0])).mean() for each in (cloth, full))
    assert strain < 1.2 * in_full
    widths = np.linalg.norm(np.diff(cloth[:, -columns::8], axis=1), axis=2)
    assert (widths / np.linalg.norm(np.diff(mesh[0][-columns::8], axis=0), axis=1)).max() > 1.5


@pytest.mark.lengthy
@pytest.mark.parametrize("collide", ["capsules", "body"])
def test_the_drawn_mesh_stays_outside_the_legs_the_floor_and_itself(collide):
    figure = Figure()
    angles = 1.1 * np.sin(np.pi * figure.times) ** 2
    sinking = np.outer(figure.times**2, [0, -0.15, 0])
    model = figure.stride(angles).move(sinking).wear("Skirt", *WIDE).save()
    lines = (f'collide = "{collide}"', "floor = 0.45", "self_collision = true")
    assert particles(model, *lines) < 0.6 * len(WIDE[0])
    Path("spec.toml").write_text(cloth_table("Skirt", LOOSE, NO_SPHERES, *lines))
    cloth = bake_positions(model, "-s", "spec.toml", "--node=Skirt", "--fps=60", "--preroll=0.2")
    assert 0.45 - 1e-4 < cloth[..., 1].min() < 0.46
    for thigh, sign in zip(THIGHS, (1, -1)):
        axis = -np.c_[0 * angles, np.cos(angles), sign * np.sin(angles)][:, None]
        arms = cloth - thigh - sinking[:, None]
        along = np.clip((arms * axis).sum(axis=2, keepdims=True), 0, LEG_LENGTH)
        # The legs' own mesh has 24 sides, whose middles are 0.5 mm inside this radius.
        assert -0.0005 < np.linalg.norm(arms - along * axis, axis=2).min() - LEG_RADIUS < 0.006
    assert np.mean([len(crossing_pairs(each, WIDE[1])) for each in cloth[::10]]) < 5
