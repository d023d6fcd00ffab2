"""Where an FBX puts its points, against FBX's formulas in plain matrices and against glTF twins."""

import re
from pathlib import Path

import numpy as np
import pytest
from fbx_model import QUADS, Fbx, cape_rig, record, records
from harness import assert_bakes_or_is_refused, bake_positions, play, read_pc2, refusal, run
from model import POSITIONS, Model

ORDERS = ["XYZ", "XZY", "YZX", "YXZ", "ZXY", "ZYX"]


def shift(vector):
    matrix = np.eye(4)
    matrix[:3, 3] = vector
    return matrix


def stretch(vector):
    return np.diag([*vector, 1])


def turn(degrees, order="XYZ"):
    matrix = np.eye(4)
    for axis in map("XYZ".index, order):
        a, b = (axis + 1) % 3, (axis + 2) % 3
        step, angle = np.eye(4), np.radians(degrees[axis])
        step[[a, a, b, b], [a, b, a, b]] = (
            np.cos(angle),
            -np.sin(angle),
            np.sin(angle),
            np.cos(angle),
        )
        matrix = step @ matrix
    return matrix


def moved(matrix, points=POSITIONS):
    return points @ matrix[:3, :3].T + matrix[:3, 3]


def assert_close(actual, expected):
    np.testing.assert_allclose(actual, expected, rtol=0, atol=2e-5)


def assert_converts_faithfully(model, expected):
    """The glTF that `mask` makes of an FBX must play in three.js as the FBX does."""
    run("mask", model, "--bones", "*", "-o", "rig.glb")
    play("validate", "rig.glb")
    play("dump", "rig.glb", "-o", "rig.pc2")
    gaps = np.linalg.norm(read_pc2("rig.pc2")[:, :, None] - expected[:, None], axis=3)
    assert gaps.min(axis=1).max() < 1e-4


@pytest.mark.parametrize("form", Fbx.FORMS)
@pytest.mark.parametrize("unit", [1, 0.01])
def test_a_rig_plays_as_its_gltf_twin_does_in_three_js(form, unit):
    model = cape_rig(Fbx(UnitScaleFactor=100.0 * unit), unit).fbx.save(form=form)
    assert "warning" not in run("bake", model, "-o", "out.glb", "-o", "out.pc2", "--strict").stderr
    play("validate", "out.glb")
    play("dump", Model().save(), "-o", "twin.pc2")
    assert_close(read_pc2("out.pc2"), read_pc2("twin.pc2"))


@pytest.mark.parametrize("seed", range(6))
def test_pivots_offsets_and_rotation_orders(seed):
    random = np.random.default_rng(seed)
    names = "Lcl_Translation RotationOffset RotationPivot ScalingOffset ScalingPivot"
    v = {name: random.uniform(-1, 1, 3) for name in [*names.split(), "GeometricTranslation"]}
    for name in ("PreRotation", "Lcl_Rotation", "PostRotation", "GeometricRotation"):
        v[name] = random.uniform(-200, 200, 3)
    v.update({name: random.uniform(0.5, 2, 3) for name in ("Lcl_Scaling", "GeometricScaling")})
    fbx = Fbx()
    box = fbx.model("Box", "Mesh", RotationOrder=seed, RotationActive=1, **v)
    fbx.geometry(box)
    fbx.geometry(fbx.model("Child", "Mesh", box))
    # The other two axes have no curve, and must keep their stored values.
    fbx.curves(fbx.clip("Turn")[1], box, "Lcl Rotation", [0, 1], Y=[0, 450])

    for frame, points in enumerate(bake_positions(fbx.save())):
        angles = v["Lcl_Rotation"] * [1, 0, 1] + [0, 15 * frame, 0]
        world = np.linalg.multi_dot(
            [
                shift(v["Lcl_Translation"] + v["RotationOffset"] + v["RotationPivot"]),
                turn(v["PreRotation"]) @ turn(angles, ORDERS[seed]) @ turn(v["PostRotation"]).T,
                shift(v["ScalingOffset"] + v["ScalingPivot"] - v["RotationPivot"]),
                stretch(v["Lcl_Scaling"]) @ shift(-v["ScalingPivot"]),
            ]
        )
        geometric = shift(v["GeometricTranslation"]) @ turn(v["GeometricRotation"])
        assert_close(points[:6], moved(world @ geometric @ stretch(v["GeometricScaling"])))
        assert_close(points[6:], moved(world))
    assert_close(bake_positions("model.fbx", "--space", "local"), [[*POSITIONS, *POSITIONS]] * 31)


