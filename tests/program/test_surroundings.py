"""The floor and the props that cloth meets, beside the body."""

from pathlib import Path

import numpy as np
import pytest
from harness import bake_positions, refusal, run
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
