"""batch: what is baked again and what is not, lists as people write them, and shards."""

import os
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from batch_project import (
    JOBS,
    character,
    jobs_with,
    outputs_in,
    read_report,
    write_pin_texture,
    write_project,
)
from fbx_model import Fbx, cape_rig, layer_element
from harness import DANCER, PROGRAM, folder_contents, refusal, run


def batch(*options, status=0, jobs="jobs.toml", **more):
    """Return the jobs that were baked."""
    run("batch", jobs, "--report", "report.json", *options, status=status, **more)
    return jobs_with("baked")


def edit(path, old, new):
    text = Path(path).read_text()
    assert old in text
    Path(path).write_text(text.replace(old, new))


def test_one_damaged_input_stops_no_other_and_alone_is_tried_again():
    write_project(20)
    whole = Path("models/m07.gltf").read_bytes()
    Path("models/m07.gltf").write_bytes(whole[:300])
    log = run("batch", "jobs.toml", "--report", "report.json", status=1).stderr
    assert log.splitlines()[-1] == 'error: 1 of 20 job(s) failed: "models/m07.gltf"'
    assert (len(jobs_with("baked")), jobs_with("failed")) == (19, {"m07"})
    assert len(outputs_in("out")) == 3 * 19
    assert batch(status=1) == set() and jobs_with("failed") == {"m07"}
    Path("models/m07.gltf").write_bytes(whole)
    assert batch() == {"m07"}
    write_pin_texture("maps/silk.png", 0.5)
    assert batch() == {"m00", "m04", "m08", "m12", "m16"}


def test_a_job_gives_the_bytes_of_the_same_bake():
    write_project(1)
    batch()
    os.mkdir("plain")
    outputs = ("-o", "plain/m00.gltf", "-o", "plain/m00.pc2")
    run("bake", "models/m00.gltf", "-s", "specs/m00.toml", "--preroll", 0.1, *outputs)
    assert outputs_in("plain") == outputs_in("out")


@pytest.mark.parametrize(
    "change, reason",
    [
        (lambda: character("models/m01.gltf", 9), "models/m01.bin has changed"),
        (lambda: edit("specs/m01.toml", "draft", "normal"), "specs/m01.toml has changed"),
        (lambda: os.remove("out/m01.pc2"), "out/m01.pc2 is missing"),
        (lambda: Path("out/m01.bin").write_text("x"), "out/m01.bin has changed"),
    ],
)
def test_a_dry_run_names_what_has_changed_and_writes_nothing(change, reason):
    write_project(2)
    batch()
    change()
    before = folder_contents()
    assert run("batch", "jobs.toml", "--dry-run").stdout.splitlines() == [
        "skip models/m00.gltf: it is up to date",
        f"bake models/m01.gltf: {reason}",
    ]
    assert folder_contents() == before
    assert batch() == {"m01"}


def test_content_counts_and_neither_time_nor_place():
    write_project(2, "here")
    batch(jobs="here/jobs.toml")
    shutil.copytree("here", "there", copy_function=shutil.copy)
    edit("there/jobs.toml", "[defaults]", "# A remark.\n[defaults]\nthreads = 1")
    assert batch(jobs="there/jobs.toml") == set()
    buffer = Path("there/models/m00.bin")
    times = buffer.stat()
    buffer.write_bytes(b"\1" + buffer.read_bytes()[1:])
    os.utime(buffer, ns=(times.st_atime_ns, times.st_mtime_ns))
    assert batch(jobs="there/jobs.toml") == {"m00"}


def test_settings_versions_damaged_records_and_force_bake_again():
    write_project(1)
    batch()
    edit("jobs.toml", "0.1", "0.2")
    assert batch() == {"m00"}
    (record,) = Path(".clothbake").glob("*.json")
    edit(record, '"program": "', '"program": "0')
    assert "another version" in run("batch", "jobs.toml").stderr
    record.write_text("[1")
    assert "damaged" in run("batch", "jobs.toml").stderr
    assert (batch(), batch("--force")) == (set(), {"m00"})


def test_clips_profiles_and_a_texture_that_turns_up_are_inputs():
    write_project(1)
    character("clips.gltf"), character("profile.gltf")
    edit("models/m00.gltf", '"asset"', '"images": [{"uri": "skin.png"}], "asset"')
    edit("jobs.toml", "preroll", 'anim = "clips.gltf"\nset = "skin.profile=profile.gltf"\npreroll')
    assert (batch(), batch()) == ({"m00"}, set())
    for path in ("clips.gltf", "profile.gltf"):
        edit(path, '"asset"', '"extras": 1, "asset"')
        assert batch() == {"m00"}
    write_pin_texture("models/skin.png")
    assert (batch(), batch()) == ({"m00"}, set())