@pytest.mark.parametrize("inherit_type", [0, 1, 2])
@pytest.mark.parametrize("scale", [[2, 2, 2], [1, 2, 3]])
def test_scale_inheritance(inherit_type, scale):
    def save(name, is_animated):
        fbx = Fbx()
        parent = fbx.model("Parent", "LimbNode", Lcl_Rotation=[10, 20, 30])
        place = dict(Lcl_Translation=[1, 1, 0], Lcl_Rotation=[0, 40, 50], Lcl_Scaling=[1, 0.5, 1])
        child = fbx.model("Child", "LimbNode", parent, InheritType=inherit_type, **place)
        fbx.skin(fbx.geometry(fbx.model("Box", "Mesh")), [(child, np.eye(4), np.ones(6))])
        if is_animated:
            keys = {axis: [1, end] for axis, end in zip("XYZ", scale)}
            fbx.curves(fbx.clip("Grow")[1], parent, "Lcl Scaling", [0, 1], **keys)
        return fbx.save(name)

    expected = []
    for share in np.linspace(0, 1, 31):
        above = 1 + share * (np.array(scale) - 1)
        rotation = turn([0, 40, 50])
        middle = [rotation @ stretch(above), stretch(above) @ rotation, rotation][inherit_type]
        place = turn([10, 20, 30]) @ shift(above * [1, 1, 0])
        expected.append(moved(place @ middle @ stretch([1, 0.5, 1])))
    assert_close(bake_positions(save("model.fbx", True)), expected)
    assert_close(bake_positions(save("still.fbx", False), "--anim", "model.fbx"), expected)
    assert_converts_faithfully("model.fbx", np.array(expected))
    run("mask", "model.fbx", "--bones", "Parent", "--expand-leaf", 1, "-o", "mask.csv")
    assert open("mask.csv").read().count(",1\n") == 6


def test_axes_and_units_become_metres_with_y_up():
    fbx = Fbx(UnitScaleFactor=2.54, UpAxis=2, FrontAxis=1, FrontAxisSign=-1, CoordAxis=0)
    points = POSITIONS * 40 + [1, 2, 3]
    fbx.geometry(fbx.model("Box", "Mesh"), points)
    assert_close(bake_positions(fbx.save())[0], points[:, [0, 2, 1]] * [1, 1, -1] * 0.0254)


@pytest.mark.parametrize("count", [4, 9])
def test_many_influences_unweighted_points_and_loose_points(count):
    fbx = Fbx()
    random = np.random.default_rng(1)
    points = np.vstack([POSITIONS, [5, 5, 5]])
    weights = random.uniform(0, 2, (count, 7))
    weights[:, 2] = 0
    places = random.uniform(-1, 1, (count, 3))
    root = fbx.model("Root", "LimbNode")
    bones = [fbx.model("Bone", "LimbNode", root, Lcl_Translation=each) for each in places]
    geometry = fbx.geometry(fbx.model("Box", "Mesh", Lcl_Translation=[0, 0, 7]), points)
    fbx.skin(geometry, [(bone, np.eye(4), each) for bone, each in zip(bones, weights)])
    expected = points + weights.T @ places / np.maximum(weights.sum(axis=0), 1e-9)[:, None]
    expected[2] += [0, 0, 7]
    assert_close(bake_positions(fbx.save()), [expected])
    if count <= 4:  # three.js plays no more.
        assert_converts_faithfully("model.fbx", expected[None])


