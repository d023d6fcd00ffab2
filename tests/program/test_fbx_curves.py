"""An FBX's curves and layers, against the formulas that define them."""

import numpy as np
import pytest
from fbx_model import Fbx, cape_rig, record, records
from harness import bake_positions
from model import POSITIONS
from test_fbx_motion import ORDERS, assert_close, moved, stretch, turn

TIMES = np.linspace(0, 1, 31)
AUTO, TCB, USER = 0x108, 0x208, 0x408
CLAMPED, EVEN, NO_OVERSHOOT, WEIGHTED = 0x1000, 0x2000, 0x4000, 0x3000000


def box():
    fbx = Fbx()
    model = fbx.model("Box", "Mesh")
    fbx.geometry(model)
    return fbx, model, *fbx.clip("Take")


def played_curve(times, values, *options, form="binary", **curve):
    fbx, model, _, layer = box()
    fbx.curves(layer, model, "Lcl Translation", times, Z=values, **curve)
    return bake_positions(fbx.save(form=form), "--strict", *options)[:, 0, 2]


def hermite(times, values, slopes_out, slopes_in, at=TIMES):
    span = np.minimum(np.searchsorted(times, at, "right") - 1, len(times) - 2)
    length = np.diff(times)[span]
    t = (at - np.take(times, span)) / length
    ends = np.take(values, span) * (1 + 2 * t) * (1 - t) ** 2
    ends += np.take(values, span + 1) * t**2 * (3 - 2 * t)
    out, into = np.take(slopes_out, span), np.take(slopes_in, span + 1)
    return ends + length * t * (1 - t) * ((1 - t) * out - t * into)


@pytest.mark.parametrize("form", ["ascii", "binary"])
def test_weighted_tangents_are_the_handles_of_a_bezier_curve(form):
    weights = np.uint32(8000 + (1000 << 16)).view("f4")
    data = [[0.5, -2, weights, 0], [0, 0, 0, 0]]
    found = played_curve([0, 1], [0, 1], flags=USER | WEIGHTED, data=data, form=form)
    t = np.linspace(0, 1, 20001)[:, None]
    handles = np.array([[0.8, 0.8 * 0.5], [0.9, 1 + 0.1 * 2], [1, 1]])
    curve = np.hstack([3 * t * (1 - t) ** 2, 3 * t**2 * (1 - t), t**3]) @ handles
    assert_close(found, np.interp(TIMES, *curve.T))


@pytest.mark.parametrize(
    "flags, values, slopes",
    [
        (AUTO | EVEN, [0, 1, 3], [5, 3, 2.5]),
        (AUTO, [0, 1, 3], [5, 3.75, 2.5]),
        (AUTO | CLAMPED, [0, 1, 1], [5, 0, 0]),
        (AUTO | EVEN | NO_OVERSHOOT, [0, 1, 0.5], [0, 0, 0]),
        (AUTO | EVEN | NO_OVERSHOOT, [0, 1, 1.08], [0, 0.3, 0]),
    ],
)
def test_automatic_and_clamped_tangents(flags, values, slopes):
    times = [0, 0.2, 1]
    assert_close(played_curve(times, values, flags=flags), hermite(times, values, slopes, slopes))


def test_tension_continuity_and_bias():
    times, values, (t, c, b) = [0, 0.5, 1], [0, 1, 0.5], (0.2, -0.5, 0.3)
    found = played_curve(times, values, flags=TCB, data=[[0] * 4, [t, c, b, 0], [0] * 4])
    into = (1 - t) / 2 * ((1 + b) * (1 - c) * 2 + (1 - b) * (1 + c) * -1)
    out = (1 - t) / 2 * ((1 + b) * (1 + c) * 2 + (1 - b) * (1 - c) * -1)
    assert_close(found, hermite(times, values, [2, out, -1], [2, into, -1]))


def test_another_rate_samples_the_curve_and_not_the_file_s_frames():
    data = [[0, 0, 0, 0]] * 3
    found = played_curve([0, 0.1, 1], [0, 1, 0], "--fps", 100, flags=USER, data=data)
    assert_close(found, hermite([0, 0.1, 1], [0, 1, 0], [0] * 3, [0] * 3, np.linspace(0, 1, 101)))


