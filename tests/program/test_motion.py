"""Travel, teleports, wind, loops and fabrics."""

import re
from pathlib import Path

import numpy as np
import pytest
from figure import (
    LOOSE,
    NO_SPHERES,
    Figure,
    bake_cloth,
    joined,
    lattice,
    mean_offset,
    normals_of,
    skirt,
    strains,
)
from harness import DANCER, bake_positions, run

SKIRT = skirt(32, 12)
GUSTS = "[wind]\nvelocity = [2, 0, 1]\ngusts = 0.6"


def automatic(figure, *options):
    options = (figure.wear("Skirt", *SKIRT).save(), "--node", "Skirt", "--fps", 60, *options)
    return bake_positions(*options, "--cloth", "Skirt"), bake_positions(*options)


def log_of(*options):
    return run("bake", "model.gltf", "-o", "out.pc2", "--node", "Skirt", *options).stderr


def test_a_steady_run_makes_a_skirt_trail_and_does_not_turn_it_over():
    figure = Figure(2).wear("Trunk", *skirt(16, 4, top=0.1, hem=0.1, bottom=0.78))
    cloth, skin = automatic(figure.move(np.outer(figure.times, [0, 0, 6])))
    assert (cloth - skin)[:, -32:, 2].mean(axis=1).max() < -0.04
    assert cloth[:, -32:, 1].max() < 0.8
    assert "teleport" not in log_of("--cloth", "Skirt")


@pytest.mark.parametrize("interpolation", ["STEP", "LINEAR"])
@pytest.mark.parametrize("distance, angle", [(50, 0), (2, 0), (50, 3), (0, 3)])
def test_a_teleport_or_a_cut_leaves_the_stretch_as_it_was(interpolation, distance, angle):
    def worst_stretch(share, *options):
        figure = Figure(1, fps=30)
        after = share * (figure.times > 0.49)
        figure.move(np.outer(after, [distance, 0, 0]), interpolation)
        figure.turn(after * angle, interpolation=interpolation)
        figure.stride(0.3 * np.sin(6 * figure.times)).wear("Skirt", *SKIRT)
        cloth, skin = bake_cloth(figure.save(), LOOSE, NO_SPHERES, *options)
        return np.abs(strains(cloth, SKIRT[1], SKIRT[0])).mean(axis=1).max(), mean_offset(
            cloth, skin
        )

    still = worst_stretch(0)
    assert worst_stretch(1, "teleport_speed = inf")[0] > 3 * still[0]
    assert worst_stretch(1) == pytest.approx(still, rel=0.1)
    words = f"a teleport of {distance} m" if distance else "a cut"
    assert re.fullmatch(f'clip "Sway": {words} at 0.5. s; .*\nwrote.*\n', log_of("-s", "spec.toml"))


def free_square(*lines, seconds=0.5):
    """Return the offsets of a free, weightless sheet that faces +Z."""
    x, y = np.meshgrid(np.linspace(0, 0.3, 6), np.linspace(2.3, 2, 6))
    figure = Figure(seconds)
    model = figure.stride(0 * figure.times).wear("Skirt", *lattice(np.dstack([x, y, 0 * x]))).save()
    cloth, skin = bake_cloth(
        model, "max_distance = inf", NO_SPHERES, *lines, options=("--preroll", 0)
    )
    return cloth - skin


FLOATING = ("use_gravity = false", "damping = 0")


def test_wind_drags_a_sheet_by_the_formula():
    offsets = free_square(*FLOATING, "density = 1.2", "[wind]\nvelocity = [0, 0, 2]")
    # The gap u between wind and sheet closes as du/dt = -k u², with k = 1.2 × 1.04 / (2 × density).
    k, t = 0.52, 0.5
    np.testing.assert_allclose(
        offsets[-1].mean(axis=0), [0, 0, 2 * t - np.log(1 + 2 * k * t) / k], atol=0.008
    )


def test_lift_is_across_the_wind():
    for lift in (0, 1):
        wind = f"[wind]\nvelocity = [2, 0, 2]\nlift = {lift}"
        x, _, z = free_square(*FLOATING, "density = 5", wind, seconds=0.1)[-1].mean(axis=0)
        # At 45°, drag goes with 0.71 + 0.04 and lift with 0.5.
        assert (z - x) / (z + x) == pytest.approx(lift * 0.5 / 0.747, abs=0.03)


def test_gusts_are_seeded_and_a_storm_is_survived():
    model = Figure().sway().wear("Skirt", *SKIRT).save()
    bakes = [bake_cloth(model, LOOSE, GUSTS, options=("--seed", seed))[0] for seed in (1, 1, 2)]
    assert (bakes[0] == bakes[1]).all() and mean_offset(bakes[0], bakes[2]) > 0.002
    storm, _ = bake_cloth(
        model, LOOSE, NO_SPHERES, 'fabric = "silk"', "[wind]\nvelocity = [30, 0, 0]"
    )
    assert np.abs(strains(storm, SKIRT[1], SKIRT[0])).mean() < 0.1


def accelerations(frames):
    return np.linalg.norm(np.diff(frames, 2, axis=0), axis=2).mean(axis=1)