def test_blend_shapes_with_stored_weights_in_betweens_and_masks():
    fbx = Fbx()
    geometry = fbx.geometry(fbx.model("Face", "Mesh"))
    fbx.blend_shape(geometry, "Stored", [{0: [0, 0, 1]}], percent=25.0)
    fbx.blend_shape(geometry, "Masked", [{2: [0, 0, 1], 3: [0, 0, 1]}], 100.0, FullWeights=[10, 60])
    slider = fbx.blend_shape(
        geometry, "Arc", [{1: [0, 0, 1]}, {1: [2, 0, 0]}], FullWeights=[50, 100]
    )
    fbx.curves(fbx.clip("Talk")[1], slider, "DeformPercent", [0, 1], DeformPercent=[0, 100])
    offsets = bake_positions(fbx.save(), "--fps", 2) - POSITIONS
    assert_close(offsets[:, [0, 2, 3], 2], [[0.25, 0.1, 0.6]] * 3)
    assert_close(offsets[:, 1], [[0, 0, 0], [0, 0, 1], [2, 0, 0]])


def test_a_clip_is_cut_from_its_curves_at_the_files_rate():
    fbx = Fbx(TimeMode=11)
    # Unreal gives a mesh and its parent one name.
    parent = fbx.model("Box")
    box = fbx.model("Box", "Mesh", parent)
    fbx.geometry(box)
    fbx.clip("Take 001")
    layer = fbx.clip("Part", 1, 2)[1]
    fbx.curves(layer, parent, "Lcl Translation", [0, 4], X=[0, 8])
    fbx.curves(layer, box, "Lcl Translation", [0, 1.5], Y=[0, 1], flags=Fbx.HELD)
    times = 1 + np.arange(25) / 24
    expected = np.c_[2 * times, times >= 1.5, 0 * times]
    assert_close(bake_positions(fbx.save(), "--strict")[:, 4], expected)
    assert len(bake_positions("model.fbx", "--fps", 10)) == 11


def test_dual_quaternion_skins_are_skinned_so():
    open("spec.toml", "w").write('[[skin]]\nmesh = "*"\nmethod = "dual_quaternion"')
    twin = bake_positions(Model().save(), "-s", "spec.toml")
    assert_close(bake_positions(cape_rig(Fbx(), method="DualQuaternion").fbx.save()), twin)


def moving_mesh(rig):
    rig.fbx.curves(rig.layer, rig.cape, "Lcl Translation", [0, 1], X=[0, 1])


@pytest.mark.parametrize(
    "change, words",
    [
        (moving_mesh, "moves the skinned mesh"),
        (lambda rig: rig.fbx.add("Constraint", "", "Aim"), "constraints"),
        (lambda rig: rig.fbx.add("Geometry", "", "NurbsSurface"), "NURBS"),
        (lambda rig: rig.fbx.geometry(rig.fbx.model("Lost", parent=None)), "Lost.*left out"),
    ],
)
def test_what_cannot_be_played_warns_and_fails_a_strict_bake(change, words):
    rig = cape_rig(Fbx())
    change(rig)
    model = rig.fbx.save()
    assert re.search(f"warning: .*{words}", run("bake", model, "-o", "out.pc2").stderr)
    assert re.search(words, run("bake", model, "-q", "-o", "no.pc2", "--strict", status=1).stderr)
    assert not Path("no.pc2").exists()


def test_a_clip_past_the_limit_is_refused_only_when_all_of_it_is_baked():
    rig = cape_rig(Fbx())
    rig.fbx.curves(rig.fbx.clip("Long", 0, 1e6)[1], rig.hips, "Lcl Translation", [0, 1], X=[0, 1])
    model = rig.fbx.save()
    assert "limit" in refusal(3, "bake", model, "--clip", "Long", "-o", "out.pc2")
    assert_close(bake_positions(model, "--clip", "Long", "--end", 1)[-1], POSITIONS + [1, 0, 0])


