"""Options, specs and the log."""

import os
import pty
import subprocess
from pathlib import Path

import pytest
from harness import DANCER, PROGRAM, ROOT, bake_positions, read_pc2, refusal, run
from model import Model
from PIL import Image


@pytest.mark.parametrize(
    "options, expected",
    [
        ("--cloth Cap", 'no mesh node named "Cap"; did you mean "Cape"?'),
        ("--cloth Cape:Red", 'no material named "Red"'),
        ("--clip sway", 'no clip named "sway"; did you mean "Sway"?'),
        ("--node Body", 'no mesh node named "Body"; choose from "Cape"'),
        ("--cloth Cape --set cloth.root=Hip", 'did you mean "Hips"?'),
        ("--cloth Cape --set cloth.dampin=1", 'did you mean "damping"?'),
        ("--set cloth.damping=1", "there is no cloth"),
        ("--fsp 30", 'unknown option "--fsp"; did you mean "--fps"?'),
        ("--fps 0", "--fps: must be a number"),
        ("--fps nan", "--fps: must be a number"),
        ("--fps 29,97", 'not the text "29,97"'),
        ("--fps", "--fps"),
        ("--threads 1.5", "whole number"),
        ("--preroll -1", "--preroll: must be"),
        ("--simd mmx", '"portable"'),
        ("--clip Sway Walk", "one value each time"),
        ("--cloth Cape -s a.toml", "excludes"),
        ("-o out.fbx", '".glb", ".gltf", ".vrm", ".abc"'),
        ("-o ./out.glb", "two outputs"),
    ],
)
def test_a_wrong_option(options, expected):
    Path("out.glb").write_text("earlier")
    assert expected in refusal(2, "bake", Model().save(), "-o", "out.glb", *options.split())


def test_a_wrong_or_incomplete_command():
    assert "--help" in refusal(2)
    assert 'did you mean "bake"?' in refusal(2, "bak")
    assert "INPUT" in refusal(2, "bake", "-o", "out.glb")
    assert "-o" in refusal(2, "bake", DANCER)
    assert '"Walk", "Twirl"' in refusal(2, "bake", DANCER, "-o", "out.glb")
    assert "gone.toml" in refusal(3, "bake", DANCER, "-s", "gone.toml", "-o", "out.glb")


def test_the_last_of_a_repeated_number_counts():
    run("mask", DANCER, "--bones=hips", "--node=Skirt", "--size=64", "--size=32", "-o", "a.png")
    assert Image.open("a.png").size == (32, 32)


def test_help_and_version_go_to_standard_output():
    assert "init" in run("--help").stdout
    assert "--preroll" in run("bake", "--help").stdout
    assert run("--version").stdout.startswith("clothbake 0.")


def test_init_writes_the_spec_that_cloth_uses():
    cloths = ("--cloth", "Skirt", "--cloth", "Cape")
    run("init", DANCER, *cloths, "-o", "spec.toml")
    assert run("init", DANCER, *cloths).stdout == Path("spec.toml").read_text()
    options = ("--clip", "Walk", "--end", 0.3, "--set", "cloth.Cape.damping=0.3")
    automatic = bake_positions(DANCER, *cloths, *options)
    assert (bake_positions(DANCER, "-s", "spec.toml", *options) == automatic).all()
    assert (bake_positions(DANCER, *options[:4]) != automatic).any()


@pytest.mark.parametrize("encoding, newline", [("utf-8-sig", "\r\n"), ("utf-16", "\r\n")])
def test_a_spec_as_windows_saves_it(encoding, newline):
    text = run("init", Model().save(), "--cloth", "Cape").stdout + "# Größe\n"
    Path("spec.toml").write_text(text, encoding, newline=newline)
    expected = bake_positions("model.gltf", "--cloth", "Cape")
    assert (bake_positions("model.gltf", "-s", "spec.toml") == expected).all()


def test_flags_win_over_the_spec_whose_paths_are_relative_to_it():
    Path("specs").mkdir()
    Path("specs/a.toml").write_text('[bake]\nfps = 10\nduration = 2\noutput = "out.pc2"')
    run("bake", Model().save(), "-s", "specs/a.toml")
    assert len(read_pc2("specs/out.pc2")) == 21
    assert len(bake_positions("model.gltf", "-s", "specs/a.toml", "--fps", 99, "--fps", 5)) == 11


@pytest.mark.parametrize("spec", sorted((ROOT / "data").glob("*.toml")), ids=lambda path: path.name)
def test_an_example_spec_bakes_without_a_warning(spec):
    assert "warning" not in run("bake", DANCER, "-s", spec, "--end", 0.2, "-o", "out.glb").stderr


def test_the_log_is_plain_off_a_terminal_and_quiet_on_request():
    command = ("bake", Model().save(), "--cloth", "Cape", "-o", "out.pc2")
    result = run(*command)
    assert (result.stdout, result.stderr) == ("", "wrote out.pc2 (2.3 kB)\n")
    assert run(*command, "-q").stderr == ""
    assert "substeps a second" in run(*command, "-v").stderr


def test_a_name_cannot_steer_the_terminal():
    assert "\x1b" not in refusal(3, "bake", "a\x1b[2J\n.glb", "-o", "out.glb")


def on_a_terminal(*arguments, **environment):
    ours, theirs = pty.openpty()
    subprocess.run([PROGRAM, *arguments], stderr=theirs, env={"TERM": "xterm", **environment})
    text = os.read(ours, 4096).decode()
    os.close(ours)
    os.close(theirs)
    return text


def test_a_terminal_gets_a_progress_bar_and_colour():
    assert " left" in on_a_terminal("bake", Model().save(), "--cloth", "Cape", "-o", "out.pc2")
    assert "\x1b[" in on_a_terminal("bak")
    assert "\x1b[" not in on_a_terminal("bak", NO_COLOR="1")
