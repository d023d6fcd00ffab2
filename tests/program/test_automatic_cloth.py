"""How the automatic set-up reads a garment's structure, and how its cloth behaves."""

import re
from pathlib import Path

import numpy as np
import pytest
from figure import joined, lathe, normals_of
from harness import DANCER, bake_positions, distances, run
from model import Model
from person import BODY, COAT, Person, ball, dressed, tube

SKIRT = tube((1.0, 0.155), (0.9, 0.165), (0.5, 0.3), columns=36)
BACK = tube((1.0, 0.155), (0.9, 0.165), (0.5, 0.3), columns=19, arc=np.pi)
FRONT = BACK[0] * [-1, 1, -1], BACK[1]


def cloth_and_skin(person, *options, nodes=("Skirt",)):
    chosen = (person.save(), *(word for node in nodes for word in ("--node", node)))
    return bake_positions(*chosen, *(options or ["--auto"])), bake_positions(*chosen)


def widest_gap(cloth, skin):
    """Return how far apart the vertices come that are together in the skinned mesh."""
    a, b = np.nonzero(np.triu(np.linalg.norm(skin[0, :, None] - skin[0], axis=2) < 1e-3, 1))
    assert len(a) > 20
    return distances(cloth[:, a], cloth[:, b]).max()


def test_a_seam_that_was_left_slightly_open_is_sewn():
    skirt = joined(BACK, (FRONT[0] + [0, 0, 1e-4], FRONT[1]))
    person = dressed().wear("Skirt", skirt, "Hips").twist()
    cloth, skin = cloth_and_skin(person)
    assert distances(cloth, skin).max() > 0.05 and widest_gap(cloth, skin) < 2e-4
    assert widest_gap(*cloth_and_skin(person, "--auto", "--set", "cloth.weld=0")) > 0.02


def test_a_garment_can_span_several_nodes():
    person = dressed().wear("Back", BACK, "Hips").wear("Front", FRONT, "Hips").twist()
    cloth, skin = cloth_and_skin(person, "--cloth", "Back", nodes=("Back", "Front"))
    assert distances(cloth, skin)[:, len(BACK[0]) :].max() > 0.05
    assert widest_gap(cloth, skin) < 1e-3


def test_a_panel_that_is_wound_the_other_way_moves_as_if_it_were_not():
    back = tube((1.0, 0.155), (0.9, 0.165), (0.5, 0.3), columns=19, arc=2.6)
    results = []
    for triangles in (back[1], back[1][:, ::-1]):
        skirt = joined(back, (back[0] * [-1, 1, -1], triangles))
        results.append(cloth_and_skin(dressed().wear("Skirt", skirt, "Hips").twist()))
    (usual, skin), (turned, _) = results
    assert distances(usual, turned).mean() < 0.1 * distances(usual, skin).mean()


@pytest.mark.parametrize(
    "trim",
    [ball(SKIRT[0][-80] * [1.02, 1, 1.02], 0.01), tube((0.56, 0.284), (0.5, 0.304), columns=36)],
    ids=["button", "border"],
)
def test_a_trim_in_another_node_rides_along(trim):
    person = dressed().wear("Skirt", SKIRT, "Hips").wear("Trim", trim, "Hips").twist()
    cloth, skin = cloth_and_skin(person, "--cloth", "Skirt", nodes=("Skirt", "Trim"))
    count = len(SKIRT[0])
    nearest = np.linalg.norm(trim[0][:, None] - SKIRT[0], axis=2).argmin(axis=1)
    assert distances(cloth, skin)[:, count:].max() > 0.05
    assert distances(cloth[:, count:], cloth[:, nearest]).max() < 0.035


def test_a_close_lining_rides_on_the_skirt():
    lined = joined(SKIRT, (SKIRT[0] * [0.97, 1, 0.97], SKIRT[1]))
    cloth, skin = cloth_and_skin(dressed().wear("Skirt", lined, "Hips").twist())
    outer, inner = np.split(cloth, 2, axis=1)
    assert distances(cloth, skin).max() > 0.05 and distances(outer, inner).max() < 0.012


def test_a_linings_stray_weights_do_not_show_once_the_cloth_has_left_the_skin():
    lined = joined(SKIRT, (SKIRT[0] * [0.97, 1, 0.97], SKIRT[1]))
    strays = np.random.default_rng(1).choice(["Hips", "ThighL"], len(SKIRT[0]))
    bones = ["Hips"] * len(SKIRT[0]) + list(np.where(SKIRT[0][:, 1] < 0.7, strays, "Hips"))
    person = dressed().wear("Skirt", lined, bones).twist().stride(0.15)
    cloth, skin = (
        np.percentile(distances(*np.split(each, 2, axis=1)), 95) for each in cloth_and_skin(person)
    )
    assert cloth < 0.5 * skin


def test_narrow_strips_do_not_multiply_the_particles():
    points, triangles = tube((1.0, 0.16), (0.5, 0.3), columns=2, step=0.07, arc=5e-4)
    angles = np.linspace(0, 2 * np.pi, 2000, endpoint=False)
    turns = [[[c, 0, -s], [0, 1, 0], [s, 0, c]] for c, s in zip(np.cos(angles), np.sin(angles))]
    fringe = joined(*((points @ turn, triangles) for turn in turns))
    model = Person().wear("Fringe", fringe, "Hips").save()
    options = ("--cloth", "Fringe", "--end", 0, "--preroll", 0, "-v", "-o", "out.pc2")
    particles = re.search(r"(\d+) free particles", run("bake", model, *options).stderr)
    assert 30_000 < len(fringe[0]) and int(particles[1]) <= len(fringe[0])


