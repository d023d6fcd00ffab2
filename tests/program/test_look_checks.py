"""The measures of the drawn mesh against plain skinning, their checks, and the warning."""

from pathlib import Path

import numpy as np
import pytest
from batch_project import read_report
from figure import crossing_pairs, edges_of, joined, quaternions
from harness import DANCER, bake_positions, distances, read_pc2, run
from model import Model
from person import BODY, dressed, tube

SKIRT = tube((1.0, 0.155), (0.9, 0.165), (0.5, 0.3), columns=36)
NO_COLLISIONS = ("--set", "cloth.collide=none", "--set", "cloth.collision_sphere_radius=0")


def kicking():
    return dressed().wear("Skirt", SKIRT, "Hips").stride(1.1).save()


def failed_checks(*options, status=1):
    run("bake", *options, "-o", "out.pc2", "--report", "report.json", status=status)
    return {each["name"] for each in read_report("report.json")["checks"] if not each["passed"]}


def look():
    return read_report("report.json")["clips"][0]["garments"][0]["look"]


def test_the_figures_agree_with_their_formulas():
    model = dressed().wear("Skirt", SKIRT, "Hips").twist().save()
    options = ("--auto", "--set", "cloth.stretching_stiffness=0.1", "--set", "cloth.tethers=false")
    run("bake", model, *options, "--node", "Skirt", "-o", "out.pc2", "--report", "report.json")
    cloth, skin = read_pc2("out.pc2"), bake_positions(model, "--node", "Skirt")
    offsets = distances(cloth, skin)
    moved = SKIRT[1][(offsets.max(axis=0) > 0)[SKIRT[1]].any(axis=1)]
    a, b = np.unique(np.sort(edges_of(moved)), axis=0).T
    rest = distances(SKIRT[0][a], SKIRT[0][b])
    stretch = np.maximum(distances(cloth[:, a], cloth[:, b]) - rest, 0)
    stretch /= np.maximum(rest, np.median(rest))
    wander = np.sqrt((cloth - skin)[:, np.unique(moved)].var(axis=0).sum(axis=1))
    ours = look()
    assert ours["stretch_mean"]["value"] == pytest.approx(stretch.mean(), rel=0.02)
    assert ours["stretch_p99"]["value"] == pytest.approx(np.percentile(stretch, 99), rel=0.03)
    assert ours["swing"]["value"] == pytest.approx(np.percentile(wander, 90) / 1.73, rel=0.03)
    assert ours["offset"]["value"] == pytest.approx(offsets.max(), rel=1e-4)
    assert offsets[ours["offset"]["frame"], ours["offset"]["vertex"]] == offsets.max()


def test_crossings_count_only_where_plain_skinning_has_none():
    # She holds a kick, so one frame stands for all. Skinning keeps the skirt on the thigh.
    model = dressed().wear("Skirt", SKIRT).turn("ThighL", [1, 0, 0], -1).save()
    limp = ("--set", "cloth.follow=0", "--set", "cloth.max_distance.range=[0,2]")
    limp += ("--set", "cloth.bending_stiffness=0.2")
    failed_checks(model, "--auto", *NO_COLLISIONS, *limp, "--end", 0, status=0)
    triangles = joined(BODY, SKIRT)[1]
    cloth, skin = read_pc2("out.pc2")[0], bake_positions(model, "--end", 0)[0]
    is_cloth = (cloth != skin).any(axis=1)[triangles].any(axis=1)
    corners = joined(BODY, SKIRT)[0][triangles]
    areas = np.linalg.norm(np.cross(*(corners[:, i] - corners[:, 0] for i in (1, 2))), axis=1)

    def share(points):
        pairs = crossing_pairs(points, triangles)
        crossed = np.unique(pairs[is_cloth[pairs].sum(axis=1) == 1])
        return (areas * is_cloth)[crossed].sum() / areas[is_cloth].sum()

    assert share(cloth) > share(skin) + 0.01
    assert look()["body_crossing"]["value"] == pytest.approx(share(cloth) - share(skin), rel=0.1)


@pytest.mark.parametrize("clip", ["Walk", "Twirl"])
def test_a_good_bake_passes(clip):
    assert failed_checks(DANCER, "--auto", "--clip", clip, "--check-look", status=0) == set()
    assert len(read_report("report.json")["checks"]) == 12


