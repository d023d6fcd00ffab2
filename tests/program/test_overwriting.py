"""No command replaces a file that one of its models points to."""

import os
from pathlib import Path

import numpy as np
import pytest
from batch_project import character, write_pin_texture
from fbx_model import Fbx, cape_rig, layer_element
from harness import refusal, run


def job(model, output, more=""):
    return f'[[job]]\ninput = "{model}"\noutput = "{output}"\n{more}\n'


@pytest.fixture(autouse=True)
def models(in_scratch_folder):
    """hero.gltf has the buffer hero.bin and the texture `my skin.png`."""
    character("other.gltf"), character("hero.gltf"), write_pin_texture("my skin.png")
    text = Path("hero.gltf").read_text().replace("hero.bin", "scene.bin")
    images = '"images": [{"uri": "my%20skin.png"}], "asset"'
    Path("hero.gltf").write_text(text.replace('"asset"', images))
    os.rename("hero.bin", "scene.bin")


PREVIEW = job("other.gltf", "out/other.pc2", 'preview = "my skin.png"')
HERO = job("hero.gltf", "out/hero.glb")


@pytest.mark.parametrize(
    "jobs, options",
    [
        (PREVIEW + HERO, ()),
        (PREVIEW + HERO, ("--shard", "2/2")),
        (PREVIEW.replace("my skin", "my {clip}") + HERO.replace("hero.gltf", "sway.gltf"), ()),
        (PREVIEW + job("other.gltf", "out/a.pc2", 'anim = "hero.gltf"'), ()),
        (PREVIEW + job("other.gltf", "out/a.pc2", 'set = "skin.profile=hero.gltf"'), ()),
        (job("other.gltf", "scene.gltf") + HERO, ()),
        (job("other.gltf", "out/a.pc2", 'report = "scene.bin"') + HERO, ()),
        (HERO, ("--summary", "scene.bin")),
        (HERO, ("--report", "my skin.png")),
        (HERO, ("--junit", "link.xml")),
    ],
)
def test_a_batch_replaces_no_buffer_or_texture(jobs, options):
    os.symlink("scene.bin", "link.xml")
    Path("sway.gltf").write_text(Path("hero.gltf").read_text().replace("%20skin", "%20Sway"))
    write_pin_texture("my Sway.png")
    Path("jobs.toml").write_text(jobs)
    assert "is an input" in refusal(2, "batch", "jobs.toml", "-j1", *options)


def test_a_model_that_cannot_be_baked_keeps_its_texture_too():
    os.truncate("scene.bin", 10)
    Path("jobs.toml").write_text(PREVIEW + HERO)
    assert "is an input" in refusal(2, "batch", "jobs.toml")


def test_an_fbx_keeps_a_texture_that_is_found_in_another_place_and_letter_case():
    layer = layer_element("Material", "AllSame", "IndexToDirect", Materials=np.int32([0]))
    rig = cape_rig(Fbx(), layers=[layer])
    rig.fbx.material(rig.cape, "Silk", texture="C:\\art\\silk.png")
    os.mkdir("Textures")
    write_pin_texture("Textures/SILK.png")
    jobs = PREVIEW.replace("my skin", "Textures/SILK") + job(rig.fbx.save(), "out/a.glb")
    Path("jobs.toml").write_text(jobs)
    assert "is an input" in refusal(2, "batch", "jobs.toml")


@pytest.mark.parametrize(
    "command",
    [
        ("diff", "hero.gltf", "hero.gltf", "-o", "my skin.png"),
        ("diff", "other.gltf", "hero.gltf", "-o", "./my skin.png"),
        ("bake", "hero.gltf", "-o", "scene.gltf"),
        ("bake", "other.gltf", "--anim", "hero.gltf", "--preview", "my skin.png"),
        ("preview", "hero.gltf", "-o", "my skin.png"),
        ("mask", "hero.gltf", "--bones", "*", "-o", "my skin.png"),
        ("init", "hero.gltf", "--cloth", "Sheet", "-o", "scene.bin"),
    ],
)
def test_no_other_command_does(command):
    assert "is an input and would be lost" in refusal(2, *command, "-q")


def test_a_picture_beside_a_model_is_replaced():
    write_pin_texture("difference.png")
    before = Path("difference.png").read_bytes()
    run("diff", "hero.gltf", "hero.gltf", "-o", "difference.png")
    assert Path("difference.png").read_bytes() != before
