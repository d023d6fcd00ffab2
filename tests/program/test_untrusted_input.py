"""Files from anyone: where they may point, and how much they may ask for."""

import io
from pathlib import Path

import pytest
from glb_file import Glb
from harness import refusal, run
from model import Model
from PIL import Image


def pointing_model(kind, uri):
    """Write job/models/model.gltf, and return the bytes that it expects at `uri`."""
    Path("job/models").mkdir(parents=True)
    model = Model()
    data = model.data
    if kind == "buffer":
        model.json["buffers"] = [{"byteLength": len(data), "uri": uri}]
    else:
        file = io.BytesIO()
        Image.new("RGB", (1, 1)).save(file, "PNG")
        data = file.getvalue()
        material = {"pbrMetallicRoughness": {"baseColorTexture": {"index": 0}}}
        model.json.update(images=[{"uri": uri}], textures=[{"source": 0}], materials=[material])
        model.primitive["material"] = 0
    model.save("job/models/model.gltf")
    return data


BAKE = ("bake", "models/model.gltf", "-o", "out.glb")


@pytest.mark.parametrize("kind", ["buffer", "image"])
@pytest.mark.parametrize(
    "uri", ["../../job2/x", "%2E%2E/..%2Fjob2/x", "..\\..\\job2\\x", "link", None]
)
def test_a_uri_beyond_the_folders_needs_a_flag(kind, uri):
    target = Path("job2/x").resolve()
    target.parent.mkdir()
    target.write_bytes(pointing_model(kind, uri or str(target)))
    Path("job/models/link").symlink_to(target)
    assert "--allow-path" in refusal(3, *BAKE, cwd="job")
    assert "--allow-path" in refusal(3, "preview", BAKE[1], "-o", "out.png", cwd="job")
    run(*BAKE, "--allow-path", "../job2", "--strict", cwd="job")


def test_a_uri_may_lead_anywhere_under_the_working_directory():
    data = pointing_model("image", "../t%C3%A9x/a%20b.png")
    Path("job/téx").mkdir()
    Path("job/téx/a b.png").write_bytes(data)
    run(*BAKE, cwd="job")
    assert data in Glb("job/out.glb").binary


def test_a_git_lfs_pointer_is_named():
    pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 12\n"
    pointing_model("buffer", "data.bin")
    for name in ("hero.fbx", "hero.glb", "job/models/data.bin"):
        Path(name).write_text(pointer)
    for model in ("hero.fbx", "hero.glb", "job/models/model.gltf"):
        assert "git lfs pull" in refusal(3, "bake", model, "-o", "out.glb")


def zeros(model, count, kind="VEC3"):
    model.json["accessors"].append({"componentType": 5126, "count": count, "type": kind})
    return len(model.json["accessors"]) - 1


def blank_mesh(model, vertices, nodes=1, targets=0):
    attributes = {"POSITION": zeros(model, vertices)}
    primitive = {"attributes": attributes, "mode": 0, "targets": [attributes] * targets}
    model.json["meshes"].append({"primitives": [primitive]})
    model.nodes[1]["children"] = list(range(3, 3 + nodes))
    model.nodes += [{"mesh": 1}] * nodes


def deep_tree(model):
    model.nodes += [{"children": [index + 1]} for index in range(3, 3000)] + [{}]


def many_keys(model):
    model.clip["samplers"][0] = {
        "input": zeros(model, 10**8, "SCALAR"),
        "output": zeros(model, 10**8, "VEC4"),
    }
    model.clip["channels"] *= 10


@pytest.mark.parametrize(
    "change, words",
    [
        (lambda model: blank_mesh(model, 60_000_000), "vertices"),
        (lambda model: blank_mesh(model, 1_000_000, nodes=100), "vertices"),
        (lambda model: blank_mesh(model, 1_000_000, targets=1000), "decoded"),
        (many_keys, "decoded"),
        (deep_tree, "levels"),
        (lambda model: model.json["skins"][0].update(joints=[0] * 40_000), "bones"),
    ],
)
def test_a_small_file_that_asks_for_too_much_is_refused(change, words):
    model = Model()
    change(model)
    message = refusal(3, "bake", model.save(), "-o", "out.glb")
    assert words in message and "limit" in message


@pytest.mark.parametrize(
    "output, fps, status, words",
    [("a.pc2", 1000, 3, "256"), ("a.glb", 20, 4, "4 GiB"), ("a.gltf", 1000, 3, "256")],
)
def test_an_output_past_its_limit_is_refused_before_the_bake(output, fps, status, words):
    model = Model()
    blank_mesh(model, 1_000_000)
    assert words in refusal(
        status, "bake", model.save(), "-o", output, "--duration", 30, "--fps", fps
    )
