"""`clothbake edit` without its page: whom it lets in, which files it touches, and how it saves."""

import http.client
import os
import shutil
import socket
import threading
from pathlib import Path

import numpy as np
import pytest
from editor_server import Refused, Server, packet
from figure import Figure, skirt
from harness import DANCER, bake_positions, folder_contents, refusal, run, validator_errors

PAINTED = """[[cloth]]
mesh = "Skirt"
max_distance = {{ file = "model.paint.glb", attribute = "{}" }}
"""


def figure(columns=16, rows=6):
    return Figure(0.2).wear("Skirt", *skirt(columns, rows)).sway().save()


def painted(opening, attribute, value_at):
    (mesh,) = (m for m in opening["character"]["meshes"] if m["surface"]["name"] == "Skirt")
    values = value_at(mesh["positions"].reshape(-1, 3))
    layer = {
        "attribute": attribute,
        "node": mesh["surface"]["node"],
        "channels": 1,
        "values": values,
    }
    return {"text": PAINTED.format(attribute), "layers": [layer]}


def saved_values(model):
    run("mask", model, "-s", "model.toml", "--map=max_distance", "--node=Skirt", "-o", "values.csv")
    return np.loadtxt("values.csv", delimiter=",", skiprows=1, usecols=3)


def test_only_the_users_own_page_is_let_in():
    with Server(figure()) as server:
        own, ask = f"127.0.0.1:{server.port}", server.request
        assert ask("GET", f"/?{server.query}")[0] == 200
        assert ask("GET", f"/?{server.query}", Host=f"localhost:{server.port}")[0] == 200
        for method, path in (("GET", "/"), ("POST", "/api/open")):
            good, body = f"{path}?{server.query}", packet({}) if method == "POST" else None
            assert ask(method, good, body, Origin=f"http://{own}")[0] == 200
            for target in (path, f"{path}?token=", good[:-1], good + "0"):
                assert ask(method, target, body)[0] == 403
            for host in ("example.invalid", f"example.invalid:{server.port}", "127.0.0.1:1"):
                assert ask(method, good, body, Host=host)[0] == 403
            for origin in ("null", "http://example.invalid", f"http://{own}.invalid"):
                assert ask(method, good, body, Origin=origin)[0] == 403
        for path in ("/model.gltf", "/../model.gltf", "/%2e%2e/model.gltf", "/api/../model.gltf"):
            assert ask("GET", f"{path}?{server.query}")[0] == 404
        target = f"/api/open?{server.query}"
        for header in ({"Content_Length": 2**30}, {"Transfer_Encoding": "chunked"}):
            assert ask("POST", target, **header)[0] == 413
        for body in (b"", b"\xff\xff\xff\xff{}", packet([]), packet({"draft": {"text": 1}})):
            assert ask("POST", f"/api/edit?{server.query}", body)[0] == 400
        with pytest.raises(ConnectionRefusedError):
            socket.create_connection(("127.0.0.2", server.port))
        assert "--port" in refusal(2, "edit", "model.gltf", "--no-open", "--port", server.port)
    with Server("model.gltf") as second:
        assert second.query != server.query


@pytest.mark.parametrize(
    "text",
    [
        'maps.a = { file = "../secret.csv" }',
        'maps.a = { texture = "secret.png" }',
        'maps.a = { bones = "Hips", profile = "../secret.glb" }',
        'cloth = [{ mesh = "Skirt" }]\n'
        '[[clip]]\nname = "*"\nset = [\'cloth.region={file="secret.csv"}\']',
        'bake.anim = "secret.glb"',
        'bake.output = "../secret.glb"',
    ],
)
def test_a_draft_may_name_no_other_file(text):
    with Server(figure()) as server:
        before = folder_contents()
        for name in ("edit", "bake", "save"):
            with pytest.raises(
                Refused, match="not among the spec's files|cannot change which files"
            ):
                server.ask(name, draft={"text": text, "layers": []}, clip="*", revision="")
        assert folder_contents() == before


