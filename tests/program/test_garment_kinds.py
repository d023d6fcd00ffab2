"""Garments that are no clean single sheet, and sheets other than the one that is drawn."""

import re
from pathlib import Path

import numpy as np
import pytest
from figure import (
    LOOSE,
    Figure,
    bake_cloth,
    edges_of,
    flat_shaded,
    joined,
    lathe,
    mean_offset,
    normals_of,
    skirt,
    slab,
    strains,
)
from glb_file import Glb
from harness import bake_positions, play, refusal, run

CAPE = skirt(16, 14, arc=2)


def dressed(*mesh, **options):
    return Figure().sway().wear("Skirt", *mesh, **options).save()


def automatic(model, *options):
    options = (model, "--node", "Skirt", "--fps", 60, *options)
    return bake_positions(*options, "--cloth", "Skirt"), bake_positions(*options)


def by_hand(model, *lines):
    return bake_cloth(model, LOOSE, "collision_sphere_distance = 0.05", *lines)


@pytest.mark.parametrize("bake", [automatic, by_hand])
@pytest.mark.parametrize("sheet", [CAPE, skirt(32, 12)])
@pytest.mark.parametrize("winding", [1, -1])
def test_a_slab_keeps_its_thickness(bake, sheet, winding):
    points, triangles = slab(*sheet, 0.003)
    triangles = triangles[:, ::winding]
    cloth, skin = bake(dressed(*flat_shaded(points, triangles)))
    welded = np.zeros((len(cloth), len(points), 3))
    welded[:, triangles.ravel()] = cloth
    assert (welded[:, triangles.ravel()] == cloth).all()
    outer, inner = np.split(welded, 2, axis=1)
    np.testing.assert_allclose(np.linalg.norm(outer - inner, axis=2), 0.003, rtol=0.2)
    for front, back in zip(outer, inner):
        assert (((front - back) * normals_of(front, sheet[1])).sum(axis=1) > 0).all()
    assert mean_offset(cloth, skin) == pytest.approx(mean_offset(*bake(dressed(*sheet))), rel=0.2)


@pytest.mark.parametrize("bake", [automatic, by_hand])
@pytest.mark.parametrize("is_shuffled", [False, True])
def test_doubled_back_faces_move_as_the_plain_sheet(bake, is_shuffled):
    points, triangles = joined(CAPE, (CAPE[0], CAPE[1][:, ::-1]))
    if is_shuffled:
        triangles = np.random.default_rng(1).permutation(triangles)
    front, back = np.split(bake(dressed(points, triangles))[0], 2, axis=1)
    plain, skin = bake(dressed(*CAPE))
    assert (front == back).all()
    assert mean_offset(front, plain) < 0.25 * mean_offset(plain, skin)
    # Later on, even a rounding error has grown to a tenth of the offset.
    front, plain, skin = front[:20], plain[:20], skin[:20]
    assert mean_offset(front, plain) < (0.25 if is_shuffled else 0.05) * mean_offset(plain, skin)


def test_inward_normals_are_turned_round():
    inward = automatic(dressed(CAPE[0], CAPE[1][:, ::-1]))
    assert mean_offset(*inward) == pytest.approx(mean_offset(*automatic(dressed(*CAPE))), rel=0.15)


@pytest.mark.parametrize("bake", [automatic, by_hand])
def test_loose_buttons_and_trims_ride_along(bake):
    seat = 16 * 9 + 7
    bends = np.linspace(0.1, 3, 5)
    ball, faces = lathe(0.008 * np.sin(bends), 0.008 * np.cos(bends), 6)
    button = (ball + CAPE[0][seat] + 0.01 * normals_of(*CAPE)[seat], faces)
    trim = lathe([0.331, 0.34], [0.52, 0.49], 16, arc=2)
    cloth, skin = bake(dressed(*joined(CAPE, button, trim)))
    count = len(CAPE[0])
    assert mean_offset(cloth[:, seat], skin[:, seat]) > 0.02
    gaps = np.linalg.norm(cloth[:, count : count + 30].mean(axis=1) - cloth[:, seat], axis=1)
    np.testing.assert_allclose(gaps, 0.01, atol=0.002)
    assert np.linalg.norm(cloth[:, -32:-16] - cloth[:, count - 16 : count], axis=2).max() < 0.003
    assert np.abs(strains(cloth[:, count : count + 30], faces, ball)).mean() < 0.1


def test_slivers_and_edges_with_three_triangles_do_no_harm():
    points, triangles = CAPE
    a, b, c = triangles[200]
    sliver = (points[a] + points[b]) / 2 * 0.9999 + points[c] * 0.0001
    fin = points[triangles[301, :2]].mean(axis=0) * [1.1, 1, 1.1]
    count = len(points)
    extra = [[a, b, count], [b, c, count], [c, a, count], [*triangles[301, :2], count + 1]]
    triangles = np.vstack([np.delete(triangles, 200, axis=0), extra])
    points = np.vstack([points, sliver, fin])
    cloth, skin = automatic(dressed(points, triangles))
    assert np.abs(strains(cloth, triangles, points)).mean() < 0.01
    assert mean_offset(cloth, skin) == pytest.approx(
        mean_offset(*automatic(dressed(*CAPE))), rel=0.2
    )