@pytest.mark.parametrize("speed", [0, 3])
def test_a_loop_in_gusty_wind_closes(speed):
    figure = Figure()
    phase = 2 * np.pi * figure.times
    figure.move(np.c_[0.1 * np.sin(phase), 0 * phase, speed * figure.times]).stride(
        0.5 * np.sin(phase)
    )
    model = figure.wear("Skirt", *SKIRT).save()
    lines = (
        LOOSE,
        "collision_sphere_distance = 0.05",
        "random_acceleration = [3, 0, 3]",
        'collide = "capsules"',
        GUSTS,
    )
    without, skin = bake_cloth(model, *lines)
    cloth, _ = bake_cloth(model, *lines, options=["--loop"])
    travel = [0, 0, speed]
    assert np.linalg.norm(without[-1] - travel - without[0], axis=1).max() > 0.01
    assert np.linalg.norm(cloth[-1] - travel - cloth[0], axis=1).max() < 1e-4
    assert (
        accelerations(np.array([cloth[-2] - travel, cloth[0], cloth[1]]))
        <= accelerations(cloth).max()
    )
    assert mean_offset(cloth, skin) > 0.8 * mean_offset(without, skin)
    for offsets, posed in zip(cloth - skin, skin):
        assert (
            np.linalg.norm(offsets + 0.55 * normals_of(posed, SKIRT[1]), axis=1).min() > 0.5 - 1e-5
        )
    log = log_of("-s", "spec.toml", "--loop")
    assert "seam is off by 0.000 mm" in log and "warning" not in log


def test_a_loop_runs_from_the_first_key():
    figure = Figure().wear("Skirt", *SKIRT)
    figure.times += 0.25
    frames = bake_positions(figure.sway().save(), "--cloth", "Skirt", "--loop")
    assert len(frames) == 31 and np.abs(frames[-1] - frames[0]).max() < 1e-4


def test_a_clip_that_is_no_cycle_gets_a_warning():
    figure = Figure().wear("Skirt", *SKIRT)
    figure.stride(0.5 * figure.times).save()
    assert re.search("warning: .*not a cycle", log_of("--cloth", "Skirt", "--loop"))
    Path("spec.toml").write_text('[[cloth]]\nmesh = "Skirt"\nfade = { at = 0.2, enabled = false }')
    assert re.search("warning: .*fades", log_of("-s", "spec.toml", "--loop"))


def test_follow_holds_cloth_up_as_a_spring_would():
    sag = -free_square("follow = 0.2", seconds=1.5)[-1, :, 1]
    np.testing.assert_allclose(sag, 9.81 / (60 * 0.2) ** 2, rtol=0.02)


@pytest.mark.parametrize(
    "key, value",
    [("stretching_stiffness", 0.1), ("bending_stiffness", 0.9), ("damping", 0.8), ("follow", 0.3)],
)
def test_a_fabric_setting_takes_a_map(key, value):
    # Two capes in one mesh, of which the map covers the one behind.
    back = skirt(10, 10, arc=2)
    model = Figure().sway().wear("Skirt", *joined(back, (back[0] * [-1, 1, -1], back[1]))).save()
    common = (LOOSE, NO_SPHERES, "tethers = false", "substeps_per_second = 3600")
    behind = "{ box = { min = [-9, 0, -9], max = [9, 9, 0] } }"
    stroke = f"[[cloth.paint]]\nwhere = {behind}\n{key} = {value}"
    plain, changed, mixed = (
        bake_cloth(model, *common, each)[0] for each in ("", f"{key} = {value}", stroke)
    )
    for half, (like, unlike) in (
        (slice(100), (changed, plain)),
        (slice(100, None), (plain, changed)),
    ):
        assert mean_offset(mixed[:, half], like[:, half]) < 0.35 * mean_offset(
            mixed[:, half], unlike[:, half]
        )


def test_a_preset_is_its_settings_and_other_keys_win():
    model = Figure().sway().wear("Skirt", *SKIRT).save()
    denim = bake_cloth(model, LOOSE, "damping = 0.3", 'fabric = "denim"')[0]
    assert (
        denim
        == bake_cloth(model, LOOSE, "bending_stiffness = 0.5", "density = 0.45", "damping = 0.3")[0]
    ).all()
    overrides = ("--set", "cloth.damping=0.3", "--set", "cloth.fabric=denim", "-s", "spec.toml")
    Path("spec.toml").write_text(f'[[cloth]]\nmesh = "Skirt"\n{LOOSE}\nbending_stiffness = 0.1')
    assert (bake_positions(model, "--node", "Skirt", "--fps", 60, *overrides) == denim).all()


def test_clips_that_run_side_by_side_give_the_bytes_of_one_thread():
    bake = ("bake", DANCER, "--cloth", "Cape", "--clip", "*", "--set", "cloth.resolution=0.08")
    for threads in (1, 2):
        run(*bake, "--threads", threads, "-o", f"{threads}.glb")
        run(*bake, "--threads", threads, "--keep-skin", "--tolerance=2mm", "-o", f"k{threads}.glb")
    assert Path("1.glb").read_bytes() == Path("2.glb").read_bytes()
    assert Path("k1.glb").read_bytes() == Path("k2.glb").read_bytes()
