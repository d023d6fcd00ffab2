"""Garments from other files: where they go, which weights they get, and how they are written."""

import json
from pathlib import Path

import numpy as np
import pytest
from figure import edges_of, joined, lattice, strains
from garment_files import write_obj
from glb_file import Glb
from harness import bake_positions, distances, play, read_pc2, refusal, run, validator_errors
from performer import BODY_WEIGHTS, CLOSED_BODY, Performer, X, Z, arm_weights, gown
from person import BONES, NAMES, Person, ball, moved, on_arms, on_legs, tube
from skeletons import about

SKIRT = gown(32, 0.04, 0.3, 0.5)
SLEEVES = on_arms((0.2, 0.048), (0.7, 0.04))
SKINNED = ("--set", "cloth.max_distance=0")


def skinned(model, garment, *options, node="Skirt"):
    """Return the garment's positions with no cloth."""
    return bake_positions(model, "--garment", garment, "--node", node, *SKINNED, *options)


def weights_of(model, garment, node="Skirt"):
    """Return the positions and the weights, as (vertex, bone), that a kept skin has."""
    run("bake", model, "--garment", garment, *SKINNED, "--keep-skin", "-o", "kept.glb")
    file = Glb("kept.glb")
    attributes = file.primitive(node)["attributes"]
    skin = next(each for each in file.json["nodes"] if each["name"] == node)["skin"]
    bones = np.array(file.json["skins"][skin]["joints"])[file.read(attributes["JOINTS_0"])]
    weights = np.zeros((len(bones), len(NAMES)))
    np.add.at(weights, (np.arange(len(bones))[:, None], bones), file.read(attributes["WEIGHTS_0"]))
    np.testing.assert_allclose(weights.sum(axis=1), 1, atol=1e-5)
    return file.read(attributes["POSITION"]), weights


def share_of(weights, *kinds):
    return weights[:, [name.startswith(kinds) for name in NAMES]].sum(axis=1)


def standing():
    return Performer(1).save()


@pytest.mark.parametrize("units", [1, 0.01, 0.001, 0.0254])
@pytest.mark.parametrize("up", "yz")
def test_units_and_the_up_axis_are_worked_out_and_logged(units, up):
    matrix = about("X", 90 * (up == "z"))[0] / units
    options = (standing(), "--garment", write_obj(SKIRT, matrix=matrix), "--node", "Skirt")
    options += ("--preroll", 0, "--end", 0)
    result = run("bake", *options, "-o", "out.pc2", "--strict")
    assert f'metres_per_unit = {units} and up = "{up}"' in result.stderr
    assert distances(read_pc2("out.pc2")[0], SKIRT[0]).max() < 1e-5
    own = bake_positions(*options, "--space", "local")[0]
    assert distances(own, SKIRT[0] @ matrix.T).max() < 1e-5 / units


@pytest.mark.parametrize("offset", [[2, 0, 0], [0, 5, 0], [0, 0, -0.8], [30, 0, 0]])
def test_a_garment_that_is_nowhere_near_is_refused_until_it_is_moved(offset):
    model, garment = standing(), write_obj(moved(SKIRT, offset))
    message = refusal(3, "bake", model, "--garment", garment, "-o", "out.pc2")
    assert all(each in message for each in ("skirt.obj", "offset", "metres_per_unit", "up"))
    back = skinned(model, garment, "--set", f"garment.offset={[-each for each in offset]}")
    assert distances(back[0], SKIRT[0]).max() < 1e-5


def test_a_close_garment_takes_the_weights_of_the_skin_under_it():
    points, weights = weights_of(standing(), write_obj(SLEEVES))
    assert np.abs(weights - arm_weights(points)).max() < 0.12


def test_trouser_legs_go_with_their_own_legs():
    points, weights = weights_of(standing(), write_obj(on_legs((0.8, 0.075), (0.15, 0.06))))
    left = weights[:, [name.endswith("L") for name in NAMES]].sum(axis=1)
    np.testing.assert_allclose(left, points[:, 0] > 0, atol=0.01)
    assert share_of(weights, "Shin")[points[:, 1] < 0.4].min() > 0.95


