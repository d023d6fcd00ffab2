"""A failure loses nothing and hides nothing, and odd names do no harm."""

import json
import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from batch_project import character
from harness import PROGRAM, bake_positions, folder_contents, refusal, run
from model import Model


def limited(which, amount):
    return lambda: resource.setrlimit(which, (amount, amount))


def is_sanitized():
    return b"__asan_init" in Path(PROGRAM).read_bytes()


def test_a_report_that_cannot_be_printed_leaves_the_old_outputs():
    Path("out.pc2").write_text("old")
    command = [PROGRAM, "bake", Model().save(), "-o", "out.pc2", "--report", "-"]
    before = folder_contents()
    with open("/dev/full", "w") as full:
        assert subprocess.run(command, stdout=full).returncode == 4
    assert folder_contents() == before


@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/fd/1"])
def test_a_report_goes_down_a_pipe(name):
    printed = run("bake", Model().save(), "-o", "out.pc2", "--report", name).stdout
    assert json.loads(printed)["outputs"][0]["path"] == "out.pc2"
    Path("jobs.toml").write_text('[[job]]\ninput = "model.gltf"\noutput = "out.pc2"')
    assert len(json.loads(run("batch", "jobs.toml", "--report", name).stdout)["jobs"]) == 1


@pytest.mark.skipif(len(os.sched_getaffinity(0)) < 2, reason="there is one core")
@pytest.mark.skipif(is_sanitized(), reason="the sanitizer needs more address space")
def test_a_thread_that_cannot_start_is_no_failed_check_and_leaves_nothing():
    model = Model().without_cape()
    model.add_sheet("Sheet", 100)
    command = ["bake", model.save(), "--cloth", "Sheet", "--threads", 2, "-o", "out.pc2"]
    before = folder_contents()
    options = {"env": {**os.environ, "OMP_STACKSIZE": "3G"}, "status": 3}
    log = run(*command, preexec_fn=limited(resource.RLIMIT_AS, 2 * 10**9), **options).stderr
    assert "error: a thread could not be started" in log and folder_contents() == before


@pytest.mark.parametrize("number", [signal.SIGQUIT, signal.SIGXCPU])
def test_a_signal_leaves_no_temporary_file(number):
    def prepare():
        signal.signal(number, signal.SIG_DFL)
        limited(resource.RLIMIT_CORE, 0)()

    command = [PROGRAM, "bake", character("hero.gltf"), "--cloth", "Sheet", "-o", "out.pc2"]
    before = folder_contents()
    slow = ["--duration", "30000", "--fps", "0.01"]
    with subprocess.Popen(command + slow, preexec_fn=prepare) as process:
        while not list(Path().glob(".clothbake-*")) and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(number)
        assert process.wait() == -number
    assert folder_contents() == before


@pytest.mark.skipif(is_sanitized(), reason="the sanitizer needs more address space")
def test_an_fbx_of_too_many_records_is_refused_without_the_memory_for_them():
    header = "; FBX 7.7.0 project file\nFBXHeaderExtension: {\n FBXVersion: 7700\n}\nJunk: {\n"
    Path("many.fbx").write_text(header + "a: 1,1,1,1,1,1,1,1,1\n" * 3_000_001 + "}\n")
    message = refusal(3, "inspect", "many.fbx", preexec_fn=limited(resource.RLIMIT_AS, 10**9))
    assert "past the limit of 30000000" in message


@pytest.mark.parametrize("control", ["\x1b", "\x7f", "\x85", "\x9b", "\u2028", "\u202e"])
def test_no_control_character_reaches_the_terminal(control):
    model = Model()
    name = model.nodes[2]["name"] = model.clip["name"] = f"Cape{control}31m é"
    model.save()
    for command in (
        ["inspect"],
        ["inspect", "--json"],
        ["init", "--cloth", "Cape*", "-o", "-"],
        ["bake", "--cloth", "Cape*", "-v", "-o", "out.pc2", "--report", "-"],
        ["bake", "--node", "other", "-o", "out.pc2"],
    ):
        result = run(command[0], "model.gltf", *command[1:], status=None)
        assert control not in result.stdout + result.stderr, command
        assert "31m é" in result.stdout + result.stderr, command
    assert json.dumps(name) in json.dumps(json.loads(run("inspect", "model.gltf", "--json").stdout))


def test_bytes_that_are_not_utf_8_are_escaped_in_messages():
    assert r"a\x9B\xE9.glb" in refusal(3, "inspect", os.fsdecode(b"a\x9b\xe9.glb"))


@pytest.mark.parametrize("stem", [os.fsdecode(b"caf\xe9"), "a\\b"])
def test_an_odd_name_works_in_a_batch_and_in_a_gltf(stem):
    expected = bake_positions(Model().save(f"{stem}.gltf"))
    Model().save(os.fsdecode(b"caf\xe8.gltf"))
    outputs = '["out/{stem}.gltf", "out/{stem}.pc2"]'
    Path("jobs.toml").write_text(f'[[job]]\ninput = "*.gltf"\noutput = {outputs}')
    assert "2 baked" in run("batch", "jobs.toml", "--report", "report.json").stderr
    assert "2 up to date" in run("batch", "jobs.toml", "--collect", "baked").stderr
    np.testing.assert_allclose(bake_positions(f"baked/out/{stem}.gltf"), expected, atol=1e-6)
    Path(f"out/{stem}.bin").write_text("damaged")
    assert "1 baked, 1 up to date" in run("batch", "jobs.toml").stderr


def test_a_list_may_name_a_file_that_has_a_backslash():
    Model().save("a\\b.gltf")
    Path("jobs.toml").write_text("[[job]]\ninput = 'a\\b.gltf'\noutput = 'out\\{stem}.pc2'")
    run("batch", "jobs.toml")
    assert Path("out/a\\b.pc2").exists()


def test_init_says_when_it_replaces_a_spec():
    command = ("init", Model().save(), "--cloth", "Cape", "-o", "cape.toml")
    assert "replaces" not in run(*command).stderr
    assert "replaces the spec that was at cape.toml" in run(*command).stderr


def test_a_contact_sheet_of_too_many_clips_is_refused():
    model = Model()
    model.json["animations"] = [{**model.clip, "name": f"c{i}"} for i in range(15_001)]
    message = refusal(3, "preview", model.save(), "--clip", "*", "-o", "out.png")
    assert "15001 clips are past the limit" in message


def test_a_mask_image_that_would_take_hours_is_refused():
    model = Model().without_cape()
    model.add_sheet("Sheet", 40, TEXCOORD_0=lambda x, y: np.c_[x, y] * 40)
    command = ("mask", model.save(), "--bones", "Spine", "--size", 16384, "-o", "mask.png")
    assert "past the limit" in refusal(3, *command)