def test_a_failed_check_fails_its_job_each_time():
    write_project(2)
    edit("specs/m01.toml", "[[cloth]]", "check.max_bytes = 10\n[[cloth]]")
    for _ in range(2):
        batch(status=1)
        assert jobs_with("failed") == {"m01"} and Path("out/m01.pc2").exists()
    assert not read_report()["jobs"][1]["report"]["checks"][0]["passed"]


def test_a_wrong_spec_or_a_missing_input_fails_only_its_job():
    write_project(2)
    edit("specs/m01.toml", "quality", "qualty")
    Path("jobs.toml").write_text(JOBS + '[[job]]\ninput = "gone.fbx"\ncloth = "Cape"')
    assert batch(status=1) == {"m00"} and jobs_with("failed") == {"m01", "gone"}


@pytest.mark.parametrize(
    "old, new, message",
    [
        ("{stem}.pc2", "all.pc2", "would both write out/all.pc2"),
        ("{stem}.pc2", "{clip}.pc2", "would both write out/Sway.pc2"),
        ("out/{stem}.gltf", "models/{stem}.gltf", "which is an input of job"),
        ("{stem}.pc2", "{name}.pc2", "jobs.toml:5: defaults.output: {name} stands for nothing"),
        ("preroll", "prerol", 'jobs.toml:4: defaults.prerol: unknown key "prerol"; did you mean'),
        ("0.1", "-1", "jobs.toml:4: defaults.preroll: must be"),
        ("{stem}.pc2", "{stem}.xyz", "out/m00.xyz: the extension picks the format"),
        ("preroll", 'anim = "out/m01.gltf"\npreroll', "which is an input of job"),
        ("input", "inputs", 'did you mean "input"'),
        ("*.gltf", "*.fbx", 'no file matches "models/*.fbx"'),
        ("[defaults]", "version = 2\n[defaults]", "use a newer one"),
    ],
)
def test_a_wrong_list_is_refused_before_any_job(old, new, message):
    write_project(2)
    edit("jobs.toml", old, new)
    assert message in refusal(2, "batch", "jobs.toml")


def test_jobs_may_share_a_name_with_clip_in_it_if_their_clips_differ():
    shutil.copy(DANCER, "a.glb")
    jobs = "".join(f'[[job]]\nclip = "{clip}"\n' for clip in ("Walk", "Twirl"))
    Path("jobs.toml").write_text('defaults = { input = "a.glb", output = "{clip}/a.pc2" }\n' + jobs)
    run("batch", "jobs.toml")
    assert Path("Walk/a.pc2").exists() and Path("Twirl/a.pc2").exists()
    assert "2 up to date" in run("batch", "jobs.toml").stderr


@pytest.mark.parametrize("suffix", ["baked", "{clip}"])
def test_a_pattern_reaches_into_folders_and_passes_over_the_batchs_own_outputs(suffix):
    os.makedirs("cast/é x")
    character("cast/a.gltf"), character("cast/é x/a_[b].gltf")
    output = "{folder}/{stem}_" + suffix + ".gltf"
    Path("jobs.toml").write_text(f'[[job]]\ninput = "**/*.gltf"\noutput = "{output}"')
    assert (batch(), batch()) == ({"a", "a_[b]"}, set())
    os.rename("cast/a.gltf", "cast/renamed.gltf")
    assert batch() == {"renamed"}


@pytest.mark.parametrize("packing", ["", "keep_skin = true"])
def test_a_source_that_is_named_like_an_output_is_not_lost(packing):
    character("hero.gltf")
    Path("jobs.toml").write_text(
        '[[job]]\ninput = "*.gltf"\noutput = "{stem}_{clip}.gltf"\n' + packing
    )
    assert (batch(), batch()) == ({"hero"}, set())
    character("hero_Sway.gltf")
    assert "would write hero_Sway.gltf" in refusal(2, "batch", "jobs.toml")


@pytest.mark.parametrize(
    "path", ["models/m00.gltf", "specs/m00.toml", "maps/silk.png", "jobs.toml"]
)
def test_a_batchs_report_replaces_no_input(path):
    write_project(1)
    assert "is an input" in refusal(2, "batch", "jobs.toml", "--summary", path)