def test_a_close_skirt_does_not_split_between_the_legs():
    skirt = tube((1.05, 0.135), (0.92, 0.16), (0.5, 0.16), columns=48)
    frames = skinned(Performer(1).stride(0.4).save(), write_obj(skirt))
    # Weights from the nearest leg would pull one edge over the whole stride of 0.3 m.
    a, b = edges_of(skirt[1]).T
    assert distances(frames[:, a], frames[:, b]).max() < 0.06


def test_a_cape_does_not_stick_to_the_arms_that_it_touches():
    x, y = np.meshgrid(np.linspace(-0.5, 0.5, 34), np.linspace(1.44, 0.6, 29))
    depth = np.sqrt(np.maximum(0.14**2 - x**2, 0.05**2))
    cape = lattice(np.dstack([x, y, -depth]))
    points, weights = weights_of(standing(), write_obj(cape))
    is_off_shoulder = np.hypot(np.abs(points[:, 0]) - 0.17, points[:, 1] - 1.4) > 0.15
    assert share_of(weights, "Arm", "Forearm")[is_off_shoulder].max() < 0.05


def test_a_button_moves_with_the_cloth_that_it_lies_on():
    button = tube((0.01, 1e-3), (0, 0.01), (-0.01, 1e-3), columns=6, step=0.01)
    button = moved(button, [0, 0.55, 0.29])
    frames = skinned(Performer(1).run().save(), write_obj(joined(SKIRT, button)))
    under = np.linalg.norm(SKIRT[0] - button[0][0], axis=1).argmin()
    assert np.ptp(distances(frames[:, under], frames[:, len(SKIRT[0])])) < 0.004


def test_a_garment_that_starts_slightly_inside_is_eased_out_and_one_deep_inside_is_warned_of():
    model, top = standing(), tube((1.35, 0.12), (1.1, 0.118), columns=24)
    result = run("bake", model, "--garment", write_obj(top), "-o", "out.pc2", "--strict")
    assert "eased out" in result.stderr
    radii = np.hypot(*skinned(model, "skirt.obj")[0, :, ::2].T)
    body = np.interp(top[0][:, 1], [1.05, 1.44], [0.125, 0.13])
    assert 0 < (radii - body).min() and (radii - body).max() < 0.005
    sunk = write_obj(moved(tube((1.35, 0.135), (1.1, 0.135)), [0, 0, 0.1]))
    assert "deep inside" in run("bake", model, "--garment", sunk, "-o", "out.pc2").stderr


@pytest.mark.parametrize("gap, step, names", [(0, 0.04, 1), (0.002, 0.04, 2), (0.001, 0.025, 1)])
def test_panels_that_lie_edge_to_edge_are_sewn(gap, step, names):
    stations = (1.05, 0.135), (0.92, 0.175), (0.5, 0.3)
    back = moved(tube(*stations, columns=17, step=0.04, arc=np.pi), [0, 0, -gap])
    front = tube(*stations, columns=17, step=step, arc=np.pi)
    front = front[0] * [-1, 1, -1], front[1]
    write_obj(joined(back, front))
    if names == 2:
        text = Path("skirt.obj").read_text().splitlines()
        text.insert(len(text) - len(front[1]), "o Skirt2")
        Path("skirt.obj").write_text("\n".join(text))
    options = (Performer(1).twist().save(), "--garment", "skirt.obj", "--node", "Skirt*")
    hems = len(back[0]) - 1, -17
    frames = bake_positions(*options)
    assert distances(frames[:, hems[0]], frames[:, hems[1]]).max() < 1e-4
    assert np.abs(frames - bake_positions(*options, *SKINNED)).max() > 0.02
    if gap:
        apart = bake_positions(*options, "--set", "garment.sew=false")
        assert distances(apart[:, hems[0]], apart[:, hems[1]]).max() > gap


def test_layers_that_lie_close_are_not_sewn():
    layers = joined(SKIRT, gown(32, 0.04, 0.3, 0.5, lift=0.002))
    assert distances(skinned(standing(), write_obj(layers))[0], layers[0]).max() < 1e-6


