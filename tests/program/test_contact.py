"""Contact between triangles: a gown on a closed body, layers, and recovery from crossings.

Crossings are counted here, from the written positions.
"""

from pathlib import Path

import numpy as np
import pytest
from figure import NO_SPHERES, cloth_table, crossing_pairs, joined, lattice
from harness import bake_positions, run
from performer import CLOSED_BODY, Performer, X, Z, arm_weights, gown, pairs_between, ramp
from person import tube

BODY_POINTS, BODY_TRIANGLES = len(CLOSED_BODY[0]), CLOSED_BODY[1]
BELOW_WAIST = "max_distance = { box = { min = [-9, -9, -9], max = [9, 1, 9] }, range = [0, 2] }"
CONTACT = ('collide = "body"', "self_collision = true")


def bake(performer, *tables, preroll=0):
    Path("spec.toml").write_text(f"bake.preroll = {preroll}\n" + "".join(tables))
    return bake_positions(performer.save(), "-s", "spec.toml")


def body_crossings(frames, triangles):
    """`triangles` are those of the mesh that follows the body in the cache."""
    return np.array([pairs_between(f, triangles + BODY_POINTS, BODY_TRIANGLES) for f in frames])


def self_crossings(frames, triangles):
    return np.array([len(crossing_pairs(each, triangles)) for each in frames])


def swing(cloth, skin):
    return np.percentile(np.sqrt((cloth - skin).var(axis=0).sum(axis=1)), 90)


def fastest(frames):
    return np.linalg.norm(np.diff(frames, axis=0), axis=2).max() * 30


def shiver(frames):
    """Return the mean size of accelerations that reverse from frame to frame, in metres."""
    bends = np.diff(np.float64(frames), 2, axis=0)
    return np.sqrt(np.maximum(-(bends[1:] * bends[:-1]).sum(axis=2), 0)).mean()


@pytest.mark.parametrize("move", ["run", "pirouette", "sit_down"])
@pytest.mark.lengthy
def test_a_gown_stays_outside_the_body_the_floor_and_itself(move):
    points, triangles = gown(columns=40, step=0.045)
    model = getattr(Performer(2).wear("Gown", (points, triangles), "Hips"), move)().save()
    frames = bake_positions(model, "--auto")
    without = bake_positions(model, "--auto", "--set", "cloth.self_collision=false")
    plain = bake_positions(model, "--auto", "--set", "cloth.collide=none")
    cloth, without, plain, skin = (
        each[:, BODY_POINTS:] for each in (frames, without, plain, bake_positions(model))
    )
    assert np.mean(body_crossings(frames, triangles) == 0) >= 0.98
    assert cloth[..., 1].min() > -0.001
    crossed = self_crossings(without[::2], triangles).sum()
    assert crossed > 300 and self_crossings(cloth[::2], triangles).sum() <= crossed / 100
    assert swing(cloth, skin) > 0.8 * min(swing(without, skin), swing(plain, skin))


@pytest.mark.parametrize("columns", [36, 40, 44])
@pytest.mark.lengthy
def test_the_hem_falls_again_after_a_run(columns):
    performer = Performer(3).wear("Gown", gown(columns, step=0.045), "Hips").run(until=1.5)
    hem = bake_positions(performer.save(), "--auto", "--node", "Gown")[:, -columns:, 1]
    assert hem[:45].max() > 0.5
    assert hem[-1].max() < hem[0].max() + 0.05


@pytest.mark.parametrize("move", ["pirouette", "handstand"])
@pytest.mark.parametrize("is_one_mesh", [False, True])
@pytest.mark.lengthy
def test_three_skirts_keep_their_order(move, is_one_mesh):
    skirts = [gown(28, 0.05, hem=0.3, bottom=0.5, lift=0.012 * i) for i in range(3)]
    performer = Performer(2)
    for i, mesh in enumerate([joined(*skirts)] if is_one_mesh else skirts):
        performer.wear(f"Skirt{i}", mesh, "Hips")
    model = getattr(performer, move)().save()
    cloth, skin = (bake_positions(model, *each)[:, BODY_POINTS:] for each in (["--auto"], []))
    layers = np.split(joined(*skirts)[1], 3)
    for inner, outer in zip(layers, layers[1:]):
        assert sum(pairs_between(each, inner, outer) for each in cloth[::2]) == 0
    hems = np.stack([each[-1, -28:] for each in np.split(cloth, 3, axis=1)])
    assert (np.diff(np.linalg.norm(hems[..., ::2], axis=2).mean(axis=1)) > 0).all()
    for own, skinned in zip(np.split(cloth, 3, axis=1), np.split(skin, 3, axis=1)):
        assert swing(own, skinned) > 0.05