def test_the_sample_passes_standing_still():
    options = ("--clip", "Walk", "--end", 0, "--check-look", "--strict")
    assert failed_checks(DANCER, "--auto", *options, status=0) == set()


def test_no_swing_is_asked_of_a_body_that_stands_still():
    model = dressed().wear("Skirt", SKIRT).save()
    assert failed_checks(model, "--auto", "--check-look", "--strict", status=0) == set()
    assert look()["swing"]["value"] < 1e-3 and not look()["body_moves"]


def test_a_skirt_in_a_heap_on_the_floor_fails():
    Path("a.toml").write_text(
        'check.look = true\n[[cloth]]\nmesh = "Skirt"\nmax_distance = inf\n'
        "collision_sphere_radius = 0\n[[collider]]\nplane = { height = 0 }"
    )
    assert "max_creased" in failed_checks(DANCER, "-s", "a.toml", "--clip", "Walk")


def test_a_kick_through_the_samples_skirt_fails():
    angles = 1.6 * np.sin(np.linspace(0, np.pi, 16))
    kick = Model()
    kick.nodes[1]["name"] = "thigh_l"
    kick.clip.update(channels=[], samplers=[])
    kick.animate(1, "rotation", np.linspace(0, 1.5, 16), quaternions([-1, 0, 0], angles))
    options = (DANCER, "--anim", kick.save(), "--cloth", "Skirt", "--check-look")
    assert "max_added_crossing" in failed_checks(*options, *NO_COLLISIONS)
    assert failed_checks(*options, status=0) == set()


def test_legs_through_a_skirt_fail():
    model = dressed().wear("Skirt", SKIRT).stride(1.1).save()
    options = (model, "--auto", "--check-look", "--set", "cloth.max_distance.range=[0,2]")
    assert "max_added_crossing" in failed_checks(*options, *NO_COLLISIONS)


def test_cloth_that_is_switched_off_fails():
    options = (DANCER, "--cloth", "Skirt", "--clip", "Walk", "--check-look")
    assert failed_checks(*options, "--set", "cloth.enabled=false") == {"min_swing"}


def test_a_limit_that_is_given_wins_over_the_usual_one():
    options = (DANCER, "--cloth", "Skirt", "--clip", "Walk", "--check-look")
    limits = ("--set", "check.min_swing=0.5", "--set", "check.max_offset=1mm")
    assert failed_checks(*options, *limits) == {"min_swing", "max_offset"}


def test_a_bad_automatic_bake_warns_and_says_where_and_what_to_try():
    limp = ("--set", "cloth.stretching_stiffness=0.01", "--set", "cloth.tethers=false")
    log = run("bake", kicking(), "--auto", *limp, "-o", "out.pc2").stderr
    (warning,) = [line for line in log.splitlines() if "stretched all over" in line]
    assert warning.startswith('warning: clip "Sway", cloth "Skirt"')
    assert "at vertex" in warning and "raise stretching_stiffness" in warning


def test_a_failed_checks_summary_shows_its_worst_frame():
    options = (kicking(), "--auto", "--set", "check.max_offset=1mm", "--summary", "summary.md")
    failed_checks(*options)
    assert "(summary.md.worst.png)" in Path("summary.md").read_text()
    view = ("--frame", look()["offset"]["frame"], "--focus", "cloth", "--compare")
    run("preview", "model.gltf", "--auto", *view, "-o", "frame.png")
    assert Path("frame.png").read_bytes() == Path("summary.md.worst.png").read_bytes()


def test_a_batchs_summary_shows_the_worst_frame_of_each_job_that_fails():
    jobs = (
        f'[[job]]\noutput = "{name}.pc2"\ncheck.max_offset = {limit}\n'
        for name, limit in (("good", 9), ("bad", 0.001))
    )
    defaults = f'[defaults]\ninput = "{kicking()}"\nauto = true\n'
    Path("jobs.toml").write_text(defaults + "".join(jobs))
    run("batch", "jobs.toml", "--summary", "out/summary.md", status=1)
    (picture,) = Path("out").glob("*.worst.png")
    assert f"({picture.name})" in Path("out/summary.md").read_text()
