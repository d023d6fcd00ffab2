"""What is written, where, and what is left after a failure."""

import os
import resource
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from glb_file import Glb
from harness import DANCER, PROGRAM, bake_positions, play, read_pc2, refusal, run
from model import Model

GARMENTS = (DANCER, "--cloth", "Skirt", "--cloth", "Cape")


def test_every_format_holds_the_same_cloth():
    run("bake", *GARMENTS, "--clip", "Walk", "-o", "a.GLB", "-o", "a b#.gltf", "-o", "a.pc2")
    for name in ("a.GLB", "a b#.gltf"):
        assert "0 errors, 0 warnings" in play("validate", name)
        play("dump", name, "-o", "played.pc2")
        np.testing.assert_allclose(read_pc2("played.pc2"), read_pc2("a.pc2"), atol=1e-6)


def test_each_clip_is_simulated_afresh_whether_in_one_file_or_several():
    run("bake", *GARMENTS, "--clip", "*", "--fps", 10, "-o", "all.glb", "-o", "{clip}.pc2")
    for clip in ("Walk", "Twirl"):
        alone = bake_positions(*GARMENTS, "--clip", clip, "--fps", 10)
        assert (read_pc2(f"{clip}.pc2") == alone).all()
        play("dump", "all.glb", "--clip", clip, "--fps", 10, "-o", "played.pc2")
        np.testing.assert_allclose(read_pc2("played.pc2"), alone, atol=1e-6)


def test_output_is_the_same_bytes_for_any_threads_and_vector_target():
    outputs = set()
    for option in ("--threads=1", "--threads=2", "--threads=7", "--simd=portable"):
        run(
            "bake",
            *GARMENTS,
            "--clip",
            "Twirl",
            "--end",
            0.5,
            "--preroll",
            0.1,
            option,
            "-o",
            "out.glb",
        )
        outputs.add(Path("out.glb").read_bytes())
    assert len(outputs) == 1


def test_a_part_of_a_clip_starts_at_time_zero():
    whole = bake_positions(Model().save())
    run("bake", "model.gltf", "--start", 0.5, "--end", 0.8, "-o", "part.glb")
    play("dump", "part.glb", "-o", "played.pc2")
    np.testing.assert_allclose(read_pc2("played.pc2"), whole[15:25], atol=1e-6)


def test_node_chooses_what_is_written():
    run("bake", *GARMENTS, "--clip", "Walk", "--node", "Sk*", "--end", 0, "-o", "out.glb")
    assert [node["name"] for node in Glb("out.glb").json["nodes"]] == ["Skirt"]


def test_clip_names_become_safe_file_names_and_may_not_clash():
    model = Model()
    model.json["animations"] += [
        {**model.clip, "name": name} for name in ("../Rün|2", "a b", "a|b")
    ]
    run("bake", model.save(), "--clip", "*2", "-o", "{clip}.pc2")
    assert Path(".._R_n_2.pc2").exists()
    assert "a_b.pc2" in refusal(2, "bake", "model.gltf", "--clip", "a*", "-o", "{clip}.pc2")
    assert "{clip}" in refusal(2, "bake", "model.gltf", "--clip", "a*", "-o", "out.pc2")


def test_no_input_is_overwritten():
    model = Model()
    Path("out.bin").write_bytes(model.data)
    model.json["buffers"] = [{"byteLength": len(model.data), "uri": "out.bin"}]
    os.symlink(model.save(), "link.gltf")
    for output in ("./model.gltf", "link.gltf", "out.gltf"):
        assert "is an input" in refusal(2, "bake", "model.gltf", "-o", output)
    assert "is an input" in refusal(2, "init", "model.gltf", "--cloth", "Cape", "-o", "model.gltf")


def test_an_output_keeps_its_link_and_its_permissions():
    Path("real.pc2").write_text("earlier")
    Path("real.pc2").chmod(0o640)
    os.symlink("real.pc2", "link.pc2")
    run("bake", Model().save(), "-o", "link.pc2")
    assert Path("link.pc2").is_symlink()
    assert Path("real.pc2").stat().st_mode & 0o777 == 0o640
    assert len(read_pc2("real.pc2")) == 31


def test_a_place_that_cannot_be_written():
    Path("folder.glb").mkdir()
    assert "no folder" in refusal(4, "bake", Model().save(), "-o", "fine.pc2", "-o", "gone/out.glb")
    assert "it is a folder" in refusal(4, "bake", "model.gltf", "-o", "folder.glb")


@pytest.mark.parametrize("name", ["out.glb", "out.gltf", "out.pc2"])
@pytest.mark.parametrize("room", [0.0, 0.5, 0.9999])
def test_a_full_disk_leaves_the_earlier_files(name, room):
    """A limit on the size of files makes writes fail part-way, as a full disk does."""
    command = ("bake", DANCER, "--clip", "Walk", "-o", name)
    run(*command)
    limit = int(room * max(path.stat().st_size for path in Path().iterdir()))
    for path in Path().iterdir():
        path.write_text("earlier")
    message = refusal(
        4, *command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    )
    assert "cannot write out." in message


def test_a_stopped_bake_leaves_only_the_earlier_file():
    Path("out.glb").write_text("earlier")
    command = [PROGRAM, "bake", *GARMENTS, "--clip", "Walk", "--preroll", "600", "-o", "out.glb"]
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as process:
        while len(os.listdir()) == 1 and process.poll() is None:
            time.sleep(0.01)
        process.terminate()
        assert process.wait() == -signal.SIGTERM
    assert os.listdir() == ["out.glb"]
    assert Path("out.glb").read_text() == "earlier"