def test_a_kill_at_any_step_of_saving_leaves_a_spec_with_its_own_maps():
    model = figure()
    with Server(model) as server:
        opening = server.ask("open")
        old, new = (
            painted(opening, a, lambda p: v + 0 * p[:, 1]) for a, v in (("_A", 1), ("_B", 2))
        )
        server.save(old)
    before, outcomes = folder_contents(), []
    for step in range(1, 5):
        inject = f"inject=rename,renameat,renameat2:signal=KILL:when={step}"
        with Server(model, under=["strace", "-f", "-o", os.devnull, "-e", inject]) as server:
            with pytest.raises((http.client.HTTPException, ConnectionError)):
                server.save(new)
        outcomes.append(set(saved_values(model)))
        with Server(model) as server:
            server.save(server.ask("open")["draft"])
        assert set(saved_values(model)) == outcomes[-1]
        assert [each.name for each in Path().glob("*.paint.glb")] == ["model.paint.glb"]
        for path, content in before.items():
            path.write_bytes(content)
    assert outcomes == [{1}, {1}, {2}, {2}]


def test_paint_survives_an_export_with_other_vertices():
    def depth(points):
        return 1.1 - points[:, 1]

    with Server(figure()) as server:
        server.save(painted(server.ask("open"), "_A", depth))
        assert validator_errors("model.paint.glb") == 0
        model = figure(23, 9)
        expected = depth(skirt(23, 9)[0])
        assert saved_values(model) == pytest.approx(expected, abs=0.005)
        (layer,) = server.ask("open")["draft"]["layers"]
        assert layer["values"] == pytest.approx(expected, abs=0.005)


def test_a_file_that_only_has_the_paint_files_name_is_kept():
    with Server(figure()) as server:
        shutil.copy(DANCER, "model.paint.glb")
        before = folder_contents()
        with pytest.raises(Refused, match="the editor did not make"):
            server.save(painted(server.ask("open"), "_A", lambda points: points[:, 1]))
        assert folder_contents() == before


@pytest.mark.parametrize("options", [[], ["--auto"], ["--cloth", "Cape", "--anim", "clips.glb"]])
def test_a_new_spec_is_the_automatic_set_up_and_opens_again_as_it_is(options):
    shutil.copy(DANCER, "clips.glb")
    os.mkdir("specs")
    for is_saved in (False, True):
        with Server(DANCER, "-s", "specs/new.toml", *options) as server:
            opening = server.ask("open")
            assert opening["isSaved"] == is_saved
            server.save(opening["draft"])
    automatic = bake_positions(DANCER, *(options or ["--auto"]), "--clip=Walk")
    assert np.array_equal(bake_positions(DANCER, "-s", "specs/new.toml", "--clip=Walk"), automatic)


def test_a_later_request_cancels_a_bake():
    with Server(figure()) as server:
        endless = {"text": 'bake.duration = 30000\ncloth = { mesh = "Skirt" }', "layers": []}
        statuses = []
        body = packet({"draft": endless, "clip": "*"})
        baking = threading.Thread(
            target=lambda: statuses.append(
                server.request("POST", f"/api/bake?{server.query}", body)[0]
            )
        )
        baking.start()
        while baking.is_alive():
            server.ask("edit", draft=endless)
        assert statuses == [409]


def test_a_spec_that_cannot_be_edited_is_refused_at_the_start():
    model = figure()
    Path("model.toml").write_text('[[cloth]]\nmesh = "Cape"\n')
    assert "model.toml:1" in refusal(2, "edit", model, "--no-open")
    assert "no folder" in refusal(4, "edit", model, "--no-open", "-s", "absent/spec.toml")


def test_paint_that_the_spec_does_not_name_at_present_is_kept():
    model = figure()
    with Server(model) as server:
        server.save(painted(server.ask("open"), "_A", lambda points: 2 + 0 * points[:, 1]))
        Path("model.toml").write_text('[[cloth]]\nmesh = "Skirt"\n')
        opening = server.ask("open")
        other = painted(opening, "_B", lambda points: points[:, 1])
        server.save({**other, "layers": opening["draft"]["layers"] + other["layers"]})
    Path("model.toml").write_text(PAINTED.format("_A"))
    assert set(saved_values(model)) == {2}


def test_a_reload_reads_a_changed_mask_file_again():
    model = figure()
    Path("model.toml").write_text('[[cloth]]\nmesh = "Skirt"\nmax_distance = { file = "a.csv" }')
    Path("a.csv").write_text("node,primitive,vertex,value\nSkirt,0,20,0.5\n")
    with Server(model) as server:
        for value in (0.5, 0.25):
            Path("a.csv").write_text(f"node,primitive,vertex,value\nSkirt,0,20,{value}\n")
            (cloth,) = server.ask("edit", draft=server.ask("open")["draft"])["cloths"]
            assert cloth["meshes"][0]["values"]["max_distance"][20] == value
