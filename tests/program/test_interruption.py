"""Whenever a bake or a batch is stopped, no output is damaged."""

import os
import random
import shutil
import signal
import subprocess
import time
from pathlib import Path

import pytest
from batch_project import JOBS, outputs_in, write_pin_texture, write_project
from harness import PROGRAM, run


def start(*arguments):
    command = [PROGRAM, *arguments]
    return subprocess.Popen(command, stderr=subprocess.PIPE, start_new_session=True)


def temporaries():
    return list(Path().rglob(".clothbake-*.tmp"))


def test_a_batch_that_is_killed_fifty_times_damages_nothing_and_carries_on():
    write_project(6)
    versions = []
    for strength in (1.0, 0.5):
        write_pin_texture("maps/wool.png", strength)
        began = time.monotonic()
        run("batch", "jobs.toml", "--force")
        versions.append(outputs_in("out"))
        seconds = time.monotonic() - began
    chance, kills = random.Random(1), 0
    while kills < 50:
        write_pin_texture("maps/wool.png", (1.0, 0.5)[kills % 2])
        with start("batch", "jobs.toml") as process:
            time.sleep(chance.uniform(0, seconds / 2))
            (os.killpg if kills % 3 else os.kill)(process.pid, signal.SIGKILL)
            process.stderr.read()  # Until its workers are gone too.
        kills += process.returncode == -signal.SIGKILL
        found = {name: data for name, data in outputs_in("out").items() if name[0] != "."}
        for name, data in found.items():
            pair = [name, name.replace(".gltf", ".bin")]
            assert any(all(found.get(each) == old[each] for each in pair) for old in versions)
    write_pin_texture("maps/wool.png", 1.0)
    run("batch", "jobs.toml")
    assert outputs_in("out") == versions[0] and temporaries() == []


@pytest.mark.parametrize("kill", [os.kill, os.killpg])
@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_batch_leaves_no_temporary_file(kill, number):
    write_project(4)
    Path("jobs.toml").write_text(JOBS.replace("preroll = 0.1", "duration = 30000\nfps = 0.01"))
    # A shell starts its background commands with SIGINT ignored, which they would pass on.
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    with start("batch", "jobs.toml") as process:
        while not temporaries() and process.poll() is None:
            time.sleep(0.01)
        kill(process.pid, number)
        assert process.wait() == -number
        assert outputs_in("out") == {} and temporaries() == []
    signal.signal(signal.SIGINT, before)


def test_a_job_whose_process_is_killed_fails_alone():
    write_project(2)
    Path("specs/m01.toml").write_text(
        "bake = { duration = 30000, fps = 0.01 }" + Path("specs/m01.toml").read_text()
    )
    with start("batch", "jobs.toml", "--jobs", "1") as process:
        process.stderr.readline()
        os.kill(int(Path(f"/proc/{process.pid}/task/{process.pid}/children").read_text()), 9)
        assert b"[models/m01.gltf] its process was ended by signal 9" in process.stderr.read()
    assert process.returncode == 1 and Path("out/m00.pc2").exists() and temporaries() == []


@pytest.mark.skipif(not shutil.which("strace"), reason="strace is not installed")
@pytest.mark.parametrize("fault", ["signal=KILL", "error=EIO"])
@pytest.mark.parametrize("nth", [1, 2, 3, 4])
def test_a_gltf_never_stands_beside_another_bakes_buffer(fault, nth):
    write_project(1)
    bake = ["bake", "models/m00.gltf", "-s", "specs/m00.toml", "-o", "out/a.gltf", "--fps"]
    os.mkdir("out")
    versions = []
    for fps in ("20", "10"):
        run(*bake, fps)
        versions.append(outputs_in("out"))
    inject = f"inject=/^rename:{fault}:when={nth}"
    traced = ["strace", "-o", "trace", "-e", "trace=/^rename", "-e", inject, PROGRAM, *bake, "20"]
    environment = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0"}
    assert subprocess.run(traced, env=environment).returncode != 0
    if "rename" not in Path("trace").read_text():
        pytest.skip("strace may not trace here")
    found = {name: data for name, data in outputs_in("out").items() if name[0] != "."}
    assert found == versions[1] or (fault == "signal=KILL" and "a.gltf" not in found)
