"""What the automatic set-up holds and what it frees, on a generated person."""

import json
from pathlib import Path

import numpy as np
import pytest
from figure import joined, lattice, slab
from harness import bake_positions, distances, map_values, read_pc2, refusal, run
from person import (
    BODY,
    BONES,
    COAT,
    LIMBS,
    TRUNK,
    Person,
    ball,
    dressed,
    moved,
    nearest_bones,
    on_arms,
    on_legs,
    tube,
    with_mirror,
)

SKIRT = tube((1.0, 0.155), (0.9, 0.165), (0.5, 0.3), columns=36)
CAPE = tube((1.42, 0.18), (0.7, 0.3), arc=2.2)
PONYTAIL = moved(tube((1.66, 0.003), (1.62, 0.03), (1.36, 0.003), columns=8), [0, 0, -0.17])


def likely_garments(model):
    report = json.loads(run("inspect", model, "--json").stdout)
    return [each["cloth"] for each in report["likely_garments"]]


@pytest.mark.parametrize("body", [BODY, LIMBS], ids=["whole body", "no trunk"])
def test_a_coat_swings_from_the_hips_down(body):
    loose, height = Person().wear("Body", body).wear("Coat", COAT).loose(), COAT[0][:, 1]
    assert loose["Coat"][height < 0.75].all() and not loose["Coat"][height > 0.95].any()
    assert not loose["Body"].any()


def test_a_character_in_one_mesh_has_only_its_coat_tails_freed():
    loose = Person().wear("All", joined(BODY, COAT)).loose()["All"]
    assert not loose[: len(BODY[0])].any()
    assert loose[len(BODY[0]) :][COAT[0][:, 1] < 0.75].all()
    assert likely_garments("model.gltf") == ["All"]


@pytest.mark.parametrize("has_cloth", [False, True])
def test_an_animal_has_only_its_saddle_cloth_freed(has_cloth):
    bones = {"Hips": (None, [0, 0.95, 0]), "Chest": ("Hips", [0, 0.95, 1])}
    bones["Head"] = ("Chest", [0, 1.3, 1.3])
    legs = on_legs((0.85, 0.06), (0.02, 0.04), (0, 0.005))
    points, triangles = tube((0.2, 0.01), (0.15, 0.2), (-1.15, 0.2), (-1.2, 0.01))
    trunk = (points[:, [0, 2, 1]] * [1, 1, -1] + [0, 0.95, 0], triangles)
    parts = [trunk, ball([0, 1.3, 1.3], 0.15)]
    carriers = ["Chest" if z > 0.5 else "Hips" for z in trunk[0][:, 2]]
    carriers += ["Head"] * len(parts[1][0])
    for end, offset in (("Hips", [0, 0, 0]), ("Chest", [0, 0, 1])):
        for name, (parent, place) in BONES.items():
            if name.startswith(("Thigh", "Shin")):
                bones[end + name] = (end + parent.replace("Hips", ""), np.add(place, offset))
        parts.append(moved(legs, offset))
        carriers += [end + each.replace("Foot", "Shin") for each in nearest_bones(legs[0])]
    horse = Person(bones=bones).wear("Body", joined(*parts), carriers)
    if has_cloth:
        cloth = moved(tube((1.16, 0.05), (1.1, 0.25), (0.5, 0.3)), [0, 0, 0.5])
        horse.wear("SaddleCloth", cloth, "Chest")
    assert likely_garments(horse.save()) == ["SaddleCloth"] * has_cloth


def test_a_buckle_is_held_and_a_flap_that_hangs_below_the_belt_is_not():
    buckle = tube((1.1, 0.2), (0.89, 0.2), arc=1.2)
    flap = tube((1.1, 0.2), (0.7, 0.2), arc=1.2)
    for piece, swings in ((buckle, False), (flap, True)):
        assert Person().wear("All", joined(BODY, piece)).loose()["All"].any() == swings


def test_the_pelvis_of_a_robot_is_no_skirt():
    bones = {
        name: (parent, np.multiply(place, [3 if place[1] < 0.95 else 1, 1, 1]))
        for name, (parent, place) in BONES.items()
    }
    leg = moved(tube((0.9, 0.06), (0.02, 0.04), (0, 0.005)), [0.27, 0, 0])
    pelvis = tube((1.0, 0.01), (0.99, 0.17), (0.9, 0.2), (0.72, 0.2), (0.71, 0.001))
    rest = joined(TRUNK, ball([0, 1.63, 0], 0.1), on_arms((0.14, 0.04), (0.8, 0.03)))
    carriers = nearest_bones(joined(rest, with_mirror(leg))[0]) + ["Hips"] * len(pelvis[0])
    robot = Person(bones=bones).wear("All", joined(rest, with_mirror(leg), pelvis), carriers)
    assert not robot.loose()["All"].any()