def test_a_heavy_overskirt_presses_the_one_under_it():
    def width_under(*overskirt):
        performer = Performer(1).move().wear("Skirt", gown(28, 0.05, 0.45, 0.6), "Hips")
        performer.wear("Top", gown(28, 0.05, 0.45, 0.6, lift=0.015), "Hips")
        lines = (BELOW_WAIST, NO_SPHERES, 'collide = "capsules"')
        under = cloth_table("Skirt", *lines, "bending_stiffness = 1.2")
        hem = bake(performer, under, *overskirt, preroll=1)[-1, BODY_POINTS:]
        return np.linalg.norm(np.split(hem, 2)[0][-28:, ::2], axis=1).mean()

    heavy = cloth_table("Top", BELOW_WAIST, NO_SPHERES, "density = 3")
    assert width_under(heavy) < width_under() - 0.03


@pytest.mark.parametrize("columns", [26, 28, 30])
def test_a_skirt_stays_under_one_that_is_not_cloth(columns):
    under, over = (gown(columns, 0.05, 0.3, 0.5, lift) for lift in (0, 0.03))
    performer = Performer(1.5).wear("Skirt", under, "Hips").wear("Top", over, "Hips")
    model = performer.turn("Hips", [0, 1, 0], 9 * ramp(performer.times, 0, 1)).save()
    cloth, skin = (bake_positions(model, *o)[:, BODY_POINTS:] for o in (["--cloth", "Skirt"], []))
    assert sum(pairs_between(f, *np.split(joined(under, over)[1], 2)) for f in cloth) == 0
    assert np.abs(cloth - skin).max() > 0.03


def folded_sheet(overshoot=0.0, dent=0.0):
    """Return a flat sheet, and its points when its lower half is folded up through the upper."""
    u, v = np.meshgrid(np.linspace(1.7, 2.3, 21), np.linspace(0, 1, 41))
    angles = np.pi * ramp(v, 0.5, 0.62) + overshoot * ramp(v, 0.62, 0.7)
    y, z = 1.525 - np.cumsum(np.cos(angles), 0) / 40, np.cumsum(np.sin(angles), 0) / 40
    z -= dent * np.exp(-(((u - 2) / 0.14) ** 2) - ((v - 0.83) / 0.12) ** 2)
    return lattice(np.dstack([u, 1.5 - v, 0 * u])), np.dstack([u, y, z]).reshape(-1, 3)


FREE_SHEET = (BELOW_WAIST.replace("9, 1, 9", "9, 1.49, 9"), NO_SPHERES, "use_gravity = false")


@pytest.mark.parametrize("fold", [{"overshoot": 0.35}, {"dent": 0.12}])
def test_a_sheet_that_starts_folded_through_itself_comes_free(fold):
    flat, folded = folded_sheet(**fold)
    performer = Performer(1).move().wear("Sheet", flat, "Hips", target=folded)
    performer.json["meshes"][-1]["weights"] = [1]
    cloth = bake(performer, cloth_table("Sheet", *FREE_SHEET, *CONTACT))[:, BODY_POINTS:]
    crossings = self_crossings(cloth, flat[1])
    assert crossings[0] > 40 and not crossings[15:].any()
    assert fastest(cloth) < 1.5 and shiver(cloth[15:]) < 1e-3


def test_a_crossing_that_was_modelled_is_left_alone():
    flat, folded = folded_sheet(dent=0.12)
    performer = Performer(1).move().wear("Sheet", (folded, flat[1]), "Hips")
    cloth = bake(performer, cloth_table("Sheet", *FREE_SHEET, *CONTACT))[:, BODY_POINTS:]
    assert np.abs(cloth - folded).max() < 0.003