def test_it_is_written_as_a_skinned_mesh_that_any_player_shows():
    garment = write_obj(SKIRT, matrix=100 * np.eye(3))
    options = (Performer(0.5).twist().save(), "--garment", garment)
    run("bake", *options, "-o", "plain.glb")
    run("bake", *options, "--keep-skin", "-o", "kept.glb")
    assert validator_errors("kept.glb") == 0
    assert "JOINTS_0" in Glb("kept.glb").primitive("Skirt")["attributes"]
    play("compare", "plain.glb", "kept.glb", "--normals", 1)


@pytest.mark.parametrize("pose", ['"stored"', '{ clip = "Sway", time = 1 }', None])
def test_a_garment_may_be_made_on_another_pose(pose):
    person = Performer(1)
    angles = -0.8 * (person.times if pose and "clip" in pose else np.ones(len(person.times)))
    person.turn("ArmL", Z, angles)
    half = angles[0] / 2
    person.nodes[NAMES.index("ArmL")]["rotation"] = [0, 0, np.sin(half), np.cos(half)]
    points, triangles = SLEEVES
    points, triangles = points[: len(points) // 2], triangles[: len(triangles) // 2]
    shoulder = BONES["ArmL"][1]
    sleeve = (points - shoulder) @ about("Z", np.degrees(-0.8))[0].T + shoulder, triangles
    options = ("--set", f"garment.pose={pose}") if pose else ()
    frames = skinned(person.save(), write_obj(sleeve), *options)
    assert distances(frames[-1], sleeve[0]).max() < 0.006
    if pose and "clip" in pose:
        assert distances(frames[0], points).mean() < 0.003


def tailor(matrix=np.eye(3), prefix=""):
    person = Person(matrix).wear("Sleeves", SLEEVES, weights=arm_weights(SLEEVES[0]))
    for node in person.nodes[: len(NAMES)]:
        node["name"] = prefix + node["name"]
    return person


def waving():
    person = Performer(1)
    return person.turn("ArmL", Z, -person.times).turn("ForearmR", [0, 1, 0], person.times)


@pytest.mark.parametrize("matrix, prefix", [(np.eye(3), ""), (100 * about("X", 90)[0], "rig:")])
def test_a_garment_with_its_own_skin_keeps_its_weights(matrix, prefix):
    whole = waving().wear("Sleeves", SLEEVES, weights=arm_weights(SLEEVES[0])).save("whole.gltf")
    frames = skinned(waving().save(), tailor(matrix, prefix).save("own.gltf"), node="Sleeves")
    assert distances(frames, bake_positions(whole, "--node", "Sleeves")).max() < 1e-5


def test_bones_of_other_names_are_matched_by_their_roles():
    person = tailor()
    for side in "LR":
        person.nodes[NAMES.index("Arm" + side)]["name"] = "upperarm_" + side.lower()
        person.nodes[NAMES.index("Forearm" + side)]["name"] = "lowerarm_" + side.lower()
    points, weights = weights_of(standing(), person.save("own.gltf"), "Sleeves")
    np.testing.assert_allclose(weights, arm_weights(points), atol=1e-5)


def test_its_extra_bones_go_with_their_parents_and_are_named():
    person = Person().wear("Sleeves", SLEEVES, "Head")
    person.nodes[NAMES.index("Head")]["children"] = [len(person.nodes)]
    person.json["skins"][0]["joints"][NAMES.index("Head")] = len(person.nodes)
    person.nodes.append({"name": "Ribbon"})
    _, weights = weights_of(standing(), person.save("own.gltf"), "Sleeves")
    assert (weights[:, NAMES.index("Head")] == 1).all()
    assert '"Ribbon"' in run("inspect", standing(), "--garment", "own.gltf").stderr


def test_a_skin_on_a_rig_of_another_kind_is_bound_anew():
    other = Person(has_names=False).wear("Sleeves", SLEEVES, "Head")
    for node in other.nodes[: len(NAMES)]:
        node.pop("children", None)
    other.nodes[0]["children"] = list(range(1, len(NAMES)))
    points, weights = weights_of(standing(), other.save("other.gltf"), "Sleeves")
    assert np.abs(weights - arm_weights(points)).max() < 0.12


@pytest.mark.parametrize("offset", [0, 2])
def test_a_garment_with_its_own_skin_goes_to_the_nearest_of_two(offset):
    pair = Performer(1)
    pair.add_rig([2, 0, 0]).wear("Other", CLOSED_BODY, weights=BODY_WEIGHTS)
    options = ("--set", f"garment.offset=[{offset}, 0, 0]")
    frames = skinned(pair.save(), tailor().save("own.gltf"), *options, node="Sleeves")
    assert distances(frames[0], SLEEVES[0] + [offset, 0, 0]).max() < 1e-5


@pytest.mark.parametrize("degrees", [25, 45, 60])
def test_a_coat_that_was_made_on_an_a_pose_fits_a_t_pose(degrees):
    points, sides = SLEEVES[0].copy(), np.sign(SLEEVES[0][:, 0])
    for side in (1, -1):
        shoulder = np.array([0.17 * side, 1.4, 0])
        turn = about("Z", -degrees * side)[0]
        points[sides == side] = (points[sides == side] - shoulder) @ turn.T + shoulder
    coat = joined((points, SLEEVES[1]), tube((1.44, 0.135), (1.05, 0.135)))
    worn = skinned(standing(), write_obj(coat))[0, : len(points)]
    assert distances(worn, SLEEVES[0])[np.abs(SLEEVES[0][:, 0]) > 0.3].max() < 0.02


def test_a_garment_is_turned_round_for_a_character_that_faces_backward():
    belly = moved(tube((1.35, 1e-3), (1.3, 0.1), (1.15, 0.1), (1.1, 1e-3)), [0, 0, 0.12])
    person = Person(about("Y", 180)[0]).wear("Body", joined(CLOSED_BODY, belly))
    apron = moved(tube((1.3, 0.105), (1.15, 0.105)), [0, 0, 0.12])
    apron = apron[0], apron[1][apron[0][apron[1], 2].min(axis=1) > 0.12]
    worn = skinned(person.save(), write_obj(apron))[0]
    assert worn[:, 2].min() == pytest.approx(-0.225, abs=0.005)


def test_where_the_skin_is_cut_away_a_garment_takes_the_bone_inside_it():
    x, y = np.abs(CLOSED_BODY[0][:, 0]), CLOSED_BODY[0][:, 1]
    is_kept = (y > 1.5) | (y < 0.12) | (x > 0.7)
    triangles = CLOSED_BODY[1][is_kept[CLOSED_BODY[1]].all(axis=1)]
    used, corners = np.unique(triangles, return_inverse=True)
    body = CLOSED_BODY[0][used], corners.reshape(-1, 3)
    suit = joined(SLEEVES, on_legs((0.8, 0.075), (0.1, 0.06)), tube((1.42, 0.14), (0.95, 0.14)))
    model = Person().wear("Body", body, weights=BODY_WEIGHTS[used]).save()
    run("bake", model, "--garment", write_obj(suit), "-o", "out.pc2", "--strict", "--end", 0)
    points, weights = weights_of(model, "skirt.obj")
    x, y = np.abs(points[:, 0]), points[:, 1]
    parts = {"Arm": abs(x - 0.33) < 0.03, "Thigh": abs(y - 0.7) < 0.05, "Shin": y < 0.35}
    for bone, is_there in {**parts, "Chest": (abs(y - 1.3) < 0.03) & (x < 0.1)}.items():
        assert share_of(weights, bone)[is_there].min() > 0.85, bone


def test_a_cape_does_not_follow_a_large_head_that_hangs_over_it():
    person = Performer(1).wear("Skull", ball([0, 1.75, 0], 0.3), "Head")
    cape = tube((1.48, 0.08), (1.45, 0.16), (1.0, 0.2), arc=np.pi)
    _, weights = weights_of(person.save(), write_obj(cape))
    assert share_of(weights, "Head").max() < 0.05


@pytest.mark.parametrize("options", [("--cloth", "Skirt"), ("--auto",)])
def test_cloth_in_the_file_that_no_bone_carries_walks_off_with_its_wearer(options):
    person = Performer(1)
    person.move(z=person.times).wear("Skirt", SKIRT).wear("Flag", moved(SKIRT, [2, 0, 0]))
    for node, mesh in zip(person.nodes[-2:], person.json["meshes"][-2:]):
        del node["skin"], mesh["primitives"][0]["attributes"]["JOINTS_0"]
        del mesh["primitives"][0]["attributes"]["WEIGHTS_0"]
    model = person.save()
    frames = bake_positions(model, *options, "--cloth", "Flag", "--node", "Flag", "--node", "Skirt")
    flag, skirt = frames[-1, :, 2].reshape(2, -1).mean(axis=1)
    assert abs(flag) < 0.05 and abs(skirt - 1) < 0.1
    run("bake", model, *options, "--keep-skin", "--verify", "-o", "out.glb", "--strict")


def test_a_spec_names_the_garment_and_init_writes_one_that_gives_the_same_bake():
    model = Performer(0.5).twist().save()
    Path("specs").mkdir()
    garment = write_obj(moved(SKIRT, [1, 0, 0]), name="")
    options = ("--garment", garment, "--set", "garment.offset=[-1, 0, 0]")
    expected = bake_positions(model, *options)
    Path("specs/short.toml").write_text('[[garment]]\nfile = "../skirt.obj"\noffset = [-1, 0, 0]')
    assert (bake_positions(model, "-s", "specs/short.toml") == expected).all()
    assert (bake_positions(model, "-s", "specs/short.toml", "--garment", garment) == expected).all()
    write_obj(SKIRT, name="")
    run("init", model, "--garment", garment, "-o", "specs/full.toml")
    assert 'mesh = "skirt"' in Path("specs/full.toml").read_text()
    expected = bake_positions(model, *options[:2])
    assert (bake_positions(model, "-s", "specs/full.toml") == expected).all()


def test_a_spec_that_has_the_cloth_is_not_added_to():
    Path("spec.toml").write_text('[[cloth]]\nmesh = "Skirt"\nmax_distance = 0')
    model, garment = Performer(0.5).twist().save(), write_obj(SKIRT)
    frames = bake_positions(model, "--garment", garment, "-s", "spec.toml", "--node", "Skirt")
    assert distances(frames, skinned(model, garment)).max() < 1e-6


def test_garments_are_inputs_and_their_names_stay_apart():
    model, first, second = standing(), write_obj(SKIRT), write_obj(SLEEVES, "sleeves.obj")
    options = (model, "--garment", first, "--garment", second)
    meshes = json.loads(run("inspect", *options, "--json").stdout)["meshes"]
    assert [each["name"] for each in meshes] == ["Body", "Skirt", "Skirt_2"]
    run("bake", *options, "-o", "out.pc2", "--depfile", "out.d", "--end", 0)
    assert "sleeves.obj" in Path("out.d").read_text()
    refusal(2, "bake", *options, "-o", "out.pc2", "--report", second)


def test_a_garment_goes_to_the_character_that_it_lies_on_and_meets_that_one_s_colliders():
    def bake(person, place):
        Path("spec.toml").write_text(
            '[[collider]]\ncapsule = { from = "ThighL", to = "ShinL", radius = 0.1 }'
        )
        garment = write_obj(moved(SKIRT, place))
        model = person.turn("ThighL", X, -1.2 * person.times).save()
        options = ("--garment", garment, "-s", "spec.toml", "--node", "Skirt")
        return bake_positions(model, *options) - place

    pair = Performer(1)
    pair.add_rig([2, -1, 0]).wear("Other", CLOSED_BODY, weights=BODY_WEIGHTS)
    alone, beside = bake(Performer(1), [0, 0, 0]), bake(pair, [2, -1, 0])
    assert distances(alone, beside).mean() < 0.003
    assert np.quantile(np.abs(strains(beside, SKIRT[1], SKIRT[0])), 0.9) < 0.15