def test_what_is_worn_or_carried_is_not_cloth():
    person = dressed().twist()
    person.wear("Trousers", on_legs((0.88, 0.075), (0.12, 0.06)))
    person.wear("Shoes", on_legs((0.2, 0.065), (0, 0.065)))
    person.wear("Belt", tube((1.02, 0.16), (0.96, 0.16)))
    person.wear("Shirt", joined(tube((1.43, 0.165), (1, 0.17)), on_arms((0.16, 0.05), (0.6, 0.05))))
    person.wear("Hood", tube((1.76, 0.01), (1.72, 0.12), (1.5, 0.14), arc=4.5), "Head")
    person.wear("Staff", moved(tube((1.8, 0.02), (0.3, 0.02), columns=6), [0.75, 0, 0.05]), "HandL")
    person.wear("Pack", ball([0, 1.2, -0.33], 0.17), "Chest")
    assert likely_garments(person.save()) == []
    assert "--auto finds nothing" in run("bake", "model.gltf", "--auto", "-o", "a.pc2").stderr
    # A name that finds nothing is only a note, which --strict lets pass.
    named = run("bake", "model.gltf", "--cloth", "Trousers", "--strict", "-o", "b.pc2")
    assert 'nothing of "Trousers" hangs loose' in named.stderr
    run("bake", "model.gltf", "-o", "plain.pc2")
    assert Path("a.pc2").read_bytes() == Path("b.pc2").read_bytes()
    assert Path("a.pc2").read_bytes() == Path("plain.pc2").read_bytes()


@pytest.mark.parametrize(
    "mesh, bone, swings_below, held_above",
    [
        (CAPE, "Chest", 1.3, 1.41),
        (slab(*CAPE, 0.01), "Chest", 1.3, 1.41),
        (PONYTAIL, "Head", 1.55, 1.65),
        (tube((1.74, 0.01), (1.68, 0.11), (1.5, 0.12), (1.1, 0.22), arc=3), "Head", 1.35, 1.66),
        (moved(tube((0.98, 0.02), (0.6, 0.02), columns=3, arc=2), [0, 0, 0.2]), "Hips", 0.9, 0.97),
    ],
    ids=["cape", "thick cape", "ponytail", "long hair", "sash"],
)
def test_what_hangs_swings_from_where_it_leaves_the_body(mesh, bone, swings_below, held_above):
    loose, height = dressed().wear("It", mesh, bone).loose()["It"], mesh[0][:, 1]
    assert loose[height < swings_below].all() and not loose[height > held_above].any()


def test_a_wide_cuff_swings_and_the_sleeve_above_it_does_not():
    sleeves = on_arms((0.16, 0.05), (0.45, 0.05), (0.66, 0.17))
    loose, reach = dressed().wear("Sleeves", sleeves).loose()["Sleeves"], abs(sleeves[0][:, 0])
    assert loose[reach > 0.6].all() and not loose[reach < 0.45].any()


def test_a_cuff_that_is_weighted_to_the_hand_swings_too():
    sleeves = on_arms((0.16, 0.05), (0.45, 0.05), (0.66, 0.17))
    bones = nearest_bones(sleeves[0] * [1.2, 1, 1])
    loose = dressed().wear("Sleeves", sleeves, bones).loose()
    assert loose["Sleeves"][abs(sleeves[0][:, 0]) > 0.6].all() and not loose["Body"].any()


def test_a_skirt_is_held_where_a_tunic_lies_over_it():
    tunic = tube((1.43, 0.165), (0.9, 0.18), (0.7, 0.245), columns=36)
    alone = dressed().wear("Skirt", SKIRT).loose()["Skirt"]
    covered = dressed().wear("Skirt", SKIRT).wear("Tunic", tunic).loose()["Skirt"]
    under = (SKIRT[0][:, 1] > 0.72) & (SKIRT[0][:, 1] < 0.8)
    assert alone[under].all() and not covered[under].any()
    assert covered[SKIRT[0][:, 1] < 0.65].all()


def test_a_skirt_is_held_where_an_unsewn_tier_hangs_from_it():
    tier = tube((0.52, 0.3), (0.2, 0.4), columns=36)
    loose = dressed().wear("Skirt", joined(SKIRT, tier), "Hips").loose()["Skirt"]
    assert not loose[len(SKIRT[0]) - 72 : len(SKIRT[0]) - 36].any() and loose[-36:].all()


def test_a_hem_that_was_modelled_inside_the_body_is_not_nailed_there():
    points, triangles = tube((1.42, 0.18), (1.1, 0.22), (0.95, 0.22), arc=2.2)
    points[-12] *= [0.6, 1, 0.6]
    assert dressed().wear("Cape", (points, triangles), "Chest").loose()["Cape"][-24:].all()


def test_a_gown_that_is_weighted_to_the_feet_is_free_down_to_its_hem():
    gown = tube((1.0, 0.155), (0.9, 0.165), (0.03, 0.35), columns=36)
    loose = dressed().wear("Gown", gown).loose()
    assert loose["Gown"][gown[0][:, 1] < 0.75].all() and not loose["Body"].any()


