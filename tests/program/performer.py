"""A person with a closed, smoothly skinned body, and hard moves for the cloth that she wears."""

import numpy as np
from figure import crossing_pairs, joined
from person import NAMES, Person, ball, moved, on_arms, on_legs, tube, with_mirror

X, Y, Z = np.eye(3)
TIP = 1e-7  # A radius that closes a tube.


def ramp(values, start, end):
    share = np.clip((values - start) / (end - start), 0, 1)
    return share * share * (3 - 2 * share)


def chain_weights(points, along, bones, joints, width):
    """Return weights that pass from each bone to the next around its joint's value of `along`."""
    weights = np.zeros((len(points), len(NAMES)))
    passed = [1] + [ramp(along, joint - width, joint + width) for joint in joints] + [0]
    for bone, here, beyond in zip(bones, passed, passed[1:]):
        for side, is_there in (("L", points[:, 0] >= 0), ("R", points[:, 0] < 0)):
            name = bone if bone in NAMES else bone + side
            weights[:, NAMES.index(name)] += (here - beyond) * is_there
    return weights


def arm_weights(points):
    bones = ("Chest", "Arm", "Forearm")
    return chain_weights(points, np.abs(points[:, 0]), bones, (0.17, 0.43), 0.04)


def closed_body():
    """Return the body's mesh and its weights."""
    trunk = joined(
        tube((1.5, TIP), (1.44, 0.13), (1.05, 0.125), (0.92, 0.15), (0.86, 0.11), (0.84, TIP)),
        ball([0, 1.63, 0], 0.1),
    )
    points, triangles = tube((0.16, TIP), (0.14, 0.03), (-0.04, 0.038), (-0.06, TIP), columns=12)
    foot = moved((np.c_[points[:, 0], -points[:, 2], points[:, 1]], triangles), [0.09, 0.04, 0])
    leg = on_legs((0.95, TIP), (0.9, 0.062), (0.5, 0.05), (0.08, 0.035), (0.05, TIP))
    legs = joined(leg, with_mirror(foot))
    arms = on_arms((0.1, TIP), (0.14, 0.04), (0.75, 0.03), (0.77, TIP))
    weights = [
        chain_weights(trunk[0], trunk[0][:, 1], ("Hips", "Chest"), (1.2,), 0.1),
        chain_weights(legs[0], -legs[0][:, 1], ("Thigh", "Shin"), (-0.5,), 0.05),
        arm_weights(arms[0]),
    ]
    return joined(trunk, legs, arms), np.vstack(weights)


CLOSED_BODY, BODY_WEIGHTS = closed_body()


def gown(columns=56, step=0.03, hem=0.42, bottom=0.1, lift=0):
    stations = (1.05, 0.135), (0.92, 0.175), (bottom, hem)
    return tube(*[(y, radius + lift) for y, radius in stations], columns=columns, step=step)


class Performer(Person):
    def __init__(self, seconds, **body):
        super().__init__()
        self.times = np.linspace(0, seconds, round(seconds * 60) + 1)
        self.wear("Body", body.pop("mesh", CLOSED_BODY), weights=BODY_WEIGHTS, **body)

    def move(self, y=0, z=0):
        path = np.c_[0 * self.times, 0.95 + y + 0 * self.times, z + 0 * self.times]
        self.animate(0, "translation", self.times, path)
        return self

    def run(self, start=0, until=99):
        """Run on the spot, with the heels kicked up behind."""
        phase = 2 * np.pi * 1.4 * self.times
        strength = ramp(self.times, start, start + 0.5) - ramp(self.times, until - 0.5, until)
        for side, own in (("L", phase), ("R", phase + np.pi)):
            self.turn("Thigh" + side, X, strength * (0.55 * np.sin(own) - 0.15))
            self.turn("Shin" + side, X, strength * (1 + np.sin(own - 0.9)))
        return self.move(strength * 0.03 * (1 - np.cos(2 * phase)))

    def pirouette(self, turns=2):
        end = self.times[-1]
        raised = ramp(self.times, 0, 0.3 * end) - ramp(self.times, 0.6 * end, 0.9 * end)
        self.turn("ThighL", X, -0.9 * raised).turn("ShinL", X, 1.6 * raised)
        return self.turn("Hips", Y, 2 * np.pi * turns * ramp(self.times, 0, 0.7 * end))

    def sit_down(self):
        """Sit down on the floor, with the legs out in front."""
        angle = np.radians(88) * ramp(self.times, 0, 0.6 * self.times[-1])
        self.turn("ThighL", X, -angle).turn("ThighR", X, -angle)
        return self.move(0.83 * (np.cos(angle) - 1) + 0.03 * np.sin(2 * angle) ** 2)

    def handstand(self):
        end = self.times[-1]
        over = ramp(self.times, 0, 0.25 * end) - ramp(self.times, 0.45 * end, 0.7 * end)
        return self.turn("Hips", X, np.pi * over)


def pairs_between(points, first, second):
    """Return how many triangles of `first` and of `second`, over the same points, cross."""
    pairs = crossing_pairs(points, np.vstack([first, second]))
    return int(((pairs < len(first)).sum(axis=1) == 1).sum())
