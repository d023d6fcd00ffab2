"""The floor, the props and the furniture that cloth meets, beside the body."""

from pathlib import Path

import numpy as np
import pytest
from harness import bake_positions, refusal, run
from performer import Performer, X, gown
from person import NAMES, TRUNK, Person, ball, dressed, moved, tube

GOWN = tube((1.0, 0.155), (0.9, 0.165), (0.1, 0.35), columns=36)
CAPE = tube((1.42, 0.18), (0.6, 0.22), arc=1.6)


def lifted(person, heights):
    person.animate(0, "translation", person.times, np.outer(0.95 + heights, [0, 1, 0]))
    return person


def lying_down(height=0.0):
    """She lies down on her back, with the back of her trunk at `height`."""
    person = dressed().wear("Cloth", CAPE, "Chest")
    progress = np.minimum(person.times / 0.6, 1)
    person.turn("Hips", [1, 0, 0], -np.pi / 2 * progress)
    return lifted(person, height - 0.8 * progress**3)


def cloth_of(person, *options):
    return bake_positions(person.save(), "--node", "Cloth", "--cloth", "Cloth", *options)


@pytest.mark.parametrize("height", [0, 3, -2])
def test_the_floor_is_found_where_she_lies(height):
    # The pins at her collar are 3 cm behind her back, and so under the floor.
    hem = cloth_of(lying_down(height))[:, -200:, 1]
    assert hem.min() == pytest.approx(height, abs=0.015)
    assert cloth_of(lying_down(height), "--set", "cloth.floor=false")[..., 1].min() < height - 0.2


def test_a_floor_at_a_given_height_holds_a_hem_up():
    cloth = cloth_of(dressed().wear("Cloth", GOWN, "Hips"), "--set", "cloth.floor=0.2")
    assert cloth[..., 1].min() == pytest.approx(0.2, abs=0.007)


def test_a_part_of_a_clip_has_the_floor_of_the_whole():
    whole, part = cloth_of(lying_down()), cloth_of(lying_down(), "--end", 0.5)
    assert (part == whole[: len(part)]).all()


def test_a_fall_has_no_floor():
    def falling():
        person = dressed().wear("Cloth", CAPE, "Chest").turn("Hips", [1, 0, 0], -np.pi / 2)
        return lifted(person, -4 * person.times)

    np.testing.assert_array_equal(
        cloth_of(falling()), cloth_of(falling(), "--set", "cloth.floor=false")
    )


def test_a_gown_with_no_legs_under_it_is_not_lifted():
    cloth = cloth_of(Person().wear("Body", TRUNK).wear("Cloth", GOWN, "Hips"))
    assert cloth[..., 1].min() < 0.12


@pytest.mark.parametrize("value", ["true", "low"])
def test_a_wrong_floor(value):
    options = ("--auto", "--set", f"cloth.floor={value}", "-o", "out.pc2")
    assert '"auto", a height' in refusal(2, "bake", lying_down().save(), *options)


def carrying(person, name, mesh, bone):
    """Add a rigid mesh as a child of a bone that is not turned in the bind pose."""
    points, triangles = mesh
    primitive = {
        "attributes": {"POSITION": person.add(np.float32(points))},
        "indices": person.add(np.uint32(triangles).ravel()),
    }
    person.json["meshes"].append({"primitives": [primitive]})
    person.nodes[NAMES.index(bone)].setdefault("children", []).append(len(person.nodes))
    person.nodes.append({"name": name, "mesh": len(person.json["meshes"]) - 1})
    return person


def test_a_cape_goes_round_a_prop():
    # The cape is modelled standing off, and falls onto the pack.
    person = dressed().wear("Cloth", tube((1.42, 0.18), (0.6, 0.55), arc=1.6), "Chest")
    carrying(person, "Pack", ball([0, 0, -0.25], 0.1), "Hips")
    gaps = np.linalg.norm(cloth_of(person) - [0, 0.95, -0.25], axis=2)
    assert gaps.min() == pytest.approx(0.1, abs=0.015)


def test_spare_weapons_get_no_capsules():
    def capsules_of(*names):
        person = dressed().wear("Cloth", CAPE, "Chest")
        blade = moved(tube((0.6, 0.01), (0, 0.01), columns=6), [0.1, 0, 0])
        for name in names:
            carrying(person, name, blade, "HandL")
        run("init", person.save(), "--auto", "--colliders", "-o", "a.toml")
        return Path("a.toml").read_text().count('from = "Sword"')

    assert capsules_of("Sword") == 1 and capsules_of("Sword", "Axe") == 0


