"""What a pipeline publishes is fresh, and build tools bake neither too seldom nor for ever."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from batch_project import SPEC, character, jobs_with, outputs_in, write_pin_texture, write_project
from harness import PROGRAM, ROOT, refusal, run


def run_shards(status=0):
    """Run two shards, each in a fresh checkout with its own cache, and join their artifacts."""
    shutil.rmtree("artifact", ignore_errors=True)
    shares = []
    for shard in (1, 2):
        runner = Path(f"runner{shard}")
        shutil.rmtree(runner / "baked", ignore_errors=True)
        shutil.copytree("source", runner / "cloth", dirs_exist_ok=True)
        options = ("--shard", f"{shard}/2", "--collect", "baked", "--report", "report.json")
        run("batch", "cloth/jobs.toml", *options, cwd=runner, status=status)
        shutil.copytree(runner / "baked", "artifact", dirs_exist_ok=True)
        report = runner / "report.json"
        shares.append(jobs_with("baked", report) | jobs_with("skipped", report))
        assert {path.stem for path in runner.glob("baked/out/*")} == shares[-1]
    return shares


def test_only_fresh_bakes_are_collected_when_a_job_moves_to_another_shard():
    write_project(4, "source")
    before = run_shards()
    character("source/models/m00.gltf", 20)
    after = run_shards()
    assert before != after
    assert outputs_in("runner1/cloth/out").keys() & outputs_in("runner2/cloth/out").keys()
    shutil.copytree("source", "whole")
    run("batch", "whole/jobs.toml")
    assert outputs_in("artifact/out") == outputs_in("whole/out")

    Path("source/specs/m01.toml").write_text("damaged")
    run_shards(status=None)
    assert {Path(name).stem for name in outputs_in("artifact/out")} == {"m00", "m02", "m03"}


def test_a_folder_that_holds_anything_is_not_collected_into():
    assert "not an empty folder" in refusal(4, "batch", write_project(1), "--collect", "models")


@pytest.mark.parametrize("name", ["github-actions.yml", "gitlab-ci.yml"])
def test_the_examples_publish_the_collected_folder_and_not_the_cached_one(name):
    text = re.sub(r" *#.*\n", "", (ROOT / "data/examples" / name).read_text())
    uploaded = re.search(r"artifact.*?paths?: (.*?)\n", text, re.S)[1]
    assert re.search(r"--collect (\w+)", text)[1] in uploaded and "cloth/out" not in uploaded


def build(tool):
    """Return whether it baked."""
    path = f"{Path(PROGRAM).parent}:/usr/bin:/bin"
    done = subprocess.run([tool], env={"PATH": path}, capture_output=True, text=True, check=True)
    return "wrote" in done.stdout + done.stderr


def test_the_manuals_rule_for_ninja_takes_several_outputs():
    rule = re.search(r"```ninja\n(.*?)```", (ROOT / "docs/pipelines.md").read_text(), re.S)[1]
    Path("build.ninja").write_text(rule.replace("hero.glb", character("hero.gltf")))
    assert build("ninja") and not build("ninja")
    character("hero.gltf", 6)
    assert build("ninja") and not build("ninja")


@pytest.mark.parametrize("letter", "&'|")
def test_a_name_that_ninja_misreads_is_noted_and_make_reads_it(letter):
    write_pin_texture(f"a{letter}b.png")
    Path("spec.toml").write_text(SPEC.format(texture=f"a{letter}b.png"))
    command = f"bake {character('hero.gltf')} -s spec.toml -o out.pc2 --depfile out.d --strict"
    log = run(*command.split()).stderr
    assert f'note: Ninja may misread the {letter} of "a{letter}b.png"' in log
    Path("Makefile").write_text(f"out.pc2:\n\tclothbake {command}\n-include out.d\n")
    assert not build("make")
    write_pin_texture(f"a{letter}b.png", 0.5)
    assert build("make")
