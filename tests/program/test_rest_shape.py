"""The rest shape, the limits and the colliders under morph targets and animated scale."""

from pathlib import Path

import numpy as np
import pytest
from figure import NO_SPHERES, cloth_table, joined, strains
from harness import bake_positions, refusal
from performer import CLOSED_BODY, Performer, X, chain_weights, gown, ramp
from person import moved, tube

SKIRT = gown(32, 0.04, hem=0.24, bottom=0.55)
BELOW_WAIST = "max_distance = { box = { min = [-9, -9, -9], max = [9, 1, 9] }, range = [0, 0.5] }"


def bake(performer, *lines, mesh="Skirt", options=()):
    Path("spec.toml").write_text(cloth_table(mesh, BELOW_WAIST, NO_SPHERES, *lines))
    return bake_positions(performer.save(), "-s", "spec.toml", "--node", mesh, *options)


def stout(points):
    return points * [1.5, 1, 1.5]


def stout_performer(how):
    """Her body and her skirt are half as wide again: "modelled", "held" or "animated"."""
    if how == "modelled":
        performer = Performer(3, mesh=(stout(CLOSED_BODY[0]), CLOSED_BODY[1]))
        return performer.wear("Skirt", (stout(SKIRT[0]), SKIRT[1]), "Hips").move()
    performer = Performer(3, target=stout(CLOSED_BODY[0]))
    performer.wear("Skirt", SKIRT, "Hips", target=stout(SKIRT[0])).move()
    for node in (-2, -1):
        if how == "held":
            performer.json["meshes"][node]["weights"] = [1]
        else:
            weights = ramp(performer.times, 0, 0.7)
            performer.animate(len(performer.nodes) + node, "weights", performer.times, weights)
    return performer


@pytest.mark.parametrize("collide", ["capsules", "body"])
@pytest.mark.parametrize("how", ["held", "animated"])
@pytest.mark.lengthy
def test_a_morph_gives_the_cloth_of_the_same_shape_modelled_in(how, collide):
    # A thigh is raised into the skirt, so that the collider's shape counts too.
    def settled(how, *lines):
        performer = stout_performer(how).turn("ThighL", X, -0.6)
        lines += (f'collide = "{collide}"', "bending_stiffness = 0.8", "damping = 0.4")
        return bake(performer, *lines, "friction = 0")[-1]

    expected = settled("modelled")
    error = np.linalg.norm(settled(how) - expected, axis=1).mean()
    unfollowed = np.linalg.norm(settled(how, 'rest_shape = "bind"') - expected, axis=1).mean()
    assert error < 0.005 and unfollowed > 0.03


def scaled(scales, bone=0):
    performer = Performer(2).wear("Skirt", SKIRT, "Hips")
    values = np.ones((len(performer.times), 3)) * scales(performer.times[:, None])
    performer.animate(bone, "scale", performer.times, values)
    return performer


@pytest.mark.parametrize("end", [[2, 2, 2], [0.4, 0.4, 0.4], [1.6, 1, 0.8]])
def test_animated_scale_changes_the_rest_lengths(end):
    performer = scaled(lambda times: 1 + (np.array(end) - 1) * ramp(times, 0, 1))
    cloth = bake(performer, 'collide = "body"')
    assert np.abs(strains(cloth[-1:], SKIRT[1], SKIRT[0] * end)).mean() < 0.02
    kept = bake(performer, 'rest_shape = "bind"')
    assert np.abs(strains(kept[-1:], SKIRT[1], SKIRT[0] * end)).mean() > 0.1


def test_scale_changes_the_limits():
    performer = scaled(lambda times: 3 + 0 * times)
    lines = ("external_acceleration = [300, 0, 0]", "tethers = false")
    offsets = bake(performer, *lines) - bake_positions(performer.save(), "--node", "Skirt")
    assert np.linalg.norm(offsets, axis=2).max() == pytest.approx(3 * 0.5, rel=0.01)


def test_a_scale_of_zero_hides_the_cloth():
    performer = scaled(lambda times: np.clip(np.abs(times - 1) * 4 - 1, 0, 1))
    cloth = bake_positions(performer.save(), "--auto", "--node", "Skirt")
    assert np.ptp(cloth[24:37], axis=1).max() < 1e-6
    assert np.abs(strains(cloth[-1:], SKIRT[1], SKIRT[0])).mean() < 0.03


def test_a_skinned_rest_shape_does_not_fight_the_skinning():
    points = SKIRT[0]
    weights = chain_weights(points, -points[:, 1], ("Hips", "Thigh"), (-0.8,), 0.15)
    performer = Performer(1).wear("Skirt", SKIRT, weights=weights)
    performer.turn("ThighL", X, -0.7).turn("ThighR", X, 0.7)
    skin = bake_positions(performer.save(), "--node", "Skirt")[-1]
    skinned, morphed = (
        np.abs(strains(bake(performer, f'rest_shape = "{each}"')[-1:], SKIRT[1], skin)).mean()
        for each in ("skinned", "morphed")
    )
    assert skinned < 0.01 and morphed > 0.05


def volume_of(points, triangles):
    return abs(np.linalg.det(np.float64(points - points.mean(axis=0))[triangles]).sum()) / 6


def test_a_closed_bunch_keeps_its_volume():
    stations = (1.05, 1e-7), (1.02, 0.05), (0.8, 0.07), (0.6, 0.04), (0.57, 1e-7)
    points, triangles = moved(tube(*stations, columns=14, step=0.025), [0, 0, -0.5])

    def least_volume(triangles):
        performer = Performer(1.5).wear("Bunch", (points, triangles), "Hips")
        performer.move(z=0.15 * np.sin(9 * performer.times))
        cloth = bake(performer, "bending_stiffness = 0.05", mesh="Bunch")
        assert np.ptp(cloth[:, -30, 2] - cloth[:, 0, 2]) > 0.1
        return min(volume_of(each, triangles) for each in cloth) / volume_of(points, triangles)

    assert least_volume(triangles) > 0.8 > 0.6 > least_volume(triangles[:-28])


def test_a_padded_hem_keeps_its_volume():
    angles = np.linspace(0, 2 * np.pi, 9)
    from_hem = [(0.55 - 0.03 + 0.03 * np.cos(a), 0.24 + 0.03 * np.sin(a)) for a in angles]
    padding = tube(*from_hem, columns=32, step=0.023)
    performer = Performer(1).wear("Skirt", joined(SKIRT, padding), "Hips").pirouette(1)
    cloth = bake(performer, "bending_stiffness = 0.05")[:, len(SKIRT[0]) :]
    assert min(volume_of(each, padding[1]) for each in cloth) > 0.7 * volume_of(*padding)


def test_a_wrong_rest_shape():
    options = ("--auto", "--set", "cloth.rest_shape=posed", "-o", "out.pc2")
    assert '"morphed"' in refusal(2, "bake", scaled(np.ones_like).save(), *options)