def with_scenery(person, name, mesh):
    """Add a mesh that no bone carries."""
    carrying(person, name, mesh, "Hips")
    person.json["scenes"][0]["nodes"].append(person.nodes[0]["children"].pop())
    return person


def depth_in_box(points, centre, size):
    return (np.divide(size, 2) - np.abs(points - centre)).min(axis=-1).max()


SEAT = [0, 0.22, -0.05], [0.6, 0.44, 0.5]


def box(centre, size):
    corners = np.array(list(np.ndindex(2, 2, 2)))
    quads = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]]
    return centre + (corners - 0.5) * size, np.array(quads)[:, [0, 1, 2, 0, 2, 3]].reshape(-1, 3)


def seated():
    person = Performer(1).wear("Cloth", gown(32, 0.045, 0.35, 0.3), "Hips").move(-0.38)
    for side in "LR":
        person.turn("Thigh" + side, X, -np.pi / 2).turn("Shin" + side, X, np.pi / 2)
    return person


def test_the_set_up_drapes_a_gown_over_a_seat():
    assert depth_in_box(cloth_of(seated()), *SEAT) > 0.05
    assert depth_in_box(cloth_of(with_scenery(seated(), "Seat", box(*SEAT))), *SEAT) < 0.001


def test_a_box_stands_in_for_the_seat():
    spec = run("init", seated().save(), "--auto").stdout
    Path("a.toml").write_text(spec + "[[collider]]\nbox = { center = %s, size = %s }" % SEAT)
    cloth = bake_positions(seated().save(), "--node", "Cloth", "-s", "a.toml")
    assert depth_in_box(cloth, *SEAT) < 0.001


def test_a_bone_carries_a_box():
    person = dressed().wear("Cloth", tube((1.42, 0.18), (0.6, 0.55), arc=1.6), "Chest")
    model = person.turn("Hips", [0, 1, 0], np.pi / 2).save()
    spec = run("init", model, "--auto").stdout
    table = 'box = { bone = "Hips", offset = [0, 0, -0.25], size = [0.3, 0.1, 0.16] }'
    Path("a.toml").write_text(f"{spec}[[collider]]\n{table}")
    cloth = bake_positions(model, "--node", "Cloth", "-s", "a.toml")
    assert -0.01 < depth_in_box(cloth, [-0.25, 0.95, 0], [0.16, 0.1, 0.3]) < 0.001


@pytest.mark.parametrize("place", [0, 10])
def test_cloth_stays_inside_a_room(place):
    person = Performer(1).wear("Cloth", CAPE, "Chest").move(z=place)
    with_scenery(person, "Room", box([0, 1.4, place + 0.7], [4, 3, 2]))
    cloth = cloth_of(person, "--set", "cloth.external_acceleration=[0,0,-9]")
    assert cloth[..., 2].min() == pytest.approx(place - 0.295, abs=0.004)


def test_a_teleport_does_not_drag_the_cloth_through_a_wall():
    person = with_scenery(dressed(), "Wall", box([0, 1, 0.8], [2, 2, 0.1]))
    person.wear("Cloth", gown(28, 0.06, hem=0.3), "Hips")
    person.animate(0, "translation", [0, 0.3], [[0, 0.95, 0], [0, 0.95, 1.6]], "STEP")
    cloth = cloth_of(person)
    assert np.abs(cloth[12:] - cloth[0] - [0, 0, 1.6]).max() < 0.03


def test_another_character_keeps_out_of_the_pre_roll():
    def alone():
        return Performer(1).wear("Cloth", gown(28, 0.06), "Hips").move()

    pair = alone().add_rig().wear("Other", ball([0.3, 0.4, 0], 0.2), "Hips")
    pair.animate(pair.first, "translation", [0], [[-3, 0.95, 0]])
    np.testing.assert_array_equal(*(cloth_of(each, "--preroll", 0.3) for each in (pair, alone())))


def test_the_set_up_ignores_spare_weapons():
    def gowned():
        return Performer(1).wear("Cloth", gown(28, 0.06), "Hips").pirouette(1)

    person, blade = gowned(), tube((0.7, 0.02), (0, 0.02), columns=6)
    with_scenery(person, "Sword", moved(blade, [0.09, 0, 0.05]))
    for name in ("Axe", "Club"):
        carrying(person, name, moved(blade, [0.2, -0.8, 0]), "Hips")
    np.testing.assert_array_equal(cloth_of(person), cloth_of(gowned()))
    assert (cloth_of(person, "--set", "cloth.ignore=Sword") != cloth_of(gowned())).any()
    options = ("--auto", "--set", "cloth.ignore=Sward", "-o", "out.pc2")
    assert 'did you mean "Sword"' in refusal(2, "bake", person.save(), *options)