def test_paths_as_windows_has_them_and_two_lists_with_one_state():
    for folder, preroll in (("a", "0.1"), ("b", "0.2")):
        write_project(1, folder).write_text(
            JOBS.replace('"', "'").replace("/", "\\").replace("0.1", preroll)
        )
        assert batch("--state", "state", jobs=f"{folder}/jobs.toml") == {"m00"}
    assert Path("a/out/m00.pc2").exists() and batch("--state", "state", jobs="a/jobs.toml") == set()


def test_an_fbxs_texture_may_turn_up_in_any_letter_case():
    rig = cape_rig(
        Fbx(),
        layers=[layer_element("Material", "AllSame", "IndexToDirect", Materials=np.int32([0]))],
    )
    rig.fbx.material(rig.cape, "Silk", texture="C:/art/silk.png")
    Path("jobs.toml").write_text(f'[[job]]\ninput = "{rig.fbx.save()}"\noutput = "out.glb"')
    assert (batch(), batch()) == ({"model"}, set())
    os.mkdir("Textures")
    write_pin_texture("Textures/SILK.png")
    assert (batch(), batch()) == ({"model"}, set())


def shard_report(index):
    return f"reports/{index}.json"


def test_shards_under_gnu_parallel_give_the_bytes_of_one_run_and_their_reports_merge():
    write_project(11, "one"), write_project(11)
    run("batch", "one/jobs.toml")
    command = f"'{PROGRAM}' batch jobs.toml --shard {{}}/3 --report 'reports/{{shard}}.json'"
    parallel = ["parallel", "--will-cite", "-j3", command, ":::", "1", "2", "3"]
    subprocess.run(parallel, check=True, env={**os.environ, "PARALLEL_HOME": "."})
    assert outputs_in("out") == outputs_in("one/out")
    reports = [shard_report(index) for index in (1, 2, 3)]
    assert sorted(len(jobs_with("baked", each)) for each in reports) == [3, 4, 4]
    run("merge", *reports, "--report", "report.json")
    assert len(jobs_with("baked")) == 11
    assert {job["report"]["folder"] for job in read_report()["jobs"]} == {"."}
    assert 'failed: "shard 2/3"' in run("merge", reports[0], reports[2], status=1).stderr
    assert "same job" in refusal(2, "merge", *reports, "report.json")
    assert "same shard" in refusal(2, "merge", *reports, reports[0])
    assert batch() == set()
    character("models/m00 again.gltf")
    run("batch", "jobs.toml", "--shard", "1/3", "--report", reports[0], status=None)
    assert "for the same jobs" in run("merge", *reports, status=1).stderr


def planned(*options, **slurm):
    environment = {**os.environ, **{f"SLURM_ARRAY_TASK_{k}": str(v) for k, v in slurm.items()}}
    return run("batch", "jobs.toml", "-n", *options, env=environment).stdout


def test_a_slurm_array_gives_the_share_unless_a_shard_is_given():
    write_project(5)
    second = planned("--shard", "2/3")
    assert len(second.splitlines()) == 2
    assert planned(ID=1, MIN=0, MAX=2, COUNT=3, STEP=1) == second
    assert planned(ID=15, MIN=10, MAX=20, COUNT=3, STEP=5) == second
    assert planned("--shard", "2/3", ID=1, MIN=1, MAX=9, COUNT=2) == second
    with pytest.raises(AssertionError, match="not one even range"):
        planned(ID=1, MIN=1, MAX=9, COUNT=3, STEP=1)
    assert planned("--shard", "9/9") == ""
    for wrong in ("0/3", "4/3", "3", "a/b"):
        assert "write I/N" in refusal(2, "batch", "jobs.toml", "--shard", wrong)


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="there is only one core")
@pytest.mark.parametrize("setting", [{"OMP_PROC_BIND": "true"}, {"OMP_PLACES": "cores"}])
def test_jobs_may_use_every_core_where_openmp_binds_threads(setting):
    write_project(1)
    edit("jobs.toml", "preroll = 0.1", "duration = 30000\nfps = 0.01")
    command, environment = [PROGRAM, "batch", "jobs.toml"], {**os.environ, **setting}
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=environment) as process:
        process.stderr.readline()
        children = Path(f"/proc/{process.pid}/task/{process.pid}/children")
        while not (job := children.read_text()):
            assert process.poll() is None
        cores = os.sched_getaffinity(int(job))
        process.terminate()
    assert cores == os.sched_getaffinity(0)