def particles(model):
    log = run("bake", model, "-s", "spec.toml", "-o", "out.pc2", "--end", 0, "-v").stderr
    return [int(each) for each in re.findall(r"(\d+) free particles", log)]


@pytest.mark.parametrize(
    "mesh, resolution", [(skirt(80, 60, arc=2), 0.04), (skirt(5, 5, arc=2), 0.03)]
)
def test_a_resolution_sets_the_simulated_sheet_and_limits_hold_on_the_drawn_one(mesh, resolution):
    model = dressed(*mesh)
    limits = (
        "max_distance = { gradient = { from = [0, 1, 0], to = [0, 0.52, 0] }, range = [0, 0.08] }"
    )
    cloth, skin = bake_cloth(model, limits, f"resolution = {resolution}")
    # Even triangles with edges of this length would have 0.29 m² / (0.87 × length²) corners.
    assert 0.5 < particles(model)[0] / (0.29 / resolution**2) < 2
    offsets = cloth - skin
    room = 0.08 * (1 - mesh[0][:, 1]) / 0.48 - np.linalg.norm(offsets, axis=2)
    assert -1e-5 < room.min() and room[:, -1].min() < 0.005
    for frame, posed in zip(offsets, skin):
        assert np.linalg.norm(frame + 0.5 * normals_of(posed, mesh[1]), axis=1).min() > 0.5 - 1e-5
    assert mean_offset(cloth, skin) > 0.005


def test_refine_writes_the_finer_mesh():
    points, triangles = flat_shaded(*skirt(5, 5, arc=2))
    model = dressed(points, triangles)
    Path("spec.toml").write_text(
        f'[[cloth]]\nmesh = "Skirt"\n{LOOSE}\nresolution = 0.04\nrefine = true'
    )
    options = ("-s", "spec.toml", "--node", "Skirt", "--preroll", 0)
    run("bake", model, *options, "-o", "out.glb", "--preview", "out.png")
    play("validate", "out.glb")
    out = Glb("out.glb")
    primitive = out.primitive("Skirt")
    rest, uvs = (out.read(primitive["attributes"][key]) for key in ("POSITION", "TEXCOORD_0"))
    a, b = edges_of(out.read(primitive["indices"]).reshape(-1, 3)).T
    assert np.linalg.norm(rest[a] - rest[b], axis=1).max() <= 0.06
    np.testing.assert_allclose(rest[: len(points)], points, atol=1e-6)
    np.testing.assert_allclose(uvs, rest[:, :2], atol=1e-6)
    cloth = bake_positions(model, *options)
    _, first, copy_of = np.unique(rest.round(5), axis=0, return_index=True, return_inverse=True)
    np.testing.assert_allclose(cloth, cloth[:, first[copy_of.ravel()]], atol=1e-6)
    assert cloth.shape[1] == len(rest) and len(first) > 150


def test_a_proxy_is_simulated_in_the_meshs_place():
    dense = skirt(61, 53, arc=2)
    model = Figure().sway().wear("Skirt", *dense).wear("Cage", *CAPE).save()
    cloth, skin = by_hand(model, 'proxy = "Cage"')
    assert particles(model) == [16 * 13]
    assert "Cage" not in run("inspect", model, "-s", "spec.toml").stdout.split("Attributes")[0]
    alone, _ = by_hand(dressed(*CAPE))
    shared = cloth.reshape(-1, 53, 61, 3)[:, ::4, ::4].reshape(alone.shape)
    assert mean_offset(shared, alone) < 0.2 * mean_offset(cloth, skin)


@pytest.mark.parametrize("name", ["Skirt", "Skirt_LOD0", "Skirt_LOD?"])
def test_one_simulation_drives_every_level(name):
    figure = (
        Figure()
        .sway()
        .wear("Skirt_LOD0", *skirt(17, 13, arc=2))
        .wear("Skirt_LOD1", *skirt(9, 7, arc=2))
    )
    options = (figure.save(), "--node", "Skirt")
    # With spheres, each level would also keep to its own normals.
    cloth = bake_positions(*options, "--cloth", name, "--set", "cloth.collision_sphere_radius=0")
    fine, coarse = cloth[:, : 17 * 13].reshape(-1, 13, 17, 3), cloth[:, 17 * 13 :].reshape(
        -1, 7, 9, 3
    )
    assert np.linalg.norm(fine[:, ::2, ::2] - coarse, axis=3).max() < 0.003
    assert mean_offset(cloth, bake_positions(*options)) > 0.02


@pytest.mark.parametrize(
    "line, words",
    [
        ("resolution = 1e-5", "too fine"),
        ("refine = true", "needs a resolution"),
        ('proxy = "Lags"', '"Legs"'),
        ('proxy = "Skirt"', "its own proxy"),
        ('fabric = "silc"', '"silk"'),
    ],
)
def test_a_wrong_sheet_is_named(line, words):
    Path("spec.toml").write_text(f'[[cloth]]\nmesh = "Skirt"\n{line}')
    assert words in refusal(2, "bake", dressed(*CAPE), "-s", "spec.toml", "-o", "out.pc2")
