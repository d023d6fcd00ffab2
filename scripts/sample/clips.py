"""The animations, as one pose to a frame. Angles are in degrees and times in seconds."""

import math

import numpy as np

from . import rig
from .maths import Array, ease, euler, inverse, multiply, rotate

FPS = 30
WALK_FRAMES = 33
TWIRL_FRAMES = 90
TOE, HEEL = 0.133, -0.042  # where the sole rolls on the floor, forward of the ankle


class Pose:
    """Local joint rotations, and the position of the hips relative to the root."""

    def __init__(self, shift_x: float, shift_y: float) -> None:
        self.hips = rig.offset("hips") + np.array([shift_x, shift_y, 0.0])
        self.rotations = {name: np.array([0.0, 0.0, 0.0, 1.0]) for name in rig.JOINTS}

    def turn(self, name: str, x: float = 0.0, y: float = 0.0, z: float = 0.0) -> None:
        self.rotations[name] = euler(x, y, z)

    def arm(self, side: str, sign: float, spread: float, swing: float, elbow: float,
            wrist: float) -> None:
        """Spread is sideways from the vertical, swing and elbow forward, and wrist outward."""
        bind = euler(z=sign * rig.ARM_SPREAD)
        self.turn(f"upper_arm_{side}", x=-swing, z=sign * (spread - rig.ARM_SPREAD))
        self.rotations[f"forearm_{side}"] = multiply(bind, euler(x=-elbow), inverse(bind))
        self.turn(f"hand_{side}", z=sign * wrist)

    def leg(self, side: str, x: float, lift: float, z: float, pitch: float) -> None:
        """Place a foot in the root's space by two-bone IK, once the hips have been posed.

        A positive pitch raises the heel about the toe; a negative one the toe about the heel.
        """
        foot = euler(x=pitch)
        pivot = np.array([0.0, 0.0, TOE if pitch > 0 else HEEL])
        ankle: Array = np.array([0.0, rig.JOINTS[f"foot_{side}"].position[1], 0.0])
        ankle = rotate(foot, ankle - pivot) + pivot + np.array([x, lift, z])
        hips = self.rotations["hips"]
        reach = rotate(inverse(hips), ankle - self.hips) - rig.offset(f"thigh_{side}")

        distance = math.hypot(*reach)
        cosine = (distance ** 2 - rig.THIGH ** 2 - rig.SHIN ** 2) / (2 * rig.THIGH * rig.SHIN)
        knee = math.acos(min(cosine, 1.0))
        lead = math.atan2(rig.SHIN * math.sin(knee), rig.THIGH + rig.SHIN * math.cos(knee))
        forward = math.atan2(reach[2], math.hypot(reach[0], reach[1]))
        thigh = multiply(euler(z=math.degrees(math.atan2(reach[0], -reach[1]))),
                         euler(x=-math.degrees(forward + lead)))
        shin = euler(x=math.degrees(knee))
        self.rotations[f"thigh_{side}"] = thigh
        self.rotations[f"shin_{side}"] = shin
        self.rotations[f"foot_{side}"] = multiply(inverse(multiply(hips, thigh, shin)), foot)


def _walk_pose(phase: float) -> Pose:
    """The left heel strikes at phase 0 and the right at pi."""
    stride, sway = math.cos(phase), math.sin(phase)
    pose = Pose(0.022 * sway, -0.022 - 0.015 * math.cos(2 * phase - 0.3))
    pose.turn("hips", y=-11 * stride, z=6 * sway)
    pose.turn("spine", x=1, y=8 * stride, z=-4.5 * sway)
    pose.turn("chest", x=-1 + math.cos(2 * phase), y=9 * stride, z=-3.5 * sway)
    pose.turn("neck", y=-3 * stride, z=1.5 * sway)
    pose.turn("head", x=-2 + 1.5 * math.cos(2 * phase - 0.8), y=-2 * stride, z=2.5 * sway)
    for side, sign in rig.SIDES:
        ahead, airborne = sign * stride, max(0.0, -sign * math.sin(phase + 0.25))
        pitch = 38 * max(0.0, -sign * math.cos(phase - 0.5)) ** 2 - 18 * max(0.0, ahead) ** 3
        pose.leg(side, sign * 0.058, 0.055 * airborne ** 2, 0.215 * ahead - 0.015, pitch)
        # The forearm and hand trail the shoulder, which keeps the swing loose.
        pose.arm(side, sign, 30, 5 - 22 * ahead, 26 - 16 * sign * math.cos(phase - 0.5),
                 16 + 7 * sign * math.cos(phase - 1))
    return pose


def walk() -> list[Pose]:
    """A cycle in place, whose last key equals its first."""
    poses = [_walk_pose(2 * math.pi * frame / WALK_FRAMES) for frame in range(WALK_FRAMES)]
    return poses + poses[:1]


def _twirl_pose(time: float) -> Pose:
    def pulse(start: float, full: float, fade: float, end: float) -> float:
        return float(ease(time, start, full) - ease(time, fade, end))

    wind = pulse(0.0, 0.42, 0.42, 0.8)
    spin = pulse(0.45, 0.85, 1.75, 2.2)
    arms = pulse(0.3, 0.85, 1.85, 2.5)
    land = pulse(1.85, 2.17, 2.17, 2.55)
    pose = Pose(0.03 * spin, -0.004 - 0.05 * wind + 0.06 * spin - 0.035 * land)
    pose.turn("root", y=720 * float(ease(time, 0.45, 2.15)))
    twist = -wind + 0.4 * land
    pose.turn("hips", y=24 * twist)
    pose.turn("spine", x=4 * wind + 3 * land, y=9 * twist)
    pose.turn("chest", x=3 * wind - 3 * spin, y=11 * twist, z=3 * spin)
    pose.turn("neck", y=-10 * twist + 6 * spin)
    pose.turn("head", x=-7 * spin, y=-12 * twist + 8 * spin, z=-5 * arms)
    pose.leg("l", 0.066 - 0.025 * spin, 0, 0, 34 * spin)
    pose.leg("r", -0.066 + 0.02 * spin, 0.11 * spin, -0.13 * spin, 55 * spin)
    for side, sign in rig.SIDES:
        pose.arm(side, sign, 30 + 14 * wind + (58 + 10 * sign) * arms, (8 + 18 * sign) * wind,
                 14 + (22 + 18 * sign) * wind, 14 + 6 * arms)
    return pose


def twirl() -> list[Pose]:
    """A wind-up, two turns on the left toe, a stop and a moment at rest."""
    return [_twirl_pose(frame / FPS) for frame in range(TWIRL_FRAMES + 1)]
