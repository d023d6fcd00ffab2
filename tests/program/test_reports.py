"""--report and its figures, [check], and the forms for CI pages and for Make."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from batch_project import SPEC, character, read_report, write_pin_texture, write_project
from figure import LOOSE, NO_SPHERES, Figure, cloth_table, edges_of, skirt, strains
from harness import (
    PROGRAM,
    ROOT,
    bake_positions,
    distances,
    make_skirt,
    played,
    read_pc2,
    refusal,
    run,
)

SKIRT = skirt(24, 9)


def garment(path="report.json"):
    return read_report(path)["clips"][0]["garments"][0]


def skirt_bake(*lines, name="Skirt"):
    Path("spec.toml").write_text(cloth_table("Skirt", *lines))
    model = Figure().sway().wear("Skirt", *SKIRT)
    model.clip["name"] = name
    return "bake", model.save(), "--node", "Skirt", "-s", "spec.toml", "--fps", 60


def test_the_figures_agree_with_the_benchmarks_scorer():
    run("bake", *make_skirt(2000), "-o", "out.pc2", "--report", "report.json")
    scorer = [sys.executable, ROOT / "tests/bench/score_cloth.py", "skirt.glb", "out.pc2"]
    score, ours = json.loads(subprocess.check_output(scorer)), garment()
    assert ours["stretch"]["mean"] == pytest.approx(score["stretch_mean"], rel=0.002)
    assert ours["stretch"]["p99"] == pytest.approx(score["stretch_p99"], rel=0.005)
    assert ours["jitter"]["rms_at_end"] == pytest.approx(score["jitter_m"], rel=0.002)
    assert ours["offset"]["mean"] == pytest.approx(score["offset_mean_m"], rel=0.002)
    assert ours["penetration"]["max"] == pytest.approx(score["penetration_m"], abs=1e-6)


def test_each_worst_case_is_where_the_report_says():
    bake = (*skirt_bake(LOOSE, NO_SPHERES), "--start", 0.2)
    run(*bake, "-o", "out.pc2", "-o", "out.glb", "--tolerance", "2mm", "--report", "report.json")
    cloth, ours = read_pc2("out.pc2"), garment()
    offsets = cloth - bake_positions(bake[1], "--node", "Skirt", "--fps", 60, "--start", 0.2)
    stretch = np.zeros(cloth.shape[:2])
    for ends in edges_of(SKIRT[1]).T:
        np.maximum.at(stretch.T, ends, strains(cloth, SKIRT[1], SKIRT[0]).T)
    jitter, seam = np.zeros_like(stretch), np.zeros_like(stretch)
    jitter[1:-1] = np.linalg.norm(np.diff(offsets, 2, axis=0), axis=2)
    seam[-1] = distances(offsets[-1], offsets[0])
    error = distances(played("out.glb", "--fps", 60), cloth)
    expected = {"stretch": stretch, "jitter": jitter, "loop_seam": seam, "packing_error": error}
    for name, values in expected.items():
        assert ours[name]["max"] == pytest.approx(values.max(), rel=0.01), name
        at = values[ours[name]["frame"], ours[name]["vertex"]]
        assert at == pytest.approx(values.max(), rel=0.01), name


def test_penetration_is_the_depth_in_a_collider_that_the_limits_force():
    floor = "[[collider]]\nplane = { height = 0.6 }"
    bake = skirt_bake(LOOSE.replace("0.6]", "0.03]"), NO_SPHERES, floor)
    run(*bake, "-o", "out.pc2", "--report", "report.json")
    depths, ours = 0.6 - read_pc2("out.pc2")[..., 1], garment()["penetration"]
    assert depths.max() > 0.02 and ours["max"] == pytest.approx(depths.max(), abs=1e-5)
    assert depths[ours["frame"], ours["vertex"]] == pytest.approx(ours["max"], abs=1e-5)


@pytest.mark.parametrize(
    "check, good, bad",
    [
        (
            "max_stretch=0.2",
            [],
            ["--set=cloth.stretching_stiffness=0.02", "--set=cloth.tethers=false"],
        ),
        ("max_mean_stretch=0.01", [], ["--set=cloth.stretching_stiffness=0.02"]),
        ("max_penetration=0", [], ["--set=collider.plane.height=0.95", "--preroll=1"]),
        ("max_jitter=0.05", [], ["--set=cloth.random_acceleration=[900,0,900]"]),
        ("max_loop_seam=0.1mm", ["--loop"], []),
        ("max_packing_error=1mm", ["--tolerance=1mm"], ["--tolerance=1cm", "--meshopt"]),
        ("max_bytes=200000", ["--tolerance=1mm", "--meshopt"], []),
    ],
)
def test_each_check_passes_a_good_bake_and_fails_a_bad_one(check, good, bad):
    bake = (*skirt_bake(LOOSE, NO_SPHERES), "--set", f"check.{check}", "--report", "report.json")
    run(*bake, "-o", "good.gltf", *good)
    assert [each["passed"] for each in read_report()["checks"]] == [True]
    (line,) = run(*bake, "-qo", "bad.gltf", *bad, status=1).stderr.splitlines()
    place = "bad.gltf: " if "bytes" in check else r'clip "Skirt", cloth .* frame \d+, at vertex \d+'
    assert re.search(place, line) and check.split("=")[0] in line
    assert Path("bad.gltf").exists() and not read_report()["passed"]


def test_a_report_has_inputs_settings_warnings_and_outputs_and_changes_no_byte():
    write_project(1)
    bake = ("bake", "models/m00.gltf", "-s", "specs/m00.toml", "-o", "a.gltf", "--seed", 4)
    bake += ("--set", "cloth.collision_sphere_radius=0.01")
    run(*bake)
    before = Path("a.bin").read_bytes()
    Path("report.json").write_text(run(*bake, "-q", "--report", "-").stdout)
    report = read_report()
    assert Path("a.bin").read_bytes() == before
    assert {os.path.normpath(each["path"]) for each in report["inputs"]} == {
        "models/m00.gltf",
        "models/m00.bin",
        "specs/m00.toml",
        "maps/silk.png",
    }
    assert [each["path"] for each in report["outputs"]] == ["a.bin", "a.gltf"]
    for each in report["inputs"] + report["outputs"]:
        assert each["bytes"] == os.path.getsize(each["path"])
        assert each["hash"] == subprocess.getoutput(f"xxhsum -qH2 {each['path']}")[:32]
    settings = report["settings"]
    assert (settings["bake"]["seed"], settings["bake"]["preroll"]) == (4, 1)
    own = settings["cloth"][0]
    assert (own["damping"], own["collision_sphere_radius"], own["max_distance"]) == (
        0.1,
        0.01,
        "map",
    )
    assert "collision_sphere_radius" in report["warnings"][0]


def test_a_report_may_not_replace_an_input_and_a_wrong_check_is_named():
    bake = (*skirt_bake(LOOSE), "-o", "out.pc2")
    assert "is an input" in refusal(2, *bake, "--report", "spec.toml")
    assert 'did you mean "max_stretch"' in refusal(2, *bake, "--set", "check.max_strech=1")


def test_names_stay_text_in_junit_and_markdown():
    name = 'a|b `c` <img src="x"> & \x01\n# [d](e)'
    os.mkdir("pages")
    papers = ("--junit", "pages/junit.xml", "--summary", "pages/summary.md", "--report", "r.json")
    checks = ("--set", "check.max_stretch=0", "--set", "check.max_bytes=1e9")
    run(
        *skirt_bake(LOOSE, name=name),
        "-o",
        "a.pc2",
        "--preview",
        "a (1).png",
        *papers,
        *checks,
        status=1,
    )
    suites = ElementTree.parse("pages/junit.xml").getroot()
    assert (suites.get("tests"), suites.get("failures")) == ("3", "1")
    assert "a|b `c` <img" in suites.find(".//failure").get("message")
    summary = Path("pages/summary.md").read_text()
    assert "![Preview](../a%20%281%29.png)" in summary and "1 of 1 job(s) failed" in summary
    assert not re.search(r"<img|\[d\]", re.sub(r"``.*?``", "", summary))
    rows = [line for line in summary.splitlines() if line.startswith("|")]
    assert [len(re.findall(r"(?<!\\)\|", row)) for row in rows] == [9, 9, 9]
    run("merge", "r.json", "--summary", "pages/again.md", status=1)
    assert Path("pages/again.md").read_text() == summary


@pytest.mark.parametrize(
    "text",
    ["[]", "{", '{"version": 1, "kind": "batch", "jobs": [7]}', '{"version": 2, "kind": "bake"}'],
)
def test_merge_refuses_what_is_no_report(text):
    Path("r.json").write_text(text)
    assert refusal(3, "merge", "r.json", "--junit", "j.xml").startswith("error: r.json: ")


@pytest.mark.parametrize("tool", ["make", "ninja"])
def test_a_depfile_has_make_and_ninja_bake_again_when_a_map_changes(tool):
    character("hero.gltf")
    texture = "my map #1 $x.png"
    write_pin_texture(texture)
    Path("spec.toml").write_text(SPEC.format(texture=texture))
    command = f"'{PROGRAM}' bake hero.gltf -s spec.toml -o out.gltf --depfile out.d"
    Path("Makefile").write_text(f"out.gltf:\n\t{command}\n-include out.d\n")
    Path("build.ninja").write_text(
        f"rule bake\n command = {command}\n depfile = out.d\nbuild out.gltf: bake\n"
    )
    for changed, bakes in (
        (None, True),
        (None, False),
        (texture, True),
        ("hero.bin", True),
        (None, False),
    ):
        if changed:
            Path(changed).touch()
            later = Path("out.gltf").stat().st_mtime_ns + 1
            os.utime(changed, ns=(later, later))
        assert ("wrote" in subprocess.getoutput(tool)) == bakes