def test_a_sleeve_that_was_pressed_into_the_ribs_comes_free():
    points, triangles = tube((-0.17, 0.055), (-0.3, 0.07), (-0.62, 0.08), columns=20, step=0.025)
    points = np.c_[-points[:, 1], points[:, 0] + 1.4, points[:, 2]]
    performer = Performer(3).wear("Sleeve", (points, triangles), weights=arm_weights(points))
    lowered = ramp(performer.times, 0, 0.5) - 0.6 * ramp(performer.times, 2, 2.3)
    performer.turn("ArmL", Z, -np.radians(97) * lowered)
    free = "max_distance = { box = { min = [0.2, -9, -9], max = [9, 9, 9] }, range = [0, 0.2] }"
    frames = bake(performer, cloth_table("Sleeve", free, NO_SPHERES, *CONTACT), preroll=0.5)
    triangles = triangles[points[triangles, 0].min(axis=1) > 0.24]
    cloth = frames[:, BODY_POINTS:]
    assert body_crossings(frames[[55]], triangles) > 50
    assert not body_crossings(frames[75:], triangles).any()
    assert not self_crossings(cloth[75:], triangles).any()
    # The cuff moves at 2.3 m/s with the arm.
    assert fastest(cloth) < 3.5 and shiver(cloth[45:60]) < 3e-4


def test_a_skirt_that_starts_through_a_thigh_comes_free():
    skirt = gown(40, 0.04, hem=0.3, bottom=0.45)
    performer = Performer(1).wear("Skirt", skirt, "Hips")
    performer.turn("ThighL", X, -0.8).turn("ShinL", X, 0.8)
    frames = bake(performer, cloth_table("Skirt", BELOW_WAIST, NO_SPHERES, *CONTACT))
    crossings = body_crossings(frames, skirt[1])
    assert crossings[0] > 40 and not crossings[15:].any()


def test_a_body_that_a_clip_mirrors_keeps_its_outside():
    skirt = gown(28, 0.05, hem=0.3, bottom=0.45)
    performer = Performer(1).wear("Skirt", skirt, "Hips").run()
    performer.animate(0, "scale", [0], [[-1, 1, 1]])
    frames = bake(performer, cloth_table("Skirt", BELOW_WAIST, NO_SPHERES, *CONTACT))
    assert not body_crossings(frames, skirt[1]).any()


def test_a_kick_at_twenty_metres_a_second_does_not_tunnel():
    skirt = gown(40, 0.04, hem=0.3, bottom=0.45)
    performer = Performer(0.5).wear("Skirt", skirt, "Hips")
    performer.turn("ThighL", X, -np.clip((performer.times - 0.1) * 24, 0, 1.2))
    frames = bake(performer, cloth_table("Skirt", BELOW_WAIST, NO_SPHERES, *CONTACT))
    assert not body_crossings(frames, skirt[1]).any()


def test_a_loop_closes_with_contact():
    performer = Performer(1 / 1.4).wear("Gown", gown(28, 0.06), "Hips").run(start=-1)
    cloth = bake_positions(performer.save(), "--auto", "--loop", "--fps", 28, "--node", "Gown")
    np.testing.assert_allclose(cloth[-1], cloth[0], atol=1e-5)


def test_the_set_up_turns_on_only_what_a_garment_needs():
    def contact_of(mesh, bone="Hips"):
        spec = run("init", Performer(1).wear("Cloth", mesh, bone).save(), "--auto").stdout
        return 'collide = "body"' in spec, "self_collision = true" in spec

    short, over = gown(hem=0.25, bottom=0.72), gown(hem=0.25, bottom=0.72, lift=0.04)
    assert contact_of(short) == (False, False)
    assert contact_of(joined(short, over)) == (False, True)
    assert contact_of(tube((1.42, 0.18), (0.6, 0.22), arc=1.6), "Chest") == (False, True)
    assert contact_of(gown()) == (True, True)