def test_a_painted_blend_mixes_the_two_skinning_methods():
    def twisted(method):
        rig = cape_rig(Fbx(), method=method, clip=None)
        rig.fbx.curves(rig.fbx.clip("Twist")[1], rig.spine, "Lcl Rotation", [0, 1], Y=[0, 120])
        return rig

    linear, dual = (bake_positions(twisted(m).fbx.save()) for m in ("Linear", "DualQuaternion"))
    rig = twisted("Linear")
    rig.fbx.objects[rig.skin].children[1:] = records(
        SkinningType="Blend", Indexes=np.int32([3, 2]), BlendWeights=np.float64([0.25, 1])
    )
    shares = np.c_[[0, 0, 1, 0.25, 0, 0]]
    assert np.abs(dual - linear)[:, 2:4].max() > 0.005
    assert_close(bake_positions(rig.fbx.save(), "--strict"), linear + shares * (dual - linear))
    assert_close(bake_positions("model.fbx", "--set", "skin.method=dual_quaternion"), dual)


def test_blend_shapes_of_fbx_2011():
    rig = cape_rig(Fbx())
    shape = records(Indexes=np.int32([5]), Vertices=np.float64([0, 0, 2]))
    rig.fbx.objects[rig.geometry].children.append(record("Shape", "Puff", children=shape))
    rig.fbx.curves(rig.layer, rig.geometry, "Puff", [0, 1], Puff=[0, 100])
    frames = bake_positions(rig.fbx.save(version=7100), "--strict")
    assert_close(frames[:, 5, 2], np.linspace(0, 2, 31))


def test_only_the_baked_clip_is_doubted():
    rig = cape_rig(Fbx())
    rig.stack, rig.layer = rig.fbx.clip("Rough")
    moving_mesh(rig)
    run("bake", rig.fbx.save(), "--clip", "Sway", "-o", "out.pc2", "--strict")


@pytest.mark.parametrize(
    "change, words",
    [
        (lambda fbx: fbx.save(version=6100), "version 6100"),
        (lambda fbx: fbx.geometry(fbx.model("Bad"), polygons=[[0, 1, 9]]), "uses point 9"),
        (lambda fbx: fbx.geometry(fbx.model("Bad"), POSITIONS * np.nan, QUADS), "not finite"),
        (lambda fbx: fbx.model("Bad", Lcl_Scaling=[np.inf, 1, 1]), '"Lcl Scaling" of "Bad"'),
        (lambda fbx: fbx.settings.update(UpAxis=0), "axes"),
        (
            lambda fbx: fbx.curves(fbx.clip("Bad")[1], 1000, "Lcl Scaling", [1, 0], X=[1, 2]),
            "backwards",
        ),
    ],
)
def test_damage_is_named(change, words):
    fbx = cape_rig(Fbx()).fbx
    saved = change(fbx)
    assert words in refusal(
        3, "bake", saved if isinstance(saved, str) else fbx.save(), "-o", "a.glb"
    )


@pytest.mark.parametrize("form", Fbx.FORMS)
def test_no_cut_or_changed_byte_crashes(form):
    data = Path(cape_rig(Fbx()).fbx.save(form=form)).read_bytes()
    random = np.random.default_rng(4)
    for size in random.integers(30, len(data) - 30, 8):
        Path("cut.fbx").write_bytes(data[:size])
        assert re.search("cut off|damaged", refusal(3, "bake", "cut.fbx", "-o", "out.glb"))
    for place in random.integers(0, len(data), 25):
        Path("bad.fbx").write_bytes(data[:place] + bytes([data[place] ^ 0x15]) + data[place + 1 :])
        assert_bakes_or_is_refused("bad.fbx")


def test_a_cycle_of_models_is_cut():
    rig = cape_rig(Fbx())
    expected = bake_positions(rig.fbx.save())
    rig.fbx.connect(rig.hips, rig.spine)
    assert_close(bake_positions(rig.fbx.save()), expected)