def test_colliders_do_not_inflate_a_garment_that_was_modelled_inside_them():
    model = dressed().wear("Coat", COAT).save()
    sphere = "[[collider]]\nsphere = { center = [0, 0.6, 0], radius = 0.3 }"
    Path("a.toml").write_text(run("init", model, "--auto").stdout + sphere)
    options = (model, "--node", "Coat", "-s", "a.toml")
    skin = bake_positions(model, "--node", "Coat")
    assert distances(bake_positions(*options), skin).max() < 0.015
    eased = bake_positions(*options, "--set", "cloth.ease_out=true")
    assert distances(eased, skin).max() > 0.04


def test_two_rigs_with_the_same_bone_names_each_get_their_own_capsules():
    alone, _ = cloth_and_skin(dressed().wear("Skirt", SKIRT, "Hips").stride(0.8))
    pair = dressed().add_rig([2, 0, 0]).wear("Other", BODY).wear("Skirt", SKIRT, "Hips").stride(0.8)
    second, skin = cloth_and_skin(pair)
    kicked, expected = (distances(each, skin).max() for each in (second, alone + [2, 0, 0]))
    assert kicked > 0.1 and kicked == pytest.approx(expected, rel=0.3)


def test_a_cape_hangs_plumb_and_at_rest_when_its_wearer_leans_back():
    cape = tube((1.42, 0.18), (0.7, 0.22), arc=1.6)
    person = dressed().wear("Skirt", cape, "Chest").turn("Chest", [1, 0, 0], -0.5)
    cloth, skin = cloth_and_skin(person)
    rows = cloth[0].reshape(-1, 24, 3).mean(axis=1)
    drop = rows[-1] - rows[len(rows) // 2]
    assert np.degrees(np.arctan2(abs(drop[2]), -drop[1])) < 10
    assert distances(cloth[-1], cloth[0]).max() < 0.005
    hurried, _ = cloth_and_skin(person, "--auto", "--preroll", 0.2)
    assert distances(hurried[-1], hurried[0]).max() > 0.02


def test_the_sample_stays_at_rest_while_she_stands_still():
    still = Model()
    still.nodes[1]["name"] = "thigh_l"
    still.clip.update(channels=[], samplers=[])
    still.animate(1, "rotation", [0, 2], [[0, 0, 0, 1]] * 2)
    cloth = bake_positions(DANCER, "--anim", still.save(), "--auto")
    assert distances(cloth[-1], cloth[0]).max() < 0.005


def pleated():
    angles = np.linspace(0, 2 * np.pi, 120, endpoint=False)
    points, triangles = lathe(np.linspace(0.165, 0.32, 20), np.linspace(0.95, 0.5, 20), 120)
    depths = np.tile(np.sin(40 * angles + 2 * np.sin(7 * angles)), 20) * (0.95 - points[:, 1]) / 4
    return points * (1 + depths[:, None] * [1, 0, 1]), triangles


def test_modelled_pleats_keep_their_silhouette_and_do_not_flutter():
    person = dressed().wear("Skirt", pleated())
    for more in ([], ["--set", "cloth.stretching_stiffness=0.3", "--set", "cloth.resolution=0"]):
        cloth, skin = cloth_and_skin(person, "--auto", *more)
        radii = [np.hypot(each[0, -120:, 0], each[0, -120:, 2]).mean() for each in (cloth, skin)]
        assert (cloth != skin).any() and radii[0] == pytest.approx(radii[1], rel=0.12)
        assert distances(cloth[1:], cloth[:-1]).max() < 1e-3


def test_a_long_dress_does_not_ride_up():
    gown = tube((1.0, 0.155), (0.9, 0.165), (0.15, 0.3), columns=36)
    cloth, skin = cloth_and_skin(dressed().wear("Skirt", gown).stride(0.4))
    assert distances(cloth, skin).max() > 0.05
    # Her legs are together in the last frame, so the hem has every chance to be down again.
    assert (cloth - skin)[-1, -36:, 1].mean() < 0.03


def test_a_crease_of_the_skinning_leaves_no_scar_on_smooth_cloth():
    # Each half follows one thigh, so skinning tears the skirt's normals apart along the middle.
    model = dressed().wear("Skirt", SKIRT).turn("ThighL", [1, 0, 0], -0.35)
    model.turn("ThighR", [1, 0, 0], 0.35)
    options = ("--auto", "--node", "Skirt", "--end", 0, "-o", "out.usda")
    run("bake", model.save(), *options, "--set", "cloth.max_distance.range=[0,0.6]")
    points, normals = (
        np.array(re.findall(r"\(([^,]+),([^,]+),([^)]+)\)", text), float)
        for text in (
            re.search(rf"{name}[^\[]*\[(.*?)\]", Path("out.usda").read_text())[1]
            for name in ("points.timeSamples", "normals.timeSamples")
        )
    )
    cosines = (normals * normals_of(points, SKIRT[1])).sum(axis=1)[SKIRT[0][:, 1] < 0.75]
    assert np.degrees(np.arccos(cosines.min())) < 10