def test_a_skirt_with_bones_of_its_own_is_free_down_to_its_hem(monkeypatch):
    bones = {"Skirt1": ("Hips", [0, 0.6, -0.25]), "Skirt2": ("Skirt1", [0, 0.2, -0.3])}
    for name, bone in bones.items():
        monkeypatch.setitem(BONES, name, bone)
    monkeypatch.setattr("person.NAMES", list(BONES))
    gown = tube((1.0, 0.155), (0.9, 0.165), (0.08, 0.35), columns=36)
    height = gown[0][:, 1]
    weights = np.select([height > 0.6, height > 0.2], ["Hips", "Skirt1"], "Skirt2")
    assert dressed().wear("Gown", gown, weights).loose()["Gown"][height < 0.75].all()


@pytest.mark.parametrize("seed", range(4))
def test_the_choice_does_not_depend_on_facing_size_or_bone_names(seed):
    def outfit(**options):
        person = dressed(**options).wear("Coat", COAT).wear("Hair", PONYTAIL, "Head")
        return np.concatenate(list(person.loose().values()))

    angle, scale = np.random.default_rng(seed).uniform(0, 2 * np.pi), (0.5, 0.7, 1.6, 3)[seed]
    cos, sin = np.cos(angle), np.sin(angle)
    matrix = scale * np.array([[cos, 0, sin], [0, 1, 0], [-sin, 0, cos]])
    usual, changed = outfit(), outfit(matrix=matrix, has_names=False)
    assert usual.sum() > 400 and (usual != changed).sum() < 0.1 * usual.sum()


def test_a_flag_flies_from_its_pole():
    x, y = np.meshgrid(np.linspace(0.02, 0.92, 19), np.linspace(2, 1.4, 13))
    flag = lattice(np.dstack([x, y, 0 * x]))
    model = Person().wear("Pole", tube((2.05, 0.02), (0, 0.02), step=1), "Hips")
    model.wear("Flag", flag, "Hips")
    del model.json["skins"]
    for node in model.nodes:
        node.pop("skin", None)
    options = (model.save(), "--node", "Flag")
    cloth = bake_positions(*options, "--auto", "--set", "wind.velocity=[8,0,1]")
    offsets = distances(cloth, bake_positions(*options)).max(axis=0)
    at_pole = x.ravel() < 0.03
    assert (offsets[at_pole] == 0).all() and (offsets[~at_pole] > 0).all()
    assert cloth[..., 0].max(axis=1).mean() > 0.8


@pytest.mark.parametrize("choice", [("--auto",), ("--cloth", "Coat", "--cloth", "Hair")])
def test_init_writes_a_short_spec_that_bakes_the_same_bytes_on_any_thread_count(choice):
    model = dressed().wear("Coat", COAT).wear("Hair", PONYTAIL, "Head").twist().stride().save()
    run("init", model, *choice, "-o", "found.toml")
    assert len(Path("found.toml").read_text().splitlines()) < 60
    run("bake", model, "-s", "found.toml", "--threads", 1, "-o", "a.pc2")
    assert distances(bake_positions(model, *choice), bake_positions(model)).max() > 0.05
    run("bake", model, *choice, "--threads", 3, "-o", "b.pc2")
    assert Path("a.pc2").read_bytes() == Path("b.pc2").read_bytes()


def test_auto_leaves_alone_a_garment_that_the_spec_sets_up():
    model = dressed().wear("Skirt", SKIRT, "Hips").wear("Hair", PONYTAIL, "Head").twist().save()
    Path("a.toml").write_text('bake.auto = true\n[[cloth]]\nmesh = "Skirt"\nenabled = false')
    for node, moves in (("Skirt", False), ("Hair", True)):
        cloth = bake_positions(model, "-s", "a.toml", "--node", node)
        assert (cloth != bake_positions(model, "--node", node)).any() == moves
    assert "--cloth" in refusal(2, "init", model)


def test_a_batch_can_find_its_garments():
    model = dressed().wear("Skirt", SKIRT, "Hips").twist().save()
    Path("jobs.toml").write_text(f'[[job]]\ninput = "{model}"\nauto = true\noutput = "job.pc2"')
    run("batch", "jobs.toml")
    assert (read_pc2("job.pc2") == bake_positions(model, "--auto")).all()
    assert (read_pc2("job.pc2") != bake_positions(model)).any()


def test_the_loose_map_gives_distances_and_hair():
    model = dressed().wear("Cape", CAPE, "Chest").save()
    metres = map_values(model, 'loose = "distance"')["Cape"]
    assert metres == pytest.approx((1.42 - CAPE[0][:, 1]) * np.hypot(0.72, 0.12) / 0.72, abs=0.04)
    bones = ["Hips"] * len(SKIRT[0]) + ["Head"] * len(PONYTAIL[0])
    model = dressed().wear("Both", joined(SKIRT, PONYTAIL), bones).save()
    hair = map_values(model, 'loose = "hair"')["Both"]
    assert not hair[: len(SKIRT[0])].any() and hair[-8:].all()
