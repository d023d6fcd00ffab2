"""Babylon.js and PlayCanvas play each kind of bake as it was simulated."""

import json
import subprocess
from pathlib import Path

import numpy as np
import pytest
from harness import distances, read_pc2, run
from performer import Performer, X, gown

FRAMES = [5, 14, 26]
KINDS = {
    "plain": ((), 1e-4),
    "copies": (("--max-targets", 12), 1e-4),
    "kept": (("--keep-skin",), 1e-4),
    "bones": (("--cloth-bones", 24), 0.03),
}
pytestmark = pytest.mark.parametrize("engine", ["babylon", "playcanvas"])


def played_in(engine, model, clip):
    script = Path(__file__).with_name(f"play_{engine}.mjs")
    command = ["node", script, model, str(clip), *(str(frame / 30) for frame in FRAMES)]
    return json.loads(subprocess.check_output(command).splitlines()[-1])


def walker():
    person = Performer(1).wear("Skirt", gown(20, 0.08, 0.3, 0.5), "Hips")
    return person.turn("ThighL", X, -0.5 * person.times).move(z=6 * person.times**2)


@pytest.mark.parametrize("kind", KINDS)
def test_a_character_that_travels_is_played_and_is_not_culled(engine, kind):
    options, tolerance = KINDS[kind]
    run("bake", walker().save(), "--cloth", "Skirt", *options, "-o", "out.glb", "-o", "out.pc2")
    frames = played_in(engine, "out.glb", 0)
    found = np.array([each["points"] for each in frames])
    assert distances(found, read_pc2("out.pc2")[FRAMES]).max() < tolerance
    if engine == "babylon" and kind in ("plain", "copies"):
        assert max(each["outside"] for each in frames) < 0.2


@pytest.mark.parametrize("options", [(), ("--keep-skin",)])
def test_two_clips_of_one_name_each_move_the_cloth(engine, options):
    person = walker()
    run("bake", person.save(), "--cloth", "Skirt", "-o", "out.pc2")
    person.json["animations"].append(person.clip)
    run("bake", person.save(), "--cloth", "Skirt", "--clip", "*", *options, "-o", "out.glb")
    for clip in (0, 1):
        found = np.array([each["points"] for each in played_in(engine, "out.glb", clip)])
        assert distances(found, read_pc2("out.pc2")[FRAMES]).max() < 1e-4
