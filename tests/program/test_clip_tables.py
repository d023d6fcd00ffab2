"""[[clip]] tables, and what makes a set of clips play in the engines."""

import json
import re
from pathlib import Path

import numpy as np
import pytest
from glb_file import Glb
from harness import DANCER, bake_positions, distances, played, read_pc2, refusal, run
from model import Model
from test_cloth_bones import CLOTH, dancer

REFINED = "set.cloth = { resolution = 0.02, refine = true }"


def spec(text):
    Path("spec.toml").write_text("[bake]\nauto = true\n" + text)
    return "-s", "spec.toml"


def test_each_clip_is_baked_as_a_run_of_its_own_would():
    model = dancer().save()
    tables = """
        [[clip]]
        name = "S*"
        travel = [0, 0, 3]
        [[clip]]
        name = "Sway"
        loop = true
        set = ["cloth.damping=0.5", "bake.fps=15"]
        [[clip]]
        name = "Spin"
        preroll = 0.2
        wind = { velocity = [4, 0, 0] }
        set.cloth.Skirt.max_distance = 0.05
    """
    run("bake", model, *spec(tables), "-o", "{clip}.pc2")
    assert {each.stem for each in Path().glob("*.pc2")} == {"Sway", "Spin"}
    flags = {
        "Sway": "--loop --fps 15 --set cloth.damping=0.5",
        "Spin": "--preroll 0.2 --set wind.velocity=[4,0,0] --set cloth.max_distance=0.05",
    }
    for clip, own in flags.items():
        options = ("--auto", "--clip", clip, "--set", "cloth.travel=[0,0,3]", *own.split())
        assert (bake_positions(model, *options) == read_pc2(f"{clip}.pc2")).all()
    kick = (model, "--clip", "Kick")
    assert (bake_positions(*kick, *spec(tables)) == bake_positions(*kick, "--auto")).all()


def test_clips_with_their_own_settings_share_one_file():
    tables = '[[clip]]\nname = "Spin"\nwind = [0, 0, 9]\n'
    tables += '[[clip]]\nname = "Kick"\nset."bake.end" = 0.5'
    options = ("--keep-skin", "-o", "out.glb", "-o", "{clip}.pc2", "--report", "-")
    report = json.loads(run("bake", dancer().save(), *spec(tables), *options).stdout)
    assert [each["frames"] for each in report["clips"]] == [31, 16]
    assert distances(played("out.glb", "--clip", "Spin"), read_pc2("Spin.pc2")).max() < 1e-5


@pytest.mark.parametrize(
    "table, expected",
    [
        ('name = "Spni"', '"Spin"'),
        ("loop = true", "name"),
        ('name = "Spin"\ntravle = 1', '"travel"'),
        ('name = "Spin"\ntravel = 3', "spec.toml:5"),
        ('name = "Spin"\nset = ["bake.output=x.glb"]', "cannot differ between clips"),
        (f'name = "S*"\n[[clip]]\nname = "Spin"\n{REFINED}', "different meshes"),
    ],
)
def test_a_wrong_table(table, expected):
    options = spec("[[clip]]\n" + table)
    assert expected in refusal(2, "bake", dancer().save(), *options, "-o", "o.glb")


def test_clips_that_will_not_cross_fade_are_told_of_with_a_remedy_that_works():
    options = ("bake", dancer().save(), *CLOTH, "--clip", "S*", "-o", "out.glb", "--strict")
    log = run(*options, "--max-targets", 40).stderr
    assert "will not cross-fade" in log
    remedies = re.search(r"use (--cloth-bones) N or (--keep-skin), or (--max-targets \d+)", log)
    for remedy in (remedies[1] + " 8", remedies[2], remedies[3]):
        assert "cross-fade" not in run(*options, *remedy.split()).stderr
        sway, spin, half = (
            played("out.glb", "--node", "Skirt", "--clip", *clips)[3]
            for clips in (["Sway"], ["Spin"], ["Sway", "--blend", "Spin"])
        )
        assert distances(half, (sway + spin) / 2).max() < 0.015 < distances(sway, spin).max() / 4


@pytest.mark.parametrize("options", [(), ("--keep-skin",)])
def test_targets_have_names_of_their_own(options):
    person = dancer()
    person.json["animations"][1]["name"] = "Sway"
    run("bake", person.save(), *CLOTH, "--clip", "Sway", *options, "-o", "out.glb")
    for mesh in Glb("out.glb").json["meshes"][-1:]:
        names = mesh["extras"]["targetNames"]
        assert len(set(names)) == len(names) > 40


@pytest.mark.parametrize(
    "options", [(), ("--max-targets", 12), ("--tolerance", "1mm", "--meshopt")]
)
def test_travel_is_on_the_nodes_and_not_in_the_targets(options):
    model = Model()
    model.animate(0, "translation", [0, 1], [[0, 0, 0], [6, 0, 0]])
    run("bake", model.save(), *options, "-o", "out.glb", "--verify")
    middles = [played(each).mean(axis=1) for each in ("model.gltf", "out.glb")]
    assert distances(*middles).max() < 1e-3
    file = Glb("out.glb").json
    unit = max(node.get("scale", [1])[0] for node in file["nodes"] if "mesh" in node)
    for mesh in file["meshes"]:
        for target in mesh["primitives"][0]["targets"]:
            assert unit * file["accessors"][target["POSITION"]]["max"][0] < 0.1


def test_every_track_has_two_keys():
    run("bake", dancer().save(), "--clip", "*", "--max-targets", 40, "-o", "out.glb")
    file = Glb("out.glb").json
    samplers = [each for clip in file["animations"] for each in clip["samplers"]]
    assert min(file["accessors"][each["input"]]["count"] for each in samplers) == 2


def test_unity_gets_no_sparse_weights_and_filament_may_have_meshopt():
    run("bake", Model().save(), "--fps", 300, "--engine", "unity", "-o", "out.glb")
    assert Glb("out.glb").most_targets() == 301 and Glb("out.glb").weights().sum() == 301
    run("bake", "model.gltf", "--engine", "filament", "--meshopt", "-o", "out.glb")


def test_three_gets_room_for_phones_and_others_are_told():
    options = ("bake", Model().save(), "--fps", 250, "-o", "out.glb", "--strict")
    assert "--max-targets 240" in run(*options).stderr
    assert "phones" not in run(*options, "--engine", "three").stderr
    assert Glb("out.glb").most_targets() == 240


def test_a_bake_that_is_mostly_body_says_what_a_kept_skin_would_save():
    options = ("bake", DANCER, "--cloth", "Cape", "--clip", "Walk", "-o")
    said = float(re.search(r"save about (\S+) MB", run(*options, "plain.glb").stderr)[1])
    run(*options, "kept.glb", "--keep-skin")
    saved = Path("plain.glb").stat().st_size - Path("kept.glb").stat().st_size
    assert np.isclose(said * 1e6, saved, rtol=0.1)
    assert "save" not in run(*options, "cape.glb", "--node", "Cape").stderr
