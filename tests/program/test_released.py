"""What users wrote against 0.2.0, or stored with it, still works with the installed result.

The files in tests/released/0.2.0 were taken from that release or written by it, and never change.
"""

import json
import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from batch_project import read_report
from fbx_model import Fbx, cape_rig
from harness import DANCER, ROOT, bake_positions, map_values, read_csv, run
from installed import build_against, installation, needs_plain_build, output_of

RELEASE = ROOT / "tests/released/0.2.0"
MANUAL = json.loads((RELEASE / "manual.json").read_text())
pytestmark = needs_plain_build


@pytest.fixture(scope="module")
def prefix():
    with installation() as folder:
        yield folder


@pytest.fixture
def shell(prefix):
    """Return a function that runs a script as in a checkout, with the installed program."""
    shutil.copytree(prefix / "share/clothbake", "data")
    shutil.copytree(RELEASE / "data", "data", dirs_exist_ok=True)
    os.mkdir("build"), os.mkdir("docs")
    os.symlink(prefix / "bin/clothbake", "build/clothbake")
    environment = {**os.environ, "PATH": f"{prefix}/bin:{os.environ['PATH']}", "PARALLEL_HOME": "."}
    return lambda script: subprocess.run(["bash", "-euc", script], check=True, env=environment)


@pytest.mark.parametrize("page", MANUAL["commands"])
@pytest.mark.lengthy
def test_its_manuals_commands_run(shell, page):
    cape_rig(Fbx()).fbx.save("hero.fbx")
    shell(MANUAL["commands"][page])


def test_its_manuals_specs_bake(shell):
    paint = "--map looseness --attribute _PIN -o hero_LOD0.glb"
    shell(f"clothbake mask data/dancer.glb -s data/dancer.toml {paint}")
    for text in MANUAL["specs"]:
        Path("spec.toml").write_text(text)
        bake = "bake data/dancer.glb --clip Walk --end 0.2 -o out.pc2 -s"
        shell(f"clothbake {'batch -n' if '[[job]]' in text else bake} spec.toml")


def test_the_spec_that_its_init_wrote_keeps_its_meaning():
    options = ("-s", RELEASE / "init.toml", "--clip", "Walk", "--end", 0.2, "--strict")
    run("bake", DANCER, *options, "-o", "out.pc2", "--report", "report.json")
    then = json.loads((RELEASE / "report.json").read_text())["settings"]
    now = read_report()["settings"]
    for old, new in zip([then["bake"], *then["cloth"]], [now["bake"], *now["cloth"]], strict=True):
        assert {key: new[key] for key in old} == old


@pytest.mark.parametrize("name, error", [("mask.csv", 0), ("mask.json", 0), ("mask.png", 0.01)])
def test_its_masks_open_whole(name, error):
    expected = read_csv(RELEASE / "mask.csv")["Cape"]
    found = map_values(DANCER, f'file = "{RELEASE / name}"', "--node", "Cape", "--strict")["Cape"]
    assert np.ptp(expected) > 0.5
    np.testing.assert_allclose(found, expected, rtol=0, atol=error)


def fields_of(value, path=""):
    if isinstance(value, list):
        return {field for item in value for field in fields_of(item, path)}
    if isinstance(value, dict):
        return {field for key in value for field in fields_of(value[key], f"{path}.{key}")}
    return {path}


def test_its_report_opens_whole_and_todays_has_all_its_fields():
    shutil.copy(RELEASE / "report.json", "old.json")
    old = read_report("old.json")
    run("merge", "old.json", "--report", "merged.json", "--junit", "a.xml", "--summary", "a.md")
    assert read_report("merged.json")["jobs"][0]["report"] == old
    options = ("-s", RELEASE / "init.toml", "--clip", "Walk", "--end", 0.2, "--strict")
    run("bake", DANCER, *options, "-o", "a.pc2", "--set", "check.max_stretch=1", "--report", "new")
    assert fields_of(old) <= fields_of(read_report("new"))


def test_its_batch_record_is_read():
    shutil.copytree(RELEASE / "batch", ".", dirs_exist_ok=True)
    shutil.copy(DANCER, ".")
    plan = ("batch", "jobs.toml", "--state", "state", "--dry-run")
    version = run("--version").stdout.split()[1]
    assert ("up to date" if version == "0.2.0" else "another version") in run(*plan).stdout
    (record,) = Path("state").glob("*.json")
    record.write_text(record.read_text().replace('"0.2.0"', f'"{version}"'))
    assert run(*plan).stdout == "skip dancer.glb: it is up to date\n"
    run("merge", "report.json")


def test_its_library_example_builds_and_runs(prefix):
    build_against(prefix, RELEASE / "example")
    spec = DANCER.with_suffix(".toml")
    lowest = bake_positions(DANCER, "-s", spec, "--node", "Skirt")[..., 1].min()
    assert output_of("./lowest_hem", DANCER, spec, "Skirt") == f"Twirl: {lowest:.4f}\n"


def test_every_declaration_of_its_headers_compiles_and_links(prefix):
    build_against(prefix, RELEASE / "declarations")
    named = (RELEASE / "declarations/main.cpp").read_text().count("  use<")
    assert output_of("./declarations") == f"{named} functions\n"