def test_an_angle_that_wraps_between_two_frames_turns_the_short_way():
    fbx, model, _, layer = box()
    fbx.curves(layer, model, "Lcl Rotation", [0, 1 / 30], Z=[175, -175])
    assert_close(bake_positions(fbx.save(), "--fps", 60)[1], moved(turn([0, 0, 180])))


PHASE = (TIMES - 0.41) / 0.2
CYCLE = np.floor(PHASE)


@pytest.mark.parametrize(
    "mode, count, expected",
    [
        ("C", -1, np.clip(PHASE, 0, 1)),
        ("K", -1, PHASE),
        ("R", -1, PHASE - CYCLE),
        ("A", -1, PHASE),
        ("A", 1, np.clip(PHASE, -1, 2)),
        ("M", -1, 1 - np.abs(PHASE % 2 - 1)),
    ],
)
def test_curves_repeat_or_run_on(mode, count, expected):
    sides = ("Pre-Extrapolation", "Post-Extrapolation")
    both = [record(side, children=records(Type=ord(mode), Repetition=count)) for side in sides]
    assert_close(played_curve([0.41, 0.61], [0, 1], children=both), expected)


@pytest.mark.parametrize(
    "settings, expected",
    [
        ({}, 3),
        ({"Weight": 25.0}, 1.5),
        ({"BlendMode": 1}, 2),
        ({"BlendMode": 2, "Weight": 25.0}, 1.25),
        ({"Mute": 1}, 1),
    ],
)
def test_a_layer_adds_to_or_overrides_those_under_it(settings, expected):
    fbx, model, stack, base = box()
    fbx.curves(base, model, "Lcl Translation", [0, 1], Z=[0, 1])
    layer = fbx.add("AnimationLayer", "Top", owner=stack, **settings)
    fbx.curves(layer, model, "Lcl Translation", [0, 1], Z=[0, 2])
    assert_close(bake_positions(fbx.save(), "--strict")[:, 0, 2], expected * TIMES)


def test_keys_above_an_empty_base_layer_play_under_an_animated_weight():
    fbx, model, stack, base = box()
    fbx.curves(base, model, "Lcl Translation", [])
    layer = fbx.add("AnimationLayer", "Top", owner=stack)
    fbx.curves(layer, model, "Lcl Translation", [0, 1], Z=[0, 2])
    fbx.curves(layer, layer, "Weight", [0, 1], Weight=[0, 100])
    assert_close(bake_positions(fbx.save(), "--strict")[:, 0, 2], 2 * TIMES**2)


@pytest.mark.parametrize("order", range(6))
@pytest.mark.parametrize("by_channel", [0, 1])
def test_rotations_and_scales_are_composed_or_added_by_channel(order, by_channel):
    below, above = np.random.default_rng(order).uniform(-170, 170, (2, 3))
    fbx = Fbx()
    model = fbx.model("Box", "Mesh", RotationOrder=order, Lcl_Rotation=below, Lcl_Scaling=[2, 1, 1])
    fbx.geometry(model)
    modes = {"RotationAccumulationMode": by_channel, "ScaleAccumulationMode": by_channel}
    layer = fbx.add("AnimationLayer", "Top", owner=fbx.clip("Take")[0], **modes)
    fbx.curves(layer, model, "Lcl Rotation", [0], **{a: [v] for a, v in zip("XYZ", above)})
    fbx.curves(layer, model, "Lcl Scaling", [0], X=[3], Y=[2], Z=[1])
    expected = turn(below, ORDERS[order]) @ turn(above, ORDERS[order]) @ stretch([6, 2, 1])
    if by_channel:
        expected = turn(below + above, ORDERS[order]) @ stretch([5, 3, 2])
    assert_close(bake_positions(fbx.save())[0], moved(expected))


def test_records_that_we_do_not_need_do_no_harm():
    fbx = cape_rig(Fbx()).fbx
    expected = bake_positions(fbx.save())
    fbx.add("Audio", "Song", "Clip", children=records(Channels=np.uint8(2)))
    fbx.objects[0.5] = record("CollectionExclusive", "no id")
    assert (bake_positions(fbx.save(), "--strict") == expected).all()
    assert_close(expected[0], POSITIONS)
